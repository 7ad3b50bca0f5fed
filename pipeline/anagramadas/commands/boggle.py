"""boggle check, solve and sample."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from anagramadas.commands.options import (
    AllForms,
    Column,
    CorpusOption,
    Input,
    MinFrequency,
    Output,
    Seed,
    Strict,
    example,
    group,
)
from anagramadas.errors import InputError

app = group("Check, solve, sample, design and print Boggle boards.")

BoardArguments = Annotated[
    list[str] | None,
    Argument(
        help="Rows joined by /, or a square number of letters. [qu] is one tile, and . a hole."
    ),
]
Shortest = Annotated[int, Option("--min-length", metavar="N", help="Fewest letters in a word.")]
Size = Annotated[
    str | None,
    Option(metavar="RxC", help="Rows by columns. Default: 4x4, or the square that --dice fills."),
]
Engine = Annotated[
    str, Option(metavar="kernel|joins", help="The compiled kernel, or the same join in polars.")
]
Workers = Annotated[int | None, Option(metavar="N", help="Threads. Default: one a core.")]
DICE_SETS = "es-4x4, es-5x5, en-classic, en-new, en-big, or a file of one die a line"
MOST_DRAWN = 10


def _typed_board_and_word() -> tuple[str, str]:
    """Read a board's rows and then a word from standard input."""
    from anagramadas.tables.text import BLOCK_BYTES, text_blocks

    if sys.stdin.isatty():
        print(
            "Type five rows and a word, one a line. For another size, end with Ctrl-D.",
            file=sys.stderr,
        )
        lines: list[str] = []
        while (len(lines) < 6 or len("".join(lines[0].split())) != 5) and (
            line := sys.stdin.readline()
        ):
            lines += [line] * bool(line.strip())
    else:
        text = next(text_blocks(sys.stdin.buffer, "standard input"), (1, ""))[1][:BLOCK_BYTES]
        lines = [line for line in text.split("\n") if line.strip()]
    *rows, word = (lines if len(lines) > 1 else "".join(lines).split()) or [""]
    if not rows:
        raise InputError(
            "standard input needs the board's rows, one a line, and then the word. See --help."
        )
    return "/".join(row.strip() for row in rows), word.strip()


@app.command(
    epilog=example(
        "printf 'AJNES\\nTNFTR\\nLSAIL\\nUDNEX\\nEQGMM\\nDAFTER\\n' | anagramadas boggle check",
        "anagramadas boggle check cosa/rtie/anld/emos costra --path",
    )
)
def check(
    board: Annotated[
        str | None,
        Argument(help="The board. Default: its rows, and then the word, from standard input."),
    ] = None,
    word: Annotated[str | None, Argument(help="The word.")] = None,
    file: Annotated[
        Path | None, Option("--input", "-i", metavar="FILE", help="A table of board and word.")
    ] = None,
    path: Annotated[bool, Option("--path", help="Show the word's path too.")] = False,
    output: Output = None,
    strict: Strict = False,
) -> None:
    """Print 1 if a word can be traced on a board, and 0 if not. Any letters count."""
    from anagramadas.boggle import check as job
    from anagramadas.boggle.drawing import draw_written
    from anagramadas.commands.batch import batch, check_output
    from anagramadas.tables.problems import fatal, numbered
    from anagramadas.tables.writer import write_frames

    check_output(output, file)
    schema = job.CHECKED_WITH_PATH if path else job.CHECKED
    if file:
        with batch([board] if board else None, file, job.CHECK_HEADINGS, None, strict) as (
            rows,
            problems,
        ):
            write_frames(job.check(rows, problems), schema, output)
        return
    if board is not None and word is None:
        raise InputError("Give the word after the board, or both on standard input. See --help.")
    problems = fatal("" if board else "standard input, board from line")
    board, word = (
        (board, word) if board is not None and word is not None else _typed_board_and_word()
    )
    result = next(job.check([numbered(board=[board], word=[word])], problems))
    if output:
        write_frames([result], schema, output)
        return
    print(result["found"].item())
    if path and (route := result["path"].item()):
        print(f"{route}\n\n{draw_written(board, route)}")


