"""The benchmark runs, and cannot be won without drawing noise. No time is judged here."""
import runpy
import subprocess
from pathlib import Path

import pytest

from program import PROGRAM, ROOT

pytestmark = pytest.mark.usefixtures("optimized")


def benchmark(noise, part="frame"):
    Path("rival.glsl").write_text("float snoise(vec3 p) { return %s; }" % noise)
    program = Path(PROGRAM).parent / "bench/benchmark"
    command = [program, "--webgl-noise", "rival.glsl", "--rounds", "1", part]
    return subprocess.run(command, capture_output=True, text=True, timeout=300)


def test_every_candidate_gets_a_time_and_a_ratio():
    done = benchmark("sin(5.0 * p.x + p.z) * cos(4.0 * p.y)")
    assert done.returncode == 0, done.stderr
    table = (line.split("|") for line in done.stdout.splitlines()[4:])
    rows = {cells[1].strip(): cells[2:] for cells in table}
    for name in ("simplex, fragment", "simplex, compute", "an empty pass"):
        ratio = float(rows["webgl-noise"][0]) / float(rows[name][0])
        assert float(rows[name][2].split()[0]) == pytest.approx(ratio, rel=0.1, abs=0.01)


@pytest.mark.exhaustive
def test_every_kind_of_switch_gets_a_verdict():
    done = benchmark("0.0", "switch")
    assert done.returncode == 0 and done.stdout.count("at most 3") == 4, done.stderr


@pytest.mark.parametrize("noise", ["0.3", "sin(5.0 * p.x)", "fract(sin(p.x * 999.0 + p.z) * 999.0)"],
                         ids=["flat", "still", "static"])
def test_a_candidate_that_draws_no_noise_is_refused(noise):
    done = benchmark(noise)
    assert done.returncode == 1 and "webgl-noise: did not draw noise" in done.stderr


def test_against_tells_changed_looks_from_the_same_and_the_new():
    """The earlier library is today's, with two of its embedded presets changed."""
    build = Path(PROGRAM).parent
    library = (build / "libnoisescape.so").read_bytes()
    for old, new in ((b"seed = 11\noctaves = 5", b"seed = 12\noctaves = 5"),
                     (b"presets/gold.ini", b"presets/gild.ini")):
        assert library.count(old) == 1
        library = library.replace(old, new)
    Path("earlier.so").write_bytes(library)
    said = subprocess.check_output([build / "bench/against", "./earlier.so", "--rounds", "1",
                                    "--height", "360", "aurora", "gold", "original"], text=True)
    table = (line.replace("|", " ").split() for line in said.splitlines()[4:7])
    rows = {cells[0]: cells[1:] for cells in table}
    assert rows["gold"] == ["new"] and rows["original"][:4] == ["same", "0.000", "0", "0.00"]
    assert rows["aurora"][0] == "CHANGED" and said.endswith("Looks that changed: aurora\n")
    then, now, ratio = map(float, rows["aurora"][4:])
    assert ratio == pytest.approx(now / then, rel=0.2, abs=0.01)


def test_against_refuses_what_is_no_commit():
    done = subprocess.run([ROOT / "bench/run", "--against", "no-such-commit"], capture_output=True, text=True)
    assert done.returncode == 2 and "'no-such-commit' is none" in done.stderr


def listing(source, code):
    return (f"SHADER KEY\n  source_blake3 = {{{source}, 0x00000000}}\n\n"
            f"Compute Shader:\nmain:\nBB0_0:\n{code}\n"
            "*** SHADER STATS ***\nSGPRS: 80\nVGPRS: 40\nSpilled VGPRs: 0\nMax Waves: 10\n")


def test_amds_counts_take_each_source_once_and_weigh_the_slow_instructions():
    counts = runpy.run_path(ROOT / "bench/amd_counts.py")
    ours = listing("0x00000a00", """v_mul_lo_u32 v0, v1, v2
        v_mul_u32_u24_e32 v0, v1, v2
        s_mul_i32 s0, s1, s2
        BB0_1:
        v_rcp_f32_e32 v0, v1
        BB0_2:
        v_fmac_f32_e32 v0, v1, v2
        image_store v[0:3], v[4:5], s[0:7]
        s_cbranch_scc1 ""
        s_cbranch_scc1 ""
        v_mov_b32_e32 v0, v1""")
    shader, = counts["read_shaders"](listing("0x00000000", "v_mov_b32_e32 v0, v1") + ours + ours)
    assert (shader.instructions, shader.quarter_rate, shader.cycles) == (5, 2, 11)
    assert shader.cycles_a_pixel == 1 + 4 / 8 + 6 / 64
    assert (shader.stage, shader.registers, shader.waves) == ("compute", 40, 10)
    with pytest.raises(counts["Failure"]):
        counts["read_shaders"](ours.replace("Max Waves", "Waves"))
