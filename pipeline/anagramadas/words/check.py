"""Is this a word, may I play it, and if not, why?"""

from collections.abc import Iterator
from dataclasses import dataclass

import polars as pl

from anagramadas.corpus.open import CorpusOptions
from anagramadas.corpus.store import Corpus
from anagramadas.corpus.words import WordsByLength
from anagramadas.lexicon.grades import REASON, UNKNOWN, WORD
from anagramadas.tables.batch import Batch, Table, usable_queries

VERDICT = pl.Schema(
    {
        "word": pl.String,
        "valid": pl.Boolean,
        "playable": pl.Boolean,
        "reason": pl.String,
        "lemma": pl.String,
        "per_million": pl.Float64,
    }
)
CHECKED = pl.Schema({"query": pl.String(), **VERDICT})
AS_TYPED = pl.col("query").str.strip_chars().str.normalize("NFC").str.to_lowercase()
# A frequency list is full of typos (sól). Show one only if the query is spelled that way.
IS_WORTH_SHOWING = REASON.ne_missing(UNKNOWN) | WORD.eq(AS_TYPED)
# A query with an accent means that exact spelling, so it comes first.
IS_MEANT = WORD.eq(AS_TYPED) & WORD.ne(pl.col("folded"))


@dataclass(frozen=True, kw_only=True)
class CheckOptions(CorpusOptions):
    best: bool = False


def _one_for_each(rows: pl.DataFrame, found: pl.DataFrame) -> pl.DataFrame:
    firsts = found.select(*CHECKED).unique("query", keep="first")
    return rows.select("line", "query").join(firsts, on="query", how="left", maintain_order="left")


def _stream(batch: Batch, corpus: Corpus, best: bool) -> Iterator[pl.DataFrame]:
    loaded = WordsByLength(corpus, ("folded", *VERDICT))
    for every_row, rows in batch.with_bad_rows():
        queries = usable_queries(rows, batch.problems).with_row_index("row")
        words = loaded.of(queries["folded"].str.len_chars().unique())
        spellings = queries.join(words, on="folded", maintain_order="left_right")
        shown = spellings.filter(IS_WORTH_SHOWING).select("row", *VERDICT, is_meant=IS_MEANT)
        # The corpus has valid and common words first, and that order stays within each grade.
        best_first = shown.sort("is_meant", "playable", descending=True, maintain_order=True)
        found = queries.join(best_first, on="row", how="left", maintain_order="left_right")
        found = found.with_columns(
            pl.col("valid", "playable").fill_null(False),
            reason=pl.when(pl.col("word").is_null()).then(pl.lit(UNKNOWN)).otherwise("reason"),
        )
        yield _one_for_each(every_row, found) if best else found


def check_lexicon(queries: Batch, options: CheckOptions) -> Table:
    """Give each known spelling that folds to a `query`, best first; or one row with no `word`.

    With `best`, give exactly one row for each of the batch's, even for a bad one.
    """
    return queries.results(CHECKED, _stream(queries, options.opened_corpus, options.best))
