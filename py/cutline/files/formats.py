"""From a file's bytes to its table. The contents decide the format, since names mislead."""

import re
from codecs import BOM_UTF8

from cutline.errors import CutlineError

from .delimited import Delimited
from .limits import check_size
from .table import Table

# What spreadsheets write: "Unicode text", and the code pages of Windows.
_ENCODINGS = ["utf_16", *(f"cp{page}" for page in (1252, 1250, 1251, 1253, 1254, 1255, 1256, 1257))]
_ENCODINGS += ["cp932", "gb18030", "cp949", "cp950"]
_JSON = rb'\s*(\{\s*["}]|\[\s*[\[\]{])'
_OTHERS = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Excel file. Save it as plain xlsx or CSV",
    b"PAR1": "a Parquet file. Save it as CSV",
    b"\x1f\x8b": "a compressed file. Unpack it first",
    b"%PDF": "a PDF. Open the table that it was made from",
}


def table_of(content: bytes, name: str, sheet: str | None = None) -> Table:
    check_size(len(content))
    table = _table(content, name.lower(), sheet)
    if len(table.names) < 2:
        raise CutlineError(
            "This file has no table. It needs a column of scores and a column of true labels, "
            "as CSV, TSV, JSON, JSON Lines or xlsx."
        )
    return table


def _table(content: bytes, name: str, sheet: str | None) -> Table:
    if content.startswith(b"PK\3\4"):
        from .workbook import Workbook

        return Workbook(content, sheet)
    for signature, what in _OTHERS.items():
        if content.startswith(signature):
            raise CutlineError(f"This is {what}.")
    text = _utf8(content).removeprefix(BOM_UTF8)
    if b"\r" in text:
        text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if not text or text.isspace():
        raise CutlineError("This file is empty.")
    if not text.endswith(b"\n"):
        text += b"\n"
    if re.match(_JSON, text) or name.endswith((".json", ".jsonl", ".ndjson")):
        from .json_rows import json_table

        return json_table(text, name)
    return Delimited(text)


def _utf8(content: bytes) -> bytes:
    try:
        if not content.isascii():
            content.decode()
        return content
    except UnicodeDecodeError:
        from charset_normalizer import from_bytes

    match = from_bytes(content, cp_isolation=_ENCODINGS).best()
    if match is None:
        raise CutlineError("This file is not text that can be read. Save it as CSV in UTF-8.")
    return str(match).encode()
