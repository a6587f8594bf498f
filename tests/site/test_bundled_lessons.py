"""The bundled lessons teach all that they set out to, with the known answers for their data."""

import re

import pytest
from markupsafe import Markup

import cutline
from cutline_site import course
from cutline_site.lessons.model import Cell, Question
from cutline_site.paths import DATA

FIRST, SECOND, THIRD = "which-mistake", "thresholds-and-costs", "calibration-and-slices"


@pytest.fixture(scope="module")
def bundled():
    return course.load(DATA)


def html(bundled, path):
    body = next(page.body for page in bundled.pages if page.path == path)
    return re.sub(r"<script.*?</script>", "", str(body), flags=re.DOTALL)


def words(bundled, path):
    """What a reader can see on a page, with every fold open."""
    return Markup(html(bundled, path)).striptags()


def in_view(bundled, path):
    """What a reader sees with every fold closed."""
    return Markup(re.sub(r"(?s)<details.*?</details>", "", html(bundled, path))).striptags()


def lesson_named(bundled, name):
    return next(lesson for lesson in bundled.lessons if lesson.name == name)


# What each lesson must say where no fold hides it, in this order.
IN_VIEW = {
    FIRST: [
        "Here are five synthetic findings",
        "An agent can act when it should not",
        "Which mistake is worse there?",
        "A golden set is a sample of real cases",
        "It has 2,000 findings, and 758 of them are real",
        "4 × 212 false alarms + 40 × 196 misses = 8,688 points",
        "catches 562 real findings, misses 196 and raises 212 false alarms",
        "replace each None with the right formula",
        "A higher threshold gives up recall to gain precision",
        "0.50 212 196 72.6% 74.1% 8,688 0.10 732 7 50.6% 99.1% 3,208",
        "catches 751 real findings and misses only 7",
        "it is the right deal",
        "for 2 points each",
        "It holds 311 findings",
        "0.40 to 0.60 138 132 77.2% 78.0% 6,454 0.61 138 291 77.2% 61.6%",
        "2 × 311 reviews = 6,454 points, a saving of 2,234",
        "How many reviews is that a week?",
        "from 0.09 to 0.52. It sends 770 findings to review, leaves 192 false alarms and 5 misses",
        "costs 2,508",
        "A false alarm now costs 40 points, and a miss costs 4",
        "Cost decides",
        "Count them in reviews, and add their price",
        "Wilson intervals",
        "Grow the sample from 50 findings to 2,000",
        "Raise the threshold Usually rises Falls Acting wrongly is expensive: refunds",
        "Lower the threshold Usually falls Rises Missing is expensive: security",
        "Open a band Rises Holds A review is cheaper than either mistake",
        "Grow the golden set Same, but surer Same, but surer Always",
        "A fraud agent catches 98% of all fraud",
        "Is that a good fraud agent?",
    ],
    SECOND: [
        "A model supplies scores. People choose the threshold",
        "fraud, moderation, screening and spam. You need a calculator",
        "About 45 minutes",
        "The team is fictional, and its tickets are synthetic",
        "1,000 test tickets with known answers. 80 are urgent",
        "15 urgent tickets wait. The model catches 65, so recall is 81.3%",
        "47 routine tickets are flagged. That is only 5.1% of them",
        "precision down to 58.0%",
        "× 1.2 for a week ÷ 7 for a day 0.30 1 442 530 76 0.50 15 112 134 19 0.70 53 32 38 5",
        "is free: it takes no work and does no harm",
        "cost = cflag×flagged + cmiss×missed In words: the price of a flag times",
        "2 × 112 + 30 × 15 = 674 points",
        "The left side is gentle",
        "The right side is steep",
        "The floor is wide and bumpy",
        "With only 80 urgent tickets",
        "2 × flagged 30 × missed Cost",
        "0.00 2 × 1,000 = 2,000 30 × 0 = 0 2,000",
        "0.30 2 × 442 = 884 30 × 1 = 30 914",
        "0.50 2 × 112 = 224 30 × 15 = 450 674",
        "0.60 2 × 55 = 110 30 × 37 = 1,110 1,220",
        "0.70 2 × 32 = 64 30 × 53 = 1,590 1,654",
        "1.00 2 × 0 = 0 30 × 80 = 2,400 2,400",
        "0.40 228 7 666 39 0.42 198 7 606 34 0.45 163 11 656 28 0.50 112 15 674 19",
        "0.40 to 0.42. 30 fewer flags save 60 points. Nothing more is missed",
        "0.42 to 0.45. 35 fewer flags save 70 points. But 4 more misses cost 120",
        "0.45 to 0.50. 51 fewer flags save 102 points. But 4 more misses cost 120",
        "about 238 flags a week. Anything from 0.37 to 0.50 is nearly as good, and costs 696",
        "no more than 30 flags a day?",
        "a recall of at least 95%",
        "2 ÷ 30, or about 7%. If a miss cost 60, that would be about 3%",
        "4% 0.50 388 1,200 8% 0.42 606 2,400 16% 0.37 918 4,800",
        "watch the base rate after release",
        "A miss now costs 60 points",
        "read the flags a day",
        "so a flag costs 4",
        "read the flags a day",
        "scikit-learn can do the search",
        "Card fraud. A missed fraud costs",
        "Content moderation. A fixed staff",
        "Medical screening. A test must",
        "Spam filters. A lost letter",
        "Then make a miss cost 60, and run it again",
        "Symptom.",
        "Cause.",
        "0.50 costs 11% more than 0.42, and misses 8 more urgent tickets",
        "within the noise",
        "0.50 costs 1,124, against 802",
        "Fix.",
        *("Prices", "Base rate", "Workload limit", "Curve", "Good range", "Check again"),
        "Why can recall never fall",
        "Urgent tickets fall to 4%",
        "A colleague insists on exactly",
        "The next lesson, Calibration and slices",
        "See how far these scores are from chances",
        "See whether one threshold treats all groups alike",
    ],
    THIRD: [
        "An agent is a program",
        "its confidence: a score from 0 to 1",
        "You can accept an answer, and nobody checks it. Or a person can review it, for 1 point",
        "each label: the queue that people chose",
        "3,080 labelled messages. They come from BANKING77",
        "Our prices are made up",
        "My transfer is pending. pending transfer balance not updated after bank transfer",
        "That is only our reading",
        "We keep every label as they gave it",
        "more than a 90% chance",
        "To check calibration",
        "373 answers have a confidence from 0.40 to 0.50. Of these, 342 are right",
        "mean confidence is 50.8%. Yet 2,701 of its 3,080 answers are right, which is 87.7%",
        "mean confidence is 95.7%. But only 86.4%",
        "logistic 183 1 2,907 bayes 2,718 221 2,572",
        "Bayes gets 2,661 right",
        "an interval: a range that",
        "That share is the area under the ROC curve",
        "Logistic gets 0.847, and bayes gets 0.893",
        "cheaper by 229 points, give or take about 180",
        "Logistic costs 724, and bayes costs 774",
        "cheaper by 50 points, give or take about 71",
        "A slice is a part of the data",
        "Short 929 629 31 Long 486 210 3",
        "Short 929 458 9 Long 486 407 11",
        "a promise: a limit that will hold on new messages",
        "It accepts 2,326 answers, and 116 are wrong",
        "It accepts 2,153 answers, and 89 are wrong",
        "100 4 1.6% to 9.8% No 500 20 2.6% to 6.1% No 4,000 160 3.4% to 4.7% Yes",
        "What to keep",
        "accepted there 0.405987 0.999567 Cost there 1,713 1,484",
    ],
}
FOLDED = {
    FIRST: [
        "lowest point is 0.10, at 3,208 points",
        "from 0.10 to 0.96. There the agent raises 2 false alarms and misses 666 real findings",
        "for 2,744 points. Precision is 97.9%, and recall is only 12.1%",
        "precision is about 67%",
    ],
    SECOND: [
        "lowest point is 0.42, at 606 points",
        "At 0.44, the model flags 174 tickets",
        "It misses 10 and costs 648",
        "At 0.37, recall is 95.0% and the cost is 682",
        "These are not, so Mei finds the threshold by counting",
        "2 × 281 + 60 × 4 = 802 points",
        "337 flags a week, or 48 a day",
        "4 × 112 + 30 × 15 = 898 points",
        "2 15 7.5 flags 0.50 449 4 30 7.5 flags 0.50 898",
        "2 30 15 flags 0.42 606 4 60 15 flags 0.42 1,212",
        "1 30 30 flags 0.37 401 2 60 30 flags 0.37 802",
    ],
    THIRD: [
        "accepts 1,917 answers, and 55 are wrong. The cost is 1,713 points",
        "342 ÷ 373 = 91.7%",
        "31 ÷ 55 = 56.4%",
        "(2,026 against 1,917), and fewer of them are wrong (43 against 55)",
        "2,326 − 2,153 = 173 more reviews",
    ],
}


