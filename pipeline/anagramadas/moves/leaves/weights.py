"""A leave's value as a sum of *weights*, one for each *feature* that it has.

| feature | a leave has it if it holds |
|---|---|
| `S`, `SS`, `SSS`… | at least that many of the tile |
| `QU` | both tiles |
| `vowels=2 consonants=3 blanks=0` | exactly those |
"""

from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from anagramadas.base.jit import kernel, kernel_part
from anagramadas.moves.generator.codes import POINT, Bytes, Integers
from anagramadas.moves.leaves.numbering import (
    LONGEST_LEAVE,
    NO_SYMBOL,
    every_leave,
    single_tiles,
    symbol_texts,
)
from anagramadas.racks.tiles import TileSet

Weights = dict[str, float]
"""Points by feature."""
Floats = NDArray[np.float64]
VOWELS = ("a", "e", "i", "o", "u")
MAX_FEATURES_OF_A_LEAVE = LONGEST_LEAVE * (LONGEST_LEAVE + 1) // 2 + 1
# The ridge penalty, in samples. It keeps near 0 the weight of a feature that was seldom seen.
PENALTY = 1000


class Features(NamedTuple):
    """Each feature's number, by what a leave must hold."""

    copies: Integers
    """By symbol and count."""
    pairs: Integers
    """By two symbols, the lower first."""
    balances: Integers
    """By the counts of vowels, consonants and blanks."""
    is_vowel: NDArray[np.bool_]
    """By symbol."""


@lru_cache(maxsize=8)
def features_of(tiles: TileSet) -> tuple[Features, list[str]]:
    """Return a set's features, and their names in the order of their numbers."""
    texts = symbol_texts(tiles)
    symbols = range(NO_SYMBOL + 1, len(texts))
    counts = range(LONGEST_LEAVE + 1)
    features = Features(
        copies=np.zeros((len(texts), len(counts)), np.int64),
        pairs=np.zeros((len(texts), len(texts)), np.int64),
        balances=np.zeros([len(counts)] * 3, np.int64),
        is_vowel=np.array([False, *(face in VOWELS for face in tiles.faces), False]),
    )
    names: list[str] = []
    for count, symbol in product(counts[1:], symbols):
        features.copies[symbol, count] = len(names)
        names.append(texts[symbol] * count)
    for first, second in combinations(symbols, 2):
        features.pairs[first, second] = len(names)
        names.append(texts[first] + texts[second])
    for blanks, vowels, consonants in product(counts, repeat=3):
        if 0 < vowels + consonants + blanks <= LONGEST_LEAVE:
            features.balances[vowels, consonants, blanks] = len(names)
            names.append(f"{vowels=} {consonants=} {blanks=}")
    return features, names


@kernel_part
def _list_features(features: Features, leave: Bytes, found: Integers) -> int:
    """Put the numbers of a leave's features in `found`, and return how many there are."""
    count = 0
    size = 0
    vowels = 0
    blanks = 0
    copies = 0
    for place, symbol in enumerate(leave):
        if symbol == NO_SYMBOL:
            continue
        size += 1
        vowels += features.is_vowel[symbol]
        blanks += symbol == len(features.is_vowel) - 1
        copies = copies + 1 if place and symbol == leave[place - 1] else 1
        found[count] = features.copies[symbol, copies]
        count += 1
        if copies > 1:
            continue
        last_paired = NO_SYMBOL
        for earlier in range(place):
            if leave[earlier] != last_paired:
                last_paired = leave[earlier]
                found[count] = features.pairs[last_paired, symbol]
                count += 1
    if size:
        found[count] = features.balances[vowels, size - vowels - blanks, blanks]
        count += 1
    return count


@kernel
def _add_up(features: Features, weights: Integers, leaves: Bytes, table: Integers) -> None:
    found = np.empty(MAX_FEATURES_OF_A_LEAVE, np.int64)
    for number in range(len(leaves)):
        for place in range(_list_features(features, leaves[number], found)):
            table[number] += weights[found[place]]


def table_from(weights: Weights, tiles: TileSet) -> Integers:
    """Return the value of every leave, by its number."""
    features, names = features_of(tiles)
    in_order = np.array([round(POINT * weights.get(name, 0)) for name in names], np.int64)
    leaves = every_leave(tiles)
    table = np.zeros(len(leaves), np.int64)
    _add_up(features, in_order, leaves, table)
    return table


@kernel
def _add_samples(
    features: Features, leaves: Bytes, samples: Floats, totals: Floats, gram: Floats, sums: Floats
) -> None:
    """Build the normal equations of the least squares."""
    found = np.empty(MAX_FEATURES_OF_A_LEAVE, np.int64)
    for number in np.flatnonzero(samples):
        own = found[: _list_features(features, leaves[number], found)]
        for feature in own:
            sums[feature] += totals[number]
            for other in own:
                gram[feature, other] += samples[number]


def fit(samples: Floats, totals: Floats, tiles: TileSet) -> Weights:
    """Fit weights to the number of samples of each leave, and to their total in points."""
    features, names = features_of(tiles)
    gram = PENALTY * np.eye(len(names))
    sums = np.zeros(len(names))
    _add_samples(features, every_leave(tiles), samples, totals, gram, sums)
    weights = zip(names, np.linalg.solve(gram, sums).round(2).tolist(), strict=True)
    # A tile that has no weight would suggest a file for another set.
    return dict.fromkeys(single_tiles(tiles), 0.0) | {name: each for name, each in weights if each}
