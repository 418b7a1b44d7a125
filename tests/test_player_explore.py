"""Palettes, Explore, and panning, in one real window. tests/unit/explore_test.c has their logic."""
from pathlib import Path

import numpy as np
from PIL import Image

from desktop import Peer, desktop_fixture, wait_for  # noqa: F401 (the fixture)
from program import shown

# Flat, in the color of its gradient's middle.
FLAT = "[pattern]\npaint = gradient\ncontrast = 0\n[color]\ndither = off\ngradient = 0 #000000, 1 #ffffff\n"


def color_in(desktop, widget):
    x, y = widget.at()
    left, top = desktop.geometry()[:2]
    return desktop.screen()[top + y, left + x]


def saved(desktop, player):
    times = player.said().count("Saved") + 1
    desktop.press("ctrl+s")
    player.wait_to_say("Saved", times)
    return shown("look.ini")


def test_a_look_of_ones_own(desktop):
    Path("look.ini").write_text(FLAT)
    player = desktop.play("look.ini", "--scale", 0.25)
    panel = player.panel.open()

    panel.click("*Palette")
    panel.click("*Type hex codes")
    desktop.type("000000-ffffff")
    desktop.press("Return")
    desktop.wait_for_color(0.125 ** (1 / 2.4) * 1.055 - 0.055)  # Oklab's middle gray
    panel.click("*Cobalt")
    wait_for(lambda: np.diff(desktop.screen()[0, -1]).min() > 30, "a blue")
    desktop.start("sh", "-c", "printf '#102030\\n#336699\\n#ffffff\\n' | xclip -selection clipboard")
    wait_for(lambda: "#" in desktop.run("sh", "-c", "xclip -o -selection clipboard || true"), "xclip")
    panel.click("*Paste hex codes")
    desktop.wait_for_color(0.2, 0.4, 0.6)

    # A small accent counts, and what is clear does not.
    pixels = np.full((20, 20, 4), (240, 230, 200, 255), np.uint8)
    pixels[:8], pixels[8:12], pixels[19, :8] = (16, 32, 64, 255), (0, 255, 0, 0), (204, 51, 0, 255)
    Image.fromarray(pixels).save("写真.png")
    panel.click("*Keep lights and darks/switch")
    panel.settle()
    with Peer(desktop) as peer:
        peer.drop("写真.png")
    player.wait_to_say("Took the colors of 写真.png")
    desktop.press("Escape")
    start = saved(desktop, player)
    assert start["color.gradient"] == "0 #102040, 0.5 #cc3300, 1 #f0e6c8"
    assert "layer2.scene" not in start

    panel.click("Explore")
    panel.click("Far")
    tile = panel.find("Variation 1")
    wait_for(lambda: not any(each.name == "…" and each.at() == tile.at() for each in panel.settle()),
             "a thumbnail")
    panel.settle()  # a frame later, it is on the screen
    promised = color_in(desktop, tile).tolist()
    assert promised != [204, 51, 0]
    panel.click("Variation 1")
    desktop.wait_for_color(*np.array(promised) / 255)
    panel.click("Start")
    desktop.wait_for_color(0.8, 0.2, 0)
    panel.click("Done")

    # The wheel over the panel is the panel's.
    panel.mouse(panel.find("Undo").at(), "click", 4)
    width, height = desktop.geometry()[2:]
    panel.mouse((width - 50, height // 2), "mousedown", 1, "mousemove_relative", "--", -60, 30, "mouseup", 1)
    moved = saved(desktop, player)
    center = [float(part) * height for part in moved["pattern.center"].split()]
    assert np.allclose(center, [-60, -30], atol=0.1)
    assert moved["pattern.zoom"] == start["pattern.zoom"]
