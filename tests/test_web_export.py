"""A pattern as a web page, an ISF shader and a Shadertoy shader, drawn by Chromium."""
import json
import os
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import built_ins
from program import one_line, raw_frames, run, sampled, sets, write_preset
from web_pages import CANVAS, SIZE, assert_rests, export, open_page, then_draws
from web_pages import browser_fixture, chromium_fixture  # noqa: F401 (the fixtures)

EARLY, HOUR, YEAR = 2.5, 3600, 31557600
PATTERNS = list(filter(built_ins.is_plain_pattern, built_ins.NAMES))
SAMPLE = [name for name in PATTERNS if name in built_ins.SAMPLE]

# What no built-in pattern has. Each moves in every way that it can.
MOVING = {"time.speed": 0.3, "time.start": 4000.5, "noise.seed": 7, "noise.octaves": 2,
          "pattern.drift": "0.4 -0.7", "pattern.offset": "1e6 3", "pattern.spin": 9, "pattern.rotation": 20,
          "pattern.green": "2 4 -0.9", "color.hue": 400, "color.saturation": 1.3, "color.brightness": 0.9,
          "color.matrix": "0.8 0.3 0  0 0.7 0.2  0.1 0 0.9"}
LOOP = {"time.loop": 7, "time.phase": 0.3, "time.speed": 1.2, "pattern.spin": 50}
VARIANTS = {
    "simplex": MOVING | {"pattern.relief": 0.3, "pattern.contours": 4, "pattern.contour_width": 20},
    "webgl": MOVING | {"noise.basis": "webgl", "pattern.fit": "stretch"},
    "perlin": MOVING | {"noise.basis": "perlin", "pattern.paint": "gradient", "time.speed": -0.3},
    "loop": MOVING | LOOP,
    "tile": MOVING | {"pattern.tile": "on", "pattern.blue": "0 4 1", "pattern.tilt": "0.5 0"},
    "both": MOVING | LOOP | {"pattern.tile": "on", "pattern.paint": "gradient", "noise.warp": 0.4},
    "cells": MOVING | LOOP | {"noise.basis": "cellular", "noise.octaves": 1, "noise.cell_smoothing": 0.1,
                              "pattern.paint": "gradient", "pattern.mapping": "polar", "pattern.swirl": 20,
                              "pattern.wrap": "mirror", "pattern.cycle": 0.3, "pattern.center": "0.1 0.2"},
    "blend": MOVING | LOOP | {"time.loop_mode": "blend", "noise.basis": "webgl", "pattern.paint": "mesh",
                              "noise.warp": 0.4, "noise.warp_scale": 0.7, "noise.warp_rate": 2,
                              "pattern.zoom": 1.4, "pattern.stars": 1, "pattern.star_size": 0.2,
                              "pattern.star_brightness": 20},
    "ridges": MOVING | {"noise.basis": "cellular", "noise.octaves": 1, "pattern.paint": "ridges",
                        "pattern.ridges": 6, "pattern.ridge_fill": 1, "pattern.shear": 0.4},
}

# What a host puts before and after a shader.
SHADERTOY = ("uniform vec3 iResolution;\nuniform float iTime;\nout vec4 host_color;\n",
             "void main() { mainImage(host_color, gl_FragCoord.xy); }\n")
ISF = ("uniform vec2 RENDERSIZE;\nuniform float TIME;\nout vec4 host_color;\n"
       "#define isf_FragNormCoord (gl_FragCoord.xy / RENDERSIZE)\n")

# Draws a fragment shader once for each set of uniforms.
HOST = """(source, [width, height], frames) => {
    const gl = new OffscreenCanvas(width, height).getContext("webgl2"), program = gl.createProgram();
    const corners = `#version 300 es
        void main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1); }`;
    for (const [type, text] of [[gl.VERTEX_SHADER, corners], [gl.FRAGMENT_SHADER, source]]) {
        const shader = gl.createShader(type);
        gl.shaderSource(shader, text);
        gl.compileShader(shader);
        if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS))
            throw new Error(gl.getShaderInfoLog(shader));
        gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    gl.useProgram(program);
    return frames.map(uniforms => {
        for (const [name, value] of Object.entries(uniforms))
            gl[`uniform${[value].flat().length}fv`](gl.getUniformLocation(program, name), [value].flat());
        gl.drawArrays(gl.TRIANGLES, 0, 3);
        const pixels = new Uint8Array(4 * width * height);
        gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
        return pixels.join();
    });
}"""


