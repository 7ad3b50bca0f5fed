"""Stage 1, parse: stream a source's rows as `line, cells, form, rank, count, per_million, reason`.

Every stage keeps every row. One that can't be used gets a `reason`, and is published as rejected.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import polars as pl

from anagramadas.base.errors import input_error
from anagramadas.base.files import StrPath
from anagramadas.base.messages import N_
from anagramadas.base.notices import log_progress
from anagramadas.base.threads import overlapped
from anagramadas.corpus.sources.layout import Layout, SourceChoice, detect
from anagramadas.corpus.sources.running_text import is_data_set
from anagramadas.corpus.sources.word_lists import read_entries
from anagramadas.corpus.store import SPELLER
from anagramadas.letters.columns import spell_column
from anagramadas.lexicon import hunspell
from anagramadas.lexicon.sources import open_frequencies
from anagramadas.tables.read.archives import STDIN, require_size
from anagramadas.tables.read.delimited import SPACES
from anagramadas.tables.read.documents import Document, open_document
from anagramadas.tables.read.grids import PADDING, has_cells_past, widest_row
from anagramadas.tables.read.numbers import read_numbers
from anagramadas.tables.read.reader import cell

PARSED = pl.Schema(
    {
        "line": pl.Int64(),
        "cells": pl.List(pl.String),
        "form": pl.String(),
        "rank": pl.Int64(),
        "count": pl.Int64(),
        "per_million": pl.Float64(),
        "reason": pl.String(),
    }
)
OPEN_DEFAULT = N_("open default")
RUNNING_TEXT = N_("running text")
FORM = pl.col("form")
LANGUAGE_SAMPLE = 500


@dataclass(kw_only=True)
class Source:
    """Batches of rows, to be read once. A `share` stands in the column `per_million`."""

    name: str
    kind: str
    figures: list[str]
    batches: Iterable[pl.DataFrame]
    layout: Layout | None = None
    rows_read: int = field(default=0, init=False)
    """Counted as the file is read, so that a row lost by a stage would show"""
    weight: float = field(default=0, init=False)
    """The sum of the counts, or else of the rates, of the rows read"""

    def __iter__(self) -> Iterator[pl.DataFrame]:
        for rows in self.batches:
            self.rows_read += rows.height
            self.weight += _weight(rows, "count" if "count" in self.figures else "per_million")
            yield rows

    @property
    def delimiter(self) -> str:
        """Return what stands between a row's cells when it is shown."""
        return self.layout.view if self.layout and len(self.layout.view) == 1 else "\t"


def _weight(rows: pl.DataFrame, figure: str) -> float:
    return float(rows[figure].cast(pl.Float64).sum())


def _conformed(rows: pl.DataFrame) -> pl.DataFrame:
    absent = {name: pl.lit(None, kind) for name, kind in PARSED.items() if name not in rows.columns}
    return rows.with_columns(**absent).select(*PARSED, pl.col("^feminine$")).cast(PARSED)


def _unstacked(grid: pl.DataFrame, layout: Layout) -> pl.DataFrame:
    """Make a row of each block of a table that is laid out in several."""
    blocks = [
        grid.with_columns(pl.col("cells").list.slice(block * layout.width, layout.width))
        for block in range(layout.blocks)
    ]
    return pl.concat(blocks)


def _data_rows(grid: pl.DataFrame, layout: Layout) -> pl.DataFrame:
    """Return a text column for each role, leaving out titles and empty lines."""
    if layout.blocks > 1:
        grid = _unstacked(grid, layout)
    cells = {role: cell(column.place).str.strip_chars() for role, column in layout.columns.items()}
    if "rank" in cells:
        cells["rank"] = cells["rank"].str.strip_suffix(".")
    cells["form"] = cell(layout.columns["form"].place).str.strip_chars(PADDING)
    if layout.view == SPACES and layout.figures:
        cells["form"] = cells["form"].str.strip_suffix(":")  # de: 9000
    rows = grid.filter(pl.col("line") >= layout.first_line).select("line", "cells", **cells)
    if not (rows["form"] == "").any():  # Looking at every cell is slow.
        return rows
    return rows.filter((FORM != "") | pl.col("cells").list.join("").str.contains(r"[^\s,;|]"))


