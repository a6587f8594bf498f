"""CPython builds the first views and Pyodide the rest, so the two must agree to the letter."""

import json

from bare import run

VIEWS = """
from random import Random

from cutline import GoldenSet
from cutline.browser.calls import explorer
from cutline.browser.held import held
from cutline.browser.views.panels import PANELS
from cutline.jobs import finish

result = []
for seed in range(12):
    random = Random(seed)
    size, places = random.choice([200, 3000]), random.choice([2, 9])
    scores = [round(random.random(), places) for _ in range(size)]
    held["set"] = GoldenSet(
        scores,
        [random.random() < score**2 for score in scores],
        weights=[random.choice([0.5, 1, 3]) for _ in scores] if seed % 3 == 0 else None,
        groups=[random.choice("abc") for _ in scores],
    )
    settings = {
        "threshold": random.choice(scores),
        "band": random.choice([0, 0.1]),
        "fp_cost": random.choice([0.3, 4]),
        "fn_cost": random.choice([1.1, 30]),
        "review_cost": random.choice([None, 0.25]),
        "base_rate": random.choice([None, 0.07]),
        "per_week": 900,
        "max_reviews_per_day": random.choice([None, 20]),
        "min_recall": random.choice([None, 0.9]),
    }
    request = {"data": "set", "settings": settings, "words": explorer.describe("set")["words"]}
    result.append(finish(explorer.fixed(PANELS, **request)))
    result.append(finish(explorer.moving(PANELS, **request)))
result.append(finish(explorer.stability(**request)))
"""


def test_cpython_and_pyodide_give_the_same_views(watched_page, bare_site):
    page = watched_page()
    page.goto(bare_site.url)
    names = {}
    exec(VIEWS, names)
    assert run(page, VIEWS) == {"value": json.loads(json.dumps(names["result"]))}
