"""Cut a list's lines into *entries*: the words or expressions, without bullets or separators."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import polars as pl

from anagramadas.base.messages import N_
from anagramadas.tables.formulas import is_formula_error, unguard
from anagramadas.tables.read.delimited import WHOLE_LINE
from anagramadas.tables.read.documents import Document
from anagramadas.tables.read.grids import PADDING

ENTRIES = pl.Schema({"line": pl.Int64, "text": pl.String, "reason": pl.String})
IS_A_COMMENT = N_("a comment")
IS_AN_ASIDE = N_("a title or an aside")
TEXT = pl.col("text")

# A note, or the line with which Excel states its delimiter.
COMMENT = "^(#|sep=.?$)"
SEPARATOR = r"[,;\t\n]|\s\d+[.)]\s"
ASIDE = r"(?<=\w)\s*\([^()]*\)"
# The end of `perro, gato y león`, and of `perro, gato, etc.`
LAST_BUT_ONE = r"(, \w+) [ye] (?=[^,]+$)"
CLOSING = r"[,;]\s*etc\W*$|\.$"
QUOTED = """^["«“‘](.+)["»”’]$"""
# Word's own bullet is a private character. U+FFFD is a letter that was lost, and no picture.
PICTURE = r"[•‣⁃·\p{So}\p{Co}\x{fe0f}\x{200d}--\x{fffd}]+"
BULLET = rf"^(?:[\p{{Pd}}*+>]\s|\d+[.)ºª°]+-?|\d+\s?-\s|[a-zA-Z]\)|{PICTURE})\s*"
# Alone, -ista is an affix and 2 de mayo a date. They are bulleted only if most lines are.
ANY_BULLET = rf"{BULLET}|^(?:[\p{{Pd}}*+>]|\d+[\s,;])\s*"


def is_comment(text: pl.Expr) -> pl.Expr:
    return text.str.contains(COMMENT) & ~is_formula_error(text)


def are_bulleted(lines: list[str]) -> list[bool]:
    return pl.Series(lines, dtype=pl.String).str.contains(ANY_BULLET).to_list()


def pieces_of(line: str) -> Iterator[tuple[str, str | None]]:
    """Yield a line's pieces, each with a reason if it is no entry."""
    for aside in re.findall(ASIDE, line):
        yield aside, IS_AN_ASIDE
    line = re.sub(ASIDE, "", line)
    has_several = bool(re.search(SEPARATOR, line))
    if has_several:
        line = re.sub(LAST_BUT_ONE, r"\1,", re.sub(CLOSING, "", line))
    for piece in re.split(SEPARATOR, line):
        before, colon, after = piece.partition(":")
        if not colon:
            yield piece, None
        elif has_several or not after.strip():  # Animales: perro, gato
            yield from [(before + colon, IS_AN_ASIDE), (after, None)]
        else:  # perro: animal que ladra
            yield from [(before, None), (after, IS_AN_ASIDE)]


@dataclass(frozen=True, kw_only=True)
class PlainList:
    """A list with no columns, in which every cell and every piece of a line counts."""

    view: str
    line: int
    """That of its heading, or 0."""
    title_line: int | None
    bullet: str
    is_text: bool

    @classmethod
    def of(cls, document: Document, view: str, line: int = 0, has_a_title: bool = False) -> Self:
        """Take the bullets from the first lines. A line above a bulleted list is its title."""
        rows = [(number, "\t".join(cells).strip()) for number, cells in document.rows(view)]
        rows = [row for row in rows if row[0] > line and not re.match(COMMENT, row[1])]
        bulleted = are_bulleted([text for _, text in rows])
        has_a_title |= len(rows) > 2 and not bulleted[0] and all(bulleted[1:])
        return cls(
            view=WHOLE_LINE if document.is_text else view,
            line=line,
            title_line=rows[0][0] if has_a_title else None,
            bullet=ANY_BULLET if 2 * sum(bulleted) > len(rows) else BULLET,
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
        pieces = [(line, *piece) for line, text in to_cut.iter_rows() for piece in pieces_of(text)]
        cut = pl.DataFrame(pieces, ENTRIES, orient="row").with_columns(text=self._unbulleted())
        entries = pl.concat([lines.filter(~is_cut), cut])
        return entries.with_columns(TEXT.str.replace(QUOTED, "${1}"))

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
