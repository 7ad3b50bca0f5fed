"""Moves for a person at a terminal. A lone position's board is drawn, with its best move."""

from itertools import chain, islice

import polars as pl
from rich.console import Console
from rich.text import Text

from anagramadas.advice.find import move_frames
from anagramadas.advice.options import BEST_LINE, ENDGAME, MoveOptions
from anagramadas.base.messages import N_, _
from anagramadas.moves.board import EXCHANGE, PASS, Board, board_of, face_of, rack_text
from anagramadas.moves.layout import COLUMN_LABELS, Premium
from anagramadas.moves.play import new_tiles_of
from anagramadas.moves.position import Notation
from anagramadas.tables.batch import Batch, Problems, Table
from anagramadas.tables.write.terminal import show

CELL_WIDTH = 4
TILE_STYLE = "bold black on bright_yellow"
NEW_TILE_STYLE = "bold black on bright_green"


def _empty_square(premium: Premium) -> Text:
    if premium.word > 1:
        return Text(_("{times}W", times=premium.word), "dim red")
    if premium.letter > 1:
        return Text(f"{premium.letter}L", "dim blue")
    return Text("·", "dim")


def draw(board: Board, new_tiles: Board, notation: Notation) -> Text:
    """Draw a board with its premiums, and with new tiles in round brackets."""
    layout = notation.layout
    width = max(CELL_WIDTH, *(len(face) + 2 for face in notation.tiles.faces))

    def square(row: int, column: int) -> Text:
        if (row, column) in new_tiles:
            return Text(f"({face_of(new_tiles[row, column], notation.tiles)})", NEW_TILE_STYLE)
        if (row, column) not in board:
            return _empty_square(layout.premiums[row][column])
        return Text(face_of(board[row, column], notation.tiles), TILE_STYLE)

    def line(label: str, cells: list[Text]) -> Text:
        for cell in cells:
            cell.align("center", width)
        text = Text.assemble(f"{label:>2} ", *cells)
        text.rstrip()
        return text

    columns = range(layout.width)
    lines = [line("", [Text(COLUMN_LABELS[column]) for column in columns])]
    for row in range(layout.height):
        lines.append(line(str(row + 1), [square(row, column) for column in columns]))
    return Text("\n").join(lines)


def _verdict(moves: pl.DataFrame, options: MoveOptions) -> str:
    # A pass may be listed only because the other words are too rare.
    if options.min_frequency and options.rank != ENDGAME and set(moves["square"]) <= {PASS}:
        return _("There is no move with so common a word. Lower {--min-frequency}.")
    if moves.height:
        best = moves.row(0, named=True)
        message = N_("Best, in brackets: {word} at {square} for {score}.")
        if options.play:
            message = N_("In brackets: {word} at {square} for {score}.")
        elif best["square"] == EXCHANGE:
            message = N_("Best: exchange {tiles}.")
        elif best["square"] == PASS and options.rank == ENDGAME:
            message = N_("Best: pass.")
        elif best["square"] == PASS:
            message = N_("There is no move, so pass.")
        return _(message, **best)
    return _("There is no move.")


def _show_rows(moves: pl.DataFrame) -> None:
    """Print one position's moves. `next` and the first `line` are too long for columns."""
    show([moves.drop("position", "next", BEST_LINE, strict=False)])
    if BEST_LINE in moves.columns:
        print("\nline:", moves[BEST_LINE][0])
    if "next" in moves.columns:
        print("\nnext:", moves["next"].item())


def _show_one(row: pl.DataFrame, moves: pl.DataFrame, options: MoveOptions) -> None:
    notation = options.notation
    position = notation.parse(row, Problems(), options.needs_a_rack)
    board = board_of(position.boards[0], notation.layout)
    new_tiles = new_tiles_of(moves.row(0, named=True), board, notation) if moves.height else {}
    Console(soft_wrap=True).print(draw(board, new_tiles, notation))
    print("\n" + _("2L and 3L multiply a letter, and 2W and 3W a word. Lower case is a blank."))
    if rack := rack_text(position.racks[0].tolist(), notation.tiles):
        print(_("Rack: {rack}.", rack=rack), end=" ")
    print(_verdict(moves, options), end="\n\n")
    if moves.height:
        _show_rows(moves)


def _show_each(table: Table) -> None:
    """Print each position above its moves, since it is too long for a column."""
    has_moves = False
    for frame in filter(len, table.frames):
        for moves in frame.partition_by("line"):
            has_moves = True
            print(moves["position"][0])
            _show_rows(moves.select(table.schema.names()))
            print()
    if not has_moves:
        print(_("There are no moves."))


def show_moves(batch: Batch, options: MoveOptions) -> None:
    """Find the moves of a batch of positions, and print them."""
    frames = iter(batch.frames)
    first_frames = list(islice((frame for frame in frames if frame.height), 2))
    whole = Batch(chain(first_frames, frames), batch.problems)
    table = Table(options.schema, move_frames(whole, options))
    if sum(map(len, first_frames)) != 1:
        _show_each(table)
        return
    moves = table.collect()
    if not batch.problems.bad_rows:
        _show_one(first_frames[0].select("line", "position"), moves, options)
