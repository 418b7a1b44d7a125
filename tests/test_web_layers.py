"""Layers, alpha and finishing in the exported page, drawn by Chromium; and what a shader keeps of them."""
import base64
import io
import json
import os
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, PngImagePlugin

from photos import upright, write_photo
from program import one_line, run, sets, write_preset
from web_pages import CANVAS, SIZE, assert_rests, export, open_page, then_draws
from web_pages import browser_fixture, chromium_fixture  # noqa: F401 (the fixtures)

EARLY, LATE = 2.5, 86400.25
PAINT = {"scene": "pattern", "pattern.paint": "gradient", "noise.octaves": 1}
VEIL = PAINT | {"color.gradient": "0.3 #ff400000, 0.6 #ffc020c0, 1 #40e0ff"}
LOGO = {"scene": "image", "image.file": "logo.png"}


def layer(number, keys, **own):
    return {f"layer{number}.{key}": value for key, value in (keys | own).items()}


# Between them they have every node and every step.
LOOKS = {
    "glow": PAINT | {"color.gradient": "0.3 #001030, 1 #ffa040", "color.brightness": 1.8, "time.master": 0.5}
    | layer(2, LOGO | {"image.scale": 0.7, "image.rotation": 20, "color.hue": 90},
            blend="screen", opacity=0.8)
    | {"grade.hue": 40, "grade.saturation": 1.3, "bloom.strength": 1.5, "bloom.threshold": 0.8,
       "bloom.radius": 0.4, "vignette.strength": 0.8, "vignette.color": "#200040", "grain.strength": 0.5,
       "grain.size": 0.03},
    "glass": LOGO | {"image.fit": "cover", "background": "#204060", "time.loop": 7}
    | layer(2, VEIL | {"time.phase": 0.3, "pattern.spin": 50}, displace=0.1, blend="overlay", mask="below")
    | {"halftone.strength": 0.7, "halftone.size": 0.1, "halftone.ink": "cmyk", "grain.strength": 0.5,
       "grain.size": 0.03, "grain.rate": 3.3},
    "overlay": VEIL | {"background": "transparent", "layer1.opacity": 0.8}
    | layer(2, LOGO | {"image.fit": "stretch", "image.scale": 0.4, "image.position": "0.1 0.9",
                       "image.anchor": "0 1"}, alpha="brightness", displace=-0.05, displace_by="channels")
    | layer(3, {"scene": "terrain"}, visible="off")
    | layer(4, VEIL | {"noise.seed": 4, "time.speed": -2}, blend="add", mask="own", mask_range="0.9 0.5")
    | {"bloom.strength": 1, "bloom.threshold": 0.4, "halftone.strength": 0.5, "halftone.shape": "lines",
       "halftone.size": 0.1},
    "nothing": {"layer1.visible": "off", "background": "#c0804080", "halftone.strength": 1,
                "halftone.shape": "dither", "halftone.size": 0.1},
}


@pytest.fixture(autouse=True)
def logo(private_folders):
    """Stripes on a disk that fades out, in colors that no turn or mirror leaves as they were."""
    y, x = np.mgrid[-1:1:128j, -1:1:128j]
    planes = [0.5 + 0.5 * x, 0.5 + 0.5 * y, np.sin(9 * x + 4 * y) > 0, 4 * (1.05 - np.hypot(x, y))]
    Image.fromarray((255 * np.dstack(planes).clip(0, 1)).astype(np.uint8)).save("logo.png")


def premultiplied(picture):
    return np.dstack([picture[..., :3] * picture[..., 3:] / 255, picture[..., 3]])


def rendered(look, second, size=SIZE):
    run("render", write_preset(look), "-o", "expected.png", "--size", "%dx%d" % size, "--time", second,
        "--path", "compute")
    return np.asarray(Image.open("expected.png").convert("RGBA")).astype(int)


def assert_alike(picture, expected, within=0.5):
    """In the worst channel, on average. The promise is 2 levels, which a step that is missing could meet."""
    difference = np.abs(premultiplied(picture) - premultiplied(expected)).mean(axis=(0, 1)).max()
    print(f"{difference:.3f} levels")
    assert difference <= within


def export_page(look, *arguments):
    return export(look, "page.html", "--quiet", *arguments)


