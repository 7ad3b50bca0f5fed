"""One run at a time in a folder."""

import json
import os
import secrets
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from filelock import FileLock, Timeout

from anagramadas.errors import AnagramadasError, InputError
from anagramadas.shards.folder import Folder, LocalFolder, read, write

LOCK = ".lock"
RENEW_SECONDS, LEASE_SECONDS = 15, 60


def _in_use(folder: Folder, detail: str = "") -> InputError:
    return InputError(
        f"{folder.location} is in use by another run{detail}. Wait for it, or choose another folder."
    )


def _holder(folder: Folder) -> dict[str, Any] | None:
    """Return the lease on the folder, unless it has lapsed or its process is known to be dead."""
    with suppress(ValueError, KeyError, TypeError, ProcessLookupError):
        lease: dict[str, Any] = json.loads(read(folder, LOCK) or b"")
        if lease["host"] == socket.gethostname() and os.name == "posix":
            with suppress(PermissionError):
                os.kill(lease["pid"], 0)
        return lease if time.time() - lease["renewed"] < LEASE_SECONDS else None
    return None


@contextmanager
def _leased(folder: Folder) -> Iterator[None]:
    """Object stores have no locks, so a run keeps renewing a lease, which lapses if it is killed."""
    if holder := _holder(folder):
        raise _in_use(
            folder,
            f" on {holder['host']} (if that was killed, its hold ends within {LEASE_SECONDS} s)",
        )
    mine = {"host": socket.gethostname(), "pid": os.getpid(), "token": secrets.token_hex(8)}
    finished = threading.Event()

    def renew() -> None:
        write(folder, LOCK, json.dumps({**mine, "renewed": time.time()}).encode())

    def is_anothers() -> bool:
        """Tell whether the lease was taken over, as it may be while this process is paused."""
        return bool((_holder(folder) or mine).get("token") != mine["token"])

    def keep_renewing() -> None:
        while not finished.wait(RENEW_SECONDS):
            with suppress(AnagramadasError, OSError):
                if not is_anothers():
                    renew()

    renew()
    time.sleep(0.5)  # Of two runs that started together, the later write wins.
    if is_anothers():
        raise _in_use(folder)
    renewer = threading.Thread(target=keep_renewing, daemon=True)
    renewer.start()
    try:
        yield
    finally:
        finished.set()
        renewer.join()
        with suppress(AnagramadasError):
            if not is_anothers():
                folder.remove(LOCK)


@contextmanager
def held(folder: Folder) -> Iterator[None]:
    """Hold the folder, or refuse at once. The system frees a local lock when its process dies."""
    if not isinstance(folder, LocalFolder):
        with _leased(folder):
            yield
        return
    folder.path.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder.path / LOCK).acquire(blocking=False)
    except Timeout:
        raise _in_use(folder) from None
    with lock:
        yield
