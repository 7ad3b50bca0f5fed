"""Workbooks as grids, read by calamine."""

import io
import re
import zipfile
from collections.abc import Iterator
from itertools import islice
from pathlib import PurePosixPath
from string import digits
from typing import IO, Any
from xml.etree import ElementTree

import polars as pl

from anagramadas.base.errors import InputError, blaming_the_file, input_error
from anagramadas.base.messages import N_, _
from anagramadas.base.notices import notify
from anagramadas.tables.read.grids import Record, TypedCells, cell_text, grid_of, grids_of

XLSX_INDEX = "xl/workbook.xml"
XLSX_LINKS = "xl/_rels/workbook.xml.rels"
ERROR_TYPE = re.compile(rb"""t\s*=\s*["']e["']""")
NOT_A_WORKBOOK = N_(
    "{file} is not a readable workbook ({details}). Save it again, or save it as CSV."
)
NOT_A_SHEET = N_("{file} is not a readable sheet ({details}). Save it again, or save it as CSV.")

Errors = dict[int, dict[int, str]]
"""The text of each failed formula, by line and then by place in the row."""


def _place(reference: str) -> int:
    """Return 27 for AB3."""
    number = 0
    for letter in reference.rstrip(digits):
        number = 26 * number + ord(letter) - ord("A") + 1
    return number - 1


def _sheet_files(archive: zipfile.ZipFile) -> dict[str, str]:
    """Return the member of an xlsx file that holds each sheet."""
    links = ElementTree.fromstring(archive.read(XLSX_LINKS))
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    files = {}
    for sheet in ElementTree.fromstring(archive.read(XLSX_INDEX)).iterfind(".//{*}sheet"):
        link_id = next(value for key, value in sheet.items() if key.endswith("}id"))
        files[sheet.get("name", "")] = str(PurePosixPath("/xl", targets[link_id])).lstrip("/")
    return files


def _formula_errors(archive: zipfile.ZipFile | None, title: str) -> Errors:
    """Find an xlsx sheet's failed formulas.

    calamine gives them as empty cells, and an empty hint would be taken for a day's last clue.
    """
    errors: Errors = {}
    if archive is None or XLSX_INDEX not in archive.namelist():
        return errors
    member = _sheet_files(archive)[title]
    xml = archive.read(member) if member in archive.namelist() else b""
    if not ERROR_TYPE.search(xml):  # Few sheets have any, and parsing is slow.
        return errors
    # A row or a cell that doesn't say where it is follows the one before.
    line = 0
    for _event, row in ElementTree.iterparse(io.BytesIO(xml)):
        if row.tag.rpartition("}")[2] != "row":
            continue
        line = int(row.get("r", line + 1))
        place = -1
        for cell in row.iterfind("{*}c"):
            place = _place(cell.attrib["r"]) if "r" in cell.attrib else place + 1
            if cell.get("t") == "e":
                errors.setdefault(line, {})[place] = cell.findtext("{*}v", "#N/A").strip()
        row.clear()
    return errors


class Workbook:
    """An xlsx, xls or ods file. `sheets` has the visible ones first."""

    def __init__(self, file: IO[bytes], name: str, archive: zipfile.ZipFile | None) -> None:
        from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

        self.name = name
        self.sheets: dict[str, Any] = {}
        self._errors: dict[str, Errors] = {}
        file.seek(0)
        with blaming_the_file(name, NOT_A_WORKBOOK):
            book = CalamineWorkbook.from_filelike(file)
        listed = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
        listed.sort(key=lambda each: each.visible != SheetVisibleEnum.Visible)
        for title in (each.name for each in listed):
            try:
                sheet = _("{file}, sheet {title!r}", file=name, title=title)
                with blaming_the_file(sheet, NOT_A_SHEET):
                    self._errors[title] = _formula_errors(archive, title)
                    self.sheets[title] = book.get_sheet_by_name(title)
            except InputError as error:
                if len(listed) == 1:
                    raise
                notify(str(error))  # The wanted table may be on another.
        if not self.sheets:
            raise input_error(
                "{file} has no sheet that can be read. Save the data as xlsx or CSV.", file=name
            )

    def _records(self, title: str) -> Iterator[Record]:
        sheet = self.sheets[title]
        if sheet.start is None:
            return
        # calamine starts at row 1, but leaves out the empty columns at the left.
        margin = [""] * sheet.start[1]
        for line, values in enumerate(sheet.iter_rows(), 1):
            cells = margin + [cell_text(value) for value in values]
            for place, text in self._errors[title].get(line, {}).items():
                cells[place] = text
            yield line, cells, None

    def typed_cells(self, title: str) -> dict[int, TypedCells]:
        """Return a sheet's dates, numbers and truth values, by their place in the row."""
        sheet = self.sheets[title]
        columns: dict[int, TypedCells] = {}
        for line, values in enumerate(sheet.iter_rows() if sheet.start else [], 1):
            for place, value in enumerate(values, sheet.start[1]):
                if not isinstance(value, str):
                    columns.setdefault(place, {})[line] = value
        return columns

    def first_floats(self, title: str, rows: int) -> list[float]:
        sheet = self.sheets[title]
        first_rows = islice(sheet.iter_rows() if sheet.start else [], rows)
        return [value for values in first_rows for value in values if isinstance(value, float)]

    def head(self, title: str, rows: int) -> pl.DataFrame:
        with blaming_the_file(self.name, NOT_A_WORKBOOK):
            return grid_of(islice(self._records(title), rows))

    def grids(self, title: str) -> Iterator[pl.DataFrame]:
        with blaming_the_file(self.name, NOT_A_WORKBOOK):
            yield from grids_of(self._records(title))
