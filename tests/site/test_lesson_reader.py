"""What an author writes, and what they are told when it is wrong."""

import re
from base64 import b64encode

import pytest

from cutline import CutlineError
from cutline_site import course

SCENARIO = (
    '[columns]\nscore = "s"\nlabel = "y"\npositive = "1"\n[settings]\nfp_cost = 1\nfn_cost = 5\n'
)


@pytest.fixture
def load(tmp_path):
    def write_and_load(text, **files):
        for name, content in {"one_md": text, **files}.items():
            path = tmp_path / ".".join(name.rsplit("_", 1))
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return course.load(tmp_path)

    return write_and_load


def body(loaded, kind="lesson"):
    return next(page.body for page in loaded.pages if page.kind == kind)


def test_numbers_read_as_people_write_them_in_prose(load):
    text = "# T\n\n{{ at(0.5).threshold }} {{ at(0.5, fn_cost=60).cost }} {{ at(0.5).recall }}"
    assert "<p>0.50 1,124 81.3%</p>" in body(load(text))


def test_numbers_are_plain_python_in_code(load):
    code = "x = {{ at(0.5, fn_cost=60).cost }}, {{ at(0.5).recall }}"
    lesson = load(f"# T\n\n::: cell\n```python\n{code}\n```\n:::").lessons[0]
    assert lesson.steps[0].tasks[0].code == "x = 1124, 0.8125"


def test_a_ratio_with_nothing_to_divide_by_reads_as_undefined(load):
    assert "<p>undefined</p>" in body(load("# T\n\n{{ at(1).precision }}"))


def test_a_lesson_shows_the_roc_curve_and_quotes_its_area(load):
    shown = body(load('# T\n\n{{ roc_area() }}\n\n::: explorer\npanels = ["roc"]\n:::'))
    assert "<p>0.957</p>" in shown
    assert "The area under the curve is 0.957." in shown


def test_answers_that_are_accepted_or_reviewed_have_no_roc_panel(load):
    with pytest.raises(CutlineError, match="“roc” panel has nothing to show"):
        load('# T\n\n::: explorer\npanels = ["roc"]\naccept_or_review = true\n:::')


def test_a_name_that_is_set_is_known_in_later_steps(load):
    assert "<p>606</p>" in body(load("# T\n\n{% set b = cheapest() %}\n\n## S\n\n{{ b.cost }}"))


def test_prose_follows_the_data(load):
    files = {"mine_toml": SCENARIO, "mine_csv": "s,y\n0.9,1\n0.4,0\n0.2,0\n"}
    text = "# T\n\nCost {{ at(0.3).cost }}."
    assert "Cost 1." in body(load(text, **files))
    assert "Cost 6." in body(load(text, mine_csv=files["mine_csv"] + "0.1,1\n"))


def test_html_in_a_lesson_stays_text_on_every_page(load):
    tag = "<img src=x onerror=y>"
    text = (
        f"# {tag}\n\n## {tag}\n\n::: question choice\n{tag}\n\n- [x] {tag}\n- [ ] b\n  {tag}\n:::"
    )
    for page in load(text).pages:
        assert "<img" not in page.body
        assert "&lt;img" in page.body


def test_windows_line_ends_and_a_byte_order_mark_are_read(load):
    text = "\ufeff# T\r\n\r\n::: teach\r\nminutes = 7\r\n:::\r\n"
    assert load(text).lessons[0].minutes == 7


def test_a_picture_travels_inside_the_page(load):
    loaded = load("# T\n\n![A dot](dot.png)", dot_png=b"dot")
    assert f'src="data:image/png;base64,{b64encode(b"dot").decode()}"' in body(loaded)


def test_notes_for_the_teacher_are_only_in_the_key(load):
    loaded = load("# T\n\n## S\n\n::: teach\nminutes = 3\n\nAsk the room.\n:::")
    assert [page.kind for page in loaded.pages if "Ask the room" in page.body] == ["key"]


def test_a_cell_keeps_its_id_when_its_code_changes_or_a_step_is_added(load):
    cell = "## S\n\n::: cell\n```python\n{}\n```\n:::\n"
    before = load("# T\n\n" + cell.format(1)).lessons[0].steps[-1].tasks[0]
    after = load("# T\n\n## New\n\nWords.\n\n" + cell.format(2)).lessons[0].steps[-1].tasks[0]
    assert before.id == after.id


