"""The HTML document around a page, with its content security policy."""

from base64 import b64encode
from collections.abc import Iterable
from hashlib import sha256

from markupsafe import Markup

from .course import Course
from .pages import OVERVIEW, Page
from .templates import render


def document(page: Page, course: Course, *, head: str, tail: str, offline: bool = False) -> bytes:
    """The whole HTML file for a page."""
    html = render(
        "index.html",
        page=page,
        course=course,
        head=Markup(head),
        tail=Markup(tail),
        offline=offline,
        overview=OVERVIEW,
    )
    return html.encode()


def head(style: str, scripts: Iterable[str], *, connect: str, from_disk: bool = False) -> str:
    """The content security policy and the style sheet.

    Only the given inline scripts may run. Python's worker inherits the policy, which is what
    keeps a learner's code from other servers. `from_disk` lets a page that is opened from a
    disk, where no Python can start, load the script that holds its later views.
    """
    hashes = (f"'sha256-{b64encode(sha256(s.encode()).digest()).decode()}'" for s in scripts)
    schemes = "data: file:" if from_disk else "data:"
    policy = (
        "default-src 'none'",
        f"script-src {' '.join(hashes)} {schemes} 'wasm-unsafe-eval'",
        "worker-src data:",
        f"connect-src {connect}",
        "style-src 'unsafe-inline'",
        "img-src 'self' data: blob:",
        "base-uri 'none'",
        "form-action 'none'",
    )
    return (
        f'<meta http-equiv="Content-Security-Policy" content="{"; ".join(policy)}">'
        f"<style>{style}</style>"
    )
