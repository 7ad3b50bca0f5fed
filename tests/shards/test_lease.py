"""The lease's protocol, on a store in memory. test_cluster.py tries it on S3."""

import json
import os
import socket
import time
from contextlib import ExitStack

import pytest

from anagramadas import AnagramadasError, open_run, sample_boards
from anagramadas.base.errors import SystemFailure
from anagramadas.shards import lock
from anagramadas.shards.folder import RemoteFolder, read, write
from anagramadas.shards.lock import contents, held
from tests.support import wait_until


@pytest.fixture
def folder(tmp_path):
    return RemoteFolder(f"memory://{tmp_path.name}")


def leave_a_lease(folder, name, age, pid=1):
    left = {"host": socket.gethostname(), "pid": pid, "token": "x", "renewed": time.time() - age}
    write(folder, name, json.dumps(left).encode())


@pytest.mark.parametrize("pid", [os.getpid(), 2**22 + 1], ids=["alive", "dead"])
def test_this_machines_name_proves_nothing(folder, pid):
    leave_a_lease(folder, ".lock", age=20, pid=pid)
    with pytest.raises(AnagramadasError, match=r"in use .* ends in (39|40) s"), held(folder):
        pass


def test_a_lapsed_or_unreadable_lease_is_taken_over_and_none_is_left(folder):
    leave_a_lease(folder, ".lock", age=61)
    write(folder, ".lock.9", b"{")
    with held(folder):
        assert (folder.names(), contents(folder)) == ({".lock.10"}, set())
    assert folder.names() == set()


@pytest.mark.parametrize("lapsed", [[], [".lock"]])
@pytest.mark.parametrize("runs_between", [0, 1])
def test_a_slow_upload_loses_to_a_run_that_came_meanwhile(
    folder, monkeypatch, lapsed, runs_between
):
    for name in lapsed:
        leave_a_lease(folder, name, age=61)
    create = RemoteFolder.create_if_new
    with ExitStack() as others:

        def create_late(*arguments):
            monkeypatch.setattr(RemoteFolder, "create_if_new", create)
            for _ in range(runs_between):
                with held(folder):
                    pass
            others.enter_context(held(folder))
            create(*arguments)

        monkeypatch.setattr(RemoteFolder, "create_if_new", create_late)
        with pytest.raises(AnagramadasError, match="in use"), held(folder):
            pass
        assert len(folder.names()) == 1  # The winner's
    assert folder.names() == set()


def test_a_race_lost_with_another_error_is_still_in_use(folder, monkeypatch):
    def conflict(*_):
        leave_a_lease(folder, ".lock", age=0)
        raise SystemFailure("ConditionalRequestConflict")

    monkeypatch.setattr(RemoteFolder, "create_if_new", conflict)
    with pytest.raises(AnagramadasError, match="in use"), held(folder):
        pass


def test_a_run_whose_lease_was_taken_over_stops(folder, corpus, monkeypatch):
    monkeypatch.setattr(lock, "RENEW_SECONDS", 0.01)

    def take_over(_):
        leave_a_lease(folder, ".lock.1", age=0)
        folder.remove(".lock")
        time.sleep(0.05)

    with pytest.raises(AnagramadasError, match="Another run took over"):
        sample_boards(1_000, folder.location, corpus=corpus, shard_size=10, progress=take_over)
    assert not open_run(folder.location).finished
    assert ".lock.1" in folder.names()


def test_a_lease_is_renewed(folder, monkeypatch):
    monkeypatch.setattr(lock, "RENEW_SECONDS", 0.01)
    with held(folder):
        first = read(folder, ".lock")
        wait_until(lambda: read(folder, ".lock") != first, seconds=10)
