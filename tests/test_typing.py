"""Presets as people really save and type them."""
import os
from pathlib import Path

import pytest

from program import run, shown

CLEAN = ("format = 1\n[time]\nspeed = 0.5\n[color]\nhue = -30\nmatrix = 1 2 3 4 5 6 7 8 9\ndither = off\n"
         "gradient = 0 #112233, 0.5 #ffaa00, 1 #ffffff\n[modulate]\ncolor.hue = sine 2.5 10\n")
WANTED = {"time.speed": "0.5", "color.hue": "-30", "color.matrix": "1 2 3   4 5 6   7 8 9",
          "color.dither": "off",
          "color.gradient": "0 #112233, 0.5 #ffaa00, 1 #ffffff", "modulate.color.hue": "sine 2.5 10 0"}
MATRIX = "1 2 3 4 5 6 7 8 9"
FULL_WIDTH = {code: code + 0xfee0 for code in range(0x21, 0x7f)} | {0x20: 0x3000}

FILES = {
    "clean": CLEAN,
    "a byte-order mark and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "UTF-16 LE": ("\ufeff; 溶岩\r\n" + CLEAN).encode("utf-16-le"),
    "UTF-16 BE": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "capitals and colour": CLEAN.upper().replace("COLOR", "Colour"),
    "indents and tabs": "  " + CLEAN.replace("\n", " \n\t").replace(" = ", "\t=\t"),
    "no-break spaces": CLEAN.replace(" ", "\xa0").replace("\n", "\u202f\n\xa0"),
    "full width": CLEAN.translate(FULL_WIDTH).replace("\n", "　；　注\n"),
    "Japanese keys": CLEAN.replace("0.5\n", "０。５\n").replace("-30", "ー３０").replace(MATRIX,
                                                                                   "「１、２、３」 4 5 6 7 8 9"),
    "comments": CLEAN.replace("\n", " ; a = [b] \"c\n# d's\n\n") + ";" + "long " * 100000,
    "comments like colors": CLEAN.replace("\n", " #bad idea\n#face\n"),
    "comments in Shift-JIS": CLEAN.replace("\n", " ; 表示　ソ\n# 能\n").encode("cp932"),
    "comments in Latin-1": CLEAN.replace("\n", " # déjà\n").encode("latin-1"),
    "colons, and no last line break": CLEAN.replace(" = ", ": ").rstrip(),
    "dotted keys": CLEAN.replace("[time]\nspeed", "time.speed"),
    "dotted keys in other sections": CLEAN.replace("[color]\nhue = -30", "color.hue = -30\n[color]")
                                          .replace("[modulate]\n", "modulate."),
    "a matrix on three lines": CLEAN.replace(MATRIX, "1 2 3 ; red\n  4 5 6\n  # blue\n\n\t7 8 9"),
    "a matrix below its key": CLEAN.replace(MATRIX, "\n  1 2 3\n  4 5 6\n  7 8 9"),
    "a matrix in brackets": CLEAN.replace(MATRIX, "[\n  [1, 2, 3],\n  [4,5,6],\n  [7, 8, 9]\n]"),
    "a gradient on three lines": CLEAN.replace(", 0.5", ", #add\n  #fee\n  0.5").replace(", 1 #", "\n  1 #"),
}


@pytest.mark.parametrize("form", FILES)
def test_a_file_reads_as_the_clean_one(form):
    text = FILES[form]
    Path("a.ini").write_bytes(text if isinstance(text, bytes) else text.encode())
    keys = shown("a.ini")
    assert {key: keys[key] for key in WANTED} == WANTED


@pytest.mark.parametrize("key, forms, wanted", [
    ("time.speed", [".5", "5e-1", "0.5f", "+0.5", '"0.5"', "'0.5'", "“0.5”", "0,5", "0,500", "5,0e-1", "０．５"],
     "0.5"),
    ("time.speed", ["1e-2", "0,01"], "0.01"),
    ("color.hue", ["−30", "–30"], "-30"),
    ("color.dither", ["yes", "true", "ON", "1", '"on"'], "on"),
    ("color.dither", ["no", "False", "0"], "off"),
    ("pattern.contour_color", ["#F80", '"#ff8800"', "'#f80'", "＃ｆ８０"], "#ff8800"),
    ("pattern.red", ["0.5,2,1", "[0.5, 2, 1]", "(0.5 2 1)", "0,5 2 1", "0,5, 2, 1,0", '"0.5", "2", "1"'],
     "0.5 2 1"),
    ("pattern.drift", ["1,2", "[1,2]"], "1 2"),
    ("color.gradient", ["0 #000, 0,5 #fff", "(0, #000), (0.5, #fff)"], "0 #000000, 0.5 #ffffff"),
    ("modulate.color.hue", ["sine 2,5 0,5", "SINE, 2.5, 0.5"], "sine 2.5 0.5 0"),
])
def test_a_value_reads_the_same_in_a_file_and_in_set(key, forms, wanted):
    for form in forms:
        Path("a.ini").write_text(f"{key} = {form} ; typed\n")
        assert shown("a.ini")[key] == shown("original", "--set", f"{key}={form}")[key] == wanted, form


def test_set_reads_keys_as_a_file_does():
    keys = shown("mobius", "--set", "Colour.Hue＝１２", "--set", "band.material: Colour", "--set",
                 "band.scale-x = 3")
    assert (keys["color.hue"], keys["band.material"], keys["band.scale_x"]) == ("12", "color", "3")


@pytest.mark.parametrize("typed, name", [
    (r"art\a.frag", "art/a.frag"),
    (r"~\home.frag", "me/home.frag"),
    ("~/home.frag", "me/home.frag"),
    (r"odd\name.frag", r"odd\name.frag"),
    ("'a;#1.frag'", "a;#1.frag"),
    ("“it's here.frag”", "it's here.frag"),
    ('"“Dunes #2”.frag"', "“Dunes #2”.frag"),
    ('"12”;wide.frag"', "12”;wide.frag"),
    ('"half curly.frag”', "half curly.frag"),
    ("　波　１.frag　", "波　１.frag"),
])
def test_a_path_finds_its_file(typed, name, monkeypatch):
    monkeypatch.setenv("HOME", os.path.abspath("me"))
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text("void main() {}")
    Path("a.ini").write_text(f"scene = shader\nshader.file = {typed} # it\n")
    Path("b.ini").write_text(run("show", "a.ini").stdout)
    assert shown("b.ini")["shader.file"] == f'"{os.path.abspath(name)}"'


def test_a_list_with_no_key_above_it_is_not_a_section():
    Path("a.ini").write_text("[color]\n[7, 8, 9]\n")
    assert "a.ini:2: expected 'key = value' or '[section]', but found '[7, 8, 9]'" in run(
        "check", "a.ini", status=1).stderr
