"""Dates as listeners write them. They only group clues into days, so the day always comes first."""

import re
from contextlib import suppress
from datetime import date, timedelta
from functools import lru_cache

from anagramadas.letters.folding import spell

MONTHS = (
    ("enero", "january"),
    ("febrero", "february"),
    ("marzo", "march"),
    ("abril", "april"),
    ("mayo", "may"),
    ("junio", "june"),
    ("julio", "july"),
    ("agosto", "august"),
    ("septiembre", "setiembre", "september"),
    ("octubre", "october"),
    ("noviembre", "november"),
    ("diciembre", "december"),
)
SPREADSHEET_EPOCH = date(1899, 12, 30)
_GAP = r"(?:\s*[-/.,]\s*|\s+del?\s+|\.?\s+)"
_DAY = r"(?P<day>\d{1,2})(?:º|st|nd|rd|th)?"
_YEAR = r"(?P<year>\d{4}|\d\d)"
FORMS = [
    re.compile(rf"(?<!\d){form}(?!\d)")
    for form in (
        r"(?P<year>\d{4})[-/.](?P<month>\d{1,2})[-/.](?P<day>\d{1,2})",  # 2018-10-06
        r"(?P<year>(19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)",  # 20181006
        rf"{_DAY}{_GAP}(?P<month>\d{{1,2}}|[a-z]{{3,10}})\.?{_GAP}{_YEAR}",  # 6 de oct. de 2018
        rf"(?P<month>[a-z]{{3,10}}){_GAP}{_DAY}{_GAP}{_YEAR}",  # October 6, 2018
    )
]


def _month(text: str) -> int:
    if text.isdigit():
        return int(text)
    for number, names in enumerate(MONTHS, 1):
        if any(name.startswith(text) for name in names):
            return number
    raise ValueError(text)


def _year(text: str) -> int:
    year = int(text)
    if year >= 100:
        return year
    return year + (2000 if year < 70 else 1900)


def dates_in(text: str) -> list[date]:
    """Return the dates in some prose, in order."""
    found = []
    for form in FORMS:
        for match in form.finditer(spell(text)):
            with suppress(ValueError):
                day = date(_year(match["year"]), _month(match["month"]), int(match["day"]))
                found.append((match.start(), day))
    return [day for _, day in sorted(found)]


@lru_cache(maxsize=4096)
def parse_date(cell: str) -> date | None:
    """Read a date cell, which may be a spreadsheet's day number."""
    if serial := re.fullmatch(r"([0-9]{5})([.,][0-9]+)?", cell):
        return SPREADSHEET_EPOCH + timedelta(int(serial[1]))
    return next(iter(dates_in(cell[:100])), None)