def rendered_all(preset, second, *arguments, size=SIZE):
    """On the path that Mesa compiles sooner."""
    return raw_frames(preset, "--time", second, "--path", "compute", *arguments, size=size)


def rendered(*arguments, **options):
    return rendered_all(*arguments, **options)[0]


def assert_alike(picture, expected):
    assert picture.shape == expected.shape
    assert np.abs(picture - expected).mean() <= 2


def assert_shows(picture, *arguments, **options):
    assert_alike(picture, rendered(*arguments, **options))


def isf_header(path):
    text = path.read_text()
    assert text.startswith("/*")
    return json.loads(text[2:text.index("*/")])


def hosted(path, version="300 es"):
    start = f"#version {version}\nprecision highp float;\n"
    if path.suffix == ".frag":
        return start + path.read_text().join(SHADERTOY)
    inputs = "".join(f"uniform {row['TYPE']} {row['NAME']};\n" for row in isf_header(path)["INPUTS"])
    return start + ISF + inputs + path.read_text().replace("gl_FragColor", "host_color")


def host_draws(browser, path, frames):
    pictures = browser.evaluate(f"({HOST})(...{json.dumps([hosted(path), SIZE, frames])})")
    pixels = np.array([text.split(",") for text in pictures], int).reshape(-1, SIZE[1], SIZE[0], 4)
    assert (pixels[..., 3] == 255).all()
    return pixels[:, ::-1, :, :3]


def assert_valid(paths):
    shaders = {Path(f"{path}.{version[:3]}.frag"): hosted(path, version)
               for path in paths for version in ("300 es", "330 core", "450 core")}
    for path, text in shaders.items():
        path.write_text(text)
    done = subprocess.run(["glslangValidator", *shaders], capture_output=True, text=True)
    assert done.returncode == 0 and "WARNING" not in done.stdout, done.stdout


@pytest.mark.parametrize("name", [*sampled(SAMPLE, ["aurora", "lava", "original"]), *VARIANTS])
def test_the_page_shows_what_render_does_early_and_after_a_year(browser, name):
    preset = VARIANTS.get(name, name)
    page = export(preset, "page.html")
    with ThreadPoolExecutor(1) as pool:  # both spend their time compiling
        expected = pool.map(rendered, [preset] * 2, [EARLY, YEAR + 0.25])
        open_page(browser, page, f"#t={EARLY}")
        early = browser.screenshot()
        then_draws(browser, f"location.hash = 't={YEAR + 0.25}'")
        assert_alike(early, next(expected))
        assert_alike(browser.screenshot(), next(expected))


@pytest.mark.parametrize("name", sampled(VARIANTS, ["simplex", "both", "blend"]))
def test_the_shadertoy_shader_shows_what_render_does_for_an_hour(browser, name):
    frames = [{"iResolution": [*SIZE, 1], "iTime": second} for second in (EARLY, HOUR)]
    path = export(VARIANTS[name], "toy.frag")
    with ThreadPoolExecutor(1) as pool:
        expected = pool.map(rendered, [VARIANTS[name]] * 2, [EARLY, HOUR])
        for picture in host_draws(browser, path, frames):
            assert_alike(picture, next(expected))


@pytest.mark.parametrize("extension", [".fs", ".frag"])
@pytest.mark.parametrize("name", ["lava", "original", "both"])
def test_a_shader_loaded_back_shows_what_its_preset_does_for_an_hour(name, extension):
    preset = VARIANTS.get(name, name)
    hour = ("--fps", 0.001, "--frames", "0:4")
    loaded = raw_frames(export(preset, "look" + extension), "--time", 599.3, *hour)
    assert len(loaded) == 4
    for picture, expected in zip(loaded, rendered_all(preset, 599.3, *hour)):
        assert_alike(picture, expected)


def test_the_inputs_of_the_isf_shader_start_as_the_preset_and_act_as_its_keys(browser):
    preset = VARIANTS["simplex"] | {"pattern.contrast": 5}
    path = export(preset, "look.fs")
    header = isf_header(path)
    assert header["ISFVSN"] == "2"
    assert all(row["MIN"] <= row["DEFAULT"] <= row["MAX"] for row in header["INPUTS"])
    start = {row["NAME"]: row["DEFAULT"] for row in header["INPUTS"]} | {"RENDERSIZE": SIZE, "TIME": EARLY}
    changed = start | {"speed": -2, "contrast": 1.5, "hue": -70, "saturation": 0.6, "brightness": 1.2}
    pictures = host_draws(browser, path, [start, changed, start | {"zoom": 2}])
    assert_shows(pictures[0], preset, EARLY)
    keys = {"pattern.contrast": 1.5, "color.hue": -70, "color.saturation": 0.6, "color.brightness": 1.2}
    assert_shows(pictures[1], preset, -2 * EARLY, *sets(keys))
    assert_alike(pictures[2], rendered(preset, EARLY, size=(192, 128))[32:96, 48:144])


