"""The text column: how it is read, which cases are shown, and where it must never go."""

import csv
import io
import json
import pickle
import random
from pathlib import Path

import pytest

import cutline
from cutline import GoldenSet, Policy
from cutline.browser.calls import explorer, opener
from cutline.browser.held import held
from cutline.files.reader import from_bytes
from cutline.jobs import finish
from cutline.model.at_line import examples
from cutline.record.decision import Decision
from cutline.record.export import export
from cutline.record.privacy import fingerprint
from cutline.record.stored import loads
from cutline.text.words import Words

DATA = Path(__file__).parents[2] / "data"
RELEASED = {
    "tickets": "1b37af52faf2bf0e1a557e07c7c9a1cd4ad32c96508e559b8c6b13a0d3cd343f",
    "findings": "1bdf4a48b0732d1e0ed00485e2dc26f03d8668865213ddc084a4b4f3908011d2",
}


def as_csv(*rows):
    stream = io.StringIO()
    csv.writer(stream).writerows(rows)
    return stream.getvalue().encode()


@pytest.mark.parametrize("name", RELEASED)
def test_the_bundled_sets_keep_their_released_fingerprints(name):
    cases = cutline.read(DATA / f"{name}.csv", text="text")
    assert finish(fingerprint(cases)) == RELEASED[name]
    told = [case for case in cases if case.text]
    assert len({case.text for case in told}) == len(told) > 50
    assert min(case.score for case in told if case.truth) == cases.positives.scores[0]


def test_a_text_stays_with_its_row_when_others_are_left_out():
    content = as_csv(
        ["score", "label", "split", "note"],
        [0.9, 1, "test", 'one, "two"\nthree'],
        ["", 1, "test", "no score"],
        [0.8, 0, "train", "other split"],
        [0.7, "unsure", "test", "third label"],
        [0.3, 0, "test", "NA"],
        [0.2, 0, "test", "é😀" * 500],
    )
    choice = {"label": "label", "positive": "1", "where": [("split", "test")], "text": "note"}
    cases = finish(from_bytes(content, "a.csv", **choice, skip_bad_rows=True))
    expected = [(0.9, 'one, "two"\nthree'), (0.3, ""), (0.2, ("é😀" * 100)[:199] + "…")]
    for each in (cases, pickle.loads(pickle.dumps(cases)), GoldenSet.of(list(cases))):
        assert [(case.score, case.text) for case in each] == expected
    assert cases[-1].text == expected[2][1]


def test_half_a_character_in_json_does_no_harm():
    rows = [{"score": 0.9, "label": 1, "text": "a\ud83d"}, {"score": 0.1, "label": 0, "text": None}]
    cases = finish(from_bytes(json.dumps(rows).encode(), "a.json", text="text"))
    assert [case.text[:1] for case in cases] == ["a", ""]


def test_a_case_with_a_text_is_still_three_values_and_keeps_its_direction():
    cases = GoldenSet([0.1, 0.9], [1, 0], texts=["low", None], reverse=True)
    assert list(cases) == [(0.1, True, 1), (0.9, False, 1)]
    assert [case.text for case in cases] == ["low", ""]
    assert cutline.score(cases[:1], 0.5).tp == 1


