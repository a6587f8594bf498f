"""`publish_keys = false`: what leaves the learners' site, and where it goes."""

import gzip
import re
from pathlib import Path

import pytest

from cutline.errors import CutlineError
from cutline_site import course, output, septets, serve, site
from cutline_site.runtime import bundle

LESSON = "# One\n\n## Step\n\n::: teach\nminutes = 3\n\nAsk the room.\n:::\n"
PRIVATE = {"one-key.html", "one-solutions.ipynb", "class.overview.html"}


@pytest.fixture(scope="module")
def runtime():
    return bundle.load()


@pytest.fixture
def content(tmp_path, runtime, monkeypatch):
    monkeypatch.setattr(bundle, "load", lambda: runtime)
    (tmp_path / "one.md").write_text(LESSON, encoding="utf-8")
    return tmp_path


def build(content, settings="publish_keys = false"):
    (content / "course.toml").write_text(settings, encoding="utf-8")
    return site.build(content, content / "dist", plots=False)


def names(folder):
    return {path.name for path in folder.iterdir()}


def decoded(text):
    """The bytes that `septets.encoded` was given, found the slow way."""
    unsafe, bits = septets.UNSAFE.encode(), ""
    for code in map(ord, text):
        if code >= septets.ALONE:
            bits += f"{unsafe[code - septets.ALONE]:07b}"
        elif code >= septets.PAIRED:
            bits += f"{unsafe[(code - septets.PAIRED) // 128]:07b}{code % 128:07b}"
        else:
            bits += f"{code:07b}"
    return bytes(int(bits[start : start + 8], 2) for start in range(0, len(bits) - 7, 8))


def pages(folder):
    """The text of each page, and of each that the offline file holds."""
    found = [path.read_text(encoding="utf-8") for path in folder.glob("*.html")]
    held = re.findall(r'data-name="[^"]+\.(?:html|json)" value="([^"]+)"', "".join(found))
    return found + [gzip.decompress(decoded(each)).decode() for each in held]


def test_the_line_moves_the_keys_of_an_earlier_build_and_leaves_no_dead_link(content):
    out = content / "dist"
    assert build(content, "") is None
    assert names(out) >= PRIVATE
    assert "dist-teacher" not in names(content)
    seen = serve.stamps([content], out).keys()

    teachers = build(content)
    assert teachers == content / "dist-teacher"
    assert names(teachers) - names(out) == PRIVATE
    for text in pages(out):
        assert not [word for word in (*PRIVATE, "Ask the room") if word in text]
    for folder in (out, teachers):
        links = re.findall(r'<a [^>]*href="([\w.-]+)"', "".join(pages(folder)))
        assert {"one.html", "one-worksheet.html"} <= set(links) <= names(folder)
    assert serve.stamps([content], out).keys() == seen


def test_a_file_in_the_way_in_the_teachers_folder_stops_both_folders(content):
    mine = content / "dist-teacher" / "one-key.html"
    mine.parent.mkdir()
    mine.write_bytes(b"mine")
    with pytest.raises(CutlineError, match=r"did not write .*one-key\.html"):
        build(content)
    assert mine.read_bytes() == b"mine"
    assert not (content / "dist").exists()


def test_a_lessons_own_link_to_its_key_stops_the_build(content):
    (content / "one.md").write_text(f"{LESSON}\n[Key](one-key.html#top)", encoding="utf-8")
    with pytest.raises(CutlineError, match=r"one\.html links to one-key\.html"):
        build(content)


@pytest.mark.parametrize("out", [".", "inner/..", "../site/"])
def test_the_teachers_folder_is_never_inside_the_site(tmp_path, monkeypatch, out):
    (tmp_path / "site").mkdir()
    monkeypatch.chdir(tmp_path / "site")
    assert output.teachers_folder(Path(out)) == Path.cwd().parent / "site-teacher"


def test_no_lesson_can_take_the_overviews_name(content):
    for name in ("overview", "class", "class-overview"):
        (content / f"{name}.md").write_text(LESSON, encoding="utf-8")
    paths = [page.path for page in course.load(content).pages]
    assert len(set(paths)) == len(paths) == 4 * 3 + 1
