"""The one family of errors. `commands.main` turns them into messages and exit codes."""


class AnagramadasError(Exception):
    """A failure whose message gives the cause and the fix."""

    exit_code = 2


class InputError(AnagramadasError):
    """Input that can't be used."""


class SystemFailure(AnagramadasError):
    """A failing disk, network or cluster."""

    exit_code = 1


class BadRowWarning(UserWarning):
    """One row of a batch could not be used, and the rest went on."""


def shortened(text: str, most: int = 60) -> str:
    return text if len(text) <= most else text[:most] + "…"


def quoted(text: str, most: int = 60) -> str:
    """Show user text in a message: shortened, and with control characters escaped."""
    return repr(shortened(text, most))
