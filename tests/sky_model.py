"""The atmosphere of docs/landscape.md, integrated with no tables. In kilometers from the planet's center."""
import numpy as np

RADIUS, TOP, ALBEDO, G = 6360, 6460, 0.25, 0.68
RAYLEIGH = 13.558e-3 * (550 / np.array([655, 550, 460])) ** 4
MIE_TINT = (550 / np.array([655, 550, 460])) ** 0.8
OZONE = np.array([2.5e-3, 1.881e-3, 0.2e-3])


def direction(elevation, heading=0):
    elevation, heading = np.broadcast_arrays(np.radians(elevation), np.radians(heading))
    return np.stack([np.cos(elevation) * np.sin(heading), np.sin(elevation),
                     -np.cos(elevation) * np.cos(heading)], -1)


def above(height):
    return np.array([0, RADIUS + height, 0.0])


def dot(a, b):
    return np.einsum("...i,...i", a, b)


def medium(height, turbidity):
    """What air and haze scatter, and all extinction, with the channels last."""
    height = np.maximum(height, 0)[..., None]
    air = RAYLEIGH * np.exp(-height / 8)
    haze = (turbidity - 1) * RAYLEIGH[1] * 8 / 1.2 * MIE_TINT * np.exp(-height / 1.2)
    return air, 0.98 * haze, air + haze + OZONE * np.maximum(1 - abs(height - 25) / 15, 0)


def cut(start, way, steps):
    """A ray's steps: where they end, the heights of their middles, and whether it meets the ground."""
    along, squared = dot(start, way), dot(start, start)
    inside = along ** 2 - squared + RADIUS ** 2
    lands = (along < 0) & (inside > 0)
    length = -along + np.where(lands, -np.sqrt(abs(inside)), np.sqrt(abs(along ** 2 - squared + TOP ** 2)))
    ends = np.maximum(length, 0)[..., None] * np.linspace(0, 1, steps + 1) ** 3
    middles = (ends[..., 1:] + ends[..., :-1]) / 2
    return ends, np.sqrt(squared[..., None] + middles * (2 * along[..., None] + middles)) - RADIUS, lands


def sunlight(place, sun, turbidity, steps=400):
    ends, heights, lands = cut(place, sun, steps)
    depth = (medium(heights, turbidity)[2] * np.diff(ends)[..., None]).sum(-2)
    return np.exp(-depth) * ~lands[..., None]


def phases(cosine):
    return (3 / (16 * np.pi) * (1 + cosine ** 2),
            (1 - G * G) / (4 * np.pi * (1 + G * G - 2 * G * cosine) ** 1.5))


def single_scattering(start, way, sun, turbidity):
    ends, heights, _ = cut(start, way, 300)
    air, haze, extinction = medium(heights, turbidity)
    lengths = np.diff(ends)[:, None]
    through = np.exp(-np.cumsum(extinction * lengths, 0) + extinction * lengths / 2)
    lit = sunlight(start + way * (ends[1:, None] - lengths / 2), sun, turbidity, 60)
    rayleigh, mie = phases(way @ sun)
    return (through * lit * (air * rayleigh + haze * mie) * lengths).sum(0)


def turned(axis, cosine, random):
    side = np.cross(axis, random.normal(size=axis.shape))
    return axis * cosine[:, None] + side * np.sqrt(np.maximum(1 - cosine ** 2, 0) / dot(side, side))[:, None]


def later_scattering(start, way, sun, turbidity, channel, paths=3000):
    """Monte Carlo paths, for all the light that single_scattering() leaves out."""
    random = np.random.default_rng(1)
    place, way, weight, total = np.tile(start, (paths, 1)), np.tile(way, (paths, 1)), np.ones(paths), 0
    for bounce in range(30):
        ends, heights, lands = cut(place, way, 16)
        air, haze, extinction = (x[..., channel] for x in medium(heights, turbidity))
        depths = np.cumsum(extinction * np.diff(ends), 1)
        # Each path is made to hit something, and weighs as much less as that is unlikely.
        chance = np.where(lands, 1, -np.expm1(-depths[:, -1]))
        depth, rows = -np.log1p(-chance * random.random(len(way))), np.arange(len(way))
        grounded, step = depth > depths[:, -1], np.minimum((depths < depth[:, None]).sum(1), 15)
        air, haze, extinction = air[rows, step], haze[rows, step], extinction[rows, step]
        distance = ends[rows, step + 1] - np.maximum(depths[rows, step] - depth, 0) / extinction
        place = place + way * (distance - 1e-4 * grounded)[:, None]
        up = place / np.sqrt(dot(place, place))[:, None]
        weight = weight * chance * np.where(grounded, ALBEDO, (air + haze) / extinction)
        share, (rayleigh, mie) = air / (air + haze), phases(way @ sun)
        if bounce:
            sent = np.where(grounded, np.maximum(up @ sun, 0) / np.pi, share * rayleigh + (1 - share) * mie)
            total += (weight * sent * sunlight(place, sun, turbidity, 16)[:, channel]).sum()
        u, kind, luck = random.random((3, len(way)))
        root = np.cbrt(4 * u - 2 + np.sqrt((4 * u - 2) ** 2 + 1))
        forward = (1 + G * G - ((1 - G * G) / (1 - G + 2 * G * u)) ** 2) / (2 * G)
        way = turned(np.where(grounded[:, None], up, way),
                     np.where(grounded, np.sqrt(u), np.where(kind < share, root - 1 / root, forward)), random)
        lives = luck < weight / 0.03
        place, way, weight = place[lives], way[lives], np.maximum(weight[lives], 0.03)
        if not lives.any():
            break
    return total / paths
