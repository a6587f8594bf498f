"""The whole site as one file. `static/python/offline.js` is its other half.

The file is the home page, followed by every other page and asset as text that is decoded
only when it is used.
"""

from collections.abc import Mapping, Sequence

from jinja2.utils import htmlsafe_json_dumps as to_json
from markupsafe import escape

from . import later, pool, septets
from .assets import Asset, manifest
from .course import Course
from .document import document, head
from .pages import Page
from .runtime.bundle import START, Runtime

NAME = "cutline-offline.html"
FIRST = ("home.js", "lesson.js")


def single_file(
    pages: Sequence[Page],
    course: Course,
    runtime: Runtime,
    assets: Mapping[str, Asset],
    linked: Mapping[str, bytes],
) -> bytes:
    """`assets` are the files that pages load, and `linked` those that they link to."""
    home = next(page for page in pages if page.path == "index.html")
    notebooks = {name: file for name, file in linked.items() if name.endswith(pool.SUFFIXES)}
    others = {name: file for name, file in linked.items() if name not in notebooks}
    others[pool.NAME] = pool.pooled(notebooks)
    held = {name: Asset.of(name, file) for name, file in others.items()} | dict(assets)
    scripts = {f"{page.script}.js": runtime.scripts[page.script] for page in pages}
    held |= {name: Asset.of(name, script.encode()) for name, script in scripts.items()}
    starter = runtime.scripts["offline"]
    for page in pages:
        style = ""
        if page.kind == "overview":
            style = f"<style>{runtime.styles['overview']}{course.style}</style>"
        if page is not home:
            html = document(page, course, head="", tail=style, offline=True)
            held[page.path] = Asset.of(page.path, html)
    top = (
        head(
            runtime.style("home", "lesson") + course.style,
            [starter, *scripts.values(), *runtime.lazy_scripts],
            connect="data:",
        )
        + manifest(held, hosted=False)
        + f'<script type="application/json" id="cutline-pooled">{to_json(list(notebooks))}</script>'
        + f'<script type="module" async>{starter}</script>'
    )
    blocks = [
        _block(asset.name, septets.encoded(asset.packed))
        for asset in sorted(held.values(), key=_urgency)
    ]
    tail = f'<div id="cutline-store" hidden>{"".join(blocks)}</div>'
    return document(home, course, head=top, tail=tail, offline=True)


def _urgency(asset: Asset) -> tuple[int, int]:
    """A browser reads the file in order, so scripts, pages and views come first, then Python."""
    if asset.name in FIRST:
        return -1, FIRST.index(asset.name)
    if asset.name.endswith((".html", later.SUFFIX)) or asset.name == "files.js":
        return 0, asset.size
    return (1, START.index(asset.name)) if asset.name in START else (2, asset.size)


def _block(name: str, escaped: str) -> str:
    """Browsers read an attribute sooner than text, and add its element only once it is whole."""
    return f'<data data-name="{escape(name)}" value="{escaped}"></data>'
