"""Loops and tiles: against the formulas, and across their seams."""
import numpy as np
import pytest

import picture_model
from program import one_line, raw_frames, render, run, sets, shown, write_preset

LOOP, TILE = {"time.loop": 7}, {"pattern.tile": "on"}
RICH = {"noise.octaves": 3, "noise.lacunarity": 2.3, "noise.warp": 0.3, "pattern.relief": 0.3,
        "pattern.paint": "gradient", "pattern.red": "4 7 1", "pattern.tilt": "0.3 -0.2"}
MOVING = {"pattern.rotation": 25, "pattern.spin": 60, "pattern.offset": "0.3 -2", "pattern.drift": "0.2 0.1",
          "pattern.phase": "1 2 3", "time.start": 4, "time.phase": 0.3}
WIDE = {f"pattern.{name}": "24 24 1" for name in ("red", "green", "blue")} | {"pattern.phase": "0 10 20"}
LOOKS = {
    "loop": {**LOOP, **MOVING},
    "slow loop": {**LOOP, "time.speed": 0.05},
    "loop backwards": {**LOOP, **MOVING, "time.speed": -0.6},
    "loop of several periods": {"time.loop": 1e6, "time.phase": 0.7},
    "tile": {**TILE, **MOVING, "pattern.red": "1 -8 1", "pattern.green": "0 4.4 1"},
    "rich loop and tile": {**LOOP, **TILE, **RICH, **MOVING},
}


@pytest.mark.parametrize("path", ["fragment", "compute"])
@pytest.mark.parametrize("look", LOOKS)
def test_a_picture_is_within_one_level_of_the_formulas(look, path):
    preset = write_preset({**LOOKS[look], "color.dither": "off"})
    size, rows, columns = (1283, 721), slice(None, None, 11), slice(None, None, 13)
    drawn = render(preset, "--time", 9.5, "--path", path, size=size)[rows, columns]
    assert abs(drawn - picture_model.picture(shown(preset), size, 9.5, rows, columns)).max() <= 1


def steps(pictures, axis):
    """The mean step from each slice to the next. The last leads round to the first."""
    slices = np.moveaxis(pictures, axis, 0)
    return abs(np.roll(slices, -1, 0) - slices).reshape(len(slices), -1).mean(1)


@pytest.mark.parametrize("speed", [1, 0.05])
def test_a_loop_closes_moves_on_and_keeps_its_contrast(speed):
    frames = raw_frames({**WIDE, "time.loop": 10, "time.speed": speed, "color.dither": "off"}, "--fps", 12,
                        size=(128, 128))
    assert len(frames) == 120
    step, contrast = steps(frames, 0), frames.std((1, 2, 3))
    assert step.min() > 0.5 and step.max() <= 1.15 * step.min()
    assert contrast.max() <= 1.1 * contrast.min()
    assert abs(frames[60] - frames[0]).mean() > 0.5 * contrast[0]
    # A loop that ran back the way it came would meet an earlier frame again.
    assert all(abs(frames[i + 2:i + 119] - frames[i]).mean((1, 2, 3)).min() > step[i] for i in (0, 30))


def test_a_loop_repeats_exactly_with_everything_moving():
    keys = {**LOOP, **RICH, **MOVING, "time.phase": 0}
    assert (render(keys, "--time", 1.5) == render(keys, "--time", 1.5 + 7e6)).all()
    step = steps(raw_frames(keys), 0)
    assert 0.9 <= 2 * step[-1] / (step[-2] + step[0]) <= 1.1


def test_a_loop_that_ends_between_frames_is_divided_evenly():
    keys = {"time.loop": 1.04, "color.dither": "off"}
    frames = raw_frames(keys, "--fps", 10, "--duration", 2.08)
    assert len(frames) == 20 and abs(frames[:10] - frames[10:]).max() <= 1
    assert (frames[5] == render(keys, "--time", 0.52)).all()


def test_a_loop_shorter_than_a_frame_keeps_the_duration():
    assert len(raw_frames({"time.loop": 0.001}, "--duration", 0.5, size=(4, 4))) == 15


@pytest.mark.parametrize("keys", [{}, RICH, {**RICH, **LOOP, **MOVING}], ids=["plain", "rich", "looping"])
def test_the_step_across_a_tiles_seam_is_like_its_neighbors(keys):
    tile = render({**keys, **TILE}, "--time", 2, size=(601, 500))
    for axis in (0, 1):
        step = steps(tile, axis)
        assert 0.8 <= 2 * step[-1] / (step[-2] + step[0]) <= 1.2


@pytest.mark.parametrize("basis", ["webgl", "perlin"])
@pytest.mark.parametrize("keys, verb", [(LOOP, "loop"), (TILE, "tile")])
def test_a_basis_that_cannot_says_so(basis, keys, verb):
    done = run("render", "aurora", "-o", "a.png", *sets({**keys, "noise.basis": basis}), status=1)
    assert f"the {basis} basis cannot {verb}; set noise.basis to simplex" in one_line(done)
