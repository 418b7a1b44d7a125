"""Heightmaps, layers, trees and tiles, and that they show the land of the preview."""
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from exported import CAVE, HALF, LAND, description, export, ground, layer, linear, near, read_map, read_trees
from program import PROGRAM, ROOT, peak_megabytes, render, run, sample, write_preset


def test_heights_are_the_noise_with_row_zero_at_the_least_z():
    z, x = np.mgrid[-32:33:2, -48:49:1.5].reshape(2, -1)
    keys = {key: value for key, value in LAND.items() if key.startswith("noise.")}
    noise = sample(np.c_[0.03 * (x + 11), 0.03 * (z - 5), 0 * x], keys)
    assert near(layer().ravel(), 10 + 10 * noise, 1e-3)


def test_the_description_gives_the_measures_and_a_preset_for_the_same_moment():
    heights = layer("height", "--size", "33x9", "--time", 3, keys={"terrain.drift": 0.2})
    about = description("map.r32")
    Path("again.ini").write_text(about.pop("preset"))
    assert about == {"format": 1, "layer": "height", "size": [33, 9], "spacing": [3, 8], "corner": [-48, -32],
                     "first_row": "least z", "range": [0, 20], "height_range": [0, 20], "water_level": 6}
    run("export", "again.ini", "-o", "again.r32", "--size", "33x9")
    assert near(read_map("again.r32"), heights, 1e-4) and not near(layer()[::4, ::2], heights, 1)


@pytest.mark.parametrize("name, keys", [("height", {"terrain.contrast": 9}), ("ceiling", CAVE)])
def test_every_format_gives_the_heights_back_with_no_clipping(name, keys):
    heights = layer(name, keys=keys)
    low, high = description("map.r32")["range"]
    assert (heights.min(), heights.max()) == (0, 20) if name == "height" else low < 0
    for extension in "r16", "raw", "png":
        assert near(layer(name, path=f"map.{extension}", keys=keys), heights, 0.51 * (high - low) / 65535)
    assert near(layer(name, path="map.exr", keys=keys), heights, 0)


def test_a_finer_map_holds_the_coarser_samples_also_past_the_texture_limit():
    heights = layer()
    assert near(layer("height", "--size", "129x65")[::2, ::2], heights, 1e-3)
    assert near(layer("height", "--size", "32769x65")[::2, ::512], heights, 1e-3)
    assert near(layer("height", "--size", "65x32769")[::1024], heights, 1e-3)


def test_memory_does_not_grow_with_the_map():
    layer()  # so that neither run compiles a shader
    os.symlink("/dev/null", "large.r32")
    small, large = (peak_megabytes("export", "preset.ini", "-o", "large.r32", "--size", size)
                    for size in ("2049", "4097x8193"))
    assert large < small + 40  # the larger map has 134 MB


def test_normals_slope_and_water_follow_the_heights():
    heights = layer()
    along_z, along_x = (slope[1:-1, 1:-1] for slope in np.gradient(heights, 2, 1.5))
    normals = np.dstack([-along_x, along_z, np.ones_like(along_x)])
    normals /= np.linalg.norm(normals, axis=2, keepdims=True)
    for path in "map.png", "map.exr":
        assert near(layer("normals", path=path)[1:-1, 1:-1], normals, 1e-4)
        assert near(layer("slope", path=path)[1:-1, 1:-1], np.degrees(np.arccos(normals[..., 2])), 0.02)
        assert near(layer("water", path=path), heights < 6, 0) and 0 < (heights < 6).mean() < 1


def test_color_is_the_graded_material_and_linear_in_an_exr():
    keys = {"terrain.material": "wireframe", "terrain.wire_low": "0 0 0", "terrain.wire_high": "1 1 0"}
    exact = layer("color", path="map.exr", keys=keys)
    assert near(exact, layer()[..., None] / 20 * [1, 1, 0], 1e-3)
    assert near(linear(layer("colour", path="map.png", keys=keys)), exact, 0.005)
    swapped = layer("color", path="map.exr", keys={**keys, "color.matrix": "0 0 1  0 1 0  1 0 0"})
    assert near(swapped, exact[..., ::-1], 1e-3)


def test_the_splat_map_sums_to_one_and_has_each_ground_in_its_place():
    keys = {"terrain.rock_slope": 40}
    splat, heights, slopes = layer("splat", path="map.exr", keys=keys), layer(), layer("slope")
    assert near(splat.sum(axis=2), 1, 1e-6) and splat.min() >= 0
    shore, middle, rock, summit = (splat > 0.6).transpose(2, 0, 1)
    assert heights[shore].max() < heights[middle].min() < heights[middle].max() < heights[summit].min()
    assert slopes[rock].min() > 40
    assert near(layer("splat", path="map.png", keys=keys), splat, 1 / 255)
    assert (np.asarray(Image.open("map.png")).sum(axis=2) == 255).all()


