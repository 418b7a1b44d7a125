// <noisescape-look> draws a look as often as there is something new for somebody to see. The first module on a page
// defines it, and later ones, perhaps of other versions, only call addLook(). So what a look is stays fixed:
//   name, title, hasAlpha
//   createKeys()            one element's values: names, moves, get(), set() and rewind()
//   createRunner(gl, keys)  all that lives in a context: `loaded`, a promise; drawFrame(size, seconds) and close()

const TAG = "noisescape-look", MOST_SECONDS = 1e9;
const STYLE = `:host { display: block; position: relative; aspect-ratio: 16 / 9 }
:host([hidden]) { display: none }
canvas, img { position: absolute; inset: 0; width: 100%; height: 100%; object-fit: fill; border-radius: inherit }
img { object-fit: cover }`;

const looks = [], connected = new Set();

// A server that renders the page has no HTMLElement, and must still be able to import this.
class LookElement extends (globalThis.HTMLElement ?? Object) {
    static observedAttributes = ["look", "paused", "poster", "max-size"];

    // Modules in different folders may have one file name, and each exports the name that it is left with.
    static addLook(look) {
        const given = look.name;
        for (let number = 2; looks.some(({name}) => name === look.name); number++)
            look.name = `${given}-${number}`;
        looks.push(look);
        for (const element of connected)
            element.#choose();
    }

    #root = this.attachShadow({mode: "open"});
    #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
    #look = null;
    #keys = null;
    #view = null; // the canvas, its context and its runner
    #watching = null; // aborting it ends all listeners and observers
    #hasFailed = false;
    #isInView = false;
    #isAskedToPlay = false; // which goes before reduced motion
    #seconds = 0;
    #request = 0;
    #lastFrame = null; // in milliseconds; null after a rest, which so takes no time

    // A content security policy blocks a <style>, but not a constructed sheet.
    constructor() {
        super();
        const sheet = new CSSStyleSheet();
        sheet.replaceSync(STYLE);
        this.#root.adoptedStyleSheets = [sheet];
    }

    get keys() {
        this.#choose();
        return this.#keys?.names ?? [];
    }

    get currentTime() {
        return this.#seconds;
    }

