"""A private X server, and the player on it, driven as a user would."""
import ctypes
import os
import re
import select
import signal
import subprocess
import time
from collections import namedtuple
from fnmatch import fnmatchcase
from pathlib import Path

import numpy as np
import pytest
from PIL import ImageGrab

from program import PROGRAM

PATIENCE = 60  # seconds; only a failing test waits this long


def wait_for(condition, what):
    """Returns the first true value of condition()."""
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"timed out waiting for {what}"
        time.sleep(0.03)
    return result


def flat_preset(level, name="preset.ini"):
    """Writes a preset that is one gray all over, from 0 to 1."""
    Path(name).write_text(f"; Flat\n[color]\nbrightness = {2 * level} ; of a middle gray\ndither = off\n\n"
                          "[pattern]\ncontrast = 0\n")
    return name


def default_signals():
    """A shell's background jobs inherit an ignored SIGINT, which the player would respect."""
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)


class Session:
    """A display server and its programs, which never reach the user's own session bus."""

    def __init__(self, server, environment):
        self.server = server
        self.environment = {"DBUS_SESSION_BUS_ADDRESS": "disabled:", **environment}
        self.programs = []

    def close(self):
        for program in self.programs:
            program.kill()
            program.wait()
        self.server.terminate()
        self.server.wait()

    def start(self, *command, environment=(), **options):
        environment = {**os.environ, **self.environment, **dict(environment)}
        self.programs.append(subprocess.Popen(list(map(str, command)), env=environment, **options))
        return self.programs[-1]

    def run(self, *command):
        program = self.start(*command, stdout=subprocess.PIPE, text=True)
        output = program.communicate(timeout=PATIENCE)[0]
        assert program.returncode == 0, command
        return output

    def play(self, *arguments):
        player = Player(self, *arguments)
        player.wait_to_say("Playing")
        return player

    def wait_for_color(self, *levels):
        """In the top right corner, which no card covers. One level is a gray."""
        wanted = 255 * np.array(levels)
        wait_for(lambda: np.abs(self.screen()[0, -1] - wanted).max() <= 2, f"the color {levels}")


class Desktop(Session):
    def __init__(self, size=(800, 600)):
        self.size = size
        reader, writer = os.pipe()
        server = subprocess.Popen(
            ["Xvfb", "-displayfd", str(writer), "-screen", "0", "%dx%dx24" % size, "-nolisten", "tcp",
             "-noreset", "-r"], pass_fds=[writer], stderr=subprocess.DEVNULL)
        os.close(writer)
        with os.fdopen(reader) as answer:
            assert select.select([answer], [], [], PATIENCE)[0], "Xvfb did not start"
            self.name = f":{int(answer.readline())}"
        super().__init__(server, {"DISPLAY": self.name})

    def play(self, *arguments, pace=("--fps", 20)):
        """At the screen's own rate, a player would keep a core busy. A later --fps replaces this one."""
        return super().play(*pace, *arguments)

    def press(self, *keys):
        self.run("xdotool", "key", *keys)

    def type(self, text):
        self.run("xdotool", "type", "--delay", "5", "--", text)

    def click(self, place):
        self.run("xdotool", "mousemove", *place, "click", "--delay", "0", "1")

    def drag(self, place, distance):
        x, y = place
        self.run("xdotool", "mousemove", x, y, "mousedown", "1", "mousemove", x + distance // 2, y,
                 "sleep", "0.1", "mousemove", x + distance, y, "mouseup", "1")

    def screen(self):
        """Rows from the top, as whole numbers from 0 to 255."""
        return np.asarray(ImageGrab.grab(xdisplay=self.name).convert("RGB")).astype(int)

    def window(self):
        return int(self.run("xdotool", "search", "--class", "noisescape").split()[-1])

    def geometry(self):
        lines = self.run("xdotool", "getwindowgeometry", "--shell", self.window()).split()
        fields = dict(line.split("=") for line in lines)
        return tuple(int(fields[name]) for name in ("X", "Y", "WIDTH", "HEIGHT"))


@pytest.fixture(name="desktop")
def desktop_fixture():
    desktop = Desktop()
    yield desktop
    desktop.close()


class Widget(namedtuple("Widget", "kind x y width height top bottom name")):
    """In the window's pixels. Its container shows what lies between `top` and `bottom`."""

    def at(self, across=0.5, down=0.5):
        return round(self.x + across * self.width), round(self.y + down * self.height)


