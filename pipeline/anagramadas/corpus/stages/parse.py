"""Stage 1, parse: a source's rows as `line, text, form, rank, count, per_million, reason`.

Every stage keeps every row. One that can't be used gets a `reason`, and is published as rejected.
"""

import logging
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from anagramadas.corpus.source_layout import COUNT, EXPONENT, GROUP_MARK, NUMBER, Layout, detect
from anagramadas.errors import InputError
from anagramadas.files import StrPath
from anagramadas.letters.columns import evaluate, spell_column
from anagramadas.lexicon.sources import open_frequencies
from anagramadas.tables.documents import open_document
from anagramadas.tables.grids import PADDING, has_cells_past, widest_row
from anagramadas.tables.packing import STDIN, require_size
from anagramadas.tables.reader import cell
from anagramadas.tables.spreadsheet import is_formula_error

log = logging.getLogger(__name__)

PARSED = pl.Schema(
    {
        "line": pl.Int64,
        "text": pl.String,
        "form": pl.String,
        "rank": pl.Int64,
        "count": pl.Int64,
        "per_million": pl.Float64,
        "reason": pl.String,
    }
)
OPEN_DEFAULT = "open default"
FORM = pl.col("form")
COMMENT = "^(# |#$|sep=.?$)"
LANGUAGE_SAMPLE = 500


@dataclass(frozen=True)
class Source:
    """`rows_read` is counted as the file is read, so that a row lost by a stage would show."""

    rows: pl.DataFrame
    kind: str
    rows_read: int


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


def _numbers(texts: pl.Series) -> pl.Series:
    """Read a column of figures: by a cast where that is enough, and by regexes for the rest."""
    is_whole = texts.name in ("rank", "count")
    read = _whole_number if is_whole else _decimal
    numbers = texts.cast(pl.Int64 if is_whole else pl.Float64, strict=False)
    rest = numbers.is_null().arg_true()
    if len(rest):
        reread = evaluate(texts.gather(rest), lambda text: read(text.str.normalize("NFKC")))
        numbers.scatter(rest, reread)
    return evaluate(numbers, lambda n: pl.when(n.is_finite() & (n >= 0)).then(n))


def _data_rows(grid: pl.DataFrame, layout: Layout) -> pl.DataFrame:
    """Return a text column for each role, leaving out titles, empty lines and comments."""
    columns = {role: cell(place).str.strip_chars(PADDING) for role, place in layout.places.items()}
    if "rank" in columns:
        columns["rank"] = columns["rank"].str.strip_suffix(".")
    delimiter = layout.view if len(layout.view) == 1 else "\t"
    rows = grid.lazy().filter(pl.col("line") >= layout.first_line)
    rows = rows.select("line", "cells", text=pl.col("cells").list.join(delimiter), **columns)
    rows = rows.filter(pl.col("text").str.contains(r"[^\s,;|]") | (FORM != ""))
    if not layout.figures:
        rows = rows.filter(~FORM.str.contains(COMMENT))
    return rows.collect()


def _parse_words(rows: pl.DataFrame) -> pl.LazyFrame:
    # Spreadsheets save unused columns as trailing delimiters.
    trimmed = rows.lazy().with_columns(FORM.str.strip_chars_end(",;" + PADDING))
    is_several = FORM.str.contains(r"[\t,;]\s*\pL")
    return trimmed.with_columns(
        reason=pl.when(is_several).then(pl.lit("several words on one line"))
    )


def _parse_figures(rows: pl.DataFrame, layout: Layout) -> pl.LazyFrame:
    parsed = rows.with_columns(_numbers(rows[role]) for role in layout.figures).lazy()
    by_importance = ("count", "share", "per_million", "rank")
    is_bad = pl.col(next(role for role in by_importance if role in layout.figures)).is_null()
    # A further cell puts the others in doubt only if the delimiter can be part of one of them.
    if layout.view in (",", " ") and widest_row(rows) > layout.width:
        is_bad |= has_cells_past(layout.width)
    if "share" in layout.figures and "per_million" not in layout.figures:
        parsed = parsed.with_columns(per_million="share")
    return parsed.with_columns(reason=pl.when(is_bad).then(pl.lit("not a form with its figures")))


