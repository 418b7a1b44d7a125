#!/usr/bin/python3 -B
"""What the open panel adds to a frame at 1920 x 1080, under Xvfb. It needs scripts/setup test.

Runs with the panel hidden and open take turns.
The arguments are presets. NOISESCAPE names the program, if it is not build/noisescape.
"""
from player_timing import Desktop, frame_rate, verdict, without_and_with

MOST_PERCENT = 10


def frame_milliseconds(desktop: Desktop, preset: str, seconds: float, shows_panel: bool) -> float:
    # A kiosk shows no hint, and its --fps is beyond reach, so that only the work sets the pace.
    return 1000 / frame_rate(desktop, [preset, "--kiosk", "--fps", "1000"], seconds,
                             ("ctrl+shift+space",) if shows_panel else ())


def main() -> None:
    results = without_and_with(__doc__, ["aurora"], frame_milliseconds)
    print("| A frame at 1920 x 1080 | Panel hidden | Open | Added |\n|---|---|---|---|")
    for preset, hidden, shown in results:
        added = 100 * (shown / hidden - 1)
        print(f"| {preset} | {hidden:.1f} ms | {shown:.1f} ms | {added:.0f} %; "
              f"{verdict(added, MOST_PERCENT)} |")


if __name__ == "__main__":
    main()
