"""A solution that the user replaced with an anagram of it that we had not offered."""

from dataclasses import replace

import polars as pl

from anagramadas.clues.reading.columns import ClueTable
from anagramadas.clues.solver.candidates import FOLDED, Vocabulary, matching
from anagramadas.clues.solver.scoring import FORMS, WEIGHT, prior
from anagramadas.clues.solver.verdicts import NEGLIGIBLE
from anagramadas.letters.columns import fold_column
from anagramadas.letters.signatures import SIGNATURE, signature

# Agreement with the definition is left out here, and may have changed a weight a few times over.
MARGIN = 10


def with_retyped_anagrams(table: ClueTable, vocabulary: Vocabulary) -> ClueTable:
    """Take a solution as typed by the user if its row lacks a much likelier anagram of it."""
    if "seems_ours" not in table.origins:
        return table
    cells = table.origins["seems_ours"].struct.unnest()
    rows = pl.DataFrame(
        {
            "cell": fold_column(cells["solution"]),
            "definition": fold_column(table.column("definition")),
            "shown": fold_column(cells["shown"], keep=",").str.split(","),
        }
    )
    rows = rows.with_row_index("row").drop_nulls()
    rows = rows.with_columns(*signature(pl.col("cell")), agreeing_form=pl.lit("headword", FORMS))
    words = matching(rows, vocabulary(rows["cell"].str.len_chars().unique()))
    anagrams = rows.lazy().join(words, on=SIGNATURE).with_columns(weight=prior())

    own = WEIGHT.filter(FOLDED.eq(pl.col("cell"))).sum()
    is_shown = pl.col("shown").list.contains(FOLDED)
    is_a_run = pl.col("definition").str.contains(FOLDED, literal=True)  # We never offer one.
    likeliest_missing = WEIGHT.filter("valid", ~is_shown, ~is_a_run).max()
    verdicts = anagrams.group_by("row").agg(
        is_retyped=own < MARGIN * NEGLIGIBLE * likeliest_missing
    )
    retyped = verdicts.filter("is_retyped").collect()["row"].sort()
    corrections = table.origins["correction"].clone().scatter(retyped, cells["solution"][retyped])
    origins = table.origins.with_columns(corrections).drop("seems_ours")
    return replace(table, origins=origins)
