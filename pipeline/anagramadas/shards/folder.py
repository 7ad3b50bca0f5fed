"""A run's folder: on a disk, or behind an fsspec URL."""

import os
import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from anagramadas.base.errors import AnagramadasError, input_error, system_failure
from anagramadas.base.files import StrPath, flush_to_disk, is_url, keep_permissions

SCRATCH = ".scratch"


@dataclass(frozen=True)
class LocalFolder:
    location: str

    @property
    def path(self) -> Path:
        return Path(self.location)

    def names(self, subfolder: str = "") -> set[str]:
        """Return the names of the entries. A missing folder is empty."""
        if self.path.is_file():
            raise input_error("{folder} is a file. A run needs a folder.", folder=self.location)
        with suppress(FileNotFoundError):
            return {entry.name for entry in (self.path / subfolder).iterdir()}
        return set()

    def reading(self, name: str) -> IO[bytes]:
        return (self.path / name).open("rb")

    def remove(self, name: str) -> None:
        (self.path / name).unlink(missing_ok=True)

    def scratch(self) -> Path:
        """Return a folder from which `keep` can move files in one step."""
        (self.path / SCRATCH).mkdir(parents=True, exist_ok=True)
        return self.path / SCRATCH

    def clear_scratch(self) -> None:
        shutil.rmtree(self.path / SCRATCH, ignore_errors=True)

    def keep(self, draft: Path, name: str) -> None:
        """Give a finished draft its name, once the disk has all of it."""
        flush_to_disk(draft)
        (self.path / name).parent.mkdir(exist_ok=True)
        keep_permissions(self.path / name, draft)
        draft.replace(self.path / name)

    def free_bytes(self) -> int | None:
        nearest = next(path for path in (self.path, *self.path.parents) if path.exists())
        return shutil.disk_usage(nearest).free


@contextmanager
def remote_system(url: str) -> Iterator[tuple[Any, str]]:
    """Yield a URL's fsspec file system and its path there, and turn its errors into ours."""
    import fsspec

    try:
        system, root = fsspec.url_to_fs(url, use_listings_cache=False)
    except (ImportError, ValueError) as error:
        raise input_error(
            "{url} can't be opened: {error}. For S3, install the s3 extra.", url=url, error=error
        ) from None
    try:
        yield system, root.rstrip("/")
    except (FileNotFoundError, AnagramadasError):
        raise
    except Exception as error:  # Each storage library has errors of its own.
        raise system_failure(
            "{url} failed: {error}. Check the address and your credentials.", url=url, error=error
        ) from None


@dataclass(frozen=True)
class RemoteFolder:
    """A move in fsspec is not atomic, so files are drafted locally and then uploaded whole."""

    location: str

    def names(self, subfolder: str = "") -> set[str]:
        with suppress(FileNotFoundError), remote_system(self.location) as (system, root):
            paths = system.ls(f"{root}/{subfolder}".rstrip("/"), detail=False)
            return {path.rpartition("/")[2] for path in paths} - {""}
        return set()

    @contextmanager
    def reading(self, name: str) -> Iterator[IO[bytes]]:
        with (
            remote_system(self.location) as (system, root),
            system.open(f"{root}/{name}", "rb") as file,
        ):
            yield file

    def remove(self, name: str) -> None:
        with suppress(FileNotFoundError), remote_system(self.location) as (system, root):
            system.rm_file(f"{root}/{name}")

    def scratch(self) -> Path:
        return Path(tempfile.gettempdir())

    def clear_scratch(self) -> None:
        """Leave the system's temporary folder to the system."""

    @contextmanager
    def _writing(self, name: str) -> Iterator[tuple[Any, str]]:
        try:
            with remote_system(self.location) as (system, root):
                if "s3" not in system.protocol:  # There, making a folder would make a bucket.
                    system.makedirs(f"{root}/{name}".rpartition("/")[0], exist_ok=True)
                yield system, f"{root}/{name}"
        except FileNotFoundError as error:
            raise input_error(
                "{folder} can't be written: {error}. Create its bucket or folder first.",
                folder=self.location,
                error=error,
            ) from None

    def keep(self, draft: Path, name: str) -> None:
        with self._writing(name) as (system, path):
            system.put_file(str(draft), path)

    def create_if_new(self, name: str, data: bytes) -> None:
        """Write a file unless its name is taken. On S3, of several writers only one succeeds."""
        with self._writing(name) as (system, path), suppress(FileExistsError):
            system.pipe_file(path, data, mode="create")

    def free_bytes(self) -> int | None:
        return None


Folder = LocalFolder | RemoteFolder


def folder_at(location: StrPath) -> Folder:
    text = os.fspath(location).removeprefix("file://")
    if is_url(text):
        return RemoteFolder(text.rstrip("/"))
    return LocalFolder(str(Path(text).expanduser().absolute()))


@contextmanager
def draft_in(folder: Folder) -> Iterator[Path]:
    """Yield a path to write and then `keep`. It is removed otherwise."""
    draft = folder.scratch() / f"{secrets.token_hex(8)}.part"
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def read(folder: Folder, name: str) -> bytes | None:
    with suppress(FileNotFoundError, NotADirectoryError), folder.reading(name) as file:
        return file.read()
    return None


def write(folder: Folder, name: str, data: bytes) -> None:
    """Write a small file whole or not at all."""
    with draft_in(folder) as draft:
        draft.write_bytes(data)
        folder.keep(draft, name)
