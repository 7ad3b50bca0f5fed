"""Numbers as people and spreadsheets write them."""

import re

import polars as pl

from anagramadas.letters.columns import evaluate
from anagramadas.tables.read.grids import PADDING

GROUP_MARK = "[,.' \xa0\u202f’]"
GROUPED = rf"^[1-9]\d{{0,2}}({GROUP_MARK}\d{{3}})+$"
EXPONENT = r"^\d+([.,]\d+)?[eE]\+?\d\d?$"
COUNT = rf"{GROUPED}|{EXPONENT}|^\d+([.,]0{{1,2}})?$"
NUMBER = rf"^\d+({GROUP_MARK}\d+)*\.?([eE][+-]?\d+)?$"
# A number whose last mark can't be one between thousands: 0,5 or 4.95, but not 5.712.
FRACTION = r"^0[.,]\d*[1-9]|[.,]([1-9]|\d[1-9]|[1-9]0|\d{4,})$"


def are_whole(values: list[str]) -> bool:
    """Take 5.712 for thousands, unless a 4.95 in the column shows the mark to be a decimal one."""
    return not any(re.search(FRACTION, value) and not re.match(EXPONENT, value) for value in values)


def _decimal(text: pl.Expr) -> pl.Expr:
    """Read 65545.55, 65545,55, 65,545.55 or 65.545,55: the last mark is the decimal one."""
    point_hidden = text.str.replace(r"[.,](\d+([eE].*)?)$", "_${1}")
    plain = point_hidden.str.replace_all(GROUP_MARK, "").str.replace("_", ".")
    return pl.when(text.str.contains(NUMBER)).then(plain).cast(pl.Float64, strict=False)


def _whole_number(text: pl.Expr) -> pl.Expr:
    """Read 1234, 1,234, 1.234, 1 234, 1234.0 or 1.234E+03 as 1234."""
    digits = text.str.replace(r"[.,]0{1,2}$", "").str.replace_all(GROUP_MARK, "")
    return (
        pl.when(text.str.contains(EXPONENT))
        .then(_decimal(text).round().cast(pl.Int64, strict=False))
        .when(text.str.contains(COUNT))
        .then(digits.cast(pl.Int64, strict=False))
    )


def read_numbers(texts: pl.Series, is_whole: bool) -> pl.Series:
    """Read a column of figures: by a cast where that is enough, and by regexes for the rest."""
    read = _whole_number if is_whole else _decimal
    numbers = texts.cast(pl.Int64 if is_whole else pl.Float64, strict=False)
    if numbers.has_nulls():
        rest = numbers.is_null().arg_true()
        tidied = texts.gather(rest).str.strip_chars(PADDING).str.normalize("NFKC")
        numbers.scatter(rest, evaluate(tidied, read))
    number = pl.col(numbers.name)
    return (
        numbers.to_frame().select(pl.when(number.is_finite(), number >= 0).then(number)).to_series()
    )
