"""anagrams, permutations and phrases."""

from typing import Annotated

from anagramadas.base.errors import InputError
from anagramadas.commands.flags import (
    AllForms,
    Clean,
    Column,
    CorpusFolder,
    Encoding,
    Input,
    MaxLength,
    MinFrequency,
    MinLength,
    Output,
    Strict,
    argument,
    example,
    group,
    switch,
    valued,
)

app = group("")


@app.command(
    epilog=example(
        "anagramadas anagrams piromántico 'la muesca'",
        "anagramadas anagrams -i queries.txt -o found.csv",
    )
)
def anagrams(
    words: Annotated[list[str] | None, argument("Words or phrases.")] = None,
    file: Input = None,
    classes: Annotated[
        bool, switch("--classes", "List every set of words that share their letters.")
    ] = False,
    blanks: Annotated[int | None, valued("N", "Add N letters of any kind, up to 3.")] = None,
    column: Column = None,
    encoding: Encoding = None,
    output: Output = None,
    corpus: CorpusFolder = None,
    strict: Strict = False,
) -> None:
    """Find the words with exactly these letters, valid and common ones first."""
    from anagramadas.anagrams.single import AnagramOptions, anagram_classes, find_anagrams
    from anagramadas.commands.io import batch_of, check_output
    from anagramadas.tables.headings import QUERY_HEADINGS
    from anagramadas.tables.write.writer import write_table

    check_output(output, file, corpus=corpus)
    options = AnagramOptions(blanks=blanks, corpus=corpus)
    if classes and (words or file or blanks is not None):
        raise InputError("--classes lists the whole corpus. Give it no words, -i or --blanks.")
    if classes:
        write_table(anagram_classes(options), output)
        return
    source = batch_of(words, file, QUERY_HEADINGS, column=column, encoding=encoding, strict=strict)
    with source as queries:
        write_table(find_anagrams(queries, options), output)


@app.command(
    epilog=example(
        "anagramadas permutations atajada --count",
        "anagramadas permutations ola --words --min-length 2",
    )
)
def permutations(
    letters: Annotated[str, argument("The letters to put in order.")],
    count: Annotated[bool, switch("--count", "Print only how many there are.")] = False,
    words: Annotated[bool, switch("--words", "Keep those that are in the corpus.")] = False,
    min_length: Annotated[
        int | None, valued("N", "Take shorter selections too, down to N letters.")
    ] = None,
    output: Output = None,
    corpus: CorpusFolder = None,
) -> None:
    """List or count the distinct orders of some letters."""
    from anagramadas.anagrams import permutations as job
    from anagramadas.commands.io import check_output, write_count
    from anagramadas.tables.write.writer import write_table

    check_output(output, corpus=corpus)
    options = job.PermutationOptions(
        letters=letters, words=words, min_length=min_length, corpus=corpus
    )
    if count:
        write_count(job.count_permutations(options), output)
    else:
        write_table(job.find_permutations(options), output)


@app.command(epilog=example("anagramadas phrases 'real academia' --max-words 3 --min-length 3"))
def phrases(
    text: Annotated[
        list[str] | None, argument("The text. Several arguments are taken as one.")
    ] = None,
    file: Input = None,
    max_words: Annotated[int | None, valued("N", "Most words in a phrase.")] = None,
    min_length: MinLength = None,
    max_length: MaxLength = None,
    min_frequency: MinFrequency = None,
    include: Annotated[
        list[str] | None, valued("WORD", "A word that must be in it. May be repeated.")
    ] = None,
    exclude: Annotated[
        list[str] | None, valued("WORD", "A word that must not. May be repeated.")
    ] = None,
    limit: Annotated[int, valued("N", "Show the best N; 0 streams them all.")] = 100,
    count: Annotated[bool, switch("--count", "Count them all and list none.")] = False,
    clean: Clean = False,
    all_forms: AllForms = False,
    column: Column = None,
    encoding: Encoding = None,
    output: Output = None,
    corpus: CorpusFolder = None,
    strict: Strict = False,
) -> None:
    """Find multi-word anagrams, with few and common words first."""
    from anagramadas.anagrams.phrases.job import PhraseOptions, count_phrases, find_phrases
    from anagramadas.commands.io import batch_of, check_output
    from anagramadas.tables.headings import QUERY_HEADINGS
    from anagramadas.tables.write.writer import write_table

    check_output(output, file, corpus=corpus)
    options = PhraseOptions(
        limit=limit,
        max_words=max_words,
        min_length=min_length,
        max_length=max_length,
        min_frequency=min_frequency,
        include=include or (),
        exclude=exclude or (),
        clean=clean,
        all_forms=all_forms,
        corpus=corpus,
    )
    texts = [" ".join(text)] if text else None
    source = batch_of(texts, file, QUERY_HEADINGS, column=column, encoding=encoding, strict=strict)
    with source as queries:
        if not count:
            write_table(find_phrases(queries, options), output)
        elif file or output:
            write_table(count_phrases(queries, options), output)
        else:
            print(count_phrases(queries, options).collect()["count"].item())
