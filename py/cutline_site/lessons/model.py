"""A lesson as plain data, with its numbers worked out."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal

from markupsafe import Markup

from cutline.model.axis import axis

from ..scenarios import Scenario
from .source import Text

Kind = Literal["choice", "number", "text", "guess", "cases"]


@dataclass(frozen=True)
class Prose:
    """Words, as HTML for the pages, and as Markdown for the notes and for notebooks."""

    block: ClassVar = "prose"
    html: Markup
    markdown: str
    notebook: str

    def __bool__(self) -> bool:
        return bool(self.markdown or self.notebook)

    @property
    def plain(self) -> str:
        """The words alone, with any formula as TeX."""
        formula = r'(?s)<math [^>]*alttext="([^"]*)".*?</math>'
        return Markup(re.sub(formula, r"$\1$", self.html)).striptags()

    @property
    def flat(self) -> Markup:
        """The HTML with no tags but those of formulas, to go inside a line."""
        return Markup(re.sub(r"(?s)(<math .*?</math>)|<[^>]*>", r"\1", self.html).strip())


@dataclass(frozen=True)
class Figure:
    """A table or a picture that stands beside its step."""

    block: ClassVar = "figure"
    body: Prose


@dataclass(frozen=True)
class Explorer:
    """A `wide` one takes the whole width of the page, in place of standing beside its words."""

    block: ClassVar = "explorer"
    id: str
    panels: list[str]
    settings: dict[str, Any]
    wide: bool


@dataclass(frozen=True)
class Cell:
    """`place` is where the solution is written. With `verify`, the build runs it."""

    block: ClassVar = "cell"
    id: str
    task: Prose
    code: str
    check: str | None
    solution: str | None
    place: Text
    verify: bool


@dataclass(frozen=True)
class Answer:
    """A choice, or a number that a learner may give. `span` is every number that rounds to it."""

    label: Prose
    right: bool
    feedback: Prose
    span: tuple[float, float] | None = None


@dataclass(frozen=True)
class Result:
    """What one choice about one case comes to, such as “Miss” and “30 points”."""

    name: str
    cost: str


@dataclass(frozen=True)
class HandCase:
    """`answer` and `label` are empty unless the cases are an agent's answers."""

    text: str
    answer: str
    label: str
    score: str
    is_positive: bool
    truth: str
    results: dict[str, Result]  # By choice.


@dataclass(frozen=True)
class Hand:
    """Cases to decide by hand. `totals` has the sum for each answer, such as "pass, flag"."""

    cases: list[HandCase]
    choices: dict[str, str]  # Each with the heading for its results, such as "If flagged".
    totals: dict[str, str]
    score_name: str

    @property
    def has_answers(self) -> bool:
        return any(case.answer for case in self.cases)


@dataclass(frozen=True)
class Question:
    """With `predict`, the step's explorer hides its costs until this is settled.

    A guess with `changes` is about the explorer with those settings, and hides only that.
    """

    block: ClassVar = "question"
    id: str
    kind: Kind
    prompt: Prose
    answers: list[Answer]
    hint: Prose
    explanation: Prose
    predict: bool
    changes: dict[str, Any]
    hand: Hand | None

    @property
    def right(self) -> list[Answer]:
        return [answer for answer in self.answers if answer.right]

    @property
    def unit(self) -> str:
        is_percentage = self.kind == "number" and self.right[0].label.markdown.endswith("%")
        return "%" if is_percentage else ""


@dataclass(frozen=True)
class Reveal:
    block: ClassVar = "reveal"
    title: Prose
    body: Prose


@dataclass(frozen=True)
class Teach:
    """A note for the teacher, which only the key shows."""

    block: ClassVar = "teach"
    minutes: int
    body: Prose


Part = Prose | Figure | Explorer | Cell | Question | Reveal | Teach


@dataclass(frozen=True)
class Step:
    """A heading and what follows it. Words before the first heading are a step with no title."""

    id: str
    level: int
    title: Prose
    scenario: Scenario  # Its explorer's, or else the lesson's.
    parts: list[Part] = field(default_factory=list)

    @property
    def figure(self) -> Figure | Explorer | None:
        return next((part for part in self.parts if isinstance(part, Figure | Explorer)), None)

    @property
    def explorer(self) -> Explorer | None:
        return self.figure if isinstance(self.figure, Explorer) else None

    @property
    def tasks(self) -> list[Question | Cell]:
        """What the learner is asked to do."""
        return [part for part in self.parts if isinstance(part, Question | Cell)]

    @property
    def predicts(self) -> bool:
        """Whether its explorer opens with its costs hidden."""
        questions = (task for task in self.tasks if isinstance(task, Question))
        return any(question.predict and not question.changes for question in questions)

    @property
    def ticks(self) -> list[str]:
        """The labels along its axis of scores."""
        return [self.scenario.words.cut(tick) for tick in axis(self.scenario.cases).ticks]

    @property
    def teaching(self) -> list[Teach]:
        return [part for part in self.parts if isinstance(part, Teach)]

    @property
    def minutes(self) -> int:
        return sum(note.minutes for note in self.teaching)


@dataclass(frozen=True)
class Lesson:
    name: str
    title: str
    summary: Prose
    scenario: Scenario
    steps: list[Step]
    warnings: list[str]

    @property
    def scenarios(self) -> list[Scenario]:
        """Its own, then any others that its explorers use."""
        return list(dict.fromkeys([self.scenario, *(step.scenario for step in self.steps)]))

    @property
    def accepts(self) -> bool:
        """Whether it is about answers that are accepted or reviewed."""
        return bool(self.scenario.settings.get("accept_or_review"))

    @property
    def licences(self) -> list[str]:
        """The notices that must go wherever its data goes."""
        return list(dict.fromkeys(each.licence.strip() for each in self.scenarios if each.licence))

    @property
    def path(self) -> str:
        return f"{self.name}.html"

    @property
    def minutes(self) -> int:
        return sum(step.minutes for step in self.steps)

    def number(self, task: Question | Cell) -> int:
        """A task's number, which is the same on the page, worksheet, key and notebooks."""
        return [each.id for step in self.steps for each in step.tasks].index(task.id) + 1
