#!/usr/bin/python3 -B
"""What the open panel adds to a frame at 1920 x 1080, under Xvfb. It needs scripts/setup test.

Runs with the panel hidden and open take turns.
The arguments are presets. NOISESCAPE names the program, if it is not build/noisescape.
"""
import argparse
import os
import statistics
import tempfile
import time
from pathlib import Path

from live_output import COUNTER, PROGRAM, SETTLING_SECONDS, Desktop, wait_for

MOST_PERCENT = 10


def frame_milliseconds(desktop: Desktop, preset: str, seconds: float, shows_panel: bool) -> float:
    log = Path("player.log")
    with log.open("w") as file:
        # A kiosk shows no hint, and its --fps is beyond reach, so that only the work sets the pace.
        player = desktop.start(PROGRAM, preset, "--kiosk", "--fps", 1000, stderr=file, environment=COUNTER)
    wait_for(lambda: "Playing" in log.read_text(), "the player")
    if shows_panel:
        desktop.press("ctrl+shift+space")
    time.sleep(2 * SETTLING_SECONDS + seconds)
    player.terminate()
    player.wait()
    rates = [float(word) for word in Path("fps").read_text().split()]
    return 1000 / statistics.median(rates[2 * SETTLING_SECONDS:])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("presets", nargs="*", default=["aurora"])
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=4)
    options = parser.parse_args()
    print("| A frame at 1920 x 1080 | Panel hidden | Open | Added |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["XDG_CONFIG_HOME"] = folder
        desktop = Desktop((1920, 1080))
        try:
            for preset in options.presets:
                rounds = [[frame_milliseconds(desktop, preset, options.seconds, shows_panel)
                           for shows_panel in (False, True)] for _ in range(options.rounds)]
                hidden, shown = map(statistics.median, zip(*rounds))
                percent = 100 * (shown / hidden - 1)
                verdict = "met" if percent < MOST_PERCENT else "MISSED"
                print(f"| {preset} | {hidden:.1f} ms | {shown:.1f} ms | {percent:.0f} %; "
                      f"under {MOST_PERCENT}: {verdict} |", flush=True)
        finally:
            desktop.close()


if __name__ == "__main__":
    main()
