"""Opening a user's file as bytes: from a disk, standard input or a `Text`, or in a zip or gzip."""

import gzip
import io
import lzma
import os
import sys
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, cast

from anagramadas.base import limits
from anagramadas.base.errors import InputError, cause_of, input_error
from anagramadas.base.files import PathOrText, StrPath, Text
from anagramadas.base.messages import _

STDIN = "-"
# zipfile raises RuntimeError for a password or a compression method that it lacks.
ARCHIVE_ERRORS = (
    zipfile.BadZipFile,
    gzip.BadGzipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    RuntimeError,
)
BEST_DEFLATE_RATIO = 1032


def display_name(path: PathOrText) -> str:
    return _("standard input") if str(path) == STDIN else str(path)


@contextmanager
def open_bytes(path: PathOrText) -> Iterator[IO[bytes]]:
    """Open a user's file, or standard input for `-`."""
    if isinstance(path, Text):
        content = path.content
        yield io.BytesIO(content.encode(errors="replace") if isinstance(content, str) else content)
        return
    if str(path) == STDIN:
        yield sys.stdin.buffer
        return
    try:
        file = Path(path).open("rb")  # noqa: SIM115
    except (OSError, ValueError) as error:
        raise unreadable(path, error) from None
    with file:
        yield file


def unreadable(path: StrPath, error: Exception) -> InputError:
    # Windows reports a folder as a lack of permission.
    if os.path.isdir(path) and os.access(path, os.R_OK):  # noqa: PTH112
        return input_error("{file} can't be read: it is a folder. Name a file.", file=path)
    return input_error(
        "{file} can't be read: {cause}. Check the file's name and permissions.",
        file=path,
        cause=cause_of(error),
    )


def require_size(size: int, name: StrPath) -> None:
    if size > limits.UNPACKED_BYTES:
        mebibytes = limits.UNPACKED_BYTES // 2**20
        raise input_error(
            "{file} is over the limit of {limit} unpacked. Use a smaller file, or split it.",
            file=name,
            limit=f"{mebibytes} MiB" if mebibytes % 1024 else f"{mebibytes // 1024} GiB",
        )


def open_archive(file: IO[bytes], name: str) -> zipfile.ZipFile:
    """Open a zip, refusing one that unpacks past the limit."""
    archive = zipfile.ZipFile(file)
    # The stated sizes can be trusted, since zipfile reads no more than they say.
    require_size(sum(member.file_size for member in archive.infolist()), name)
    return archive


def only_member(archive: zipfile.ZipFile, name: str) -> IO[bytes]:
    """Open the data file in a zip: the only one, or one far larger than the notes beside it."""
    members = [
        member
        for member in archive.infolist()
        if not member.is_dir() and "__MACOSX" not in member.filename
    ]
    members.sort(key=lambda member: -member.file_size)
    has_rival = len(members) > 1 and members[0].file_size < 10 * members[1].file_size
    if not members or has_rival:
        raise input_error(
            "{file} holds {count} files. Unpack it and name the one to read.",
            file=name,
            count=len(members),
        )
    return archive.open(members[0])


def unzipped(file: IO[bytes]) -> IO[bytes]:
    return cast(IO[bytes], gzip.GzipFile(fileobj=file, mode="rb"))


def open_gzip(file: IO[bytes], name: str) -> IO[bytes]:
    """Open a gzip file after measuring it, since the size that it states can't be trusted."""
    could_be_too_big = file.seek(0, io.SEEK_END) * BEST_DEFLATE_RATIO > limits.UNPACKED_BYTES
    if could_be_too_big:
        file.seek(0)
        measured = unzipped(file)
        while measured.read(2**22):
            require_size(measured.tell(), name)
    file.seek(0)
    return unzipped(file)
