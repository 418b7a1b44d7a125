import os
from pathlib import Path

import pytest

from program import PROGRAM

# One for all the tests of a build, so that they measure the faster path once.
CACHE = Path(PROGRAM).resolve().parent / "test-cache"

# Small pictures take less time to draw than llvmpipe's optimizer takes over their shaders.
os.environ["GALLIVM_PERF"] = "nopt"


def pytest_configure(config):
    (CACHE / "noisescape").mkdir(parents=True, exist_ok=True)
    (CACHE / "noisescape/hint-shown").touch()  # or the first start's hint would lie over some test's picture
    config.addinivalue_line("markers", "exhaustive: scripts/test runs it only with --exhaustive")
    config.addinivalue_line("markers", "sample: a part of an exhaustive test, which then takes its place")


@pytest.fixture
def optimized(monkeypatch):
    """llvmpipe as users have it: for large pictures, and for the values that are promised."""
    monkeypatch.delenv("GALLIVM_PERF")


@pytest.fixture(autouse=True)
def private_folders(tmp_path, monkeypatch):
    """Every test runs in an empty folder, with no display, and away from the user's own presets."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(CACHE))
    monkeypatch.setenv("NOISESCAPE_GL_DEBUG", "1")
    monkeypatch.setenv("JACK_DEFAULT_SERVER", "noisescape-test-absent")
    monkeypatch.setenv("PULSE_SERVER", f"unix:{tmp_path}/absent")
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:")
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
