import os
import shutil
import signal
import subprocess
from pathlib import Path

import duckdb
import polars as pl
import pytest

from anagramadas import AnagramadasError, open_run, sample_boards, solve_boards
from tests.support import finished, process, wait_until, write

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")


def command(corpus, boards=60_000, folder="run"):
    return [
        "boggle",
        "sample",
        "--boards",
        boards,
        "-o",
        folder,
        "--seed",
        7,
        "--shard-size",
        500,
        "--corpus",
        corpus.path,
    ]


def stamps(folder="run"):
    marked = {mark.stem for mark in Path(folder).glob("shards/*.json")}
    return {
        path: path.stat().st_mtime_ns
        for path in Path(folder).glob("*/*.parquet")
        if path.stem in marked
    }


def test_a_run_holds_what_solve_finds(corpus):
    run = sample_boards(300, "run", corpus=corpus, size="5x5", min_length=4)
    boards = run.boards().collect()
    assert boards["board_id"].to_list() == list(range(300))
    solved = solve_boards(boards, corpus=corpus, min_length=4)
    stored = run.words().join(run.boards(), on="board_id").collect()
    assert (
        sorted(stored.select("board", "word", "points").rows())
        == sorted(solved.drop("path").rows())
        != []
    )
    totals = stored.group_by("board_id").agg(
        words=pl.len(), score=pl.sum("points"), longest=pl.col("word").str.len_chars().max()
    )
    assert sorted(totals.rows()) == boards.filter(pl.col("words") > 0).drop("board").rows()
    joined = (
        "select count(*) from 'run/words/*.parquet' join 'run/vocabulary.parquet' using (word_id)"
    )
    assert duckdb.sql(joined).fetchall() == [(stored.height,)]


@pytest.mark.parametrize(
    "options",
    [{"workers": 1, "shard_size": 777}, {"workers": 5, "shard_size": 99}, {"engine": "joins"}],
)
def test_how_it_is_run_changes_nothing(corpus, same_as_unbroken, options):
    sample_boards(2_000, "run", corpus=corpus, seed=7, **options)
    same_as_unbroken("run")


def test_a_longer_run_extends_a_shorter(corpus, same_as_unbroken):
    sample_boards(1_234, "run", corpus=corpus, seed=7, shard_size=500)
    before = stamps()
    sample_boards(3_000, "run", corpus=corpus, seed=7, shard_size=700)
    assert stamps().items() > before.items()
    same_as_unbroken("run")


def test_a_stray_overlapping_shard_is_not_counted_twice(corpus, same_as_unbroken):
    sample_boards(100, "run", corpus=corpus, seed=7, shard_size=50)
    shutil.copytree(
        sample_boards(100, "other", corpus=corpus, seed=7, shard_size=70).location,
        "run",
        dirs_exist_ok=True,
    )
    same_as_unbroken("run")


def test_no_words(corpus):
    run = sample_boards(500, "run", corpus=corpus, words=False)
    assert (
        run.boards().collect().equals(sample_boards(500, "full", corpus=corpus).boards().collect())
    )
    assert not Path("run/words").exists()
    with pytest.raises(AnagramadasError, match="made with words=False"):
        run.words()


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"seed": 1}, ": seed is 0 there and 1 here"),
        ({"size": "3x3"}, "size is 4x4 there and 3x3 here"),
        ({"dice": "en-new"}, "dice has other faces"),
        ({"words": False}, "words=False was not given there"),
        ({"min_length": 4}, "min_length is 3 there and 4 here"),
        ({"boards": 5}, "already reaches 10 boards, more than boards=5"),
    ],
)
def test_other_settings_are_refused(corpus, change, named):
    sample_boards(10, "run", corpus=corpus)
    before = stamps(), Path("run/manifest.json").read_text()
    with pytest.raises(AnagramadasError, match=named):
        sample_boards(**{"boards": 10, "output": "run", **change}, corpus=corpus)
    assert (stamps(), Path("run/manifest.json").read_text()) == before


@pytest.mark.parametrize("name", ["notes.txt", "manifest.json"])
def test_another_folder_is_refused(corpus, name):
    Path("run").mkdir()
    write(f"run/{name}", "{}")
    with pytest.raises(AnagramadasError, match=r"is not a run|other than a Boggle run"):
        sample_boards(10, "run", corpus=corpus)
    assert os.listdir("run") == [name]  # noqa: PTH208


@pytest.mark.slow
@posix
@pytest.mark.parametrize(("name", "code"), [("SIGKILL", -9), ("SIGINT", 130)])
def test_a_stopped_run_resumes(cli, corpus, same_as_unbroken, name, code):
    with process(
        *command(corpus, 10**7),
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as child:
        try:
            wait_until(lambda: len(stamps()) >= 6)
            child.send_signal(signal.SIGSTOP)
            assert "in use" in cli(*command(corpus, 10**7)).err
        finally:
            child.send_signal(getattr(signal, name))
            child.send_signal(signal.SIGCONT)
        assert "Traceback" not in child.communicate()[1]
    assert child.returncode == code
    assert not open_run("run").finished
    before = stamps()
    resumed = cli(*command(corpus, open_run("run").boards_done + 20_000))
    assert "boards/s" in resumed.err
    assert stamps().items() > before.items()
    same_as_unbroken("run")


@pytest.mark.parametrize("table", ["boards", "words", "shards"])
@pytest.mark.parametrize("damage", ["flip", "cut", "delete"])
def test_a_damaged_shard_is_made_again(corpus, same_as_unbroken, table, damage):
    sample_boards(1_500, "run", corpus=corpus, seed=7, shard_size=500)
    before, victim = stamps(), sorted(Path("run", table).iterdir())[1]
    data = bytearray(victim.read_bytes())
    data[len(data) // 2] ^= 1
    victim.unlink() if damage == "delete" else victim.write_bytes(
        data if damage == "flip" else data[:20]
    )
    write("run/vocabulary.parquet", "")
    sample_boards(1_500, "run", corpus=corpus, seed=7, shard_size=500)
    assert len(stamps().items() & before.items()) == 4
    same_as_unbroken("run")


@pytest.mark.slow
def test_a_full_disk(cli, corpus, same_as_unbroken, small_disk):
    arguments = command(corpus, folder=small_disk / "run")
    assert "won't fit" in cli(*arguments).err
    full = cli(*arguments, "--no-space-check")
    assert full.code == 1
    assert "No space left" in full.err
    before = stamps(small_disk / "run")
    assert 0 < open_run(small_disk / "run").boards_done < 60_000
    subprocess.run(["mount", "-o", "remount,size=50m", small_disk], check=True)
    assert cli(*arguments).code == 0
    assert stamps(small_disk / "run").items() > before.items()
    same_as_unbroken(small_disk / "run")


@pytest.mark.slow
@posix
def test_a_write_that_fails_midway(cli, corpus, same_as_unbroken):
    import resource

    cli(*command(corpus, 1_000))
    arguments = [*command(corpus), "--shard-size", 30_000]
    code, _, err = finished(
        *arguments, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))
    )
    assert (code, open_run("run").boards_done) == (1, 1_000)
    assert "finished shards are safe" in err
    cli(*arguments)
    same_as_unbroken("run")


def test_a_run_too_big_for_the_disk_says_so_at_the_start(cli, corpus):
    result = cli(*command(corpus, 9 * 10**12))
    assert (result.code, Path("run").exists()) == (1, False)
    assert "won't fit" in result.err
