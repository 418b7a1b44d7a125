"""The exported module and its element, in Chromium under a strict content security policy."""
import gzip
import json
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
from PIL import Image

from program import one_line, run, write_preset
from test_web_layers import LOGO, PAINT, VEIL, assert_alike, layer, rendered
from test_web_layers import logo  # noqa: F401 (a fixture)
from web_pages import CANVAS, assert_rests, export, then_draws
from web_pages import browser_fixture, chromium_fixture  # noqa: F401 (the fixtures)

POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'"
REACT = ["/usr/share/nodejs/react/umd/react.production.min.js",
         "/usr/share/nodejs/react-dom/umd/react-dom.production.min.js"]
HELPERS = """
addEventListener("securitypolicyviolation", event => errors.push(`refused: ${event.violatedDirective}`));
window.contexts = [];
const {getContext} = HTMLCanvasElement.prototype;
HTMLCanvasElement.prototype.getContext = function (...values) {
    contexts.push(window.lacksWebGL ? null : getContext.apply(this, values));
    return contexts.at(-1);
};
window.liveContexts = () => contexts.filter(gl => !gl.isContextLost()).length;
window.once = (element, name) => new Promise(done => element.addEventListener(name, done, {once: true}));
window.insert = attributes => {
    document.body.innerHTML = `<noisescape-look ${attributes}>words</noisescape-look>`;
    return window.look = document.body.firstChild;
};
window.thrown = call => { try { call(); } catch (error) { return `${error.name}: ${error.message}`; } };
"""


def open_app(browser, *modules, scripts=(), policy=POLICY):
    Path("helpers.js").write_text(HELPERS)
    Path("app.css").write_text("body { margin: 0 } noisescape-look { width: 96px; height: 64px }")
    tags = [f'<script src="{name}"></script>' for name in ("helpers.js", *scripts)]
    tags += [f'<script type="module" src="{name}"></script>' for name in modules]
    Path("app.html").write_text("<!DOCTYPE html>"
                                f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
                                f'<link rel="stylesheet" href="app.css">{"".join(tags)}<body>')
    browser.open("app.html")


def insert(browser, attributes=""):
    browser.evaluate(f"once(insert({json.dumps(attributes)}), 'load').then(() => 0)")


def steer(browser, keys):
    then_draws(browser, f"Object.entries({json.dumps(keys)}).forEach(pair => look.set(...pair))")


def assert_shows(browser, look, second):
    assert_alike(browser.screenshot_with_alpha(), rendered(
        {key: " ".join(map(str, value)) if isinstance(value, list) else value for key, value in look.items()},
        second))
    assert browser.evaluate("errors") == []