def test_the_shaders_are_valid_glsl():
    assert len(PATTERNS) >= 21
    extreme = {"noise.octaves": 16, "noise.lacunarity": 4, "noise.gain": 1e-9, "time.loop": 1e-300,
               "time.start": 1e15, "pattern.paint": "gradient", "color.gradient": "0 #000000, 0 #ffffff"}
    presets = {name: name for name in PATTERNS} | VARIANTS | {"extreme": extreme}
    assert_valid([export(preset, name + extension) for name, preset in presets.items()
                  for extension in (".fs", ".frag")])


@pytest.mark.parametrize("name", ["simplex", "loop"])
def test_an_export_starts_at_the_time_given(browser, name):
    preset = VARIANTS[name]
    open_page(browser, export(preset, "page.html", "--time", YEAR), "#t=1")
    assert_shows(browser.screenshot(), preset, YEAR + 1)
    path = export(preset, "toy.frag", "--time", YEAR)
    assert_shows(host_draws(browser, path, [{"iResolution": [*SIZE, 1], "iTime": 1}])[0], preset, YEAR + 1)


def test_the_page_keeps_pace_with_the_clock_after_a_year(browser):
    """The frames come from here, a sixtieth of a second apart: a float would not count them."""
    open_page(browser, export({}, "page.html"), f"#t={YEAR}")
    browser.evaluate("requestAnimationFrame = call => (window.next = call, 1); location.hash = ''")
    browser.wait_for("window.next !== undefined")
    browser.evaluate("for (let i = 0; i <= 30; i++) next(5000 + i * 1000 / 60)")
    assert_shows(browser.screenshot(), {}, YEAR + 0.5)


def test_the_page_fills_its_container_at_the_density_of_the_screen(browser):
    open_page(browser, export({}, "page.html"), "#t=1")
    browser.resize((40, 60), density=2)
    browser.wait_for(f"{CANVAS}.width === 80")
    assert_shows(browser.screenshot(), {}, 1, size=(80, 120))


def test_two_looks_can_be_pasted_into_one_page(browser):
    looks = [{}, {"noise.seed": 5}]
    parts = [re.search("<div.*</div>", export(look, "page.html").read_text(), re.S)[0] for look in looks]
    boxes = "".join(f'<div style="width: 50px; height: 32px">{part}</div>' for part in parts)
    Path("both.html").write_text(f'<!DOCTYPE html><body style="margin: 0">{boxes}')
    browser.open("both.html", "#t=1")
    browser.wait_for("draws >= 2")
    for look, half in zip(looks, np.split(browser.screenshot(), 2)):
        assert_shows(half[:, :50], look, 1, size=(50, 32))


def test_the_page_rests_while_scrolled_out_of_view(browser):
    open_page(browser, export({}, "page.html"))
    browser.wait_for("draws > 3")
    browser.evaluate("document.body.style.paddingBottom = '1000px'; scrollTo(0, 500)")
    assert_rests(browser)
    browser.evaluate("scrollTo(0, 0)")
    browser.wait_for("draws > 3")


def test_the_page_rests_in_a_hidden_tab(browser):
    open_page(browser, export({}, "page.html"))
    # Chromium holds frames back from a hidden tab by itself, but not timers.
    browser.evaluate("requestAnimationFrame = call => setTimeout(() => call(performance.now()), 10)")
    other = browser.call("Target.createTarget", url="about:blank")["targetId"]
    try:
        browser.wait_for("document.hidden")
        browser.evaluate("draws = 0; new Promise(done => setTimeout(done, 50))")
        assert browser.evaluate("draws") == 0
    finally:
        browser.call("Target.closeTarget", targetId=other)
        browser.call("Target.activateTarget", targetId=browser.tab)
    browser.wait_for("draws > 3")


def test_the_page_stands_still_for_reduced_motion(browser):
    browser.reduce_motion(True)
    open_page(browser, export({}, "page.html"))
    assert_rests(browser)
    assert_shows(browser.screenshot(), {}, 0)
    browser.reduce_motion(False)
    browser.wait_for("draws > 3")


