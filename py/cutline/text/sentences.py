"""The sentences that the page, the command and the decision record share."""

from cutline.model.policy import Policy
from cutline.model.problem import NOISE, Outcome, Problem
from cutline.model.settings import SHARES, Settings
from cutline.search.analysis import Analysis

from .formats import amount, count, percent, price, rate
from .vocabulary import vocabulary
from .words import Words, listing


def policy_name(policy: Policy, words: Words) -> str:
    """A policy as a phrase.

    >>> [policy_name(p, Words()) for p in (Policy(0.5), Policy(band=(0.2, 0.7)), Policy())]
    ['a threshold of 0.50', 'a band from 0.20 to 0.70', 'flagging nothing']
    """
    if policy.band:
        return "a band from {} to {}".format(*map(words.cut, policy.band))
    if policy.threshold is None:
        return f"{words.say.flagging} nothing"
    return f"a threshold of {words.cut(policy.threshold)}"


def policy_label(policy: Policy, words: Words) -> str:
    """A policy as a cell of a table.

    >>> [policy_label(p, Words()) for p in (Policy(0.5), Policy(band=(0.2, 0.7)), Policy())]
    ['0.50', '0.20 to 0.70', 'flag nothing']
    """
    cuts = policy.band or ([] if policy.threshold is None else [policy.threshold])
    return " to ".join(map(words.cut, cuts)) or f"{words.say.flag} nothing"


def finding(analysis: Analysis, words: Words) -> str:
    """The cheapest threshold, in a sentence. With only a band within the limits, that band."""
    best, say = analysis.cheapest_threshold, words.say
    if not analysis.cheapest:
        return "No policy meets the limits."
    if not best:
        return f"Only a band meets the limits. {band_finding(analysis, words)}"
    if analysis.problem.limits_decide:
        return (
            "With no prices, the limits decide. Of the thresholds that meet them,"
            f" {policy_label(best.policy, words)} {say.does_least.format(words.cases)}."
            if best.threshold is not None
            else f"With no prices, the limits decide, and {say.flagging} nothing meets them."
        )
    within = " within the limits" if analysis.settings.limits else ""
    if best.threshold is None:
        lead = "Within the limits, the" if within else "The"
        lead = "Without a band, the" if analysis.cheapest.band else lead
        cost = words.cost(best.cost)
        return f"{lead} cheapest choice is to {say.flag} nothing, at a cost of {cost}."
    unflagged = best.counts.fn or best.counts.tn or best.counts.abstained
    everything = "" if unflagged else f", which {say.flags} everything"
    return (
        f"The cheapest threshold{within} is {words.cut(best.threshold)}{everything},"
        f" at a cost of {words.cost(best.cost)}."
    )


def tie(analysis: Analysis) -> str:
    """A note, if the cheapest threshold is not the only one at its cost."""
    if not analysis.threshold_tied or analysis.problem.limits_decide:
        return ""
    accepts, looser = analysis.settings.accept_or_review, analysis.cases.direction.looser
    other, work = "another" if accepts else f"a {looser}", vocabulary(accepts=accepts).work
    return f"It is a tie: {other} threshold costs the same, and this one has fewer {work}."


def good_range(analysis: Analysis, words: Words) -> str:
    """The good range, in a sentence."""
    if not analysis.good_range:
        return ""
    low, high = analysis.good_range
    close = f"at most {rate(analysis.settings.tolerance)} more"
    ends = [words.cut(end) for end in (low, high) if end is not None]
    run = " to ".join(ends) + (f" {analysis.cases.direction.onward}" if len(ends) == 1 else "")
    if analysis.problem.limits_decide:
        return "" if low == high else f"Any threshold from {run} meets the limits."
    if low == high:
        unless = "break a limit, or " if analysis.settings.limits else ""
        return (
            f"The thresholds next to it {unless}cost over {rate(analysis.settings.tolerance)} more."
        )
    return f"Any threshold from {run} costs {close}."


def band_finding(analysis: Analysis, words: Words) -> str:
    """The cheapest band, and what it saves against the best single threshold."""
    best, single = analysis.cheapest, analysis.cheapest_threshold
    if not best or not analysis.searched_bands:
        return ""
    if not best.band and analysis.problem.limits_decide:
        return "A single threshold meets the limits, so no band is needed."
    if not best.band:
        return "At these prices, no band is cheaper than the best single threshold."
    low, high = map(words.cut, best.band)
    if analysis.problem.limits_decide and not best.cost:
        reviews = words.number_of("review", best.counts.abstained)
        return f"The band with the least work is {low} to {high}: {reviews}."
    said = (
        f"The cheapest band is {low} to {high}: {words.number_of('review', best.counts.abstained)},"
        f" at a total cost of {words.cost(best.cost)}."
    )
    if single:
        rival = "flagging nothing"
        if single.threshold is not None:
            rival = f"the best single threshold, {words.cut(single.threshold)}"
        said += f" It saves {_difference(single.cost, best.cost)} against {rival}."
    tied = "It is a tie: another policy costs the same, and this one has the least work."
    return join(said, tied if analysis.tied else "")


