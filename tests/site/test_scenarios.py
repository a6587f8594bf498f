"""A scenario's TOML file."""

import pytest

from cutline import CutlineError
from cutline_site import scenarios


@pytest.fixture
def load(tmp_path):
    def write_and_load(text):
        (tmp_path / "pay.csv").write_text("score,label\n0.9,1\n0.2,0\n", encoding="utf-8")
        (tmp_path / "pay.toml").write_text(f"[settings]\nfp_cost = 1\n{text}", encoding="utf-8")
        return scenarios.load(tmp_path / "pay.toml")

    return write_and_load


def test_plurals_add_an_s_unless_they_are_given(load):
    words = load('fn_cost = 5\n[words]\nunit = "euro"\ncase = "query"\ncases = "queries"').words
    assert (words.cost(3), words.number_of("case", 2)) == ("3 euros", "2 queries")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("min_recall = 80", "See min_recall. Write 80% as 0.8."),
        ("fn_cost = 5\nmax_flags_per_day = 3", "See per_week."),
        ("miss_cost = 5", "no setting called miss_cost"),
        ("", "Nothing weighs against misses"),
        ('fn_cost = 5\n[word]\ncase = "a"', "“word” is not one of"),
        ("fn_cost = ", "line 3|end of document"),
    ],
)
def test_a_mistake_names_the_file_and_what_to_change(load, text, said):
    with pytest.raises(CutlineError, match=f"pay.toml: .*({said})"):
        load(text)


def test_a_scenario_can_say_how_its_rows_were_sampled(tmp_path):
    (tmp_path / "a.csv").write_text("score,label,one_in\n0.9,1,1\n0.2,0,2.5\n", encoding="utf-8")
    text = '[columns]\nsample_weight = "one_in"\n[settings]\nfp_cost = 1\nfn_cost = 1'
    (tmp_path / "a.toml").write_text(text, encoding="utf-8")
    cases = scenarios.load(tmp_path / "a.toml").cases
    assert (cases.total, cases.observations) == (3.5, 2)
