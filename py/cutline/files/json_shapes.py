"""The tables inside a JSON object: lists of records, or columns, as pandas writes them."""

from typing import Any

from .limits import check_columns, check_json_values, check_rows, check_tables

DEPTH = 8
_WHOLE = "(top level)"


def tables_in(value: Any, path: tuple[str, ...] = ()) -> dict[str, list[Any]]:
    """Each table's records, by its path.

    >>> tables_in({"run": {"test": [{"score": 1}], "train": {"score": [2], "label": [0]}}})
    {'run.test': [{'score': 1}], 'run.train': [['score', 'label'], [2, 0]]}
    """
    name = ".".join(path) or _WHOLE
    if isinstance(value, list):
        return {name: value} if _holds_records(value) else {}
    if not isinstance(value, dict) or not value or len(path) == DEPTH:
        return {}
    match value:
        case {"columns": list(header), "data": [list(), *_] as data}:
            return {name: [header, *data]}
    columns = _columns(value)
    tables = {name: _rows(columns)} if columns else {}
    for key, inner in value.items():
        if key not in columns:
            tables |= tables_in(inner, (*path, key))
            check_tables(len(tables))
    if tables or not all(isinstance(inner, dict) for inner in value.values()):
        return tables
    return {name: _keyed_rows(value)}


def _holds_records(items: list[Any]) -> bool:
    return bool(items) and isinstance(items[0], dict | list)


def _columns(value: dict[str, Any]) -> dict[str, list[Any]]:
    """The longest lists in an object, if there are several and they are not all tables."""
    lists = {key: inner for key, inner in value.items() if isinstance(inner, list) and inner}
    longest = max(map(len, lists.values()), default=0)
    columns = {key: inner for key, inner in lists.items() if len(inner) == longest}
    return columns if len(columns) > 1 and not all(map(_holds_records, columns.values())) else {}


def _rows(columns: dict[str, list[Any]]) -> list[Any]:
    check_rows(max(map(len, columns.values())))
    return [list(columns), *map(list, zip(*columns.values(), strict=True))]


def _keyed_rows(value: dict[str, dict[str, Any]]) -> list[Any]:
    """Records by their names, or columns that each map a row's number to its cell."""
    if not all(map(str.isdigit, next(iter(value.values())))):
        return list(value.values())
    rows = dict.fromkeys(row for column in value.values() for row in column)
    check_columns(len(value))
    check_json_values(len(rows) * len(value))
    return _rows({name: list(map(column.get, rows)) for name, column in value.items()})
