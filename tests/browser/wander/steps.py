"""What a learner can do. Each step acts in the browser, and says what that means for the model."""

from copy import deepcopy
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import quote, urlencode

from wander.costs import MISS_PRICE
from wander.model import EMBED, HOME, HOME_STARTER, LESSON, RIGHT, STARTERS, Entry, Work, marks

BOXES = {
    "name": ".my-work [data-part=name]",
    "notes": "[data-part=notes]",
    "text": "#express--text textarea",
    "number": "#express--number input",
}
EMBED_BUTTON = "[data-share=embed]"
PRICES = [2, 7, MISS_PRICE, 45]
CODE = {
    "good": "def cost(flagged, missed, fn_cost): return {n} * flagged + fn_cost * missed  # w{n}w",
    "fails at once": "cost = undefined  # w{n}w",
    "fails in use": "def cost(missed): return undefined if missed == 3 else 1  # w{n}w",
}
LINK_CODE = 'print("w{n}w")\ndef cost(flagged, missed, fn_cost): return flagged + {n} * missed**2'


@dataclass
class File:
    path: Path
    work: Work


def change(walk, name, **how):
    walk.work.put(name, replace(walk.work.piece(name), changed=walk.clock, **how))


def press(walk, part, within=".cell"):
    walk.tab.driver.click(f"{within} [data-part={part}]")


# Typing


def write(walk, name=None):
    names = ["notes", "notes", "text", "name"] if walk.tab.page.path == LESSON else ["name"]
    name = name or walk.random.choice(names)
    text = f"{walk.work.piece(name).text} w{walk.clock}w".strip()
    walk.note(f"{name} {text!r}")
    walk.tab.driver.paste(BOXES[name], text)
    change(walk, name, text=text)


def answer(walk):
    name = walk.random.choice(list(RIGHT))
    options = "012" if name == "choice" else "345"
    text = walk.random.choice([each for each in options if each != walk.work.piece(name).text])
    checked = walk.random.random() < 0.6
    walk.note(f"{name} {text}{', and Check' * checked}")
    if name == "choice":
        walk.tab.driver.click(f"#express--choice [value='{text}']")
    else:
        walk.tab.driver.paste(BOXES[name], text)
    if checked:
        press(walk, "check", f"#express--{name}")
    change(walk, name, text=text, checked=checked)


def set_price(walk):
    page = walk.tab.page
    page.price = walk.random.choice([price for price in PRICES if price != page.price])
    walk.note(page.price)
    walk.tab.driver.paste("[data-setting=fn_cost]", str(page.price))


# The cell


def make_own(walk, code, *, set_aside, unrun):
    page = walk.tab.page
    piece = walk.work.piece(page.cell)
    aside = piece.set_aside | ({piece.text} if set_aside else set())
    unrun_aside = piece.unrun_aside or (set_aside and piece.unrun)
    change(
        walk, page.cell, text=code, set_aside=aside - {code}, unrun=unrun, unrun_aside=unrun_aside
    )
    page.offered = None


def is_offer_on_show(walk):
    page = walk.tab.page
    return walk.tab.seen["code"] != page.shown(walk.work.piece(page.cell).text)


def write_code(walk, kind=None):
    """Typed code runs at once, unless it is an edit of code from elsewhere."""
    kind = kind or walk.random.choice(["good", "good", *CODE])
    code, page = CODE[kind].format(n=walk.clock), walk.tab.page
    walk.note(kind)
    press(walk, "code")  # The editor loads when the pointer comes.
    walk.tab.driver.paste("[aria-label='Python code']", code)
    walk.work.marks |= marks(walk.tab.seen["code"])
    was_offer = is_offer_on_show(walk)
    unrun = was_offer or walk.work.piece(page.cell).unrun
    make_own(walk, code, set_aside=was_offer, unrun=unrun)
    if not unrun:
        page.take_up(code)
    walk.until(walk.tab, lambda: ["no edit"] * (walk.tab.seen["code"] != code), "The cell")


