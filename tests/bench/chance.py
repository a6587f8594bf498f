"""Every statement about chance, held against simulation. It needs no browser."""

import sys
from pathlib import Path

CORE_TESTS = Path(__file__).parents[1] / "core"
sys.path.append(str(CORE_TESTS))
import simulated_checks as checks  # noqa: E402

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
    questions = {name: (question, 1) for name, question in checks.QUESTIONS.items()}
    questions["threshold, five rows for each ID"] = (checks.PRICES, 5)
    for name, (question, repeats) in questions.items():
        cells = []
        for sizes in pairs:
            found = checks.recorded_then_checked(question, sizes, rounds, repeats=repeats)
            kinds = (("fine", False), ("doubled", True), ("same", True))
            cells.append(" / ".join(rates(found[kind], verdict) for kind, verdict in kinds))
        row(name.capitalize(), *cells)


def rules_at_a_limit(rounds):
    table("A rule exactly at its limit fails, %", *(f"{size:,}" for size in SIZES))
    designs = {
        "": {},
        ", five rows for each ID": {"repeats": 5},
        ", base rate 40%": {"base_rate": 0.4},
    }
    for limit in ("max_flags_per_day", "min_recall", "min_precision"):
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


def report(words, rounds):
    for simulate in (the_tickets, rules_at_a_limit, chosen_rules):
        if not words or any(word.lower() in simulate.__name__ for word in words):
            simulate(rounds)
