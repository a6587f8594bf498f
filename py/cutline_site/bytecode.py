"""The Python files that the worker runs.

Stock Pyodide spends most of its start compiling the standard library. So the modules that it
needs come compiled in "boot.zip". The core and its imports follow in "core.zip", which downloads
while Python starts. The rest wait in "stdlib.zip" until one is imported.
"""

import ast
import json
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from . import node
from .cache import cached, unzipped, zipped
from .paths import CORE, PACKAGE

# The standard library imports these only when they are used, where no scan of the core sees them.
_IMPORTED_LATE = ("encodings.ascii", "encodings.latin_1", "encodings.utf_8_sig", "_ast_unparse")


def archives() -> dict[str, bytes]:
    """The assets "boot.zip", "core.zip" and "stdlib.zip"."""
    stock = (node.PYODIDE / "python_stdlib.zip").read_bytes()
    core = {p.relative_to(CORE.parent).as_posix(): p.read_bytes() for p in CORE.rglob("*.py")}
    used = _compiled(stock, stock, sorted({*_standard_imports(core), *_IMPORTED_LATE}))
    packages = {name.split("/")[0] for name in _compiled(stock, stock, [])}
    boot = {name: code for name, code in used.items() if name.split("/")[0] in packages}
    rest = {name: text for name, text in unzipped(stock).items() if f"{name}c" not in used}
    names = (name.removesuffix(".py").removesuffix("/__init__") for name in rest if ".py" in name)
    later = "\n".join(sorted(names)).replace("/", ".").encode()
    compiled = _compiled(zipped(used | rest), zipped(core), None)
    compiled |= {name: code for name, code in used.items() if name not in boot}
    first = (PACKAGE / "node" / "sitecustomize.py").read_bytes()
    return {
        "boot.zip": zipped(boot | {"sitecustomize.py": first}),
        "core.zip": zipped(core | compiled | {"cutline/later.txt": later}),
        "stdlib.zip": zipped(rest),
    }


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


def _compiled(stdlib: bytes, sources: bytes, imports: list[str] | None) -> dict[str, bytes]:
    inputs = {
        "stdlib.zip": stdlib,
        "sources.zip": sources,
        "imports.json": json.dumps(imports).encode(),
    }

    def make() -> bytes:
        with TemporaryDirectory() as folder:
            for name, content in inputs.items():
                Path(folder, name).write_bytes(content)
            node.run("precompile.mjs", folder)
            return Path(folder, "compiled.zip").read_bytes()

    scripts = [path.read_bytes() for path in sorted(PACKAGE.glob("node/precompile.*"))]
    return unzipped(cached("bytecode", b"".join([*scripts, *inputs.values()]), make))
