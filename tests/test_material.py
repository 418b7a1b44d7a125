"""A pattern's maps, against the noise itself, the lit picture, and each other."""
import json
import os
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from program import decode, one_line, render, run, sets, write_preset

WIDTH, HEIGHT = 96, 64
TILE = {"pattern.tile": "on", "pattern.paint": "gradient", "pattern.red": "3 3 1", "pattern.tilt": "0.4 0.2",
        "pattern.relief": 0.5, "color.gradient": "0 #402010, 1 #a0b0c0", "color.dither": "off"}
DEEP = {"height": "gray16le", "normals": "rgb48le"}


def export(path, *arguments, keys=(), size=f"{WIDTH}x{HEIGHT}", **options):
    return run("export", write_preset(TILE), "-o", path, "--size", size, *arguments, *sets(dict(keys)),
               **options)


def read(path):
    """From 0 to 1. Pillow would drop half the bits of a deep one."""
    if Path(path).stem not in DEEP:
        return np.asarray(Image.open(path)) / 255
    values = np.frombuffer(decode(path, DEEP[Path(path).stem]), "<u2") / 65535
    return values.reshape(*Image.open(path).size[::-1], -1).squeeze()


def layer(name, **options):
    export(f"{name}.png", "--layer", name, **options)
    return read(f"{name}.png")


def normals_of(heights, depth):
    """Round the edges too. Rows run downward, and green points up."""
    across, down = ((np.roll(heights, -1, axis) - np.roll(heights, 1, axis)) / 2 for axis in (1, 0))
    scale = depth * heights.shape[1]
    normals = np.dstack([-across * scale, down * scale, np.ones_like(heights)])
    return normals / np.linalg.norm(normals, axis=2, keepdims=True)


def seam(values):
    """The second difference across the edges, as a share of the largest one inside."""
    bends = [np.abs(np.diff(np.concatenate([each[-2:], each]), 2, axis=0))
             for each in (values, values.swapaxes(0, 1))]
    return max(bend[:2].max() / bend[2:].max() for bend in bends)


def test_the_maps_tile_and_agree_with_each_other_and_with_the_lit_picture():
    color, heights, normals, roughness, occlusion = map(
        layer, ("color", "height", "normals", "roughness", "occlusion"))
    about = json.loads(Path("height.png.json").read_text())
    normals = 2 * normals - 1
    assert (heights.min(), heights.max(), about["tiles"]) == (0, 1, True)
    assert np.abs(normals - normals_of(heights, about["depth"])).max() < 1e-3 and normals[..., 2].min() < 0.9
    assert all(seam(each) < 1.1 for each in (color, heights, normals, roughness, occlusion))

    # The picture's light stands 45 degrees high, at the upper left, and takes the noise's own derivative.
    diffuse = np.maximum(normals @ (-0.5 ** 0.5, 0.5 ** 0.5, 1), 0)
    assert np.abs(255 * color * (0.3 + 0.7 * diffuse[..., None]) - render(TILE)).max() < 5

    low, high = heights < 0.25, heights > 0.75
    assert occlusion.flat[heights.argmax()] > 0.99 and occlusion[low].mean() < occlusion[high].mean() - 0.03
    assert roughness[low].mean() > roughness[high].mean() + 0.1


@pytest.mark.exhaustive
def test_gloss_and_metal_set_the_finish_and_a_negative_relief_turns_the_heights_over():
    assert layer("roughness", keys={"pattern.gloss": 1}).mean() < layer("roughness").mean() - 0.4
    chrome = {"pattern.metal": 1, "pattern.roughness": 0.05}
    assert layer("roughness", keys=chrome).mean() < 0.15 and layer("metal", keys=chrome).min() == 1
    assert np.abs(layer("height", keys={"pattern.relief": -0.5}) + layer("height") - 1).max() < 1e-4
    assert layer("normals", keys={"pattern.relief": 0}).std(axis=(0, 1))[0] > 0.02
    assert (layer("occlusion", keys={"pattern.contrast": 0, "pattern.tilt": "0 0"}) == 1).all()


def test_each_engine_gets_its_own_conventions():
    keys = {"pattern.metal": 0.2}
    normals, roughness, occlusion = (layer(name, keys=keys) for name in ("normals", "roughness", "occlusion"))
    for engine in "unity", "unreal", "godot":
        assert export(engine, "--for", engine, keys=keys).stderr == ""
        green_down = engine == "unreal"
        turned = np.abs((0, green_down, 0) - normals)
        assert np.abs(read(f"{engine}/normals.png") - turned).max() < 2e-5
    metal = np.full_like(roughness, 0.2)
    mask = np.dstack([metal, occlusion, np.ones_like(metal), 1 - roughness])
    assert np.abs(read("unity/mask.png") - mask).max() < 0.005
    for engine in "unreal", "godot":
        assert np.abs(read(f"{engine}/orm.png") - np.dstack([occlusion, roughness, metal])).max() < 0.001
    named = {line.split('"')[3] for line in Path("godot/material.tres").read_text().splitlines()
             if line.startswith("[ext_resource")}
    assert named | {"material.tres", "material.json"} == set(os.listdir("godot"))
    assert "srgb" in Image.open("unity/color.png").info and "srgb" not in Image.open("unity/mask.png").info


@pytest.mark.exhaustive
def test_strips_join_and_exr_holds_the_same():
    export("normals.png", "--layer", "normals", size="1100x1000")
    export("height.exr", "--layer", "height", size="1100x1000")
    heights = np.frombuffer(decode("height.exr", "gbrpf32le"), "<f4").reshape(3, 1000, 1100)[0].astype(float)
    depth = json.loads(Path("height.exr.json").read_text())["depth"]
    assert np.abs(2 * read("normals.png") - 1 - normals_of(heights, depth)).max() < 1e-3


def test_a_pattern_that_is_no_tile_says_so_and_transparent_paint_keeps_its_color():
    done = export("color.png", keys={"pattern.tile": "off", "color.gradient": "0 #ff800040, 1 #ff8000ff"})
    pixels = np.asarray(Image.open("color.png"))
    assert "do not tile" in one_line(done)
    assert (pixels[..., :3] == (255, 128, 0)).all() and np.ptp(pixels[..., 3]) > 50


@pytest.mark.parametrize("arguments, said", [
    (("a.png", "--layer", "splat"), "roughness"), (("a.glb",), ".png or .exr"),
    (("a", "--for", "x"), "godot"),
    (("a", "--for", "unity", "--layer", "color"), "leave out --layer"), (("a.png", "--size", 8193), "8192"),
    (("a.png", "--tiles", "2x2"), "pattern.tile")])
def test_what_cannot_be_made_is_refused(arguments, said):
    assert said in one_line(export(*arguments, status=2))
    assert not list(Path().glob("a*"))


def test_a_set_that_fails_leaves_the_old_one():
    Path("set/material.json").mkdir(parents=True)
    Path("set/color.png").write_text("old")
    assert "material.json" in export("set", "--for", "unity", status=1).stderr
    assert sorted(os.listdir("set")) == ["color.png", "material.json"]
    assert Path("set/color.png").read_text() == "old"
