"""The words that a set's tiles can spell, with their index, staged beside the corpus."""

import importlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from anagramadas.base.cache import digest, load_staged, save_staged
from anagramadas.base.notices import log_progress
from anagramadas.base.threads import submit
from anagramadas.corpus.store import Corpus, kept_in_memory
from anagramadas.corpus.words import commonest_first
from anagramadas.moves.board import Word
from anagramadas.moves.generator.codes import (
    BLANK,
    LONGEST_LINE,
    NO_WORD,
    WORD,
    Index,
    Integers,
    empty_words,
)
from anagramadas.racks.tiles import TileSet
from anagramadas.racks.words import CODED, coded_words

STAGED_FORMAT = 1
MAX_LETTERS = 63  # A word's blanks are the bits of a signed number.
PARTS = [f"part_{number}" for number in range(WORD.itemsize // 8)]
"""A staged word of the index, as 64-bit numbers."""
LETTERS = pl.col("folded").str.len_chars()


@dataclass(frozen=True)
class Vocabulary:
    """`words` has `word, per_million`, in the order of the index."""

    words: pl.DataFrame
    ranks: Integers
    """For the same words. Rank 0 is the commonest."""
    index: Index

    def common(self, min_frequency: float | None) -> NDArray[np.bool_]:
        """Tell which words are used at least this often per million."""
        if not min_frequency:
            return np.ones(self.words.height, bool)
        return self.words["per_million"].fill_null(0).to_numpy() >= min_frequency

    def spelling(self, word: Word) -> str | None:
        """Return the word that a line of tiles spells, in capitals, or None if it is unplayable."""
        from anagramadas.moves.generator.index import find_word

        number = find_word(self.index, [code % BLANK for code in word.codes])
        return None if number == NO_WORD else str(self.words["word"][number])

    def unplayable(self, words: list[Word]) -> list[Word]:
        return [word for word in words if self.spelling(word) is None]


def _in_capitals() -> pl.Expr:
    """Spell a word with its accents, unless its characters aren't one for each letter (o'clock)."""
    capitals = pl.col("word").str.to_uppercase()
    is_letter_for_letter = capitals.str.len_chars() == LETTERS
    return (
        pl.when(is_letter_for_letter).then(capitals).otherwise(pl.col("folded").str.to_uppercase())
    )


def _build(corpus: Corpus, tiles: TileSet) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Return the two tables to stage: a row for each word, and one for each slot."""
    from anagramadas.moves.generator.index import build_index

    words = coded_words(corpus, tiles, LONGEST_LINE, all_forms=False)
    words = commonest_first(words.filter(pl.col("size") > 1, LETTERS <= MAX_LETTERS))
    numbered = CODED.str.replace_many(tiles.symbols, [*map(chr, range(len(tiles.faces)))])
    rows = words.select(numbered.str.pad_end(LONGEST_LINE, "\0").str.join("").cast(pl.Binary))
    padded = np.frombuffer(rows.item(), np.uint8).reshape(-1, LONGEST_LINE)
    index, order = build_index(padded, words["size"].to_numpy(writable=True))

    listed = words.select(_in_capitals(), "per_million").with_row_index("rank")[order]
    parts = pl.DataFrame(index.words.view(np.int64).reshape(-1, len(PARTS)), PARTS, orient="row")
    slots = pl.DataFrame({"marks": index.marks, "count": np.diff(index.firsts)})
    return listed.hstack(parts), slots


def _assemble(listed: pl.DataFrame, slots: pl.DataFrame) -> Vocabulary:
    words = empty_words(listed.height)
    parts = words.view(np.int64).reshape(-1, len(PARTS))
    for place, name in enumerate(PARTS):
        parts[:, place] = listed[name].to_numpy()
    firsts = np.zeros(slots.height + 1, np.uint32)
    firsts[1:] = slots["count"].cum_sum().to_numpy()
    index = Index(words, slots["marks"].to_numpy(writable=True), firsts)
    ranks = listed["rank"].to_numpy(writable=True)
    return Vocabulary(listed.select("word", "per_million").rechunk(), ranks, index)


def _paths(corpus: Corpus, tiles: TileSet) -> tuple[Path, Path]:
    name = f"moves{STAGED_FORMAT}-{corpus.fingerprint}-{digest(tiles.faces)}"
    stem = corpus.path / "staged" / name
    return stem.with_suffix(".words"), stem.with_suffix(".slots")


@kept_in_memory
def vocabulary_for(corpus: Corpus, tiles: TileSet) -> Vocabulary:
    """Load the indexed words. The first time, index them and stage them in the corpus's folder."""
    files = _paths(corpus, tiles)

    def load() -> Vocabulary | None:
        listed, slots = map(load_staged, files)
        return None if listed is None or slots is None else _assemble(listed, slots)

    # The words load while numba does, which only now is sure to be needed.
    with ThreadPoolExecutor(1) as pool:
        staged = submit(pool, load)
        importlib.import_module("anagramadas.moves.player")
    if vocabulary := staged.result():
        return vocabulary
    log_progress(
        "Preparing the words for {tiles}. Only the first search is this slow.", tiles=tiles.name
    )
    tables = _build(corpus, tiles)
    for path, table in zip(files, tables, strict=True):
        save_staged(path, table)
    return _assemble(*tables)
