"""The player in another program's window, under the real XScreenSaver, and as the wallpaper."""
import ctypes
import os
import pwd
import re
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from compositor import Compositor
from desktop import Desktop, Peer, Player, XEvent, flat_preset, wait_for
from program import PROGRAM, ROOT, render, run, write_preset

SIZE = 320, 200
STILL = {"time.speed": 0, "time.start": 3}
ADD = ROOT / "packaging/noisescape-add-screensaver"


class Windows(Peer):
    """Another program, with plain red windows."""
    BUTTON_PRESS, BUTTON_PRESS_MASK, SUBSTRUCTURE_REDIRECT_MASK, US_POSITION = 4, 1 << 2, 1 << 20, 1

    def __init__(self, desktop):
        self.xlib = ctypes.CDLL("libX11.so.6")
        self.xlib.XOpenDisplay.restype = ctypes.c_void_p
        self.display = ctypes.c_void_p(self.xlib.XOpenDisplay(desktop.name.encode()))
        self.root = self.call("XDefaultRootWindow")

    def do(self, name, *arguments):
        self.call(name, *arguments)
        self.call("XSync", 0)

    def open(self, x, y, width, height):
        window = self.call("XCreateSimpleWindow", self.root, x, y, width, height, 0, 0, 0xFF0000)
        self.do("XMapWindow", window)
        return window

    def request(self, window, message, *data):
        """Of the window manager."""
        event = XEvent(type=self.CLIENT_MESSAGE, words=(window, self.atom(message), 32, *data))
        self.do("XSendEvent", self.root, 0, self.SUBSTRUCTURE_REDIRECT_MASK, ctypes.byref(event))


@pytest.fixture(name="desktop")
def small_desktop():
    desktop = Desktop(SIZE)
    yield desktop
    desktop.close()


def wait_to_show(desktop, picture, x=0, y=0):
    height, width = picture.shape[:2]
    wait_for(lambda: np.abs(desktop.screen()[y:y + height, x:x + width] - picture).max() <= 1, "the picture")


def start_openbox(desktop):
    desktop.start("openbox", "--sm-disable", "--startup", "touch started", environment={"HOME": Path.cwd()})
    wait_for(Path("started").exists, "Openbox")


