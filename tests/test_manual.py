"""The manual's commands run, its presets are valid, its links lead somewhere, and its pictures are small."""
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from PIL import Image

from desktop import desktop_fixture  # noqa: F401 (the fixture)
from program import PROGRAM, ROOT, run, sampled
from mmd_files import Card, write_camera, write_model, write_motion
from sounds import drum_loop, write_wav
from test_control import osc_port
from tools.make_pictures import FOLDER, PICTURES

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]

# These build or install, which test_scripts.py, test_benchmark.py and the tests of the library do.
ELSEWHERE = ("scripts/test", "scripts/lint", "scripts/sanitize", "tests/fuzz/run", "bench/run", "cmake",
             "cpack",
             "sudo", "cc ", "c++ ", "./")

WINDOWLESS = {"render", "export", "share", "sample", "audio", "presets", "params", "show", "check", "info"}

# Makes each job small: a later option replaces an earlier one.
SHRINKER = """#!/bin/sh
case $* in
render* | export*) set -- "$@" --set terrain.vertices=65 --set erosion.resolution=65 ;;
esac
case $* in
render*.mp4* | render*.mov* | render*.webm*) exec %s "$@" --size 64x36 --duration 0.1 ;;
render*--sheet*) exec %s "$@" --size 320x240 ;;
render*) exec %s "$@" --size 32x18 ;;
export*--size*) exec %s "$@" --size 33 ;;
*) exec %s "$@" ;;
esac
""".replace("%s", shlex.quote(PROGRAM))


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)


def commands(page):
    lines = "".join(blocks(page, "sh")).replace("\\\n", " ").splitlines()
    return [line.replace("scripts/run", "noisescape").replace("build/noisescape", "noisescape")
            for line in lines if line.strip() and not line.startswith((*ELSEWHERE, "#"))]


@pytest.fixture(autouse=True)
def readers_files(monkeypatch, tmp_path_factory):
    """What the pages take the reader to have."""
    for folder in ("programs", "my-presets", "config/noisescape/presets"):
        Path(folder).mkdir(parents=True)
    Path("programs/noisescape").write_text(SHRINKER)
    Path("programs/noisescape").chmod(0o755)
    monkeypatch.setenv("PATH", str(Path("programs").resolve()), prepend=":")
    monkeypatch.setenv("HOME", str(Path.cwd()))
    monkeypatch.setenv("PARALLEL_HOME", str(tmp_path_factory.mktemp("parallel")))
    for name in ("mine.ini", "config/noisescape/presets/mine.ini", "my-presets/a.ini", "my-presets/b.ini"):
        Path(name).write_text("color.hue = 30\n")
    shutil.copytree(ROOT / "examples", "examples")
    shutil.copytree("examples/shaders", ".", dirs_exist_ok=True)
    write_model([Card((0, 1, 0))])
    write_motion(name="walk.vmd")
    write_motion(name="dance.vmd")
    write_camera([(0, 40, (0, 10, 0), (0, 0, 0), 30)])
    write_wav("song.wav", drum_loop(120, 2))
    Image.new("RGBA", (8, 4), (255, 255, 255, 200)).save("logo.png")


@pytest.mark.parametrize("page", sampled(filter(commands, PAGES), PAGES[:1]),
                         ids=lambda page: str(page.relative_to(ROOT)))
def test_the_commands_run(page, desktop):
    for text in blocks(page, "ini"):
        if named := re.match(r"; (\w+\.ini)\n", text):
            Path(named[1]).write_text(text)
    listener = None
    for line in commands(page):
        words = [os.path.expanduser(word) for word in shlex.split(line, comments=True)]
        if words[0] == "oscsend":
            listener = listener or desktop.play("original", "lava", "--osc", 0, "--scale", 0.05)
            subprocess.run([osc_port(listener) if word == "9000" else word for word in words], check=True)
        elif words[0] == "noisescape" and not WINDOWLESS & set(words[1:2]):
            player = desktop.play(*("0" if word == "9000" else word for word in words[1:] if word != "play"),
                                  "--scale", 0.05)
            player.process.terminate()
            assert player.status() == 0, line
        else:
            done = subprocess.run(["bash", "-o", "pipefail", "-c", line], capture_output=True, text=True,
                                  timeout=300)
            assert done.returncode == 0, f"{line}\n{done.stderr}"
    if listener:  # the first complaint is always told, so this one must be it
        subprocess.run(["oscsend", "127.0.0.1", osc_port(listener), "/the/end"], check=True)
        listener.wait_to_say("/the/end")
        assert listener.said().count("noisescape: ") == 1


def test_the_presets_are_valid():
    texts = [text for page in PAGES for text in blocks(page, "ini")
             if not re.search(r"channel \d|\[Unit]", text)]
    assert len(texts) >= 3
    for text in texts:
        Path("a.ini").write_text(text)
        run("check", "a.ini")


def test_links_lead_somewhere_and_every_page_has_one():
    reached = {ROOT / "README.md"}
    for page in PAGES:
        for name, anchor in re.findall(r"]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = (page.parent / name).resolve() if name else page
            assert target.exists(), f"{page.name}: {name}"
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.M) if anchor else []
            assert not anchor or anchor in [re.sub(r"[^\w-]", "", h.lower().replace(" ", "-"))
                                            for h in headings], f"{page.name}: {name}#{anchor}"
            reached.add(target)
    assert {*PAGES, *FOLDER.iterdir()} <= reached


def test_the_index_lists_every_page():
    index = ROOT / "docs/README.md"
    listed = {index.parent / name for name in re.findall(r"]\(([^)#]*)", index.read_text())}
    assert set(PAGES) - listed == {ROOT / "README.md", index}


def test_the_pictures_come_from_the_script_and_are_small():
    pictures = {path for path in (ROOT / "docs").rglob("*.*") if path.suffix != ".md"}
    assert pictures == {FOLDER / f"{name}.webp" for name in PICTURES}
    assert sum(path.stat().st_size for path in pictures) < 3e6


def test_the_keys_that_are_named_exist():
    keys = set(re.findall(r"^\| `([\w.]+)` \|", (ROOT / "docs/parameters.md").read_text(), re.M))
    sections = "|".join({key.split(".")[0] for key in keys if "." in key})
    for page in PAGES:
        named = set(re.findall(rf"`((?:{sections})\.[a-z_]+)[` =]", page.read_text()))
        unknown = {name for name in named - keys if not re.search(r"\.(png|glsl|js|glb|obj|h|c)$", name)}
        assert unknown <= {"pattern.fade"}, page.name  # which contributing.md adds, as its example
