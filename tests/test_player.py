"""The real window under Xvfb: what it shows, how it is placed, and how it starts and ends."""
import os
import shlex
import signal
from pathlib import Path

import numpy as np
import pytest

from desktop import Peer, Player, desktop_fixture, flat_preset, wait_for  # noqa: F401 (the fixture)
from program import read_picture, render, run, shown, write_preset

STILL = {"time.speed": 0, "time.start": 3}
LAST = Path("config/noisescape/presets/last.ini")


def wait_to_show(desktop, picture):
    height, width = picture.shape[:2]

    def matches():
        x, y, *size = desktop.geometry()
        seen = desktop.screen()[y:y + height, x:x + width]
        return size == [width, height] and seen.shape == picture.shape and np.abs(seen - picture).max() <= 1
    wait_for(matches, "the picture")


@pytest.mark.parametrize("path", ["fragment", "compute"])
def test_the_screen_holds_the_rendered_picture_and_nothing_else(desktop, path):
    arguments = ("--time", 5, "--set", "color.hue=40", "--path", path)
    desktop.play(write_preset(STILL), *arguments)
    wait_to_show(desktop, render(STILL, *arguments, size=desktop.size))


def test_the_built_ins_move_and_esc_quits(desktop):
    player = desktop.play("--scale", 0.25, pace=())
    assert "Playing aurora." in player.said()
    first = desktop.screen()
    wait_for(lambda: np.abs(desktop.screen() - first).mean() > 1, "movement")
    desktop.press("n", "p", "Escape")
    assert player.status() == 0
    names = [line.split()[1] for line in player.said().splitlines()]
    assert len(names) == 3 and names[1] != "aurora" and names[2] == "aurora"
    assert sorted(path.name for path in Path().iterdir()) == [player.log.name, player.panel.path.name]


def test_pause_holds_the_moment_that_is_saved(desktop):
    player = desktop.play(write_preset({"time.speed": 1}))
    first = desktop.screen()
    wait_for(lambda: np.abs(desktop.screen() - first).mean() > 5, "movement")
    desktop.press("k", "ctrl+s")
    player.wait_to_say("Saved")
    moment = render("preset.ini", size=desktop.size)
    wait_to_show(desktop, moment)
    desktop.press("k")
    wait_for(lambda: np.abs(desktop.screen() - moment).mean() > 5, "movement")


def test_f12_saves_the_moment_with_its_preset_and_without_the_panel(desktop):
    player = desktop.play(write_preset({"time.loop": 7}, "100%d.ini"))
    first = desktop.screen()
    wait_for(lambda: np.abs(desktop.screen() - first).mean() > 5, "movement")
    desktop.press("k", "ctrl+shift+space")
    for times in 1, 2:
        desktop.press("F12")
        player.wait_to_say(".png", times)
    assert len(list(Path().glob("100%d-*.png"))) == 2
    name = player.said().split()[-1]
    assert np.abs(read_picture(name) - render(name, size=desktop.size)).max() <= 1
    desktop.press("Escape")
    wait_to_show(desktop, read_picture(name))


def test_a_picture_plays_and_is_saved_as_a_preset_without_being_touched(desktop):
    picture = render(STILL, size=desktop.size)
    before = Path("rendered.png").read_bytes()
    player = desktop.play("rendered.png")
    wait_to_show(desktop, picture)
    desktop.press("r", "ctrl+s")
    player.wait_to_say("Saved")
    (saved,) = Path().rglob("rendered*.ini")
    keys = shown(saved)
    assert keys["noise.seed"] != "0" and {**keys, "noise.seed": "0"} == shown("rendered.png")
    assert Path("rendered.png").read_bytes() == before


def test_r_takes_a_new_seed_and_the_left_bracket_slows(desktop):
    player = desktop.play(flat_preset(0.2), "--window", "200x100")
    desktop.press("r", "bracketleft", "ctrl+s")
    player.wait_to_say("Saved")
    keys = shown("preset.ini")
    assert keys["noise.seed"] != "0" and keys["time.speed"] == "0.8"


@pytest.mark.parametrize("cause", ["paused", "minimized", "low frame rate"])
def test_the_player_rests(desktop, cause):
    if cause == "minimized":
        # While it starts, Openbox can leave a request to show a window unanswered.
        ready = Path("ready").resolve()
        desktop.start("openbox", "--startup", shlex.join(["touch", str(ready)]))
        wait_for(ready.exists, "the window manager")
    player = desktop.play("original", *(["--fps", 0.01] if cause == "low frame rate" else []), pace=())
    if cause == "paused":
        desktop.press("k")
    if cause == "minimized":
        desktop.run("xdotool", "windowminimize", "--sync", desktop.window())
    player.wait_to_rest()


def test_an_unmapped_window_is_not_drawn_until_it_returns(desktop):
    player = desktop.play("original", "--window", "200x100", pace=())
    window = desktop.window()
    desktop.run("xdotool", "windowunmap", "--sync", window)
    player.wait_to_rest()
    desktop.run("xdotool", "windowmap", "--sync", window)
    wait_for(lambda: desktop.screen().max() > 0, "the picture")
    first = desktop.screen()
    wait_for(lambda: np.abs(desktop.screen() - first).max() > 20, "movement")


