"""Dates as listeners write them. They only group clues into days, so the day always comes first."""

import re
from contextlib import suppress
from datetime import date, timedelta
from functools import lru_cache

from anagramadas.letters.folding import spell

MONTHS = (
    "enero january|febrero february|marzo march|abril april|mayo may|junio june|julio july|agosto august|"
    "septiembre setiembre september|octubre october|noviembre november|diciembre december"
).split("|")
SPREADSHEET_EPOCH = date(1899, 12, 30)
_GAP = r"(?:\s*[-/.,]\s*|\s+del?\s+|\.?\s+)"
_DAY, _YEAR = r"(?P<day>\d{1,2})(?:º|st|nd|rd|th)?", r"(?P<year>\d{4}|\d\d)"
FORMS = [
    re.compile(rf"(?<!\d){form}(?!\d)")
    for form in (
        r"(?P<year>\d{4})[-/.](?P<month>\d{1,2})[-/.](?P<day>\d{1,2})",
        r"(?P<year>(19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)",
        rf"{_DAY}{_GAP}(?P<month>\d{{1,2}}|[a-z]{{3,10}})\.?{_GAP}{_YEAR}",
        rf"(?P<month>[a-z]{{3,10}}){_GAP}{_DAY}{_GAP}{_YEAR}",
    )
]


def _month(text: str) -> int:
    if text.isdigit():
        return int(text)
    return next(
        (
            n
            for n, names in enumerate(MONTHS, 1)
            if any(name.startswith(text) for name in names.split())
        ),
        0,
    )


def dates_in(text: str) -> list[date]:
    """Return the dates in some prose, in order."""
    found = []
    for match in (match for form in FORMS for match in form.finditer(spell(text))):
        year = int(match["year"])
        with suppress(ValueError):
            full_year = year if year >= 100 else year + (2000 if year < 70 else 1900)
            found.append(
                (match.start(), date(full_year, _month(match["month"]), int(match["day"])))
            )
    return [day for _, day in sorted(found)]


@lru_cache(maxsize=4096)
def parse_date(cell: str) -> date | None:
    """Read a date cell, which may be a spreadsheet's day number."""
    if serial := re.fullmatch(r"([0-9]{5})([.,][0-9]+)?", cell):
        return SPREADSHEET_EPOCH + timedelta(int(serial[1]))
    return next(iter(dates_in(cell[:100])), None)
