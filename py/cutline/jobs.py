"""Long work, written so that a browser can run it in slices.

A job is a generator. It yields the share of its work that is done, from 0 to 1,
every few milliseconds, and returns its result.
"""

from collections.abc import Generator
from typing import TypeAlias, TypeVar

T = TypeVar("T")
Job: TypeAlias = Generator[float, None, T]


def finish(job: Job[T]) -> T:
    """Run a job to its end and return its result."""
    while True:
        try:
            next(job)
        except StopIteration as end:
            result: T = end.value
            return result


def at_share(share: float, job: Job[T]) -> Job[T]:
    """Run a small job inside a larger one, which stays at `share` of its own work meanwhile."""
    while True:
        try:
            next(job)
        except StopIteration as end:
            result: T = end.value
            return result
        yield share
