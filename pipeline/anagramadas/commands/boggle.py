"""boggle check, solve, sample and report."""

import sys
from pathlib import Path
from typing import Annotated

from anagramadas.commands.boggle_options import (
    DICE_SETS,
    Boards,
    Engine,
    MinLength,
    Size,
)
from anagramadas.commands.options import (
    AllForms,
    Clean,
    Column,
    CorpusFolder,
    Encoding,
    Input,
    MinFrequency,
    Output,
    Seed,
    Strict,
    Workers,
    argument,
    example,
    group,
    input_from,
    output_to,
    switch,
    valued,
)
from anagramadas.errors import InputError

app = group("Check, solve, sample, design and print Boggle boards.")

MOST_BOARDS_DRAWN = 10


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
    encoding: Encoding = None,
    output: Output = None,
    strict: Strict = False,
) -> None:
    """Print 1 if a word can be traced on a board, and 0 if not. Any letters count."""
    from anagramadas.boggle.check import CHECK_HEADINGS, CheckOptions, check_words
    from anagramadas.boggle.terminal import one_pair, show_check
    from anagramadas.commands.batch import batch_of, check_output
    from anagramadas.tables.writer import write_table

    check_output(output, file)
    options = CheckOptions(path=path)
    if file:
        boards = [board] if board else None
        source = batch_of(boards, file, CHECK_HEADINGS, encoding=encoding, strict=strict)
        with source as pairs:
            write_table(check_words(pairs, options), output)
    elif output:
        write_table(check_words(one_pair(board, word, encoding), options), output)
    else:
        show_check(check_words(one_pair(board, word, encoding), options))


@app.command(
    epilog=example(
        "anagramadas boggle solve cosa/rtie/anld/emos",
        "anagramadas boggle solve -i boards.txt --summary -o scores.parquet",
    )
)
def solve(
    boards: Boards = None,
    file: Input = None,
    summary: Annotated[
        bool, switch("--summary", "Give one row a board, with its words and score.")
    ] = False,
    min_length: MinLength = 3,
    min_frequency: MinFrequency = None,
    clean: Clean = False,
    all_forms: AllForms = False,
    engine: Engine = "kernel",
    workers: Workers = None,
    column: Column = None,
    encoding: Encoding = None,
    output: Output = None,
    corpus: CorpusFolder = None,
    strict: Strict = False,
) -> None:
    """Find every word on each board, with its points and path."""
    from anagramadas.boggle.parse import BOARD_HEADINGS
    from anagramadas.boggle.solve import SolveOptions, solve_boards
    from anagramadas.boggle.terminal import show_words
    from anagramadas.commands.batch import batch_of, check_output
    from anagramadas.tables.writer import write_table

    check_output(output, file, corpus=corpus)
    options = SolveOptions(
        summary=summary,
        min_length=min_length,
        min_frequency=min_frequency,
        clean=clean,
        all_forms=all_forms,
        engine=engine,
        workers=workers,
        corpus=corpus,
    )
    is_on_screen = output is None and sys.stdout.isatty()
    are_few = 0 < len(boards or ()) <= MOST_BOARDS_DRAWN
    source = batch_of(boards, file, BOARD_HEADINGS, column=column, encoding=encoding, strict=strict)
    with source as batch:
        solved = solve_boards(batch, options)
        if is_on_screen and are_few and not summary:
            show_words(solved)
        else:
            write_table(solved, output)


@app.command(epilog=example("anagramadas boggle sample --boards 1000000 --seed 1 -o runs/million"))
def sample(
    boards: Annotated[int, valued("N", "How many boards the run is to hold.")],
    output: Annotated[str, output_to("DIR", "The run's folder, or a URL such as s3://bucket/run.")],
    size: Size = None,
    dice: Annotated[
        str | None, valued("NAME|FILE", f"{DICE_SETS}. Default: the language's own.")
    ] = None,
    seed: Seed = 0,
    no_words: Annotated[bool, switch("--no-words", "Keep only each board's totals.")] = False,
    min_length: MinLength = 3,
    all_forms: AllForms = False,
    engine: Engine = "kernel",
    workers: Workers = None,
    scheduler: Annotated[
        str | None, valued("ADDRESS", "Use the Dask cluster at this address.")
    ] = None,
    shard_size: Annotated[
        int | None, valued("N", "Boards in a shard. Default: up to 100,000 of 4x4.")
    ] = None,
    no_space_check: Annotated[
        bool, switch("--no-space-check", "Start even if the run seems too big for the disk.")
    ] = False,
    encoding: Encoding = None,
    corpus: CorpusFolder = None,
) -> None:
    """Roll boards and find every word on them. Run it again to resume or extend the run."""
    from anagramadas.boggle.runs.sample import SampleOptions, sample_boards
    from anagramadas.commands.batch import tell
    from anagramadas.shards.progress import showing_progress

    options = SampleOptions(
        boards=boards,
        output=output,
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
        encoding=encoding,
        corpus=corpus,
    )
    with showing_progress(boards, "boards") as progress:
        run = sample_boards(options, progress)
    tell(f"{run.boards_done:,} boards are in {output}.")


@app.command(
    epilog=example(
        "anagramadas boggle report runs/million runs/new -o report.html --tables figures"
    )
)
def report(
    runs: Annotated[list[str], argument("A run, or several to compare.")],
    output: Annotated[Path | None, output_to("FILE", "The HTML page.")] = None,
    tables: Annotated[
        Path | None, valued("DIR", "Write the report's tables into this folder.")
    ] = None,
    table_format: Annotated[str, valued("csv|parquet", "The format of --tables.")] = "csv",
) -> None:
    """Sum up runs on one page that works offline."""
    from anagramadas.boggle.runs.report import ReportOptions, report_runs

    if output is None and tables is None:
        raise InputError("Say where the report goes: -o report.html, --tables DIR, or both.")
    report_runs(ReportOptions(runs=runs, output=output, tables=tables, table_format=table_format))
