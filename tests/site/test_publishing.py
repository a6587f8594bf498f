"""The manual's recipe for GitHub Pages, against a repository on this disk."""

import os
import re
import subprocess

from cutline_site.paths import ROOT


def test_the_recipe_publishes_each_build_from_a_course_folder(tmp_path):
    manual = (ROOT / "docs" / "hosting.md").read_text("utf-8")
    recipe = re.search(r"## GitHub Pages.*?```sh\n(.*?)```", manual, re.S)[1]
    variables = os.environ.copy()
    for role in ("AUTHOR", "COMMITTER"):
        variables |= {f"GIT_{role}_NAME": "Author", f"GIT_{role}_EMAIL": "author@example.org"}

    def shell(script, folder):
        command = ["sh", "-ec", script]
        return subprocess.check_output(command, cwd=tmp_path / folder, env=variables, text=True)

    shell("git init --bare remote && git clone remote course && mkdir course/dist", ".")
    shell(f"touch dist/.nojekyll dist/old.html\n{recipe}", "course")
    shell(f"mv dist/old.html dist/new.html\n{recipe}", "course")
    assert shell("git ls-tree --name-only gh-pages", "remote").split() == [".nojekyll", "new.html"]
