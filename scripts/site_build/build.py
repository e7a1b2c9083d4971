"""Builds the site that needs no server: scripts/site [FOLDER] [--serve [--port N]]

Only the standard library is used here. What is fetched is pinned, with its hashes, in this folder.
"""

import argparse
import base64
import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from environment import ROOT, TOOLS, find_pip, run

HERE, SOURCE = Path(__file__).resolve().parent, ROOT / "src" / "kartentisch"
FETCHED, TYPEFACES = TOOLS / "site", HERE.with_name("typefaces.py")
# MarkupSafe has no wheel for the browser. Any other will do, since it also runs as pure Python.
FOR_THE_BROWSER = ["--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32"]
FOR_THE_BROWSER += ["--platform=manylinux2014_x86_64", "--ignore-requires-python"]


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser("scripts/site", description=__doc__.partition(":")[0])
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "site")
    parser.add_argument("--serve", action="store_true", help="also show it on this computer")
    parser.add_argument("--port", type=int, default=8175, help="by default 8175; 0 takes any")
    given = parser.parse_args(arguments)
    folder = given.folder.resolve()
    if folder.exists() and any(folder.iterdir()) and not any(folder.glob("release-*")):
        sys.exit(f"{folder} holds other files. Please name a new or empty folder.")
    publish(built(), folder)
    print(f"The site is in {folder}", flush=True)
    if given.serve:
        handler = partial(SimpleHTTPRequestHandler, directory=folder)
        with ThreadingHTTPServer(("127.0.0.1", given.port), handler) as server:
            print(f"Open http://127.0.0.1:{server.server_port}/ - Ctrl+C stops it.", flush=True)
            server.serve_forever()


def built(mark: str = "") -> Path:
    """A folder with the whole site, made unless it is there. A `mark` makes it another release."""
    inputs = filter(_counts, [*sorted(SOURCE.rglob("*")), *sorted(HERE.rglob("*")), TYPEFACES])
    contents = (path.relative_to(ROOT).as_posix().encode() + path.read_bytes() for path in inputs)
    release = f"release-{_digest(mark.encode(), *contents)}"
    if not (target := FETCHED / release).exists():
        deno = shutil.which("deno", path=_fetched("tools") / "bin") or sys.exit("Deno is missing.")
        libraries = _fetched("libraries", *FOR_THE_BROWSER)
        with tempfile.TemporaryDirectory(dir=FETCHED) as work:
            (site := Path(work, "site")).mkdir()
            print("Compiling for the browser ...", file=sys.stderr)
            own = {"DENO_DIR": str(FETCHED / "deno"), "DENO_NO_UPDATE_CHECK": "1"}
            command = [deno, "run", "--quiet", "--frozen", "--allow-all", HERE / "pack.js"]
            subprocess.run(
                [*command, ROOT, libraries, site, release], check=True, env=os.environ | own
            )
            _add_typefaces(site / release)
            _add_service_worker(site, release)
            _move(site, target)
        for earlier in sorted(FETCHED.glob("release-*"), key=os.path.getmtime)[:-4]:
            shutil.rmtree(earlier, ignore_errors=True)
    return target


def publish(site: Path, folder: Path) -> None:
    """The release first, then what leads to it. The one before stays, for pages that are open."""
    shutil.copytree(site / site.name, folder / site.name, dirs_exist_ok=True)
    os.utime(folder / site.name)
    for name in ("manifest.json", "index.html", "service-worker.js"):
        shutil.copyfile(site / name, folder / name)
    for earlier in sorted(folder.glob("release-*"), key=os.path.getmtime)[:-2]:
        shutil.rmtree(earlier)


def _counts(path: Path) -> bool:
    return path.is_file() and path.suffix not in (".pyc", ".mo") and path.parent.name != "fonts"


def _digest(*parts: bytes) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:12]


def _fetched(name: str, *options: str) -> Path:
    pins = HERE / f"{name}.lock"
    if not (target := FETCHED / f"{name}-{_digest(pins.read_bytes())}").exists():
        print(f"Fetching the site's {name} ...", file=sys.stderr)
        FETCHED.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=FETCHED) as work:
            exactly = ["--require-hashes", "--no-deps", "--only-binary=:all:", "--no-compile"]
            quietly = ["-qq", "--disable-pip-version-check"]
            into = Path(work, name)
            run(*find_pip(), "install", *quietly, *exactly, *options, "--target", into, "-r", pins)
            _move(into, target)
    return target


def _move(finished: Path, target: Path) -> None:
    """Only what is whole gets its name. Another build may have been quicker."""
    try:
        finished.rename(target)
    except OSError:
        if not target.exists():
            raise


def _add_typefaces(release: Path) -> None:
    pinned = {"PYTHONPATH": str(_fetched("typefaces", "--platform=any"))}
    command = [sys.executable, TYPEFACES, release / "static" / "look" / "fonts"]
    subprocess.run(command, check=True, env=os.environ | pinned)


def _add_service_worker(site: Path, release: str) -> None:
    def integrity(path: Path) -> str:
        return f"sha256-{base64.b64encode(hashlib.sha256(path.read_bytes()).digest()).decode()}"

    paths = (path for path in sorted(site.rglob("*")) if path.is_file())
    files = {path.relative_to(site).as_posix(): integrity(path) for path in paths}
    script = (SOURCE / "hosts" / "site" / "static" / "service-worker.js").read_text("utf-8")
    head = f"const RELEASE = {json.dumps(release)};\nconst FILES = {json.dumps(files)};\n"
    (site / "service-worker.js").write_text(head + script, "utf-8")
