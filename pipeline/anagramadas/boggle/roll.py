"""Roll one board, to play on."""

from dataclasses import dataclass

import polars as pl

from anagramadas.base.validation import OptionalString, Seed
from anagramadas.boggle.dice import dice_and_shape
from anagramadas.boggle.runs.shard import roll
from anagramadas.corpus.open import CorpusOptions
from anagramadas.tables.batch import Table

ROLLED = pl.Schema({"board": pl.String})


@dataclass(frozen=True, kw_only=True)
class RollOptions(CorpusOptions):
    size: OptionalString = None
    seed: Seed = 0


def roll_board(options: RollOptions) -> Table:
    """Give the `board` with which a run of this size and seed starts."""
    dice, shape = dice_and_shape(None, options.size, options.opened_corpus.language)
    return Table(ROLLED, [roll(dice, shape, options.seed, 0, 1).texts().to_frame()])
