"""A run's words: how common they are, and each board's totals over only some of them.

The tables of boards and of words are both in the order of `board_id`, and a board has as many rows
as its `words`. So their join is a walk along the two, and only `word_id` is read.
"""

from collections.abc import Iterator, Sequence

import numpy as np
import polars as pl
from numpy.typing import NDArray

from anagramadas.base.errors import input_error
from anagramadas.base.notices import inform, warn
from anagramadas.base.threads import in_order
from anagramadas.boggle.boards import parse_size
from anagramadas.boggle.engine.vocabulary import POINTS
from anagramadas.boggle.runs import store
from anagramadas.boggle.runs.store import Run, require_words, tables_of
from anagramadas.corpus.audience import school_vocabulary
from anagramadas.corpus.open import AnyCorpus, open_corpus
from anagramadas.corpus.store import Corpus
from anagramadas.corpus.words import game_words
from anagramadas.letters.columns import fold_column, is_among
from anagramadas.shards.ledger import Shard

BOARDS_PER_BATCH = 250_000
BOARDS_PER_JOIN = 10_000

Ids = NDArray[np.int32]
Lengths = NDArray[np.uint16]


def named_corpus(corpus: AnyCorpus) -> Corpus | None:
    """Open a corpus only if one is named, since a run seldom needs any."""
    return None if corpus is None else open_corpus(corpus)


def corpus_for(run: Run, corpus: AnyCorpus) -> Corpus:
    """Open a corpus to judge a run's words by."""
    opened = open_corpus(corpus)
    language = run.manifest["corpus"]["language"]
    if opened.language != language:
        raise input_error(
            "The run in {folder} has words in '{language}', and the corpus in {corpus} in "
            "'{other}'. Give the run's corpus with {--corpus}.",
            folder=run.location,
            language=language,
            corpus=opened.path,
            other=opened.language,
        )
    return opened


def with_folded(vocabulary: pl.DataFrame) -> pl.DataFrame:
    """Add `folded`, and a null `per_million`, to a run's `word_id, word, points`."""
    folded = fold_column(vocabulary["word"])
    return vocabulary.with_columns(folded=folded, per_million=pl.lit(None, pl.Float64))


def run_words(run: Run) -> pl.DataFrame:
    return with_folded(run.vocabulary().collect())


def _rates(run: Run, words: pl.DataFrame, corpus: AnyCorpus) -> pl.Series:
    """Return each word's `per_million`: the run's own, unless a corpus is named or it has none."""
    if corpus is None and store.FREQUENCIES_FILE in run.manifest.get("files", {}):
        return store.word_table(run, store.FREQUENCIES_FILE)["per_million"]
    opened = corpus_for(run, corpus)
    if corpus is None:
        inform(
            "{folder} holds no frequencies, so they are those of {corpus}.",
            folder=run.location,
            corpus=opened.path,
        )
    rated = game_words(opened, None, run.manifest["settings"]["all_forms"])
    joined = words.select("folded").join(rated, on="folded", how="left", maintain_order="left")
    return joined["per_million"]


def rated_words(run: Run, corpus: AnyCorpus) -> pl.DataFrame:
    """Return `run_words` with their `per_million`."""
    words = run_words(run)
    rates = _rates(run, words, corpus)
    if rates.null_count() == len(rates):
        raise input_error(
            "No word of the run in {folder} has a frequency. "
            "Leave out {--min-frequency}, or give a {--corpus} that has some.",
            folder=run.location,
        )
    return words.with_columns(rates)


def common_words(run: Run, min_frequency: float | None, corpus: AnyCorpus) -> pl.DataFrame | None:
    """Return the words that are used this often per million, or None if all words count."""
    if not min_frequency:
        return None
    require_words(run, "min_frequency")
    common = rated_words(run, corpus).filter(pl.col("per_million") >= min_frequency)
    if common.is_empty():
        warn("No word of {folder} is that common. Lower {--min-frequency}.", folder=run.location)
    return common


