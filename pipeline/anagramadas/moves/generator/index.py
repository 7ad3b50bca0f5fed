"""The words in a hash table by their keys, and the kernels' ways to look them up.

A key's lowest 6 bits count its tiles, and its bits from 32 up pick its *slot*. Each slot has 64
bits of *marks*, which are a Bloom filter of its words: two bits for the key, and one for each tile
at its offset. So one load rules out nearly every key that makes no word, and most anagrams that
have a board's tile in the wrong place.
"""

from hashlib import blake2b

import numpy as np

from anagramadas.base.jit import kernel, kernel_part, unsigned
from anagramadas.moves.generator.codes import (
    KINDS_OF_TILE,
    NO_WORD,
    Bytes,
    Index,
    Integers,
    empty_words,
)

LENGTH_BITS = 6
SLOT_SHIFT = 32


def _tile_key(tile: int) -> int:
    noise = int.from_bytes(blake2b(bytes([tile]), digest_size=8).digest(), signed=True)
    return (noise >> LENGTH_BITS << LENGTH_BITS) + 1


TILE_KEYS = np.array([_tile_key(tile) for tile in range(KINDS_OF_TILE)], np.int64)


@kernel_part
def _bit(number: int) -> int:
    return 1 << (number & 63)


@kernel_part
def tile_mark(tile: int, offset: int) -> int:
    # Any two odd factors will do: they keep apart the tiles at one offset, and one tile's offsets.
    return _bit(5 * tile + 27 * offset)


@kernel_part
def _key_marks(key: int) -> int:
    return _bit(key >> LENGTH_BITS) | _bit(key >> (2 * LENGTH_BITS))


@kernel_part
def slot_of(index: Index, key: int) -> int:
    return unsigned((key >> SLOT_SHIFT) & (len(index.marks) - 1))


@kernel_part
def may_hold(index: Index, key: int, tile_marks: int) -> bool:
    """Tell whether there might be a word with this key and with tiles at these offsets."""
    wanted = tile_marks | _key_marks(key)
    return bool(index.marks[slot_of(index, key)] & wanted == wanted)


@kernel_part
def slot_words(index: Index, key: int) -> tuple[int, int]:
    """Return the start and stop of the words that have this key, and of a few others."""
    slot = slot_of(index, key)
    return index.firsts[slot], index.firsts[slot + unsigned(1)]


@kernel
def _mark_words(index: Index, lengths: Integers, slots: Integers) -> None:
    """Work out each word's key and slot, and mark the word there."""
    for number, word in enumerate(index.words):
        word.key = 0
        tile_marks = 0
        for offset in range(lengths[number]):
            word.key += TILE_KEYS[word.tiles[offset]]
            tile_marks |= tile_mark(word.tiles[offset], offset)
        slots[number] = slot_of(index, word.key)
        index.marks[slots[number]] |= tile_marks | _key_marks(word.key)


def build_index(tiles: Bytes, lengths: Integers) -> tuple[Index, Integers]:
    """Index distinct words, each a padded row of tiles. Return also the row of each word."""
    slot_count = 2 ** len(tiles).bit_length()
    index = Index(
        words=empty_words(len(tiles)),
        marks=np.zeros(slot_count, np.int64),
        firsts=np.zeros(slot_count + 1, np.uint32),
    )
    index.words["tiles"] = tiles
    slots = np.empty(len(tiles), np.int64)
    _mark_words(index, lengths, slots)
    rows = np.argsort(slots, kind="stable")
    index.words[:] = index.words[rows]
    index.firsts[1:] = np.bincount(slots, minlength=slot_count).cumsum()
    return index, rows


def find_word(index: Index, tiles: list[int]) -> int:
    """Return the number of the word with these tiles, or NO_WORD. This one is for plain Python."""
    key = int(TILE_KEYS[tiles].sum())  # It wraps round, as in the kernels.
    slot = (key >> SLOT_SHIFT) & (len(index.marks) - 1)
    for number in range(index.firsts[slot], index.firsts[slot + 1]):
        word = index.words[number]
        if word["key"] == key and word["tiles"][: len(tiles)].tolist() == tiles:
            return number
    return NO_WORD
