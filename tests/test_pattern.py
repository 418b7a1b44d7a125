"""Rendered patterns against the formulas."""
import itertools

import numpy as np
import pytest

import built_ins
import picture_model
from program import ROOT, raw_frames, read_picture, render, run, sampled, shown, write_preset

PATHS = ["fragment", "compute"]
YEAR = 365.25 * 86400
GRADIENT = {"pattern.paint": "gradient",
            "color.gradient": "0.1 #102040, 0.4 #e04010, 0.5 #ffffff, 1 0.2 0.9 0.4"}
LOOKS = {
    "defaults": {},
    "original": {"noise.basis": "webgl", "pattern.fit": "stretch", "pattern.range": "signed"},
    "color stage": {"color.matrix": "0.8 0.3 -0.1  0.1 0.7 0.3  -0.4 0.1 0.9", "color.hue": 70,
                    "color.saturation": 1.4, "color.brightness": 0.9, "pattern.range": "signed"},
    "clip": {"pattern.range": "clip", "color.matrix": "1 -1 0  0 1 0  0.5 0.5 0.5", "noise.basis": "perlin"},
    "motion": {"time.speed": -0.3, "time.start": 4, "pattern.phase": "1 2 3", "pattern.rotation": 25,
               "pattern.spin": 7, "pattern.offset": "0.3 -2", "pattern.drift": "0.2 0.1"},
    "stripes": {"pattern.red": "4 0 1", "pattern.green": "0 4 1", "pattern.blue": "0 0 0"},
    "fractal": {"noise.octaves": 5, "noise.fractal": "billow", "noise.seed": 99, "pattern.contrast": 1.3},
    "more settings than varyings": {"noise.octaves": 9, "noise.gain": 0.3},
    "gradient": {**GRADIENT, "noise.octaves": 3, "noise.warp": 0.4, "pattern.tilt": "0.3 -0.5"},
    "oklab": {**GRADIENT, "color.blend": "oklab", "pattern.folds": 2.5},
    "one stop": {"pattern.paint": "gradient", "color.gradient": "0.5 #336699"},
    "relief": {**GRADIENT, "pattern.relief": 0.8, "pattern.gloss": 0.5, "pattern.light": 30,
               "noise.warp": 0.3, "noise.octaves": 2, "pattern.rotation": 40, "pattern.folds": 1.5,
               "pattern.tilt": "0.2 0.1"},
    "perlin relief": {"noise.basis": "perlin", "pattern.relief": -2, "pattern.fit": "stretch"},
    "webgl relief": {"noise.basis": "webgl", "noise.octaves": 2, "pattern.relief": 1, "pattern.gloss": 0.3},
    "contours": {"pattern.contours": 7, "pattern.contour_width": 4, "pattern.contour_color": "#ffe080",
                 "pattern.contour_opacity": 0.8, "pattern.red": "1.5 1 1"},
}


@pytest.mark.parametrize("path", PATHS)
@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.usefixtures("optimized")
def test_a_picture_is_within_one_level_of_the_formulas(look, path):
    """Large enough that the compute path shares patches. The strides meet every place in a block."""
    preset = write_preset({**LOOKS[look], "color.dither": "off"})
    size, rows, columns = (1283, 721), slice(None, None, 11), slice(None, None, 13)
    drawn = render(preset, "--time", 2.5, "--path", path, size=size)[rows, columns]
    assert abs(drawn - picture_model.picture(shown(preset), size, 2.5, rows, columns)).max() <= 1


