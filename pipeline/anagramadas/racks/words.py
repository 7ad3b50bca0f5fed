"""The corpus's words as tiles."""

from collections.abc import Sequence

import polars as pl

from anagramadas.corpus.audience import Audience
from anagramadas.corpus.store import Corpus
from anagramadas.corpus.words import game_words
from anagramadas.racks.tiles import NO_TILE, TileSet

CODED = pl.col("coded")
HOOKS = {"front_hooks": pl.String(), "back_hooks": pl.String()}


def coded_words(
    corpus: Corpus,
    tiles: TileSet,
    max_tiles: int,
    all_forms: bool,
    *,
    audience: Audience = Audience.ANYONE,
    more_columns: Sequence[str] = (),
) -> pl.DataFrame:
    """Return the words of at most this many tiles, with `coded` and `size`, commonest first."""
    lengths = range(2, max_tiles * max(map(len, tiles.faces)) + 1)
    words = game_words(corpus, lengths, all_forms, audience=audience, more_columns=more_columns)
    coded = words.lazy().with_columns(coded=tiles.code_word(pl.col("folded")))
    sized = coded.with_columns(size=CODED.str.len_bytes().cast(pl.Int64))
    return sized.filter(pl.col("size") <= max_tiles, ~CODED.str.contains(NO_TILE)).collect()


def with_hooks(words: pl.DataFrame, every_word: pl.DataFrame, tiles: TileSet) -> pl.DataFrame:
    """Add the tiles that make another word when put before, and after, each one."""
    ends = {
        "front_hooks": every_word.select(coded=CODED.str.slice(1), tile=CODED.str.head(1)),
        "back_hooks": every_word.select(coded=CODED.str.head(-1), tile=CODED.str.tail(1)),
    }
    set_order = pl.col("tile").replace_strict(tiles.symbols, range(len(tiles.faces)))
    for name, splits in ends.items():
        hooks = splits.sort(set_order).group_by("coded").agg(pl.col("tile").str.join(""))
        written = pl.col("tile").str.replace_many(tiles.symbols, tiles.written).fill_null("")
        words = words.join(hooks, on="coded", how="left", maintain_order="left")
        words = words.with_columns(written.alias(name)).drop("tile")
    return words
