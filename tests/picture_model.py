"""A pattern's picture in double precision, from the formulas in docs/pattern.md.

Slopes are finite differences, where the shaders differentiate. `keys` is what `show` prints.
"""
import numpy as np

from noise_model import Repeat, noise

LUMA = np.array([[0.213, 0.715, 0.072]] * 3)
TURN = np.array([[-0.213, -0.715, 0.928], [0.143, 0.140, -0.283], [-0.787, 0.715, 0.072]])
TO_CONES = np.array([[0.4122214708, 0.5363325363, 0.0514459929], [0.2119034982, 0.6806995451, 0.1073969566],
                     [0.0883024619, 0.2817188376, 0.6299787005]])


def numbers(text):
    if text.startswith("#"):
        return np.array(list(bytes.fromhex(text[1:]))) / 255
    return np.array(text.split(), float)


def to_linear(c):
    return np.where(c <= 0.04045, c / 12.92, ((c + 0.055) / 1.055) ** 2.4)


def to_srgb(c):
    return np.where(c <= 0.0031308, 12.92 * c, 1.055 * np.maximum(c, 0) ** (1 / 2.4) - 0.055)


def gradient(keys, position):
    stops = [stop.split(maxsplit=1) for stop in keys["color.gradient"].split(", ")]
    positions, colors = [float(p) for p, _ in stops], np.array([numbers(c) for _, c in stops])
    in_oklab = keys["color.blend"] == "oklab"
    if in_oklab:  # Oklab is linear in the cones' cube roots, so blending those is the same
        colors = np.cbrt(to_linear(colors) @ TO_CONES.T)
    blended = np.stack([np.interp(position, positions, channel) for channel in colors.T], -1)
    return to_srgb(np.clip(blended**3 @ np.linalg.inv(TO_CONES).T, 0, 1)) if in_oklab else blended


def color_stage(keys, rgb):
    angle, rest = np.radians(float(keys["color.hue"])), np.eye(3) - LUMA
    rgb = rgb @ numbers(keys["color.matrix"]).reshape(3, 3).T
    rgb = rgb @ (LUMA + np.cos(angle) * rest + np.sin(angle) * TURN).T
    rgb = rgb @ (LUMA + float(keys["color.saturation"]) * rest).T
    return np.clip(float(keys["color.brightness"]) * rgb, 0, 1)


def height(keys, channel, x, y, size, seconds):
    """x and y count pixels from the lower left corner."""
    def get(name):
        return numbers(keys["pattern." + name])

    speed, loop, tiles = float(keys["time.speed"]), float(keys["time.loop"]), keys["pattern.tile"] == "on"
    span, drift = get(["red", "green", "blue"][channel]), complex(*get("drift"))
    if loop:
        phase = (float(keys["time.phase"]) + seconds / loop) % 1
        spun, risen = 360 * np.round(get("spin") * speed * loop / 360) * phase, 0
        drifted = drift * speed * loop * (np.exp(2j * np.pi * phase) - 1) / (2j * np.pi)
    else:
        phase, time = 0, float(keys["time.start"]) + speed * seconds
        spun, risen, drifted = get("spin") * time, span[2] * time, drift * time
    repeat = Repeat(span[:2] * tiles, speed * span[2] * loop, phase) if loop or tiles else None

    across, up = size if tiles or keys["pattern.fit"] == "stretch" else [min(size)] * 2
    place = (x - size[0] / 2) / across + 1j * (y - size[1] / 2) / up
    if not tiles:
        place = place * np.exp(-1j * np.radians(get("rotation") + spun))
    q, moved = np.stack([place.real, place.imag], -1), get("offset") + [drifted.real, drifted.imag]
    p = np.dstack([span[:2] * (q + 0.5) - moved, np.full(x.shape, get("phase")[channel] + risen)])
    tilt = (np.sin(2 * np.pi * q) / 2 if tiles else q) @ get("tilt")
    return get("contrast") * noise(p, keys, repeat) + tilt


def relief(keys, rgb, slope):
    normal = np.stack([-slope[0], -slope[1], np.ones_like(slope[0])], -1)
    normal /= np.linalg.norm(normal, axis=-1, keepdims=True)
    angle = np.radians(float(keys["pattern.light"]))
    light = np.array([np.cos(angle), np.sin(angle), 1]) / np.sqrt(2)
    halfway = (light + [0, 0, 1]) / np.linalg.norm(light + [0, 0, 1])
    diffuse = 0.3 + 0.7 * np.maximum(normal @ light, 0) / light[2]
    highlight = float(keys["pattern.gloss"]) * np.maximum(normal @ halfway, 0) ** 64
    return rgb * diffuse[..., None] + highlight[..., None]


def picture(keys, size, seconds=0, rows=slice(None), columns=slice(None), shift=(0, 0)):
    """Rows from the top, from 0 to 255 and not rounded. `shift` moves every sample, in pixels."""
    def get(name):
        return float(keys["pattern." + name])

    def fold(value):
        return np.sin(np.pi / 2 * get("folds") * value) if get("folds") else value

    def slope(shape, e=1e-4):
        return np.array([shape(height(keys, 0, x + dx, y + dy, size, seconds))
                         - shape(height(keys, 0, x - dx, y - dy, size, seconds))
                         for dx, dy in ((e, 0), (0, e))]) / (2 * e)

    x, y = np.meshgrid(np.arange(size[0])[columns] + 0.5 + shift[0],
                       np.arange(size[1])[::-1][rows] + 0.5 + shift[1])
    by_gradient = keys["pattern.paint"] == "gradient"
    heights = np.stack([height(keys, c, x, y, size, seconds) for c in range(1 if by_gradient else 3)], -1)
    rgb = fold(heights)
    rgb = {"unit": (rgb + 1) / 2, "clip": np.maximum(rgb, 0), "signed": rgb}[keys["pattern.range"]]
    if by_gradient:
        rgb = gradient(keys, rgb[..., 0])
    if get("relief"):
        rgb = relief(keys, rgb, slope(fold) * get("relief") * min(size) / 10)
    if get("contours"):
        level, width = heights[..., 0] * get("contours") / 2, get("contour_width") * min(size) / 1000
        away = abs(level - np.round(level)) / np.hypot(*slope(lambda h: h * get("contours") / 2))
        cover = get("contour_opacity") * np.clip(np.minimum(width, width / 2 + 0.5 - away), 0, 1)
        rgb = rgb + (numbers(keys["pattern.contour_color"]) - rgb) * cover[..., None]
    return 255 * color_stage(keys, rgb)
