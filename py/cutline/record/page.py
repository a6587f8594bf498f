"""The record as a printable page. It has no script, and asks for no other file."""

from collections.abc import Iterable, Iterator, Sequence

from cutline.files.account import how_read
from cutline.model.settings import PRICES
from cutline.search.analysis import Analysis
from cutline.text import sentences
from cutline.text.formats import amount, count, percent, price, rate
from cutline.text.stability import honest_cost, spread
from cutline.text.words import listing

from .chart import chart
from .decision import Decision, improves, standing
from .markup import Html, tag
from .observed import observed, reweighted_by
from .privacy import FEWEST_CASES
from .style import STYLE
from .verdict import long_date

ONE_SIDED = "An interval shares its 5% risk between two ends, so it may reach past the promise."
FOOTER = "Made with Cutline. This page holds no rows of the data."
HEAD = Html(
    '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
    '<meta http-equiv="Content-Security-Policy"'
    " content=\"default-src 'none'; style-src 'unsafe-inline'; img-src data:\">"
    f'<link rel="icon" href="data:,"><style>{STYLE}</style>'
)


def page(decision: Decision) -> str:
    """The whole HTML file."""
    rule, source = decision.rule, decision.source
    dates = f"Written {long_date(decision.written)}. Check again by {long_date(decision.check_by)}."
    reweighting = _reweighting(decision)
    body = tag(
        "main",
        tag("p", f"Decision record for {source.name}", class_="quiet"),
        tag("h1", rule.title),
        tag("p", rule.words, class_="lead"),
        tag("p", decision.promised, class_="lead") if decision.promises else "",
        tag("p", dates, class_="quiet"),
        tag("blockquote", decision.reason) if decision.reason.strip() else "",
        tag("dl", *_headline(decision)),
        tag("p", reweighting, class_="quiet") if reweighting else "",
        _section("What it costs", *_costs(decision)) if decision.analysis.was_searched else "",
        _section("How sure it is", *_ratios(decision), *_sureness(decision)),
        tag(
            "div",
            _section("What the rule did", *_counts(decision)),
            _section("What it assumes", _table(_assumptions(decision))),
            class_="pair",
        ),
        _section("The data", *_data(decision)),
        tag("div", _section("The rule in code", *_code(decision)), class_="together"),
    )
    footer = tag("footer", FOOTER)
    head = tag("head", HEAD, tag("title", f"{rule.title}: decision record for {source.name}"))
    return f"<!doctype html>\n{tag('html', head, tag('body', body, footer), lang='en-GB')}\n"


def _headline(decision: Decision) -> Iterator[str]:
    now, words = decision.analysis.current, decision.words
    priced = _shows_cost(decision.analysis)
    if priced:
        cases = words.number_of("case", decision.analysis.cases.total)
        yield _figure(f"Cost for {cases}", words.cost(now.cost))
    if priced and decision.stability and _is_cheapest(decision):
        yield _figure("Expected on new data", f"about {amount(decision.stability.rough_cost)}")
    ratios = (
        {"precision": "Precision", "caught": "Positives caught"} if now.band else words.say.pair
    )
    for name, title in ratios.items():
        yield _figure(title, percent(getattr(now.counts, name)), _interval(decision, name))
    for name, title in words.say.rows(band=bool(now.band)).workload.items():
        if (load := getattr(now, name)) is not None:
            yield _figure(title, count(load))


def _figure(name: str, value: str, interval: str = "") -> Html:
    span = tag("dd", interval, class_="quiet") if interval else ""
    return tag("div", tag("dt", name), tag("dd", value), span)


def _interval(decision: Decision, ratio: str) -> str:
    return " to ".join(map(percent, decision.intervals.ends.get(ratio, ())))


def _costs(decision: Decision) -> Iterator[str]:
    analysis, words = decision.analysis, decision.words
    of_thresholds = [
        sentences.finding(analysis, words),
        sentences.tie(analysis),
        sentences.good_range(analysis, words),
    ]
    of_bands = [sentences.band_finding(analysis, words) if analysis.cheapest_threshold else ""]
    own, other = (of_bands, of_thresholds) if analysis.current.band else (of_thresholds, of_bands)
    yield _paragraph(*own, standing(analysis, words), sentences.limits_cost(analysis, words))
    if any(other):
        yield _paragraph(*other)
    if len(decision.curve) < 2 or analysis.problem.limits_decide:
        return
    caption = sentences.join(
        f"Total cost at each threshold ({words.score}).",
        "The bar is this band." if analysis.current.band else "The dot is this rule.",
        "The ring is the cheapest threshold, and the shade is the good range."
        if analysis.good_range
        else "",
        "The curve is dotted where it breaks a limit." if analysis.settings.limits else "",
        f"Each step holds at least {FEWEST_CASES} {words.cases}, to keep single labels private.",
    )
    yield tag("figure", tag("div", chart(decision), class_="plot"), tag("figcaption", caption))
    steps = (
        (sentences.policy_label(step.policy, words), amount(step.cost)) for step in decision.curve
    )
    yield tag("details", tag("summary", "The cost at each threshold, as a table"), _table(steps))


def _ratios(decision: Decision) -> Iterator[str]:
    found, now = decision.intervals, decision.analysis.current
    if not found.ends:
        if found.withheld and found.withheld != decision.caveat:
            yield _paragraph(found.withheld)
        return
    rows = [
        (label, percent(getattr(now.counts, name)), _interval(decision, name))
        for name, label in decision.words.say.ratios.items()
    ]
    yield _table(rows, head=("Ratio", "Estimate", "95% interval"))
    yield tag(
        "p",
        f"The intervals are for a rule that was fixed beforehand. If these {decision.words.cases}"
        " were used to choose it, the intervals may be too hopeful.",
        class_="quiet",
    )
    if decision.promises:
        yield tag("p", ONE_SIDED, class_="quiet")


