"""Makes the manual's pictures: python3 tests/tools/make_pictures.py [NAME...], or all of them."""
import contextlib
import functools
import os
import re
import shlex
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from browser import Browser  # noqa: E402
from program import ROOT, run  # noqa: E402
from sounds import drum_loop, write_wav  # noqa: E402
from tools import screenshots  # noqa: E402

FOLDER = ROOT / "docs/pictures"
WIDTH, GAP, LABEL_HEIGHT = 1280, 4, 24
PAPER, INK = (22, 22, 22), (215, 215, 215)

# A built-in is shown under the first of these tags that it has, and otherwise under "patterns".
GALLERY_TAGS = ("music", "transparent", "terrain", "band", "flow", "calm")


@functools.cache
def look(arguments, size=(640, 360)):
    """What `noisescape render ARGUMENTS` draws, over a checkerboard."""
    run("render", *shlex.split(arguments), "-o", "look.png", "--size", "%dx%d" % size)
    picture = Image.open("look.png").convert("RGBA")
    y, x = np.indices(size[::-1]) // 20
    checkers = Image.fromarray(np.uint8(44 + 16 * ((x + y) % 2))).convert("RGBA")
    return Image.alpha_composite(checkers, picture).convert("RGB")


def layer(arguments, name):
    """An exported map, in 8 bits and without alpha."""
    run("export", *shlex.split(arguments), "-o", "map.png", "--layer", name, "--size", 513)
    picture = Image.open("map.png")
    if picture.mode.startswith("I"):
        picture = Image.fromarray(np.uint8(np.asarray(picture) >> 8))
    return picture.convert("RGB")


def sheet(pictures, columns):
    """Pictures of one shape, each over its label."""
    first = next(iter(pictures.values()))
    width = (WIDTH - GAP) // columns - GAP
    height = round(width * first.height / first.width)
    rows = -(-len(pictures) // columns)
    whole = Image.new("RGB", (WIDTH, GAP + rows * (height + LABEL_HEIGHT)), PAPER)
    font = ImageFont.truetype("DejaVuSans.ttf", 15)
    for number, (label, picture) in enumerate(pictures.items()):
        x, y = GAP + number % columns * (width + GAP), GAP + number // columns * (height + LABEL_HEIGHT)
        whole.paste(picture.resize((width, height), Image.LANCZOS), (x, y))
        ImageDraw.Draw(whole).text((x + 2, y + height + 2), label, INK, font)
    return whole


def looks(names, columns):
    return sheet({name: look(name) for name in names}, columns)


def changes(preset, *settings, columns=4):
    return sheet({setting.replace("=", " = "): look(f"{preset} --set '{setting}'") for setting in settings},
                 columns)


def tagged(*option):
    return [line.split()[0] for line in run("presets", *option).stdout.splitlines()]


def gallery(tag):
    names = tagged() if tag == "patterns" else tagged("--tag", tag)
    for earlier in GALLERY_TAGS[:(*GALLERY_TAGS, "patterns").index(tag)]:
        taken = tagged("--tag", earlier)
        names = [name for name in names if name not in taken]
    return looks(names, 3 if len(names) % 3 == 0 and len(names) < 10 else 4)


def best():
    whole = Image.new("RGB", (WIDTH, 540))
    whole.paste(look("alpine", (1280, 720)).resize((640, 360), Image.LANCZOS))
    others = {"chrome": (2, 0), "strands": (3, 0), "kaleidoscope": (2, 1), "cumulus": (3, 1),
              "whirlpool": (0, 2), "sorbet": (1, 2), "skyway": (2, 2), "orion": (3, 2)}
    for name, (column, row) in others.items():
        whole.paste(look(name).resize((320, 180), Image.LANCZOS), (320 * column, 180 * row))
    return whole


def erosion():
    land = ("alpine --set water.level=0 --set terrain.frequency=0.003 --set terrain.shape=linear "
            "--set noise.fractal=fbm --set noise.seed=3 --set erosion.sediment=0.3")

    def shaded(strength):
        normals = np.asarray(layer(f"{land} --set erosion.strength={strength}", "normals")) / 127.5 - 1
        return Image.fromarray(np.uint8(255 * np.clip(normals @ (-0.5, 0.5, 0.707), 0, 1)))
    return sheet({f"erosion.strength = {strength}": shaded(strength) for strength in (0, 0.4, 1)}, 3)


def layers():
    over = "sorbet --over pulse --set layer2."
    return sheet({"sorbet": look("sorbet"), "--over pulse, blend = screen": look(f"{over}blend=screen"),
                  "--over lagoon, displace = 0.1":
                      look("sorbet --over lagoon --set layer2.opacity=0 --set layer2.displace=0.1"),
                  "halftone.strength = 1":
                      look("sorbet --set halftone.strength=1 --set halftone.size=0.04")}, 4)


def listing(guide, language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / f"docs/guides/{guide}.md").read_text(), re.S)[1]


