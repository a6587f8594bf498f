"""A page of the site, before `document` wraps it."""

from dataclasses import dataclass

from .later import LaterViews

OVERVIEW = "class.overview.html"  # No lesson's name holds a dot, so none can clash with this.


@dataclass(frozen=True)
class Page:
    """`path` is a flat file name, and `body` is the HTML that the shell wraps."""

    path: str
    title: str
    body: str
    kind: str
    later: LaterViews | None = None

    @property
    def script(self) -> str:
        """The name of its script, and of the styles that go with that."""
        return {"home": "home", "embed": "home", "overview": "overview"}.get(self.kind, "lesson")