@pytest.mark.parametrize("size", [(1, 1), (37, 101), (9001, 3), (451, 9401)])
def test_any_shape_comes_out_exactly_and_the_right_way_up(size):
    drawn, rows = render({"pattern.fit": "stretch"}, size=size), slice(None, None, 1 + size[1] // 50)
    assert drawn.shape == (size[1], size[0], 3)
    # Rounding and dither make one level, and interpolated octaves less than another.
    assert abs(drawn[rows] - picture_model.picture(shown("preset.ini"), size, rows=rows)).max() < 2


def test_ridged_relief_follows_the_formulas_away_from_its_creases():
    drawn = render({"noise.fractal": "ridged", "noise.octaves": 2, "pattern.relief": 0.5}, size=(160, 90))
    assert np.quantile(abs(drawn - picture_model.picture(shown("preset.ini"), (160, 90))), 0.999) <= 1.5


def test_two_stops_at_one_position_make_a_hard_edge():
    drawn = render({"pattern.paint": "gradient", "color.gradient": "0.5 #000000, 0.5 #ffffff"})
    assert set(np.unique(drawn)) == {0, 255}


def test_dither_keeps_the_mean_between_levels_and_stands_still():
    keys = {"pattern.contrast": 0, "color.brightness": 2 * 100.3 / 255}
    dithered = render(keys)
    assert set(np.unique(dithered)) == {100, 101}
    assert abs(dithered.mean() - 100.3) < 0.02
    assert (render(keys, "--time", 5) == dithered).all()
    assert (render({**keys, "color.dither": "off"}) == 100).all()


@pytest.mark.parametrize("path", PATHS)
@pytest.mark.parametrize("basis", sampled(["simplex", "webgl", "perlin"], ["simplex"]))
def test_motion_is_as_smooth_after_ten_years(basis, path):
    keys = {"noise.basis": basis, "noise.octaves": 8, "noise.lacunarity": 2.03, "pattern.drift": "0.1 0",
            "color.dither": "off"}

    def step(seconds):
        first, second = raw_frames(keys, "--time", seconds, "--fps", 60, "--frames", "0:2", "--path", path)
        return abs(first - second).mean()

    at_first = step(0)
    assert at_first > 1
    assert 0.6 <= step(YEAR) / at_first <= 1.6
    assert 0.6 <= step(10 * YEAR) / at_first <= 1.6


def test_a_picture_after_ten_years_still_follows_the_formulas():
    keys = {"noise.octaves": 8, "noise.lacunarity": 2.03, "pattern.spin": 3, "pattern.drift": "0.1 0.2"}
    drawn = render(keys, "--time", 10 * YEAR)
    assert abs(drawn - picture_model.picture(shown("preset.ini"), (96, 64), 10 * YEAR)).max() <= 1


@pytest.mark.parametrize("name, share", [("contours", 0.999), ("island", 0.99), ("mobius", 0.99)])
def test_the_golden_picture_of_each_scene(name, share):
    """In 3D, the last bit of a vertex can move an edge across a sample, and processors differ in it."""
    drawn = render(name, "--time", 10, size=(128, 72))
    assert (abs(drawn - read_picture(ROOT / f"tests/data/{name}.png")).max(-1) <= 5).mean() >= share


@pytest.mark.sample
def test_built_ins_render_unlike_each_other_and_the_same_through_show(tmp_path, names=built_ins.SAMPLE):
    assert len(names) >= 16
    patterns = [name for name in names if built_ins.keys_of(name)["scene"] == "pattern"]
    drawn_twice = ["canyon", "mobius", *built_ins.covering(patterns)]  # the other 3D ones are slow
    pictures, moment = {}, ["--time", 3, "--set", "background=#000000"]
    for name in names:
        scale = 1 if built_ins.keys_of(name).get("pattern.stars", "0") == "0" else 2  # or specks are a haze
        size = (96 * scale, 64 * scale)
        picture = render(name, *moment, size=size)
        pictures[name] = picture[::scale, ::scale]
        least = 15 if name in built_ins.RELEASED else 5  # later ones may be calm
        assert pictures[name].std((0, 1)).max() > least, name
        (tmp_path / "shown.ini").write_text(run("show", name).stdout)
        assert shown("shown.ini") == built_ins.keys_of(name), name
        if name in drawn_twice:
            assert (render("shown.ini", *moment, size=size) == picture).all(), name
    for a, b in itertools.combinations(pictures, 2):
        first, second = pictures[a], pictures[b]
        least = min(15, first.std((0, 1)).mean(), second.std((0, 1)).mean())
        assert abs(first - second).mean() > least, (a, b)


def test_ember_and_glacier_differ_only_by_their_matrix():
    ember, glacier = shown("ember"), shown("glacier")
    assert [key for key in ember if ember[key] != glacier[key]] == ["color.matrix"]
