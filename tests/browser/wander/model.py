"""What a browser should hold. All that is typed has a mark, such as `w7w`, to trace it by."""

import re
from dataclasses import dataclass, field

from wander.costs import COURSE, MISS_PRICE

HOME, LESSON, EMBED = "index.html", "express.html", "embed.html"
HOME_STARTER = "def cost(flagged, missed):\n    return 3 * flagged + {} * missed"
STARTERS = {
    "home code": HOME_STARTER,
    "lesson code": (COURSE / "express.md").read_text("utf-8").split("```")[1][6:].strip(),
}
RIGHT = {"choice": "0", "number": "4"}


def marks(text):
    return set(re.findall(r"\bw\d+w\b", text or ""))


@dataclass
class Piece:
    """One piece of work. `set_aside` is the code that Undo must be able to bring back.

    `unrun` code came from elsewhere, and `unrun_aside` says that some set aside may have.
    """

    text: str
    changed: int = 0
    checked: bool = False
    set_aside: frozenset = frozenset()
    unrun: bool = False
    unrun_aside: bool = False


@dataclass
class Work:
    """A learner's work in one storage partition, or in a file."""

    learner: int | None = None
    pieces: dict[str, Piece] = field(default_factory=dict)
    marks: set[str] = field(default_factory=set)  # All that has been theirs since the last Clear.

    def piece(self, name):
        return self.pieces.get(name) or Piece(STARTERS.get(name, ""))

    def put(self, name, piece):
        self.learner = self.learner or piece.changed
        self.pieces[name] = piece
        self.marks |= marks(piece.text)

    def must_be_kept(self):
        texts = [text for each in self.pieces.values() for text in (each.text, *each.set_aside)]
        return marks(" ".join(texts))


@dataclass
class Entry:
    """One address in a tab's history."""

    path: str
    price: int = MISS_PRICE
    code: str | None = None
    is_link: bool = False  # Whether the code came with a link, and not from a run in this tab.


@dataclass
class Page:
    """One loaded document, which may be on show or in the page cache."""

    path: str
    price: int = MISS_PRICE
    running: str | None = None  # The code that prices the numbers.
    waiting: str | None = None  # The address's code, until Run.
    is_link: bool = False
    offered: str | None = None  # A link's code, shown in place of the learner's.
    asked: set[str] = field(default_factory=set)  # The marks of the code that was run or typed.

    @property
    def cell(self):
        return "lesson code" if self.path == LESSON else "home code"

    def shown(self, code):
        """The home page's starter shows the price that is in the box."""
        return code.format(self.price) if code == HOME_STARTER else code

    def take_up(self, code):
        """Code has run. If it gives no working function, the last one stays."""
        self.asked |= marks(code)
        if code == HOME_STARTER:
            self.running = self.waiting = None
        elif "undefined" not in code:
            self.running, self.waiting, self.is_link = code, None, False

    def follow(self, entry):
        """An address decides the view, but never starts any code."""
        self.price = entry.price
        if self.running != entry.code:
            self.running = None
        self.is_link = entry.is_link and not self.running
        self.waiting = None if self.running else entry.code
        self.offered = self.waiting if self.is_link else None


@dataclass
class Tab:
    driver: object
    partition: str
    framed: bool = False
    history: list[Entry] = field(default_factory=list)
    place: int = -1
    pages: dict[str, Page] = field(default_factory=dict)  # By the id that `look.js` gives each.
    page: Page | None = None
    seen: dict | None = None  # The last that `look.js` saw.

    @property
    def entry(self):
        return self.history[self.place]

    def push(self, entry):
        self.place += 1
        self.history[self.place :] = [entry]

    def write_address(self):
        """Only the home page keeps its view in its address."""
        page = self.page
        if page.path == HOME:
            code = page.running or page.waiting
            self.history[self.place] = Entry(HOME, page.price, code, page.is_link)

    def forget_work(self):
        for entry in self.history:
            if not entry.is_link:
                entry.code = None
        for page in self.pages.values():
            page.running = page.waiting = page.offered = None
            page.asked = set()
        if self.page.path == EMBED:  # Its link is the host's, and is no part of the learner's work.
            self.page.waiting = self.page.offered = self.entry.code
            self.page.is_link = True
        self.write_address()
