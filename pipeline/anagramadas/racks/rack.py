"""Every play from each rack, scored."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import polars as pl

from anagramadas import limits
from anagramadas.corpus.store import Corpus, game_words
from anagramadas.errors import require_between, require_lengths
from anagramadas.letters.signatures import SIGNATURE, lacking, total
from anagramadas.racks.matching import (
    RACK,
    SMALL_TOP,
    Matcher,
    merit_before_tiles,
    score_of,
    word_of,
)
from anagramadas.racks.parse import Pattern, parse_pattern, parse_racks
from anagramadas.racks.tiles import BLANK, NO_TILE, TileSet
from anagramadas.tables.problems import Problems

PLAYS = pl.Schema(
    {
        "rack": pl.String,
        "word": pl.String,
        "score": pl.Int64,
        "blanks": pl.String,
        "leave": pl.String,
    }
)
HOOKS = {"front_hooks": pl.String(), "back_hooks": pl.String()}
CODED, SIZE = pl.col("coded"), pl.col("size")
ROWS_A_PIECE = 2_000_000


@dataclass(frozen=True)
class Options:
    pattern: str | None = None
    top: int | None = None
    min_length: int | None = None
    max_length: int | None = None
    hooks: bool = False
    all_forms: bool = False

    def __post_init__(self) -> None:
        require_between("--top", self.top, 1, 10**9)
        require_lengths(self.min_length, self.max_length)

    @property
    def schema(self) -> pl.Schema:
        return pl.Schema({**PLAYS, **HOOKS}) if self.hooks else PLAYS


def coded_words(corpus: Corpus, tiles: TileSet, most_tiles: int, all_forms: bool) -> pl.DataFrame:
    """Return the words that at most this many tiles can spell, with `coded` and `size`, commonest first."""
    words = game_words(
        corpus, range(2, most_tiles * max(map(len, tiles.faces)) + 1), all_forms
    ).lazy()
    coded = words.with_columns(coded=tiles.code_word(pl.col("folded"))).with_columns(
        size=CODED.str.len_bytes()
    )
    return (
        coded.filter(most_tiles >= SIZE, ~CODED.str.contains(NO_TILE))
        .cast({"size": pl.Int64})
        .collect()
    )


def _hooks(words: pl.DataFrame, tiles: TileSet) -> list[pl.DataFrame]:
    """Return, for the front and the back, the tiles that make another word of each `coded` one."""
    ends = zip(
        HOOKS,
        (CODED.str.slice(1), CODED.str.head(-1)),
        (CODED.str.head(1), CODED.str.tail(1)),
        strict=True,
    )
    order = pl.col("tile").replace_strict(list(tiles.symbols), range(len(tiles.faces)))
    return [
        words.select(coded=rest, tile=tile)
        .sort(order)
        .group_by("coded")
        .agg(pl.col("tile").str.join("").alias(name))
        .with_columns(pl.col(name).str.replace_many(list(tiles.symbols), tiles.written))
        for name, rest, tile in ends
    ]


def _word_table(
    corpus: Corpus, tiles: TileSet, pattern: Pattern, options: Options, most_tiles: int
) -> pl.DataFrame:
    """Return the words wanted, with the histogram and `size` of what each needs from a rack."""
    every = coded_words(
        corpus, tiles, most_tiles + len(pattern.board) + options.hooks, options.all_forms
    )
    letters = pl.col("folded").str.len_chars()
    words = every.filter(
        letters.is_between(options.min_length or 2, options.max_length or limits.QUERY_LETTERS),
        (SIZE - len(pattern.board)).is_between(1, most_tiles),
        CODED.str.contains(pattern.regex),
    )
    board = pl.DataFrame({"coded": [pattern.board]}).select(tiles.histogram(CODED))
    words = words.lazy().with_columns(*tiles.histogram(CODED), SIZE - len(pattern.board)).collect()
    words = words.with_columns(words[half] - board[half] for half in SIGNATURE)
    for hooks in _hooks(every, tiles) if options.hooks else []:
        words = words.join(hooks, on="coded", how="left", maintain_order="left").fill_null("")
    return words.with_columns(
        merit=merit_before_tiles(pl.int_range(pl.len()), board.select(tiles.value()).item(), tiles)
    )


def _pieces(racks: pl.DataFrame, top: int | None) -> list[pl.DataFrame]:
    """Cut a batch, in order, by the rows that its racks are likely to give."""
    subsets = pl.lit(2, pl.Int64).pow(SIZE)
    is_shared = top is not None and top <= SMALL_TOP
    rows = (
        (subsets // 16).clip(8) * (top or 1)
        if is_shared
        else subsets * pl.lit(12, pl.Int64).pow(pl.col("blanks")) * 2
    )
    return racks.with_columns(
        piece=rows.clip(0, ROWS_A_PIECE // 4).cum_sum() // ROWS_A_PIECE
    ).partition_by("piece")


def _described(
    plays: pl.DataFrame, racks: pl.DataFrame, words: pl.DataFrame, tiles: TileSet
) -> pl.DataFrame:
    """Give each play of `rack_id, merit` its word, score, blanks and leave, best first."""
    plays = plays.sort("merit", descending=True)
    word = words.select("word", *SIGNATURE, *HOOKS.keys() & words.columns)[
        plays.select(word_of(pl.col("merit"))).to_series()
    ]
    rack = racks.select(held="blanks", rack_lo="sig_lo", rack_hi="sig_hi")[plays["rack_id"]]
    both = pl.concat([plays, word, rack], how="horizontal")
    blanks, leave = both.select(lacking(SIGNATURE, RACK)), both.select(lacking(RACK, SIGNATURE))
    used = (
        blanks.select(pl.sum_horizontal(total(pl.col(half)) for half in blanks.columns))
        .to_series()
        .cast(pl.Int64)
    )
    spare = pl.Series([BLANK * count for count in range(limits.RACK_BLANKS + 1)]).gather(
        both["held"] - used
    )
    return both.with_columns(
        score=score_of(pl.col("merit")),
        blanks=tiles.spell(blanks),
        leave=tiles.spell(leave) + spare,
    )


def play(
    batches: Iterable[pl.DataFrame],
    corpus: Corpus,
    tiles: TileSet,
    options: Options,
    problems: Problems,
) -> Iterator[pl.DataFrame]:
    """Yield the plays of each `rack`, in the racks' order and best first."""
    pattern, most_tiles = parse_pattern(options.pattern, tiles), 0
    for rows in batches:
        parsed = parse_racks(rows, tiles, problems)
        if (needed := parsed.select((SIZE + pl.col("blanks")).max()).item() or 0) > most_tiles:
            most_tiles = needed
            words = _word_table(corpus, tiles, pattern, options, most_tiles)
            matcher = Matcher(words.select(*SIGNATURE, "size", "merit"), tiles, options.top)
        for piece in _pieces(parsed, options.top) if parsed.height else []:
            racks = piece.select(*SIGNATURE, "size", "blanks").unique().with_row_index("rack_id")
            groups = racks.partition_by("blanks", as_dict=True, include_key=False)
            plays = pl.concat(matcher.plays(group, blanks) for (blanks,), group in groups.items())
            described = _described(plays, racks, words, tiles).select(
                "rack_id", *list(options.schema)[1:]
            )
            numbered = piece.join(racks, on=[*SIGNATURE, "blanks"], maintain_order="left").select(
                "rack", "rack_id"
            )
            yield numbered.join(described, on="rack_id", maintain_order="left_right").drop(
                "rack_id"
            )
