"""The panel's Render page, its wallpaper and its file dialog, in the real window under Xvfb."""
import os
import signal
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from desktop import desktop_fixture, flat_preset, wait_for  # noqa: F401 (the fixture)
from program import PROGRAM, decode, read_picture, run, shown, write_preset
from sounds import tone, write_wav
from test_player_screen_saver import address, runtime  # noqa: F401 (the fixtures)

SMALL = ("--scale", 0.1, "--fps", 5)
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
AWKWARD = "it's $(touch run) 空 %05d"


def open_page(player):
    player.panel.open().click("Render")
    for side, pixels in enumerate((64, 36)):
        player.panel.enter("Size/number", pixels, side)
    return player.panel


def run_copied_command(desktop, player, times):
    player.panel.click("Copy command")
    player.wait_to_say("Copied the command", times)
    command = desktop.run("xclip", "-o", "-selection", "clipboard")
    subprocess.run(["sh", "-ec", command], check=True,
                   env={**os.environ, "PATH": f"{Path(PROGRAM).parent}:{os.environ['PATH']}"})
    return command


def frames_of(path):
    return np.frombuffer(decode(path, "rgb24", "-an"), np.uint8).reshape(-1, 36, 64, 3).astype(int)


def test_a_picture_a_loop_and_a_music_video_and_their_commands(desktop):
    look = write_preset({"noise.basis": "perlin", "time.speed": 0.5, "color.dither": "off"}, f"{AWKWARD}.ini")
    stem = AWKWARD.replace("%", "_")
    player = desktop.play(look, "--set", "color.hue=40", "--time", 7, *SMALL)
    desktop.press("k")
    panel = open_page(player)
    panel.click("Render the picture")
    panel.wait_to_show(f"Rendered {Path.cwd()}/{stem}.png")
    picture = read_picture(f"{stem}.png")
    assert picture.shape == (36, 64, 3) and shown(f"{stem}.png")["color.hue"] == "40"
    assert " --set color.hue=40 " in run_copied_command(desktop, player, 1)
    assert np.array_equal(read_picture(f"{stem}-2.png"), picture) and not Path("run").exists()

    panel.click("Loop")
    panel.enter("Seconds/number", 1)
    panel.enter("Folder/working folder", "new/out")
    panel.click("Format/ProRes")
    panel.click("Render the loop")
    player.wait_to_say(f"new/out/{stem}-loop.mov\n")
    frames = frames_of(f"new/out/{stem}-loop.mov")
    steps = np.abs(frames - np.roll(frames, 1, 0)).mean((1, 2, 3))
    assert len(frames) == 30 and steps[0] <= 1.5 * steps[1:].max() < np.abs(frames[0] - frames[15]).mean()
    assert np.abs(frames[0] - picture).mean() < 3

    write_wav("song.wav", tone(440, 0.5))
    panel.click("Music video")
    assert any("needs a song" in text for text in panel.texts())
    panel.enter("Song/none", "song.wav")
    panel.find("Song/song.wav")
    desktop.press("l")
    panel.click("Render the music video")
    player.wait_to_say("-music.mov\n")
    video = f"new/out/{stem}-music.mov"
    sound = subprocess.check_output(["ffmpeg", "-v", "error", "-i", f"file:{video}", "-f", "f32le", "-"])
    assert len(frames_of(video)) == 15 and np.frombuffer(sound, np.float32).std() > 0.2
    clipped = [widget.name for widget in panel.settle() if widget.kind == "clipped"]
    assert [name for name in clipped if "touch" not in name] == []


def test_a_render_that_fails_or_is_canceled_says_why_and_leaves_nothing(desktop):
    player = desktop.play(flat_preset(0.5), *SMALL)
    panel = open_page(player)
    panel.click("Folder/browse")
    player.wait_to_say("install xdg-desktop-portal-gtk")
    panel.enter("Folder/working folder", "out")
    panel.click("Clip")
    panel.enter("Size/number", 63)
    panel.click("Render the clip")
    player.wait_to_say("The render failed")
    assert any(text.startswith("The render failed: ") and "even" in text for text in panel.texts())
    panel.enter("Size/number", 64)
    panel.enter("Seconds/number", 80000)
    panel.click("Render the clip")
    panel.click("Cancel")
    panel.wait_to_show("Canceled preset-clip.mp4")

    panel.click("Render the clip")
    panel.find("Cancel")
    child = Path(f"/proc/{player.process.pid}/task/{player.process.pid}/children").read_text().split()[0]
    encoder = wait_for(lambda: Path(f"/proc/{child}/task/{child}/children").read_text().split(), "ffmpeg")[0]
    desktop.press("Escape", "Escape")
    player.wait_to_say("Ctrl+Shift+Q cancels")
    desktop.press("ctrl+shift+q")
    assert player.status() == 0 and player.said().count("Canceled") == 2
    wait_for(lambda: not is_alive(child) and not is_alive(encoder), "the render to end")
    assert os.listdir("out") == []


def test_the_last_message_goes_with_the_page_the_kind_and_the_look(desktop):
    player = desktop.play(flat_preset(0.5), flat_preset(0.2, "other.ini"), *SMALL)
    panel = player.panel.open()
    panel.click("Render")

    def tells():
        return any(each.name.startswith("Exported") and each.x < 50 for each in panel.settle())  # no toast
    for clicks in ["Loop"], ["Back", "Render"], ["right"]:
        panel.click("Export a web page")
        assert tells()
        for name in clicks:
            panel.click(name)
        wait_for(lambda: not tells(), "the message to go")


