"""Ask each quick route a question before the server opens, so that no user waits for an index."""

from anagramadas.base.notices import collect_messages
from anagramadas.clues.solver.candidates import vocabulary_of
from anagramadas.corpus.store import Corpus
from anagramadas.corpus.words import lengths_in
from anagramadas.web.page import COMMON_PER_MILLION, GAMES_BY_LANGUAGE
from anagramadas.web.routes import boggle, clues, games, moves, words

EMPTY_BOARD = "/".join(["15"] * 15)


def warm_up(corpus: Corpus) -> None:
    with collect_messages(quiet=True):
        for game in GAMES_BY_LANGUAGE[corpus.language]:
            position = f"{EMPTY_BOARD} CASERO?"
            moves.find_moves(moves.Moves(position=position, tiles=game, rank="equity"), corpus)
        games.start_game(games.Start(), corpus)
        games.take_turn(
            games.Turn(board=EMPTY_BOARD, racks=("A", "A"), scores=(0, 0), exchange=""), corpus
        )
        for rate in (None, COMMON_PER_MILLION):
            boggle.solve_board(boggle.Board(board="ca/sa", min_frequency=rate), corpus)
        boggle.roll(boggle.Roll(), corpus)
        # The words are loaded a length at a time.
        of_each_length = ["a" * length for length in lengths_in(corpus)]
        words.check_lexicon(words.Words(words=["a", *of_each_length]), corpus)
        vocabulary_of(corpus)(lengths_in(corpus))
        clues.day_rows(corpus, clues.Day(clues=[clues.Clue(hint="SACA"), clues.Clue()]))
