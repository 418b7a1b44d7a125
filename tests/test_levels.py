"""OpenGL 3.3 and OpenGL ES 3.1, on drivers that offer no more. Most checks are those of other files."""
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import test_band_walkers as walkers
import test_export_maps as maps
import test_export_meshes as meshes
import test_format1 as format1
import test_noise as noise
import test_pattern as pattern
import test_sky as sky
import test_stills as stills
import test_user_shaders as shaders
from desktop import Player, desktop_fixture, flat_preset, wait_for  # noqa: F401
from program import ROOT, one_line, raw_frames, render, run, write_preset

NEWER = ("ARB_clip_control ARB_compute_shader ARB_shader_storage_buffer_object ARB_shader_image_load_store "
         "ARB_shading_language_420pack ARB_gpu_shader5 ARB_explicit_uniform_location ARB_viewport_array")
NOT_ON_A_PI = "OES_texture_float_linear EXT_float_blend EXT_texture_norm16 EXT_clip_cull_distance"


def hidden(names):
    return " ".join(f"-GL_{name}" for name in names.split())


# No level is named, so the program has to fall back by itself. A Pi's desktop OpenGL is 3.1.
DRIVERS = {
    "3.3": {"MESA_GL_VERSION_OVERRIDE": "3.3", "MESA_GLSL_VERSION_OVERRIDE": "330",
            "MESA_EXTENSION_OVERRIDE": hidden(NEWER)},
    "es": {"MESA_GL_VERSION_OVERRIDE": "3.1", "MESA_GLES_VERSION_OVERRIDE": "3.1",
           "MESA_EXTENSION_OVERRIDE": hidden(NOT_ON_A_PI)},
}
HUGE_LAND = {"scene": "terrain", "terrain.vertices": "4097 2"}
DYE = ROOT / "examples/shaders/dye.fs"

at_both = pytest.mark.parametrize("level", DRIVERS, indirect=True)


@pytest.fixture(scope="module")
def small_gpu_library(tmp_path_factory):
    library = tmp_path_factory.mktemp("preload") / "small_gpu.so"
    source = ROOT / "tests/tools/small_gpu.c"
    subprocess.run(["cc", "-D_GNU_SOURCE", "-shared", "-fPIC", "-o", library, source], check=True)
    return library


@pytest.fixture(autouse=True)
def only_mesas_software(monkeypatch):
    monkeypatch.setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "/usr/share/glvnd/egl_vendor.d/50_mesa.json")
    monkeypatch.setenv("ASAN_OPTIONS", "verify_asan_link_order=0", prepend=":")
    monkeypatch.setenv("NOISESCAPE_GPU", "software")
    monkeypatch.setenv("NOISESCAPE_GL_DEBUG", "1")
    monkeypatch.delenv("NOISESCAPE_GL", raising=False)


def use_driver(name, monkeypatch, small_gpu_library):
    for variable, value in DRIVERS[name].items():
        monkeypatch.setenv(variable, value)
    if name == "es":
        monkeypatch.setenv("LD_PRELOAD", str(small_gpu_library))


@pytest.fixture
def level(request, monkeypatch, small_gpu_library):
    name = getattr(request, "param", "es")
    use_driver(name, monkeypatch, small_gpu_library)
    return name


def cases(*checks):
    return pytest.mark.parametrize("check", checks, ids=lambda check: "-".join(
        [check[0].__name__[5:45], *(word for word in check[1:] if isinstance(word, str))]))


@at_both
def test_the_program_falls_back(level):
    report = run("info").stdout
    assert ("level: OpenGL 3.3" if level == "3.3" else "ES 3.1\nlargest texture: 4096 ") in report


@at_both
@cases(*[(format1.test_a_preset_and_its_picture_draw_what_they_drew, name)
         for name in ("relief", "shader", "band")],
       *[(format1.test_each_basis_has_its_values, basis, 4294967295, 5) for basis in noise.BASES],
       (noise.test_webgl_gives_the_measured_values_of_webgl_noise, "fragment"),
       (pattern.test_the_golden_picture_of_each_scene, "contours", 0.999),
       (stills.test_a_16_bit_png_is_finer_than_8_bits, (61, 47)),
       (stills.test_an_exr_holds_linear_light, (61, 47), 32, 2, 1e-4),
       (stills.test_samples_are_averaged_in_linear_light, 5, "fragment"),
       (maps.test_heights_are_the_noise_with_row_zero_at_the_least_z,))
def test_pictures_and_numbers_are_those_of_the_best_level(level, check):
    check[0](*check[1:])


@pytest.mark.exhaustive
@pytest.mark.parametrize("level, name", [("3.3", "cave"), ("es", "island")], indirect=["level"])
def test_a_terrain_is_that_of_the_best_level(level, name):
    format1.test_a_preset_and_its_picture_draw_what_they_drew(name)


@pytest.mark.exhaustive
@cases((maps.test_normals_slope_and_water_follow_the_heights,),
       (meshes.test_vertices_carry_the_normals_and_colors_of_the_layers_and_their_uvs,),
       (walkers.test_a_texture_is_neither_mirrored_nor_upside_down, "a.png"),
       (shaders.test_plain_uniforms_take_their_ranges_from_comments,),
       (shaders.test_passes_run_in_order_at_their_own_sizes_and_only_float_buffers_exceed_one,),
       (shaders.test_an_effect_filters_the_finished_picture_of_any_scene, "lava"))
def test_exports_models_and_users_shaders_work_on_a_pi(level, check):
    check[0](*check[1:])


