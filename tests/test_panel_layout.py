"""What the panel shows first, what it folds and hides, its search, and its letters."""
import os
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from desktop import Desktop, desktop_fixture, flat_preset, wait_for  # noqa: F401 (the fixture)
from exported import LAND
from program import shown, write_preset

LIGHT = ("--scale", 0.05, "--fps", 10)


def keys_of(panel):
    """Of the rows that are laid out, from the top."""
    owners = (name.split("/")[0] for name in panel.names() if "/" in name)
    return list(dict.fromkeys(owner for owner in owners if "." in owner))


def search(desktop, panel, words):
    desktop.press("ctrl+f", "ctrl+a")
    desktop.type(words)
    return keys_of(panel)


def test_the_first_start_names_the_chord_and_a_kiosk_does_not(desktop, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", os.path.abspath("cache"))
    for options, has_hint in (["--kiosk"], False), ([], True), ([], False):
        player = desktop.play(flat_preset(0.6), *LIGHT, "--path", "fragment", *options)
        if has_hint:
            player.panel.wait_to_show("Ctrl+Shift+Space opens the panel")
            assert not any("Ctrl+Shift+Space" in text for text in player.panel.open().texts())
        else:
            flat_preset(0.2)
            desktop.wait_for_color(0.2)  # a frame after the start
            assert Path("cache/noisescape/hint-shown").exists() == (not options)
            assert not any("opens the panel" in widget.name for widget in player.panel.read())
        player.process.kill()
        player.process.wait()


def test_a_search_for_something_to_make_leads_to_the_render_page(desktop):
    panel = desktop.play(flat_preset(0.6), *LIGHT).panel.open()
    for words, offered in [("glow", False), ("web", True), ("Wallpaper", True), ("export", True)]:
        search(desktop, panel, words)
        assert ("Open the Render page" in panel.names()) == offered
        assert not any("No setting" in text or "--kiosk" in text for text in panel.texts())
    search(desktop, panel, "kiosk")
    assert any("--kiosk" in text for text in panel.texts())
    for words, command in [("video", "Render the loop"), ("music video", "Render the music video")]:
        search(desktop, panel, words)
        panel.click("Open the Render page")
        assert command in panel.names()
        panel.click("Back")
        assert "Palette" in panel.names()


def test_simple_rows_come_first_and_the_rest_is_folded_hidden_or_searched(desktop):
    player = desktop.play(flat_preset(0.6), *LIGHT)
    panel = player.panel.open()
    first = ["time.speed", "pattern.zoom", "color.hue", "color.saturation", "color.brightness",
             "color.matrix"]
    assert keys_of(panel) == first and "Palette" in panel.names()

    panel.click("bloom/unfold")
    assert keys_of(panel) == [*first, "bloom.strength"]
    panel.click("bloom/more")
    assert "it applies only while bloom.strength is not 0" in panel.help("bloom.radius/number")

    assert search(desktop, panel, "glow")[:3] == ["bloom.strength", "bloom.threshold", "bloom.radius"]
    assert search(desktop, panel, "Contour COLOUR")[0] == "pattern.contour_color"
    assert search(desktop, panel, "field of view") == ["camera.fov"] and "Not in this look" in panel.texts()
    assert "audio.file" in search(desktop, panel, "music")  # a word of the section's heading
    assert search(desktop, panel, "nprk") == [] and "No setting has these words." in panel.texts()
    assert len(player.said().splitlines()) == 1  # no hotkey has acted

    search(desktop, panel, "color.bright")
    panel.enter("color.brightness/number", 0.4)
    desktop.wait_for_color(0.2)
    desktop.press("Escape")
    assert keys_of(panel)[:6] == first

    panel.click("vignette.color/swatch")
    before = panel.find("vignette.color/picker")
    panel.mouse((30, 300), "click", "--delay", 0, "--repeat", 3, 4)
    assert panel.find("vignette.color/picker") == before


def test_the_top_rows_act_on_all_layers(desktop):
    keys = {"pattern.zoom": 2, "layer2.scene": "pattern", "layer2.pattern.zoom": 0.3, "layer3.scene": "flow",
            "layer3.flow.scale": 3, "layer3.visible": "off", "layer4.scene": "band", "layer4.visible": "off",
            "layer4.camera.fov": 90}
    player = desktop.play(write_preset(keys), *LIGHT)
    panel = player.panel.open()
    assert keys_of(panel)[:3] == ["time.master", "pattern.zoom", "grade.hue"]
    for zoom in 4, 8:
        panel.enter("pattern.zoom/number", zoom)
    desktop.press("ctrl+z", "ctrl+s")
    player.wait_to_say("Saved")
    look = shown("preset.ini")
    others = [float(look[key]) for key in ("layer2.pattern.zoom", "layer3.flow.scale", "layer4.camera.fov")]
    assert others == pytest.approx([0.6, 1.5, 2 * np.degrees(np.arctan(0.5))])


@pytest.mark.parametrize("size, keys", [
    ((1280, 720), {}),
    pytest.param((3840, 2160), {**LAND, "terrain.walkers": "on"}, marks=pytest.mark.exhaustive)])
def test_no_label_is_clipped_and_japanese_has_its_letters(size, keys):
    with closing(Desktop(size)) as desktop:
        player = desktop.play(write_preset(keys, "一二三.ini"), "--scale", 0.05, "--fps", 2)
        panel = player.panel.open()
        title = next(each for each in panel.settle() if each.name == "一二三")

        def strokes():
            """Of each of the three letters: how many long lines cross it."""
            ink = desktop.screen()[title.y:title.y + title.height, title.x:title.x + title.width, 0] > 110
            columns = np.flatnonzero(ink.any(axis=0))
            thirds = np.array_split(ink[:, columns[0]:columns[-1]], 3, axis=1) if len(columns) > 3 else []
            return [(np.diff(1 * (third.mean(axis=1) > 0.4)) > 0).sum() for third in thirds]
        wait_for(lambda: strokes() == [1, 2, 3], "the name's strokes")

        clipped, seen = [each for each in panel.settle() if each.kind == "clipped"], set()
        for word in "pattern", "noise", "time", "the", "a", "of":
            seen.update(search(desktop, panel, word))
            clipped += [each for each in panel.read() if each.kind == "clipped"]
        assert len(seen) > 80 and clipped == []


def test_the_kept_picture_of_the_panel_follows_its_content(desktop):
    panel = desktop.play(flat_preset(0.6), *LIGHT).panel.open()
    field = panel.find("color.saturation/number")

    def is_filled():
        red, _, blue = desktop.screen()[field.at(0.9)[::-1]]
        return red > blue + 20

    desktop.press("k")  # the footer then stands still
    for number, fills in (50, True), (0, False):
        panel.enter("color.saturation/number", number)
        wait_for(lambda: is_filled() == fills, "the slider's bar")