def run(walk):
    page, code = walk.tab.page, walk.tab.seen["code"]
    walk.note(f"{marks(code) or 'the starter'}")
    press(walk, "run")
    if page.path != LESSON and not marks(code):  # It is the built-in cost, and is not saved.
        page.take_up(HOME_STARTER)
        return
    make_own(walk, code, set_aside=is_offer_on_show(walk), unrun=False)
    page.take_up(code)
    if "def cost" in code and "undefined" in code:  # Run hands it over, and there it fails.
        page.running, page.waiting, page.is_link = None, None, False


def write_and_run(walk, kind=None):
    write_code(walk, kind)
    run(walk)


def undo(walk):
    tab, page = walk.tab, walk.tab.page
    piece, was_offer = walk.work.piece(page.cell), is_offer_on_show(walk)
    press(walk, "undo")
    page.offered = page.waiting = None
    if not was_offer:
        wrong = [f"Undo showed none of {piece.set_aside}"]
        walk.until(tab, lambda: wrong * (tab.seen["code"] not in piece.set_aside), "The cell")
        make_own(walk, tab.seen["code"], set_aside=bool(marks(piece.text)), unrun=piece.unrun_aside)
        if not walk.work.piece(page.cell).set_aside - set(STARTERS.values()):
            change(walk, page.cell, unrun_aside=False)
    piece = walk.work.piece(page.cell)
    if not piece.unrun and piece.text != STARTERS["lesson code"]:
        page.take_up(piece.text)


# Moving about


def script(walk, statement):
    """Drivers wait for a load event, which a page from the page cache never has."""
    walk.navigate(lambda: walk.tab.driver.evaluate(f"() => void setTimeout(() => {statement})"))


def reload(walk):
    script(walk, "location.reload()")


def back(walk):
    walk.tab.place -= 1
    script(walk, "history.back()")


def forward(walk):
    walk.tab.place += 1
    script(walk, "history.forward()")


def other_page(walk):
    path = HOME if walk.tab.page.path == LESSON else LESSON
    walk.note(path)
    walk.tab.push(Entry(path))
    script(walk, f"document.querySelector('.site-header [href=\"{path}\"]').click()")


def open_link(walk, has_code=None):
    has_code = walk.random.random() < 0.6 if has_code is None else has_code
    code = LINK_CODE.format(n=walk.clock) if has_code else None
    price = walk.random.choice([each for each in PRICES if code or each != walk.tab.entry.price])
    query = {"v": 1, "scenario": "parcels", "fn_cost": price} | ({"code": code} if code else {})
    walk.note(f"price {price}, {marks(code) or 'no code'}")
    walk.tab.push(Entry(HOME, price, code, is_link=True))
    script(walk, f"location.assign('{HOME}#{urlencode(query)}')")


def new_tab(walk, path=None):
    path = path or walk.random.choice([HOME, LESSON])
    walk.note(path)
    walk.open_tab(walk.site + path, Entry(path))


def switch_tab(walk):
    walk.tab = walk.random.choice([tab for tab in walk.tabs if tab is not walk.tab])
    walk.note(f"to {walk.tabs.index(walk.tab) + 1} ({walk.tab.page.path})")


def embed(walk):
    """Paste the home page's default embed into another origin's page, or frame the lesson there."""
    page, driver = walk.tab.page, walk.tab.driver
    if page.path == HOME:
        for part, opener in (("embed", ".fold:has(.share) > summary"), ("snippet", EMBED_BUTTON)):
            if not driver.document.locator(f"[data-share={part}]").is_visible():
                driver.click(opener)
        html = driver.evaluate("() => document.querySelector('[data-share=snippet]').value")
        entry = Entry(EMBED, page.price, page.running or page.waiting, is_link=True)
    else:
        html = f'<iframe width="100%" height="700" src="{walk.site}{LESSON}"></iframe>'
        entry = Entry(LESSON)
    partition = walk.random.choice(list(walk.embedders))
    walk.note(f"{entry.path} with the storage of the {partition}")
    walk.open_tab(f"{walk.embedders[partition]}?{quote(html)}", entry, partition, framed=True)


