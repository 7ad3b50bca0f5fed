"""Go down a table as a reader does: a row with no date or number carries on from the one above."""

import re
from collections import Counter
from typing import NamedTuple

import polars as pl

from anagramadas.clues.reading.columns import ClueTable
from anagramadas.clues.reading.dates import parse_date
from anagramadas.clues.reading.hints import LEADING_NUMBER, plain_hint, split_hint
from anagramadas.errors import quoted

USUAL_CLUES_PER_DAY = 4
NO_DAY = ""
CLUE_NUMBER = re.compile(r"(?i)(?:pista|clue|n[ºo.]*|#)?\s*([0-9]{1,6})(?:[.,]0+)?\s*[).ªºao]*")
ROWS = pl.Schema(
    {
        "day_key": pl.String,
        "date": pl.String,
        "number": pl.Int64,
        "definition": pl.String,
        "hint": pl.String,
        "remark": pl.String,
    }
)


class _Cells(NamedTuple):
    date: str
    number: str
    definition: str
    hint: str
    answer: str


class _Row(NamedTuple):
    """A row of `ROWS`. Rows with the same `day_key` are one puzzle."""

    day_key: str = NO_DAY
    date: str = ""
    number: int = 1
    definition: str = ""
    hint: str = ""
    remark: str | None = None


def _stated_number(cells: _Cells) -> int | None:
    stated = CLUE_NUMBER.fullmatch(cells.number[:40]) or LEADING_NUMBER.match(cells.definition)
    return int(stated[1]) if stated else None


def _remark_on(cells: _Cells, stated_number: int | None) -> str | None:
    if cells.date and parse_date(cells.date) is None:
        return (
            f"the date {quoted(cells.date)} is not understood, so it is grouped by its text; "
            "write 2018-10-06"
        )
    if cells.number and stated_number is None:
        return f"the number {quoted(cells.number)} is not understood, so file order is used"
    return None


class _Reader:
    """Remembers what the rows above said."""

    def __init__(self) -> None:
        self.date = ""
        self.undated_days = 0
        self.numbers_in_day: set[int] = set()
        self.above: _Row | None = None
        self.latest_number: dict[str, int] = {}
        self.times_seen = Counter[tuple[str, int]]()

    def _starts_a_day(self, stated_number: int | None) -> bool:
        """Tell whether a row with no date starts a new day."""
        if stated_number is not None:
            return stated_number in self.numbers_in_day
        if self.above is None:
            return False
        follows_a_last_clue = not re.search(r"\w", self.above.hint)
        # Early in a dated day, an empty hint is more likely to be missing than the last clue's.
        is_early = bool(self.date) and self.above.number < USUAL_CLUES_PER_DAY
        return follows_a_last_clue and not is_early

    def _day(self, date_cell: str, stated_number: int | None) -> str:
        if date_cell:
            date = str(parse_date(date_cell) or date_cell)
            if date != self.date:
                self.numbers_in_day.clear()
            self.date = date
        elif self._starts_a_day(stated_number):
            self.date = ""
            self.undated_days += 1
            self.numbers_in_day.clear()
        return self.date or f"undated {self.undated_days}"

    def read(self, cells: _Cells) -> _Row:
        definition = cells.definition
        bracketed_hint = ""
        if ")" in definition or "]" in definition:
            definition, bracketed_hint = split_hint(definition)
        hint = plain_hint(cells.hint) or bracketed_hint
        stated_number = _stated_number(cells)
        has_content = cells.definition or hint or cells.answer or parse_date(cells.date)
        if stated_number is None and not has_content:
            return _Row()  # A note or a total belongs to no day.

        day = self._day(cells.date, stated_number)
        number = self.latest_number.get(day, 0) + 1 if stated_number is None else stated_number
        self.latest_number[day] = number
        self.numbers_in_day.add(number)
        self.times_seen[day, number] += 1
        puzzle = self.times_seen[day, number]
        remark = _remark_on(cells, stated_number)
        if puzzle > 1:
            remark = (
                f"{day} already has a clue {number}, so this one is taken as part of another puzzle"
            )
        self.above = _Row(f"{day}/{puzzle}", self.date, number, definition, hint, remark)
        return self.above


def read_rows(table: ClueTable) -> pl.DataFrame:
    """Return each row's day and number, and its definition and hint in plain form."""
    columns = {role: table.column(role) for role in _Cells._fields}
    hints = columns["hint"]
    columns["hint"] = hints.zip_with(hints != "", table.column("other_hint"))
    reader = _Reader()
    rows = [tuple(reader.read(_Cells(*cells))) for cells in pl.DataFrame(columns).iter_rows()]
    return pl.DataFrame(rows, schema=ROWS, orient="row")
