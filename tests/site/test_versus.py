"""Two models in the command, a lesson's numbers and a notebook."""

import csv
import json
import subprocess
import sys
from pathlib import Path

from cutline_site import scenarios
from cutline_site.lessons import notebook_setup
from cutline_site.lessons.expressions import Questions
from cutline_site.lessons.in_notebook.explorer import show

DATA = Path(__file__).parents[2] / "data"
LOGISTIC = "--score logistic_confidence --label intent --predicted logistic_answer --review-cost 1"
BAYES = "--versus bayes_confidence --versus-predicted bayes_answer"


def analyze(options):
    command = [sys.executable, "-m", "cutline_site", "analyze", DATA / "banking.csv"]
    return subprocess.run([*command, *options.split()], capture_output=True, encoding="utf-8")


def counted(model, threshold):
    with (DATA / "banking.csv").open(encoding="utf-8") as file:
        return sum(
            10 * (row[f"{model}_answer"] != row["intent"])
            if float(row[f"{model}_confidence"]) >= threshold
            else 1
            for row in csv.DictReader(file)
        )


def test_the_commands_difference_agrees_with_an_independent_count():
    answer = json.loads(analyze(f"{LOGISTIC} {BAYES} --fp-cost 10 --json").stdout)
    versus = answer["versus"]
    first = counted("logistic", answer["cheapest"]["threshold"])
    second = counted("bayes", versus["cheapest"]["threshold"])
    assert versus["difference"] == first - second == 229
    assert versus["cheaper"] == "bayes_confidence"
    assert 0 < versus["interval"][0] < 229 < versus["interval"][1]


def test_the_command_says_when_it_is_too_close_to_call():
    said = analyze(f"{LOGISTIC} {BAYES} --fp-cost 2").stdout
    assert "Too close to call. On these answers, “logistic” costs 50 less." in said


def test_the_second_model_never_gets_the_first_ones_answers_unasked():
    run = analyze(f"{LOGISTIC} --versus bayes_confidence --fp-cost 2")
    assert run.returncode
    assert "--versus-predicted" in run.stderr


def test_a_record_is_about_the_first_model_alone(tmp_path):
    record = tmp_path / "record.json"
    assert analyze(f"{LOGISTIC} {BAYES} --fp-cost 10 --record {record}").returncode == 0
    assert "bayes" not in record.read_text(encoding="utf-8")


def test_a_lesson_can_quote_the_comparison():
    found = Questions(scenarios.load(DATA / "banking.toml")).compare(fp_cost=2)
    assert (found["difference"], found["cheaper"]) == (-50, "too close to call")
    assert (found["first"]["cost"], found["second"]["cost"]) == (724, 774)


def test_a_notebook_holds_both_models_and_draws_them(capsys):
    names = {}
    setup = "import cutline\nfrom cutline.model.source import Source\nSCENARIOS = {}\n"
    exec(setup + notebook_setup._scenario(scenarios.load(DATA / "banking.toml")), names)
    banking = names["SCENARIOS"]["banking"]
    charts = show(*banking, cost=None, panels=["versus"], rates=(), hidden=False)
    assert "“bayes” is cheaper, by 229 points." in capsys.readouterr().out
    assert ">logistic<" in charts._repr_svg_()
    assert show(*banking, cost=None, panels=["versus"], rates=(), hidden=True) is None
    assert "229" not in capsys.readouterr().out
