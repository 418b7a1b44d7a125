"""The benchmark runs, and cannot be won without drawing noise. No time is judged here."""
import subprocess
from pathlib import Path

import pytest

from program import PROGRAM


def benchmark(noise, part="frame"):
    Path("rival.glsl").write_text("float snoise(vec3 p) { return %s; }" % noise)
    program = Path(PROGRAM).parent / "bench/benchmark"
    command = [program, "--webgl-noise", "rival.glsl", "--rounds", "1", part]
    return subprocess.run(command, capture_output=True, text=True, timeout=300)


def test_every_contestant_gets_a_time_and_a_ratio():
    done = benchmark("sin(5.0 * p.x + p.z) * cos(4.0 * p.y)")
    assert done.returncode == 0, done.stderr
    table = (line.split("|") for line in done.stdout.splitlines()[4:])
    rows = {cells[1].strip(): cells[2:] for cells in table}
    for name in ("simplex, fragment", "simplex, compute", "an empty pass"):
        ratio = float(rows["webgl-noise"][0]) / float(rows[name][0])
        assert float(rows[name][2].split()[0]) == pytest.approx(ratio, rel=0.1, abs=0.01)


def test_every_kind_of_switch_gets_a_verdict():
    done = benchmark("0.0", "switch")
    assert done.returncode == 0 and done.stdout.count("at most 3") == 3, done.stderr


@pytest.mark.parametrize("noise", ["0.3", "sin(5.0 * p.x)", "fract(sin(p.x * 999.0 + p.z) * 999.0)"],
                         ids=["flat", "still", "static"])
def test_a_contestant_that_draws_no_noise_is_refused(noise):
    done = benchmark(noise)
    assert done.returncode == 1 and "webgl-noise: did not draw noise" in done.stderr
