"""MIDI and OSC from other programs, into the real window under Xvfb."""
import re
import subprocess
import zlib
from pathlib import Path
from signal import SIGCONT, SIGKILL, SIGSTOP, SIGTERM

import pytest

from desktop import PATIENCE, Player, desktop_fixture, flat_preset, wait_for  # noqa: F401 (the fixture)
from program import PROGRAM, shown

BINDINGS = Path("config/noisescape/midi.ini")
TOOLS = Path(PROGRAM).parent / "tests"
SMALL = ("--scale", 0.1, "--fps", 20)

# Places in the panel, on a screen of up to 1080 lines.


def osc_port(player):
    return re.search(r"OSC: listening on 127\.0\.0\.1:(\d+)", player.said())[1]


def send(player, *message):
    subprocess.run(["oscsend", "127.0.0.1", osc_port(player), *map(str, message)], check=True)


def info():
    return subprocess.run([PROGRAM, "info"], capture_output=True, text=True, timeout=PATIENCE)


def red_in_corner(desktop):
    return desktop.screen()[0, -1, 0] / 255


class Jack:
    """A private server. In synchronous mode it waits for a slow client instead of dropping its messages.

    A machine has places for eight servers, and one that dies keeps its place until its name is used again.
    """
    NAME = f"noisescape-test-{zlib.crc32(bytes(TOOLS)):x}"

    def start(self, *mode):
        self.process = subprocess.Popen(["jackd", "--name", self.NAME, "--no-realtime", *mode, "-d", "dummy"],
                                        stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    def stop(self, how=SIGTERM):
        self.process.send_signal(how)
        self.process.wait()


@pytest.fixture
def jack(request, monkeypatch):
    monkeypatch.setenv("JACK_DEFAULT_SERVER", Jack.NAME)
    server = Jack()
    server.start(*getattr(request, "param", ["--sync"]))
    yield server
    server.stop()


class Controller:
    def __init__(self, desktop):
        self.process = desktop.start(TOOLS / "midi_sender", "Knobs", stdin=subprocess.PIPE,
                                     stdout=subprocess.PIPE, text=True)
        # Polling with jack_lsp can stall the server: a client that is opening misses another's closing.
        assert self.process.stdout.readline() == "ready\n"

    def send_until(self, condition, *messages):
        """JACK connects ports some cycles after it is asked to, so the first messages may reach nobody."""
        def has_worked():
            print(*messages, sep="\n", file=self.process.stdin, flush=True)
            return condition()
        wait_for(has_worked, f"{messages} to act")

    def unplug(self):
        self.process.communicate(timeout=PATIENCE)


def test_oscsend_changes_the_pixels_and_steers_the_playlist(desktop):
    player = desktop.play(flat_preset(0.6), flat_preset(0.2, "dark.ini"), "--osc", 0, *SMALL)
    send(player, "/color/brightness", "f", 0.8)
    desktop.wait_for_color(0.4)
    send(player, "/pause")
    player.wait_to_say("Paused")
    send(player, "/color/matrix/4", "i", 0)
    desktop.wait_for_color(0.4, 0, 0.4)
    send(player, "/color/matrix/{0,8}", "f", 0.5)
    desktop.wait_for_color(0.2, 0, 0.2)
    send(player, "/color/m*/[!1-7]", "i", 1)
    desktop.wait_for_color(0.4, 0, 0.4)
    send(player, "/next")
    desktop.wait_for_color(0.2)
    send(player, "/preset", "s", "./preset.ini")
    player.wait_to_say("is not in the playlist")
    send(player, "/preset", "s", "preset")
    desktop.wait_for_color(0.4, 0, 0.4)
    player.process.terminate()
    assert player.status() == 0
    assert shown("last")["color.brightness"] == "0.8"


def test_a_port_that_cannot_be_had_is_an_error_and_no_midi_system_is_none(desktop):
    player = desktop.play(flat_preset(0.6), "--osc", "127.0.0.1:0", "--midi", "all", *SMALL)
    desktop.wait_for_color(0.6)
    assert "jack" not in player.said().lower() and info().stderr == ""
    for place, words in (osc_port(player), "the port is in use"), (70000, "expected PORT or HOST:PORT"):
        other = Player(desktop, "preset.ini", "--osc", place)
        assert other.status() == 1 and words in other.said()


def test_a_knob_is_learned_and_stays_bound(jack, desktop):
    def shows(level):
        return lambda: abs(red_in_corner(desktop) - level) < 0.01

    knobs = Controller(desktop)
    player = desktop.play(flat_preset(0.6), "--midi", "knobs", *SMALL)
    desktop.press("ctrl+shift+space")
    player.panel.click("Learn")
    player.panel.click("color.matrix/learn")
    knobs.send_until(shows(0), "b2 4a 00")
    assert "[cc 74 channel 3]\nkey = color.matrix/0\n" in BINDINGS.read_text()
    player.process.terminate()
    assert player.status() == 0

    player = desktop.play("preset.ini", flat_preset(0.2, "dark.ini"), "--midi", "knobs", *SMALL)
    desktop.wait_for_color(0.6)
    knobs.send_until(shows(0), "b2 4a 7f", "b2 4a 00")
    knobs.unplug()
    player.wait_to_say("Knobs:out has gone")
    knobs = Controller(desktop)
    knobs.send_until(shows(0.6), "b2 4a 5f")
    knobs.send_until(shows(0.2), "c0 01")
    player.process.terminate()
    assert player.status() == 0
    knobs.unplug()


def test_jack_is_joined_when_it_starts_late_restarts_or_crashed(jack, desktop):
    Controller(desktop).unplug()
    jack.stop()
    BINDINGS.parent.mkdir(parents=True)
    BINDINGS.write_text("[cc 7 channel 1]\nkey = color.matrix/0\nrange = 0 1.27\ntakeover = off\n")
    player = desktop.play(flat_preset(0.6), "--midi", "all", *SMALL)
    for count, (value, ending) in enumerate(zip((20, 50, 80), (SIGKILL, SIGTERM, SIGTERM))):
        jack.start("--sync")
        knobs = Controller(desktop)
        knobs.send_until(lambda: abs(red_in_corner(desktop) - 0.6 * value / 100) < 0.01, f"b0 07 {value:x}")
        jack.stop(ending)
        knobs.process.kill()
        knobs.unplug()
        player.wait_to_say("Knobs:out has gone", count + 1)
    player.process.terminate()
    assert player.status() == 0


@pytest.mark.parametrize("is_quit_first", [False, True], ids=["signal", "key"])
def test_a_frozen_jack_server_holds_up_neither_the_edits_nor_a_signal(jack, desktop, is_quit_first):
    Controller(desktop).unplug()
    player = desktop.play(flat_preset(0.6), "--midi", "all", *SMALL)
    jack.process.send_signal(SIGSTOP)
    try:
        desktop.press("r")
        player.wait_to_say("noise.seed")
        if is_quit_first:
            desktop.press("Escape")
            player.wait_to_say("kept as the preset last")
        player.process.terminate()
        assert player.process.wait(10) == 0
    finally:
        jack.process.send_signal(SIGCONT)
    assert shown("last")["noise.seed"] != shown("preset.ini")["noise.seed"]


@pytest.mark.parametrize("jack", [["--sync"], []], ids=["sync", "async"], indirect=True)
def test_a_controller_is_closed_in_the_middle_of_a_message(jack, desktop):
    knobs = Controller(desktop)
    listener = desktop.start(TOOLS / "midi_listener", "knobs")
    knobs.send_until(lambda: listener.poll() is not None, *["b2 4a 00"] * 20)
    assert listener.returncode == 0
    knobs.unplug()


def test_an_unknown_controller_lists_those_present(jack, desktop):
    knobs = Controller(desktop)
    assert re.search(r"MIDI ports:\n(  .*\n)*  Knobs:out\n", info().stdout)
    player = Player(desktop, flat_preset(0.6), "--midi", "faders")
    assert player.status() == 1
    assert "there is no controller 'faders'" in player.said() and "  Knobs:out" in player.said()
    knobs.unplug()
