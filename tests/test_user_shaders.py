"""What a user's shader is given, by the ISF specification and by Shadertoy's and glslViewer's conventions."""
import json
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from program import PROGRAM, ROOT, decode, raw_frames, render, run, sets, shown, write_preset

SIZE = (16, 8)
Y, X = np.mgrid[SIZE[1] - 0.5:0:-1, 0.5:SIZE[0]]  # pixel centers, with rows from the top


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text)
    return name


def isf(body, name="test.fs", **header):
    return write(name, "/*%s*/\nvoid main() {\n%s\n}\n" % (json.dumps(header, indent=1), body))


def draw(shader, *arguments, **inputs):
    return render(shader, *arguments, *sets({f"shader.input.{k}": v for k, v in inputs.items()}), size=SIZE)


def near(picture, *channels):
    wanted = 255 * np.dstack([np.broadcast_to(channel, X.shape) for channel in channels])
    return abs(picture - wanted).max() <= 1


def corners(name="corners.png"):
    """Red, green over blue, white, each 8 x 4."""
    pixels = np.array([[[255, 0, 0], [0, 255, 0]], [[0, 0, 255], [255, 255, 255]]]).repeat(4, 0).repeat(8, 1)
    Image.fromarray(pixels.astype(np.uint8)).save(name)
    return pixels


TOY = "void mainImage(out vec4 c, in vec2 p) { c = vec4(p / iResolution.xy, iTime / 10.0, 0.0); }"
TOY_UNIFORMS = "uniform float iTime; uniform vec3 iResolution;"
PLACE_AND_TIME = {
    "isf": "/*{}*/ void main() { gl_FragColor = vec4(isf_FragNormCoord, TIME / 10.0, 1.0); }",
    "isf in pixels": "/*{}*/ void main() {\n"
                     "gl_FragColor = vec4(gl_FragCoord.xy / RENDERSIZE, TIME / 10.0, 1); }",
    "isf 1": "/*{}*/ void main() { gl_FragColor = vec4(vv_FragNormCoord, TIME / 10.0, 1.0); }",
    "shadertoy": TOY,
    "shadertoy, declared": TOY_UNIFORMS + TOY,
    "shadertoy, wrapped": TOY_UNIFORMS + TOY + "void main() { mainImage(gl_FragColor, gl_FragCoord.xy); }",
    "no alpha": "#version 330\nin vec2 v_texcoord; layout(location = 0) out vec3 color; uniform float time;\n"
                "void main() { color = vec3(v_texcoord, time / 10.0); }",
    "glslViewer": "#ifdef GL_ES\nprecision mediump float;\n#endif\n"
                  "#extension GL_OES_standard_derivatives : enable\n"
                  "uniform vec2 u_resolution; uniform float u_time;\n"
                  "void main() { vec2 sample = gl_FragCoord.xy / u_resolution, texture = sample;\n"
                  "gl_FragColor = vec4(texture, u_time / 10.0, 1.0); }",
    "modern": "\ufeff#version 330\r\nin vec2 v_texcoord;\r\nlayout(location = 0) out vec4 color;\r\n"
              "uniform float u_time; // 時間\r\n"
              "void main() { color = vec4(v_texcoord, u_time / 10.0, 1.0); }",
}


@pytest.mark.parametrize("dialect", PLACE_AND_TIME)
def test_places_count_from_the_lower_left_and_time_is_scene_time(dialect):
    shader = write("a.frag", PLACE_AND_TIME[dialect])
    picture = draw(shader, "--time", 2, *sets({"time.speed": 3, "time.start": 1}))
    assert near(picture, X / 16, Y / 8, 0.7)


def test_variables_start_at_zero_as_in_webgl():
    shader = write("a.frag", """
        struct Pair { float low, high; };
        float sum; float twice(float x);
        float twice(float x) { vec2 a = vec2(x, x), b, c[2]; return a.x + a.y + b.x; }
        void mainImage(out vec4 color, vec2 place) {
            highp vec3 glow;
            for (float i, step = 0.1; i++ < place.x; sum += step / 4.0) glow += twice(step) / 8.0;
            color += vec4(glow.x, sum, Pair(0.0, 0.5).high, 0.0);
        }""")
    assert near(draw(shader), (X + 0.5) / 40, (X + 0.5) / 40, 0.5)


