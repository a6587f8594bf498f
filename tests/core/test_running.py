"""Running a learner's code, on CPython. The browser tests do the same in Pyodide."""

import builtins
import json
import sys

import pytest
from awaiting import awaited

import cutline
from cutline.browser.calls import cell
from cutline.browser.held import held
from cutline.cell.run import run_code
from cutline.cell.starter import starters
from cutline.jobs import finish
from cutline.model.settings import PRICES
from cutline_site import scenarios
from cutline_site.cell import EXAMPLES, starter
from cutline_site.paths import DATA

SCENARIOS = [path for path in sorted(DATA.glob("*.toml")) if path.stem != "course"]
FIRST_CALL = {
    "name": "fixed",
    "args": {
        "data": "data:test",
        "settings": {},
        "words": {},
        "cost": "cost:test",
        "panels": ["curve"],
    },
}


def ran(code, check=None):
    return awaited(run_code(code, {"cutline": cutline}, check))


@pytest.fixture
def in_cell():
    """Run code as the page does, beside an explorer with these cases and settings."""

    def call(code, cases, **settings):
        held["data:test"] = cases
        return awaited(cell.run(code, "data:test", settings, key="cost:test"))

    yield call
    held.pop("data:test", None)
    held.pop("cost:test", None)


@pytest.fixture
def cases():
    return cutline.GoldenSet([0.9, 0.6, 0.2], [1, 0, 1])


def test_only_a_last_line_that_is_an_expression_has_a_value():
    assert [ran(code).value for code in ("1\n'a'", "x = 1", "None", "")] == [
        "'a'",
        None,
        None,
        None,
    ]


def test_await_works_outside_a_function():
    assert (
        ran("import asyncio\nx = await asyncio.sleep(0, 2)\nawait asyncio.sleep(0, x)").value == "2"
    )


def test_long_output_keeps_its_start_and_its_end():
    printed = ran("for n in range(50_000): print(n)").printed
    assert printed.startswith("0\n1\n") and printed.endswith("49999\n")
    assert "characters left out" in printed and len(printed) < 11_000


def test_a_flood_passes_through_the_learners_own_handler():
    code = "while True:\n    try: print('x' * 99)\n    except Exception: pass"
    assert "was stopped" in ran(code).fault.message


def test_a_traceback_has_only_the_learners_lines_with_repeats_folded():
    assert ran("import json\njson.loads('{')").fault.steps == "Line 2\n    json.loads('{')"
    assert ran("def a(): b()\ndef b(): a()\na()").fault.steps.count("Line") == 8
    assert "times)" in ran("def f(): f()\nf()").fault.steps


def test_a_syntax_error_names_its_line_and_nothing_runs():
    result = ran("print('first')\nreturn 1")
    assert (result.fault.line, result.printed) == (2, "")


def test_what_a_run_patches_is_put_back_and_named():
    before = cutline.score, cutline.Counts.recall, builtins.sum, json.dumps, sys.getrecursionlimit()
    result = ran(
        "import builtins, json, sys\nsys.setrecursionlimit(5000)\ndel cutline.Counts.recall\n"
        "cutline.score = builtins.sum = json.dumps = cutline.extra = None\n1 / 0"
    )
    after = cutline.score, cutline.Counts.recall, builtins.sum, json.dumps, sys.getrecursionlimit()
    assert after == before and not hasattr(cutline, "extra")
    assert "Counts.recall, cutline.score, json.dumps and sum" in result.notes[0]


def test_a_runs_decimal_precision_does_not_reach_the_core():
    ran("import decimal\ndecimal.getcontext().prec = 1")
    assert cutline.Policy.of(0.42, 0.01).band == (0.41, 0.43)


def test_an_ordinary_run_has_no_notes():
    assert (
        ran("import cutline.report, random\ncutline.score([(1, 1)], random.random())").notes == []
    )


@pytest.mark.parametrize(
    ("code", "passed", "hint"),
    [("x = 2", True, ""), ("x = 1", False, "Count again."), ("y = 2", False, "NameError")],
)
def test_a_check_passes_or_gives_a_hint(code, passed, hint):
    result = ran(code, "assert x == 2, 'Count again.'")
    assert result.passed is passed and hint in result.hint and result.fault is None


def test_an_error_in_the_learners_function_during_a_check_is_theirs():
    assert ran("def f():\n    return 1 / 0", "assert f()").fault.line == 2


def test_each_run_has_fresh_names_and_its_own_copy_of_the_cases(in_cell, cases):
    in_cell("x = 1\ncases.scores.clear()\ncases.positives.scores.clear()", cases)
    assert "NameError" in in_cell("x", cases)["fault"]["message"]
    assert in_cell("len(cases), cutline.score(cases, 0.5).tp", cases)["value"] == "(3, 1)"


def test_a_cost_function_prints_once_and_not_at_every_threshold(in_cell, cases, capsys):
    result = in_cell("def cost(tp):\n    print(tp)\n    return tp", cases, threshold=0.5)
    cutline.analyze(cases, cost=held["cost:test"])
    assert (result["printed"], capsys.readouterr().out) == ("1\n", "")


def test_a_variable_named_cost_is_not_an_error(in_cell, cases):
    result = in_cell("cost = 674", cases)
    assert result["fault"] is None and not result["has_cost"]