@app.command(
    epilog=example(
        "anagramadas boggle solve cosa/rtie/anld/emos",
        "anagramadas boggle solve -i boards.txt --summary -o scores.parquet",
    )
)
def solve(
    boards: BoardArguments = None,
    file: Input = None,
    summary: Annotated[
        bool, Option("--summary", help="Give one row a board, with its words and score.")
    ] = False,
    min_length: Shortest = 3,
    min_frequency: MinFrequency = None,
    all_forms: AllForms = False,
    engine: Engine = "kernel",
    workers: Workers = None,
    column: Column = None,
    output: Output = None,
    corpus: CorpusOption = None,
    strict: Strict = False,
) -> None:
    """Find every word on each board, with its points and path."""
    from anagramadas.boggle import solve as job
    from anagramadas.boggle.boards import BOARD_HEADINGS
    from anagramadas.boggle.drawing import draw_written
    from anagramadas.boggle.engine.trie import open_vocabulary
    from anagramadas.commands.batch import batch, check_output, corpus_for
    from anagramadas.tables.writer import gather, write_frames, write_table

    check_output(output, file)
    with batch(boards, file, BOARD_HEADINGS, column, strict) as (rows, problems):
        vocabulary = open_vocabulary(
            corpus_for(corpus, output), min_length, all_forms, min_frequency
        )
        found = job.solve(rows, vocabulary, problems, summary, engine, workers)
        if summary or output or not sys.stdout.isatty() or not boards or len(boards) > MOST_DRAWN:
            write_frames(found, job.SUMMARY if summary else job.WORDS, output)
            return
        every = gather(found, job.WORDS).unique(maintain_order=True)
        for words in every.partition_by("board") or [every]:
            write_table(words.drop("board"), None)
            if words.height:
                board, best, _, route = words.row(0)
                print(f"\n{draw_written(board, route)}\n")
                print(
                    f"{board}: {words.height:,} words, {words['points'].sum():,} points. The path shown is {best}.\n"
                )


@app.command(epilog=example("anagramadas boggle sample --boards 1000000 --seed 1 -o runs/million"))
def sample(
    boards: Annotated[int, Option(metavar="N", help="How many boards the run is to hold.")],
    output: Annotated[
        str,
        Option(
            "--output",
            "-o",
            metavar="DIR",
            help="The run's folder, or a URL such as s3://bucket/run.",
        ),
    ],
    size: Size = None,
    dice: Annotated[
        str | None, Option(metavar="NAME|FILE", help=f"{DICE_SETS}. Default: the language's own.")
    ] = None,
    seed: Seed = 0,
    no_words: Annotated[bool, Option("--no-words", help="Keep only each board's totals.")] = False,
    min_length: Shortest = 3,
    all_forms: AllForms = False,
    engine: Engine = "kernel",
    workers: Workers = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Use the Dask cluster at this address.")
    ] = None,
    shard_size: Annotated[
        int | None, Option(metavar="N", help="Boards in a shard. Default: up to 100,000 of 4x4.")
    ] = None,
    no_space_check: Annotated[
        bool, Option("--no-space-check", help="Start even if the run seems too big for the disk.")
    ] = False,
    corpus: CorpusOption = None,
) -> None:
    """Roll boards and find every word on them. Run it again to resume or extend the run."""
    from anagramadas.boggle.runs.sample import sample_boards
    from anagramadas.commands.progress import board_progress

    try:
        with board_progress(boards) as progress:
            run = sample_boards(
                boards,
                output,
                corpus=corpus,
                size=size,
                dice=dice,
                seed=seed,
                words=not no_words,
                min_length=min_length,
                all_forms=all_forms,
                engine=engine,
                workers=workers,
                scheduler=scheduler,
                shard_size=shard_size,
                check_space=not no_space_check,
                progress=progress,
            )
    except KeyboardInterrupt:
        print(
            "Stopped. The finished shards are safe: run the same command again to go on.",
            file=sys.stderr,
        )
        raise
    print(f"{run.boards_done:,} boards are in {output}.", file=sys.stderr)
