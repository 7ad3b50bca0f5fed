"""A game against the computer, through its routes."""

from collections import Counter

import polars as pl
import pytest

from anagramadas import AnagramadasError, check_lexicon, find_moves, unseen_tiles
from anagramadas.games import opponent
from tests.games.positions import ENDGAME, RISKY
from tests.support import tiles_of

EMPTY = "/".join(["15"] * 15)
STATE = ["board", "racks", "scores", "mover", "scoreless", "passes"]
ENGLISH = {"Accept-Language": "en"}
# All but three of Apalabrados's tiles, in no words. The Q, the Z and an A are left.
NEARLY_ALL = (
    "A" * 11
    + "BBCCCCDDDDD"
    + "E" * 12
    + "FGGHHIIIIIIJLLLLMMNNNNNÑ"
    + "O" * 9
    + "PPRRRRRSSSSSSTTTTUUUUUVXYss"
)
FULL = "/".join(
    [*(NEARLY_ALL[at : at + 15] for at in range(0, 90, 15)), NEARLY_ALL[90:] + "11", *["15"] * 8]
)


def turn(api, game, **fields):
    answer = api.post("games/turn", json={name: game[name] for name in STATE} | fields).json()
    return answer["rows"][0]


def start(api, **fields):
    return api.post("games/start", json=fields).json()["rows"][0]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("tiles", "size", "level", "rate"),
    [("apalabrados", 97, "easy", 30), ("scrabble-es", 100, "medium", 1)],
)
def test_a_whole_game_against_the_hardest_level(api, default_corpus, tiles, size, level, rate):
    options = {"tiles": tiles, "corpus": default_corpus}
    game = start(api, tiles=tiles, seed=3, mover=1)
    assert (game["board"], game["mover"], game["bag"]) == (EMPTY, 1, size - 14)
    words = []
    for seed in range(100):
        mover = game["mover"]
        position = f"{game['board']} {game['racks'][mover]}"
        after = turn(api, game, tiles=tiles, seed=seed, level=["hard", level][mover])
        move = [after[column] for column in ("square", "word", "score", "tiles")]
        every = find_moves(position, rank="equity", top=0, **options)
        place = every["square", "word", "score", "tiles"].rows().index(tuple(move))
        if mover == 0:
            assert place == 0
        elif after["word"]:
            words += [after["word"], *every["crosses"][place].split()]

        rack = Counter(tiles_of(after["racks"][mover]))
        assert Counter(tiles_of(every["leave"][place])) <= rack
        assert after["racks"][1 - mover] == game["racks"][1 - mover]
        unseen = unseen_tiles(f"{after['board']} {after['racks'][0]}", **options)["count"].sum()
        assert unseen == after["bag"] + len(tiles_of(after["racks"][1]))
        assert rack.total() == 7 or not after["bag"]
        if after["ending"]:
            break
        assert after["scores"][mover] == game["scores"][mover] + after["score"]
        game = after
    assert after["scores"][0] > after["scores"][1]
    assert after["ending"]
    entries = check_lexicon(words, corpus=default_corpus).filter("playable")
    assert entries.group_by("query").agg(pl.max("per_million"))["per_million"].min() >= rate


@pytest.mark.parametrize(
    ("level", "rank", "rate"), [("easy", "score", 30), ("medium", "equity", 1)]
)
def test_a_level_opens_with_its_best_word(api, default_corpus, level, rank, rate):
    common = {"rank": rank, "min_frequency": rate, "corpus": default_corpus}
    for rack in ("ACEEGLS", "AEIRSVU", "ACELNT?", "AEHOPSZ"):
        best = find_moves(f"{EMPTY} {rack}", **common)["word"][0]
        assert turn(api, start(api) | {"racks": [rack, "A"]}, level=level)["word"] == best


def test_the_easiest_level_makes_no_rude_word(api, default_corpus):
    words = find_moves(f"{EMPTY} MIERDAQ", min_frequency=30, corpus=default_corpus)["word"]
    assert words[0] == "MIERDA"
    assert turn(api, start(api) | {"racks": ["MIERDAQ", "A"]}, level="easy")["word"] != "MIERDA"


