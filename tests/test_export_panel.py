"""The panel's Export line, in the real window under Xvfb."""
import os
from pathlib import Path

import pytest
from PIL import Image

from desktop import desktop_fixture, wait_for  # noqa: F401 (the fixture)
from exported import LAND, layer, near, read_map
from program import shown, write_preset

UNITY, UNREAL, GODOT, GLB, PNG = "Unity", "Unreal", "Godot", ".glb", ".png"


@pytest.fixture
def player(desktop):
    keys = {**LAND, "camera.antialias": "off", "sun.shadows": "off", "sky.clouds": 0, "pine.density": 0}
    player = desktop.play(write_preset(keys, "hills.ini"), "--scale", 0.1, "--fps", 10)
    player.panel.open()
    return player


def test_each_button_exports_and_replaces_nothing(desktop, player):
    Path("hills.glb").write_text("old")
    for name, made in ((UNITY, "hills-unity/height.raw"), (UNREAL, "hills-unreal/height.png"),
                       (GODOT, "hills-godot/height.exr"), (GLB, "hills-2.glb"), (PNG, "hills-height.png")):
        player.panel.click(name)
        player.wait_to_say(f"Exported {Path.cwd() / Path(made).parts[0]}\n")
        assert Path(made).exists()
    assert Path("hills.glb").read_text() == "old" and "noisescape:" not in player.said()


def test_size_layer_and_folder_are_chosen_under_the_buttons(desktop, player):
    texts = {each.name: each for each in player.panel.settle() if each.kind == "text"}
    for label, value in ("Size", "own size"), ("Layer", "height"), ("Folder", "working folder"):
        assert texts[label].y == texts[value].y
        assert 0 <= texts[value].x - texts[label].x - texts[label].width < 20
    for name in "own size", "129", "height", "slope":
        player.panel.click(name)
    player.panel.click("working folder")
    desktop.press(*"out", "Return")
    player.panel.click(PNG)
    player.wait_to_say("out/hills-slope.png\n")
    player.panel.click(UNREAL)
    player.wait_to_say("out/hills-unreal\n")
    assert read_map("out/hills-slope.png").shape == (129, 129)
    assert read_map("out/hills-unreal/height.png").shape == (127, 127)


def test_the_player_goes_on_while_the_edited_land_is_exported(desktop, player):
    def is_a_bar():
        return any(text.endswith(" %") for text in player.panel.texts())

    os.mkfifo("hills-height.png.json")  # holds the export back until it is read
    desktop.press("t")
    assert not is_a_bar()
    player.panel.click(PNG)
    wait_for(is_a_bar, "the progress bar")
    desktop.press("ctrl+s")
    player.wait_to_say("Saved")
    assert "Exported" not in player.said()
    Path("copy.png.json").write_text(Path("hills-height.png.json").read_text())
    player.wait_to_say("Exported")
    os.rename("hills-height.png", "copy.png")
    assert near(read_map("copy.png"), layer(keys={"terrain.shape": "power"}), 1e-3)


def test_a_failed_export_is_reported_and_can_be_tried_again(desktop, player):
    os.mkdir("hills-height.png.json")
    player.panel.click(PNG)
    player.wait_to_say("hills-height.png.json: cannot write")
    assert not os.path.exists("hills-height.png")
    os.rmdir("hills-height.png.json")
    player.panel.click(PNG)
    player.wait_to_say("Exported")


def test_a_tile_exports_its_maps_and_share_takes_the_edits_and_the_files(desktop):
    Image.new("RGB", (2, 2)).save("logo.png")
    Path("tile.ini").write_text("; Mine\npattern.tile = on\n"
                                "layer2.scene = image\nlayer2.image.file = logo.png\n")
    player = desktop.play("tile.ini", "--set", "color.hue=30", "--scale", 0.1, "--fps", 10)
    player.panel.open()
    for name in "usual size", "256", "color", "normals":
        player.panel.click(name)
    for name, said in ((PNG, f"Exported {Path.cwd()}/tile-normals.png"),
                       (GODOT, f"Exported {Path.cwd()}/tile-godot"),
                       ("Share", f"Shared in {Path.cwd()}/tile-shared\n")):
        player.panel.click(name)
        player.wait_to_say(said)
    assert Image.open("tile-normals.png").size == Image.open("tile-godot/orm.png").size == (256, 256)
    os.remove("logo.png")
    assert shown("tile-shared/tile-shared.ini")["color.hue"] == "30"
    assert Path("tile-shared/tile-shared.ini").read_text().startswith("; Mine\n")
