"""The values in a label column, and which of them is the positive."""

from collections.abc import Sequence

from cutline.errors import CutlineError

from .cells import MISSING, label_key
from .names import mentions
from .phrases import choices, quoted

BLANK = 0
_MOST_LABELS = 100
# Pairs that say for themselves which is the positive. It comes first.
PAIRS = [
    ("1", "0"),
    ("1", "-1"),
    ("true", "false"),
    ("yes", "no"),
    ("y", "n"),
    ("t", "f"),
    ("positive", "negative"),
    ("pos", "neg"),
]


class Labels(dict[str | int, int]):
    """A small number for each label, whatever its spelling. `spelt[code]` is its first spelling.

    >>> labels = Labels("truth")
    >>> list(labels.encode(["Spam", "ham", " SPAM", ""])), labels.spelt
    ([1, 2, 1, 0], ['', 'Spam', 'ham'])
    """

    def __init__(self, column: str) -> None:
        self.column = column
        self.codes: dict[str, int] = {}
        self.spelt = [""]

    def __missing__(self, cell: str | int) -> int:
        text = chr(cell) if isinstance(cell, int) else cell  # `str.translate` asks by code point.
        key = label_key(text)
        if key not in MISSING and key not in self.codes:
            if len(self.codes) == _MOST_LABELS:
                raise CutlineError(
                    f"The column {quoted(self.column)} has more than {_MOST_LABELS} different "
                    "values, and a label has two. If it holds expected answers, also choose "
                    "the column of predicted ones.",
                    field="label",
                )
            self.codes[key] = len(self.spelt)
            self.spelt.append(text.strip())
        self[cell] = self.codes.get(key, BLANK)
        return self[cell]

    def encode(self, cells: list[str]) -> bytes:
        cells = list(cells)
        if len(cells[0]) == 1 and len(text := "".join(cells)) == len(cells) and all(cells):
            return text.translate(self).encode()  # Ten times as fast, for labels such as 0 and 1.
        return bytes(map(self.__getitem__, cells))

    def evident_positive(self, score_column: str) -> str | None:
        """The positive label, if the file makes it plain. Order and alphabet never decide."""
        named = [label for label in self.spelt[1:] if mentions(score_column, label)]
        if _is_denial(score_column):  # `prob_not_fraud` is no chance of "fraud".
            named = list(filter(_is_denial, named))
        if len(named) == 1 and not named[0].isdigit():  # As in `.pred_AI`, but not `model_0`.
            return named[0]
        for positive, negative in PAIRS:
            if self.codes.keys() >= {positive, negative} or self.codes.keys() <= {
                positive,
                negative,
            }:
                return self.spelt[self.codes[positive]] if positive in self.codes else positive
        plain = [label for label in self.spelt[1:] if not _is_denial(label)]
        if (
            len(self.codes) == 2
            and len(plain) == 1
            and all(mentions(s, *plain) for s in self.codes)
        ):
            return plain[0]  # As in "urgent" and "not urgent".
        return None

    def sides(
        self, positive: str, codes: bytes, negative: str | None = None, further: Sequence[str] = ()
    ) -> tuple[int | None, int | None]:
        """The codes of the positive and the negative. A set may lack either.

        Unless it is known, the negative is the positive's usual partner, or the commonest label.
        `further` labels count as negative too.
        """
        key = label_key(positive)
        partners = [pair[pair[0] == key] for pair in PAIRS if key in pair]
        partners += [label_key(negative)] if negative else []
        others = [code for other, code in self.codes.items() if other != key]
        paired = [self.codes[partner] for partner in partners if partner in self.codes]
        named = {self.codes.get(label_key(label)) for label in further}
        all_negative = paired and set(others) <= {paired[0], *named}
        if key not in self.codes and not all_negative:
            raise CutlineError(
                f"No row has the label {quoted(positive)}. "
                f"The column {quoted(self.column)} holds {choices(self.spelt[1:])}.",
                field="positive",
            )
        rivals = paired if paired or negative else others
        no = max(rivals, key=codes.count) if len(rivals) > 1 else next(iter(rivals), None)
        return self.codes.get(key), no


def _is_denial(label: str) -> bool:
    return any(mentions(label, word) for word in ("not", "non", "no"))
