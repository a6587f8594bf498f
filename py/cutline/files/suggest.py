"""Which columns hold the score and the label, and what must be asked before they are used."""

from collections.abc import Callable

from cutline.errors import CutlineError
from cutline.jobs import Job

from .cells import is_number
from .instructions import Instructions
from .labels import PAIRS
from .names import answers_named_for, is_guess, mentions, words
from .phrases import NEEDED, choices, quoted
from .profiles import Profile
from .table import Table

_TEXT_NAMES = ("text", "message", "subject", "title", "question", "prompt", "sentence", "comment")


def suggest(table: Table, choice: Instructions) -> Job[tuple[Instructions, dict[str, str]]]:
    """The choice with its gaps filled, and a question for each role that is in doubt."""
    guess = _Guess(table, table.head, choice)
    if guess.may_be_sorted:
        sample = yield from table.spread(guess.worth_sampling)
        guess = _Guess(table, sample, choice._replace(score=guess.choice.score), guess.questions)
    return guess.choice, guess.questions


def text_column(table: Table, choice: Instructions) -> str | None:
    """A column without a role that is named as a text, and whose cells are mostly several words.

    A text changes no count, so a wrong guess does no harm and needs no question.
    """
    taken = {*choice.columns.values(), *(column for column, _ in choice.where)}
    free = [name for name in table.names if name not in taken]
    for known in _TEXT_NAMES:
        for name in (name for name in free if words(name)[-1:] == [known]):
            cells = [cell[:100] for cell in table.head[name] if cell.strip()]
            if sum(len(words(cell)) > 1 and not is_number(cell) for cell in cells) > len(cells) / 2:
                return name
    return None


def second_scores(table: Table, choice: Instructions) -> list[str]:
    """The columns that could be another model's scores. None is ever chosen unasked."""
    if not choice.score:
        return []

    def likeness(name: str) -> int:
        return Profile(name, table.head[name], partial=False).as_score()

    least = 2 if likeness(choice.score) <= 2 else 3  # Whole numbers, only beside whole numbers.
    taken = {*choice.columns.values(), *(column for column, _ in choice.where)}
    return [
        name
        for name in table.names
        if name == choice.versus or (name not in taken and likeness(name) >= least)
    ]


def second_answers(table: Table, choice: Instructions) -> str | None:
    """The second model's answers: as chosen, or the column that is named as the first's are."""
    if not (choice.score and choice.predicted and choice.versus):
        return None
    if choice.versus_predicted is not None:
        return choice.versus_predicted
    wanted = {*words(choice.versus), *words(choice.predicted)} - {*words(choice.score)}
    free = (name for name in table.names if name not in choice.columns.values())
    return next((name for name in free if {*words(name)} == wanted), None)


