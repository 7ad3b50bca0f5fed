"""From a position to the rows of its simulation or its endgame, as they stand at each step."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial
from itertools import islice
from threading import Event
from typing import NamedTuple

import numpy as np
import polars as pl

from anagramadas.advice.options import BEST_LINE, ENDGAME, EQUITY, SIMULATION, MoveOptions
from anagramadas.base.errors import InputError, input_error
from anagramadas.base.messages import N_, _, named, quoted
from anagramadas.base.notices import notify
from anagramadas.base.threads import in_order
from anagramadas.games.lookahead.chances import chances_for
from anagramadas.games.lookahead.endgame import Solution, every_move, solve
from anagramadas.games.lookahead.simulation import USUAL_CANDIDATES, Outlook, Simulator
from anagramadas.games.lookahead.situation import Situation, last_of, within
from anagramadas.moves.board import board_of, rack_text
from anagramadas.moves.generator.codes import EMPTY, MOVE, RACK_SIZE, Structs
from anagramadas.moves.play import Referee, coded_move, new_tiles_of
from anagramadas.moves.player import Player
from anagramadas.moves.position import LaterFields, Notation, Positions, scores_in
from anagramadas.moves.vocabulary import vocabulary_for
from anagramadas.tables.batch import Problems

Step = Callable[[], pl.DataFrame]
"""Returns the rows so far. It is a function because most steps are never shown."""

MAX_CANDIDATES = 200
TURN_IN_A_LINE = pl.format("{} {} +{}", "square", "word", "score").fill_null(pl.col("square"))
NO_SCORES = N_(
    "With no scores, the game is taken to be level. Put them after the rack in CGP, as in "
    "AEINORS/ 41/37, or give {--scores} with {--board}."
)
EMPTY_BAG = N_("The bag is empty, so {endgame} can find the best move for certain.")
SHORT_RACK = N_("The bag has tiles, so the rack should have seven. Add those that it lacks.")
FEWER_ROWS = N_("Not all the moves asked for were solved in time. For more, raise {--seconds}.")


class Question(NamedTuple):
    """A position, and the moves to compare in it."""

    position: Positions
    situation: Situation
    moves: Structs
    named_move: pl.DataFrame | None
    """The row of `play`, which is then the only move, and is on the situation's board already."""


def _lead(scores: str) -> int:
    if not scores:
        return 0
    if not (both := scores_in(scores)):
        message = N_("The scores are {scores}; write yours and then the rival's, as in 41/37.")
        raise input_error(message, scores=quoted(scores))
    return both[0] - both[1]


def _require_an_endgame(
    position: Positions, unseen: list[int], rival: str, notation: Notation
) -> None:
    tiles = notation.tiles
    surplus = (position.tile_counts()[0] - notation.tile_counts).clip(min=0)
    if surplus.any():
        raise input_error(
            "The tiles don't add up: {surplus} can't be there, since {tiles} has no more; "
            "correct the board or the rack, or change {--tiles}.",
            tiles=tiles.name,
            surplus=rack_text(np.arange(len(surplus)).repeat(surplus).tolist(), tiles),
        )
    if len(unseen) > RACK_SIZE:
        raise input_error(
            "It is not an endgame: {count} tiles are unseen and the rival holds {limit} at most, "
            "so the bag is not empty; add any that you left out, or give {simulation}.",
            count=len(unseen),
            limit=RACK_SIZE,
            simulation=named("rank", SIMULATION),
        )
    if not rival:
        return
    (codes,) = notation.racks_of([rival], _("The rival's rack")).tolist()
    if Counter(code for code in codes if code != EMPTY) != Counter(unseen):
        raise input_error(
            "The tiles don't add up: the rival's rack is {given}, and the unseen tiles are "
            "{unseen}; correct the board or the racks.",
            given=rack_text(codes, tiles),
            unseen=rack_text(unseen, tiles),
        )


