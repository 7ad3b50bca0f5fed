"""Words: checking and finding them, their anagrams and phrases, and a rack's plays."""

from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import Field

from anagramadas.anagrams import single
from anagramadas.anagrams.phrases import job as phrases
from anagramadas.base.errors import input_error
from anagramadas.base.files import Text
from anagramadas.base.messages import _
from anagramadas.base.notices import log_bad_row
from anagramadas.corpus.store import Corpus
from anagramadas.racks import rack
from anagramadas.tables.batch import Problems
from anagramadas.tables.headings import QUERY_HEADINGS
from anagramadas.tables.read.lists.entries import single_words
from anagramadas.tables.read.reader import Reading, read_batch
from anagramadas.web import limits
from anagramadas.web.answers import Fields, answer, batch_of_many, batch_of_one, rows_of
from anagramadas.web.jobs import OpenCorpus, in_a_worker
from anagramadas.web.routes.moves import Tiles
from anagramadas.words import check, find

USUAL_TOP = 1_000
Letters = Annotated[str, Field(max_length=2_000)]
Top = Annotated[int, Field(ge=1, le=limits.ROWS)]

router = APIRouter(prefix="/api", tags=["words"])


class Words(Fields):
    words: Annotated[list[str] | None, Field(min_length=1, max_length=limits.WORDS)] = None
    text: Annotated[str | None, Field(max_length=limits.LIST_CHARACTERS)] = None
    best: bool = False


class Pattern(Fields):
    pattern: Letters | None = None
    letters: Letters | None = None
    min_frequency: float | None = None
    top: Top = USUAL_TOP


class Anagram(Fields):
    query: Letters
    blanks: int | None = None


class Phrase(Fields):
    query: Letters
    limit: Top = 100
    max_words: int | None = None
    min_length: int | None = None
    min_frequency: float | None = None
    include: Letters = ""


class Rack(Fields):
    rack: Letters
    tiles: Tiles | None = None
    pattern: Letters | None = None
    min_frequency: float | None = None
    top: Top = USUAL_TOP


def _words_asked(asked: Words) -> list[str]:
    if asked.words is not None and asked.text is None:
        return asked.words
    if asked.words is not None or asked.text is None:
        raise input_error("Give words, or a list as text, and only one of them.")
    pasted = Text(asked.text, _("The list"))
    batch = read_batch(pasted, QUERY_HEADINGS, Problems(log_bad_row), Reading(), is_word_list=True)
    # In a field of one line, people type spaces between words.
    return single_words([entry for rows in batch for entry in rows["query"]]) or [asked.text]


@router.post("/words/check", responses=rows_of(check.CHECKED))
def check_lexicon(asked: Words, corpus: OpenCorpus) -> Response:
    """Whether each of the `words`, or of a list's `text`, is playable. As `words check`."""
    options = check.CheckOptions(corpus=corpus, best=asked.best)
    return answer(lambda: check.check_lexicon(batch_of_many("query", _words_asked(asked)), options))


@router.post("/words/find", responses=rows_of(find.FOUND))
def find_words(asked: Pattern, corpus: OpenCorpus) -> Response:
    """The playable words that fit a pattern, commonest first. As `words find`."""
    return answer(lambda: find.find_words(find.FindOptions(corpus=corpus, **asked.model_dump())))


@router.post("/anagrams", responses=rows_of(single.WITH_BLANKS))
def find_anagrams(asked: Anagram, corpus: OpenCorpus) -> Response:
    """The words with exactly these letters, and any `blanks` more. As `anagrams`."""
    options = single.AnagramOptions(corpus=corpus, blanks=asked.blanks)
    return answer(lambda: single.find_anagrams(batch_of_one("query", asked.query), options))


def _phrase_rows(corpus: Corpus, asked: Phrase) -> Response:
    options = phrases.PhraseOptions(corpus=corpus, **asked.model_dump(exclude={"query"}))
    return answer(lambda: phrases.find_phrases(batch_of_one("query", asked.query), options))


@router.post("/phrases", responses=rows_of(phrases.PHRASES))
async def find_phrases(asked: Phrase, request: Request) -> Response:
    """The best anagrams of several words. As `phrases`."""
    return await in_a_worker(request, _phrase_rows, asked, seconds=limits.SEARCH_SECONDS)


@router.post("/rack", responses=rows_of(rack.PLAYS))
def play_rack(asked: Rack, corpus: OpenCorpus) -> Response:
    """The words that a rack can play, best score first. As `rack`."""
    options = rack.RackOptions(corpus=corpus, **asked.model_dump(exclude={"rack"}))
    return answer(lambda: rack.play_racks(batch_of_one("rack", asked.rack), options))
