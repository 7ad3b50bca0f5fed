"""Find the text in a file, and note what can't be read.

The text may be prose, markup, subtitles or a data set's column, packed or not. A shard's notes are
stored with its counts, so that a resumed count reports them too.
"""

import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from typing import IO

import polars as pl

from anagramadas.base.errors import InputError, SystemFailure
from anagramadas.base.files import is_url
from anagramadas.base.notices import BadRow, warn
from anagramadas.corpus.counting import markup
from anagramadas.corpus.counting.cutting import GUTENBERG, passages, without_boilerplate
from anagramadas.corpus.counting.data_sets import text_frames
from anagramadas.corpus.counting.epub import epub_text
from anagramadas.corpus.counting.listing import is_litter
from anagramadas.corpus.counting.subtitles import spoken_text
from anagramadas.letters.columns import rewrite
from anagramadas.tables.batch import Batch, Problems
from anagramadas.tables.read.archives import ARCHIVE_ERRORS, unreadable, unzipped
from anagramadas.tables.read.documents import damaged, reporting_damage
from anagramadas.tables.read.encoding import Decoding
from anagramadas.tables.read.formats import binary_format, magic_of, text_format, zip_format

NOTES = pl.Schema(
    {
        "kind": pl.String,
        "file": pl.String,
        "text": pl.String,
        # For a bad row
        "line": pl.Int64,
        "row": pl.String,
        "cause": pl.String,
    }
)
UNUSABLE = "unusable"
"""The file's content can't be counted."""
UNREACHABLE = "unreachable"
"""The system would not give the file. It may the next time."""
BAD_ROW = "bad row"
NOTICE = "notice"
ENCODING = "encoding"

OPENING_BYTES = 4096
MAX_BAD_ROWS_SHOWN = 20
MAX_BAD_ROWS_NOTED = 100_000


class Notes:
    def __init__(self) -> None:
        self._rows: list[dict[str, object]] = []

    def add(self, kind: str, file: str, text: str, **more: object) -> None:
        # A file's name may hold bytes that are no text.
        file, text = (each.encode(errors="replace").decode() for each in (file, text))
        self._rows.append({"kind": kind, "file": file, "text": text, **more})

    def add_encoding(self, file: str, encoding: str) -> None:
        self.add(ENCODING, file, encoding)

    @contextmanager
    def going_on_without(self, file: str) -> Iterator[None]:
        """Note why a file can't be read, instead of raising."""
        try:
            with reporting_damage(file, ARCHIVE_ERRORS):
                yield
        except InputError as error:
            self.add(UNUSABLE, file, str(error))
        except OSError as error:
            self.add(UNREACHABLE, file, str(unreadable(file, error)))
        except SystemFailure as error:
            self.add(UNREACHABLE, file, str(error))
        except MemoryError:
            raise
        except Exception as error:  # Damage can raise any type, and so can a store's library.
            self.add(UNREACHABLE if is_url(file) else UNUSABLE, file, str(damaged(file, error)))

    def table(self) -> pl.DataFrame:
        return pl.DataFrame(self._rows, NOTES)


@dataclass(frozen=True)
class Prose:
    """One document."""

    name: str
    passages: Iterator[bytes]


@dataclass(frozen=True)
class Rows:
    """A data set, in which each row is a document."""

    name: str
    batches: Iterator[pl.Series]


def _books_alone(texts: pl.Series) -> pl.Series:
    return pl.Series([without_boilerplate(text.encode()).decode() for text in texts])


@dataclass(frozen=True, kw_only=True)
class Reader:
    column: str | None
    encoding: str | None
    notes: Notes

    def contents(self, file: IO[bytes], name: str) -> Iterator[Prose | Rows]:
        """Yield what a file holds. Each must be read before the next is asked for."""
        match binary_format(magic_of(file)):
            case "gzip":
                yield from self.contents(unzipped(file), name)
            case "zip":
                yield from self._in_zip(file, name)
            case None:
                yield self._in_text(file, name)
            case _:  # The reader of tables reads it, or says why it can't.
                yield Rows(name, self._rows(file, name))

    def _in_text(self, file: IO[bytes], name: str) -> Prose | Rows:
        later_chunks = Decoding(name, self.encoding, self.notes.add_encoding).utf8(file)
        opening = next(later_chunks, b"")
        chunks = chain([opening], later_chunks)
        match text_format(opening[:OPENING_BYTES].decode(errors="ignore"), name):
            case "table":
                return Rows(name, self._rows(file, name))
            case "subtitles":
                return Prose(name, passages(spoken_text(chunks, name), name))
            case "markup":
                markup.require_html(opening[:OPENING_BYTES], name)
                return Prose(name, passages(markup.html_text(chunks), name))
            case _:
                return Prose(name, passages(chunks, name))

    def _in_zip(self, file: IO[bytes], name: str) -> Iterator[Prose | Rows]:
        archive = zipfile.ZipFile(file)
        if zip_format(archive) == "epub":
            yield Prose(name, passages(epub_text(archive, name), name))
        elif zip_format(archive) == "office":
            yield Rows(name, self._rows(file, name))
        else:
            for member in archive.infolist():
                if member.is_dir() or is_litter(member.filename):
                    continue
                member_name = f"{name}/{member.filename}"
                with self.notes.going_on_without(member_name), archive.open(member) as packed:
                    yield from self.contents(packed, member_name)

    def _rows(self, file: IO[bytes], name: str) -> Iterator[pl.Series]:
        def report(row: BadRow) -> None:
            if problems.bad_rows <= MAX_BAD_ROWS_NOTED:
                self.notes.add(
                    BAD_ROW, name, row.message, line=row.line, row=row.text, cause=row.cause
                )

        problems = Problems(report, file=name)
        empty_rows = 0
        for rows in Batch(text_frames(file, name, self.column, self.encoding), problems):
            empty_rows += int((rows["text"] == "").sum())
            yield rewrite(rows["text"], GUTENBERG.decode(), _books_alone)
        if empty_rows:
            warn(
                "{file}: the column of text is empty in {empty:,} of its {total:,} rows.",
                file=name,
                empty=empty_rows,
                total=problems.rows_read,
            )
        if problems.bad_rows > MAX_BAD_ROWS_SHOWN:
            warn(
                "{file}: in all, {count:,} rows could not be used.",
                file=name,
                count=problems.bad_rows,
            )
