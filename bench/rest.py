#!/usr/bin/python3 -B
"""What a still picture and a covered wallpaper cost, as a share of one core, under Xvfb.

It needs scripts/setup test. NOISESCAPE names the program, if it is not build/noisescape.
"""
import os
import time
from pathlib import Path

from player_timing import private_desktop, verdict

SETTLING_SECONDS, SECONDS, MOST_PERCENT = 6, 5, 1
STILL = ["--set", "time.speed=0"]
CASES = {
    "A still pattern": ["aurora", *STILL],
    "A still terrain": ["island", *STILL],
    "A still pattern in a show": ["aurora", "lava", "--every", "600", *STILL],
    "A moving wallpaper, covered": ["aurora", "--wallpaper"],
}


def processor_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().split()
    return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


def percent_of_a_core(arguments: list[str]) -> float:
    with private_desktop() as desktop:
        pid = desktop.play(*arguments, pace=()).process.pid
        if "--wallpaper" in arguments:
            desktop.play("aurora", *STILL)
        time.sleep(SETTLING_SECONDS)
        before = processor_seconds(pid)
        time.sleep(SECONDS)
        return 100 * (processor_seconds(pid) - before) / SECONDS


def main() -> None:
    print("| The player at 1920 x 1080 | Share of a core |\n|---|---|")
    with private_desktop() as desktop:
        desktop.play("original")  # the very first start shows a hint, which fades
    for name, arguments in CASES.items():
        percent = percent_of_a_core(arguments)
        print(f"| {name} | {percent:.1f} %; {verdict(percent, MOST_PERCENT)} |", flush=True)


if __name__ == "__main__":
    main()
