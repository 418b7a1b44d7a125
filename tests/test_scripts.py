"""scripts/run, in a copy of the tree where nothing is installed or built."""
import shutil
import subprocess
from pathlib import Path

import pytest

from program import ROOT


@pytest.fixture
def tree(tmp_path):
    tree = tmp_path / "a tree"
    stubs = {"scripts/setup": "", "scripts/build": "", "build/noisescape": 'printf "%s\\n" "$PWD" "$@"'}
    for name, text in stubs.items():
        (tree / name).parent.mkdir(parents=True, exist_ok=True)
        (tree / name).write_text(f"#!/bin/sh\n{text}\n")
        (tree / name).chmod(0o755)
    shutil.copy(ROOT / "scripts/run", tree / "scripts")
    return tree


def output_of(*command):
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()


def test_run_keeps_the_arguments_and_the_working_folder_also_through_a_link(tree):
    Path("link").symlink_to(tree / "scripts/run")
    for script in (tree / "scripts/run", "./link"):
        assert output_of(script, "show", "my look.ini") == [str(Path.cwd()), "show", "my look.ini"]


def test_run_without_a_display_renders_and_says_where(tree):
    _, command, _, _, picture, *_, said = output_of(tree / "scripts/run")
    assert command == "render" and said.endswith(picture)
