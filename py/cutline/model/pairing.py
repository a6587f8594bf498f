"""Whether two golden sets are two models' scores for the same cases, row by row."""

from cutline.errors import CutlineError

from .golden import GoldenSet

_BOTH_AT_ONCE = "Read both from one file with versus=, which keeps the rows paired."


def require_same_cases(one: GoldenSet, other: GoldenSet, *, are_answers: bool) -> None:
    """Raises CutlineError at any sign that they are not.

    Where a positive is a right answer, each model has truths of its own.
    """
    if one.versus is other or other.versus is one:
        return
    if len(one) != len(other):
        raise _refusal(f"one has {len(one):,} rows and the other {len(other):,}")
    for name in ("weights", "sample_weights", "amounts", "ids", "groups", "texts"):
        own, others = getattr(one, name), getattr(other, name)
        if name in ("groups", "texts") and not (own and others):  # These change no cost.
            continue
        if list(own or ()) != list(others or ()):
            raise _refusal(f"their {name.replace('_', ' ').replace('ids', 'IDs')} differ")
    if one.source and other.source:
        if bool(one.source.predicted) != bool(other.source.predicted):
            raise _refusal("only one was read with a column of answers")
        if set(one.source.where) != set(other.source.where):
            raise _refusal("they keep different rows")
        are_answers = bool(one.source.predicted)
    if not are_answers and one.truths != other.truths:
        row = next(row for row, truth in enumerate(one.truths) if truth != other.truths[row])
        raise _refusal(f"their truths first differ at case {row + 1:,}")
    if not one.ids and any(each.source and each.source.left_out for each in (one, other)):
        raise CutlineError(f"Rows were left out, and perhaps not the same ones. {_BOTH_AT_ONCE}")


def _refusal(reason: str) -> CutlineError:
    return CutlineError(f"The two sets are not the same cases in the same order: {reason}.")