def test_the_page_survives_the_loss_of_its_context(browser):
    open_page(browser, export({}, "page.html"), "#t=3")
    browser.evaluate("""new Promise(done => {
        const canvas = %s;
        canvas.addEventListener("webglcontextlost", () => done());
        window.loser = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
        loser.loseContext();
    })""" % CANVAS)
    then_draws(browser, "loser.restoreContext()")
    assert_shows(browser.screenshot(), {}, 3)


def test_names_and_comments_stay_text(browser):
    name = b"<!--<script>\"'&amp; {{defines}} \xff\\\n#error *"
    comment = ("</title></script><script>errors.push('ran')</script>\"> */ /* é 雪 {{name}} ".encode()
               + b"\xc0\xaf \xed\xa0\x80 \xe9 \\")
    preset = os.fsdecode(name + b".ini")
    Path(preset).write_bytes(b"; " + comment + b"\nscene = pattern\n")
    title, summary = (text.decode(errors="replace").replace("\n", " ") for text in (name, comment))

    page = export(preset, "page.html")
    assert not re.search(r"\b(src|href)=|url\(|https?:", page.read_text())
    open_page(browser, page, "#t=1")
    assert browser.evaluate(f"[document.title, {CANVAS}.ariaLabel]") == [title] * 2
    assert browser.evaluate("document.querySelector('[name=description]').content") == summary
    assert_shows(browser.screenshot(), {}, 1)

    isf, toy = export(preset, "look.fs"), export(preset, "toy.frag")
    assert isf_header(isf)["CREDIT"].startswith(title) and isf_header(isf)["DESCRIPTION"] == summary
    assert toy.read_text().splitlines()[1:] == export({}, "plain.frag").read_text().splitlines()[1:]
    assert_valid([isf, toy])
    for path in (isf, toy):
        assert_shows(raw_frames(path, "--time", 1)[0], {}, 1)


@pytest.mark.parametrize("name", ["look.fs", "toy.frag"])
def test_each_wave_that_is_left_out_is_named(name):
    waves = {"modulate.pattern.red.1": "saw 3 1", "keyframes.color.hue": "0 0, 4 60"}
    lines = run("export", write_preset(waves), "-o", name, "--time", 2, "--quiet").stderr.splitlines()
    assert len(lines) == 2 and all(any(f"warning: {key} is not" in line for line in lines) for key in waves)


def test_an_effect_that_is_left_out_is_named():
    Path("white.fs").write_text('/*{"INPUTS": [{"NAME": "inputImage", "TYPE": "image"}]}*/\n'
                                "void main() { gl_FragColor = vec4(1.0); }\n")
    done = run("export", "lava", "-o", "with.html", "--set", "effect.file=white.fs")
    assert "warning: effect.file is not exported" in one_line(done)
    assert Path("with.html").read_text() == export("lava", "without.html").read_text()


def test_a_wave_that_is_left_out_is_held_where_it_is_at_the_time_given(browser):
    run("export", write_preset({"noise.octaves": 2, "modulate.noise.lacunarity": "sine 8 1"}),
        "-o", "page.html", "--time", 2)
    open_page(browser, "page.html", "#t=3")
    assert_shows(browser.screenshot(), {"noise.octaves": 2, "noise.lacunarity": 3}, 5)


@pytest.mark.parametrize("arguments, status, message", [
    ("island -o old.html", 2, "scene = terrain; render makes a video"),
    ("mobius -o a.fs", 2, "scene = band"),
    ("lava -o a.htm", 2, "as .html, .js, .fs or .frag"),
    ("lava -o old.html --size 64", 2, "leave out --size"),
    ("original -o old.html --set time.loop=4", 1, "cannot loop"),
    ("lava -o missing/a.frag", 1, "missing/a.frag"),
])
def test_what_cannot_be_exported_is_refused_and_changes_nothing(arguments, status, message):
    Path("old.html").write_text("old")
    assert message in one_line(run("export", *arguments.split(), status=status))
    assert os.listdir() == ["old.html"] and Path("old.html").read_text() == "old"


def test_a_feature_that_is_off_is_left_out():
    for name in "page.html", "toy.frag":
        plain, cells = (export({"noise.basis": basis}, name).read_text() for basis in ("simplex", "cellular"))
        assert "nx_cellular" in cells and "nx_cellular" not in plain


def test_an_export_needs_no_gpu_and_replaces_a_file_whole(monkeypatch):
    monkeypatch.setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "none.json")
    run("render", "lava", "-o", "a.png", status=1)
    Path("page.html").write_text("old")
    with open("page.html") as reader:
        assert export("lava", "page.html").read_text().endswith("</html>\n")
        assert reader.read() == "old"
