"""What `cmake --install` and `cpack` make, used from outside the tree."""
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from program import PROGRAM, ROOT, read_picture, render, run

BUILD = Path(PROGRAM).parent
# A library that was built with sanitizers needs a program that was too.
FLAGS = re.search(r"^CMAKE_C_FLAGS:STRING=(.*)", (BUILD / "CMakeCache.txt").read_text(), re.M)[1]
STRICT = f"{FLAGS} -Wall -Wextra -Wpedantic -Wconversion -Werror"


def output_of(*command, **variables):
    done = subprocess.run(command, capture_output=True, env={**os.environ, **variables}, text=True)
    assert done.returncode == 0 and not done.stderr, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """Moved after the install, so that no file can get by with an absolute path."""
    folder = tmp_path_factory.mktemp("install")
    output_of("cmake", "--install", BUILD, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "prefix")


@pytest.fixture(scope="module")
def library(prefix):
    return next(prefix.rglob("libnoisescape.so.1"))


def build_with_pkg_config(language, prefix, library):
    flags = output_of("pkg-config", "--cflags", "--libs", "noisescape",
                      PKG_CONFIG_LIBDIR=library.parent / "pkgconfig")
    compiler = {"C": "cc -std=c99", "CXX": "c++ -std=c++11 -x c++"}[language]
    output_of(*shlex.split(f"{compiler} {STRICT} picture.c {flags} -o picture -Wl,-rpath,{library.parent}"))


def build_with_cmake(language, prefix, library):
    project = Path("CMakeLists.txt")
    project.write_text(project.read_text().replace("LANGUAGES C", f"LANGUAGES {language}")
                       + f"set_source_files_properties(picture.c PROPERTIES LANGUAGE {language})\n")
    output_of("cmake", ".", f"-DCMAKE_PREFIX_PATH={prefix}", f"-DCMAKE_{language}_FLAGS={STRICT}")
    output_of("cmake", "--build", ".")


def build_example(build, language, prefix, library):
    shutil.copytree(prefix / "share/doc/noisescape/examples/library", ".", dirs_exist_ok=True)
    build(language, prefix, library)


@pytest.mark.parametrize("language", ["C", "CXX"])
@pytest.mark.parametrize("build", [build_with_pkg_config, build_with_cmake])
def test_the_example_draws_what_render_draws(build, language, prefix, library):
    build_example(build, language, prefix, library)
    output_of("sh", "-c", "./picture lava > lava.ppm")
    wanted = render("lava", "--time", 2.5, "--set", "noise.seed=7", size=(320, 180))
    assert (read_picture("lava.ppm") == wanted).all()


def test_the_library_is_silent_when_the_driver_is_missing(prefix, library):
    build_example(build_with_pkg_config, "C", prefix, library)
    # Mesa 22 looks for its drivers in that folder, and Mesa 25 has them built in.
    variables = {**os.environ, "LIBGL_DRIVERS_PATH": str(Path.cwd()), "GALLIUM_DRIVER": "absent",
                 "__EGL_VENDOR_LIBRARY_FILENAMES": "/usr/share/glvnd/egl_vendor.d/50_mesa.json"}
    done = subprocess.run("./picture", capture_output=True, text=True, env=variables)
    assert done.returncode == 1 and re.fullmatch("picture: no driver offers .*\n", done.stderr), done.stderr


def test_the_library_exports_its_header_and_can_neither_print_nor_exit(prefix, library):
    def symbols(option):
        return {name.partition("@")[0] for name in output_of("nm", "-Dj", option, library).split()}

    header = re.sub("//.*", "", (prefix / "include/noisescape/noisescape.h").read_text())
    assert symbols("--defined-only") == set(re.findall(r"\b(ns_\w+)\(", header))
    assert not symbols("--undefined-only") & {"stdout", "stderr", "printf", "puts", "perror", "exit", "_exit"}
    links = output_of("readelf", "--dynamic", library)
    assert "[libnoisescape.so.1]" in links and not re.search("glfw|X11|wayland|dbus|asound|jack|liblo", links)


def commands():
    return re.findall(r"^  noisescape \[?(\w+)", run("--help").stdout, re.M)


def options_of(command):
    return re.findall(r"^ +(?:-., )?(--[\w-]+)", run(command, "--help").stdout, re.M)


def test_the_man_page_has_every_command_with_its_help(prefix):
    page = output_of("man", "--warnings", "-M", prefix / "share/man", "noisescape",
                     MANWIDTH="200", LC_ALL="C.UTF-8")
    assert len(commands()) >= 9 and "@" not in page
    for command in commands():
        title, _, options = run(command, "--help").stdout.partition("\n")
        usage, _, summary = title.partition(": ")
        words = f"{usage} {summary[0].upper()}{summary[1:]}. {options}".split()
        assert " ".join(words) in " ".join(page.split())


