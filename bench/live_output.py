#!/usr/bin/python3 -B
"""What --output - takes from the player's frame rate at 1920 x 1080, under Xvfb. It needs scripts/setup test.

Runs with and without the output take turns; cat is the reader.
The arguments are presets. NOISESCAPE names the program, if it is not build/noisescape.
"""
from player_timing import Desktop, frame_rate, verdict, without_and_with

MOST_PERCENT = 15


def frames_a_second(desktop: Desktop, preset: str, seconds: float, sends: bool) -> float:
    return frame_rate(desktop, [preset, "-o", "-"] if sends else [preset], seconds)


def main() -> None:
    results = without_and_with(__doc__, ["original", "aurora", "island"], frames_a_second)
    print("| Live output, 30 frames a second | Without | With | Cost |\n|---|---|---|---|")
    for preset, plain, sending in results:
        cost = 100 * (1 - sending / plain)
        print(f"| {preset} | {plain:.1f} fps | {sending:.1f} fps | {cost:.0f} %; "
              f"{verdict(cost, MOST_PERCENT)} |")


if __name__ == "__main__":
    main()
