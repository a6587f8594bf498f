"""The command's output goes to pipes that are narrow, or that close early."""

import os
import subprocess
import sys

from cutline_site.paths import DATA

ANALYZE = [sys.executable, "-m", "cutline_site", "analyze", "--fp-cost", "1", "--fn-cost", "5"]


def test_letters_that_the_pipes_encoding_lacks_are_escaped(tmp_path):
    path = tmp_path / "polish.csv"
    path.write_text("score,label\n0.9,błąd\n0.7,błąd\n0.2,dobrze\n", encoding="utf-8")
    variables = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(
        [*ANALYZE, path, "--positive", "błąd"], capture_output=True, env=variables
    )
    assert done.returncode == 0, done.stderr
    assert rb"b\u0142\u0105d" in done.stdout + done.stderr


def test_a_reader_that_leaves_early_gets_no_complaint():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*ANALYZE, DATA / "tickets.csv"], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert done.returncode == 141
    assert b"pipe" not in done.stderr.lower()
