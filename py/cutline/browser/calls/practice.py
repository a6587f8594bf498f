"""A practice run of the code that each typed key will need, on a small made-up set.

A browser compiles Python's busiest parts again once it has seen them work, which takes a second.
Without practice, that second would fall on the learner's first keys.
"""

from cutline.browser.held import held
from cutline.browser.views.first_look import PANELS
from cutline.jobs import finish
from cutline.model.golden import GoldenSet

from . import cell

KEY, COST = "practice", "practice:cost"
CODE = "def cost(flagged, missed):\n    return flagged + 3 * missed"


async def once() -> None:
    """Do what one key does, and leave nothing behind."""
    rows = range(100)
    held[KEY] = GoldenSet([row / 100 for row in rows], [row % 10 < row // 10 for row in rows])
    settings = {"threshold": 0.5}
    asked = {"data": KEY, "settings": {}, "words": {}, "cost": COST, "panels": PANELS}
    request = {"name": "fixed", "args": asked | {"at": settings}}
    try:
        rest = await cell.run_live(CODE, KEY, settings, COST, request)
        if not isinstance(rest, dict):
            finish(rest)
    finally:
        cell.forget([COST, KEY])