def test_a_script_steers_it_to_what_render_shows_and_wrong_values_change_nothing(browser):
    preset = PAINT | {"time.speed": 0.4, "keyframes.color.hue": "0 0, 4 80",
                      "modulate.color.hue": "sine 5 30"}
    open_app(browser, export(preset, "look.js"))
    insert(browser, "paused")
    then_draws(browser, "look.seek(2)")
    assert browser.evaluate("[look.get('color.hue'), look.get('noise.warp'), look.currentTime]") == [40, 0, 2]
    first = browser.screenshot()
    [plain] = browser.evaluate("shaders")
    assert "#define STEP_VIGNETTE 0" in plain and "#define NOISE_WARP 0" in plain

    rates = {"time.speed": 1.5, "pattern.drift": [0.3, -0.2], "pattern.spin": 20}
    steer(browser, rates)
    assert np.array_equal(browser.screenshot(), first)
    wrong = {"'colour.hue', 1": "RangeError: .* no key colour.hue", "'constructor', 1": "no key constructor",
             "'noise.octaves', 2": "no key", "'bloom.strength', 1": "export it with --set bloom.strength",
             "'color.hue', '9'": "TypeError: .* takes a number", "'color.hue', NaN": "RangeError",
             "'color.hue'": "TypeError", "'layer1.opacity', 1.1": "goes from 0 to 1",
             "'pattern.center', [0.5]": "array of 2", "'pattern.center', [0.5, 1e99]": "goes from",
             "'pattern.center', [0.5, , ]": "TypeError", "'background', 'red'": "#rrggbb"}
    for values, message in wrong.items():
        assert browser.evaluate(f"/{message}/.test(thrown(() => look.set({values})))"), values
    assert "RangeError" in browser.evaluate("thrown(() => look.seek(NaN))")
    steer(browser, rates)
    assert np.array_equal(browser.screenshot(), first) and len(browser.evaluate("shaders")) == 1

    keys = rates | {"color.hue": 200, "pattern.zoom": 1.5, "pattern.contrast": 2, "noise.warp": 0.5,
                    "pattern.relief": 0.3, "pattern.tilt": [0.4, 0], "pattern.folds": 0.5,
                    "pattern.contours": 3, "grade.hue": 20,
                    "grade.saturation": 0.6, "vignette.strength": 0.7, "vignette.color": "#ff0000",
                    "grain.strength": 0.3, "halftone.strength": 0.3, "halftone.size": 0.1,
                    "layer1.opacity": 0.8, "background": "#0000ff"}
    browser.evaluate("look.seek(3)")
    steer(browser, keys)
    assert_shows(browser, PAINT | {"modulate.color.hue": "sine 5 30"} | keys, 3)
    assert browser.evaluate("[look.get('vignette.color'), look.get('time.speed')]") == [[1, 0, 0], 1.5]

    browser.reduce_motion(True)
    browser.evaluate("look.play()")
    browser.wait_for("look.isPlaying && look.currentTime > 3.05")
    browser.evaluate("look.pause()")
    assert_rests(browser)


def test_fifty_insertions_leave_one_context_and_cost_a_neighbor_none(browser):
    open_app(browser, export(LOGO | {"image.fit": "cover"}, "look.js", "--quiet"))
    live = browser.evaluate("""(async () => {
        const neighbor = document.createElement("canvas").getContext("webgl2");
        await once(insert("paused"), "load");
        for (let i = 1; i <= 50; i++) {
            look.remove();
            await null;
            if (liveContexts() !== 1)
                return "kept";
            if (i % 2)
                insert("paused");
            else
                document.body.append(look);
            look.set(i % 2 ? "color.hue" : "image.rotation", i);
            await once(look, "load");
        }
        document.body.append(look); // a move
        await new Promise(requestAnimationFrame);
        return [contexts.length, liveContexts(), neighbor.isContextLost()];
    })()""")
    assert live == [52, 2, False]
    assert browser.evaluate("look.keys.includes('image.scale') && !look.keys.includes('time.speed')")
    assert_shows(browser, LOGO | {"image.fit": "cover", "color.hue": 49, "image.rotation": 50}, 0)


def test_react_picks_among_looks_whose_names_stay_text(browser):
    name = "`${errors.push(1)}` \"\\ <!--<script> \u2028 {{look}} *"
    glass = VEIL | {"background": "transparent"} | layer(2, LOGO | {"image.scale": 0.5})
    Path(f"{name}.ini").write_text(f"; </script>{name}\n" + Path(write_preset(glass)).read_text())
    export(f"{name}.ini", "glass.js", "--quiet")
    open_app(browser, export(PAINT, "plain.js"), "glass.js",
             scripts=[Path(shutil.copy(path, ".")).name for path in REACT],
             policy=POLICY + "; require-trusted-types-for 'script'")
    browser.evaluate("""window.root = ReactDOM.createRoot(
            document.body.appendChild(document.createElement("div")));
        window.show = more => root.render(React.createElement(React.StrictMode, null,
            React.createElement("noisescape-look",
                {paused: true, ref: each => window.look = each, ...more})))""")
    then_draws(browser, "show()")
    assert_shows(browser, PAINT, 0)
    then_draws(browser, f"show({{look: {json.dumps(name)}}})")
    assert browser.evaluate(f"{CANVAS}.ariaLabel") == name
    steer(browser, {"layer2.image.scale": 0.8})
    assert_shows(browser, glass | {"layer2.image.scale": 0.8}, 0)
    browser.evaluate("show({look: 'plain', paused: false, 'max-size': 48})")
    browser.wait_for(f"look.currentTime > 0 && {CANVAS}.width === 48 && {CANVAS}.height === 32")
    browser.evaluate("root.unmount()")
    assert browser.evaluate("liveContexts()") == 0


