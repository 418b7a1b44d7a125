"""The looks that are made for music move on its beats, and no music makes a built-in flash."""
import re

import numpy as np
import pytest

from built_ins import NAMES
from flashes import ALLOWED_AREA, flashing_area
from program import ROOT, raw_frames, sampled, sets
from sounds import beat_times, drum_loop, noise, times, write_wav

MUSIC = [name for name in NAMES if re.search(r"tags:.* music", (ROOT / f"presets/{name}.ini").read_text())]
FPS, SIZE = 30, (48, 27)


def fast_and_loud():
    """Two seconds each of all bands at once 4 times a second, of the same 6 times, and of clipped drums."""
    t = times(2)
    bursts = [(noise(2, 0.4) + np.sin(2 * np.pi * 60 * t)) * (t * rate % 1 < 0.3) for rate in (4, 6)]
    return np.clip(np.concatenate([*bursts, 4 * drum_loop(220, 2, "four on the floor")]), -1, 1)


def clip(name, sound, keys={}):
    return raw_frames(name, "--fps", FPS, "--audio", write_wav("music.wav", sound), *sets(keys), size=SIZE)


@pytest.mark.parametrize("colors, rate, side, flashes", [
    ((0, 255), 4, 27, True), ((0, 255), 3, 27, False), ((0, 255), 4, 5, False), ((0, 255), 4, 7, True),
    ((0, 85), 5, 27, False), ((0, 95), 5, 27, True), ((235, 255), 5, 27, False),
    (((140, 0, 0), (0, 0, 0)), 5, 27, True), (((0, 0, 140), (0, 0, 0)), 5, 27, False)])
def test_the_measure_knows_a_flash(colors, rate, side, flashes):
    frames = np.zeros((60, 27, 48, 3))
    for number, frame in enumerate(frames):
        frame[:side, :side] = colors[number * 2 * rate // FPS % 2]
    assert (flashing_area(frames, FPS) > ALLOWED_AREA) == flashes


@pytest.mark.parametrize("name", sampled(MUSIC, MUSIC[:2]))
def test_a_look_for_music_does_not_flash(name):
    assert flashing_area(clip(name, fast_and_loud()), FPS) <= ALLOWED_AREA


@pytest.mark.parametrize("name", ["plaster", "dahlia"])
def test_the_strongest_reaction_does_not_flash(name):
    assert flashing_area(clip(name, fast_and_loud(), {"audio.react": 1}), FPS) <= ALLOWED_AREA


@pytest.mark.parametrize("name", ["lava", "flames"])
def test_the_liveliest_looks_do_not_flash_as_they_come(name):
    assert flashing_area(clip(name, fast_and_loud(), {"background": "#000000"}), FPS) <= ALLOWED_AREA


def test_a_look_that_follows_the_sound_too_far_is_caught():
    frames = clip("lava", fast_and_loud(), {"modulate.color.brightness": "level 3"})
    assert flashing_area(frames, FPS) > ALLOWED_AREA


@pytest.mark.parametrize("name", sampled(MUSIC, MUSIC[:2]))
def test_it_moves_most_just_after_each_beat(name):
    changes = abs(np.diff(clip(name, drum_loop(120, 1.1, start=0.25)), axis=0)).mean((1, 2, 3))
    for beat in beat_times(120, 1, 0.25):
        before = round((beat - 0.2) * FPS)
        busiest = (before + changes[before:before + FPS // 2].argmax() + 1) / FPS
        assert 0 < busiest - beat < 0.1
