"""Start, resume or extend a run of games between two players."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from anagramadas.base import validation
from anagramadas.base.cache import digest
from anagramadas.base.errors import input_error
from anagramadas.base.files import PathOrText, StrPath, Text, refuse_overwrite
from anagramadas.base.messages import N_, _, named
from anagramadas.base.notices import log_progress
from anagramadas.games.lookahead.chances import chances_for
from anagramadas.games.lookahead.simulation import Simulator
from anagramadas.games.lookahead.thinker import Thinker
from anagramadas.games.selfplay import Match
from anagramadas.games.shard import Playing
from anagramadas.games.state import full_bag
from anagramadas.games.store import FORMAT, Games
from anagramadas.moves.generator.codes import Integers
from anagramadas.moves.generator.rack import BY_SCORE, Ranking
from anagramadas.moves.leaves.files import read_leaves, shipped_weights
from anagramadas.moves.leaves.weights import Weights, table_from
from anagramadas.moves.player import Player
from anagramadas.moves.typed_board import GameOptions
from anagramadas.moves.vocabulary import Vocabulary, vocabulary_for
from anagramadas.racks.tiles import BLANK
from anagramadas.shards import ledger
from anagramadas.shards.folder import Folder, folder_at, read, write
from anagramadas.shards.lock import held
from anagramadas.shards.manifest import Manifest, file_of_manifest
from anagramadas.shards.progress import Progress
from anagramadas.shards.runner import executor_for, make_missing_shards, shard_size_for

SCORE = "score"
EQUITY = "equity"
SIMULATION = "simulation"
USUAL_ITERATIONS = 300
GAMES_PER_SHARD = 10_000
MIN_GAMES_PER_SHARD = 100
GAMES_PER_SHARD_WHEN_SIMULATING = 10


def _two_players(option: str, value: Any) -> list[PathOrText]:
    """Accept `equity,score`, or a list, whose paths may then have commas."""
    if isinstance(value, str):
        players = validation.comma_separated(option, value)
    else:
        players = list(value) if validation.is_several(value) else [value]
    if len(players) != 2:
        message = N_("{option} must be two players, as in equity,score, not {value!r}.")
        raise validation.wrong_value(message, option, value)
    return [validation.a_path_or_text(option, player) for player in players]


@dataclass(frozen=True, kw_only=True)
class PlayOptions(GameOptions):
    games: Annotated[int, validation.whole(1, ledger.MAX_ITEMS)]
    output: Annotated[StrPath, validation.a_path]
    players: Annotated[Sequence[PathOrText], _two_players] = (EQUITY, EQUITY)
    seed: validation.Seed = 0
    workers: validation.Workers = None
    scheduler: validation.OptionalString = None
    shard_size: validation.Positive = None
    iterations: validation.Positive = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.iterations and not self.simulates:
            raise input_error("{--iterations} is for the player simulation. Add it to {--players}.")

    @property
    def simulates(self) -> bool:
        return SIMULATION in self.players

    @property
    def iterations_per_move(self) -> int:
        return self.iterations or USUAL_ITERATIONS


def _equity_weights(folder: Folder, options: PlayOptions) -> Weights:
    """A run keeps the weights that it began with, since a later release may ship others."""
    begun = FORMAT.read_manifest(folder)
    own: Weights = begun["settings"]["weights"] if begun else {}
    if own or not (EQUITY in options.players or options.simulates):
        return own
    return shipped_weights(options.notation.tiles, option="players")


def _table_of(player: PathOrText, weights: Weights, options: PlayOptions) -> Integers:
    tiles = options.notation.tiles
    if player == SCORE:
        return BY_SCORE.leave_values
    if player in (EQUITY, SIMULATION):
        return table_from(weights, tiles)
    if not isinstance(player, Text) and not os.path.exists(player):  # noqa: PTH110
        raise input_error(
            "{option}: {player!r} is neither a file nor a player. "
            "Give score, equity, simulation, or a file of leave values.",
            option=named("players"),
            player=str(player),
        )
    return read_leaves(player, tiles, options.encoding)


def _words_digest(vocabulary: Vocabulary) -> str:
    """The words' order counts too, since the commoner wins a tie."""
    commonest_first = vocabulary.words["word"].gather(vocabulary.ranks.argsort())
    return digest(commonest_first.str.join(" ").item())


