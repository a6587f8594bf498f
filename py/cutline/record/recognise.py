"""Whether a file is an export of Cutline's, of any version, and so may be replaced by a newer one.

Each test looks for what every version has written. A change to an export must keep that.
"""

import re
import zlib
from io import BytesIO

from .figure import ACCENT, DPI, INCHES
from .page import FOOTER
from .stored import FORMAT
from .sweep import WARNING

_ACCENT = bytes.fromhex(ACCENT[1:])


def is_export(content: bytes, kind: str) -> bool:
    """`kind` is one of `export.KINDS`."""
    return _TESTS[kind](content)


def _is_json(content: bytes) -> bool:
    return bool(re.match(rb'\s*\{\s*"format":\s*"%s"' % FORMAT.encode(), content))


def _is_html(content: bytes) -> bool:
    return content.rstrip().endswith(f"<footer>{FOOTER}</footer></body></html>".encode())


def _is_csv(content: bytes) -> bool:
    return content.startswith(b"threshold,") and WARNING.encode() in content[:1000]


def _is_svg(content: bytes) -> bool:
    return all(mark.encode() in content for mark in ("Matplotlib", ACCENT, ">This rule</text>"))


def _is_png(content: bytes) -> bool:
    """A figure is known by its maker, its size, and the colour that marks the rule."""
    size = b"".join(round(side * DPI).to_bytes(4) for side in INCHES)
    if content[12:24] != b"IHDR" + size or b"Matplotlib" not in content[:200]:
        return False
    from matplotlib.image import imread

    try:
        pixels = imread(BytesIO(content))
    except OSError:
        return False
    return _ACCENT in (pixels * 255).round().astype("uint8").tobytes()


def _is_pdf(content: bytes) -> bool:
    """As for a PNG. The colour is in the page's drawing, which is the first stream."""
    box = "/MediaBox [ 0 0 {:g} {:g} ]".format(*(72 * side for side in INCHES)).encode()
    if content.count(b"/MediaBox") != 1 or box not in content or b"Matplotlib" not in content:
        return False
    try:
        drawing = zlib.decompressobj().decompress(content.partition(b"stream\n")[2], 2**24)
    except zlib.error:
        return False
    colour = " ".join(f"{part / 255:.10f}" for part in _ACCENT).encode()
    return colour in b" ".join(drawing.split())


_TESTS = {
    "json": _is_json,
    "html": _is_html,
    "csv": _is_csv,
    "svg": _is_svg,
    "png": _is_png,
    "pdf": _is_pdf,
}
