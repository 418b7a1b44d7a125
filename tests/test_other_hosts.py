"""Shaders for glslViewer, glslsandbox, Bonzomatic, KodeLife and VS Code get those hosts' values."""
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from desktop import desktop_fixture  # noqa: F401 (the fixture)
from program import ROOT, one_line, raw_frames, run, sets, shown
from sounds import RATE, noise, tone, write_wav
from test_control import SMALL

SIZE = (16, 8)
Y, X = np.mgrid[SIZE[1] - 0.5:0:-1, 0.5:SIZE[0]]  # pixel centers, with rows from the top


def write(text, name="a.glsl"):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text)
    return name


def toy(directives, color, name="a.glsl"):
    return write(f"{directives}\nvoid mainImage(out vec4 c, vec2 p) {{\n"
                 f"vec2 uv = p / iResolution.xy; c = vec4({color}); }}", name)


def frame(shader, number=0, keys=None, size=SIZE):
    """At 10 frames a second, from 0 to 1."""
    return raw_frames(shader, "--fps", 10, "--frames", f"{number}:{number + 1}", "--depth", 16,
                      *sets({"color.dither": "off"} | (keys or {})), size=size, kind=np.uint16)[0] / 65535


def near(picture, *channels, within=1e-3):
    wanted = np.dstack([np.broadcast_to(each, picture.shape[:2]) for each in channels])
    return abs(picture - wanted).max() <= within


def warnings(shader):
    return run("render", shader, "-o", "a.png", "--size", "4x4").stderr


def test_glslviewer_draws_buffers_and_then_double_buffers_whatever_their_order_in_the_file():
    shader = write("""uniform sampler2D u_buffer0, u_buffer2, u_doubleBuffer0;
        #define AT(buffer) texture2D(buffer, v_texcoord).x
        void main() {
        #ifdef DOUBLE_BUFFER_0
            gl_FragColor = vec4(AT(u_doubleBuffer0) + AT(u_buffer2));
        #elif defined( BUFFER_2 )
            gl_FragColor = vec4(2.0 * AT(u_buffer0));
        #elif defined(BUFFER_0)
            gl_FragColor = vec4(AT(u_buffer2) - 1.0);
        #else
            gl_FragColor = vec4(AT(u_buffer0), AT(u_buffer2), AT(u_doubleBuffer0), 1.0) / -50.0;
        #endif
        }""")
    assert near(frame(shader, 2), 7 / 50, 14 / 50, (2 + 6 + 14) / 50)


@pytest.mark.parametrize("comment, size", [("4x2", (4, 2)), ("0.5", (8, 4)), ("2 passes of blur", SIZE)])
def test_a_comment_sizes_a_glslviewer_buffer(comment, size):
    shader = write(f"uniform sampler2D u_buffer0; // {comment}\nvoid main() {{\n#ifndef BUFFER_0\n"
                   "gl_FragColor.xy = vec2(textureSize(u_buffer0, 0)) / 20.0;\n#endif\n}")
    assert near(frame(shader), size[0] / 20, size[1] / 20, 0)


@pytest.mark.parametrize("name, edge", [("backbuffer", 0), ("bb", 0), ("prevFrame", 0),
                                        ("texPreviousFrame", 15)])
def test_the_previous_frame_is_the_last_picture_in_8_bits(name, edge):
    shader = write(f"uniform sampler2D {name};\nvoid main() {{ vec4 last = texture({name}, v_texcoord);\n"
                   f"gl_FragColor = vec4(last.r + 0.2, last.g + 0.001,"
                   f"texture({name}, vec2(-0.5 / 16.0, 0.5)).a,"
                   "floor(gl_FragCoord.x) / 15.0); }")
    assert near(frame(shader, 2), 0.6, 0, edge / 15)


def test_a_previous_frame_that_is_only_declared_brings_no_feedback_and_no_warnings():
    shader = write("uniform float fGlobalTime; uniform vec2 v2Resolution;\n"
                   "uniform sampler2D texPreviousFrame, texNoise; uniform sampler1D texFFT;\n"
                   "layout(r32ui) uniform coherent uimage2D[3] computeTex;\n"
                   "void main() { gl_FragColor = vec4(fGlobalTime / 2e6, v2Resolution / 20.0, 1); }")
    assert near(frame(shader, 10_000_000), 0.5, 0.8, 0.4)
    assert warnings(shader) == ""


