"""Join a course and the runtime into a folder that any static host can serve."""

import sys
from pathlib import Path

from . import course as courses
from . import home, offline, output
from .assets import Asset, manifest
from .course import Course
from .document import document, head
from .lessons import solutions
from .pages import Page
from .paths import DATA
from .runtime import bundle, notices
from .runtime.bundle import Runtime


def build(content: Path = DATA, out: Path = Path("dist"), *, plots: bool = True) -> Path | None:
    """Build the course in `content` into `out`. A build that fails leaves `out` as it was.

    If the course does not publish its keys, returns the folder that has the teacher's copy.
    """
    course = courses.load(content)
    for lesson in course.lessons:
        for warning in [*lesson.warnings, *solutions.verify(lesson, course.wheels)]:
            print(f"Warning: {warning}", file=sys.stderr)
    runtime = bundle.load().with_packages(course.wheels, plots=plots)
    data = {each.asset: each.csv.read_bytes() for each in course.scenarios.values()}
    assets = {name: Asset.of(name, file) for name, file in (runtime.assets | data).items()}
    front = home.pages(course)

    teachers = None if course.publish_keys else output.teachers_folder(out)
    editions = {out: course.without_keys(), teachers: course} if teachers else {out: course}
    output.write(
        {folder: _files(edition, front, runtime, assets) for folder, edition in editions.items()}
    )
    return teachers


def _files(
    course: Course, front: list[Page], runtime: Runtime, assets: dict[str, Asset]
) -> dict[str, bytes]:
    pages = [*front, *course.pages]
    later = {page.later.name: page.later for page in pages if page.later and page.later.views}
    assets = assets | {name: views.asset() for name, views in later.items()}
    licensed = [each for each in course.scenarios.values() if each.licence]
    of_data = notices.of_data({each.csv.name: each.licence for each in licensed})
    linked = course.files | {notices.NAME: (of_data + runtime.notices).encode()}
    files = {asset.path: asset.packed for asset in assets.values()} | linked | {".nojekyll": b""}
    files |= {f"{assets[name].path}.js": views.script() for name, views in later.items()}
    files |= {page.path: _hosted(page, course, runtime, assets) for page in pages}
    files[offline.NAME] = offline.single_file(pages, course, runtime, assets, linked)
    return files


def _hosted(page: Page, course: Course, runtime: Runtime, assets: dict[str, Asset]) -> bytes:
    script = runtime.scripts[page.script]
    if page.kind == "overview":
        listed = ""
        top = head(runtime.style("lesson", "overview") + course.style, [script], connect="'none'")
    else:
        listed = manifest(assets, hosted=True)
        # The worker's Zstandard decoder fetches its own WebAssembly from a `data:` address.
        style = runtime.style(page.script) + course.style
        top = head(style, [script, *runtime.lazy_scripts], connect="'self' data:", from_disk=True)
    apart = (
        " async" if page.script == "lesson" else ""
    )  # From the parser's last task, which is long.
    tail = f'{listed}<script type="module"{apart}>{script}</script>'
    return document(page, course, head=top, tail=tail)