def only_school_words(run: Run, counted: pl.DataFrame | None, corpus: AnyCorpus) -> pl.DataFrame:
    """Return the school words among those counted, or among all the run's."""
    require_words(run, "children")
    # A run has only one spelling of each word, which may not be the one that children know.
    known = fold_column(school_vocabulary(corpus_for(run, corpus)))
    words = run_words(run) if counted is None else counted
    return words.filter(is_among(pl.col("folded"), known))


def _lengths_by_id(counted: pl.DataFrame) -> Lengths:
    """Map word ids to lengths, with 0 for uncounted words. The last entry is for higher ids."""
    ids = counted["word_id"].to_numpy()
    lengths = np.zeros(ids.max(initial=0) + 2, np.uint16)
    lengths[ids] = counted["folded"].str.len_chars().to_numpy()
    return lengths


def _with_word_ids(run: Run, shard: Shard) -> Iterator[tuple[pl.DataFrame, Ids]]:
    """Yield batches of a shard's boards, each with the ids of their words end to end."""
    rows = parse_size(run.manifest["settings"]["size"]).as_much_work_as(BOARDS_PER_JOIN)
    words = tables_of(run).batches("words", ["word_id"], shards=[shard])
    waiting = pl.Series(dtype=pl.Int32)
    for boards in tables_of(run).batches("boards", list(store.BOARDS), rows, shards=[shard]):
        needed = int(boards["words"].sum())
        while len(waiting) < needed:
            waiting = waiting.append(next(words)["word_id"])
        yield boards, waiting[:needed].to_numpy()
        waiting = waiting[needed:]


def _holds_all(boards: pl.DataFrame, word_ids: Ids, wanted: Sequence[int]) -> NDArray[np.bool_]:
    ends = boards["words"].cum_sum().to_numpy()
    held = np.zeros(boards.height, np.int64)
    for word_id in wanted:
        held[np.searchsorted(ends, np.flatnonzero(word_ids == word_id), side="right")] += 1
    holds_all: NDArray[np.bool_] = held == len(wanted)
    return holds_all


def _recounted(boards: pl.DataFrame, word_ids: Ids, lengths_by_id: Lengths) -> pl.DataFrame:
    """Work out `words`, `score` and `longest` again, over the words that count."""
    lengths = lengths_by_id.take(word_ids, mode="clip")
    counted = np.flatnonzero(lengths > 0)
    lengths = lengths[counted]
    ends = np.searchsorted(counted, boards["words"].cum_sum().to_numpy())
    words = np.diff(ends, prepend=0)
    # reduceat can't give an empty sum, so it is asked only of the boards that have a word.
    has_any = words > 0
    starts = (ends - words)[has_any]
    score = np.zeros(boards.height, np.int32)
    longest = np.zeros(boards.height, np.int32)
    score[has_any] = np.add.reduceat(POINTS.take(lengths), starts, dtype=np.int32)
    longest[has_any] = np.maximum.reduceat(lengths, starts)
    return boards.with_columns(words=words.astype(np.int32), score=score, longest=longest)


def board_totals(
    run: Run, counted: pl.DataFrame | None = None, wanted: Sequence[int] = ()
) -> Iterator[pl.DataFrame]:
    """Stream the boards that hold every `wanted` word id, in order.

    Given `counted`, which is some rows of `run_words`, their totals are over those words alone.
    """
    if counted is None and not wanted:
        return tables_of(run).batches("boards", list(store.BOARDS), BOARDS_PER_BATCH)
    lengths_by_id = None if counted is None else _lengths_by_id(counted)

    def join(shard: Shard) -> pl.DataFrame:
        parts = []
        for boards, word_ids in _with_word_ids(run, shard):
            holds_all = _holds_all(boards, word_ids, wanted)
            if lengths_by_id is not None:
                boards = _recounted(boards, word_ids, lengths_by_id)
            parts.append(boards.filter(holds_all))
        return pl.concat(parts)

    return in_order(join, tables_of(run).shards, workers=None)
