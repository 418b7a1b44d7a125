"""The panel, saving and reloading, in the real window under Xvfb."""
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from desktop import Desktop, desktop_fixture, flat_preset, wait_for  # noqa: F401 (the fixture)
from program import shown

CHORD = "ctrl+shift+space"
USERS = Path("config/noisescape/presets")
SPEED, FIRST_CELL = "time.speed/number", "color.matrix/number"


@pytest.fixture
def player(desktop):
    player = desktop.play(flat_preset(0.6), "--scale", 0.25)
    desktop.wait_for_color(0.6)
    return player


def covered(desktop):
    """The share of the screen that is not the flat picture."""
    screen = desktop.screen()
    return (screen != screen[0, -1]).any(axis=2).mean()


def saved(desktop, player):
    times = player.said().count("Saved") + 1
    desktop.press("ctrl+s")
    player.wait_to_say("Saved", times)
    return shown("preset.ini")


def test_the_chord_shows_and_hides_the_panel(desktop, player):
    assert covered(desktop) == 0
    for show, hide, least in (CHORD, CHORD, 0.5), ("h", "h", 0.2), (CHORD, "Escape", 0.5):
        desktop.press(show)
        wait_for(lambda: covered(desktop) > least, f"{show} to show a card")
        desktop.press(hide)
        wait_for(lambda: covered(desktop) == 0, f"{hide} to hide it")
    desktop.press("Escape")
    assert player.status() == 0


def test_the_panel_shrinks_to_fit_a_small_window(desktop):
    player = desktop.play(flat_preset(0.6), "--window", "800x600")
    desktop.press(CHORD)
    wait_for(lambda: desktop.screen()[200, 400].max() < 60, "the panel")
    desktop.run("xdotool", "windowsize", desktop.window(), 800, 300)
    wait_for(lambda: desktop.screen()[200, 400].min() > 100 > desktop.screen()[200, 13].max(), "a narrow one")
    assert "noisescape:" not in player.said()


def test_the_panel_is_twice_as_large_at_4k():
    with closing(Desktop((3840, 2160))) as desktop:
        desktop.play(flat_preset(0.6), "--scale", 0.05, "--fps", 1)
        desktop.press(CHORD)
        wait_for(lambda: 0.22 < covered(desktop) < 0.26, "a panel of twice the usual width")


def test_help_shows_under_the_mouse(desktop, player):
    assert "How much scene time passes" in player.panel.open().help(SPEED)


def test_a_loop_cannot_be_dragged_or_typed_onto_a_basis_that_has_none(desktop):
    player = desktop.play(flat_preset(0.6), "--set", "noise.basis=perlin", "--scale", 0.1)
    desktop.press(CHORD)
    player.panel.drag("time.loop/number", 60)
    player.wait_to_say("cannot loop")
    player.panel.enter("time.loop/number", "4")
    assert saved(desktop, player)["time.loop"] == "0"


def test_dragging_a_matrix_cell_changes_the_pixels_and_is_one_undo_step(desktop, player):
    player.panel.open().drag(FIRST_CELL, -34)
    desktop.wait_for_color(0.3, 0.6, 0.6)
    desktop.press("ctrl+z")
    desktop.wait_for_color(0.6)
    desktop.press("ctrl+y")
    desktop.wait_for_color(0.3, 0.6, 0.6)
    player.panel.click("color.matrix/Sepia")
    desktop.wait_for_color(0.75, 0.63, 0.456)
    player.panel.click("color.matrix/reset")
    desktop.wait_for_color(0.6)


def test_the_speed_slider_is_fine_near_zero(desktop, player):
    desktop.press(CHORD)
    player.panel.enter(SPEED, "0.02")
    player.panel.drag(SPEED, 10)
    assert 0.03 < float(saved(desktop, player)["time.speed"]) < 0.05


def test_typing_triggers_no_hotkey(desktop, player):
    desktop.press(CHORD)
    player.panel.enter(SPEED, "nprkfh[]")
    player.wait_to_say("time.speed: 'nprkfh' is not a finite number")
    player.panel.click(SPEED)
    desktop.type("9")
    desktop.press("Escape")
    assert saved(desktop, player)["time.speed"] == "1"
    player.panel.enter(SPEED, "-37.5")
    assert saved(desktop, player)["time.speed"] == "-37.5"
    assert [line.split()[0] for line in player.said().splitlines()] == \
        ["Playing", "noisescape:", "Saved", "Saved"]