BONZOMATIC = """#version 410 core
    uniform float fGlobalTime; // in seconds
    uniform float fFrameTime;
    uniform vec2 v2Resolution;
    uniform sampler1D texFFT;
    uniform sampler1D texFFTSmoothed;
    uniform sampler1D texFFTIntegrated;
    in vec2 out_texcoord;
    layout(location = 0) out vec4 out_color;
    void main(void) { out_color = vec4(%s, 1.0); }"""


@pytest.mark.parametrize("level", ["4.5", "es"])
def test_bonzomatic_gets_its_time_size_and_place(level, monkeypatch):
    monkeypatch.setenv("NOISESCAPE_GL", level)
    shader = write(BONZOMATIC % "fGlobalTime + fFrameTime / 2.0, out_texcoord * v2Resolution / 20.0")
    assert near(frame(shader, 3), 0.35, X / 20, Y / 20)


def test_bonzomatic_hears_a_linear_spectrum_with_its_smoothing_and_its_integral():
    sound = (noise(1, 0.2) + tone(100, 1, 0.1)).astype(np.float32)
    write_wav("sound.wav", np.column_stack([sound, sound]))
    shader = write(BONZOMATIC % "texelFetch(texFFT, int(gl_FragCoord.x), 0).r, "
                   "texture(texFFTSmoothed, gl_FragCoord.x / textureSize(texFFT, 0)).r, "
                   "textureLod(texFFTIntegrated, gl_FragCoord.x / 1024, 0).r / 20")
    smoothed = slightly = integral = 0
    for end in range(RATE // 10, RATE // 2 + 1, RATE // 10):
        plain = abs(np.fft.rfft(sound[end - 2048:end]))[:16] / 512
        for _ in range(6):
            smoothed, slightly = 0.9 * smoothed + 0.1 * plain, 0.6 * slightly + 0.4 * plain
        integral += 6 * slightly
    assert plain.max() > 0.1
    assert near(frame(shader, 5, {"audio.file": "sound.wav"}), plain, smoothed, integral / 20, within=1e-4)


KODELIFE = """#version 150
    uniform vec3 spectrum;
    in VertexData { vec4 v_position; vec3 v_normal; vec2 v_texcoord; } given;
    #define UV given . v_texcoord
    out vec4 fragColor;
    void main(void) { fragColor = vec4(%s, 1.0); }"""


def test_kodelife_gets_its_vertex_data_and_three_bands():
    assert near(frame(write(KODELIFE % "UV, given.v_position.x * given.v_normal.z")),
                X / 16, Y / 8, np.maximum(X / 8 - 1, 0))
    write_wav("sound.wav", np.column_stack([tone(5 * RATE / 2048, 1, 0.8), tone(100 * RATE / 2048, 1, 0.4)]))
    assert near(frame(write(KODELIFE % "spectrum * vec3(10, 160, 853)"), 5, {"audio.file": "sound.wav"}),
                0.8, 0.4, 0)


def test_glslsandbox_gets_its_surface():
    shader = write("varying vec2 surfacePosition; uniform vec2 surfaceSize;\n"
                   "void main() {"
                   "gl_FragColor = vec4(0.5 + 0.5 * surfacePosition, surfaceSize.x / 4.0, 1.0); }")
    assert near(frame(shader), X / 16, 0.25 + Y / 16, 0.5)


def test_stored_keys_open_and_go_before_what_the_host_feeds():
    Image.new("RGB", (2, 2), (0, 0, 51)).save("blue.png")
    write("uniform float fGlobalTime; uniform vec2 v2Resolution; uniform sampler2D backbuffer;\n"
          "void main() { gl_FragColor = vec4(fGlobalTime, v2Resolution.x / 20.0, "
          "texture2D(backbuffer, v_texcoord).b + 0.2, 1.0); }")
    stored = "scene = shader\n[shader]\nfile = a.glsl\n[shader.input]\n" \
             "fGlobalTime = %s\nv2Resolution = %s\nbackbuffer = %s\n"
    assert near(frame(write(stored % (0, "0 0", ""), "a.ini"), 3), 0.3, 0.8, 0.8, within=3e-3)
    assert near(frame(write(stored % (0.9, "4 4", "blue.png"), "a.ini"), 3), 0.9, 0.2, 0.4, within=3e-3)


@pytest.mark.parametrize("keys", [{}, {"bloom.strength": 1e-6}])
def test_a_picture_in_place_of_the_previous_frame_keeps_16_bits(keys):
    Image.new("RGB", (2, 2), "white").save("white.png")
    shader = write("uniform sampler2D backbuffer;\n"
                   "void main() { gl_FragColor = 0.5 * texture2D(backbuffer, v_texcoord); }")
    assert near(frame(shader, 0, keys | {"shader.input.backbuffer": "white.png"}), 0.5, 0.5, 0.5)


@pytest.mark.parametrize("keys", [{}, {"vignette.strength": 1e-6}])
def test_with_pictures_in_place_of_its_buffers_a_shader_has_no_limit_of_size_or_time(keys):
    """Release 2f33d2b knew these samplers only as pictures, and drew the wide one."""
    Image.new("RGB", (2, 2), (51, 102, 0)).save("a.png")
    shader = write("""uniform sampler2D backbuffer, u_buffer0; uniform vec2 u_resolution;
        void main() {
        #ifdef BUFFER_0
            gl_FragColor = vec4(1.0);
        #else
            gl_FragColor = vec4(texture2D(backbuffer, v_texcoord).r, texture2D(u_buffer0, v_texcoord).g,
                                gl_FragCoord.x / u_resolution.x, 1.0);
        #endif
        }""")
    one, width = {"shader.input.backbuffer": "a.png"}, 20000
    picture = frame(shader, 2_000_000, keys | one | {"shader.input.u_buffer0": "a.png"}, (width, 2))
    assert near(picture, 0.2, 0.4, np.arange(0.5, width) / width)
    assert near(frame(shader, 0, keys | one), 0.2, 1, X / 16)
    told = run("render", shader, *sets(one), "-o", "b.png", "--size", f"{width}x2", status=1).stderr
    assert "8192 pixels a side" in told


def test_stored_keys_that_never_had_an_effect_open_and_a_misspelled_one_does_not():
    write('#include "deep.glsl"\nuniform float gain;', "debug.glsl")
    write("uniform vec2 nudge;", "deep.glsl")
    write('#ifdef DEBUG\n#include "debug.glsl"\n#endif\n'
          "uniform vec2 backbufferResolution; uniform sampler2D backbuffer; uniform float red;\n"
          "void main() { float own = texture2D(backbuffer, v_texcoord).b;\n"
          "gl_FragColor = vec4(red, backbufferResolution.x / 20.0, own, 1.0); }")
    stored = "scene = shader\n[shader]\nfile = a.glsl\n[shader.input]\n" \
             "gain = 3\nnudge = 0 0\nbackbufferResolution = 0 0\nred = 0.4\n"
    waved = stored + "[modulate]\nshader.input.gain = sine 4 1\n"
    assert near(frame(write(waved, "a.ini")), 0.4, 0.8, 0)
    for wrong in ("gian", "own"):
        told = run("check", write(f"{stored}{wrong} = 1\n", "a.ini"), status=1).stderr
        assert f"a.ini:9: unknown key 'shader.input.{wrong}'" in told


def test_keyframes_on_a_fed_uniform_keep_it_even_through_zero():
    shader = write(BONZOMATIC % "vec3(fGlobalTime)")
    assert near(frame(shader, 5, {"keyframes.shader.input.fGlobalTime": "0 0, 1 0, 2 1"}), 0, 0, 0)


def test_vscode_draws_each_channel_file_once_before_its_readers():
    toy('#iChannel0 "self"', "texture(iChannel0, uv).x + 3.0", "parts/count.glsl")
    write('#iChannel7 "file://./count.glsl"\n'
          "void main() { gl_FragColor = -texelFetch(iChannel7, ivec2(0), 0); }", "parts/minus.glsl")
    shader = toy("#iChannel0 'file://parts\\minus.glsl'\r\n  #iChannel9 parts/count.glsl // unquoted\n"
                 '// #iChannel1 "file://gone.glsl"',
                 "-texture(iChannel0, uv).x, texture(iChannel9, uv).x, iChannelResolution[9].x, 1) / vec4(20")
    assert near(frame(shader, 2), 9 / 20, 9 / 20, 0.8)


@pytest.mark.parametrize("source", ["self", "file://a.glsl", "buf://self", "buf://./a.glsl"])
def test_vscode_self_keeps_floats(source):
    shader = toy(f'#iChannel0 "{source}"', "texture(iChannel0, uv) + 0.001")
    assert near(frame(shader, 4), *[0.005] * 3, within=1e-4)


@pytest.mark.parametrize("option, wanted", [
    ("", 4.75), ('WrapMode "Clamp"', 15.5), ('WrapMode "Mirror"', 11.25), ('MagFilter "Nearest"', 4.5)])
def test_vscode_samplers(option, wanted):
    toy("", "p.x", "ramp.glsl")
    shader = toy((option and f"#iChannel1::{option}\n") + '#iChannel1 "file://ramp.glsl"',
                 "texture(iChannel1, vec2(20.75 / 16.0, 0.5)) / 20.0")
    assert near(frame(shader), *[wanted / 20] * 3)


def test_vscode_uniforms_are_inputs_that_start_at_their_minimum():
    write("#iUniform vec2 place in { vec2(0.1, 0.2), 1.0 } step 0.1\n", "common.glsl")
    shader = write("""#include "common.glsl"
        #iUniform color3 tint = color3(1.0, 0.0, 0.0)
        #iUniform int count=3in{1,9}// How many.
        #iUniform old = vec2(0.5) in [0.0, 1.0]
        void main() {
            #iUniform float gain in {-2., 2.};
            gl_FragColor = vec4(place * tint.r, float(count) * old.y / -gain, 1.0);
        }""")
    assert near(frame(shader), 0.1, 0.2, 0.75)
    assert near(frame(shader, 0, {"shader.input.count": 1}), 0.1, 0.2, 0.25)
    assert shown(shader)["shader.input.tint"] == "#ff0000"
    assert "range 1 to 9" in one_line(run("show", shader, "--set", "shader.input.count=10", status=1))


@pytest.mark.parametrize("other, wanted", [("", 0.2), ("#iKeyboard", 0.6)])
def test_a_file_that_hides_its_directives_from_other_hosts_runs_as_there(other, wanted):
    shader = toy(f"{other}\n#ifdef SHADER_TOY\n#iUniform float gray = 0.6\n#else\nfloat gray = 0.2;\n#endif\n"
                 '#if 0\n#iChannel0 "file://gone.glsl"\n#endif', "gray")
    assert near(frame(shader), *[wanted] * 3)


def test_vscode_pictures_lie_beside_the_file_that_names_them_and_urls_are_not_fetched():
    toy('#iChannel5 "file://two rows.png"\n#iChannel5::MagFilter "Nearest"', "texture(iChannel5, uv)",
        "in/b.glsl")
    Image.fromarray(np.array([[[255, 0, 0]], [[0, 0, 255]]], np.uint8)).save("in/two rows.png")
    shader = toy('#iChannel0 "file://in/b.glsl"\n#iChannel1 "https://example.invalid/c.png"',
                 "texture(iChannel0, uv)")
    assert near(frame(shader), Y > 4, 0, Y < 4)
    assert {"shader.input.b_iChannel5", "shader.input.iChannel1"} <= set(shown(shader))
    assert "never fetched" in warnings(shader)


def test_a_vscode_cube_map_is_six_upright_files():
    for face, name in enumerate("px nx py ny pz nz".split()):
        rows = np.array([[[51 * face, 255, 0]] * 2, [[51 * face, 0, 0]] * 2], np.uint8)
        Image.fromarray(rows).save(f"sky_{name}.png")
    shader = toy('#iChannel4 "file://sky_{}.png"\n#iChannel4::Type "CubeMap"\n'
                 '#iChannel4::MagFilter "Nearest"',
                 "texture(iChannel4, vec3(0, 1, 0)).x, texture(iChannel4, vec3(0, uv.y - 0.5, -1)).yx, 1")
    assert near(frame(shader), 0.4, Y > 4, 1)


def test_vscode_keys_are_pressed_and_released_once(desktop):
    toy('#iKeyboard\n#iChannel0 "self"', "texture(iChannel0, uv).xy + 0.2 * vec2(isKeyPressed(Key_K), "
        "isKeyReleased(Key_K)), 0.2 + 0.4 * float(isKeyDown(Key_K)) + 0.2 * float(isKeyToggled(Key_K)), 1")
    desktop.play("a.glsl", *SMALL)
    desktop.run("xdotool", "keydown", "k")
    desktop.wait_for_color(0.2, 0, 0.8)
    desktop.run("xdotool", "keyup", "k")
    desktop.wait_for_color(0.2, 0.2, 0.4)
    desktop.press("k")
    desktop.wait_for_color(0.4, 0.4, 0.2)


@pytest.mark.parametrize("scheme", ["file://./", "glsl://"])
def test_vscode_includes_may_have_a_scheme(scheme):
    write("const float LEVEL = 0.4;", "common.glsl")
    assert near(frame(toy(f'#include "{scheme}common.glsl"', "LEVEL")), 0.4, 0.4, 0.4)


def test_a_shader_and_its_channel_may_be_saved_as_utf_16():
    for name in toy("", "0.4", "b.glsl"), toy('#iChannel0 "b.glsl" // 溶岩', "texture(iChannel0, uv)"):
        Path(name).write_text(Path(name).read_text(), encoding="utf-16", newline="\r\n")
    assert near(frame("a.glsl"), 0.4, 0.4, 0.4)


def test_vscode_main_needs_no_declarations():
    shader = write("void main() { gl_FragColor = vec4(gl_FragCoord.xy / iResolution.xy, iGlobalTime, 1.0); }")
    assert near(frame(shader, 3), X / 16, Y / 8, 0.3)


@pytest.mark.parametrize("directives, message", [
    ('\n#iChannel0 "file://b.glsl"', "b.glsl:3: a cycle of channels: a.glsl comes to read itself through "
     'b.glsl. Merge the files into one that reads "self"'),
    ('#iChannel0 "https://example.invalid/b.glsl"', "a.glsl:1: a URL is never fetched"),
    ('\n#iChannel0 "file://gone.glsl"', "a.glsl:2: cannot read"),
    ('\n#iChannel0 "file://broken.glsl"', "broken.glsl:4: "),
    ('#include "uniform.glsl"', "uniform.glsl:2: the value of v is no vec3"),
    ('/*\n*/\n#iChannel0::WrapMode "Round"', "a.glsl:3: WrapMode is"),
    ('#iChannel10 "self"', "a.glsl:1: the channels are #iChannel0 to #iChannel9"),
    ('#iChannel0 "self', "a.glsl:1: expected #iChannel0"),
    ("#iFirstPersonControls", "a.glsl:1: VS Code's #iFirstPersonControls is not supported"),
    ("#iUniform mat2 m", "a.glsl:1: #iUniform needs a type"),
    ("#iUniform float f = 1.0 / 3.0", "a.glsl:1: '/ 3.0' is not understood"),
    ("#iUniform float f in {0}", "a.glsl:1: write the range of f"),
    ("#iUniform float f\n#iUniform int f", "a.glsl:2: f is declared before with another type"),
    ('#iChannel0 "file://0.glsl"', "more than the limit of 64 passes"),
    ("uniform sampler2D u_buffer0;\n#ifdef BUFFER_99999999999\n#endif", "past the limit of 63"),
    ("uniform sampler2D u_buffer0; // 99999x1\n#ifdef BUFFER_0\n#endif", "past the limit of 16384"),
])
def test_a_mistake_names_its_file_and_line(directives, message):
    toy('\n\n#iChannel0 "file://a.glsl"', "1", "b.glsl")
    toy('#iChannel0 "self"\n#iUniform float f', "unknown", "broken.glsl")
    write("\n#iUniform vec3 v = vec3(1, 2)", "uniform.glsl")
    for number in range(70):
        toy(f'#iChannel0 "file://{number + 1}.glsl"', "1", f"{number}.glsl")
    assert message in run("render", toy(directives, "1"), "-o", "a.png", "--size", "4x4", status=1).stderr


def test_the_example_leaves_trails():
    first, later = (frame(ROOT / "examples/shaders/trails.glsl", number, size=(48, 27)) for number in (0, 20))
    assert later.mean() > 1.5 * first.mean() > 0
