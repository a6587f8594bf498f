"""Where low scores are flagged, every answer is the mirror image of the usual one."""

import json
import re
from dataclasses import asdict
from pathlib import Path
from random import Random

import pytest

import cutline
from cutline import CutlineError, GoldenSet
from cutline.browser.calls import explorer
from cutline.browser.held import held
from cutline.browser.views.panels import PANELS
from cutline.cell.names import fresh_names
from cutline.jobs import finish
from cutline.record.decision import Decision, cost_error
from cutline.record.export import export
from cutline.record.privacy import fingerprint
from cutline.record.stored import loads
from cutline.record.verdict import check
from cutline.text import report
from cutline.text.words import Words

VERSION_1 = Path(__file__).with_name("reversed-v1")
NEGATIVE = re.compile(r"(?<![\w-])[-−]\d[\d.]*")
SEEDS = range(15)


def mirrored(value):
    """A threshold, or a range of them, as it is among the scores 1 − s."""
    if isinstance(value, list | tuple):
        return type(value)(map(mirrored, reversed(value)))
    return None if value is None else round(1 - value, 9)


def mirrored_data(data):
    """The same for every threshold in some plain data."""
    if not isinstance(data, dict):
        return data
    places = ("threshold", "band", "good_range", "review_from", "flag_from")
    return {k: mirrored(v) if k in places else mirrored_data(v) for k, v in data.items()}