def test_resizing_and_full_screen(desktop):
    desktop.play(write_preset(STILL), "--window", "320x200")
    wait_to_show(desktop, render(STILL, size=(320, 200)))
    desktop.run("xdotool", "windowsize", desktop.window(), 451, 301)
    wait_to_show(desktop, render(STILL, size=(451, 301)))
    desktop.press("f")
    wait_to_show(desktop, render(STILL, size=desktop.size))
    desktop.press("f")
    wait_to_show(desktop, render(STILL, size=(451, 301)))


def test_full_screen_returns_to_a_monitor_that_was_unplugged(desktop):
    player = desktop.play(write_preset(STILL))
    desktop.run("xrandr", "--fb", "800x600", "--output", "screen", "--off")
    player.wait_to_say("has gone")
    desktop.run("xdotool", "windowsize", desktop.window(), 100, 100)
    desktop.run("xrandr", "--output", "screen", "--mode", "800x600")
    wait_to_show(desktop, render(STILL, size=desktop.size))


def test_a_size_that_cannot_be_drawn_keeps_the_picture(desktop):
    player = desktop.play(flat_preset(1), "--window", "100x100", "--scale", 4)
    desktop.run("xdotool", "windowmove", desktop.window(), 0, 0, "windowsize", desktop.window(), 9000, 20)
    player.wait_to_say("pixels a side")
    wait_for(lambda: tuple(desktop.screen()[2, 700]) == (255, 255, 255), "the old picture, stretched")


def test_auto_scale_gives_way_to_a_frame_rate_that_is_out_of_reach(desktop):
    heavy = {"time.speed": 1e-9, "noise.octaves": 8, "noise.gain": 1}
    player = desktop.play(write_preset(heavy), "--scale", "auto", "--fps", 1000)
    player.wait_to_say("lower resolution")
    sharp = np.abs(np.diff(render(heavy, size=desktop.size), axis=1)).mean()
    wait_for(lambda: 0 < np.abs(np.diff(desktop.screen(), axis=1)).mean() < 0.6 * sharp, "a coarser picture")


def test_a_dropped_preset_opens(desktop):
    player = desktop.play(flat_preset(0.2))
    Path("broken.ini").write_text("nonsense")
    with Peer(desktop) as peer:
        peer.drop("broken.ini")
        player.wait_to_say("broken.ini:1:")
        peer.drop(flat_preset(0.8, "a dropped one.ini"))
    desktop.wait_for_color(0.8)


@pytest.mark.parametrize("ending", ["Esc", "SIGTERM", "SIGINT", "SIGHUP", "close", "lost display"])
def test_unsaved_edits_go_to_last(desktop, ending):
    player = desktop.play(flat_preset(0.2), flat_preset(0.8, "second.ini"), "--window", "200x100")
    desktop.press("bracketright", "n")
    player.wait_to_say("Playing second")
    if ending == "Esc":
        desktop.press("Escape")
    elif ending == "close":
        with Peer(desktop) as peer:
            peer.close_window()
    elif ending == "lost display":
        desktop.server.terminate()
    else:
        player.process.send_signal(signal.Signals[ending])
    assert player.status() == (ending == "lost display")
    assert shown("last")["time.speed"] == "1.25"
    assert shown("preset.ini")["time.speed"] == "1"


def test_the_last_that_is_replaced_is_kept(desktop):
    LAST.parent.mkdir(parents=True)
    LAST.write_text("; precious\n")
    player = desktop.play(flat_preset(0.2), "--window", "200x100")
    desktop.press("bracketright", "Escape")
    assert player.status() == 0
    assert LAST.with_name("last-previous.ini").read_text() == "; precious\n"


def test_a_run_without_edits_leaves_last_alone(desktop):
    LAST.parent.mkdir(parents=True)
    LAST.write_text("; precious\n")
    player = desktop.play(flat_preset(0.2), "--set", "color.hue=3", "--window", "200x100")
    desktop.press("bracketright", "ctrl+z", "Escape")
    assert player.status() == 0
    assert "time.speed = 1.25" in player.said()
    assert LAST.read_text() == "; precious\n"


@pytest.mark.parametrize("arguments, words", [
    ((), "no display"),
    (("missing.ini",), "missing.ini"),
    ((".",), "holds no .ini file"),
    (("--set", "color.heu=1"), "color.hue"),
])
def test_bad_input_is_named_before_a_display_is_needed(arguments, words):
    lines = run("play", *arguments, status=1).stderr.splitlines()
    assert len(lines) == 1 and words in lines[0]


@pytest.mark.parametrize("compositor", [{}, {"WAYLAND_DISPLAY": "absent"}])
def test_info_does_not_complain_of_a_missing_wayland(compositor):
    environment = {name: value for name, value in os.environ.items() if name != "XDG_RUNTIME_DIR"}
    done = run("info", "--path", "fragment", env={**environment, **compositor})
    assert "monitors: none" in done.stdout and done.stderr == ""


@pytest.mark.parametrize("arguments, environment, words", [
    (("--gl", "4.5"), {"MESA_GL_VERSION_OVERRIDE": "3.3"}, "OpenGL 4.5"),
    (("--monitor", 7), {}, "no monitor '7'; connected: 0"),
])
def test_a_display_that_will_not_do_gives_one_line(desktop, arguments, environment, words):
    player = Player(desktop, *arguments, environment=environment)
    assert player.status() == 1
    assert player.said().count("\n") == 1 and words in player.said()