def test_trees_stand_on_the_heightmap_within_their_masks():
    export("trees.csv")
    species, trees = read_trees("trees.csv")
    shares = (trees[:, [0, 2]] + HALF) / (2 * HALF)
    assert set(species) == {"palm", "pine"} and near(trees[:, 1], ground(layer(), shares), 1e-3)
    assert near(trees[:, 3], 6, 3) and near(trees[:, 4], 180, 180) and np.ptp(trees[:, 4]) > 180
    for name in "palm", "pine":
        mask = layer(name, "--size", 513, path="map.png")
        assert set(mask.ravel()) == {0, 1} and mask.mean() < 0.5
        assert ground(mask, shares[species == name]).min() > 0 == ground(mask, shares[species != name]).min()


def test_the_preview_from_above_shows_the_same_land_and_trees():
    # So narrow a view has next to no perspective, and a world unit fills two pixels.
    view = {**LAND, "orbit.heading": 0, "orbit.elevation": 90, "orbit.target": "0 10 0", "camera.fov": 1,
            "orbit.distance": 0.5 / np.tan(np.radians(0.5)), "sun.elevation": 90, "sun.shadows": "off",
            "sky.haze": 0, "sky.clouds": 0, "camera.antialias": "off", "water.level": 0,
            "palm.size": 3, "pine.size": 4}
    bare, wooded = (render({**view, **keys}, size=(192, 192))[32:-32]
                    for keys in ({"palm.density": 0, "pine.density": 0}, {}))
    heights = layer("height", "--size", "385x257")[1::2, 1::2]
    assert np.corrcoef(bare[..., 1].ravel(), heights.ravel())[0, 1] > 0.9
    run("export", write_preset(view), "-o", "trees.csv")
    places = 2 * (read_trees("trees.csv")[1][:, [0, 2]] + HALF)
    crowns = np.argwhere(np.abs(wooded - bare).max(axis=2) > 20)[:, ::-1] + 0.5
    distances = np.linalg.norm(places[:, None] - crowns, axis=2)
    assert distances.min(axis=1).max() < 1.5 and distances.min(axis=0).max() < 8


@pytest.mark.parametrize("name, extension", [("height", "r32"), ("normals", "exr"), ("pine", "r16")])
def test_tiles_equal_their_part_of_the_whole(name, extension):
    whole = layer(name, path=f"map.{extension}")
    export(f"a.b/map.{extension}", "--layer", name, "--tiles", "2x4")
    assert len(os.listdir("a.b")) == 16
    for x, y in np.ndindex(2, 4):
        path = f"a.b/map_x{x}_y{y}.{extension}"
        assert near(read_map(path), whole[8 * y:8 * y + 9, 32 * x:32 * x + 33], 0)
        assert description(path)["corner"] == [48 * x - 48, 16 * y - 32]


def test_each_tree_is_in_one_tile():
    export("all.csv")
    export("trees.csv", "--tiles", "2x2")
    tiles = {(x, y): read_trees(f"trees_x{x}_y{y}.csv")[1] for x, y in np.ndindex(2, 2)}
    assert all(((trees[:, [0, 2]] > 0) == place).all() for place, trees in tiles.items())
    assert sorted(np.vstack(list(tiles.values())).tolist()) == sorted(read_trees("all.csv")[1].tolist())


def test_the_manuals_parallel_command_makes_the_tiles_of_one_run(monkeypatch):
    Path("config/noisescape/presets").mkdir(parents=True)
    write_preset(LAND, "config/noisescape/presets/alps.ini")
    monkeypatch.setenv("PATH", str(Path(PROGRAM).parent), prepend=":")
    monkeypatch.setenv("HOME", os.getcwd())
    command, = (line for line in (ROOT / "docs/export.md").open() if line.startswith("parallel "))
    subprocess.run(command.replace("8193", "129"), shell=True, check=True, stdin=subprocess.DEVNULL)
    export("once/alps.r32", "--size", 129, "--tiles", "4x4")
    world, once = ({path.name: path.read_bytes() for path in Path(name).iterdir()}
                   for name in ("world", "once"))
    assert world == once and len(world) == 32


def test_progress_rises_to_a_hundred():
    export("map.r32", "--tiles", "2x2", "--progress", "done.txt")
    assert Path("done.txt").read_text().split() == ["25", "50", "75", "100"]
