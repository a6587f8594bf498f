"""A file past a limit is refused with its reason, in a process that has 2 GB of memory."""

import gzip
import io
import json
import subprocess
import sys
import zipfile

import pytest
from openpyxl import Workbook

resource = pytest.importorskip("resource")
MB = 2**20
READ = """import cutline, sys
try: cutline.read(sys.argv[1])
except cutline.CutlineError as error: print(error)"""


def workbook(cell="C3", rows=(), text=None):
    """A small workbook with a value in one more cell, further rows of XML and a shared text."""
    book, plain, packed = Workbook(), io.BytesIO(), io.BytesIO()
    book.active.append(["score", "label"])
    book.active[cell] = 1
    book.save(plain)
    target = zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1)
    with zipfile.ZipFile(plain) as source, target:
        for name in source.namelist():
            if text and "sharedStrings" in name:
                continue
            before, end, after = source.read(name).partition(b"</sheetData>")
            with target.open(name, "w") as part:
                part.writelines([before, *(rows if end else ()), end, after])
        if text:
            target.writestr("xl/sharedStrings.xml", f"<sst><si><t>{text}</t></si></sst>")
    return packed.getvalue()


def unique_keys():
    return json.dumps([{f"{row}-{key}": 1 for key in range(200)} for row in range(1000)]).encode()


def shared_rows():
    return [b'<row r="%d"><c r="A%d" t="s"><v>0</v></c></row>' % (n, n) for n in range(4, 99_999)]


TOO_LARGE = {
    "many headers": (lambda: b"a," * 50_000 + b"\n" + b"1,0\n" * 50_000, "5,000 columns"),
    "one long line": (lambda: b"0.5," * (50 * MB // 4), "Line 1 is longer than 5 MB"),
    "an open quote": (lambda: b'score,label\n"' + b"0.5,1\n" * MB, "quotation mark"),
    "blank lines": (lambda: b"score,label\n" + b"\n" * 50 * MB + b"1,1\n", "10,000,000 lines"),
    "unique keys": (unique_keys, "5,000 columns"),
    "one long record": (lambda: b"[[" + b"0.5," * 10 * MB + b"1]]", "Record 1 is longer"),
    "one large object": (lambda: b'{"score":[' + b"0.5," * 10 * MB + b"1]}", "7,000,000 values"),
    "gzip": (lambda: gzip.compress(b"0.5,1\n" * MB) * 500, "Unpacked, this file is larger"),
    "a workbook that swells": (lambda: workbook(rows=[b" " * MB] * 401), "400 MB"),
    "a far cell": (lambda: workbook("CV999999"), "reaches to CV999999"),
    "a text in every row": (lambda: workbook(rows=shared_rows(), text="x" * 300_000), "400 MB"),
}


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (2048 * MB, 2048 * MB))


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the cap.")
@pytest.mark.parametrize("kind", TOO_LARGE)
def test_a_file_past_a_limit_is_refused(kind, tmp_path):
    make, said = TOO_LARGE[kind]
    (path := tmp_path / "cases").write_bytes(make())
    command = [sys.executable, "-c", READ, path]
    done = subprocess.run(
        command, preexec_fn=cap, capture_output=True, text=True, timeout=120, check=False
    )
    path.unlink()
    assert said in done.stdout, done.stderr[-500:]
