"""Expand a Hunspell dictionary (stems in .dic, affix rules in .aff) into its word forms.

Covers prefixes, suffixes, two suffixes in a row, flag aliases, NEEDAFFIX and FORBIDDENWORD. Not compounds.
"""

import codecs
import re
from pathlib import Path

import polars as pl

from anagramadas import limits
from anagramadas.errors import InputError
from anagramadas.tables.text import open_bytes, too_big

FLAGS = pl.List(pl.String)
RULES = pl.Schema(
    {
        "kind": pl.String,
        "flag": pl.String,
        "cross": pl.Boolean,
        "strip": pl.String,
        "add": pl.String,
    }
    | {"more": FLAGS, "condition": pl.String}
)
WORD = pl.col("word")


def is_hunspell(path: Path) -> bool:
    return path.suffix == ".aff" or (path.suffix == ".dic" and path.with_suffix(".aff").exists())


def _read(path: Path) -> bytes:
    with open_bytes(str(path)) as file:
        if path.stat().st_size > limits.UNPACKED_BYTES:
            raise too_big(str(path))
        return file.read().removeprefix(codecs.BOM_UTF8)


def _lines(data: bytes, encoding: str, path: Path) -> list[str]:
    try:
        return data.decode(encoding).splitlines()
    except (LookupError, ValueError):
        raise InputError(
            f"{path} is not in {encoding}, which its .aff file states. Correct the SET line."
        ) from None


class _Affixes:
    def __init__(self, lines: list[str], path: Path) -> None:
        rows = [(number, line.split()) for number, line in enumerate(lines, 1)]
        self.settings = {fields[0]: fields[1] for _, fields in rows if len(fields) > 1}
        self.aliases = [fields[1] for _, fields in rows if len(fields) > 1 and fields[0] == "AF"][
            1:
        ]
        crosses: dict[tuple[str, str], bool] = {}
        rules = []
        for number, fields in rows:
            if not fields or fields[0] not in ("PFX", "SFX"):
                continue
            if len(fields) < 4 or not re.fullmatch(
                r"(\[\^?[^\[\]^]+\]|[^\[\]])+", (fields + ["."])[4]
            ):  # noqa: RUF005
                raise InputError(
                    f"{path}, line {number}: this is not an affix rule. Mend or remove the line."
                )
            kind, flag, strip, affix, condition = [*fields, "."][:5]
            if (kind, flag) not in crosses:
                crosses[kind, flag] = strip == "Y"
                continue
            add, _, more = affix.partition("/")
            pattern = re.sub(
                r"[^\w.\[\]^]|(?<!\[)\^", lambda mark: f"\\x{{{ord(mark[0]):x}}}", condition
            )
            strip, add = ("" if part == "0" else part for part in (strip, add))
            anchored = f"^{pattern}" if kind == "PFX" else f"{pattern}$"
            rules.append((kind, flag, crosses[kind, flag], strip, add, self.flags(more), anchored))
        self.rules = pl.DataFrame(rules, schema=RULES, orient="row")

    def flags(self, text: str) -> list[str]:
        if (
            text.isascii()
            and text.isdigit()
            and len(text) < 9
            and 0 < int(text) <= len(self.aliases)
        ):
            text = self.aliases[int(text) - 1]
        return re.findall(
            {"long": "..", "num": r"\d+"}.get(self.settings.get("FLAG", ""), "."), text
        )

    def apply(self, kind: str, words: pl.DataFrame, flags: str) -> pl.DataFrame:
        """Attach every affix of this kind that the `flags` column allows."""
        flagged = (
            words.select("word", "flags", "cross", flag=flags)
            .explode("flag")
            .partition_by("flag", as_dict=True)
        )
        made = [words.clear()]
        rules = self.rules.filter(kind=kind).rename({"cross": "crosses"})
        for (flag, condition), group in rules.partition_by(
            "flag", "condition", as_dict=True
        ).items():
            if (flag,) not in flagged:
                continue
            pairs = flagged[(flag,)].filter(WORD.str.contains(condition)).join(group, on="flag")
            strip, add = pl.col("strip"), pl.col("add")
            if kind == "PFX":
                pairs = pairs.filter(WORD.str.starts_with(strip)).with_columns(
                    word=add + WORD.str.strip_prefix(strip)
                )
            else:
                pairs = pairs.filter(WORD.str.ends_with(strip)).with_columns(
                    word=WORD.str.strip_suffix(strip) + add
                )
            usable = pl.col("crosses") | pl.col("cross").is_null() | (kind == "SFX")
            made.append(pairs.filter(usable).select("word", "flags", cross="crosses", more="more"))
        return pl.concat(made)


def expand(path: Path) -> pl.Series:
    """Return every form of the dictionary whose .dic or .aff file this is."""
    dic, aff = path.with_suffix(".dic"), path.with_suffix(".aff")
    rules = _read(aff)
    stated = re.search(rb"^SET\s+([\w-]+)", rules, re.MULTILINE)
    encoding = stated[1].decode().removeprefix("microsoft-") if stated else "latin-1"
    affixes = _Affixes(_lines(rules, encoding, aff), aff)
    entries = [
        line.split()[0].partition("/")
        for line in _lines(_read(dic), encoding, dic)[1:]
        if line.strip()
    ]
    stems = pl.DataFrame(
        [(w, affixes.flags(f)) for w, _, f in entries],
        {"word": pl.String, "flags": FLAGS},
        orient="row",
    )
    stems = stems.with_columns(cross=pl.lit(None, pl.Boolean), more="flags")

    def marked(setting: str) -> pl.Expr:
        return pl.col("more").list.contains(affixes.settings.get(setting, ""))

    forbidden = stems.filter(marked("FORBIDDENWORD"))
    stems = stems.filter(~marked("FORBIDDENWORD") & ~marked("ONLYINCOMPOUND"))
    once = affixes.apply("SFX", stems, "flags")
    suffixed = pl.concat([stems, once, affixes.apply("SFX", once, "more")])
    prefixed = affixes.apply("PFX", suffixed.filter(pl.col("cross").fill_null(True)), "flags")
    forms = pl.concat([suffixed, prefixed]).filter(~marked("NEEDAFFIX"))
    return forms.join(forbidden, on="word", how="anti")["word"].unique()