def test_a_course_opens_on_its_own_scenario_and_may_use_a_bundled_one(load):
    text = '# T\n\n::: lesson\nscenario = "findings"\n:::'
    loaded = load(text, mine_toml=SCENARIO, mine_csv="s,y\n0.9,1\n0.4,0\n")
    assert loaded.home == ["mine"]
    assert list(loaded.scenarios) == ["mine", "findings"]


def test_lessons_follow_the_given_order_and_a_readme_is_no_lesson(load):
    loaded = load("# 1", two_md="# 2", a_md="# A", README_md="Hi", course_toml='lessons = ["two"]')
    assert [lesson.name for lesson in loaded.lessons] == ["two", "a", "one"]


@pytest.mark.parametrize(
    ("address", "folder"),
    [("", "gh-pages"), (".git", "gh-pages"), ("/tree/main/site/", "main/site")],
)
def test_a_repository_gives_links_to_colab_kaggle_and_github(load, address, folder):
    page = body(load("# T", course_toml=f'repository = "https://github.com/me/c{address}"'))
    notebook = f"me/c/blob/{folder}/one-exercises.ipynb"
    assert f'href="https://colab.research.google.com/github/{notebook}"' in page
    assert (
        f'href="https://www.kaggle.com/kernels/welcome?src=https://github.com/{notebook}"' in page
    )
    assert f'href="https://github.com/{notebook}"' in page


def test_without_a_repository_there_are_no_such_links(load):
    assert "Colab" not in body(load("# T"))