@pytest.mark.parametrize("name", IN_VIEW)
def test_a_lesson_makes_each_point_in_view_and_in_order(bundled, name):
    rest = in_view(bundled, f"{name}.html")
    for point in IN_VIEW[name]:
        assert point in rest
        rest = rest.partition(point)[2]


@pytest.mark.parametrize("name", FOLDED)
def test_a_lesson_s_answers_are_the_known_ones(bundled, name):
    text = words(bundled, f"{name}.html")
    assert [fact for fact in FOLDED[name] if fact not in text] == []


@pytest.mark.parametrize("name", IN_VIEW)
def test_five_cases_come_before_any_chart_and_code_in_the_first_third(bundled, name):
    lesson = lesson_named(bundled, name)
    assert len(lesson.steps[0].tasks[0].hand.cases) == 5
    assert not lesson.steps[0].explorer
    tasks = [task for step in lesson.steps for task in step.tasks]
    cell = next(task for task in tasks if isinstance(task, Cell))
    assert cell.code.startswith("def cost(")
    assert lesson.number(cell) <= len(tasks) / 3
    predictions = {task.kind for task in tasks if isinstance(task, Question) and task.predict}
    assert predictions == ({"guess", "choice"} if name == THIRD else {"guess"})


def test_going_low_a_band_and_the_swap_share_one_figure(bundled):
    [step] = [step for step in lesson_named(bundled, FIRST).steps if "experiment" in step.id]
    assert {"sweep", "curve", "measures"} <= set(step.explorer.panels)
    assert step.tasks[-1].changes == {"fp_cost": 40, "fn_cost": 4, "band": 0}


