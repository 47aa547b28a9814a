"""`linclass publish`: the whole app as a folder of files."""

import gzip
import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from os.path import splitext
from pathlib import Path
from secrets import token_hex
from zipfile import ZipFile

import linclass_core

from ...files.start import Start
from ...methods.method import UserCode
from ...navigation.site_map import APP_FOLDER, PAGES
from ..assets import assets
from ..manual import site_manual
from .html import folder_of, page_html
from .in_browser import PROBLEM_FILE
from .licences import licences
from .runtime import PublishError, cached_runtime, program, progress, under_pyodide

PACKAGE = Path(__file__).parents[2]
NOT_IN_THE_ENGINE = {"notebook", "server", "site", "ui", "web", "__pycache__"}
# It lists what a build wrote, which is all that the next one may replace.
MARKER = "linclass-site.json"
# Many servers do not compress, so these are shipped gzipped.
GZIPPED = {"glue.bin": "pyodide.asm.mjs", "wasm.bin": "pyodide.asm.wasm"}
# IIS answers 404 for an extension that it does not know, such as .mjs, .pack and often .wasm.
SERVED_AS = {".mjs": ".js", ".pack": ".bin", ".py": ".txt"}
FONT_SUBSETS = ("latin", "latin-ext", "greek")


def publish(out: Path, start: Start | None = None, code: UserCode | None = None) -> None:
    """Builds the site beside ``out``, and puts it in place only when it is complete."""
    out = out.resolve()
    ours = _written_before(out)
    program("node")
    runtime = cached_runtime()
    out.parent.mkdir(parents=True, exist_ok=True)
    with _scratch_in(out.parent) as scratch:
        progress("Compiling the engine, and drawing each lesson's first picture")
        files = dict(_assets(runtime, _engine(runtime, scratch, start, code)))
        progress(f"Writing {out}")
        site, old = scratch / "site", scratch / "old"
        _write(site, files, licences(runtime), bool(start and start.is_course_only))
        if out.exists():
            _copy_the_rest(out, site, ours)
            out.rename(old)
        try:
            site.rename(out)
        except OSError:
            old.rename(out)
            raise


@contextmanager
def _scratch_in(parent: Path) -> Iterator[Path]:
    """Not a TemporaryDirectory: on Windows, what is moved out of one stays private to its owner."""
    (folder := parent / f".linclass-{token_hex(8)}").mkdir()
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _written_before(out: Path) -> list[str]:
    if not out.exists() or (out.is_dir() and not any(out.iterdir())):
        return []
    if not (out / MARKER).is_file():
        raise PublishError(
            f"{out} exists, and linclass did not make it. Name a new or empty folder."
        )
    names: list[str] = json.loads((out / MARKER).read_bytes())
    if "assets" in names:
        # Early sites claim the whole folder, though the user may keep files in it too.
        names.remove("assets")
        entries = out.glob(f"assets/{'[0-9a-f]' * 12}/site/main.js")
        names += [f"assets/{entry.parents[1].name}" for entry in entries]
    return names


def _copy_the_rest(out: Path, site: Path, ours: list[str]) -> None:
    """Files that the user put there, such as CNAME or .git, stay."""

    def written_by_us(folder: str, names: list[str]) -> list[str]:
        paths = {name: Path(folder, name).relative_to(out).as_posix() for name in names}
        return [name for name, path in paths.items() if path in ours or (site / path).is_file()]

    shutil.copytree(out, site, symlinks=True, ignore=written_by_us, dirs_exist_ok=True)


def _engine(runtime: Path, scratch: Path, start: Start | None, code: UserCode | None) -> Path:
    (folder := scratch / "engine").mkdir()
    sources = {
        "linclass_core": Path(linclass_core.__file__).parent,
        "linclass_app": PACKAGE,
        "linclass_app/site/pages": APP_FOLDER / "pages",
    }
    with ZipFile(folder / "source.zip", "w") as archive:
        for name, source in sources.items():
            for path in sorted(path for path in source.rglob("*") if path.is_file()):
                inner = path.relative_to(source)
                if not NOT_IN_THE_ENGINE.intersection(inner.parts):
                    archive.writestr(f"{name}/{inner.as_posix()}", path.read_bytes())
        if start:
            archive.writestr("linclass_app/hosts/publish/start.json", start.model_dump_json())
        if code:
            shipped = json.dumps([code.filename, code.source])
            archive.writestr("linclass_app/hosts/publish/code.json", shipped)
    under_pyodide(runtime, folder)
    if (problem := folder / "first" / PROBLEM_FILE).exists():
        raise PublishError(problem.read_text(encoding="utf-8"))
    return folder


def _assets(runtime: Path, engine: Path) -> Iterator[tuple[str, bytes]]:
    yield from assets().items()
    paths = {"runtime/pyodide.mjs": runtime / "pyodide" / "pyodide.mjs"}
    paths["runtime/archives.py"] = Path(__file__).with_name("archives.py")
    paths |= {f"runtime/{name}": runtime / name for name in ("stdlib.pack", "libraries.pack")}
    paths |= {f"runtime/{name}": engine / name for name in ("engine.pack", "late.pack")}
    for subset in FONT_SUBSETS:
        font = runtime / "font" / "files" / f"source-sans-3-{subset}-wght-normal.woff2"
        paths[f"styles/{subset}.woff2"] = font
    paths |= {path.relative_to(engine).as_posix(): path for path in engine.glob("first/*/*")}
    for name, path in paths.items():
        stem, suffix = splitext(name)
        yield stem + SERVED_AS.get(suffix, suffix), path.read_bytes()
    for name, source in GZIPPED.items():
        content = (runtime / "pyodide" / source).read_bytes()
        yield f"runtime/{name}", gzip.compress(content, compresslevel=7, mtime=0)


def _write(
    site: Path, own: dict[str, bytes], licence_text: str, is_course_only: bool = False
) -> None:
    """Writes the files. The assets' folder is named by their content, so none are mixed."""
    version = sha256(b"".join(content for _, content in sorted(own.items()))).hexdigest()[:12]
    folder = f"assets/{version}"
    files = {f"{folder}/{name}": content for name, content in own.items()}
    pages = {
        folder_of(slug): page_html(page, folder, is_course_only) for slug, page in PAGES.items()
    }
    files["licences.txt"] = licence_text.encode("utf-8-sig")
    listing = json.dumps({"version": version, "pages": list(pages), "files": list(files)})
    files |= {f"{address}index.html": html.encode() for address, html in pages.items()}
    # After the listing, so that a first visit does not download the manual.
    files |= {f"manual/{name}": content for name, content in site_manual().items()}
    files["offline.js"] = f"const SITE = {listing};\n".encode() + own["site/service.js"]
    files[".nojekyll"] = b""
    files[MARKER] = json.dumps(
        [folder, *(name for name in files if "assets/" not in name)]
    ).encode()
    for name, content in files.items():
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        (site / name).write_bytes(content)