def test_frames_are_counted_and_timed():
    shader = isf("gl_FragColor = vec4(FRAMEINDEX / 10.0, TIMEDELTA, DATE.w / 10.0 + (DATE.x - 2000.0), 1.0);")
    frames = raw_frames(shader, "--fps", 4, "--duration", 1, size=SIZE)
    assert [near(frame, i / 10, 0.25 if i else 0, i / 40) for i, frame in enumerate(frames)] == [True] * 4
    assert near(draw(shader, "--fps", 4, "--time", 0.75), 0.3, 0.25, 0.075)


def test_the_mouse_is_in_pixels():
    keys = sets({"shader.mouse": "0.25 0.5", "shader.drag": "0.5 1 -0.75 -1"})
    viewer = write("a.frag", "uniform vec2 u_mouse; void main() { gl_FragColor = vec4(u_mouse / 8., 0, 1); }")
    toy = write("b.frag", "void mainImage(out vec4 c, vec2 p) { c.rgb = iMouse.xyz / vec3(16, 16, -16); }")
    assert near(draw(viewer, *keys), 0.5, 0.5, 0) and near(draw(toy, *keys), 0.5, 0.5, 0.75)


@pytest.mark.parametrize("declared, expression, default, typed, value", [
    ({"TYPE": "float", "DEFAULT": 0.2, "MIN": 0, "MAX": 1}, "x", 0.2, "0.7", 0.7),
    ({"TYPE": "bool", "DEFAULT": 1.0}, "x ? 0.6 : 0.2", 0.6, "off", 0.2),
    ({"TYPE": "event"}, "x ? 0.6 : 0.2", 0.2, "on", 0.6),
    ({"TYPE": "long", "VALUES": [2, 5, 9], "LABELS": ["A", "Big; b", "c"], "DEFAULT": 9},
     "x / 10.0", 0.9, "big  B", 0.5),
    ({"TYPE": "long", "VALUES": [2, 5, 9], "LABELS": ["a", "a", "c"]}, "x / 10.0", 0.2, "9", 0.9),
    ({"TYPE": "long", "DEFAULT": 3}, "float(x % 10) / 10.0", 0.3, "18", 0.8),
    ({"TYPE": "point2D", "DEFAULT": [10, 40]}, "x.x / x.y", 0.25, "30 50", 0.6),
    ({"TYPE": "color", "DEFAULT": [0, 0.8, 0, 0.5]}, "x.g * x.a", 0.4, "#00ff0033", 0.2),
    ({"TYPE": "color"}, "x.g + x.a / 2.0", 0.5, "0 0.2 0 0.4", 0.4),
], ids=lambda item: item["TYPE"] if isinstance(item, dict) else "")
def test_each_kind_of_input_is_a_row_that_survives_show(declared, expression, default, typed, value):
    shader = isf(f"gl_FragColor = vec4(vec3({expression}), 1.0);", INPUTS=[{"NAME": "x", **declared}])
    assert near(draw(shader), *[default] * 3) and near(draw(shader, x=typed), *[value] * 3)
    write("shown.ini", run("show", shader, "--set", f"shader.input.x={typed}").stdout)
    assert near(draw("shown.ini"), *[value] * 3)


def test_inputs_and_buffers_may_be_named_like_keywords_and_like_other_hosts_uniforms():
    shader = isf("""
        vec4 smooth = vec4(IMG_THIS_PIXEL(time).r, IMG_THIS_PIXEL(buffer).r, filter, 1.0);
        gl_FragColor = PASSINDEX < 2 ? vec4(0.2 + 0.2 * PASSINDEX) : smooth;""",
                 INPUTS=[{"NAME": "filter", "TYPE": "float", "DEFAULT": 0.6}],
                 PASSES=[{"TARGET": "time"}, {"TARGET": "buffer"}, {}])
    assert near(draw(shader, "--time", 5000), 0.2, 0.4, 0.6)