def test_one_figure_has_it_all_and_both_practices_have_steps_and_flags_a_day(bundled):
    steps = [step for step in lesson_named(bundled, SECOND).steps if step.explorer]
    everything = {"scores", "matrix", "measures", "prices", "curve"}
    assert any(everything <= set(step.explorer.panels) for step in steps)
    for practice in steps[-2:]:
        assert "<ol>" in practice.parts[0].html
        assert "measures" in practice.explorer.panels
        assert [task.kind for task in practice.tasks] == ["guess", "number", "number", "text"]


@pytest.mark.parametrize(
    ("name", "guess", "answers"),
    [
        (FIRST, "guess-the-valley", ["3,208", "threshold is 0.10"]),
        (FIRST, "guess-after-the-swap", ["2,744", "to 0.96", "is 0.96"]),
        (SECOND, "guess-the-valley", ["606", "0.42"]),
        (SECOND, "guess-when-a-miss-costs-more", ["802"]),
        (SECOND, "guess-when-a-flag-costs-more", ["898"]),
        (THIRD, "guess-the-line", ["1,713", "0.4059"]),
        (THIRD, "which-is-cheaper", ["229 points"]),
    ],
)
def test_nothing_before_a_guess_gives_its_answer(bundled, name, guess, answers):
    before, found, _ = html(bundled, f"{name}.html").partition(f'id="{name}--{guess}"')
    assert found
    # An explorer's tables of counts name every threshold, so they single none out.
    told = Markup(re.sub(r"(?s)<div[^>]* data-table=.*?</div>", "", before)).striptags()
    assert [answer for answer in answers if answer in told] == []


def test_what_the_lessons_say_of_their_five_cases_is_true(bundled):
    findings, tickets, messages = (
        lesson.steps[0].tasks[0].hand.cases for lesson in bundled.lessons
    )
    for cases in (findings, tickets):
        assert [case.score for case in cases] == sorted(case.score for case in cases)
        assert [case.is_positive for case in cases] == [False, True, False, False, True]
    assert tickets[3].text.startswith("URGENT")
    assert [(case.score, case.is_positive) for case in messages[1::2]] == [
        ("0.11", True),
        ("0.73", False),
    ]


