"""Runs inside Pyodide, from `python.mjs`.

With a list in imports.json, it compiles only the sources that Python needs to start and to import
those modules. It leaves out their docstrings, for a smaller download. With null, it compiles all
the sources, whole.
"""

import json
import marshal
import sys
import zipfile
from contextlib import suppress
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path

UNCHECKED = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # Never compared with a source.

imports = json.loads(Path("/lib/imports.json").read_bytes())
for name in imports or []:
    with suppress(ImportError):  # `from os import sep` asks for "os.sep", which is no module.
        import_module(name)
specs = [getattr(module, "__spec__", None) for module in sys.modules.values()]
used = {spec.origin.partition(".zip/")[2] for spec in specs if spec and spec.origin}

with (
    zipfile.ZipFile("/lib/sources.zip") as sources,
    zipfile.ZipFile("/lib/compiled.zip", "w") as compiled,
):
    for name in sources.namelist():
        if name.endswith(".py") and (imports is None or name in used):
            level = 0 if imports is None else 2
            code = compile(sources.read(name), name, "exec", dont_inherit=True, optimize=level)
            compiled.writestr(zipfile.ZipInfo(f"{name}c"), UNCHECKED + marshal.dumps(code))