def test_an_event_fires_once_and_audio_is_silent():
    shader = isf("float sound = IMG_THIS_PIXEL(wave).r + IMG_THIS_PIXEL(fft).r;\n"
                 "gl_FragColor = vec4(go, sound, IMG_SIZE(fft).x / 8.0, 1.0);",
                 INPUTS=[{"NAME": "go", "TYPE": "event"}, {"NAME": "wave", "TYPE": "audio"},
                         {"NAME": "fft", "TYPE": "audioFFT", "MAX": 2}])
    first, second = raw_frames(shader, "--frames", "0:2", "--set", "shader.input.go=on", size=SIZE)
    assert near(first, 1, 0.5, 0.25) and near(second, 0, 0.5, 0.25)


def test_plain_uniforms_take_their_ranges_from_comments():
    shader = write("a.frag", """
        uniform float a; // 2..4
        uniform float b, B; /* range: -1 1 = 0.5 */
        uniform float c; // 0.5 - 2
        uniform float d; // -2 -1
        uniform float e; // 3-5
        uniform int n = 3; // [1, 9]
        uniform vec3 tint_colour = vec3(1.0, 0.2, 0);
        uniform bool on = true;
        uniform float worked_out = 1.0 / 4.0, list[2];
        // uniform float gone;
        void main() {
            gl_FragColor = vec4(a / 10.0, b - B + n / 10.0, on ? tint_colour.g + worked_out : 0.0, 1);
        }""")
    inputs = {key[13:]: value for key, value in shown(shader).items() if key.startswith("shader.input.")}
    assert inputs == {"a": "2", "b": "0.5", "B": "0.5", "c": "0.5", "d": "-1", "e": "3", "n": "3",
                      "tint_colour": "#ff3300", "on": "on"}
    assert near(draw(shader, A=4, B=0.25, tint_color="#000"), 0.4, 0.55, 0.25)
    assert "outside the range 1 to 9" in run("show", shader, "--set", "shader.input.n=10", status=1).stderr
    assert "nearest is 'shader.input.n'" in run("show", shader, "--set", "shader.input.nn=1", status=1).stderr


def test_a_preset_sets_and_modulates_inputs_in_any_order_and_a_picture_carries_them():
    write("art/a.frag", "uniform float level; // 0..1\nvoid main() { gl_FragColor = vec4(level); }")
    preset = write_preset({"modulate.shader.input.level": "square 2 0.25", "shader.input.level": 0.5,
                           "shader.file": "a.frag", "scene": "shader", "color.brightness": 0.8}, "art/p.ini")
    assert near(draw(preset, "--time", 0.5), 0.6, 0.6, 0.6)
    assert near(draw(preset, "--time", 1.5), 0.2, 0.2, 0.2)
    Path("rendered.png").rename("kept.png")
    assert near(draw("kept.png"), 0.2, 0.2, 0.2)


def test_images_stand_upright_in_every_dialect():
    pixels = corners()
    given = [{"NAME": "image", "TYPE": "image"}]
    shader = isf("gl_FragColor = IMG_THIS_PIXEL(image);", INPUTS=given)
    assert (draw(shader, image="corners.png") == pixels).all()
    for imported in ({"i": {"PATH": "../corners.png"}}, [{"NAME": "i", "PATH": "../corners.png"}]):
        shader = isf("gl_FragColor = IMG_PIXEL(i, gl_FragCoord.xy - vec2(IMG_SIZE(i).x, 0));", "in/a.fs",
                     IMPORTED=imported)
        assert (draw(shader) == pixels[:, :1]).all()  # clamped
    toy = write("a.frag", "void mainImage(out vec4 c, vec2 p) {\n"
                          "c = texture(iChannel2, 1. + p / iChannelResolution[2].xy); }")
    assert (draw(toy, iChannel2="corners.png") == pixels).all()  # repeated
    viewer = write("b.frag", "uniform sampler2D u_tex0; uniform vec2 u_tex0Resolution; void main() {\n"
                             "gl_FragColor = texture2D(u_tex0, gl_FragCoord.xy / u_tex0Resolution); }")
    assert (draw(viewer, u_tex0="corners.png") == pixels).all()
    assert "set shader.input.u_tex0" in run("check", viewer).stderr and draw(viewer).std() > 30