def gap(analysis: Analysis, now: Outcome, words: Words) -> str:
    """How the policy in use compares with the cheapest of its kind."""
    best = analysis.rival(now.policy)
    name = capital(policy_name(now.policy, words))
    said = f"{name} costs {amount(now.cost)}"
    free = analysis.problem.limits_decide and not now.cost
    if not analysis.problem.allows(now.counts):
        first, *more = limits(analysis.settings)
        broken = "a limit" if more else f"the limit: {first}"
        return f"{name} breaks {broken}." if free else f"{said}, but it breaks {broken}."
    if free:
        return f"{name} meets the limits."
    if not best:
        return f"{said}."
    rival = "the cheapest band" if best.band else "the cheapest threshold"
    if abs(now.cost - best.cost) <= NOISE * abs(best.cost):
        return f"{said}: you are at the cheapest."
    if now.cost < best.cost:
        return f"{said}, which is {amount(best.cost - now.cost)} less than {rival}."
    share = f" ({percent(now.cost / best.cost - 1, 0)})" if best.cost > 0 else ""
    than = f" than {rival}" if now.band else ""
    return f"{said}, which is {amount(now.cost - best.cost)}{share} more{than}."


def status(problem: Problem, now: Outcome, words: Words) -> str:
    """What the policy in use does."""
    does = _accepts(now, words) if words.accepts else _flags(now, words)
    free = problem.limits_decide and not now.cost
    cost = "" if free else f", at a cost of {words.cost(now.cost)}"
    return f"{capital(policy_name(now.policy, words))} {does}{cost}."


def _flags(now: Outcome, words: Words) -> str:
    counts = now.counts
    reviews = f", sends {amount(counts.abstained)} to a person" if now.band else ""
    flags = f"flags {words.number_of('case', counts.flagged)}{reviews} and "
    misses = f"misses {words.number_of('positive', counts.fn)}"
    return misses if now.policy == Policy() else flags + misses


def _accepts(now: Outcome, words: Words) -> str:
    counts = now.counts
    if now.policy == Policy():
        return f"sends {words.number_of('case', counts.abstained)} to review"
    return (
        f"accepts {words.number_of('case', counts.flagged)}, {amount(counts.fp)} of them wrong,"
        f" and sends {amount(counts.abstained)} to review"
    )


def arithmetic(problem: Problem, now: Outcome) -> str:
    """The total as a sum that a calculator can check, such as 2 × 112 + 30 × 15 = 674."""
    return "".join(text for text, _ in arithmetic_pieces(problem, now))


def arithmetic_pieces(problem: Problem, now: Outcome) -> list[tuple[str, str | None]]:
    """The pieces of that sum. Each term comes with the name of its price."""
    if problem.own_cost:
        return [(f"cost(…) = {amount(now.cost)}", None)]
    if problem.limits_decide and not now.cost:
        return [("No prices are set", None)]
    pieces: list[tuple[str, str | None]] = []
    shown = 0.0
    for name, times in problem.bill(now.counts).items():
        each = getattr(problem.settings, name)
        if each and (name != "review_cost" or problem.has_reviews(now.policy)):
            pieces += [(" + ", None), (f"{price(each)} × {amount(times)}", name)]
            shown += each * float(amount(times).replace(",", ""))
    sign = "=" if amount(shown) == amount(now.cost) else "≈"
    return [*(pieces[1:] or [("0", None)]), (f" {sign} {amount(now.cost)}", None)]


def limits(settings: Settings) -> list[str]:
    """Each limit that is set, as a phrase."""
    phrases = vocabulary(accepts=settings.accept_or_review).limits
    return [
        phrases[name].format(rate(limit) if name in SHARES else price(limit))
        for name, limit in settings.limits.items()
    ]


def limits_cost(analysis: Analysis, words: Words) -> str:
    """What the limits add to the cost or, if they cannot be met, what comes nearest."""
    best, free = analysis.cheapest, analysis.unlimited
    if analysis.nearest:
        return no_answer(analysis.nearest, analysis.settings, words)
    if not best or not free or (analysis.problem.limits_decide and not best.cost):
        return ""
    unsearched = analysis.settings.searches_bands and not analysis.searched_bands
    lead = "Among single thresholds, the" if unsearched else "The"
    if best.cost - free.cost <= NOISE * abs(free.cost):
        return f"{lead} limits add nothing to the cost."
    return (
        f"{lead} limits add {_difference(best.cost, free.cost, of=free.cost)}."
        f" Without them, {policy_name(free.policy, words)} would cost {words.cost(free.cost)}."
    )


def no_answer(nearest: Outcome, settings: Settings, words: Words) -> str:
    """Why there is no answer, and the nearest policy that can be had."""
    reach, words = [], words.under(settings)
    if settings.min_recall:
        reach.append(f"recall is {percent(nearest.counts.caught)}")
    if settings.min_precision:
        reach.append(words.say.precision_is.format(percent(nearest.counts.precision)))
    if settings.max_false_positive_rate is not None:
        reach.append(f"the false-positive rate is {percent(nearest.counts.false_positive_rate)}")
    if settings.max_flags_per_day is not None:
        reach.append(words.say.flags_come_to.format(count(nearest.flags_per_day or 0)))
    return (
        f"No policy gives {listing(limits(settings))}."
        f" The nearest is {policy_name(nearest.policy, words)}, where {listing(reach)}."
    )


def left_out(analysis: Analysis, words: Words) -> str:
    """A note, if the file had rows that were not used."""
    rows = analysis.cases.source.left_out if analysis.cases.source else 0
    return f"{words.number_of('row', rows)} of the file left out." if rows else ""


def reversed_scores(words: Words) -> str:
    """A note, if low scores are the ones flagged."""
    note = f"Low scores are {words.say.flagged}: those at or below the threshold."
    return note if words.reverse else ""


def join(*sentences: str) -> str:
    """The sentences that are not empty, as a paragraph."""
    return " ".join(filter(None, sentences))


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _difference(more: float, less: float, of: float | None = None) -> str:
    whole = more if of is None else of
    return amount(more - less) + (f" ({percent((more - less) / whole, 0)})" if whole > 0 else "")
