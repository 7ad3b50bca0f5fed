"""Download the CREA frequency list from the Real Academia."""

import http.client
import logging
import time
import urllib.error
import urllib.request
from dataclasses import dataclass
from pathlib import Path

from anagramadas.base import limits
from anagramadas.base.errors import SystemFailure
from anagramadas.base.files import replacing
from anagramadas.base.validation import require_number, wrong_kind
from anagramadas.base.version import VERSION
from anagramadas.tables.read.archives import ARCHIVE_ERRORS, open_archive

log = logging.getLogger(__name__)

# A whole download may take this many time-outs, so that a trickle can't go on for ever.
MAX_TIMEOUTS = 30


class _NotTheList(Exception):
    pass


@dataclass(frozen=True, kw_only=True)
class FetchOptions:
    url: str
    output: Path
    timeout: float

    def __post_init__(self) -> None:
        require_number("timeout", self.timeout, 0.01, 3600)
        if not self.url.startswith(("https://", "http://")):
            raise wrong_kind("url", "an address that starts with https:// or http://", self.url)


def _download(url: str, draft: Path, timeout: float) -> None:
    request = urllib.request.Request(url, headers={"User-Agent": f"anagramadas/{VERSION}"})
    deadline = time.monotonic() + MAX_TIMEOUTS * timeout
    with urllib.request.urlopen(request, timeout=timeout) as response, draft.open("wb") as file:
        while block := response.read1(2**20):
            file.write(block)
            if time.monotonic() > deadline:
                raise TimeoutError
            if file.tell() > limits.UNPACKED_BYTES:
                raise _NotTheList("the file is over the limit of 1 GiB")


def _check_zip(draft: Path, url: str) -> None:
    with draft.open("rb") as saved:
        if saved.read(2) != b"PK":
            raise _NotTheList("the site sent a web page or other text, not the zip")
        if open_archive(saved, url).testzip() is not None:
            raise _NotTheList("the zip is damaged")


def _cause(error: Exception) -> str:
    if isinstance(error, urllib.error.HTTPError):
        return f"the site answered {error.code} {error.reason}"
    reason = error.reason if isinstance(error, urllib.error.URLError) else error
    if isinstance(reason, TimeoutError):
        return "the site timed out"
    if isinstance(reason, (http.client.IncompleteRead, *ARCHIVE_ERRORS)):
        return "the download was cut off"
    return str(reason)


def fetch(options: FetchOptions) -> None:
    """Save the zip whole, or leave no file. One that is already there is kept."""
    output = options.output
    if output.is_file():
        log.info("%s is already there, and is left as it is. Remove it to fetch it again.", output)
        return
    try:
        with replacing(output) as draft:
            _download(options.url, draft, options.timeout)
            _check_zip(draft, options.url)
    except (OSError, ValueError, http.client.HTTPException, _NotTheList, *ARCHIVE_ERRORS) as error:
        raise SystemFailure(
            f"CREA could not be fetched: {_cause(error)}. To fetch it by hand, open {options.url} "
            f"in a browser, save it as {output}, and run: anagramadas corpus build {output}"
        ) from None
    log.info("Saved %s. Now run: anagramadas corpus build %s", output, output)
