"""Follows the manual's steps in the real player, by the names of its widgets, for make_pictures.py."""
import contextlib
import functools
import time
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from desktop import Desktop, Peer, wait_for
from sounds import drum_loop, write_wav

SIZE = (1280, 720)
RING = (255, 64, 129)


@contextlib.contextmanager
def playing(*arguments):
    with contextlib.closing(Desktop(SIZE)) as desktop:
        player = desktop.play(*arguments, "--fps", 30)
        player.panel.open()
        yield desktop, player


def wait_for_thumbnails(player):
    """The player's children draw them, and it ends those that take too long."""
    last_seen = time.monotonic()
    while time.monotonic() < last_seen + 2:
        if any(path.read_text() for path in Path(f"/proc/{player.process.pid}/task").glob("*/children")):
            last_seen = time.monotonic()
        time.sleep(0.1)


def screenshot(player, *names):
    """With a ring round each of these widgets."""
    ringed = [player.panel.find(name) for name in names]
    wait_for_thumbnails(player)
    player.panel.settle()
    picture = Image.fromarray(np.uint8(player.panel.desktop.screen()))
    for each in ringed:
        box = (each.x - 4, each.y - 4, each.x + each.width + 3, each.y + each.height + 3)
        ImageDraw.Draw(picture).rounded_rectangle(box, 8, outline=RING, width=3)
    return picture


@functools.cache
def lesson():
    pictures = {}
    with playing() as (desktop, player):
        panel = player.panel
        pictures["panel"] = screenshot(player, "Gallery")
        panel.click("Gallery")
        panel.click("ebru/tile")
        pictures["gallery"] = screenshot(player, "ebru/tile", "Done")
        panel.click("Done")
        panel.click("*Palette")
        panel.click("*Sunset")
        pictures["palette"] = screenshot(player, "*Sunset")
        desktop.press("Escape")
        panel.click("Explore")
        wait_for_thumbnails(player)
        panel.click("Variation 4")
        pictures["explore"] = screenshot(player, "More like this")
        panel.click("Done")
        panel.enter("Save as", "mine")
        wait_for(Path(".config/noisescape/presets/mine.ini").exists, "the preset")
        panel.click("Render")
        panel.click("Loop")
        pictures["render"] = screenshot(player, "Render the loop", "Use as wallpaper")
    return pictures


def music_video():
    write_wav("song.wav", drum_loop(120, 60))
    with playing("deco") as (desktop, player), Peer(desktop) as file_manager:
        file_manager.drop("song.wav")
        player.panel.click("Render")
        player.panel.click("Music video")
        player.wait_to_say("cannot be heard")
        wait_for(lambda: "cannot be heard" not in "".join(player.panel.texts()), "the warning to fade")
        return screenshot(player, "Render the music video")


def land_export():
    with playing("island") as (desktop, player):
        desktop.press("ctrl+f")
        desktop.type("erosion strength")
        player.panel.enter("erosion.strength/number", 0.7)
        time.sleep(10)  # while the player solves it
        return screenshot(player, "Godot")