def embedded(page):
    found = re.findall(r'"data:image/(\w+);base64,([^"]*)"', Path(page).read_text())
    return [(kind, base64.b64decode(digits, validate=True)) for kind, digits in found]


@pytest.mark.parametrize("name", LOOKS)
def test_the_page_shows_what_render_does_early_and_late_with_valid_shaders(browser, name):
    open_page(browser, export_page(LOOKS[name], "--time", 1), f"#t={EARLY - 1}")
    early = browser.screenshot_with_alpha()
    assert (early[..., 3].min() < 200) == (name in ("overlay", "nothing"))
    assert_alike(early, rendered(LOOKS[name], EARLY))
    then_draws(browser, f"location.hash = 't={LATE - 1}'")
    assert_alike(browser.screenshot_with_alpha(), rendered(LOOKS[name], LATE))

    shaders = browser.evaluate("shaders")
    assert shaders and all(source.startswith("#version 300 es\n") for source in shaders)
    paths = [Path(f"{number}.frag") for number in range(len(shaders))]
    for path, source in zip(paths, shaders):
        path.write_text(source)
    done = subprocess.run(["glslangValidator", *paths], capture_output=True, text=True)
    assert done.returncode == 0 and "WARNING" not in done.stdout, done.stdout


def test_a_page_with_targets_follows_its_size_and_survives_the_loss_of_its_context(browser):
    """At the second size, a texel of the glow stands for several pixels."""
    open_page(browser, export_page(LOOKS["glow"]), "#t=1")
    browser.resize((411, 431))
    browser.wait_for(f"{CANVAS}.width === 411")
    expected = rendered(LOOKS["glow"], 1, (411, 431))
    assert_alike(browser.screenshot_with_alpha(), expected)
    browser.evaluate("""new Promise(done => {
        const canvas = %s;
        canvas.addEventListener("webglcontextlost", () => done());
        window.loser = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
        loser.loseContext();
    })""" % CANVAS)
    then_draws(browser, "loser.restoreContext()")
    assert_alike(browser.screenshot_with_alpha(), expected)


@pytest.mark.parametrize("missing", ["buffer_float", "float"])
def test_a_lesser_gpu_loses_only_precision_and_the_light_above_white(browser, missing):
    """It has half floats or no floats, and textures too small for the picture."""
    look = LOOKS["glow"] | {"color.brightness": 1, "grade.saturation": 0.5, "bloom.threshold": 0.3}
    page = export_page(look)
    page.write_text(page.read_text().replace("<body>", """<body><script>
        const context = WebGL2RenderingContext.prototype, {getExtension, getParameter} = context;
        context.getExtension = function (name) {
            return name.endsWith(%s) ? null : getExtension.call(this, name);
        };
        context.getParameter = function (name) {
            return name === this.MAX_TEXTURE_SIZE ? 100 : getParameter.call(this, name);
        };
    </script>""" % json.dumps(missing)))
    open_page(browser, page, "#t=1")
    assert not any("KEEPS_EXCESS 1" in source for source in browser.evaluate("shaders"))
    assert_alike(browser.screenshot_with_alpha(), rendered(look, 1), within=2)


def test_one_pattern_is_one_pass_and_a_plain_page_stays_small(browser):
    assert export_page("lava").stat().st_size < 65000
    open_page(browser, export_page(VEIL | {"grade.hue": 9, "vignette.strength": 1, "grain.strength": 1}))
    assert len(browser.evaluate("shaders")) == 1


@pytest.mark.parametrize("name, orientation, kind", [
    ("a.jpg", 1, "jpeg"), ("a.jpg", 6, "jpeg"), ("a.png", 3, "png"), ("a.webp", 1, "webp"),
    ("a.webp", 8, "png")])
def test_a_picture_is_embedded_once_upright_and_without_metadata_and_is_named(name, orientation, kind):
    photo = {"scene": "image", "image.file": write_photo(name, orientation)}
    look = photo | layer(2, photo) | layer(3, LOGO, visible="off")
    done = run("export", write_preset(look), "-o", "page.html")
    assert one_line(done) == f"noisescape: page.html takes in the picture {Path(name).resolve()}\n"
    [(found, data)] = embedded("page.html")
    copy = Image.open(io.BytesIO(data))
    assert found == kind == copy.format.lower() and b"secret" not in data and not copy.getexif()
    assert np.abs(np.asarray(copy.convert("RGBA")) - upright(name)).mean() <= 2
    assert name not in Path("page.html").read_text()


