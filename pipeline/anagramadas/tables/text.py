"""Bytes to text, whatever the packing, encoding and line ends."""

import codecs
import gzip
import io
import re
import sys
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import IO

from anagramadas import limits
from anagramadas.errors import InputError

STDIN = "-"
BLOCK_BYTES = 2**22
SPANISH_MARKS = "áéíóúñüÑ¿¡"
LEGACY_ENCODINGS = ("cp1252", "mac_roman", "cp850")
WIDE_ENCODINGS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
NOT_TEXT = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text",
}
# zipfile raises RuntimeError for a password or a compression method that it lacks.
ARCHIVE_ERRORS = (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError, RuntimeError)
# What UTF-8 accents turn into when a program takes them for Windows-1252.
DOUBLE_ENCODED = re.compile("Ã[\x80-\xbf‘“šœ‰]|Â[¡¿«»\xa0]")


def display_name(path: str) -> str:
    return "standard input" if path == STDIN else path


@contextmanager
def open_bytes(path: str) -> Iterator[IO[bytes]]:
    """Open a user's file, or standard input for `-`."""
    if path == STDIN:
        yield sys.stdin.buffer
        return
    try:
        file = Path(path).open("rb")  # noqa: SIM115
    except (OSError, ValueError) as error:
        cause = "it is a folder" if Path(path).is_dir() else getattr(error, "strerror", str(error))
        raise InputError(
            f"{path} can't be read: {cause}. Check the file's name and permissions."
        ) from None
    with file:
        yield file


def too_big(name: str) -> InputError:
    return InputError(
        f"{name} is over the limit of 1 GiB unpacked. Use a smaller file, or split it."
    )


def open_archive(file: IO[bytes], name: str) -> zipfile.ZipFile:
    """Open a zip, refusing one that unpacks past the limit. zipfile holds members to their stated size."""
    archive = zipfile.ZipFile(file)
    if sum(member.file_size for member in archive.infolist()) > limits.UNPACKED_BYTES:
        raise too_big(name)
    return archive


def only_member(archive: zipfile.ZipFile, name: str) -> IO[bytes]:
    """Open the data file in a zip: the only one, or one far larger than the notes beside it."""
    if {"mimetype", "[Content_Types].xml"} & set(archive.namelist()):
        raise InputError(
            f"{name} is an office document of a kind that can't be read. Save it as xlsx or CSV."
        )
    members = [
        item for item in archive.infolist() if not item.is_dir() and "__MACOSX" not in item.filename
    ]
    members.sort(key=lambda item: -item.file_size)
    if not members or (len(members) > 1 and members[0].file_size < 10 * members[1].file_size):
        raise InputError(f"{name} holds {len(members)} files. Unpack it and name the one to read.")
    return archive.open(members[0])


def open_gzip(file: IO[bytes], name: str) -> gzip.GzipFile:
    """Open a gzip file after measuring it, since the size that it states can't be trusted."""
    unpacked = gzip.GzipFile(fileobj=file, mode="rb")
    if (
        file.seek(0, io.SEEK_END) * 1032 > limits.UNPACKED_BYTES
    ):  # Deflate shrinks by 1032 to 1 at best.
        file.seek(0)
        while unpacked.read(BLOCK_BYTES):
            if unpacked.tell() > limits.UNPACKED_BYTES:
                raise too_big(name)
        unpacked = gzip.GzipFile(fileobj=file, mode="rb")
    file.seek(0)
    return unpacked


def _wide_encoding(head: bytes) -> str | None:
    for mark, encoding in WIDE_ENCODINGS.items():
        if head.startswith(mark):
            return encoding
    even, odd = head[0:400:2], head[1:400:2]
    if odd.count(0) > len(odd) * 0.7 and 0 not in even:
        return "utf-16-le"
    return "utf-16-be" if even.count(0) > len(even) * 0.7 and 0 not in odd else None


@cache
def _characters(encoding: str) -> str:
    return "".join(bytes([byte]).decode(encoding, "ignore") or chr(byte) for byte in range(256))


def _decode(data: bytes) -> str:
    """Decode UTF-8, or else the old encoding that reads most like Spanish, or a mix of the two."""
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        pass
    sample = data.translate(None, bytes(range(128)))[:20_000]

    def likeness(encoding: str) -> int:
        # Windows-1252's curly quotes and dashes are accented letters in the other two.
        marks = SPANISH_MARKS + ("ÁÉÍÓÚ“”‘’–—…\xa0" if encoding == "cp1252" else "")
        return sum(sample.count(mark.encode(encoding)) for mark in marks)

    mixed = re.search(b"\xc3[\x80-\xbf]|\xe2\x80", sample)
    table = _characters("cp1252" if mixed else max(LEGACY_ENCODINGS, key=likeness))
    if mixed:
        return re.sub(
            "[\udc80-\udcff]",
            lambda byte: table[ord(byte[0]) & 255],
            data.decode("utf-8", "surrogateescape"),
        )
    return codecs.charmap_decode(data, "strict", table)[0]


def _tidy(text: str) -> str:
    if "Ã" in text or "Â" in text:
        table = _characters("cp1252")
        text = DOUBLE_ENCODED.sub(
            lambda pair: bytes(
                ord(c) if ord(c) < 256 else table.index(c) for c in pair[0]
            ).decode(),
            text,
        )
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\ufeff", "").replace("\x1a", "")


def _narrow_chunks(file: IO[bytes] | gzip.GzipFile, name: str, head: bytes) -> Iterator[bytes]:
    """Yield the file's bytes, with UTF-16 and UTF-32 recoded as UTF-8."""
    chunk = head + file.read(BLOCK_BYTES)
    for magic, kind in NOT_TEXT.items():
        if chunk.startswith(magic):
            raise InputError(f"{name} is {kind}. Save it as xlsx, CSV or plain text.")
    wide = _wide_encoding(chunk)
    decoder = codecs.getincrementaldecoder(wide)() if wide else None
    try:
        while chunk:
            yield decoder.decode(chunk).encode() if decoder else chunk
            chunk = file.read(BLOCK_BYTES)
        if decoder:
            decoder.decode(b"", final=True)
    except UnicodeError:
        raise InputError(
            f"{name} starts as {wide} text but is damaged or cut short. Save it again as UTF-8."
        ) from None


def text_blocks(
    file: IO[bytes] | gzip.GzipFile, name: str, head: bytes = b""
) -> Iterator[tuple[int, str]]:
    """Yield (first line's number, whole lines of text). `head` is what was already read from the file."""
    line, rest = 1, b""
    chunks = _narrow_chunks(file, name, head)
    chunk = next(chunks, None)
    while chunk is not None:
        data, chunk = rest + chunk, next(chunks, None)
        # A final CR may be half of a CRLF, so it waits for the next chunk.
        cut = (
            len(data) if chunk is None else (data.rfind(b"\n") + 1 or data.rfind(b"\r", 0, -1) + 1)
        )
        text, rest = _tidy(_decode(data[:cut].rstrip(b"\0"))), data[cut:]
        if "\0" in text or b"\0" in rest.rstrip(b"\0"):
            line += text.count("\n", 0, text.find("\0"))
            raise InputError(
                f"{name}, line {line}: this is binary data, not text. Save it as CSV or plain text."
            )
        if len(rest) > limits.LINE_BYTES:
            raise InputError(
                f"{name}, line {line}: the line is over the limit of 16 MiB. Put one item on a line."
            )
        if text:
            yield line, text
            line += text.count("\n")
