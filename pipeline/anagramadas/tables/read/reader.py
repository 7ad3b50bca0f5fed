"""Stream the wanted columns of a user's list or table as text."""

from collections.abc import Iterator
from dataclasses import replace

import polars as pl

from anagramadas.base.errors import input_error
from anagramadas.base.files import PathOrText
from anagramadas.tables.batch import Batch, Problems
from anagramadas.tables.formulas import is_formula_error, unguard
from anagramadas.tables.headings import Headings, match_headings
from anagramadas.tables.read.documents import Document, open_document
from anagramadas.tables.read.grids import PADDING, TOO_MANY_CELLS, has_cells_past, widest_row
from anagramadas.tables.read.headers import Header, find_header, header_named, implied_header

# A note, or the line with which Excel states its delimiter.
COMMENT = "^(#|sep=.?$)"


def body(document: Document, header: Header) -> Iterator[pl.DataFrame]:
    """Yield the grids under a header, less empty rows and repeats of the header.

    A row of text with more cells than the header gets a fault.
    """
    cells = pl.col("cells")
    width = len(header.names)
    joined = cells.list.first() if document.is_one_column(header.view) else cells.list.join("")
    is_filled = joined.str.strip_chars(PADDING + "`") != ""
    wanted = (pl.col("line") > header.line) & is_filled
    if width > 1:
        wanted &= joined != "".join(header.names)
    fault = pl.coalesce("fault", pl.when(has_cells_past(width)).then(pl.lit(TOO_MANY_CELLS)))
    for grid in document.grids(header.view):
        rows = grid.lazy().filter(wanted)
        if document.is_text and widest_row(grid) > width:
            rows = rows.with_columns(fault=fault)
        yield rows.collect()


def cell(place: int, guarded: bool = False) -> pl.Expr:
    """Read one cell of a grid's rows. In text it may have been `guarded` against spreadsheets."""
    text = pl.col("cells").list.get(place, null_on_oob=True).fill_null("")
    return unguard(text) if guarded else text


def _without_unused_columns(item: pl.Expr, in_items: str) -> pl.Expr:
    """Strip the delimiters that spreadsheets save after a list's items, but for an item's own."""
    bare = item.str.strip_chars_end(",;" + PADDING)
    if not in_items:
        return bare
    next_character = item.str.slice(bare.str.len_chars(), 1)
    is_its_own = next_character.is_in([*in_items]) & (bare != "")
    return pl.when(is_its_own).then(bare + next_character).otherwise(bare)


def rows_under(document: Document, header: Header, in_items: str = "") -> Iterator[pl.DataFrame]:
    columns = [
        cell(place, guarded=document.is_text).str.strip_chars(PADDING).alias(name)
        for name, place in header.places.items()
    ]
    is_item = pl.lit(True)
    if document.is_one_column(header.view):
        columns = [_without_unused_columns(column, in_items) for column in columns]
        item = pl.col(next(iter(header.places)))
        is_item = (item != "") & (~item.str.contains(COMMENT) | is_formula_error(item))
    for grid in body(document, header):
        yield grid.lazy().select("line", header.fault(), *columns).filter(is_item).collect()


def read_columns(
    document: Document,
    headings: Headings,
    heading: str | None = None,
    in_items: str = "",
    optional: Headings | None = None,
) -> Iterator[pl.DataFrame]:
    """Yield `line`, `fault`, the wanted columns, and those `optional` ones that are there.

    `heading` is the user's name for the first.
    """
    header: Header | None
    if heading is None:
        header = find_header(document, headings) or implied_header(document, headings, in_items)
    elif not (header := header_named(document, next(iter(headings)), heading)):
        raise input_error(
            "{file} has no column headed {heading!r}. Check {--column}.",
            file=document.name,
            heading=heading,
        )
    for column in headings:
        if column not in header.places:
            raise input_error(
                "{file}, line {line}: there is no {column} column. Add one.",
                file=document.name,
                line=header.line,
                column=column,
            )
    places = header.places | match_headings(header.names, optional or {})
    return rows_under(document, replace(header, places=places), in_items)


def read_batch(
    path: PathOrText,
    headings: Headings,
    problems: Problems,
    *,
    heading: str | None = None,
    encoding: str | None = None,
    in_items: str = "",
    optional: Headings | None = None,
) -> Batch:
    """Read a table, or a list of one item a line. `heading` is the user's name for the column.

    `in_items` are delimiters that may be part of an item, so a list is not split at them.
    """

    def frames() -> Iterator[pl.DataFrame]:
        with open_document(path, encoding=encoding) as document:
            yield from read_columns(document, headings, heading, in_items, optional)

    return Batch(frames(), problems)
