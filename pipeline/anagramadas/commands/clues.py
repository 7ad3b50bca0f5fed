"""clues solve, score and generate."""

import sys
from pathlib import Path
from typing import Annotated

from anagramadas.base.errors import input_error
from anagramadas.base.messages import switch_to
from anagramadas.base.notices import notify
from anagramadas.commands import flags
from anagramadas.commands.flags import argument, example, group, output_to, switch, valued

app = group("Solve, score and set the anagram clues of No es un día cualquiera.")

FILE_HELP = "A table of date, number, definition and hint, or pasted posts; - is standard input."
AFTER_HELP = "Solve the last clue from the earlier answers. Repeat it; ? is one that you missed."
Sheet = Annotated[
    str | None, valued("NAME", "The sheet of a workbook. Default: the first with clues.")
]


def _only(flag: str, values: list[str] | None) -> str | None:
    """Refuse a second clue, which would otherwise take the place of the first."""
    if values and len(values) > 1:
        raise input_error(
            "{flag} is given {count} times. Put several clues in a file.",
            flag=flag,
            count=len(values),
        )
    return values[0] if values else None


@app.command(
    epilog=example(
        "anagramadas clues solve examples/clues.csv -o solved.html",
        "anagramadas clues solve --definition 'El cartero anda confuso con la tijera' --hint 7",
        "anagramadas clues solve --after entrada --after sentimental --after cerveza --language es",
    )
)
def solve(
    file: Annotated[Path | None, argument(FILE_HELP)] = None,
    definition: Annotated[
        list[str] | None, valued("TEXT", "One clue's definition, instead of a file.")
    ] = None,
    hint: Annotated[list[str] | None, valued("LETTERS|N", "That clue's hint.")] = None,
    after: Annotated[list[str] | None, valued("WORD", AFTER_HELP)] = None,
    candidates: Annotated[bool, switch("--candidates", "List every match, one a row.")] = False,
    details: Annotated[
        bool, switch("--details", "Add the probability of each solution or candidate.")
    ] = False,
    blind: Annotated[bool, switch("--blind", "Ignore the answers that are filled in.")] = False,
    language: Annotated[
        str, valued("en|es", "The language of the results. es is that of the messages too.")
    ] = "en",
    sheet: Sheet = None,
    encoding: flags.Encoding = None,
    output: Annotated[
        Path | None, output_to("FILE", "Write csv, tsv, jsonl, parquet, xlsx or html.")
    ] = None,
    corpus: flags.CorpusFolder = None,
    strict: flags.Strict = False,
) -> None:
    """Solve each day's clues together."""
    from anagramadas.clues.output.page import write_clue_page
    from anagramadas.clues.solve import ClueOptions, solve_clues
    from anagramadas.tables.write.writer import ENDINGS

    if language == "es":
        switch_to(language)
    if file and (definition or hint or after) and not file.exists():
        raise input_error(
            "{text!r} is left over, and is no file. Put a text of several words in quotes, as in "
            "--hint 'TREN REGIO'.",
            text=str(file),
        )
    one_clue = {"definition": _only("--definition", definition), "hint": _only("--hint", hint)}
    options = ClueOptions.among(locals() | one_clue)
    strict = strict or options.has_a_clue
    streams = flags.streams(locals(), endings=(*ENDINGS, ".html"))
    ending = output.suffix.lower() if output else None
    with streams.reporting() as problems:
        solved = solve_clues(file, problems, options)
        if output and ending == ".html":
            write_clue_page(solved, output)
        elif output is None and sys.stdout.isatty() and not candidates:
            streams.write(solved.brief())
        else:
            streams.write(solved.table(candidates=candidates, typed=ending == ".xlsx"))
        notify(solved.summary())


@app.command(epilog=example("anagramadas clues score answered.csv"))
def score(
    file: Annotated[Path, argument("A table of clues with an answer column.")],
    details: Annotated[
        bool, switch("--details", "Add how many were marked sure, and how many of those rightly.")
    ] = False,
    sheet: Sheet = None,
    encoding: flags.Encoding = None,
    output: flags.Output = None,
    corpus: flags.CorpusFolder = None,
    strict: flags.Strict = False,
) -> None:
    """Solve without looking at the answers, then compare with them."""
    from anagramadas.clues.score import score_clues
    from anagramadas.clues.solve import ClueOptions

    streams = flags.streams(locals())
    options = ClueOptions.among(locals())
    with streams.reporting() as problems:
        streams.write(score_clues(file, problems, options))


@app.command(epilog=example("anagramadas clues generate --days 52 --seed 7 -o to-write.xlsx"))
def generate(
    days: Annotated[int, valued("N", "How many days of four clues.")] = 1,
    seed: flags.Seed = 0,
    clean: Annotated[
        bool, switch("--clean", "Also avoid answers that are anagrams of a rude word.")
    ] = False,
    children: flags.Children = False,
    output: flags.Output = None,
    corpus: flags.CorpusFolder = None,
) -> None:
    """Make days of answers and hints for a setter, with the definitions left to write."""
    from anagramadas.clues.generate import GenerateOptions, generate_clues

    streams = flags.streams(locals())
    options = GenerateOptions.among(locals())
    streams.write(generate_clues(options))
