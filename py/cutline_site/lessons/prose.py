"""Markdown as HTML. A lesson's links can also move its explorer, or colour a term."""

from __future__ import annotations

import re
from base64 import b64encode
from collections.abc import Collection
from html import escape
from json import dumps
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, unquote, urlsplit

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

from cutline.errors import CutlineError
from cutline.text.terms import TERMS

from ..pages import OVERVIEW
from ..scenarios import Scenario
from . import maths
from .expressions import Expressions
from .model import Prose
from .options import unknown
from .source import Text

# What `as:` can name, with its attributes. A part of the cost lights up its counts in a figure.
COLOURED = {
    "positive": 'class="class-name positive"',
    "negative": 'class="class-name negative"',
    "review": 'class="class-name review"',
    **{
        term.name: f'class="term term-{term.name}" data-counts="{term.counts}"'
        for term in TERMS.values()
    },
}
PICTURES = {"png": "png", "jpg": "jpeg", "jpeg": "jpeg", "gif": "gif", "svg": "svg+xml"}
SITE_FILES = ("index.html", "embed.html", "cutline-offline.html", "licences.txt", OVERVIEW)
LESSON_FILES = (".html", "-worksheet.html", "-key.html", "-exercises.ipynb", "-solutions.ipynb")
_THOUSANDS = r"(?<!^0)(?<!^-0),(?=\d{3}(\D|$))"
_ONLY = re.compile(r"\[([^\]]*)\]\(only:([^)]*)\)")
MEDIA = ("page", "notebook")
_PAGE_ONLY_LINK = re.compile(r"(?<!!)\[([^\]]*)\]\((?!https?:|mailto:)[^)]*\)")


def _markdown() -> MarkdownIt:
    markdown = MarkdownIt("commonmark", {"html": False, "typographer": True})
    markdown.enable(["table", "smartquotes"])
    # A table that is too wide for a phone scrolls by itself, and leaves the page as it is.
    markdown.add_render_rule("table_open", lambda *_: '<div class="table"><table>\n')
    markdown.add_render_rule("table_close", lambda *_: "</table></div>\n")
    return markdown


MARKDOWN = _markdown()
# A formula has no space inside its dollar signs and no digit outside them, so prices stay text.
WITH_MATHS = _markdown().use(
    dollarmath_plugin, allow_labels=False, allow_space=False, allow_digits=False, double_inline=True
)


class Control(NamedTuple):
    """A link that moves an explorer."""

    place: Text
    changes: dict[str, Any]


