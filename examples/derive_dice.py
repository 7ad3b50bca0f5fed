"""Derive Spanish dice from a corpus: python examples/derive_dice.py 16

This is how es-4x4 and es-5x5 were made from the default corpus. See docs/boggle.md.
"""

import sys

import polars as pl

from anagramadas import open_corpus
from anagramadas.corpus.store import game_words

SIDES = 6
VOWELS = "aeiou"


def tile_shares(corpus):
    """Return each tile's share of the playable words of 3 to 8 letters that people use."""
    words = game_words(corpus, range(3, 9), all_forms=False).filter(pl.col("per_million") >= 0.1)
    tiles = words["folded"].str.extract_all("qu|[^kwq]").explode()
    return dict(tiles.value_counts(normalize=True).sort("folded").iter_rows())


def derive(shares, dice):
    """Give each tile one face, the other faces to whichever is furthest below its share, and deal them round."""
    faces = dict.fromkeys(shares, 1)
    while sum(faces.values()) < dice * SIDES:
        faces[max(shares, key=lambda tile: shares[tile] * dice * SIDES - faces[tile])] += 1
    # Dealing vowels first keeps them together on some dice, so that no roll lacks vowels or consonants.
    vowels, others = (
        [
            tile
            for tile in sorted(faces, key=lambda t: -shares[t])
            for _ in range(faces[tile])
            if (tile in VOWELS) == wanted
        ]
        for wanted in (True, False)
    )
    vowel_dice = len(vowels) // SIDES
    rest = vowels[vowel_dice * SIDES :] + others
    return [vowels[die : vowel_dice * SIDES : vowel_dice] for die in range(vowel_dice)] + [
        rest[die :: dice - vowel_dice] for die in range(dice - vowel_dice)
    ]


if __name__ == "__main__":
    for die in derive(tile_shares(open_corpus()), int(sys.argv[1])):
        print(*die)
