"""anagrams, permutations and phrases."""

from typing import Annotated

from typer import Argument, Option

from anagramadas.commands.options import (
    AllForms,
    Column,
    CorpusOption,
    Input,
    MaxLength,
    MinFrequency,
    MinLength,
    Output,
    Strict,
    example,
    group,
)
from anagramadas.errors import InputError

app = group("")


@app.command(
    epilog=example(
        "anagramadas anagrams piromántico 'la muesca'",
        "anagramadas anagrams -i queries.txt -o found.csv",
    )
)
def anagrams(
    words: Annotated[list[str] | None, Argument(help="Words or phrases.")] = None,
    file: Input = None,
    classes: Annotated[
        bool, Option("--classes", help="List every set of words that share their letters.")
    ] = False,
    column: Column = None,
    output: Output = None,
    corpus: CorpusOption = None,
    strict: Strict = False,
) -> None:
    """Find the words with exactly these letters, valid and common ones first."""
    from anagramadas.anagrams import single
    from anagramadas.commands.batch import batch, check_output, corpus_for
    from anagramadas.tables.queries import QUERY_HEADINGS
    from anagramadas.tables.writer import write_frames, write_table

    check_output(output, file)
    if classes and (words or file):
        raise InputError("--classes lists the whole corpus. Give it no words and no -i.")
    if classes:
        write_table(single.classes(corpus_for(corpus, output)), output)
        return
    with batch(words, file, QUERY_HEADINGS, column, strict) as (rows, problems):
        write_frames(
            single.anagrams(rows, corpus_for(corpus, output), problems), single.ANAGRAMS, output
        )


@app.command(
    epilog=example(
        "anagramadas permutations atajada --count",
        "anagramadas permutations ola --words --min-length 2",
    )
)
def permutations(
    letters: Annotated[str, Argument(help="The letters to put in order.")],
    count: Annotated[bool, Option("--count", help="Print only how many there are.")] = False,
    words: Annotated[bool, Option("--words", help="Keep those that are in the corpus.")] = False,
    min_length: Annotated[
        int | None, Option(metavar="N", help="Take shorter selections too, down to N letters.")
    ] = None,
    output: Output = None,
    corpus: CorpusOption = None,
) -> None:
    """List or count the distinct orders of some letters."""
    from anagramadas.anagrams import permutations as job
    from anagramadas.commands.batch import check_output, corpus_for, write_number
    from anagramadas.tables.writer import write_frames

    check_output(output)
    found = job.in_corpus(letters, corpus_for(corpus, output), min_length) if words else None
    if count:
        write_number(job.count(letters, min_length) if found is None else found.height, output)
    else:
        write_frames(
            job.listed(letters, min_length) if found is None else [found], job.PERMUTATIONS, output
        )


@app.command(epilog=example("anagramadas phrases 'real academia' --max-words 3 --min-length 3"))
def phrases(
    text: Annotated[
        list[str] | None, Argument(help="The text. Several arguments are taken as one.")
    ] = None,
    file: Input = None,
    max_words: Annotated[int | None, Option(metavar="N", help="Most words in a phrase.")] = None,
    min_length: MinLength = None,
    max_length: MaxLength = None,
    min_frequency: MinFrequency = None,
    include: Annotated[
        list[str] | None, Option(metavar="WORD", help="A word that must be in it. May be repeated.")
    ] = None,
    exclude: Annotated[
        list[str] | None, Option(metavar="WORD", help="A word that must not. May be repeated.")
    ] = None,
    limit: Annotated[int, Option(metavar="N", help="Show the best N; 0 streams them all.")] = 100,
    count: Annotated[bool, Option("--count", help="Count them all and list none.")] = False,
    all_forms: AllForms = False,
    column: Column = None,
    output: Output = None,
    corpus: CorpusOption = None,
    strict: Strict = False,
) -> None:
    """Find multi-word anagrams, with few and common words first."""
    from anagramadas.anagrams.phrases import job
    from anagramadas.commands.batch import batch, check_output, corpus_for, write_number
    from anagramadas.tables.queries import QUERY_HEADINGS
    from anagramadas.tables.writer import write_frames

    check_output(output, file)
    options = job.Options(
        max_words,
        min_length,
        max_length,
        min_frequency,
        tuple(include or ()),
        tuple(exclude or ()),
        all_forms,
    )
    with batch([" ".join(text)] if text else None, file, QUERY_HEADINGS, column, strict) as (
        rows,
        problems,
    ):
        opened = corpus_for(corpus, output)
        if not count:
            write_frames(job.phrases(rows, opened, options, limit, problems), job.PHRASES, output)
        elif file or output:
            write_frames(job.counts(rows, opened, options, problems), job.COUNTS, output)
        else:
            write_number(
                int(next(job.counts(rows, opened, options, problems))["count"].item()), None
            )
