"""Read a topic's words as a teacher types them. Whatever has to be guessed is said in a notice."""

import re
from collections.abc import Iterator
from unicodedata import normalize

import polars as pl

from anagramadas.base.files import PathOrText
from anagramadas.base.messages import _
from anagramadas.base.notices import notify, warn
from anagramadas.tables.batch import Batch, Problems, usable_queries
from anagramadas.tables.headings import WORD_HEADINGS
from anagramadas.tables.read.delimited import WHOLE_LINE
from anagramadas.tables.read.documents import Document, open_document
from anagramadas.tables.read.grids import PADDING
from anagramadas.tables.read.headers import Header, find_header, implied_header
from anagramadas.tables.read.reader import COMMENT, rows_under

HEADINGS = {"query": WORD_HEADINGS}
TITLE = r"[^:,;\t]*:"
NUMBER_OR_BULLET = r"([\W\dºª_]|[a-zA-Z]\))*"
ASIDE = r"\([^()]*\)"
BETWEEN_WORDS = r"[,;/\t\n]| (?:[-–—ye]|\d+[.)]) "
NO_PART_OF_A_WORD = r"(?i)^(el|la|los|las|un|una) |^etc\W*$|\W+$"


def _header(document: Document) -> Header | None:
    """Find a table's header. The list `color, forma, tamaño` is told from one by its spaces."""
    header = find_header(document, HEADINGS)
    if header is None or not document.is_text:
        return header
    lines = dict(document.rows(WHOLE_LINE))
    heads_the_first_column = header.places["query"] == 0 and len(lines) > 1
    return header if heads_the_first_column or ", " not in lines[header.line][0] else None


def _column(document: Document, header: Header) -> list[pl.DataFrame]:
    if sum(map(bool, header.names)) > 1:
        heading = header.names[header.places["query"]]
        warn("{file}: only the column {heading!r} is read.", file=document.name, heading=heading)
    return list(rows_under(document, header))


def _bullet(text: str) -> str:
    """Return whatever stands before a text's first word, such as `1.`, `a)`, a dash or a quote."""
    found = re.match(NUMBER_OR_BULLET, text)
    return found[0] if found else ""


def _lines(document: Document, problems: Problems) -> Iterator[tuple[int, str]]:
    """Yield each line without its title and its asides, and name those."""
    view = WHOLE_LINE if document.is_text else document.first_filled_view()
    # Composed, an accent is part of its letter, and is not taken for a mark after the word.
    filled = [(line, normalize("NFC", text.strip(PADDING))) for line, text in document.lines(view)]
    lines = [(line, text) for line, text in filled if text and not re.match(COMMENT, text)]
    is_listed = [bool(_bullet(text)) for _line, text in lines]
    has_a_title_line = len(lines) > 2 and not is_listed[0] and all(is_listed[1:])
    for place, (line, text) in enumerate(lines):
        skipped = ".+" if has_a_title_line and place == 0 else f"^{TITLE}|{ASIDE}"
        for part in re.findall(skipped, text):
            notify(problems.located(line, _("{text!r} is not taken as a word.", text=part)))
        yield line, re.sub(skipped, "", text)


def _entries(document: Document, problems: Problems) -> Iterator[tuple[int, str]]:
    for line, text in _lines(document, problems):
        for place, entry in enumerate(re.split(BETWEEN_WORDS, text)):
            if place > 0 and entry.strip().isdigit():
                yield line, entry  # It will be refused: this is a table, with unknown headings.
            elif word := re.sub(NO_PART_OF_A_WORD, "", entry.removeprefix(_bullet(entry))):
                yield line, word


def _typed_words(document: Document, problems: Problems) -> pl.DataFrame:
    entries = list(_entries(document, problems))
    if len(entries) == 1:  # Among other entries, oso polar is one. Alone, it is a list on a line.
        ((line, text),) = entries
        entries = [(line, word) for word in text.split()]
    return pl.DataFrame(entries, {"line": pl.Int64, "query": pl.String}, orient="row")


def read_topic(path: PathOrText, encoding: str | None) -> list[str]:
    """Read a list of words, or a table's column of them. Anything else in it is an error."""
    with open_document(path, encoding=encoding) as document:
        problems = Problems(file=document.name)
        header = _header(document)
        if header is None and document.kind == "typed":  # Its first row can only be its headings.
            header = implied_header(document, HEADINGS)
        frames = _column(document, header) if header else [_typed_words(document, problems)]
    batch = Batch(frames, problems)
    words = [word for rows in batch for word in usable_queries(rows, problems)["query"]]
    if phrases := [word for word in words if len(word.split()) > 1]:
        warn(
            "Each of these is hidden as one word: {phrases}. Put commas between separate words.",
            phrases=", ".join(map(repr, phrases)),
        )
    return words
