"""Which columns hold the score and the label, judged from their names and first cells."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property
from itertools import pairwise
from math import isfinite
from operator import eq

from .cells import MISSING, label_key, number
from .instructions import Instructions
from .labels import PAIRS
from .names import hints, mentions, words
from .phrases import choices, quoted
from .table import HEAD_ROWS, Table

_FLAGS = {label for pair in PAIRS for label in pair}


class Profile:
    """What the head of a column looks like."""

    def __init__(self, name: str, cells: list[str]) -> None:
        self.name, self.hints = name, hints(name)
        self.cells = [cell[:100] for cell in cells]
        self.keys = list(map(label_key, self.cells))
        self.values = Counter(key for key in self.keys if key not in MISSING)

    @cached_property
    def two_valued(self) -> bool:
        """Whether two values cover the column, but for a few strays."""
        strays = self.values.total() - sum(count for _, count in self.values.most_common(2))
        paired = any(self.values.keys() >= set(pair) for pair in PAIRS)
        return bool(self.values) and strays <= self.values.total() / 10 + (paired and strays == 1)

    def as_score(self) -> int:
        """How much this looks like a score. 0 means not at all."""
        found = [value for value in map(number, self.cells) if isfinite(value)]
        if not found or len(found) < self.values.total() / 2:
            return 0
        fractional = not all(map(float.is_integer, found))
        counter = len(found) > 2 and all(b - a == 1 for a, b in pairwise(found))
        if not fractional and (counter or "id" in self.hints or set(found) <= {-1, 0, 1}):
            return 3 if self.hints == {"score"} else 1
        if "label" in self.hints and self.two_valued and "score" not in self.hints:
            return 1
        if "score" in self.hints or ("predicted" in self.hints and fractional):
            return 3 if "label" in self.hints and self.two_valued else 5
        return 4 if fractional and min(found) >= 0 and max(found) <= 1 else 2 + fractional

    def as_label(self, score: str) -> int:
        """How much this looks like the true label for a score. 0 means not at all."""
        named = "label" in self.hints and "predicted" not in self.hints
        if not self.two_valued:
            return 2 if named and self.values else 0
        if "predicted" in self.hints:
            return 1
        # The head of a sorted file may show only one of the two labels.
        may_be_sorted = len(self.keys) == HEAD_ROWS and (named or self.values.keys() <= _FLAGS)
        if len(self.values) == 1 and not may_be_sorted:
            return 3 if named else 1
        tied = mentions(self.name, score) or any(
            mentions(score, value) for value in self.values if not value.isdigit()
        )
        return 4 + (named and words(self.name)[0] != "is") + 2 * tied


def suggest(table: Table, choice: Instructions) -> tuple[Instructions, dict[str, str]]:
    """The choice with its gaps filled, and a question for each role that is in doubt."""
    taken = choice.columns.values()
    free = [Profile(name, cells) for name, cells in table.head.items() if name not in taken]
    questions: dict[str, str] = {}

    def pick(role: str, rank: Callable[[Profile], int], least: int) -> Profile | None:
        ranks = {profile: rank(profile) for profile in free}
        top = max(ranks.values(), default=0)
        best = [profile for profile in free if ranks[profile] == top > 0]
        if top < least:
            questions[role] = f"Which column is the {role}? There are {choices(table.names)}."
        elif len(best) > 1:
            names = choices([profile.name for profile in best], "or")
            questions[role] = f"Which column is the {role}? It could be {names}."
        if best:
            free.remove(best[0])
        return best[0] if best else None

    if not choice.score and (score := pick("score", Profile.as_score, least=2)):
        choice = choice._replace(score=score.name)
    if choice.label:
        return choice, questions
    least = 1 if len(free) == 1 else 2  # The only other column needs less to show for itself.
    label = pick("label", lambda profile: profile.as_label(choice.score or ""), least)
    if label is None:
        return choice, questions
    choice = choice._replace(label=label.name)
    answers = [each.name for each in free if _answers(each, label)]
    if answers and choice.predicted is None:
        confidence = "confidence" in words(choice.score or "")
        if confidence or not label.two_valued:
            choice = choice._replace(predicted=answers[0])
        if choice.predicted and (label.two_valued or len(answers) > 1):
            questions["predicted"] = (
                f"Is a case positive when {choices(answers, 'or')} agrees with "
                f"{quoted(label.name)}, or does {quoted(label.name)} alone say so?"
            )
    return choice, questions


def _answers(given: Profile, expected: Profile) -> bool:
    """Whether one column looks like a model's attempts at another."""
    named = "predicted" in given.hints or "actual" in words(given.name)
    return named and any(map(eq, given.keys, expected.keys))
