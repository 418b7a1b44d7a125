"""Endless land: the block's own, without cracks or pops, and as precise far out as at the origin."""
import numpy as np
import pytest

from land import LAND, layer
from program import one_line, raw_frames, render, run, write_preset

# Three levels. All the pictures have the same programs, which take longer to compile than to run.
ENDLESS = {**LAND, "terrain.extent": "endless", "terrain.view_distance": 450, "terrain.tree_distance": 150,
           "water.level": 9, "pine.density": 0.02, "pine.heights": "0 30", "pine.slopes": "0 90",
           "sun.elevation": 20, "sky.clouds": 0, "camera.antialias": "off", "color.dither": "off",
           "camera.mode": "tour"}
TEN_YEARS = 10 * 365 * 86400
# The origin of the shaders' positions moves in steps of these many units along x, first at half a step.
ORIGIN_STEP = 14 * 80 * 1.5


def standing(x, y, z, pitch=-25):
    return {**ENDLESS, "camera.mode": "walk", "camera.position": f"{x!r} {y} {z!r}", "camera.pitch": pitch}


def changes(frames):
    return abs(np.diff(frames, axis=0)).mean(axis=(1, 2, 3))


def test_a_frame_alone_is_that_frame_of_a_flight():
    keys = {**ENDLESS, "tour.speed": 70, "tour.start": 800}
    flight = raw_frames(keys, "--fps", 1, "--duration", 7)
    assert changes(flight).min() > 3
    assert (render(keys, "--time", 6) == flight[6]).all()


def test_the_gpu_thins_and_places_trees_as_the_host_does(monkeypatch):
    """At OpenGL 3.3 the host chooses them. The land has begun to sink where the last ones stand."""
    keys = {**ENDLESS, "terrain.tree_distance": 450, "tour.start": 800, "tour.altitude": 30, "sky.haze": 0,
            "pine.threshold": 0}
    by_gpu, bare = (render({**keys, **more}, size=(192, 108)) for more in ({}, {"pine.threshold": 1}))
    monkeypatch.setenv("NOISESCAPE_GL", "3.3")
    by_host = render(keys, size=(192, 108))
    assert (abs(by_gpu - bare).max(-1) > 8).mean() > 0.1
    assert (abs(by_gpu - by_host).max(-1) <= 8).mean() > 0.998


def test_the_land_is_the_blocks_with_its_trees():
    above = {"camera.mode": "orbit", "orbit.elevation": 90, "orbit.distance": 0.6, "camera.fov": 40,
             "sky.haze": 0, "sun.elevation": 90, "terrain.rock_slope": 90, "terrain.height": 15,
             "pine.size": 6, "color.gradient": "0.6 #f00, 1 #f0f", "terrain.tree_distance": 300}
    endless, block = (render({**ENDLESS, **above, "terrain.extent": kind}) for kind in ("endless", "block"))
    is_tree = [(picture[..., 0] < 60) & (picture[..., 1] > picture[..., 2]) for picture in (endless, block)]
    assert is_tree[1].sum() > 30 and (is_tree[0] & is_tree[1]).sum() > 0.9 * (is_tree[0] | is_tree[1]).sum()
    assert np.corrcoef(endless[..., 2].ravel(), block[..., 2].ravel())[0, 1] > 0.95


def test_an_export_is_the_block():
    assert abs(layer(ENDLESS) - layer(LAND)).max() < 1e-4


def test_the_sky_shows_through_no_crack():
    keys = {**standing(4e8 + 0.3, 75, -77.7, pitch=-34), "camera.fov": 30, "terrain.frequency": 0.11,
            "terrain.view_distance": 1500, "terrain.spacing": "0.4 0.5", "terrain.height": 9,
            "water.level": 0, "sky.zenith": "#f0f", "sky.horizon": "#f0f", "sky.haze": 0,
            "color.gradient": "0 #0f0", "terrain.rock_color": "#0f0"}
    assert render(keys, size=(1400, 500))[..., 0].max() < 200


def test_nothing_jumps_when_the_origin_moves():
    before, after = (render(standing(ORIGIN_STEP / 2 + x, 45, 0), size=(192, 128)) for x in (-1e-4, 1e-4))
    assert before.std(axis=(0, 1)).min() > 10 and (abs(after - before) > 8).mean() < 0.002


def test_far_out_the_land_is_that_of_the_same_offset():
    far = 2e6 * ORIGIN_STEP
    bare = {"pine.threshold": 1}  # the trees' lattice does not follow an offset
    flown = render({**standing(far + 3.21, 45, 5), **bare})
    shifted = render({**standing(3.21, 45, 5), **bare, "terrain.offset": f"{far} 0"})
    assert (abs(flown - shifted) > 12).mean() < 0.03


@pytest.mark.parametrize("start", [0, TEN_YEARS], ids=["first", "after ten years"])
def test_a_flight_is_smooth(start):
    """It crosses two tiles, in steps that floats could not tell apart out there."""
    keys = {**ENDLESS, "tour.altitude": 30}
    steps = changes(raw_frames(keys, "--time", start, "--fps", 8, "--duration", 12))
    assert steps.min() > 0.3 and abs(np.diff(steps) / steps[1:]).max() < 0.25


@pytest.mark.parametrize("keys, words", [
    ({"erosion.strength": 1}, "gullies.strength"),
    ({"heightmap.file": "map.r32"}, "heightmap.file"),
    ({"terrain.tree_distance": 1e5}, "terrain.tree_distance"),
])
def test_what_cannot_be_endless_is_refused(keys, words):
    np.zeros(16, "<f4").tofile("map.r32")
    assert words in one_line(run("render", write_preset({**ENDLESS, **keys}), "-o", "a.png", status=1))
