"""Real scheduler, worker and S3 processes, all bound to loopback."""

import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from anagramadas import (
    AnagramadasError,
    BadRowWarning,
    count_words,
    find_boards,
    in_language,
    open_run,
    play_games,
    sample_boards,
)
from anagramadas.corpus.counting import plan
from anagramadas.shards import cluster
from anagramadas.shards.folder import RemoteFolder, folder_at, write
from anagramadas.shards.lock import held
from tests.support import free_port, local_cluster, process, wait_until

pytestmark = pytest.mark.slow


def our_plugins(address):
    from distributed import Client

    with Client(address, set_as_default=False) as client:
        names = client.run_on_scheduler(lambda dask_scheduler: list(dask_scheduler.worker_plugins))
    return [name for name in names if name.startswith("anagramadas")]


def test_a_cluster_with_s3_and_then_a_killed_client_and_worker(corpus, same_as_unbroken, bucket):
    with local_cluster(2) as (address, workers):
        sample_boards(
            3_000, f"{bucket}/dask", corpus=corpus, seed=7, shard_size=500, scheduler=address
        )
        same_as_unbroken(f"{bucket}/dask")

        sample = ["boggle", "sample", "--boards", 10**7, "--seed", 7, "--shard-size", 1_000]
        with process(
            *sample, "-o", "run", "--corpus", corpus.path, "--scheduler", address
        ) as client:
            try:
                wait_until(lambda: any(Path("run/shards").glob("*")))
            finally:
                client.kill()
        assert len(our_plugins(address)) == 1
        left = open_run("run").boards_done

        def kill_one(done):
            if done >= left + 15_000 and workers[0].poll() is None:
                assert len(our_plugins(address)) == 1
                workers[0].kill()

        sample_boards(
            left + 40_000,
            "run",
            corpus=corpus,
            seed=7,
            shard_size=1_000,
            scheduler=address,
            progress=kill_one,
        )
        assert workers[0].poll() is not None
        assert our_plugins(address) == []
    same_as_unbroken("run")


def test_games_on_a_cluster_into_s3_are_those_of_local_threads(corpus, bucket):
    options = {"players": "equity,score", "shard_size": 10, "corpus": corpus}
    local = play_games(40, "run", **options)
    with local_cluster(2) as (address, _):
        remote = play_games(40, f"{bucket}/games", scheduler=address, **options)
    assert remote.turns().collect().equals(local.turns().collect())
    assert remote.summary().equals(local.summary())


def test_a_cluster_simulates_as_local_threads_do(default_corpus):
    options = {"players": "simulation,equity", "iterations": 2, "corpus": default_corpus}
    local = play_games(2, "local", **options)
    with local_cluster(1) as (address, _):
        remote = play_games(2, "remote", scheduler=address, **options)
    assert remote.turns().collect().equals(local.turns().collect())


def test_a_count_on_a_cluster_from_a_folder_and_from_s3(bucket, monkeypatch):
    monkeypatch.setattr(plan, "MAX_SHARD_BYTES", 2_000)
    monkeypatch.setattr(plan, "MIN_SHARD_BYTES", 2_000)
    books = {"long.txt": "año sol, " * 2_000, "short.txt": "Sol y mar", "bad.pdf": "%PDF-1.4"}
    Path("books").mkdir()
    for name, text in books.items():
        for folder in ("books", f"{bucket}/books"):
            write(folder_at(folder), name, text.encode())
    expected = [("sol", 2_001, 2), ("año", 2_000, 1), ("mar", 1, 1), ("y", 1, 1)]
    with local_cluster(2) as (address, _):
        for paths, work in (("books", "work"), (f"{bucket}/books", f"{bucket}/work")):
            with pytest.warns(BadRowWarning, match="bad.pdf is in PDF format"):
                assert count_words(paths, work=work, scheduler=address).rows() == expected
        with in_language("es"), pytest.warns(BadRowWarning, match="bad.pdf está en formato PDF"):
            count_words("books", work="in-spanish", scheduler=address)
    write(folder_at(f"{bucket}/books"), "short.txt", b"Sol y luz")
    again = count_words(f"{bucket}/books/*.txt", work=f"{bucket}/work")
    assert again["form"].to_list() == ["sol", "año", "luz", "y"]


def test_s3_runs_resume_and_are_leased(corpus, same_as_unbroken, bucket):
    url = f"{bucket}/threads"
    sample_boards(1_000, url, corpus=corpus, seed=7, shard_size=400)
    write(folder_at(url), "words/0000000000400-0000000000800.parquet", b"damaged")
    with pytest.raises(AnagramadasError, match="is damaged"):
        open_run(url).words().collect()
    assert find_boards(url).height == 1_000
    write(
        folder_at(url),
        ".lock",
        json.dumps({"host": "elsewhere", "pid": 1, "renewed": time.time()}).encode(),
    )
    with pytest.raises(AnagramadasError, match="in use"):
        sample_boards(1_500, url, corpus=corpus, seed=7)
    write(
        folder_at(url),
        ".lock",
        json.dumps({"host": "elsewhere", "pid": 1, "renewed": time.time() - 61}).encode(),
    )
    sample_boards(1_500, url, corpus=corpus, seed=7)
    same_as_unbroken(url)
    with pytest.raises(AnagramadasError, match="bucket"):
        sample_boards(10, "s3://no-such-bucket/run", corpus=corpus)


def test_of_two_runs_on_s3_one_holds_the_lease_though_its_upload_is_slow(bucket, monkeypatch):
    folder = folder_at(f"{bucket}/race")
    create = RemoteFolder.create_if_new
    both_saw_no_lease = threading.Barrier(2)
    refused = threading.Event()

    def create_in_turn(*arguments):
        time.sleep(both_saw_no_lease.wait(timeout=30))  # One of them waits for a second.
        create(*arguments)

    def try_to_hold(_):
        try:
            with held(folder):
                return "held" if refused.wait(timeout=10) else "not alone"
        except AnagramadasError as error:
            refused.set()
            return "refused" if "in use" in str(error) else str(error)

    monkeypatch.setattr(RemoteFolder, "create_if_new", create_in_turn)
    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(try_to_hold, range(2))) == ["held", "refused"]
    assert folder.names() == set()


def test_an_unreachable_scheduler(cli, corpus, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 1)
    result = cli(
        "boggle",
        "sample",
        "--boards",
        10,
        "-o",
        "run",
        "--scheduler",
        f"tcp://127.0.0.1:{free_port()}",
        corpus=corpus,
    )
    assert result.code == 1
    assert "No Dask scheduler" in result.err


def test_a_worker_on_another_version_and_then_none(corpus, tmp_path, monkeypatch):
    (tmp_path / "anagramadas-0.1.dist-info").mkdir()
    (tmp_path / "anagramadas-0.1.dist-info/METADATA").write_text(
        "Name: anagramadas\nVersion: 0.1\n"
    )
    with local_cluster(1, {"PYTHONPATH": str(tmp_path)}) as (address, workers):
        with pytest.raises(AnagramadasError, match=r"has anagramadas 0\.1"):
            sample_boards(10, "run", corpus=corpus, scheduler=address)
        workers[0].kill()
        workers[0].wait()
        monkeypatch.setattr(cluster, "NO_WORKER_SECONDS", 1)
        with pytest.raises(AnagramadasError, match="no workers"):
            sample_boards(10, "run", corpus=corpus, scheduler=address)
