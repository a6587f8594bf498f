"""Where the builder finds its own files, in a checkout or in an installed package."""

from pathlib import Path

from platformdirs import user_cache_path

PACKAGE = Path(__file__).resolve().parent
PREBUILT = PACKAGE / "prebuilt"  # Only a wheel has this folder. `wheel_hook.py` fills it.
INSTALLED = PREBUILT.is_dir()

ROOT = PREBUILT if INSTALLED else PACKAGE.parents[1]
DATA = ROOT / "data"
SHELL = ROOT / "index.html"
CORE = PACKAGE.parent / "cutline"
CACHE = user_cache_path("cutline") if INSTALLED else ROOT / ".cache"