def _conformed(rows: pl.LazyFrame) -> pl.DataFrame:
    absent = [name for name in PARSED if name not in rows.collect_schema()]
    return rows.with_columns(**dict.fromkeys(absent)).select(*PARSED).cast(PARSED).collect()


def _parse_rows(rows: pl.DataFrame, layout: Layout) -> pl.DataFrame:
    parsed = _parse_figures(rows, layout) if layout.figures else _parse_words(rows)
    formula_error = pl.when(is_formula_error(FORM)).then(pl.lit("a spreadsheet's error"))
    return _conformed(parsed.with_columns(reason=pl.coalesce("reason", formula_error)))


def _reject_totals(rows: pl.DataFrame) -> pl.DataFrame:
    """Reject a last row that sums up the others."""
    is_called_total = pl.last("form").str.contains(r"(?i)^(total(es)?|suma?)\b")
    is_half_of_all = 2 * pl.last("count") >= pl.sum("count")
    if rows.height > 2 and rows.select(is_called_total & is_half_of_all).item():
        rows[-1, "reason"] = "a row of totals"
        rows[-1, "count"] = None
        rows[-1, "per_million"] = None
    return rows


def _fill_in_figures(rows: pl.DataFrame, figures: list[str]) -> pl.DataFrame:
    """Work out the rate and the rank where the source gives none."""
    if "per_million" not in figures and ("count" in figures or "share" in figures):
        weight = pl.col("count" if "count" in figures else "per_million").cast(pl.Float64)
        rows = rows.with_columns(per_million=(weight / weight.sum() * 1e6).fill_nan(0))
    if figures and "rank" not in figures:
        rank = pl.col("per_million").rank("ordinal", descending=True)
        rows = rows.with_columns(rank=rank.cast(pl.Int64))
    return rows


def _require_a_file(path: Path) -> None:
    if path.is_file() and str(path) != STDIN:
        require_size(path.stat().st_size, path)
    elif str(path) == STDIN or (path.exists() and not path.is_dir()):
        raise InputError(
            f"{path} is a pipe, and a corpus records the files that it is built from. "
            "Save it as a file."
        )


def parse_file(path: StrPath, encoding: str | None) -> Source:
    _require_a_file(Path(path))
    parts = [pl.DataFrame(schema=PARSED)]
    rows_read = 0
    with open_document(path, encoding=encoding, multiline=False) as document:
        layout = detect(document)
        log.info("      %s is read as %s.", path, layout)
        for grid in document.grids(layout.view):
            data = _data_rows(grid, layout)
            rows_read += data.height
            parts.append(_parse_rows(data, layout))
    rows = _fill_in_figures(_reject_totals(pl.concat(parts)), layout.figures)
    return Source(rows, layout.kind, rows_read)


def parse_default(language: str) -> Source:
    """Take wordfreq's list as the source."""
    listed = open_frequencies(language)
    rows = listed.lazy().with_columns(line="rank", text="word", form="word")
    return Source(_conformed(rows), OPEN_DEFAULT, listed.height)


def likely_language(forms: pl.Series) -> str:
    """Take a source as Spanish unless it is long, has hardly an accent, and looks English."""
    accented = forms.head(20_000).str.contains("(?i)[áíóúñ]").sum()
    if len(forms) < LANGUAGE_SAMPLE or accented > 100:
        return "es"
    sample = spell_column(forms.gather_every(len(forms) // LANGUAGE_SAMPLE))
    english_endings = sample.str.contains("(ing|ed|y|[hktwg]s?)$").sum()
    spanish_endings = sample.str.contains("[ao]s?$").sum()
    return "en" if english_endings > spanish_endings else "es"
