"""The noise in double precision, from the definitions in docs/noise.md.

It takes another route than the shaders: there is no ordering of axes and no split origin. The simplex
bases sum over all eight corners of the skewed cell, since those outside the tetrahedron add nothing.
"""
import itertools

import numpy as np

AXIS_KEYS = np.array([0xE7FA3B9B, 0xD8392141, 0x5BD6DDFF], np.uint64)
WORD = np.uint64(0xFFFFFFFF)
CUBE = np.array(list(itertools.product((0, 1), repeat=3)))


def seed_word(seed, layer, which):
    bits = seed * 2**32 + 4 * layer + which + 1
    for _ in range(3):
        bits = (bits ^ bits // 2**32) * 0x9E3779B97F4A7C15 % 2**64
    return bits // 2**32


def hashed_gradient(corner, salt):
    key = ((corner.astype(np.int64).view(np.uint64) * AXIS_KEYS).sum(-1) + np.uint64(salt)) & WORD
    bits = (key ^ key >> np.uint64(13)) * key
    fields = np.stack([bits << np.uint64(shift) & WORD for shift in (0, 7, 14)], -1).astype(float)
    direction = np.where(fields >= 2**31, fields - 2**32, fields)
    # A float's bits, read as a number, are 2^23 times a piecewise linear logarithm, plus a bias.
    mantissa, exponent = np.frexp((direction**2).sum(-1))
    logarithm = 0x5F3759DF / 2**23 - 127 - (127 + exponent + 2 * mantissa - 2) / 2
    scale = 2 ** np.floor(logarithm) * (1 + logarithm % 1)
    return direction * scale[..., None]


def webgl_gradient(corner, salt):
    def permute(x):
        return (34 * x + 10) * x % 289

    i, j, k = np.moveaxis(corner.astype(np.int64) % 289, -1, 0)
    q = permute(permute(permute(k) + j) + i) % 49
    x, y = 4 * (q // 7) - 13, 4 * (q % 7) - 13
    z = 14 - abs(x) - abs(y)
    moves = (z < 0) | ((z == 0) & (x > 0))
    g = np.stack([x - 14 * np.sign(x) * moves, y - 14 * np.sign(y) * moves, z], -1) / 14
    return g * (1.79284291400159 - 0.85373472095314 * (g**2).sum(-1, keepdims=True))


def simplex(p, gradient):
    """Unscaled. `gradient` takes corners in skewed coordinates."""
    cell = np.floor(p + p.sum(-1, keepdims=True) / 3)
    total = 0
    for corner in (cell + step for step in CUBE):
        d = p - corner + corner.sum(-1, keepdims=True) / 6
        total += np.maximum(0.5 - (d**2).sum(-1), 0) ** 4 * (gradient(corner) * d).sum(-1)
    return total


def perlin(p, salt):
    total = 0
    for corner in (np.floor(p) + step for step in CUBE):
        t = 1 - abs(p - corner)
        weight = (6 * t**5 - 15 * t**4 + 10 * t**3).prod(-1)
        total += weight * (hashed_gradient(corner, salt) * (p - corner)).sum(-1)
    return 1.116 * total


def layer_noise(p, basis, seed, layer):
    if (basis, seed, layer) != ("webgl", 0, 0):
        p = p + [867 * seed_word(seed, layer, axis) / 2**32 for axis in range(3)]
    salt = seed_word(seed, layer, 3)
    if basis == "perlin":
        return perlin(p, salt)
    scale, gradient = (105, webgl_gradient) if basis == "webgl" else (104, hashed_gradient)
    return scale * simplex(p, lambda corner: gradient(corner, salt))


def noise(p, keys):
    """The whole stack at points p[..., 3], for a dict of preset keys."""
    basis, seed = keys.get("noise.basis", "simplex"), int(keys.get("noise.seed", 0))
    lacunarity, gain = float(keys.get("noise.lacunarity", 2)), float(keys.get("noise.gain", 0.5))
    warp, octaves = float(keys.get("noise.warp", 0)), range(int(keys.get("noise.octaves", 1)))
    shape = {"fbm": lambda n: n, "billow": lambda n: 2 * abs(n) - 1, "ridged": lambda n: 1 - 2 * abs(n)}
    p = np.array(p, float)
    if warp:
        p[..., :2] += warp * np.stack([layer_noise(p, basis, seed, layer) for layer in (16, 17)], -1)
    fold = shape[keys.get("noise.fractal", "fbm")]
    layers = [gain**n * fold(layer_noise(p * lacunarity**n, basis, seed, n)) for n in octaves]
    return sum(layers) / sum(gain**n for n in octaves)
