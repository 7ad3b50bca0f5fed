"""rack, bag draw and bag odds."""

from typing import Annotated

from typer import Argument, Option

from anagramadas.commands.options import (
    AllForms,
    Column,
    CorpusOption,
    Input,
    MaxLength,
    MinLength,
    Output,
    Seed,
    Strict,
    example,
    group,
)

app = group("")
bag = group(
    "Study a game's bag of tiles: draw racks, and rank words by their chance of being drawn."
)

Tiles = Annotated[
    str | None,
    Option(
        metavar="NAME|FILE",
        help="apalabrados (the default for Spanish), scrabble-es, scrabble-en, or your own table.",
    ),
]


@app.command(
    epilog=example(
        "anagramadas rack 'retina?' --top 5",
        "anagramadas rack 'ca[ll]esor' --tiles scrabble-es --pattern '*a.' --hooks",
    )
)
def rack(
    letters: Annotated[
        list[str] | None, Argument(help="Racks. ? is a blank, and [ch] a tile of several letters.")
    ] = None,
    file: Input = None,
    tiles: Tiles = None,
    pattern: Annotated[
        str | None,
        Option(
            metavar="TEXT",
            help="Play through letters on the board: . is one tile of yours, and * any number.",
        ),
    ] = None,
    top: Annotated[int | None, Option(metavar="N", help="Keep each rack's N best plays.")] = None,
    min_length: MinLength = None,
    max_length: MaxLength = None,
    hooks: Annotated[
        bool, Option("--hooks", help="Add the tiles that can go before and after each word.")
    ] = False,
    all_forms: AllForms = False,
    column: Column = None,
    output: Output = None,
    corpus: CorpusOption = None,
    strict: Strict = False,
) -> None:
    """List every word that a rack can play, best score first. See also `bag`."""
    from anagramadas.commands.batch import batch, check_output, corpus_for
    from anagramadas.racks.parse import RACK_HEADINGS
    from anagramadas.racks.rack import Options, play
    from anagramadas.racks.tiles import tiles_for
    from anagramadas.tables.writer import write_frames

    check_output(output, file, tiles)
    options = Options(pattern, top, min_length, max_length, hooks, all_forms)
    if letters and all(len(tile) == 1 for tile in letters):  # One rack, typed with spaces
        letters = ["".join(letters)]
    with batch(letters, file, RACK_HEADINGS, column, strict) as (rows, problems):
        opened = corpus_for(corpus, output)
        write_frames(
            play(rows, opened, tiles_for(tiles, opened.language), options, problems),
            options.schema,
            output,
        )


@bag.command(
    epilog=example("anagramadas bag draw --racks 1000 --seed 1 | anagramadas rack -i - --top 1")
)
def draw(
    racks: Annotated[int, Option(metavar="N", help="How many racks.")] = 10,
    seed: Seed = 0,
    size: Annotated[int, Option(metavar="N", help="Tiles on a rack.")] = 7,
    no_blanks: Annotated[
        bool, Option("--no-blanks", help="Take the blanks out of the bag.")
    ] = False,
    tiles: Tiles = None,
    output: Output = None,
) -> None:
    """Draw racks at random, each from a full bag."""
    from anagramadas.commands.batch import check_output
    from anagramadas.racks import bag as job
    from anagramadas.racks.tiles import tiles_for
    from anagramadas.tables.writer import write_frames

    check_output(output, tiles)
    write_frames(
        job.draw(tiles_for(tiles, "es"), racks, seed, size, not no_blanks), job.DRAWN, output
    )


@bag.command(epilog=example("anagramadas bag odds --length 8 --top 100"))
def odds(
    length: Annotated[int, Option(metavar="N", help="Tiles in the words, up to 8.")] = 7,
    top: Annotated[
        int | None, Option(metavar="N", min=1, max=10**9, help="Keep the N likeliest.")
    ] = None,
    tiles: Tiles = None,
    all_forms: AllForms = False,
    output: Output = None,
    corpus: CorpusOption = None,
) -> None:
    """List the words of seven or eight tiles by their exact chance of being drawn."""
    from anagramadas.commands.batch import check_output, corpus_for
    from anagramadas.racks import bag as job
    from anagramadas.racks.tiles import tiles_for
    from anagramadas.tables.writer import write_table

    check_output(output, tiles)
    opened = corpus_for(corpus, output)
    write_table(
        job.odds(opened, tiles_for(tiles, opened.language), length, all_forms)[:top], output
    )
