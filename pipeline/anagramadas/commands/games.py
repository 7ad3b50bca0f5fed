"""games play, train and leaves."""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

from anagramadas.base.messages import _, ngettext
from anagramadas.base.notices import notify
from anagramadas.commands import flags
from anagramadas.commands.flags import argument, example, group, output_to, switch, valued

app = group("Whole games of Apalabrados and Scrabble, and the leave values that they teach.")

PLAYERS_HELP = "Each is score, equity, simulation, or a file of leave values."
ITERATIONS_HELP = "The budget of the player simulation, for each move. Default: 300."


@app.command(
    epilog=example("anagramadas games play --games 20000 --players equity,score -o runs/match")
)
def play(
    games: Annotated[int, valued("N", "How many games the run is to hold.")],
    output: flags.RunFolder,
    players: Annotated[str, valued("A,B", PLAYERS_HELP)] = "equity,equity",
    iterations: Annotated[int | None, valued("N", ITERATIONS_HELP)] = None,
    tiles: flags.Tiles = None,
    layout: flags.Layout = None,
    seed: flags.Seed = 0,
    workers: flags.Workers = None,
    scheduler: flags.Scheduler = None,
    shard_size: Annotated[
        int | None, valued("N", "Games in a shard. Default: up to 10,000.")
    ] = None,
    encoding: flags.Encoding = None,
    corpus: flags.CorpusFolder = None,
) -> None:
    """Play games between two players, and keep every turn. Run it again to resume or extend."""
    from anagramadas.games.play import PlayOptions, play_games
    from anagramadas.shards.progress import showing_progress

    options = PlayOptions.among(locals())
    with showing_progress(games, _("games")) as progress:
        summary = play_games(options, progress).summary()
    notify(
        ngettext(
            "{count} game is in {folder}, of {turns:.1f} turns.",
            "{count:,} games are in {folder}, of {turns:.1f} turns on average.",
            games,
            folder=output,
            turns=summary["turns"][0],
        )
    )
    for number, row in enumerate(summary.iter_rows(named=True), 1):
        print(
            _(
                "Player {number}, {player}: wins {wins:.1%} ({level} interval: {low:.1%} to "
                "{high:.1%}), with a mean score of {score:.1f}.",
                number=number,
                level="95%",  # In the message, gettext would take it for a field.
                **row,
            )
        )


@app.command(epilog=example("anagramadas games train --tiles my-tiles.csv -o my-leaves.csv"))
def train(
    output: Annotated[Path, output_to("FILE", "The file of weights, for --leaves and --players.")],
    games: Annotated[int, valued("N", "How many games to learn from.")] = 200_000,
    tiles: flags.Tiles = None,
    layout: flags.Layout = None,
    seed: flags.Seed = 0,
    workers: flags.Workers = None,
    encoding: flags.Encoding = None,
    corpus: flags.CorpusFolder = None,
) -> None:
    """Learn leave values for a corpus and a tile set, by self-play."""
    from anagramadas.games.training import TrainOptions, train_leaves
    from anagramadas.shards.progress import showing_progress

    options = TrainOptions.among(locals())
    with showing_progress(games, _("games"), can_resume=False) as progress:
        weights = train_leaves(options, progress)
    notify(_("{count:,} weights are in {file}.", count=weights.height, file=output))


@app.command(
    name="leaves",
    epilog=example(
        "anagramadas games leaves 'ers?' qu",
        "anagramadas games leaves --all --tiles scrabble-es -o leaves.csv",
    ),
)
def value_leaves(
    kept: Annotated[
        list[str] | None, argument("Leaves of up to six tiles. Default: each tile alone.")
    ] = None,
    file: flags.Input = None,
    all: Annotated[bool, switch("--all", "List every leave, as the engines' tables do.")] = False,
    leaves: flags.Leaves = None,
    tiles: flags.Tiles = None,
    column: flags.Column = None,
    keep: flags.Keep = None,
    encoding: flags.Encoding = None,
    output: flags.Output = None,
    corpus: flags.CorpusFolder = None,
    strict: flags.Strict = False,
) -> None:
    """Tell how many points it is worth to keep some tiles."""
    from anagramadas.moves.leaves import listing
    from anagramadas.moves.leaves.files import LEAVE_HEADINGS

    streams = flags.streams(locals(), leaves, tiles)
    options = listing.LeaveOptions.among(locals())
    with streams.batch(kept, LEAVE_HEADINGS) if kept or file else nullcontext() as batch:
        streams.write(listing.value_leaves(batch, options))