def test_the_seed_decides_the_draws_and_thrown_tiles_are_not_drawn_back(api):
    game = start(api) | {"racks": ["JÑQXZYV", "AAAAAAA"]}
    racks = [turn(api, game, exchange="jñqxzyv", seed=seed)["racks"][0] for seed in (1, 1, 2, 3, 4)]
    assert racks[0] == racks[1] != racks[2]
    assert set("".join(racks)).isdisjoint("JÑQXZYV")


def test_the_endings(api):
    game = start(api) | {"board": FULL, "racks": ["A", "QZ"], "scores": [100, 120]}
    passed = turn(api, game, exchange="")
    assert (passed["square"], passed["passes"], passed["mover"], passed["ending"]) == (
        "pass",
        1,
        1,
        None,
    )
    lost = turn(api, game | {"passes": 2, "scores": [500, 0]}, exchange="")
    assert (lost["ending"], lost["winner"]) == ("forfeit", 1)
    drawn = turn(api, game | {"scoreless": 11, "scores": [1, 15]}, exchange="")
    assert (drawn["ending"], drawn["scores"], drawn["winner"]) == ("scoreless", [0, 0], None)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({}, "Give one of play, exchange and level"),
        ({"play": "8H sol", "level": "easy"}, "Give one of"),
        ({"level": "genius"}, "level must be easy, medium, hard or expert"),
        ({"play": "8H slo"}, "SLO, which is not playable"),
        ({"play": "8H mar"}, "The rack lacks"),
        ({"exchange": "ss"}, "The rack lacks S"),
        ({"exchange": "k"}, "the tile 'k' is not in"),
        (
            {"exchange": "a", "board": FULL, "racks": ["A", "QZ"]},
            "needs 1 or more in the bag, which has 0",
        ),
        ({"exchange": "", "racks": ["Z", "Z"]}, "more Z than the game has"),
        ({"exchange": "", "racks": ["", "Z"]}, "it has no tiles"),
        ({"exchange": "", "racks": ["A"]}, "racks"),
        ({"exchange": "", "board": "15/15"}, "it has 2 rows"),
        ({"exchange": "", "mover": 2}, "mover must be at most 1"),
        ({"exchange": "", "seed": -1}, "seed must be at least 0"),
        ({"exchange": "", "scores": [10**30, 0]}, "must be at most"),
    ],
)
def test_a_bad_turn_is_refused_in_a_sentence(api, fields, message):
    game = {"board": EMPTY, "racks": ["SOL", "A"], "scores": [0, 0]}
    answer = api.post("games/turn", json=game | fields, headers=ENGLISH)
    assert answer.status_code == 400
    assert message in answer.json()["error"]


def test_a_corpus_with_no_common_words_has_only_the_hardest_level(corpus_of):
    def deal(level):
        options = opponent.StartOptions(level=level, corpus=corpus_of("xixo"))
        return opponent.start_game(options).collect()

    assert deal("hard")["bag"].item() == 83
    with pytest.raises(AnagramadasError, match="Choose the hardest level"):
        deal("easy")


def test_the_expert_plays_the_endgames_best_move(api, default_corpus):
    board, racks, scores, _ = ENDGAME.split()
    game = {"board": board, "racks": racks.split("/"), "scores": scores.split("/")}
    moves = {level: turn(api, start(api) | game, level=level) for level in ("hard", "expert")}
    ranked = find_moves(ENDGAME, rank="endgame", top=0, corpus=default_corpus)
    values = {
        (square, word): value for square, word, value in ranked["square", "word", "value"].rows()
    }
    hard, expert = (values[move["square"], move["word"]] for move in moves.values())
    assert hard < expert == max(values.values())


def test_the_expert_simulates_and_does_not_look_at_my_tiles(api, default_corpus):
    board, rack = RISKY.split()
    games = [start(api) | {"board": board, "racks": [rack, mine]} for mine in ("AEINRST", "ÑVXY")]
    first, second = (turn(api, game, level="expert") for game in games)
    by_equity = turn(api, games[0], level="hard")
    assert first["square"] == second["square"] != by_equity["square"]
