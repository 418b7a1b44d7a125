#!/usr/bin/python3 -B
"""Whether a gallery of 1,000 presets holds the picture, at 1920 x 1080 under Xvfb.

It sets the frames after the click on Gallery, with no thumbnail cached, against those before it.
It needs scripts/setup test. NOISESCAPE names the program, if it is not build/noisescape.
"""
import argparse
import os
import statistics
import threading
import time
from pathlib import Path

from player_timing import ROOT, Player, frame_counter, private_desktop, verdict

PRESETS, SETTLING_SECONDS, MOST_RATIO = 1000, 2, 3
MODELS = ["chrome", "highlands", "wormhole", "caustics", "strands", "sorbet", "orion", "ebru"]


def write_presets(folder: Path) -> None:
    folder.mkdir(parents=True)
    for number in range(PRESETS):
        text = (ROOT / "presets" / f"{MODELS[number % len(MODELS)]}.ini").read_text()
        (folder / f"look-{number:04}.ini").write_text(f"{text}\n; copy {number}\n")


def note_frames(moments: list[float]) -> None:
    with open(os.open("fps", os.O_RDWR)) as lines:
        for _ in lines:
            moments.append(time.monotonic())


def intervals(moments: list[float], start: float, end: float) -> list[float]:
    """In milliseconds, of the frames that end within this time."""
    return [1000 * (after - before) for before, after in zip(moments, moments[1:]) if start < after <= end]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=8)
    seconds = parser.parse_args().seconds
    with private_desktop() as desktop:
        os.environ["XDG_CACHE_HOME"] = os.path.abspath("cache")
        write_presets(Path("config/noisescape/presets"))
        os.mkfifo("fps")  # the processes that draw the thumbnails open it too, and would empty a file
        moments: list[float] = []
        threading.Thread(target=note_frames, args=[moments], daemon=True).start()
        player = Player(desktop, "aurora", environment=frame_counter(0))
        player.wait_to_say("Playing")
        place = player.panel.open().find("Gallery").at()
        time.sleep(SETTLING_SECONDS + seconds)
        click = time.monotonic()
        desktop.click(place)
        player.panel.wait_to_show("look-0000/tile")
        listed = time.monotonic()
        time.sleep(seconds)
        before = intervals(moments, click - seconds, click)
        after = intervals(moments, click, time.monotonic())
        drawn = len(list(Path("cache/noisescape/thumbnails").glob("*.png")))
    ratio = max(after) / statistics.median(before)
    print(f"| A gallery of {PRESETS:,} presets over `aurora` | Before | After the click |\n|---|---|---|")
    for name, measure in ("The median frame", statistics.median), ("The longest frame", max):
        print(f"| {name} | {measure(before):.0f} ms | {measure(after):.0f} ms |")
    print(f"| The tiles show | | in {1000 * (listed - click):.0f} ms; {drawn} are drawn in {seconds:g} s |")
    print(f"| The longest frame, against the median before | | {ratio:.2f} times; "
          f"{verdict(ratio, MOST_RATIO)} |")


if __name__ == "__main__":
    main()
