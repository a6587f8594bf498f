"""Files that could be misread in silence: the reader gets them right, asks, or names the cell."""

import gzip
import json
import random

import pytest

from cutline import CutlineError, read
from cutline.files.account import how_a_record_reads, how_read
from cutline.files.instructions import Instructions
from cutline.files.reading import open_file
from cutline.jobs import finish

NAMED = {"score": "score", "label": "label"}


def opened(content, name="cases.csv", **choice):
    content = content.encode() if isinstance(content, str) else content
    return finish(open_file(content, name, Instructions(**choice)))


def scores(content, **choice):
    return opened(content, **choice).cases.scores


def table(header, rows):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)])


def sampled(count):
    """(score, truth) for a fair model."""
    chance = random.Random(1).random
    return [(score := round(chance(), 4), int(chance() < score)) for _ in range(count)]


@pytest.mark.parametrize("order", [list, sorted, lambda rows: sorted(rows, reverse=True)])
@pytest.mark.parametrize("cut", [0.5, 0.8])
def test_a_label_that_is_the_models_guess_is_asked_about_in_any_row_order(order, cut):
    rows = [(s, int(s >= cut), "bad" if t else "fine") for s, t in order(sampled(3000))]
    with pytest.raises(CutlineError, match=r"model's guess.*\"audit\""):
        opened(table("score,label,audit", rows))
    assert opened(table("score,label,audit", rows), label="label").source.label == "label"


@pytest.mark.parametrize("cut", [0.5, 0.95])
def test_a_guess_with_no_truth_beside_it_is_taken_only_by_name(tmp_path, cut):
    rows = [(s, int(s >= cut)) for s, _ in sampled(200)]
    with pytest.raises(CutlineError, match="Which column is the label"):
        opened(table("score,y_pred", rows))
    (tmp_path / "a.csv").write_text(table("score,label", rows))
    with pytest.raises(CutlineError, match=r"model's guess.*name it"):
        read(tmp_path / "a.csv")
    with pytest.warns(UserWarning, match="model's guess"):
        read(tmp_path / "a.csv", label="label")


def test_one_column_cannot_be_both_kinds_of_weight():
    with pytest.raises(CutlineError, match="already the weight"):
        opened("score,label,n\n0.9,1,2\n0.1,0,3", weight="n", sample_weight="n")


@pytest.mark.parametrize(
    ("header", "scale", "choice"),
    [
        ("score,truth,prediction", 1, {}),
        ("prob,truth,prediction", 100, {}),
        ("score,sentiment,label", 1, {}),
        ("score,truth,prediction", 1, {"score": "score", "label": "truth"}),
    ],
)
def test_a_confidence_in_the_answer_is_not_taken_for_a_chance(header, scale, choice):
    rows = [(scale * max(s, 1 - s), t, int(s >= 0.5)) for s, t in sampled(300)]
    with pytest.raises(CutlineError, match="confidence in its answer"):
        opened(table(header, rows), **choice)
    assert len(opened(table(header, rows), **choice, predicted="").cases) == 300


def test_a_chance_beside_its_prediction_needs_no_question():
    rows = [(s, t, int(s >= 0.5)) for s, t in sampled(300)]
    source = opened(table("score,truth,prediction", rows)).source
    assert (source.label, source.predicted) == ("truth", None)


def test_a_confidence_with_no_answers_beside_it_is_pointed_out():
    rows = [(max(s, 1 - s), int(s >= 0.5)) for s, _ in sampled(300)]
    assert "confidence" in opened(table("score,label", rows)).doubts[0]


def test_sorting_a_file_does_not_change_its_label():
    rows = [
        (s, "AI" if t else "Human", "Yes" if n % 3 else "No")
        for n, (s, t) in enumerate(sampled(3000))
    ]
    rows.sort(key=lambda row: row[1], reverse=True)
    assert opened(table("pred_AI,kind,native", rows)).source.label == "kind"
    with pytest.raises(CutlineError, match='could be "kind" or "native"'):
        opened(table("score,kind,native", rows))


