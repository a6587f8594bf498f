"""The bundled lessons state the known answers for their data, and their claims hold."""

import re

import pytest
from markupsafe import Markup

import cutline
from cutline_site import course
from cutline_site.lessons.model import Question
from cutline_site.paths import DATA


@pytest.fixture(scope="module")
def bundled():
    return course.load(DATA)


def words(bundled, path):
    """What a reader can see on a page, with every fold open."""
    body = next(page.body for page in bundled.pages if page.path == path)
    body = re.sub(r"<script.*?</script>", "", str(body), flags=re.DOTALL)
    return Markup(body).striptags()


FINDINGS = [
    "It has 2,000 findings, and 758 of them are real",
    "catches 562 real findings, misses 196 and raises 212 false alarms",
    "4 × 212 false alarms + 40 × 196 misses = 8,688 points",
    "0.50 212 196 72.6% 74.1% 0.50 ± 0.10 138 132 77.2% 78.0% 0.61 138 291 77.2% 61.6%",
    "It holds 311 findings",
    "cuts the cost from 8,688 to 6,454",
    "is 0.10, at 3,208 points. The agent catches 751 real findings and misses only 7",
    "recall is 99.1%. The queue fills with 732 false alarms, and precision falls to 50.6%",
    "from 0.09 to 0.52. It sends 770 findings to review and costs 2,508",
    "from 0.10 to 0.96. There the agent raises 2 false alarms and misses 666 real findings",
    "for 2,744 points. Precision is 97.9%, and recall is only 12.1%",
    "precision is about 67%",
]
TICKETS = [
    "1,000 test tickets with known answers. 80 are urgent",
    "15 urgent tickets wait in the normal queue. The model catches 65, so recall is 81.3%",
    "47 routine tickets are flagged. That is only 5.1% of them",
    "precision down to 58.0%",
    "112 flags × 1.2 ≈ 134 a week, and ÷ 7 ≈ 19 a day",
    "442 × 1.2 ≈ 530 a week, and ÷ 7 ≈ 76 a day",
    "0.00 1,000 0 2,000 0.30 442 1 914 0.50 112 15 674",
    "0.60 55 37 1,220 0.70 32 53 1,654 1.00 0 80 2,400",
    "0.40 228 7 666 39 0.42 198 7 606 34 0.45 163 11 656 28 0.50 112 15 674 19",
    "about 238 flags a week. Anything from 0.37 to 0.50",
    "the worst of those, 0.48, costs 696",
    "At 0.44, the model flags 174 tickets",
    "It misses 10 and costs 648",
    "2 and 15 7.5 flags 0.50 449 2 and 30 15 flags 0.42 606 4 and 60 15 flags 0.42 1,212",
    "1 and 30 30 flags 0.37 401",
    "2 ÷ 30, or about 7%. If a miss cost 60, that would be about 3%",
    "4% 0.50 388 1,200 8% 0.42 606 2,400 16% 0.37 918 4,800",
    "2 × 281 + 60 × 4 = 802 points",
    "337 flags a week, or 48 a day",
    "4 × 112 + 30 × 15 = 898 points",
    "0.50 costs 11% more than 0.42, and misses 8 more urgent tickets",
    "0.50 costs 1,124, against 802",
]


def test_the_first_lesson_states_the_known_answers(bundled):
    text = words(bundled, "which-mistake.html")
    assert [fact for fact in FINDINGS if fact not in text] == []


def test_the_second_lesson_states_the_known_answers(bundled):
    text = words(bundled, "thresholds-and-costs.html")
    assert [fact for fact in TICKETS if fact not in text] == []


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


def test_the_second_worksheet_does_not_name_the_threshold_that_it_asks_for(bundled):
    worksheet = words(bundled, "thresholds-and-costs-worksheet.html")
    assert "0.42" not in worksheet.partition("Do it in code")[0]
    assert "0.42" not in worksheet.partition("Check yourself")[2]
