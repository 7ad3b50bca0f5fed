"""Training finds what a tile is worth, for any corpus and tile set."""

from pathlib import Path

import pytest

from anagramadas import AnagramadasError, play_games, train_leaves, value_leaves
from anagramadas.games import training
from tests.games.plain import by_weights
from tests.support import write

# No word of the corpus has a Q.
TILES = (
    "tile,count,points\n"
    + "".join(f"{tile},7,1\n" for tile in "aeoisrntlcdu")
    + "q,3,5\n?,2,0\nbonus,,50"
)


@pytest.fixture
def own(corpus):
    return {"tiles": write("own.csv", TILES), "layout": "scrabble", "corpus": corpus}


@pytest.mark.slow
def test_the_weights_of_ones_own_tiles_beat_the_score(own):
    train_leaves("weights.csv", games=4_000, **own)
    values = dict(value_leaves(leaves="weights.csv", tiles="own.csv").rows())
    assert min(values, key=values.get) == "Q"
    run = play_games(400, "run", players="weights.csv,score", seed=1, **own)
    assert run.summary()["low"][0] > 0.55


def test_the_weights_depend_on_the_seed_and_not_on_the_workers(own, monkeypatch):
    monkeypatch.setattr(training, "GAMES_PER_TASK", 3)
    done = []
    first = train_leaves("a.csv", games=40, workers=1, progress=done.append, **own)
    assert (done[0], done[-1], done) == (0, 40, sorted(done))
    assert train_leaves("b.csv", games=40, workers=3, **own).equals(first)
    assert not train_leaves("c.csv", games=40, seed=1, **own).equals(first)
    assert (
        "games train --tiles own.csv --layout scrabble --games 40 --seed 0"
        in Path("a.csv").read_text()
    )


@pytest.mark.parametrize(
    "name", ["w", "w.txt", "w.json", "w.tsv", "w.jsonl", "w.xlsx", "w.parquet"]
)
def test_a_file_of_any_name_reads_back(own, name, caplog):
    weights = dict(train_leaves(name, games=1, **own).rows())
    value = value_leaves("aaes?", leaves=name, tiles="own.csv")["value"].item()
    assert value == pytest.approx(by_weights(weights, [*"AAES?"]))
    assert value != 0
    assert "no weight" not in caplog.text


def test_a_stopped_training_leaves_the_old_file(own):
    def stop(done):
        raise KeyboardInterrupt

    write("weights.csv", "old")
    with pytest.raises(KeyboardInterrupt):
        train_leaves("weights.csv", progress=stop, **own)
    assert {path.name for path in Path().iterdir()} == {"own.csv", "weights.csv"}
    assert Path("weights.csv").read_text() == "old"


def test_what_cannot_be_trained_is_refused_before_any_game(own):
    with pytest.raises(AnagramadasError, match="is also the input"):
        train_leaves("own.csv", **own)
    with pytest.raises(AnagramadasError, match="is a folder"):
        train_leaves(".", **own)
    write("own.csv", "tile,count,points\na,20,1")
    with pytest.raises(AnagramadasError, match="has 20 tiles, and this needs 21"):
        train_leaves("weights.csv", **own)
