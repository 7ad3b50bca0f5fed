"""A run of games: repeatable, resumable, checked, and readable by other programs."""

import json
import re
from pathlib import Path

import polars as pl
import pytest

from anagramadas import AnagramadasError, Text, open_games, open_run, play_games, sample_boards
from anagramadas.games import play, selfplay
from tests.boggle.runs.test_store import READERS
from tests.support import flip_a_bit, write


@pytest.fixture
def played(corpus):
    def run(games=12, output="run", **options):
        usual = {"players": "equity,score", "seed": 7, "shard_size": 5, "corpus": corpus}
        return play_games(games, output, **usual | options)

    return run


def tables(run):
    return run.games().collect().rows(), run.turns().collect().rows()


def test_a_game_depends_only_on_the_seed_and_its_number(played, monkeypatch):
    whole = tables(played(workers=1, shard_size=100))
    monkeypatch.setattr(selfplay, "TURNS_PER_BATCH", 40)
    played(7, "in parts", shard_size=3, workers=3)
    assert tables(played(12, "in parts")) == whole
    assert tables(played(12, "another seed", seed=8)) != whole


def test_two_games_share_a_bag_and_each_player_starts_one(played):
    run = played()
    assert run.games().collect()["first"].to_list() == [1, 2] * 6
    openings = run.turns().filter(turn=1).collect()["position"]
    assert openings[::2].equals(openings[1::2])
    assert openings.n_unique() == 6


def test_the_command_prints_the_share_of_wins_and_the_mean_scores(cli, corpus):
    result = cli(*"games play --games 40 --players score,equity -o run".split(), corpus=corpus)
    games = pl.read_parquet("run/games/*.parquet")
    share = ((games["winner"] == 1).sum() + (games["winner"] == 0).sum() / 2) / 40
    first, second = result.out.splitlines()
    assert first.startswith(f"Player 1, score: wins {share:.1%} (95% interval: ")
    assert second.endswith(f"with a mean score of {games['score_2'].mean():.1f}.")
    assert f"40 games are in run, of {games['turns'].mean():.1f} turns" in result.err


def test_the_interval_is_wilsons(played):
    """Its ends are the shares from which the result is 1.96 of their own standard errors away."""
    wins, low, high = played(31, shard_size=100).summary()["wins", "low", "high"].row(0)
    assert wins != 0.5
    errors = [(wins - end) / (end * (1 - end) / 31) ** 0.5 for end in (low, high)]
    assert errors == pytest.approx([1.959964, -1.959964])


def test_spanish_figures_have_a_decimal_comma(cli, corpus, monkeypatch):
    monkeypatch.setenv("ANAGRAMADAS_LANGUAGE", "es")
    assert "gana el 50,0%" in cli(*"games play --games 2 -o run".split(), corpus=corpus).out


@pytest.mark.parametrize("reader", READERS)
def test_other_programs_read_a_run(played, reader):
    run = played(shard_size=100)
    for table, rows in zip(("games", "turns"), tables(run), strict=True):
        (file,) = Path("run", table).iterdir()
        # pandas has NaN for a missing word.
        read = [
            tuple(cell if cell == cell else None for cell in row) for row in READERS[reader](file)
        ]
        assert read == rows


@pytest.mark.parametrize("table", ["games", "turns"])
@pytest.mark.parametrize("harm", ["damaged", "missing"])
def test_damage_is_refused_and_then_repaired(played, table, harm, caplog):
    whole = tables(played())
    victim = max(Path("run", table).iterdir())
    victim.unlink() if harm == "missing" else flip_a_bit(victim, 999)
    with pytest.raises(AnagramadasError, match=f"{victim.name} is {harm}. Repeat the call"):
        tables(open_games("run"))
    assert tables(played()) == whole
    assert "is damaged, and will be made again" in caplog.text


