"""Choosing a GPU and a path, and the test that users run on theirs."""
import os
import re
import subprocess
from pathlib import Path

import pytest

from program import PROGRAM, one_line, render, run


@pytest.fixture(autouse=True)
def only_mesas_software(monkeypatch):
    monkeypatch.setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "/usr/share/glvnd/egl_vendor.d/50_mesa.json")
    monkeypatch.setenv("NOISESCAPE_GPU", "software")


def failed_checks(report):
    return set(re.findall(r"^FAILED (\w+ \w+),", report, re.M))


def test_the_self_test_passes_whatever_presets_the_user_has():
    Path("config/noisescape/presets").mkdir(parents=True)
    Path("config/noisescape/presets/aurora.ini").write_text("color.hue = 90\n")
    done = run("info", "--test")
    passed = set(re.findall(r"^ok +(.*?):", done.stdout, re.M))
    assert done.stderr == "" and "11 of 11 checks passed" in done.stdout
    assert {"noise perlin, fragment", "picture aurora, fragment", "picture aurora, compute"} <= passed
    assert {"island", "mobius", "shader"} <= {re.split("[ ,]", check)[1] for check in passed}
    assert re.search(r"fragment [\d.e+]+ ms, compute [\d.e+]+ ms", done.stdout)


@pytest.mark.exhaustive
def test_the_self_test_finds_a_driver_that_computes_wrongly(monkeypatch):
    """Mesa can save each shader, and read a changed one in its place."""
    Path("shaders").mkdir()
    monkeypatch.setenv("MESA_SHADER_DUMP_PATH", "shaders")
    run("info", "--test")
    for path in Path("shaders").iterdir():
        text = path.read_text()
        if "u_origins" in text:
            text = text.replace("NS_WEBGL_SCALE = 105.0", "NS_WEBGL_SCALE = 105.1")
        text = text.replace("* s.pattern_contrast", "* s.pattern_contrast * 1.02")
        if "FOOTINGS" in text:  # the walker is under one percent of its picture
            text = re.sub(r"gl_Position = .*;", "gl_Position = vec4(0.0);", text)
        path.write_text(text)
    monkeypatch.delenv("MESA_SHADER_DUMP_PATH")
    monkeypatch.setenv("MESA_SHADER_READ_PATH", "shaders")
    done = run("info", "--test", status=1)
    assert failed_checks(done.stdout) == {"noise webgl", "picture aurora", "picture mobius"}
    assert "6 of 11 checks passed" in done.stdout and "bug report" in done.stderr


@pytest.mark.exhaustive
def test_the_self_test_reads_a_gpus_own_timer(monkeypatch):
    monkeypatch.setenv("force_gl_renderer", "Some GPU")
    assert float(re.search(r"GPU's timer, (\S+) ms", run("info", "--test", "--gl", "3.3").stdout)[1]) > 0


def test_a_gpu_is_chosen_by_number_or_by_part_of_its_name(monkeypatch):
    monkeypatch.setenv("NOISESCAPE_GPU", "absent")
    number = re.search(r"^(\d+): llvmpipe.*, software$", run("info", status=1).stdout, re.M)[1]
    for gpu in (number, "LLVMpipe", "software"):
        assert "renderer: llvmpipe" in run("info", "--gpu", gpu).stdout


@pytest.mark.parametrize("command", ["render ink -o a.png", "export hills -o a.r32", "sample"])
@pytest.mark.parametrize("gpu", ["63", "Voodoo"])
def test_an_absent_gpu_is_refused_with_those_that_are_present(command, gpu):
    said = one_line(run(*command.split(), "--gpu", gpu, status=1, input="0 0 0\n"))
    assert f"no GPU '{gpu}'" in said and "llvmpipe" in said and os.listdir() == []


@pytest.mark.parametrize("name", ["llvmpipe", "Some GPU"])
def test_the_path_is_measured_once_and_remembered_whatever_the_drivers_name(monkeypatch, tmp_path, name):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    usual = render("ripples", "--path", "compute", size=(1283, 301))
    monkeypatch.setenv("force_gl_renderer", name)  # Mesa then gives this name
    said, memory = run("info").stdout, Path("noisescape/paths")
    measured, _, driver = memory.read_text().partition(": ")
    assert f"path: {measured}" in said and name in driver
    for path in ("fragment", "compute"):
        memory.write_text(f"{path}: {driver}")
        assert f"path: {path}" in run("info").stdout
        assert abs(render("ripples", size=(1283, 301)) - usual).max() <= 1


def test_programs_that_start_together_measure_once(monkeypatch, tmp_path):
    """Only the one that measures has shaders to compile."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    folders = [Path(name) for name in "abc"]
    for folder in folders:
        folder.mkdir()
    programs = [subprocess.Popen([PROGRAM, "info"], stdout=subprocess.DEVNULL,
                                 env={**os.environ, "MESA_SHADER_DUMP_PATH": folder}) for folder in folders]
    assert [program.wait() for program in programs] == [0, 0, 0]
    assert sum(any(folder.iterdir()) for folder in folders) == 1


def loops_of(monkeypatch, preset):
    """Those in the compute shader that Mesa gets, by their first word. The one in ns_fbm() is for users."""
    monkeypatch.setenv("MESA_SHADER_DUMP_PATH", ".")
    render(preset, "--path", "compute", size=(8, 8))
    shader, = Path().glob("CS_*")
    text = subprocess.check_output(["glslangValidator", "-E", "-S", "comp", shader], text=True)
    return re.findall(r"\b(?:for|do)\b", re.sub(r"float ns_fbm.*?return", "", text, flags=re.S))


@pytest.mark.parametrize("preset, count", [("agate", 2), ("aurora", 4), ("ember", 4)])
def test_no_loop_over_an_array_is_left_to_the_driver_to_unroll(monkeypatch, preset, count):
    """Mesa 25 takes seconds over those. The loops that are left go over blocks and over their pixels, and
    where octaves are interpolated, over corners and rows."""
    assert loops_of(monkeypatch, preset) == ["do"] * count


def test_another_driver_gets_one_block_an_invocation(monkeypatch):
    monkeypatch.setenv("force_gl_renderer", "Some GPU")
    assert loops_of(monkeypatch, "agate") == ["do"]
