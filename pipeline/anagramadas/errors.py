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


def require_between(option: str, value: float | None, least: int, most: int = 2**62) -> None:
    """Refuse an option's value that is out of range."""
    if value is not None and not value >= least:
        raise InputError(f"{option} must be at least {least:,}, not {value:,}.")
    if value is not None and value > most:
        raise InputError(f"{option} must be at most {most:,}, not {value:,}.")


def require_lengths(shortest: int | None, longest: int | None) -> None:
    """Refuse word lengths that no word could have."""
    require_between("--min-length", shortest, 1)
    require_between("--max-length", longest, 1)
    if shortest and longest and shortest > longest:
        raise InputError(f"--min-length {shortest} is above --max-length {longest}. Change one.")
