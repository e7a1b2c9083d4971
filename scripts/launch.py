"""Sets up a private environment in the checkout, then plays, checks or runs a script.

    launch.py play [ARGUMENTS]      the game
    launch.py check [PYTEST ARGS]   the linters, mypy, the import rules and all tests
    launch.py oldest [PYTEST ARGS]  all tests, on the oldest dependencies that we allow
    launch.py run FILE [ARGUMENTS]  a benchmark or a maintenance script
    launch.py lock                  pin the newest versions in requirements.lock

Only the standard library is used here, and the system's Python is left as it is.
"""

import hashlib
import os
import shlex
import shutil
import signal
import subprocess
import sys
import tomllib
import urllib.request
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
TOOLS = ROOT / ".tools"
ENVIRONMENT = ROOT / ".venv"
LOCK = ROOT / "requirements.lock"
PROGRAMS = "Scripts" if os.name == "nt" else "bin"
PYTHON = ENVIRONMENT / PROGRAMS / ("python.exe" if os.name == "nt" else "python")
PIP_ARCHIVE = "https://bootstrap.pypa.io/pip/pip.pyz"


def run(*command: str | Path) -> None:
    # Set-up must neither eat the game's piped input nor write into its output.
    subprocess.run(command, check=True, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr)


def succeeds(*command: str | Path) -> bool:
    return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True).returncode == 0


def find_pip() -> list[str | Path]:
    if succeeds(sys.executable, "-m", "pip", "--version"):
        return [sys.executable, "-m", "pip"]
    if succeeds(sys.executable, "-m", "venv", TOOLS / "pip"):
        return [TOOLS / "pip" / PROGRAMS / PYTHON.name, "-m", "pip"]
    # Debian and Ubuntu ship Python with neither pip nor ensurepip.
    TOOLS.mkdir(exist_ok=True)
    urllib.request.urlretrieve(PIP_ARCHIVE, TOOLS / "pip.pyz")
    return [sys.executable, TOOLS / "pip.pyz"]


def find_uv() -> str:
    private = TOOLS / "uv"
    places = os.pathsep.join([str(private / "bin"), str(private / "Scripts"), *os.get_exec_path()])
    if shutil.which("uv", path=places) is None:
        quietly = ["-qq", "--disable-pip-version-check"]
        run(*find_pip(), "install", *quietly, "--upgrade", "--target", private, "uv")
    return shutil.which("uv", path=places) or sys.exit("uv could not be fetched.")


def set_up(*groups: str) -> None:
    """Install what is missing; a stamp makes this free when nothing has changed."""
    inputs = [ROOT / "pyproject.toml", LOCK, *sorted(ROOT.glob("src/*/locale/*/*/*.po"))]
    fingerprint = hashlib.sha256(b"".join([bytes(ROOT), *map(Path.read_bytes, inputs)])).hexdigest()
    stamp = ENVIRONMENT / "-".join(["installed", *groups])
    compiled = all(path.with_suffix(".mo").exists() for path in inputs[2:])
    if PYTHON.exists() and compiled and stamp.exists() and stamp.read_text() == fingerprint:
        return
    print("Kartentisch: setting up / wird eingerichtet ...", file=sys.stderr)
    uv = find_uv()
    if not PYTHON.exists():
        shutil.rmtree(ENVIRONMENT, ignore_errors=True)
        run(uv, "venv", "--quiet", "--python", sys.executable, ENVIRONMENT)
    options = ["--quiet", "--compile-bytecode", "--reinstall-package=kartentisch"]
    wanted = ["--editable=.", f"--constraint={LOCK.name}", *(f"--group={name}" for name in groups)]
    run(uv, "pip", "install", "--python", PYTHON, *options, *wanted)
    # uv compiles what it installs, which leaves out an editable project's own source.
    run(PYTHON, "-m", "compileall", "-q", "src")
    stamp.write_text(fingerprint)


