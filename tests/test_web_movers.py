"""Waves and keyframes in the exported page, drawn by Chromium."""
import wave

import numpy as np
import pytest

from program import run, write_preset
from test_web_layers import LOGO, PAINT, VEIL, assert_alike, export_page, layer, left_out, rendered
from test_web_layers import logo  # noqa: F401 (a fixture)
from web_pages import open_page, then_draws
from web_pages import browser_fixture, chromium_fixture  # noqa: F401 (the fixtures)

START, LATE = 1.3, 86400.27


def waves(keys):
    return {f"modulate.{key}": value for key, value in keys.items()}


def keyframes(keys):
    return {f"keyframes.{key}": value for key, value in keys.items()}


LOOKS = {
    "pattern": PAINT | {"noise.octaves": 2, "pattern.drift": "0.2 0.1", "pattern.spin": 5,
                        "pattern.shears": 2, "time.speed": 0.7, "time.master": 1.2, "tempo.bpm": 97,
                        "tempo.phase": 0.4, "audio.start": 0.6}
    | waves({"color.hue": "sine 7 80, square 3b 30 0.2", "color.matrix.1": "saw 5 0.3",
             "color.saturation": "triangle 9 0.5", "pattern.contrast": "noise 4 0.6",
             "pattern.tilt": "sine 6 0.4", "pattern.light": "saw 11 180", "pattern.zoom": "sine 13 0.3",
             "pattern.center.0": "triangle 5b 0.2", "pattern.rotation": "sine 9 20",
             "pattern.offset": "sine 8 0.3", "pattern.red": "sine 10 0.8", "noise.warp": "sine 11 0.3",
             "noise.gain": "sine 9 0.4", "pattern.shear_rate": "sine 7 0.3", "time.start": "sine 9 0.4",
             "time.speed": "square 7 0.4, noise 5 0.5", "time.master": "triangle 9b 0.5",
             "pattern.spin": "saw 7 20", "pattern.shear_scale": "sine 12 0.2"})
    | keyframes({"pattern.folds": "2 0, 5 1.2 ease", "pattern.relief": "2 0, 4 0.5, 9 0.2 step",
                 "pattern.shear": "2 0, 4 0.5", "color.brightness": "0 0.5, 3 1.2 step, 8 0.9",
                 "color.hue": "0 0, 6 120 ease", "pattern.red": "0 3 2 1, 7 2 4 0.3 ease",
                 "pattern.drift.1": "1 0, 3 0.5, 6 -0.2 step", "time.speed": "0 0, 5 1.5 ease, 7 0.6",
                 "time.master": "3 1, 6 0.5"}),
    "lattice": {"scene": "pattern", "noise.octaves": 1, "time.loop": 9, "pattern.drift": "0.1 0.2",
                "pattern.mapping": "polar"}
    | waves({"pattern.green.1": "sine 4 0.8", "pattern.blue.2": "square 5 1", "pattern.drift": "saw 4 0.3",
             "pattern.phase.0": "triangle 2 0.5", "time.master": "sine 4 0.7", "time.start": "sine 4 1"})
    | keyframes({"time.speed": "0 0.3, 5 2 ease", "pattern.swirl": "1 0, 5 30"}),
    "layers": PAINT | {"pattern.paint": "mesh", "time.loop": 7, "time.loop_mode": "blend",
                       "pattern.drift": "0.1 0", "background": "#204060"}
    | layer(2, LOGO | {"image.scale": 0.7}, blend="screen")
    | layer(3, VEIL | {"pattern.tile": "on", "pattern.wrap": "mirror", "pattern.cycle": 0.2}, opacity=0.5)
    | waves({"time.speed": "noise 3 0.8", "time.start": "sine 4 0.5", "pattern.spot_rate": "sine 6 0.3",
             "layer1.opacity": "sine 3 0.5 0.5", "layer2.image.rotation": "saw 5 90",
             "layer2.image.position.0": "sine 3b 0.2", "layer2.color.hue": "triangle 4 90",
             "layer3.displace": "sine 5 0.1", "layer3.pattern.red.2": "sine 6 1",
             "layer3.pattern.offset": "sine 3 0.4", "layer3.pattern.cycle": "square 8 0.2",
             "layer3.time.speed": "triangle 6 0.5", "grade.hue": "sine 6 60", "grain.strength": "saw 3 0.5",
             "background": "sine 4 0.3"})
    | keyframes({"layer2.image.scale": "0 0.3, 5 1.1 ease", "layer3.opacity": "0 0.1, 3 0.6",
                 "layer3.time.phase": "0 0, 9 0.3", "bloom.strength": "2 0, 4 1.5",
                 "bloom.radius": "0 0.1, 9 0.4", "vignette.strength": "2 0, 3 0.9 step",
                 "vignette.color": "0 #ff0000, 6 #0000ff", "halftone.strength": "2 0, 4 0.3",
                 "halftone.size": "0 0.2, 5 0.1"}),
}


@pytest.mark.parametrize("name", LOOKS)
def test_the_page_follows_waves_and_keyframes_late_and_back_to_early(browser, name):
    open_page(browser, export_page(LOOKS[name], "--time", START), "#t=0")
    for second in (LATE, 3.83):
        then_draws(browser, f"location.hash = 't={second - START}'")
        assert_alike(browser.screenshot_with_alpha(), rendered(LOOKS[name], second))


def test_a_picture_that_only_a_wave_moves_keeps_drawing(browser):
    open_page(browser, export_page(LOGO | waves({"image.rotation": "sine 4 90"})))
    browser.wait_for("draws > 5")


def test_a_page_without_movers_lists_none():
    hidden = layer(2, VEIL, visible="off") | waves({"layer2.noise.lacunarity": "sine 4 1",
                                                    "layer2.color.hue": "sine 4 90"})
    assert "movers: []," in export_page(PAINT | hidden).read_text()


def test_what_a_page_cannot_follow_is_named():
    held = waves({"noise.lacunarity": "sine 4 1", "pattern.red.0": "saw 3 1"}) \
        | keyframes({"pattern.zoom": "0 1, 4 2", "pattern.stars": "0 5, 4 9"})
    followed = waves({"pattern.red.2": "saw 3 1", "color.hue": "sine 4b 30"})
    assert sorted(left_out(PAINT | {"pattern.tile": "on"} | held | followed, "a.html")) == sorted(held)


def test_the_sound_is_named_and_held_while_a_wave_on_the_same_key_goes_on(browser):
    with wave.open("tone.wav", "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes((20000 * np.sin(np.arange(24000) * 2 * np.pi * 60 / 8000)).astype("<i2").tobytes())
    still = LOGO | {"audio.file": "tone.wav"}
    assert left_out(still, "a.html") == ["audio.react"]
    assert left_out(still | {"audio.react": 0} | waves({"color.hue": "sine 4b 9"}), "a.html") \
        == ["modulate.color.hue"]

    look = still | waves({"color.hue": "bass 200, sine 8 90"})
    done = run("export", write_preset(look), "-o", "page.html", "--time", 2, "--quiet")
    assert "modulate.color.hue is not exported where it follows the sound" in done.stderr
    open_page(browser, "page.html", "#t=4")  # the sound has ended, and the sine is at its lowest
    assert_alike(browser.screenshot_with_alpha(),
                 rendered(still | waves({"color.hue": "bass 200, sine 8 90 0.5"}), 2))
