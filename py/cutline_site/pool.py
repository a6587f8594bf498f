"""Text files that have most of their lines in common, held as one list of distinct lines.

Every notebook carries Cutline's core, and a lesson's two carry the same data. gzip cannot see a
repeat that is so far away. `static/python/offline.js` puts a file together again.
"""

import json
from collections.abc import Mapping

NAME = "notebooks.json"
SUFFIXES = ("-exercises.ipynb", "-solutions.ipynb")


def pooled(files: Mapping[str, bytes]) -> bytes:
    r"""Each file becomes runs of lines in the list: where a run starts, and where it stops.

    >>> pooled({"a": b"x\ny\nz", "b": b"x\ny\nw"})
    b'{"lines": ["x", "y", "z", "w"], "files": {"a": [[0, 3]], "b": [[0, 2], [3, 4]]}}'
    """
    places: dict[str, int] = {}
    runs_of: dict[str, list[list[int]]] = {}
    for name, content in files.items():
        runs = runs_of[name] = []
        for line in content.decode().split("\n"):
            place = places.setdefault(line, len(places))
            if runs and runs[-1][1] == place:
                runs[-1][1] += 1
            else:
                runs.append([place, place + 1])
    return json.dumps({"lines": list(places), "files": runs_of}).encode()
