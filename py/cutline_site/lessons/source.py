"""A lesson's text, cut into pieces that remember where they came from."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path

from markdown_it import MarkdownIt
from mdit_py_plugins.colon_fence import colon_fence_plugin

from cutline.errors import CutlineError

_OUTLINE = MarkdownIt("commonmark", {"html": False}).enable("table").use(colon_fence_plugin)
_OPTION = re.compile(r"(\w+) *=")
_OPTIONS_BEFORE_WORDS = ("hint", "id", "minutes", "predict", "rows", "scenario", "verify")


@dataclass(frozen=True)
class Text:
    """Some lines of a file. `line` is the number of the first."""

    path: Path
    line: int
    text: str

    @classmethod
    def read(cls, path: Path) -> Text:
        try:
            return cls(path, 1, path.read_text(encoding="utf-8-sig"))
        except UnicodeDecodeError as error:
            line = error.object[: error.start].count(b"\n") + 1
            raise cls(path, line, "").error("Save this file as UTF-8.") from None

    @property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    def cut(self, start: int, stop: int | None = None) -> Text:
        """Some of the lines, counted from 0."""
        return replace(self, line=self.line + start, text="\n".join(self.lines[start:stop]))

    def at(self, pattern: str) -> Text:
        """The text from the first line that matches, or all of it if none does."""
        return self.cut(next(self.matches(pattern), 0))

    def matches(self, pattern: str) -> Iterator[int]:
        """The lines that match, counted from 0."""
        return (row for row, line in enumerate(self.lines) if re.search(pattern, line))

    def remark(self, words: str) -> str:
        return f"{self.path}, line {self.line}: {words}"

    def error(self, cause: str) -> CutlineError:
        return CutlineError(self.remark(cause))


@dataclass(frozen=True)
class Heading:
    level: int
    title: Text


@dataclass(frozen=True)
class Block:
    """`::: name argument`, then any options up to a blank line, then a body."""

    name: str
    argument: Text
    options: Text
    body: Text

    def error(self, cause: str) -> CutlineError:
        return self.argument.error(cause)


def outline(source: Text) -> Iterator[Heading | Block | Text]:
    """The headings down to ###, the blocks, and the prose between them, in order."""
    done = 0
    tokens = _OUTLINE.parse(source.text)
    for index, token in enumerate(tokens):
        is_heading = token.type == "heading_open" and token.tag <= "h3" and not token.level
        if token.map is None or not (is_heading or token.type == "colon_fence"):
            continue
        start, stop = token.map
        yield source.cut(done, start)
        piece, done = source.cut(start, stop), stop
        if is_heading:
            yield Heading(int(token.tag[1]), replace(piece, text=tokens[index + 1].content))
        elif token.level:
            raise piece.error("A block cannot be inside a list or a quotation.")
        else:
            yield _block(piece, token.info)
    yield source.cut(done)


def fences(body: Text) -> tuple[Text, list[tuple[str, Text]]]:
    """The prose before the first code fence, and each fence's label with its code."""
    tokens = [token for token in _OUTLINE.parse(body.text) if token.map and not token.level]
    first = next((i for i, token in enumerate(tokens) if token.type == "fence"), len(tokens))
    found = []
    for token in tokens[first:]:
        start = token.map[0] if token.map else 0
        if token.type != "fence":
            raise body.cut(start).error("Put a cell's words before its code.")
        found.append((token.info.strip(), replace(body.cut(start + 1), text=token.content)))
    return body.cut(0, found[0][1].line - body.line - 1 if found else None), found


def _block(piece: Text, opening: str) -> Block:
    name, _, argument = opening.strip().partition(" ")
    if not name:
        raise piece.error("This ::: closes nothing. To open a block, put its name after it.")
    inside = piece.cut(1, -1)
    if not re.fullmatch(r"\s*:::+\s*", piece.lines[-1]) or [*inside.matches(r"^:::+ *\w")]:
        raise piece.error(f"This {name} block is not closed. End it with ::: on a line of its own.")
    end = next(inside.matches(r"^\s*$"), len(inside.lines))
    if not _is_options(inside.cut(0, end).text, " ".join(opening.split())):
        end = 0
    return Block(name, replace(piece, text=argument.strip()), inside.cut(0, end), inside.cut(end))


def _is_options(paragraph: str, block: str) -> bool:
    """Whether a block's first paragraph is options, perhaps misspelt, and not words like TP = 5."""
    first = _OPTION.match(paragraph)
    if not first:
        return False
    if block in ("explorer", "question guess"):  # Their settings may hold expressions.
        return True
    if get_close_matches(first[1].lower(), _OPTIONS_BEFORE_WORDS, 1, 0.75):
        return True
    try:
        return all(name.islower() for name in tomllib.loads(paragraph))
    except tomllib.TOMLDecodeError:
        return False


def slug(words: str) -> str:
    """Words as part of an address or an id.

    >>> slug("Which mistake can you afford?")
    'which-mistake-can-you-afford'
    """
    return "-".join(re.findall(r"\w+", words.lower()))
