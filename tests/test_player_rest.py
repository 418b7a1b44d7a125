"""A still picture leaves the processor alone, and damage to the driver's shader cache does no harm."""
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from desktop import desktop_fixture, flat_preset, wait_for  # noqa: F401
from program import PROGRAM


def test_a_still_picture_rests_and_follows_its_file(desktop):
    Image.new("RGB", (8, 8), (255, 0, 0)).save("card.png")
    Path("card.ini").write_text("scene = image\n[image]\nfile = card.png\nscale = 2\n")
    player = desktop.play("card.ini", pace=())
    desktop.wait_for_color(1, 0, 0)
    player.wait_to_rest()
    Image.new("RGB", (8, 8), (0, 0, 255)).save("next.png")
    os.replace("next.png", "card.png")
    desktop.wait_for_color(0, 0, 1)


def test_a_show_of_still_pictures_keeps_its_schedule(desktop):
    desktop.play(flat_preset(0.2, "a.ini"), flat_preset(0.8, "b.ini"), "--set", "time.speed=0",
                 "--every", "2.5", "--fade", "0.2")
    desktop.wait_for_color(0.2)
    desktop.wait_for_color(0.8)


@pytest.mark.parametrize("damage", [
    lambda own, other: own[:len(own) // 2],
    lambda own, other: own[:-40] + bytes(byte ^ 0x55 for byte in own[-40:]),
    lambda own, other: own[:1] + other[:0:-1],
], ids=["cut short", "flipped bits", "foreign"])
def test_a_damaged_cached_program_is_rebuilt_silently(damage, monkeypatch):
    def render():
        done = subprocess.run([PROGRAM, "render", "original", "--size", "16x16", "--path", "fragment",
                               "--quiet", "-o", "out.png"], capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (0, "")
        return np.array(Image.open("out.png"))

    monkeypatch.setenv("MESA_SHADER_CACHE_DIR", str(Path("cache").resolve()))
    monkeypatch.setenv("MESA_DISK_CACHE_MULTI_FILE", "1")  # Mesa 25.0 would keep a database instead
    whole = render()
    # Mesa writes on a thread of low priority, and on a busy machine drops at exit what is left.
    wait_for(lambda: render().any() and len(list(Path("cache").glob("*/??/*"))) > 1, "two cached programs")
    entries = {path: path.read_bytes() for path in Path("cache").glob("*/??/*")}
    for (path, own), other in zip(entries.items(), reversed(entries.values())):
        path.write_bytes(damage(own, other))
    assert np.array_equal(render(), whole)
