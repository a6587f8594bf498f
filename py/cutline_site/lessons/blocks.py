"""The blocks that a lesson can hold, each read into its part of the model."""

from __future__ import annotations

import ast
from collections.abc import Callable

from cutline.browser.views.panels import PANELS
from cutline.errors import CutlineError

from . import options
from .model import Cell, Explorer, Figure, Part, Reveal, Teach
from .prose import Writer
from .questions import question
from .source import Block, Text, fences

FENCES = ("python", "python solution", "python check")


def explorer(block: Block, default_id: str, writer: Writer) -> Explorer:
    allowed: dict[str, type] = {"panels": list, "rates": list, "scenario": str, "wide": bool}
    allowed |= dict.fromkeys(options.SETTINGS, object)
    given = options.read(block.options, allowed, writer.expressions.code(block.options))
    if block.body.text.strip():
        raise block.body.at(r"\S").error("An explorer holds only options, with no blank line.")
    given.pop("scenario", None)  # The whole step follows it, so the reader has taken it already.
    panels = given.pop("panels", ["finding", "scores", "curve"])
    wide = given.pop("wide", False)
    for panel in panels:
        if panel not in list(PANELS):
            cause = options.unknown("panel", panel, PANELS)
            raise options.line_of(block.options, "panels").error(cause)
    if "versus" in panels and not writer.scenario.cases.versus:
        cause = "The panel “versus” compares two models, so [columns] needs a versus."
        raise options.line_of(block.options, "panels").error(cause)
    if "cases" in panels and not writer.scenario.cases.texts:
        cause = "The panel “cases” shows texts, so the scenario needs a text under [columns]."
        raise options.line_of(block.options, "panels").error(cause)
    try:
        options.check_shown(
            writer.scenario, {k: v for k, v in given.items() if k != "rates"}, panels
        )
    except CutlineError as error:
        raise options.line_of(block.options, error.field).error(str(error)) from None
    if not all(isinstance(rate, float) and 0 < rate < 1 for rate in given.get("rates", ())):
        cause = "Each rate is a share between 0 and 1, such as 0.08."
        raise options.line_of(block.options, "rates").error(cause)
    return Explorer(default_id, panels, given, wide)


def cell(block: Block, default_id: str, writer: Writer) -> Cell:
    given = options.of_block(block, {"id": str, "verify": bool})
    words, found = fences(block.body)
    task = writer.prose(words)
    code: dict[str, str] = {}
    for label, source in found:
        if label not in FENCES or label in code:
            cause = f"A cell takes one fence each of: {', '.join(FENCES)}."
            raise Text(source.path, source.line - 1, "").error(cause)
        code[label] = writer.expressions.code(source).rstrip()
        if label != "python":  # A starter may have gaps for the learner to fill.
            _check_syntax(code[label], source)
    starter, solution, check = map(code.get, FENCES)
    if starter is None:
        raise block.error("A cell needs its starting code, in a ```python fence.")
    if check and not solution:
        raise block.error("A cell with a check needs a ```python solution fence, for the key.")
    place = dict(found).get("python solution", block.argument)
    return Cell(
        given.get("id", default_id),
        task,
        starter,
        check,
        solution,
        place,
        given.get("verify", True),
    )


def figure(block: Block, _: str, writer: Writer) -> Figure:
    options.of_block(block, {})
    return Figure(writer.prose(block.body))


def reveal(block: Block, _: str, writer: Writer) -> Reveal:
    options.of_block(block, {})
    if not block.argument.text:
        raise block.error("Give the reveal a title, as in ::: reveal Show the working.")
    return Reveal(writer.line(block.argument), writer.prose(block.body))


def teach(block: Block, _: str, writer: Writer) -> Teach:
    given = options.of_block(block, {"minutes": int})
    return Teach(given.get("minutes", 0), writer.prose(block.body))


def _check_syntax(code: str, source: Text) -> None:
    try:
        ast.parse(code)
    except SyntaxError as error:
        raise source.cut((error.lineno or 1) - 1).error(f"Not valid Python: {error.msg}.") from None


READERS: dict[str, Callable[[Block, str, Writer], Part]] = {
    reader.__name__: reader for reader in (explorer, cell, question, reveal, figure, teach)
}
