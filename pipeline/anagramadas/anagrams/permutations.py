"""The distinct orders of some letters: counted, listed, or matched against the corpus."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from math import comb, factorial, prod
from typing import Annotated

import polars as pl

from anagramadas.base.errors import input_error
from anagramadas.base.validation import Positive, a_string
from anagramadas.corpus.open import CorpusOptions
from anagramadas.letters.signatures import SIGNATURE, fits_in, signature
from anagramadas.tables.batch import Batch, Table, usable_queries

PERMUTATIONS = pl.Schema({"word": pl.String})
LETTERS_PER_BATCH = 2_000_000
# polars's `find` counts bytes, so ñ has a stand-in of one byte while the letters are moved.
ENYE_STAND_IN = "N"


@dataclass(frozen=True, kw_only=True)
class PermutationOptions(CorpusOptions):
    letters: Annotated[str, a_string]
    words: bool = False
    min_length: Positive = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.lengths:
            raise input_error(
                "{--min-length} is {wanted}, but there are only {count} letters. Lower it.",
                wanted=self.min_length,
                count=len(self.folded),
            )

    @cached_property
    def folded(self) -> str:
        batch = Batch.of_texts("query", [self.letters])
        (rows,) = batch
        return str(usable_queries(rows, batch.problems)["folded"].item())

    @property
    def lengths(self) -> range:
        """Return the lengths wanted, longest first."""
        longest = len(self.folded)
        return range(longest, (self.min_length or longest) - 1, -1)


def _strings_by_length(repeats: list[int]) -> list[int]:
    """Count the strings of each length that letters with these numbers of copies can make."""
    strings = [1]
    for copies in repeats:
        with_letter = [0] * (len(strings) + copies)
        for length, count in enumerate(strings):
            for added in range(copies + 1):
                with_letter[length + added] += count * comb(length + added, added)
        strings = with_letter
    return strings


def _extend(partial: pl.DataFrame, letters: pl.LazyFrame) -> pl.DataFrame:
    """Move each distinct letter in turn from `rest` to the end of `word`."""
    rest = pl.col("rest")
    letter = pl.col("letter")
    pairs = partial.lazy().join(letters, how="cross", maintain_order="left_right")
    pairs = pairs.with_columns(at=rest.str.find(letter, literal=True)).drop_nulls("at")
    without_letter = rest.str.head(pl.col("at")) + rest.str.slice(pl.col("at") + 1)
    return pairs.select(word=pl.col("word") + letter, rest=without_letter).collect()


def _every_order(letters: str, length: int) -> Iterator[pl.DataFrame]:
    """Stream the strings of one length, depth first so that memory is bounded."""
    letters = letters.replace("ñ", ENYE_STAND_IN)
    distinct = pl.LazyFrame({"letter": list(dict.fromkeys(letters))})
    rows_per_batch = max(1, LETTERS_PER_BATCH // len(letters) ** 2)
    stack = [(0, pl.DataFrame({"word": "", "rest": letters}))]
    while stack:
        depth, partial = stack.pop()
        if depth == length:
            yield partial.select(pl.col("word").str.replace_all(ENYE_STAND_IN, "ñ", literal=True))
            continue
        if partial.height > rows_per_batch:
            stack.append((depth, partial.slice(rows_per_batch)))
        stack.append((depth + 1, _extend(partial.head(rows_per_batch), distinct)))


def _in_corpus(options: PermutationOptions) -> pl.DataFrame:
    words = options.opened_corpus.words(options.lengths, ["word", "length", *SIGNATURE])
    if len(options.lengths) == 1:
        signed = pl.DataFrame({"folded": [options.folded]}).select(signature(pl.col("folded")))
        return words.join(signed, on=SIGNATURE, maintain_order="left")
    fitting = words.filter(fits_in(options.folded))
    return fitting.sort("length", descending=True, maintain_order=True)


def find_permutations(options: PermutationOptions) -> Table:
    """Give the permutations, longest first; with `words`, only those in the corpus, best first."""
    if options.words:
        return Table(PERMUTATIONS, [_in_corpus(options)])
    frames = (frame for n in options.lengths for frame in _every_order(options.folded, n))
    return Table(PERMUTATIONS, frames)


def count_permutations(options: PermutationOptions) -> int:
    """Count what `find_permutations` gives, without listing every order."""
    if options.words:
        return _in_corpus(options).height
    repeats = list(Counter(options.folded).values())
    if len(options.lengths) == 1:
        return factorial(len(options.folded)) // prod(map(factorial, repeats))
    strings = _strings_by_length(repeats)
    return sum(strings[length] for length in options.lengths)
