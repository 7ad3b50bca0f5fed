"""Tell running text, whose words must be counted, from a list."""

import re
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import IO

from anagramadas.base.errors import InputError
from anagramadas.base.files import StrPath, endings, is_glob, is_url
from anagramadas.corpus.counting.cutting import GUTENBERG_MARK
from anagramadas.corpus.sources.word_lists import is_glossary
from anagramadas.tables.headings import TEXT_HEADINGS, heading_key, is_form_heading
from anagramadas.tables.read import archives, formats
from anagramadas.tables.read.documents import Document
from anagramadas.tables.read.encoding import Decoding
from anagramadas.tables.read.headers import find_header
from anagramadas.tables.read.lists.entries import pieces_of

MIN_WORDS_IN_A_SENTENCE = 4
# A tab; or a delimiter after the first word, after a quoted cell, or round a number
TABLE_ROW = re.compile(r'\S\t|^[^ ]*[,;|]\S|^"[^"]*"[,;|]\S|[,;|] ?\d+ ?([,;|]|$)')
FORM_AND_COUNT = re.compile(rb"[\d\s.,;]*[^\d\s,;]+[\s,;]+\d[\d\s.,;]*$")
WORD = re.compile(r"[^\W\d_]\S*")
LINE_NUMBER = re.compile(r"^\d+\t")
HEADWORD = re.compile(r"\w+( \w+)?: ")
DEFINITION = re.compile(r"\S+[,;] ")


def _is_prose(texts: list[str]) -> bool:
    """Tell whether sentences are common among these texts, and commoner than lone words."""
    lengths = [len(WORD.findall(text[:200])) for text in texts]
    # A line of verse may be short, but it often ends in a mark.
    sentences = sum(
        length >= MIN_WORDS_IN_A_SENTENCE or (length > 1 and text.endswith(tuple(".,;:!?")))
        for length, text in zip(lengths, texts, strict=True)
    )
    return sentences > lengths.count(1) and 3 * sentences >= len(texts)


def _have_headwords(lines: list[str]) -> bool:
    """Tell a glossary (`Perro: animal que ladra`) from a dialogue, which has few speakers."""
    headwords = {match[0] for match in map(HEADWORD.match, lines) if match}
    could_be_speakers = len(headwords) <= 2 and not all(map(str.islower, headwords))
    return 4 * len(headwords) >= 3 * len(lines) and not could_be_speakers


def _are_entries(lines: list[str]) -> bool:
    """Tell whether lines list words, or are table rows or definitions, however long they are."""
    entries = [piece for line in lines for piece, reason in pieces_of(line) if reason is None]
    lengths = [len(WORD.findall(entry)) for entry in entries]
    if lengths.count(1) > 2 * sum(length > 1 for length in lengths):
        return True
    if len(lines) < 2:
        return False
    table_rows = [line for line in lines if TABLE_ROW.search(line)]
    are_definitions = (
        all(map(DEFINITION.match, lines[1:])) or _have_headwords(lines) or is_glossary(lines)
    )
    return are_definitions or 2 * len(table_rows) > len(lines)


def _opens_as_prose(opening: str) -> bool:
    lines = [LINE_NUMBER.sub("", line).strip() for line in opening.splitlines()]
    lines = [line for line in lines if line and not line.startswith("#")]
    return _is_prose(lines) and not _are_entries(lines)


def _opening(file: IO[bytes], name: str, encoding: str | None) -> bytes:
    return next(Decoding(name, encoding, on_detected=lambda *_: None).utf8(file), b"")


def _holds_prose(file: IO[bytes], name: str, encoding: str | None) -> bool:
    kind = formats.binary_format(formats.magic_of(file))
    if kind == "gzip":
        return _holds_prose(archives.unzipped(file), name, encoding)
    if kind == "zip":
        archive = zipfile.ZipFile(file)
        if formats.zip_format(archive) != "files" or not archive.infolist():
            return formats.zip_format(archive) == "epub"
        largest = max(archive.infolist(), key=lambda member: member.file_size)
        return _holds_prose(archive.open(largest), largest.filename, encoding)
    if kind is not None:
        return False
    # By its ending only: a web page under another name is a download that failed.
    if endings(name) & formats.PAGE_ENDINGS:
        return True

    sample = _opening(file, name, encoding)
    opening = sample.decode(errors="ignore")
    text_format = formats.text_format(opening, name)
    if text_format != "plain":
        return text_format == "subtitles"
    return bool(GUTENBERG_MARK.search(sample)) or _opens_as_prose(opening)


def is_running_text(path: StrPath, encoding: str | None) -> bool:
    """Tell whether a source is a folder, glob, URL or book. An unreadable file gives False."""
    if Path(path).is_dir() or is_url(path) or is_glob(path):
        return True
    if Path(path).is_file():
        damage = (InputError, OSError, ValueError, *archives.ARCHIVE_ERRORS)
        with suppress(*damage), Path(path).open("rb") as file:
            return _holds_prose(file, str(path), encoding)
    return False


def is_frequency_list(path: StrPath, encoding: str | None) -> bool:
    """Tell whether most lines hold a number and hardly a word."""
    with suppress(InputError, OSError), Path(path).open("rb") as file:
        lines = _opening(file, str(path), encoding).splitlines()
        return 2 * sum(bool(FORM_AND_COUNT.match(line)) for line in lines) > len(lines)
    return False


def is_data_set(document: Document, column: str | None) -> bool:
    """Tell whether a table holds running text, in the named column or in a usual one."""
    headings = {"text": [heading_key(column)]} if column else TEXT_HEADINGS
    header = find_header(document, headings)
    if header is None:
        return False
    place = header.places["text"]
    # A list of words may give an example sentence for each.
    if not column and any(map(is_form_heading, header.names[:place] + header.names[place + 1 :])):
        return False
    rows = [cells for line, cells in document.rows(header.view) if line > header.line]
    return _is_prose([cells[place] for cells in rows if place < len(cells)])
