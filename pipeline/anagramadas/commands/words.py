"""words check and find."""

from typing import Annotated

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
    valued,
)

app = group("Look words up: check them, or find them by pattern.")


@app.command(
    epilog=example(
        "anagramadas words check guay dámelo sra",
        "anagramadas words check -i words.txt -o checked.xlsx",
    )
)
def check(
    words: Annotated[list[str] | None, argument("Words, with or without their accents.")] = None,
    file: Input = None,
    column: Column = None,
    encoding: Encoding = None,
    output: Output = None,
    corpus: CorpusFolder = None,
    strict: Strict = False,
) -> None:
    """Say whether each is a word, whether it may be played, and if not, why.

    Real words that may not be played: pronoun (a verb with one attached), abbreviation, and
    unconfirmed (only one source has it). Not words: name, denied (by your list) and unknown.
    """
    from anagramadas.commands.io import batch_of, check_output
    from anagramadas.tables.headings import QUERY_HEADINGS
    from anagramadas.tables.write.writer import write_table
    from anagramadas.words.check import CheckLexiconOptions, check_lexicon

    check_output(output, file, corpus=corpus)
    source = batch_of(words, file, QUERY_HEADINGS, column=column, encoding=encoding, strict=strict)
    with source as queries:
        write_table(check_lexicon(queries, CheckLexiconOptions(corpus=corpus)), output)


@app.command(
    epilog=example(
        "anagramadas words find 'des*ado' --top 20",
        "anagramadas words find --letters ñz --max-length 6 --min-frequency 1 --clean",
    )
)
def find(
    pattern: Annotated[
        str | None, argument("Letters, with . for any one and * for any number. Put it in quotes.")
    ] = None,
    letters: Annotated[
        str | None, valued("LETTERS", "Only words that hold all these, in any order.")
    ] = None,
    lemma: Annotated[str | None, valued("WORD", "Only the forms of this word.")] = None,
    min_length: MinLength = None,
    max_length: MaxLength = None,
    min_frequency: MinFrequency = None,
    top: Annotated[int | None, valued("N", "Keep the N commonest.")] = None,
    all_forms: AllForms = False,
    clean: Clean = False,
    output: Output = None,
    corpus: CorpusFolder = None,
) -> None:
    """List the playable words that meet every condition, commonest first."""
    from anagramadas.commands.io import check_output
    from anagramadas.tables.write.writer import write_table
    from anagramadas.words.find import FindOptions, find_words

    check_output(output, corpus=corpus)
    options = FindOptions(
        pattern=pattern,
        letters=letters,
        lemma=lemma,
        min_length=min_length,
        max_length=max_length,
        min_frequency=min_frequency,
        top=top,
        all_forms=all_forms,
        clean=clean,
        corpus=corpus,
    )
    write_table(find_words(options), output)