    get isPlaying() {
        const isPaused = (this.getAttribute("paused") ?? "false") !== "false"; // React 18 writes out false
        return !isPaused && (this.#isAskedToPlay || !this.#reducedMotion.matches);
    }

    get(key) {
        return this.#loadedKeys().get(key, this.#seconds);
    }

    set(key, value) {
        this.#loadedKeys().set(key, value);
        this.#refresh();
    }

    play() {
        this.#isAskedToPlay = true;
        this.removeAttribute("paused");
        this.#refresh();
    }

    pause() {
        this.setAttribute("paused", "");
    }

    seek(seconds) {
        if (typeof seconds !== "number" || !(Math.abs(seconds) <= MOST_SECONDS))
            throw new RangeError(`noisescape: seek() takes a number of seconds, up to ${MOST_SECONDS}`);
        this.#seconds = seconds;
        this.#lastFrame = null;
        this.#keys?.rewind();
        this.#refresh();
    }

    connectedCallback() {
        connected.add(this);
        if (!this.#watching)
            this.#watch();
        this.#choose();
    }

    // An element that is only being moved is back by then, and keeps its context.
    disconnectedCallback() {
        queueMicrotask(() => {
            if (this.isConnected)
                return;
            connected.delete(this);
            this.#watching?.abort();
            this.#watching = null;
            this.#isInView = false;
            this.#release();
        });
    }

    attributeChangedCallback(name) {
        if (name === "look")
            this.#choose();
        if (name === "poster" && (this.#hasFailed || !this.#look))
            this.#showStill();
        this.#refresh();
    }

    #loadedKeys() {
        this.#choose();
        if (!this.#keys)
            throw new Error(`noisescape: no look called "${this.getAttribute("look")}" has been loaded`);
        return this.#keys;
    }

    #choose() {
        const wanted = this.getAttribute("look");
        const named = looks.find(({name}) => name === wanted) ?? looks.find(({title}) => title === wanted);
        const look = wanted ? named : looks[0];
        if (look === this.#look)
            return;
        this.#look = look;
        this.#keys = look?.createKeys();
        this.#release();
        if (!look)
            this.#showStill();
    }

    #watch() {
        const {signal} = this.#watching = new AbortController(), refresh = () => this.#refresh();
        document.addEventListener("visibilitychange", refresh, {signal});
        this.#reducedMotion.addEventListener("change", refresh, {signal});
        const watchDensity = () => { // a move to another screen can change it and leave the size
            matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", watchDensity, {once: true, signal});
            refresh();
        };
        watchDensity();
        const onIntersection = entries => {
            this.#isInView = entries.at(-1).isIntersecting;
            if (this.#isInView && this.#view?.gl.isContextLost()) // the browser has given it to a newer canvas
                this.#release();
            refresh();
        };
        for (const observer of [new ResizeObserver(refresh), new IntersectionObserver(onIntersection)]) {
            observer.observe(this);
            signal.addEventListener("abort", () => observer.disconnect());
        }
    }

    // A browser allows few contexts, and would keep this one until it collects the canvas.
    #release() {
        const gl = this.#view?.gl;
        this.#view?.runner?.close();
        this.#view = null;
        this.#hasFailed = false;
        this.#root.replaceChildren(...this.#look ? [] : this.#root.childNodes);
        gl?.getExtension("WEBGL_lose_context")?.loseContext();
        this.#refresh();
    }

    #showStill() {
        const poster = this.getAttribute("poster"), alt = this.#look?.title ?? "";
        this.#root.replaceChildren(poster ? Object.assign(new Image(), {src: poster, alt}) : document.createElement("slot"));
    }

    #fail(error) {
        this.#release();
        this.#hasFailed = true;
        this.#showStill();
        if (this.dispatchEvent(new ErrorEvent("error", {error, message: error.message, cancelable: true})))
            console.error(error);
    }

    #openView() {
        const canvas = document.createElement("canvas");
        const gl = canvas.getContext("webgl2", {alpha: this.#look.hasAlpha, antialias: false, depth: false});
        if (!gl)
            throw new Error("noisescape: this picture needs WebGL 2, which the browser does not offer");
        const view = {canvas, gl};
        canvas.setAttribute("role", "img");
        canvas.setAttribute("aria-label", this.#look.title);
        canvas.addEventListener("webglcontextlost", event => {
            if (view === this.#view)
                event.preventDefault(); // asks for it to be restored
            view.runner?.close();
            view.runner = null;
        });
        canvas.addEventListener("webglcontextrestored", () => this.#refresh());
        this.#root.replaceChildren(canvas);
        return view;
    }

    // False while pictures are being decoded.
    #draw() {
        const view = this.#view ??= this.#openView(), {canvas, gl} = view;
        if (!view.runner) {
            const runner = view.runner = this.#look.createRunner(gl, this.#keys);
            runner.loaded.then(() => this.#refresh(), error => this.#view?.runner === runner && this.#fail(error));
        }
        const box = [canvas.clientWidth, canvas.clientHeight], most = parseFloat(this.getAttribute("max-size"));
        const scale = Math.min(devicePixelRatio, most > 0 ? most / Math.max(...box) : Infinity);
        const [width, height] = box.map(length => Math.max(1, Math.round(length * scale)));
        if (canvas.width !== width || canvas.height !== height)
            Object.assign(canvas, {width, height});
        const size = [gl.drawingBufferWidth, gl.drawingBufferHeight]; // less, past the GPU's limit
        if (!view.runner.drawFrame(size, this.#seconds))
            return false;
        if (!view.hasDrawn)
            queueMicrotask(() => this.dispatchEvent(new Event("load")));
        return view.hasDrawn = true;
    }

    #canDraw() {
        return this.#look && this.#isInView && !this.#hasFailed && !document.hidden && !this.#view?.gl.isContextLost();
    }

    #frame = now => {
        const before = this.#lastFrame, moves = this.#canDraw() && this.isPlaying && this.#keys.moves;
        this.#request = 0;
        this.#lastFrame = null;
        if (moves && before !== null)
            this.#seconds += (now - before) / 1000;
        try {
            if (this.#canDraw() && this.#draw() && moves) {
                this.#lastFrame = now;
                this.#refresh();
            }
        } catch (error) {
            this.#fail(error);
        }
    };

    // For any change in what is to be shown, or in whether it can be seen.
    #refresh() {
        if (this.#canDraw()) {
            this.#request ||= requestAnimationFrame(this.#frame);
            return;
        }
        cancelAnimationFrame(this.#request);
        this.#request = 0;
        this.#lastFrame = null;
    }
}

export function addLook(look) {
    const defined = globalThis.customElements?.get(TAG);
    (defined ?? LookElement).addLook(look);
    if (!defined)
        globalThis.customElements?.define(TAG, LookElement);
}
