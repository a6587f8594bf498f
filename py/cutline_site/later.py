"""Prebuilt views that follow their page as an asset. `static/explorer/later.js` reads them."""

import json
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from .assets import Asset

SUFFIX = ".views"


@dataclass
class LaterViews:
    """The views of one page, by the ID of the explorer and then by the key of the source."""

    page: str
    views: dict[str, dict[str, Any]] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return f"{self.page}{SUFFIX}"

    def asset(self) -> Asset:
        return Asset.of(self.name, self._json.encode())

    def script(self) -> bytes:
        """The same for a page that is opened from a disk, which can load scripts and no more."""
        return f"document.currentScript.views = {self._json};".encode()

    @cached_property
    def _json(self) -> str:
        """Explorers have many columns in common, so each is sent once and known by its place."""
        places: dict[str, int] = {}
        views: dict[str, dict[str, Any]] = {}
        for explorer, sources in self.views.items():
            views[explorer] = {}
            for key, prebuilt in sources.items():
                moving = {
                    name: places.setdefault(_compact(column), len(places))
                    for name, column in prebuilt["moving"].items()
                }
                views[explorer][key] = prebuilt | {"moving": moving}
        return f'{{"columns":[{",".join(places)}],"views":{_compact(views)}}}'


def _compact(data: object) -> str:
    return json.dumps(data, separators=(",", ":"), allow_nan=False)
