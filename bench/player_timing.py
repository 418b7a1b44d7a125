"""What the benchmarks of the real player share: a private 1080p desktop, and its frame rate."""
import argparse
import contextlib
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = os.environ["NOISESCAPE"] = os.path.abspath(os.environ.get("NOISESCAPE", ROOT / "build/noisescape"))
sys.path.insert(0, str(ROOT / "tests"))

from desktop import Desktop, Player, wait_for  # noqa: E402, F401


@contextlib.contextmanager
def private_desktop() -> Iterator[Desktop]:
    """Works in an empty folder, away from the user's own presets."""
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["XDG_CONFIG_HOME"] = f"{folder}/config"
        with contextlib.closing(Desktop((1920, 1080))) as desktop:
            yield desktop


def frame_counter(period: int) -> dict[str, str]:
    """Mesa's overlay, unseen, writes a line to the file "fps" every so many seconds, or frame if 0."""
    return {"GALLIUM_HUD": "fps", "GALLIUM_HUD_VISIBLE": "false", "GALLIUM_HUD_PERIOD": str(period),
            "GALLIUM_HUD_DUMP_DIR": "."}


def frame_rate(desktop: Desktop, arguments: list[str], seconds: float, keys: tuple[str, ...] = ()) -> float:
    """The median, once it has settled after these keys. cat reads what it writes."""
    settling, log = 2, Path("player.log")
    with log.open("w") as file:
        player = desktop.start(PROGRAM, *arguments, stdout=subprocess.PIPE, stderr=file,
                               environment=frame_counter(1))
    desktop.start("cat", stdin=player.stdout, stdout=subprocess.DEVNULL)
    player.stdout.close()
    wait_for(lambda: "Playing" in log.read_text(), "the player")
    for key in keys:
        desktop.press(key)
    time.sleep(settling + seconds)
    player.terminate()
    player.wait()
    return statistics.median(map(float, Path("fps").read_text().split()[settling:]))


def without_and_with(description: str, presets: list[str],
                     measure: Callable[[Desktop, str, float, bool], float]) -> list[tuple[str, float, float]]:
    """Measures each preset of the command line with something off and on, in turns, and gives the medians."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("presets", nargs="*", default=presets)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=4)
    options = parser.parse_args()
    results = []
    with private_desktop() as desktop:
        for preset in options.presets:
            rounds = [[measure(desktop, preset, options.seconds, is_on) for is_on in (False, True)]
                      for _ in range(options.rounds)]
            off, on = map(statistics.median, zip(*rounds))
            results.append((preset, off, on))
    return results


def verdict(value: float, limit: float) -> str:
    return f"under {limit}: {'met' if value < limit else 'MISSED'}"
