"""corpus build, fetch and info."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from anagramadas.commands.options import CorpusOption, example, group

if TYPE_CHECKING:
    from anagramadas.corpus.store import Corpus

app = group("Build and inspect the word corpus.")

CREA_URL = "https://corpus.rae.es/frec/CREA_total.zip"
HOW_TO_GET_CREA = (
    "This is the open default. For the Real Academia's CREA frequencies, run `anagramadas corpus fetch` or save\n"
    f"{CREA_URL} in data/raw/. Then run `make corpus`, or `anagramadas corpus build` on that file."
)


def _summary(corpus: "Corpus") -> str:
    manifest = corpus.manifest
    lines = [
        f"corpus         {corpus.path} ({manifest['kind']}, {corpus.language})",
        *(f"{source['role']:<15}{source['name']}" for source in manifest["sources"]),
        *(
            f"{key.replace('_', ' '):<15}{manifest[key]:,}"
            for key in ("rows_read", "rows_kept", "rows_rejected")
        ),
        *(f"{count:>13,}  {reason}" for reason, count in manifest["rejected_by_reason"].items()),
        f"words          {manifest['words']:,} ({manifest['valid']:,} valid, {manifest['playable']:,} playable)",
    ]
    if manifest["rows_rejected"]:
        lines.append(
            f"The rejected rows are in {corpus.path / 'rejected.parquet'}, with line and reason."
        )
    return "\n".join(lines)


@app.command(epilog=example("anagramadas corpus build data/raw/CREA_total.zip --limit 300000"))
def build(
    source: Annotated[
        Path | None,
        Argument(help="CREA, a table of form and count, or a word list. Default: the open lists."),
    ] = None,
    corpus: CorpusOption = None,
    language: Annotated[
        str | None,
        Option(metavar="es|en", help="Default: es, unless the source is clearly English."),
    ] = None,
    limit: Annotated[
        int | None, Option(metavar="N", help="Keep only the source's most frequent rows.")
    ] = None,
    source_only: Annotated[
        bool, Option("--source-only", help="Add none of the lexicon's forms to the source's.")
    ] = False,
    lexicon: Annotated[
        Path | None,
        Option(metavar="FILE", help="The words that are valid: a list, or a Hunspell .dic."),
    ] = None,
    allow: Annotated[
        Path | None, Option(metavar="FILE", help="Words to make valid and playable.")
    ] = None,
    deny: Annotated[Path | None, Option(metavar="FILE", help="Words to make neither.")] = None,
) -> None:
    """Build the corpus, replacing the last one only when the new one is whole."""
    from anagramadas.corpus.build import build_corpus

    built = build_corpus(
        source,
        corpus=corpus,
        language=language,
        limit=limit,
        source_only=source_only,
        lexicon=lexicon,
        allow=allow,
        deny=deny,
    )
    print(_summary(built), file=sys.stderr)
    if source is None and built.language == "es":
        print(HOW_TO_GET_CREA, file=sys.stderr)


@app.command(epilog=example("anagramadas corpus fetch"))
def fetch(
    output: Annotated[
        Path, Option("--output", "-o", metavar="FILE", help="Where to save it.")
    ] = Path("data/raw/CREA_total.zip"),
    url: Annotated[str, Option(metavar="ADDRESS", help="Where to get it.")] = CREA_URL,
    timeout: Annotated[
        float, Option(metavar="SECONDS", min=0.01, max=3600, help="How long to wait for the site.")
    ] = 30,
) -> None:
    """Download the Real Academia's CREA frequency list."""
    from anagramadas.corpus.fetch import fetch as download

    if output.is_file():
        print(
            f"{output} is already there, and is left as it is. Remove it to fetch it again.",
            file=sys.stderr,
        )
        return
    download(url, output, timeout)
    print(f"Saved {output}. Now run: anagramadas corpus build {output}", file=sys.stderr)


@app.command(epilog=example("anagramadas corpus info"))
def info(corpus: CorpusOption = None) -> None:
    """Check the corpus's files, and say what it holds."""
    from anagramadas.corpus.locate import open_corpus

    opened = open_corpus(corpus)
    opened.words(columns=["length"])
    print(
        f"{_summary(opened)}\nfingerprint    {opened.fingerprint} (format version {opened.manifest['format_version']})"
    )
