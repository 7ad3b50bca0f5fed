"""A game against the computer, a turn at a time. The caller keeps the game between turns.

The bag is not kept, since it is the tiles that are on neither the board nor a rack.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from anagramadas.base import validation
from anagramadas.base.errors import input_error
from anagramadas.base.jit import kernel
from anagramadas.base.messages import named
from anagramadas.base.splitmix import stream_of
from anagramadas.corpus.audience import is_rude
from anagramadas.corpus.store import Corpus, kept_in_memory
from anagramadas.games.lookahead.chances import chances_for
from anagramadas.games.lookahead.simulation import Simulator
from anagramadas.games.lookahead.thinker import Thinker
from anagramadas.games.state import (
    ENDINGS,
    PLAYING,
    STATE,
    TIE,
    deal,
    end_turn,
    full_bag,
    shuffle_in,
)
from anagramadas.moves.board import EXCHANGE, PASS, Board, board_of, board_text, rack_text
from anagramadas.moves.generator.codes import BLANK, EMPTY, Bytes, Integers, Structs
from anagramadas.moves.generator.rack import BY_SCORE, Ranking
from anagramadas.moves.leaves.files import leaves_for
from anagramadas.moves.play import Referee, coded_move, new_tiles_of, parse_play
from anagramadas.moves.player import Player
from anagramadas.moves.position import Notation, Positions
from anagramadas.moves.typed_board import GameOptions
from anagramadas.moves.vocabulary import vocabulary_for
from anagramadas.racks.tiles import Rules, TileSet
from anagramadas.tables.batch import Batch, Table

Move = dict[str, Any]
"""A row of `moves`."""


class Level(NamedTuple):
    min_frequency: float | None
    """The fewest uses per million of any word that it makes. If set, rude words are out too."""
    by_equity: bool
    looks_ahead: bool = False


LEVELS = {
    "easy": Level(min_frequency=30, by_equity=False),
    "medium": Level(min_frequency=1, by_equity=True),
    "hard": Level(min_frequency=None, by_equity=True),
    "expert": Level(min_frequency=None, by_equity=True, looks_ahead=True),
}
# The iterations usually end first, so that a move that is taken back gets the same answer.
THINKING_ITERATIONS = 800
THINKING_SECONDS = 4
GAME = pl.Schema(
    {
        "board": pl.String(),
        "racks": pl.List(pl.String),
        "scores": pl.List(pl.Int64),
        **dict.fromkeys(["mover", "scoreless", "passes", "bag"], pl.Int64()),
        "ending": pl.String(),
        "winner": pl.Int64(),
    }
)
TURN = pl.Schema(
    {"square": pl.String(), "word": pl.String(), "score": pl.Int64(), "tiles": pl.String(), **GAME}
)


@dataclass(frozen=True, kw_only=True)
class StartOptions(GameOptions):
    seed: validation.Seed = 0
    mover: Annotated[int, validation.whole(0, 1)] = 0
    level: Annotated[str | None, validation.one_of(LEVELS)] = None


@dataclass(frozen=True, kw_only=True)
class TurnOptions(StartOptions):
    """A game, and its mover's `play` or `exchange`, or the `level` at which to move for them."""

    board: str
    racks: Sequence[str]
    scores: Sequence[int]
    scoreless: int = 0
    passes: int = 0
    play: validation.OptionalString = None
    exchange: validation.OptionalString = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if sum(each is not None for each in (self.play, self.exchange, self.level)) != 1:
            raise input_error("Give one of {--play}, {--exchange} and {--level}.")


@kept_in_memory
def _known_words(corpus: Corpus, tiles: TileSet, min_frequency: float) -> NDArray[np.bool_]:
    vocabulary = vocabulary_for(corpus, tiles)
    rude = corpus.words(columns=["word", "rude"]).filter(is_rude(corpus))["word"]
    is_avoided = vocabulary.words["word"].is_in(rude.str.to_uppercase().implode()).to_numpy()
    is_known: NDArray[np.bool_] = vocabulary.common(min_frequency) & ~is_avoided
    if not is_known.any():
        raise input_error("This corpus has no common words. Choose the hardest level.")
    return is_known


def _computer(corpus: Corpus, notation: Notation, level: Level) -> Player:
    tiles = notation.tiles
    known = _known_words(corpus, tiles, level.min_frequency) if level.min_frequency else None
    table = leaves_for(None, tiles) if level.by_equity else BY_SCORE.leave_values
    ranking = Ranking(table, may_exchange=True)
    return Player(notation, vocabulary_for(corpus, tiles), known, known, ranking)


def _thinker(corpus: Corpus, computer: Player) -> Thinker:
    simulator = Simulator(computer, chances_for(corpus, computer, workers=None), workers=None)
    return Thinker(simulator, THINKING_ITERATIONS, THINKING_SECONDS)


@kernel
def _deal(seed: np.uint64, first: int, states: Structs, bag: Bytes) -> None:
    states[0].random = stream_of(seed, 0)
    deal(first, states[0], bag)


