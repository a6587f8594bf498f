"""One row of a golden set, as a learner's code sees it."""

from typing import NamedTuple


class Case(NamedTuple):
    """One scored case. `truth` is True for a positive, and `weight` is how many it stands for."""

    score: float
    truth: bool
    weight: float = 1

    @property
    def confidence(self) -> float:
        """The score, by the name that an agent's log gives it."""
        return self.score

    @property
    def text(self) -> str:
        """What the case says, or "". It is no field, so every case unpacks into three values."""
        return getattr(self, "_text", "")


class ReversedCase(Case):
    """A case of a set in which low scores are flagged. A list of these is such a set too."""

    __slots__ = ()


class TextCase(Case):
    """A case with room for a text, which the others save."""

    _text: str


class ReversedTextCase(TextCase, ReversedCase):  # type: ignore[misc]
    """The same, where low scores are flagged."""


def with_text(case: Case, text: str) -> Case:
    """The same case, with its text if it has one."""
    if not text:
        return case
    told = (ReversedTextCase if isinstance(case, ReversedCase) else TextCase)(*case)
    told._text = text
    return told
