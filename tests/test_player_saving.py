"""What the real player saves opens again, and no edit is lost on the way."""
from pathlib import Path

import numpy as np
import pytest

from desktop import desktop_fixture, flat_preset, wait_for  # noqa: F401 (the fixture)
from program import render, shown, write_preset
from test_control import send
from test_player_panel import CHORD, USERS

SMALL = ("--window", "64x36", "--fps", 10, "--osc", 0)
LAND = {"scene": "terrain", "terrain.vertices": 17, "noise.octaves": 1, "camera.antialias": "off"}


def edit(player, key, value):
    send(player, "/" + key.replace(".", "/"), "s", value)


def end(*players):
    for player in players:
        player.process.terminate()
    assert [player.status() for player in players] == [0] * len(players)


@pytest.mark.parametrize("keys, key, value, cause", [
    ({"time.loop": 5}, "noise.basis", "perlin", "cannot loop"),
    (LAND, "camphor.heights", "40 10", "the low end comes first"),
    ({**LAND, "terrain.spacing": 1000}, "palm.density", "1", "past the limit"),  # found only by drawing
], ids=["loop", "heights", "forest"])
def test_a_look_that_would_not_open_is_refused_and_last_does_without_the_fault(desktop, keys, key, value,
                                                                               cause):
    path = Path(write_preset(keys))
    text, before = path.read_text(), shown(path)
    player = desktop.play(path, *SMALL)
    edit(player, "color.hue", 77)
    edit(player, key, value)
    player.wait_to_say(cause)
    desktop.press("ctrl+s")
    wait_for(lambda: "aved" in player.said(), "an answer")
    assert path.read_text() == text and cause in player.said().partition("not saved")[2]

    end(player)
    render("last", size=(8, 8))
    kept = shown("last")
    changed = {name for name in before if kept[name] != before[name]}
    assert changed <= {"color.hue", "time.start", "time.phase"}
    assert kept["color.hue"] == "77"
    assert f"; Left out: {key} = {value}\n" in (USERS / "last.ini").read_text()


def test_a_forest_that_was_never_drawn_does_not_keep_last_from_opening(desktop):
    player = desktop.play(write_preset({**LAND, "terrain.spacing": 1000}), *SMALL)
    desktop.run("xdotool", "windowunmap", "--sync", desktop.window())
    player.wait_to_rest()
    edit(player, "color.hue", 77)
    edit(player, "palm.density", 1)
    send(player, "/pause")
    player.wait_to_say("Paused")
    end(player)
    render("last", size=(8, 8))
    assert shown("last")["color.hue"] == "77"
    assert "; Left out: palm.density = 1\n" in (USERS / "last.ini").read_text()


def test_players_that_quit_together_keep_all_their_edits(desktop):
    players = [desktop.play(flat_preset(0.2, f"{number}.ini"), *SMALL) for number in range(4)]
    for number, player in enumerate(players):
        edit(player, "color.brightness", 1 + number)
        send(player, "/pause")
    for player in players:
        player.wait_to_say("Paused")
    end(*players)
    assert sorted(shown(path)["color.brightness"] for path in USERS.glob("last*.ini")) == list("1234")


def test_a_saved_surprise_is_a_new_preset(desktop):
    before = shown("original")
    player = desktop.play("original", "--scale", 0.1)
    desktop.press("k", CHORD)
    player.wait_to_say("Paused")
    player.panel.find("Surprise me")
    edge = desktop.screen()[:400, -8:]
    player.panel.click("Surprise me")
    wait_for(lambda: np.abs(desktop.screen()[:400, -8:] - edge).mean() > 10, "a new look")
    desktop.press("ctrl+s")
    player.wait_to_say("Saved")
    assert shown("original") == before
    assert shown("surprise")["noise.seed"] != before["noise.seed"]


def test_a_reload_leaves_the_waves_that_the_file_has_not_changed(desktop):
    player = desktop.play(write_preset({"color.hue": 1}), "--set", "modulate.color.hue=sine 9 30", *SMALL)
    write_preset({"color.hue": 1, "modulate.color.saturation": "saw 4 0.5"})
    player.wait_to_say("Reloaded")
    desktop.press("ctrl+s")
    player.wait_to_say("Saved")
    keys = shown("preset.ini")
    assert keys["modulate.color.saturation"].startswith("saw 4 0.5")
    assert keys["modulate.color.hue"].startswith("sine 9 30")


def test_the_next_start_points_to_last(desktop):
    player = desktop.play(flat_preset(0.2), *SMALL)
    desktop.press("r")
    player.wait_to_say("noise.seed")
    assert "last" not in player.said()
    end(player)
    player = desktop.play("preset.ini", "--scale", 0.1)
    desktop.press("k")
    player.wait_to_say("Paused")
    player.wait_to_say("'noisescape play last'")


@pytest.mark.parametrize("name", ["sky.png", "sky.frag", "sky.ini"])
def test_a_preset_opens_by_a_name_that_ends_like_a_file(name):
    USERS.mkdir(parents=True)
    write_preset({"color.hue": 77}, USERS / f"{name}.ini")
    assert shown(name)["color.hue"] == "77"
