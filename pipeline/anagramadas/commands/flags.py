"""Options that several commands share. Nothing heavy is imported here, so that --help is quick."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from anagramadas.commands.io import Streams


def valued(metavar: str, description: str, *names: str) -> Any:
    """Declare an option that takes a value. With no names, it is named after its parameter."""
    return typer.Option(*names, metavar=metavar, help=description)


def switch(name: str, description: str) -> Any:
    return typer.Option(name, help=description)


def argument(description: str) -> Any:
    return typer.Argument(help=description)


def output_to(metavar: str, description: str) -> Any:
    return valued(metavar, description, "--output", "-o")


def input_from(description: str) -> Any:
    return valued("FILE", description, "--input", "-i")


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


def streams(given: dict[str, Any], *inputs: Any, endings: tuple[str, ...] = ()) -> "Streams":
    """Take a command's -i, -o and the like from its `locals()`, and check them before any work."""
    from anagramadas.commands.io import Streams

    return Streams.among(given).checked(inputs, endings)


CORPUS_HELP = (
    "The corpus. Default: ANAGRAMADAS_CORPUS, else data/processed/corpus, else the user's own."
)
CorpusFolder = Annotated[Path | None, valued("DIR", CORPUS_HELP)]
Input = Annotated[
    Path | None, input_from("A list of one item a line, or a table; - is standard input.")
]
Column = Annotated[
    str | None, valued("HEADING", "The column of the -i table to read, by its heading or number.")
]
Keep = Annotated[
    list[str] | None,
    valued("HEADING", "A column of the -i table to put before the results. May be repeated."),
]
Encoding = Annotated[
    str | None,
    valued("NAME", "The encoding of text files, such as cp1252 or mac-roman. Default: detected."),
]
Output = Annotated[
    Path | None, output_to("FILE", "Write csv, tsv, jsonl, parquet or xlsx, by the file's ending.")
]
Strict = Annotated[bool, switch("--strict", "Exit with 2 if any row could not be used.")]
AllForms = Annotated[
    bool, switch("--all-forms", "Use every form in the corpus, names and typos included.")
]
Clean = Annotated[bool, switch("--clean", "Leave out swear words, slurs and words for sex.")]
Children = Annotated[
    bool, switch("--children", "Keep to words that a child of 8 to 12 knows. Implies --clean.")
]
MinLength = Annotated[int | None, valued("N", "Fewest letters in a word.")]
MaxLength = Annotated[int | None, valued("N", "Most letters in a word.")]
MinFrequency = Annotated[
    float | None, valued("N", "Only words used at least this often per million.")
]
TILES_HELP = "apalabrados (the default for Spanish), scrabble-es, scrabble-en, or your own table."
Tiles = Annotated[str | None, valued("NAME|FILE", TILES_HELP)]
LAYOUT_HELP = "The premiums: apalabrados, scrabble, or your own grid. Default: those of --tiles."
Layout = Annotated[str | None, valued("NAME|FILE", LAYOUT_HELP)]
LEAVES_HELP = "Weights from `games train`, or a table of leave,value. Default: those of --tiles."
Leaves = Annotated[Path | None, valued("FILE", LEAVES_HELP)]
RunFolder = Annotated[str, output_to("DIR", "The run's folder, or a URL such as s3://bucket/run.")]
Scheduler = Annotated[str | None, valued("ADDRESS", "Use the Dask cluster at this address.")]
Workers = Annotated[int | None, valued("N", "Threads. Default: one a core.")]
Seed = Annotated[int, valued("N", "The same seed gives the same result.")]

# Boggle
BOARDS_HELP = "Rows joined by /, or a square number of letters. [qu] is one tile, and . a hole."
DICE_SETS = "es-4x4, es-5x5, en-classic, en-new, en-big, or a file of one die a line"
Boards = Annotated[list[str] | None, argument(BOARDS_HELP)]
ShortestWord = Annotated[int, valued("N", "Fewest letters in a word.")]
MinWords = Annotated[int | None, valued("N", "Fewest words on a board.")]
MaxWords = Annotated[int | None, valued("N", "Most words on a board.")]
CleanBoard = Annotated[bool, switch("--clean", "No rude word may be traced on the board.")]
Size = Annotated[
    str | None, valued("RxC", "Rows by columns. Default: 4x4, or the square that --dice fills.")
]
Engine = Annotated[str, valued("kernel|joins", "The compiled kernel, or the same join in polars.")]