def test_a_score_for_the_other_class_names_no_positive():
    with pytest.raises(CutlineError, match="Which value"):
        opened("prob_not_fraud,label\n0.9,ok\n0.1,fraud\n")


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("score,label\n[[0.5]],1\ntensor(0.25),0\nnp.float32(0.75),1\n", [0.5, 0.25, 0.75]),
        ("score;label;price\n2.500;1;3,5\n1.250;0;4,25\n", [2.5, 1.25]),
        ("score;label\n2,500;1\n1,250;0\n", [2.5, 1.25]),
        ('{"score":1.234,"label":0}\n{"score":"2,5","label":1}\n', [1.234, 2.5]),
        ("score,label\n\uff10\uff0e\uff15,1\n0.2,0\n", [0.5, 0.2]),
        ("score,label\n85%,1\n0,0\n", [0.85, 0]),
        ('"score","label"\n"Fiat",0.9,1\n"Volvo",0.2,0\n', [0.9, 0.2]),
        ("score\tlabel\n1\t0.9\t1\n2\t0.2\t0\n", [0.9, 0.2]),
        ("score,label\n0.9,1,\n0.2,0,\n", [0.9, 0.2]),
        ('text\tscore\tlabel\n"Help\t0.9\t1\nb\t0.2\t0\n', [0.9, 0.2]),
        ('score\tlabel\ttext\n0.9\t1\t"two\nlines"\n0.2\t0\tb\n', [0.9, 0.2]),
        ('score,label,text\n0.9,1,"a\nb, c, d"\n0.2,0,b\n', [0.9, 0.2]),
        ("Threshold,0.5\nlabel,score\nyes,0.9\nno,0.2\n", [0.9, 0.2]),
        ('{"notes":[{"a":"b","c":"d"},{},{}],"test":[{"score":0.9,"label":1}]}', [0.9]),
    ],
)
def test_an_odd_but_clear_file_is_read(content, expected):
    assert scores(content, **NAMED) == expected


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (
            "score,label\n0.9,1\n0.8,1\n20%,0\n",
            'Line 4 has the score "20%", where other rows have no %',
        ),
        ("score\tlabel\n1,234\t1\n2,500\t0\n", '"1,234", whose comma'),
        ("age,score,label\n31,<0.01,0\n47,<0.01,0\n52,0.4,1\n", 'Lines 2 and 3 .* "<0.01"'),
        ("rate,score,label\n0.3,0.8 (high),1\n0.4,0.1 (low),0\n", "could be"),
        ('score,label,text\n0.9,1,"Help\n0.2,0,b\n0.8,1,27"\n0.1,0,e\n', "Line 2 .* line 4"),
        ('score,label,text\n0.9,1,a\n0.2,0,"b\n0.8,1,c\n', "Line 3 opens a quotation mark"),
        ("score,label\n0.9,1\nscore,label\n0.2,0\n", "Line 3 has the header again"),
        ("score,label\n0.9,1\nlabel,score\n0,0.2\n", "Line 3 is a second header"),
        ("0.9,1\nscore,label\n0.2,0\n0.8,1\n", "Line 1 has a case above the header"),
        ('{"a":{"score":[0.9],"label":[1]},"b":{"score":[0.1],"label":[0]}}', '"a" or "b"'),
        ("<!DOCTYPE html>\n<p>one, two</p>\n", "web page"),
        (
            '{\n"format": "cutline-record", "curve": [{"threshold": 1, "cost": 2}]}',
            "decision record",
        ),
        (
            "Dear Ann,\n\nThanks, as ever, for the 3 books.\nI liked them, mostly.\n\nYours, Bo\n",
            "golden set has",
        ),
        ("Dear Ann\nThanks for the 3 books\nI liked them\n", "golden set has"),
        (gzip.compress(b"score,label\n0.9,1\n", mtime=0)[:-6], "cut short"),
    ],
)
def test_a_refusal_names_its_cause(content, said):
    with pytest.raises(CutlineError, match=said):
        opened(content)


def test_columns_with_one_header_that_differ_are_asked_about():
    with pytest.raises(CutlineError, match=r'"risk \(1\)" or "risk \(3\)".*line 3'):
        opened("risk,label,risk\n9,1,9\n6,0,5\n", score="risk")


def test_a_table_in_json_is_chosen_like_a_sheet():
    tables = {name: [{"score": score, "label": 1}] for name, score in (("a", 0.1), ("b", 0.2))}
    assert scores(json.dumps({"runs": tables}), sheet="runs.b") == [0.2]


def test_many_odd_scores_do_not_hide_a_third_label():
    rows = [*sampled(40), *((f"odd {n}", 1) for n in range(9)), *[(0.5, "maybe")] * 30]
    with pytest.raises(CutlineError, match=r'39 rows.*the label "maybe".*score .* 5 other rows'):
        opened(table("score,label", rows), **NAMED)


