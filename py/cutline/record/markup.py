"""HTML in which all text is escaped, unless it was itself built here."""

from html import escape


class Html(str):
    """Text that is already markup."""


def tag(name: str, /, *children: str, **attributes: object) -> Html:
    """An element. In an attribute's name, "_" stands for "-", and one at the end is dropped.

    >>> tag("p", "1 < 2", tag("b", "!"), class_="a")
    '<p class="a">1 &lt; 2<b>!</b></p>'
    """
    said = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(str(value))}"'
        for key, value in attributes.items()
    )
    inside = "".join(child if isinstance(child, Html) else escape(child) for child in children)
    return Html(f"<{name}{said}>{inside}</{name}>")