def _with_thinkers(match: Match, vocabulary: Vocabulary, options: PlayOptions) -> Match:
    ranking = Ranking(match.tables[options.players.index(SIMULATION)], may_exchange=True)
    player = Player(options.notation, vocabulary, ranking=ranking)
    chances = chances_for(options.opened_corpus, player, options.workers)
    # The workers are busy with a game each.
    thinker = Thinker(Simulator(player, chances, workers=1), options.iterations_per_move)
    first, second = (thinker.choose if each == SIMULATION else None for each in options.players)
    return replace(match, choosers=(first, second))


def _shard_size(options: PlayOptions) -> int:
    smallest, usual = MIN_GAMES_PER_SHARD, GAMES_PER_SHARD
    if options.simulates:
        smallest, usual = 1, GAMES_PER_SHARD_WHEN_SIMULATING
    return options.shard_size or shard_size_for(options.games, options.workers, smallest, usual)


def _manifest(match: Match, weights: Weights, words: str, options: PlayOptions) -> Manifest:
    tiles, layout = options.notation.tiles, options.notation.layout
    settings = {
        "seed": options.seed,
        "tiles": {
            "counts": dict(zip(tiles.faces, tiles.counts, strict=True)) | {BLANK: tiles.blanks},
            "points": dict(zip(tiles.faces, tiles.points, strict=True)),
            "bonus": tiles.bonus,
            **tiles.rules._asdict(),
        },
        "layout": layout.marks,
        "players": [
            player if player in (SCORE, EQUITY, SIMULATION) else digest(table.tolist())
            for player, table in zip(options.players, match.tables, strict=True)
        ],
        "words": words,
        "weights": weights,
    }
    if options.simulates:
        settings["iterations"] = options.iterations_per_move
    names = {
        "players": [Path(str(player)).name for player in options.players],
        "tiles": tiles.name,
        "layout": layout.name,
        "corpus": options.opened_corpus.fingerprint,
    }
    return {**FORMAT.heading, "games": options.games, "names": names, "settings": settings}


def _difference(setting: str, old: Manifest, new: Manifest) -> str:
    if setting in ("seed", "iterations") and setting in old["settings"]:
        there, here = old["settings"][setting], new["settings"][setting]
        return _(
            "{option} is {there} there and {here} here",
            option=named(setting),
            there=there,
            here=here,
        )
    options = {"words": "corpus", "weights": "players", "iterations": "players"}
    option = options.get(setting, setting)
    there, here = (manifest["names"][option] for manifest in (old, new))
    if option == "players":
        there, here = ",".join(there), ",".join(here)
    message = N_("{option} has other contents (there: {there}; here: {here})")
    return _(message, option=named(option), there=there, here=here)


def play_games(options: PlayOptions, progress: Progress | None = None) -> Games:
    """Play games into the folder or URL `output`, doing only those that it lacks."""
    folder = folder_at(options.output)
    refuse_overwrite(folder.location, [options.opened_corpus.path])
    full_bag(options.notation.tiles)  # A set that is too small is refused before any writing.
    weights = _equity_weights(folder, options)
    first, second = (_table_of(player, weights, options) for player in options.players)
    vocabulary = vocabulary_for(options.opened_corpus, options.notation.tiles)
    match = Match(Player(options.notation, vocabulary), (first, second), options.seed)
    manifest = _manifest(match, weights, _words_digest(vocabulary), options)
    FORMAT.check_folder(folder, manifest, _difference)
    if options.simulates:
        match = _with_thinkers(match, vocabulary, options)
    job = Playing(folder, match)
    shard_size = _shard_size(options)

    with held(folder) as require_held:
        FORMAT.check_folder(folder, manifest, _difference)  # Another run may have started since.
        with executor_for(job, options.workers, options.scheduler) as execute:
            if read(folder, ledger.MANIFEST) != (data := file_of_manifest(manifest)):
                write(folder, ledger.MANIFEST, data)
            make_missing_shards(
                job,
                execute,
                require_held,
                missing=partial(ledger.missing, total=options.games, size=shard_size),
                size_of=lambda shard: shard.size,
                progress=progress or (lambda _: None),
                resumed=lambda done: log_progress(
                    "{done:,} of {total:,} games are already there.", done=done, total=options.games
                ),
            )
        folder.clear_scratch()
        return Games(folder.location)
