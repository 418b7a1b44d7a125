"""Usage, exit status, and what happens when the machine lets us down."""
import os
import subprocess
from pathlib import Path

import pytest

from program import PROGRAM, one_line, read_picture, run


@pytest.mark.parametrize("arguments, said", [
    ("render aurora -o a.png --sise 2x2", "unknown option --sise; the nearest is --size"),
    ("render aurora -o a.png --size 640x", "expected a whole number"),
    ("render aurora -o a.png --size 65537x1", "outside the range 1 to 65536"),
    ("render aurora -o a.png --size 0x5", "outside the range 1 to 65536"),
    ("render aurora -o a.png --time 2e9", "outside the range"),
    ("render aurora -o a.png --path vertex", "fragment or compute"),
    ("render aurora -o", "-o needs a value"),
    ("render aurora", "-o picture.png"),
    ("render -o a.png", "a preset is missing"),
    ("show aurora lava", "one argument too many"),
    ("show aurora --window 2x2", "not an option of this command"),
    ("show aurora --set hue", "KEY=VALUE"),
    ("render aurora -o a.png --bright", "unknown option --bright; --help lists all"),
    ("rendr aurora", "the nearest is 'render'"),
])
def test_wrong_usage_is_named_and_exits_2(arguments, said):
    assert said in one_line(run(*arguments.split(), status=2))
    assert os.listdir() == []


def test_a_bad_assignment_is_named():
    said = one_line(run("show", "ink", "--set", "color.hu=1", status=1))
    assert "--set: unknown key 'color.hu'; the nearest is 'color.hue'" in said


def test_help_names_every_command_and_each_has_its_own():
    overview = run("--help").stdout
    for command in "play render sample presets params show check info".split():
        assert command in overview and "--quiet" in run(command, "--help").stdout
    assert "--size" in run("render", "-h").stdout and "--size" not in run("show", "-h").stdout


def test_info_names_the_renderer_and_the_path():
    said = dict(line.partition(": ")[::2] for line in run("info").stdout.splitlines())
    assert run("--version").stdout == f"noisescape {said['version']}\n"
    assert said["renderer"] and said["path"] in ("fragment", "compute")
    assert said["monitors"].startswith("none")
    assert "path: fragment" in run("info", "--path=fragment").stdout


def test_render_is_silent_and_full_hd_by_default():
    done = run("render", "original", "-o", "a.png")
    assert done.stdout + done.stderr == "" and read_picture("a.png").shape == (1080, 1920, 3)


def test_no_opengl_is_one_clear_line(monkeypatch):
    monkeypatch.setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "none.json")
    assert "OpenGL 3.3 or OpenGL ES 3.1" in one_line(run("render", "ink", "-o", "a.png", status=1))
    assert os.listdir() == []


def test_an_old_opengl_is_one_clear_line(monkeypatch):
    monkeypatch.setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "/usr/share/glvnd/egl_vendor.d/50_mesa.json")
    monkeypatch.setenv("MESA_GL_VERSION_OVERRIDE", "3.2")
    monkeypatch.setenv("MESA_GLES_VERSION_OVERRIDE", "3.0")
    assert "OpenGL 3.3 or OpenGL ES 3.1" in one_line(run("render", "ink", "-o", "a.png", status=1))


def test_writing_follows_a_link_and_keeps_the_mode():
    Path("real.png").touch(0o600)
    os.symlink("real.png", "link.png")
    run("render", "ink", "-o", "link.png", "--size", "4x3")
    assert os.path.islink("link.png") and read_picture("real.png").shape == (3, 4, 3)
    assert os.stat("real.png").st_mode & 0o777 == 0o600


def test_a_full_standard_output_is_an_error():
    with open("/dev/full", "w") as full:
        done = subprocess.run([PROGRAM, "show", "ink"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 1 and "standard output" in done.stderr
