"""The bootstrap's findings, in sentences."""

from cutline.uncertainty.bootstrap import Stability

from .formats import amount, count, percent
from .sentences import join
from .words import Words


def spread(found: Stability, words: Words) -> str:
    """Where the resamples' choices fell."""

    def between(ends: tuple[float | None, float | None]) -> str:
        low, high = ends
        if low is None or high is None:
            end, beyond = high if low is None else low, words.direction.flagged
            return f"{beyond} every score" if end is None else f"at {words.cut(end)} or {beyond}"
        return (
            f"at {words.cut(low)}"
            if low == high
            else f"between {words.cut(low)} and {words.cut(high)}"
        )

    parts = []
    if found.threshold:
        kind = "cheapest" if found.priced else "chosen"
        parts.append(f"the {kind} threshold lies {between(found.threshold)}")
    if found.review_from and found.flag_from:
        reviews, flags = between(found.review_from), between(found.flag_from)
        parts.append(f"with a band, reviews start {reviews}, and flags {flags}")
    return join(
        f"In the middle 95% of {count(found.resamples)} resamples, {'; '.join(parts)}.",
        "That is a stability range, not a confidence interval.",
        f"In {percent(found.unmet, 0)} of resamples, no policy met the limits."
        if found.unmet
        else "",
    )


def honest_cost(found: Stability, words: Words) -> str:
    """The out-of-bag cost, beside the one that was measured on the data that chose it."""
    expected = (
        f"Expect a cost of about {words.cost(found.rough_cost)} on as many new {words.cases}."
    )
    hopeful = (
        f"The cost of {amount(found.same_data_cost)} is too hopeful, because the same {words.cases}"
        " were used to make the choice."
    )
    broken = (
        f"In {percent(found.broken, 0)} of those tests the choice broke a limit, so a limit may not"
        f" hold on new {words.cases}."
    )
    method = (
        f"As a test, the choice was made again on random draws of the {words.cases}, called"
        f" resamples. Each choice was then tried on the {words.cases} that its draw left out."
    )
    if not found.priced:
        return join(method, broken if found.broken else "No choice broke a limit there.")
    return join(
        expected,
        hopeful if found.rough_cost > found.same_data_cost else "",
        method,
        broken if found.broken else "",
    )