def _turns_with_no_word(text: str, limit: int) -> int:
    if not re.fullmatch("[0-9]{0,9}", text) or int(text or 0) >= limit:
        raise input_error(
            "After the scores it has {text}; write there the turns in a row with no word, from 0 "
            "to {most}, since one more ends the game.",
            text=quoted(text),
            most=limit - 1,
        )
    return int(text or 0)


def _situation(position: Positions, fields: LaterFields, options: MoveOptions) -> Situation:
    """Read a lone position, or raise. A simulation does not look at the rival's rack."""
    notation, rules = options.notation, options.notation.tiles.rules
    if "/" in fields.rival or len(scores_in(fields.scores)) > 2:
        raise input_error(
            "It has more than two racks or scores, and looking ahead is for two players; "
            "remove the others, or give {equity}.",
            equity=named("rank", EQUITY),
        )
    situation = Situation.of(notation, position.boards[0], position.racks[0], _lead(fields.scores))
    if not len(situation.unseen):
        raise input_error(
            "No tile is left for the rival, so the game is over or the tiles don't add up; "
            "check the board and the rack."
        )
    if options.rank == ENDGAME:
        _require_an_endgame(position, situation.unseen.tolist(), fields.rival, notation)
    # CGP counts exchanges and passes together, and with an empty bag there are only passes.
    limit = rules.scoreless if situation.bag else rules.passes_to_end
    scoreless = _turns_with_no_word(fields.scoreless, limit)
    return situation._replace(scoreless=scoreless, passes=0 if situation.bag else scoreless)


def _notices(situation: Situation, fields: LaterFields, options: MoveOptions) -> list[str]:
    simulates = options.rank == SIMULATION
    needs_scores = simulates or options.notation.tiles.rules.forfeit
    has_begun = (situation.board != EMPTY).any()
    applies = {
        NO_SCORES: needs_scores and has_begun and fields.scores in ("", "0/0"),
        EMPTY_BAG: simulates and not situation.bag,
        SHORT_RACK: situation.bag and EMPTY in situation.rack,
    }
    return [notice for notice in applies if applies[notice]]