def _sureness(decision: Decision) -> Iterator[str]:
    analysis, found = decision.analysis, decision.stability
    if not found:
        yield _paragraph(decision.caveat)
        return
    other = not _is_cheapest(decision)
    unit = "cases" if analysis.cases.distinct_ids is None else "IDs"
    yield _paragraph(
        "The next figures are for the cheapest policy, which this rule is not." if other else "",
        honest_cost(found, decision.words),
    )
    yield _paragraph(
        spread(found, decision.words),
        f"It assumes independent {unit}, from the same population as new ones.",
    )


def _is_cheapest(decision: Decision) -> bool:
    best = decision.analysis.cheapest
    return best is not None and not improves(decision.analysis, best)


def _counts(decision: Decision) -> Iterator[str]:
    analysis = decision.analysis
    now, seen = analysis.current, observed(analysis)
    cost = sentences.arithmetic(analysis.problem, now)
    names = decision.words.say.rows(band=bool(now.band)).cells
    if not reweighted_by(analysis):
        yield _table((label, amount(getattr(seen, name))) for name, label in names.items())
        if _shows_cost(analysis):
            yield _table([("Cost", cost)])
        return
    both = [
        (label, amount(getattr(seen, name)), amount(getattr(now.counts, name)))
        for name, label in names.items()
    ]
    yield _table(both, head=("Count", "Observed", "Expected"))
    if _shows_cost(analysis):
        yield _table([("Expected cost", cost)])


def _shows_cost(analysis: Analysis) -> bool:
    return bool(analysis.current.cost) or analysis.is_priced


def _reweighting(decision: Decision) -> str:
    analysis, words = decision.analysis, decision.words
    ways = {
        "sample_weight": "by their sampling weights",
        "base_rate": f"to a base rate of {rate(analysis.settings.base_rate or 0)}",
    }
    if not (used := [ways[name] for name in reweighted_by(analysis)]):
        return ""
    return (
        f"The costs and ratios on this page are expected, not observed: the {words.cases} were"
        f" reweighted {listing(used)}. The observed counts are under “What the rule did”."
    )


def _assumptions(decision: Decision) -> Iterator[tuple[str, str]]:
    settings, cases = decision.analysis.settings, decision.analysis.cases
    unused = getattr(decision.analysis.problem.own_cost, "unused", ())
    for name in PRICES:
        label = decision.words.say.settings[name]
        if (value := getattr(settings, name)) and name not in unused:
            each = " × its amount" if name == "fn_cost" and cases.amounts is not None else ""
            yield sentences.capital(label.removeprefix("the ")), price(value) + each
    if decision.cost_code is not None:
        yield "Total cost", "by the function below"
    if settings.reviewer_accuracy < 1:
        yield "Reviewer accuracy", rate(settings.reviewer_accuracy)
    seen = rate(cases.base_rate)
    moved = settings.base_rate and f"{rate(settings.base_rate)}, reweighted from {seen}"
    yield (
        "Base rate",
        moved or f"{seen}, as in the {'weighted ' if cases.sample_weights else ''}data",
    )
    if settings.per_week:
        yield f"{sentences.capital(decision.words.cases)} a week", price(settings.per_week)
    yield "Limits", listing(sentences.limits(settings)) or "none"


def _code(decision: Decision) -> Iterator[str]:
    code = decision.code
    yield _paragraph(
        f"Each gives {decision.words.say.actions} for one row. A row with no score gives an error,"
        " None or NULL: send it to a person. In SQLite, every row gives NULL if the column is not"
        " there."
    )
    yield from map(_paragraph, code.notes)
    blocks = {
        "Python": code.python,
        "SQL for PostgreSQL, DuckDB and SQLite": code.sql,
        "SQL for MariaDB and MySQL": code.mysql,
        "The cost function": decision.cost_code,
    }
    for name, text in blocks.items():
        if text is not None:
            yield tag("div", name, class_="quiet")
            yield tag("pre", tag("code", text))


def _data(decision: Decision) -> Iterator[str]:
    analysis, words, source = decision.analysis, decision.words, decision.source
    cases, seen = analysis.cases, observed(analysis)
    yield _paragraph(
        f"{source.name} gave {words.number_of('case', cases.observations)}, with"
        f" {words.number_of('positive', seen.positives)}.",
        f"With their sampling weights, they stand for {words.number_of('case', cases.total)}."
        if cases.sample_weights
        else "",
        how_read(source) if cases.source else "",
        sentences.left_out(analysis, words),
        sentences.reversed_scores(words),
    )
    yield tag("p", f"Fingerprint (SHA-256): {decision.fingerprint}", class_="quiet")


def _section(title: str, *parts: str) -> Html:
    return tag("section", tag("h2", title), *parts)


def _paragraph(*said: str) -> Html:
    return tag("p", sentences.join(*said))


def _table(rows: Iterable[Sequence[str]], head: Sequence[str] = ()) -> Html:
    top = tag("thead", tag("tr", *(tag("th", name, scope="col") for name in head))) if head else ""
    lines = (
        tag("tr", tag("th", name, scope="row"), *(tag("td", value) for value in values))
        for name, *values in rows
    )
    return tag("table", top, *lines)