def test_passes_run_in_order_at_their_own_sizes_and_only_float_buffers_exceed_one():
    shader = isf("""
        if (PASSINDEX == 0) gl_FragColor = vec4(RENDERSIZE, 0, 0);
        else if (PASSINDEX == 1) gl_FragColor = IMG_THIS_PIXEL(wide) * 10.0;
        else if (PASSINDEX == 2) gl_FragColor = IMG_THIS_PIXEL(wide) + 1.0;
        else gl_FragColor = vec4(IMG_THIS_PIXEL(wide).xy / 10.0, IMG_THIS_PIXEL(plain).x / 2.0, 1.0);""",
                 INPUTS=[{"NAME": "cut", "TYPE": "float", "DEFAULT": 3}],
                 PASSES=[{"TARGET": "wide", "FLOAT": True, "WIDTH": "floor($WIDTH / $cut)",
                          "HEIGHT": "max(1, -2 ** 2 + $HEIGHT - 1, 2 * (3 % 2))"},
                         {"TARGET": "plain"}, {"TARGET": "wide"}, {}])
    assert near(draw(shader), 0.6, 0.4, 0.5) and near(draw(shader, cut=2), 0.9, 0.4, 0.5)


COUNTING = "gl_FragColor = vec4(IMG_THIS_PIXEL(sum).r + 0.1, FRAMEINDEX / 10.0, 0.0, 1.0);"


@pytest.mark.parametrize("header, persists", [
    ({"PASSES": [{"TARGET": "sum", "PERSISTENT": True, "FLOAT": True}]}, True),
    ({"PERSISTENT_BUFFERS": ["sum"], "PASSES": [{"TARGET": "sum", "FLOAT": 1}]}, True),
    ({"PERSISTENT_BUFFERS": {"sum": {"WIDTH": 1, "FLOAT": True}}, "PASSES": [{"TARGET": "sum"}]}, True),
    ({"PASSES": [{"TARGET": "sum", "PERSISTENT": 0}]}, False),
], ids=["2", "1 as a list", "1 as a dictionary", "not"])
def test_a_persistent_buffer_steps_once_a_frame_from_second_0(header, persists):
    shader = isf(COUNTING, **header)
    frames = raw_frames(shader, "--frames", "0:5", "--samples", 3, size=SIZE)
    assert all(near(frame, 0.1 + 0.1 * i * persists, i / 10, 0) for i, frame in enumerate(frames))
    assert (raw_frames(shader, "--frames", "3:5", "--samples", 3, size=SIZE) == frames[3:]).all()
    assert abs(draw(shader, "--time", 0.1) - frames[3]).max() <= 1


def test_a_resumed_sequence_with_feedback_runs_through_the_finished_frames():
    shader = isf(COUNTING, PASSES=[{"TARGET": "sum", "PERSISTENT": True}])
    job = ("render", shader, "-o", "%d.png", "--size", "4x4", "--frames", "0:5", "--resume")
    run(*job)
    whole = Path("3.png").read_bytes()
    Path("3.png").unlink()
    run(*job)
    assert Path("3.png").read_bytes() == whole


def test_a_vertex_shader_beside_the_file_is_used_and_alpha_is_over_black():
    write("test.vs", "varying vec2 turned;\n"
                     "void main() { isf_vertShaderInit(); turned = isf_FragNormCoord.yx; }")
    write("test.fs", "/*{}*/ varying vec2 turned;\nvoid main() { gl_FragColor = vec4(turned, 1.0, 0.5); }")
    assert near(draw("test.fs"), Y / 16, X / 32, 0.5)


