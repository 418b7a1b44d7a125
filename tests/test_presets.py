"""Reading, finding and showing presets."""
from pathlib import Path

import pytest

from program import ROOT, render, run, shown

CLEAN = ("[time]\nspeed = 0.5\n"
         "[color]\nmatrix = 1 2 3 4 5 6 7 8 9\ndither = off\ngradient = 0 #112233, 1 #ffffff\n")


def preset(text, name="look.ini"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return name


def test_show_gives_what_was_read_and_defaults_for_the_rest():
    keys = shown(preset(CLEAN), "--set", "noise.seed=4294967295", "--set", "color.hue = -30")
    assert keys["format"] == "1" and keys["scene"] == "pattern"
    assert keys["time.speed"] == "0.5" and keys["color.matrix"].split() == list("123456789")
    assert keys["color.gradient"] == "0 #112233, 1 #ffffff" and keys["color.dither"] == "off"
    assert keys["noise.seed"] == "4294967295" and keys["color.hue"] == "-30" and keys["noise.gain"] == "0.5"


def test_numbers_and_colors_come_back_exactly():
    keys = shown(preset("time.start = 0.30000000000000004\npattern.contour_color = 0.1 0.2 1\n"))
    assert keys["time.start"] == "0.30000000000000004" and keys["pattern.contour_color"] == "0.1 0.2 1"


def test_show_at_a_time_keeps_that_moment():
    preset(run("show", "lava", "--time", 1000).stdout)
    assert (render("look.ini") == render("lava", "--time", 1000)).all()


@pytest.mark.parametrize("text, line, said", [
    ("[color]\n\nsaturaton = 1", 3, "unknown key 'color.saturaton'; the nearest is 'color.saturation'"),
    ("[pattern]\nspeed = 1", 2, "the nearest is 'time.speed'"),
    ("color.sat = 1", 1, "the nearest is 'color.saturation'"),
    ("camra.fov = 1", 1, "the nearest is 'camera.fov'"),
    ("color.zoom = 1", 1, "the nearest is 'pattern.zoom'"),
    ("noise.look = 1", 1, "unknown key 'noise.look'; 'noisescape params' lists all"),
    ("pattern.scale = 1", 1, "unknown key 'pattern.scale'; 'noisescape params' lists all"),
    ("[noise]\noctaves = 17", 2, "noise.octaves: 17 is outside the range 1 to 16"),
    ("[noise]\nseed = 4294967296", 2, "outside the range 0 to 4294967295"),
    ("[noise]\noctaves = 2.5", 2, "not a whole number"),
    ("[color]\nmatrix = 1 0 0\n  0 1 0", 2, "color.matrix: expected 9 numbers, but found 6"),
    ("[color]\nmatrix = 1 0 0\n  0 1 0\n  0 0 1\nhue = nan", 5, "color.hue: 'nan' is not a finite number"),
    ("[color]\nhue = 1e999", 2, "not a finite number"),
    ("[color]\nhue =", 2, "expected a number"),
    ("[color]\r\nhue = 1\r\nHue = 2", 3, "color.hue: given twice, first on line 2"),
    ("[time]\nstart = 1,500", 2, "'1,500' may or may not hold a decimal comma"),
    ("[pattern]\nred = 0,5 2", 2, "decimal comma"),
    ("[noise]\nbasis = value", 2, "webgl, perlin or cellular, but found 'value'"),
    ("[color]\ngradient = 0.6 #000, 0.5 #fff", 2, "rising order"),
    ("[color]\ngradient = 0 #12345", 2, "stop 1 should be a position and a color"),
    ("[color]\ngradient = " + "0 #000, " * 33, 2, "limit of 32 stops"),
    ("[color\nhue = 1", 1, "expected 'key = value' or '[section]'"),
    ("future = 1\nformat = 2", 2, "format: 2 is newer than this program"),
    ("format = one", 1, "format: expected 1"),
    ("[terrain]\nspacing = 2,5", 2, "'2,5' may or may not hold a decimal comma"),
    ("modulate.color.hue = sine 2,5 30", 1, "'2,5' may or may not hold a decimal comma"),
    ("[color]\nhue = 99999,5", 2, "if '99999,5' has a decimal comma: 99999.5 is outside the range"),
    ("[color]".encode("utf-16-le"), 1, "save it as UTF-8"),
    ("[color]".encode("utf-16")[:-1], 1, "this UTF-16 text is damaged"),
    ("[color]\nhue = ３０".encode("cp932"), 2, "save the preset as UTF-8"),
])
def test_check_names_the_file_the_line_and_the_mistake(text, line, said):
    done = run("check", preset(text), status=1)
    first = done.stderr.splitlines()[0]
    assert first.startswith(f"look.ini:{line}: ") and said in first
    assert done.stdout == ""


def test_check_reports_every_mistake_of_every_file_and_needs_no_gpu(monkeypatch):
    monkeypatch.setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "none.json")
    files = preset("a = 1\nb = 2\n", "a.ini"), "aurora", preset("c\n", "b.ini")
    lines = run("check", *files, status=1).stderr.splitlines()
    assert [line.split(" ")[0] for line in lines] == ["a.ini:1:", "a.ini:2:", "b.ini:1:"]
    assert run("check", "aurora", preset(CLEAN)).stderr == ""


