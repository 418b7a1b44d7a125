"""play --output -, read by the tests and by the manual's ffmpeg recipes."""
import os
import pty
import re
import select
import signal
import socket
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest

from compositor import sway_fixture  # noqa: F401 (the fixture)
from desktop import PATIENCE, default_signals, flat_preset, wait_for
from desktop import desktop_fixture  # noqa: F401 (the fixture)
from program import PROGRAM, ROOT, decode, one_line, render, run, sampled, write_preset

RECIPES = dict(zip(("record", "rtmp", "camera"),
                   re.findall(r"^```bash\n(.*?)^```", (ROOT / "docs/streaming.md").read_text(), re.M | re.S)))


def send(desktop, *arguments):
    return desktop.start(PROGRAM, "play", *arguments, "-o", "-", stdout=subprocess.PIPE,
                         stderr=subprocess.PIPE, preexec_fn=default_signals)


def read_frame(player, width, height):
    data = player.stdout.read(3 * width * height)
    return np.frombuffer(data, np.uint8).reshape(height, width, 3).astype(int)


def test_frames_are_the_picture_at_a_steady_size_and_rate_until_the_pipe_closes(desktop):
    size = 67, 41
    look = write_preset({"time.speed": 0})
    picture = render(look, size=size)
    started = time.monotonic()
    player = send(desktop, look, flat_preset(1, "white.ini"), "--window", "400x400",
                  "--size", "67x41", "--fps", 25)
    assert np.abs(read_frame(player, *size) - picture).max() <= 1
    desktop.run("xdotool", "windowmove", desktop.window(), 0, 0, "windowsize", desktop.window(), 67, 141)
    wait_for(lambda: np.abs(desktop.screen()[50:91, :67] - picture).max() <= 1, "the picture between bars")
    for _ in range(25):  # of a still picture, which the window does not draw again
        assert np.abs(read_frame(player, *size) - picture).max() <= 1
    desktop.run("xdotool", "windowfocus", "--sync", desktop.window(), "key", "n")
    count = 26
    while read_frame(player, *size).min() < 254:  # all over, so without the caption
        count += 1
        assert time.monotonic() < started + PATIENCE
    assert count <= 25 * (time.monotonic() - started) + 2

    player.stdout.close()
    assert player.wait(PATIENCE) == 1
    said = player.stderr.read().decode()
    assert "-video_size 67x41 -framerate 25" in said and said.endswith("has closed the pipe\n")


def test_a_reader_that_stops_holds_up_nothing_and_then_gets_the_newest(desktop):
    size = 800, 600  # a frame is larger than the pipe
    player = send(desktop, flat_preset(0.2), flat_preset(0.5, "b.ini"), flat_preset(0.8, "c.ini"),
                  "--scale", 0.05, "--fps", 20)
    assert select.select([player.stdout], [], [], PATIENCE)[0]
    desktop.wait_for_color(0.2)
    for level in (0.5, 0.8):
        desktop.press("n")
        desktop.wait_for_color(level)
    time.sleep(0.1)
    frames = [read_frame(player, *size) for _ in range(3)]
    assert np.abs(frames[0] - 51).max() <= 1 and np.abs(frames[2] - 204).max() <= 1
    player.terminate()
    assert player.wait(PATIENCE) == 0


def test_a_hidden_window_goes_on_moving_and_the_last_frame_is_whole(desktop):
    player = send(desktop, write_preset({"time.speed": 5}), "--window", "32x24")
    read_frame(player, 32, 24)
    desktop.run("xdotool", "windowunmap", "--sync", desktop.window())
    pictures = set()
    wait_for(lambda: pictures.add(read_frame(player, 32, 24).tobytes()) or len(pictures) > 25, "new pictures")
    player.terminate()
    assert len(player.stdout.read()) % (3 * 32 * 24) == 0 and player.wait(PATIENCE) == 0


@pytest.mark.exhaustive
def test_under_wayland_it_goes_on_moving_on_another_workspace(sway):
    player = send(sway, write_preset({"time.speed": 5}), "--monitor", "all", "--size", "32x24")
    wait_for(lambda: sway.screen().std() > 5, "the picture")
    sway.command("workspace 2")
    pictures = set()
    wait_for(lambda: pictures.add(read_frame(player, 32, 24).tobytes()) or len(pictures) > 90, "new pictures")


def listen_for_rtmp(desktop, name):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url = f"rtmp://127.0.0.1:{port}/live/key"
    server = desktop.start("ffmpeg", "-nostdin", "-v", "quiet", "-listen", 1, "-i", url, "-c", "copy", name)
    wait_for(lambda: f":{port:04X} 00000000:0000 0A" in Path("/proc/net/tcp").read_text(), "the server")
    return server, url


@pytest.mark.parametrize("name", sampled(RECIPES, ["rtmp"]))
def test_the_recipes_carry_the_colors(desktop, name):
    look = write_preset({"pattern.contrast": 0, "color.matrix": "1 0 0 0 0.4 0 0 0 0.2"})
    color = render(look, size=(64, 36)).mean(axis=(0, 1))
    server, url = listen_for_rtmp(desktop, "show.mkv") if name == "rtmp" else (None, "")
    recipe = re.sub(r"^noisescape aurora( lava)?", f'"$PLAYER" {look}', RECIPES[name])
    recipe = re.sub(r"1280x720|640x360", "64x36", recipe)
    recipe = recipe.replace("-f v4l2 /dev/video10", "-c:v rawvideo show.mkv")
    recipe = recipe.replace("ffmpeg", "ffmpeg -progress progress.txt -stats_period 0.1")
    shell = desktop.start("bash", "-o", "pipefail", "-c", recipe,
                          environment={"PLAYER": PROGRAM, "STREAM_URL": url})
    progress = Path("progress.txt")
    wait_for(lambda: progress.exists() and re.search(r"frame=\d\d", progress.read_text()), "ten frames")
    os.kill(int(desktop.run("xdotool", "getwindowpid", desktop.window())), signal.SIGTERM)
    assert shell.wait(PATIENCE) == 0
    if server:
        server.wait(PATIENCE)
    frames = np.frombuffer(decode("show.mkv", "rgb24"), np.uint8).reshape(-1, 36, 64, 3)
    assert len(frames) >= 10 and np.ptp(color) > 50
    assert np.abs(frames.mean(axis=(1, 2)) - color).max() <= 4


def test_a_full_disk_ends_it_with_the_cause(desktop):
    with open("/dev/full", "wb") as full:
        player = desktop.start(PROGRAM, flat_preset(1), "--window", "8x8", "-q", "-o", "-", stdout=full,
                               stderr=subprocess.PIPE, text=True)
    said = player.communicate(timeout=PATIENCE)[1]
    assert player.returncode == 1 and said.count("\n") == 1 and "No space left" in said


def test_wrong_outputs_are_refused():
    assert "'noisescape render' writes files" in one_line(run("play", "-o", "show.mp4", status=2))
    assert "--window" in one_line(run("play", "--size", "64x36", status=2))
    ends = pty.openpty()
    cases = {"pipe it into": {"stdout": ends[1]}, "not open": {"preexec_fn": lambda: os.close(1)}}
    for words, options in cases.items():
        done = subprocess.run([PROGRAM, "play", "-o", "-"], stderr=subprocess.PIPE, text=True, **options)
        assert done.returncode == 2 and words in done.stderr
    for end in ends:
        os.close(end)
