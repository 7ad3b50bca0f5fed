"""corpus build, count, fetch and info."""

import sys
from pathlib import Path
from typing import Annotated

from anagramadas.base.errors import InputError
from anagramadas.base.messages import N_, _
from anagramadas.base.notices import notify
from anagramadas.commands import flags
from anagramadas.commands.flags import argument, example, group, output_to, switch, valued

app = group("Build and inspect the word corpus.")

CREA_URL = "https://corpus.rae.es/frec/CREA_total.zip"
CREA_FILE = Path("data/raw/CREA_total.zip")
HOW_TO_GET_CREA = N_(
    "This is the open default. For the Real Academia's CREA frequencies, run "
    "`anagramadas corpus fetch`\nor save {url} in data/raw/.\n"
    "Then run `make corpus`, or `anagramadas corpus build` on that file."
)
SOURCE_HELP = (
    "CREA, tables of form and count, word lists, or books and folders of them to count. "
    "Default: the open lists."
)
PATHS_HELP = (
    "Files, folders, globs or URLs: plain text, HTML, EPUB, subtitles, JSON Lines or Parquet, "
    "also in gzip or zip."
)


@app.command(
    epilog=example(
        "anagramadas corpus build data/raw/CREA_total.zip --limit 300000",
        "anagramadas corpus build books/ extra-words.txt --source-only --corpus mine",
    )
)
def build(
    source: Annotated[list[str] | None, argument(SOURCE_HELP)] = None,
    corpus: flags.CorpusFolder = None,
    language: Annotated[
        str | None, valued("es|en", "Default: es, unless the source is clearly English.")
    ] = None,
    limit: Annotated[int | None, valued("N", "Keep only each source's most frequent rows.")] = None,
    source_only: Annotated[
        bool, switch("--source-only", "Add none of the lexicon's forms to the source's.")
    ] = False,
    form_column: Annotated[
        str | None, valued("HEADING", "A table's column of words, by heading or number; or all.")
    ] = None,
    count_column: Annotated[
        str | None, valued("HEADING", "Its column of counts, likewise; or none.")
    ] = None,
    lexicon: Annotated[
        Path | None, valued("FILE", "The words that are valid: a list, or a Hunspell .dic.")
    ] = None,
    allow: Annotated[Path | None, valued("FILE", "Words to make valid and playable.")] = None,
    deny: Annotated[Path | None, valued("FILE", "Words to make neither.")] = None,
    rude: Annotated[Path | None, valued("FILE", "More lemmas for --clean to leave out.")] = None,
    encoding: flags.Encoding = None,
) -> None:
    """Build the corpus, replacing the last one only when the new one is whole."""
    from anagramadas.corpus.build.options import BuildOptions
    from anagramadas.corpus.build.pipeline import build_corpus
    from anagramadas.corpus.summary import summary

    options = BuildOptions.among(locals())
    built = build_corpus(options)
    print(summary(built), file=sys.stderr)
    if not source and built.language == "es":
        print(_(HOW_TO_GET_CREA, url=CREA_URL), file=sys.stderr)


@app.command(
    epilog=example(
        "anagramadas corpus count books/ -o counts.csv",
        "anagramadas corpus count 'news/*.jsonl.gz' --column body --work work/ -o counts.parquet",
    )
)
def count(
    paths: Annotated[list[str], argument(PATHS_HELP)],
    output: flags.Output = None,
    column: Annotated[
        str | None, valued("HEADING", "A data set's column of text, or its number. Default: text.")
    ] = None,
    work: Annotated[
        str | None,
        valued("DIR", "A folder or URL for finished shards, so that a count can resume."),
    ] = None,
    workers: flags.Workers = None,
    scheduler: Annotated[
        str | None, valued("ADDRESS", "Count on this Dask cluster. It needs --work.")
    ] = None,
    encoding: flags.Encoding = None,
    strict: Annotated[
        bool, switch("--strict", "Exit with 2 if any file or row could not be read.")
    ] = False,
) -> None:
    """Count the words of books or other running text: form, count, documents."""
    from anagramadas.corpus.counting.job import CountOptions, count_words
    from anagramadas.tables.batch import Table

    options = CountOptions.among(locals())
    streams = flags.streams(locals(), *paths, work, *(file.location for file in options.files))
    counted = count_words(options)
    streams.write(Table.of(counted.counts))
    if counted.shortfall and strict:
        raise InputError(counted.shortfall)
    if counted.shortfall:
        notify(counted.shortfall)


@app.command(epilog=example("anagramadas corpus fetch"))
def fetch(
    output: Annotated[Path, output_to("FILE", "Where to save it.")] = CREA_FILE,
    url: Annotated[str, valued("ADDRESS", "Where to get it.")] = CREA_URL,
    timeout: Annotated[float, valued("SECONDS", "How long to wait for the site.")] = 30,
) -> None:
    """Download the Real Academia's CREA frequency list."""
    from anagramadas.corpus import fetch as job

    job.fetch(job.FetchOptions(url=url, output=output, timeout=timeout))


@app.command(epilog=example("anagramadas corpus info"))
def info(corpus: flags.CorpusFolder = None) -> None:
    """Check the corpus's files, and say what it holds."""
    from anagramadas.corpus.summary import inspect_corpus

    print(inspect_corpus(corpus))
