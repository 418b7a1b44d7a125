#!/usr/bin/python3 -B
"""What a still picture and a covered wallpaper cost, as a share of one core, under Xvfb.

It needs scripts/setup test. NOISESCAPE names the program, if it is not build/noisescape.
"""
import os
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
os.environ["NOISESCAPE"] = os.path.abspath(os.environ.get("NOISESCAPE", ROOT / "build/noisescape"))
sys.path.insert(0, str(ROOT / "tests"))

from desktop import Desktop  # noqa: E402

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
    desktop = Desktop((1920, 1080))
    try:
        pid = desktop.play(*arguments, pace=()).process.pid
        if "--wallpaper" in arguments:
            desktop.play("aurora", *STILL)
        time.sleep(SETTLING_SECONDS)
        before = processor_seconds(pid)
        time.sleep(SECONDS)
        return 100 * (processor_seconds(pid) - before) / SECONDS
    finally:
        desktop.close()


def main() -> None:
    print("| The player at 1920 x 1080 | Share of a core |\n|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["XDG_CONFIG_HOME"] = folder
        for name, arguments in CASES.items():
            percent = percent_of_a_core(arguments)
            verdict = "met" if percent < MOST_PERCENT else "MISSED"
            print(f"| {name} | {percent:.1f} %; under {MOST_PERCENT}: {verdict} |", flush=True)


if __name__ == "__main__":
    main()
