"""Renders every ISF generator and filter of a folder, lists those that fail, and draws contact sheets.

Usage: python3 tests/tools/try_isf.py FOLDER SHEETS_FOLDER

A filter runs as an effect over a picture. A flat picture, or a filter's unchanged one, is no success.
Many files do nothing at their defaults, so those get more tries: random inputs, then a translucent picture.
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
WIDTH, HEIGHT, COLUMNS, ROWS, TRIES = 192, 108, 10, 9, 12
UNDER = ["lava", "--set", "pattern.contours=4"]


def run(*arguments):
    done = subprocess.run([PROGRAM, *arguments, "--quiet"], capture_output=True, timeout=120)
    if done.returncode:
        raise RuntimeError(done.stderr.decode(errors="replace").splitlines()[0])
    return done.stdout


def draw(arguments):
    raw = run("render", *arguments, "-o", "-", "--size", f"{WIDTH}x{HEIGHT}",
              "--fps", "8", "--frames", "11:12")
    return np.frombuffer(raw, np.uint8).reshape(HEIGHT, WIDTH, 3)


def other_value(accepts, chance):
    span = re.search(r" from (\S+) to (\S+)$", accepts)
    if "color" in accepts:
        return " ".join(str(chance.random()) for _ in range(4))
    if not span:
        return chance.choice(re.split(", | or ", accepts))
    low, high = map(float, span.groups())
    unbounded = HEIGHT if "2 numbers" in accepts else 1  # such a point counts in pixels
    low, high = (low if low > -1e9 else 0), (high if high < 1e9 else unbounded)
    numbers = [chance.uniform(low, high) for _ in range(2 if "2 numbers" in accepts else 1)]
    return " ".join(str(round(number) if "whole" in accepts else number) for number in numbers)


def other_inputs(arguments, chance):
    rows = re.findall(r"^(\w+\.input\.\w+) +(.*); default", run("params", *arguments).decode(), re.M)
    for key, accepts in rows:
        if "path" not in accepts:
            yield from ("--set", f"{key}={other_value(accepts, chance)}")


def tries(path, is_filter, veil):
    """Each with the picture that an idle filter would leave."""
    arguments = [*UNDER, "--set", f"effect.file={path}"] if is_filter else [path]
    yield arguments, "at its defaults", None
    chance = random.Random(1)
    for _ in range(TRIES):
        yield arguments + list(other_inputs(arguments, chance)), "with other inputs", None
    if is_filter:
        pixels = np.asarray(Image.open(veil)).astype(int)
        over_black = pixels[..., :3] * pixels[..., 3:] // 255
        yield [path, "--set", f"shader.input.inputImage={veil}"], "with other inputs", over_black


def attempt(path, under, veil):
    """A verdict, and a picture or None."""
    is_filter = b'"inputImage"' in path.read_bytes()
    try:
        for arguments, verdict, idle in tries(path, is_filter, veil):
            picture = draw(arguments)
            ground = picture[0, 0].astype(int) if is_filter else 0
            is_flat = np.mean(abs(picture - ground) > 3) < 0.001
            if not is_flat and np.mean(abs(picture - (under if idle is None else idle)) > 3) > 0.002:
                return verdict, picture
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
    sheets.mkdir(parents=True, exist_ok=True)
    veil = sheets / "veil.png"
    alpha = np.broadcast_to(np.linspace(0, 255, WIDTH), (HEIGHT, WIDTH))
    Image.fromarray(np.dstack([under, alpha]).astype(np.uint8)).save(veil)
    with ThreadPoolExecutor(2) as pool:
        verdicts, pictures = zip(*pool.map(lambda path: attempt(path, under, veil), paths))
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