def test_pictures_keep_their_alpha_and_their_stored_values_and_let_the_page_rest(browser):
    Image.open("logo.png").save("logo.webp", xmp=b"secret")
    linear = PngImagePlugin.PngInfo()
    linear.add(b"gAMA", (100000).to_bytes(4, "big"))
    Image.open("logo.png").save("linear.png", pnginfo=linear)
    look = LOGO | {"image.file": "logo.webp", "background": "transparent"}
    look |= layer(2, LOGO | {"image.file": "linear.png", "image.scale": 0.5})
    open_page(browser, export_page(look))
    assert not any(b"secret" in data for _, data in embedded("page.html"))
    assert_alike(browser.screenshot_with_alpha(), rendered(look, 0))
    assert_rests(browser)


@pytest.mark.parametrize("look, name, status, message", [
    (layer(3, {"scene": "band"}), "old.html", 2, "layer3.scene = band; leave that layer out"),
    ({"scene": "terrain"} | layer(2, PAINT), "old.html", 2, "--set layer1.visible=off"),
    (LOGO, "old.fs", 2, "scene = image; an .html page carries it"),
    ({"layer1.visible": "off"}, "old.frag", 2, "shows no layer"),
    (layer(2, LOGO | {"image.file": "none.png"}), "old.html", 1, "layer2.image.file"),
    (LOGO | {"image.file": "logo.bmp"}, "old.html", 1, "logo.bmp: a page takes only PNG, JPEG and WebP"),
])
def test_what_a_file_cannot_carry_is_refused_and_changes_nothing(look, name, status, message):
    Image.open("logo.png").save("logo.bmp")
    Path(name).write_text("old")
    assert message in one_line(run("export", write_preset(look), "-o", name, status=status))
    assert Path(name).read_text() == "old"


def test_the_pictures_of_a_page_share_one_limit():
    for shade in 0, 1:
        Image.new("RGB", (1700, 1700), (shade,) * 3).save(f"{shade}.png", compress_level=0)  # 8.3 MiB
    look = {"scene": "image", "image.file": "0.png"} | layer(2, LOGO | {"image.file": "0.png"})
    export_page(look)
    done = run("export", "preset.ini", "-o", "large.html", "--set", "layer2.image.file=1.png", status=1)
    assert "image.file: with" in one_line(done) and "limit of 16 MiB" in done.stderr
    assert "large.html" not in os.listdir()


def left_out(look, name, *arguments):
    lines = run("export", write_preset(look), "-o", name, "--quiet", *arguments).stderr.splitlines()
    return [re.match("noisescape: warning: (.*) is not exported", line)[1] for line in lines]


def test_every_effect_and_wave_that_a_page_leaves_out_is_named():
    Path("white.fs").write_text('/*{"INPUTS": [{"NAME": "inputImage", "TYPE": "image"}]}*/\n'
                                "void main() { gl_FragColor = vec4(1.0); }\n")
    keys = {f"effect{number}.file": "white.fs" for number in ("", 2, 3, 4)}
    keys["modulate.noise.lacunarity"] = "sine 8 0.1"
    assert left_out(LOOKS["glow"], "with.html", *sets(keys)) == list(keys)
    assert Path("with.html").read_text() == export_page(LOOKS["glow"]).read_text()


def test_all_that_a_shader_leaves_out_is_named():
    assert left_out(LOOKS["glow"], "a.fs") == ["layer2", "grade", "bloom", "vignette", "grain"]
    assert left_out(LOOKS["glass"], "a.fs") == ["layer1", "layer2.mask", "layer2.blend", "layer2.displace",
                                                "halftone", "grain"]
    assert left_out(VEIL | {"background": "transparent"}, "a.frag") == ["the transparency of background"]


@pytest.mark.parametrize("name, background", [("a.fs", "#20406040"), ("a.frag", "#204060")])
def test_a_shader_keeps_the_alpha_of_its_gradient_and_its_background(name, background):
    look = {"scene": "off", "background": background, "time.master": 2} | layer(2, VEIL | {"color.hue": 50})
    loaded = {"scene": "shader", "shader.file": export(look, name), "background": "transparent"}
    assert_alike(rendered(loaded, EARLY), rendered(look, EARLY))
