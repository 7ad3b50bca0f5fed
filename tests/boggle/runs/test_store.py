"""What is read from a run is right, or else it is refused."""

import json
import random
import shutil
from pathlib import Path

import duckdb
import fastparquet
import polars as pl
import pyarrow.parquet as pq
import pytest

from anagramadas import AnagramadasError, open_run, sample_boards, solve_boards
from anagramadas.boggle.runs import store
from tests.support import ROOT, flip_a_bit, write

RELEASE_1 = ROOT / "tests/fixtures/v1"
BOARD_ID = pl.col("board_id")
READERS = {
    "DuckDB": lambda path: duckdb.sql(f"from '{path}'").fetchall(),
    "fastparquet": lambda path: list(
        fastparquet.ParquetFile(str(path)).to_pandas().itertuples(index=False, name=None)
    ),
    "pyarrow": lambda path: [tuple(row.values()) for row in pq.read_table(path).to_pylist()],
    "polars": lambda path: pl.read_parquet(path).rows(),
}


@pytest.fixture
def run(corpus):
    return sample_boards(300, "run", corpus=corpus, seed=7, shard_size=100)


def damaged_copies(path, flips):
    """Damage a file in one way after another."""
    whole = path.read_bytes()
    for bit in random.Random(0).sample(range(8 * len(whole)), flips):
        flip_a_bit(path, bit)
        yield
        path.write_bytes(whole)
    for length in (0, 3, len(whole) // 2, len(whole) - 1):
        path.write_bytes(whole[:length])
        yield


@pytest.mark.slow
@pytest.mark.parametrize("reader", READERS)
def test_common_readers_get_the_right_rows(cli, default_corpus, reader):
    run = sample_boards(1_200, "run", corpus=default_corpus, min_length=7)
    boards = run.boards().collect()
    solved = solve_boards(boards, corpus=default_corpus, min_length=7)
    read = READERS[reader]
    assert read(min(Path("run/boards").iterdir())) == boards.rows()
    vocabulary = {word_id: word for word_id, word, _ in read("run/vocabulary.parquet")}
    pairs = read(min(Path("run/words").iterdir()))
    stored = [(boards["board"][board], vocabulary[word_id]) for board, word_id in pairs]
    assert sorted(stored) == sorted(solved.select("board", "word").rows()) != []
    assert [row[0] for row in read("run/frequencies.parquet")] == list(vocabulary)

    write("boards.txt", "\n".join(boards["board"]))
    solve = ["boggle", "solve", "-i", "boards.txt", "--min-length", 7, "-o", "solved.parquet"]
    assert cli(*solve, corpus=default_corpus).code == 0
    assert read("solved.parquet") == solved.rows()


def test_the_duckdb_under_test_is_version_1():
    assert duckdb.__version__.startswith("1.")


@pytest.mark.parametrize(
    ("files", "frame"),
    [
        ("boards/*", "boards"),
        ("words/*", "words"),
        ("vocabulary.parquet", "vocabulary"),
        ("vocabulary.parquet", "words"),
    ],
)
def test_a_frame_refuses_a_damaged_file(run, files, frame):
    victim = max(Path("run").glob(files))
    for _ in damaged_copies(victim, flips=16):
        for engine in ("in-memory", "streaming"):
            with pytest.raises(AnagramadasError, match=f"{victim.name} is damaged"):
                getattr(open_run("run"), frame)().collect(engine=engine)


@pytest.mark.parametrize(
    ("files", "command"),
    [
        ("boards/*", "find run -o out.csv"),
        ("boards/*", "print --run run -o out.html"),
        ("boards/*", "report run -o out.html"),
        ("words/*", "find run --word WORD -o out.csv"),
        ("words/*", "report run --tables out"),
        ("vocabulary.parquet", "find run --word WORD -o out.csv"),
        ("vocabulary.parquet", "print --run run -o out.html"),
        ("vocabulary.parquet", "report run --tables out"),
        ("frequencies.parquet", "find run --min-frequency 1 -o out.csv"),
    ],
)
def test_a_command_refuses_a_damaged_file(cli, run, files, command):
    word = run.vocabulary().collect()["word"][0]
    for _ in damaged_copies(max(Path("run").glob(files)), flips=2):
        result = cli("boggle", *command.replace("WORD", word).split())
        assert (result.code, list(Path().glob("out*"))) == (2, [])
        assert "is damaged" in result.err


def test_a_release_1_vocabulary_is_right_or_refused(capfd):
    shutil.copytree(RELEASE_1 / "run", "run")
    whole = pl.read_parquet("run/vocabulary.parquet")
    refusals = 0
    for _ in damaged_copies(Path("run/vocabulary.parquet"), flips=400):
        try:
            assert open_run("run").vocabulary().collect().equals(whole)
        except AnagramadasError as error:
            assert "is damaged" in str(error)
            refusals += 1
    assert refusals > 100  # The other flips are in notes that no reader uses.
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("column", ["word_id", "points"])
def test_a_release_1_vocabulary_with_a_wrong_number(column):
    shutil.copytree(RELEASE_1 / "run", "run")
    words = pl.read_parquet("run/vocabulary.parquet")
    words.with_columns(pl.col(column).reverse()).write_parquet("run/vocabulary.parquet")
    with pytest.raises(AnagramadasError, match="is damaged"):
        open_run("run").vocabulary()


@pytest.mark.parametrize(("old", "new"), [('"4x4"', '"2x8"'), ('"seed": 7', '"seed": 6')])
def test_a_changed_setting_is_damage(run, old, new):
    manifest = Path("run/manifest.json")
    manifest.write_text(manifest.read_text().replace(old, new))
    with pytest.raises(AnagramadasError, match=r"manifest\.json is damaged"):
        open_run("run")


def test_frames_read_only_what_a_query_needs(run):
    flip_a_bit(max(Path("run/words").iterdir()), 99)
    words = run.words()
    assert isinstance(words, pl.LazyFrame)
    assert words.filter(BOARD_ID == 150).collect()["board_id"].unique().to_list() == [150]
    flip_a_bit(max(Path("run/boards").iterdir()), 99)
    assert run.boards().head(150).collect().height == 150
    min(Path("run/boards").iterdir()).unlink()
    with pytest.raises(AnagramadasError, match="is missing"):
        run.boards().collect()


@pytest.mark.parametrize(
    "query",
    [
        lambda frame: frame.select(pl.len()),
        lambda frame: frame.head(0),
        lambda frame: frame.head(130).filter(BOARD_ID > 110),
        lambda frame: frame.filter(BOARD_ID > 110).head(130),
        lambda frame: frame.filter(BOARD_ID.is_in([7, 299])).select(pl.nth(1)),
        lambda frame: frame.filter(BOARD_ID > 10**6),
        lambda frame: frame.filter(BOARD_ID.mean() < BOARD_ID).select(pl.nth(1, 0)),
        lambda frame: frame.slice(95, 10),
        lambda frame: frame.tail(3),
        lambda frame: frame.with_row_index().filter(BOARD_ID == 250),
        lambda frame: frame.head(5).join(frame.tail(5), how="cross", maintain_order="left_right"),
    ],
)
@pytest.mark.parametrize("table", store.TABLES)
def test_queries_agree_with_a_plain_scan(run, table, query):
    checked = getattr(run, table)().select(*store.TABLES[table])
    plain = query(pl.scan_parquet(f"run/{table}/*")).collect()
    assert query(checked).collect().equals(plain)


def test_a_run_goes_on_with_its_own_words(cli, run, corpus_of, same_as_unbroken):
    before = run.manifest["corpus"], Path("run/frequencies.parquet").read_bytes()
    flip_a_bit(min(Path("run/words").iterdir()), 99)
    longer = ["boggle", "sample", "--boards", 500, "--seed", 7, "-o", "run"]
    result = cli(*longer, corpus=corpus_of("sol"))
    assert result.code == 0
    assert "goes on with its own vocabulary" in result.err
    same_as_unbroken("run")
    assert (
        open_run("run").manifest["corpus"],
        Path("run/frequencies.parquet").read_bytes(),
    ) == before


def test_lost_words_are_made_again_only_from_the_same_words(
    cli, run, corpus, corpus_of, same_as_unbroken
):
    flip_a_bit(Path("run/vocabulary.parquet"), 999)
    again = ["boggle", "sample", "--boards", 300, "--seed", 7, "-o", "run"]
    refused = cli(*again, corpus=corpus_of("sol"))
    assert refused.code == 2
    assert "can't be made again" in refused.err
    repaired = cli(*again, corpus=corpus)
    assert "vocabulary.parquet is damaged" in repaired.err
    assert "own vocabulary" not in repaired.err
    same_as_unbroken("run")


def test_damaged_frequencies_that_cant_be_made_again_are_dropped(run, corpus_of, caplog):
    flip_a_bit(Path("run/frequencies.parquet"), 999)
    again = sample_boards(300, "run", corpus=corpus_of("sol"), seed=7)
    assert list(again.manifest["files"]) == ["vocabulary.parquet"]
    assert "frequencies can't be made again" in caplog.text
    assert not Path("run/frequencies.parquet").exists()


def test_a_run_with_no_shard_takes_the_new_words(run, corpus_of):
    shutil.rmtree("run/shards")
    again = sample_boards(300, "run", corpus=corpus_of("sol"), seed=7)
    assert again.vocabulary().collect()["word"].to_list() == ["sol"]


def test_a_release_1_run_extends_after_its_corpus_changed(corpus):
    shutil.copytree(RELEASE_1, "v1")
    fresh = sample_boards(200, "fresh", corpus="v1/corpus", seed=1)
    mixed = sample_boards(200, "v1/run", corpus=corpus, seed=1)
    assert mixed.boards().collect().equals(fresh.boards().collect())
    assert mixed.words().collect().equals(fresh.words().collect())
    assert list(json.loads(Path("v1/run/manifest.json").read_text())["files"]) == [
        "vocabulary.parquet"
    ]
