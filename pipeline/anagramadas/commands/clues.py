"""clues solve, score and generate."""

import sys
from pathlib import Path
from typing import Annotated

from anagramadas.commands.options import (
    CorpusFolder,
    Encoding,
    Output,
    Seed,
    Strict,
    argument,
    example,
    group,
    output_to,
    switch,
    valued,
)
from anagramadas.errors import InputError

app = group("Solve, score and set the anagram clues of No es un día cualquiera.")

FILE_HELP = "A table of date, number, definition and hint, or pasted posts; - is standard input."
Sheet = Annotated[
    str | None, valued("NAME", "The sheet of a workbook. Default: the first with clues.")
]


@app.command(
    epilog=example(
        "anagramadas clues solve examples/clues.csv -o solved.html",
        "anagramadas clues solve --definition 'El cartero anda confuso con la tijera' --hint 7",
    )
)
def solve(
    file: Annotated[Path | None, argument(FILE_HELP)] = None,
    definition: Annotated[
        str | None, valued("TEXT", "One clue's definition, instead of a file.")
    ] = None,
    hint: Annotated[str | None, valued("LETTERS|N", "That clue's hint.")] = None,
    candidates: Annotated[bool, switch("--candidates", "List every match, one a row.")] = False,
    blind: Annotated[bool, switch("--blind", "Ignore the answers that are filled in.")] = False,
    sheet: Sheet = None,
    encoding: Encoding = None,
    output: Annotated[
        Path | None, output_to("FILE", "Write csv, tsv, jsonl, parquet, xlsx or html.")
    ] = None,
    corpus: CorpusFolder = None,
    strict: Strict = False,
) -> None:
    """Solve each day's clues together."""
    from anagramadas.clues.page import write_clue_page
    from anagramadas.clues.reading.table import one_clue
    from anagramadas.clues.solve import ClueOptions, solve_clues
    from anagramadas.commands.batch import check_output, reporting, tell
    from anagramadas.tables.packing import lines_of
    from anagramadas.tables.writer import ENDINGS, write_table

    check_output(output, file, corpus=corpus, endings=(*ENDINGS, ".html"))
    has_one_clue = definition is not None or hint is not None
    if has_one_clue == (file is not None):
        raise InputError("Give either a file of clues, or one clue with --definition and --hint.")
    options = ClueOptions(blind=blind, sheet=sheet, encoding=encoding, corpus=corpus)
    with reporting(lines_of(file) if file else "", strict or has_one_clue) as problems:
        solved = solve_clues(file or one_clue(definition, hint), problems, options)
        if output and output.suffix.lower() == ".html":
            write_clue_page(solved, output)
        else:
            is_on_screen = output is None and sys.stdout.isatty()
            write_table(solved.table(candidates=candidates, brief=is_on_screen), output)
        tell(solved.tally())


@app.command(epilog=example("anagramadas clues score answered.csv"))
def score(
    file: Annotated[Path, argument("A table of clues with an answer column.")],
    sheet: Sheet = None,
    encoding: Encoding = None,
    output: Output = None,
    corpus: CorpusFolder = None,
    strict: Strict = False,
) -> None:
    """Solve without looking at the answers, then compare with them."""
    from anagramadas.clues.score import score_clues
    from anagramadas.clues.solve import ClueOptions
    from anagramadas.commands.batch import check_output, reporting
    from anagramadas.tables.packing import lines_of
    from anagramadas.tables.writer import write_table

    check_output(output, file, corpus=corpus)
    options = ClueOptions(sheet=sheet, encoding=encoding, corpus=corpus)
    with reporting(lines_of(file), strict) as problems:
        write_table(score_clues(file, problems, options), output)


@app.command(epilog=example("anagramadas clues generate --days 52 --seed 7 -o to-write.xlsx"))
def generate(
    days: Annotated[int, valued("N", "How many days of four clues.")] = 1,
    seed: Seed = 0,
    clean: Annotated[
        bool, switch("--clean", "Also avoid answers that are anagrams of a rude word.")
    ] = False,
    output: Output = None,
    corpus: CorpusFolder = None,
) -> None:
    """Make days of answers and hints for a setter, with the definitions left to write."""
    from anagramadas.clues.generate import GenerateOptions, generate_clues
    from anagramadas.commands.batch import check_output
    from anagramadas.tables.writer import write_table

    check_output(output, corpus=corpus)
    options = GenerateOptions(days=days, seed=seed, clean=clean, corpus=corpus)
    write_table(generate_clues(options), output)
