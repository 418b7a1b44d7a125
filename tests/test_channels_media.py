"""A shader's own media: the files beside it, and stand-ins for those that are not."""
import socket
import struct
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from channels import export, feed, frames, random_picture, refusal, toy
from program import run

NOISE = "/media/a/f735bee5b64ef98879dc618b016ecf7939a5756040c2cde21ccb15e69a6e1cfb.png"
TEXELS = "c = texelFetch(iChannel0, ivec2(p), 0);"


@pytest.mark.parametrize("place", ["a.png", "media/a/a.png"])
def test_a_picture_beside_the_file_is_read_either_way_up(place):
    pixels = random_picture(f"in/{place}")
    assert (frames(export("/media/a/a.png", name="in/a.json"))[0] == pixels).all()
    assert (frames(export("/media/a/a.png", name="in/a.json", vflip="false"))[0] == pixels[::-1]).all()


def test_srgb_is_decoded_and_a_key_goes_before_the_files_own():
    random_picture("a.png")
    encoded = random_picture("b.png", seed=1) / 255
    linear = np.where(encoded < 0.04045, encoded / 12.92, ((encoded + 0.055) / 1.055) ** 2.4)
    assert abs(frames(export("/media/a/a.png", srgb="true"), *feed("b.png"))[0] - 255 * linear).max() <= 1.5


@pytest.mark.parametrize("name, kind", [("a.ts", "PNG"), ("a.fs", "BMP"), ("a.ini", "TGA"), ("a.json", "PNG"),
                                        ("a.mp4", "TGA"), ("a.glsl", "JPEG")])
def test_a_misnamed_picture_in_a_stored_preset_is_a_picture(name, kind):
    """As in release 2f33d2b, whose channels took nothing else."""
    random_picture("source.png")
    Image.open("source.png").save(name, kind, subsampling=0, icc_profile=bytes(9000))
    Path("look.ini").write_text(f"scene = shader\n[shader]\nfile = {toy(TEXELS)}\n"
                                f"[shader.input]\niChannel0 = {name}\n")
    assert np.abs(frames("look.ini")[0] - np.asarray(Image.open(name), int)).max() <= 2 * (kind == "JPEG")


def test_a_cube_is_six_files():
    faces = [random_picture(f"sky{suffix}.png", seed, (2, 2))
             for seed, suffix in enumerate(["", "_1", "_2", "_3", "_4", "_5"])]
    # Toward each face's top left texel, by the table in OpenGL's specification.
    body = ("c = textureLod(iChannel0, vec3[](vec3(2, 1, 1), vec3(-2, 1, -1), vec3(-1, 2, -1), "
            "vec3(-1, -2, 1), vec3(-1, 1, 2), vec3(1, 1, -2))[int(p.x)], 0.0);")
    shader = export("/media/a/sky.png", "cubemap", body, vflip="false", filter="nearest")
    assert (frames(shader, size=(6, 2))[0, 0] == [face[0, 0] for face in faces]).all()
    for seed, side in enumerate("ewudns"):
        random_picture(f"{side}.png", seed, (2, 2))
    braces = Path(toy(body))
    braces.write_text('#iChannel0 "file://{}.png"\n#iChannel0::Type "CubeMap"\n' + braces.read_text())
    assert abs(frames(braces, size=(6, 2))[0, 0] - [face[0, 0] for face in faces]).max() <= 1
    random_picture("sky_3.png", size=(4, 4))
    assert "sky_3.png has 4 x 4" in run(*refusal(shader), status=1).stderr
    assert "is a cube map" in run(*refusal(shader, *feed("preset:lava")), status=1).stderr


def test_a_volume_is_a_bin_file():
    texels = np.random.default_rng(0).integers(0, 256, (3, 2, 4, 4), np.uint8)
    whole = b"BIN\0" + struct.pack("<4I", 4, 2, 3, 4) + texels.tobytes()
    Path("v.bin").write_bytes(whole)
    shader = export("/media/a/v.bin", "volume", "c = texelFetch(iChannel0, ivec3(p, 2), 0);")
    assert (frames(shader, size=(4, 2))[0, ::-1] == texels[2, ..., :3]).all()
    Path("v.bin").write_bytes(whole[:-1])
    assert "v.bin is cut short" in run(*refusal(shader), status=1).stderr


