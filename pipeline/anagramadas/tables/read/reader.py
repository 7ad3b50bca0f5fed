"""Stream the wanted columns of a user's list or table as text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import polars as pl

from anagramadas.base.errors import InputError, input_error
from anagramadas.base.files import PathOrText
from anagramadas.base.messages import N_, _, at_line, ngettext, placed
from anagramadas.base.notices import notify, withholding_messages
from anagramadas.base.validation import ColumnName, ColumnNames, Encoding, Options
from anagramadas.tables.batch import Batch, Problems, usable_queries
from anagramadas.tables.formulas import unguard
from anagramadas.tables.headings import FORM_HEADINGS, Headings, match_headings
from anagramadas.tables.kept import KEPT, Inputs, kept_places
from anagramadas.tables.read import headers
from anagramadas.tables.read.documents import Document, open_document
from anagramadas.tables.read.grids import PADDING, TOO_MANY_CELLS, has_cells_past, widest_row
from anagramadas.tables.read.headers import Header, find_header, header_named, implied_header
from anagramadas.tables.read.lists.columns import (
    EVERY_CELL,
    Choice,
    find_words,
    warn_of_repeated_heading,
)
from anagramadas.tables.read.lists.entries import IS_AN_ASIDE, PlainList, is_comment

MAX_ASIDES_NAMED = 5
NO_TABLE = N_("{--keep} is for a table's columns, and this input is no table.")


@dataclass(frozen=True, kw_only=True)
class Reading(Options):
    """What the user says about a batch, to a command or a function."""

    column: ColumnName = None
    keep: ColumnNames = ()
    encoding: Encoding = None
    strict: bool = False

    def require_nothing_kept(self) -> None:
        if self.keep:
            raise input_error(NO_TABLE)


def body(document: Document, header: Header, every_row: bool = False) -> Iterator[pl.DataFrame]:
    """Yield the grids under a header, less empty rows and repeats of it, or else `every_row`.

    A row of text with more cells than the header gets a fault.
    """
    cells = pl.col("cells")
    width = len(header.names)
    joined = cells.list.first() if document.is_one_column(header.view) else cells.list.join("")
    is_filled = joined.str.strip_chars(PADDING + "`") != ""
    wanted = pl.col("line") > header.line
    if not every_row:
        wanted &= is_filled
    if width > 1 and not every_row:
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


def _kept_column(document: Document, header: Header, grid: pl.DataFrame, place: int) -> pl.Series:
    """Return a column to keep. Parquet's has its own type, unless no CSV file could hold that."""
    if "typed" not in grid.columns:
        return grid.select(cell(place, guarded=document.is_text)).to_series()
    column = grid["typed"].struct.unnest().to_series(place)
    if column.dtype.is_nested() or column.dtype in (pl.Binary, pl.Duration):
        raise input_error(
            "{file}: the column {heading!r} holds {dtype}, which can't be kept. Keep an id.",
            file=document.name,
            heading=header.names[place],
            dtype=column.dtype,
        )
    return column.cast(pl.String) if column.dtype in (pl.Categorical, pl.Enum) else column


def _has_whole_numbers(document: Document, header: Header, place: int) -> bool:
    """Tell a sheet's column of ids, which a lookup would not find if they were kept as text."""
    typed = document.typed_cells(header.view).get(place, {})
    cells = pl.concat(body(document, header)).select("line", text=cell(place))
    filled = cells.filter(pl.col("text") != "")
    are_numbers = filled["line"].is_in(list(typed)).all()
    return are_numbers and not filled["text"].cast(pl.Int64, strict=False).has_nulls()


def rows_under(
    document: Document, header: Header, in_items: str = "", keep: Sequence[str] = ()
) -> Iterator[pl.DataFrame]:
    columns = [
        cell(place, guarded=document.is_text).str.strip_chars(PADDING).alias(name)
        for name, place in header.places.items()
    ]
    is_item = pl.lit(True)
    if document.is_one_column(header.view):
        columns = [_without_unused_columns(column, in_items) for column in columns]
        item = pl.col(next(iter(header.places)))
        is_item = (item != "") & ~is_comment(item)
    places = kept_places(keep, header.names, document.name)
    numeric = {
        name: pl.Int64
        for name, place in places.items()
        if document.kind == "workbook" and _has_whole_numbers(document, header, place)
    }
    # A typed file has no blank lines: each row is a record, as in a frame.
    for grid in body(document, header, every_row=document.kind == "typed"):
        rows = grid.lazy().select("line", header.fault(), *columns)
        if places:
            kept = {name: _kept_column(document, header, grid, at) for name, at in places.items()}
            typed = pl.DataFrame(kept, schema_overrides=numeric, strict=False)
            rows = rows.with_columns(typed.to_struct(KEPT))
        yield rows.filter(is_item).collect()


def _no_such_column(document: Document, heading: str) -> InputError:
    rows = document.rows(headers.first_view_with_columns(document, headers.TABLE_DELIMITERS))
    return input_error(
        "{file} has no column headed {heading!r}; its first row is {row!r}. Check {--column}.",
        file=document.name,
        heading=heading,
        row=", ".join(rows[0][1]) if rows else "",
    )


def _heads_text(document: Document, header: Header) -> bool:
    """Tell a heading that is a number, as pandas gives, from a cell in a column of ids."""
    (place,) = header.places.values()
    (line, _names), *rows = document.rows(header.view)
    return line == header.line and any(
        headers.shape_of(cells[place : place + 1]) == "t" for _line, cells in rows
    )


