"""How often words are used, by wordfreq."""

from functools import cache
from importlib.metadata import version

import polars as pl

from anagramadas.staging import cache_folder, staged

LIBRARIES = ("polars", "simplemma", "wordfreq", "unidecode")


@cache
def library_versions() -> dict[str, str]:
    """Return the versions of the libraries that a corpus's words depend on."""
    return {name: version(name) for name in LIBRARIES}


def _from_wordfreq(language: str) -> pl.DataFrame:
    import wordfreq

    shares = wordfreq.get_frequency_dict(language, wordlist="large")
    table = pl.DataFrame({"word": list(shares), "share": list(shares.values())})
    return table.sort("share", "word", descending=[True, False]).select(
        "word",
        rank=pl.int_range(1, pl.len() + 1),
        per_million=pl.col("share") * 1e6,
    )


def open_frequencies(language: str) -> pl.DataFrame:
    """Return wordfreq's large list as `word, rank, per_million`, commonest first."""
    name = f"wordfreq-{language}-{library_versions()['wordfreq']}.staged"
    return staged(cache_folder() / name, lambda: _from_wordfreq(language))


def with_frequencies(words: pl.DataFrame, language: str) -> pl.DataFrame:
    """Replace each `word`'s `rank` and `per_million` with wordfreq's."""
    bare = words.drop("rank", "per_million")
    return bare.join(open_frequencies(language), on="word", how="left", maintain_order="left")
