"""Pictures of terrains: materials, light, water, and what must never show."""
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from land import PLAIN, layer
from program import ROOT, raw_frames, read_picture, render, run, shown, write_preset

# Straight down from afar, so that a pixel is a cell, and rows run as those of a map.
ABOVE = {**PLAIN, "terrain.vertices": 97, "terrain.spacing": 1, "camera.fov": 1, "orbit.heading": 0,
         "orbit.elevation": 90, "orbit.distance": 0.5 / np.tan(np.radians(0.5)), "orbit.target": "0 15 0",
         "sky.haze": 0, "sky.zenith": "#888", "sky.horizon": "#888", "sun.color": "#fff",
         "terrain.rock_slope": 90, "color.gradient": "0 #999"}
MAGENTA_SKY = {**PLAIN, "sky.zenith": "#f0f", "sky.horizon": "#f0f", "sky.haze": 0,
               "terrain.material": "wireframe", "terrain.wire_low": "#0f0", "terrain.wire_high": "#0f0"}
RED, GREEN, BLUE = range(3)


def from_above(keys, *arguments):
    return render({**ABOVE, **keys}, *arguments, size=(96, 96))


def cells(keys={}):
    """Each cell's height, and its slopes along x and z."""
    h = layer({**ABOVE, **keys})
    a, b, c, d = h[:-1, :-1], h[:-1, 1:], h[1:, :-1], h[1:, 1:]
    return (a + b + c + d) / 4, (b + d - a - c) / 2, (c + d - a - b) / 2


def is_sky(picture):
    return np.minimum(picture[..., RED], picture[..., BLUE]) > picture[..., GREEN] + 40


def quarters(path):
    Path(path).parent.mkdir(exist_ok=True)
    colors = np.array([[[200, 0, 0], [0, 200, 0]], [[0, 0, 200], [0, 200, 0]]], np.uint8)
    Image.fromarray(colors.repeat(32, 0).repeat(32, 1)).save(path)
    return path


def test_light_follows_the_normals_of_the_heights():
    keys = {"terrain.height": 10, "sun.heading": 60, "sun.elevation": 45}
    _, x, z = cells(keys)
    facing = (1 - x * np.sin(np.radians(60)) + z * np.cos(np.radians(60))) / np.sqrt(1 + x * x + z * z)
    light = (from_above(keys)[..., GREEN] / 255) ** 2.2
    assert np.corrcoef(facing.ravel(), light.ravel())[0, 1] > 0.9


@pytest.mark.parametrize("keys", [
    {"color.gradient": "0.45 #00f, 0.55 #f00"},
    {"terrain.material": "wireframe", "terrain.wire_low": "#00f", "terrain.wire_high": "#f00"},
], ids=["gradient", "wireframe"])
def test_color_goes_by_height(keys):
    height, strongest = cells()[0], from_above(keys).argmax(axis=2)
    assert (strongest[height < 10] == BLUE).all() and (strongest[height > 20] == RED).all()


def test_the_wireframe_draws_the_grids_lines():
    keys = {"terrain.material": "wireframe", "terrain.vertices": 5, "terrain.spacing": 24}
    light = from_above({**keys, "terrain.height": 0}).sum(axis=2)
    assert light[6::24, 24::24].min() > 2 * light[6::24, 6::24].max()


def test_rock_covers_the_steep_slopes():
    slope = np.degrees(np.arctan(np.hypot(*cells()[1:])))
    keys = {"color.gradient": "0 #0f0", "terrain.rock_color": "#f00", "terrain.rock_slope": 45}
    is_rock = from_above(keys).argmax(axis=2) == RED
    assert is_rock[slope > 58].mean() > 0.98 and is_rock[slope < 30].mean() < 0.02


@pytest.mark.parametrize("repeats, keys", [(1, {}), (3, {"terrain.tiling": 3}), (2, {
    "terrain.tiling_unit": "cell", "terrain.vertices": 3, "terrain.spacing": 48})])