def test_a_stopped_run_keeps_its_finished_shards(played):
    def stop(done):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        played(2_000, progress=stop, workers=1)
    stopped = open_games("run")
    assert not stopped.finished
    first = min(Path("run/games").iterdir())
    written_at = first.stat().st_mtime_ns
    counts = []
    played(40, progress=counts.append)
    assert (counts[0], counts[-1]) == (stopped.games_done, 40)
    assert first.stat().st_mtime_ns == written_at


def test_a_run_goes_on_with_its_own_weights_when_others_are_shipped(played, monkeypatch):
    whole = tables(played(output="whole"))
    played(5)
    monkeypatch.setattr(play, "shipped_weights", lambda *_, **__: {"A": 50})
    assert tables(played()) == whole != tables(played(output="later"))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"seed": 1}, "seed is 7 there and 1 here"),
        ({"games": 3}, "already reaches 12 games, more than games=3"),
        (
            {"players": "score,score"},
            "players has other contents (there: equity,score; here: score,score).",
        ),
        ({"layout": "scrabble"}, "layout has other contents (there: apalabrados; here: scrabble)."),
        ({"tiles": "scrabble-es", "layout": "apalabrados"}, "tiles has other contents"),
    ],
)
def test_other_settings_are_refused_and_nothing_changes(played, change, message):
    before = tables(played()), Path("run/manifest.json").read_bytes()
    with pytest.raises(AnagramadasError, match=re.escape(message)) as refusal:
        played(**change)
    assert str(refusal.value).count("players has") <= 1
    assert (tables(open_games("run")), Path("run/manifest.json").read_bytes()) == before


def test_a_players_file_counts_by_its_values_and_a_corpus_by_its_words(played, corpus_of):
    played(players=[Text("S,8", "mine.csv"), "score"])
    assert played(14, players=[write("moved.csv", "s;8,0"), "score"]).finished
    with pytest.raises(AnagramadasError, match="players has other contents"):
        played(14, players=[write("moved.csv", "S,9"), "score"])
    with pytest.raises(AnagramadasError, match="corpus has other contents"):
        played(14, players=[Text("S,8"), "score"], corpus=corpus_of("sol"))


def test_the_two_kinds_of_run_are_not_mistaken_for_each_other(played, corpus):
    played()
    sample_boards(1, "boggle", corpus=corpus)
    with pytest.raises(AnagramadasError, match="other than a Boggle run"):
        open_run("run")
    with pytest.raises(AnagramadasError, match="other than a run of games"):
        played(output="boggle")


@pytest.mark.parametrize(
    ("change", "message"),
    [({"format_version": 2}, "newer than this release"), ({"settings": {}}, "is damaged")],
)
def test_a_manifest_that_cannot_be_trusted(played, change, message):
    write("run/manifest.json", json.dumps(played().manifest | change))
    with pytest.raises(AnagramadasError, match=message):
        open_games("run")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--players equity", "--players must be two players"),
        ("--players equity,luck", "'luck' is neither a file nor a player"),
        (
            "--tiles own.csv",
            "no leave values for own.csv. Make some with `anagramadas games train`",
        ),
        ("--tiles ./apalabrados", "give their file in --players"),
        ("--tiles endless.csv", "with scoreless at 0, a game might never end"),
        ("--tiles few.csv --players score,score", "has 13 tiles, and this needs 14"),
    ],
)
def test_a_run_that_cannot_start_writes_nothing(cli, corpus, flags, message):
    write("own.csv", "tile,count,points\na,30,1")
    write("apalabrados", "tile,count,points\na,30,1")
    write("endless.csv", "tile,count,points\na,30,1\nscoreless,,0")
    write("few.csv", "tile,count,points\na,13,1")
    result = cli(*f"games play --games 2 -o run {flags}".split(), corpus=corpus)
    assert (result.code, Path("run").exists()) == (2, False)
    assert message in result.err


def test_games_with_no_word_at_all_end(played, corpus_of):
    run = played(2, corpus=corpus_of("kiwi"))
    assert run.games().collect()["turns", "ending"].rows() == [(12, "scoreless")] * 2
