"""Find the wanted columns in a user's list or table, and stream its rows as text."""

import logging
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import polars as pl

from anagramadas import limits
from anagramadas.errors import InputError, quoted
from anagramadas.files import StrPath
from anagramadas.letters.folding import fold
from anagramadas.tables.delimited import SPACES, WHOLE_LINE
from anagramadas.tables.documents import Document, open_document
from anagramadas.tables.problems import Problems
from anagramadas.tables.spreadsheet import unguard

log = logging.getLogger(__name__)

Aliases = Mapping[str, Sequence[str]]
"""For each wanted column, the folded headings that it goes by, best first."""

PADDING = " \t\n\xa0\u200b\u2007\u202f"
WORD_HEADINGS = ("word", "palabra", "words", "palabras", "form", "forma", "forms", "formas")


@dataclass(frozen=True)
class Header:
    """Where a table starts, and where the wanted columns are in it."""

    view: str
    line: int
    names: list[str]
    places: dict[str, int]


def heading_key(heading: str) -> str:
    """Reduce a heading to what aliases are written in: `Nº de pista (opcional)` to `nodepista`."""
    return fold(
        re.sub(r"\(.*\)", "", heading[:200])
        .replace("º", "o")
        .replace("°", "o")
        .replace("#", "number")
    )


def match_headings(names: Sequence[str], aliases: Aliases) -> dict[str, int]:
    """Return the place of each wanted column that these headings have."""
    keys, places = [heading_key(name) for name in names], dict[str, int]()
    for column, known in aliases.items():
        found = (place for alias in known for place, key in enumerate(keys) if key == alias)
        if (
            place := next((place for place in found if place not in places.values()), None)
        ) is not None:
            places[column] = place
    return places


def _could_be_header(
    document: Document, header: Header, rows: list[tuple[int, list[str]]], index: int
) -> bool:
    """Tell a heading from an item that happens to be the word `palabra`."""
    if len(header.places) > 1 or (document.kind == "typed" and index == 0):
        return True
    width = sum(map(bool, header.names))
    if document.is_text and header.view != WHOLE_LINE:
        below = [cells for _, cells in rows[index + 1 : index + 4]]
        return (
            len(header.names) > 1
            and all(len(cells) > 1 for cells in below)
            and (index == 0 or width > 1)
        )
    if document.kind == "list":
        return index == 0 and header.names[0] in ("word", *header.places)
    titles = all(re.search("[ =]", cells[0]) for _, cells in rows[:index])
    return (
        width > 1 or (titles and index < 5) or (index < 5 and rows[index - 1][0] < header.line - 1)
    )


def find_header(document: Document, aliases: Aliases, sheet: str | None = None) -> Header | None:
    """Find the row, in any view, that names the most of the wanted columns."""
    if sheet is not None and (document.kind != "workbook" or sheet not in document.heads):
        sheets = ", ".join(document.heads) if document.kind == "workbook" else "none"
        raise InputError(f"{document.name} has no sheet {quoted(sheet)}. Its sheets: {sheets}.")
    found = []
    for view in document.heads if sheet is None else [sheet]:
        if document.is_text and view == SPACES:
            continue
        rows = document.rows(view)[:40]
        for index, (line, cells) in enumerate(rows):
            header = Header(
                view, line, cells, match_headings(cells[: limits.TABLE_COLUMNS], aliases)
            )
            if header.places and _could_be_header(document, header, rows, index):
                found.append(header)
    by_text = (
        document.is_text
    )  # Sheets tie by their order; delimiters by the line and the cells that they give.
    best = max(
        found,
        key=lambda h: (len(h.places), -h.line * by_text, len(h.names) * by_text),
        default=None,
    )
    if best and document.kind == "workbook":
        others = {
            h.view: None for h in found if h.view != best.view and len(h.places) == len(best.places)
        }
        if others:
            log.warning(
                "%s: read sheet %r only, not %s.",
                document.name,
                best.view,
                ", ".join(map(repr, others)),
            )
    return best


