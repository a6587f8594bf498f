"""Links that open a notebook from GitHub."""

from __future__ import annotations

import re

from .source import Text

_REPOSITORY = r"https://github\.com/([\w.-]+/[\w.-]+?)(?:\.git)?(?:/tree/([^\s?#]+?))?/?"


def folder(repository: str | None, source: Text) -> str | None:
    """Where the built site is kept on GitHub. A bare repository means its gh-pages branch."""
    if repository is None:
        return None
    found = re.fullmatch(_REPOSITORY, repository)
    if not found:
        raise source.error(
            "Give the GitHub folder that holds the built site,"
            " as in https://github.com/you/course/tree/gh-pages."
        )
    return f"{found[1]}/blob/{found[2] or 'gh-pages'}"


def links(folder: str, notebook: str) -> dict[str, str]:
    """The notebook's address on each host."""
    github = f"https://github.com/{folder}/{notebook}"
    return {
        "Colab": f"https://colab.research.google.com/github/{folder}/{notebook}",
        "Kaggle": f"https://www.kaggle.com/kernels/welcome?src={github}",
        "GitHub": github,
    }
