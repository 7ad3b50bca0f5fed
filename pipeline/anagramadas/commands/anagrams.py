"""anagrams, permutations and phrases."""

from typing import Annotated

from anagramadas.base.errors import input_error
from anagramadas.commands import flags
from anagramadas.commands.flags import argument, example, group, switch, valued

app = group("")


@app.command(
    epilog=example(
        "anagramadas anagrams piromántico 'la muesca'",
        "anagramadas anagrams -i queries.txt -o found.csv",
    )
)
def anagrams(
    words: Annotated[list[str] | None, argument("Words or phrases.")] = None,
    file: flags.Input = None,
    classes: Annotated[
        bool, switch("--classes", "List every set of words that share their letters.")
    ] = False,
    blanks: Annotated[int | None, valued("N", "Add N letters of any kind, up to 3.")] = None,
    column: flags.Column = None,
    keep: flags.Keep = None,
    encoding: flags.Encoding = None,
    output: flags.Output = None,
    corpus: flags.CorpusFolder = None,
    strict: flags.Strict = False,
) -> None:
    """Find the words with exactly these letters, valid and common ones first."""
    from anagramadas.anagrams.single import AnagramOptions, anagram_classes, find_anagrams
    from anagramadas.tables.headings import QUERY_HEADINGS

    streams = flags.streams(locals())
    options = AnagramOptions(blanks=blanks, corpus=corpus)
    if classes and (words or file or blanks is not None):
        raise input_error("--classes lists the whole corpus. Give it no words, -i or --blanks.")
    if classes:
        streams.write(anagram_classes(options))
        return
    with streams.batch(words, QUERY_HEADINGS, is_word_list=True) as queries:
        streams.write(find_anagrams(queries, options))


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
    output: flags.Output = None,
    corpus: flags.CorpusFolder = None,
) -> None:
    """List or count the distinct orders of some letters."""
    from anagramadas.anagrams import permutations as job

    streams = flags.streams(locals())
    options = job.PermutationOptions.among(locals())
    if count:
        streams.write_count(job.count_permutations(options))
    else:
        streams.write(job.find_permutations(options))


@app.command(epilog=example("anagramadas phrases 'real academia' --max-words 3 --min-length 3"))
def phrases(
    text: Annotated[
        list[str] | None, argument("The text. Several arguments are taken as one.")
    ] = None,
    file: flags.Input = None,
    max_words: Annotated[int | None, valued("N", "Most words in a phrase.")] = None,
    min_length: flags.MinLength = None,
    max_length: flags.MaxLength = None,
    min_frequency: flags.MinFrequency = None,
    include: Annotated[
        list[str] | None, valued("WORD", "A word that must be in it. May be repeated.")
    ] = None,
    exclude: Annotated[
        list[str] | None, valued("WORD", "A word that must not. May be repeated.")
    ] = None,
    limit: Annotated[int, valued("N", "Show the best N; 0 streams them all.")] = 100,
    count: Annotated[bool, switch("--count", "Count them all and list none.")] = False,
    clean: flags.Clean = False,
    children: flags.Children = False,
    all_forms: flags.AllForms = False,
    column: flags.Column = None,
    keep: flags.Keep = None,
    encoding: flags.Encoding = None,
    output: flags.Output = None,
    corpus: flags.CorpusFolder = None,
    strict: flags.Strict = False,
) -> None:
    """Find multi-word anagrams, with few and common words first."""
    from anagramadas.anagrams.phrases.job import PhraseOptions, count_phrases, find_phrases
    from anagramadas.tables.headings import QUERY_HEADINGS

    streams = flags.streams(locals())
    options = PhraseOptions.among(locals())
    texts = [" ".join(text)] if text else None
    with streams.batch(texts, QUERY_HEADINGS) as queries:
        if not count:
            streams.write(find_phrases(queries, options))
        elif file or output:
            streams.write(count_phrases(queries, options))
        else:
            print(count_phrases(queries, options).collect()["count"].item())
