"""Every statement about chance, held against simulation. It needs no browser."""

import sys
from functools import partial
from pathlib import Path
from statistics import fmean

CORE_TESTS = Path(__file__).parents[1] / "core"
sys.path.append(str(CORE_TESTS))
import promised_precision  # noqa: E402
import simulated_checks as checks  # noqa: E402
import simulated_comparisons as pairs_of_models  # noqa: E402
import simulated_samples as samples  # noqa: E402

from cutline.record.stored import loads  # noqa: E402

SIZES = (200, 1000, 10_000)


def row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def table(*head):
    print()
    row(*head)
    row("---", *["--:"] * (len(head) - 1))


def rates(verdicts, *wanted):
    if not verdicts.total():
        return "none"
    return " / ".join(f"{100 * checks.share(verdicts, each):.1f}" for each in wanted)


def chosen_rules(rounds):
    """Each column gives the size of the record’s sample, and then that of the newer one."""
    pairs = [*zip(SIZES, SIZES, strict=True), (200, 10_000), (10_000, 200)]
    table("Fine fails / doubled stands / same stands, %", *(f"{a:,} → {b:,}" for a, b in pairs))
    questions = {name: (question, {}) for name, question in checks.QUESTIONS.items()}
    questions["threshold, five rows for each ID"] = (checks.PRICES, {"repeats": 5})
    for name in ("threshold", "least recall"):
        questions[f"{name}, sampling weights"] = (checks.QUESTIONS[name], {"thinned": True})
    for name, (question, design) in questions.items():
        cells = []
        for sizes in pairs:
            found = checks.recorded_then_checked(question, sizes, rounds, **design)
            kinds = (("fine", False), ("doubled", True), ("same", True))
            cells.append(" / ".join(rates(found[kind], verdict) for kind, verdict in kinds))
        row(name.capitalize(), *cells)


def rules_at_a_limit(rounds):
    table("A rule exactly at its limit fails, %", *(f"{size:,}" for size in SIZES))
    designs = {
        "": {},
        ", five rows for each ID": {"repeats": 5},
        ", base rate 40%": {"base_rate": 0.4},
        ", sampling weights": {"thinned": True},
    }
    for limit in ("max_flags_per_day", "min_recall", "min_precision", "max_false_positive_rate"):
        for name, design in designs.items():
            found = (checks.at_its_limit(limit, size, rounds, **design) for size in SIZES)
            row(f"`{limit}`{name}", *(rates(each, False) for each in found))


def the_tickets(rounds):
    table("The tickets: stands / fails, %", *(f"{size:,}" for size in SIZES))
    limited = checks.TICKET_PRICES | checks.TICKET_LIMIT
    records = {
        "No limit": checks.record_of(checks.tickets(), checks.TICKET_PRICES, 1000),
        "30 flags a day": checks.record_of(checks.tickets(), limited, 1000),
        "Version 1 record": loads((CORE_TESTS / "record-v1.json").read_bytes()),
    }
    for name, record in records.items():
        for change in ("same", "shuffled", "doubled"):
            found = (checks.tickets_checked(record, change, size, rounds) for size in SIZES)
            row(f"{name}, {change}", *(rates(each, True, False) for each in found))


def by_design(title, simulate, rounds):
    """Each cell gives the statement that held least often, and the means of the other two."""
    table(title, *(f"{size:,}" for size in SIZES))
    for name, design in samples.DESIGNS.items():
        row(name, *(summary(simulate(design, size, rounds)) for size in SIZES))


def summary(statements):
    answers = [answer for each in statements.values() for answer in each]
    given = [answer for answer in answers if answer]
    if not given:
        return "withheld"
    held = samples.least_coverage(statements)
    withheld, width = 1 - len(given) / len(answers), fmean(answer.width for answer in given)
    return f"{100 * held:.1f} / {100 * withheld:.0f} / {100 * width:.1f}"


def intervals(rounds):
    by_design("Intervals: cover / withheld / width, %", samples.intervals, 2 * rounds)


def promises(rounds):
    by_design("Promises: hold / withheld / recall to spare, %", samples.promises, 2 * rounds)


def precisions(rounds):
    sizes = [f"{size:,}" for size in promised_precision.SIZES]
    table("Precision of 95%: flagged / broken, %", *sizes)
    for cells in promised_precision.shapes(5 * rounds):
        row(*cells)


def mapie(rounds):
    sizes = [f"{size:,}" for size in promised_precision.SIZES]
    for model in promised_precision.MODELS:
        table(f"`{model}`: accepted / broken, %", *sizes)
        for cells in promised_precision.beside_mapie(model, rounds // 2):
            row(*cells)


def ribbons(rounds):
    by_design("Ribbon: covers / withheld / width, %", samples.ribbons, rounds // 6)


def comparisons(rounds):
    """Fewer resamples than the product's 400 keep this short. Student's t allows for that."""
    sizes = {100: rounds, 1000: rounds, 10_000: rounds // 2}
    head = (f"{size:,}" for size in sizes)
    table("Equal models: winner / withheld, %", *head, "Unequal: better / worse / covered, %")
    for name, trial in pairs_of_models.TRIALS.items():
        simulate = partial(pairs_of_models.rates, trial, times=50, population_size=20_000)
        equal = (simulate(size, repeats) for size, repeats in sizes.items())
        cells = [f"{100 * each.winner:.1f} / {100 * each.withheld:.0f}" for each in equal]
        unequal = simulate(1000, rounds // 4, lead=0.3)
        shares = (unequal.second_wins, unequal.first_wins, unequal.covers)
        row(name, *cells, " / ".join(f"{100 * share:.0f}" for share in shares))
        pairs_of_models.population.cache_clear()


def report(words, rounds):
    of_samples = (intervals, promises, precisions, mapie, ribbons)
    for simulate in (*of_samples, the_tickets, rules_at_a_limit, chosen_rules, comparisons):
        if not words or any(word.lower() in simulate.__name__ for word in words):
            simulate(rounds)