def loop():
    Path("client.ini").write_text(listing("loop", "ini"))
    return sheet({f"{second} s": look(f"client.ini --time {second}") for second in (0, 4, 8, 12)}, 4)


def music():
    write_wav("song.wav", drum_loop(120, 8))
    Path("song.ini").write_text(listing("music-video", "ini"))
    moments = {"Before a beat": 3.97, "On it": 4.04, "After it": 4.2}
    return sheet({label: look(f"song.ini --audio song.wav --time {second}")
                  for label, second in moments.items()}, 3)


def wall():
    whole = look("highlands", (1920, 360))
    return sheet({f"--region 1920x1080+{1920 * screen}+0/5760x1080":
                  whole.crop((640 * screen, 0, 640 * screen + 640, 360)) for screen in range(3)}, 3)


def game():
    land = "island --set noise.seed=3 --set erosion.strength=0.7"
    return sheet({"In the player": look(land, (640, 640)),
                  **{f"{name}.png": layer(land, name) for name in ("height", "color", "splat")}}, 4)


def web():
    Path("page.html").write_text(listing("web", "html"))
    run("export", "midnight", "-o", "background.js")
    with contextlib.closing(Browser(Path.cwd())) as browser:
        browser.resize((960, 400))
        browser.reduce_motion(True)
        browser.open("page.html")
        browser.wait_for("draws > 0")
        return Image.fromarray(np.uint8(browser.screenshot()))


PICTURES = {
    "best": best,
    **{f"lesson-{step}": lambda step=step: screenshots.lesson()[step]
       for step in ("panel", "gallery", "palette", "explore", "render")},
    **{f"gallery-{tag}": functools.partial(gallery, tag) for tag in (*GALLERY_TAGS, "patterns")},
    "mappings": lambda: changes("mosaic", *(f"pattern.mapping={name}"
                                            for name in ("polar", "tunnel", "sphere", "perspective"))),
    "paints": lambda: sheet({f"{paint}: {name}": look(name) for paint, name in {
        "channels": "overlap", "gradient": "lava", "mesh": "sorbet", "ridges": "pulsar",
        "clouds": "cumulus"}.items()}, 5),
    "layers": layers,
    "sky": lambda: changes("alpine", *(f"sun.elevation={degrees}" for degrees in (45, 8, -1, -20))),
    "erosion": erosion,
    "walkers": lambda: looks(("caravan", "lakeside", "skyway"), 3),
    "pond": lambda: look(f"'{ROOT}/examples/shaders/pond.json' --time 2.3 --fps 60"),
    "loop": loop,
    "music": music,
    "music-panel": screenshots.music_video,
    "wall": wall,
    "web": web,
    "game": game,
    "game-panel": screenshots.land_export,
}


def main(names):
    if unknown := set(names) - set(PICTURES):
        sys.exit(f"no such picture: {' '.join(sorted(unknown))}; there are {' '.join(PICTURES)}")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ.update(HOME=folder, XDG_CONFIG_HOME=f"{folder}/.config",
                          PULSE_SERVER=f"unix:{folder}/absent",
                          XDG_CACHE_HOME=str(ROOT / "build/pictures-cache"))
        os.environ.pop("WAYLAND_DISPLAY", None)
        for name in names or PICTURES:
            quality = 98 if name in ("web", "loop") else 80  # soft gradients would band
            PICTURES[name]().save(FOLDER / f"{name}.webp", quality=quality, method=6)
            print(name, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
