"""Small terrains, read back through `export`."""
import json
from pathlib import Path

import numpy as np

from program import run, write_preset

# Unequal on the two axes, so that a swap shows.
LAND = {"scene": "terrain", "noise.seed": 7, "noise.octaves": 2, "terrain.vertices": "81 49",
        "terrain.spacing": "1.5 2", "terrain.frequency": 0.03, "terrain.height": 30}

# Without what takes long to compile.
PLAIN = {**LAND, "sun.shadows": "off", "sky.clouds": 0, "camera.antialias": "off", "color.dither": "off"}


def layer(preset, *arguments):
    """An exported map, in rows from the least z. `preset` is a name, or a dict of keys."""
    run("export", write_preset(preset) if isinstance(preset, dict) else preset, "-o", "map.r32", *arguments)
    width, depth = json.loads(Path("map.r32.json").read_text())["size"]
    return np.fromfile("map.r32", "<f4").reshape(depth, width).astype(float)


def places():
    """The x and the z of each sample in the latest map."""
    facts = json.loads(Path("map.r32.json").read_text())
    return np.meshgrid(*((np.arange(n) - (n - 1) / 2) * d for n, d in zip(facts["size"], facts["spacing"])))


def trees(keys):
    run("export", write_preset(keys), "-o", "trees.csv")
    return np.genfromtxt("trees.csv", delimiter=",", names=True, dtype=None, encoding="utf-8")


def surface(heights, spacing, x, z):
    """The height of the grid's triangles, whose diagonals run from +x to +z."""
    u, v = x / spacing[0] + (heights.shape[1] - 1) / 2, z / spacing[1] + (heights.shape[0] - 1) / 2
    i, j = u.astype(int), v.astype(int)
    far = (u - i + v - j > 1).astype(int)
    corner = heights[j + far, i + far]
    return (corner + abs(u - i - far) * (heights[j + far, i + 1 - far] - corner)
            + abs(v - j - far) * (heights[j + 1 - far, i + far] - corner))