def test_xscreensaver_finds_the_settings_by_the_programs_name(prefix):
    assert 'name="noisescape"' in (prefix / "share/xscreensaver/config/noisescape.xml").read_text()
    assert "Added" in output_of(prefix / "bin/noisescape-add-screensaver", HOME=Path.cwd())


def test_the_desktop_entry_is_valid_and_its_program_and_icon_are_there(prefix):
    entry = prefix / "share/applications/noisescape.desktop"
    assert output_of("desktop-file-validate", entry) == ""
    keys = dict(re.findall(r"^(\w+)=(\S*)", entry.read_text(), re.M))
    assert (prefix / f"share/icons/hicolor/scalable/apps/{keys['Icon']}.svg").is_file()
    assert output_of(prefix / "bin" / keys["Exec"], "--version") == run("--version").stdout


@pytest.fixture
def offered(prefix):
    """What Tab offers at the end of a line."""
    script = """. /usr/share/bash-completion/bash_completion; . "$0"; compopt() { :; }
        COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) COMP_POINT=${#COMP_LINE}
        _noisescape "$1"; printf '%s\\n' "${COMPREPLY[@]}" """
    file = prefix / "share/bash-completion/completions/noisescape"

    def offer(line):
        words = re.split(" |(?==)|(?<==)", f"noisescape {line}")
        return set(output_of("bash", "-c", script, file, *words, COMP_LINE=f"noisescape {line}",
                             PATH=f"{prefix}/bin:{os.environ['PATH']}").split())
    return offer


def test_completion_offers_commands_options_presets_keys_and_files(offered):
    Path("late.ini").touch()
    Path("last.txt").touch()
    looks = {"lagoon", "lava", "late.ini", *(path.stem for path in ROOT.glob("presets/la*.ini"))}
    assert offered("") >= {*commands(), "lava", "late.ini"}
    for command in commands():
        assert offered(f"{command} --") == set(options_of(command))
    assert offered("lava --wi") == {"--window", "--window-id"}
    assert offered("render --quiet la") == looks
    assert offered("render lava -o la") == offered("render lava --output la") == {"last.txt", "late.ini"}
    assert offered("audio la") == {"last.txt", "late.ini"}
    assert offered("show lava --set color.hu") == {"color.hue="}
    assert offered("show lava --over la") == looks
    assert offered("--tag ca") == offered("presets --tag=ca") == {"calm"}
    assert offered("info --path=fr") == {"fragment"}
    assert offered("render --size ") == offered("info ") == set()


@pytest.mark.parametrize("line, choices", [
    ("render --path ", "fragment compute"),
    ("render --codec ", "h264 h265 vp9 prores hap lossless"),
    ("export --for ", "unity unreal godot"),
    ("export --layer s", "slope splat sediment snow"),
])
def test_completion_offers_choices(offered, line, choices):
    assert offered(line) == set(choices.split())


def test_the_package_holds_the_install_and_names_what_it_needs(prefix):
    subprocess.run(["cpack", "--config", BUILD / "CPackConfig.cmake", "-B", Path.cwd()], check=True)
    package, = Path().glob("noisescape_*.deb")
    rows = [line.split() for line in output_of("dpkg-deb", "--contents", package).splitlines()]
    assert {row[5] for row in rows if row[0][0] != "d"} == {
        f"./usr/{path.relative_to(prefix)}" for path in prefix.rglob("*") if not path.is_dir()}
    assert {row[1] for row in rows} == {"root/root"}
    assert {row[0] for row in rows} == {"drwxr-xr-x", "-rwxr-xr-x", "-rw-r--r--", "lrwxrwxrwx"}
    for name in ("README.md", "docs/library.md", "examples/shaders/dye.fs"):
        assert (prefix / "share/doc/noisescape" / name).read_bytes() == (ROOT / name).read_bytes()

    def field(name):
        return output_of("dpkg-deb", "--field", package, name).strip()

    depends = {item.split()[0] for item in field("Depends").split(",")}
    assert depends >= {"libc6", "libegl1", "libglfw3", "libegl-mesa0", "libgl1-mesa-dri", "fonts-dejavu-core"}
    assert not any(name.endswith("-dev") for name in depends)
    assert field("Recommends") == "ffmpeg, xdg-desktop-portal-gtk | xdg-desktop-portal-backend"
    assert field("Version") == run("--version").stdout.split()[1]
    assert "ldconfig" in output_of("dpkg-deb", "--info", package, "triggers")
