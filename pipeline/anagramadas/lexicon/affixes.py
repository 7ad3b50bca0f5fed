"""Read a Hunspell dictionary: affix rules in its .aff file, and stems in its .dic file.

However the files write their flags, here each is one character, and a set of flags is a string.
"""

import codecs
import re
from pathlib import Path

import polars as pl

from anagramadas.errors import InputError
from anagramadas.tables.packing import open_bytes, require_size

RULES = pl.Schema(
    {
        "kind": pl.String,
        "flag": pl.String,
        "crosses": pl.Boolean,  # Whether it combines with an affix of the other kind
        "strip": pl.String,
        "add": pl.String,
        "continuation": pl.String,
        "condition": pl.String,
    }
)
STEMS = pl.Schema({"stem": pl.String, "flags": pl.String})
PREFIX = "PFX"
SUFFIX = "SFX"
# How one flag is written, by the FLAG setting. By default it is one character.
FLAG_PATTERNS = {"long": "..", "num": r"\d+"}
PRIVATE_USE = 0xF0000
CONDITION = re.compile(r"(\[\^?[^\[\]^]+\]|[^\[\]])+")


def _read(path: Path) -> bytes:
    with open_bytes(path) as file:
        require_size(path.stat().st_size, path)
        return file.read().removeprefix(codecs.BOM_UTF8)


def _stated_encoding(aff: Path) -> str:
    stated = re.search(rb"^SET\s+([\w-]+)", _read(aff), re.MULTILINE)
    return stated[1].decode().removeprefix("microsoft-") if stated else "latin-1"


def _condition_regex(kind: str, condition: str) -> str:
    # A condition knows only . and [^…], so every other mark is escaped.
    literal_mark = r"[^\w.\[\]^]|(?<!\[)\^"
    escaped = re.sub(literal_mark, lambda mark: f"\\x{{{ord(mark[0]):x}}}", condition)
    return f"^{escaped}" if kind == PREFIX else f"{escaped}$"


def _zero_as_empty(text: str) -> str:
    return "" if text == "0" else text


class Affixes:
    """The settings and rules of an .aff file."""

    def __init__(self, path: Path) -> None:
        self._encoding = _stated_encoding(path)
        self._stand_ins: dict[str, str] = {}
        rows = self._rows(path)
        self._settings = {fields[0]: "".join(fields[1:2]) for fields in rows.values()}
        # The first AF line only counts the others.
        aliases = ["".join(fields[1:2]) for fields in rows.values() if fields[0] == "AF"][1:]
        self._aliases = {str(number): flags for number, flags in enumerate(aliases, 1)}
        self.rules = self._rules(rows, path)

    @property
    def may_strip_whole_stem(self) -> bool:
        return "FULLSTRIP" in self._settings

    def marks(self, setting: str, flags: pl.Expr) -> pl.Expr:
        """Tell whether some flags hold the one that a setting such as NEEDAFFIX names."""
        if not self._settings.get(setting):
            return pl.lit(False)
        return flags.str.contains(self._flag(self._settings[setting]), literal=True)

    def read_stems(self, dic: Path) -> pl.DataFrame:
        rows = self._rows(dic)
        rows.pop(1, None)  # The first line only counts the others.
        entries = [fields[0].partition("/") for fields in rows.values()]
        stems = [(stem, self._flags(flags)) for stem, _, flags in entries]
        return pl.DataFrame(stems, STEMS, orient="row")

    def _rows(self, path: Path) -> dict[int, list[str]]:
        """Return the fields of each line that has any, by the line's number."""
        try:
            lines = _read(path).decode(self._encoding).splitlines()
        except (LookupError, ValueError):
            raise InputError(
                f"{path} is not in {self._encoding}, which its .aff file states. "
                "Correct the SET line."
            ) from None
        return {number: line.split() for number, line in enumerate(lines, 1) if line.strip()}

    def _flag(self, written: str) -> str:
        if len(written) == 1:
            return written
        return self._stand_ins.setdefault(written, chr(PRIVATE_USE + len(self._stand_ins)))

    def _flags(self, written: str) -> str:
        """Read a run of flags, or the alias that stands for one."""
        written = self._aliases.get(written, written)
        pattern = FLAG_PATTERNS.get(self._settings.get("FLAG", ""))
        return "".join(map(self._flag, re.findall(pattern, written))) if pattern else written

    def _rules(self, rows: dict[int, list[str]], path: Path) -> pl.DataFrame:
        crosses: dict[tuple[str, str], bool] = {}
        rules = []
        for number, fields in rows.items():
            if fields[0] not in (PREFIX, SUFFIX):
                continue
            condition = fields[4] if len(fields) > 4 else "."
            if len(fields) < 4 or not CONDITION.fullmatch(condition):
                raise InputError(
                    f"{path}, line {number}: this is not an affix rule. Mend or remove the line."
                )
            kind, flag, strip, affix = fields[:4]
            if (kind, flag) not in crosses:  # A flag's first line is its header: Y or N.
                crosses[kind, flag] = strip == "Y"
                continue
            add, _, continuation = affix.partition("/")
            rules.append(
                {
                    "kind": kind,
                    "flag": self._flag(flag),
                    "crosses": crosses[kind, flag],
                    "strip": _zero_as_empty(strip),
                    "add": _zero_as_empty(add),
                    "continuation": self._flags(continuation),
                    "condition": _condition_regex(kind, condition),
                }
            )
        return pl.DataFrame(rules, schema=RULES)