# Each of these follows a title and a blank line, so its first line is line 3.
GUESS = "::: question guess\nWhere?\n---\nThere.\n:::\n"
MISTAKES = [
    ("Fine.\n{{ best.cost }}", 4, "'best' is undefined"),
    ("Fine.\n\n{{ at(0.5).costs }}", 5, "no “costs” here. There is: cost,"),
    ("{{ at(0.5) }}", 3, "Say which number"),
    ("{{ settings.review_cost }}", 3, "neither a number nor words"),
    ("Fine.\n{{ at(0.5 }}", 4, "unexpected '}'"),
    ("{{ 1 / 0 }}", 3, "division by zero"),
    ("{% for t in [1, 2, 3] %}\n{{ t }}\n{% endfor %}\n{{ nope }}", 6, "'nope' is undefined"),
    ("{{ cheapest(fn_cots=1).cost }}", 3, "Did you mean “fn_cost”?"),
    ("{{ cheapest(fn_cost=-1).cost }}", 3, "0 or more"),
    ("::: explorr\n:::", 3, "Did you mean “explorer”?"),
    ("::: explorer\n\n::: teach\n:::", 3, "not closed"),
    ("::: explorer", 3, "not closed"),
    ("Words.\n\n:::\n", 5, "closes nothing"),
    ("::: explorer curve\n:::", 3, "options on the lines below"),
    ('::: explorer\nthreshold = 0.5\npanels = ["curv"]\n:::', 5, "Did you mean “curve”?"),
    ("::: explorer\nthreshold = 0.5\nfn_cost = -3\n:::", 5, "the cost of a miss"),
    ("::: explorer\nthreshold = 0.5\npanels = curve\n:::", 5, "double quotes"),
    ('::: explorer\npanels = "curve"\n:::', 4, "a list in square brackets"),
    ("::: explorer\nrates = [4, 8]\n:::", 4, "a share between 0 and 1"),
    ("::: explorer\nthreshold = 0.5\n\nfn_cost = 3\n:::", 6, "only options"),
    ("::: explorer\n:::\n\n::: explorer\n:::", 6, "one explorer or figure"),
    ("::: teach\nminute = 3\n:::", 4, "Did you mean “minutes”?"),
    ('::: lesson\nscenario = "ticket"\n:::', 4, "Did you mean “tickets”?"),
    ("Words.\n\n::: lesson\n:::", 5, "straight after the title"),
    ("# Again", 3, "one title"),
    ("::: question\nWhy?\n:::", 3, "choice, number, text, guess or cases"),
    ("::: question choice\nWhy?\n\n- [ ] a\n- [ ] b\n:::", 3, "Mark the right answer"),
    ("::: question number\nHow many?\n\n- [x] many\n:::", 6, "“many” is not a number"),
    ("::: question number\nHow many?\n\n- [x] 48\n- [ ] 48.2\n:::", 3, "same as the right one"),
    ("::: question number\nHow many?\n\n- [x] 1\n---\nSo.\n{{ x }}\n:::", 9, "'x' is undefined"),
    ("::: question text\nWhy?\n:::", 3, "a model answer"),
    ("::: question text\npredict = true\n\nWhy?\n---\nSo.\n:::", 3, "needs an explorer"),
    (GUESS, 3, "needs an explorer"),
    (f'::: explorer\npanels = ["scores"]\n:::\n{GUESS}', 6, "needs the “curve” panel"),
    (f"::: explorer\n:::\n{GUESS}{GUESS}", 10, "An earlier prediction"),
    ("::: explorer\n:::\n::: question guess\nfn_cost = 30\n\nA?\n---\nB.\n:::", 6, "as it is"),
    ("::: explorer\n:::\n::: question guess\nfn_cost = -1\n\nA?\n---\nB.\n:::", 6, "0 or more"),
    ("::: question guess\nWhere?\n:::", 3, "then an explanation"),
    ("::: question cases\nrows = [0]\n\nA?\n---\nB.\n:::", 4, "from 1 to 1,000"),
    ("::: question cases\nrows = [24, 24]\n\nA?\n---\nB.\n:::", 4, "different rows"),
    ("::: question cases\nrows = [1]\n\nA?\n---\nB.\n:::", 4, "needs words to read"),
    ("::: cell\nWords.\n:::", 3, "starting code"),
    ("::: cell\n```py\n1\n```\n:::", 4, "one fence each of"),
    ("::: cell\n```python\n```\n```python check\nassert x\n```\n:::", 3, "solution"),
    ("::: cell\n```python\n```\n```python solution\n1\nx = (\n```\n:::", 8, "Not valid Python"),
    ('::: cell\nid = "a"\n\n```python\n```\n:::\n' * 2, 9, "used once"),
    ("::: reveal\nWords.\n:::", 3, "a title"),
    ("Fine.\n[Go](set:threshold=0.3)", 4, "needs an explorer"),
    ("::: explorer\n:::\n[Go](set:treshold=0.3)", 5, "Did you mean “threshold”?"),
    ("::: explorer\n:::\n[Go](set:threshold=low)", 5, "Write this link as"),
    ("Fine.\n[Next](two.md)", 4, "no lesson “two”"),
    ("::: question number\nHow many?\n\n- [x] 0,5\n:::", 6, "decimals with a point"),
    ("::: question choice\nWhy?\n\n- [x] a\n- [] b\n- [ ] c\n:::", 7, "Begin an answer"),
    ("::: question choice\nWhy?\n\n- [x] a\n- b\n- [ ] c\n:::", 7, "Begin an answer"),
    ("::: question choice\nWhy?\n\n+ [ ] a\n- [x] b\n- [ ] c\n:::", 6, "Begin an answer"),
    ("::: question text\ntp = 5\n\nWhy?\n---\nSo.\n:::", 4, "put a blank line before it"),
    ("::: explorer\nthreshold = 0.5\nband = 0.1\n:::", 5, "needs a review_cost"),
    ("::: explorer\n:::\n[Go](set:band=0.1)", 5, "needs a review_cost"),
    ("{{ at(0.5, band=0.1).cost }}", 3, "needs a review_cost"),
    ("::: explorer\n:::\n[A](set:threshold=0.5)\n[B](set:threshold=50)", 6, "from 0 to 1"),
    ("::: explorer\nthreshold = 50\n:::", 4, "does not fit the scores"),
    ("::: explorer\n:::\n[Go](set:fn_cost=0,5)", 5, "Write this link as"),
    ("::: explorer\nmin_recall = 95\n:::", 4, "Write 95% as 0.95"),
    ('::: explorer\nthreshold = 0.5\nscenario = "spom"\n:::', 5, "Did you mean “spam”?"),
    ('::: explorer\nscenario = "spam"\npanels = ["cases"]\n:::', 5, "needs a text"),
    ("Fine.\n[Data](gone.csv)", 4, "“gone.csv” is not a file"),
    ("![A dot](dot.png)", 3, "“dot.png” is not"),
]


