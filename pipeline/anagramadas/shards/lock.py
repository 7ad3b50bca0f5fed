"""One run at a time in a folder: by a lock on a disk, and by a lease on an object store.

Object stores have no locks, so a run keeps renewing a lease, which lapses if the run dies. A lease
is a file that is created only if its name is free. A lapsed one is never overwritten, since two
runs could both do that: they compete for the next name instead, `.lock.1` after `.lock`.
"""

import json
import os
import re
import secrets
import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from math import ceil
from typing import NamedTuple

from filelock import FileLock, Timeout

from anagramadas.base.errors import AnagramadasError, InputError, SystemFailure, input_error
from anagramadas.base.files import DESKTOP_LITTER
from anagramadas.shards.folder import SCRATCH, Folder, RemoteFolder, read, write
from anagramadas.shards.ledger import interrupted

LOCK = ".lock"
LOCK_NAME = re.compile(r"\.lock(?:\.([1-9][0-9]*))?")
RENEW_SECONDS = 15
LEASE_SECONDS = 60


class _Lease(NamedTuple):
    token: str | None
    host: str
    seconds_left: float


LAPSED = _Lease(token=None, host="", seconds_left=0)


def _in_use(folder: Folder) -> InputError:
    return input_error(
        "{folder} is in use by another run. Wait for it, or choose another folder.",
        folder=folder.location,
    )


def _name(number: int) -> str:
    return f"{LOCK}.{number}" if number else LOCK


def _fresh(token: str) -> bytes:
    # The host is for messages, and release 1 wants a pid. Containers may share both.
    lease = {"host": socket.gethostname(), "pid": os.getpid(), "token": token}
    return json.dumps(lease | {"renewed": time.time()}).encode()


def _lease(folder: Folder, number: int) -> _Lease:
    with suppress(ValueError, KeyError, TypeError, AttributeError):
        lease = json.loads(read(folder, _name(number)) or b"")
        seconds_left = lease["renewed"] + LEASE_SECONDS - time.time()
        return _Lease(lease.get("token"), lease["host"], seconds_left)
    return LAPSED


def _leases(folder: Folder) -> dict[int, _Lease]:
    names = filter(None, map(LOCK_NAME.fullmatch, folder.names()))
    numbers = [int(name[1] or 0) for name in names]
    return {number: _lease(folder, number) for number in numbers}


def _refuse_if_held(folder: Folder, leases: dict[int, _Lease], token: str) -> None:
    for lease in leases.values():
        if lease.seconds_left > 0 and lease.token != token:
            raise input_error(
                "{folder} is in use by another run on {host} (if that was killed, its hold ends "
                "in {seconds} s). Wait for it, or choose another folder.",
                folder=folder.location,
                host=lease.host,
                seconds=ceil(lease.seconds_left),
            )


def _keep_renewing(folder: Folder, number: int, token: str, over: threading.Event) -> None:
    """Renew a lease until it is `over`, which this also sets if the lease is found to be gone."""
    while not over.wait(RENEW_SECONDS):
        with suppress(AnagramadasError, OSError):
            if _lease(folder, number).token == token:
                write(folder, _name(number), _fresh(token))
            else:
                over.set()


def _acquire(folder: RemoteFolder, number: int, token: str) -> None:
    try:
        folder.create_if_new(_name(number), _fresh(token))
    except SystemFailure:
        _refuse_if_held(folder, _leases(folder), token)  # A lost race's error varies by store.
        raise
    # If the upload was slow, another run may have come since, and under any name.
    leases = _leases(folder)
    _refuse_if_held(folder, leases, token)
    if leases.pop(number, LAPSED).token != token:
        raise _in_use(folder)
    for lapsed in leases:
        folder.remove(_name(lapsed))


@contextmanager
def leased(folder: RemoteFolder) -> Iterator[Callable[[], None]]:
    """Hold the folder's lease, or refuse at once. Yield a check that it is still held."""
    token = secrets.token_hex(8)
    earlier = _leases(folder)
    _refuse_if_held(folder, earlier, token)
    number = max(earlier, default=-1) + 1
    over = threading.Event()
    renewer = threading.Thread(
        target=_keep_renewing, args=(folder, number, token, over), daemon=True
    )

    def require_held() -> None:
        if over.is_set():
            raise interrupted(
                "Another run took over {folder} while this one was paused or cut off.",
                folder=folder.location,
            )

    try:
        _acquire(folder, number, token)
        renewer.start()
        yield require_held
    finally:
        over.set()
        if renewer.is_alive():
            renewer.join()
        with suppress(AnagramadasError):
            if _lease(folder, number).token == token:
                folder.remove(_name(number))


def contents(folder: Folder) -> set[str]:
    """Return the names in a folder, except our lock, scratch files and desktop litter."""
    names = folder.names() - {SCRATCH, *DESKTOP_LITTER}
    return {name for name in names if not LOCK_NAME.fullmatch(name)}


@contextmanager
def held(folder: Folder) -> Iterator[Callable[[], None]]:
    """Hold the folder, or refuse at once. Yield a check that it is still held.

    Only a lease can be lost. The system frees a local lock when its process dies, and not before.
    """
    if isinstance(folder, RemoteFolder):
        with leased(folder) as require_held:
            yield require_held
        return
    folder.path.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder.path / LOCK).acquire(blocking=False)
    except Timeout:
        raise _in_use(folder) from None
    with lock:
        yield lambda: None
