"""A position that a person typed as a grid and a rack, turned into CGP."""

import re

import polars as pl

from anagramadas.base.errors import InputError, input_error
from anagramadas.base.files import PathOrText, Text
from anagramadas.base.messages import N_, at_line, for_caller, named, placed, quoted
from anagramadas.moves.generator.codes import BLANK, EMPTY
from anagramadas.moves.grid import DOT, read_board
from anagramadas.moves.layout import NAMES
from anagramadas.moves.notices import warn_of_strays
from anagramadas.moves.position import Notation, has_a_board
from anagramadas.racks.parse import coded_racks, warn_of_split_tiles
from anagramadas.racks.tiles import BLANK as BLANK_MARK
from anagramadas.tables.read.documents import Document, open_document


def _refuse_cgp(document: Document) -> None:
    if document.is_text and any(map(has_a_board, document.first_lines())):
        message = for_caller(
            command=N_("{file} looks like CGP, not a grid. Give -i in place of --board."),
            python=N_("{file} looks like CGP, not a grid. Give it as positions."),
        )
        raise input_error(message, file=document.name)


def _square(cell: str, notation: Notation) -> str:
    """Write a cell as CGP would. An empty square may show its premium."""
    if len(cell) > 1 and cell.lower() in notation.tiles.faces:
        return f"[{cell}]"
    return DOT if cell.lower() in NAMES else cell


def _board_codes(document: Document, notation: Notation) -> list[list[int]]:
    layout = notation.layout
    _refuse_cgp(document)
    rows = read_board(document, {*notation.tiles.faces, *NAMES}, layout.height, layout.width)
    squares = [[_square(cell, notation) for cell in cells] for _, cells in rows]
    if fault := notation.board_fault(squares):
        place = document.name if fault.row is None else at_line(document.name, rows[fault.row][0])
        raise InputError(placed(place, fault.cause))
    return [[notation.codes[square] for square in row] for row in squares]


def _board_field(board: list[list[int]], notation: Notation) -> str:
    written = {EMPTY: DOT}
    for tile, text in enumerate(notation.tiles.written):
        written |= {tile: text.upper(), BLANK + tile: text}
    field = "/".join("".join(written[code] for code in row) for row in board)
    if field.islower():  # Nobody has played only blanks.
        field = field.upper()
    return re.sub(r"\.+", lambda gap: str(len(gap[0])), field)


def _rack_field(rack: str, notation: Notation) -> str:
    # The two marks are neighbours on a Spanish keyboard.
    typed = pl.DataFrame({"rack": [rack.replace("¿", BLANK_MARK)]})
    racks = coded_racks(typed, notation.tiles)
    if fault := racks.select(notation.rack_fault()).item():
        raise InputError(placed(f"{named('rack')} {quoted(rack)}", fault))
    warn_of_split_tiles(racks, notation.tiles)
    return str(racks["folded"].item()).upper()


def typed_position(board: PathOrText, rack: str, notation: Notation, encoding: str | None) -> str:
    """Return the CGP of a grid, in a file or as a string of several lines, and a rack."""
    if isinstance(board, str) and "\n" in board:
        board = Text(board)
    if isinstance(board, Text):
        board = Text(board.content, board.name or named("board"))
    with open_document(board, encoding=encoding, multiline=False) as document:
        codes = _board_codes(document, notation)
    warn_of_strays(codes, notation.layout, document.name)
    return f"{_board_field(codes, notation)} {_rack_field(rack, notation)}/ 0/0 0"
