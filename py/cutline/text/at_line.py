"""Single cases in words: for the page, the terminal and the command's JSON."""

import re
from typing import Any

from cutline.model.at_line import OUTCOMES, answer_examples, examples
from cutline.model.golden import GoldenSet
from cutline.model.policy import Policy
from cutline.model.problem import Outcome
from cutline.search.analysis import Analysis

from .formats import amount
from .sentences import capital, policy_name
from .tables import GAP
from .words import Words

HEADINGS = {
    "flagged": "Flagged, at the line",
    "reviewed": "Sent to a person",
    "passed": "Passed, at the line",
}
ANSWER_HEADINGS = {
    "accepted": "Accepted, at the line",
    "reviewed": "Reviewed, at the line",
}
NAMES = {"tp": "caught", "fp": "false alarm", "fn": "missed", "tn": "cleared"}
NEAR, MISSES = 3, 5  # How many the command gives.
# Control characters, and those that turn the direction of what follows.
_STEERING = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def one_line(text: str) -> str:
    r"""A text that can neither break a line nor steer a terminal.

    >>> one_line("Help!\r\n\x1b[2J")
    'Help! [2J'
    """
    return " ".join(_STEERING.sub(" ", text).split())


def short_score(score: float, words: Words) -> str:
    """A long score is cut, since rounding could carry it over the line.

    >>> short_score(0.5, Words()), short_score(0.499999991, Words())
    ('0.50', '0.4999…')
    """
    return re.sub(r"(\.0*+\d{4})\d{3,}$", r"\1…", words.cut(score))


def outcome_name(side: str, words: Words, *, truth: bool) -> str:
    """What happened to a case. For one under review, or for an answer, its class says enough."""
    if words.accepts:
        return "right" if truth else "wrong"
    if side == "reviewed":
        return words.positive if truth else words.negative
    return NAMES[OUTCOMES[side][truth]]


def chosen(
    cases: GoldenSet, policy: Policy, words: Words, *, near: int, worst: int
) -> dict[str, list[int]]:
    """The rows on each side, from the flagged one down. The worst mistakes come last."""
    if words.accepts:
        return answer_examples(cases, policy, near=near, worst=worst)._asdict()
    return examples(cases, policy, near=near, misses=worst)._asdict()


def heading(side: str, words: Words) -> str:
    return (ANSWER_HEADINGS if words.accepts else HEADINGS)[side]


def worst_heading(now: Outcome, shown: int, words: Words) -> str:
    return _wrong_heading(now, shown, words) if words.accepts else _misses_heading(now, shown)


def _wrong_heading(now: Outcome, shown: int, words: Words) -> str:
    if not now.counts.fp:
        return f"No {words.negative} is accepted"
    wrong = f"{words.number_of('negative', now.counts.fp)} accepted"
    return _some_of(wrong, now.counts.fp, shown, "surest")


def _misses_heading(now: Outcome, shown: int) -> str:
    if not now.counts.fn:
        return "Nothing is missed"
    missed = f"{amount(now.counts.fn)} missed"
    return _some_of(missed, now.counts.fn, shown, "furthest from the line")


def _some_of(mistakes: str, made: float, shown: int, which: str) -> str:
    """Says that the list under it is only a part, if it is.

    >>> _some_of("15 missed", 15, 2, "furthest from the line")
    '15 missed. The 2 furthest from the line:'
    """
    if not shown:
        return f"{mistakes}, none with a text"
    if shown == made:
        return f"{mistakes}:"
    return f"{mistakes}. The {which}:" if shown == 1 else f"{mistakes}. The {shown} {which}:"


def coverage(cases: GoldenSet, words: Words) -> str:
    """How many cases have a text, since no others can be shown."""
    having, rows = len(cases.rows_with_text), sum(len(pile.scores) for pile in cases.both)
    everyone = words.number_of("row" if cases.row_weights else "case", rows)
    if having == rows:
        return f"{capital(words.texts)} for {'all ' * (rows > 1)}{everyone}."
    return f"{capital(words.texts)} for only {amount(having)} of the {everyone}."


def as_text(analysis: Analysis, policy: Policy, words: Words) -> str:
    """A policy's examples, for a terminal."""
    cases, now = analysis.cases, analysis.problem.outcome(policy)
    words = words.under(analysis.settings)
    found = chosen(cases, now.policy, words, near=NEAR, worst=MISSES)
    *_, worst = found
    lines = [f"Examples, with {policy_name(now.policy, words)}. {coverage(cases, words)}"]
    for side, rows in found.items():
        if side == worst:
            lines += ["", worst_heading(now, len(rows), words)]
        elif rows:
            lines += ["", heading(side, words)]
        shown = [cases[row] for row in rows]
        scores = _padded([short_score(case.score, words) for case in shown])
        names = _padded([outcome_name(side, words, truth=case.truth) for case in shown])
        for score, name, case in zip(scores, names, shown, strict=True):
            lines.append(GAP.join(["", score, name, one_line(case.text)]))
    return "\n".join(lines)


def as_data(cases: GoldenSet, policy: Policy, words: Words) -> dict[str, Any]:
    """What `as_text` says, for a program."""
    data: dict[str, Any] = {"rows_with_text": len(cases.rows_with_text)}
    for side, rows in chosen(cases, policy, words, near=NEAR, worst=MISSES).items():
        data[side] = [cases[row]._asdict() | {"text": cases[row].text} for row in rows]
    return data


def _padded(cells: list[str]) -> list[str]:
    return [cell.ljust(max(map(len, cells))) for cell in cells]