@pytest.mark.parametrize("name", DRIVERS)
def test_layers_with_bloom_and_grain_are_those_of_the_best_level(name, monkeypatch, small_gpu_library):
    look = {"color.brightness": 1.1, "layer2.scene": "pattern", "layer2.noise.seed": 3,
            "layer2.blend": "overlay", "layer2.displace": 0.05, "bloom.strength": 1, "bloom.threshold": 0.8,
            "bloom.radius": 0.4, "grain.strength": 0.5, "grain.size": 0.03}
    wanted = render(look, "--time", 2)
    use_driver(name, monkeypatch, small_gpu_library)
    difference = abs(render(look, "--time", 2) - wanted)
    assert wanted.std() > 20 and difference.max() <= 2


@pytest.mark.exhaustive
def test_the_physical_sky_is_that_of_the_best_level(monkeypatch, small_gpu_library):
    look = sky.SEA | {"sky.clouds": 0.5}
    wanted = render(look)
    use_driver("es", monkeypatch, small_gpu_library)
    assert wanted.std() > 20 and np.percentile(abs(render(look) - wanted), 99.5) <= 3


def test_water_ends_at_the_border_without_clip_distances(request):
    lake = {"scene": "terrain", "terrain.vertices": 33, "water.level": 30, "orbit.distance": 2,
            "sun.shadows": "off"}
    wanted, dry = render(lake), render({**lake, "water.level": 0})
    request.getfixturevalue("level")
    assert 0.02 < (abs(wanted - dry).max(-1) > 5).mean() < 0.5
    assert (abs(render(lake) - wanted).max(-1) <= 5).mean() >= 0.99


@pytest.mark.parametrize("option, name", [("3.3", "OpenGL 3.3"), ("es", "OpenGL ES 3.1")])
def test_a_level_is_forced_and_has_no_compute_path(option, name):
    assert f"level: {name}" in run("info", "--gl", option).stdout
    said = one_line(run("render", "ink", "-o", "a.png", "--gl", option, "--path", "compute", status=1))
    assert "the compute path needs OpenGL 4.5" in said and name in said


def test_another_driver_draws_the_same(monkeypatch):
    monkeypatch.setenv("GALLIUM_DRIVER", "softpipe")
    assert "renderer: softpipe" in run("info").stdout
    format1.test_a_preset_and_its_picture_draw_what_they_drew("relief")
    format1.test_each_basis_has_its_values("simplex", 4294967295, 5)


@pytest.mark.parametrize("depth, kind", [(8, np.uint8), (16, "<u2")])
def test_pieces_make_the_whole_and_are_read_while_the_next_is_drawn(request, monkeypatch, depth, kind):
    def frames():
        return raw_frames("ink", "--gl", "es", "--duration", 1, "--fps", 3, "--depth", depth, size=(8000, 5),
                          kind=kind)
    monkeypatch.setenv("force_gl_renderer", "Some softpipe")  # is read at once, and has a GPU's shaders
    whole = frames()
    assert len(whole) == 3 and (whole[0] != whole[1]).any()
    request.getfixturevalue("level")
    assert (frames() == whole).all()
    monkeypatch.setenv("force_gl_renderer", "Some GPU")
    assert (frames() == whole).all()


def test_what_is_past_the_largest_texture_is_refused_by_name(level):
    def refusal(preset, size="8x8"):
        return one_line(run("render", preset, "-o", "a.png", "--size", size, status=1))
    Image.new("RGB", (4097, 1)).save("wide.png")
    textured = {"scene": "terrain", "terrain.vertices": 9, "terrain.material": "texture",
                "terrain.texture": "wide.png"}
    assert "terrain.vertices: this GPU's textures hold at most 4094" in refusal(write_preset(HUGE_LAND))
    assert all(word in refusal(write_preset(textured)) for word in ("wide.png", "4096"))
    assert all(word in refusal(DYE, "4097x2") for word in ("feedback", "4096"))


def test_a_playlist_goes_on_past_what_the_driver_cannot_draw(level):
    done = run("render", write_preset(HUGE_LAND, "huge.ini"), flat_preset(0.2, "a.ini"),
               flat_preset(0.6, "b.ini"), "--every", 1, "--fade", 0, "--duration", 2, "--fps", 1,
               "--size", "1x1", "-o", "-", text=False)
    assert list(done.stdout) == [51] * 3 + [153] * 3 and b"skipped: huge: terrain.vertices" in done.stderr


@pytest.mark.parametrize("arguments, driver, glsl", [
    (("--gl", "3.3"), {}, 330), ((), DRIVERS["3.3"], 330), (("--panel-window",), DRIVERS["es"], 310),
    ((), None, 310)], ids=["forced", "3.3", "es", "a real GPU at es"])
def test_the_player_takes_its_level_and_shows_its_panel(desktop, small_gpu_library, arguments, driver, glsl):
    Path("version.frag").write_text("void main() { gl_FragColor = vec4(float(__VERSION__ - 280) / 60.0); }")
    Path("faulty.frag").write_text("void main() { gl_FragColor = absent; }")
    player = Player(desktop, "faulty.frag", "version.frag", "--every", 1000, "--scale", 0.05, "--fps", 5,
                    *arguments, environment={"LD_PRELOAD": small_gpu_library} if driver is None else driver)
    player.wait_to_say("Playing")
    if "--panel-window" not in arguments:
        desktop.wait_for_color((glsl - 280) / 60)
        desktop.press("ctrl+shift+space")
    wait_for(lambda: (abs(desktop.screen().max(-1) - 35) < 25).mean() > 0.1, "the panel's dark gray")
    player.process.terminate()
    player.status()
    assert "faulty.frag:1:" in player.said() and "OpenGL error" not in player.said()
