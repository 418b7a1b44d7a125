#!/usr/bin/python3 -B
"""What --output - takes from the player's frame rate at 1920 x 1080, under Xvfb. It needs scripts/setup test.

Runs with and without the output take turns; cat is the reader.
The arguments are presets. NOISESCAPE names the program, if it is not build/noisescape.
"""
import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
os.environ["NOISESCAPE"] = os.path.abspath(os.environ.get("NOISESCAPE", ROOT / "build/noisescape"))
sys.path.insert(0, str(ROOT / "tests"))

from desktop import Desktop, wait_for  # noqa: E402
from program import PROGRAM  # noqa: E402

SETTLING_SECONDS, MOST_PERCENT = 1, 15

# Mesa's overlay, unseen, writes the rate of each second to the file "fps".
COUNTER = {"GALLIUM_HUD": "fps", "GALLIUM_HUD_VISIBLE": "false", "GALLIUM_HUD_PERIOD": "1",
           "GALLIUM_HUD_DUMP_DIR": "."}


def frames_a_second(desktop: Desktop, preset: str, seconds: float, sends: bool) -> float:
    log = Path("player.log")
    with log.open("w") as file:
        player = desktop.start(PROGRAM, preset, *(("-o", "-") if sends else ()), stdout=subprocess.PIPE,
                               stderr=file, environment=COUNTER)
    desktop.start("cat", stdin=player.stdout, stdout=subprocess.DEVNULL)
    player.stdout.close()
    wait_for(lambda: "Playing" in log.read_text(), "the player")
    time.sleep(SETTLING_SECONDS + seconds)
    player.terminate()
    player.wait()
    rates = [float(word) for word in Path("fps").read_text().split()]
    return statistics.median(rates[SETTLING_SECONDS:])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("presets", nargs="*", default=["original", "aurora", "island"])
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=4)
    options = parser.parse_args()
    print("| Live output, 30 frames a second | Without | With | Cost |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["XDG_CONFIG_HOME"] = folder
        desktop = Desktop((1920, 1080))
        try:
            for preset in options.presets:
                rounds = [[frames_a_second(desktop, preset, options.seconds, sends)
                           for sends in (False, True)] for _ in range(options.rounds)]
                plain, sending = map(statistics.median, zip(*rounds))
                percent = 100 * (1 - sending / plain)
                verdict = "met" if percent < MOST_PERCENT else "MISSED"
                print(f"| {preset} | {plain:.1f} fps | {sending:.1f} fps | {percent:.0f} %; "
                      f"under {MOST_PERCENT}: {verdict} |", flush=True)
        finally:
            desktop.close()


if __name__ == "__main__":
    main()