class Writer:
    """Turns the pieces of one lesson into prose. `lessons` are the names that it may link to."""

    def __init__(self, scenario: Scenario, lessons: Collection[str], *, has_maths: bool) -> None:
        self.scenario, self.lessons, self.has_maths = scenario, lessons, has_maths
        self.expressions = Expressions(scenario)
        self.controls: list[Control] = []
        self.warnings: list[str] = []

    def use(self, scenario: Scenario) -> None:
        """Write about this scenario from now on."""
        if scenario is not self.scenario:
            self.scenario = scenario
            self.expressions.use(scenario)

    def prose(self, source: Text) -> Prose:
        return self.render(self.expressions.prose(source), source)

    def line(self, source: Text) -> Prose:
        return self.render(self.expressions.prose(source), source, inline=True)

    def render(self, text: str, source: Text, *, inline: bool = False) -> Prose:
        """Prose from text whose expressions are already filled in."""
        for _, medium in _ONLY.findall(text):
            if medium not in MEDIA:
                raise source.at(re.escape(f"only:{medium}")).error(unknown("place", medium, MEDIA))
        on_page, in_notebook = (_only_for(medium, text) for medium in MEDIA)
        html, markdown = self._forms(on_page, source, inline=inline)
        if in_notebook == on_page:
            return Prose(html, markdown, markdown)
        return Prose(html, markdown, self._forms(in_notebook, source, inline=inline)[1])

    def _forms(self, text: str, source: Text, *, inline: bool) -> tuple[Markup, str]:
        """The text as HTML, and as Markdown that needs nothing from the page."""
        tokens = WITH_MATHS.parseInline(text) if inline else WITH_MATHS.parse(text)
        for token in tokens:
            for each in token.children or [token]:
                if each.type.startswith("math_"):
                    if self.has_maths:
                        tex = maths.with_tex_numbers(each.content)
                        text = text.replace(f"${each.content}$", f"${tex}$")
                    self._formula(each, source)
        if not self.has_maths:
            tokens = MARKDOWN.parseInline(text) if inline else MARKDOWN.parse(text)
        portable = _PAGE_ONLY_LINK.sub(r"\1", text)
        for token in tokens:
            closing = ""
            for child in token.children or ():
                if child.type == "link_open":
                    closing = self._link(child, source)
                elif child.type == "link_close" and closing:
                    child.type, child.content = "html_inline", closing
                elif child.type == "image":
                    name = unquote(str(child.attrs["src"]))
                    child.attrs["src"] = _picture(name, child.content, source)
                    portable = portable.replace(f"]({name}", f"]({child.attrs['src']}")
        return Markup(MARKDOWN.renderer.render(tokens, MARKDOWN.options, {})), portable

    def _formula(self, token: Token, source: Text) -> None:
        """Turn a formula into MathML or, in a course without maths, warn that it stays text."""
        tex = token.content.strip()
        first_line = tex.partition("\n")[0]
        here = source.at(rf"(\$|^)\s*{re.escape(first_line)}\s*(\$|$)")
        if self.has_maths:
            try:
                token.content = maths.mathml(
                    maths.with_tex_numbers(tex), block=token.type != "math_inline"
                )
            except CutlineError as error:
                raise here.error(f"The formula ${first_line}$ cannot be read. {error}") from None
            token.type = "html_inline"
        elif maths.looks_meant(tex):
            advice = "For a formula, put maths = true in course.toml."
            self.warnings.append(here.remark(f"${first_line}$ is shown as text. {advice}"))

    def _link(self, link: Token, source: Text) -> str:
        """Rewrite a link's opening tag. Returns its closing tag, if it is no longer a link."""
        address = urlsplit(str(link.attrs["href"]))
        target = unquote(address.path)
        if address.scheme == "set":
            written = f"(set:{target})"  # Unless an expression gave one of its numbers.
            start = written if written in source.text else written.partition("=")[0]
            here = source.at(re.escape(start))
            self.controls.append(Control(here, self._changes(target, here)))
            changes = escape(dumps(self.controls[-1].changes))
            link.type = "html_inline"
            link.content = (
                f'<button type="button" class="lesson-set" data-set="{changes}" disabled>'
            )
            return "</button>"
        if address.scheme == "as":
            if target not in COLOURED:
                raise source.at(re.escape(f"as:{target}")).error(unknown("class", target, COLOURED))
            link.type, link.content = "html_inline", f"<span {COLOURED[target]}>"
            return "</span>"
        if not address.scheme and target.endswith(".md"):
            if (name := target.removesuffix(".md")) not in self.lessons:
                raise source.at(re.escape(target)).error(unknown("lesson", name, self.lessons))
            link.attrs["href"] = address._replace(path=f"{name}.html").geturl()
        elif not address.scheme and not address.netloc and self._is_own_file(target):
            link.attrs |= {
                "href": _attachment(target, source),
                "download": target.removeprefix("./"),
            }
        return ""

    def _is_own_file(self, target: str) -> bool:
        """Whether an address names a file in the site's folder that the build does not write."""
        name = target.removeprefix("./")
        built = [*SITE_FILES, *(lesson + end for lesson in self.lessons for end in LESSON_FILES)]
        return "/" not in name and name not in ("", ".", "..", *built)

    def _changes(self, query: str, source: Text) -> dict[str, Any]:
        changes: dict[str, Any] = {}
        try:
            for name, value in parse_qsl(query, strict_parsing=True):
                edges = [float(re.sub(_THOUSANDS, "", edge)) for edge in value.split(":")]
                changes[name] = edges[0] if len(edges) == 1 else edges
        except ValueError:
            raise source.error("Write this link as set:threshold=0.5&fn_cost=60.") from None
        return changes


def _only_for(medium: str, text: str) -> str:
    """The text without the words that are meant for another medium.

    >>> _only_for("notebook", "[Press Play.](only:page)[Read on.](only:notebook)")
    'Read on.'
    """
    return _ONLY.sub(lambda found: found[1] if found[2] == medium else "", text).strip()


def _attachment(name: str, source: Text) -> str:
    """A file to download, as a data address, so that it travels with the page."""
    path = source.path.parent / name
    if not path.is_file():
        cause = f"“{name}” is not a file beside the lesson. A web address begins with https://."
        raise source.at(re.escape(name)).error(cause)
    return f"data:application/octet-stream;base64,{b64encode(path.read_bytes()).decode()}"


def _picture(name: str, description: str, source: Text) -> str:
    """A picture as a data address, so that it travels with the page."""
    here, path = source.at(re.escape(name)), source.path.parent / name
    kind = PICTURES.get(path.suffix[1:].lower())
    if not kind or not path.is_file():
        raise here.error(f"“{name}” is not a PNG, JPEG, GIF or SVG file beside the lesson.")
    if not description.strip():
        raise here.error("Describe the picture between the square brackets.")
    return f"data:image/{kind};base64,{b64encode(path.read_bytes()).decode()}"