def test_the_third_lesson_quotes_the_two_surest_mistakes_first(bundled):
    wrong = [case for case in bundled.scenarios["banking"].cases if not case.truth]
    surest = sorted(wrong, key=lambda case: -case.score)[:5]
    table = html(bundled, f"{THIRD}.html").partition("surest mistakes.")[2].partition("</table>")[0]
    quoted = re.findall(r"<tr>\s*<td>(.*?)</td>", table)
    assert quoted == [surest[place].text for place in (0, 1, 4)]


def test_the_data_s_credit_and_licence_are_on_all_that_holds_its_messages(bundled):
    texts = [words(bundled, f"{THIRD}{kind}.html") for kind in ("", "-worksheet", "-key")]
    texts += [
        bundled.files[f"{THIRD}-{kind}.ipynb"].decode() for kind in ("exercises", "solutions")
    ]
    for text in texts:
        assert text.count("Iñigo Casanueva") == 1
        assert "creativecommons.org/licenses/by/4.0" in text
        assert "Changes: white space is tidied" in text


def test_the_second_model_shares_the_file_and_prices_and_is_not_on_the_home_page(bundled):
    logistic, bayes = bundled.scenarios["banking"], bundled.scenarios["banking-bayes"]
    assert bayes.asset == logistic.asset == "banking.csv"
    assert bayes.settings | {"threshold": 0} == logistic.settings | {"threshold": 0}
    assert bayes.name not in bundled.home


def test_a_worksheet_has_the_agent_s_answers_and_only_the_key_has_the_labels(bundled):
    worksheet = words(bundled, f"{THIRD}-worksheet.html")
    assert (
        "Can I have a refund? The agent’s answer: Refund not showing up0.73ReviewAccept"
        in worksheet
    )
    assert "request refund" not in worksheet
    key = words(bundled, f"{THIRD}-key.html")
    assert "0.73 Wrong answer The label: request refundReviewed: 1 pointAccepted: 10 points" in key


def test_what_the_second_lesson_says_of_the_curve_s_shape_is_true(bundled):
    tickets = bundled.scenarios["tickets"]

    def cost(hundredths):
        settings = tickets.settings | {"threshold": hundredths / 100}
        return cutline.analyze(tickets.cases, **settings).current.cost

    assert max(range(37, 51), key=cost) == 48
    assert cost(27) - cost(37) < cost(60) - cost(50), "the left side should be the gentler"


def test_the_plan_in_each_key_fills_45_minutes(bundled):
    for lesson in bundled.lessons:
        key = words(bundled, f"{lesson.name}-key.html")
        assert "A plan for 45 minutes" in key
        assert " to 45 " in key


def test_a_worksheet_asks_every_question_and_only_the_key_answers_them(bundled):
    for lesson in bundled.lessons:
        worksheet = words(bundled, f"{lesson.name}-worksheet.html")
        key = words(bundled, f"{lesson.name}-key.html")
        questions = [t for step in lesson.steps for t in step.tasks if isinstance(t, Question)]
        assert questions
        for question in questions:
            asked = f"{lesson.number(question)}. {question.prompt.html.striptags()}"
            assert asked in worksheet
            assert asked in key
            assert question.explanation.html.striptags() in key
            assert question.explanation.html.striptags() not in worksheet


@pytest.mark.parametrize(
    ("name", "answers"),
    [(FIRST, ["0.10", "0.96"]), (SECOND, ["0.42", "0.44", "0.37"]), (THIRD, ["0.4059"])],
)
def test_a_worksheet_does_not_name_the_thresholds_that_it_asks_for(bundled, name, answers):
    axis = r'(?s)<p class="handout-axis">.*?</p>'
    worksheet = Markup(re.sub(axis, "", html(bundled, f"{name}-worksheet.html"))).striptags()
    assert [answer for answer in answers if answer in worksheet] == []


def test_a_worksheet_has_the_five_cases_and_only_the_key_has_their_truth(bundled):
    worksheet = words(bundled, f"{SECOND}-worksheet.html")
    assert "Is it normal that no orders came in since Friday?0.38" in worksheet
    assert "Routine ticket" not in worksheet
    assert "0.38 Urgent ticketMiss: 30 pointsCaught: 2 points" in words(
        bundled, f"{SECOND}-key.html"
    )
