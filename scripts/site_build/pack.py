"""Runs inside Pyodide, and writes the site's files. pack.js has mounted the folders named here."""

import ast
import asyncio
import gzip
import json
import marshal
import pickle
import re
import shutil
import sys
import zipfile
from importlib.util import MAGIC_NUMBER
from itertools import product
from pathlib import Path

ROOT, LIBRARIES, SITE, RUNTIME = map(Path, ["/root", "/libraries", "/site", "/runtime"])
APP = Path("/app/kartentisch")
SHELL = APP / "hosts" / "site"
PYC_HEAD = MAGIC_NUMBER + bytes(12)
# Neither Pyodide nor the application ever imports these.
UNUSED = re.compile(
    r"""(__hello__|__phello__|_markupbase|_pydatetime|_pyio|_pyrepl|antigravity|argparse|bdb
    |cProfile|cmd|code|colorsys|compileall|configparser|ctypes|difflib|doctest|filecmp|fileinput
    |ftplib|getopt|getpass|graphlib|gzip|imaplib|mailbox|modulefinder|multiprocessing|netrc|optparse
    |pdb|pickletools|pkgutil|platform|plistlib|poplib|pprint|profile|pstats|pty|py_compile|pyclbr
    |pydoc|rlcompleter|runpy|sched|shelve|smtplib|socketserver|statistics|stringprep|symtable
    |tabnanny|tarfile|this|timeit|tomllib|trace|tracemalloc|tty|unittest|wave|webbrowser|wsgiref
    |xml|xmlrpc|zipapp|zoneinfo|asyncio/(proactor_events|tools|windows_\w+)|\w+/__main__
    |concurrent/(interpreters|futures/(interpreter|process))|html/parser|http/(cookiejar|server)
    |email/(_header_value_parser|contentmanager|generator|headerregistry|mime|policy)
    |importlib/(metadata|resources)|logging/(config|handlers)|urllib/(request|robotparser)
    |pyodide/(console|http)|jinja2/(ext|meta|nativetypes|sandbox)
    |starlette/(authentication|config|endpoints|schemas|staticfiles|templating|testclient)
    |starlette/middleware/(authentication|base|cors|gzip|sessions|wsgi)
    |kartentisch/(hosts/(cli|server)|ui/(lines|terminal)|games/\w+/terminal\w*))[./]
    |encodings/(?!(__init__|aliases|ascii|cp437|latin_1|unicode_escape|utf_8|utf_8_sig)\.)""",
    re.VERBOSE,
)
SHIPPED = ["jinja2", "markupsafe", "msgspec", "starlette", "typing_extensions.py"]
SHIPPED += ["rich/__init__.py", "rich/_extension.py", "rich/cells.py"]
SHIPPED += ["rich/_unicode_data/__init__.py", "rich/_unicode_data/_versions.py"]
LICENSED = ["jinja2", "markupsafe", "msgspec", "rich", "starlette"]
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:;"
    " font-src 'self'; connect-src 'self'; frame-src 'self';"
    " worker-src 'self'; manifest-src 'self'; form-action 'none'; base-uri 'none'"
)


async def main(name: str) -> None:
    (release := SITE / name).mkdir()
    left_out = shutil.ignore_patterns("__pycache__", "*.mo", "fonts")
    shutil.copytree(ROOT / "src" / "kartentisch", APP, ignore=left_out)
    sys.path.insert(0, str(APP.parent))
    compile_translations()
    copy_files(release)
    write_odds(release)
    await start_pages(release)
    write_python(release)
    write_licences(release)
    write_shell(release)


def compile_translations() -> None:
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    for source in APP.rglob("*.po"):
        with source.open("rb") as text, source.with_suffix(".mo").open("wb") as compiled:
            write_mo(compiled, read_po(text))


def copy_files(release: Path) -> None:
    from kartentisch.ui.web.rendering import static_folders

    for address, folder in (static_folders() | {"/shell": SHELL / "static"}).items():
        (target := release / address[1:]).mkdir(parents=True, exist_ok=True)
        for path in folder.iterdir():
            if path.name != "service-worker.js":
                shutil.copyfile(path, target / path.name)
    # Not every host knows .mjs for a script.
    for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"):
        shutil.copyfile(RUNTIME / name, release / name.replace(".mjs", ".js"))


def write_odds(release: Path) -> None:
    """Worked out here for all house rules, so that no visitor has to load NumPy."""
    from kartentisch.catalogue import GAMES

    for game in GAMES.values():
        choices = game.house_rules.CHOICES
        for values in product(*choices.values()):
            game.prepare_advice(game.house_rules(**dict(zip(choices, values, strict=True))))
    prepared = {name: game.prepared for name, game in GAMES.items()}
    (release / "odds.pickle").write_bytes(pickle.dumps(prepared))


async def start_pages(release: Path) -> None:
    """What the application answers with nothing stored: shown until it runs itself."""
    from kartentisch.hosts.site.tab import Tab
    from kartentisch.ui.web import rendering
    from kartentisch.vocabulary.languages import LANGUAGES
    from kartentisch.vocabulary.packs import Pack

    rendering.compile_into(str(SHELL / "compiled"))
    tab = Tab("/tmp", release.name, lambda: asyncio.sleep(0, ""), lambda: asyncio.sleep(0))

    async def write(address: str, language: str, name: str) -> None:
        status, _headers, content = await tab.request("GET", address, None, language)
        assert status == 200, address
        (release / name).parent.mkdir(parents=True, exist_ok=True)
        # The day of the build is not the visitor's, and a form's token opens one table, ever.
        content = re.sub(rb"(?s)<(\w+)[^>]* data-dated.*?</\1>", b"", content)
        (release / name).write_bytes(re.sub(rb'(name="once" value=")[^"]*', rb"\1", content))

    await write("/packs/faces.css", "en", "packs/faces.css")
    for language in LANGUAGES:
        await write("/", language, f"start-{language}.html")
        for name in (f"packs/{language}/{pack}.{kind}" for pack in Pack for kind in ("css", "svg")):
            await write(f"/{name}", language, name)