class Panel:
    """Finds widgets by name, such as "Save" or "time.speed/number". A name may be a pattern with *."""

    def __init__(self, desktop, path):
        self.desktop, self.path, self.window, self.moves = desktop, path, None, 0

    def read(self):
        lines = self.path.read_text().splitlines() if self.path.exists() else []
        fields = (line.split("\t") for line in lines)
        return [Widget(kind, *map(int, box), name) for kind, *box, name in fields]

    def mouse(self, place, *actions):
        self.window = self.window or self.desktop.window()
        self.desktop.run("xdotool", "mousemove", "--window", self.window, *place, *actions)

    def settle(self, place=None):
        """All that is laid out, once the panel has seen the input so far. The mouse goes to the margin."""
        self.moves += 1
        place = place or (2, 2 + self.moves % 97)
        self.mouse(place)
        return wait_for(lambda: (seen := self.read()) and seen[0].at() == place and seen[1:], "the panel")

    def open(self):
        self.desktop.press("ctrl+shift+space")
        self.find("Undo")
        return self

    def names(self):
        return [widget.name for widget in self.settle() if widget.kind == "widget"]

    def texts(self):
        return [widget.name for widget in self.settle() if widget.kind != "widget"]

    def wait_to_show(self, words):
        wait_for(lambda: any(words in widget.name for widget in self.read()), f"{words!r} in the panel")

    def find(self, name, nth=0):
        """Waits for the widget, unfolds its section, and scrolls to it. `nth` picks one of several."""
        section = re.sub(r"^layer\d\.", "", name.split("/")[0]).rpartition(".")[0]

        def in_view():
            widgets = [each for each in self.settle() if each.kind == "widget"]
            found = [each for each in widgets if fnmatchcase(each.name, name)]
            if not -len(found) <= nth < len(found):
                for each in widgets:
                    if each.name in (f"{section}/unfold", f"{section}/more"):
                        self.click(each.name)
                return None
            widget = found[nth]
            (x, y), middle = widget.at(), (widget.top + widget.bottom) // 2
            if widget.top + 2 <= y < widget.bottom - 2:
                return widget
            clicks = max(abs(y - middle) // 90, 1)
            self.mouse((x, middle), "click", "--delay", 0, "--repeat", clicks, 5 if y > middle else 4)
        return wait_for(in_view, f"the widget {name!r}")

    def click(self, name, nth=0, across=0.5, down=0.5):
        self.mouse(self.find(name, nth).at(across, down), "click", "--delay", 0, 1)

    def drag(self, name, distance, nth=0, across=0.5):
        self.mouse(self.find(name, nth).at(across), "mousedown", 1,
                   "mousemove_relative", "--", distance // 2, 0, "sleep", 0.1,
                   "mousemove_relative", "--", distance - distance // 2, 0, "mouseup", 1)

    def enter(self, name, text, nth=0):
        self.click(name, nth)
        self.desktop.type(str(text))
        self.desktop.press("Return")

    def help(self, name, nth=0):
        """All the text that shows with the mouse on the widget."""
        seen = self.settle(self.find(name, nth).at())
        return "\n".join(each.name for each in seen if each.kind != "widget")


class Player:
    def __init__(self, desktop, *arguments, environment=()):
        self.log = Path(f"player-{len(desktop.programs)}.log").resolve()
        self.panel = Panel(desktop, self.log.with_suffix(".widgets"))
        environment = {"NOISESCAPE_WIDGETS": str(self.panel.path), **dict(environment)}
        with self.log.open("w") as log:
            self.process = desktop.start(PROGRAM, "play", *arguments, stderr=log, environment=environment,
                                         preexec_fn=default_signals)

    def said(self):
        return self.log.read_text()

    def wait_to_say(self, words, times=1):
        def has_said():
            has_ended = self.process.poll() is not None
            enough = self.said().count(words) >= times
            assert enough or not has_ended, self.said()
            return enough
        wait_for(has_said, repr(words))

    def wait_to_rest(self):
        def ticks():
            return sum(map(int, Path(f"/proc/{self.process.pid}/stat").read_text().split()[13:15]))

        def rests():
            before = ticks()
            time.sleep(1)
            return ticks() - before <= 2
        wait_for(rests, "the player to rest")

    def status(self):
        return self.process.wait(PATIENCE)


class XEvent(ctypes.Structure):
    """The start of every event, then the words that differ by type."""
    _fields_ = [("type", ctypes.c_int), ("serial", ctypes.c_ulong), ("sent", ctypes.c_int),
                ("display", ctypes.c_void_p), ("words", ctypes.c_long * 20)]


class Peer:
    """Another program on the desktop, for what xdotool cannot do: closing a window, and dropping a file."""
    SELECTION_REQUEST, SELECTION_NOTIFY, CLIENT_MESSAGE = 30, 31, 33

    def __init__(self, desktop):
        self.xlib = ctypes.CDLL("libX11.so.6")
        self.xlib.XOpenDisplay.restype = ctypes.c_void_p
        self.display = ctypes.c_void_p(self.xlib.XOpenDisplay(desktop.name.encode()))
        assert self.display
        self.target = desktop.window()

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        self.call("XCloseDisplay")

    def call(self, name, *arguments):
        widened = (ctypes.c_long(item) if isinstance(item, int) else item for item in arguments)
        return getattr(self.xlib, name)(self.display, *widened)

    def atom(self, name):
        return self.call("XInternAtom", name.encode(), 0)

    def send(self, kind, *words):
        event = XEvent(type=kind, words=(self.target, *words))
        self.call("XSendEvent", self.target, 0, 0, ctypes.byref(event))
        self.call("XSync", 0)

    def tell(self, message, *data):
        self.send(self.CLIENT_MESSAGE, self.atom(message), 32, *data)

    def close_window(self):
        self.tell("WM_PROTOCOLS", self.atom("WM_DELETE_WINDOW"))

    def drop(self, path):
        """The source's side of the XDND protocol, version 5."""
        source = self.call("XCreateSimpleWindow", self.call("XDefaultRootWindow"), 0, 0, 1, 1, 0, 0, 0)
        self.call("XSetSelectionOwner", self.atom("XdndSelection"), source, 0)
        self.tell("XdndEnter", source, 5 << 24, self.atom("text/uri-list"))
        self.tell("XdndDrop", source)
        request = XEvent()
        wait_for(lambda: self.call("XCheckTypedEvent", self.SELECTION_REQUEST, ctypes.byref(request)),
                 "the player to ask for the dropped file")
        selection, form, name = request.words[2:5]
        address = Path(path).resolve().as_uri().encode() + b"\r\n"
        self.call("XChangeProperty", self.target, name, form, 8, 0, address, len(address))
        self.send(self.SELECTION_NOTIFY, selection, form, name)
        wait_for(lambda: self.has_heard("XdndFinished"), "the player to accept the dropped file")

    def has_heard(self, message):
        event = XEvent()
        is_message = self.call("XCheckTypedEvent", self.CLIENT_MESSAGE, ctypes.byref(event))
        return is_message and event.words[1] == self.atom(message)
