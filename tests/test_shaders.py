"""Every shader, as it is handed to the driver at each level, passes Khronos's reference compiler.

test_web_export.py does the same for the web's GLSL ES 3.00.
"""
import json
import os
import re
import subprocess
from pathlib import Path

import pytest
from PIL import Image

from program import PROGRAM, ROOT

VERSIONS = {"4.5": "450 core", "3.3": "330 core", "es": "310 es"}
FILES = {
    "terrain.ini": "scene = terrain\nwater.level = 5\npalm.density = 0.01\nerosion.resolution = 33\n",
    "toy.glsl": "#include <noisescape/noise.glsl>\n"
                "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p); }",
    "old.frag": "float list[2];\nvoid main() { gl_FragData[0] = vec4(list[1]); }",
    "rgb.frag": "out vec3 color;\nvoid main() { color = vec3(1.0); }",
    "effect.fs": '/*{"INPUTS": [{"NAME": "inputImage", "TYPE": "image"}]}*/\n'
                 "void main() { gl_FragColor = IMG_THIS_PIXEL(inputImage); }",
}
FILES["passes.fs"] = '/*{"PASSES": [{"TARGET": "a"}, {}]}*/ void main() { gl_FragColor = vec4(1.0); }'
FILES["vscode.glsl"] = "#iKeyboard\nvoid main() { gl_FragColor = vec4(isKeyReleased(Key_A)); }"
FILES["hosts.frag"] = ("uniform sampler1D texFFT; in vec2 out_texcoord; in vec2 surfacePosition;\n"
                       "void main() { gl_FragColor = texture(texFFT, out_texcoord.x + surfacePosition.x); }")
FILES["media.json"] = json.dumps({"renderpass": [{
    "type": "image", "code": "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p); }",
    "inputs": [{"id": name, "type": "texture", "channel": channel, "filepath": name}
               for channel, name in enumerate(["08b42b43.png", "photo.jpg"])]}]})
FILES["cube.json"] = json.dumps({"renderpass": [
    {"type": "image", "code": "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p.xyy); }",
     "inputs": [{"id": 41, "type": "cubemap", "channel": 0}]},
    {"type": "cubemap", "code": "void mainCubemap(out vec4 c, vec2 p, vec3 o, vec3 d) { c = d.xyzz; }"}]})
FILES["card.fs"] = FILES["effect.fs"]

