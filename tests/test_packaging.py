"""A wheel and a git URL, each installed outside the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.drivers import program
from tests.drivers.pseudo_terminal import Terminal
from tests.drivers.server import Server

ROOT = Path(__file__).parent.parent
UV = os.environ.get("UV") or shutil.which("uv")
pytestmark = pytest.mark.skipif(not UV, reason="needs uv, which scripts/check provides")


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, capture_output=True, text=True).stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
@pytest.mark.long
def test_an_installed_copy_does_everything(tmp_path, home, source):
    copy = tmp_path / "copy"
    litter = shutil.ignore_patterns(".*", "__pycache__", "*.mo", "dist", "tests", "docs")
    shutil.copytree(ROOT, copy, ignore=litter)
    shutil.copy(ROOT / ".gitignore", copy)
    if source == "wheel":
        run(UV, "build", cwd=copy)  # by way of the source distribution
        (package,) = copy.glob("dist/*.whl")
    else:
        author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        for step in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "Copy"]):
            run("git", *step, cwd=copy)
        package = f"git+{copy.as_uri()}"
    run(UV, "venv", "--python", sys.executable, "elsewhere", cwd=tmp_path)
    shutil.copy(ROOT / "requirements.lock", tmp_path)
    run(
        UV,
        "pip",
        "install",
        "--python",
        "elsewhere",
        "-c",
        "requirements.lock",
        package,
        cwd=tmp_path,
    )
    shutil.rmtree(copy)
    command = tmp_path / "elsewhere" / "bin" / "kartentisch"

    def out(*arguments, typed=""):
        return program.run(
            home, *arguments, "--lang", "de", typed=typed, command=command, cwd=tmp_path
        ).out

    assert out("lotterie", "--deal", 1, typed=program.WORKED_LOTTERIE).endswith(
        "Endstand:\nAnna +160\n22 +4\nBank -164\n"
    )
    assert out("17und4", "--deal", 1, typed=program.WORKED_SEVENTEEN).endswith("Jo +5\nBank -5\n")
    assert "+0,004571338" in out("odds", "17und4")
    with Terminal([command, "--lang", "de"], program.environment(home)) as terminal:
        terminal.wait_for("Hausregeln")
    with Server(home, command=command) as server:
        host = server.host()
        assert "read the rules" in host.screen(host.open_table("lotterie"), "board").text
        fonts = ("fonts/serif-black.woff", "fonts/serif-licence.txt", "fonts/original-text.woff")
        for path in ("table.js", "original_cards.css", *(f"look/{name}" for name in fonts)):
            assert host.request(f"/static/{path}").status == 200
        assert ".c14-2" in host.request("/packs/de/french.css").text