def twins(seed):
    """A set with settings, and the mirror image of both."""
    random = Random(seed)
    truths = [row % 3 == 0 for row in range(75)]
    scores = [round(min(0.99, max(0.01, random.gauss(0.4 + 0.25 * t, 0.2))), 2) for t in truths]
    columns = [
        {"groups": random.choices("ab", k=75)},
        {"weights": random.choices([1, 2, 5], k=75)},
        {"amounts": random.choices([1, 3], k=75)},
        {"ids": [str(row // 2) for row in range(75)]},
        {"sample_weights": random.choices([1, 1.5], k=75)},
    ][seed % 5]
    chosen = {"fp_cost": random.randint(2, 6), "fn_cost": random.choice([0.1, 5, 20])}
    chosen |= [
        {"threshold": random.choice(scores)},
        {"band": tuple(sorted(random.sample(scores, 2))), "review_cost": 1},
        {"threshold": random.choice(scores), "min_recall": 0.7, "base_rate": 0.2},
    ][seed % 3]
    image = GoldenSet(map(mirrored, scores), truths, reverse=True, **columns)
    return (GoldenSet(scores, truths, **columns), chosen), (image, mirrored_data(chosen))


def view(cases, chosen):
    held["set"] = cases
    described = explorer.describe("set")
    request = {"data": "set", "words": described["words"], "settings": chosen}
    fixed, moving = explorer.fixed(PANELS, **request), explorer.moving(PANELS, **request)
    return described | finish(fixed) | finish(moving)


def exported(cases, chosen, kind):
    analysis = cutline.analyze(cases, **chosen)
    decision = Decision(analysis, Words.of(cases), cost_error=finish(cost_error(analysis)))
    return finish(export(decision, kind)).decode()


@pytest.mark.parametrize("seed", SEEDS)
def test_the_library_gives_mirrored_answers(seed):
    (cases, chosen), (image, turned) = twins(seed)
    usual, low = cutline.analyze(cases, **chosen), cutline.analyze(image, **turned)
    assert low.as_dict() == mirrored_data(usual.as_dict())
    stable, stable_low = (asdict(cutline.stability(each, times=8)) for each in (usual, low))
    assert stable_low == mirrored_data(stable)
    if not cases.ids and not cases.sample_weights:
        promised = cutline.guaranteed_threshold(cases, 0.7)
        assert cutline.guaranteed_threshold(image, 0.7) == mirrored(promised)


@pytest.mark.parametrize("seed", range(4))
def test_a_case_is_flagged_at_or_below_the_threshold_in_any_part_of_the_cells_cases(seed):
    _, (image, _) = twins(seed)
    names = fresh_names(image, cutline.Settings(threshold=image[0].score))
    cases, threshold = names["cases"], names["threshold"]
    for part in (cases, cases[:30], [case for case in cases if case.truth]):
        by_hand = sum(case.weight for case in part if case.score <= threshold)
        assert cutline.score(part, threshold).flagged == by_hand > 0


@pytest.mark.parametrize("seed", SEEDS)
def test_the_page_shows_the_mirror_image(seed):
    usual, low = (view(*twin) for twin in twins(seed))
    for key in (
        "tp",
        "fp",
        "fn",
        "tn",
        "arithmetic",
        "regions",
        "growth",
        "group_counts",
        "group_ratios",
        "intervals_table",
    ):
        assert low[key] == usual[key]
    assert low["now"] == mirrored_data(usual["now"])
    assert low["good_range"] == mirrored(usual["good_range"])
    for key in ("x", "ruled_out"):
        assert low["curve"][key] == mirrored(usual["curve"][key])
    assert low["curve"]["y"] == usual["curve"]["y"][::-1]
    for ours, theirs in zip(low["histograms"], usual["histograms"], strict=True):
        assert ours["bars"] == theirs["bars"][::-1]
    for key in ("scores_table", "curve_table", "ratios_table", "calibration_table"):
        assert [row[1:] for row in low[key]["rows"]] == [r[1:] for r in usual[key]["rows"][::-1]]
    opposites = {"left": "right", "right": "left", "lower": "higher", "up": "down"}
    opposites |= {"Above": "Below"}
    sided = re.compile(r"\b(?:left|right|lower|higher|up|down|Above|Below)\b")
    for key in ("curve_shape", "ratios_shape"):
        assert sided.findall(low[key]) == [opposites[word] for word in sided.findall(usual[key])]


@pytest.mark.parametrize("seed", SEEDS)
def test_the_record_its_sweep_and_its_check_are_mirrored(seed):
    both = twins(seed)
    texts = [exported(*twin, "json") for twin in both]
    usual, low = map(json.loads, texts)
    for key in ("settings", "outcome", "cheapest", "cost_error"):
        assert low[key] == mirrored_data(usual[key])
    assert low["curve"] == [mirrored_data(step) for step in reversed(usual["curve"])]

    usual, low = ([r.split(",") for r in exported(*t, "csv").splitlines()[1:-1]] for t in both)
    assert [[float(r[0]), *r[1:-1]] for r in low] == [
        [mirrored(float(r[0])), *r[1:-1]] for r in usual
    ]

    usual, low = (
        finish(check(loads(text), cases, Words.of(cases))).as_dict()
        for text, (cases, _) in zip(texts, both, strict=True)
    )
    assert (low["verdict"], low["cases_needed"]) == (usual["verdict"], usual["cases_needed"])
    assert low["moved"] == mirrored_data(usual["moved"])


@pytest.mark.parametrize("seed", SEEDS)
def test_positive_scores_give_no_negative_number_anywhere(seed):
    _, (image, chosen) = twins(seed)
    scale = [lambda s: s**8, lambda s: round(300 * s), lambda s: 90 * s, lambda s: 9 ** (9 * s)]
    cases = GoldenSet(map(scale[seed % 4], image.scores), image.truths, reverse=True)
    chosen |= {"threshold": cases[0].score, "band": None}
    analysis = cutline.analyze(cases, **chosen)
    outputs = [
        re.sub(r'"(sign|stepped)": -1', "", json.dumps(view(cases, chosen))),
        json.dumps(analysis.as_dict()),
        repr(cutline.stability(analysis, times=8)),
        report.text(analysis),
        exported(cases, chosen, "json"),
        exported(cases, chosen, "csv"),
        re.sub(r"(?s)<style.*</style>|<[^>]*>", " ", exported(cases, chosen, "html")),
    ]
    assert not NEGATIVE.findall(" ".join(outputs))


@pytest.mark.parametrize(
    ("scores", "old", "advice"),
    [
        ([0.01, 0.9], {"threshold": -0.05}, "write 0.05"),
        ([0.01, 0.9], {"threshold": -0.05, "band": 0.1}, "write 0.05"),
        ([0.01, 0.9], {"band": (-0.6, 0)}, "write 0.0 and 0.6"),
        ([0, 400], {"threshold": -1}, "write 1"),
        ([-1, 100], {"threshold": -50}, "write 50"),
        ([-9, -0.5], {"threshold": 4}, "write -4"),
    ],
)
def test_a_negated_threshold_is_refused_with_the_number_to_write(scores, old, advice):
    cases = GoldenSet(scores, [1, 0], reverse=True)
    with pytest.raises(CutlineError, match=advice):
        cutline.analyze(cases, fp_cost=1, fn_cost=1, **old)
    with pytest.raises(CutlineError, match=advice):
        cutline.score(cases, old.get("threshold"), old.get("band", 0))


def test_the_cheapest_band_is_never_taken_for_a_negated_one():
    cases = GoldenSet([-3.2, -3.2, 4], [1, 0, 0], reverse=True)
    best = cutline.analyze(cases, fp_cost=9, fn_cost=9, review_cost=1).cheapest
    assert best.band == (-4, -3) and cutline.score(cases, None, best.band) == best.counts


@pytest.mark.parametrize("scores", [[-3.2, 4.1], [-9, -0.5], [0, 400], [0.5, 90.5]])
def test_no_stop_of_the_slider_is_taken_for_a_negated_threshold(scores):
    held["set"] = cases = GoldenSet(scores, [1, 0], reverse=True)
    for stop in explorer.describe("set")["axis"]["stops"]:
        assert cutline.score(cases, stop).flagged == sum(score <= stop for score in scores)


@pytest.mark.parametrize(
    ("name", "weight", "policy"),
    [("threshold", None, cutline.Policy(0.4)), ("band", "n", cutline.Policy(band=(0.3, 0.5)))],
)
def test_a_version_1_record_keeps_its_rule_its_counts_and_its_fingerprint(name, weight, policy):
    text = (VERSION_1 / f"{name}.json").read_text(encoding="utf-8")
    cases = cutline.read(
        VERSION_1 / "tests.csv", score="p", label="hit", weight=weight, reverse=True
    )
    record = loads(text)
    assert record.settings.policy == policy
    assert record.fingerprint == finish(fingerprint(cases))
    now = cutline.analyze(cases, **asdict(record.settings))
    assert (now.current.cost, now.cheapest.policy) == (record.cost, record.cheapest.policy)
    assert finish(check(record, cases, Words.of(cases))).stands is not False
    with pytest.raises(CutlineError, match="has been changed"):
        loads(text.replace("<= 0.", "<= 1."))


@pytest.mark.parametrize("reverse", [False, True])
@pytest.mark.parametrize(
    "scores",
    [
        [1e308, -1e308, 0.5, 3],
        [1.7976931348623157e308, 1e308, 0.5, 0.25],
        [1.7976931348623157e308, -1.7976931348623157e308] * 2,
        [1.7976931348623157e308] * 4,
        [-1.7976931348623157e308] * 4,
        [-5e-324, 0, 5e-324, 0],
        [-5e-324, -1e-323, -5e-324, -1e-300],
        [1e300, 1.0000000000000002e300] * 2,
    ],
)
def test_extreme_scores_have_a_view_and_a_record(scores, reverse):
    cases = GoldenSet(scores, [1, 0, 1, 0], reverse=reverse)
    chosen = {"threshold": scores[0], "fp_cost": 3, "fn_cost": 5, "review_cost": 1}
    shown = view(cases, chosen)
    stops = shown["axis"]["stops"]
    assert len(stops) > 1 and stops == sorted(set(stops))
    texts = [json.dumps(shown, allow_nan=False), exported(cases, chosen, "html")]
    assert not re.findall(r"\b(?:nan|inf)\b", " ".join(texts))
    assert loads(exported(cases, chosen, "json")).settings.threshold == scores[0]
