"""The Python that the worker runs.

Stock Pyodide spends most of its start compiling and running imports. So the build does that once,
and ships the memory that results. The rest of the core follows in "core.zip", already compiled.
The rest of the standard library waits in "stdlib.zip" until something imports it.
"""

import ast
import json
import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from zstandard import compress

from ..cache import cached, unzipped, zipped
from ..paths import CORE, ROOT
from . import node

# All that the first view imports. A browser test fails if it needs more.
_FIRST_VIEW = (
    "cutline.browser.calls.explorer",
    "cutline.files.reader",
    *(
        f"cutline.browser.views.{name}"
        for name in ("summary", "notes", "scores", "curve", "cases", "matrix", "measures")
    ),
    "cutline.browser.calls.modules",
    "cutline.browser.tell",
    "cutline.browser.wake",
    "cutline.browser.worker",
    "encodings.utf_8_sig",
)
# The standard library imports these only when they are used, where no scan of the core sees them.
_IMPORTED_LATE = (
    *("encodings.ascii", "encodings.latin_1", "encodings.utf_8_sig", "_ast_unparse"),
    *("codeop", "difflib", "tokenize"),  # For the first syntax error.
)


def assets() -> dict[str, bytes]:
    """Python's four files. Zstandard packs them a fifth smaller than gzip does."""
    stock = (node.PYODIDE / "python_stdlib.zip").read_bytes()
    sources = {p.relative_to(CORE.parent).as_posix(): p.read_bytes() for p in CORE.rglob("*.py")}
    boot = _compiled(stock, stock, [])
    used = _compiled(stock, stock, sorted({*_standard_imports(sources), *_IMPORTED_LATE}))
    rest = {name: text for name, text in unzipped(stock).items() if f"{name}c" not in used}
    library = zipped(used | rest)
    core = sources | _compiled(library, zipped(sources), None)
    core |= {name: code for name, code in used.items() if name not in boot}

    homes = dict.fromkeys(_modules(rest), "stdlib.zip") | dict.fromkeys(_modules(core), "core.zip")
    plan = json.dumps({"imports": _FIRST_VIEW, "homes": homes}).encode()
    inputs = {"stdlib.zip": zipped(used), "core.zip": zipped(core), "plan.json": plan}
    # The snapshot holds the first view's modules, so their compiled code need not travel twice.
    everything = zipped(used | rest | sources)
    in_snapshot = _compiled(everything, zipped(unzipped(stock) | sources), list(_FIRST_VIEW))
    later = {name: content for name, content in core.items() if name not in in_snapshot}
    files = {
        "python.wasm": (node.PYODIDE / "pyodide.asm.wasm").read_bytes(),
        "python.memory": in_pyodide("snapshot.py", inputs),
        "core.zip": zipped(later),
        "stdlib.zip": zipped(rest),
    }
    return {name: packed(content) for name, content in files.items()}


def _standard_imports(sources: Mapping[str, bytes]) -> Iterator[str]:
    """The standard modules that the core imports at the top of its files."""
    for path, source in sources.items():
        for line in ast.parse(source, path).body:
            names = []
            if isinstance(line, ast.Import):
                names = [alias.name for alias in line.names]
            elif isinstance(line, ast.ImportFrom) and line.module and not line.level:
                names = [line.module]
            yield from (name for name in names if name.split(".")[0] in sys.stdlib_module_names)


def _modules(paths: Iterable[str]) -> list[str]:
    stems = {path.rpartition(".")[0] for path in paths if path.endswith((".py", ".pyc"))}
    return sorted(stem.removesuffix("/__init__").replace("/", ".") for stem in stems)


def _compiled(stdlib: bytes, sources: bytes, imports: list[str] | None) -> dict[str, bytes]:
    wanted = json.dumps(imports).encode()
    inputs = {"stdlib.zip": stdlib, "sources.zip": sources, "imports.json": wanted}
    return unzipped(in_pyodide("precompile.py", inputs))


def in_pyodide(script: str, inputs: Mapping[str, bytes]) -> bytes:
    """The result of one of the scripts in `node/`, which finds these files in /lib."""

    def make() -> bytes:
        with TemporaryDirectory() as folder:
            for name, content in inputs.items():
                Path(folder, name).write_bytes(content)
            node.run("python.mjs", script, folder)
            return Path(folder, "result").read_bytes()

    tools = (
        node.SCRIPTS / script,
        node.SCRIPTS / "python.mjs",
        node.SCRIPTS / "pyodide.mjs",
        ROOT / "static" / "python" / "pyodide" / "snapshot.js",
        node.PYODIDE / "package.json",
    )
    key = b"".join([node.version(), *map(Path.read_bytes, tools), *inputs.values()])
    return cached("pyodide", key, make)


def packed(content: bytes, level: int = 19) -> bytes:
    """The content under Zstandard."""
    return cached(f"zstd-{level}", content, lambda: compress(content, level))
