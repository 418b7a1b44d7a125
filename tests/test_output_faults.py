"""Requests that `render` refuses, odd names, and what a failure leaves behind."""
import os
import pty
import resource
import signal
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from desktop import PATIENCE, default_signals, wait_for
from program import PROGRAM, fake_ffmpeg, one_line, run


@pytest.mark.parametrize("arguments, said", [
    ("-o a.tiff", "the known ones are .png, .jpg, .jpeg, .exr, .mp4, .webm, .mov and .gif"),
    ("-o a.mp4 --size 451x300", "even, such as --size 452x300"),
    ("-o a.webm --size 450x301", "even, such as --size 450x302"),
    ("-o a.mov --codec hap --size 450x300", "multiples of 4, such as --size 452x300"),
    ("-o a.mp4 --size 16386x2", "a video ends at 16384"),
    ("-o a.mp4 --codec prores", ".mov takes h264, h265, prores, hap, lossless"),
    ("-o a.mp4 --depth 16", "comes from its codec"),
    ("-o a.gif --fps 60", "at most 50 frames"),
    ("-o a.png --codec h264", "--codec is for videos"),
    ("-o a.png --depth 32", "PNG has 8 or 16 bits"),
    ("-o a.jpg --depth 16", "JPEG has 8 bits"),
    ("-o a.jpg --size 65501x1", "JPEG ends at 65500"),
    ("-o a.png --samples 1025", "outside the range 1 to 1024"),
    ("-o a.png --duration 1", "a counter in the name"),
    ("-o a.mp4 --resume", "--resume is for sequences"),
    ("-o f/%d.png --frames 5:5", "5:6 is one"),
    ("-o f/%d.png --frames 30:40 --duration 1", "there are only 30"),
    ("lava -o a.png", "several presets need --every SECONDS, or --sheet"),
    ("lava -o a.png --fade 1", "with --every SECONDS"),
    ("lava -o a.png --sheet --every 1", "pick one"),
    ("-o a.png --seeds 0:4", "--seeds is for --sheet"),
    ("-o a.exr --sheet", "a sheet is one 8-bit picture"),
    ("-o a.mp4 --sheet --size 451x301", "a sheet is one 8-bit picture"),
    ("-o a.png --sheet --size 8193x100", "a sheet ends at 8192"),
    ("-o a.png --sheet --seeds 0:99 --size 99x99", "no room for 99 pictures"),
    ("-o a.png --sheet --seeds 0:401", "at most 400 pictures"),
])
def test_what_cannot_be_made_is_refused_before_the_gpu_is_opened(arguments, said, monkeypatch):
    monkeypatch.setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "none.json")
    assert said in one_line(run("render", "aurora", *arguments.split(), status=2))
    assert os.listdir() == []


def test_raw_frames_are_not_for_a_terminal():
    ends = pty.openpty()
    done = subprocess.run([PROGRAM, *"render aurora -o - --size 1x1".split()], stdout=ends[1],
                          stderr=subprocess.PIPE, text=True)
    for end in ends:
        os.close(end)
    assert done.returncode == 2 and "not for a terminal" in done.stderr


@pytest.mark.parametrize("name, made", [
    ("-a b:c 100%s%n.png", None), ("50%done.jpg", None), ("-y.mp4", None), ("pipe:1 $(a) '%03d'.gif", None),
    ("-%s %d/a: 5% %02d.png", "-%s %d/a: 5% 00.png"),
])
def test_a_name_is_only_a_name(name, made):
    frames = ["--frames", "0:1"] if made or name.endswith((".mp4", ".gif")) else []
    assert run("render", "aurora", "-o", name, "--size", "16x16", *frames).stdout == ""
    written = [str(path) for path in Path().rglob("*") if path.is_file() and path.stat().st_size]
    assert written == [made or name]


def old_file(name):
    """Makes out/NAME, and returns a check that the folder is as it was."""
    path = Path("out", name)
    path.parent.mkdir()
    path.write_text("old")
    return lambda: os.listdir("out") == [name] and path.read_bytes() == b"old"


def test_a_missing_ffmpeg_is_named(monkeypatch):
    is_untouched = old_file("a.mp4")
    monkeypatch.setenv("PATH", "nowhere")
    assert "ffmpeg was not found" in one_line(run("render", "aurora", "-o", "out/a.mp4", status=1))
    assert is_untouched()