def test_a_function_that_ignores_amounts_is_told_so(in_cell):
    cases = cutline.GoldenSet([0.9, 0.2], [1, 0], amounts=[5, 7])
    assert "missed_amount" in in_cell("def cost(missed): return missed", cases)["notes"][0]


@pytest.mark.parametrize("path", SCENARIOS, ids=lambda path: path.stem)
def test_the_starter_agrees_with_the_built_in_prices(in_cell, path):
    scenario = scenarios.load(path)
    settings = scenario.settings | {"band": 0 if "accept_or_review" in scenario.settings else 0.1}
    in_cell(starter(scenario), scenario.cases, **settings)
    own = cutline.analyze(scenario.cases, cost=held["cost:test"], **settings)
    built_in = cutline.analyze(scenario.cases, **settings)
    assert own.current.cost == pytest.approx(built_in.current.cost)
    assert own.cheapest_threshold.threshold == built_in.cheapest_threshold.threshold


@pytest.mark.parametrize("amounts", [None, [5, 7, 2, 3, 4]])
def test_every_form_of_the_starter_is_the_built_in_cost_at_its_own_prices(in_cell, amounts):
    cases = cutline.GoldenSet([0.9, 0.8, 0.5, 0.45, 0.2], [1, 0, 1, 0, 1], amounts=amounts)
    prices = dict(zip(PRICES, (2, 3, 30, 5), strict=True))
    for form in starters(["fp_cost", "fn_cost", "review_cost"], amounts=bool(amounts)):
        settings = {name: price for name, price in prices.items() if name in form}
        settings |= {"band": (0.4, 0.6), "reviewer_accuracy": 0.75 if "reviewer" in form else 1}
        assert in_cell(form.format_map(prices), cases, **settings)["notes"] == []
        own = cutline.analyze(cases, cost=held["cost:test"], **settings)
        assert own.current.cost == pytest.approx(cutline.analyze(cases, **settings).current.cost)


def test_the_tickets_starter_is_two_short_lines():
    assert starter(scenarios.load(DATA / "tickets.toml")) == (
        "def cost(flagged, missed):\n    return 2 * flagged + 30 * missed"
    )


@pytest.mark.parametrize(
    ("code", "waits"),
    [("import matplotlib.pyplot", "plots"), ("import micropip", "installs"), ("import math", None)],
)
def test_code_that_plots_or_installs_does_not_run_as_it_is_typed(in_cell, cases, code, waits):
    in_cell("", cases)
    result = awaited(cell.run_live(f"print(1)\n{code}", "data:test", {}, "cost:test", FIRST_CALL))
    assert (result.get("waits"), result.get("printed")) == (waits, None if waits else "1\n")


def test_a_rehearsal_finds_the_one_threshold_at_which_a_function_fails(in_cell, cases):
    in_cell("", cases)
    code = "def cost(missed):\n    return 1 / (missed - 1)"
    fault = finish(awaited(cell.run_live(code, "data:test", {}, "cost:test", FIRST_CALL)))["fault"]
    assert (fault["line"], fault["brief"]) == (2, "ZeroDivisionError: division by zero")


@pytest.mark.parametrize("base_rate", [0.02, 0.08, 0.3])
def test_a_function_that_needs_whole_counts_is_exact_at_any_base_rate(base_rate):
    def cost(flagged, missed):
        return len("xx" * flagged) + sum(30 for _ in range(missed))

    cases = scenarios.load(DATA / "tickets.toml").cases
    own = cutline.analyze(cases, cost=cost, base_rate=base_rate)
    built_in = cutline.analyze(cases, flag_cost=2, fn_cost=30, base_rate=base_rate)
    assert own.cheapest.threshold == built_in.cheapest.threshold
    assert own.cheapest.cost == pytest.approx(built_in.cheapest.cost)
    assert cutline.stability(own, times=20).honest_cost > 0


@pytest.mark.parametrize(
    "title", ["Overtime above the team's capacity", "Misses hurt more as they pile up"]
)
def test_an_example_that_bends_the_cost_moves_the_tickets_threshold(in_cell, title):
    tickets = scenarios.load(DATA / "tickets.toml")
    in_cell(EXAMPLES[title], tickets.cases, **tickets.settings)
    best = cutline.analyze(tickets.cases, cost=held["cost:test"], **tickets.settings).cheapest
    assert best.threshold > 0.42 if "Overtime" in title else best.threshold < 0.42


def test_each_shown_figure_becomes_a_picture_that_is_described():
    cell.start_plots()
    result = ran(
        "import matplotlib.pyplot as plt\nplt.bar([1, 2], [3, 4])\nplt.show()\n"
        "plt.plot([0.1, 0.4, 0.9], [9, 6, 20], label='Cost')"
    )
    assert result.value is None and len(result.figures) == 2
    assert "Cost is lowest, 6, at x 0.4" in result.figures[1].alt
    assert ran("1").figures == []


def test_typed_code_brings_its_view_even_if_it_cannot_price_a_single_case():
    held["data:test"] = cutline.GoldenSet([0.9, 0.6, 0.4, 0.2], [1, 0, 1, 0])
    code = "def cost(fp, fn, tn): return fn + fp / (fp + tn)"
    trial = finish(awaited(cell.run_live(code, "data:test", {}, "cost:test", FIRST_CALL)))
    assert trial["fault"] is None
    assert trial["view"]["cheapest"]["cost"] == 0.5
