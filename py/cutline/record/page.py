"""The record as one printable page. It has no script, and asks for no other file."""

from collections.abc import Iterable, Iterator

from cutline.model.settings import PRICES
from cutline.text import sentences
from cutline.text.formats import amount, count, percent, price, rate
from cutline.text.stability import honest_cost, spread
from cutline.text.words import listing

from .chart import chart
from .decision import Decision, improves, standing
from .markup import Html, tag
from .privacy import FEWEST_CASES
from .style import STYLE
from .verdict import long_date, reading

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
    body = tag(
        "main",
        tag("p", f"Decision record for {source.name}", class_="quiet"),
        tag("h1", rule.title),
        tag("p", rule.words, class_="lead"),
        tag("p", dates, class_="quiet"),
        tag("blockquote", decision.reason) if decision.reason.strip() else "",
        tag("dl", *(tag("div", tag("dt", k), tag("dd", v)) for k, v in _headline(decision))),
        _section("What it costs", *_costs(decision)),
        _section("How sure it is", *_sureness(decision)),
        tag(
            "div",
            _section("What the rule did", _table(_counts(decision))),
            _section("What it assumes", _table(_assumptions(decision))),
            class_="pair",
        ),
        _section("The rule in code", *_code(decision)),
        _section("The data", *_data(decision)),
    )
    footer = tag("footer", FOOTER)
    head = tag("head", HEAD, tag("title", f"{rule.title}: decision record for {source.name}"))
    return f"<!doctype html>\n{tag('html', head, tag('body', body, footer), lang='en-GB')}\n"


def _headline(decision: Decision) -> Iterator[tuple[str, str]]:
    now, words = decision.analysis.current, decision.words
    priced = now.cost or not decision.analysis.problem.limits_decide
    if priced:
        cases = words.number_of("case", decision.analysis.cases.total)
        yield f"Cost for {cases}", words.cost(now.cost)
    if priced and decision.stability and _is_cheapest(decision):
        yield "Expected on new data", f"about {amount(decision.stability.rough_cost)}"
    yield "Precision", percent(now.counts.precision)
    if now.band:
        yield "Positives caught", percent(now.counts.caught)
    else:
        yield "Recall", percent(now.counts.recall)
    if now.flags_per_day is not None:
        yield "Flags a day", count(now.flags_per_day)
    if now.band and now.reviews_per_day is not None:
        yield "Reviews a day", count(now.reviews_per_day)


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


def _sureness(decision: Decision) -> Iterator[str]:
    analysis, found = decision.analysis, decision.stability
    if not found:
        yield _paragraph(decision.caveat)
        return
    other = not _is_cheapest(decision)
    unit = "cases" if analysis.cases.distinct_ids is None else "IDs"
    yield _paragraph(
        "These figures are for the cheapest policy, which this rule is not." if other else "",
        honest_cost(found, decision.words),
    )
    yield _paragraph(
        spread(found, decision.words),
        f"It assumes independent {unit}, from the same population as new ones.",
    )


def _is_cheapest(decision: Decision) -> bool:
    best = decision.analysis.cheapest
    return best is not None and not improves(decision.analysis, best)


def _counts(decision: Decision) -> Iterator[tuple[str, str]]:
    now = decision.analysis.current
    yield "Caught (TP)", amount(now.counts.tp)
    yield "False alarms (FP)", amount(now.counts.fp)
    yield "Missed (FN)", amount(now.counts.fn)
    yield "Cleared (TN)", amount(now.counts.tn)
    if now.band:
        yield "Sent to a person", amount(now.counts.abstained)
    yield "Cost", sentences.arithmetic(decision.analysis.problem, now)


def _assumptions(decision: Decision) -> Iterator[tuple[str, str]]:
    settings, cases = decision.analysis.settings, decision.analysis.cases
    unused = getattr(decision.analysis.problem.own_cost, "unused", ())
    for name, label in PRICES.items():
        if (value := getattr(settings, name)) and name not in unused:
            each = " × its amount" if name == "fn_cost" and cases.amounts is not None else ""
            yield sentences.capital(label.removeprefix("the ")), price(value) + each
    if decision.cost_code is not None:
        yield "Total cost", "by the function below"
    if settings.reviewer_accuracy < 1:
        yield "Reviewer accuracy", rate(settings.reviewer_accuracy)
    seen = rate(cases.base_rate)
    moved = settings.base_rate and f"{rate(settings.base_rate)}, reweighted from {seen}"
    yield "Base rate", moved or f"{seen}, as in the data"
    if settings.per_week:
        yield f"{sentences.capital(decision.words.cases)} a week", price(settings.per_week)
    yield "Limits", listing(sentences.limits(settings)) or "none"


def _code(decision: Decision) -> Iterator[str]:
    code = decision.code
    yield _paragraph(
        "Each gives flag, review or pass for one row. A row with no score gives an error, None or"
        " NULL: send it to a person. In SQLite, every row gives NULL if the column is not there."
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
    yield _paragraph(
        f"{source.name} has {words.number_of('case', analysis.cases.total)}, with"
        f" {words.number_of('positive', analysis.cases.positives.total)}.",
        f"It was read with {reading(source)}." if analysis.cases.source else "",
        sentences.left_out(analysis, words),
        sentences.reversed_scores(words),
    )
    yield tag("p", f"Fingerprint (SHA-256): {decision.fingerprint}", class_="quiet")


def _section(title: str, *parts: str) -> Html:
    return tag("section", tag("h2", title), *parts)


def _paragraph(*said: str) -> Html:
    return tag("p", sentences.join(*said))


def _table(rows: Iterable[tuple[str, str]]) -> Html:
    cells = (tag("tr", tag("th", name, scope="row"), tag("td", value)) for name, value in rows)
    return tag("table", *cells)
