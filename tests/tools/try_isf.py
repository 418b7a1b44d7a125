"""Renders every ISF generator and filter of a folder, lists those that fail, and draws contact sheets.

Usage: python3 tests/tools/try_isf.py FOLDER SHEETS_FOLDER

A filter runs as an effect over a picture. A flat picture, or a filter's unchanged one, is no success. Since many
files do nothing at their defaults, those get more tries, each with other inputs.
"""
import random
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

PROGRAM = Path(__file__).resolve().parents[2] / "build/noisescape"
WIDTH, HEIGHT, COLUMNS, ROWS, TRIES = 192, 108, 10, 9, 6
UNDER = ["lava", "--set", "pattern.contours=4"]


def run(*arguments):
    done = subprocess.run([PROGRAM, *arguments, "--quiet"], capture_output=True, timeout=120)
    if done.returncode:
        raise RuntimeError(done.stderr.decode(errors="replace").splitlines()[0])
    return done.stdout


def draw(arguments):
    raw = run("render", *arguments, "-o", "-", "--size", f"{WIDTH}x{HEIGHT}", "--fps", "8", "--frames", "11:12")
    return np.frombuffer(raw, np.uint8).reshape(HEIGHT, WIDTH, 3)


def other_inputs(arguments, chance):
    for key, accepts in re.findall(r"^(\w+\.input\.\w+) +(.*); default", run("params", *arguments).decode(), re.M):
        span = re.search(r" from (\S+) to (\S+)$", accepts)
        if "path" in accepts or "color" in accepts:
            continue
        if span:
            low, high = (float(end) if abs(float(end)) < 1e9 else usual for end, usual in zip(span.groups(), (0, 1)))
            value = chance.uniform(low, high)
            value = round(value) if "whole" in accepts else value
        else:
            value = chance.choice(re.split(", | or ", accepts))
        yield from ("--set", f"{key}={value}")


def attempt(path, under):
    """A verdict, and a picture or None."""
    is_filter = '"inputImage"' in path.read_text(errors="replace")
    arguments = [*UNDER, "--set", f"effect.file={path}"] if is_filter else [path]
    chance = random.Random(1)
    try:
        for number in range(TRIES):
            picture = draw(arguments + (list(other_inputs(arguments, chance)) if number else []))
            is_flat = np.ptp(picture, axis=(0, 1)).max() <= 2 and (is_filter or picture.max() <= 2)
            if not is_flat and np.mean(abs(picture - under) > 3) > 0.002:
                return ("with other inputs" if number else "at its defaults"), picture
        return ("FAILED: flat" if is_flat else "FAILED: unchanged"), picture
    except (RuntimeError, subprocess.TimeoutExpired) as error:
        return f"FAILED: {error}", None


def save_sheet(cells, path):
    sheet = Image.new("RGB", (COLUMNS * WIDTH, ROWS * (HEIGHT + 12)))
    for i, (name, picture) in enumerate(cells):
        x, y = i % COLUMNS * WIDTH, i // COLUMNS * (HEIGHT + 12)
        ImageDraw.Draw(sheet).text((x + 2, y + HEIGHT), name.encode("ascii", "replace").decode())
        if picture is not None:
            sheet.paste(Image.fromarray(picture), (x, y))
    sheet.save(path)


def main(folder, sheets):
    paths = [path for path in sorted(folder.rglob("*.fs")) if b'"startImage"' not in path.read_bytes()]
    under = draw(UNDER).astype(int)
    with ThreadPoolExecutor(2) as pool:
        verdicts, pictures = zip(*pool.map(lambda path: attempt(path, under), paths))
    sheets.mkdir(parents=True, exist_ok=True)
    cells = [(path.stem, picture) for path, picture in zip(paths, pictures)]
    for first in range(0, len(cells), COLUMNS * ROWS):
        save_sheet(cells[first:first + COLUMNS * ROWS], sheets / f"{first // (COLUMNS * ROWS)}.jpg")
    for path, verdict in zip(paths, verdicts):
        if verdict.startswith("FAILED"):
            print(f"{path.name}: {verdict}")
    plain, other = verdicts.count("at its defaults"), verdicts.count("with other inputs")
    print(f"{plain + other} of {len(paths)} draw: {plain} at their defaults, and {other} with other inputs")
    return plain + other < 0.98 * len(paths)


if __name__ == "__main__":
    sys.exit(main(*map(Path, sys.argv[1:])) if len(sys.argv) == 3 else __doc__)
