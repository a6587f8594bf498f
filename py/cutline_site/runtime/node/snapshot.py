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

finder = import_module("cutline.browser.archives").finder
finder.homes = plan["homes"]
sys.meta_path.append(finder)

# The browser starts with none of these archives, so nothing may remember what was in them.
for importer in sys.path_importer_cache.values():
    if isinstance(importer, zipimporter):
        importer.invalidate_caches()
sys.path_importer_cache.clear()
gc.collect()
gc.freeze()  # All that is left is for good, so the collector need not visit it.