def test_the_size_limit():
    assert run("check", preset(";" * 2**20)).stderr == ""
    assert "limit of 1 MiB" in run("check", preset(";" * (2**20 + 1)), status=1).stderr
    assert "limit of 1 MiB" in run("check", "/dev/zero", status=1).stderr


def test_a_users_preset_hides_the_built_in_of_its_name():
    preset("; Mine\ncolor.hue = 12\n", "config/noisescape/presets/lava.ini")
    listed = run("presets").stdout.splitlines()
    assert [line.split()[0] for line in listed] == sorted(p.stem for p in (ROOT / "presets").glob("*.ini"))
    assert ["lava", "(yours)", "Mine"] in [line.split() for line in listed]
    assert shown("lava")["color.hue"] == "12"


def test_a_stray_file_does_not_hide_a_preset():
    built_in = shown("lava")
    preset("color.hue = 12", "lava")
    assert shown("lava") == built_in and shown("./lava")["color.hue"] == "12"


def test_an_unknown_preset_names_the_nearest():
    assert "the nearest is 'marble'" in run("show", "marbel", status=1).stderr
    assert "gone.ini: cannot read" in run("show", "gone.ini", status=1).stderr


def test_params_lists_every_key_and_the_reference_page_is_current():
    listed = [line.split()[0] for line in run("params").stdout.splitlines() if not line.startswith(" ")]
    scenes = [list(shown(preset(f"scene = {scene}")))
              for scene in ("pattern", "terrain", "band", "flow")]
    shader = preset("void main() {}", "a.frag")
    scenes.append(list(shown(shader)))
    scenes.append(list(shown(preset(f"scene = image\nimage.file = {ROOT}/tests/data/contours.png"))))
    assert sorted(["format"] + listed) == sorted({"modulate.KEY", "keyframes.KEY"}.union(*scenes))
    assert "terrain.form" not in scenes[0] and "pattern.red" not in scenes[1]
    assert run("params", "--markdown").stdout == (ROOT / "docs/parameters.md").read_text()


def test_a_shader_that_would_not_be_drawn_is_explained():
    assert "set scene = shader" in run("check", "lava", "--set",
                                       f"shader.file={preset('void main() {}', 'a.fs')}").stderr
    assert "set that first" in run("check", "lava", "--set", "shader.input.x=1", status=1).stderr


@pytest.mark.parametrize("assignments, condition", [
    (["pattern.gloss=1"], "pattern.relief is not 0"),
    (["pattern.gloss=1", "pattern.relief=1"], None),
    (["pattern.gloss=1", "modulate.pattern.relief=sine 5 1"], None),
    (["pattern.gloss=1", "modulate.pattern.relief=sine 5 0"], "pattern.relief is not 0"),
    (["Pattern.Contour Colour: #fff"], "pattern.contours is not 0"),
    (["modulate.noise.gain=saw 1 1"], "noise.octaves is not 1"),
    (["modulate.noise.gain=off"], None),
    (["pattern.paint=mesh", "noise.octaves=3"],
     "pattern.paint is not mesh, or pattern.relief is not 0, or pattern.contours is not 0, "
     "or pattern.film is not 0"),
    (["pattern.tile=on", "noise.basis=cellular", "pattern.swirl=9"], "pattern.tile is off"),
    (["sun.heading=3"], "scene is terrain or band"),
    (["scene=terrain", "terrain.sharpness=1"], "terrain.shape is tanh or clamp"),
    (["scene=band", "color.blend=oklab"], "band.material is gradient"),
    (["scene=band", "noise.gain=1"], "band.bumps is not 0"),
    (["scene=band", "camera.mode=walk", "follow.heading=1"], None),
])
def test_setting_a_key_that_has_no_effect_warns(assignments, condition):
    arguments = ["check", "original", *(word for one in assignments for word in ("--set", one))]
    said = run(*arguments).stderr
    assert said.endswith(f" in original; it applies only while {condition}\n") if condition else said == ""
    assert run(*arguments, "--quiet").stderr == ""


def test_an_export_may_use_a_key_that_the_picture_does_not():
    keys = ["--set", "scene=terrain", "--set", "pine.threshold=0.2"]
    assert "pine.density is not 0, or in an export" in run("check", "original", *keys).stderr
    keys += ["--set", "water.foam=2"]
    done = run("export", "original", "-o", "a.png", "--layer", "pine", "--size", 9, *keys)
    assert "water.foam has no effect" in done.stderr and "pine" not in done.stderr
