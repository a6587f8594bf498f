"""What `cutline build` and `cutline serve` write, and what they refuse."""

import gzip
import json
import re
import shutil
import subprocess
import sys
from urllib.request import urlopen

import pytest
from zstandard import decompress

from cutline.errors import CutlineError
from cutline_site import cache, serve
from cutline_site.cli.main import main
from cutline_site.paths import DATA, ROOT
from cutline_site.runtime import bundle, wheels

WHEEL = "my_tools-1.0-py3-none-any.whl"
WHEEL_FILES = {
    "my_tools/__init__.py": b"",
    "my_tools-1.0.dist-info/METADATA": (
        b"Name: My_Tools\nVersion: 1.0\nRequires-Dist: chardet>=3\nRequires-Dist: absent\n"
        b"Requires-Dist: micropip; extra == 'more'\n"
    ),
}


@pytest.fixture(scope="module")
def made():
    return bundle.load()


@pytest.fixture
def content(tmp_path):
    """A course with one scenario and no lessons."""
    folder = tmp_path / "content"
    folder.mkdir()
    for name in ("findings.csv", "findings.toml"):
        shutil.copy(DATA / name, folder)
    return folder


def build(content, out, *options):
    return main(["build", "--content", str(content), "--out", str(out), *options])


def test_a_course_s_style_is_in_every_copy_and_its_warnings_are_printed(content, tmp_path, capsys):
    (content / "course.css").write_text("h1 { color: teal }")
    (content / "course.toml").write_text("publish_keys = false")
    (content / "one.md").write_text("# One\n\n$x^2$")
    assert build(content, tmp_path / "out", "--no-plots") == 0
    assert "one.md, line 3: $x^2$" in capsys.readouterr().err
    pages = list(tmp_path.glob("out*/*.html"))
    assert {"cutline-offline.html", "one-key.html"} <= {page.name for page in pages}
    assert all(b"h1 { color: teal }</style>" in page.read_bytes() for page in pages)


def test_the_offline_file_is_at_most_30_mb(site):
    assert (site.dir / "cutline-offline.html").stat().st_size <= 30_000_000


def test_the_offline_file_is_at_most_11_mb_without_plots(build_site):
    site = build_site(plots=False)
    assert not site.has_plots
    assert (site.dir / "cutline-offline.html").stat().st_size <= 11_000_000


def test_every_hosted_page_is_at_most_100_kb_compressed(site):
    sizes = {page.name: len(gzip.compress(page.read_bytes())) for page in site.dir.glob("*.html")}
    assert [name for name, size in sizes.items() if size > 100_000] == ["cutline-offline.html"]


def test_the_site_has_nojekyll_and_the_licences_of_what_it_bundles(site):
    notices = (site.dir / "licences.txt").read_text(encoding="utf-8")
    assert all(part in notices for part in ("BANKING77", "Casanueva", "CC BY 4.0", "Changes:"))
    assert (site.dir / ".nojekyll").exists()
    for name in (
        "Mozilla Public License",
        "@codemirror/view",
        "python_calamine",
        "micropip",
        "Python Software",
    ):
        assert name in notices


def test_only_a_changed_asset_gets_a_new_name_and_the_old_one_goes(content, tmp_path):
    out = tmp_path / "out"
    build(content, out, "--no-plots")
    before = {path.name for path in out.glob("assets/*")}
    (out / "CNAME").write_bytes(b"mine")
    rows = (content / "findings.csv").read_bytes().splitlines(keepends=True)
    (content / "findings.csv").write_bytes(b"".join(rows[:-1]))
    assert build(content, out, "--no-plots") == 0
    changed = before ^ {path.name for path in out.glob("assets/*")}
    assert [name.rpartition("-")[0] for name in changed] == ["findings-csv"] * 2
    assert (out / "CNAME").read_bytes() == b"mine"


def test_a_build_never_overwrites_a_file_that_it_did_not_write(content, tmp_path, capsys):
    (tmp_path / "index.html").write_bytes(b"mine")
    assert build(content, tmp_path, "--no-plots") == 1
    assert "index.html" in capsys.readouterr().err
    assert (tmp_path / "index.html").read_bytes() == b"mine"


