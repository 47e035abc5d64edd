"""Plug-in games in a folder of their own, which a process sees only if the folder is on its path."""

import shutil
import subprocess
import sys

from tests.support.programs import ROOT

BUILT_IN = ["sankouyi", "bazhang", "shisanshui"]  # for tests that must know how a game is played
EXAMPLE = ROOT / "examples" / "shidianban"


def install_example(folder):
    """Build the example's wheel from a copy of its source, and install it into the folder."""
    source = shutil.copytree(EXAMPLE, folder / "source", ignore=shutil.ignore_patterns("*.mo", "__pycache__"))
    install = [sys.executable, "-m", "uv", "pip", "install", "--python", sys.executable, "--target", folder]
    flags = ["--quiet", "--offline", "--no-cache", "--no-deps", "--no-build-isolation"]
    subprocess.run([*install, *flags, source], check=True)
    shutil.rmtree(source)


def add_plugin(folder, name, source):
    """Put into the folder what an installer would, for a plug-in of one module that defines GAME."""
    (folder / f"{name}.py").write_text(source)
    (metadata := folder / f"{name}-1.dist-info").mkdir()
    (metadata / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text(f"[chaguan.games]\n{name} = {name}:GAME\n")


def example_with(*statements):
    """The source of a plug-in that is the example game, but for these statements in its class."""
    body = "".join(f"    {statement}\n" for statement in statements)
    imports = "from pathlib import Path\nfrom shidianban import Shidianban\n"
    return f"{imports}class Changed(Shidianban):\n{body}GAME = Changed()\n"
