"""boggle check and solve."""

import sys
from pathlib import Path
from typing import Annotated

from anagramadas.commands import flags
from anagramadas.commands.flags import argument, example, group, input_from, switch

app = group("Check, solve, sample, find, design and print Boggle boards.")

MAX_BOARDS_DRAWN = 10


@app.command(
    epilog=example(
        r"printf 'AJNES\nTNFTR\nLSAIL\nUDNEX\nEQGMM\nDAFTER\n' | anagramadas boggle check",
        "anagramadas boggle check cosa/rtie/anld/emos costra --path",
    )
)
def check(
    board: Annotated[
        str | None, argument("The board. Default: its rows, then the word, from standard input.")
    ] = None,
    word: Annotated[str | None, argument("The word.")] = None,
    file: Annotated[Path | None, input_from("A table of board and word.")] = None,
    path: Annotated[bool, switch("--path", "Show the word's path too.")] = False,
    column: flags.Column = None,
    keep: flags.Keep = None,
    encoding: flags.Encoding = None,
    output: flags.Output = None,
    strict: flags.Strict = False,
) -> None:
    """Print 1 if a word can be traced on a board, and 0 if not. Any letters count."""
    from anagramadas.boggle.check import CHECK_HEADINGS, check_words
    from anagramadas.boggle.terminal import one_pair, show_check

    streams = flags.streams(locals())
    if file:
        boards = [board] if board else None
        with streams.batch(boards, CHECK_HEADINGS) as pairs:
            streams.write(check_words(pairs, path=path))
    elif output:
        streams.write(check_words(one_pair(board, word, encoding), path=path))
    else:
        show_check(check_words(one_pair(board, word, encoding), path=path))


@app.command(
    epilog=example(
        "anagramadas boggle solve cosa/rtie/anld/emos",
        "anagramadas boggle solve -i boards.txt --summary -o scores.parquet",
    )
)
def solve(
    boards: flags.Boards = None,
    file: flags.Input = None,
    summary: Annotated[
        bool, switch("--summary", "Give one row a board, with its words and score.")
    ] = False,
    min_length: flags.ShortestWord = 3,
    min_frequency: flags.MinFrequency = None,
    clean: flags.Clean = False,
    children: flags.Children = False,
    all_forms: flags.AllForms = False,
    engine: flags.Engine = "kernel",
    workers: flags.Workers = None,
    column: flags.Column = None,
    keep: flags.Keep = None,
    encoding: flags.Encoding = None,
    output: flags.Output = None,
    corpus: flags.CorpusFolder = None,
    strict: flags.Strict = False,
) -> None:
    """Find every word on each board, with its points and path."""
    from anagramadas.boggle.boards import BOARD_HEADINGS
    from anagramadas.boggle.solve import SolveOptions, solve_boards
    from anagramadas.boggle.terminal import show_words

    streams = flags.streams(locals())
    options = SolveOptions.among(locals())
    is_on_screen = output is None and sys.stdout.isatty()
    are_few = 0 < len(boards or ()) <= MAX_BOARDS_DRAWN
    with streams.batch(boards, BOARD_HEADINGS) as batch:
        solved = solve_boards(batch, options)
        if is_on_screen and are_few and not summary:
            show_words(solved)
        else:
            streams.write(solved)
