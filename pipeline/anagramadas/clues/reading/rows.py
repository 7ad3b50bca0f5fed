"""Go down a table as a reader does: a row with no date or number carries on from the one above."""

import re
from collections import Counter
from typing import NamedTuple

import polars as pl

from anagramadas.base.messages import _
from anagramadas.clues.reading.columns import ClueTable
from anagramadas.clues.reading.dates import parse_date
from anagramadas.clues.reading.hints import LEADING_NUMBER, definition_and_hint
from anagramadas.letters.folding import fold

USUAL_CLUES_PER_DAY = 4
MIN_CLUES_PER_DAY = 3
ROWS_AT_ONCE = 50_000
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
        return _(
            "the date {date!r} is not understood, so it is grouped by its text; write 2018-10-06",
            date=cells.date,
        )
    if cells.number and stated_number is None:
        return _("the number {text!r} is not understood, so file order is used", text=cells.number)
    return None


class _Reader:
    """Remembers what the rows above said."""

    def __init__(self) -> None:
        self.date = ""
        self.undated_days = 0
        self.numbers_in_day: set[int] = set()
        self.above: _Row | None = None
        self.answer_above = ""
        self.latest_number: dict[str, int] = {}
        self.times_seen = Counter[tuple[str, int]]()

    def _follows_a_last_clue(self, above: _Row, hint: str, answer: str) -> bool:
        if re.search(r"\w", above.hint):
            return False
        if not self.answer_above:
            return True
        # An answer with no hint may also be an earlier clue's, noted down as the show went on.
        has_a_last_words_length = len(fold(self.answer_above)) == 2 * (above.number - 1)
        is_late = above.number >= MIN_CLUES_PER_DAY
        return bool(is_late and (hint or (answer and has_a_last_words_length)))

    def _starts_a_day(self, stated_number: int | None, hint: str, answer: str) -> bool:
        """Tell whether a row with no date starts a new day."""
        if stated_number is not None:
            return stated_number in self.numbers_in_day
        if self.above is None:
            return False
        # Early in a dated day, an empty hint is more likely to be missing than the last clue's.
        is_early = bool(self.date) and self.above.number < USUAL_CLUES_PER_DAY
        return not is_early and self._follows_a_last_clue(self.above, hint, answer)

    def _day(self, cells: _Cells, stated_number: int | None, hint: str) -> str:
        if cells.date:
            date = str(parse_date(cells.date) or cells.date)
            if date != self.date:
                self.numbers_in_day.clear()
            self.date = date
        elif self._starts_a_day(stated_number, hint, cells.answer):
            self.date = ""
            self.undated_days += 1
            self.numbers_in_day.clear()
        return self.date or f"undated {self.undated_days}"

    def read(self, cells: _Cells) -> _Row:
        definition, hint = definition_and_hint(cells.definition, cells.hint)
        stated_number = _stated_number(cells)
        has_content = cells.definition or hint or cells.answer or parse_date(cells.date)
        if stated_number is None and not has_content:
            return _Row()  # A note or a total belongs to no day.

        day = self._day(cells, stated_number, hint)
        number = self.latest_number.get(day, 0) + 1 if stated_number is None else stated_number
        self.latest_number[day] = number
        self.numbers_in_day.add(number)
        self.times_seen[day, number] += 1
        puzzle = self.times_seen[day, number]
        remark = _remark_on(cells, stated_number)
        if puzzle > 1:
            remark = _(
                "its day already has a clue {number}, so this one is taken as part of another "
                "puzzle",
                number=number,
            )
        self.answer_above = cells.answer
        self.above = _Row(f"{day}/{puzzle}", self.date, number, definition, hint, remark)
        return self.above


def read_rows(table: ClueTable, answers: pl.Series) -> pl.DataFrame:
    """Return each row's day and number, and its definition and hint in plain form."""
    columns = {role: table.column(role) for role in _Cells._fields}
    hints = columns["hint"]
    columns["hint"] = hints.zip_with(hints != "", table.column("other_hint"))
    columns["answer"] = answers
    reader = _Reader()
    frames = [pl.DataFrame(schema=ROWS)]
    for some in pl.DataFrame(columns).iter_slices(ROWS_AT_ONCE):
        rows = [tuple(reader.read(_Cells(*cells))) for cells in some.iter_rows()]
        frames.append(pl.DataFrame(rows, schema=ROWS, orient="row"))
    return pl.concat(frames, rechunk=True)
