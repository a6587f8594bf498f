"""Opening a user's own file in the page."""

import gzip

import pytest
from browsing import axe
from cells import Cell
from exploring import box, open_home, press, text, unfold
from known_files import CELLS, KNOWN
from opening import pick, use
from playwright.sync_api import expect

SMALL = "score,label\n0.9,1\n0.7,0\n0.6,1\n0.2,0\n"
HOSTILE = "<img src=x onerror=alert(1)>"


@pytest.mark.parametrize(("name", "score", "label", "positive", "threshold", "counts"), KNOWN)
def test_real_files_give_their_known_counts(
    page, real_files, name, score, label, positive, threshold, counts
):
    open_home(page).get_by_label("Open a golden set").set_input_files(real_files / name)
    page.get_by_label("Score column").select_option(score)
    page.get_by_label("Label column").select_option(label)
    expect(page.get_by_role("dialog")).to_contain_text(" among ", timeout=120_000)
    page.get_by_label("Positive value").select_option(positive)
    if "nfl" in name:
        press(page, "Use this file")
        expect(page.get_by_role("alert")).to_contain_text("Tick the box")
        page.get_by_label("Go on without the 7 rows").check()
    use(page)
    box(page, "Exact threshold").fill(threshold)
    for cell, count in zip(CELLS, counts, strict=True):
        expect(text(page, cell)).to_have_text(f"{count:,}")
    expect(text(page, "finding")).to_contain_text("The cheapest")
    expect(text(page, "left_out")).to_have_text(
        "7 rows of the file left out." if "nfl" in name else ""
    )


def test_a_file_can_be_dropped_or_pasted(page):
    open_home(page)
    page.evaluate(
        """(content) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([content], "dropped.csv"));
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        SMALL,
    )
    expect(page.get_by_role("dialog")).to_contain_text("2 positive cases among 4.")
    axe(page)
    use(page)
    expect(text(page, "finding")).to_contain_text("0.90, at a cost of 1. It is a tie")
    box(page, "Cost of a miss").fill("3")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate(
        "(cells) => navigator.clipboard.writeText(cells)", SMALL.replace(",", "\t") + "0.1\t1"
    )
    page.get_by_role("heading", level=1).click()
    page.keyboard.press("ControlOrMeta+v")
    use(page)
    expect(text(page, "arithmetic")).to_have_text("1 × 1 + 3 × 1 = 4")


def test_a_failed_or_cancelled_open_leaves_the_work_as_it_was(page):
    pick(open_home(page), SMALL)
    use(page)
    box(page, "Cost of a miss").fill("7")
    expect(pick(page, "just some words").get_by_role("alert")).to_contain_text("no rows")
    axe(page)
    press(page, "Cancel")
    expect(pick(page, "score,label\n" + "0.5,1\n" * 2_100_000)).to_contain_text("GROUP BY")
    press(page, "Cancel")
    expect(pick(page, "score,label\n" + "0.5,1\n0.25,0\n" * 900_000)).to_contain_text("0.25")
    press(page, "Cancel")
    box(page, "Exact threshold").fill("0.8")
    expect(text(page, "arithmetic")).to_have_text("1 × 0 + 7 × 1 = 7")


def test_a_doubt_is_asked_about_and_backward_scores_can_be_reversed(page):
    dialog = pick(open_home(page), "risk,outcome\n0.1,paid\n0.2,paid\n0.8,lost\n0.9,lost\n")
    expect(dialog).to_contain_text("Which value of")
    expect(page.get_by_label("Positive value")).to_have_value("lost")
    page.get_by_label("Positive value").select_option("paid")
    expect(dialog).to_contain_text("The positives score lower")
    page.get_by_label("Reverse the scores").check()
    use(page)
    expect(text(page, "finding")).to_contain_text("at a cost of 0.")


def test_a_new_python_gets_the_file_back(page):
    cell = Cell.at_home(page)
    pick(page, SMALL)
    use(page)
    cell.start("while True: pass")
    cell.button("Stop").click()
    cell.run("len(cases), cases[1].score")
    expect(cell.output).to_contain_text("(4, 0.7)")


def test_a_files_text_stays_text_and_no_request_or_address_carries_it(page):
    with page.expect_request("**/assets/core-*"):  # The last of the files that every visit loads.
        open_home(page)
    expect(page.get_by_role("textbox", name="Python code")).to_be_visible()
    rows = "".join(f"0.{k}7,{HOSTILE if k > 4 else 'b'},=1+{k % 2}\n" for k in range(10))
    requests = []
    page.context.on("request", lambda request: requests.append(request))
    dialog = pick(page, f"{HOSTILE},=1+1,<b>\n{rows}", name=f"{HOSTILE}.csv")
    page.get_by_label("Label column").select_option("=1+1")
    expect(dialog.get_by_role("progressbar")).to_be_hidden()  # A reply may unfold "More columns".
    dialog.get_by_text("More columns").click()
    page.get_by_label("Group", exact=True).select_option("<b>")
    use(page)
    unfold(page, "Calibration and groups")
    expect(page.get_by_role("table", name="Share of each class")).to_contain_text(HOSTILE)
    expect(page.locator("[data-story]")).to_contain_text(HOSTILE)
    assert page.locator("main img").count() == 0
    assert [r.url for r in requests if r.url.startswith("http")] == []
    assert "#" not in page.url


def test_repeated_ids_are_resampled_whole_and_get_no_promise(page, real_files):
    open_home(page).get_by_label("Open a golden set").set_input_files(
        real_files / "gpt_detectors.csv"
    )
    page.get_by_text("More columns").click()
    page.get_by_label("ID of rows").select_option("document_id")
    use(page)
    unfold(page, "Uncertainty")
    expect(page.get_by_role("table", name="Ratios and their")).to_contain_text(
        "95% interval (by ID)", timeout=120_000
    )
    expect(text(page, "guarantee")).to_contain_text("No recall is promised")
    expect(text(page, "stability")).to_contain_text("resamples", timeout=120_000)


def test_a_file_in_a_windows_code_page_opens_from_gzip(page):
    content = gzip.compress("score;label\n0,9;sim\n0,6;não\n0,4;sim\n0,1;não\n".encode("cp1252"))
    file = {"name": "casos.csv.gz", "mimeType": "application/gzip", "buffer": content}
    open_home(page).get_by_label("Open a golden set").set_input_files(file)
    expect(page.get_by_role("dialog")).to_contain_text('"não" is negative')
