"""Stage 1, parse: a source's rows as `line, text, form, rank, count, per_million, reason`.

Every stage keeps every row. One that can't be used gets a `reason`, and is published as rejected.
"""

import logging
from pathlib import Path

import polars as pl

from anagramadas import limits
from anagramadas.corpus.source_layout import COUNT, EXPONENT, GROUP_MARK, NUMBER, Layout, detect
from anagramadas.errors import InputError
from anagramadas.files import StrPath
from anagramadas.letters.columns import evaluate
from anagramadas.tables.documents import open_document
from anagramadas.tables.reader import PADDING, cell
from anagramadas.tables.text import STDIN, too_big

log = logging.getLogger(__name__)

PARSED = pl.Schema(
    {"line": pl.Int64, "text": pl.String, "form": pl.String}
    | {"rank": pl.Int64, "count": pl.Int64, "per_million": pl.Float64, "reason": pl.String}
)


def _whole_number(text: pl.Expr) -> pl.Expr:
    """Read 1234, 1,234, 1.234, 1 234, 1234.0 or 1.234E+03 as 1234."""
    digits = (
        text.str.replace(r"[.,]0{1,2}$", "")
        .str.replace_all(GROUP_MARK, "")
        .cast(pl.Int64, strict=False)
    )
    scaled = _decimal(text).round().cast(pl.Int64, strict=False)
    return (
        pl.when(text.str.contains(EXPONENT))
        .then(scaled)
        .when(text.str.contains(COUNT))
        .then(digits)
    )


def _decimal(text: pl.Expr) -> pl.Expr:
    """Read 65545.55, 65545,55, 65,545.55 or 65.545,55: the last mark is the decimal one."""
    marked = (
        text.str.replace(r"[.,](\d+([eE].*)?)$", "_${1}")
        .str.replace_all(GROUP_MARK, "")
        .str.replace("_", ".")
    )
    return pl.when(text.str.contains(NUMBER)).then(marked).cast(pl.Float64, strict=False)


def _figures(text: pl.Series, is_whole: bool) -> pl.Series:
    """Read a column of numbers: by a cast where that is enough, and by regexes for the rest."""
    numbers = text.cast(pl.Int64 if is_whole else pl.Float64, strict=False)
    if len(rest := numbers.is_null().arg_true()):
        read = _whole_number if is_whole else _decimal
        numbers.scatter(
            rest, evaluate(text.gather(rest), lambda cell: read(cell.str.normalize("NFKC")))
        )
    return evaluate(
        numbers, lambda number: pl.when(number.is_finite() & (number >= 0)).then(number)
    )


def parse(grid: pl.DataFrame, layout: Layout) -> pl.DataFrame:
    """Turn rows of cells into forms with their figures."""
    cells = {role: cell(place).str.strip_chars(PADDING) for role, place in layout.places.items()}
    text = pl.col("cells").list.join(layout.view if len(layout.view) == 1 else "\t")
    rows = (
        grid.lazy()
        .filter(pl.col("line") >= layout.first_line)
        .select("line", "cells", text=text, **cells)
    )
    rows = rows.filter(pl.col("text").str.contains(r"[^\s,;|]") | (pl.col("form") != ""))
    figures = [role for role in cells if role != "form"]
    texts = rows.with_columns(pl.col("^rank$").str.strip_suffix(".")).collect()
    rows = texts.with_columns(
        _figures(texts[role], role in ("rank", "count")) for role in figures
    ).lazy()
    if figures:
        surplus = (
            pl.col("cells").list.slice(layout.width).list.join("").str.strip_chars(PADDING) != ""
        )
        # Only where the delimiter can be part of a form or a number does a further cell put the others in doubt.
        if (
            layout.view not in (",", " ")
            or grid.select(pl.col("cells").list.len().max()).item() <= layout.width
        ):
            surplus = pl.lit(False)
        needed = next(role for role in ("count", "share", "per_million", "rank") if role in figures)
        reason: pl.Expr = pl.when(pl.col(needed).is_null() | surplus).then(
            pl.lit("not a form with its figures")
        )
    else:
        several = pl.when(pl.col("form").str.contains(r"[\t,;]\s*\pL")).then(
            pl.lit("several words on one line")
        )
        rows = rows.filter(~pl.col("form").str.contains("^(# |#$|sep=.?$)"))
        rows, reason = (
            rows.with_columns(pl.col("form").str.strip_chars_end(",;" + PADDING)),
            several,
        )
    if "share" in figures and "per_million" not in figures:
        rows = rows.with_columns(per_million="share")
    absent = [name for name in PARSED if name not in rows.collect_schema()]
    return (
        rows.with_columns(**(dict.fromkeys(absent) | {"reason": reason}))
        .select(*PARSED)
        .cast(PARSED)
        .collect()
    )


def read_source(path: StrPath) -> tuple[pl.DataFrame, Layout]:
    """Parse a whole source file."""
    if str(path) == STDIN or (
        Path(path).exists() and not Path(path).is_file() and not Path(path).is_dir()
    ):
        raise InputError(
            f"{path} is a pipe, and a corpus records the files that it is built from. Save it as a file."
        )
    if Path(path).is_file() and Path(path).stat().st_size > limits.UNPACKED_BYTES:
        raise too_big(str(path))
    with open_document(path, multiline=False) as document:
        layout = detect(document)
        log.info("      %s is read as %s.", path, layout)
        rows = pl.concat(
            [
                pl.DataFrame(schema=PARSED),
                *(parse(grid, layout) for grid in document.grids(layout.view)),
            ]
        )
    is_total = pl.last("form").str.contains(r"(?i)^(total(es)?|suma?)\b") & (
        2 * pl.last("count") >= pl.sum("count")
    )
    if rows.height > 2 and rows.select(is_total).item():
        rows[-1, "reason"], rows[-1, "count"], rows[-1, "per_million"] = (
            "a row of totals",
            None,
            None,
        )
    if "per_million" not in layout.places and layout.places.keys() & {"count", "share"}:
        weight = pl.col("count" if "count" in layout.places else "per_million").cast(pl.Float64)
        rows = rows.with_columns(per_million=(weight / weight.sum() * 1e6).fill_nan(0))
    if "rank" not in layout.places and layout.kind != "word list":
        rows = rows.with_columns(
            rank=pl.col("per_million").rank("ordinal", descending=True).cast(pl.Int64)
        )
    return rows, layout