def test_rows_without_an_id_are_apart_and_groups_ignore_letter_case():
    rows = [
        (0.9, 1, "NA", "Male"),
        (0.2, 0, "NA", "MALE "),
        (0.3, 0, "null", "NA"),
        (0.4, 1, "", ""),
    ]
    cases = opened(table("score,label,doc,sex", rows), **NAMED, id="doc", group="sex").cases
    assert (cases.distinct_ids, cases.groups) == (None, ["Male", "Male", "NA", "(blank)"])


@pytest.mark.parametrize(
    ("encoding", "label"),
    [("cp1252", "légitime"), ("cp1250", "błąd"), ("cp1251", "мошенничество"), ("utf-16-le", "ok")],
)
@pytest.mark.parametrize("plain_rows", [1, 40_000])
def test_text_is_decoded_wherever_its_first_accent_is(encoding, label, plain_rows):
    text = "score;label\n" + "0,1;x\n" * plain_rows + f"0,9;{label}\n"
    assert opened(text.encode(encoding), positive=label).cases.positives.total == 1


def test_gzip_is_unpacked_and_titles_are_reported():
    reading = opened(gzip.compress(b"March\nscore,label\n0.9,1\n0.2,0\n"), "a.csv.gz")
    assert reading.cases.scores == [0.9, 0.2]
    assert reading.notes == ["Line 1, above the table, is not read."]


ROWS = "score,label,split,v\n0.9,1,test,1.1\n0.2,0,Test,1.1\n0.5,2,test,1.10\nbad,1,train,2\n"


def test_where_and_further_negatives(tmp_path):
    (path := tmp_path / "a.csv").write_text(ROWS)
    cases = read(path, **NAMED, where={"split": "test"}, negatives=[2])
    assert [case.truth for case in cases] == [True, False, False]
    assert how_read(cases.source) == (
        'Read "score" as the score and "label" as the true label ("1" is positive; "0" and "2" are'
        ' negative). Kept the rows where "split" is "test", and left 1 other row aside.'
    )
    assert len(read(path, **NAMED, where={"split": ["test", "train"], "v": 1.1})) == 2
    with pytest.raises(CutlineError, match=r'No row has "tset".*"train"'):
        read(path, **NAMED, where={"split": "tset"})
    with pytest.raises(CutlineError, match="both positive and negative"):
        read(path, **NAMED, negatives=[1])


def test_newer_data_may_hold_only_a_records_negative_labels():
    choice = {**NAMED, "positive": "bad", "negative": "fine", "negatives": ["unsure"]}
    assert opened("score,label\n0.1,fine\n0.4,unsure", **choice).cases.negatives.total == 2
    with pytest.raises(CutlineError, match="No row has the label"):
        opened("score,label\n0.1,fine\n0.9,awful", **choice)


def test_a_record_says_all_that_a_newer_file_must_match():
    content = "score,label,n,split\n0.1,0,2,test\n0.9,1,1,test"
    source = opened(content, sample_weight="n", where=[("split", "test")]).source
    assert how_a_record_reads(source).endswith(
        '"n" as the sampling weight. It keeps only the rows where "split" is "test".'
    )


TWO_AGENTS = table(
    "intent,old_answer,old_confidence,new_answer,new_confidence",
    [
        (intent, intent if right else "other", score, intent, score)
        for intent, (score, right) in zip(["card", "loan", "fee"] * 20, sampled(60), strict=True)
    ],
)


@pytest.mark.parametrize("model", ["old", "new"])
def test_a_label_of_many_classes_is_matched_with_the_scores_own_answers(model):
    reading = opened(TWO_AGENTS, score=f"{model}_confidence", label="intent")
    assert (reading.source.predicted, reading.doubts) == (f"{model}_answer", [])


def test_a_label_of_many_classes_still_decides_where_its_positive_is_given():
    sides = {"positive": "card", "negatives": ("loan", "fee")}
    assert not opened(TWO_AGENTS, score="old_confidence", label="intent", **sides).source.predicted


def test_one_models_scores_with_anothers_answers_are_doubted():
    reading = opened(TWO_AGENTS, score="new_confidence", label="intent", predicted="old_answer")
    assert reading.doubts == [
        'The answers for "new_confidence" are read from "old_answer".'
        ' Check that they should not be "new_answer".'
    ]
