"""moves and bag unseen."""

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

from anagramadas.commands import flags
from anagramadas.commands.flags import argument, example, group, switch, valued
from anagramadas.commands.racks import bag

app = group("")

BOARD_HELP = (
    "A grid of one row a line, with a dot for an empty square, or a spreadsheet of cells. "
    "Among capitals, lower case is a blank."
)
RACK_HELP = "Your tiles, for --board. ? is a blank, and [ch] a tile of several letters."
SCORES_HELP = "Your score and the rival's, for --board, when looking ahead."
RANKS = "score|equity|simulation|endgame"
RANK_HELP = (
    "equity is the score plus the value of the tiles kept, and ranks exchanges too. simulation is "
    "the chance of winning, from two more turns. endgame solves a position with an empty bag."
)
SECONDS_HELP = "How long to look ahead from each position. Default: 3, or 15 for an endgame."
ITERATIONS_HELP = "Look ahead this many steps at most. Without --seconds, the result is repeatable."
SUMMARY_HELP = "One row a position: its number of moves, their best score and their total."
PLAY_HELP = "Score just this move, and give the board after it. With no rack, it may use any tiles."
ANY_WORD_HELP = "Let the move of --play make words that are not playable, with a notice."
FREQUENCY_HELP = "Only main words used at least this often per million."
Board = Annotated[Path | None, valued("FILE", BOARD_HELP)]
Rack = Annotated[str | None, valued("TILES", RACK_HELP)]


def _rejoined(arguments: list[str]) -> list[str]:
    """Rejoin a single position that the shell split, since it was typed without quotes."""
    from anagramadas.moves.position import has_a_board

    is_split = len(arguments) > 1 and not any(" " in argument for argument in arguments)
    has_other_boards = any(map(has_a_board, arguments[1:]))
    return [" ".join(arguments)] if is_split and not has_other_boards else arguments


@app.command(
    epilog=example(
        "anagramadas moves --board examples/board.txt --rack 'acinos?'",
        "anagramadas moves --board examples/board.txt --rack dghqrtv --rank equity",
        "anagramadas moves --board examples/board.txt --rack aeirsvu --rank simulation",
        "anagramadas moves -i examples/endgame.txt --rank endgame",
        "anagramadas moves '15/15/15/15/15/15/15/5CASA6/15/15/15/15/15/15/15 EINORST'",
        "anagramadas moves --board examples/board.txt --play 'N4 sanción'",
        "anagramadas moves -i positions.txt --tiles scrabble-es --top 1 -o best.csv",
    )
)
def moves(
    positions: Annotated[
        list[str] | None, argument("Positions in CGP: a board's rows joined by /, then a rack.")
    ] = None,
    file: flags.Input = None,
    board: Board = None,
    rack: Rack = None,
    scores: Annotated[str | None, valued("N/N", SCORES_HELP)] = None,
    tiles: flags.Tiles = None,
    layout: flags.Layout = None,
    top: Annotated[int, valued("N", "Keep each position's N best moves; 0 is all.")] = 20,
    rank: Annotated[str, valued(RANKS, RANK_HELP)] = "score",
    leaves: flags.Leaves = None,
    seconds: Annotated[float | None, valued("N", SECONDS_HELP)] = None,
    iterations: Annotated[int | None, valued("N", ITERATIONS_HELP)] = None,
    seed: flags.Seed = 0,
    summary: Annotated[bool, switch("--summary", SUMMARY_HELP)] = False,
    play: Annotated[str | None, valued("'SQUARE WORD'", PLAY_HELP)] = None,
    any_word: Annotated[bool, switch("--any-word", ANY_WORD_HELP)] = False,
    min_frequency: Annotated[float | None, valued("N", FREQUENCY_HELP)] = None,
    workers: flags.Workers = None,
    column: flags.Column = None,
    keep: flags.Keep = None,
    encoding: flags.Encoding = None,
    output: flags.Output = None,
    corpus: flags.CorpusFolder = None,
    strict: flags.Strict = False,
) -> None:
    """List the best moves on an Apalabrados or Scrabble board.

    A move's square is that of its word's first letter: 8D goes across, and D8 down.
    """
    from anagramadas.advice.find import find_moves
    from anagramadas.advice.options import MoveOptions
    from anagramadas.moves.position import OPTION_END, POSITION_HEADINGS
    from anagramadas.moves.typed_board import typed_batch

    streams = flags.streams(locals(), board, tiles, layout, leaves)
    options = MoveOptions.among(locals())
    typed = typed_batch(bool(positions or file), options)
    in_cgp = streams.batch(_rejoined(positions or []), POSITION_HEADINGS, in_items=OPTION_END)
    with nullcontext(typed) if typed else in_cgp as batch:
        if output is None and not summary and not keep and sys.stdout.isatty():
            from anagramadas.advice.terminal import show_moves

            show_moves(batch, options)
        else:
            streams.write(find_moves(batch, options))


@bag.command(epilog=example("anagramadas bag unseen --board examples/board.txt --rack 'acinos?'"))
def unseen(
    position: Annotated[
        list[str] | None, argument("A position in CGP: a board's rows joined by /, then a rack.")
    ] = None,
    board: Board = None,
    rack: Rack = None,
    tiles: flags.Tiles = None,
    layout: flags.Layout = None,
    encoding: flags.Encoding = None,
    output: flags.Output = None,
    corpus: flags.CorpusFolder = None,
) -> None:
    """Count the tiles that you can't see: those in the bag and on your rival's rack."""
    from anagramadas.moves.review import unseen_tiles
    from anagramadas.moves.typed_board import PositionOptions

    streams = flags.streams(locals(), board, tiles, layout)
    options = PositionOptions.among(locals())
    streams.write(unseen_tiles(" ".join(position) if position else None, options))
