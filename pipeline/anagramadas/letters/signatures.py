"""Letter histograms packed four bits a letter into two UInt64 columns.

`sig_lo` counts a to p. `sig_hi` counts q to z and ñ, and its top twelve bits hold the length.
Signatures add and subtract as the texts' letters do. Expressions have no shifts, so a shift is
written as a product or a quotient.

A letter repeated 16 times carries into its neighbour, which leaves the counts adding up to less
than the stored length. No stored word has such a letter, so a carried signature matches none.
"""

from collections.abc import Sequence
from functools import cache, lru_cache

import polars as pl

from anagramadas.letters.folding import ALPHABET

SIGNATURE = ["sig_lo", "sig_hi"]
MAX_REPEATS = 15
SLOTS_PER_HALF = 16
LENGTH_SHIFT = 52
# Masks that treat a half as eight bytes, for sums and differences that four bits can't hold.
_LOW_NIBBLES = 0x0F0F0F0F0F0F0F0F
_BYTE_ONES = 0x0101010101010101
_BYTE_TOPS = 0x8080808080808080
_BYTES = pl.Series(range(256)).cast(pl.UInt8)


@lru_cache  # A literal with a type is slow to make.
def u64(value: int) -> pl.Expr:
    return pl.lit(value, pl.UInt64)


def halves(suffix: str = "") -> list[pl.Expr]:
    """Select a signature's two columns. After a join, the other side's have a suffix."""
    return [pl.col(half + suffix) for half in SIGNATURE]


def plus(first: Sequence[pl.Expr], second: Sequence[pl.Expr]) -> list[pl.Expr]:
    """Return the signature of two texts together."""
    return [(a + b).alias(half) for half, a, b in zip(SIGNATURE, first, second, strict=True)]


def minus(whole: Sequence[pl.Expr], part: Sequence[pl.Expr]) -> list[pl.Expr]:
    """Return the signature of what is left of a text without some of its letters."""
    return [(a - b).alias(half) for half, a, b in zip(SIGNATURE, whole, part, strict=True)]


def _unit(slot: int) -> int:
    """Return what one more of a symbol adds to its half."""
    return 1 << 4 * (slot % SLOTS_PER_HALF)


@cache
def _weights(symbols: Sequence[str], with_length: bool) -> pl.DataFrame:
    """Return what each byte adds to each half. Of a symbol's bytes, only the last adds anything."""
    low = [0] * len(_BYTES)
    high = [0] * len(_BYTES)
    for slot, symbol in enumerate(symbols):
        byte = symbol.encode()[-1]
        high[byte] = 1 << LENGTH_SHIFT if with_length else 0
        if slot < SLOTS_PER_HALF:
            low[byte] = _unit(slot)
        else:
            high[byte] += _unit(slot)
    return pl.DataFrame([low, high], dict.fromkeys(SIGNATURE, pl.UInt64))


def histogram(text: pl.Expr, symbols: Sequence[str], with_length: bool = False) -> list[pl.Expr]:
    """Count up to 32 symbols, which must differ in their last UTF-8 byte."""
    utf8 = text.cast(pl.Binary).cast(pl.List(pl.UInt8))
    return [
        utf8.list.eval(pl.element().replace_strict(_BYTES, half)).list.sum().alias(half.name)
        for half in _weights(tuple(symbols), with_length)
    ]


def signatures_of_length(folded: pl.Series, length: int) -> list[pl.Series]:
    """Do as `signature` does for words of one length. As a matrix, they take a third the time."""
    every_byte = folded.cast(pl.Binary).cast(pl.List(pl.UInt8)).explode()
    letters = every_byte.filter(every_byte != "ñ".encode()[0]).cast(pl.UInt32)
    weights = _weights(ALPHABET, with_length=True)
    return [half.gather(letters).reshape((-1, length)).arr.sum() for half in weights]


def signature(folded: pl.Expr) -> list[pl.Expr]:
    """Return the two signature columns of folded text."""
    return histogram(folded, ALPHABET, with_length=True)


def signed_length() -> pl.Expr:
    """Read the length out of `sig_hi`."""
    return pl.col("sig_hi") // u64(1 << LENGTH_SHIFT)


def count_at(slot: int, columns: Sequence[str] = SIGNATURE) -> pl.Expr:
    """Read one symbol's count."""
    half = pl.col(columns[slot // SLOTS_PER_HALF])
    return (half // u64(_unit(slot))) & u64(MAX_REPEATS)


def _excess_in_low_nibbles(wanted: pl.Expr, held: pl.Expr) -> pl.Expr:
    # Each count gets a byte, whose top bit survives the subtraction unless it went below zero.
    guarded = (wanted & u64(_LOW_NIBBLES)) | u64(_BYTE_TOPS)
    difference = guarded - (held & u64(_LOW_NIBBLES))
    # A surviving top bit becomes the mask 0x0F, and a lost one the mask 0.
    not_negative = (difference & u64(_BYTE_TOPS)) // u64(0x80) * u64(0x0F)
    return difference & not_negative


def excess(wanted: pl.Expr, held: pl.Expr) -> pl.Expr:
    """Subtract one half of a histogram from another, stopping at zero for each symbol."""
    even_slots = _excess_in_low_nibbles(wanted, held)
    odd_slots = _excess_in_low_nibbles(wanted // u64(16), held // u64(16))
    return even_slots + odd_slots * u64(16)


def total(counts: pl.Expr) -> pl.Expr:
    """Add up the sixteen counts of one half of a histogram."""
    byte_sums = (counts & u64(_LOW_NIBBLES)) + ((counts // u64(16)) & u64(_LOW_NIBBLES))
    # The product adds all eight bytes into the top one.
    return byte_sums * u64(_BYTE_ONES) // u64(1 << 56)


def overflows(folded: pl.Expr) -> pl.Expr:
    """Tell whether some letter is repeated more often than a signature can count."""
    repeats = [folded.str.count_matches(letter, literal=True) for letter in ALPHABET]
    return pl.any_horizontal(count > MAX_REPEATS for count in repeats)


def within(part: Sequence[pl.Expr], whole: Sequence[pl.Expr]) -> pl.Expr:
    """Tell whether one signature's letters are all in another's."""
    without_length = u64((1 << LENGTH_SHIFT) - 1)
    low = excess(part[0], whole[0])
    high = excess(part[1] & without_length, whole[1] & without_length)
    return (low | high) == 0


def fits_in(letters: str) -> pl.Expr:
    """Tell whether a signed word can be spelled from some of these folded letters."""
    held = [0, 0]
    for slot, letter in enumerate(ALPHABET):
        held[slot // SLOTS_PER_HALF] += min(letters.count(letter), MAX_REPEATS) * _unit(slot)
    return within(halves(), [u64(half) for half in held])


def lacking(wanted: Sequence[str], held: Sequence[str]) -> list[pl.Expr]:
    """Return both halves of `excess`, for pairs of histogram columns that hold no length."""
    return [excess(pl.col(a), pl.col(b)) for a, b in zip(wanted, held, strict=True)]


def less_one(frame: pl.LazyFrame, slots: int) -> pl.LazyFrame:
    """Repeat each row for each distinct symbol in its histogram, less one of that symbol."""
    shorter = []
    for slot in range(slots):
        half = pl.col(SIGNATURE[slot // SLOTS_PER_HALF])
        has_symbol = half & u64(MAX_REPEATS * _unit(slot)) != 0
        shorter.append(frame.filter(has_symbol).with_columns(half - u64(_unit(slot))))
    return pl.concat(shorter)
