"""Marks for the parts of a view that must sometimes be kept back.

A panel wraps such a part where it makes it, and `plain` turns the marks into data for the page:

>>> plain({"best": Found(0.42, instead="Guess first."), "total": Cost(674), "flags": 112})
... # doctest: +NORMALIZE_WHITESPACE
{'best': 0.42, 'total': 674, 'flags': 112,
 'without_answers': {'best': 'Guess first.', 'total': None}, 'without_costs': {'total': None}}
"""

from dataclasses import dataclass

from .scene import View

HIDDEN_POINT = "The cost is hidden until you answer or skip."


@dataclass(frozen=True)
class Marked:
    """A part of a view, and the words that take its place while it is kept back."""

    value: object
    instead: str | None = None


class Cost(Marked):
    """Holds a cost. It is kept back during a prediction, and while it may be out of date."""


class Found(Marked):
    """Rests on the search for the cheapest policy. It is kept back as a cost is.

    Unlike a cost, it is left out of a first look, and its stand-in words give way to an error's.
    """


def plain(view: View) -> View:
    """The view without its marks, and with what to lay over it to hide each kind of part."""
    values = {key: part.value if isinstance(part, Marked) else part for key, part in view.items()}
    answers = {key: part.instead for key, part in view.items() if isinstance(part, Marked)}
    costs = {key: part.instead for key, part in view.items() if isinstance(part, Cost)}
    return values | {"without_answers": answers, "without_costs": costs}
