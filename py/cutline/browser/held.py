"""The page owns all state. Python only holds copies, and asks for one that it lacks."""

from typing import Any

held: dict[str, Any] = {}


class Missing(Exception):
    """The call needs something that the page must hand over first. The page then calls again."""

    def __init__(self, key: str) -> None:
        super().__init__(key)
        self.key = key


def need(key: str) -> Any:
    """The golden set or cost function that is held under a key."""
    if key not in held:
        raise Missing(key)
    return held[key]
