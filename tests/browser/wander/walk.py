"""Takes steps in a browser and in the model, and compares the two after each."""

import random
import time
from collections import defaultdict
from pathlib import Path

from engines import DRIVER_ERRORS

from wander.checks import faults
from wander.model import LESSON, Page, Tab, Work

LOOK = (Path(__file__).parent / "look.js").read_text("utf-8").split("\n", 1)[1].rstrip(";\n")
PATIENCE = 30  # Seconds for a page to come right, which may include starting Python.
BETWEEN_LOOKS = 0.08


class Walk:
    def __init__(self, seed, new_tab, site, embedders=None, folder=None):
        """`embedders` has a host page for each storage partition. `folder` is for files."""
        self.random = random.Random(seed)
        self.new_tab, self.site, self.embedders = new_tab, site, embedders
        self.folder = folder
        self.works = defaultdict(Work)
        self.tabs, self.files, self.log = [], [], []
        self.tab = None
        self.clock = 0
        self.restored = 0  # How many pages came back from the page cache.

    @property
    def work(self):
        return self.works[self.tab.partition]

    def take(self, step, **choices):
        self.clock += 1
        self.log.append(f"{self.clock:2}. {step.__name__}")
        step(self, **choices)
        self.tab.write_address()
        for number, tab in enumerate(self.tabs, 1):
            self.until(tab, lambda tab=tab: faults(tab, self.works[tab.partition]), f"Tab {number}")

    def note(self, words):
        self.log[-1] += f", {words}"

    def until(self, tab, wrong, what):
        """Look at a tab until `wrong` finds nothing."""
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                seen = tab.driver.evaluate(LOOK)
                tab.seen = seen or tab.seen
                found = list(wrong()) if seen else ["the page has not loaded"]
            except DRIVER_ERRORS as error:  # The page was replaced during the look.
                found = [str(error)]
            if not found:
                return
            assert time.monotonic() < deadline, "\n  ".join([f"{what}:", *found])
            time.sleep(BETWEEN_LOOKS)

    def open_tab(self, address, entry, partition="site", framed=False):
        """At most two tabs and one embed are open. The oldest makes way."""
        alike = [tab for tab in self.tabs if tab.framed == framed]
        if len(alike) == (1 if framed else 2):
            self.tabs.remove(alike[0])
            alike[0].driver.close()
        self.tab = Tab(self.new_tab(framed), partition, framed)
        self.tabs.append(self.tab)
        self.tab.push(entry)
        self.navigate(lambda: self.tab.driver.visit(address))

    def navigate(self, action):
        """Go to the tab's entry. It is for the browser to say whether the page is a new one."""
        tab = self.tab

        def position():
            return tab.seen and (tab.seen["id"], tab.seen["moves"], tab.seen["restored"])

        before, left = position(), tab.page
        action()
        self.until(tab, lambda: ["it has not moved"] * (position() == before), "The tab")
        is_new = tab.seen["id"] not in tab.pages
        tab.page = tab.pages.setdefault(tab.seen["id"], Page(tab.entry.path))
        if not is_new and tab.page is not left:
            assert tab.seen["restored"], "An old page is back, with no persisted pageshow."
            self.restored += 1
            self.note("from the page cache")
        elif tab.page.path != LESSON:
            tab.page.follow(tab.entry)
