"""clues solve, score and generate."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from anagramadas.commands.options import CorpusOption, Output, Seed, Strict, example, group
from anagramadas.errors import InputError

app = group("Solve, score and set the anagram clues of No es un día cualquiera.")

SheetName = Annotated[
    str | None,
    Option(
        "--sheet", metavar="NAME", help="The sheet of a workbook. Default: the first with clues."
    ),
]


@app.command(
    epilog=example(
        "anagramadas clues solve examples/clues.csv -o solved.html",
        "anagramadas clues solve --definition 'El cartero anda confuso con la tijera' --hint 7",
    )
)
def solve(
    file: Annotated[
        Path | None,
        Argument(
            help="A table of date, number, definition and hint, or pasted posts; - is standard input."
        ),
    ] = None,
    definition: Annotated[
        str | None, Option(metavar="TEXT", help="One clue's definition, instead of a file.")
    ] = None,
    hint: Annotated[str | None, Option(metavar="LETTERS|N", help="That clue's hint.")] = None,
    candidates: Annotated[
        bool, Option("--candidates", help="List every match, one a row.")
    ] = False,
    blind: Annotated[
        bool, Option("--blind", help="Ignore the answers that are filled in.")
    ] = False,
    sheet: SheetName = None,
    output: Annotated[
        Path | None,
        Option(
            "--output", "-o", metavar="FILE", help="Write csv, tsv, jsonl, parquet, xlsx or html."
        ),
    ] = None,
    corpus: CorpusOption = None,
    strict: Strict = False,
) -> None:
    """Solve each day's clues together."""
    import sys

    from anagramadas.clues import solve as job
    from anagramadas.clues.reading.table import read_sheet, sheet_of_clue
    from anagramadas.commands.batch import check_output, corpus_for, reporting, tell
    from anagramadas.tables.text import display_name
    from anagramadas.tables.writer import ENDINGS, write_table

    check_output(output, file, endings=(*ENDINGS, ".html"))
    if (file is None) == (definition is None and hint is None):
        raise InputError("Give either a file of clues, or one clue with --definition and --hint.")
    clues = read_sheet(file, sheet) if file else sheet_of_clue(definition or "", hint or "")
    with reporting(
        f"{display_name(str(file))}, line" if file else "", strict or not file
    ) as problems:
        solved = job.solve(clues, corpus_for(corpus, output), problems, blind)
        if output and output.suffix.lower() == ".html":
            from anagramadas.clues.page import write_clue_page

            write_clue_page(solved, output)
        elif candidates:
            write_table(solved.candidate_table(), output)
        else:
            write_table(
                solved.brief_table() if output is None and sys.stdout.isatty() else solved.table(),
                output,
            )
        counts = solved.clues["status"].value_counts().sort("status").iter_rows()
        tell(f"Clues: {', '.join(f'{count:,} {status}' for status, count in counts) or 'none'}.")


@app.command(epilog=example("anagramadas clues score answered.csv"))
def score(
    file: Annotated[Path, Argument(help="A table of clues with an answer column.")],
    sheet: SheetName = None,
    output: Output = None,
    corpus: CorpusOption = None,
    strict: Strict = False,
) -> None:
    """Solve without looking at the answers, then compare with them."""
    from anagramadas.clues import score as scoring
    from anagramadas.clues import solve as solving
    from anagramadas.clues.reading.table import read_sheet
    from anagramadas.commands.batch import check_output, corpus_for, reporting
    from anagramadas.tables.text import display_name
    from anagramadas.tables.writer import write_table

    check_output(output, file)
    clues, name = read_sheet(file, sheet), display_name(str(file))
    with reporting(f"{name}, line", strict) as problems:
        write_table(
            scoring.score(
                solving.solve(clues, corpus_for(corpus, output), problems, blind=True), name
            ),
            output,
        )


@app.command(epilog=example("anagramadas clues generate --days 52 --seed 7 -o to-write.xlsx"))
def generate(
    days: Annotated[int, Option(metavar="N", help="How many days of four clues.")] = 1,
    seed: Seed = 0,
    output: Output = None,
    corpus: CorpusOption = None,
) -> None:
    """Make days of answers and hints for a setter, with the definitions left to write."""
    from anagramadas.clues import generate as job
    from anagramadas.commands.batch import check_output, corpus_for
    from anagramadas.tables.writer import write_table

    check_output(output)
    write_table(job.generate(corpus_for(corpus, output), days, seed), output)
