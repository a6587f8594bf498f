"""A content folder, read into everything that a site shows."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from cutline.errors import CutlineError

from . import overview, scenarios
from .lessons import hosts, notebooks, options, pages, reader
from .lessons.model import Lesson
from .lessons.source import Text, slug
from .pages import Page
from .paths import DATA
from .scenarios import Scenario

OPTIONS: dict[str, type] = {
    "id": str,
    "title": str,
    "repository": str,
    "lessons": list,
    "home": list,
    "publish_keys": bool,
    "maths": bool,
}
RESERVED = r"index|embed|cutline-offline|.*-worksheet|.*-key"


@dataclass(frozen=True)
class Course:
    """`home` names the scenarios that the home page offers. It opens on the first.

    Learners' work is filed under the first of `ids`, and is found under any of them.
    """

    ids: list[str]
    title: str
    scenarios: dict[str, Scenario]
    home: list[str]
    lessons: list[Lesson]
    pages: list[Page]
    files: dict[str, bytes]
    wheels: list[Path]
    publish_keys: bool
    style: str

    @property
    def identity(self) -> dict[str, object]:
        """What a page needs in order to find a learner's work: a `Course` in `course.js`."""
        return {
            "ids": self.ids,
            "title": self.title,
            "lessons": [each.name for each in self.lessons],
        }

    @property
    def is_teachers_copy(self) -> bool:
        """Whether it holds keys that the learners' site does not."""
        return not self.publish_keys and any(page.kind == "key" for page in self.pages)

    def without_keys(self) -> Course:
        """The course with no key, solution notebook or class overview."""
        private = {page.path for page in self.pages if page.kind in ("key", "overview")}
        private |= {notebooks.names(lesson)[1] for lesson in self.lessons}
        public = [page for page in self.pages if page.path not in private]
        for page in public:
            for name in re.findall(r'<a href="(?:\./)?([^"?#]+)', page.body):
                if name in private:
                    raise CutlineError(
                        f"{page.path} links to {name}, which publish_keys = false leaves out of"
                        " the site. Remove the link from the lesson."
                    )
        files = {name: file for name, file in self.files.items() if name not in private}
        return replace(self, pages=public, files=files)


def load(content: Path) -> Course:
    """Read a folder of lessons (*.md), scenarios (*.toml), course.toml, course.css and wheels/."""
    if not content.is_dir():
        raise CutlineError(f"There is no folder {content}.")
    path = content / "course.toml"
    source = Text.read(path) if path.exists() else Text(path, 1, "")
    given = options.read(source, OPTIONS)
    own, sources = _scenario_files(content), _lesson_files(content)
    if not own and not sources:
        raise CutlineError(f"{content} holds no lesson (*.md) and no scenario (*.toml).")
    known = scenarios.load_all(_scenario_files(DATA) | own)
    home = _names(source, given, "home", "scenario", known) or list(own)
    first = home[0] if home else "tickets"
    order = dict.fromkeys([*_names(source, given, "lessons", "lesson", sources), *sources])
    lessons = [
        reader.read(
            sources[name], {first: known[first]} | known, order, has_maths=given.get("maths", False)
        )
        for name in order
    ]
    used = list(dict.fromkeys(each.name for lesson in lessons for each in lesson.scenarios))
    folder = hosts.folder(given.get("repository"), options.line_of(source, "repository"))
    publish_keys = given.get("publish_keys", True)
    lesson_pages = [
        page for lesson in lessons for page in pages.of(lesson, folder, link_keys=publish_keys)
    ]
    return Course(
        ids=_ids(source, given, lessons, [known[name] for name in home]),
        title=given.get("title", "Cutline"),
        scenarios={name: known[name] for name in [*home, *used, *own]},
        home=home or used,
        lessons=lessons,
        pages=[*lesson_pages, *overview.pages(lessons)],
        files={name: book for lesson in lessons for name, book in notebooks.of(lesson).items()},
        wheels=sorted((content / "wheels").glob("*.whl")),
        publish_keys=publish_keys,
        style=_style(content / "course.css"),
    )


def _style(path: Path) -> str:
    """The author's style sheet, ready to go inside a page."""
    if not path.exists():
        return ""
    source = Text.read(path)
    uncommented = re.sub(r"(?s)/\*.*?\*/", lambda found: "\n" * found[0].count("\n"), source.text)
    for row in replace(source, text=uncommented).matches(
        r"""(?i)@import|url\((?!["' ]*(data:|#))"""
    ):
        raise source.cut(row).error(
            "A page loads no other file for its style. Give a picture as a data: address."
        )
    return re.sub(r"(?i)</(?=style)", r"<\\/", source.text)


def _ids(
    source: Text, given: dict[str, Any], lessons: list[Lesson], home: list[Scenario]
) -> list[str]:
    """The author's id or, without one, an id for each lesson: the title, then the lesson's name.

    So a course keeps its learners' work when lessons are edited, added or put in another order, and
    two courses are apart even if they have the same title, or a lesson of the same name.
    """
    if "id" in given:
        if not re.fullmatch(r"[\w./-]+", given["id"]):
            cause = 'An id holds only letters, digits and . / - such as "stats-101".'
            raise options.line_of(source, "id").error(cause)
        return [given["id"]]
    parts: list[Lesson | Scenario] = [*(lessons or home)]
    return [f"{slug(given.get('title', part.title))}/{slug(part.name)}" for part in parts]


def _scenario_files(folder: Path) -> dict[str, Path]:
    files = sorted(folder.glob("[!.]*.toml"))
    return {file.stem: file for file in files if file.stem not in ("course", "pyproject")}


def _lesson_files(folder: Path) -> dict[str, Path]:
    files = [file for file in sorted(folder.glob("[!.]*.md")) if file.stem.lower() != "readme"]
    for file in files:
        if not re.fullmatch(r"[\w-]+", file.stem, re.ASCII):
            raise CutlineError(f"{file}: use only a to z, digits and - in a lesson's file name.")
        if re.fullmatch(RESERVED, file.stem, re.IGNORECASE):
            raise CutlineError(f"{file}: the site needs this name for another page. Rename it.")
    return {file.stem: file for file in files}


def _names(
    source: Text, given: dict[str, Any], option: str, noun: str, known: Collection[str]
) -> list[str]:
    names: list[str] = given.get(option, [])
    for name in names:
        if name not in list(known):
            raise options.line_of(source, option).error(options.unknown(noun, name, known))
    return names
