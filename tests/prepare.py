"""Install what the tests need beyond Python packages: npm's tools, and a Chromium."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from browser.browsing import chromium_path
from playwright.sync_api import sync_playwright

from cutline.errors import CutlineError
from cutline_site.runtime import node


def has_chromium():
    with sync_playwright() as playwright:
        return Path(chromium_path() or playwright.chromium.executable_path).exists()


def install_chromium():
    """Playwright's own; or Debian's, if that cannot be downloaded and this is root."""
    can_apt = shutil.which("apt-get") and hasattr(os, "geteuid") and os.geteuid() == 0
    libraries = ["--with-deps"] if can_apt else []
    if not subprocess.call([sys.executable, "-m", "playwright", "install", *libraries, "chromium"]):
        return
    if not can_apt:
        sys.exit("Chromium could not be downloaded. Install it, put it on the PATH, and try again.")
    subprocess.check_call(["apt-get", "update", "-qq"])
    subprocess.check_call(["apt-get", "install", "-qqy", "chromium"])


def npm_tools():
    try:
        node.install(dev=True)
    except CutlineError as error:
        sys.exit(str(error))


def browser():
    if not has_chromium():
        install_chromium()


if __name__ == "__main__":
    npm_tools()
    browser()