@pytest.mark.parametrize("script, said", [
    ("seq 5000 >&2; echo No encoder >&2; exit 1", "failed, saying:\n4998\n4999\n5000\nNo encoder\n"),
    ("cat >&3; echo Error writing trailer >&2", "failed, saying:\nError writing trailer\n"),
    ("cat >&3; exit 7", "ended early with status 7, and said nothing\n"),
    ("exit 0", "ended early with status 0, and said nothing\n"),
    ("kill -KILL $$", "was ended by a signal: Killed\n"),
], ids=["at once", "complains", "at the end", "reads nothing", "killed"])
def test_a_failing_ffmpeg_is_reported_with_its_last_words(script, said, monkeypatch):
    is_untouched = old_file("a.mp4")
    fake_ffmpeg(monkeypatch, script)
    done = run("render", "aurora", "-o", "out/a.mp4", "--size", "64x64", status=1)
    assert done.stderr == f"noisescape: out/a.mp4: ffmpeg {said}" and is_untouched()


def test_an_unwritable_output_is_one_clear_line_before_any_drawing():
    os.mkdir("folder.png")
    Path("file").touch()
    for name in "folder.png", "file/a.png", "missing/a.exr", "missing/a.mp4":
        done = run("render", "ink", "-o", name, "--size", "4096x1024", "--samples", 1024, status=1)
        assert f"{name}: cannot write" in one_line(done)
    assert "file/f: cannot make the folder" in one_line(run("render", "ink", "-o", "file/f/%d.png", status=1))


@pytest.mark.parametrize("name, arguments", [
    ("a.png", ""), ("a.png", "--depth 16"), ("a.jpg", "--size 4000x2000"), ("a.exr", ""),
    ("a.png", "--sheet"), ("%d.png", ""), ("a.mov", "--codec lossless --frames :2"),
])
def test_a_disk_that_fills_leaves_the_old_file_and_nothing_else(name, arguments):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (200000, 200000))

    is_untouched = old_file(name.replace("%d", "0"))
    done = run("render", "aurora", "-o", f"out/{name}", *arguments.split(), status=1, preexec_fn=limit_files)
    assert done.stderr.startswith("noisescape: out/") and "File too large" in done.stderr and is_untouched()


@pytest.mark.parametrize("name", ["a.png", "a.jpg", "a.exr", "a.gif"])
def test_a_disk_with_no_room_for_the_last_bytes_is_an_error(name):
    os.symlink("/dev/full", name)
    done = run("render", "aurora", "-o", name, "--size", "2x2", "--set", "time.loop=0.1", status=1)
    assert "No space left" in done.stderr


@contextmanager
def started(arguments, **more):
    with subprocess.Popen([PROGRAM, "render", "aurora", *arguments.split()], start_new_session=True,
                          stderr=subprocess.PIPE, text=True, preexec_fn=default_signals, **more) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def test_a_closed_pipe_ends_the_render_with_one_line():
    with started("-o - --size 64x64 --duration 1e6", stdout=subprocess.PIPE) as process:
        process.stdout.buffer.read(100)
        process.stdout.close()
        assert process.wait(PATIENCE) == 1
        assert process.stderr.read() == "noisescape: cannot write to standard output: Broken pipe\n"


def is_writing(process, least_bytes):
    for link in Path(f"/proc/{process.pid}/fd").iterdir():
        with suppress(FileNotFoundError):
            if link.readlink().parent == Path("out").resolve() and link.stat().st_size >= least_bytes:
                return True
    return False


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL], ids=lambda s: s.name)
@pytest.mark.parametrize("name, arguments, least_bytes", [
    ("a.png", "--size 30000x30000", 1),
    ("a.png", "--size 2000x1000 --samples 1024", 0),
    ("a.mp4", "--size 64x64 --duration 1e6", 1),
], ids=["poster", "many samples", "video"])
def test_an_interrupted_render_leaves_the_old_file_and_nothing_else(name, arguments, least_bytes, ending):
    is_untouched = old_file(name)
    with started(f"-o out/{name} {arguments}") as process:
        wait_for(lambda: is_writing(process, least_bytes), "the unfinished file")
        # Ctrl+C reaches ffmpeg too. The others leave it to the program.
        (os.killpg if ending == signal.SIGINT else os.kill)(process.pid, ending)
        assert process.wait(PATIENCE) == -ending and process.stderr.read() == ""
    assert is_untouched()
