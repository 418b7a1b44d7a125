"""Solved erosion, its drainage and its cache, read back through `export`."""
import os
import signal
from pathlib import Path

import numpy as np
import pytest

from drainage_model import Drained, faults
from exported import near, read_map
from land import PLAIN, layer
from program import one_line, run, write_preset
from test_progress import end, started

# The grid's vertices are the solver's samples.
BASE = {**PLAIN, "noise.octaves": 4, "terrain.vertices": "65 49", "terrain.spacing": 2,
        "erosion.resolution": 65}
ERODED = {**BASE, "erosion.strength": 1}


@pytest.fixture(name="solves", autouse=True)
def solves_fixture(monkeypatch):
    """The folder of cached solves, empty at first. Mesa keeps its own cache where it was."""
    shaders = os.getenv("MESA_SHADER_CACHE_DIR", os.environ["XDG_CACHE_HOME"])
    monkeypatch.setenv("MESA_SHADER_CACHE_DIR", shaders)
    monkeypatch.setenv("XDG_CACHE_HOME", str(Path("cache").resolve()))
    Path("cache/noisescape").mkdir(parents=True)
    return Path("cache/noisescape/erosion")


def test_a_mature_land_drains_as_real_land_does_and_keeps_its_mountains():
    keys = {"scene": "terrain", "noise.seed": 3, "noise.octaves": 8, "terrain.vertices": 513}
    before, after = layer(keys), layer({**keys, "erosion.strength": 1})
    assert faults(after) == {}
    assert np.corrcoef(before.ravel(), after.ravel())[0, 1] > 0.6
    assert "hollows" in faults(before[:128, :128])


def test_every_size_and_tile_shows_the_same_land_with_detail_between_the_samples():
    coarse, fine = layer(ERODED), layer(ERODED, "--size", "257x193")
    assert near(fine[::4, ::4], coarse, 1e-4) and not near(coarse, layer(BASE), 2)
    run("export", write_preset(ERODED), "-o", "a.r32", "--size", "257x193", "--tiles", "2x2", "--tile", "1,1")
    assert np.array_equal(read_map("a_x1_y1.r32"), fine[96:, 128:])
    # Half way between the samples of a row, what a spline leaves out is the noise's own fine detail.
    left_out = [h[:, 6:-6:4] - (9 * (h[:, 4:-8:4] + h[:, 8:-4:4]) - h[:, :-12:4] - h[:, 12::4]) / 16
                for h in (fine[::4], layer(BASE, "--size", "257x193")[::4])]
    assert np.corrcoef(np.ravel(left_out[0]), np.ravel(left_out[1]))[0, 1] > 0.5


def test_the_layers_agree_with_the_heights():
    keys = {**ERODED, "terrain.vertices": 129, "erosion.resolution": 129, "terrain.spacing": 1,
            "erosion.lakes": 0.1}
    heights, flow, wetness, sediment, lakes, snow = (
        layer(keys, "--layer", name) for name in ("height", "flow", "wetness", "sediment", "lakes", "snow"))
    drained, steepness = Drained(heights), np.hypot(*np.gradient(heights))
    under_water = drained.level > heights + 1e-3
    assert 0.01 < under_water.mean() < 0.15 and lakes[under_water].min() == 1 and lakes.mean() < 0.2
    streams = (drained.area > 30) & (lakes == 0)
    assert abs(np.median(flow[streams] - (1 + np.log2(drained.area[streams] / 128**2) / 18))) < 0.03
    assert wetness[lakes == 1].min() > 0.99
    assert wetness[streams].mean() > 1.3 * wetness[drained.area == 1].mean()
    assert steepness[sediment > 0.8].mean() < 0.5 * steepness[sediment < 0.1].mean()
    assert heights[snow > 0.5].min() > 20
    dry = layer({**keys, "erosion.lakes": 0})
    assert np.array_equal(Drained(dry).level, dry)


def test_an_engine_gets_the_layers_and_a_land_without_erosion_has_a_flow():
    run("export", write_preset(ERODED), "-o", "out", "--for", "unity", "--size", 33)
    assert all(Path(f"out/{name}.png").exists() for name in ("flow", "wetness", "sediment", "snow", "lakes"))
    assert near(read_map("out/flow.png"), layer(ERODED, "--layer", "flow", "--size", 33), 1 / 65535)
    assert np.ptp(layer(BASE, "--layer", "flow")) > 0.3


def test_the_sea_keeps_its_floor_and_only_inlets_move_the_coast():
    island = {"terrain.form": "island", "water.level": 8, "terrain.height": 40}
    before, after = layer({**BASE, **island}), layer({**ERODED, **island})
    sea = before <= 8
    assert near(after[sea], before[sea], 1e-4) and after[~sea].min() > 8 - 1e-4 and not near(after, before, 1)
    assert (layer({**ERODED, **island, "erosion.inlets": 0.9})[~sea] < 8).mean() > 0.05


@pytest.mark.parametrize("keys", [{"terrain.contrast": 0}, {"terrain.height": 0}, {"water.level": 99},
                                  {"terrain.form": "cave"}], ids=["flat", "no height", "drowned", "cave"])
def test_a_land_with_nothing_to_erode_stays(keys):
    assert near(layer({**ERODED, **keys}), layer({**BASE, **keys}), 1e-4)


def test_the_cache_is_used_and_may_be_damaged_or_unwritable(solves):
    wanted = layer(ERODED)
    kept, = solves.iterdir()
    whole, inode = kept.read_bytes(), kept.stat().st_ino
    assert np.array_equal(layer(ERODED), wanted) and kept.stat().st_ino == inode
    for damaged in (whole[:100], whole[:9999] + b"\x40" * 4 + whole[10003:]):
        kept.write_bytes(damaged)
        assert np.array_equal(layer(ERODED), wanted) and kept.read_bytes() == whole
    kept.unlink()
    solves.rmdir()
    solves.touch()  # which stops root as well
    assert np.array_equal(layer(ERODED), wanted)


def test_a_full_cache_loses_its_oldest_solves_and_nothing_else(solves):
    solves.mkdir()
    for age, name in enumerate(["newer.land", "older.land", "notes.txt"]):
        with open(solves / name, "wb") as file:
            file.truncate(300 << 20)
        os.utime(solves / name, (1000 - age, 1000 - age))
    layer(ERODED)
    assert len(os.listdir(solves)) == 3 and not (solves / "older.land").exists()


@pytest.mark.parametrize("keys, cause", [
    ({"terrain.drift": 0.1}, "drift"), ({"modulate.terrain.height": "sine 2 5"}, "terrain.height"),
    ({"keyframes.noise.gain": "0 0.4, 2 0.5"}, "noise.gain"),
    ({"modulate.water.level": "bass 3"}, "water.level"),
])
def test_land_that_moves_is_refused(keys, cause):
    said = one_line(run("render", write_preset({**ERODED, **keys}), "-o", "a.png", status=1))
    assert cause in said and "gullies" in said


def test_a_long_solve_shows_its_progress_and_ends_at_a_signal(solves):
    preset = write_preset({**ERODED, "erosion.resolution": 2049})
    with started(f"render {preset} --size 16x16 -o out/a.png") as (process, terminal):
        terminal.wait_for("eroding the land")
        end(process, signal.SIGINT)
    assert not solves.exists()