@pytest.mark.parametrize(("text", "line", "cause"), MISTAKES)
def test_a_mistake_names_its_file_line_and_cause(load, text, line, cause):
    with pytest.raises(CutlineError, match=rf"one\.md, line {line}: .*{re.escape(cause)}"):
        load(f"# Title\n\n{text}")


@pytest.mark.parametrize(
    ("text", "files", "message"),
    [
        ("No title.", {}, "one.md, line 1: Begin the lesson with its title"),
        (b"# T\n\ncaf\xe9", {}, "one.md, line 3: Save this file as UTF-8"),
        ("# T", {"index_md": "# T"}, "index.md: the site needs this name"),
        ("# T", {"course_toml": '\nlessons = ["on"]'}, "course.toml, line 2: There is no lesson"),
        ("# T", {"course_toml": 'home = ["x"]'}, "course.toml, line 1: There is no scenario"),
        ("# T", {"course_toml": 'repository = "me/c"'}, "course.toml, line 1: Give the GitHub"),
    ],
)
def test_a_mistake_in_the_folder_names_its_file(load, text, files, message):
    with pytest.raises(CutlineError, match=re.escape(message)):
        load(text, **files)


@pytest.mark.parametrize("prompt", ["TP = 5", "TP = 5 and FP = 2. Why?", "recall = 5 of 8. Why?"])
def test_a_prompt_may_begin_like_an_option(load, prompt):
    assert f"<p>{prompt}</p>" in body(load(f"# T\n\n::: question text\n{prompt}\n---\nSo.\n:::"))


def test_a_term_of_the_cost_names_the_counts_that_it_lights(load):
    page = body(load("# T\n\n[Checks](as:flags) of [late](as:positive) parcels"))
    assert '<span class="term term-flags" data-counts="tp fp">Checks</span>' in page
    assert '<span class="class-name positive">late</span>' in page


def test_cases_decided_by_hand_are_priced_by_their_amounts_and_stay_text(load):
    scenario = SCENARIO.replace("[settings]", 'text = "t"\namount = "a"\n[settings]')
    loaded = load(
        "# T\n\n::: question cases\nrows = [2, 1]\n\nDecide.\n---\nSo.\n:::",
        mine_toml=scenario,
        mine_csv="s,y,a,t\n0.9,1,20,<b>A|$5</b>\n0.4,0,7,Fine\n",
    )
    assert loaded.lessons[0].steps[0].tasks[0].hand.totals == {
        "pass, pass": "1 × 0 false alarms + 5 × 20 missed = 100",
        "pass, flag": "1 × 0 false alarms + 5 × 0 missed = 0",
        "flag, pass": "1 × 1 false alarm + 5 × 20 missed = 101",
        "flag, flag": "1 × 1 false alarm + 5 × 0 missed = 1",
    }
    for kind in ("lesson", "worksheet"):
        assert "&lt;b&gt;A|$5&lt;/b&gt;" in body(loaded, kind)
    assert rb"\\<b\\>A\\|\\$5" in loaded.files["one-exercises.ipynb"]


def test_words_can_be_for_the_page_or_the_notebooks_alone(load):
    loaded = load("# T\n\n[Press **Play**.](only:page)[Read on.](only:notebook) Then think.")
    assert "<p>Press <strong>Play</strong>. Then think.</p>" in body(loaded)
    assert b'"Read on. Then think."' in loaded.files["one-exercises.ipynb"]
    with pytest.raises(CutlineError, match=r"line 3: .*Did you mean “page”"):
        load("# T\n\n[Press](only:pages)")


def test_a_quoted_row_stays_text_and_a_group_is_counted_alone(load):
    scenario = SCENARIO.replace("[settings]", 'text = "t"\ngroup = "g"\n[settings]')
    files = {"mine_toml": scenario, "mine_csv": "s,y,g,t\n0.9,1,a,*A* [b](c)\n0.6,0,b,D\n"}
    said = "{{ row(1).text }} {{ at(0.5, group='a').fp }} {{ at(0.5, group='b').fp }}"
    assert "<p>*A* [b](c) 0 1</p>" in body(load(f"# T\n\n{said}", **files))
    for wrong, cause in [("row(3).text", "from 1 to 2"), ("at(0.5, group='z')", "no group “z”")]:
        with pytest.raises(CutlineError, match=cause):
            load(f"# T\n\n{{{{ {wrong} }}}}")