# Arguments of tools/shaders_used.c. Between them, they take each branch of the preprocessor.
PATTERNS = [
    "original pattern.tilt=1,1 noise.basis=webgl",
    "aurora time.loop=4",
    "marble pattern.tile=on pattern.tilt=1,1",
    "gold time.loop=4 pattern.tile=on",
    "gold noise.basis=perlin pattern.contours=3 pattern.folds=2 --passes",
    "aurora color.gradient=0,#12345678 layer2.scene=image layer2.image.file=../a.png layer2.blend=hue "
    "layer3.scene=pattern layer3.displace=0.1 bloom.strength=1",
    "lava noise.basis=cellular noise.cell_smoothing=0.1 noise.warp=1 noise.warp_levels=2 time.loop=4 "
    "pattern.mapping=polar pattern.paint=ridges pattern.steps=3 pattern.wrap=repeat pattern.stars=1",
    "lava pattern.paint=mesh pattern.tile=on pattern.shear=1 pattern.grain=1 noise.warp=1 time.loop=4 "
    "time.loop_mode=blend",
    "lava pattern.paint=clouds pattern.mapping=perspective pattern.stars=1 time.loop=4 time.loop_mode=blend",
    "lava pattern.mapping=sphere pattern.mirrors=3 pattern.metal=1 pattern.film=1",
    "lava pattern.mapping=tunnel",
    "lava pattern.swirl=9 noise.warp=1 noise.warp_scale=2",
    "lava pattern.relief=0",
    "clouds noise.warp=0",
    "ember noise.warp=1",
    "original time.speed=0 grain.strength=0.1 --window",
]
OTHERS = [
    "../terrain.ini terrain.form=open terrain.material=wireframe sun.shadows=off sky.clouds=0 "
    "camera.antialias=off",
    "../terrain.ini terrain.form=canyon terrain.material=texture terrain.shape=tanh terrain.terraces=3 "
    "color.dither=off gullies.strength=1 gullies.octaves=2",
    "../terrain.ini terrain.form=cave terrain.material=texture terrain.texture=../a.png camera.mode=drone "
    "noise.basis=perlin",
    "../terrain.ini terrain.form=cave terrain.material=pattern terrain.shape=clamp cave.gallery=0 "
    "noise.warp=1",
    "../terrain.ini terrain.form=island terrain.material=gradient terrain.shape=power terrain.erosion=1 "
    "noise.octaves=2",
    "../terrain.ini terrain.material=natural ground.occlusion=1 erosion.strength=1 erosion.resolution=33 "
    "water.rivers=1 water.lakes=on",
    "../terrain.ini terrain.material=natural palm.density=0",
    "../terrain.ini terrain.form=canyon erosion.strength=1 heightmap.file=../a.png heightmap.noise=1",
    "../terrain.ini terrain.form=island erosion.strength=1 gullies.strength=1 gullies.octaves=1",
    "../terrain.ini terrain.extent=endless terrain.form=canyon terrain.material=natural "
    "terrain.view_distance=70 noise.octaves=1",
    "../terrain.ini terrain.extent=endless terrain.view_distance=70 noise.octaves=1 palm.density=0",
    "mobius band.material=color sun.shadows=off",
    "mobius band.material=gradient band.bumps=0.1",
    "mobius band.material=pattern walker.toon_shadows=on",
    "../terrain.ini sky.model=physical sky.cloud_height=9 water.reflections=on camera.tone_map=filmic",
    "mobius sky.model=physical sky.clouds=0 walker.hue=9 walker.toon_shadows=on camera.tone_map=filmic",
    "../terrain.ini terrain.walkers=on camera.mode=follow",
    "../toy.glsl color.hue=30 color.dither=on",
    "../rgb.frag",
    "../old.frag",
    "../vscode.glsl",
    "../hosts.frag",
    "../card.fs",
    "ink effect.file=../effect.fs --passes",
    "../card.fs bloom.strength=1 background=transparent grade.hue=9 layer1.mask=own --passes",
    "../passes.fs",
    "../media.json",
    "../cube.json",
    "mobius sky.visible=off background=#123456 halftone.strength=1 vignette.strength=1 grain.strength=1",
    "lava bloom.strength=1 bloom.radius=0.5",
    "lava scene=off",
    "lava scene=flow flow.thickness=1",
    "lava scene=image image.file=../a.png",
]

# Each is a level, what differs from llvmpipe, and the runs.
DRIVERS = [
    ("4.5", {}, PATTERNS + OTHERS + [f"{words} --compute" for words in PATTERNS]),
    ("4.5", {"force_gl_renderer": "Some GPU"}, [PATTERNS[-1], f"{PATTERNS[-1]} --compute", OTHERS[0]]),
    ("3.3", {}, PATTERNS + OTHERS),
    ("es", {}, PATTERNS + OTHERS),
    ("es", {"MESA_EXTENSION_OVERRIDE": "-GL_OES_texture_float_linear"}, OTHERS[:1]),
]


def on_land(text):
    """A terrain's walkers are not drawn here, so the band's take on their switches."""
    if "#define FOOTINGS" not in text or "#define RIDES_BUMPS 1" in text:
        return []
    above = text.replace("#define FOOTINGS", "#define IS_ON_LAND\n#define FOOTINGS")
    below = above.replace("#define IS_UNDERGROUND 0", "#define IS_UNDERGROUND 1")
    return [above] if "#define HAS_ATMOSPHERE 1" in text else [above, below]


