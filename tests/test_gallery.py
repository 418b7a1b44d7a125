"""The gallery, in the real window. unit/gallery_test.c has its order, search, undo and thumbnails."""
from pathlib import Path

import numpy as np

from desktop import desktop_fixture, flat_preset, wait_for  # noqa: F401 (the fixture)

CONFIG = Path("config/noisescape")
RED_BELOW = "void mainImage(out vec4 c, vec2 p) { c = 2. * p.y < iResolution.y ? vec4(1,0,0,1) : vec4(1); }"


def tiles(panel):
    return [name.removesuffix("/tile") for name in panel.names() if name.endswith("/tile")]


def wait_for_tile(desktop, panel, name, color, down=0.5):
    def shows():
        x, y = panel.find(f"{name}/tile").at(0.2, down)
        return np.abs(desktop.screen()[y, x] - color).max() <= 2
    wait_for(shows, f"the thumbnail of {name}")


def test_finding_playing_starring_and_undoing(desktop):
    for folder in "presets", "shaders":
        (CONFIG / folder).mkdir(parents=True)
    night = Path(flat_preset(0.2, CONFIG / "presets/night.ini"))
    night.write_text("; tags: lobby\n" + night.read_text())
    (CONFIG / "presets/bad.ini").write_text("[color]\nhue = green\n")
    (CONFIG / "shaders/flag.frag").write_text(RED_BELOW)
    (CONFIG / "shaders/typo.frag").write_text(RED_BELOW.replace("p.y", "nowhere"))
    player = desktop.play(flat_preset(0.6), "--scale", 0.05)
    desktop.press("k")
    panel = player.panel.open()
    desktop.press("r")  # an unsaved edit
    panel.click("Gallery")
    panel.find("night/tile")
    assert tiles(panel)[:6] == ["bad", "flag", "night", "preset", "typo", "strands"]

    panel.click("Yours")
    wait_for_tile(desktop, panel, "night", 51)
    wait_for_tile(desktop, panel, "flag", (255, 0, 0), down=0.8)
    wait_for_tile(desktop, panel, "flag", 255, down=0.2)
    panel.wait_to_show("typo/Broken")
    assert "\nbad.ini:2" in panel.help("bad/tile") and "\ntypo.frag:1" in panel.help("typo/tile")
    panel.click("bad/tile")
    player.wait_to_say("bad.ini:2")
    panel.click("tag/shader")
    assert tiles(panel) == ["flag", "typo"]
    panel.click("tag/lobby")
    assert tiles(panel) == ["night"]
    panel.click("night/star")
    panel.click("night/tile")
    desktop.wait_for_color(0.2)
    assert (CONFIG / "favorites.txt").read_text() == "night\n"
    panel.click("Undo")
    desktop.wait_for_color(0.6)
    panel.click("All")
    assert "preset/edited" in panel.texts()

    said = player.said()
    desktop.type("nprkf[h")  # each is a hotkey
    assert "Nothing matches." in panel.texts() and "Keys" not in panel.texts() and player.said() == said
    desktop.press("Escape")
    desktop.type("NIGHT")
    desktop.press("Return")
    desktop.wait_for_color(0.2)

    flat_preset(0.8, night)
    panel.click("title")
    wait_for(lambda: tiles(panel)[:2] == ["night", "bad"], "the favorite to come first")
    wait_for_tile(desktop, panel, "night", 204)
    desktop.press("Escape")
    panel.find("Gallery")
