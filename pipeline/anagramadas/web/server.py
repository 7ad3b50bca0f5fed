"""Start the server: take its port, warm the indexes, say where it is, and answer until Ctrl-C."""

import errno
import gc
import logging
import socket
import threading
import webbrowser
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address, ip_address
from typing import Annotated

import ifaddr
import segno
import uvicorn

from anagramadas.base.errors import cause_of, input_error
from anagramadas.base.messages import _
from anagramadas.base.notices import log_progress
from anagramadas.base.validation import OptionalString, whole
from anagramadas.corpus.open import CorpusOptions, open_corpus
from anagramadas.corpus.store import Corpus
from anagramadas.web import limits
from anagramadas.web.app import create_app
from anagramadas.web.jobs import tune_for_small_calls
from anagramadas.web.warming import warm_up

LOOPBACK = "127.0.0.1"
EVERY_ADDRESS = "0.0.0.0"
LOCAL_NAMES = ("localhost", LOOPBACK, "::1")
SECONDS_TO_FINISH = 1


@dataclass(frozen=True, kw_only=True)
class ServeOptions(CorpusOptions):
    port: Annotated[int, whole(0, 65_535)]
    host: OptionalString = None
    lan: bool = False
    no_browser: bool = False

    @property
    def address_to_bind(self) -> str:
        return self.host or (EVERY_ADDRESS if self.lan else LOOPBACK)


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Searches that are under way are cancelled, which uvicorn would log as failures.
        logging.getLogger("uvicorn.error").disabled = True
        await super().shutdown(sockets)


def _bound_socket(host: str, port: int) -> socket.socket:
    """Take the port before the slow start, so that a busy one is reported at once."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except (OSError, UnicodeError, TypeError) as error:
        # No other port is tried, since a browser keeps the saved games by port.
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise input_error(
                "Port {port} is in use, perhaps by this page in another window. "
                "Close that, or give another {--port}.",
                port=port,
            ) from None
        raise input_error(
            "The server can't listen on {host}, port {port}: {cause}. Check {--host} and {--port}.",
            host=host,
            port=port,
            cause=cause_of(error),
        ) from None
    # asyncio sets this only on its own sockets. Without it, a short answer waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _unlikeliness_at_home(address: str) -> int:
    if address.startswith("192.168."):
        return 0
    return 2 if address.startswith("172.") else 1  # Containers and virtual machines take 172.


def network_addresses() -> list[str]:
    """Return this computer's IPv4 addresses, with the likeliest to be the home network's first."""
    found = [each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips]
    addresses = [IPv4Address(each) for each in found if isinstance(each, str)]
    usable = [str(each) for each in addresses if not (each.is_loopback or each.is_link_local)]
    return sorted(usable, key=_unlikeliness_at_home)


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _urls(listener: socket.socket) -> tuple[str, list[str]]:
    """Return the page's address on this computer, and those that other devices can reach."""
    host, port, *_ipv6_fields = listener.getsockname()
    if ip_address(host).is_unspecified:
        own = LOOPBACK if listener.family == socket.AF_INET else "::1"
        return _url(own, port), [_url(each, port) for each in network_addresses()]
    url = _url(host, port)
    return url, ([] if ip_address(host).is_loopback else [url])


def _announce(own: str, shared: list[str], lan: bool) -> None:
    print(_("The page is at {url}", url=own))
    if shared:
        print(_("On a phone in the same network, scan this code or open {url}", url=shared[0]))
        segno.make_qr(shared[0]).terminal(compact=True)
        for other in shared[1:]:
            print(_("If that does not answer, try {url}", url=other))
        print(_("Anyone on that network can use the page: it has no password."))
    elif lan:
        print(_("No network was found, so a phone can't reach the page. Connect, and start again."))
    else:
        print(_("Only this computer can open it. To let a phone in, add {--lan}."))
    print(_("Keep this window open while you use it. Ctrl-C stops the server."), flush=True)


def _get_ready(corpus: Corpus) -> None:
    log_progress("Loading the words. The first time, this takes a minute or so.")
    tune_for_small_calls()
    warm_up(corpus)
    gc.freeze()  # Otherwise some request would wait while the collector walks the libraries.


def _open_browser(url: str) -> None:
    # Some browsers only return once they are closed.
    threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()


def serve(options: ServeOptions) -> None:
    with _bound_socket(options.address_to_bind, options.port) as listener:
        own, shared = _urls(listener)
        corpus = open_corpus(options.corpus, cache_bytes=limits.INDEX_BYTES)
        _get_ready(corpus)

        computer = socket.gethostname()
        hosts = [*LOCAL_NAMES, options.address_to_bind, computer, f"{computer}.local"]
        config = uvicorn.Config(
            create_app(corpus, hosts, next(iter(shared), None)),
            log_level="error",
            access_log=False,  # An address may hold the user's text.
            proxy_headers=False,
            timeout_graceful_shutdown=SECONDS_TO_FINISH,
        )
        _announce(own, shared, options.lan)
        if not options.no_browser:
            _open_browser(own)
        with suppress(KeyboardInterrupt):
            _Server(config).run([listener])
