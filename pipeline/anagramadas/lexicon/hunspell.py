"""Expand a Hunspell dictionary (stems in .dic, affix rules in .aff) into its word forms.

It covers prefixes, suffixes, two suffixes in a row, flag aliases, NEEDAFFIX and FORBIDDENWORD,
but not compounds.

Forms have `word`; their stem's `flags`; the `own_flags` of their last affix, or of the bare stem;
and `crossed`, whether that affix combines with a prefix, which is null for a bare stem.
"""

import codecs
import re
from pathlib import Path

import polars as pl

from anagramadas.errors import InputError
from anagramadas.tables.packing import open_bytes, require_size

FLAGS = pl.List(pl.String)
RULES = pl.Schema(
    {
        "kind": pl.String(),
        "flag": pl.String(),
        "crosses": pl.Boolean(),
        "strip": pl.String(),
        "add": pl.String(),
        "own_flags": FLAGS,
        "condition": pl.String(),
    }
)
PREFIX = "PFX"
SUFFIX = "SFX"
# How one flag is written, by the FLAG setting. By default it is one character.
FLAG_PATTERNS = {"long": "..", "num": r"\d+"}
CONDITION = re.compile(r"(\[\^?[^\[\]^]+\]|[^\[\]])+")
WORD = pl.col("word")


def is_hunspell(path: Path) -> bool:
    return path.suffix == ".aff" or (path.suffix == ".dic" and path.with_suffix(".aff").exists())


def other_file(path: Path) -> Path:
    """Return a dictionary's .aff file given its .dic file, or the reverse."""
    return path.with_suffix(".aff" if path.suffix == ".dic" else ".dic")


def _read(path: Path) -> bytes:
    with open_bytes(path) as file:
        require_size(path.stat().st_size, path)
        return file.read().removeprefix(codecs.BOM_UTF8)


def _stated_encoding(aff: Path) -> str:
    stated = re.search(rb"^SET\s+([\w-]+)", _read(aff), re.MULTILINE)
    return stated[1].decode().removeprefix("microsoft-") if stated else "latin-1"


def _rows(path: Path, encoding: str) -> dict[int, list[str]]:
    """Return the fields of each line that has any, by the line's number."""
    try:
        lines = _read(path).decode(encoding).splitlines()
    except (LookupError, ValueError):
        raise InputError(
            f"{path} is not in {encoding}, which its .aff file states. Correct the SET line."
        ) from None
    return {number: line.split() for number, line in enumerate(lines, 1) if line.strip()}


def _condition_regex(kind: str, condition: str) -> str:
    # A condition knows only . and [^…], so every other mark is escaped.
    literal_mark = r"[^\w.\[\]^]|(?<!\[)\^"
    escaped = re.sub(literal_mark, lambda mark: f"\\x{{{ord(mark[0]):x}}}", condition)
    return f"^{escaped}" if kind == PREFIX else f"{escaped}$"


def _zero_as_empty(text: str) -> str:
    return "" if text == "0" else text


class _Affixes:
    """The settings and rules of an .aff file."""

    def __init__(self, path: Path, encoding: str) -> None:
        rows = _rows(path, encoding)
        pairs = [fields[:2] for fields in rows.values() if len(fields) > 1]
        self.settings = dict(pairs)
        # The first AF line only counts the others.
        self.aliases = [value for key, value in pairs if key == "AF"][1:]
        self.rules = self._rules(rows, path)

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
            add, _, own_flags = affix.partition("/")
            rules.append(
                {
                    "kind": kind,
                    "flag": flag,
                    "crosses": crosses[kind, flag],
                    "strip": _zero_as_empty(strip),
                    "add": _zero_as_empty(add),
                    "own_flags": self.flags(own_flags),
                    "condition": _condition_regex(kind, condition),
                }
            )
        return pl.DataFrame(rules, schema=RULES)

    def flags(self, text: str) -> list[str]:
        """Split a run of flags, or look up the alias that stands for one."""
        if re.fullmatch("[0-9]{1,8}", text) and 1 <= int(text) <= len(self.aliases):
            text = self.aliases[int(text) - 1]
        return re.findall(FLAG_PATTERNS.get(self.settings.get("FLAG", ""), "."), text)

    def has(self, setting: str) -> pl.Expr:
        """Tell the forms that carry the flag of a setting such as NEEDAFFIX."""
        return pl.col("own_flags").list.contains(self.settings.get(setting, ""))

    def attach(self, kind: str, forms: pl.DataFrame, flags_column: str) -> pl.DataFrame:
        """Attach every affix of this kind that the flags in that column allow."""
        strip = pl.col("strip")
        if kind == PREFIX:
            is_bare = pl.col("crossed").is_null()
            applies = WORD.str.starts_with(strip) & (is_bare | pl.col("crosses"))
            affixed = pl.col("add") + WORD.str.strip_prefix(strip)
        else:
            applies = WORD.str.ends_with(strip)
            affixed = WORD.str.strip_suffix(strip) + pl.col("add")
        flagged = forms.select("word", "flags", "crossed", flag=flags_column).explode("flag")
        by_flag = flagged.partition_by("flag", as_dict=True)
        groups = self.rules.filter(kind=kind).partition_by("flag", "condition", as_dict=True)
        made = [forms.clear()]
        for (flag, condition), rules in groups.items():
            if (flag,) in by_flag:
                pairs = by_flag[(flag,)].filter(WORD.str.contains(condition)).join(rules, on="flag")
                pairs = pairs.filter(applies).with_columns(word=affixed, crossed="crosses")
                made.append(pairs.select(forms.columns))
        return pl.concat(made)


def _stems(dic: Path, encoding: str, affixes: _Affixes) -> pl.DataFrame:
    rows = _rows(dic, encoding)
    rows.pop(1, None)  # The first line only counts the others.
    entries = [fields[0].partition("/") for fields in rows.values()]
    stems = pl.DataFrame(
        [(word, affixes.flags(flags)) for word, _, flags in entries],
        schema={"word": pl.String, "flags": FLAGS},
        orient="row",
    )
    return stems.with_columns(crossed=pl.lit(None, pl.Boolean), own_flags="flags")


def expand(path: Path) -> pl.Series:
    """Return every form of the dictionary whose .dic or .aff file this is."""
    aff = path.with_suffix(".aff")
    encoding = _stated_encoding(aff)
    affixes = _Affixes(aff, encoding)
    stems = _stems(path.with_suffix(".dic"), encoding, affixes)
    forbidden = stems.filter(affixes.has("FORBIDDENWORD"))
    stems = stems.filter(~affixes.has("FORBIDDENWORD"), ~affixes.has("ONLYINCOMPOUND"))

    one_suffix = affixes.attach(SUFFIX, stems, "flags")
    two_suffixes = affixes.attach(SUFFIX, one_suffix, "own_flags")
    unprefixed = pl.concat([stems, one_suffix, two_suffixes])
    may_take_prefix = unprefixed.filter(pl.col("crossed").fill_null(True))
    prefixed = affixes.attach(PREFIX, may_take_prefix, "flags")

    forms = pl.concat([unprefixed, prefixed]).filter(~affixes.has("NEEDAFFIX"))
    return forms.join(forbidden, on="word", how="anti")["word"].unique()
