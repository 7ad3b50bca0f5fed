"""Find the rows of many words in a long column, quicker than a join of strings does."""

import polars as pl


def _sorted_hashes(words: pl.Series) -> tuple[pl.Series, pl.Series]:
    hashes = words.hash()
    rows = hashes.arg_sort()
    return hashes.gather(rows), rows


class WordIndex:
    """Knows words by a hash of 64 bits. Among ten million, two share one once in 400,000 builds."""

    def __init__(self, words: pl.Series) -> None:
        self._hashes, self._rows = _sorted_hashes(words)

    def rows_of(self, wanted: pl.Series) -> pl.Series:
        """Return each word's row, or null if the column lacks it."""
        found = pl.repeat(None, len(wanted), dtype=pl.UInt32, eager=True)
        if self._hashes.is_empty() or wanted.is_empty():
            return found
        # Searched for in order, each hash is near the last, and so is in the cache.
        hashes, own_rows = _sorted_hashes(wanted)
        places = self._hashes.search_sorted(hashes).clip(upper_bound=len(self._hashes) - 1)
        is_there = self._hashes.gather(places) == hashes
        return found.scatter(own_rows.filter(is_there), self._rows.gather(places.filter(is_there)))