def body(document: Document, header: Header) -> Iterator[pl.DataFrame]:
    """Yield the grids under a header, less empty rows and repeats of the header, with overfull rows marked."""
    cells, width = pl.col("cells"), len(header.names)
    is_list = document.is_text and header.view == WHOLE_LINE
    joined = cells.list.first() if is_list else cells.list.join("")
    wanted = (pl.col("line") > header.line) & (joined.str.strip_chars(PADDING + "`") != "")
    if width > 1:
        wanted &= joined != "".join(header.names)
    overfull = cells.list.slice(width).list.join("").str.strip_chars(PADDING) != ""
    cause = f"it has more cells than the header's {width}; put quotes round a cell that holds {header.view!r}"
    fault = pl.coalesce("fault", pl.when(overfull).then(pl.lit(cause)))
    for grid in document.grids(header.view):
        may_overflow = document.is_text and grid.select(cells.list.len().max()).item() > width
        yield (
            grid.lazy()
            .filter(wanted)
            .with_columns(fault=fault if may_overflow else "fault")
            .collect()
        )


def cell(place: int, guarded: bool = False) -> pl.Expr:
    """Read one cell of a grid's rows. In delimited text it may be `guarded` against spreadsheets."""
    text = pl.col("cells").list.get(place, null_on_oob=True).fill_null("")
    return unguard(text) if guarded else text


def _is_csv(document: Document) -> bool:
    """Tell CSV from phrases with commas, which have a space after them."""
    lines = [cells[0].rstrip(",") for _, cells in document.rows(WHOLE_LINE)]
    return len(lines) > 1 and all(re.search(r",\S", line) for line in lines)


def _headless(document: Document, aliases: Aliases) -> Header:
    """Take a file with no header as a list, or as the wanted columns in order."""
    places = {column: place for place, column in enumerate(aliases)}
    views = [view for view in document.heads if document.rows(view)] or list(document.heads)[:1]
    if document.is_text:
        marks = (
            "\t;, "
            if len(places) > 1
            else "\t;" + "," * (document.kind == "delimited" or _is_csv(document))
        )
        views = [view for view in marks if usual_width(document, view) > 1] or [WHOLE_LINE]
    if document.kind != "typed" and usual_width(document, views[0]) in (0, len(places)):
        margin = left_margin(document, views[0])
        shifted = {column: place + margin for column, place in places.items()}
        return Header(views[0], 0, [""] * (margin + len(places)), shifted)
    line, cells = document.rows(views[0])[0] if document.rows(views[0]) else (1, [])
    raise InputError(
        f"{document.name}, line {max(line, 1)}: no column is headed {' and '.join(aliases)}; "
        f"the row is {quoted(', '.join(cells))}. Add or rename the heading"
        + (", or choose a column with --column." if len(places) == 1 else "s.")
    )


def left_margin(document: Document, view: str) -> int:
    """Return how many columns at the left are empty."""
    return min(
        (next(n for n, text in enumerate(cells) if text) for _, cells in document.rows(view)),
        default=0,
    )


def usual_width(document: Document, view: str) -> int:
    """Return how many filled cells most rows have."""
    widths = sorted(sum(map(bool, cells)) for _, cells in document.rows(view))
    return widths[len(widths) // 3] if widths else 0


def read_rows(
    path: StrPath, aliases: Aliases, problems: Problems, heading: str | None = None
) -> Iterator[pl.DataFrame]:
    """Stream `line` and the wanted columns, from a table or a list of one item a line.

    `heading` is the user's own name for the first wanted column.
    """
    with open_document(path) as document:
        if heading is None:
            header = find_header(document, aliases) or _headless(document, aliases)
        elif named := find_header(
            replace(document, kind="delimited") if document.is_text else document,
            {next(iter(aliases)): [heading_key(heading)]},
        ):
            header = named
        else:
            raise InputError(
                f"{document.name} has no column headed {quoted(heading)}. Check --column."
            )
        yield from _rows(document, header, aliases, problems)


def _rows(
    document: Document, header: Header, aliases: Aliases, problems: Problems
) -> Iterator[pl.DataFrame]:
    if missing := [column for column in aliases if column not in header.places]:
        raise InputError(
            f"{document.name}, line {header.line}: there is no {missing[0]} column. Add one."
        )
    columns = {
        column: cell(place, document.is_text).str.strip_chars(PADDING)
        for column, place in header.places.items()
    }
    is_list = document.is_text and header.view == WHOLE_LINE
    if is_list:  # Spreadsheets save unused columns as trailing delimiters.
        columns = {
            column: value.str.strip_chars_end(",;" + PADDING) for column, value in columns.items()
        }
    first = pl.col(next(iter(aliases)))
    is_item = (first != "") & ~first.str.contains("^(#|sep=.?$)") if is_list else pl.lit(True)
    for grid in body(document, header):
        rows = grid.lazy().select("line", "fault", **columns).filter(is_item).collect()
        yield problems.sift(rows, next(iter(aliases)), pl.col("fault")).drop("fault")
