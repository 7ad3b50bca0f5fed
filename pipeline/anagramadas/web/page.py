"""The page itself, with what its scripts need to know, and the QR codes of its links."""

import re
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any

import polars as pl
import segno
from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse
from pydantic import Field

from anagramadas.base.errors import input_error
from anagramadas.base.messages import (
    LANGUAGES,
    N_,
    _,
    translated,
    translated_plural,
    using_language,
)
from anagramadas.clues.reading.interpret import MAX_CLUES_PER_DAY
from anagramadas.moves.layout import layout_for
from anagramadas.racks.tiles import TILE_SETS
from anagramadas.reports.pages import rendered
from anagramadas.tables.batch import Table
from anagramadas.web import limits
from anagramadas.web.answers import Fields, answer, rows_of
from anagramadas.web.guard import DEFAULT_LANGUAGE
from anagramadas.web.jobs import OpenCorpus

GAME_TITLES = {
    "apalabrados": N_("Apalabrados"),
    "scrabble-es": N_("Scrabble"),
    "scrabble-en": N_("English Scrabble"),
}
GAMES_BY_LANGUAGE = {"es": ["apalabrados", "scrabble-es"], "en": ["scrabble-en"]}
SINGULAR = re.compile(r'\b_\(\s*"([^"]*)"')
PLURAL = re.compile(r'\bngettext\(\s*"([^"]*)",\s*"([^"]*)"')
QR_CODE = pl.Schema({"modules": pl.String})
COMMON_PER_MILLION = 1
"""A word is common if it is used at least this often."""

router = APIRouter(tags=["page"])


def script_messages() -> dict[str, str | list[str]]:
    """Translate the messages that the scripts use. A plural one has its two forms."""
    scripts = Path(str(files(__package__) / "static")).rglob("*.js")
    source = "".join(script.read_text("utf-8") for script in scripts)
    plurals = {
        one: [translated_plural(one, many, count) for count in (1, 2)]
        for one, many in PLURAL.findall(source)
    }
    return {message: translated(message) for message in SINGULAR.findall(source)} | plurals


def _game(name: str) -> dict[str, Any]:
    tiles = TILE_SETS.load(name)
    return {
        "title": _(GAME_TITLES.get(name, name)),
        "points": {face.upper(): n for face, n in zip(tiles.faces, tiles.points, strict=True)},
        "bonus": tiles.bonus,
        "tileCount": sum(tiles.counts) + tiles.blanks,
        "minBagToExchange": tiles.rules.exchange,
        "passesToForfeit": tiles.rules.forfeit,
        "premiums": layout_for(None, tiles).premiums,
    }


@cache
def _page(language: str, corpus_language: str, shared_address: str | None) -> str:
    with using_language(language):
        settings = {
            "messages": script_messages(),
            "games": {name: _game(name) for name in TILE_SETS.names},
            "offeredGames": GAMES_BY_LANGUAGE[corpus_language],
            "wordLanguage": corpus_language,
            "commonPerMillion": COMMON_PER_MILLION,
            "sharedAddress": shared_address,
            "maxFileBytes": limits.FILE_BYTES,
            "maxDayClues": MAX_CLUES_PER_DAY,
        }
    return rendered("page.html", language, __package__, settings=settings, limits=limits)


@router.get("/", response_class=HTMLResponse)
def page(request: Request, corpus: OpenCorpus) -> str:
    """The page: in Spanish, whatever the browser's language, until English is chosen on it."""
    chosen = request.cookies.get("anagramadas_language", "")
    language = chosen if chosen in LANGUAGES else DEFAULT_LANGUAGE
    return _page(language, corpus.language, request.app.state.shared_address)


class Link(Fields):
    fragment: Annotated[str, Field(description="What follows the #")]


@router.post("/api/qr", responses=rows_of(QR_CODE))
def qr_code(asked: Link, request: Request) -> Response:
    """A QR code of the page's address on the home network: its rows, with 1 for a dark module."""
    address = request.app.state.shared_address
    if address is None:
        raise input_error("No other device can reach this server. Start it with --lan.")
    try:
        code = segno.make_qr(f"{address}#{asked.fragment}", error="L")
    except segno.DataOverflowError:
        raise input_error("The link is too long for a QR code. Copy it instead.") from None
    rows = ["".join(map(str, row)) for row in code.matrix_iter()]
    return answer(lambda: Table.of(pl.DataFrame({"modules": rows})))
