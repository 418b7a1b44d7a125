"""The slow checks that other files make on a sample of the built-ins, on all. Its label is `exhaustive`."""
import built_ins
import test_pattern as pattern
from program import read_picture, run
from test_stills import cells


def test_each_renders_unlike_the_others_and_the_same_through_show(tmp_path):
    pattern.test_built_ins_render_unlike_each_other_and_the_same_through_show(tmp_path, built_ins.NAMES)


def test_a_sheet_of_no_presets_holds_all():
    quick = ["terrain.vertices=17", "palm.density=0", "camphor.density=0", "pine.density=0"]
    run("render", "--sheet", "-o", "sheet.png", *(word for key in quick for word in ("--set", key)))
    assert len(list(cells(read_picture("sheet.png")))) == len(run("presets").stdout.splitlines())
