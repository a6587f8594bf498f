"""Runs inside Pyodide, from `python.mjs`. It leaves Python as every browser will find it."""

import gc
import json
import sys
from importlib import import_module
from pathlib import Path
from zipimport import zipimporter

plan = json.loads(Path("/lib/plan.json").read_bytes())
sys.path.append("/lib/core.zip")
for name in plan["imports"]:
    import_module(name)
sys.path.remove("/lib/core.zip")

library = import_module("cutline.browser.calls.modules").library
library.homes = plan["homes"]
sys.meta_path.append(library)

# The browser starts with none of these archives, so nothing may remember what was in them.
for finder in sys.path_importer_cache.values():
    if isinstance(finder, zipimporter):
        finder.invalidate_caches()
sys.path_importer_cache.clear()
gc.collect()
gc.freeze()  # All that is left is for good, so the collector need not visit it.
