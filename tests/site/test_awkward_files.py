"""Small files that once gave a wrong answer. Each gets its counts, or a refusal with the cause."""

import json
from pathlib import Path

import pytest

from cutline_site.cli.main import main

FOLDER = Path(__file__).with_name("awkward-files")
EXPECTED = json.loads((FOLDER / "expected.json").read_text("utf-8"))


@pytest.mark.parametrize("case", EXPECTED, ids=lambda case: case["file"])
def test_an_awkward_file_is_read_rightly_or_refused_with_the_cause(case, capsys):
    prices = ["--fp-cost", "1", "--fn-cost", "1", "--json"]
    status = main(["analyze", str(FOLDER / case["file"]), *case["flags"], *prices])
    out, error = capsys.readouterr()
    if status:
        assert "refusal_names" in case, error
        assert all(name in error for name in case["refusal_names"]), error
        assert "Which column is the score" not in error
    else:
        current = json.loads(out)["current"]
        assert {cell: current[cell] for cell in ("tp", "fp", "fn", "tn")} == case["counts"]
