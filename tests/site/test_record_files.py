"""What `--record` may replace, and what a failed write leaves behind."""

import resource
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest
from matplotlib.figure import Figure

from cutline.record.export import KINDS
from cutline_site.cli.main import main

RELEASED = Path(__file__).with_name("exports-0.1.0.zip")  # One of each kind, as 0.1.0 wrote them.
ANALYZE = ["analyze", "cases.csv", "--flag-cost", "2", "--fn-cost", "30"]
OTHERS = {
    "json": '[{"score": 0.5, "format": "cutline-record"}]',
    "html": "<!doctype html><p>Made with Cutline.</p>",
    "csv": "threshold,flagged\n0.5,3\n",
}


@pytest.fixture(autouse=True)
def in_a_folder_with_cases(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("cases.csv").write_text("score,label\n0.8,1\n0.7,0\n0.1,0\n", encoding="utf-8")


def record(*paths, more=()):
    return main([*ANALYZE, *(f"--record={path}" for path in paths), *more])


def folder():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


def test_exports_of_this_version_and_of_the_first_are_replaced():
    with ZipFile(RELEASED) as released:
        released.extractall()
    names = [f"record.{kind}" for kind in KINDS]
    for price in ("3", "4"):
        before = folder()
        assert record(*names, more=["--flag-cost", price]) == 0
        after = folder()
        assert after.keys() == before.keys() and all(after[n] != before[n] for n in names)


@pytest.mark.parametrize("kind", KINDS)
def test_a_file_of_another_kind_is_kept_and_nothing_is_written(kind, capsys):
    other = Path(f"mine.{kind}")
    if kind in OTHERS:
        other.write_text(OTHERS[kind], encoding="utf-8")
    else:  # From the same library, and of the same size.
        figure = Figure(figsize=(7, 5.5))
        figure.subplots().plot([1, 2])
        figure.savefig(other, dpi=200)
    before = folder()
    assert record("new.json", other) == 1
    assert folder() == before and f"{other} already exists" in capsys.readouterr().err


@pytest.mark.parametrize("second", ["absent/b.html", "folder.html", "b.txt"])
def test_one_bad_path_leaves_the_other_files_alone(second):
    Path("folder.html").mkdir()
    assert record("a.json") == 0
    before = folder()
    assert record("a.json", second, more=["--reason", "New"]) == 1
    assert folder() == before


def test_a_full_disk_leaves_every_good_record_whole():
    assert record("a.json", "a.html") == 0
    before = folder()
    room = len(before["a.html"]) - 100  # The JSON fits, and the page does not.
    run = subprocess.run(
        [
            sys.executable,
            "-Bc",
            "from cutline_site.cli.main import main; exit(main())",
            *ANALYZE,
            "--record=a.json",
            "--record=a.html",
            "--reason=New",
        ],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        capture_output=True,
        text=True,
    )
    assert run.returncode == 1 and "Cannot write a.html" in run.stderr
    assert folder() == before


def test_a_link_stays_a_link_and_a_private_file_stays_private():
    Path("real.json").touch(mode=0o600)
    Path("link.json").symlink_to("real.json")
    assert record("link.json") == 0
    assert Path("link.json").is_symlink() and b"cutline-record" in Path("real.json").read_bytes()
    assert Path("real.json").stat().st_mode & 0o777 == 0o600
