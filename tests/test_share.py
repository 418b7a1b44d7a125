"""A shared folder draws the same after it has moved, and the originals are gone."""
import json
import os
import resource
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from mmd_files import Card, write_camera, write_model, write_motion
from program import one_line, render, run, shown
from sounds import drum_loop, write_wav


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)


def picture(path):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    random = np.random.default_rng(list(path.encode()))
    Image.fromarray(random.integers(0, 256, (4, 4, 3), np.uint8)).save(path)


def files(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in Path(folder).rglob("*")
            if path.is_file()}


def share_and_move(preset, *arguments):
    done = run("share", preset, "-o", "out/", *arguments)
    os.rename("out", "moved; here")
    for folder in "mine", "config":
        shutil.rmtree(folder, ignore_errors=True)
    assert not any(os.getcwd().encode() in content for content in files("moved; here").values())
    return done


def test_shaders_with_all_that_they_name():
    here = os.getcwd()
    for name in "a/logo.png", "b/logo.png", "c/Logo.png", "fx/noise.png", "art/below.png", "art/tex/own.png":
        picture(f"mine/{name}")
    for face in "", "_1", "_2", "_3", "_4", "_5":
        picture(f"mine/sky/cube{face}.png")
    write("mine/lib/up.glsl", '#include "deep/er.glsl"\n')
    write("mine/lib/deep/er.glsl", "const float A = 0.2;\n")
    write("mine/far/absolute.glsl", "const float B = 0.15;\n")
    write("mine/far/real.glsl", "const float C = 0.1;\n")
    write("mine/art/main.glsl", f'#include "../lib/up.glsl"\n#include "{here}/mine/far/absolute.glsl"\n'
          '#include "link.glsl"\n#iChannel0 "file://tex/own.png"\n'
          "uniform sampler2D one, two, three, four;\n"
          "void mainImage(out vec4 c, vec2 p) { p /= iResolution.xy; c = A * texture(iChannel0, p)"
          " + B * texture(one, p) + C * texture(two, p) + A * texture(three, p) + A * texture(four, p);"
          " c.a = 1.0; }")
    os.symlink("../far/real.glsl", "mine/art/link.glsl")
    os.symlink("art", "mine/linked")
    write("mine/fx/tint.fs", "/*" + json.dumps({
        "INPUTS": [{"NAME": "inputImage", "TYPE": "image"}],
        "IMPORTED": {"noise": {"PATH": f"{here}/mine/fx/noise.png"}}}) + "*/\n"
        "in float gain; void main() { gl_FragColor = gain * IMG_THIS_PIXEL(inputImage)"
        " + 0.1 * IMG_THIS_NORM_PIXEL(noise); }")
    write("mine/fx/tint.vs", "out float gain; void main() { isf_vertShaderInit(); gain = 0.8; }")
    write("mine/sky/cube.json", json.dumps({"renderpass": [{
        "type": "image", "code": "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p.xyy - 9.); }",
        "inputs": [{"id": 7, "type": "cubemap", "channel": 0, "filepath": "/media/a/cube.png"}]}]}))
    write("mine/inner/look.ini", "; inner\nscene = image\nimage.file = ../b/logo.png\n")
    write("config/noisescape/presets/own.ini", f"scene = image\nimage.file = {here}/mine/c/Logo.png\n")
    write("mine/look.ini", "; My look\n; tags: calm\nscene = shader\neffect.file = fx/tint.fs\n"
          "[shader]\nfile = linked/main.glsl ; the main one\n"
          "[shader.input]\none = a/logo.png\ntwo = inner/look.ini\n"
          "three = preset:own\nfour = sky/cube.json\n")
    before, originals = render("mine/look.ini", "--set", "color.hue=40"), files("mine")
    run("share", "mine/look.ini", "-o", "first")
    assert files("mine") == originals

    done = share_and_move("mine/look.ini", "--set", "color.hue=40")
    assert "mine/lib/deep/er.glsl\n" in done.stderr and "warning" not in done.stderr
    copies = files("moved; here")
    assert len({name.lower() for name in copies}) == len(copies)
    assert originals["lib/up.glsl"] in copies.values() and originals["art/below.png"] not in copies.values()
    text = copies["look.ini"].decode()
    assert text.startswith("; My look\n; tags: calm\n") and "; the main one" in text
    assert before.std() > 5 and np.array_equal(render("moved; here/look.ini"), before)


