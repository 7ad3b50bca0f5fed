"""Derive Spanish dice from a corpus: python examples/derive_dice.py 16

This is how es-4x4 and es-5x5 were made from release 1's default corpus. See docs/boggle.md.
"""

import sys

import polars as pl

from anagramadas import Corpus, open_corpus
from anagramadas.corpus.words import game_words

SIDES = 6
VOWELS = "aeiou"


def tile_shares(corpus: Corpus) -> dict[str, float]:
    """Return each tile's share of the playable words of 3 to 8 letters that people use."""
    words = game_words(corpus, range(3, 9), all_forms=False).filter(pl.col("per_million") >= 0.1)
    tiles = words["folded"].str.extract_all("qu|[^kwq]").explode()
    return dict(tiles.value_counts(normalize=True).sort("folded").iter_rows())


def faces_for(shares: dict[str, float], total: int) -> list[str]:
    """Give each tile one face, and each further face to the tile furthest below its share."""
    counts = dict.fromkeys(shares, 1)
    while sum(counts.values()) < total:
        neediest = max(shares, key=lambda tile: shares[tile] * total - counts[tile])
        counts[neediest] += 1
    commonest_first = sorted(shares, key=lambda tile: -shares[tile])
    return [tile for tile in commonest_first for _ in range(counts[tile])]


def deal(faces: list[str]) -> list[list[str]]:
    dice = len(faces) // SIDES
    return [faces[die::dice] for die in range(dice)]


def derive(shares: dict[str, float], dice: int) -> list[list[str]]:
    faces = faces_for(shares, dice * SIDES)
    vowels = [face for face in faces if face in VOWELS]
    consonants = [face for face in faces if face not in VOWELS]
    # Vowels fill dice of their own, so that no roll lacks vowels or consonants.
    on_vowel_dice = len(vowels) // SIDES * SIDES
    return deal(vowels[:on_vowel_dice]) + deal(vowels[on_vowel_dice:] + consonants)


if __name__ == "__main__":
    for die in derive(tile_shares(open_corpus()), int(sys.argv[1])):
        print(*die)