def used_by(words, folder, environment):
    folder.mkdir()
    subprocess.run([Path(PROGRAM).parent / "tests/shaders_used", *words.split()], cwd=folder, check=True,
                   env={**os.environ, "NOISESCAPE_GPU": "software", **environment})
    # Our own figure has no textures or morphs to switch on.
    features = int("band.bumps" in words)
    found = {(path.suffix, re.sub("(HAS_TEXTURES|HAS_SHIFTS) 0", rf"\1 {features}", path.read_text()))
             for path in folder.iterdir()}
    if words == PATTERNS[-1]:  # as on Mesa 24 and later
        found |= {(suffix, text.replace("\n", "\n#define NS_SLOW_FLOAT_TO_INT\n", 1))
                  for suffix, text in found}
    return found | {(suffix, other) for suffix, text in found for other in on_land(text)}


@pytest.fixture(scope="module")
def shaders(tmp_path_factory):
    """For each level, a set of suffixes and texts."""
    folder = tmp_path_factory.mktemp("shaders")
    Image.new("RGB", (2, 2)).save(folder / "a.png")
    for name, text in FILES.items():
        (folder / name).write_text(text)
    found = {level: set() for level in VERSIONS}
    for driver, (level, environment, runs) in enumerate(DRIVERS):
        for run, words in enumerate(runs):
            found[level] |= used_by(words, folder / f"{driver}-{run}", {
                "NOISESCAPE_GL": level, "XDG_CONFIG_HOME": folder, "XDG_CACHE_HOME": folder, **environment})
    return found


def glslang(shaders, *options):
    paths = []
    for number, (suffix, text) in enumerate(sorted(shaders)):
        paths.append(Path(f"{number}{suffix}"))
        paths[-1].write_text(text)
    done = subprocess.run(["glslangValidator", *options, *paths], capture_output=True, text=True)
    assert done.returncode == 0 and "WARNING" not in done.stdout, \
        re.sub(r"(?m)^(\d+\.\w+\n)+(?=\d+\.\w+\n)", "", done.stdout) + done.stderr
    return done.stdout


@pytest.mark.parametrize("level", VERSIONS)
def test_every_shader_is_valid(shaders, level):
    assert {text.partition("\n")[0] for _, text in shaders[level]} == {f"#version {VERSIONS[level]}"}
    glslang(shaders[level])


# A branch is known by its directive and its first line, unless that is an #include, which gets replaced.
BRANCH = re.compile(r"^#(?:if|elif|else).*\n(?=((?!#include).*)|)", re.M)


def test_those_shaders_hold_every_file_and_take_every_branch(shaders):
    files = {path: path.read_text() for path in (ROOT / "shaders").rglob("*.*")}
    branches = sorted({(found[0], found[1]) for text in files.values() for found in BRANCH.finditer(text)},
                      key=str)
    marks = {branch: f"BRANCH_{number}_\n" for number, branch in enumerate(branches)}
    every = set.union(*shaders.values())
    lines = {line for _, text in every for line in text.splitlines()}
    assert [path for path, text in files.items()
            if not set(re.findall(r"(?m)^(?!#include).+", text)) <= lines] == []

    def skeleton(text):
        marked = BRANCH.sub(
            lambda found: found[0] + marks.get((found[0], found[1]), marks.get((found[0], None), "")),
            re.sub(r"(?m)^#line.*\n", "", text))
        return "".join(re.findall(r"(?m)^(?:#(?:.*\\\n)*|BRANCH_).*\n", marked))

    taken = glslang({(suffix, skeleton(text)) for suffix, text in every}, "-E")
    # Only a driver defines the macro of an extension.
    missed = [branch for branch, mark in marks.items()
              if mark.strip() not in taken and "GL_EXT_" not in branch[0]]
    assert not missed, "\n".join(map(str, missed))