def is_alive(process):
    try:
        return Path(f"/proc/{process}/stat").read_text().split()[2] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def test_the_wallpaper_outlives_the_player_and_the_next_one_changes_and_stops_it(desktop):
    process = None
    try:
        for level in 0.8, 0.4:
            player = desktop.play(flat_preset(level), "--window", "600x560", *SMALL)
            player.panel.open().click("Render")
            player.panel.click("Use as wallpaper")
            player.wait_to_say("now the wallpaper")
            process = process or int(Path("config/noisescape/wallpaper/process").read_text())
            desktop.wait_for_color(level)
            if level == 0.4:
                player.panel.click("Stop wallpaper")
                wait_for(lambda: not is_alive(process), "the wallpaper to end")
            player.process.terminate()
            assert player.status() == 0 and is_alive(process) == (level == 0.8)
    finally:
        if process and is_alive(process):
            os.kill(process, signal.SIGKILL)


def start_portal(desktop, bus):
    """The real portal and its GTK dialog, on the test's own bus."""
    desktop.environment |= {"DBUS_SESSION_BUS_ADDRESS": bus, "XDG_CURRENT_DESKTOP": "gnome",
                            "GSETTINGS_BACKEND": "memory", "GIO_USE_VFS": "local", "HOME": str(Path.cwd()),
                            "NO_AT_BRIDGE": "1", "XDG_DATA_HOME": str(Path("data").resolve())}
    for program, name in ("-gtk", "impl.portal.desktop.gtk"), ("", "portal.Desktop"):
        desktop.start(f"/usr/libexec/xdg-desktop-portal{program}", stderr=subprocess.DEVNULL)
        desktop.run("gdbus", "wait", "--session", f"org.freedesktop.{name}")


def answer(desktop, title, path):
    """Pastes the path, since typing would race with the dialog's completion."""
    def find():
        search = desktop.start("xdotool", "search", "--onlyvisible", "--name", title, text=True, **PIPES)
        return search.communicate()[0].split()

    def enters():
        desktop.press("ctrl+a", "ctrl+v", "sleep", 0.2, "key", "Return", "sleep", 0.2)
        return desktop.start("xwininfo", "-id", dialog, **PIPES).wait() != 0

    Path("pasted").write_text(str(Path(path).absolute()))
    desktop.start("xclip", "-quiet", "-selection", "clipboard", "pasted", **PIPES)
    dialog = wait_for(find, "the dialog")[0]
    desktop.run("xdotool", "windowfocus", "--sync", dialog, "type", "/")
    wait_for(enters, "the dialog to close")
    desktop.run("xdotool", "windowfocus", "--sync", desktop.window())


@pytest.mark.exhaustive
def test_the_desktops_dialog_chooses_a_preset_a_rows_file_and_a_folder(desktop, address):  # noqa: F811
    start_portal(desktop, address)
    player = desktop.play(flat_preset(0.5), *SMALL)
    player.panel.open()
    Image.new("RGB", (2, 2), (51,) * 3).save("dark.png")
    Image.new("RGB", (2, 2), (204,) * 3).save("50% light.png")
    write_preset({"scene": "image", "image.file": "dark.png", "image.fit": "stretch"}, "my look.ini")
    player.panel.click("Open")
    answer(desktop, "Open a preset", "my look.ini")
    desktop.wait_for_color(0.2)
    player.panel.click("image.file/browse")
    answer(desktop, "Choose a file for image.file", "50% light.png")
    desktop.wait_for_color(0.8)
    player.panel.click("Undo")
    desktop.wait_for_color(0.2)
    os.mkdir("films #1")
    player.panel.click("Render")
    player.panel.click("Folder/browse")
    answer(desktop, "Choose the folder", "films #1")
    player.panel.find("Folder/films #1")


def test_progress_rises_to_a_hundred_and_its_file_is_no_input_and_no_output():
    look = flat_preset(0.5)
    run("render", look, "--size", "8x8", "--duration", 0.2, "-o", "%d.png", "--progress", "done.txt")
    percents = list(map(int, Path("done.txt").read_text().split()))
    assert percents == sorted(set(percents)) and percents[0] < percents[-1] == 100
    for log in look, "0.png":
        before = Path(log).read_bytes()
        run("render", look, "-o", "0.png", "--progress", log, status=1)
        assert Path(log).read_bytes() == before


def test_a_web_page_has_the_edits_and_says_what_it_lacks(desktop):
    look = write_preset({"time.speed": 0.5}, "夜.ini")
    land = write_preset({"scene": "terrain", "terrain.vertices": 33, "sky.clouds": 0}, "land.ini")
    write_wav("song.wav", tone(440, 1))
    Path("夜.html").write_text("old")
    player = desktop.play(look, land, *SMALL)
    desktop.press("k", "Home", "l")
    panel = player.panel.open()
    panel.enter("color.hue/number", 40)
    panel.click("Render")
    panel.click("Export a web page")
    player.wait_to_say(f"Exported {Path.cwd()}/夜-2.html\n")
    run("export", look, "--set", "color.hue=40", "--time", 10, "-o", "command.html")
    assert Path("夜-2.html").read_text() == Path("command.html").read_text()
    assert Path("夜.html").read_text() == "old"

    panel.click("Music video")
    panel.enter("Song/none", "song.wav")
    player.wait_to_say("audio.file")
    panel.click("Export a web page")
    panel.wait_to_show("夜-3.html, but audio.")

    desktop.press("n")
    player.wait_to_say("Playing land")
    panel.click("Export a web page")
    panel.wait_to_show("terrain")
    assert not Path("land.html").exists()
