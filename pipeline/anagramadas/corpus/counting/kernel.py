"""Count the *pieces* of UTF-8 text: what lies between its ASCII spaces, digits and punctuation.

A text has few distinct pieces, so `tally.py` can afford Unicode's full rules for each of those.
Each distinct piece has a *record*. Records lie in the order in which they were met, so those of the
common words share a few cache lines. A *sighting* is a piece's first appearance in a document.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from anagramadas.base.jit import kernel

LINE_END = 10
IS_IN_A_PIECE = np.array([byte > 127 or chr(byte).isalpha() for byte in range(256)], np.uint8)
BLOCK_BYTES = 4096
# A piece is known by its first 16 bytes, read as two numbers. Only a longer one needs comparing.
KEY_BYTES = 16
FIRST_MASKS = np.array([256 ** min(size, 8) - 1 for size in range(KEY_BYTES + 1)], np.uint64)
SECOND_MASKS = np.array([256 ** max(size - 8, 0) - 1 for size in range(KEY_BYTES + 1)], np.uint64)
# Odd numbers with well-mixed bits, from SplitMix64
MIX_FIRST = np.uint64(0x9E3779B97F4A7C15)
MIX_SECOND = np.uint64(0xBF58476D1CE4E5B9)
BYTES_PER_SLOT = 64
EMPTY = -1
KEY = [("first", np.uint64), ("second", np.uint64), ("start", np.uint32), ("length", np.uint32)]
RECORD = np.dtype([*KEY, ("document", np.int32), ("count", np.int32)])
TOKEN = np.dtype([*KEY, ("slot", np.uint32), ("piece", np.int32)])
FORM = np.dtype([("documents", np.int32), ("last_document", np.int32)])

Bytes = NDArray[np.uint8]
Integers = NDArray[np.integer[Any]]
Structs = Any  # An array of one of the three types above. In a kernel, fields are attributes.


@kernel
def _add_edges(block: Bytes, offset: int, edges: Integers, found: int) -> int:
    """Note where pieces start and stop, in turn. With no branch to mispredict, this is quick."""
    was_in_a_piece = np.uint8(found & 1)
    for place in range(len(block)):
        is_in_a_piece = IS_IN_A_PIECE[block[place]]
        edges[np.uint64(found)] = offset + place
        found += int(is_in_a_piece != was_in_a_piece)
        was_in_a_piece = is_in_a_piece
    return found


@kernel
def _hash(text: Bytes, eights: Integers, edges: Integers, tokens: Structs, slots: int) -> None:
    """Describe the piece between each pair of edges. `eights[n]` is the 8 bytes from `text[n]`."""
    for index in range(len(tokens)):
        token = tokens[index]
        token.start = edges[2 * index]
        token.length = edges[2 * index + 1] - token.start
        in_key = min(token.length, np.uint32(KEY_BYTES))
        token.first = eights[token.start] & FIRST_MASKS[in_key]
        token.second = eights[token.start + np.uint32(8)] & SECOND_MASKS[in_key]
        mixed = token.first * MIX_FIRST + token.second * MIX_SECOND
        for offset in range(in_key, token.length):
            mixed = (mixed + text[token.start + offset]) * MIX_FIRST
        mixed = (mixed ^ mixed >> np.uint64(29)) * MIX_SECOND
        token.slot = mixed >> np.uint64(32) & np.uint64(slots - 1)


@kernel
def _look_up(tokens: Structs, table: Integers, records: Structs) -> None:
    """Give each token the piece in its slot if that is surely it, and else EMPTY.

    Most are found here. With no branches, the processor waits for many cache misses at once.
    """
    for token in tokens:
        token.piece = table[token.slot]
    for token in tokens:
        record = records[np.uint32(max(token.piece, 0))]
        is_same = (record.first == token.first) & (record.second == token.second)
        # EMPTY has every bit set, so this leaves the piece or makes it EMPTY.
        token.piece |= int(is_same & (token.length < KEY_BYTES)) - 1


@kernel
def _slot_of(token: Structs, text: Bytes, table: Integers, records: Structs) -> int:
    """Return the slot that holds a token's piece, or the empty one where it belongs."""
    slot = int(np.int64(token.slot))
    while table[slot] != EMPTY:
        record = records[table[slot]]
        is_same = (record.first == token.first) & (record.second == token.second)
        if is_same and record.length == token.length:
            for offset in range(KEY_BYTES, token.length):
                is_same &= text[record.start + offset] == text[token.start + offset]
            if is_same:
                break
        slot = (slot + 1) & (len(table) - 1)
    return slot


