"""A question block: a prompt, answers with feedback, and after `---` the explanation."""

from __future__ import annotations

import re
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise
from math import floor
from textwrap import dedent

from cutline.errors import CutlineError

from . import by_hand, options
from .model import Answer, Hand, Kind, Question
from .prose import Writer
from .source import Block, Text

OPTIONS: dict[Kind, dict[str, type]] = {
    "choice": {"predict": bool},
    "number": {"predict": bool, "hint": str},
    "text": {"predict": bool},
    "guess": dict.fromkeys(options.SETTINGS, object),
    "cases": {"rows": list},
}
MARKED = ("choice", "number")  # The kinds that list their answers.
_ITEM = r"^[-*] \[([ xX])\] +"
_LIKE_AN_ITEM = r"^\s*([-*+]|\d+[.)]) *\[[ xX*✓✔]*\](?![(\[])"
_NUMBER = r"-?(\d+|[1-9]\d{0,2}(,\d{3})+)(\.\d+)?%?"


def question(block: Block, default_id: str, writer: Writer) -> Question:
    kind = next((kind for kind in OPTIONS if kind == block.argument.text), None)
    if kind is None:
        raise block.error(
            "Say which kind of question this is: choice, number, text, guess or cases."
        )
    filled = writer.expressions.code(block.options) if kind == "guess" else None
    given = options.of_block(block, {"id": str, **OPTIONS[kind]}, filled)
    body = block.body
    rule = next(body.matches(r"^---+\s*$"), len(body.lines))
    edges = [*body.cut(0, rule).matches(_ITEM), rule]
    if kind in MARKED:
        _refuse_broken_answers(body.cut(0, rule), edges[0])
    found = Question(
        id=given.get("id", default_id),
        kind=kind,
        prompt=writer.prose(body.cut(0, edges[0])),
        answers=[_answer(body.cut(*rows), kind == "number", writer) for rows in pairwise(edges)],
        hint=writer.line(
            replace(options.line_of(block.options, "hint"), text=given.get("hint", ""))
        ),
        explanation=writer.prose(body.cut(rule + 1)),
        predict=given.get("predict", kind == "guess"),
        changes={name: given[name] for name in options.SETTINGS if name in given},
        hand=_hand(block, given.get("rows", []), writer) if kind == "cases" else None,
    )
    if fault := _fault(found):
        raise block.error(fault)
    return found


def span(number: str) -> tuple[float, float]:
    """The numbers that round to one as it is written, from the first up to but not the second.

    A percentage of 10 or more may also be rounded to a whole one.

    >>> span("0.37"), span("1,124"), span("5.1%"), span("81.3%")
    ((0.365, 0.375), (1123.5, 1124.5), (5.05, 5.15), (80.5, 81.5))
    """
    value = Decimal(number.replace(",", "").removesuffix("%"))
    half = Decimal(5).scaleb(int(value.as_tuple().exponent) - 1)
    low, high = float(value - half), float(value + half)
    if number.endswith("%") and value >= 10:
        whole = floor(value + Decimal("0.5"))
        return min(low, whole - 0.5), max(high, whole + 0.5)
    return low, high


def _hand(block: Block, rows: list[object], writer: Writer) -> Hand:
    try:
        return by_hand.hand(writer.scenario, rows)
    except CutlineError as error:
        raise options.line_of(block.options, "rows").error(str(error)) from None


def _refuse_broken_answers(listed: Text, first: int) -> None:
    """A mistyped answer would be read as part of the prompt, or of the feedback above it."""
    bullets = (row for row in listed.matches(r"^[-*+] ") if row > first)
    if broken := {*listed.matches(_LIKE_AN_ITEM), *bullets} - {*listed.matches(_ITEM)}:
        raise listed.cut(min(broken)).error(
            "Begin an answer's line with “- [x] ” or “- [ ] ”, and indent its feedback."
        )


def _answer(item: Text, is_number: bool, writer: Writer) -> Answer:
    first, rest = item.cut(0, 1), item.cut(1)
    label = writer.line(replace(first, text=re.sub(_ITEM, "", first.text)))
    if is_number and not re.fullmatch(_NUMBER, label.markdown):
        if re.fullmatch(r"-?[\d.]*,[\d,.]*%?", label.markdown):
            raise first.error("Write decimals with a point, as in 0.5. A comma groups thousands.")
        cause = f"“{label.markdown}” is not a number. Put any feedback on the next line."
        raise first.error(cause)
    return Answer(
        label=label,
        right=first.text[3] != " ",
        feedback=writer.prose(replace(rest, text=dedent(rest.text))),
        span=span(label.markdown) if is_number else None,
    )


def _fault(found: Question) -> str | None:
    if not found.prompt:
        return "This question asks nothing. Write it before the answers."
    if found.kind not in MARKED:
        if found.answers or not found.explanation:
            after = "a model answer" if found.kind == "text" else "an explanation"
            return f"A {found.kind} question has no list of answers. It has ---, then {after}."
        return None
    if not found.right:
        return "Mark the right answer with - [x]."
    if found.kind == "choice" and len(found.answers) < 2:
        return "A choice needs at least two answers."
    right = [answer.span for answer in found.right if answer.span]
    for slip in found.answers:
        if slip.span and not slip.right:
            low, high = slip.span
            if any(low < stop and start < high for start, stop in right):
                return f"The wrong answer {slip.label.markdown} is the same as the right one."
    return None
