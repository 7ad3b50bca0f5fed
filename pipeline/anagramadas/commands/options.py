"""Options that several commands share. Nothing heavy is imported here, so that --help is quick."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

CorpusOption = Annotated[
    Path | None,
    Option(
        "--corpus",
        metavar="DIR",
        help="The corpus. Default: ANAGRAMADAS_CORPUS, else data/processed/corpus, else the user's own.",
    ),
]
Input = Annotated[
    Path | None,
    Option(
        "--input",
        "-i",
        metavar="FILE",
        help="A list of one item a line, or a table; - is standard input.",
    ),
]
Column = Annotated[
    str | None, Option(metavar="HEADING", help="The column of the -i table to read.")
]
Output = Annotated[
    Path | None,
    Option(
        "--output",
        "-o",
        metavar="FILE",
        help="Write csv, tsv, jsonl, parquet or xlsx, by the file's ending.",
    ),
]
Strict = Annotated[bool, Option("--strict", help="Exit with 2 if any row could not be used.")]
AllForms = Annotated[
    bool, Option("--all-forms", help="Use every form in the corpus, names and typos included.")
]
MinLength = Annotated[int | None, Option(metavar="N", help="Fewest letters in a word.")]
MaxLength = Annotated[int | None, Option(metavar="N", help="Most letters in a word.")]
MinFrequency = Annotated[
    float | None, Option(metavar="N", help="Only words used at least this often per million.")
]
Seed = Annotated[int, Option(metavar="N", help="The same seed gives the same result.")]


def group(description: str, completion: bool = False) -> typer.Typer:
    """Make a group of commands with plain help, since rich markup would eat [qu]."""
    return typer.Typer(
        help=description,
        no_args_is_help=True,
        add_completion=completion,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )


def example(*lines: str) -> str:
    """Make a command's epilog. The backspace line stops the help from rewrapping it."""
    return "\b\nExample:\n" + "\n".join(f"  {line}" for line in lines)
