"""Fixtures for every test."""

from dataclasses import dataclass
from pathlib import Path

import pytest

from cutline_site import serve

ROOT = Path(__file__).resolve().parents[1]


@dataclass(frozen=True)
class Site:
    dir: Path
    url: str

    @property
    def offline_url(self):
        return (self.dir / "cutline-offline.html").as_uri()

    @property
    def has_plots(self):
        return any(self.dir.glob("assets/matplotlib-*"))


@pytest.fixture(scope="session")
def served():
    """Serve a folder until the tests end. The site's `url` ends in a slash."""
    servers = []

    def start(folder):
        servers.append(serve.start(folder))
        return Site(folder, f"http://127.0.0.1:{servers[-1].server_port}/")

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture(scope="session")
def build_site(tmp_path_factory, served):
    """Build a course, the bundled one by default, and serve it."""
    from cutline_site.site import build

    def build_and_serve(content=ROOT / "data", **options):
        out = tmp_path_factory.mktemp("site")
        build(content, out, **options)
        return served(out)

    return build_and_serve


@pytest.fixture(scope="session")
def site(build_site):
    return build_site()


@pytest.fixture
def plots(site):
    if not site.has_plots:
        pytest.skip("matplotlib's wheels could not be had; set CUTLINE_PACKAGES")


@pytest.fixture(scope="session")
def real_files():
    folder = ROOT.parent / "shared" / "real-files"
    if not folder.is_dir():
        pytest.skip("other people's score files are not in ../shared/real-files")
    return folder
