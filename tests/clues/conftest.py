import polars as pl
import pytest

from anagramadas import build_corpus, solve_clues
from tests.support import write


@pytest.fixture
def solve(default_corpus):
    """Solve `(definition, hint)` pairs, and give rows whose empty texts are ""."""

    def solved(clues, corpus=default_corpus, answers=None, **options):
        table = pl.DataFrame(clues, ["definition", "hint"], orient="row")
        table = table.with_columns(answer=pl.Series(answers)) if answers else table
        results = solve_clues(table, corpus=corpus, details=True, **options)
        return results.fill_null("").rows(named=True)

    return solved


@pytest.fixture
def counted():
    """Build a corpus of valid words, from their uses in a billion."""

    def build(counts):
        counts = {**counts, "y": 10**9 - sum(counts.values())}
        source = write("counts.txt", "".join(f"{word}\t{n}\n" for word, n in counts.items()))
        return build_corpus(source, lexicon=write("w.txt", "\n".join(counts)), corpus="c")

    return build