def become_python(*arguments: str) -> NoReturn:
    if os.name != "nt":
        os.execv(PYTHON, [PYTHON, *arguments])
    # Windows has no real exec; Ctrl+C is the child's to handle.
    child = subprocess.Popen([PYTHON, *arguments])
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.exit(child.wait())


def own_command() -> str:
    """For hints such as "To go on: scripts/play resume 3"."""
    folder = Path("scripts") if Path.cwd().resolve() == ROOT else ROOT / "scripts"
    if os.name == "nt":
        return subprocess.list2cmdline(["py", folder / "launch.py", "play"])
    return shlex.quote(str(folder / "play"))


def provide_browser() -> None:
    """Try to get a Chromium. Without one the browser tests skip, or fail in CI."""
    probe = (PYTHON, ROOT / "tests" / "drivers" / "chromium.py")
    if succeeds(*probe):
        return
    print("Installing Chromium for the browser tests ...", file=sys.stderr)
    if shutil.which("apt-get") and os.geteuid() == 0:
        succeeds("apt-get", "update")
        succeeds("apt-get", "install", "--yes", "chromium", "fonts-dejavu-core")
    if not succeeds(*probe):
        succeeds(PYTHON, "-m", "playwright", "install", "chromium")


def check(pytest_arguments: list[str]) -> None:
    set_up("dev")
    provide_browser()
    os.environ["UV"] = find_uv()  # the packaging tests build and install with it
    run(PYTHON, "-m", "ruff", "check")
    run(PYTHON, "-m", "ruff", "format", "--check")
    os.environ["DENO_NO_UPDATE_CHECK"] = "1"
    run(PYTHON.parent / "deno", "lint")
    run(PYTHON.parent / "deno", "fmt", "--check")
    run(PYTHON, "-m", "djlint", "--lint", "--check", "src")
    run(PYTHON, "-m", "mypy")
    run(PYTHON.parent / "lint-imports")
    run(PYTHON, "-m", "pytest", "--numprocesses=auto", *pytest_arguments)


def check_oldest(pytest_arguments: list[str]) -> None:
    """Pins each dependency to its lower bound, in an environment of its own."""
    set_up("dev")
    provide_browser()
    uv = os.environ["UV"] = find_uv()
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    oldest = [wanted.replace(">=", "==") for wanted in project["dependencies"]]
    python = TOOLS / "oldest" / PROGRAMS / PYTHON.name
    run(uv, "venv", "--quiet", "--clear", "--python", sys.executable, TOOLS / "oldest")
    run(uv, "pip", "install", "-q", "--python", python, "--editable=.", "--group=test", *oldest)
    run(python, "-m", "pytest", "--numprocesses=auto", *pytest_arguments)


def lock() -> None:
    # Bare pins name no registry, so the file serves every mirror.
    sources = ["pyproject.toml", "--group=dev", "--universal", "--python-version=3.11"]
    bare = ["--no-header", "--no-annotate", "--quiet", "--upgrade"]
    run(find_uv(), "pip", "compile", *sources, *bare, "--output-file", LOCK)


def main() -> None:
    match sys.argv[1:]:
        case ["play", *arguments]:
            set_up()
            os.environ["KARTENTISCH_COMMAND"] = own_command()
            become_python("-P", "-m", "kartentisch", *arguments)
        case ["check", *arguments]:
            check(arguments)
        case ["oldest", *arguments]:
            check_oldest(arguments)
        case ["run", script, *arguments]:
            set_up("dev", *(["benchmark"] if "benchmarks" in Path(script).resolve().parts else []))
            os.environ["PYTHONPATH"] = str(ROOT)  # scripts share the tests' drivers
            become_python(script, *arguments)
        case ["lock"]:
            lock()
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as failure:
        sys.exit(f"This step failed: {' '.join(map(str, failure.cmd))}")
    except OSError as failure:
        sys.exit(f"Setting up failed: {failure}")
    except KeyboardInterrupt:
        sys.exit(130)
