"""Run a coroutine from a test."""

import asyncio
from concurrent.futures import ThreadPoolExecutor


def awaited(coroutine):
    """Playwright, if it has started, has an event loop running in this thread."""
    with ThreadPoolExecutor() as thread:
        return thread.submit(asyncio.run, coroutine).result()
