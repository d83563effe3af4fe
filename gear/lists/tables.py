"""Spreadsheets as rows of strings, in and out. Nothing here knows what the columns mean."""

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple
from zipfile import ZipFile

import ftfy

from gear.limits import MOST_LINES, MOST_UNPACKED_BYTES
from gear.lists.lines import TOO_LONG, check_size, unfenced
from gear.lists.values import Unreadable
from gear.lists.words import brief, words

Rows = list[list[str]]

SEPARATORS = "\t;,|"
MOST_COLUMNS = 100
MOST_TITLE_ROWS = 30
_EXCEL_ROWS = 2**20
_FORMULA = r"['\s]*[-=+@]"
_NOT_TEXT = "This kind of file cannot be read: save it as plain text, CSV or xlsx."


class Record(NamedTuple):
    row: int  # as the spreadsheet numbers it
    cells: dict[str, str]  # by column key; no empty ones
    source: str


class Table(NamedTuple):
    columns: dict[str, int]
    header: list[str]
    titles: Rows  # above the header
    ignored: list[str]  # the headings of other columns
    records: list[Record]


def decode(data: bytes) -> str:
    try:
        text, _ = ftfy.guess_bytes(data)
    except UnicodeError:
        raise Unreadable(_NOT_TEXT) from None
    if text.startswith(("%PDF", "{\\rtf")) or "\0" in text:
        raise Unreadable(_NOT_TEXT)
    return unfenced(text)


def is_workbook(data: bytes, filename: str) -> bool:
    return data.startswith(b"PK\x03\x04") or filename.lower().endswith(".xlsx")


def read_sheets(data: bytes, filename: str) -> dict[str, Rows]:
    """The rows of each visible sheet, by its title. A CSV file is one sheet, with no title."""
    check_size(data)
    return _workbook(data) if is_workbook(data, filename) else {"": split_rows(decode(data))}


def split_rows(text: str) -> Rows:
    """Text with any common separator. Excel's own "sep=;" line counts as a title."""
    separator = max(SEPARATORS, key=lambda separator: _fit(text[:20_000], separator))
    try:
        rows = list(islice(_reader(text, separator), MOST_LINES + 1))
    except csv.Error:
        raise Unreadable("A cell is too long, or a quotation mark is never closed.") from None
    if len(rows) > MOST_LINES:
        raise Unreadable(TOO_LONG)
    return [[_unguarded(cell.strip()) for cell in row] for row in rows]


def _reader(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)


def _fit(sample: str, separator: str) -> tuple[int, int]:
    """How many rows the separator cuts up, and how many of them into the same number of cells."""
    widths = Counter(len(row) for row in _reader(sample, separator) if len(row) > 1)
    return max(((widths.total() + rows, width) for width, rows in widths.items()), default=(0, 0))


def _workbook(data: bytes) -> dict[str, Rows]:
    import openpyxl  # slow to import, and seldom needed

    try:
        if sum(part.file_size for part in ZipFile(io.BytesIO(data)).infolist()) > (
            MOST_UNPACKED_BYTES
        ):
            raise Unreadable(f"This file unpacks to more than {MOST_UNPACKED_BYTES // 2**20} MB.")
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets: dict[str, Rows] = {}
            room = MOST_LINES
            for sheet in book.worksheets:
                if sheet.sheet_state == "visible":
                    sheet.reset_dimensions()  # often stated wrongly
                    values = sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True)
                    sheets[sheet.title] = _sheet(values, room)
                    room -= len(sheets[sheet.title]) + 1
            return sheets
    except Unreadable:
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise
        raise Unreadable("This is not an xlsx workbook, or it is damaged.") from error


def _sheet(values: Iterable[Sequence[object]], room: int) -> Rows:
    rows: Rows = []
    for number, row in enumerate(islice(values, _EXCEL_ROWS)):
        if row.count(None) < len(row):
            if number >= room:
                raise Unreadable(TOO_LONG)
            last = max(at for at, value in enumerate(row) if value is not None)
            rows += [[] for _ in range(number - len(rows))]
            rows.append([_shown(value) for value in row[: last + 1]])
    return rows


def _shown(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.2f}".rstrip("0").rstrip(".")
    return "" if value is None else _unguarded(str(value).strip())


def find_table(
    rows: Rows, columns: Mapping[str, Collection[str]], required: Collection[str] = ()
) -> Table | None:
    """The table under the best header among the first rows, if one has the required columns.

    `columns` gives each key its headings, best first. Case, spacing, punctuation and plurals
    are no matter, nor is a unit in brackets.
    """
    filled = islice((at for at, row in enumerate(rows) if any(row)), MOST_TITLE_ROWS)
    headers = ((header_of(rows[at], columns), at) for at in filled)
    fitting = [(found, at) for found, at in headers if found and set(required) <= set(found)]
    if not fitting:
        return None
    found, start = max(fitting, key=lambda header: len(header[0]))
    header, records = rows[start], []
    for number, row in enumerate(rows[start + 1 :], start + 2):
        if "".join(row).strip("-:= ") and row != header:  # nor the rule of a Markdown table
            cells = {key: row[at] for key, at in found.items() if at < len(row) and row[at]}
            records.append(Record(number, cells, ", ".join(filter(None, row))))
            if any(row[len(header) :]):
                raise Unreadable(
                    f"Row {number}, {brief(records[-1].source)}, has more cells than the header."
                )
    ignored = [cell for at, cell in enumerate(header) if cell and at not in found.values()]
    return Table(found, header, [row for row in rows[:start] if any(row)], ignored, records)


def header_of(row: Sequence[str], columns: Mapping[str, Collection[str]]) -> dict[str, int]:
    """Where in the row each of the columns is."""
    headings: dict[str, int] = {}
    for at, cell in enumerate(row[:MOST_COLUMNS]):
        headings.setdefault(_heading(cell[:100]), at)
    found = {}
    for key, names in columns.items():
        if places := [headings[name] for name in map(_heading, names) if name in headings]:
            found[key] = places[0]
    return found


@lru_cache(maxsize=1024)
def _heading(cell: str) -> str:
    return "".join(words(cell.partition("(")[0])) or cell


def to_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """With the byte-order mark by which Excel knows UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows([_guarded(cell) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def to_xlsx(sheets: Mapping[str, Iterable[Sequence[object]]]) -> bytes:
    import openpyxl
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    book = openpyxl.Workbook(write_only=True)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            cells = (ILLEGAL_CHARACTERS_RE.sub("", c) if isinstance(c, str) else c for c in row)
            sheet.append([_guarded(cell) for cell in cells])
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def _guarded(cell: object) -> object:
    """An apostrophe in front keeps a spreadsheet from running text as a formula."""
    return f"'{cell}" if isinstance(cell, str) and re.match(_FORMULA, cell) else cell


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and re.match(_FORMULA, cell) else cell
