"""Detect a file's format from its first bytes, a zip's members, or how its text opens."""

import re
import zipfile
from typing import IO, Literal

from anagramadas.base.files import endings
from anagramadas.tables.read import json

BinaryFormat = Literal["gzip", "zip", "parquet", "xls", "PDF", "RTF", "bzip2", "xz", "zstd"]
MAGIC: dict[bytes, BinaryFormat] = {
    b"\x1f\x8b": "gzip",
    b"PK\x03\x04": "zip",
    b"PK\x05\x06": "zip",  # An empty one
    b"PAR1": "parquet",
    b"\xd0\xcf\x11\xe0": "xls",
    # These are known only so that they can be refused by name.
    b"%PDF-": "PDF",
    b"{\\rtf": "RTF",
    **{b"BZh%d1" % level: "bzip2" for level in range(1, 10)},
    b"\xfd7zXZ": "xz",
    b"\x28\xb5\x2f\xfd": "zstd",
}
MAGIC_BYTES = max(map(len, MAGIC))

EPUB_INDEX = "META-INF/container.xml"
OFFICE_MEMBERS = {"mimetype", "[Content_Types].xml"}

# A first tag, or a comment that is followed by one or outlasts the opening
MARKUP_START = re.compile(
    r"(?is)\ufeff?\s*<(!doctype html|\?xml|(html|head|body|meta|svg)\b|!--((?!-->).)*(-->\s*<|\Z))"
)
# WebVTT, ASS or SSA, or SRT's first number and time
SUBTITLES_START = re.compile(r"\ufeff?\s*(WEBVTT|\[Script Info\]|\d+\s+\d+:\d\d:[\d,.]+ *-->)")
SUBTITLE_ENDINGS = (".srt", ".vtt", ".ass", ".ssa")
TABLE_ENDINGS = {".csv", ".tsv"}
PAGE_ENDINGS = {".html", ".htm", ".xhtml"}


def binary_format(magic: bytes) -> BinaryFormat | None:
    """Return the format of a file that starts with these bytes, or None if it may be text."""
    return next((name for start, name in MAGIC.items() if magic.startswith(start)), None)


def magic_of(file: IO[bytes]) -> bytes:
    """Read a file's first bytes, and go back to its start."""
    magic = file.read(MAGIC_BYTES)
    file.seek(0)
    return magic


def zip_format(archive: zipfile.ZipFile) -> Literal["epub", "office", "files"]:
    members = archive.namelist()
    if EPUB_INDEX in members:
        return "epub"
    return "files" if OFFICE_MEMBERS.isdisjoint(members) else "office"


def is_markup(opening: str) -> bool:
    return bool(MARKUP_START.match(opening))


def text_format(opening: str, name: str) -> Literal["markup", "subtitles", "table", "plain"]:
    is_named_so = name.lower().removesuffix(".gz").endswith(SUBTITLE_ENDINGS)
    if is_named_so or SUBTITLES_START.match(opening):
        return "subtitles"
    if is_markup(opening) or endings(name) & PAGE_ENDINGS:
        return "markup"
    if json.is_json(opening, name) or endings(name) & TABLE_ENDINGS:
        return "table"
    return "plain"