@kernel
def _count(
    text: Bytes,
    eights: Integers,
    ends: Integers,
    table: Integers,
    records: Structs,
    sightings: Integers,
    sighting_ends: Integers,
) -> int:
    """Fill in the records and the sightings. Return how many records, or -1 if they don't fit."""
    edges = np.empty(BLOCK_BYTES + 2, np.uint32)
    room_for_tokens = np.empty(len(edges) // 2, TOKEN)
    found = 0
    pieces = 0
    sighted = 0
    document = 0
    for offset in range(0, len(text), BLOCK_BYTES):
        found = _add_edges(text[offset : offset + BLOCK_BYTES], offset, edges, found)
        tokens: Structs = room_for_tokens[: found // 2]
        if pieces + len(tokens) > len(records):
            return -1
        _hash(text, eights, edges, tokens, len(table))
        _look_up(tokens, table, records)
        for token in tokens:
            if token.piece == EMPTY:
                slot = _slot_of(token, text, table, records)
                if table[slot] == EMPTY:
                    table[slot] = pieces
                    new = records[pieces]
                    new.first = token.first
                    new.second = token.second
                    new.start = token.start
                    new.length = token.length
                    new.document = EMPTY
                    pieces += 1
                token.piece = table[slot]
            while token.start >= ends[document]:
                sighting_ends[document] = sighted
                document += 1
            record = records[np.uint32(token.piece)]
            # The sighting is always written, and kept only if it is new: one branch fewer.
            sightings[np.uint64(sighted)] = token.piece
            sighted += record.document != document
            record.document = document
            record.count += 1
        # A piece that runs past the block keeps its start.
        edges[0] = edges[max(found - 1, 0)]
        found &= 1
    sighting_ends[document:] = sighted
    return pieces


@kernel
def _spell(text: Bytes, records: Structs, lines: Bytes) -> None:
    filled = 0
    for record in records:
        for offset in range(record.length):
            lines[filled] = text[record.start + offset]
            filled += 1
        lines[filled] = LINE_END
        filled += 1


@kernel
def _count_documents(
    sightings: Integers,
    sighting_ends: Integers,
    spans: Integers,
    of_words: Integers,
    forms: Structs,
) -> None:
    """Count each form's documents.

    `of_words` has each word's form, and a piece's row of `spans` says which words are its own.
    """
    start = 0
    for document, stop in enumerate(sighting_ends):
        for piece in sightings[start:stop]:
            span = spans[np.uint32(piece)]
            for word in range(span[0], span[1]):
                form = forms[of_words[np.uint32(word)]]
                form.documents += form.last_document != document + 1
                form.last_document = document + 1
        start = stop


@dataclass(frozen=True)
class Pieces:
    lines: bytes
    """Each distinct piece on a line. A piece's number is that of its line, from 0."""
    counts: Integers
    sightings: Integers
    """The pieces of each document, once each"""
    sighting_ends: Integers
    """Where each document's sightings stop"""

    def added_up(self, words: pl.DataFrame) -> pl.DataFrame:
        """Return `form, count, documents`, given `piece, form` for the words in `lines`.

        The words of one piece must be next to each other.
        """
        pieces = words["piece"].to_numpy(writable=True)
        # A form's number is the row of its first word.
        numbered = words.with_row_index("row").select(pl.first("row").over("form"))
        forms = numbered.to_series().to_numpy(writable=True)
        first_words = np.full(len(self.counts), len(pieces))
        np.minimum.at(first_words, pieces, np.arange(len(pieces)))
        word_counts = np.bincount(pieces, minlength=len(self.counts))
        spans = np.column_stack([first_words, first_words + word_counts]).astype(np.uint32)
        tallies = np.zeros(len(forms), FORM)
        _count_documents(self.sightings, self.sighting_ends, spans, forms, tallies)
        added = words.select(
            "form",
            count=np.bincount(forms, self.counts[pieces], len(forms)),
            documents=tallies["documents"],
        )
        return added.filter(pl.col("documents") > 0)


def count_pieces(text: Bytes, ends: Integers) -> Pieces:
    """Count documents that stop at `ends`. A line end follows each, and KEY_BYTES the last."""
    eights = np.ndarray(len(text) - 7, "<u8", text, strides=(1,))
    # This is sized for the worst text. The pages that are never touched take no memory.
    sightings = np.empty(len(text) // 2, np.int32)
    sighting_ends = np.empty(len(ends), np.int64)
    slots = 2 ** (len(text) // BYTES_PER_SLOT + BLOCK_BYTES).bit_length()
    while True:
        records = np.zeros(slots // 2, RECORD)
        table = np.full(slots, EMPTY, np.int32)
        pieces = _count(text, eights, ends, table, records, sightings, sighting_ends)
        if pieces >= 0:
            break
        slots *= 4
    records = records[:pieces]
    lines = np.empty(int(records["length"].sum()) + pieces, np.uint8)
    _spell(text, records, lines)
    return Pieces(lines.tobytes(), records["count"], sightings, sighting_ends)
