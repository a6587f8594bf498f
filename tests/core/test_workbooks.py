"""Workbooks: which sheet, and cells that hold no plain value."""

import io
import zipfile

import pytest
from openpyxl import Workbook

from cutline import CutlineError
from cutline.files.reader import from_bytes
from cutline.jobs import finish

CASES = [["score", "label"], [0.9, 1], [0.2, 0]]


def saved(sheets, hidden=(), replace=(b"", b"")):
    """A workbook from each sheet's rows. `replace` edits its XML, to write as other programs do."""
    book, plain, edited = Workbook(), io.BytesIO(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(plain)
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile(edited, "w") as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(b"<v />", b"<v/>").replace(*replace))
    return edited.getvalue()


def read(content, **choice):
    return finish(from_bytes(content, "cases.xlsx", **choice))


def test_a_hidden_sheet_is_read_only_when_named():
    book = saved({"Shown": CASES, "Raw": [*CASES, [0.5, 1]]}, hidden=["Raw"])
    assert (len(read(book)), len(read(book, sheet="Raw"))) == (2, 3)
    with pytest.raises(CutlineError, match='hides "Raw"'):
        read(saved({"Raw": CASES}, hidden=["Raw"]))


def test_two_sheets_of_cases_are_asked_about():
    with pytest.raises(CutlineError, match='"train" or "test"'):
        read(saved({"train": [*CASES, [0.5, 1]], "test": CASES}))


def test_a_table_may_start_anywhere_and_its_rows_keep_their_numbers():
    rows = [[], [], *([None, None, *row] for row in [*CASES, [], ["#DIV/0!", 1]])]
    with pytest.raises(CutlineError, match='Row 7 has the score "#DIV/0!"'):
        read(saved({"a": rows}))


@pytest.mark.parametrize("value", [b"<v/>", b"<v></v>", b"", b"<v>0</v>"])
def test_a_formula_with_no_saved_value_matters_only_in_a_column_that_is_read(value):
    edit = (b"<v/>", value)
    for rows in ([*CASES, ["=A2", "=B2"]], [CASES[0], ["=1/2", 1], ["=1/4", 0]]):
        with pytest.raises(CutlineError, match="formula with no saved value"):
            read(saved({"a": rows}, replace=edit))
    rows = [[*CASES[0], "twice"], [0.9, 1, "=2*A2"], [0.2, 0, "=2*A3"]]
    assert read(saved({"a": rows}, replace=edit)).scores == [0.9, 0.2]


def test_a_formula_with_a_saved_value_is_read():
    book = saved({"a": [*CASES, ["=A2/2", 1]]}, replace=(b"<v/>", b"<v>0.45</v>"))
    assert read(book).scores == [0.9, 0.2, 0.45]


def test_a_stored_number_is_never_thousands():
    assert read(saved({"a": [CASES[0], [1.234, 0], ["2,5", 1]]})).scores == [1.234, 2.5]


@pytest.mark.parametrize(
    ("parts", "said"),
    [(["mimetype", "content.xml"], "OpenDocument file"), (["a.csv"], "zip file is not an xlsx")],
)
def test_another_kind_of_zip_is_named(parts, said):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name in parts:
            archive.writestr(name, "")
    with pytest.raises(CutlineError, match=said):
        finish(from_bytes(content.getvalue(), "cases"))
