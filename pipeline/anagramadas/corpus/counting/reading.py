"""Find the text in a file: prose, markup or a data set's column, packed or not."""

import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from typing import IO, Literal

import polars as pl

from anagramadas.base.errors import InputError, SystemFailure
from anagramadas.base.files import endings
from anagramadas.corpus.counting import markup
from anagramadas.corpus.counting.cutting import passages, without_boilerplate
from anagramadas.corpus.counting.listing import is_litter
from anagramadas.tables.batch import Batch, Problems
from anagramadas.tables.headings import TEXT_HEADINGS
from anagramadas.tables.read import documents, json
from anagramadas.tables.read.archives import ARCHIVE_ERRORS, unzipped
from anagramadas.tables.read.documents import reporting_damage
from anagramadas.tables.read.encoding import Decoding
from anagramadas.tables.read.headers import header_by_number
from anagramadas.tables.read.reader import read_columns, rows_under

NOTES = pl.Schema({"kind": pl.String, "file": pl.String, "text": pl.String})
UNUSABLE = "unusable"
"""The file's content can't be counted."""
UNREACHABLE = "unreachable"
"""The system would not give the file. It may the next time."""
BAD_ROW = "bad row"
NOTICE = "notice"
ENCODING = "encoding"

OPENING_BYTES = 4096
MAX_BAD_ROWS_TOLD = 20


class Notes:
    def __init__(self) -> None:
        self._rows: list[tuple[str, str, str]] = []

    def add(self, kind: str, file: str, text: str) -> None:
        # A file's name may hold bytes that are no text.
        file, text = (each.encode(errors="replace").decode() for each in (file, text))
        self._rows.append((kind, file, text))

    def add_encoding(self, file: str, encoding: str) -> None:
        self.add(ENCODING, file, encoding)

    @contextmanager
    def going_on_without(self, file: str) -> Iterator[None]:
        """Note why a file can't be read, in place of raising."""
        try:
            with reporting_damage(file, ARCHIVE_ERRORS):
                yield
        except InputError as error:
            self.add(UNUSABLE, file, str(error))
        except OSError as error:
            cause = error.strerror or type(error).__name__
            fix = "Check the file's name and permissions"
            self.add(UNREACHABLE, file, f"{file} can't be read: {cause}. {fix}.")
        except SystemFailure as error:
            self.add(UNREACHABLE, file, str(error))

    def table(self) -> pl.DataFrame:
        return pl.DataFrame(self._rows, NOTES, orient="row")


@dataclass(frozen=True)
class Prose:
    """One document."""

    name: str
    passages: Iterator[bytes]


@dataclass(frozen=True)
class Rows:
    """A data set, in which each row is a document."""

    name: str
    batches: Iterator[list[bytes]]


def text_format(utf8: bytes, name: str) -> Literal["markup", "table", "prose"]:
    opening = utf8[:OPENING_BYTES].decode(errors="ignore")
    if documents.is_markup(opening) or endings(name) & documents.PAGE_ENDINGS:
        return "markup"
    if json.is_json(opening, name) or endings(name) & documents.TABLE_ENDINGS:
        return "table"
    return "prose"


@dataclass(frozen=True, kw_only=True)
class Reader:
    column: str | None
    encoding: str | None
    notes: Notes

    def contents(self, file: IO[bytes], name: str) -> Iterator[Prose | Rows]:
        """Yield what a file holds. Each must be read before the next is asked for."""
        match documents.binary_format(file):
            case "gzip":
                yield from self.contents(unzipped(file), name)
            case "zip":
                yield from self._in_zip(file, name)
            case "table":
                yield Rows(name, self._rows(file, name))
            case _:
                yield self._in_text(file, name)

    def _in_text(self, file: IO[bytes], name: str) -> Prose | Rows:
        later_chunks = Decoding(name, self.encoding, self.notes.add_encoding).utf8(file)
        opening = next(later_chunks, b"")
        chunks = chain([opening], later_chunks)
        match text_format(opening, name):
            case "table":
                return Rows(name, self._rows(file, name))
            case "markup":
                markup.require_html(opening[:OPENING_BYTES], name)
                return Prose(name, passages(markup.html_text(chunks), name))
            case _:
                return Prose(name, passages(chunks, name))

    def _in_zip(self, file: IO[bytes], name: str) -> Iterator[Prose | Rows]:
        archive = zipfile.ZipFile(file)
        if documents.is_epub(archive):
            yield Prose(name, passages(markup.epub_text(archive, name), name))
        elif documents.is_office_file(archive):
            yield Rows(name, self._rows(file, name))
        else:
            for member in archive.infolist():
                if member.is_dir() or is_litter(member.filename):
                    continue
                member_name = f"{name}/{member.filename}"
                with self.notes.going_on_without(member_name), archive.open(member) as packed:
                    yield from self.contents(packed, member_name)

    def _text_column(self, document: documents.Document) -> Iterator[pl.DataFrame]:
        if self.column and self.column.isdecimal():
            return rows_under(document, header_by_number(document, "text", int(self.column)))
        return read_columns(document, TEXT_HEADINGS, self.column)

    def _rows(self, file: IO[bytes], name: str) -> Iterator[list[bytes]]:
        def report(message: str) -> None:
            if problems.bad_rows <= MAX_BAD_ROWS_TOLD:
                self.notes.add(BAD_ROW, name, message)

        problems = Problems(f"{name}, line", report)
        file.seek(0)
        document = documents.document_in(file, name, self.encoding)
        empty_rows = 0
        for rows in Batch(self._text_column(document), problems):
            empty_rows += int((rows["text"] == "").sum())
            yield [without_boilerplate(text) for text in rows["text"].cast(pl.Binary)]
        if empty_rows:
            share = f"{empty_rows:,} of its {problems.rows_read:,} rows"
            self.notes.add(NOTICE, name, f"{name}: the column of text is empty in {share}.")
        if problems.bad_rows > MAX_BAD_ROWS_TOLD:
            self.notes.add(BAD_ROW, name, f"{name}: in all, {problems.summary()}")
