"""words check and find."""

from typing import Annotated

from anagramadas.commands import flags
from anagramadas.commands.flags import argument, example, group, switch, valued

app = group("Look words up: check them, or find them by pattern.")


@app.command(
    epilog=example(
        "anagramadas words check guay dámelo sra",
        "anagramadas words check -i words.txt -o checked.xlsx",
        "anagramadas words check -i tokens.parquet --column token --keep id --best -o ids.parquet",
    )
)
def check(
    words: Annotated[list[str] | None, argument("Words, with or without their accents.")] = None,
    file: flags.Input = None,
    best: Annotated[
        bool, switch("--best", "Give one row for each input row: its likeliest spelling.")
    ] = False,
    column: flags.Column = None,
    keep: flags.Keep = None,
    encoding: flags.Encoding = None,
    output: flags.Output = None,
    corpus: flags.CorpusFolder = None,
    strict: flags.Strict = False,
) -> None:
    """Say whether each is a word, whether it may be played, and if not, why.

    Real words that may not be played: pronoun (a verb with one attached), abbreviation,
    diminutive, superlative, foreign, and unconfirmed (only one source has it). Not words: name,
    denied (by your list) and unknown.
    """
    from anagramadas.tables.headings import QUERY_HEADINGS
    from anagramadas.words.check import CheckOptions, check_lexicon

    streams = flags.streams(locals())
    with streams.batch(words, QUERY_HEADINGS, is_word_list=True) as queries:
        streams.write(check_lexicon(queries, CheckOptions(corpus=corpus, best=best)))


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
    min_length: flags.MinLength = None,
    max_length: flags.MaxLength = None,
    min_frequency: flags.MinFrequency = None,
    top: Annotated[int | None, valued("N", "Keep the N commonest.")] = None,
    accents: Annotated[
        bool, switch("--accents", "Tell o from ó, in the pattern and in --letters.")
    ] = False,
    details: Annotated[
        bool, switch("--details", "Add each word's count in the corpus's sources.")
    ] = False,
    all_forms: flags.AllForms = False,
    clean: flags.Clean = False,
    children: flags.Children = False,
    output: flags.Output = None,
    corpus: flags.CorpusFolder = None,
) -> None:
    """List the playable words that meet every condition, commonest first."""
    from anagramadas.words.find import FindOptions, find_words

    streams = flags.streams(locals())
    options = FindOptions.among(locals())
    streams.write(find_words(options))
