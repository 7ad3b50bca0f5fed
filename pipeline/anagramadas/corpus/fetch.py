"""Download the CREA frequency list from the Real Academia."""

import http.client
import time
import urllib.error
import urllib.request
from pathlib import Path

from anagramadas import limits
from anagramadas.errors import InputError, SystemFailure
from anagramadas.files import replacing
from anagramadas.tables.text import ARCHIVE_ERRORS, open_archive
from anagramadas.version import VERSION

SLOWEST_DOWNLOAD = 30  # times the time-out, so that a trickle can't hold the command for ever


class _NotTheList(Exception):
    pass


def _download(url: str, draft: Path, timeout: float) -> None:
    request = urllib.request.Request(url, headers={"User-Agent": f"anagramadas/{VERSION}"})
    deadline = time.monotonic() + SLOWEST_DOWNLOAD * timeout
    with urllib.request.urlopen(request, timeout=timeout) as response, draft.open("wb") as file:
        while block := response.read1(2**20):
            file.write(block)
            if time.monotonic() > deadline:
                raise TimeoutError
            if file.tell() > limits.UNPACKED_BYTES:
                raise _NotTheList("the file is over the limit of 1 GiB")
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
    return (
        "the download was cut off"
        if isinstance(reason, (http.client.IncompleteRead, *ARCHIVE_ERRORS))
        else str(reason)
    )


def fetch(url: str, target: Path, timeout: float) -> None:
    """Save the zip whole, or leave no file."""
    if not url.startswith(("https://", "http://")):
        raise InputError(f"--url must start with https:// or http://, and {url!r} doesn't.")
    try:
        with replacing(target) as draft:
            _download(url, draft, timeout)
    except (OSError, ValueError, http.client.HTTPException, _NotTheList, *ARCHIVE_ERRORS) as error:
        raise SystemFailure(
            f"CREA could not be fetched: {_cause(error)}. To fetch it by hand, open {url} in a browser, "
            f"save it as {target}, and run: anagramadas corpus build {target}"
        ) from None