# All of the work


def forget(walk):
    walk.works[walk.tab.partition] = Work()
    for tab in walk.tabs:
        if tab.partition == walk.tab.partition:
            tab.forget_work()


def choose(walk, place):
    walk.tab.driver.click(f".my-work dialog[open] button:nth-child({place})")


def clear(walk):
    press(walk, "clear", ".my-work")
    choose(walk, 2)
    forget(walk)


def download(walk):
    with walk.tab.driver.page.expect_download() as started:
        press(walk, "download", ".my-work")
    path = walk.folder / f"work-{walk.clock}.json"
    started.value.save_as(path)
    walk.work.learner = walk.work.learner or walk.clock
    assert walk.work.must_be_kept() <= marks(path.read_text("utf-8")) <= walk.work.marks
    walk.files.append(File(path, deepcopy(walk.work)))


def load(walk):
    file, here, tab = walk.random.choice(walk.files), walk.work, walk.tab
    arriving = deepcopy(file.work.pieces)
    is_other = here.learner not in (None, file.work.learner)
    for name in arriving.keys() & STARTERS.keys():
        piece = arriving[name]
        piece.unrun = bool(marks(piece.text))
        piece.unrun_aside = bool(marks(" ".join(piece.set_aside)))
    newer = [name for name in arriving if here.piece(name).changed > arriving[name].changed]
    at_risk = [name for name in newer if here.piece(name).text != arriving[name].text]
    if is_other:
        at_risk = [name for name in here.pieces if name != "name"]

    tab.driver.evaluate(
        "() => document.querySelector('.my-work > [role=status]').replaceChildren()"
    )
    tab.driver.upload(".my-work [data-part=file]", file.path)
    walk.until(tab, lambda: ["no reply"] * (not tab.seen["question"] + tab.seen["said"]), "Load")
    assert tab.seen["question"] or not at_risk, f"Load replaced {at_risk} without asking."
    keeps = bool(tab.seen["question"]) and walk.random.random() < 0.4
    walk.note(f"{file.path.name}{', but keep what is here' * keeps}")
    if tab.seen["question"]:
        choose(walk, (1 if is_other else 2) + (not keeps))
        walk.until(tab, lambda: ["no reply"] * (not tab.seen["said"]), "Load")
    if is_other and keeps:
        return
    if is_other:
        forget(walk)
    walk.work.learner = file.work.learner
    walk.work.marks |= file.work.marks
    walk.work.pieces |= {name: arriving[name] for name in arriving if not (keeps and name in newer)}


def next_step(walk):
    """One of the steps that are possible now. The numbers are how likely each is."""
    tab, has = walk.tab, walk.tab.seen["has"]
    in_lesson, on_top = tab.page.path == LESSON, not tab.framed
    weights = {
        write: (4 if in_lesson else 0.5) * has["myWork"],
        answer: 3 * in_lesson,
        set_price: 1.5 * has["price"],
        write_code: 2 * has["cell"],
        write_and_run: 3 * has["cell"],
        run: (3 if tab.page.waiting else 1) * has["cell"],
        undo: 2 * has["undo"],
        reload: 2,
        back: 5 * (tab.place > 0),
        forward: 5 * (tab.place < len(tab.history) - 1),
        other_page: 3 * on_top,
        open_link: 2.5 * on_top,
        new_tab: 1,
        switch_tab: 3 * (len(walk.tabs) > 1),
        embed: 1.5 * on_top,
        clear: 2.5 * has["myWork"] * bool(walk.work.learner),
        download: 2 * has["myWork"] * bool(walk.work.pieces),
        load: 3 * has["myWork"] * bool(walk.files),
    }
    return walk.random.choices(list(weights), list(weights.values()))[0]