class _Guess:
    """What one sample of the columns suggests."""

    def __init__(
        self,
        table: Table,
        sample: dict[str, list[str]],
        choice: Instructions,
        earlier: dict[str, str] | None = None,
    ) -> None:
        self.table, self.choice = table, choice
        self.questions = {role: text for role, text in (earlier or {}).items() if role == "score"}
        self.partial = len(table.head[table.names[0]]) == table.head_rows
        profiles = {n: Profile(n, cells, partial=self.partial) for n, cells in sample.items()}
        taken = {*choice.columns.values(), *(column for column, _ in choice.where)}
        self.free = [profile for name, profile in profiles.items() if name not in taken]
        self.label_was_named = bool(choice.label)
        self.score = profiles[choice.score] if choice.score else self._score()
        self.label = profiles[choice.label] if choice.label else self._label()
        if self.score and self.label and not self.label_was_named:
            self.label = self._truth(self.score, self.label)
        self.choice = choice._replace(
            score=self.score.name if self.score else None,
            label=self.label.name if self.label else None,
        )
        if self.score and self.label and choice.predicted is None:
            self._answer(self.score, self.label)

    @property
    def may_be_sorted(self) -> bool:
        """Whether a column that holds one value in the head could change the guess."""
        if self.label_was_named or not self.partial or not self.score:
            return False
        label, score = self.label, self.score
        if label and label.classes and label.as_label(score.name) > 4:
            return label.is_cut_of(score)
        return any(len(each.values) == 1 for each in [*self.free, *filter(None, [label])])

    @property
    def worth_sampling(self) -> list[str]:
        likely = [each.name for each in self.free if each.two_valued or each.hints]
        kept = {*self.choice.columns.values(), *likely}
        return [name for name in self.table.names if name in kept]

    def _score(self) -> Profile | None:
        if not any(each.as_score() for each in self.free) and not self.choice.columns:
            raise CutlineError(f"This file has no column of numbers. {NEEDED}")
        score = self._pick("score", Profile.as_score, least=2)
        others = [each.name for each in self.free if each.as_score() > 1]
        if score and others and score.as_score() < 4:  # Nothing but decimals speaks for it.
            self._ask("score", [score.name, *others])
        return score

    def _label(self) -> Profile | None:
        # The only other column needs less to show for itself, unless it says that it is a guess.
        alone = len(self.free) == 1 and not is_guess(self.free[0].name)
        score = self.score.name if self.score else ""
        return self._pick("label", lambda each: each.as_label(score), least=1 if alone else 2)

    def _pick(self, role: str, rank: Callable[[Profile], int], least: int) -> Profile | None:
        ranks = {profile: rank(profile) for profile in self.free}
        top = max(ranks.values(), default=0)
        best = [profile for profile in self.free if ranks[profile] == top > 0]
        if role == "label" and len(best) > 1 and (score := self.score):
            # A tie is still asked about. This only puts the likeliest first.
            best.sort(key=lambda each: -each.separation(score))
        if top < least:
            there = choices(self.table.names)
            self.questions[role] = f"Which column is the {role}? There are {there}."
        elif len(best) > 1:
            self._ask(role, [profile.name for profile in best])
        if best:
            self.free.remove(best[0])
        return best[0] if best else None

    def _ask(self, role: str, names: list[str]) -> None:
        self.questions[role] = f"Which column is the {role}? It could be {choices(names, 'or')}."

    def _truth(self, score: Profile, label: Profile) -> Profile:
        """A label that only repeats the score may be the model's guess, beside the real one."""
        if not label.is_cut_of(score):
            return label
        others = [
            each
            for each in self.free
            if each.classes and not is_guess(each.name) and not each.is_cut_of(score)
        ]
        if not others:
            return label
        others.sort(key=lambda each: (each.as_label(score.name), each.agreement(label)))
        self.questions["label"] = (
            f"Which column is the true label? {quoted(label.name)} follows {quoted(score.name)} "
            "exactly, so it may be the model's guess. The truth could be "
            f"{choices([each.name for each in reversed(others)], 'or')}."
        )
        return others[-1]

    def _answer(self, score: Profile, label: Profile) -> None:
        """Look for the model's answers. With them, the score may say how sure it is of each."""
        named = [each for each in self.free if _is_attempt(each, label)]
        if (
            self.label_was_named
            and named
            and not (self.choice.positive or _has_sides(label, score))
        ):
            answers = named
        elif self.label_was_named:
            answers = _answers_rated_by(score, named, label)
        elif named and ("confidence" in words(score.name) or not label.two_valued):
            answers = named
        else:
            alike = [each for each in self.free if each in named or each.agreement(label) > 0.6]
            answers = _answers_rated_by(score, alike, label)
        if not answers:
            return
        own = answers_named_for(score.name, (each.name for each in answers))
        answers = [each for each in answers if each.name in own] or answers
        self.choice = self.choice._replace(predicted=answers[0].name)
        if label.two_valued or len(answers) > 1:
            names, truth = choices([each.name for each in answers], "or"), quoted(label.name)
            self.questions["predicted"] = (
                f"{quoted(score.name)} may be the model's confidence in its answer, and not the "
                f"chance of a positive. Is a case positive when {names} agrees with {truth}, "
                f"or does {truth} alone say so?"
            )


def _has_sides(label: Profile, score: Profile) -> bool:
    """Whether the label alone could say which cases are positive."""
    paired = any(label.values.keys() >= set(pair) for pair in PAIRS)
    return label.two_valued or paired or any(mentions(score.name, each) for each in label.values)


def _is_attempt(given: Profile, expected: Profile) -> bool:
    """Whether one column looks like a model's attempts at another."""
    named = "predicted" in given.hints or "actual" in words(given.name)
    return named and given.agreement(expected) > 0


def _answers_rated_by(score: Profile, columns: list[Profile], label: Profile) -> list[Profile]:
    """The chance of a positive would decide the answer. A confidence is high for both answers."""
    if not columns or not (score.is_half_or_more or "confidence" in words(score.name)):
        return []
    same = [each for each in columns if each.classes and each.classes == label.classes]
    return [each for each in same if not each.is_cut_of(score)]
