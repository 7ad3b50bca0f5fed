"""One run at a time in a folder."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from filelock import FileLock, Timeout

from anagramadas.files import DESKTOP_LITTER
from anagramadas.shards.folder import SCRATCH, Folder, RemoteFolder
from anagramadas.shards.lease import LOCK, LOCK_NAME, in_use, leased


def contents(folder: Folder) -> set[str]:
    """Return the names in a folder, but for those that holding it or browsing it leaves."""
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
        raise in_use(folder) from None
    with lock:
        yield lambda: None