def _with_figures(rows: pl.DataFrame, layout: Layout) -> pl.DataFrame:
    numbers = [read_numbers(rows[role], role in ("rank", "count")) for role in layout.figures]
    parsed = rows.with_columns(numbers)
    by_importance = ("count", "share", "per_million", "rank")
    is_bad = pl.col(next(role for role in by_importance if role in layout.figures)).is_null()
    # An extra cell makes a row ambiguous only if the delimiter can occur inside a cell.
    if layout.view in (",", " ") and widest_row(rows) > layout.width:
        is_bad |= has_cells_past(layout.width)
    if "share" in layout.figures and "per_million" not in layout.figures:
        parsed = parsed.with_columns(per_million="share")
    return parsed.with_columns(
        reason=pl.when(is_bad).then(pl.lit(N_("not a form with its figures")))
    )


def _parse_rows(grid: pl.DataFrame, layout: Layout) -> pl.DataFrame:
    if layout.plain:
        entries = layout.plain.entries(grid).rename({"text": "form"})
        return _conformed(read_entries(entries.with_columns(cells=pl.concat_list("form"))))
    rows = _data_rows(grid, layout)
    return _conformed(_with_figures(rows, layout) if layout.figures else read_entries(rows))


def _rejecting_totals(batches: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    """Reject a last row that sums up the others."""
    last = pl.DataFrame(schema=PARSED)
    rows = 0
    total = 0.0
    for batch in batches:
        if batch.is_empty():
            continue
        if rows:
            yield last
        last = batch
        rows += batch.height
        total += _weight(batch, "count")
    if rows > 2 and re.match(r"(?i)(total(es)?|suma?)\b", last["form"][-1]):
        count = last["count"][-1]
        if count is not None and 2 * count >= total:
            last[-1, "reason"] = N_("a row of totals")
            last[-1, "count"] = None
            last[-1, "per_million"] = None
    yield last


def _require_a_file(path: Path) -> None:
    if str(path) == STDIN or (path.exists() and not path.is_dir() and not path.is_file()):
        raise input_error(
            "{file} is a pipe, and a corpus records the files that it is built from. "
            "Save it as a file.",
            file=path,
        )


def _require_its_affixes(path: Path, document: Document) -> None:
    has_flags = document.is_text and any("/" in line for line in document.first_lines())
    if path.suffix == ".dic" and has_flags:
        raise input_error(
            "{file} is a Hunspell dictionary, and needs {affixes} beside it. Copy that file too.",
            file=path,
            affixes=hunspell.other_file(path),
        )


def source_of(rows: pl.DataFrame, *, name: str, kind: str) -> Source:
    """Take a frame of `form` and any figures as a source."""
    figures = [column for column in rows.columns if column != "form"]
    numbered = rows.with_columns(line=pl.int_range(1, pl.len() + 1), cells=pl.concat_list("form"))
    return Source(name=name, kind=kind, figures=figures, batches=[_conformed(numbered)])


def default_source(language: str) -> Source:
    """Take wordfreq's list as the source."""
    listed = open_frequencies(language).rename({"word": "form"})
    return source_of(listed, name="wordfreq", kind=OPEN_DEFAULT)


@contextmanager
def open_source(
    path: StrPath, encoding: str | None, choice: SourceChoice
) -> Iterator[Source | None]:
    """Open a list or a table; or yield None for a data set of running text."""
    _require_a_file(Path(path))
    if hunspell.is_hunspell(Path(path)):
        forms = hunspell.expand(Path(path)).sort().to_frame("form")
        yield source_of(forms, name=str(path), kind=SPELLER)
        return
    with open_document(path, encoding=encoding, multiline=False) as document:
        if is_data_set(document, choice.column):
            yield None
            return
        require_size(Path(path).stat().st_size, path)
        _require_its_affixes(Path(path), document)
        layout = choice.given_to(partial(detect, document))
        log_progress("      {file} is read as {layout}.", file=path, layout=layout)
        batches = overlapped(partial(_parse_rows, layout=layout), document.grids(layout.view))
        yield Source(
            name=str(path),
            kind=layout.kind,
            figures=layout.figures,
            batches=_rejecting_totals(batches),
            layout=layout,
        )


def likely_language(forms: pl.Series) -> str:
    """Take a source as Spanish unless it is long, has hardly an accent, and looks English."""
    accented = forms.head(20_000).str.contains("(?i)[áíóúñ]").sum()
    if len(forms) < LANGUAGE_SAMPLE or accented > 100:
        return "es"
    sample = spell_column(forms.gather_every(len(forms) // LANGUAGE_SAMPLE))
    english_endings = sample.str.contains("(ing|ed|y|[hktwg]s?)$").sum()
    spanish_endings = sample.str.contains("[ao]s?$").sum()
    return "en" if english_endings > spanish_endings else "es"