def write_python(release: Path) -> None:
    """As bytecode: the little that Python starts with, and all else for sitecustomize.py."""
    from rich._unicode_data._versions import VERSIONS

    with zipfile.ZipFile(RUNTIME / "python_stdlib.zip") as python:
        contents = {name: python.read(name) for name in python.namelist()}
    latest = f"rich/_unicode_data/unicode{VERSIONS[-1].replace('.', '-')}.py"
    for top in (*(LIBRARIES / name for name in (*SHIPPED, latest)), APP):
        paths = (path for path in (top, *top.rglob("*")) if path.is_file())
        base = APP.parent if top == APP else LIBRARIES
        contents |= {path.relative_to(base).as_posix(): path.read_bytes() for path in paths}
    # Starlette imports anyio for threads and streams, which this host has no use for.
    contents |= {f"anyio/{name}.py": b"" for name in ("__init__", "abc", "to_thread")}
    contents["sitecustomize.py"] = Path(__file__).with_name("sitecustomize.py").read_bytes()

    modules, files = {}, {}
    with zipfile.ZipFile(release / "library.zip", "w") as first:
        for name, data in sorted(each for each in contents.items() if not UNUSED.match(each[0])):
            path = f"{APP.parent}/{name}"
            if re.fullmatch(r"encodings/.*|sitecustomize\.py", name):
                first.writestr(zipfile.ZipInfo(f"{name}c"), PYC_HEAD + bytecode(name, data))
            elif "/compiled/" in name:  # Jinja looks for its templates in a folder
                files[f"{path}c"] = PYC_HEAD + bytecode(name, data)
            elif name.endswith(".py"):
                module = name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
                modules[module] = path, bytecode(name, data)
            elif re.fullmatch(r"msgspec/.*\.so|.*\.mo|.*/tokens\.css", name):
                files[path] = data
            elif re.fullmatch(r".*/games/.*\.css", name):  # only looked for
                files[path] = b""
    # Under a name that no host takes for an encoding of its own.
    (release / "python.bin").write_bytes(gzip.compress(marshal.dumps((modules, files)), mtime=0))


def bytecode(name: str, source: bytes) -> bytes:
    level = 1 if "pyodide" in name else 2  # Pyodide reads its own docstrings
    tree = without_annotations(source)
    return marshal.dumps(compile(tree, name, "exec", dont_inherit=True, optimize=level))


def without_annotations(source: bytes) -> ast.Module:
    """Those of functions, which nothing reads: each would be a function of its own."""
    for node in ast.walk(tree := ast.parse(source)):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            node.returns = None
    return tree


def write_licences(release: Path) -> None:
    def text_of(package: str) -> str:
        (folder,) = (p for p in LIBRARIES.glob("*.dist-info") if p.name.lower().startswith(package))
        return "\n".join(p.read_text() for p in sorted(folder.rglob("LICEN[SC]E*")))

    # Pyodide's package has no licence texts. These two are under the same licences.
    version = json.loads((RUNTIME / "package.json").read_text())["version"]
    pyodide = f"Pyodide {version}, whose source is at https://github.com/pyodide/pyodide"
    texts = {"Kartentisch": (ROOT / "LICENSE").read_text(), pyodide: text_of("pathspec")}
    texts |= {"Python, and typing_extensions": text_of("typing_extensions")}
    texts |= {package: text_of(package) for package in LICENSED}
    assert all(texts.values())
    parts = (f"{name}\n{'=' * len(name)}\n\n{text}" for name, text in texts.items())
    (release / "LICENCES.txt").write_text("\n\n".join(parts))


def write_shell(release: Path) -> None:
    import jinja2

    from kartentisch.drawing import palette
    from kartentisch.hosts.site.texts import texts
    from kartentisch.vocabulary.language import in_each, speaking
    from kartentisch.vocabulary.languages import LANGUAGES

    def spoken(language: str) -> dict[str, str]:
        with speaking(language):
            return texts()

    first = ("pyodide.asm.wasm", "library.zip", "python.bin")
    lock = json.loads((RUNTIME / "pyodide-lock.json").read_text()) | {"packages": {}}
    settings = {"release": release.name, "lock": lock}
    settings["sizes"] = {name: (release / name).stat().st_size for name in first}
    settings["texts"] = {language: spoken(language) for language in LANGUAGES}
    description = " · ".join(in_each("Two card games from the days of the home computer"))
    index = jinja2.Template((SHELL / "templates" / "index.html").read_text(), autoescape=True)
    facts = {"release": release.name, "policy": POLICY, "description": description}
    facts["night"] = palette.NIGHT
    (SITE / "index.html").write_text(index.render(**facts, settings=settings).lstrip())
    policy = f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
    (release / "shell" / "blank.html").write_text(f"<!DOCTYPE html>{policy}")
    icons = [
        {"src": f"{release.name}/shell/icon-{size}.png", "sizes": f"{size}x{size}"}
        | {"type": "image/png", "purpose": purpose}
        for size in (180, 512)
        for purpose in ("any", "maskable")
    ]
    manifest = {"name": "Kartentisch", "start_url": "./", "display": "standalone", "icons": icons}
    manifest |= {"background_color": palette.FELT, "theme_color": palette.NIGHT}
    (SITE / "manifest.json").write_text(json.dumps(manifest))
