"""A program that runs one cell as the page does. `solutions` starts it, and can end it.

It reads its job from standard input, and writes the result to the file that its argument names.
"""

import asyncio
import json
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import cutline
from cutline.browser.calls import cell
from cutline.browser.held import held


def attempt(job: dict[str, Any]) -> dict[str, Any]:
    """The page's result or, as `lacking`, the modules without which there can be none."""
    modules = [*cell.needs(job["code"]), *cell.needs(job["check"] or "")]
    packages = {module.partition(".")[0] for module in modules}
    if lacking := sorted(
        name for name in packages if name not in sys.modules and not find_spec(name)
    ):
        return {"lacking": lacking}
    if "matplotlib" in packages:
        cell.start_plots()
    held["cases"] = cutline.read(job["csv"], **job["columns"])
    key = "cost" if job["has_explorer"] else None
    result = asyncio.run(cell.run(job["code"], "cases", job["settings"], job["check"], key))
    if result["fault"] and result["fault"]["missing"]:
        return {"lacking": [result["fault"]["missing"]]}
    return {name: result[name] for name in ("fault", "passed", "hint")}


if __name__ == "__main__":
    answer = Path(sys.argv[1])
    answer.write_text(json.dumps(attempt(json.load(sys.stdin))), encoding="utf-8")
