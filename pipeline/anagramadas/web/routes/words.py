"""Words: checking and finding them, their anagrams and phrases, and a rack's plays."""

from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import Field

from anagramadas.anagrams import single
from anagramadas.anagrams.phrases import job as phrases
from anagramadas.corpus.open import CorpusOptions
from anagramadas.corpus.store import Corpus
from anagramadas.racks import rack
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
    words: Annotated[list[str], Field(min_length=1, max_length=limits.WORDS)]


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


@router.post("/words/check", responses=rows_of(check.CHECKED))
def check_lexicon(asked: Words, corpus: OpenCorpus) -> Response:
    """Whether each word is playable, and if not, why. As `words check`."""
    options = CorpusOptions(corpus=corpus)
    return answer(lambda: check.check_lexicon(batch_of_many("query", asked.words), options))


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
