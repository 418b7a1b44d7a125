"""Playlists and their fades, as `render` draws them."""
from pathlib import Path

import numpy as np
import pytest

from desktop import flat_preset
from program import one_line, raw_frames, render, run, write_preset

SMALL = (48, 28)
SLOW = {"time.speed": 0.02, "color.dither": "off"}
LAND = {**SLOW, "scene": "terrain", "terrain.vertices": 33, "camera.antialias": "off"}
PAIRS = {
    "morph": (SLOW, {**SLOW, "color.hue": 100, "color.brightness": 0.6}),
    "morph of speeds": (SLOW, {**SLOW, "time.speed": 0.04, "time.start": 500, "color.hue": 100}),
    "seeds": (SLOW, {**SLOW, "noise.seed": 7}),
    "scenes": (SLOW, LAND),
    "lands": (LAND, {**LAND, "noise.seed": 7}),
}


def pair(first, second):
    return write_preset(first, "a.ini"), write_preset(second, "b.ini")


def halfway(first, second, size=SMALL):
    return render(*pair(first, second), "--every", 2, "--fade", 1, "--time", 1.5, size=size)


def levels(*arguments):
    """Of flat presets, in tenths, a turn each."""
    frames = raw_frames(*arguments, "--every", 1, "--fps", 1, size=(2, 2))
    return [round(level / 25.5) for level in frames[:, 0, 0, 0]]


@pytest.mark.parametrize("name", PAIRS)
def test_a_fade_has_no_jump_and_its_ends_are_the_presets(name):
    a, b = pair(*PAIRS[name])
    late = ("--time", 40000, "--fps", 16)  # by when a blend of two speeds would race
    frames = raw_frames(a, b, "--every", 2, "--fade", 1, *late, size=SMALL)
    assert len(frames) == 64
    for preset, first in (a, 0), (b, 32):
        alone = raw_frames(preset, *late, "--frames", f"{first}:{first + 17}", size=SMALL)
        assert (frames[first:first + 17] == alone).all()
    steps, distance = abs(np.diff(frames, axis=0)).mean((1, 2, 3)), abs(frames[32] - frames[16]).mean()
    assert distance > 8 and steps.max() < 0.2 * distance


def test_a_fade_pans_and_zooms_with_no_ghost():
    """Halfway, it shows one picture: at the mean offset, and the geometric mean of the zooms."""
    looks = [{"pattern.offset": f"{way} {-way}", "pattern.zoom": 2**way, "pattern.drift": "0.2 0"}
             for way in (0, 1, 2)]
    ends = [write_preset(looks[way], f"{way}.ini") for way in (0, 2)]
    halfway = render(ends[0], ends[1], "--every", 4, "--fade", 2, "--time", 3)
    assert abs(halfway - render(looks[1], "--time", 3)).max() <= 1


def test_like_presets_morph_with_the_hue_going_the_short_way():
    seen = halfway({**SLOW, "color.hue": 300, "pattern.contrast": 1, "pattern.red": "2 2 1"},
                   {**SLOW, "color.hue": 80, "pattern.contrast": 3, "pattern.red": "4 2 1"})
    middle = render({**SLOW, "color.hue": 10, "pattern.contrast": 2}, "--time", 1.5, size=SMALL)
    assert abs(seen - middle).max() <= 1


@pytest.mark.parametrize("other, size",
                         [({**SLOW, "noise.seed": 7, "color.hue": 180}, (8300, 3)), (LAND, SMALL)],
                         ids=["in pieces", "across scenes"])
def test_unlike_presets_cross_fade(other, size):
    ends = [render(keys, "--time", 1.5, size=size) for keys in (SLOW, other)]
    assert abs(halfway(SLOW, other, size) - np.mean(ends, axis=0)).max() <= 1


@pytest.mark.parametrize("level", ["4.5", "3.3", "es"])
def test_a_cross_fade_weighs_each_pixel_by_the_eased_share(level):
    grainy = [{**SLOW, "noise.seed": seed, "pattern.zoom": 0.05} for seed in (1, 7)]
    first, second = (render(keys, "--time", 1.25, "--gl", level, size=SMALL).astype(float) for keys in grainy)
    mixed = render(*pair(*grainy), "--every", 2, "--fade", 1, "--time", 1.25, "--gl", level, size=SMALL)
    assert abs(first - second).mean() > 20
    assert abs(mixed - (first + (second - first) * 5 / 32)).max() <= 1.5  # blending has 8-bit weights


def test_a_folder_plays_in_the_order_of_its_names_and_each_preset_once():
    Path("show").mkdir()
    for name, level in ("b.ini", 0.2), ("a.ini", 0.4), ("Z.ini", 0.6), (".hidden.ini", 1), ("c.txt", 1):
        flat_preset(level, f"show/{name}")
    assert levels(flat_preset(0.8), "show/", "./preset.ini") == [8, 6, 4, 2]


def test_a_shuffle_is_the_same_every_time():
    arguments = [flat_preset(n / 10, f"{n}.ini") for n in range(5)] + ["--shuffle", "--duration", 15]
    seen = levels(*arguments)
    assert seen == levels(*arguments) and seen != [0, 1, 2, 3, 4] * 3
    assert (np.sort(np.reshape(seen, (3, 5))) == range(5)).all()


def test_a_broken_preset_is_reported_and_skipped():
    Path("broken.ini").write_text("nonsense")
    presets = flat_preset(0.2, "a.ini"), "broken.ini", "missing.ini", flat_preset(0.6, "b.ini")
    assert levels(*presets) == [2, 6]
    said = run("render", *presets, "--every", 1, "-o", "a.png", "--size", "2x2").stderr
    assert "skipped: broken.ini:1:" in said and "skipped: missing.ini" in said
    assert "no preset of" in run("render", *presets[1:3], "--every", 1, "-o", "a.png", status=1).stderr


def test_an_empty_folder_and_too_long_a_list_are_refused():
    assert "holds no .ini file" in one_line(run("render", ".", "--every", 1, "-o", "a.png", status=1))
    assert "at most 1000" in one_line(run("render", *["lava"] * 1001, "--every", 1, "-o", "a.png", status=1))