def test_a_linked_file_travels_inside_the_page(load):
    page = body(load("# T\n\n[Data](d.csv) [Home](index.html#v=1)", d_csv="a,b"))
    assert f'base64,{b64encode(b"a,b").decode()}" download="d.csv"' in page
    assert 'href="index.html#v=1"' in page


def test_a_band_needs_no_price_where_no_cost_is_shown(load):
    explorer = '::: explorer\npanels = ["scores"]\nband = 0.1\n:::'
    assert "<p>0.40 to 0.60</p>" in body(load("# T\n\n{{ at(0.5, band=0.1).band }}\n" + explorer))


def test_a_blank_score_names_the_data_file_and_its_line(load):
    with pytest.raises(CutlineError, match=r"mine\.csv: .*Line 3 has no score\. Correct or"):
        load("# T", mine_toml=SCENARIO, mine_csv="s,y\n0.9,1\n,0\n0.2,0\n")


def test_a_step_follows_its_explorer_s_scenario(load):
    cost = "Cost {{ at(0.5).cost }}.\n\n"
    explorer = '::: explorer\nscenario = "findings"\n:::\n[Band](set:band=0.1)\n'
    loaded = load(f"# T\n\n## A\n\n{cost}{explorer}\n## B\n\n{cost}")
    assert re.findall(r"<p>Cost ([\d,]+)\.", body(loaded)) == ["8,688", "674"]
    assert '"scenario":"findings"' in body(loaded)
    assert list(loaded.scenarios) == ["tickets", "findings"]


def test_formulas_are_mathml_on_pages_and_tex_in_notebooks(load):
    question = "::: question text\nIs $x^2$ $5 or $10?\n\n$$\n\\text{<b>} < 1\n$$\n---\nNo.\n:::"
    loaded = load(f"# T\n\n{question}", course_toml="maths = true")
    for page in (body(loaded, kind) for kind in ("lesson", "worksheet", "key")):
        assert "<msup><mi>x</mi><mn>2</mn></msup></mrow></math> $5 or $10?" in page
        assert "<mtext>&lt;b&gt;</mtext><mo>&lt;</mo>" in page
    assert "Is $x^2$ $5 or $10?" in body(loaded, "overview")
    assert rb"Is $x^2$ \\$5 or \\$10?" in loaded.files["one-exercises.ipynb"]


def test_a_formula_may_hold_a_percentage_from_an_expression(load):
    loaded = load("# T\n\n$r = {{ at(0.5).recall }}$", course_toml="maths = true")
    assert "<mn>81.3</mn><mi>%</mi>" in body(loaded)
    assert rb"$r = 81.3\\%$" in loaded.files["one-exercises.ipynb"]


@pytest.mark.parametrize(
    "tex",
    ["x^", r"\frac{1}", r"\frac{1}{2", r"\foo", "x % y", r"\href{a}{b}", r"\begin{a}x\end{a}"],
)
def test_bad_tex_names_its_line(load, tex):
    with pytest.raises(CutlineError, match=r"one\.md, line 4: The formula"):
        load(f"# T\n\nFine: $y$.\nNot: ${tex}$.", course_toml="maths = true")


def test_without_maths_a_formula_gets_a_warning_and_prices_do_not(load):
    loaded = load("# T\n\n$5 or $10, `$a^b$`\n\n$x^2$")
    (warning,) = loaded.lessons[0].warnings
    assert "one.md, line 5: $x^2$ is shown as text" in warning
    assert "<p>$x^2$</p>" in body(loaded)


def test_a_style_sheet_cannot_end_its_element_or_load_a_file(load):
    assert "</style" not in load("# T", course_css='a::after { content: "</style>" }').style
    with pytest.raises(CutlineError, match=r"course\.css, line 2: A page loads no"):
        load("# T", course_css="/* url(a) */\na { background: url('a.png') }")


def test_an_empty_folder_is_refused(tmp_path):
    with pytest.raises(CutlineError, match="holds no lesson"):
        course.load(tmp_path)
