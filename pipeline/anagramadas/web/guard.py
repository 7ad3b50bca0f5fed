"""What every request passes first: who may ask, how much they may send, and in which language."""

import re
from collections.abc import Collection

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from anagramadas.base.messages import LANGUAGES, _, language_in
from anagramadas.web import limits
from anagramadas.web.answers import refusal
from anagramadas.web.jobs import page_wording

DEFAULT_LANGUAGE = "es"
FILE_ROUTES = "/api/clues/sheet"
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",  # Or a browser would mix one release's scripts with another's.
}
WEIGHTED_LANGUAGE = re.compile(r"([A-Za-z][\w-]*)\s*(?:;\s*q\s*=\s*([01](?:\.[0-9]*)?))?")


def language_of(accepted: str) -> str:
    """Choose the language that an Accept-Language header likes best, of those that we have."""
    weights = [
        (language_in(tag), float(weight or 1))
        for tag, weight in WEIGHTED_LANGUAGE.findall(accepted)
    ]
    ours = [(language, weight) for language, weight in weights if language in LANGUAGES and weight]
    return max(ours, key=lambda pair: pair[1])[0] if ours else DEFAULT_LANGUAGE


def _too_big(max_bytes: int) -> str:
    return _(
        "That is past the limit of {limit} MiB. Send less at a time.",
        limit=max_bytes // limits.MEBIBYTE,
    )


def _limited(receive: Receive, max_bytes: int) -> Receive:
    """Count a body as it comes, since a request need not state its length."""
    received = 0

    async def counting() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > max_bytes:
            raise HTTPException(413, _too_big(max_bytes))
        return message

    return counting


def _with_our_headers(send: Send) -> Send:
    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            for name, value in HEADERS.items():
                headers.setdefault(name, value)
        await send(message)

    return sending


class Guard:
    """Wraps the app. A request may name the address that it came to, or one of `hosts`."""

    def __init__(self, app: ASGIApp, hosts: Collection[str]) -> None:
        self._app = app
        self._hosts = {host.lower() for host in hosts}

    def _fault(self, scope: Scope, headers: Headers, max_bytes: int) -> tuple[int, str] | None:
        host = headers.get("host", "").lower()
        name = re.sub(r":[0-9]*$", "", host).strip("[]")
        # Another site can point its own name at this computer, and only the Host header shows it.
        if name not in self._hosts and name != scope["server"][0]:
            return 403, _("This server does not go by that name. Use the address that it printed.")
        if headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return 403, _("Requests from other sites are refused.")
        if int(headers.get("content-length", 0)) > max_bytes:
            return 413, _too_big(max_bytes)
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        headers = Headers(scope=scope)
        takes_a_file = scope["path"].startswith(FILE_ROUTES)
        max_bytes = limits.FILE_BYTES if takes_a_file else limits.JSON_BYTES
        with page_wording(language_of(headers.get("accept-language", ""))):
            fault = self._fault(scope, headers, max_bytes)
            respond = refusal(*fault) if fault else self._app
            await respond(scope, _limited(receive, max_bytes), _with_our_headers(send))
