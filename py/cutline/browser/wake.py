"""Replaces what the snapshot remembers of the build with what is true in this browser."""

import json
import random
import time

from . import wheels


def wake(lock: str) -> None:
    """Run once, just after the snapshot is restored. `lock` is the site's lock file."""
    random.seed()  # Or every learner would draw the same numbers.
    _read_time_zone()
    wheels.waiting.update(json.loads(lock)["packages"])


def _read_time_zone() -> None:
    """Set the constants that `time` sets when it is imported. This Python has no `time.tzset`."""
    year = time.localtime().tm_year
    seasons = [time.localtime(time.mktime((year, month, 1, 0, 0, 0, 0, 0, -1))) for month in (1, 7)]
    standard, summer = sorted(seasons, key=lambda season: season.tm_gmtoff)
    vars(time).update(
        timezone=-standard.tm_gmtoff,
        altzone=-summer.tm_gmtoff,
        daylight=int(standard.tm_gmtoff != summer.tm_gmtoff),
        tzname=(standard.tm_zone, summer.tm_zone),
    )
