"""What is left out as hidden does not show. Under another driver's name, llvmpipe draws everything."""
import numpy as np
import pytest

from program import raw_frames, sets

PLAIN = {"camphor.density": 0, "palm.density": 0, "pine.density": 0, "sun.shadows": "off", "sky.clouds": 0}


@pytest.mark.parametrize("preset, keys", [
    ("cave", {}),
    ("canyon", {**PLAIN, "pine.density": 0.02, "pine.heights": "2 60"}),
])
def test_the_horizon_hides_nothing_that_shows(monkeypatch, preset, keys):
    """The two runs have different programs, whose last bits can move an edge across a sample."""
    arguments = [*sets(keys), "--depth", 16, "--fps", 0.1, "--frames", "0:4", "--path", "fragment"]
    culled = raw_frames(preset, *arguments, size=(320, 136), kind=np.uint16)
    monkeypatch.setenv("force_gl_renderer", "Some GPU")
    whole = raw_frames(preset, *arguments, size=(320, 136), kind=np.uint16)
    levels = abs(culled - whole).max(-1) / 257
    assert whole.std() > 1000 and (levels <= 0.5).mean() > 0.9999 and levels.max() <= 8


def test_the_bed_is_left_out_only_under_opaque_water(monkeypatch):
    """OpenGL ES has no clip distances, and so draws all of it."""
    arguments = [*sets(PLAIN), "--frames", "0:1", "--path", "fragment"]
    culled = raw_frames("island", *arguments, size=(480, 360))
    monkeypatch.setenv("NOISESCAPE_GL", "es")
    whole = raw_frames("island", *arguments, size=(480, 360))
    assert (abs(culled - whole).max(-1) <= 2).mean() > 0.999


def test_endless_land_loses_nothing_that_shows_behind_hills_or_under_water(monkeypatch):
    keys = {**PLAIN, "terrain.extent": "endless", "terrain.view_distance": 700, "terrain.tree_distance": 200,
            "pine.density": 0.02, "camera.mode": "tour", "tour.altitude": 25, "water.level": 20,
            "water.clarity": 6}
    arguments = [*sets(keys), "--fps", 0.1, "--frames", "0:2", "--path", "fragment"]
    culled = raw_frames("alps", *arguments, size=(480, 360))
    monkeypatch.setenv("force_gl_renderer", "Some GPU")
    whole = raw_frames("alps", *arguments, size=(480, 360))
    assert whole.std() > 10 and (abs(culled - whole).max(-1) <= 2).mean() > 0.9995