def test_a_plain_shader_is_drawn_in_pieces_and_supersampled():
    shader = write("a.frag", "void main() { gl_FragColor = vec4(mod(gl_FragCoord.x - 0.5, 251.0) / 255.0); }")
    assert (render(shader, size=(9000, 2))[0, :, 0] == np.arange(9000) % 251).all()
    edge = write("b.frag", "void main() { gl_FragColor = vec4(step(fract(gl_FragCoord.x), 0.5)); }")
    assert near(draw(edge, "--samples", 4), *[0.7354] * 3)  # half of the light


@pytest.mark.parametrize("preset", ["lava", "mobius"])
def test_an_effect_filters_the_finished_picture_of_any_scene(preset):
    effect = isf("vec3 turned = IMG_NORM_PIXEL(inputImage, 1.0 - isf_FragNormCoord).rgb;\n"
                 "gl_FragColor = vec4(abs(level - turned), 1.0);",
                 INPUTS=[{"NAME": "inputImage", "TYPE": "image"}, {"NAME": "level", "TYPE": "float"}])
    keys = sets({"color.hue": 90, "effect.file": effect, "effect.input.level": 1})
    wanted = 255 - render(preset, *keys[:2])[::-1, ::-1]
    assert abs(render(preset, *keys) - wanted).max() <= 1
    run("render", preset, *keys, "-o", "a.exr", "--size", "96x64")
    green = np.frombuffer(decode("a.exr", "gbrpf32le"), "<f4").reshape(3, 64, 96)[0]
    assert abs(green - ((wanted[..., 1] / 255 + 0.055) / 1.055) ** 2.4).max() < 0.03


def test_includes_are_relative_and_come_once_and_the_library_is_there():
    write("lib/half.glsl", "float half_of(float x) { return x / 2.0; }")
    write("lib/both.glsl", '  # include "half.glsl" // beside this file\n/*\n#include "none.glsl"\n*/')
    shader = write("a.frag", """
        #include "lib/both.glsl"
        #include "lib/../lib/half.glsl"
        #include <noisescape/noise.glsl>
        void main() {
            vec3 p = gl_FragCoord.xyz / 9.0;
            gl_FragColor.rgb = 0.5 + vec3(half_of(ns_noise(p)), ns_noise(p, 1) / 2.0, ns_fbm(p, 1) / 2.0);
        }""")
    red, green, blue = np.moveaxis(render(shader, size=(200, 200)) / 127.5 - 1, 2, 0)
    assert 0.25 < red.std() < 0.45 and abs(red.mean()) < 0.05 and abs(np.diff(red)).mean() < 0.15
    assert abs(red - blue).max() < 0.01 and abs(np.corrcoef(red.flat, green.flat)[0, 1]) < 0.15


@pytest.mark.parametrize("define", ["", "#define NS_SLOW_FLOAT_TO_INT"])
def test_whole_floats_become_the_same_ints_by_either_route(define):
    """Pixels hold signed mantissas of up to 24 bits, at every power of two up to 2^30."""
    write("route.glsl", define)
    shader = write("a.frag", """#include "route.glsl"
        #include <noisescape/integer.glsl>
        void main() {
            ivec2 pixel = ivec2(gl_FragCoord.xy);
            int bits = (pixel.x - 32) * 0x3779b9b1 >> (8 + pixel.x % 24), power = 1 << pixel.y % 24;
            ivec4 wanted = ivec4(bits << pixel.y % 8, power, -power, power + pixel.x % 3 - 2);
            gl_FragColor = vec4(all(equal(ns_int(vec4(wanted)), wanted)));
        }""")
    assert render(shader, size=(96, 72)).min() == 255


