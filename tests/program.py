"""Runs the program under test."""
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = os.environ.get("NOISESCAPE", str(ROOT / "build" / "noisescape"))


def run(*arguments, status=0, **options):
    options.setdefault("text", True)
    done = subprocess.run([PROGRAM, *map(str, arguments)], capture_output=True, timeout=300, **options)
    assert done.returncode == status, done.stderr
    return done


def sampled(cases, sample):
    """For parametrize(): the cases that are not in the sample are left to the exhaustive tests."""
    return [pytest.param(case, marks=() if case in sample else pytest.mark.exhaustive) for case in cases]


def one_line(done):
    assert done.stdout == "" and len(done.stderr.splitlines()) == 1, done.stderr
    return done.stderr


def peak_megabytes(*arguments):
    """The most memory that the program held. A process inherits its parent's peak, so a small one asks."""
    script = ("import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True);"
              "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)")
    usual = {**os.environ, "GLIBC_TUNABLES": ""}
    kilobytes = subprocess.check_output([sys.executable, "-c", script, PROGRAM, *arguments], env=usual)
    return int(kilobytes) * 1024 / 1e6


def fake_ffmpeg(monkeypatch, script):
    Path("programs").mkdir()
    Path("programs/ffmpeg").write_text(f"#!/bin/sh\n{script}\n")
    Path("programs/ffmpeg").chmod(0o755)
    monkeypatch.setenv("PATH", str(Path("programs").resolve()), prepend=":")


def sets(keys):
    """{"color.hue": 30} as command line arguments."""
    return [word for key, value in keys.items() for word in ("--set", f"{key}={value}")]


def read_picture(path):
    return np.asarray(Image.open(path).convert("RGB")).astype(int)


def write_preset(keys, name="preset.ini"):
    Path(name).write_text("".join(f"{key} = {value}\n" for key, value in keys.items()))
    return name


def render(preset, *arguments, size=(96, 64)):
    """Rows from the top, as whole numbers from 0 to 255. `preset` is a name, a path, or a dict of keys."""
    if isinstance(preset, dict):
        preset = write_preset(preset)
    run("render", preset, "-o", "rendered.png", "--size", "%dx%d" % size, *arguments)
    return read_picture("rendered.png")


def raw_frames(preset, *arguments, size=(96, 64), kind=np.uint8):
    """What `-o -` prints, as frames of rows from the top."""
    if isinstance(preset, dict):
        preset = write_preset(preset)
    done = run("render", preset, "-o", "-", "--size", "%dx%d" % size, *arguments, text=False)
    return np.frombuffer(done.stdout, kind).reshape(-1, size[1], size[0], 3).astype(int)


def decode(path, pixels, *options):
    """The bytes that ffmpeg reads from a file, in one of its pixel formats. It must not complain."""
    done = subprocess.run(["ffmpeg", "-v", "error", "-i", f"file:{path}", *options, "-f", "rawvideo",
                           "-pix_fmt", pixels, "-"], stdin=subprocess.DEVNULL, capture_output=True)
    assert done.returncode == 0 and not done.stderr, done.stderr
    return done.stdout


def sample(points, keys):
    lines = "".join("%r %r %r\n" % tuple(point) for point in np.asarray(points).tolist())
    return np.array(run("sample", *sets(keys), input=lines).stdout.split(), float)


def shown(preset, *arguments):
    """What `show` prints, as {"color.hue": "30"}."""
    keys, section = {}, ""
    for line in run("show", preset, *arguments).stdout.splitlines():
        if line.startswith("["):
            section = line[1:-1] + "."
        elif line:
            name, _, value = line.partition(" = ")
            keys[section + name] = value
    return keys