def _header_with(document: Document, column: str, heading: str) -> Header | None:
    header = header_named(document, column, heading)
    is_a_cell = header and heading.isdecimal() and not _heads_text(document, header)
    return None if is_a_cell else header


def _header(document: Document, headings: Headings, heading: str | None, in_items: str) -> Header:
    """Find the wanted columns. `heading` is the user's name or number for the first."""
    first, *others = headings
    if heading is None:
        return find_header(document, headings) or implied_header(document, headings, in_items)
    header = _header_with(document, first, heading)
    if header is None and heading.isdecimal():
        header = headers.header_by_number(document, first, int(heading))
    if header is None:
        raise _no_such_column(document, heading)
    other_places = match_headings(header.names, {name: headings[name] for name in others})
    return replace(header, places=header.places | other_places)


def read_columns(
    document: Document,
    headings: Headings,
    heading: str | None = None,
    in_items: str = "",
    optional: Headings | None = None,
    keep: Sequence[str] = (),
) -> Iterator[pl.DataFrame]:
    """Yield `line`, `fault`, the wanted columns, and those `optional` ones that are there."""
    header = _header(document, headings, heading, in_items)
    for column in headings:
        if column not in header.places:
            raise input_error(
                "{file}, line {line}: there is no {column} column. Add one.",
                file=document.name,
                line=header.line,
                column=column,
            )
    if heading is None or not heading.isdecimal():
        warn_of_repeated_heading(header.names, header.places[next(iter(headings))], document.name)
    places = header.places | match_headings(header.names, optional or {})
    return rows_under(document, replace(header, places=places), in_items, keep)


def _entries(document: Document, plain: PlainList, name: str) -> Iterator[pl.DataFrame]:
    """Yield a list's entries as the column `name`, with a notice of what else its lines hold."""
    count = 0
    for pieces in map(plain.entries, document.grids(plain.view)):
        asides = pieces.filter(reason=IS_AN_ASIDE).select("line", "text")
        for line, text in asides.head(max(0, MAX_ASIDES_NAMED - count)).iter_rows():
            notice = _("{text!r} is not taken as a word.", text=text)
            notify(placed(at_line(document.name, line), notice))
        count += asides.height
        yield pieces.filter(pl.col("reason").is_null()).select("line", pl.col("text").alias(name))
    if count > MAX_ASIDES_NAMED:
        notify(
            ngettext(
                "{file}: {count:,} more title or aside is not taken as a word.",
                "{file}: {count:,} more titles or asides are not taken as words.",
                count - MAX_ASIDES_NAMED,
                file=document.name,
            )
        )


def _words_unless_a_guess(
    document: Document, headings: Headings, choice: Choice
) -> Header | PlainList | None:
    try:
        return find_words(document, headings, choice)
    except InputError:
        return None


def _table_asked_about(document: Document, headings: Headings, choice: Choice) -> Header | None:
    """If leaving out `--column` gives an error that lists columns, choose among those."""
    with withholding_messages():
        is_headed = _header_with(document, next(iter(headings)), choice.column or "")
        if is_headed or _words_unless_a_guess(document, headings, Choice()):
            return None
    found = _words_unless_a_guess(document, headings, choice)
    return found if isinstance(found, Header) else None


def _word_list(
    document: Document, headings: Headings, choice: Choice, keep: Sequence[str] = ()
) -> Iterator[pl.DataFrame]:
    if choice.column not in (None, EVERY_CELL) and not choice.is_a_last_resort:
        if header := _table_asked_about(document, headings, choice):
            return rows_under(document, header, keep=keep)
        return read_columns(document, headings, choice.column, keep=keep)
    found = choice.given_to(partial(find_words, document, headings))
    if isinstance(found, Header):
        return rows_under(document, found, keep=keep)
    if keep and choice.column:
        raise input_error(NO_TABLE)
    if keep:  # A list under a heading can be taken as a table.
        return read_columns(document, headings, keep=keep)
    return _entries(document, found, next(iter(headings)))


def read_batch(
    path: PathOrText,
    headings: Headings,
    problems: Problems,
    reading: Reading,
    *,
    is_word_list: bool = False,
    in_items: str = "",
    optional: Headings | None = None,
) -> Batch:
    """Read a table or a list. A word list may have several items on a line, and others have one.

    `in_items` are delimiters that may be part of an item, so a list is not split at them.
    """

    def frames() -> Iterator[pl.DataFrame]:
        column, keep = reading.column, reading.keep
        with open_document(path, encoding=reading.encoding) as document:
            if is_word_list:
                yield from _word_list(document, headings, Choice(column=column), keep)
            else:
                yield from read_columns(document, headings, column, in_items, optional, keep)

    return Batch(frames(), problems, Inputs(reading.column) if reading.keep else None)


def read_words(path: PathOrText, choice: Choice, encoding: str | None) -> list[str]:
    """Return a list's entries. A bad one is an error, as skipping it could let a word through."""
    with open_document(path, encoding=encoding) as document:
        problems = Problems(file=document.name)
        batch = Batch(_word_list(document, {"query": FORM_HEADINGS}, choice), problems)
        return [word for rows in batch for word in usable_queries(rows, problems)["query"]]