def test_the_stand_in_for_noise_is_white_and_repeats_red_in_green():
    noise = frames(export(NOISE, body=TEXELS, vflip="false"), size=(256, 256))[0, ::-1]
    red, green, blue = np.moveaxis(noise, 2, 0)
    assert (np.roll(red, (17, 37), (0, 1)) == green).all()
    assert abs(red.mean() - 127.5) < 1.5 and abs(red.std() - 73.9) < 1
    for other in blue, np.roll(red, 1, 0), np.roll(red, 1, 1):
        assert abs(np.corrcoef(red.ravel(), other.ravel())[0, 1]) < 0.02


def test_the_stand_in_for_bayers_matrix_is_that_matrix():
    matrix = np.zeros((1, 1))
    for _ in range(3):
        matrix = np.block([[4 * matrix, 4 * matrix + 2], [4 * matrix + 3, 4 * matrix + 1]])
    drawn = frames(export("/media/a/85a6d686.png", body=TEXELS), size=(8, 8))[0, ..., 0]
    assert abs(drawn - 255 * (matrix + 0.5) / 64).max() <= 1


def test_the_stand_in_for_the_font_has_each_letter_in_its_cell():
    body = "c = texelFetch(iChannel0, ivec2(p) + 64 * ivec2(76 % 16, 15 - 76 / 16), 0).xwyz;"
    letter = frames(export("/media/a/08b42b43.png", body=body), size=(64, 64))[0]
    ink = letter[..., 0] > 127
    rows, columns = np.nonzero(ink)
    assert 30 < np.ptp(rows) < 40 and abs(columns.min() + columns.max() - 63) < 5
    assert ink[rows.max() - 1].sum() > 3 * ink[rows.min() + 1].sum()  # an upright L
    left = columns.min()
    assert abs(letter[32, left - 10, 1] / 255 - 0.5 - 9.5 / 64) < 0.02 and letter[32, left - 10, 2] < 20


def test_the_stand_ins_for_a_cube_and_a_volume_are_of_their_shapes():
    body = "c = texture(iChannel0, vec3(0.01, p.y - 1.0, 0.01));"
    up, down = frames(export("/media/a/x.jpg", "cubemap", body, vflip="false"), size=(2, 2))[0, :, 0]
    assert up.sum() > 2 * down.sum() > 0
    body = "c = texelFetch(iChannel0, ivec3(p.x, 3, p.y), 0); c.g = iChannelResolution[0].z / 255.0;"
    slices = frames(export("/media/a/x.bin", "volume", body), size=(32, 32))[0]
    assert (slices[..., 1] == 32).all() and slices[..., 0].std(axis=0).mean() > 60


def test_a_stand_in_for_a_video_moves_and_is_told_once():
    shader = export("/media/a/film\x1b[2J\n.webm", "video")
    done = run("render", shader, "-o", "-", "--size", "16x8", "--fps", 1, "--frames", "0:3", text=False)
    first, _, last = np.frombuffer(done.stdout, np.uint8).reshape(3, -1).astype(int)
    assert first.std() > 20 and abs(first - last).mean() > 1
    assert done.stderr.count(b"stand-in") == 1 and b"iChannel0 (film?[2J?.webm)" in done.stderr


def test_a_url_is_never_fetched():
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = "http://127.0.0.1:%d/a" % server.getsockname()[1]
        Path("a.fs").write_text('/*{"IMPORTED": {"a": {"PATH": "%s.png"}}}*/ void main() {}' % url)
        Path("a.frag").write_text('#include "%s.glsl"\nvoid main() {}' % url)
        Path("list.mp4").write_text(
            f"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{url}.ts\n#EXT-X-ENDLIST\n")
        for status, *arguments in [(0, export(url + ".mp4", "video", name="a.json")),
                                   (0, export(url, "musicstream", name="b.json")),
                                   (1, "a.fs"), (1, "a.frag"), (1, toy(), *feed(url + ".mp4"))]:
            assert "never fetched" in run(*refusal(*arguments), status=status).stderr
        assert "list.mp4 as a video" in run(*refusal(toy(), *feed("list.mp4")), status=1).stderr
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_a_medium_is_not_written_over():
    random_picture("refused.png")
    before = Path("refused.png").read_bytes()
    assert "a file that the scene uses" in run(*refusal(export("/media/a/refused.png")), status=1).stderr
    assert Path("refused.png").read_bytes() == before
