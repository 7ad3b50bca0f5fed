"""The distinct orders of some letters: counted, listed, or matched against the corpus."""

from collections import Counter
from collections.abc import Iterator
from math import comb, factorial, prod

import polars as pl

from anagramadas.corpus.store import Corpus
from anagramadas.errors import InputError, require_between
from anagramadas.letters.signatures import SIGNATURE, fits_in, signature
from anagramadas.tables.problems import fatal, numbered
from anagramadas.tables.queries import usable_queries

PERMUTATIONS = pl.Schema({"word": pl.String})
BATCH_LETTERS = 2_000_000


def _letters(text: str, min_length: int | None) -> tuple[str, range]:
    """Fold the text, and return it with the lengths wanted, longest first."""
    letters: str = usable_queries(numbered(query=[text]), fatal())["folded"].item()
    require_between("--min-length", min_length, 1)
    if min_length is not None and min_length > len(letters):
        raise InputError(
            f"--min-length is {min_length}, but there are only {len(letters)} letters. Lower it."
        )
    return letters, range(len(letters), (min_length or len(letters)) - 1, -1)


def count(text: str, min_length: int | None = None) -> int:
    """Count the permutations without listing them: n!/(a!b!…) for all the letters."""
    letters, lengths = _letters(text, min_length)
    repeats = Counter(letters).values()
    if len(lengths) == 1:
        return factorial(len(letters)) // prod(map(factorial, repeats))
    ways = [1]  # ways[n] is the number of n-letter strings from the letters seen so far
    for available in repeats:
        longer = [0] * (len(ways) + available)
        for length, strings in enumerate(ways):
            for added in range(available + 1):
                longer[length + added] += strings * comb(length + added, added)
        ways = longer
    return sum(ways[length] for length in lengths)


def _extend(partial: pl.DataFrame, letters: pl.LazyFrame) -> pl.DataFrame:
    """Move each distinct letter in turn from `rest` to the end of `word`."""
    rest, letter = pl.col("rest"), pl.col("letter")
    pairs = partial.lazy().join(letters, how="cross", maintain_order="left_right")
    pairs = pairs.with_columns(at=rest.str.find(letter, literal=True)).drop_nulls("at")
    without = rest.str.head(pl.col("at")) + rest.str.slice(pl.col("at") + 1)
    return pairs.select(word=pl.col("word") + letter, rest=without).collect()


def listed(text: str, min_length: int | None = None) -> Iterator[pl.DataFrame]:
    """Stream the permutations in bounded memory, longest first, ordered as the letters first appear."""
    letters, lengths = _letters(text, min_length)
    letters = letters.replace("ñ", "N")  # One byte a letter, since `find` counts bytes.
    distinct = pl.LazyFrame({"letter": list(dict.fromkeys(letters))})
    batch = max(1, BATCH_LETTERS // len(letters) ** 2)
    for length in lengths:
        stack = [(0, pl.DataFrame({"word": "", "rest": letters}))]
        while stack:
            depth, partial = stack.pop()
            if depth == length:
                yield partial.select(pl.col("word").str.replace_all("N", "ñ", literal=True))
                continue
            if partial.height > batch:
                stack.append((depth, partial.slice(batch)))
            stack.append((depth + 1, _extend(partial.head(batch), distinct)))


def in_corpus(text: str, corpus: Corpus, min_length: int | None = None) -> pl.DataFrame:
    """Return the permutations that are in the corpus: longest first, then best first."""
    letters, lengths = _letters(text, min_length)
    words = corpus.words(lengths, ["word", "length", *SIGNATURE])
    if len(lengths) == 1:
        signed = pl.DataFrame({"folded": [letters]}).select(signature(pl.col("folded")))
        return words.join(signed, on=SIGNATURE, maintain_order="left").select("word")
    return (
        words.filter(fits_in(letters))
        .sort("length", descending=True, maintain_order=True)
        .select("word")
    )
