"""What must be true of every tab after every step. Each check yields what is wrong."""

from urllib.parse import parse_qs, unquote, urlsplit

from wander.costs import MISS_PRICE, headline_parts
from wander.model import HOME, LESSON, RIGHT, marks


def faults(tab, work):
    for check in (nothing_is_lost, nothing_is_back, nothing_ran_unasked, numbers_belong):
        for fault in check(tab, work):
            yield f"{check.__name__}: {fault}"


def nothing_is_lost(tab, work):
    page, seen = tab.page, tab.seen
    for name in seen["pieces"] if page.path == LESSON else ["name"]:
        if seen["pieces"][name] != work.piece(name).text:
            yield f"{name} shows {seen['pieces'][name]!r}, not {work.piece(name).text!r}"
    for name, right in RIGHT.items() if page.path == LESSON else ():
        piece = work.piece(name)
        verdict = "That is right." if piece.text == right else "Not quite."
        if seen["feedback"][name] != (verdict if piece.checked else ""):
            yield f"{name} says {seen['feedback'][name]!r} of {piece}"

    own = page.shown(work.piece(page.cell).text)
    allowed = {page.offered or own}
    if marks(page.offered) <= work.marks:  # They have met this link's code, and may have edited it.
        allowed.add(own)
    if seen["has"]["cell"] and seen["code"] not in allowed:
        yield f"the cell shows {seen['code']!r}, not one of {allowed}"
    if lost := work.must_be_kept() - marks(seen["storage"]):
        yield f"storage lacks {lost}"


def nothing_is_back(tab, work):
    """Nor has anything crossed from another partition, or from a link into storage."""
    of_link = marks(tab.entry.code) if tab.entry.is_link else set()
    for place, allowed in {"storage": set(), "address": of_link, "everything": of_link}.items():
        if back := marks(unquote(tab.seen[place])) - work.marks - allowed:
            yield f"{back} is in {place}"
    if not work.learner and tab.seen["storage"] != "[]":
        yield f"storage is not empty: {tab.seen['storage']}"


def nothing_ran_unasked(tab, _):
    if ran := marks(tab.seen["output"]) - tab.page.asked:
        yield f"there is output from {ran}"


def numbers_belong(tab, _):
    page, seen = tab.page, tab.seen
    if seen["busy"]:
        yield "the cell is still running"
    if seen["price"] != str(page.price):
        yield f"a miss costs {seen['price']}, not {page.price}"
    for part in headline_parts(page.running, page.price):
        if part not in seen["headline"]:
            yield f"the headline {seen['headline']!r} lacks {part!r}"
    lines = {
        "function is in use": page.running,
        "These numbers use the built-in cost": page.waiting,
        "This link has": page.waiting and page.is_link,
    }
    for words, is_due in lines.items():
        if (words in seen["lines"]) != bool(is_due):
            yield f"{words!r} is {'not ' if is_due else ''}by the headline: {seen['lines']!r}"
    if page.path == HOME:
        query = {name: each[0] for name, each in parse_qs(urlsplit(seen["address"])[4]).items()}
        view = int(query.get("fn_cost", MISS_PRICE)), query.get("code")
        if view != (page.price, page.running or page.waiting):
            yield f"the address holds {view}"
