"""boggle report, design and print."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from anagramadas.commands.boggle import DICE_SETS, BoardArguments, Shortest, Size, Workers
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

app = group("")


@app.command(
    epilog=example(
        "anagramadas boggle report runs/million runs/other-dice -o report.html --tables figures"
    )
)
def report(
    runs: Annotated[list[str], Argument(help="A run, or several to compare.")],
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="The HTML page.")
    ] = None,
    tables: Annotated[
        Path | None, Option(metavar="DIR", help="Write the report's tables into this folder.")
    ] = None,
    table_format: Annotated[
        str, Option(metavar="csv|parquet", help="The format of --tables.")
    ] = "csv",
) -> None:
    """Sum up runs on one page that works offline."""
    from anagramadas.boggle.runs.report import combined_tables, write_report
    from anagramadas.boggle.runs.statistics import statistics
    from anagramadas.boggle.runs.store import open_run
    from anagramadas.commands.batch import check_output, tell
    from anagramadas.reports.pages import PAGE_ENDINGS
    from anagramadas.tables.writer import write_table

    if output is None and tables is None:
        raise InputError("Say where the report goes: -o report.html, --tables DIR, or both.")
    if table_format not in ("csv", "parquet"):
        raise InputError(f"--table-format takes csv or parquet, not {table_format!r}.")
    check_output(output, endings=PAGE_ENDINGS)
    check_output(
        tables and tables / f"words.{table_format}",
        *(Path(run, part) for run in runs for part in ("boards", "words")),
    )
    gathered = [statistics(open_run(run)) for run in runs]
    for run in (one.run for one in gathered if not one.run.finished):
        tell(
            f"{run.location} is unfinished: {run.boards_done:,} of {run.manifest['boards']:,} boards."
        )
    if tables:
        for name, table in combined_tables(gathered).items():
            write_table(table, tables / f"{name}.{table_format}")
    if output:
        write_report(gathered, output)


@app.command(
    epilog=example(
        "anagramadas boggle design --size 4x4 --seconds 60",
        "anagramadas boggle design --count 20 --min-words 80 --max-words 120 --min-frequency 1 \\",
        "    --plant verano --no-dead-tiles -o boards.csv",
    )
)
def design(
    size: Size = None,
    count: Annotated[
        int, Option(metavar="N", help="How many boards. Rotations and mirror images count as one.")
    ] = 1,
    maximize: Annotated[
        str | None,
        Option(metavar="score|words", help="Default: score, unless a range of words is given."),
    ] = None,
    min_words: Annotated[int | None, Option(metavar="N", help="Fewest words on a board.")] = None,
    max_words: Annotated[int | None, Option(metavar="N", help="Most words on a board.")] = None,
    min_frequency: MinFrequency = None,
    plant: Annotated[
        list[str] | None, Option(metavar="WORD", help="A word that must be on it. May be repeated.")
    ] = None,
    no_dead_tiles: Annotated[
        bool, Option("--no-dead-tiles", help="Every tile must be in some counted word.")
    ] = False,
    deny: Annotated[
        Path | None, Option(metavar="FILE", help="A list of words that must not be on it.")
    ] = None,
    dice: Annotated[
        str | None,
        Option(metavar="NAME|FILE", help=f"Only boards that these can roll: {DICE_SETS}."),
    ] = None,
    seed: Seed = 0,
    seconds: Annotated[
        float | None, Option(metavar="N", help="The search's budget in time. Default: 10.")
    ] = None,
    rounds: Annotated[
        int | None, Option(metavar="N", help="A budget in rounds instead, which repeats exactly.")
    ] = None,
    min_length: Shortest = 3,
    all_forms: AllForms = False,
    workers: Workers = None,
    output: Output = None,
    corpus: CorpusOption = None,
) -> None:
    """Search for boards to order. With no other aim, the highest score."""
    from anagramadas.boggle.design import job
    from anagramadas.boggle.design.order import Order, read_deny_list
    from anagramadas.commands.batch import check_output, corpus_for
    from anagramadas.tables.writer import write_table

    check_output(output, deny, dice)
    planted = tuple(word for words in plant or () for word in words.split(","))
    denied = read_deny_list(deny) if deny else ()
    order = Order(
        maximize,
        min_words,
        max_words,
        min_frequency,
        planted,
        no_dead_tiles,
        denied,
        min_length,
        all_forms,
    )
    boards, shortfall = job.design(
        corpus_for(corpus, output), order, size, dice, count, seed, seconds, rounds, workers
    )
    if boards.height:
        write_table(boards, output)
    if shortfall:
        raise InputError(shortfall)


@app.command(
    "print",
    epilog=example(
        "anagramadas boggle print -i boards.csv --min-frequency 1 -o sheets.html",
        "anagramadas boggle print --run runs/million --top 5 --paper letter -o sheets.html",
    ),
)
def print_sheets(
    output: Annotated[
        Path,
        Option("--output", "-o", metavar="FILE", help="The HTML file, to print from a browser."),
    ],
    boards: BoardArguments = None,
    file: Input = None,
    run: Annotated[
        str | None, Option(metavar="DIR", help="Print a run's best boards, with that run's words.")
    ] = None,
    top: Annotated[
        int, Option(metavar="N", min=1, max=1000, help="How many of the run's boards.")
    ] = 10,
    paper: Annotated[str, Option(metavar="a4|letter", help="The paper's size.")] = "a4",
    language: Annotated[
        str, Option(metavar="en|es", help="The language of the sheets' instructions.")
    ] = "en",
    include: Annotated[
        list[str] | None,
        Option(metavar="WORD", help="A word to add to the keys, such as a planted one."),
    ] = None,
    title: Annotated[str, Option(metavar="TEXT", help="The heading of each sheet.")] = "Boggle",
    min_length: Annotated[
        int | None, Option(metavar="N", help="Fewest letters in a word. Default: 3, or the run's.")
    ] = None,
    min_frequency: MinFrequency = None,
    all_forms: AllForms = False,
    column: Column = None,
    corpus: CorpusOption = None,
    strict: Strict = False,
) -> None:
    """Make sheets to print: a large grid, then its answer key on a page of its own."""
    from anagramadas.boggle.boards import BOARD_HEADINGS
    from anagramadas.boggle.engine.trie import SHORTEST_WORD, open_vocabulary, with_words
    from anagramadas.boggle.printing import write_sheets
    from anagramadas.boggle.puzzles import puzzles, vocabulary_of_run
    from anagramadas.boggle.runs.statistics import best_boards
    from anagramadas.boggle.runs.store import open_run
    from anagramadas.commands.batch import batch, check_output, corpus_for
    from anagramadas.reports.pages import PAGE_ENDINGS

    check_output(output, file, endings=PAGE_ENDINGS)
    if run and (boards or file):
        raise InputError("Give boards, -i or --run, and only one of them.")
    opened = open_run(run) if run else None
    if min_length is None:
        min_length = opened.manifest["settings"]["min_length"] if opened else SHORTEST_WORD
    items = best_boards(opened, top)["board"].to_list() if opened else boards
    with batch(items, file, BOARD_HEADINGS, column, strict) as (rows, problems):
        if opened and not (min_frequency or all_forms or corpus):
            vocabulary = vocabulary_of_run(opened, min_length)
        else:
            vocabulary = open_vocabulary(
                corpus_for(corpus, output), min_length, all_forms, min_frequency
            )
        vocabulary = with_words(vocabulary, include) if include else vocabulary
        write_sheets(
            puzzles(rows, vocabulary, problems), output, paper, title, min_length, language
        )