def wait_to_rest(player):
    def seconds():
        threads = Path(f"/proc/{player.process.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9

    def rests():
        before = seconds()
        time.sleep(0.4)
        return seconds() - before < 0.004
    wait_for(rests, "the player to rest")


def wait_to_move(desktop):
    for _ in range(3):
        before = desktop.screen()[100:, 240:]
        wait_for(lambda: (desktop.screen()[100:, 240:] != before).any(), "the picture to move")


def test_it_fills_a_window_follows_its_size_leaves_it_the_input_and_ends_with_it(desktop):
    with Windows(desktop) as windows:
        host = windows.open(30, 20, 120, 80)
        windows.do("XSelectInput", host, windows.BUTTON_PRESS_MASK)
        small, large = (render(STILL, size=size) for size in [(120, 80), (200, 150)])
        player = desktop.play(write_preset(STILL), "--window-id", host)
        wait_to_show(desktop, small, 30, 20)
        assert not desktop.screen()[100:].any()

        desktop.click((60, 50))
        desktop.press("ctrl+shift+q", "ctrl+shift+space", "Escape")
        event = ctypes.create_string_buffer(192)
        wait_for(lambda: windows.call("XCheckTypedEvent", windows.BUTTON_PRESS, event), "the host's click")
        windows.do("XMoveResizeWindow", host, 10, 5, 200, 150)
        wait_to_show(desktop, large, 10, 5)

        windows.do("XDestroyWindow", host)
        assert player.status() == 1
        assert player.said().splitlines()[1:] == [f"noisescape: the window {host:#x} has gone"]


@pytest.mark.parametrize("level", ["4.5", "es"])
def test_a_window_may_go_in_the_middle_of_a_frame(desktop, level):
    with Windows(desktop) as windows:
        host = windows.open(0, 0, *SIZE)
        player = Player(desktop, "lava", "--fps", 240, "--gl", level,
                        environment={"XSCREENSAVER_WINDOW": f" 0x{host:X}"})
        player.wait_to_say("Playing")
        wait_to_move(desktop)
    assert player.status() == 1
    assert player.said().splitlines()[-1] == f"noisescape: the window {host:#x} has gone"


def test_bad_input_is_refused_with_the_cause(desktop):
    for arguments, environment, status, cause in [
            (["--window-id", "0x123456"], {}, 1, "there is no window 0x123456"),
            (["--window-id", "0099"], {"XSCREENSAVER_WINDOW": "7"}, 1, "there is no window 0x63"),
            (["--window-id", 99], {"DISPLAY": ""}, 1, "there is no X display"),
            *((["--window-id", word], {}, 2, f"found '{word}'")
              for word in ["0", "-5", "1a", "0x", "", "9" * 30]),
            ([], {"XSCREENSAVER_WINDOW": "root"}, 2, "XSCREENSAVER_WINDOW: expected a window's id"),
            (["--window-id", 99, "--wallpaper"], {}, 2, "--window-id and --wallpaper exclude each other"),
            (["--window-id", 99, "--monitor", 0], {}, 2, "--window-id and --monitor exclude each other"),
            (["--wallpaper", "--window", 99], {}, 2, "--wallpaper and --window exclude each other"),
            (["--wallpaper", "--monitor", 7], {"XSCREENSAVER_WINDOW": "root"}, 1, "no monitor '7'"),
            (["--wallpaper"], {"WAYLAND_DISPLAY": Path("wayland-0").resolve()}, 1, "video wallpaper")]:
        player = Player(desktop, "lava", *arguments, environment=environment)
        assert player.status() == status and cause in player.said() and player.said().count("\n") == 1


def test_the_wallpaper_lies_under_every_window_on_every_workspace_and_takes_no_input(desktop):
    start_openbox(desktop)
    with Windows(desktop) as windows:
        icons = windows.call("XCreateSimpleWindow", windows.root, 0, 0, 20, 20, 0, 0, 0xFF0000)
        desktop_type = ctypes.c_long(windows.atom("_NET_WM_WINDOW_TYPE_DESKTOP"))
        windows.call("XChangeProperty", icons, windows.atom("_NET_WM_WINDOW_TYPE"), windows.atom("ATOM"),
                     32, 0, ctypes.byref(desktop_type), 1)
        windows.call("XSetWMNormalHints", icons, (ctypes.c_long * 16)(windows.US_POSITION))
        windows.do("XMapWindow", icons)
        wait_for(lambda: tuple(desktop.screen()[0, 0]) == (255, 0, 0), "the icons")
        picture = render(STILL, size=SIZE).copy()
        picture[:20, :20] = 255, 0, 0
        player = desktop.play(write_preset(STILL), "--wallpaper")
        wait_to_show(desktop, picture)
        desktop.run("xdotool", "set_desktop", 1)
        desktop.click((200, 100))
        desktop.press("ctrl+shift+q")
        assert desktop.run("xdotool", "getwindowfocus", "-f").strip() != str(desktop.window())
        wait_to_show(desktop, picture)

        def opens_the_menu():
            desktop.run("xdotool", "click", 3)
            return np.abs(desktop.screen() - picture).max() > 1
        wait_for(opens_the_menu, "Openbox's menu")
    player.process.terminate()
    assert player.status() == 0


def test_under_a_compositor_the_wallpaper_rests_only_while_it_is_covered(desktop):
    start_openbox(desktop)
    desktop.start("xcompmgr")
    player = desktop.play("lava", "--wallpaper", "--set", "time.speed=1", pace=())
    wait_to_move(desktop)
    with Windows(desktop) as windows:
        cover = windows.open(0, 0, 50, 50)
        wait_for(lambda: (desktop.screen() == (255, 0, 0)).all(axis=2).sum() >= 2500, "the window")
        wait_to_move(desktop)
        maximize = [windows.atom(f"_NET_WM_STATE_MAXIMIZED_{side}") for side in ("VERT", "HORZ")]
        windows.request(cover, "_NET_WM_STATE", 1, *maximize)
        wait_to_rest(player)
        desktop.run("xdotool", "set_desktop", 1)
        wait_to_move(desktop)
        desktop.run("xdotool", "set_desktop", 0)
        wait_to_rest(player)
        desktop.run("xprop", "-id", cover, "-f", "_NET_WM_WINDOW_OPACITY", "32c",
                    "-set", "_NET_WM_WINDOW_OPACITY", 2 ** 30)
        wait_to_move(desktop)


def test_with_no_window_manager_the_wallpaper_is_lowest_and_follows_the_screens_size(desktop):
    with Windows(desktop) as windows:
        windows.open(0, 0, 20, 20)
        picture = render(STILL, size=(240, 160)).copy()
        picture[:20, :20] = 255, 0, 0
        desktop.play(write_preset(STILL), "--wallpaper")
        desktop.run("xrandr", "--newmode", "small", 10, *[240] * 4, *[160] * 4)
        desktop.run("xrandr", "--addmode", "screen", "small")
        desktop.run("xrandr", "--output", "screen", "--mode", "small")
        wait_to_show(desktop, picture)


def test_the_wallpaper_has_a_gentle_frame_rate(desktop):
    player = desktop.play(flat_preset(0.5), "--wallpaper", "--output", "-", "--size", 2, pace=())
    assert "-framerate 15\n" in player.said()


def test_the_wallpaper_spans_the_monitors_or_keeps_to_one():
    """Xwayland is an X server that can have two."""
    with Compositor("160x120@60Hz", "200x100@60Hz") as sway:
        sway.environment["WAYLAND_DISPLAY"] = ""
        for arguments in [], ["--monitor", 0], ["--monitor", 1]:
            sway.play(flat_preset(0.5), "--wallpaper", *arguments)
        listed = re.findall(r'"noisescape"\) +(\S+)', sway.run("xwininfo", "-root", "-tree"))
        assert sorted(listed) == ["1200x120+0+0", "160x120+0+0", "200x100+1000+0"]


def test_the_real_xscreensaver_runs_it_and_ends_it(desktop):
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        shutil.copy(PROGRAM, home)
        settings = home / ".xscreensaver"
        settings.write_text("mode: one\nselected: 0\nfade: False\nunfade: False\nlock: False\n")
        environment = {"HOME": name, "PATH": f"{name}:{os.environ['PATH']}", "MESA_SHADER_CACHE_DIR": name,
                       "XDG_CONFIG_HOME": f"{name}/config", "XDG_CACHE_HOME": f"{name}/cache",
                       "DBUS_SYSTEM_BUS_ADDRESS": "disabled:"}
        assert desktop.start(ADD, environment=environment).wait() == 0
        flat_preset(0.6, home / "gray.ini")
        settings.write_text(settings.read_text().replace("--tag calm", str(home / "gray.ini")))
        user = {}
        if os.getuid() == 0:  # XScreenSaver does not run as root
            nobody = pwd.getpwnam("nobody")
            user = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            for path in home, *home.rglob("*"):
                os.chown(path, nobody.pw_uid, nobody.pw_gid)
        saver = desktop.start("xscreensaver", "--no-splash",
                              environment=environment, cwd=home, **user)
        wait_for(lambda: desktop.start("xscreensaver-command", "--activate").wait() == 0, "XScreenSaver")
        wait_to_show(desktop, np.full((SIZE[1], SIZE[0], 3), 153))
        family = desktop.run("xwininfo", "-children", "-id", desktop.window())
        assert "the root window" not in re.search("Parent window id: .*", family)[0]
        pid = int(desktop.run("xdotool", "getwindowpid", desktop.window()))
        desktop.run("xscreensaver-command", "--deactivate")
        wait_for(lambda: not Path(f"/proc/{pid}/exe").exists(), "the player to end")
        saver.terminate()
        saver.wait()


@pytest.mark.parametrize("before, kept", [
    (None, []),
    ("lock: True\nprograms: \\\n  maze --root \\n\\\n- GL: gears \\n\\\n\nmode: one\n",
     ["maze --root", "- GL: gears"]),
    ("programs: maze\nmode: one\n", ["maze"]),
    ("imageDirectory: /home/me/Pictures/noisescape\nprograms: maze\nmode: one\n", ["maze"]),
    ("programs:\nmode: one\n", [])])
def test_adding_the_screen_saver_keeps_the_list_and_adds_it_once(before, kept, monkeypatch):
    monkeypatch.setenv("HOME", str(Path.cwd()))
    if before:
        Path(".xscreensaver").write_text(before)
    for _ in range(2):
        subprocess.run([ADD], check=True)
    lines = Path(".xscreensaver").read_text().replace("\\\n", "").splitlines()
    settings = dict(line.split(":", 1) for line in lines if line)
    *others, ours = filter(None, map(str.strip, settings.pop("programs").split("\\n")))
    assert others == kept and ours.startswith("noisescape ")
    assert run(*ours.split()[1:], "--help").stdout
    assert all(f"{key}:{value}\n" in before for key, value in settings.items())
    assert not before or settings["mode"] == " one"


def test_every_choice_in_the_settings_file_is_an_option():
    nodes = ElementTree.parse(ROOT / "packaging/noisescape.xml").iter()
    words = [word for node in nodes for word in node.get("arg-set", node.get("arg", "")).split()]
    assert "--scale" in words
    run(*words, "--help")
    tags = {tag for option, tag in zip(words, words[1:]) if option == "--tag"}
    assert tags and tags <= set(run("presets", "--list-tags").stdout.split())
