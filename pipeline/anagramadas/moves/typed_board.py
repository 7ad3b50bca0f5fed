"""The game of a job's positions, and a position that a person typed as a grid and a rack."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any

import polars as pl

from anagramadas.base import validation
from anagramadas.base.errors import InputError, input_error
from anagramadas.base.files import PathOrText, Text
from anagramadas.base.messages import N_, _, at_line, for_caller, named, placed, quoted
from anagramadas.corpus.open import CorpusOptions
from anagramadas.moves.board import Board, board_text
from anagramadas.moves.generator.codes import BLANK
from anagramadas.moves.grid import DOT, read_board
from anagramadas.moves.layout import NAMES, layout_for
from anagramadas.moves.position import Notation, has_a_board, scores_in
from anagramadas.racks.parse import coded_racks, warn_of_split_tiles
from anagramadas.racks.tiles import BLANK as BLANK_MARK
from anagramadas.racks.tiles import tiles_for
from anagramadas.tables.batch import Batch
from anagramadas.tables.read.documents import Document, open_document


@dataclass(frozen=True, kw_only=True)
class GameOptions(CorpusOptions):
    tiles: validation.GameFile = None
    layout: validation.GameFile = None
    encoding: validation.Encoding = None

    @cached_property
    def notation(self) -> Notation:
        tiles = tiles_for(self.tiles, self.opened_corpus.language, self.encoding)
        return Notation(tiles, layout_for(self.layout, tiles, self.encoding))


def _two_scores(option: str, value: Any) -> str:
    """Accept `41/37`, or a pair of numbers."""
    text = "/".join(map(str, value)) if validation.is_several(value) else str(value)
    if len(scores_in(text)) != 2:
        message = N_("{option} must be your score and the rival's, as in 41/37, not {value!r}.")
        raise validation.wrong_value(message, option, value)
    return text


@dataclass(frozen=True, kw_only=True)
class PositionOptions(GameOptions):
    board: validation.GameFile = None
    rack: validation.OptionalString = None
    scores: Annotated[str | None, _two_scores] = None

    @property
    def needs_a_rack(self) -> bool:
        return False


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


def _read(document: Document, notation: Notation) -> Board:
    layout = notation.layout
    _refuse_cgp(document)
    rows = read_board(document, {*notation.tiles.faces, *NAMES}, layout.height, layout.width)
    squares = [[_square(cell, notation) for cell in cells] for _line, cells in rows]
    if fault := notation.board_fault(squares):
        place = document.name if fault.row is None else at_line(document.name, rows[fault.row][0])
        raise InputError(placed(place, fault.cause))
    board = {
        (row, column): notation.codes[square]
        for row, in_row in enumerate(squares)
        for column, square in enumerate(in_row)
        if square != DOT
    }
    if all(code >= BLANK for code in board.values()):  # Nobody has played only blanks.
        return {cell: code - BLANK for cell, code in board.items()}
    return board


def board_field(board: PathOrText, options: PositionOptions) -> str:
    """Return the CGP of a grid, in a file or as a string of several lines."""
    if isinstance(board, str) and "\n" in board:
        board = Text(board)
    if isinstance(board, Text):
        board = Text(board.content, board.name or named("board"))
    notation = options.notation
    with open_document(board, encoding=options.encoding, multiline=False) as document:
        return board_text(_read(document, notation), notation.tiles, notation.layout)


def _rack_field(rack: str, notation: Notation) -> str:
    # The two marks are neighbours on a Spanish keyboard.
    typed = pl.DataFrame({"rack": [rack.replace("¿", BLANK_MARK)]})
    racks = coded_racks(typed, notation.tiles)
    if fault := racks.select(notation.rack_fault()).item():
        raise InputError(placed(f"{named('rack')} {quoted(rack)}", fault))
    warn_of_split_tiles(racks, notation.tiles)
    return str(racks["folded"].item()).upper()


def _what_to_give(has_cgp: bool, has_board: bool) -> str:
    if has_board and has_cgp:
        spaces = for_caller(command=" " + _("Put quotes round a rack with spaces."), python="")
        return _("Give {--board} or positions in CGP, not both.") + spaces
    if has_board:
        return _("{--board} needs your tiles too. Give them with {--rack}.")
    if has_cgp:
        return _("{--rack} needs a grid, given with {--board}. A position in CGP has its own rack.")
    return _("Give either positions in CGP, or both {--board} and {--rack}.")


def typed_batch(has_cgp: bool, options: PositionOptions) -> Batch | None:
    """Return a grid and a rack as a batch of one position, or None if the positions are CGP."""
    board, rack = options.board, options.rack
    if has_cgp and options.scores:
        raise input_error("{--scores} is for {--board}. In CGP, put them after the rack.")
    if has_cgp and board is None and rack is None:
        return None
    if has_cgp or board is None or (rack is None and options.needs_a_rack):
        raise InputError(_what_to_give(has_cgp, board is not None))
    squares = board_field(board, options)
    tiles = "" if rack is None else _rack_field(rack, options.notation)
    return Batch.of_texts("position", [f"{squares} {tiles}/ {options.scores or '0/0'} 0"])
