"""Cut a list's lines into *entries*: the words or expressions, without bullets or separators."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import starmap
from typing import Self

import polars as pl

from anagramadas.base.messages import N_, shortened
from anagramadas.base.notices import warn
from anagramadas.tables.formulas import is_formula_error, unguard
from anagramadas.tables.read.documents import Document
from anagramadas.tables.read.grids import PADDING

ENTRIES = pl.Schema({"line": pl.Int64, "text": pl.String, "reason": pl.String})
IS_A_COMMENT = N_("a comment")
IS_AN_ASIDE = N_("a title or an aside")
TEXT = pl.col("text")

# A note, Markdown's fence, or the line with which Excel states its delimiter.
COMMENT = "^(#|```|sep=.?$)"
SEPARATOR = r"[,;\t\n]|\s\d+[.)]\s|\b {3,}"
ASIDE = r"(?<=\w)\s*\([^()]*\)"
ELLIPSIS = r"\.{3,}|…"
# The end of `perro, gato y león`, and of `perro, gato, etc.`
LAST_BUT_ONE = r"([,:] \w+) [ye] (?=[^,]+$)"
CLOSING = rf"[,;]\s*(etc\W*|{ELLIPSIS})$|(?<!\.)\.$"
TRAILING_ELLIPSIS = rf"(\pL) ?({ELLIPSIS})$"
# A dictionary gives only the end of a feminine: abogado, da
WITH_AN_ENDING = r"(\w{2,30}?(\w{1,3}?)[oe]?), (\2a)"
QUOTED = """^["«“‘](.+)["»”’]$"""
# Word's own bullets are a private character and an o. U+FFFD is a lost letter, and no picture.
PICTURE = r"[•‣⁃·\p{So}\p{Co}\x{fe0f}\x{200d}--\x{fffd}]+"
BULLET = rf"^(?:[\p{{Pd}}*+>]\s|\d+[.)ºª°]+-?|\d+\s?-\s|[a-zA-Z]\)|o\t|{PICTURE})\s*"
# Alone, -ista is an affix and 2 de mayo a date. They are bulleted only if most lines are.
ANY_BULLET = rf"{BULLET}|^(?:[\p{{Pd}}*+>]|\d+[\s,;]|[IVX]+[.)]\s)\s*"


def is_comment(text: pl.Expr) -> pl.Expr:
    return text.str.contains(COMMENT) & ~is_formula_error(text)


def _are_bulleted(lines: list[str]) -> list[bool]:
    return pl.Series(lines, dtype=pl.String).str.contains(ANY_BULLET).to_list()


def _items(text: str) -> list[str]:
    return re.split(f"{SEPARATOR}| [ye] ", text.strip())


def _is_a_definition(before: str, after: str) -> bool:
    """Tell `perro: animal que ladra` and `perro: dog` from `Animales: perro, gato`."""
    first, *others = _items(after)
    return len(first.split()) > 2 or (before.islower() and len(others) < 2)


def has_definitions(lines: list[str]) -> bool:
    """Tell whether what follows a colon, in most lines that have one, defines the word before."""
    parts = [line.split(":", 1) for line in lines if ":" in line.rstrip(":")]
    # A title is followed by a list. If no line has one, as in `Perro: Dog`, this is a glossary.
    has_no_list = len(parts) > 1 and all(len(_items(after)) == 1 for _before, after in parts)
    return has_no_list or 2 * sum(starmap(_is_a_definition, parts)) > len(parts)


def pieces_of(line: str, has_definitions: bool = False) -> Iterator[tuple[str, str | None]]:
    """Yield a line's pieces, each with a reason if it is no entry."""
    asides = re.findall(ASIDE, line)
    line = re.sub(ASIDE, "", line)
    headword, _colon, definition = line.partition(":")
    if has_definitions and definition.strip():
        line = headword
        asides.append(definition)
    if with_an_ending := re.fullmatch(WITH_AN_ENDING, line):
        line, _stem_end, ending = with_an_ending.groups()
        asides.append(ending)
    yield from ((aside, IS_AN_ASIDE) for aside in asides)
    if re.search(f"{SEPARATOR}|:", line):
        line = re.sub(LAST_BUT_ONE, r"\1,", re.sub(CLOSING, "", line))
    for piece in re.split(SEPARATOR, line):
        title, colon, entry = piece.rpartition(":")
        if colon:
            yield title + colon, IS_AN_ASIDE
        yield entry, None


