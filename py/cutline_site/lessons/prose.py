"""Markdown as HTML. A lesson's links can also move its explorer, or colour a class's name."""

from __future__ import annotations

import re
from base64 import b64encode
from collections.abc import Collection
from html import escape
from json import dumps
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from cutline.errors import CutlineError

from ..scenarios import Scenario
from .expressions import Expressions
from .model import Prose
from .options import settings_for, unknown
from .source import Text

CLASSES = ("positive", "negative", "review")
PICTURES = {"png": "png", "jpg": "jpeg", "jpeg": "jpeg", "gif": "gif", "svg": "svg+xml"}
MARKDOWN = MarkdownIt("commonmark", {"html": False, "typographer": True})
MARKDOWN.enable(["table", "smartquotes"])
# A table that is too wide for a phone scrolls by itself, and leaves the page as it is.
MARKDOWN.add_render_rule("table_open", lambda *_: '<div class="table"><table>\n')
MARKDOWN.add_render_rule("table_close", lambda *_: "</table></div>\n")
_PAGE_ONLY_LINK = re.compile(r"(?<!!)\[([^\]]*)\]\((?!https?:|mailto:)[^)]*\)")


class Writer:
    """Turns the pieces of one lesson into prose. `lessons` are the names that it may link to."""

    def __init__(self, scenario: Scenario, lessons: Collection[str]) -> None:
        self.scenario, self.lessons = scenario, lessons
        self.expressions = Expressions(scenario)
        self.controls: list[Text] = []  # Where each link that moves an explorer stands.

    def prose(self, source: Text) -> Prose:
        return self.render(self.expressions.prose(source), source)

    def line(self, source: Text) -> Prose:
        return self.render(self.expressions.prose(source), source, inline=True)

    def render(self, text: str, source: Text, *, inline: bool = False) -> Prose:
        """Prose from text whose expressions are already filled in."""
        text = text.strip()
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
        return Prose(Markup(MARKDOWN.renderer.render(tokens, MARKDOWN.options, {})), portable)

    def _link(self, link: Token, source: Text) -> str:
        """Rewrite a link's opening tag. Returns its closing tag, if it is no longer a link."""
        address = urlsplit(str(link.attrs["href"]))
        target = unquote(address.path)
        if address.scheme == "set":
            here = source.at(re.escape(f"(set:{target.partition('=')[0]}"))
            self.controls.append(here)
            changes = escape(dumps(self._changes(target, here)))
            link.type = "html_inline"
            link.content = (
                f'<button type="button" class="lesson-set" data-set="{changes}" disabled>'
            )
            return "</button>"
        if address.scheme == "as":
            if target not in CLASSES:
                raise source.at(re.escape(f"as:{target}")).error(unknown("class", target, CLASSES))
            link.type, link.content = "html_inline", f'<span class="term {target}">'
            return "</span>"
        if not address.scheme and target.endswith(".md"):
            if (name := target.removesuffix(".md")) not in self.lessons:
                raise source.at(re.escape(target)).error(unknown("lesson", name, self.lessons))
            link.attrs["href"] = address._replace(path=f"{name}.html").geturl()
        return ""

    def _changes(self, query: str, source: Text) -> dict[str, Any]:
        changes: dict[str, Any] = {}
        try:
            for name, value in parse_qsl(query, strict_parsing=True):
                edges = [float(edge.replace(",", "")) for edge in value.split(":")]
                changes[name] = edges[0] if len(edges) == 1 else edges
            settings_for(self.scenario, changes)
        except CutlineError as error:
            raise source.error(str(error)) from None
        except ValueError:
            raise source.error("Write this link as set:threshold=0.5&fn_cost=60.") from None
        return changes


def _picture(name: str, description: str, source: Text) -> str:
    """A picture as a data address, so that it travels with the page."""
    here, path = source.at(re.escape(name)), source.path.parent / name
    kind = PICTURES.get(path.suffix[1:].lower())
    if not kind or not path.is_file():
        raise here.error(f"“{name}” is not a PNG, JPEG, GIF or SVG file beside the lesson.")
    if not description.strip():
        raise here.error("Describe the picture between the square brackets.")
    return f"data:image/{kind};base64,{b64encode(path.read_bytes()).decode()}"
