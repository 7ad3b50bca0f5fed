"""Every play from each rack, scored."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

import polars as pl

from anagramadas.base import limits
from anagramadas.base.validation import Encoding, GameFile, OptionalString, whole
from anagramadas.corpus.store import kept_in_memory
from anagramadas.corpus.words import WordOptions
from anagramadas.letters.signatures import SIGNATURE, lacking, total
from anagramadas.racks import matching
from anagramadas.racks.parse import Pattern, parse_pattern, parse_racks, warn_of_split_tiles
from anagramadas.racks.tiles import BLANK, TileSet, tiles_for
from anagramadas.racks.words import CODED, HOOKS, coded_words, with_hooks
from anagramadas.tables.batch import Batch, Table

PLAYS = pl.Schema(
    {
        "rack": pl.String,
        "word": pl.String,
        "score": pl.Int64,
        "blanks": pl.String,
        "leave": pl.String,
    }
)
DETAILS = {"lemma": pl.String(), "per_million": pl.Float64()}
SIZE = pl.col("size")
BLANKS = pl.col("blanks")
MAX_TOP = 10**9
ROWS_PER_BATCH = 2_000_000


@dataclass(frozen=True, kw_only=True)
class RackOptions(WordOptions):
    tiles: GameFile = None
    pattern: OptionalString = None
    top: Annotated[int | None, whole(1, MAX_TOP)] = None
    hooks: bool = False
    details: bool = False
    encoding: Encoding = None

    @property
    def word_columns(self) -> dict[str, pl.DataType]:
        """Return the columns that the options add to a play."""
        return {**(HOOKS if self.hooks else {}), **(DETAILS if self.details else {})}


def _likely_rows(top: int | None) -> pl.Expr:
    """Guess how many rows a rack takes while it is matched. The factors are from measurement."""
    subsets = pl.lit(2, pl.Int64).pow(SIZE)
    if top is not None and matching.is_small_top(top):
        return (subsets // 16).clip(8) * top
    return 2 * subsets * pl.lit(12, pl.Int64).pow(BLANKS)


def _bounded_batches(racks: pl.DataFrame, top: int | None) -> list[pl.DataFrame]:
    """Cut the racks, in order, into batches that take about the same memory."""
    rows = _likely_rows(top).clip(0, ROWS_PER_BATCH // 4)
    return racks.with_columns(batch=rows.cum_sum() // ROWS_PER_BATCH).partition_by("batch")


class _Player:
    """Plays racks of up to `max_tiles` tiles."""

    def __init__(
        self, tiles: TileSet, pattern: Pattern, options: RackOptions, max_tiles: int
    ) -> None:
        self.tiles = tiles
        self.max_tiles = max_tiles
        self.top = options.top
        self.shown = ["word", *options.word_columns]
        self.words = self._wanted_words(pattern, options)
        self.matcher = matching.Matcher(
            self.words.select(*SIGNATURE, "size", "merit"), tiles, self.top
        )

    def _wanted_words(self, pattern: Pattern, options: RackOptions) -> pl.DataFrame:
        """Return the words, with the histogram and `size` of what each needs from a rack."""
        on_board = len(pattern.board)
        longest = self.max_tiles + on_board + (1 if options.hooks else 0)
        every_word = kept_in_memory(coded_words)(
            options.opened_corpus,
            self.tiles,
            longest,
            bool(options.all_forms),
            audience=options.audience,
            more_columns=("lemma",) if options.details else (),
        )
        letters = pl.col("folded").str.len_chars()
        words = every_word.filter(
            letters.is_between(options.min_length or 2, options.max_length or limits.QUERY_LETTERS),
            (SIZE - on_board).is_between(1, self.max_tiles),
            CODED.str.contains(pattern.regex),
            pl.col("per_million").fill_null(0) >= (options.min_frequency or 0),
        )
        histogram = self.tiles.histogram(CODED)
        board = pl.DataFrame({"coded": [pattern.board]}).select(histogram)
        words = words.lazy().with_columns(*histogram, SIZE - on_board).collect()
        words = words.with_columns(words[half] - board[half] for half in SIGNATURE)
        if options.hooks:
            words = with_hooks(words, every_word, self.tiles)
        board_points = board.select(self.tiles.value()).item()
        word_id = pl.int_range(pl.len())
        return words.with_columns(
            merit=matching.merit_before_tiles(word_id, board_points, self.tiles)
        )

    def _described(self, plays: pl.DataFrame, racks: pl.DataFrame) -> pl.DataFrame:
        """Give each play of `rack_id, merit` its word, score, blanks and leave, best first."""
        plays = plays.sort("merit", descending=True)
        word_ids = plays.select(matching.word_of(pl.col("merit"))).to_series()
        word = self.words.select(*self.shown, *SIGNATURE)[word_ids]
        rack = racks.select(held="blanks", rack_lo="sig_lo", rack_hi="sig_hi")[plays["rack_id"]]
        both = pl.concat([plays, word, rack], how="horizontal")

        from_blanks = both.select(lacking(SIGNATURE, matching.RACK))
        left_over = both.select(lacking(matching.RACK, SIGNATURE))
        blanks_used = from_blanks.select(total(pl.nth(0)) + total(pl.nth(1))).to_series()
        runs_of_blanks = pl.Series([BLANK * count for count in range(limits.RACK_BLANKS + 1)])
        blanks_left = runs_of_blanks.gather(both["held"] - blanks_used.cast(pl.Int64))
        return both.select(
            "rack_id",
            *self.shown,
            score=matching.score_of(pl.col("merit")),
            blanks=self.tiles.spell(from_blanks),
            leave=self.tiles.spell(left_over) + blanks_left,
        )

    def play(self, racks: pl.DataFrame) -> pl.DataFrame:
        """Return the plays of parsed racks. Racks with the same tiles are matched once."""
        distinct = racks.select(*SIGNATURE, "size", "blanks").unique().with_row_index("rack_id")
        by_blanks = distinct.partition_by("blanks", as_dict=True, include_key=False)
        plays = [self.matcher.plays(group, blanks) for (blanks,), group in by_blanks.items()]
        described = self._described(pl.concat(plays), distinct)
        numbered = racks.join(distinct, on=[*SIGNATURE, "blanks"], maintain_order="left")
        texts = numbered.select("line", "rack", "rack_id")
        return texts.join(described, on="rack_id", maintain_order="left_right")


def play_racks(batch: Batch, options: RackOptions) -> Table:
    """Give the plays of each `rack`, in the racks' order and best first."""
    tiles = tiles_for(options.tiles, options.opened_corpus.language, options.encoding)
    pattern = parse_pattern(options.pattern, tiles)

    def stream() -> Iterator[pl.DataFrame]:
        player = None
        has_warned = False
        for rows in batch:
            has_warned = has_warned or warn_of_split_tiles(rows, tiles)
            racks = parse_racks(rows, tiles, batch.problems)
            if racks.is_empty():
                continue
            max_tiles = racks.select((SIZE + BLANKS).max()).item()
            if player is None or player.max_tiles < max_tiles:
                player = _Player(tiles, pattern, options, max_tiles)
            yield from map(player.play, _bounded_batches(racks, player.top))

    return batch.results(pl.Schema({**PLAYS, **options.word_columns}), stream())
