"""Download the CREA frequency list from the Real Academia."""

import http.client
import time
import urllib.error
import urllib.request
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from anagramadas.base import limits
from anagramadas.base.errors import cause_of, system_failure
from anagramadas.base.files import replacing
from anagramadas.base.messages import _, as_clause
from anagramadas.base.notices import inform
from anagramadas.base.validation import Options, number, wrong_value
from anagramadas.base.version import VERSION
from anagramadas.tables.read.archives import ARCHIVE_ERRORS, open_archive

# A whole download may take this many time-outs, so that a trickle can't go on for ever.
MAX_TIMEOUTS = 30


@dataclass(frozen=True, kw_only=True)
class FetchOptions(Options):
    url: str
    output: Path
    timeout: Annotated[float, number(0.01, 3600)]

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.url.startswith(("https://", "http://")):
            raise wrong_value(
                "{option} must be an address that starts with https:// or http://, not {value!r}.",
                "url",
                self.url,
            )


def _download(url: str, draft: Path, timeout: float) -> None:
    request = urllib.request.Request(url, headers={"User-Agent": f"anagramadas/{VERSION}"})
    deadline = time.monotonic() + MAX_TIMEOUTS * timeout
    with urllib.request.urlopen(request, timeout=timeout) as response, draft.open("wb") as file:
        while block := response.read1(2**20):
            file.write(block)
            if time.monotonic() > deadline:
                raise TimeoutError
            if file.tell() > limits.UNPACKED_BYTES:
                raise ValueError(_("The file is over the limit of 1 GiB."))


def _check_zip(draft: Path, url: str) -> None:
    with draft.open("rb") as saved:
        if saved.read(2) != b"PK":
            raise ValueError(_("The site sent a web page or other text, not the zip."))
        if open_archive(saved, url).testzip() is not None:
            raise ValueError(_("The zip is damaged."))


def _cause(error: Exception) -> str:
    if isinstance(error, urllib.error.HTTPError):
        return _("The site answered {code} {reason}.", code=error.code, reason=error.reason)
    reason = error.reason if isinstance(error, urllib.error.URLError) else error
    if isinstance(reason, TimeoutError):
        return _("The site timed out.")
    if isinstance(reason, (http.client.IncompleteRead, *ARCHIVE_ERRORS)):
        return _("The download was cut off.")
    return cause_of(reason) if isinstance(reason, Exception) else str(reason)


def fetch(options: FetchOptions) -> None:
    """Save the zip whole, or leave no file. One that is already there is kept."""
    output = options.output
    if output.is_file():
        inform(
            "{file} is already there, and is left as it is. Remove it to fetch it again.",
            file=output,
        )
        return
    try:
        with replacing(output) as draft:
            _download(options.url, draft, options.timeout)
            _check_zip(draft, options.url)
    except (OSError, ValueError, http.client.HTTPException, *ARCHIVE_ERRORS) as error:
        raise system_failure(
            "CREA could not be fetched: {cause}. To fetch it by hand, open {url} in a browser, "
            "save it as {output}, and run: anagramadas corpus build {output}",
            cause=as_clause(_cause(error)),
            url=options.url,
            output=output,
        ) from None
    inform("Saved {file}. Now run: anagramadas corpus build {file}", file=output)
