"""Our own lists of lemmas, and the words that they and the rules add to the lexicon."""

import polars as pl
import pytest

from anagramadas import build_corpus, check_lexicon
from anagramadas.letters.columns import alphabetical, fold_column
from anagramadas.lexicon.default import school_words
from anagramadas.lexicon.rude import rude_words
from anagramadas.lexicon.spanish.lemma_lists import lemma_list
from tests.support import write


@pytest.fixture(scope="module")
def words(default_corpus):
    return default_corpus.words(None, ["word", "lemma", "reason", "valid", "playable"])


def lacking(wanted, words, grade):
    return set(wanted) - set(words.filter(pl.col("word").is_in(list(wanted)), grade)["word"])


@pytest.mark.parametrize("name", ["everyday", "school"])
def test_a_list_is_sorted_and_well_formed(name):
    rows = lemma_list(name)
    order = [alphabetical(pl.lit(fold_column(rows["lemma"]))), "lemma", pl.col("class").cast(str)]
    assert rows.equals(rows.sort(order))
    assert not rows.select("lemma", "class").is_duplicated().any()
    assert rows["lemma"].str.contains("^[a-záéíóúüñ]+$").all()
    assert rows["class"].null_count() == 0
    assert set(rows.drop_nulls("irregular")["class"]) <= {"noun", "verb"}


def test_every_everyday_lemma_gets_its_grade(words):
    rows = lemma_list("everyday")
    foreign = rows.filter(pl.col("class") == "foreign")["lemma"]
    assert not lacking(set(rows["lemma"]) - set(foreign), words, "playable")
    assert not lacking(foreign, words, pl.col("reason") == "foreign")


def test_every_everyday_verb_is_conjugated(words):
    """It would not be if its model were misspelt."""
    verbs = lemma_list("everyday").filter(pl.col("class") == "verb")["lemma"]
    forms = words.filter("playable", pl.col("lemma").is_in(verbs.implode()))["lemma"]
    assert set(forms.value_counts().filter(pl.col("count") > 40)["lemma"]) == set(verbs)


@pytest.mark.parametrize(
    "playable",
    [
        "yoga kiwi kiwis fan fans fanes brócoli chupito chupitos ovni ovnis diletante diletantes",
        "genes sondeos devaluación devaluaciones",
        "tuits módems eslóganes maracuyás malpaíses",
        "pibe piba pibas oncóloga oncólogos",
        "hackeo hackeábamos cliqué reinvierte reintrodujo deconstruye deconstruyan",
    ],
)
def test_everyday_words_are_playable_with_their_inflections(words, playable):
    assert not lacking(playable.split(), words, "playable")


@pytest.mark.parametrize(
    "misbuilt",
    [
        "escribido prescribida autoimponido",
        "deconstrue deconstruen fosforeszo desandara andase muriéreis",
        "módemes maracuyaes malpaises esloganes reinverte porfas",
    ],
)
def test_misbuilt_forms_are_not(words, misbuilt):
    assert lacking(misbuilt.split(), words, "playable") == set(misbuilt.split())


def test_the_rules_against_misbuilt_forms_spare_their_neighbours(words):
    assert not lacking(
        "olvido andaremos andares respondido nacido sigue".split(), words, "playable"
    )


@pytest.mark.parametrize(
    ("word", "lemma", "reason"),
    [
        ("gatito", "gato", "diminutive"),
        ("abuelita", "abuela", "diminutive"),
        ("pueblecito", "pueblo", "diminutive"),
        ("cafecito", "café", "diminutive"),
        ("pobrecita", "pobre", "diminutive"),
        ("cabecitas", "cabeza", "diminutive"),
        ("amiguitos", "amigo", "diminutive"),
        ("barquito", "barco", "diminutive"),
        ("arbolito", "árbol", "diminutive"),
        ("carísimo", "caro", "superlative"),
        ("tristísimas", "triste", "superlative"),
        ("amabilísimo", "amable", "superlative"),
        ("díjole", "decir", "pronoun"),
        ("preguntóle", "preguntar", "pronoun"),
        ("hallábase", "hallar", "pronoun"),
        ("hashtag", "hashtag", "foreign"),
        ("hashtags", "hashtag", "foreign"),
    ],
)
def test_valid_but_not_playable(words, word, lemma, reason):
    assert words.filter(word=word).row(0) == (word, lemma, reason, True, False)


def test_names_and_slips_are_taken_for_no_suffix_or_pronoun(words):
    others = "juanito pedrito exito credito nápoles".split()
    assert lacking(others, words, "valid") == set(others)


def test_the_rules_reach_words_that_only_a_users_source_has():
    source = write("book.txt", "hipopotamito\t3\nrobustísimas\t2\nrespondióles\t1\nxyzito\t1")
    corpus = build_corpus(source, source_only=True, corpus="corpus")
    checked = check_lexicon(corpus.words()["word"], corpus=corpus)
    assert dict(checked.select("word", "lemma").rows()) == {
        "hipopotamito": "hipopótamo",
        "robustísimas": "robusto",
        "respondióles": "responder",
        "xyzito": None,
    }


def test_the_school_vocabulary_has_ordinary_forms_only(words):
    school = set(school_words())
    assert lacking(school, words, "playable") == {"a", "o", "y"}
    assert school >= set(
        "mamás perra ratones países jugar juego quiere tuvieron escrito estás".split()
    )
    assert not school & set(
        "sordez latáis caballa cantare tuviere pensás tené dámelo milito".split()
    )
    assert not school & set(rude_words("es").forms)
    assert 3_800 < lemma_list("school")["lemma"].n_unique() < 4_500
