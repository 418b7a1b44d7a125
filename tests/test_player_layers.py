"""Layers and transparency in the real window."""
from pathlib import Path

import numpy as np
from PIL import Image

from compositor import sway_fixture  # noqa: F401 (the fixture)
from desktop import Peer, desktop_fixture, flat_preset, wait_for  # noqa: F401 (the fixture)
from program import shown, write_preset

CHORD = "ctrl+shift+space"


def flat(color):
    return {"pattern.paint": "gradient", "color.gradient": f"0 {color}", "color.dither": "off"}


def paint(name, color):
    Image.new("RGB", (4, 3), color).save(name)
    return name


def test_the_list_adds_hides_moves_and_removes_layers(desktop):
    Path("config/noisescape/presets").mkdir(parents=True)
    write_preset(flat("#ff0000"), "config/noisescape/presets/a.ini")
    player = desktop.play(flat_preset(0.6), "--scale", 0.05, "--fps", 10)
    desktop.press("k", CHORD)
    player.panel.click("+ Layer")
    player.panel.click("a/tile")
    desktop.wait_for_color(1, 0, 0)
    with Peer(desktop) as peer:
        peer.drop(paint("blue.png", "blue"))
    desktop.wait_for_color(0, 0, 1)
    for name, color in (("layer3/eye", (1, 0, 0)), ("layer1/S", (0.6,)), ("layer1/S", (0, 0, 1)),
                        ("layer3/down", (1, 0, 0)), ("layer3/cross", (0, 0, 1))):
        player.panel.click(name)
        desktop.wait_for_color(*color)
    desktop.press("ctrl+z")
    desktop.wait_for_color(1, 0, 0)
    player.panel.click("layer3/layer")
    desktop.press("r", "ctrl+s")
    player.wait_to_say("Saved")
    keys = shown("preset.ini")
    assert keys["layer2.scene"] == "image" and keys["layer3.noise.seed"] != keys["noise.seed"]


def test_the_gradient_editor_keeps_and_sets_alpha(desktop):
    keys = {"pattern.paint": "gradient", "color.gradient": "0 #ff000000, 1 #ff000080"}
    player = desktop.play(write_preset(keys), "--scale", 0.05, "--fps", 10)
    desktop.press("k", CHORD)
    player.panel.click("color.gradient/bar")  # a new stop in the middle
    player.panel.click("color.gradient/bar", across=0.99)
    player.panel.enter("color.gradient/number", 0.8, nth=1)
    desktop.press("ctrl+s")
    player.wait_to_say("Saved")
    assert shown("preset.ini")["color.gradient"].split()[1::2] == ["#ff000000,", "#ff000040,", "#ff0000cc"]


def test_a_layer_that_fails_is_named_and_the_picture_stays(desktop):
    Path("s.frag").write_text("void main() { gl_FragColor = vec4(1, 0, 0, 1); }")
    keys = {"scene": "shader", "shader.file": "s.frag", "layer2.scene": "image", "layer2.blend": "add",
            "layer2.image.file": paint("blue.png", "blue")}
    player = desktop.play(write_preset(keys), "--scale", 0.05, "--fps", 10)
    desktop.wait_for_color(1, 0, 1)
    for harm, words in (
            (lambda: Path("blue.png").write_text("no picture"), "layer2.image.file: "),
            (lambda: Path("s.frag").write_text("void main() { mistake; }"), "layer1: "),
            (lambda: write_preset({**keys, "layer3.scene": "image"}), "set layer3.image.file")):
        harm()
        player.wait_to_say(words)
        assert np.abs(desktop.screen()[0, -1] - (255, 0, 255)).max() <= 2


def test_the_desktop_shows_through_a_transparent_look_only(sway):
    write_preset(flat("#0000ff"), "behind.ini")
    write_preset({**flat("#ff000066"), "background": "transparent"}, "veil.ini")
    write_preset(flat("#ff000066"), "opaque.ini")
    sway.play("behind.ini", "--window", "64x64", "--fps", 1, "--scale", 0.05)
    sway.wait_for_color(0, 0, 1)
    player = sway.play("veil.ini", "opaque.ini", "--window", "640x480", "--fps", 5, "--scale", 0.05)
    wait_for(lambda: len(sway.windows()) == 2, "the second window")
    sway.command(f"[pid={player.process.pid}] floating enable, resize set 640 480, move position 0 0, focus")
    sway.wait_for_color(0.4, 0, 0.6)
    sway.press("n", CHORD)
    sway.wait_for_color(0.4, 0, 0)
    card = np.array([0x16, 0x17, 0x1f])
    wait_for(lambda: np.abs(sway.screen()[240, 18] - card).max() <= 2, "a panel with no blue behind it")
