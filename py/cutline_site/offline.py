"""The whole site as one file. `static/python/offline.js` is its other half.

The file is the home page, followed by every other page and asset as text that is decoded
only when it is used.
"""

from collections.abc import Mapping, Sequence

from markupsafe import escape

from . import later, septets
from .assets import Asset, manifest
from .course import Course
from .document import document, head
from .pages import Page
from .runtime.bundle import START, Runtime

NAME = "cutline-offline.html"


def single_file(
    pages: Sequence[Page], course: Course, runtime: Runtime, assets: Mapping[str, Asset]
) -> bytes:
    """`assets` holds the files that pages link to, as well as those that they load."""
    home = next(page for page in pages if page.path == "index.html")
    held = dict(assets)
    scripts = {f"{page.script}.js": runtime.scripts[page.script] for page in pages}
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
        + f'<script type="module" async>{starter}</script>'
    )
    blocks = [_block(name, escape(script)) for name, script in scripts.items()] + [
        _block(asset.name, septets.encoded(asset.packed))
        for asset in sorted(held.values(), key=_urgency)
    ]
    tail = f'<div id="cutline-store" hidden>{"".join(blocks)}</div>'
    return document(home, course, head=top, tail=tail, offline=True)


def _urgency(asset: Asset) -> tuple[int, int]:
    """A browser reads the file in order, so pages and views come first, then Python."""
    if asset.name.endswith((".html", later.SUFFIX)) or asset.name == "files.js":
        return 0, asset.size
    return (1, START.index(asset.name)) if asset.name in START else (2, asset.size)


def _block(name: str, escaped: str) -> str:
    """Browsers read an attribute sooner than text, and add its element only once it is whole."""
    return f'<data data-name="{escape(name)}" value="{escaped}"></data>'