@dataclass(frozen=True, kw_only=True)
class PlainList:
    """A list with no columns, in which every cell and every piece of a line counts."""

    view: str
    line: int
    """That of its heading, or 0."""
    title_line: int | None
    bullet: str
    has_definitions: bool
    is_text: bool

    @classmethod
    def of(cls, document: Document, view: str, line: int = 0) -> Self:
        """Learn a list's habits from its first lines. A line above a bulleted list is its title."""
        rows = [(number, "\t".join(cells).strip()) for number, cells in document.rows(view)]
        rows = [row for row in rows if row[0] > line and not re.match(COMMENT, row[1])]
        texts = [text for _, text in rows]
        bulleted = _are_bulleted(texts)
        has_a_title = len(rows) > 2 and not bulleted[0] and all(bulleted[1:])
        return cls(
            view=view,
            line=line,
            title_line=rows[0][0] if has_a_title else None,
            bullet=ANY_BULLET if 2 * sum(bulleted) > len(rows) else BULLET,
            has_definitions=has_definitions(texts),
            is_text=document.is_text,
        )

    def _unbulleted(self) -> pl.Expr:
        """Strip an entry's bullet, unless it has nothing else."""
        text = TEXT.str.strip_chars(PADDING)
        bare = text.str.replace(self.bullet, "")
        return pl.when(bare != "", pl.col("reason").is_null()).then(bare).otherwise(text)

    def _in_marked_lines(self, lines: pl.DataFrame) -> pl.DataFrame:
        # Spreadsheets save unused columns as delimiters.
        text = (unguard(TEXT) if self.is_text else TEXT).str.strip_chars(",;" + PADDING)
        reason = (
            pl.when(is_comment(TEXT))
            .then(pl.lit(IS_A_COMMENT))
            .when(pl.col("line").eq_missing(self.title_line))
            .then(pl.lit(IS_AN_ASIDE))
        )
        lines = lines.with_columns(text=text).with_columns(reason=reason)
        lines = lines.with_columns(text=self._unbulleted())
        is_cut = (
            pl.col("reason").is_null()
            & TEXT.str.contains(f"{SEPARATOR}|[:(]")
            & ~is_formula_error(TEXT)
        )
        to_cut = lines.filter(is_cut).select("line", "text")
        pieces = [
            (line, *piece)
            for line, text in to_cut.iter_rows()
            for piece in pieces_of(text, self.has_definitions)
        ]
        cut = pl.DataFrame(pieces, ENTRIES, orient="row").with_columns(text=self._unbulleted())
        entries = pl.concat([lines.filter(~is_cut), cut])
        bare = TEXT.str.replace(TRAILING_ELLIPSIS, "${1}").str.replace(QUOTED, "${1}")
        return entries.with_columns(bare)

    def entries(self, grid: pl.DataFrame) -> pl.DataFrame:
        """Return `line, text, reason` for each piece of a grid. Only an entry has no reason."""
        text = pl.col("cells").list.first() if self.is_text else pl.col("cells").list.join("\t")
        under_the_heading = grid.lazy().filter(pl.col("line") > self.line)
        texts = under_the_heading.select("line", text=text, reason=pl.lit(None, pl.String))
        # Most lines are a bare word, and need none of the rules.
        is_marked = ~TEXT.str.contains(r"^\pL+$") | pl.col("line").eq_missing(self.title_line)
        lines = texts.with_columns(is_marked=is_marked).collect()
        if not lines["is_marked"].any():
            return lines.drop("is_marked")
        bare = lines.filter(is_marked=False).drop("is_marked")
        marked = self._in_marked_lines(lines.filter("is_marked").drop("is_marked"))
        return pl.concat([bare, marked.filter(TEXT != "")]).sort("line", maintain_order=True)


def single_words(entries: list[str]) -> list[str]:
    """Cut entries at their spaces too, for a list that was typed or pasted on one line."""
    pieces = [piece for entry in entries for piece in entry.split()]
    return [piece for piece in pieces if any(map(str.isalpha, piece))] or pieces


def warn_of_phrases(entries: Iterable[str], file: object) -> None:
    """Name the entries of several words, for a job that takes each as one."""
    if phrases := [entry for entry in entries if len(entry.split()) > 1]:
        warn(
            "{file}: each of these is taken as one word: {phrases}. "
            "Put commas between separate words.",
            file=file,
            phrases=shortened(", ".join(map(repr, phrases)), 300),
        )