@pytest.mark.parametrize("seed", range(40))
def test_examples_agree_with_deciding_each_case(seed):
    chance, size = random.Random(seed), 25
    cases = GoldenSet(
        [chance.randrange(11) / 10 for _ in range(size)],
        [chance.random() < 0.4 for _ in range(size)],
        weights=[1, *chance.choices([0, 1, 3], k=size - 1)],
        texts=chance.choices(["", "a", "b"], k=size),
        reverse=seed % 2 == 1,
    )
    low, high = sorted(chance.randrange(11) / 10 for _ in range(2))
    for policy in (Policy(), Policy(low), Policy(band=(low, high))):
        sides = {"flagged": [], "reviewed": [], "passed": [], "missed": []}
        for row, case in enumerate(cases):
            if case.text and case.weight:
                counts = cutline.score([case], policy.threshold, policy.band or 0)
                side = "flagged" if counts.flagged else "reviewed" if counts.abstained else "passed"
                sides[side].append(row)
                sides["missed"] += [row] * bool(counts.fn)
        found = examples(cases, policy, near=2, misses=2)._asdict()
        for side, rows in sides.items():
            assert len(set(found[side]) & set(rows)) == len(found[side]) == min(2, len(rows))
            if side != "reviewed":
                scores = sorted((cases.oriented[row] for row in rows), reverse=side == "passed")
                assert [cases.oriented[row] for row in found[side]] == scores[:2]


@pytest.mark.parametrize("kind", ["json", "html", "csv"])
def test_a_record_is_the_same_with_and_without_texts(kind):
    written = []
    for text in ("text", None):
        cases = cutline.read(DATA / "tickets.csv", text=text)
        analysis = cutline.analyze(cases, flag_cost=2, fn_cost=30, threshold=0.5)
        written.append(finish(export(Decision(analysis, Words()), kind)))
    assert written[0] == written[1]
    if kind == "json":
        assert "text" not in loads(written[0]).choice.columns


@pytest.mark.parametrize(
    ("name", "cell", "said", "expected"),
    [
        ("message", "Where is my card", {}, "message"),
        ("Ticket Subject", "Where is my card", {}, "Ticket Subject"),
        ("message", "Where is my card", {"text": ""}, ""),
        ("message", "Where is my card", {"group": "message"}, None),
        ("message", "Where is my card", {"text": "gone"}, "message"),
        ("message_id", "Where is my card", {}, None),
        ("text", "12.5", {}, None),
        ("address", "1 High Street", {}, None),
    ],
)
def test_the_page_suggests_only_a_free_column_of_words(name, cell, said, expected):
    content = as_csv(["score", "label", name], [0.9, 1, cell], [0.2, 0, cell])
    finish(opener.take("a.csv", None, content))
    choice = finish(opener.fit({"score": "score", "label": "label"} | said))["choice"]
    assert finish(opener.preview(choice))["choice"]["text"] == expected
    del held[opener.UPLOAD]


def panel(cases, **settings):
    held["set"] = cases
    request = {"data": "set", "words": {}, "settings": settings}
    return finish(explorer.fixed(["cases"], **request)) | finish(
        explorer.moving(["cases"], **request)
    )


@pytest.mark.parametrize(
    ("reverse", "policy", "from_the_left", "misses"),
    [
        (False, {"threshold": 0.5}, [("fn", "b"), ("fp", "c")], "2 missed. The furthest"),
        (False, {"threshold": 0.3}, [(None, "None with a text."), ("tp", "b")], "1 missed, none"),
        (False, {"threshold": 0}, [(None, "None."), ("tp", "b")], "Nothing is missed"),
        (False, {"band": (0.5, 0.6)}, [("fn", "b"), ("reviewed", "c"), ("tp", "d")], "2 missed"),
        (True, {"threshold": 0.5}, [("fp", "c"), ("fn", "d")], "1 missed:"),
    ],
)
def test_the_panel_lays_the_cases_out_as_the_chart_does(reverse, policy, from_the_left, misses):
    cases = GoldenSet([0.1, 0.4, 0.5, 0.9], [1, 1, 0, 1], texts=["", *"bcd"], reverse=reverse)
    view = panel(cases, **policy)
    assert [(case.get("counts"), case["text"]) for case in view["cases_at_line"]] == from_the_left
    assert view["misses_heading"].startswith(misses)
    assert view["cases_note"] == "Texts for only 3 of the 4 cases."


def test_a_set_without_texts_has_no_panel():
    assert "cases_note" not in panel(GoldenSet([0.1, 0.9], [0, 1]), threshold=0.5)
