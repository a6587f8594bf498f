"""Runs inside Pyodide, from `python.mjs`. It draws everyday figures, to see which files they need.

The result has those of the wheels' files in "used.json", the compiled modules under "site/", and
the standard modules that they brought in, compiled, under "stdlib/".
"""

import io
import json
import marshal
import sys
import zipfile
from importlib import import_module, invalidate_caches
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from site import getsitepackages
from typing import Any

UNCHECKED = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # Never compared with a source.
SITE = Path(getsitepackages()[0])
opened: set[str] = set()


def watch(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "open":
        opened.add(str(arguments[0]))


def draw() -> None:
    pyplot, random = import_module("matplotlib.pyplot"), import_module("numpy.random")
    figure, (left, right) = pyplot.subplots(1, 2, layout="constrained")
    left.hist(random.default_rng(0).random(9), label="$t^2$", log=True)
    left.set_title("Bold", weight="bold")
    left.legend()
    figure.colorbar(right.imshow([[1, 2], [3, 4]]))
    figure.savefig(io.BytesIO(), format="png", dpi=20, bbox_inches="tight")


for wheel in Path("/lib").glob("*.whl"):
    zipfile.ZipFile(wheel).extractall(SITE)
invalidate_caches()
sys.dont_write_bytecode = False
before = set(sys.modules)
sys.addaudithook(watch)
draw()
imported = (sys.modules[name] for name in sys.modules.keys() - before)
origins = {getattr(module, "__file__", None) or "" for module in imported}
paths = map(Path, opened | origins)
used = sorted(str(path.relative_to(SITE)) for path in paths if path.is_relative_to(SITE))

with (
    zipfile.ZipFile("/lib/stdlib.zip") as stdlib,
    zipfile.ZipFile("/lib/compiled.zip", "w") as result,
):
    result.writestr(zipfile.ZipInfo("used.json"), json.dumps(used))
    for path in sorted(SITE.rglob("*.pyc")):
        content = UNCHECKED + path.read_bytes()[len(UNCHECKED) :]
        result.writestr(zipfile.ZipInfo(f"site/{path.relative_to(SITE)}"), content)
    for name in sorted(path.partition(".zip/")[2] for path in origins if ".zip/" in path):
        code = compile(stdlib.read(name), name, "exec", dont_inherit=True)
        result.writestr(zipfile.ZipInfo(f"stdlib/{name}c"), UNCHECKED + marshal.dumps(code))