class Adviser:
    """`player` finds the moves to compare. In the turns after them, any word may be made."""

    def __init__(
        self,
        options: MoveOptions,
        player: Player,
        referee: Referee | None,
        problems: Problems,
    ) -> None:
        self._options = options
        self._player = player
        vocabulary = vocabulary_for(options.opened_corpus, options.notation.tiles)
        self._with_every_word = Player(options.notation, vocabulary, ranking=player.ranking)
        self._referee = referee
        self._problems = problems
        self._notices_given: set[str] = set()

    def _notify_once(self, notice: str, position: Positions) -> None:
        if notice not in self._notices_given:
            self._notices_given.add(notice)
            sentence = _(notice, endgame=named("rank", ENDGAME))
            notify(self._problems.located(position.rows["line"].item(), sentence))

    def _named(self, position: Positions, situation: Situation, referee: Referee) -> Question:
        """A named move may be one that the generator would not list, so it is laid here."""
        notation = self._options.notation
        row = referee.judged(position)
        board = situation.board.copy()
        grid = board.reshape(notation.layout.height, notation.layout.width)
        for cell, code in new_tiles_of(row, board_of(board, notation.layout), notation).items():
            grid[cell] = code
        move = coded_move(row, situation.rack, notation)
        return Question(position, situation._replace(board=board), move, pl.DataFrame([row]))

    def _question(self, position: Positions) -> Question:
        options = self._options
        fields = LaterFields.of(position.rows["position"].item())
        situation = _situation(position, fields, options)
        for notice in _notices(situation, fields, options):
            self._notify_once(notice, position)
        if self._referee:
            return self._named(position, situation, self._referee)
        if options.rank == ENDGAME:
            return Question(position, situation, every_move(self._player, situation), None)
        count = min(max(options.max_rows, USUAL_CANDIDATES), MAX_CANDIDATES)
        return Question(position, situation, situation.best_moves(self._player, count), None)

    def questions(self, batches: Iterable[Positions]) -> Iterator[Question]:
        """Take the positions one by one. One that can't be looked ahead from is a bad row."""
        for positions in batches:
            for place, (line, text) in enumerate(positions.rows.iter_rows()):
                try:
                    yield self._question(positions[place : place + 1])
                except InputError as fault:
                    self._problems.add(line, text, str(fault))

    def _rows(self, question: Question, moves: Structs) -> pl.DataFrame:
        position, rows = question.position, question.named_move
        if rows is None:
            rows = self._player.spell(position.boards, position.racks, moves)
        return position.rows.join(rows, how="cross", maintain_order="right")

    def _simulated_rows(self, question: Question, outlook: Outlook) -> pl.DataFrame:
        rows = self._rows(question, question.moves[outlook.places])
        wins = self._simulator.real_chances(question.situation, outlook.wins)
        rows = rows.with_columns(win=wins, spread=outlook.spreads)
        return rows[: self._options.max_rows]

    def _lines(self, firsts: pl.DataFrame, solutions: list[Solution]) -> list[str]:
        """Spell out each line. The first turn is taken from its row, as a named one must be."""
        moves = np.concatenate([each.moves[1:] for each in solutions], dtype=MOVE)
        boards = np.concatenate([each.boards[1:] for each in solutions])
        racks = np.concatenate([each.racks[1:] for each in solutions])
        moves["position"] = np.arange(len(moves))
        later = iter(self._player.spell(boards, racks, moves).select(TURN_IN_A_LINE).to_series())
        pairs = zip(firsts.select(TURN_IN_A_LINE).to_series(), solutions, strict=True)
        return [", ".join([first, *islice(later, len(each.moves) - 1)]) for first, each in pairs]

    def _solved_rows(self, question: Question, solutions: list[Solution]) -> pl.DataFrame:
        firsts = np.concatenate([each.moves[:1] for each in solutions], dtype=MOVE)
        rows = self._rows(question, firsts)
        columns = {
            "value": [each.value for each in solutions],
            BEST_LINE: self._lines(rows, solutions),
            "exact": [each.is_exact for each in solutions],
        }
        return rows.hstack(pl.DataFrame(columns))

    @cached_property
    def _simulator(self) -> Simulator:
        player, workers = self._with_every_word, self._options.workers
        return Simulator(player, chances_for(self._options.opened_corpus, player, workers), workers)

    def steps(self, question: Question) -> Iterator[Step]:
        """Look ahead until the budget is spent, or there is nothing more to learn."""
        options = self._options
        asked = question.situation, question.moves
        if options.rank == SIMULATION:
            outlooks = self._simulator.simulate(*asked, options.seed, options.iterations)
            steps = (partial(self._simulated_rows, question, each) for each in outlooks)
        else:
            found = solve(self._with_every_word, *asked, options.max_rows, options.iterations)
            steps = (partial(self._solved_rows, question, each) for each in found)
        return within(options.time_limit, steps)

    def conclude(self, question: Question, last: Step) -> pl.DataFrame:
        """Return the last step's rows, with a notice if the budget cut their list short."""
        rows = last()
        wanted = min(self._options.max_rows, len(question.moves))
        if self._options.rank == ENDGAME and rows["exact"][0] and rows.height < wanted:
            self._notify_once(FEWER_ROWS, question.position)
        return rows

    def _answer(self, stop: Event, question: Question) -> pl.DataFrame:
        steps = self.steps(question)
        return self.conclude(question, last_of(steps, until=lambda _step: stop.is_set()))

    def answers(self, batches: Iterable[Positions]) -> Iterator[pl.DataFrame]:
        """A simulation fills all the workers. An endgame takes one, so several run at once."""
        stop = Event()
        answer = partial(self._answer, stop)
        if self._options.rank == SIMULATION:
            return map(answer, self.questions(batches))
        return in_order(answer, self.questions(batches), self._options.workers, stop)
