"""A position that a person typed as a grid and a rack, turned into CGP."""

import io
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager

import polars as pl

from anagramadas.errors import InputError, quoted
from anagramadas.files import StrPath
from anagramadas.moves.grid import DOT, read_grid
from anagramadas.moves.layout import square_in_words
from anagramadas.moves.position import Notation, has_a_board
from anagramadas.options import either, named
from anagramadas.racks.parse import coded_racks, tell_of_split_tiles
from anagramadas.tables.documents import Document, document_in, open_document

log = logging.getLogger(__name__)


@contextmanager
def _opened(board: StrPath, encoding: str | None) -> Iterator[Document]:
    if isinstance(board, str) and "\n" in board:  # The grid itself
        text = io.BytesIO(board.encode(errors="replace"))
        yield document_in(text, named("board"), "utf-8", multiline=False)
        return
    with open_document(board, encoding=encoding, multiline=False) as document:
        yield document


def _as_in_cgp(cell: str) -> str:
    """Write a tile of several letters in brackets, and all in one case."""
    tile = cell.upper() if cell.istitle() else cell
    return f"[{tile}]" if tile.isalpha() and len(tile) > 1 else tile


def _refuse_cgp(document: Document) -> None:
    cells = (cell for view in document.heads for _, row in document.rows(view) for cell in row)
    if any(map(has_a_board, cells)):
        as_cgp = either(command="-i in place of --board", python="it as positions")
        raise InputError(f"{document.name} looks like CGP, not a grid. Give {as_cgp}.")


def _tell_if_off_centre(squares: list[list[str]], notation: Notation, name: str) -> None:
    """Point out what is likely a board typed a row or a column out of place."""
    row, column = notation.layout.centre
    has_tiles = any(square != DOT for line in squares for square in line)
    if has_tiles and squares[row][column] == DOT:
        notice = "%s has no tile on the centre, %s. Check that the words are in their places."
        log.warning(notice, name, square_in_words(row, column))


def _board_field(document: Document, notation: Notation) -> str:
    _refuse_cgp(document)
    layout = notation.layout
    rows = read_grid(document, notation.tiles.faces, (layout.height, layout.width))
    squares = [[_as_in_cgp(cell) for cell in cells] for _, cells in rows]
    if fault := notation.board_fault(squares):
        line = "" if fault.row is None else f", line {rows[fault.row][0]}"
        raise InputError(f"{document.name}{line}: {fault.cause}.")
    _tell_if_off_centre(squares, notation, document.name)
    field = "/".join(map("".join, squares))
    if field.islower():  # Nobody has played only blanks.
        field = field.upper()
    return re.sub(r"\.+", lambda gap: str(len(gap[0])), field)


def _rack_field(rack: str, notation: Notation) -> str:
    racks = coded_racks(pl.DataFrame({"rack": [rack]}), notation.tiles)
    if fault := racks.select(notation.rack_fault()).item():
        raise InputError(f"{named('rack')} {quoted(rack)}: {fault}.")
    tell_of_split_tiles(racks, notation.tiles)
    return str(racks["folded"].item()).upper()


def typed_position(board: StrPath, rack: str, notation: Notation, encoding: str | None) -> str:
    """Return the CGP of a grid, in a file or as a string of several lines, and a rack."""
    with _opened(board, encoding) as document:
        return f"{_board_field(document, notation)} {_rack_field(rack, notation)}/ 0/0 0"
