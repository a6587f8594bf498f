"""One look inside a workbook's zip, for what calamine does not tell.

It reads a formula with no saved value as an empty cell. It also builds a sheet's whole rectangle
in memory, with a copy of each shared text, and a failure there would end the process.
"""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterator
from io import BytesIO
from posixpath import basename
from xml.etree import ElementTree
from zipfile import ZipFile

from cutline.errors import CutlineError
from cutline.jobs import Job

from .limits import MEGABYTE, MOST_ROW_BYTES, check_cells, check_workbook_size, too_long
from .phrases import quoted

_PLACE = rb""" r=["']([A-Z]{1,3})(\d{1,9})["']"""
_FILLED = re.compile(_PLACE + rb"[^>]{0,200}(?<!/)>(?!</)")
_SHARED = re.compile(rb""" t=["']s["'][^>]{0,200}>\s*<(?:\w+:)?v>(\d{1,9})""")
_FORMULA = re.compile(
    _PLACE
    + rb"([^>]{0,200})>\s*<(?:\w+:)?f(?:\s[^>]{0,200})?(?:/>|(?<!/)>[^<]*</[\w:]+>)"
    + rb"\s*(<(?:\w+:)?v\b[^>]{0,200}>)?([^<]?[^<]?)"
)


class Archive:
    def __init__(self, content: bytes) -> None:
        self.zip = ZipFile(BytesIO(content))
        self.size = sum(part.file_size for part in self.zip.infolist())
        check_workbook_size(self.size)
        self.parts = {basename(name).lower(): name for name in self.zip.namelist()}
        if {"mimetype", "content.xml"} <= self.parts.keys():
            raise CutlineError("This is an OpenDocument file (.ods). Save it as xlsx or CSV.")
        if "workbook.xml" not in self.parts:
            raise CutlineError(
                "This zip file is not an xlsx workbook. Unpack it, or save it as xlsx or CSV."
            )
        links = self._tree("workbook.xml.rels")
        targets = {link.get("Id"): basename(link.get("Target", "")).lower() for link in links}
        book = self._tree("workbook.xml")
        self.sheets = {
            sheet.get("name"): targets[value]
            for sheet in book.iterfind("{*}sheets/{*}sheet")
            for key, value in sheet.items()
            if key.endswith("}id")
        }
        self.uncalculated = book.find("{*}calcPr[@fullCalcOnLoad='1']") is not None
        self.text_sizes = array("I")

    def measure_texts(self) -> Job[None]:
        if "sharedstrings.xml" in self.parts:
            for piece, share in self._pieces("sharedstrings.xml", b"si>"):
                continued, *texts = re.split(rb"<(?:\w+:)?si\b", piece)
                if self.text_sizes:
                    self.text_sizes[-1] += len(continued)
                self.text_sizes.extend(map(len, texts))
                check_cells(len(self.text_sizes), "of shared texts", "its end")
                yield share

    def inspect(self, sheet: str) -> Job[dict[int, list[int]]]:
        """Refuse a sheet that is too large. Give each column's rows of unsaved formulas, from 0."""
        last_row, last_column, cells, size = 0, "A", 0, self.size
        formulas = _Formulas()
        for piece, share in self._pieces(self.sheets[sheet], b"row>"):
            if places := _FILLED.findall(piece):
                columns, rows = zip(*places, strict=True)
                last_row = max(last_row, *map(int, set(rows)))
                last_column = max(last_column, *map(bytes.decode, set(columns)), key=_column)
            cells += piece.count(b"c>")  # A cell need not say where it is.
            area = last_row * (_column(last_column) + 1)
            check_cells(max(area, cells), quoted(sheet), f"{last_column}{last_row}")
            size += sum(map(self.text_sizes.__getitem__, map(int, _SHARED.findall(piece))))
            check_workbook_size(size)
            if b"<f" in piece or b":f" in piece:
                formulas.add(piece)
            yield share
        # Some libraries save 0 for every formula, and leave it to Excel to work them out.
        stand_ins = self.uncalculated and not formulas.any_worked_out
        return formulas.blank_or_zero if stand_ins else formulas.blank

    def _tree(self, part: str) -> ElementTree.Element:
        if self.zip.getinfo(self.parts[part]).file_size > MOST_ROW_BYTES:
            raise too_long("This workbook's list of sheets and names")
        return ElementTree.fromstring(self.zip.read(self.parts[part]))

    def _pieces(self, part: str, end: bytes) -> Iterator[tuple[bytes, float]]:
        """A part in pieces that each stop after a closing tag, with the share that is read."""
        size, rest = self.zip.getinfo(self.parts[part]).file_size, b""
        with self.zip.open(self.parts[part]) as stream:
            while more := stream.read(MEGABYTE // 4):
                piece, found, rest = (rest + more).rpartition(end)
                if len(rest) > MOST_ROW_BYTES:  # Only formatting runs so long without a row.
                    piece, rest = rest, b""
                yield piece + found, stream.tell() / size
        yield rest, 1


class _Formulas:
    """Where the formulas are whose saved value is missing, or may only stand in for one."""

    def __init__(self) -> None:
        self.blank: dict[int, list[int]] = defaultdict(list)
        self.blank_or_zero: dict[int, list[int]] = defaultdict(list)
        self.any_worked_out = False

    def add(self, piece: bytes) -> None:
        for letters, digits, attributes, tag, value in _FORMULA.findall(piece):
            is_blank = not tag or not (value.strip() or b"str" in attributes)
            if is_blank or value == b"0":
                column, row = _column(letters.decode()), int(digits) - 1
                self.blank_or_zero[column].append(row)
                if is_blank:
                    self.blank[column].append(row)
            else:
                self.any_worked_out = True


def _column(letters: str) -> int:
    """A column's place, from 0.

    >>> _column("A"), _column("AB")
    (0, 27)
    """
    place = 0
    for letter in letters:
        place = place * 26 + ord(letter) - ord("A") + 1
    return place - 1
