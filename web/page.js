// Draws the look on the canvas, as often as there is something new for somebody to see.

const [canvas, vertexSource, fragmentSource] = document.currentScript.parentElement.children;
const gl = canvas.getContext("webgl2", {alpha: false, antialias: false, depth: false});
if (!gl)
    throw new Error("noisescape: this picture needs WebGL 2, which the browser does not offer");

const SETTERS = {
    origins: "uniform4uiv",
    frequencies: "uniform2fv",
    sizes: "uniform3fv",
    starts: "uniform3fv",
    turns: "uniform3fv",
};
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

let uniforms = null; // while there is no program
let seconds = 0, isFixed = false, isInView = false;
let request = 0, lastFrame = null; // in milliseconds; null after a rest, which so takes no time

// Null if the context is lost meanwhile.
function buildProgram() {
    const program = gl.createProgram(), shaders = [];
    for (const [type, source] of [[gl.VERTEX_SHADER, vertexSource], [gl.FRAGMENT_SHADER, fragmentSource]]) {
        const shader = gl.createShader(type);
        if (gl.isContextLost())
            return null;
        gl.shaderSource(shader, source.textContent);
        gl.compileShader(shader);
        gl.attachShader(program, shader);
        shaders.push(shader);
    }
    gl.linkProgram(program);
    if (gl.getProgramParameter(program, gl.LINK_STATUS))
        return program;
    if (gl.isContextLost())
        return null;
    const logs = [...shaders.map(shader => gl.getShaderInfoLog(shader)), gl.getProgramInfoLog(program)];
    throw new Error(`noisescape: the browser could not build the shader: ${logs.join("")}`);
}

function findUniforms() {
    const program = buildProgram(), find = name => gl.getUniformLocation(program, name);
    if (!program)
        return null;
    gl.useProgram(program);
    const members = index => Object.keys(SETTERS).map(name => [name, find(`u_channels[${index}].${name}`)]);
    return {
        size: find("u_size"),
        heading: find("u_heading"),
        channels: SPANS.map((_, index) => members(index).filter(([, location]) => location)),
    };
}

function draw() {
    const pixels = length => Math.max(1, Math.round(length * devicePixelRatio));
    const width = pixels(canvas.clientWidth), height = pixels(canvas.clientHeight);
    if (canvas.width !== width || canvas.height !== height)
        Object.assign(canvas, {width, height});
    const size = [gl.drawingBufferWidth, gl.drawingBufferHeight]; // less, past the GPU's limit
    const moment = momentAt(seconds);
    gl.viewport(0, 0, ...size);
    gl.uniform2fv(uniforms.size, size);
    gl.uniform2fv(uniforms.heading, moment.heading);
    moment.channels.forEach((layers, index) => {
        for (const [name, location] of uniforms.channels[index])
            gl[SETTERS[name]](location, layers.flatMap(layer => layer[name]));
    });
    gl.drawArrays(gl.TRIANGLES, 0, 3);
}

const canDraw = () => isInView && !document.hidden && !gl.isContextLost();

function frame(now) {
    request = 0;
    if (!canDraw() || !(uniforms ??= findUniforms()))
        return;
    const moves = !isFixed && !reducedMotion.matches;
    if (moves && lastFrame !== null)
        seconds += (now - lastFrame) / 1000;
    lastFrame = moves ? now : null;
    draw();
    if (moves)
        request = requestAnimationFrame(frame);
}

// For any change in what is to be shown, or in whether it can be seen.
function refresh() {
    if (canDraw()) {
        request ||= requestAnimationFrame(frame);
        return;
    }
    cancelAnimationFrame(request);
    request = 0;
    lastFrame = null;
}

// #t=SECONDS holds the picture at that second.
function readAddress() {
    const text = new URLSearchParams(location.hash.slice(1)).get("t");
    isFixed = Boolean(text) && Number.isFinite(Number(text));
    if (isFixed)
        seconds = Number(text);
    refresh();
}

// A move to another screen can change the density and leave the size.
function watchDensity() {
    const density = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    density.addEventListener("change", watchDensity, {once: true});
    refresh();
}

canvas.addEventListener("webglcontextlost", event => {
    event.preventDefault(); // asks for it to be restored
    uniforms = null;
    refresh();
});
canvas.addEventListener("webglcontextrestored", refresh);
document.addEventListener("visibilitychange", refresh);
reducedMotion.addEventListener("change", refresh);
addEventListener("hashchange", readAddress);
new ResizeObserver(refresh).observe(canvas);
new IntersectionObserver(entries => {
    isInView = entries[entries.length - 1].isIntersecting;
    refresh();
}).observe(canvas);
watchDensity();
readAddress();
