"""The app: the page, its files and its routes, and the answer to each kind of error."""

import mimetypes
from collections.abc import Collection

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp

from anagramadas.base.errors import AnagramadasError
from anagramadas.base.messages import N_, _
from anagramadas.base.version import VERSION
from anagramadas.corpus.store import Corpus
from anagramadas.web import page
from anagramadas.web.answers import NOT_JSON, REFUSED, field_fault, refusal, refusal_of
from anagramadas.web.guard import Guard
from anagramadas.web.routes import boggle, clues, games, moves, words

DESCRIPTION = (
    "The routes behind the page. Messages are in Spanish, unless Accept-Language prefers English. "
    "Nothing is stored, and no field is ever taken for a path or a URL."
)
HTTP_FAULTS = {
    400: NOT_JSON,
    404: N_("There is nothing at that address. The page is at /."),
    405: N_("That address does not take this method. /api/openapi.json lists the routes."),
}
BUG = N_("Something failed in the server. The window where it runs has the details.")


async def _refuse(_request: Request, error: Exception) -> Response:
    if isinstance(error, AnagramadasError):
        return refusal_of(error)
    if isinstance(error, RequestValidationError):
        return refusal(400, field_fault(error.errors()[0]))
    if isinstance(error, HTTPException):
        fault = HTTP_FAULTS.get(error.status_code)
        return refusal(error.status_code, _(fault) if fault else error.detail)
    return refusal(500, _(BUG))


def create_app(corpus: Corpus, hosts: Collection[str], shared_address: str | None) -> ASGIApp:
    """Make the app. Other devices reach it at `shared_address`, if they can at all."""
    app = FastAPI(
        title="anagramadas",
        version=VERSION,
        description=DESCRIPTION,
        openapi_url="/api/openapi.json",
        docs_url=None,  # FastAPI's own pages load from a CDN.
        redoc_url=None,
        responses=REFUSED,
    )
    app.state.corpus = corpus
    app.state.shared_address = shared_address
    for part in (page, clues, moves, games, words, boggle):
        app.include_router(part.router)
    # Windows may have .js down as plain text, and then a browser runs no module.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/static", StaticFiles(packages=[(__package__, "static")]))
    # Starlette logs a traceback for any error that falls through to Exception, so name the others.
    for kind in (
        AnagramadasError,
        RequestValidationError,
        HTTPException,
        ClientDisconnect,
        Exception,
    ):
        app.add_exception_handler(kind, _refuse)
    return Guard(app, hosts)
