"""boggle design and print, which make puzzles for others to solve."""

from pathlib import Path
from typing import Annotated

import typer

from anagramadas.base.errors import InputError
from anagramadas.commands import flags
from anagramadas.commands.flags import example, output_to, switch, valued

app = typer.Typer()


@app.command(
    epilog=example(
        "anagramadas boggle design --size 4x4 --seconds 60",
        "anagramadas boggle design --count 20 --min-words 80 --max-words 120 --min-frequency 1 \\",
        "    --plant verano --no-dead-tiles -o boards.csv",
        "anagramadas boggle design --topic animals.txt --count 25 --children -o boards.csv",
    )
)
def design(
    size: flags.Size = None,
    count: Annotated[
        int, valued("N", "How many boards. Rotations and mirror images count as one.")
    ] = 1,
    maximize: Annotated[
        str | None,
        valued("score|words", "Default: score, unless a topic or a range of words is given."),
    ] = None,
    min_words: flags.MinWords = None,
    max_words: flags.MaxWords = None,
    min_frequency: flags.MinFrequency = None,
    plant: Annotated[
        list[str] | None, valued("WORD", "A word that must be on it. May be repeated.")
    ] = None,
    topic: Annotated[
        Path | None, valued("FILE", "A list of words, of which each board hides a different few.")
    ] = None,
    topic_words: Annotated[
        int | None, valued("N", "How many on each board. Default: 4, or fewer if they are long.")
    ] = None,
    no_dead_tiles: Annotated[
        bool, switch("--no-dead-tiles", "Every tile must be in some counted word.")
    ] = False,
    deny: Annotated[Path | None, valued("FILE", "A list of words that must not be on it.")] = None,
    dice: Annotated[
        str | None, valued("NAME|FILE", f"Only boards that these can roll: {flags.DICE_SETS}.")
    ] = None,
    seed: flags.Seed = 0,
    seconds: Annotated[
        float | None, valued("N", "The search's budget in time. Default: 10, and more for a topic.")
    ] = None,
    rounds: Annotated[
        int | None, valued("N", "A budget in rounds instead, which repeats exactly.")
    ] = None,
    min_length: flags.ShortestWord = 3,
    clean: flags.CleanBoard = False,
    children: flags.Children = False,
    all_forms: flags.AllForms = False,
    workers: flags.Workers = None,
    column: Annotated[
        str | None, valued("HEADING", "The column of words, if --topic or --deny is a table.")
    ] = None,
    encoding: flags.Encoding = None,
    output: flags.Output = None,
    corpus: flags.CorpusFolder = None,
) -> None:
    """Design boards that meet your conditions. By default, aim for the highest score."""
    from anagramadas.boggle.design.job import design_boards
    from anagramadas.boggle.design.options import DesignOptions

    streams = flags.streams(locals(), deny, dice, topic)
    options = DesignOptions.among(locals())
    boards, shortfall = design_boards(options)
    if boards.collect().height:
        streams.write(boards)
    if shortfall:
        raise InputError(shortfall)


@app.command(
    "print",
    epilog=example(
        "anagramadas boggle print -i boards.csv --min-frequency 1 -o puzzles.html",
        "anagramadas boggle print --run runs/million --per-page 4 --keys last -o class.html",
    ),
)
def print_puzzles(
    output: Annotated[Path, output_to("FILE", "The HTML file, to print from a browser.")],
    boards: flags.Boards = None,
    file: flags.Input = None,
    run: Annotated[
        str | None, valued("DIR", "Print a run's best boards, with that run's words.")
    ] = None,
    top: Annotated[int, valued("N", "How many of the run's boards, up to 1,000.")] = 10,
    paper: Annotated[str, valued("a4|letter", "The paper's size.")] = "a4",
    per_page: Annotated[int, valued("1|2|4", "How many puzzles share a page.")] = 1,
    keys: Annotated[
        str,
        valued("after|last|none", "Where the answers go: after their puzzles, or all at the end."),
    ] = "after",
    language: Annotated[str, valued("en|es", "The language of the instructions.")] = "en",
    include: Annotated[
        list[str] | None, valued("WORD", "A word to add to the keys, such as a planted one.")
    ] = None,
    title: Annotated[str, valued("TEXT", "The heading of each puzzle.")] = "Boggle",
    min_length: Annotated[
        int | None, valued("N", "Fewest letters in a word. Default: 3, or the run's.")
    ] = None,
    min_frequency: Annotated[
        float | None,
        valued(
            "N", "Ask only for words used this often per million. Keys list the rest in small type."
        ),
    ] = None,
    clean: Annotated[
        bool,
        switch("--clean", "Leave rude words out of the keys, and warn of a board that holds one."),
    ] = False,
    children: Annotated[
        bool,
        switch("--children", "List only words that a child of 8 to 12 knows. Implies --clean."),
    ] = False,
    all_forms: flags.AllForms = False,
    column: flags.Column = None,
    encoding: flags.Encoding = None,
    corpus: flags.CorpusFolder = None,
    strict: flags.Strict = False,
) -> None:
    """Make puzzles to print: sheets for pupils, and their answer keys on other pages."""
    from anagramadas.boggle.boards import BOARD_HEADINGS
    from anagramadas.boggle.printing.job import PrintOptions, print_boards
    from anagramadas.boggle.printing.puzzles import PLANTED_HEADINGS
    from anagramadas.reports.pages import PAGE_ENDINGS

    streams = flags.streams(locals(), endings=PAGE_ENDINGS)
    options = PrintOptions.among(locals())
    if not boards and not file:
        print_boards(None, options)
        return
    with streams.batch(boards, BOARD_HEADINGS, optional=PLANTED_HEADINGS) as batch:
        print_boards(batch, options)
