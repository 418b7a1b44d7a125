"""Where a pixel lies in a pattern, and its phases, from docs/pattern.md. Places are complex numbers."""
import numpy as np

GOLDEN = (np.sqrt(5) - 1) / 2


def numbers(text):
    if text.startswith("#"):
        return np.array(list(bytes.fromhex(text[1:]))) / 255
    return np.array(text.split(), float)


class Look:
    """What `show` prints, at a second and a size. look["zoom"] is the value of pattern.zoom."""

    def __init__(self, keys, size, seconds):
        self.keys, self.size = keys, size
        speed, loop, start = (float(keys["time." + name]) for name in ("speed", "loop", "start"))
        self.loops, self.blends = loop > 0, loop > 0 and keys["time.loop_mode"] == "blend"
        self.length = speed * loop
        self.phase = (float(keys["time.phase"]) + seconds / loop) % 1 if loop else 0
        self.time = start * self.blends if loop else start + speed * seconds  # in a loop, at its phase 0
        self.tiles = keys["pattern.tile"] == "on"
        self.mapping = "plane" if self.tiles else keys["pattern.mapping"]
        self.joins = np.array([self.tiles or self.mapping in ("polar", "tunnel"), self.tiles])

    def __getitem__(self, name):
        found = numbers(self.keys["pattern." + name])
        return found[0] if len(found) == 1 else found

    def turns(self, name, number, start):
        """The phase of a shear or a spot."""
        pace = (0.7 + 0.6 * (number * GOLDEN % 1)) * (-1) ** (number * (name == "shear"))
        start += (int(self.keys["noise.seed"]) * GOLDEN % 1) * (number + 1)
        travel, angle = pace * self[name + "_rate"] * self.length, 2 * np.pi * self.phase
        swing = (travel - round(travel)) / (2 * np.pi) * (1 - np.cos(angle) if number % 2 else np.sin(angle))
        start += pace * (self[name + "_phase"] + self[name + "_rate"] * self.time)
        return start + round(travel) * self.phase + swing


def flat_place(look, x, y):
    """x and y count pixels from the lower left corner."""
    size = look.size
    across, up = size if look.tiles or look.keys["pattern.fit"] == "stretch" else [min(size)] * 2
    q = (x - size[0] / 2) / across + 1j * (y - size[1] / 2) / up
    if look.tiles:
        return q
    spun = look["spin"] * look.time + 360 * np.round(look["spin"] * look.length / 360) * look.phase
    return (q - complex(*look["center"])) * np.exp(-1j * np.radians(look["rotation"] + spun)) / look["zoom"]


def bearing(q):
    return np.pi / 2 - np.angle(q)


def mapped(look, q):
    if look["mirrors"]:
        wedge = 2 * np.pi / look["mirrors"]
        q = 1j * abs(q) * np.exp(-1j * abs((bearing(q) + wedge / 2) % wedge - wedge / 2))
    core = look["swirl_core"]
    q = q * np.exp(1j * np.radians(look["swirl"]) * np.log2(np.hypot(abs(q), core) / np.hypot(0.5, core)))
    if look.mapping == "polar":
        return bearing(q) / (2 * np.pi) + 1j * (abs(q) - 0.5)
    if look.mapping == "tunnel":
        return (bearing(q) + 1j * np.log(2 * abs(q))) / (2 * np.pi)
    if look.mapping == "sphere":
        q = 2 * q * np.minimum(0.4999 / abs(q), 1)
        latitude = np.arcsin(q.imag)
        return (np.arcsin(q.real / np.cos(latitude)) + 1j * np.log(np.tan(np.pi / 4 + latitude / 2))) / 2
    if look.mapping == "perspective":
        depth = 0.5 / np.maximum(q.imag, 1e-4)
        return q.real * depth + 0.5j * (1 - depth)
    return q


def sheared(look, q):
    for n in range(int(look["shears"]) if look["shear"] else 0):
        length = look["shear_scale"] * 1.3**n
        length = max(length / look["zoom"], 1) if look.tiles else length
        wave = length * np.array([np.sin(2 * np.pi * GOLDEN**2 * n), np.cos(2 * np.pi * GOLDEN**2 * n)])
        wave = complex(*np.where(look.joins, np.round(wave), wave))
        sine = np.sin(2 * np.pi * ((q * wave.conjugate()).real + look.turns("shear", n, n * GOLDEN)))
        q = q - 1j * wave * look["shear"] * sine / (2 * np.pi * max(abs(wave), length / 2) ** 2)
    return q


def place(look, x, y):
    q = flat_place(look, x, y)
    return sheared(look, q if look.tiles else mapped(look, q))