def test_a_still_stands_in_for_a_look_that_is_not_loaded_and_for_webgl(browser):
    Image.new("RGB", (8, 8), (10, 200, 30)).save("still.png")
    open_app(browser, export(PAINT, "early.js"))
    export(PAINT, "late.js")
    browser.evaluate("insert('look=late paused poster=still.png'), 0")
    assert "has been loaded" in browser.evaluate("thrown(() => look.get('color.hue'))")
    browser.wait_for(f"{CANVAS}.naturalWidth === 8")
    then_draws(browser, "import('./late.js').then(module => window.late = module.default)")
    assert browser.evaluate("late") == "late"

    for attributes, shown in ("", "SLOT"), ("poster=still.png", "IMG"):
        assert "WebGL 2" in browser.evaluate(f"""lacksWebGL = true; new Promise(done =>
            insert("{attributes}").onerror = event => (done(event.message), false))""")
        assert browser.evaluate(f"{CANVAS}.tagName") == shown
    browser.wait_for(f"{CANVAS}.complete")
    assert (browser.screenshot() == (10, 200, 30)).all()


def test_modules_of_one_name_keep_their_own_looks(browser):
    looks = [PAINT, PAINT | {"color.hue": 120}]
    for folder, look in zip("ab", looks):
        os.mkdir(folder)
        export(look, f"{folder}/私の look.js")
    open_app(browser)
    browser.evaluate("import('./a/私の look.js').then(() => 0)")
    name = browser.evaluate("import('./b/私の look.js').then(module => module.default)")
    assert name == "私の look-2"
    insert(browser, f'paused look="{name}"')
    then_draws(browser, "look.set('pattern.center', new Float32Array([0.5, 0.25]))")
    assert_shows(browser, looks[1] | {"pattern.center": [0.5, 0.25]}, 0)
    then_draws(browser, "look.setAttribute('max-size', '48px')")
    assert browser.evaluate(f"{CANVAS}.width") == 48


def test_typescript_takes_the_right_calls_and_a_server_can_import_it():
    export("aurora", "aurora.js")
    export(PAINT | layer(2, LOGO), "logo.js", "--quiet")
    Path("app.ts").write_text("""import name from "./aurora.js";
        import "./logo.js";
        const look = document.createElement("noisescape-look");
        look.setAttribute("look", name);
        look.set("color.hue", look.get("color.hue") + look.currentTime);
        look.set("layer2.image.position", [0.1, look.get("pattern.center")[1]]);
        look.set("background", "#102030");
        look.seek(2);
        // @ts-expect-error
        look.set("colour.hue", 1);
        // @ts-expect-error
        look.set("color.hue", "#102030");
        // @ts-expect-error
        look.set("pattern.center", 1);
        """)
    done = subprocess.run(["tsc", "--strict", "--noEmit", "--skipDefaultLibCheck", "--lib", "es5,dom",
                           "app.ts"], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
    Path("package.json").write_text('{"type": "module"}')
    assert subprocess.check_output(["node", "-e", "import('./aurora.js').then(m => console.log(m.default))"],
                                   text=True) == "aurora\n"


def test_a_look_of_one_layer_is_under_25_kb_compressed():
    for look in "aurora", "flames", write_preset(PAINT | {"bloom.strength": 1}):
        run("export", look, "-o", "look.js")
        assert len(gzip.compress(Path("look.js").read_bytes())) < 25000, look


def test_the_module_and_its_types_are_written_together_or_not_at_all():
    Path("old.js").write_text("old")
    os.mkdir("old.d.ts")
    assert "old.d.ts" in one_line(run("export", "lava", "-o", "old.js", status=1))
    assert sorted(os.listdir()) == ["logo.png", "old.d.ts", "old.js"] and Path("old.js").read_text() == "old"