def test_saving_keeps_comments_and_order(desktop, player):
    before = Path("preset.ini").read_text()
    desktop.press(CHORD)
    player.panel.enter(FIRST_CELL, "0.5")
    assert saved(desktop, player)["color.matrix"].startswith("0.5 0 0")
    after = iter(Path("preset.ini").read_text().splitlines())
    assert all(line in after for line in before.splitlines())


def test_the_gradient_editor_adds_and_colors_a_stop(desktop, player):
    desktop.press(CHORD)
    player.panel.click("color.gradient/bar", across=0.26)
    player.panel.click("color.gradient/#*")
    desktop.type("#12ab34")
    player.panel.click("color.gradient/bar", across=0.99)
    stops = saved(desktop, player)["color.gradient"].split(", ")
    position, color = stops[1].split()
    assert len(stops) == 4 and abs(float(position) - 0.25) < 0.02 and color == "#12ab34"


def test_save_as_asks_before_replacing(desktop, player):
    USERS.mkdir(parents=True)
    (USERS / "taken.ini").write_text("; precious\n")
    desktop.press(CHORD)
    player.panel.enter("Save as", "taken")
    desktop.press("Escape")
    player.panel.enter("Save as", "free")
    player.wait_to_say("free.ini")
    assert (USERS / "taken.ini").read_text() == "; precious\n"
    player.panel.enter("Save as", "taken")
    player.panel.click("Replace")
    player.wait_to_say("taken.ini")
    assert shown("taken")["color.brightness"] == "1.2"


def test_save_as_knows_the_home_folder_and_wants_a_name(desktop, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    player = desktop.play(flat_preset(0.6), "--scale", 0.25)
    desktop.press(CHORD)
    player.panel.enter("Save as", "looks/")
    player.panel.enter("Save as", "~/looks/mine")
    player.wait_to_say("mine.ini")
    assert sorted(map(str, Path().rglob("*.ini"))) == ["home/looks/mine.ini", "preset.ini"]
    assert "'looks/' is a folder" in player.said()


def test_a_surprise_can_be_undone(desktop, player):
    player.panel.open().click("Surprise me")
    wait_for(lambda: np.ptp(desktop.screen()[:, -8:], axis=(0, 1)).max() > 0, "a new look")
    desktop.press("ctrl+z")
    desktop.wait_for_color(0.6)


def test_a_changed_file_reloads_even_when_paused(desktop, player):
    flat_preset(0.2)
    desktop.wait_for_color(0.2)
    desktop.press("k")
    player.wait_to_say("Paused")
    Path(flat_preset(0.8, "editor.tmp")).rename("preset.ini")
    desktop.wait_for_color(0.8)


def test_a_bad_save_keeps_the_picture_and_shows_the_message(desktop, player):
    def panel_tells():
        return any("unknown key 'color.heu'" in text for text in player.panel.texts())

    broken = "color.brightness = 0\ncolor.heu = 1\n"
    Path("preset.ini").write_text(broken)
    player.wait_to_say("preset.ini:2: unknown key 'color.heu'")
    desktop.press(CHORD, "ctrl+s")
    player.wait_to_say("not saved")
    wait_for(panel_tells, "the message")
    desktop.wait_for_color(0.6)
    assert Path("preset.ini").read_text() == broken

    flat_preset(0.2)
    desktop.wait_for_color(0.2)
    wait_for(lambda: not panel_tells(), "the message to go")


def test_a_row_is_keyed_and_follows_the_bass_from_its_menu(desktop):
    player = desktop.play(flat_preset(0.6), "--scale", 0.25, "--fps", 10)
    desktop.press("k", "Home", CHORD)
    player.panel.click("time.speed/name")
    player.panel.click("time.speed/Key here")
    player.panel.click("scrub", across=0.95)
    player.panel.enter(SPEED, "0.25")
    player.panel.click("time.speed/name")
    player.panel.click("time.speed/Follow the bass")
    look = saved(desktop, player)
    first, (second, speed) = (keyframe.split() for keyframe in look["keyframes.time.speed"].split(","))
    assert first == ["0", "1"] and 13 < float(second) <= 15 and speed == "0.25"
    assert look["modulate.time.speed"].startswith("bass ")

    desktop.press("ctrl+z", "ctrl+z")
    look = saved(desktop, player)
    assert look["keyframes.time.speed"] == "0 1" and "modulate.time.speed" not in look
