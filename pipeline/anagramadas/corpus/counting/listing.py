"""The files to count, from paths, folders, globs and fsspec URLs."""

import glob
import os
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import IO, Any

from anagramadas.base.errors import SystemFailure, input_error
from anagramadas.base.files import DESKTOP_LITTER, StandIn, StrPath, is_glob, is_url, matches_of
from anagramadas.shards.folder import remote_system
from anagramadas.tables.read.archives import unreadable

# What tells one version of a file from another, in the words of each kind of store
REMOTE_STAMPS = "size ETag etag md5Hash LastModified Last-Modified mtime created".split()


@dataclass(frozen=True, kw_only=True)
class File:
    name: str
    """As the user knows it"""
    location: str
    """As any worker can open it"""
    size: int
    stamp: str
    """Changes when the file does"""

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        if is_on_the_web(self.location):
            # Formats are told by seeking, and many servers can only send a file whole.
            with tempfile.TemporaryFile() as copy:
                with remote_system(self.location) as (system, _path):
                    system.get_file(self.location, copy)
                copy.seek(0)
                yield copy
        elif is_url(self.location):
            with remote_system(self.location) as (system, path):
                opened = system.open(path, "rb")
            with opened as file:
                yield file
        else:
            with Path(self.location).open("rb") as file:
                yield file


def is_on_the_web(location: str) -> bool:
    return location.lower().startswith(("http://", "https://"))


def is_litter(path: str) -> bool:
    """Tell whether a path in a folder or zip is a hidden or system file, and not a book."""
    parts = PurePosixPath(path).parts
    return any(part.startswith(".") or part in (*DESKTOP_LITTER, "__MACOSX") for part in parts)


def _local_file(path: Path) -> File:
    location = os.path.realpath(path)
    try:
        status = path.stat()
    except OSError:  # It is listed all the same, and is reported when it can't be opened.
        return File(name=str(path), location=location, size=0, stamp="")
    if not path.is_file() and not path.is_dir():
        raise input_error(
            "{file} is a pipe or a device, which can't be read twice. Give a file.", file=path
        )
    # A copy may keep the time of modification, but nothing keeps that of the last change.
    stamp = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
    return File(name=str(path), location=location, size=status.st_size, stamp=stamp)


def _files_under(folder: Path, seen: set[Path]) -> Iterator[File]:
    if folder.resolve() in seen:  # A link may lead back to a folder above it.
        return
    seen.add(folder.resolve())
    if not os.access(folder, os.R_OK | os.X_OK):
        yield _local_file(folder)
        return
    for path in sorted(folder.iterdir()):
        if is_litter(path.name):
            continue
        if path.is_dir():
            yield from _files_under(path, seen)
        elif path.is_file() or not path.exists():
            yield _local_file(path)


def _local_files(given: str) -> Iterator[File]:
    seen: set[Path] = set()
    for path in matches_of(given) if is_glob(given) else [Path(given).expanduser()]:
        if path.is_dir():
            yield from _files_under(path, seen)
        else:
            yield _local_file(path)


def _remote_file(location: str, details: Mapping[str, Any]) -> File:
    stamp = " ".join(str(details[key]) for key in REMOTE_STAMPS if key in details)
    return File(name=location, location=location, size=details.get("size") or 0, stamp=stamp)


def _web_files(url: str) -> Iterator[File]:
    """List an address, or the links of its index if it ends in / or has a *.

    fsspec would take any page with links for a folder, and a query's ? for a pattern.
    """
    with remote_system(url) as (system, _root):
        has_a_star = "*" in url.partition("?")[0]
        is_an_index = url.endswith("/")
        links = system.glob(url + "**" if is_an_index else url) if has_a_star or is_an_index else []
        # A link with a query, such as ?C=N, only sorts the index.
        files = [link for link in links if "?" not in link and not link.endswith("/")]
        files = [link for link in files if not is_litter(link.removeprefix(url))]
        for link in sorted(files) or ([] if has_a_star else [url]):
            yield _remote_file(link, system.info(link))


def _stored_files(url: str) -> Iterator[File]:
    with remote_system(url) as (system, root):
        is_a_pattern = glob.escape(root) != root and not system.exists(root)
        for top in system.glob(root) if is_a_pattern else [root]:
            for path, details in sorted(system.find(top, detail=True).items()):
                if not path.endswith("/") and not is_litter(path.removeprefix(top)):
                    yield _remote_file(system.unstrip_protocol(path), details)


def _remote_files(url: str, is_alone: bool) -> list[File]:
    """List a URL's files. Among others, one that fails is listed, for its shard to report."""
    try:
        files = list(_web_files(url) if is_on_the_web(url) else _stored_files(url))
    except (FileNotFoundError, SystemFailure) as error:
        if is_alone:
            raise unreadable(url, error) if isinstance(error, OSError) else error from None
        files = []
    return files if files or is_alone else [_remote_file(url, {})]


def list_files(paths: Sequence[StrPath]) -> list[File]:
    """Return each file once, however many of the paths lead to it."""
    files: dict[str, File] = {}
    for path in paths:
        given = os.fspath(path).removeprefix("file://")
        if given in ("", "-"):
            raise input_error(
                "{given!r} names no file. Save the text as a file, and give that.", given=given
            )
        is_alone = len(paths) == 1
        found = _remote_files(given, is_alone) if is_url(given) else list(_local_files(given))
        if isinstance(path, StandIn):
            found = [replace(file, name=str(path)) for file in found]
        if not found:
            raise input_error("There is no file in or matching {file}. Check its name.", file=path)
        for file in found:
            files.setdefault(file.location, file)
    return list(files.values())
