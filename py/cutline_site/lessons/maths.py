"""TeX as MathML. The converter lets many mistakes through, so its input and output are checked."""

from __future__ import annotations

import re
from html import unescape
from xml.etree.ElementTree import Element, tostring

from cutline.errors import CutlineError

PARTS = {"mfrac": 2, "mroot": 2, "msub": 2, "msup": 2, "msubsup": 3, "mover": 2, "munder": 2}
ENVIRONMENTS = r"[pbBvV]?matrix\*?|smallmatrix|array|cases|split|align\*?"


def looks_meant(tex: str) -> bool:
    """Whether the text between two dollar signs is more like a formula than like prices."""
    return bool(re.search(r"[\\^_=]|^[A-Za-z]$", tex))


def with_tex_numbers(tex: str) -> str:
    """Numbers as expressions give them, 1,124 and 81.3%, in the form that TeX needs."""
    return re.sub(r"(?<=\d),(?=\d{3}(?!\d))", r"\\text{,}", re.sub(r"(?<=\d)%", r"\\%", tex))


def mathml(tex: str, *, block: bool) -> str:
    """A `math` element, whose `alttext` is the TeX."""
    from latex2mathml.converter import convert_to_element  # Most courses need none of its tables.

    _check_tex(tex)
    try:
        math = convert_to_element(tex, display="block" if block else "inline")
    except Exception:  # Its errors have no common class, and no message.
        raise CutlineError(
            r"Look for a ^, _, \left or command that lacks its other part."
        ) from None
    for element in math.iter():
        _check_element(element)
        # It writes symbols as entities, and leaves the words of \text unescaped.
        element.text = element.text and unescape(element.text)
        element.attrib = {name: unescape(value) for name, value in element.attrib.items()}
    math.set("alttext", tex)
    return tostring(math, encoding="unicode", short_empty_elements=False)


def _check_tex(tex: str) -> None:
    unescaped = re.sub(r"\\.", "", tex)
    if "%" in unescaped:
        raise CutlineError(r"Write % as \%, or TeX drops the rest of the line.")
    depth = 0
    for character in unescaped:
        depth += {"{": 1, "}": -1}.get(character, 0)
        if depth < 0:
            break
    if depth:
        raise CutlineError("Its { and } do not pair up.")
    for name in re.findall(r"\\begin\{(.*?)\}", tex):
        if not re.fullmatch(ENVIRONMENTS, name):
            raise CutlineError(f"There is no environment “{name}”. Try align*, cases or matrix.")


def _check_element(element: Element) -> None:
    if element.tag != "mtext" and re.match(r"\\.", element.text or ""):
        raise CutlineError(f"There is no command {element.text}.")
    if len(element) < PARTS.get(element.tag, 0):
        raise CutlineError("A fraction, root or script lacks one of its parts.")
    if element.attrib.keys() & {"href", "style"}:
        raise CutlineError("A formula cannot hold a link or a style.")