LIBRARY = {
    "cellular": "ns_cellular(NS_BORDER, ns_grid(1.0, 7), p, 0.0).z",
    "stars": "20.0 * ns_stars(ns_grid(1.0, 7), p, vec2(0.05), 0.2, 0.0).x",
    "space": "ns_tunnel(ns_mirror(ns_Place(p, mat2(1.0)), 3.0)).at.y",
    "steps": "ns_soft_steps(p.x / 4.0, 0.01, 4.0, 0.2)",
    "loop": "ns_loop_weights(p.x / 4.0, 0.0).y",
    "mesh": "ns_spot_weight(p - ns_spot_place(vec2(0.2)), 3.5)",
    "reflection": "ns_metal(p - 2.0, vec2(0.0, 1.0), 0.1).r * ns_thin_film(p, 400.0).g",
    "ridge": "ns_ridge(p.y - 1.0, vec2(0.0, 0.05), 8.0).y",
    "cloud": "ns_cloud_light(ns_cloud_depth(0, 0.0, p.x))",
}


@pytest.mark.parametrize("name", LIBRARY)
def test_each_file_of_the_patterns_library_stands_alone(name):
    shader = write("a.frag", f"""#include <noisescape/{name}.glsl>
        void mainImage(out vec4 color, vec2 pixel) {{
            vec2 p = pixel / 20.0;
            color = vec4({LIBRARY[name]});
        }}""")
    assert render(shader).std() > 10


def complaint(shader, *arguments):
    done = run("render", shader, "-o", "a.png", "--size", "8x8", *arguments, status=1)
    assert not Path("a.png").exists()
    return done.stderr.replace(f"{Path.cwd()}/", "").removeprefix("noisescape: ")


@pytest.mark.parametrize("main, other, start", [
    ("\n\nvoid main() { gl_FragColor = nothing; }", "", "a.fs:3: error"),
    ('#include "b.glsl"\nvoid main() {}', "\nfloat f() { return nothing; }", "b.glsl:2: error"),
    ('#if 0\n#include "b.glsl"\n#endif\nvoid main() {\n1 +; }', "\n\n\n", "a.fs:5: error"),
    ('/*{\n"INPUTS": [],\n"PASSES" []}*/ void main() {}', "", "a.fs:3: the JSON at the top is broken"),
    ('/*{"INPUTS": [\n{"NAME": "a", "TYPE": "x"}]}*/ void main() {}', "", "a.fs:2: a: the TYPE 'x' is not"),
    ('/*{"INPUTS": [\n{"NAME": "a;}", "TYPE": "float"}]}*/ void main() {}', "", "a.fs:2: 'a;}' cannot name"),
    ('/*{"IMPORTED":\n{"i": {"PATH": "no.png"}}}*/ void main() {}', "",
     "a.fs:2: the image no.png is missing"),
    ('/*{"PASSES": [\n{"TARGET": "t", "WIDTH": "$no"}]}*/ void main() {}', "",
     "a.fs:2: the WIDTH of t: $no is"),
    ('/*{"PASSES": [\n{"TARGET": "t", "WIDTH": "1 +"}]}*/ void main() {}', "",
     "a.fs:2: the WIDTH of t: expected"),
    ('/*{"PASSES": [\n{"TARGET": "t", "HEIGHT": "$HEIGHT * 4096"}]}*/ void main() {}', "",
     "a.fs:2: the HEIGHT of t: 32768 pixels are past the limit of 16384"),
    ('/*{"PASSES": [\n{"TARGET": "t", "HEIGHT": 16384, "WIDTH": 16384, "FLOAT": 1}]}*/ void main() {}', "",
     "a.fs:2: with t, the buffers are past the limit of 4096 MiB"),
    ('\n#include "no.glsl"', "", "a.fs:2: cannot include no.glsl: No such file"),
    ('#include "b.glsl"', '\n#include "a.fs"', "a.fs:1: b.glsl:2: an include cycle"),
    ('#include "b.glsl"\nvoid main() {\n', "\n\n\n", "a.fs:2: error"),
    ("\nvoid mainImage(out vec3 c, vec2 p) {}", "", "a.fs:2: error"),
    ("varying vec2 uv; void main() { gl_FragColor.xy = uv; }", "", "a.fs: error: fragment shader input `uv'"),
    ("void main() { gl_FragColor = mix(1.0); }", "", "a.fs:1: error: no matching function"),
    ("float f;", "", "a.fs:1: a shader needs a function main() or mainImage()"),
], ids=lambda text: text if ": " in text and text[1] == "." else "")
def test_a_mistake_is_named_with_its_file_and_line(main, other, start):
    write("b.glsl", other)
    said = complaint(write("a.fs", main))
    assert said.startswith(start) and len(said.splitlines()) <= 4 and "\n\n" not in said


