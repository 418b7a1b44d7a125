"""Playlists, waves, the panel's own window and the kiosk, under Xvfb."""
import ctypes
import signal
from pathlib import Path

import pytest

from desktop import Peer, desktop_fixture, flat_preset, wait_for  # noqa: F401 (the fixture)
from program import raw_frames, write_preset
from test_player_panel import CHORD, FIRST_CELL, saved

LIGHT = ("--scale", 0.05, "--fps", 20)


def played(player):
    return [line.split()[1].rstrip(".") for line in player.said().splitlines() if line.startswith("Playing")]


@pytest.mark.parametrize("order", [(), ("--shuffle",)], ids=["in order", "shuffled"])
def test_the_player_follows_the_list_that_render_draws(desktop, order):
    Path("show").mkdir()
    for n in range(5):
        flat_preset(n / 5, f"show/{n}.ini")
    Path("show/1-broken.ini").write_text("nonsense")
    write_preset({"scene": "band", "walker.model": "missing.pmx"}, "show/2-no-model.ini")
    arguments = ("show", "--every", 1000, "--fade", 0, *order)
    frames = raw_frames(*arguments, "--fps", 0.001, size=(2, 2))
    levels = frames[:, 0, 0, 0] / 255
    player = desktop.play(*arguments, "--time", 2999.8, *LIGHT)
    desktop.wait_for_color(levels[3])
    assert played(player) == [str(round(5 * level)) for level in levels[2:4]]
    assert player.said().count("skipped") == 2


def test_a_switch_by_hand_fades(desktop):
    desktop.play(flat_preset(0), flat_preset(1, "white.ini"), "--fade", 40, *LIGHT)
    desktop.press("n")
    wait_for(lambda: 0 < desktop.screen()[0, -1, 0] < 255, "a gray between the two")


def test_the_panel_adds_a_wave(desktop):
    player = desktop.play(flat_preset(0.6), *LIGHT)
    desktop.press(CHORD)
    player.panel.enter(FIRST_CELL, "0.5")
    player.panel.click("modulate/unfold")
    player.panel.click("Add a wave to *")
    assert saved(desktop, player)["modulate.color.matrix.0"].startswith("sine 10 ")
    wait_for(lambda: abs(desktop.screen()[0, -1, 0] - 77) > 5, "the red to move")


def test_the_panel_window_steers_the_picture_and_leaves_it_clean(desktop):
    player = desktop.play(flat_preset(0.6), "--panel-window", "--window", "100x100", *LIGHT)
    desktop.run("xdotool", "windowmove", desktop.window(), 700, 0)
    panel = desktop.run("xdotool", "search", "--sync", "--onlyvisible", "--name", "^Panel$").split()[0]
    desktop.run("xdotool", "windowmove", panel, 0, 0, "windowfocus", "--sync", panel)
    wait_for(lambda: 0 < desktop.screen()[200, 13].max() < 60, "the panel")
    player.panel.window = panel
    player.panel.enter(FIRST_CELL, "0.5")
    desktop.wait_for_color(0.3, 0.6, 0.6)
    desktop.press("h", "bracketright")
    player.wait_to_say("time.speed")
    assert abs(desktop.screen()[:100, 700:] - (77, 153, 153)).max() <= 2

    with Peer(desktop) as peer:
        peer.target = int(panel)
        peer.close_window()
    wait_for(lambda: desktop.screen()[:, :700].max() == 0, "the panel's window to hide")
    desktop.run("xdotool", "windowfocus", "--sync", desktop.window())
    desktop.press(CHORD)
    wait_for(lambda: desktop.screen()[:, :700].max() > 0, "it to come back")
    assert abs(desktop.screen()[:100, 700:] - (77, 153, 153)).max() <= 2


def test_a_kiosk_answers_only_its_chords(desktop):
    player = desktop.play(flat_preset(0.6), flat_preset(0.2, "second.ini"), "--kiosk", *LIGHT)
    with Peer(desktop) as peer:
        peer.drop(flat_preset(1, "dropped.ini"))
        peer.close_window()
    desktop.press("n", "r", "k", "h", "f", "F12", "ctrl+s", "Escape", CHORD, "bracketright", "h", CHORD)
    player.wait_to_say("time.speed = 1.25")
    wait_for(lambda: abs(desktop.screen()[:400] - 153).max() <= 2, "the first picture, uncovered")
    assert len(player.said().splitlines()) == 2
    desktop.press("ctrl+shift+q")
    assert player.status() == 0


def test_a_kiosk_keeps_the_screen_awake_and_ends_cleanly_on_sigterm(desktop):
    class SaverInfo(ctypes.Structure):
        _fields_ = [("window", ctypes.c_ulong), ("state", ctypes.c_int), ("rest", ctypes.c_long * 8)]

    def is_blank():
        info = SaverInfo()
        root = ctypes.c_ulong(peer.call("XDefaultRootWindow"))
        assert ctypes.CDLL("libXss.so.1").XScreenSaverQueryInfo(peer.display, root, ctypes.byref(info))
        return info.state == 1

    # In a window, since GLFW turns the saver off by itself for a full screen.
    player = desktop.play(flat_preset(0.6), "--kiosk", "--window", "100x100", *LIGHT)
    with Peer(desktop) as peer:
        player.process.send_signal(signal.SIGSTOP)
        wait_for(lambda: desktop.run("xset", "s", "activate") or is_blank(), "the screen saver")
        player.process.send_signal(signal.SIGCONT)
        wait_for(lambda: not is_blank(), "the screen to wake")
    player.process.send_signal(signal.SIGTERM)
    assert player.status() == 0 and "noisescape:" not in player.said()