def test_models_motions_sounds_and_heightmaps():
    picture("mine/girl/Tex/Skin.png")
    picture("mine/shared.png")
    picture("mine/girl/white.tga")
    write_model([Card((0, 1, 0), texture=0), Card((0, 2, 0), texture=1)], ["tex\\skin.png", "..\\shared.png"],
                name="mine/girl/model.pmx")
    write_motion(name="mine/walk.vmd")
    write_camera([(0, 40, (0, 10, 0), (0, 0, 0), 30)], name="mine/camera.vmd")
    write_wav("mine/song.wav", drum_loop(120, 1))
    write("mine/land.r32", "\0" * 24)
    write("mine/land.r32.json", '{"size": [3, 2], "range": [0, 1], "first_row": "least z"}')
    write("mine/band.ini", "scene = band\nwalker.model = girl/model.pmx\nwalker.motion = walk.vmd\n"
          "walker2.model = girl/model.pmx\nfollow.motion = camera.vmd\naudio.file = song.wav\n"
          "heightmap.file = land.r32\nterrain.texture = gone/away.png\n")
    originals = files("mine")
    assert "away.png is missing" in share_and_move("mine/band.ini").stderr
    copies = files("moved; here")
    del originals["band.ini"], copies["band.ini"]
    assert sorted(copies.values()) == sorted(originals.values())
    assert "missing" not in run("check", "moved; here/band.ini").stderr
    keys = shown("moved; here/band.ini", "--set", "scene=terrain")
    assert Path(keys["heightmap.file"].strip('"') + ".json").exists()


def test_a_built_in_a_bare_shader_and_a_pipe():
    write("mine/plain.frag", "void main() { gl_FragColor = vec4(1.0); }")
    os.mkdir("empty")
    run("share", "lava", "-o", "empty")
    assert shown("empty/lava.ini") == shown("lava") and os.listdir("empty") == ["lava.ini"]
    run("share", "/dev/stdin", "-o", "new/piped", input="color.hue = 3")
    assert shown("new/piped/piped.ini")["color.hue"] == "3"
    share_and_move("mine/plain.frag")
    assert shown("moved; here/plain.ini")["shader.file"].endswith('here/files/plain/plain.frag"')


@pytest.mark.parametrize("typed", [".", "../link", "../私の 作品/"])
def test_an_empty_folder_is_filled_and_not_replaced(typed):
    picture("mine/a.png")
    write("mine/look.ini", "scene = image\nimage.file = a.png\n")
    folder = Path("私の 作品")
    folder.mkdir(0o700)
    os.symlink(folder, "link")
    before = folder.stat()
    run("share", "../mine/look.ini", "-o", typed, cwd=folder, status=1,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (60, 60)))
    assert os.listdir(folder) == []
    run("share", "../mine/look.ini", "-o", typed, cwd=folder)
    assert (folder.stat().st_ino, folder.stat().st_mode) == (before.st_ino, before.st_mode)
    assert sorted(os.listdir(folder)) == ["files", "look.ini"]
    assert files(folder)["files/a.png"] == files("mine")["a.png"]


def test_an_archives_name_makes_no_folder():
    for name in "look.ZIP", "look.tar.gz", "look.ini":
        assert "writes a folder" in one_line(run("share", "lava", "-o", name, status=2))
    run("share", "lava", "-o", "look-1.2")
    assert os.listdir() == ["look-1.2"]


@pytest.mark.parametrize("arguments, said", [
    (("-o", "mine"), "is there already"), (("-o", "mine/a.png"), "is there already"),
    (("-o", "out", "--set", "audio.file=gone.wav", "--set", "image.file=", "--set", "scene=pattern"),
     "gone.wav"),
    (("-o", "out", "--set", "image.file=gone.png"), "gone.png"), (("-o", "out"), "File too large")])
def test_a_failure_changes_nothing(arguments, said):
    picture("mine/a.png")
    write("mine/look.ini", "scene = image\nimage.file = a.png\n")
    before = sorted(Path().rglob("*")), files(".")
    done = run("share", "mine/look.ini", *arguments, status=1,
               preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (60, 60)))
    assert said in one_line(done) and (sorted(Path().rglob("*")), files(".")) == before
