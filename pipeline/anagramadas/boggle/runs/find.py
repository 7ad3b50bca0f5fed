"""The boards of a run that meet some conditions, the best first."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import polars as pl

from anagramadas.base.errors import InputError, quoted
from anagramadas.base.threads import in_order
from anagramadas.base.validation import (
    MAX_WHOLE,
    Words,
    comma_separated,
    either,
    named,
    require_number,
    require_whole,
    words_in,
)
from anagramadas.boggle.boards import parse_size
from anagramadas.boggle.engine.choice import engine_named
from anagramadas.boggle.engine.vocabulary import Vocabulary, rude_vocabulary
from anagramadas.boggle.parse import coded_boards
from anagramadas.boggle.runs.ranking import best_first, keep_best
from anagramadas.boggle.runs.store import AnyRun, Run, as_run, require_words, warn_if_unfinished
from anagramadas.boggle.runs.totals import board_totals
from anagramadas.boggle.runs.words import common_words, corpus_for, named_corpus, run_words
from anagramadas.corpus.open import AnyCorpus
from anagramadas.letters.folding import fold, require_letters
from anagramadas.tables.batch import Table

log = logging.getLogger(__name__)

FOUND = pl.Schema({"board_id": pl.Int64, "board": pl.String, "words": pl.Int32, "score": pl.Int32})
BOARDS_PER_RUDE_CHECK = 50_000
# Up to this many of the best are kept as the boards go by, with no need to sort them all.
MAX_KEPT = 100_000


@dataclass(frozen=True, kw_only=True)
class FindOptions:
    run: AnyRun
    word: Words = ()
    min_words: int | None = None
    max_words: int | None = None
    min_frequency: float | None = None
    clean: bool = False
    top: int | None = None
    corpus: AnyCorpus = None

    def __post_init__(self) -> None:
        require_letters(named("word"), self.wanted or words_in("word", self.word))
        require_whole("min_words", self.min_words, 0)
        require_whole("max_words", self.max_words, self.min_words or 0)
        require_number("min_frequency", self.min_frequency, 0)
        require_whole("top", self.top, 1)

    @cached_property
    def opened_run(self) -> Run:
        return as_run("run", self.run)

    @cached_property
    def wanted(self) -> list[str]:
        return comma_separated("word", self.word)


def _not_in_the_run(run: Run, word: str) -> InputError:
    shortest = run.manifest["settings"]["min_length"]
    if len(fold(word)) < shortest:
        cause = f"the run holds no word of under {shortest} letters"
        fix = f"Sample another with {named('min_length', len(fold(word)))}"
    else:
        cause = "it is not among the words that the run was made with"
        planting = either(command=f"boggle design --plant {word}", python="design_boards(plant=…)")
        fix = f"Check its spelling, or make a board that holds it with {planting}"
    return InputError(
        f"No board in {run.location} was searched for {quoted(word)}: {cause}. {fix}."
    )


def _word_ids(run: Run, wanted: list[str]) -> list[int]:
    if not wanted:
        return []
    require_words(run, "word")
    matches = run_words(run).filter(pl.col("folded").is_in([fold(word) for word in wanted]))
    for word in wanted:
        if fold(word) not in matches["folded"]:
            raise _not_in_the_run(run, word)
    return matches["word_id"].to_list()


def _note_uncounted(wanted: list[str], counted: pl.DataFrame) -> None:
    if rare := [word for word in wanted if fold(word) not in counted["folded"]]:
        log.info(
            "Too rare to count at this %s: %s. For a printed sheet to ask for it, give that %s.",
            named("min_frequency"),
            ", ".join(rare),
            named("include"),
        )


def _only_clean(
    run: Run, batches: Iterable[pl.DataFrame], rude: Vocabulary
) -> Iterator[pl.DataFrame]:
    """Search the boards themselves, since a player can trace a rude word that the run lacks."""
    find = engine_named("kernel")
    shape = parse_size(run.manifest["settings"]["size"])

    def clean_ones(boards: pl.DataFrame) -> pl.DataFrame:
        found = find(coded_boards(boards["board"], shape), rude, "summary")
        return boards.filter(found.words == 0)

    pieces = (piece for batch in batches for piece in batch.iter_slices(BOARDS_PER_RUDE_CHECK))
    return in_order(clean_ones, pieces, workers=None)


def _first(batches: Iterable[pl.DataFrame], count: int) -> Iterator[pl.DataFrame]:
    for batch in batches:
        yield batch.head(count)
        count -= batch.height
        if count <= 0:
            return


def _best(batches: Iterable[pl.DataFrame], count: int) -> Iterator[pl.DataFrame]:
    best = pl.DataFrame(schema=FOUND)
    for batch in batches:
        best = keep_best(best, batch, count)
    yield best


def _noting_if_none(batches: Iterable[pl.DataFrame], run: Run) -> Iterator[pl.DataFrame]:
    rows = 0
    for batch in batches:
        rows += batch.height
        yield batch
    if not rows:
        log.info("None of the run's %s boards meets the conditions.", f"{run.boards_done:,}")


def find_boards(options: FindOptions) -> Table:
    """Give the boards by score, the earlier first among equals. Only counted words add to it."""
    run = options.opened_run
    corpus = named_corpus(options.corpus)
    wanted = _word_ids(run, options.wanted)
    counted = common_words(run, options.min_frequency, corpus)
    if counted is not None:
        _note_uncounted(options.wanted, counted)
    rude = rude_vocabulary(corpus_for(run, corpus)) if options.clean else None
    warn_if_unfinished(run)

    max_words = MAX_WHOLE if options.max_words is None else int(options.max_words)
    in_range = pl.col("words").cast(pl.Int64).is_between(int(options.min_words or 0), max_words)
    matches = (
        batch.select(*FOUND).filter(in_range) for batch in board_totals(run, counted, wanted)
    )
    top = int(options.top or MAX_WHOLE)
    if rude is not None:
        # The best are checked first, so that a few boards cost only a few checks.
        ranked = _only_clean(run, best_first(matches), rude)
    elif top <= MAX_KEPT:
        ranked = _best(matches, top)
    else:
        ranked = best_first(matches)
    return Table(FOUND, _noting_if_none(_first(ranked, top), run))
