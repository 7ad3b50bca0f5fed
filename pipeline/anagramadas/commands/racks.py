"""rack, bag draw and bag odds."""

from typing import Annotated

from anagramadas.commands.flags import (
    AllForms,
    Clean,
    Column,
    CorpusFolder,
    Encoding,
    Input,
    MaxLength,
    MinFrequency,
    MinLength,
    Output,
    Seed,
    Strict,
    Tiles,
    argument,
    example,
    group,
    switch,
    valued,
)

app = group("")
bag = group("Study a game's bag of tiles: draw racks, and rank words by their chance.")

PATTERN_HELP = "Play through letters on the board: . is one tile of yours, and * any number."


@app.command(
    epilog=example(
        "anagramadas rack 'retina?' --top 5",
        "anagramadas rack 'ca[ll]esor' --tiles scrabble-es --pattern '*a.' --hooks",
    )
)
def rack(
    letters: Annotated[
        list[str] | None, argument("Racks. ? is a blank, and [ch] a tile of several letters.")
    ] = None,
    file: Input = None,
    tiles: Tiles = None,
    pattern: Annotated[str | None, valued("TEXT", PATTERN_HELP)] = None,
    top: Annotated[int | None, valued("N", "Keep each rack's N best plays.")] = None,
    min_length: MinLength = None,
    max_length: MaxLength = None,
    min_frequency: MinFrequency = None,
    details: Annotated[bool, switch("--details", "Add each word's lemma and frequency.")] = False,
    hooks: Annotated[
        bool, switch("--hooks", "Add the tiles that can go before and after each word.")
    ] = False,
    clean: Clean = False,
    all_forms: AllForms = False,
    column: Column = None,
    encoding: Encoding = None,
    output: Output = None,
    corpus: CorpusFolder = None,
    strict: Strict = False,
) -> None:
    """List every word that a rack can play, best score first. See also `bag`."""
    from anagramadas.commands.io import batch_of, check_output
    from anagramadas.racks.parse import RACK_HEADINGS
    from anagramadas.racks.rack import RackOptions, play_racks
    from anagramadas.tables.write.writer import write_table

    check_output(output, file, tiles, corpus=corpus)
    options = RackOptions(
        tiles=tiles,
        pattern=pattern,
        top=top,
        min_length=min_length,
        max_length=max_length,
        min_frequency=min_frequency,
        details=details,
        hooks=hooks,
        clean=clean,
        all_forms=all_forms,
        encoding=encoding,
        corpus=corpus,
    )
    if letters and all(len(tile) == 1 for tile in letters):
        letters = ["".join(letters)]  # The shell split one rack that was typed with spaces.
    source = batch_of(letters, file, RACK_HEADINGS, column=column, encoding=encoding, strict=strict)
    with source as racks:
        write_table(play_racks(racks, options), output)


@bag.command(
    epilog=example("anagramadas bag draw --racks 1000 --seed 1 | anagramadas rack -i - --top 1")
)
def draw(
    racks: Annotated[int, valued("N", "How many racks.")] = 10,
    seed: Seed = 0,
    size: Annotated[int, valued("N", "Tiles on a rack.")] = 7,
    no_blanks: Annotated[bool, switch("--no-blanks", "Take the blanks out of the bag.")] = False,
    tiles: Tiles = None,
    encoding: Encoding = None,
    output: Output = None,
) -> None:
    """Draw racks at random, each from a full bag."""
    from anagramadas.commands.io import check_output
    from anagramadas.racks.bag import DrawOptions, draw_racks
    from anagramadas.tables.write.writer import write_table

    check_output(output, tiles)
    options = DrawOptions(
        racks=racks, seed=seed, size=size, no_blanks=no_blanks, tiles=tiles, encoding=encoding
    )
    write_table(draw_racks(options), output)


@bag.command(epilog=example("anagramadas bag odds --length 8 --top 100"))
def odds(
    length: Annotated[int, valued("N", "Tiles in the words, up to 8.")] = 7,
    top: Annotated[int | None, valued("N", "Keep the N likeliest.")] = None,
    tiles: Tiles = None,
    all_forms: AllForms = False,
    encoding: Encoding = None,
    output: Output = None,
    corpus: CorpusFolder = None,
) -> None:
    """List the words of seven or eight tiles by their exact chance of being drawn."""
    from anagramadas.commands.io import check_output
    from anagramadas.racks.bag import OddsOptions, bag_odds
    from anagramadas.tables.write.writer import write_table

    check_output(output, tiles, corpus=corpus)
    options = OddsOptions(
        length=length, top=top, tiles=tiles, all_forms=all_forms, encoding=encoding, corpus=corpus
    )
    write_table(bag_odds(options), output)
