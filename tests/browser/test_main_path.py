"""Start, drag, run the cell, stop it and open a file: in three engines, hosted and offline."""

import engines
import pytest

RUN, STOP = '.cell [data-part="run"]', '.cell [data-part="stop"]'
CODE = '[aria-label="Python code"]'


@pytest.fixture(params=["chromium", "firefox", "webkit"])
def tab(request, playwright):
    if request.param == "chromium":
        yield engines.PlaywrightTab(request.getfixturevalue("page"))
    else:
        with engines.firefox(playwright) if request.param == "firefox" else engines.webkit() as tab:
            yield tab


@pytest.mark.parametrize("place", ["url", "offline_url"])
def test_the_main_path(tab, site, place, tmp_path):
    tab.open(getattr(site, place))
    tab.shows(".explorer", "The cheapest threshold is 0.42, at a cost of 606 points.")

    tab.drag('[data-handle="threshold"]', to_x=5)
    tab.shows(".explorer", "2 × 1,000 + 30 × 0")

    tab.replace_text(CODE, "while 1: pass")
    tab.click(RUN)
    tab.click(STOP)
    tab.shows(".cell", "Stopped")

    tab.replace_text(CODE, "def cost(flagged, missed): return 2 * flagged + 60 * missed")
    tab.click(RUN)
    tab.shows(".explorer", "The cheapest threshold is 0.37, at a cost of 802 points.")

    file = tmp_path / "mine.csv"
    file.write_text("Score;Label\n0,9;yes\n0,7;no\n0,6;yes\n0,2;no\n", encoding="utf-16")
    tab.upload('[data-open="file"]', file)
    tab.shows(".opener", "among 4.")
    tab.click('[data-open="use"]')
    tab.shows(".explorer", "The cheapest threshold is 0.60, at a cost of 6.")
