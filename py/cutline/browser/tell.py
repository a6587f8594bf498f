"""Messages that a call sends to the page while it is still running."""

import json
from collections.abc import Callable

listeners: list[Callable[[str], None]] = []


def tell(data: object) -> None:
    """Send something to the running call's `onTell` at once, without waiting for its result."""
    for listener in listeners:
        listener(json.dumps(data))
