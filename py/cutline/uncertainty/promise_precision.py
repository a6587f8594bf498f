"""A threshold whose precision holds on new data, with 95% confidence.

Precision can rise and fall as the threshold moves, so one test is not enough, and many tests
would each need a part of the risk. Fixed-sequence testing avoids that: walk down the scores,
give every threshold the exact binomial test, and stop at the first that fails. To go wrong, the
walk must pass the first bad threshold on its way, which is one test.

The very top has too few cases to pass, and one early mistake would end the walk. So there are
several starts, placed by the number of cases alone, and each brings an equal part of the risk.
A walk that reaches the next start keeps what it has: this is Wiens's fallback procedure.
docs/uncertainty.md has the proof.
"""

from bisect import bisect_left
from math import ceil, exp, floor, inf, sqrt
from random import Random
from typing import NamedTuple

from cutline.jobs import Job
from cutline.model.piles import Pile, Piles

from .binomial import RISK, fewest_cases, log_ways, most_mistakes
from .intervals import z_for
from .shortfall import OutOfReachError, TooFewError, roughly

LAST_START = 3 / 4  # Of the cases. A later start would take risk from the others and add little.
FEWEST_FLAGS = 10  # A high precision among fewer flags is no sign that more data would help.


class Flags(NamedTuple):
    """How many cases a cut flags, and how many of those are negatives."""

    total: int
    wrong: int

    @classmethod
    def at(cls, cases: Piles, cut: float) -> "Flags":
        right, wrong = (round(pile.total - pile.below(cut)) for pile in cases.both)
        return cls(right + wrong, wrong)


def precise_cut(cases: Piles, precision: float) -> Job[float]:
    """The lowest score down to which the precision can be promised."""
    rate = 1 - precision
    places = starts(round(cases.total), rate)
    cuts = [_score_after(cases, place) for place in places]
    best, risk = inf, 0.0
    for place, cut, next_start in zip(places, cuts, [*cuts[1:], -inf], strict=False):
        more = risk + RISK / len(places)
        if _wrong_among_first(cases, place, cut) <= most_mistakes(place, rate, more):
            risk = more
        while risk and cut > next_start:
            flags = Flags.at(cases, cut)
            allowed = most_mistakes(flags.total, rate, risk)
            if flags.wrong > allowed:
                risk = 0
            else:
                # More flags with no more mistakes pass too, so skip to the first mistake too many.
                cut = max(next_start, _pile_score_after(cases.negatives, allowed))
                best = cases.score_over(cut)
            yield flags.total / cases.total
    if best == inf:
        raise (yield from _shortfall(cases, rate))
    return best


def starts(cases: int, rate: float) -> list[int]:
    """After how many cases each walk starts: the fewest that can bear 0, 3, 12, 39… mistakes.

    >>> starts(59, 0.05), starts(60, 0.05), starts(500, 0.05), starts(1000, 0.05)
    ([], [59], [72, 173], [80, 184, 432])
    """
    borne = [0]
    while True:
        following = 3 * borne[-1] + 3
        if following > most_mistakes(floor(LAST_START * cases), rate, RISK / (len(borne) + 1)):
            break
        borne.append(following)
    places = [fewest_cases(mistakes, rate, RISK / len(borne)) for mistakes in borne]
    return [place for place in places if place < cases]


def _score_after(cases: Piles, place: int) -> float:
    """The score of the case that follows the highest `place` cases."""
    highest = -inf
    for scores, _, _ in cases.both:
        reached = bisect_left(scores, True, key=lambda cut: Flags.at(cases, cut).total <= place)
        if reached:
            highest = max(highest, scores[reached - 1])
    return highest


def _pile_score_after(pile: Pile, place: int) -> float:
    """`_score_after` for one class. Minus infinity if it has no more cases."""
    reached = bisect_left(pile.weights, pile.total - place)
    return pile.scores[reached - 1] if reached else -inf


def _wrong_among_first(cases: Piles, place: int, cut: float) -> int:
    """The negatives among the highest `place` cases, where the next case scores `cut`.

    If that splits a tie, the proof needs the tie in a random order. The hypergeometric draw is
    seeded by the counts, so a set always gets the same answer, whatever the order of its rows.
    """
    above, through = Flags.at(cases, cases.score_over(cut)), Flags.at(cases, cut)
    taken, tied = place - above.total, through.total - above.total
    wrong = through.wrong - above.wrong
    mean, reach = taken * wrong / tied, 5 * sqrt(taken)  # Any further has no chance to speak of.
    fewest = max(0, taken - (tied - wrong), floor(mean - reach))
    possible = range(fewest, min(wrong, taken, ceil(mean + reach)) + 1)
    chances = [
        exp(log_ways(wrong, k) + log_ways(tied - wrong, taken - k) - log_ways(tied, taken))
        for k in possible
    ]
    return above.wrong + Random(f"{above} {through} {place}").choices(possible, chances)[0]


def _shortfall(cases: Piles, rate: float) -> Job[TooFewError | OutOfReachError]:
    """Why nothing is promised, and how many cases the most hopeful threshold would take."""
    least, growth = fewest_cases(0, rate) + 1, inf
    place = FEWEST_FLAGS - 1
    while place < cases.total:
        flags = Flags.at(cases, _score_after(cases, place))
        break_even = flags.wrong / rate * (1 + 1e-9)  # It takes more flags to bear these mistakes.
        if flags.total > break_even:
            growth = min(growth, _flags_needed(flags, rate) / flags.total)
            place = floor(1.01 * flags.total)  # An estimate can skip some.
        else:
            place = floor(break_even)
        yield 1
    if growth == inf and 0 < cases.positives.total < least:
        growth = 2 * least / cases.positives.total  # Too few to judge the model by.
    if growth == inf:
        return OutOfReachError(
            f"No threshold that flags {FEWEST_FLAGS} cases or more beats that precision here,"
            " so more cases like these would not help."
        )
    needed = roughly(cases.total * max(growth, 1.5))
    reason = f"That takes about {needed:,.0f} cases like these, and the set has {cases.total:,.0f}."
    return TooFewError(reason, needed)


def _flags_needed(flags: Flags, rate: float) -> float:
    """The usual sample size for a test of one share, to pass 4 times in 5 with half the risk.

    The share seen is moved a little towards the target, since it was picked for looking good.
    """
    seen = (flags.wrong + FEWEST_FLAGS * rate) / (flags.total + FEWEST_FLAGS)
    spread = z_for(RISK / 2) * sqrt(rate * (1 - rate)) + z_for(1 / 5) * sqrt(seen * (1 - seen))
    return (spread / (rate - seen)) ** 2
