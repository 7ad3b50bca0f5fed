"""Letter histograms packed four bits a letter into two UInt64 columns.

`sig_lo` counts a to p. `sig_hi` counts q to z and ñ, and its top twelve bits hold the length.
Signatures add and subtract as the texts' letters do.

A letter repeated 16 times carries into its neighbour, which leaves the counts adding up to less
than the stored length. No stored word has such a letter, so a carried signature matches none.
"""

from collections.abc import Sequence

import polars as pl

from anagramadas.letters.folding import ALPHABET

SIGNATURE = ["sig_lo", "sig_hi"]
MOST_REPEATS = 15
SLOTS = 16
LENGTH_SHIFT = 52
_EVEN_COUNTS, _BYTE_ONES, _BYTE_TOPS = 0x0F0F0F0F0F0F0F0F, 0x0101010101010101, 0x8080808080808080


def u64(value: int) -> pl.Expr:
    return pl.lit(value, pl.UInt64)


def _sum_bytes(text: pl.Expr, weights: dict[int, int]) -> pl.Expr:
    weigh = pl.element().replace_strict(
        range(256), pl.Series([weights.get(n, 0) for n in range(256)], dtype=pl.UInt64)
    )
    return text.cast(pl.Binary).cast(pl.List(pl.UInt8)).list.eval(weigh).list.sum()


def histogram(text: pl.Expr, symbols: Sequence[str], with_length: bool = False) -> list[pl.Expr]:
    """Count up to 32 symbols, which must differ in their last UTF-8 byte."""
    slots = {symbol.encode()[-1]: slot for slot, symbol in enumerate(symbols)}
    low = {byte: 16**slot for byte, slot in slots.items() if slot < SLOTS}
    high = {
        byte: (16 ** (slot - SLOTS) if slot >= SLOTS else 0) + (with_length << LENGTH_SHIFT)
        for byte, slot in slots.items()
    }
    return [_sum_bytes(text, low).alias("sig_lo"), _sum_bytes(text, high).alias("sig_hi")]


def signature(folded: pl.Expr) -> list[pl.Expr]:
    """Return the two signature columns of folded text."""
    return histogram(folded, ALPHABET, with_length=True)


def signed_length() -> pl.Expr:
    """Read the length out of `sig_hi`."""
    return pl.col("sig_hi") // u64(1 << LENGTH_SHIFT)


def count_at(slot: int, columns: Sequence[str] = SIGNATURE) -> pl.Expr:
    """Read one symbol's count."""
    return (pl.col(columns[slot // SLOTS]) // u64(16 ** (slot % SLOTS))) & u64(15)


def excess(wanted: pl.Expr, held: pl.Expr) -> pl.Expr:
    """Subtract one half of a histogram from another, stopping at zero for each symbol."""

    def bytewise(left: pl.Expr, right: pl.Expr) -> pl.Expr:
        # Each count gets a byte, whose top bit survives the subtraction unless it went below zero.
        difference = ((left & u64(_EVEN_COUNTS)) | u64(_BYTE_TOPS)) - (right & u64(_EVEN_COUNTS))
        return difference & ((difference & u64(_BYTE_TOPS)) // u64(128) * u64(15))

    return bytewise(wanted, held) + bytewise(wanted // u64(16), held // u64(16)) * u64(16)


def total(counts: pl.Expr) -> pl.Expr:
    """Add up the sixteen counts of one half of a histogram."""
    pairs = (counts & u64(_EVEN_COUNTS)) + ((counts // u64(16)) & u64(_EVEN_COUNTS))
    return pairs * u64(_BYTE_ONES) // u64(1 << 56)


def overflows(folded: pl.Expr) -> pl.Expr:
    """Tell whether some letter is repeated more often than a signature can count."""
    return pl.any_horizontal(
        folded.str.count_matches(letter, literal=True) > MOST_REPEATS for letter in ALPHABET
    )


def fits_in(letters: str) -> pl.Expr:
    """Tell whether a signed word can be spelled from some of these folded letters."""
    held = sum(
        min(letters.count(letter), MOST_REPEATS) * 16**slot for slot, letter in enumerate(ALPHABET)
    )
    return within([pl.col(half) for half in SIGNATURE], [u64(held % 2**64), u64(held >> 64)])


def lacking(wanted: Sequence[str], held: Sequence[str]) -> list[pl.Expr]:
    """Return both halves of `excess`, for pairs of histogram columns that hold no length."""
    return [excess(pl.col(left), pl.col(right)) for left, right in zip(wanted, held, strict=True)]


def within(part: Sequence[pl.Expr], whole: Sequence[pl.Expr]) -> pl.Expr:
    """Tell whether one signature's letters are all in another's."""
    letters = u64((1 << LENGTH_SHIFT) - 1)
    return (excess(part[0], whole[0]) | excess(part[1] & letters, whole[1] & letters)) == 0


def less_one(frame: pl.LazyFrame, slots: int) -> pl.LazyFrame:
    """Repeat each row once for each distinct symbol in its histogram, with one of that symbol taken out."""
    taken = [(pl.col(SIGNATURE[slot // SLOTS]), 16 ** (slot % SLOTS)) for slot in range(slots)]
    return pl.concat(
        frame.filter(half & u64(15 * unit) != 0).with_columns(half - u64(unit))
        for half, unit in taken
    )
