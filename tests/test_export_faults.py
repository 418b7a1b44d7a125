"""Requests that `export` refuses, other locales, and what a failure leaves behind."""
import os
import resource
import signal
import subprocess
from pathlib import Path

import pytest

from desktop import PATIENCE, default_signals, wait_for
from exported import BARE, LAND, export
from program import PROGRAM, one_line, run, write_preset
from test_output_faults import is_writing, old_file


@pytest.mark.parametrize("arguments, said", [
    ("a.r32 --set scene=flow", "one with scene = terrain, such as island"),
    ("a.tiff", "maps are .r32, .r16, .raw, .png and .exr, meshes .glb, .obj and .stl, trees .csv"),
    ("a.glb --size 4098x2", "at most 4097 vertices a side: give a smaller --size, or --tiles"),
    ("a.obj --size 8195 --tiles 2x2", "at most 4097 vertices a side"),
    ("a.r32 --size 32770x2", "2 to 32769 samples"),
    ("a.r32 --size 9x1", "2 to 32769 samples"),
    ("a.r32 --tiles 2x5", "which 5 does not divide; 4 would, and so would a --size of 36"),
    ("a.r32 --tiles 99x1", "64 would"),
    ("a.r32 --tile 0,0", "give both"),
    ("a.r32 --tiles 4x2 --tile 3,2", "from 0,0 to 3,1"),
    ("a.png --layer moss", "normals, color or splat"),
    ("a.png --layer ceiling", "terrain.form = cave"),
    ("a.r16 --layer normals", "write it as .png or .exr"),
    ("a.glb --layer slope", "--layer is for a map"),
    ("a --for blender", "unity, unreal or godot, but found 'blender'; Blender takes a .glb"),
    ("a --for unity --tiles 2x2", "leave out --tiles"),
    ("a --for unity --size 512", "33 65 129 257 513 1025 2049 4097"),
    ("a --for unreal --size 505x253", "127 253 505 1009 2017 4033 8129"),
    ("a --for godot --size 513", "such as 768"),
    ("a --for godot --size 32768", "such as 16384"),
])
def test_what_cannot_be_made_is_refused_before_the_gpu_is_opened(arguments, said, monkeypatch):
    monkeypatch.setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "none.json")
    assert said in one_line(export(*arguments.split(), status=2))
    assert os.listdir() == ["preset.ini"]


def test_a_decimal_comma_changes_no_file(monkeypatch):
    def files(folder):
        export(f"{folder}/land", "--for", "unity")
        for name in "a.obj", "a.glb":
            export(f"{folder}/land/{name}")
        return {path.name: path.read_bytes() for path in Path(folder, "land").iterdir()}

    plain = files("plain")
    subprocess.run(["localedef", "-i", "de_DE", "-f", "ISO-8859-1", "./de_DE"], check=True)
    monkeypatch.setenv("LOCPATH", os.getcwd())
    monkeypatch.setenv("LC_ALL", "de_DE")
    assert subprocess.check_output(["locale", "decimal_point"]) == b",\n"
    assert files("german") == plain


def room_for(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


@pytest.mark.parametrize("name", ["a.r32", "a.r16", "a.png", "a.exr", "a.glb", "a.obj", "a.csv"])
def test_a_disk_that_fills_leaves_the_old_file_and_nothing_else(name):
    is_untouched = old_file(name)
    done = export(f"out/{name}", "--size", 513, keys={"palm.density": 5}, status=1,
                  preexec_fn=room_for(200000))
    assert f"out/{name}" in one_line(done) and "File too large" in done.stderr and is_untouched()


@pytest.mark.parametrize("name", ["a.r32", "a.r32.json", "a.glb", "a.obj", "a.csv"])
def test_a_disk_with_no_room_for_the_last_bytes_is_an_error(name):
    os.symlink("/dev/full", name)
    done = export(name.removesuffix(".json"), "--size", 2, keys=BARE, status=1)
    assert f"{name}: cannot write: No space left" in one_line(done)


@pytest.mark.parametrize("engine, size", [("unity", 257), ("godot", 256)])
def test_a_new_folder_that_is_cut_short_does_not_appear(engine, size):
    export("land", "--for", engine, "--size", size, status=1, preexec_fn=room_for(200000))
    assert os.listdir() == ["preset.ini"]


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL], ids=lambda s: s.name)
@pytest.mark.parametrize("name, size", [("a.png", "32769"), ("a.obj", "4097")])
def test_an_interrupted_export_leaves_the_old_file_and_nothing_else(name, size, ending):
    is_untouched = old_file(name)
    command = [PROGRAM, "export", write_preset(LAND), "-o", f"out/{name}", "--size", size]
    with subprocess.Popen(command, stderr=subprocess.PIPE, preexec_fn=default_signals) as process:
        try:
            wait_for(lambda: is_writing(process, 1), "the unfinished file")
            process.send_signal(ending)
            assert process.wait(PATIENCE) == -ending and process.stderr.read() == b""
        finally:
            process.kill()
    assert is_untouched()


def test_an_output_must_be_named_and_writable():
    assert "as in -o land.r32" in run("export", write_preset(LAND), status=2).stderr
    assert "its folder does not exist" in one_line(export("missing/a.glb", status=1))
    assert "preset.ini/" in one_line(export("preset.ini", "--for", "godot", status=1))
