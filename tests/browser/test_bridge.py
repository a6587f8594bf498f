"""The bridge, with the real worker and Python behind it."""

import pytest
from bare import run

HANG = """
    const hang = (options) => new Promise((held) => {
        const onTell = () => held({ call });
        const call = outcome(python.call("probe.hang", {}, { ...options, onTell }));
    });
"""


@pytest.fixture
def page(watched_page, bare_site):
    page = watched_page()
    page.goto(bare_site.url)
    return page


def script(page, body):
    """Run the body of an async function, once Python has all of the core."""
    run(page, "pass")
    return page.evaluate(f"outcome((async () => {{ {HANG} {body} }})())")["value"]


def test_nothing_is_fetched_until_the_first_call(page):
    assert page.evaluate("performance.getEntriesByType('resource').length") == 0
    page.evaluate("window.states = []; python.watch(({ state }) => states.push(state)); 0")
    run(page, "pass")
    assert page.evaluate("states") == ["idle", "loading", "ready"]


def test_data_and_bytes_go_both_ways_and_the_page_keeps_its_copy(page):
    assert script(
        page,
        """const bytes = new Uint8Array([1, 2, 3]);
        const back = await python.call("probe.echo", {}, { bytes });
        const data = await python.call("probe.echo", { value: { a: ["é", null] } });
        return [data, [...back], [...bytes]];
        """,
    ) == [{"a": ["é", None]}, [3, 2, 1], [1, 2, 3]]


def test_bad_input_names_its_field(page):
    error = page.evaluate("outcome(python.call('probe.refuse'))")
    assert (error["kind"], error["field"], error["message"]) == (
        "input",
        "fn_cost",
        "No such price.",
    )


def test_a_newer_call_replaces_a_waiting_one_in_its_own_lane_only(page):
    outcomes = script(
        page,
        """python.call("probe.echo");
        return Promise.all(["a", "b", "a"].map((lane, value) =>
            outcome(python.call("probe.echo", { value }, { lane }))));""",
    )
    assert [each.get("kind", each.get("value")) for each in outcomes] == ["replaced", 1, 2]


def test_other_calls_get_in_while_a_job_runs(page):
    assert script(
        page,
        """let progress;
        const onProgress = (news) => {
            if (!progress) python.call("probe.hold", { key: "go" });
            progress = news.share;
        };
        const result = await python.call("probe.until_released", { name: "go" }, { onProgress });
        return [result, progress];
        """,
    ) == ["go", 0.5]


@pytest.mark.parametrize(
    ("action", "kind"),
    [("control.abort()", "cancelled"), ("python.call('probe.echo', {}, { lane })", "replaced")],
)
def test_a_running_job_can_be_withdrawn_and_python_forgets_it(page, action, kind):
    error = script(
        page,
        f"""const control = new AbortController(), lane = "a";
        const options = {{ lane, signal: control.signal, onProgress: () => {action} }};
        return outcome(python.call("probe.until_released", {{ name: "never" }}, options));""",
    )
    assert error["kind"] == kind
    assert run(page, "from cutline.browser import worker; result = len(worker._jobs)") == {
        "value": 0
    }


def test_stop_ends_the_call_that_holds_python_and_the_others_still_finish(page):
    stopped, job, waiting = script(
        page,
        """let job;
        await new Promise((onProgress) => {
            job = python.call("probe.until_released", { name: "go" }, { onProgress });
        });
        const { call } = await hang();
        const waiting = python.call("probe.echo", { value: 7 });
        python.call("probe.hold", { key: "go" });
        python.stop();
        return Promise.all([call, job, waiting]);""",
    )
    assert (stopped["kind"], job, waiting) == ("stopped", "go", 7)


def test_a_spare_python_starts_while_a_call_holds_the_first_and_fetches_nothing(page):
    run(page, "pass")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    with page.expect_worker():
        script(page, "await hang({ timeLimit: 600_000 });")
    page.evaluate("python.stop()")
    assert run(page, "result = 1") == {"value": 1}
    assert [url for url in requests if url.startswith("http")] == []


def test_a_call_that_passes_its_time_limit_is_ended_and_not_run_again(page):
    ended = script(page, "return outcome(python.call('probe.hang', {}, { timeLimit: 500 }));")
    assert ended["kind"] == "timeout"
    assert run(page, "result = 1") == {"value": 1}


def test_what_python_lacks_is_provided_once_and_again_after_a_stop(page):
    assert script(
        page,
        """let times = 0;
        python.provide("k", () => python.call("probe.hold", { key: "k", value: ++times }));
        const recall = () => python.call("probe.recall", { key: "k" });
        const before = await Promise.all([recall(), recall()]);
        python.stop();
        return [...before, await recall()];""",
    ) == [1, 1, 2]


def test_a_provider_that_fails_fails_the_call(page):
    page.evaluate("python.provide('k', () => python.call('probe.refuse'))")
    assert page.evaluate("outcome(python.call('probe.recall', { key: 'k' }))")["kind"] == "input"


@pytest.mark.parametrize(
    "code",
    [
        "1 / 0",
        "result = float('nan')",
        "import os; os._exit(1)",
        "def f(n): return sum(map(f, [n]))\nimport sys; sys.setrecursionlimit(10**6); f(0)",
    ],
)
def test_after_a_crash_a_new_python_answers(watched_page, bare_site, code):
    page = watched_page(expected_errors=".*")  # Pyodide logs its own fatal errors.
    page.goto(bare_site.url)
    run(page, "import sys; sys.marked = True")
    assert run(page, code)["kind"] == "crashed"
    assert run(page, "import sys; result = hasattr(sys, 'marked')") == {"value": False}


def test_each_python_draws_its_own_random_numbers_and_tells_the_true_time(page):
    code = "import random, time; result = [random.random(), time.time()]"
    first, _ = run(page, code)["value"]
    page.evaluate("python.stop()")
    before = page.evaluate("Date.now() / 1000")
    second, now = run(page, code)["value"]
    assert first != second
    assert now >= before


def test_deep_recursion_is_a_python_error(page):
    code = "def f(): f()\ntry: f()\nexcept RecursionError: result = 'caught'"
    assert run(page, code) == {"value": "caught"}


@pytest.mark.parametrize(
    ("code", "value"),
    [
        ("result = b'\\x80'.decode('cp1252')", "€"),
        ("import xml.dom.minidom as m; result = m.parseString('<a/>').firstChild.tagName", "a"),
        ("try: import wave\nexcept BaseException: wave = None\nresult = bool(wave)", True),
        ("import python_calamine as c; result = c.CalamineError.__name__", "CalamineError"),
        (
            "import micropip; await micropip.install('chardet')\n"
            "import sys, importlib.util as u; result = bool(u.find_spec('chardet'))",
            True,
        ),
    ],
)
def test_a_bundled_module_loads_when_it_is_first_imported(page, code, value):
    assert run(page, code) == {"value": value}


def test_loading_reports_progress_and_the_modules_that_the_site_lacks(page):
    unknown, progress = script(
        page,
        """const progress = [];
        const names = ["chardet.enums", "math", "wave", "cutline", "torch"];
        return [await python.load(names, (news) => progress.push(news)), progress];""",
    )
    shares = [each["share"] for each in progress]
    assert unknown == ["torch"]
    assert shares == sorted(shares)
    assert (shares[0], shares[-1], progress[0]["label"]) == (0, 1, "Loading chardet")
