"""A lesson's file, read into steps."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path

from cutline.errors import CutlineError

from ..scenarios import Scenario
from . import options
from .blocks import READERS
from .model import Cell, Explorer, Figure, Lesson, Question, Step
from .prose import Control, Writer
from .source import Block, Heading, Text, outline, slug


def read(
    path: Path, scenarios: Mapping[str, Scenario], lessons: Collection[str], *, has_maths: bool
) -> Lesson:
    """Read a lesson. Unless it names a scenario, it uses the first."""
    source = Text.read(path)
    pieces = [p for p in outline(source) if not isinstance(p, Text) or p.text.strip()]
    title = pieces.pop(0) if pieces else None
    if not isinstance(title, Heading) or title.level != 1:
        raise source.error("Begin the lesson with its title, as in # My lesson.")
    nothing = replace(source, text="")
    head = Block("lesson", nothing, nothing, nothing)
    if pieces and isinstance(pieces[0], Block) and pieces[0].name == "lesson":
        head, *pieces = pieces[0], *pieces[1:]
    name = options.of_block(head, {"scenario": str}).get("scenario", next(iter(scenarios)))
    if name not in scenarios:
        raise head.options.error(options.unknown("scenario", name, scenarios))

    writer = Writer(scenarios[name], lessons, has_maths=has_maths)
    words, summary = writer.line(title.title), writer.prose(head.body)
    groups: list[tuple[Heading, list[Block | Text]]] = [(Heading(2, nothing), [])]
    for piece in pieces:
        if isinstance(piece, Heading):
            groups.append((piece, []))
        else:
            groups[-1][1].append(piece)
    ids: set[str] = set()
    steps = []
    for heading, group in groups:
        writer.use(_explorers_scenario(group, scenarios) or scenarios[name])
        steps.append(_step(path.stem, heading, group, writer, ids))
    steps = [step for step in steps if step.title or step.parts]
    return Lesson(path.stem, words.plain, summary, scenarios[name], steps, writer.warnings)


def _explorers_scenario(
    pieces: list[Block | Text], scenarios: Mapping[str, Scenario]
) -> Scenario | None:
    """The scenario that a step's explorer names. Words above the explorer follow it too."""
    for block in pieces:
        if isinstance(block, Block) and block.name == "explorer":
            for row in block.options.matches(r"^\W*scenario\b"):
                line = block.options.cut(row, row + 1)
                name = options.read(line, {"scenario": str})["scenario"]
                if name not in scenarios:
                    raise line.error(options.unknown("scenario", name, scenarios))
                return scenarios[name]
    return None


def _step(
    lesson: str, heading: Heading, pieces: list[Block | Text], writer: Writer, ids: set[str]
) -> Step:
    if heading.level == 1:
        raise heading.title.error("A lesson has one title. Begin each step with ##.")
    title = writer.line(heading.title)
    step = Step(_fresh(slug(title.plain) or "opening", ids), heading.level, title, writer.scenario)
    for piece in pieces:
        if isinstance(piece, Text):
            if prose := writer.prose(piece):
                step.parts.append(prose)
        else:
            _add(step, piece, lesson, writer, ids)
    for control in writer.controls:
        _check_control(control, step)
    writer.controls.clear()
    return step


def _check_control(control: Control, step: Step) -> None:
    try:
        if not step.explorer:
            options.settings_for(step.scenario, control.changes)
            raise CutlineError("A set: link needs an explorer under the same heading.")
        start = {name: value for name, value in step.explorer.settings.items() if name != "rates"}
        options.check_shown(step.scenario, start | control.changes, step.explorer.panels)
    except CutlineError as error:
        raise control.place.error(str(error)) from None


def _add(step: Step, block: Block, lesson: str, writer: Writer, ids: set[str]) -> None:
    if block.name == "lesson":
        raise block.error("The lesson block comes once, straight after the title.")
    if block.name not in READERS:
        raise block.error(options.unknown("block", block.name, READERS))
    if block.argument.text and block.name not in ("question", "reveal"):
        raise block.error("Put options on the lines below the block's name.")
    ordinal = sum(part.block == block.name for part in step.parts) + 1
    part = READERS[block.name](block, f"{step.id}-{block.name}-{ordinal}", writer)
    if isinstance(part, Figure | Explorer) and step.figure:
        raise block.error("A step has one explorer or figure. Put a heading before this one.")
    if isinstance(part, Question) and part.predict and not step.explorer:
        raise block.error("A prediction needs an explorer above it, under the same heading.")
    if isinstance(part, Question) and part.kind == "guess":
        _check_guess(part, block, step)
    if isinstance(part, Cell | Question | Explorer):
        # Saved work is filed under these, so each must be unique on the whole site.
        part = replace(part, id=f"{lesson}--{part.id}")
        if part.id in ids or not re.fullmatch(r"[\w-]+", part.id):
            raise block.error("An id is used once in a lesson, and holds letters, digits and -.")
        ids.add(part.id)
    step.parts.append(part)


def _check_guess(guess: Question, block: Block, step: Step) -> None:
    if not step.explorer or "curve" not in step.explorer.panels:
        raise block.error("A guess needs the “curve” panel in its explorer.")
    if not guess.changes:
        if step.predicts:
            raise block.error("An earlier prediction shows this curve. Change a setting here.")
        return
    _check_control(Control(block.options, guess.changes), step)
    start = step.scenario.settings | step.explorer.settings
    shaping = guess.changes.keys() - {"threshold", "band"}
    if all(guess.changes[name] == start.get(name) for name in shaping):
        raise block.options.error("These settings leave the curve as it is. Leave them out.")


def _fresh(wanted: str, ids: set[str]) -> str:
    found, repeat = wanted, 1
    while found in ids:
        repeat += 1
        found = f"{wanted}-{repeat}"
    ids.add(found)
    return found
