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
from anagramadas.files import DESKTOP_LITTER
from anagramadas.shards.folder import SCRATCH, Folder, LocalFolder, read, write

LOCK = ".lock"
RENEW_SECONDS = 15
LEASE_SECONDS = 60
SETTLE_SECONDS = 0.5


def contents(folder: Folder) -> set[str]:
    """Return the names in a folder, but for those that holding it or browsing it leaves."""
    return folder.names() - {LOCK, SCRATCH, *DESKTOP_LITTER}


def _in_use(folder: Folder, detail: str = "") -> InputError:
    return InputError(
        f"{folder.location} is in use by another run{detail}. "
        "Wait for it, or choose another folder."
    )


def _is_dead(host: str, pid: int) -> bool:
    """Tell a process of this machine that has ended. Of other machines, nothing is known."""
    if host != socket.gethostname() or os.name != "posix":
        return False
    try:
        os.kill(pid, 0)  # Signal 0 sends nothing.
    except (ProcessLookupError, PermissionError) as error:
        return isinstance(error, ProcessLookupError)
    return False


def _holder(folder: Folder) -> dict[str, Any] | None:
    """Return the lease on the folder, unless it has lapsed or its process is known to be dead."""
    with suppress(ValueError, KeyError, TypeError):
        lease: dict[str, Any] = json.loads(read(folder, LOCK) or b"")
        has_lapsed = time.time() - lease["renewed"] >= LEASE_SECONDS
        if not has_lapsed and not _is_dead(lease["host"], lease["pid"]):
            return lease
    return None


class _Lease:
    """Object stores have no locks, so a run keeps renewing a lease, which lapses if it dies."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.token = secrets.token_hex(8)
        self.finished = threading.Event()

    def renew(self) -> None:
        lease = {
            "host": socket.gethostname(),
            "pid": os.getpid(),
            "token": self.token,
            "renewed": time.time(),
        }
        write(self.folder, LOCK, json.dumps(lease).encode())

    def is_taken_over(self) -> bool:
        """Tell whether another run has the lease, as one may while this process is paused."""
        holder = _holder(self.folder)
        return holder is not None and holder.get("token") != self.token

    def keep_renewing(self) -> None:
        while not self.finished.wait(RENEW_SECONDS):
            with suppress(AnagramadasError, OSError):
                if not self.is_taken_over():
                    self.renew()


@contextmanager
def _leased(folder: Folder) -> Iterator[None]:
    if holder := _holder(folder):
        lapse = f"if that was killed, its hold ends within {LEASE_SECONDS} s"
        raise _in_use(folder, f" on {holder['host']} ({lapse})")
    lease = _Lease(folder)
    lease.renew()
    time.sleep(SETTLE_SECONDS)  # Of two runs that started together, the later write wins.
    if lease.is_taken_over():
        raise _in_use(folder)
    renewer = threading.Thread(target=lease.keep_renewing, daemon=True)
    renewer.start()
    try:
        yield
    finally:
        lease.finished.set()
        renewer.join()
        with suppress(AnagramadasError):
            if not lease.is_taken_over():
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
