"""The words that count in Boggle, and their trie, staged with the corpus.

A trie node is one UInt64: a mask of child letters, the length of the word that ends there (or 0),
and the first child's index. Nodes are in breadth-first order, so children are adjacent and a child
is found by popcount. Words are numbered in the same order: by length, then alphabetically.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

from anagramadas.boggle.boards import LETTERS
from anagramadas.corpus.store import Corpus, game_words
from anagramadas.errors import InputError, quoted, require_between
from anagramadas.letters.columns import alphabetical
from anagramadas.letters.folding import STRAY_FIX, fold, spell, stray
from anagramadas.staging import staged

LENGTH_SHIFT, LENGTH_MASK, CHILD_SHIFT = 27, 511, 36
SHORTEST_WORD = 3
POINTS = np.array([1, 1, 1, 1, 1, 2, 3, 5] + [11] * (LENGTH_MASK - 7), np.uint8)
"""Points by a word's letters. Words under three letters count only on request, and then score 1."""
STAGED_FORMAT = 1
LISTED = pl.Schema({"word": pl.String, "folded": pl.String, "per_million": pl.Float64})


@dataclass(frozen=True)
class Vocabulary:
    """`words` has `word_id, word, folded, per_million, points`. `word_ids` gives a word node's `word_id`."""

    words: pl.DataFrame
    nodes: NDArray[np.uint64]
    word_ids: NDArray[np.uint32]

    @cached_property
    def digest(self) -> str:
        """Name the words, whichever corpus they came from."""
        return hashlib.sha256(self.words["word"].str.join("\n").cast(pl.Binary).item()).hexdigest()[
            :16
        ]

    @cached_property
    def prefixes(self) -> pl.DataFrame:
        """Return every `prefix` of a word with its `length`, and the `word_id` of those that are words."""
        folded = pl.col("folded")
        cuts = (
            self.words.lazy()
            .select(folded, length=pl.int_ranges(1, folded.str.len_chars() + 1))
            .explode("length")
        )
        distinct = cuts.select("length", prefix=folded.str.head(pl.col("length"))).unique()
        ids = self.words.lazy().select("word_id", prefix=folded)
        return (
            distinct.join(ids, on="prefix", how="left").sort("length").collect(engine="streaming")
        )


def _in_node_order(words: pl.DataFrame) -> pl.DataFrame:
    return words.sort(pl.col("folded").str.len_chars(), alphabetical(pl.col("folded")))


def build_nodes(folded: pl.Series) -> NDArray[np.uint64]:
    """Build the trie of distinct words, one level at a time."""
    if folded.is_empty():
        return np.zeros(1, np.uint64)
    coded = folded.str.replace_many(
        list(LETTERS), [chr(code) for code in range(len(LETTERS))]
    ).sort()
    letters = np.frombuffer(coded.str.join("").cast(pl.Binary).item(), np.uint8)
    lengths = coded.str.len_bytes().to_numpy().astype(np.int64)
    starts, parents = np.cumsum(lengths) - lengths, np.zeros(len(lengths), np.int64)
    levels, above = [np.zeros(1, np.uint64)], 1
    while len(starts):
        edges = parents * 32 + letters[starts + len(levels) - 1]
        is_new = np.diff(edges, prepend=-1) != 0
        children, edges = np.cumsum(is_new) - 1, edges[is_new]
        eldest = np.flatnonzero(np.diff(edges // 32, prepend=-1))
        masks = np.add.reduceat(1 << edges % 32, eldest).astype(np.uint64)
        levels[-1][edges[eldest] // 32] |= masks | (eldest + above).astype(np.uint64) << np.uint64(
            CHILD_SHIFT
        )
        level, longer = np.zeros(len(edges), np.uint64), lengths > len(levels)
        level[children[~longer]] = len(levels) << LENGTH_SHIFT
        levels.append(level)
        above += len(level)
        starts, lengths, parents = starts[longer], lengths[longer], children[longer]
    return np.concatenate(levels)


def _assemble(words: pl.DataFrame, nodes: NDArray[np.uint64], min_length: int) -> Vocabulary:
    require_between("--min-length", min_length, 1, LENGTH_MASK)
    counted = (nodes >> np.uint64(LENGTH_SHIFT)) & np.uint64(LENGTH_MASK) >= min_length
    nodes = np.where(counted, nodes, nodes & ~np.uint64(LENGTH_MASK << LENGTH_SHIFT))
    words = words.filter(pl.col("folded").str.len_chars() >= min_length).with_row_index("word_id")
    points = pl.Series("points", POINTS[words["folded"].str.len_chars().to_numpy()], pl.Int32)
    word_ids = np.cumsum(counted, dtype=np.uint32) - np.uint32(1)
    return Vocabulary(words.with_columns(pl.col("word_id").cast(pl.Int32), points), nodes, word_ids)


def vocabulary_of(words: pl.DataFrame, min_length: int = SHORTEST_WORD) -> Vocabulary:
    """Make a vocabulary of rows of `word, folded, per_million` that differ in `folded`."""
    words = _in_node_order(words.select(*LISTED))
    return _assemble(words, build_nodes(words["folded"]), min_length)


def listed_words(words: Sequence[str]) -> pl.DataFrame:
    """Make rows for `vocabulary_of` out of a user's own words."""
    for word in words:
        if not fold(word) or stray(fold(word)):
            raise InputError(
                f"In the word {quoted(word)}, {stray(fold(word)) or word!r} {STRAY_FIX}."
            )
    rows = pl.DataFrame([(spell(word), fold(word), None) for word in words], LISTED, orient="row")
    return rows.filter(
        pl.col("folded").str.len_chars() <= LENGTH_MASK, pl.col("folded").is_first_distinct()
    )


def with_words(vocabulary: Vocabulary, words: Sequence[str]) -> Vocabulary:
    """Add a user's own words to a vocabulary, whatever their length."""
    both = pl.concat([listed_words(words), vocabulary.words.select(*LISTED)])
    return vocabulary_of(both.unique("folded", keep="first"), min_length=1)


def open_vocabulary(
    corpus: Corpus,
    min_length: int = SHORTEST_WORD,
    all_forms: bool = False,
    min_frequency: float | None = None,
) -> Vocabulary:
    """Return a corpus's vocabulary, staging it in the corpus's folder on first use."""
    require_between("--min-frequency", min_frequency, 0)
    name = f"boggle{STAGED_FORMAT}-{corpus.fingerprint}-{'all' if all_forms else 'playable'}"
    stem = corpus.path / "staged" / name
    words = staged(
        stem.with_suffix(".words"), lambda: _in_node_order(game_words(corpus, None, all_forms))
    )
    if min_frequency:
        return vocabulary_of(words.filter(pl.col("per_million") >= min_frequency), min_length)
    nodes = staged(
        stem.with_suffix(".nodes"), lambda: pl.DataFrame({"node": build_nodes(words["folded"])})
    )
    return _assemble(words, nodes["node"].to_numpy(), min_length)