def test_a_long_log_is_kept_whole_in_a_file(monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(Path("cache").resolve()))
    body = "".join(f"missing_{i} = 1.0;\n" for i in range(300))
    *lines, last = complaint(write("a.fs", f"void main() {{\n{body}}}"), "--path", "fragment").splitlines()
    assert len(lines) > 10 and lines[-1].endswith(("undeclared", "error"))
    assert last.endswith("noisescape/compile.log")
    assert "a.fs:301: error: `missing_299' undeclared" in Path("cache/noisescape/compile.log").read_text()


def test_what_cannot_be_done_with_a_shader_is_said():
    shader = isf(COUNTING, PASSES=[{"TARGET": "sum", "PERSISTENT": True}])
    assert "cannot be drawn in pieces" in complaint(shader, "--size", "8193x8")
    assert "runs from second 0" in complaint(shader, "--time", 1e8)
    assert "image input named inputImage" in complaint("lava", "--set", f"effect.file={shader}")
    assert "set shader.file" in complaint("lava", "--set", "scene=shader")


def test_a_folder_of_shaders_is_a_playlist():
    for name, level in (("a", 0.2), ("b", 0.8)):
        write(f"art/{name}.frag",
              "uniform float %s = %g; void main() { gl_FragColor = vec4(%s); }" % (name, level, name))
    frames = raw_frames("art", "--every", 1, "--fade", 1, "--fps", 2, size=SIZE)
    assert [near(frame, *[level] * 3) for frame, level in zip(frames, (0.2, 0.5, 0.8, 0.5))] == [True] * 4


def validate(shader):
    """Mesa lets through much that other drivers refuse."""
    subprocess.run([Path(PROGRAM).parent / "tests/shaders_used", shader], check=True)
    stages = [*Path().glob("*.vert"), *Path().glob("*.frag")]
    done = subprocess.run(["glslangValidator", *stages], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("example", sorted((ROOT / "examples/shaders").iterdir()), ids=lambda path: path.name)
def test_each_example_draws_and_is_valid_glsl(example):
    assert render(example, "--time", 2).std((0, 1)).max() > 15
    validate(example)


def test_a_function_may_be_named_like_the_noise_that_webgl_lacks():
    validate(write("a.glsl", "float noise2(vec2 p) { return p.x; }\n"
                             "void mainImage(out vec4 c, vec2 p) { c.r = noise2(p); }"))


def test_a_shader_may_define_the_precisions_away():
    shader = write("a.frag", "#ifndef GL_ES\n#define lowp\n#define mediump\n#endif\n"
                             "void main() { lowp vec4 gray = vec4(0.4); gl_FragColor = gray; }")
    assert near(draw(shader), 0.4, 0.4, 0.4)


def test_a_plain_shader_may_declare_the_size_as_isf_names_it():
    shader = write("a.frag", "uniform vec2 RENDERSIZE;\n"
                             "void main() { gl_FragColor = vec4(gl_FragCoord.xy / RENDERSIZE, 0.0, 1.0); }")
    assert near(draw(shader), X / 16, Y / 8, 0)


def test_a_sampler_that_is_no_input_reads_black_and_not_the_target():
    shader = write("a.frag", "uniform sampler2D unset[2];\n"
                             "void main() { gl_FragColor = texture(unset[0], vec2(0.01)) + 0.2; }")
    frames = raw_frames(shader, "--duration", 2, "--fps", 1, size=SIZE)
    assert len(frames) == 2 and all(near(frame, 0.2, 0.2, 0.2) for frame in frames)
