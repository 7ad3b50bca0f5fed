"""The words that count in Boggle, with their points and their trie, staged beside the corpus."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated

import numpy as np
import polars as pl
from numpy.typing import NDArray

from anagramadas.base.cache import staged
from anagramadas.base.validation import Frequency, whole
from anagramadas.boggle.engine import trie
from anagramadas.corpus.audience import Audience, AudienceOptions, lists_digest
from anagramadas.corpus.store import Corpus, kept_in_memory
from anagramadas.corpus.words import game_words
from anagramadas.letters.folding import fold, spell
from anagramadas.letters.languages import rules_for

SHORTEST_WORD = 3
LONGEST_WORD = trie.LENGTH_MASK
POINTS = np.full(LONGEST_WORD + 1, 11, np.uint8)
"""Points by a word's letters. Words under three letters count only on request, and score 1."""
POINTS[:8] = [1, 1, 1, 1, 1, 2, 3, 5]
STAGED_FORMAT = 1
LISTED = pl.Schema({"word": pl.String, "folded": pl.String, "per_million": pl.Float64})
FOLDED = pl.col("folded")
LENGTH = FOLDED.str.len_chars()


def digest_of(words: pl.Series) -> str:
    text = words.str.join("\n").cast(pl.Binary).item()
    return hashlib.sha256(text).hexdigest()[:16]


def points_of(folded: pl.Series) -> pl.Series:
    return pl.Series("points", POINTS[folded.str.len_chars().to_numpy()], pl.Int32)


@dataclass(frozen=True)
class Vocabulary:
    """`words` has `word_id, word, folded, per_million, points`. `word_ids` is by node."""

    words: pl.DataFrame
    nodes: trie.Nodes
    word_ids: NDArray[np.uint32]

    @cached_property
    def digest(self) -> str:
        """Name the words, whichever corpus they came from."""
        return digest_of(self.words["word"])

    @cached_property
    def prefixes(self) -> pl.DataFrame:
        """Return every `prefix` of a word with its `length`, and its `word_id` if it is a word."""
        words = self.words.lazy()
        cuts = words.select(FOLDED, length=pl.int_ranges(1, LENGTH + 1)).explode("length")
        distinct = cuts.select("length", prefix=FOLDED.str.head(pl.col("length"))).unique()
        marked = distinct.join(words.select("word_id", prefix=FOLDED), on="prefix", how="left")
        return marked.sort("length").collect(engine="streaming")


def _assemble(words: pl.DataFrame, nodes: trie.Nodes, min_length: int) -> Vocabulary:
    nodes, word_ids = trie.without_short_words(nodes, min_length)
    words = words.filter(min_length <= LENGTH).with_row_index("word_id")
    words = words.with_columns(pl.col("word_id").cast(pl.Int32), points_of(words["folded"]))
    return Vocabulary(words, nodes, word_ids)


def vocabulary_of(words: pl.DataFrame, min_length: int = 1) -> Vocabulary:
    """Make a vocabulary of rows of `word, folded, per_million` that differ in `folded`."""
    words = trie.in_node_order(words.select(*LISTED))
    return _assemble(words, trie.build_nodes(words["folded"]), min_length)


def listed_words(words: Sequence[str]) -> pl.DataFrame:
    """Make rows for `vocabulary_of` out of a user's own words, which must be letters."""
    rows = pl.DataFrame([(spell(word), fold(word), None) for word in words], LISTED, orient="row")
    return rows.filter(LENGTH <= LONGEST_WORD, FOLDED.is_first_distinct())


def with_words(vocabulary: Vocabulary, words: Sequence[str]) -> Vocabulary:
    """Add a user's own words to a vocabulary, however short they are."""
    both = pl.concat([listed_words(words), vocabulary.words.select(*LISTED)])
    return vocabulary_of(both.unique("folded", keep="first"))


@kept_in_memory
def rude_vocabulary(corpus: Corpus) -> Vocabulary:
    """Return every rude word that a player might trace, whether or not the corpus has it."""
    from anagramadas.lexicon.rude import rude_words

    listed = rude_words(corpus.language, corpus.manifest.get("more_rude", [])).forms
    marked = corpus.words(None, ["word", "rude"]).filter("rude")["word"]
    # An older corpus may mark a word that is now only indelicate.
    indelicate = rules_for(corpus.language)["indelicate"].split()
    return vocabulary_of(listed_words([*listed, *marked.filter(~marked.is_in(indelicate))]))


@kept_in_memory
def _staged_vocabulary(
    corpus: Corpus,
    all_forms: bool,
    audience: Audience,
    min_length: int,
    min_frequency: float | None,
) -> Vocabulary:
    """Load the words, staging them in the corpus's folder on first use."""
    forms = "all" if all_forms else "playable"
    if audience != Audience.ANYONE:
        forms += f"-{audience}-{lists_digest(corpus)}"
    stem = corpus.path / "staged" / f"boggle{STAGED_FORMAT}-{corpus.fingerprint}-{forms}"

    def make_words() -> pl.DataFrame:
        return trie.in_node_order(game_words(corpus, None, all_forms, audience=audience))

    def make_nodes() -> pl.DataFrame:
        return pl.DataFrame({"node": trie.build_nodes(words["folded"])})

    words = staged(stem.with_suffix(".words"), make_words)
    if min_frequency:
        return vocabulary_of(words.filter(pl.col("per_million") >= min_frequency), min_length)
    nodes = staged(stem.with_suffix(".nodes"), make_nodes)["node"].to_numpy()
    return _assemble(words, nodes, min_length)


@dataclass(frozen=True, kw_only=True)
class VocabularyOptions(AudienceOptions):
    """The options with which every Boggle job chooses its words."""

    min_length: Annotated[int, whole(1, LONGEST_WORD)] = SHORTEST_WORD
    min_frequency: Frequency = None
    all_forms: bool = False

    def open_vocabulary(self) -> Vocabulary:
        choice = bool(self.all_forms), self.audience, self.min_length, self.min_frequency
        # A copy, so that the `prefixes` of a job don't stay in the corpus's cache uncounted
        return replace(_staged_vocabulary(self.opened_corpus, *choice))
