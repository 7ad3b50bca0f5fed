"""The boards of a run that meet some conditions, the best first."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from logging import INFO
from typing import Annotated

import polars as pl

from anagramadas.base import validation
from anagramadas.base.errors import InputError, input_error
from anagramadas.base.messages import _, for_caller, named
from anagramadas.base.notices import inform
from anagramadas.base.threads import in_order
from anagramadas.boggle.boards import coded_boards, parse_size
from anagramadas.boggle.engine.interface import engine_named
from anagramadas.boggle.engine.vocabulary import Vocabulary, rude_vocabulary
from anagramadas.boggle.runs.ranking import best_first, keep_best
from anagramadas.boggle.runs.store import AnyRun, Run, as_run, require_words, warn_if_unfinished
from anagramadas.boggle.runs.words import (
    board_totals,
    common_words,
    corpus_for,
    named_corpus,
    only_school_words,
    run_words,
)
from anagramadas.corpus.audience import AudienceOptions
from anagramadas.letters.folding import fold, require_letters
from anagramadas.tables.batch import Table, noting_if_empty

FOUND = pl.Schema({"board_id": pl.Int64, "board": pl.String, "words": pl.Int32, "score": pl.Int32})
BOARDS_PER_RUDE_CHECK = 50_000
# Up to this many of the best are kept as the boards go by, with no need to sort them all.
MAX_KEPT = 100_000


def _wanted_words(option: str, value: validation.Words | None) -> list[str]:
    """Refuse an empty word, which would otherwise match every board."""
    texts = validation.strings(option, value)
    words = validation.comma_separated(option, texts)
    require_letters(option, words or texts)
    return words


@dataclass(frozen=True, kw_only=True)
class FindOptions(AudienceOptions):
    run: AnyRun
    word: Annotated[Sequence[str], _wanted_words] = ()
    min_words: validation.Count = None
    max_words: validation.Count = None
    min_frequency: validation.Frequency = None
    top: validation.Positive = None

    @cached_property
    def opened_run(self) -> Run:
        return as_run("run", self.run)


def _not_in_the_run(run: Run, word: str) -> InputError:
    shortest = run.manifest["settings"]["min_length"]
    if len(fold(word)) < shortest:
        return input_error(
            "No board in {folder} was searched for {word!r}: "
            "the run holds no word of under {shortest} letters. Sample another with {option}.",
            folder=run.location,
            word=word,
            shortest=shortest,
            option=named("min_length", len(fold(word))),
        )
    command = for_caller(command=f"boggle design --plant {word}", python="design_boards(plant=…)")
    return input_error(
        "No board in {folder} was searched for {word!r}: it is not among the words that the run "
        "was made with. Check its spelling, or make a board that holds it with {command}.",
        folder=run.location,
        word=word,
        command=command,
    )


def _word_ids(run: Run, wanted: Sequence[str]) -> list[int]:
    if not wanted:
        return []
    require_words(run, "word")
    matches = run_words(run).filter(pl.col("folded").is_in([fold(word) for word in wanted]))
    for word in wanted:
        if fold(word) not in matches["folded"]:
            raise _not_in_the_run(run, word)
    return matches["word_id"].to_list()


def _note_uncounted(options: FindOptions, counted: pl.DataFrame) -> None:
    if rare := [word for word in options.word if fold(word) not in counted["folded"]]:
        inform(
            "These words are too rare for {option}: {words}. "
            "For a printed sheet to ask for them, print it with {--include}.",
            option=named("children" if options.children else "min_frequency"),
            words=", ".join(rare),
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


def find_boards(options: FindOptions) -> Table:
    """Give the boards by score, the earlier first among equals. Only counted words add to it."""
    run = options.opened_run
    corpus = named_corpus(options.corpus)
    wanted = _word_ids(run, options.word)
    counted = common_words(run, options.min_frequency, corpus)
    if options.children:
        counted = only_school_words(run, counted, corpus)
    if counted is not None:
        _note_uncounted(options, counted)
    rude = rude_vocabulary(corpus_for(run, corpus)) if options.clean else None
    warn_if_unfinished(run)

    max_words = validation.MAX_WHOLE if options.max_words is None else options.max_words
    in_range = pl.col("words").cast(pl.Int64).is_between(options.min_words or 0, max_words)
    matches = (
        batch.select(*FOUND).filter(in_range) for batch in board_totals(run, counted, wanted)
    )
    top = options.top or validation.MAX_WHOLE
    if rude is not None:
        # The best are checked first, so that a few boards cost only a few checks.
        ranked = _only_clean(run, best_first(matches), rude)
    elif top <= MAX_KEPT:
        ranked = _best(matches, top)
    else:
        ranked = best_first(matches)
    notice = _("None of the run's {count:,} boards meets the conditions.", count=run.boards_done)
    return Table(FOUND, noting_if_empty(_first(ranked, top), notice, INFO))
