"""An analysis as plain text, for a terminal."""

from cutline.model.problem import Outcome
from cutline.search.analysis import Analysis

from . import promise, sentences
from .formats import amount, count, percent, rate
from .groups import by_group
from .tables import aligned
from .words import Words


def text(analysis: Analysis) -> str:
    """The finding, then a table of the cheapest policy beside the current one."""
    words = Words.of(analysis.cases).under(analysis.settings)
    given = analysis.has_current
    if analysis.cheapest and analysis.cheapest.band:
        outcomes = {"Best threshold": analysis.cheapest_threshold, "Best band": analysis.cheapest}
    else:
        title = f"Fewest {words.say.work}" if analysis.problem.limits_decide else "Cheapest"
        outcomes = {title: analysis.cheapest}
    outcomes["Promised"] = analysis.promised
    outcomes["Current"] = analysis.current if given else None
    lines = [
        sentences.join(_size(analysis, words), sentences.left_out(analysis, words)),
        sentences.reversed_scores(words),
        *(_findings(analysis, words) if analysis.was_searched else []),
        promise.finding(analysis, words),
    ]
    shown = {name: outcome for name, outcome in outcomes.items() if outcome}
    table = _table(shown, words, priced=analysis.is_priced)
    return "\n".join([*filter(None, lines), "", *table, *_groups(analysis, words)])


def _findings(analysis: Analysis, words: Words) -> list[str]:
    return [
        sentences.join(sentences.finding(analysis, words), sentences.tie(analysis)),
        sentences.good_range(analysis, words),
        sentences.band_finding(analysis, words) if analysis.cheapest_threshold else "",
        sentences.limits_cost(analysis, words),
        sentences.gap(analysis, analysis.current, words) if analysis.has_current else "",
    ]


def current(analysis: Analysis) -> str:
    """A table of the current policy alone, with no word of the cheapest."""
    words = Words.of(analysis.cases).under(analysis.settings)
    table = _table({"Current": analysis.current}, words, priced=not analysis.problem.limits_decide)
    return "\n".join([_size(analysis, words), "", *table])


def _size(analysis: Analysis, words: Words) -> str:
    """How many cases there are, and why the counts below may not be counts of them."""
    cases, base_rate = analysis.cases, analysis.settings.base_rate
    size = f"{words.number_of('case', cases.total)},"
    size += f" with {words.number_of('positive', cases.positives.total)}."
    if cases.sample_weights is not None:
        size = f"The sample of {amount(cases.observations)} stands for {size}"
    if base_rate is not None:
        size += f" The figures below are what to expect at a base rate of {rate(base_rate)}."
    return size


def _groups(analysis: Analysis, words: Words) -> list[str]:
    if not analysis.groups:
        return []
    groups = by_group(analysis, analysis.groups, analysis.chosen, words)
    lead = f"By group, with {sentences.policy_name(analysis.chosen, words)}:"
    gap = [groups.widest_gap()] if len(analysis.groups) > 1 else []
    return [
        "",
        lead,
        *gap,
        "",
        *aligned(groups.shares_table()),
        "",
        *aligned(groups.counts_table()),
    ]


def _column(outcome: Outcome, words: Words, *, band: bool) -> dict[str, str]:
    counts, rows = outcome.counts, words.say.rows(band=band)
    loads = {title: getattr(outcome, name) for name, title in rows.workload.items()}
    return {
        words.say.policy: sentences.policy_label(outcome.policy, words),
        **{title: amount(getattr(counts, name)) for name, title in rows.cells.items()},
        **{title: percent(getattr(counts, name)) for name, title in rows.ratios.items()},
        **{title: count(load) for title, load in loads.items() if load is not None},
        "Cost": amount(outcome.cost),
    }


def _table(outcomes: dict[str, Outcome], words: Words, *, priced: bool) -> list[str]:
    band = any(each.band and each.counts.abstained for each in outcomes.values())
    columns = {name: _column(each, words, band=band) for name, each in outcomes.items()}
    names = list(next(iter(columns.values())))
    if not priced and all(column["Cost"] == "0" for column in columns.values()):
        names.remove("Cost")
    rows = [["", *columns], *([name, *(c[name] for c in columns.values())] for name in names)]
    return aligned(rows)
