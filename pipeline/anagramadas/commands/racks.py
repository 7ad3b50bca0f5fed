"""rack, bag draw and bag odds."""

from typing import Annotated

from anagramadas.commands import flags
from anagramadas.commands.flags import argument, example, group, switch, valued

app = group("")
bag = group(
    "Study a game's bag of tiles: draw racks, rank words by their chance, count what is left."
)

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
    file: flags.Input = None,
    tiles: flags.Tiles = None,
    pattern: Annotated[str | None, valued("TEXT", PATTERN_HELP)] = None,
    top: Annotated[int | None, valued("N", "Keep each rack's N best plays.")] = None,
    min_length: flags.MinLength = None,
    max_length: flags.MaxLength = None,
    min_frequency: flags.MinFrequency = None,
    details: Annotated[bool, switch("--details", "Add each word's lemma and frequency.")] = False,
    hooks: Annotated[
        bool, switch("--hooks", "Add the tiles that can go before and after each word.")
    ] = False,
    clean: flags.Clean = False,
    children: flags.Children = False,
    all_forms: flags.AllForms = False,
    column: flags.Column = None,
    keep: flags.Keep = None,
    encoding: flags.Encoding = None,
    output: flags.Output = None,
    corpus: flags.CorpusFolder = None,
    strict: flags.Strict = False,
) -> None:
    """List every word that a rack can play, best score first. See also `bag`."""
    from anagramadas.racks.parse import RACK_HEADINGS
    from anagramadas.racks.rack import RackOptions, play_racks

    streams = flags.streams(locals(), tiles)
    options = RackOptions.among(locals())
    if letters and all(len(tile) == 1 for tile in letters):
        letters = ["".join(letters)]  # The shell split one rack that was typed with spaces.
    with streams.batch(letters, RACK_HEADINGS) as racks:
        streams.write(play_racks(racks, options))


@bag.command(
    epilog=example("anagramadas bag draw --racks 1000 --seed 1 | anagramadas rack -i - --top 1")
)
def draw(
    racks: Annotated[int, valued("N", "How many racks.")] = 10,
    seed: flags.Seed = 0,
    size: Annotated[int, valued("N", "Tiles on a rack.")] = 7,
    no_blanks: Annotated[bool, switch("--no-blanks", "Take the blanks out of the bag.")] = False,
    tiles: flags.Tiles = None,
    encoding: flags.Encoding = None,
    output: flags.Output = None,
) -> None:
    """Draw racks at random, each from a full bag."""
    from anagramadas.racks.bag import DrawOptions, draw_racks

    streams = flags.streams(locals(), tiles)
    options = DrawOptions.among(locals())
    streams.write(draw_racks(options))


@bag.command(epilog=example("anagramadas bag odds --length 8 --top 100"))
def odds(
    length: Annotated[int, valued("N", "Tiles in the words, up to 8.")] = 7,
    top: Annotated[int | None, valued("N", "Keep the N likeliest.")] = None,
    tiles: flags.Tiles = None,
    all_forms: flags.AllForms = False,
    encoding: flags.Encoding = None,
    output: flags.Output = None,
    corpus: flags.CorpusFolder = None,
) -> None:
    """List the words of seven or eight tiles by their exact chance of being drawn."""
    from anagramadas.racks.bag import OddsOptions, bag_odds

    streams = flags.streams(locals(), tiles)
    options = OddsOptions.among(locals())
    streams.write(bag_odds(options))
