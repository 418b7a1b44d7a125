"""Tags: how they are read, listed and played."""
import re
from pathlib import Path

import pytest

from desktop import desktop_fixture, flat_preset  # noqa: F401 (the fixture)
from program import ROOT, one_line, raw_frames, read_picture, run

USERS = Path("config/noisescape/presets")
VOCABULARY = set("calm vivid dark light terrain band flow music layered transparent classic".split())


def own(name, content):
    USERS.mkdir(parents=True, exist_ok=True)
    (USERS / f"{name}.ini").write_bytes(content if isinstance(content, bytes) else content.encode())


def gray(name, level, tags):
    own(name, f"; tags: {tags}\n" + Path(flat_preset(level)).read_text())


def listed(*arguments):
    return [line.split()[0] for line in run("presets", *arguments).stdout.splitlines()]


@pytest.mark.parametrize("content, summary", [
    ("; Mine\n; tags: lobby night\nformat = 1\n", "Mine"),
    ("; tags: lobby night\n; Mine\n", "Mine"),
    ("; tags: lobby night", ""),
    ("\ufeff#Tags : Lobby, NIGHT.\r\n# Mine\r\n[color]\r\n", "Mine"),
    ("; Mine\r; more\r\r  ;; TAGS = #lobby #night #lobby\r", "Mine"),
    ("; Mine\n; tag: 'lobby'\n; tags: [\"night\"]\n", "Mine"),
    ("; Mine\n; ｔａｇｓ：lobby、\u3000night\n", "Mine"),
    ("; Mine\r\n; tags: lobby night\r\n".encode("utf-16"), "Mine"),
    ("; Tags of lobbies: none\n; tags: lobby night\nformat = 1\n; tags: late\n", "Tags of lobbies: none"),
])
def test_tags_are_read_as_people_type_them(content, summary):
    own("mine", content)
    assert set(listed("--list-tags")) - VOCABULARY == {"lobby", "night"}
    assert run("presets", "--tag", "Lobby+night").stdout == f"mine                 (yours) {summary}\n"
    run("check", "mine")


def test_every_built_in_has_tags_and_is_listed_under_each():
    lines = {path.stem: path.read_text().splitlines()[1] for path in (ROOT / "presets").glob("*.ini")}
    assert [name for name, line in lines.items() if not re.fullmatch(r"; tags:( \w+)+", line)] == []
    counts = dict(line.split() for line in run("presets", "--list-tags").stdout.splitlines())
    assert list(counts) == sorted({tag for line in lines.values() for tag in line.split()[2:]})
    assert set(counts) <= VOCABULARY and "tags" not in run("presets").stdout + run("show", "lava").stdout
    for tag, count in counts.items():
        names = sorted(name for name, line in lines.items() if tag in line.split())
        assert listed("--tag", tag) == names and int(count) == len(names)


def test_tags_add_up_and_a_plus_narrows():
    gray("a", 0.2, "one")
    gray("b", 0.4, "one two")
    gray("c", 0.6, "two")
    assert listed("--tag", "two", "--tag", "one") == listed("--tag", "one, two") == ["a", "b", "c"]
    assert listed("--tag", "one+two") == ["b"]
    assert run("presets", "--tag", "one", "--list-tags").stdout.split() == ["one", "2", "two", "1"]
    assert "no preset has all the tags of 'one+calm'" in one_line(run("presets", "--tag=one+calm", status=1))


@pytest.mark.parametrize("command", ["presets", "play", "render --sheet -o a.png"])
@pytest.mark.parametrize("tag", ["clam", ","])
def test_an_unknown_tag_names_those_that_exist(command, tag):
    gray("a", 0.2, "lobby")
    said = one_line(run(*command.split(), "--tag", "calm", "--tag", tag, status=1))
    assert said.rstrip().partition("the tags are ")[2].split(", ") == listed("--list-tags")


def test_a_show_has_the_named_then_the_built_ins_in_their_order_then_the_users():
    for name, level in ("a", 0.8), ("glass", 0.6), ("wireframe", 0.4), ("z", 0.2):
        gray(name, level, "lobby")
    frames = raw_frames("z", "--tag", "lobby", "--every", 1, "--fade", 0, "--fps", 1, size=(8, 8))
    assert frames[:, 0, 0, 0].tolist() == [51, 102, 153, 204]
    assert "--every" in one_line(run("render", "--tag", "lobby", "-o", "a.png", status=2))


def test_a_sheet_has_each_once():
    gray("a", 0.2, "lobby")
    gray("b", 0.8, "lobby")
    run("render", "b", "--tag", "lobby", "--sheet", "--size", "320x120", "-o", "tagged.png")
    run("render", "b", "a", "--sheet", "--size", "320x120", "-o", "named.png")
    assert (read_picture("tagged.png") == read_picture("named.png")).all()


def test_the_player_goes_round_a_tag(desktop):
    gray("x", 0.2, "lobby")
    gray("y", 0.4, "lobby")
    gray("z", 0.8, "a")
    desktop.play("--tag", "lobby", "--scale", 0.1)
    for level in 0.2, 0.4:
        desktop.wait_for_color(level)
        desktop.press("n")
    desktop.wait_for_color(0.2)
