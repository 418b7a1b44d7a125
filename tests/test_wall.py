"""Players that share one picture by their regions and the system's clock, against what render draws."""
import math
import time
from pathlib import Path

import numpy as np
import pytest

from desktop import desktop_fixture, wait_for  # noqa: F401 (the fixture)
from program import ROOT, one_line, raw_frames, read_picture, render, run, sampled, write_preset

EPOCH = 1767225600
WHOLE = WIDTH, HEIGHT = 150, 90
LEFT, TOP = 71, 37  # odd, and in the middle of a block of pixels
FRAME_SECONDS = 1000


def play_at(desktop, place, *arguments, **options):
    before = set(windows(desktop)) if desktop.programs else set()
    player = desktop.play(*arguments, **options)
    (window,) = set(windows(desktop)) - before
    desktop.run("xdotool", "windowmove", window, *place)
    return player


def windows(desktop):
    return desktop.run("xdotool", "search", "--onlyvisible", "--class", "noisescape").split()


def play_region(desktop, x, y, width, height, *arguments):
    return play_at(desktop, (x, y), *arguments, "--window", f"{width}x{height}",
                   "--region", f"{width}x{height}+{x}+{y}/{WIDTH}x{HEIGHT}")


def clock_at(seconds):
    """Options by which the system's clock reads this now, and shows it for the length of a test."""
    assert seconds % FRAME_SECONDS == 0
    return "--system-clock", "--fps", 1 / FRAME_SECONDS, "--time", math.ceil(seconds + EPOCH - time.time())


def wait_to_show(desktop, picture):
    assert picture.std(axis=(0, 1)).max() > 5
    wait_for(lambda: np.abs(desktop.screen()[:HEIGHT, :WIDTH] - picture[..., :3]).max() <= 1, "the picture")


def test_two_halves_join_within_a_fade_of_a_shuffled_show(desktop):
    looks = [write_preset({"color.hue": 100 * n, "noise.seed": n}, f"{n}.ini") for n in range(3)]
    show = (*looks, "--every", 7000, "--fade", 4000, "--shuffle")
    moment = 7000 * 4321 + 5000
    clock = clock_at(moment)
    play_region(desktop, 0, 0, LEFT, HEIGHT, *show, *clock)
    play_region(desktop, LEFT, 0, WIDTH - LEFT, HEIGHT, *show, *clock)
    frame, = raw_frames(*show, "--time", moment, "--duration", 1, "--fps", 1, size=WHOLE)
    wait_to_show(desktop, frame)


LOOKS = {
    "bloom": ("aurora", "--set", "bloom.strength=1", "--set", "vignette.strength=0.5"),
    "terrain": ("hills",),
    "band": ("mobius",),
    "flow": ("strands",),
    "effect": ("lava", "--set", f"effect.file={ROOT}/examples/shaders/kaleidoscope.fs"),
    "shader": (ROOT / "examples/shaders/satin.frag", "--set", "time.wrap=3600"),
}


@pytest.mark.parametrize("name", sampled(LOOKS, ["bloom"]))
def test_an_upper_and_a_lower_region_join(desktop, name):
    clock = clock_at(31_000_000)
    play_region(desktop, 0, 0, WIDTH, TOP, *LOOKS[name], *clock)
    play_region(desktop, 0, TOP, WIDTH, HEIGHT - TOP, *LOOKS[name], *clock)
    wait_to_show(desktop, render(*LOOKS[name], "--time", 31_000_000, size=WHOLE))


@pytest.mark.exhaustive
def test_a_wall_may_be_larger_than_any_texture(desktop):
    play_at(desktop, (0, 0), *LOOKS["bloom"], *clock_at(0), "--window", "150x90",
            "--region", "150x90+20001+10/40000x100")
    run("render", *LOOKS["bloom"], "--size", "40000x100", "-o", "wall.png")
    wait_to_show(desktop, read_picture("wall.png")[10:, 20001:20151])


def test_a_running_show_keeps_to_the_clock_through_its_fades(desktop):
    looks = [write_preset({"color.hue": 120 * n, "noise.seed": n}, f"{n}.ini") for n in range(2)]
    show = (*looks, "--every", 1, "--fade", 0.6, "--fps", 4)
    play_at(desktop, (0, 0), *show, "--system-clock", "--window", "32x24")
    desktop.press("p", "n", "n")
    first = math.floor(time.time()) - EPOCH - 1
    frames = raw_frames(*show, "--time", first, "--duration", 70, size=(32, 24))
    seen = set()

    def has_shown_a_round():
        now = time.time() - EPOCH - first
        screen = desktop.screen()[:24, :32]
        number = math.floor(4 * now)
        if np.abs(screen - frames[number]).max() <= 1:
            seen.add(number % 8)
        return len(seen) == 8
    wait_for(has_shown_a_round, "each frame of a round, at its time")


def test_saving_stores_no_moment_and_keeps_the_picture(desktop):
    look = write_preset({"color.hue": 40})
    before = render(look, "--time", 5000, size=WHOLE)
    player = play_region(desktop, 0, 0, *WHOLE, look, *clock_at(5000))
    desktop.run("xdotool", "windowfocus", "--sync", desktop.window(), "key", "ctrl+s")
    player.wait_to_say("Saved")
    assert (render(look, "--time", 5000, size=WHOLE) == before).all()


def test_all_monitors_are_covered_under_a_window_manager(desktop):
    desktop.start("openbox", "--startup", f"touch {Path('ready').resolve()}")
    wait_for(Path("ready").exists, "the window manager")
    look = write_preset({"time.speed": 0})
    picture = render(look, size=desktop.size)
    desktop.play(look, "--monitor", "All")

    def covers():
        return np.abs(desktop.screen() - picture).max() <= 1
    wait_for(covers, "the picture")
    desktop.press("f")
    wait_for(lambda: desktop.geometry()[2:] == (533, 400), "a window")
    desktop.press("f")
    wait_for(covers, "the picture again")


@pytest.mark.parametrize("arguments, words", [
    (("--region", "100x100"), "like 1920x1080+1920+0/3840x1080"),
    (("--region", "100x100+0+0"), "the size of the whole"),
    (("--region", "0x100+0+0/100x100"), "is empty"),
    (("--region", "100x100+1+0/100x100"), "reaches to 101x100"),
    (("--region", "100x100+0+1/100x100"), "reaches to 100x101"),
    (("--region", "1x1+-1+0/100x100"), "--region"),
    (("--region", "1x1+0+0/70000x100"), "65536"),
    (("--system-clock", "--every", "8b"), "in seconds"),
])
def test_wrong_options_are_refused(arguments, words):
    assert words in one_line(run("play", *arguments, status=2))