@kernel
def _end_turn(
    seed: np.uint64, rules: Rules, points: Integers, moves: Structs, states: Structs, bag: Bytes
) -> None:
    states[0].random = stream_of(seed, 0)
    shuffle_in(len(bag), states[0], bag)
    end_turn(rules, points, moves[0], states[0], bag)


def _described(board: Board, state: Structs, notation: Notation) -> dict[str, object]:
    is_over = state["ending"] != PLAYING
    return {
        "board": board_text(board, notation.tiles, notation.layout),
        "racks": [rack_text(rack, notation.tiles) for rack in state["racks"].tolist()],
        "scores": state["scores"].tolist(),
        **{name: int(state[name]) for name in ("mover", "scoreless", "passes", "bag")},
        "ending": ENDINGS[state["ending"]] if is_over else None,
        "winner": int(state["winner"]) if is_over and state["winner"] != TIE else None,
    }


def start_game(options: StartOptions) -> Table:
    """Deal a game. Its `level` is loaded now, so that one that can't be played is refused now."""
    notation = options.notation
    if options.level:
        _computer(options.opened_corpus, notation, LEVELS[options.level])
    states = np.zeros(1, STATE)
    _deal(np.uint64(options.seed), options.mover, states, full_bag(notation.tiles))
    return Table.of(pl.DataFrame([_described({}, states[0], notation)], GAME))


def _bag_of(position: Positions, other_rack: Bytes, notation: Notation) -> Bytes:
    on_the_other_rack = np.bincount(other_rack[other_rack != EMPTY], minlength=BLANK + 1)
    counts = notation.tile_counts - position.tile_counts()[0] - on_the_other_rack
    if (counts < 0).any():
        raise input_error(
            "The board and the racks hold more {tile} than the game has. Start another game.",
            tile=rack_text([int(counts.argmin())], notation.tiles),
        )
    return np.repeat(np.arange(BLANK + 1, dtype=np.uint8), counts)


def _exchange(text: str, rack: Bytes, bag: int, notation: Notation) -> Move:
    """Check an exchange, and return its row. An exchange of no tiles is a pass."""
    tiles = notation.tiles
    thrown = notation.racks_of([text], named("exchange"))[0] if text else rack[:0]
    codes = thrown[thrown != EMPTY].tolist()
    if lacking := Counter(codes) - Counter(rack.tolist()):
        missing = rack_text([*lacking.elements()], tiles)
        raise input_error("The rack lacks {tiles}. Choose among its own.", tiles=missing)
    needed = max(len(codes), tiles.rules.exchange)
    if codes and bag < needed:
        raise input_error(
            "That exchange needs {needed} or more in the bag, which has {count}.",
            needed=needed,
            count=bag,
        )
    square = EXCHANGE if codes else PASS
    return {"square": square, "word": None, "score": 0, "tiles": rack_text(codes, tiles)}


def _computers_move(
    position: Positions, state: Structs, level: Level, options: TurnOptions
) -> Move:
    computer = _computer(options.opened_corpus, options.notation, level)
    if not level.looks_ahead:
        return computer.moves(position, top=1).row(0, named=True)
    chosen = _thinker(options.opened_corpus, computer).choose(position.boards[0], state)
    return computer.spell(position.boards, position.racks, chosen).row(0, named=True)


def _move(position: Positions, state: Structs, options: TurnOptions) -> Move:
    corpus, notation = options.opened_corpus, options.notation
    if options.level:
        return _computers_move(position, state, LEVELS[options.level], options)
    if options.play is not None:
        play = parse_play(options.play, notation.tiles)
        vocabulary = vocabulary_for(corpus, notation.tiles)
        return Referee(notation, vocabulary, play, any_word=False).judged(position)
    return _exchange(options.exchange or "", position.racks[0], int(state["bag"]), notation)


def take_turn(options: TurnOptions) -> Table:
    """Make one move. Give its `square, word, score, tiles`, and the game after it."""
    notation, mover = options.notation, options.mover
    racks = notation.racks_of(options.racks, named("racks"))
    batch = Batch.of_texts("position", [options.board])
    parsed = notation.parse(next(iter(batch)), batch.problems, needs_a_rack=False)
    position = Positions(parsed.rows, parsed.boards, racks[[mover]])
    bag = _bag_of(position, racks[1 - mover], notation)

    states = np.zeros(1, STATE)
    for name in ("scores", "mover", "scoreless", "passes"):
        states[name] = getattr(options, name)
    states["racks"] = racks
    states["bag"] = len(bag)
    states["ending"] = PLAYING
    states["random"] = options.seed
    move = _move(position, states[0], options)

    rules, points = notation.tiles.rules, np.array(notation.tiles.points)
    coded = coded_move(move, racks[mover], notation)
    _end_turn(np.uint64(options.seed), rules, points, coded, states, bag)

    board = board_of(position.boards[0], notation.layout)
    board |= new_tiles_of(move, board, notation)
    return Table.of(pl.DataFrame([move | _described(board, states[0], notation)], TURN))