def test_a_texture_is_stretched_or_tiled_with_its_top_at_the_least_z(repeats, keys):
    picture = from_above({"terrain.material": "texture", "terrain.texture": quarters("a.png"), **keys})
    middles = np.s_[24 // repeats::48 // repeats]
    assert (picture[middles, middles].argmax(axis=2) == np.tile([[RED, GREEN], [BLUE, GREEN]],
                                                                (repeats, repeats))).all()


def test_a_fine_texture_melts_into_its_mean():
    picture = from_above({"terrain.material": "texture", "terrain.texture": quarters("a.png"),
                          "terrain.tiling": 137, "terrain.height": 0})
    assert picture[4:-4, 4:-4].std(axis=(0, 1)).max() < 3


def test_without_a_file_the_land_is_sand():
    red, green, blue = from_above({"terrain.material": "texture"}).mean(axis=(0, 1))
    assert red > green > blue


def test_the_pattern_is_draped_and_moves():
    seen = [from_above({"terrain.material": "pattern", "terrain.height": 0}, "--time", at) for at in (0, 5)]
    surface = {key.removeprefix("surface."): value for key, value in shown("preset.ini").items()
               if key.startswith("surface.")}
    flat = {key: surface[key.partition(".")[2]] for key in shown(write_preset({}))
            if key.startswith(("noise.", "pattern."))}
    for picture, at in zip(seen, (0, 5)):
        pattern = render({**flat, "color.gradient": "0 #999"}, "--time", at, size=(96, 96))
        assert np.corrcoef(picture.ravel(), pattern.ravel())[0, 1] > 0.9


def test_a_texture_is_found_from_its_preset_and_with_set_from_the_working_folder():
    beside, here = Path(quarters("looks/a.png")).resolve(), Path(quarters("a.png")).resolve()
    preset = write_preset({**ABOVE, "terrain.material": "texture", "terrain.texture": "a.png"}, "looks/a.ini")
    assert shown(preset)["terrain.texture"] == f'"{beside}"'
    assert shown(preset, "--set", "terrain.texture=a.png")["terrain.texture"] == f'"{here}"'
    here.unlink()
    Path("copy.ini").write_text(run("show", preset).stdout)
    assert (render("copy.ini") == render(preset)).all()


@pytest.mark.parametrize("name", ["missing.png", "cut.png", "empty.png", "folder", "wide.png"])
def test_a_texture_that_cannot_be_read_is_named(name):
    Path("cut.png").write_bytes(Path(quarters("whole.png")).read_bytes()[:80])
    Path("empty.png").touch()
    Path("folder").mkdir()
    Image.new("L", (16385, 1)).save("wide.png")
    preset = write_preset({**PLAIN, "terrain.material": "texture", "terrain.texture": name})
    for command in ("check", preset), ("render", preset, "-o", "a.png"):
        said = run(*command, status=1).stderr
        assert "terrain.texture" in said and name in said
    assert not Path("a.png").exists()


def test_shadows_fall_where_the_land_hides_the_sun():
    keys = {"sun.heading": 90, "sun.elevation": 20}
    height, rise, _ = cells()
    beam = height - np.tan(np.radians(20)) * np.arange(96)
    depth = np.maximum.accumulate(beam[:, ::-1], axis=1)[:, ::-1] - beam
    darkening = (from_above(keys) - from_above({**keys, "sun.shadows": "on"}))[..., GREEN]
    assert (darkening[(depth > 2) & (rise < 0)] > 15).mean() > 0.95
    assert (np.abs(darkening[(depth == 0) & (rise < 0)]) <= 2).mean() > 0.85


def test_water_fills_the_hollows_is_colored_by_depth_and_moves():
    keys = {"color.gradient": "0 #f00", "water.level": 16, "water.shallow": "#0f0", "water.deep": "#00f",
            "water.clarity": 6}
    depth, now, later = 16 - cells()[0], from_above(keys), from_above(keys, "--time", 3)
    assert (now.argmax(axis=2)[depth < -2] == RED).all()
    assert (now.argmax(axis=2)[depth > 10] == BLUE).mean() > 0.9
    assert now[(depth > 2) & (depth < 3), GREEN].mean() > now[depth > 10, GREEN].mean() + 20
    assert (now == later)[depth < -2].all() and (now != later)[depth > 0].any()
    foam = (now - from_above({**keys, "water.foam": 0}))[..., BLUE]
    assert foam[(depth > 0) & (depth < 0.5)].mean() > 5 and not foam[depth > 10].any()


def test_water_mirrors_the_sky_and_haze_hides_the_distance():
    low = {**MAGENTA_SKY, "terrain.height": 0, "terrain.spacing": 20, "camera.mode": "walk"}
    far, near = 33, -1
    assert not is_sky(render(low)[far]).any()
    hazy = is_sky(render({**low, "sky.haze": 30}))
    assert hazy[far].mean() > 0.8 > 0.2 > hazy[near].mean()
    water = {"water.level": 20, "water.shallow": "#000", "water.deep": "#000", "water.ripples": 0}
    assert is_sky(render({**low, **water})[far]).mean() > 0.9


def test_the_color_stage_grades_the_whole_picture():
    swapped = render({**PLAIN, "color.matrix": "0 0 1 0 1 0 1 0 0"})
    assert np.abs(swapped - render(PLAIN)[..., ::-1]).max() <= 1


def test_edges_are_antialiased():
    def mixed(switch):
        keys = {"terrain.wire_low": "#000", "terrain.wire_high": "#000", "camera.mode": "walk",
                "camera.position": "0 40 0", "camera.antialias": switch}
        red = render({**MAGENTA_SKY, **keys})[..., RED]
        return (np.minimum(red[1:-1] - red[2:], red[:-2] - red[1:-1]) > 20).sum()
    assert mixed("on") > 20 > mixed("off")


def test_no_view_from_inside_a_cave_shows_sky():
    cave = {**MAGENTA_SKY, "terrain.form": "cave", "camera.fov": 120, "terrain.height": 18}
    tour = {**cave, "camera.mode": "tour"}
    assert is_sky(render({**tour, "terrain.form": "open"})).any()
    assert not is_sky(raw_frames(tour, "--duration", 24, "--fps", 1)).any()
    for seed, (x, z, heading) in enumerate([(60, 0, 90), (-60, 48, 225), (0, -48, 0), (60, -48, 45)]):
        place = {"noise.seed": seed, "camera.position": f"{x} 99 {z}", "camera.heading": heading}
        for mode in "walk", "drone":
            assert not is_sky(render({**cave, **place, "camera.mode": mode})).any()


def test_the_lamp_lights_a_cave():
    cave = {**PLAIN, "terrain.form": "cave", "camera.mode": "tour"}
    assert render(cave).mean() > 2 * render({**cave, "cave.lamp": 0}).mean()


@pytest.mark.parametrize("vertices, heading", [("4097 2049", 40), ("2000 1900", 220)])
def test_no_crack_opens_between_levels_of_detail(vertices, heading):
    rough = {"terrain.vertices": vertices, "terrain.spacing": 1, "terrain.frequency": 0.3,
             "terrain.height": 4, "camera.mode": "walk", "camera.position": "0 200 0", "camera.pitch": -42,
             "camera.heading": heading}
    assert not is_sky(render({**MAGENTA_SKY, **rough}, size=(400, 400))).any()


def test_a_sequence_and_a_larger_picture_show_what_a_still_does():
    tour = {**PLAIN, "camera.mode": "tour", "terrain.drift": 0.1}
    run("render", write_preset(tour), "-o", "frame%d.png", "--size", "96x64", "--duration", 3, "--fps", 1)
    frames = [read_picture(path) for path in sorted(Path().glob("frame*.png"))]
    assert (frames[2] == render(tour, "--time", 2)).all() and (frames[2] != frames[1]).any()
    fine = render(tour, "--time", 2, size=(384, 256))
    assert np.abs(fine.reshape(64, 4, 96, 4, 3).mean(axis=(1, 3)) - frames[2]).mean() < 5


def test_the_promised_terrains_are_built_in():
    terrains = {path.stem for path in (ROOT / "presets").glob("*.ini") if shown(path)["scene"] == "terrain"}
    assert len(terrains) >= 10
    assert terrains >= set("hills peaks plateau mesa canyon cave dunes wireframe island".split())
