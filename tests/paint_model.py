"""The paints of docs/pattern.md that have more to them than a look-up in the gradient."""
import numpy as np


def smoothstep(t):
    t = np.clip(t, 0, 1)
    return t * t * (3 - 2 * t)


def along_gradient(look, position, change):
    """After the wrap and the steps. `change` is that of the position for one pixel."""
    if look.keys["pattern.wrap"] != "clamp":
        travel = look["cycle"] * look.length
        cycles = np.sign(travel) * max(abs(round(travel)), 1)
        phase = look["cycle_phase"] + look["cycle"] * look.time + cycles * look.phase
        position, change = position * look["repeats"], change * abs(look["repeats"])
        mirrored = np.arccos(np.cos(np.pi * (position + 2 * phase))) / np.pi
        position = mirrored if look.keys["pattern.wrap"] == "mirror" else (position + phase) % 1
    if look["steps"]:
        level = position * look["steps"]
        width = np.clip(np.maximum(look["step_softness"], 1.5 * change * look["steps"]), 1e-6, 1)
        position = (np.floor(level) + smoothstep((level % 1 - 0.5) / width + 0.5)) / look["steps"]
    return position


def spot_weights(look, q, count):
    """Each stop's share of the color at the places q."""
    frame = np.ones(2) if look.tiles else np.array(look.size) / min(look.size)
    turns = [[look.turns("spot", (2 * n + 1) * axis, n / count + axis / 4) for axis in (0, 1)]
             for n in range(count)]
    spots = look["spot_spread"] / 2 * frame * np.sin(2 * np.pi * np.array(turns))
    ways = np.stack([q.real, q.imag], -1)[..., None, :] - spots
    ways = np.where(look.joins, np.sin(np.pi * ways) / np.pi, ways)
    weights = ((ways**2).sum(-1) + 0.01) ** (-look["spot_power"] / 2)
    return weights / weights.sum(-1, keepdims=True)


def ridges(look, q, value):
    """Whether a point is on a line, whether it is within a ridge, and its position in the gradient.

    It paints every ridge of a plane picture, from the back, with no antialiasing. `value` takes places.
    """
    count, height = look["ridges"], look["ridge_height"]
    front, back = look["ridge_range"] * count
    focus = 1 / (1 + (look["ridge_focus"] * q.real) ** 4)
    is_line, is_within, position = np.zeros(q.shape, bool), np.zeros(q.shape, bool), np.zeros(q.shape)
    for ridge in np.arange(np.floor(back), front - 1e-9, -1):
        def crest(x):
            level = np.clip(value(x + 1j * ridge / count), 0, 1)
            return (ridge + height * level / (1 + (look["ridge_focus"] * x) ** 4)) / count

        x = q.real[:1]
        top, slope = crest(x), (crest(x + 1e-6) - crest(x - 1e-6)) / 2e-6
        above = (q.imag - top) / np.hypot(1, slope) / (look["ridge_width"] / 2000)
        level = np.minimum(np.minimum(q.imag, top) * count - ridge, height * focus) / height
        is_line, is_within = np.where(above < 1, above > -1, is_line), is_within | (above < 1)
        position = np.where(above < 1, level + look["ridge_haze"] * ridge / count, position)
    return is_line, is_within, position


def film(look, value, slope):
    """What the color is multiplied by. `slope` is the relief's."""
    refracted = np.arcsin(np.sin(np.arctan(np.hypot(*slope))) / 1.4)
    detour = (2 * 1.4 * look["film_thickness"] * np.maximum(1 + value / 2, 0) * np.cos(refracted))[..., None]
    reflected = 0.5 - 0.5 * np.cos(2 * np.pi * detour / [620, 540, 455]) / (1 + (detour / 2200) ** 4)
    return 1 + look["film"] * (1.25 * reflected - 0.75)
