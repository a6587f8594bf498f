"""Join a course and the runtime into a folder that any static host can serve."""

import json
from collections.abc import Mapping
from pathlib import Path

from cutline.errors import CutlineError

from . import course as courses
from . import home, offline
from .assets import Asset, manifest
from .document import document, head
from .paths import DATA
from .runtime import bundle, notices

_LEDGER = "assets/written.json"  # What the last build wrote, and so what the next may replace.


def build(content: Path = DATA, out: Path = Path("dist"), *, plots: bool = True) -> None:
    """Build the course in `content` into `out`. A build that fails leaves `out` as it was."""
    course = courses.load(content)
    runtime = bundle.load().with_packages(course.wheels, plots=plots)
    data = {f"{name}.csv": each.csv.read_bytes() for name, each in course.scenarios.items()}
    assets = {name: Asset.of(name, file) for name, file in (runtime.assets | data).items()}
    linked = course.files | {notices.NAME: runtime.notices.encode()}

    pages = [*home.pages(course), *course.pages]
    # The worker's Zstandard decoder fetches its own WebAssembly from a `data:` address.
    top = head(runtime.style, [runtime.script], connect="'self' data:")
    tail = f'{manifest(assets, hosted=True)}<script type="module">{runtime.script}</script>'
    files = {asset.path: asset.packed for asset in assets.values()} | linked | {".nojekyll": b""}
    files |= {page.path: document(page, course, head=top, tail=tail) for page in pages}
    held = {name: Asset.of(name, file) for name, file in linked.items()} | assets
    files[offline.NAME] = offline.single_file(pages, course, runtime, held)
    _write(files, out)


def _write(files: Mapping[str, bytes], out: Path) -> None:
    """Replace the last build's files, and touch no others."""
    ledger = out / _LEDGER
    before = set(json.loads(ledger.read_bytes())["files"]) if ledger.exists() else set()
    for name in sorted(files.keys() - before):
        if (out / name).exists() and (out / name).read_bytes() != files[name]:
            raise CutlineError(
                f"Cutline did not write {out / name}. Move it, or use another --out."
            )
    ledger.parent.mkdir(parents=True, exist_ok=True)
    ledger.write_text(json.dumps({"version": 1, "files": sorted(files)}), encoding="utf-8")
    for name, content in files.items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).write_bytes(content)
    for path in (out / name for name in before - files.keys()):
        if path.resolve().is_relative_to(out.resolve()):
            path.unlink(missing_ok=True)
