"""Files that a page loads on first use. `static/python/assets.js` reads them.

Each is gzipped here, so a host needs no compression or MIME types of its own, and the page can
tell from gzip's checksum that a file came whole.
"""

import gzip
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from re import sub

from jinja2.utils import htmlsafe_json_dumps

from .cache import cached

_WORTH_CACHING = 500_000


@dataclass(frozen=True)
class Asset:
    name: str
    size: int
    packed: bytes

    @classmethod
    def of(cls, name: str, content: bytes) -> "Asset":
        pack = partial(gzip.compress, content, mtime=0)
        packed = cached("gzip", content, pack) if len(content) > _WORTH_CACHING else pack()
        return cls(name, len(content), packed)

    @property
    def path(self) -> str:
        """Its place in a hosted site. The hash keeps one deploy apart from another in caches."""
        stem = sub(r"[^A-Za-z0-9]+", "-", self.name)
        return f"assets/{stem}-{sha256(self.packed).hexdigest()[:12]}.bin"


def manifest(assets: Mapping[str, Asset], *, hosted: bool) -> str:
    """The element that tells a page what it can load."""
    entries = {
        name: {"size": asset.size} | ({"url": asset.path} if hosted else {})
        for name, asset in assets.items()
    }
    text = htmlsafe_json_dumps(entries, separators=(",", ":"))
    return f'<script type="application/json" id="cutline-assets">{text}</script>'
