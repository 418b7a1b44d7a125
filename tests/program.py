"""Runs the program under test."""
import os
import subprocess
from pathlib import Path

import numpy as np
from PIL import Image

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = os.environ.get("NOISESCAPE", str(ROOT / "build" / "noisescape"))


def run(*arguments, status=0, **options):
    options.setdefault("text", True)
    done = subprocess.run([PROGRAM, *map(str, arguments)], capture_output=True, timeout=300, **options)
    assert done.returncode == status, done.stderr
    return done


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
