"""From a file's bytes to its table. The contents decide the format, since names mislead."""

import re
from codecs import BOM_UTF8
from io import BytesIO

from cutline.errors import CutlineError
from cutline.jobs import Job

from .delimited import Delimited
from .limits import MEGABYTE, check_size
from .names import words
from .phrases import NEEDED
from .table import Table

# What spreadsheets write: "Unicode text", the code pages of Windows, and Excel's on a Mac.
_ENCODINGS = ["utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030", "big5", "mac-roman"]
_ENCODINGS += [f"cp{page}" for page in (874, 932, 949, *range(1250, 1258))]
_GZIP = b"\x1f\x8b"
_JSON = rb'\s*(\{\s*["}]|\[\s*[\[\]{])'
_MARKUP = rb"(?i)\s*<(!doctype|!--|\?xml|html|head|body|meta|table|div|svg)\b"
_RECORD = rb'"format"\s*:\s*"cutline-record"'
_OTHERS = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Excel file. Save it as plain xlsx or CSV",
    b"PAR1": "a Parquet file. Save it as CSV",
    b"%PDF": "a PDF. Open the table that it was made from",
    b"\x89PNG": "a picture. Open the table that it was made from",
    b"{\\rtf": "a document. Open a table of cases",
    **dict.fromkeys(
        (_GZIP, b"BZh9", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd"), "a compressed file. Unpack it first"
    ),
}


def table_of(
    content: bytes, name: str, sheet: str | None = None, *, lone: str | None = None
) -> Job[Table]:
    """A table has at least two columns, or else just the one that `lone` names."""
    check_size(len(content))
    name = name.lower().removesuffix(".gz")
    if content.startswith(_GZIP):
        content = yield from _unpacked(content)
    for signature, what in _OTHERS.items():
        if content.startswith(signature):
            raise CutlineError(f"This is {what}.")
    if content.startswith(b"PK\3\4"):
        from .workbook import sheet_table

        table = yield from sheet_table(content, sheet)
    else:
        content, encoding = _utf8(content)
        yield 0
        table = _text_table(content, name, sheet, lone)
        table.encoding = encoding
    if len(table.names) < 2 and list(map(words, table.names)) != [lone and words(lone)]:
        raise CutlineError(f"This file has no table. {NEEDED}")
    return table


def _unpacked(content: bytes) -> Job[bytes]:
    import gzip
    import zlib

    packed, unpacked = BytesIO(content), BytesIO()
    try:
        with gzip.open(packed) as stream:
            while unpacked.write(stream.read(MEGABYTE)):
                check_size(unpacked.tell(), "Unpacked, this file")
                yield packed.tell() / len(content)
    except (OSError, EOFError, zlib.error):
        raise CutlineError("This compressed file is damaged, or is cut short.") from None
    return unpacked.getvalue()


def _text_table(text: bytes, name: str, sheet: str | None, lone: str | None) -> Table:
    original = text = text.removeprefix(BOM_UTF8)
    if b"\r" in text:
        text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if not text or text.isspace():
        raise CutlineError("This file is empty.")
    if not text.endswith(b"\n"):
        text += b"\n"
    if re.match(_MARKUP, text):
        raise CutlineError(
            f"This is a web page or XML, not a golden set. {NEEDED} "
            "To check a decision record, use its JSON file."
        )
    if re.match(_JSON, text) or name.endswith((".json", ".jsonl", ".ndjson")):
        if re.search(_RECORD, text[:200]):
            raise CutlineError("This is a decision record, not a golden set.")
        from .json_rows import json_table

        return json_table(text, name, sheet)
    first_line = text[:1000].lstrip().partition(b"\n")[0].decode(errors="ignore")
    if lone and first_line.strip(' "').casefold() == lone.casefold():
        # A comma under a lone column is a decimal mark.
        return Delimited(text.rstrip(b"\n") + b"\n", original, delimiter="\t")
    return Delimited(text, original)


def _utf8(content: bytes) -> tuple[bytes, str | None]:
    """The text in UTF-8, and the encoding that it had, if that was another."""
    try:
        if not content.isascii():
            content.decode()
        if b"\0" not in content[:4]:  # UTF-16 with no byte order mark can pass for UTF-8.
            return content, None
        start = 0
    except UnicodeDecodeError as error:
        start = error.start
    from chardet import detect

    # chardet reads only the start of what it is given, and a long file may begin in plain ASCII.
    sample = content[content.rfind(b"\n", 0, start) + 1 if start > 2**10 else 0 :]
    encoding = detect(sample, include_encodings=_ENCODINGS)["encoding"]
    try:
        if encoding:
            return content.decode(encoding).encode(), encoding
    except UnicodeError:
        pass
    raise CutlineError("This file is not text that can be read. Save it as CSV in UTF-8.")