def test_without_matplotlib_the_build_says_so_and_finishes(content, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("CUTLINE_PACKAGES", str(tmp_path / "nowhere"))
    monkeypatch.setattr(wheels, "plotting", uncached(wheels.plotting, tmp_path))
    assert build(content, tmp_path / "out") == 0
    assert "no matplotlib" in capsys.readouterr().err
    names = " ".join(path.name for path in tmp_path.glob("out/assets/*"))
    assert "matplotlib" not in names
    assert all(name in names for name in ("python-calamine", "chardet", "micropip"))


def uncached(function, folder):
    def call(*arguments):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(cache, "CACHE", folder / "cache")
            return function(*arguments)

    return call


def test_a_wheel_that_does_not_match_the_lock_is_refused(made, tmp_path, monkeypatch):
    (tmp_path / made.release.lock["packages"]["matplotlib"]["file_name"]).write_bytes(b"other")
    monkeypatch.setenv("CUTLINE_PACKAGES", str(tmp_path))
    with pytest.raises(CutlineError, match="does not match the hash"):
        uncached(wheels.plotting, tmp_path)(made.release)
    assert not (tmp_path / "cache").exists()


def test_wheels_are_fetched_only_once(made, plots, tmp_path, monkeypatch):
    monkeypatch.setenv("CUTLINE_PACKAGES", str(tmp_path / "nowhere"))
    assert any(name.startswith("numpy") for name in wheels.plotting(made.release))


def test_an_authors_wheel_is_listed_with_the_bundled_wheels_that_it_needs(made):
    bundled = wheels.standard(made.release) | {WHEEL: cache.zipped(WHEEL_FILES)}
    entry = json.loads(wheels.lock(made.release, bundled))["packages"]["my-tools"]
    assert (entry["imports"], entry["depends"]) == (["my_tools"], ["chardet"])


@pytest.mark.parametrize(
    ("name", "reason"),
    [(WHEEL, "damaged"), ("fast-1.0-cp311-cp311-win_amd64.whl", "cannot run in a browser")],
)
def test_a_wheel_that_cannot_work_fails_the_build_by_name(made, name, reason):
    with pytest.raises(CutlineError, match=f"{name}.*{reason}"):
        wheels.lock(made.release, {name: b"not a zip"})


def test_serve_rebuilds_on_change_and_keeps_the_last_good_site_after_a_mistake(content, tmp_path):
    options = ["--content", content, "--out", content / "dist", "--port", "0", "--no-plots"]
    command = [sys.executable, "-m", "cutline_site", "serve", *options]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}

    def save(text):
        (tmp_path / "draft").write_text(text, encoding="utf-8")
        (tmp_path / "draft").replace(content / "course.toml")

    with subprocess.Popen(command, cwd=ROOT / "py", **pipes) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
            save('title = "Renamed"')
            assert server.stdout.readline().startswith("Rebuilt")
            save("title = ")
            assert re.match(r"Not rebuilt.*course\.toml", server.stdout.readline())
            with urlopen(address) as response:
                assert b"Renamed" in response.read()
        finally:
            server.terminate()


def test_a_site_is_served_on_loopback_alone_and_a_port_in_use_is_a_clear_error(tmp_path):
    with serve.start(tmp_path) as server:
        assert server.server_address[0] == "127.0.0.1"
        with pytest.raises(CutlineError, match="--port"):
            serve.start(tmp_path, server.server_port)
        server.shutdown()


def test_splitting_the_wheels_loses_only_what_compilers_use(made, plots):
    assets = made.with_packages(plots=True).assets
    for name, wheel in wheels.plotting(made.release).items():
        first, rest = (
            cache.unzipped(decompress(assets[f"{part}-of-{wheels.package_in(name)}.zip"]))
            for part in ("first", "rest")
        )
        assert json.loads(first["later.json"])["paths"] == sorted(rest)
        shipped = cache.unzipped(assets[name]) | first | rest
        lost = {path for path, file in cache.unzipped(wheel).items() if shipped.get(path) != file}
        assert {path.rpartition(".")[2] for path in lost} <= {"pyi", "pxd", "h", "a", "c", "cpp"}
