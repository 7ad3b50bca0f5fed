"""Read a Hunspell dictionary, and expand it into the forms that the `hunspell` program accepts.

Its .aff file has affix rules, and its .dic file stems. A form is a stem with up to two suffixes and
one prefix. An affix is allowed by the stem's flags, or by another affix's *continuation* flags.
Compounds are not made. However the files write their flags, here each is one character, and a set
of flags is a string.
"""

import codecs
import re
from pathlib import Path

import polars as pl

from anagramadas.base.errors import input_error
from anagramadas.base.notices import warn
from anagramadas.tables.read.archives import open_bytes, require_size
from anagramadas.tables.read.encoding import repaired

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
SYNONYMS = {"PSEUDOROOT": "NEEDAFFIX"}
# These change which words the program accepts.
UNFOLLOWED = ("COMPLEXPREFIXES", "IGNORE", "ICONV", "COMPOUNDFLAG", "COMPOUNDBEGIN", "COMPOUNDRULE")
# An entry may hold spaces. It ends at a tab, or at a description such as ` po:noun`.
ENTRY_END = re.compile(rb"\t| +\w\w:")
# A slash starts the flags, unless it is escaped or is the first character.
FLAGS_START = re.compile(rb"(?<=[^\\])/")
PRIVATE_USE = 0xF0000
CONDITION = re.compile(r"(\[\^?[^\[\]^]+\]|[^\[\]])+")

WORD = pl.col("word")
FLAGS = pl.col("flags")
CONTINUATION = pl.col("continuation")
# What is kept of a form's first suffix and of its second, as they are while it has none
NO_SUFFIXES = {
    "suffix": pl.lit(""),
    "suffix_text": pl.lit(None, pl.String),  # Null only in a bare stem
    "suffix_continuation": pl.lit(""),
    "suffix_crosses": pl.lit(True),
    "second_continuation": pl.lit(None, pl.String),
    "second_crosses": pl.lit(True),
}
FIRST_CONTINUATION = pl.col("suffix_continuation")
HAS_SUFFIX = pl.col("suffix") != ""
HAS_SECOND = pl.col("second_continuation").is_not_null()
FORM = ("word", "stem", "flags", "suffix", "suffixed")


def _read(path: Path) -> bytes:
    with open_bytes(path) as file:
        require_size(path.stat().st_size, path)
        return file.read().removeprefix(codecs.BOM_UTF8)


def _lines(path: Path) -> list[tuple[int, bytes]]:
    """Return the lines undecoded, since a comment or a flag may be in another encoding."""
    return list(enumerate(_read(path).splitlines(), 1))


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
        self._stand_ins: dict[str, str] = {}
        rows = {number: line.split() for number, line in _lines(path) if line.strip()}
        self._settings = {}
        for name, *values in rows.values():
            setting = name.decode("latin-1")
            self._settings[SYNONYMS.get(setting, setting)] = b"".join(values[:1])
        self._encoding = (
            self._settings.get("SET", b"latin-1").decode("latin-1").removeprefix("microsoft-")
        )
        self._flag_kind = self._settings.get("FLAG", b"").decode("latin-1")
        # The first AF line only counts the others.
        aliases = [b"".join(fields[1:2]) for fields in rows.values() if fields[0] == b"AF"][1:]
        self._aliases = {b"%d" % number: flags for number, flags in enumerate(aliases, 1)}
        self.rules = self._rules(rows, path)

    @property
    def unfollowed(self) -> list[str]:
        return [setting for setting in UNFOLLOWED if setting in self._settings]

    @property
    def may_strip_whole_stem(self) -> bool:
        return "FULLSTRIP" in self._settings

    def marks(self, setting: str, flags: pl.Expr) -> pl.Expr:
        """Tell whether some flags hold the one that a setting such as NEEDAFFIX names."""
        if not self._settings.get(setting):
            return pl.lit(False)
        return flags.str.contains(
            self._flag(self._flag_text(self._settings[setting])), literal=True
        )

    def read_stems(self, dic: Path) -> pl.DataFrame:
        stems = []
        for number, line in _lines(dic)[1:]:  # The first line only counts the others.
            entry = ENTRY_END.split(line)[0].strip()  # A line that starts with a tab has none.
            if not entry:
                continue
            stem, *after_the_slash = FLAGS_START.split(entry, 1)
            flags = b"".join(after_the_slash).partition(b" ")[0]
            stems.append((self._text(stem.replace(b"\\/", b"/"), dic, number), self._flags(flags)))
        return pl.DataFrame(stems, STEMS, orient="row")

    def _text(self, written: bytes, path: Path, line: int) -> str:
        try:
            return repaired(written.decode(self._encoding))  # UTF-8 may come with no SET.
        except (LookupError, ValueError):
            raise input_error(
                "{file}, line {line}: this is not {encoding}, which the .aff file states. "
                "Correct its SET line.",
                file=path,
                line=line,
                encoding=self._encoding,
            ) from None

    def _flag_text(self, written: bytes) -> str:
        try:
            return written.decode("utf-8" if self._flag_kind == "UTF-8" else self._encoding)
        except (LookupError, ValueError):  # To the program they are bytes, in any encoding.
            return written.decode("latin-1")

    def _flag(self, written: str) -> str:
        if len(written) == 1:
            return written
        return self._stand_ins.setdefault(written, chr(PRIVATE_USE + len(self._stand_ins)))

    def _flags(self, written: bytes) -> str:
        """Read a run of flags, or the alias that stands for one."""
        text = self._flag_text(self._aliases.get(written, written))
        pattern = FLAG_PATTERNS.get(self._flag_kind)
        return "".join(map(self._flag, re.findall(pattern, text))) if pattern else text

    def _rules(self, rows: dict[int, list[bytes]], path: Path) -> pl.DataFrame:
        crosses: dict[tuple[str, str], bool] = {}
        rules = []
        for number, fields in rows.items():
            kind = fields[0].decode("latin-1")
            if kind not in (PREFIX, SUFFIX):
                continue
            condition = self._text(fields[4], path, number) if len(fields) > 4 else "."
            if len(fields) < 4 or not CONDITION.fullmatch(condition):
                raise input_error(
                    "{file}, line {line}: this is not an affix rule. Fix or remove the line.",
                    file=path,
                    line=number,
                )
            flag = self._flag_text(fields[1])
            strip = self._text(fields[2], path, number)
            if (kind, flag) not in crosses:  # A flag's first line is its header: Y or N.
                crosses[kind, flag] = strip == "Y"
                continue
            add, _, continuation = fields[3].partition(b"/")
            rules.append(
                {
                    "kind": kind,
                    "flag": self._flag(flag),
                    "crosses": crosses[kind, flag],
                    "strip": _zero_as_empty(strip),
                    "add": _zero_as_empty(self._text(add, path, number)),
                    "continuation": self._flags(continuation),
                    "condition": _condition_regex(kind, condition),
                }
            )
        return pl.DataFrame(rules, schema=RULES)


def is_hunspell(path: Path) -> bool:
    return path.suffix == ".aff" or (path.suffix == ".dic" and path.with_suffix(".aff").exists())


def other_file(path: Path) -> Path:
    """Return a dictionary's .aff file given its .dic file, or the reverse."""
    return path.with_suffix(".aff" if path.suffix == ".dic" else ".dic")


def files_of(path: Path) -> list[Path]:
    """Return a list's file, and if it is a dictionary, its other one."""
    return [path, other_file(path)] if is_hunspell(path) else [path]


def _holds(flags: pl.Expr, flag: str) -> pl.Expr:
    """Tell whether some flags hold the one in the column `flag`."""
    return flags.str.contains(pl.col(flag), literal=True)


def _with_rules(forms: pl.DataFrame, flags: pl.Expr, kind: str, affixes: Affixes) -> pl.DataFrame:
    """Pair each form with every rule of this kind that has one of the flags, and fits the form."""
    rules = affixes.rules.filter(~affixes.marks("ONLYINCOMPOUND", CONTINUATION), kind=kind)
    slim = forms.select("word", wanted=flags).with_row_index("form")
    matches = []
    for (flag,), own_rules in (
        rules.with_row_index("rule").partition_by("flag", as_dict=True).items()
    ):
        flagged = slim.filter(pl.col("wanted").str.contains(flag, literal=True))
        if flagged.is_empty():
            continue
        for condition, numbers in own_rules.group_by("condition").agg("rule").iter_rows():
            fitting = flagged["form"].filter(flagged["word"].str.contains(condition))
            matches.append((fitting, numbers))
    schema = {"form": pl.List(pl.UInt32), "rule": pl.List(pl.UInt32)}
    pairs = pl.DataFrame(matches, schema, orient="row").explode("form").explode("rule").drop_nulls()
    paired = forms[pairs["form"]].hstack(rules[pairs["rule"]])
    strip = pl.col("strip")
    can_strip = WORD.str.starts_with(strip) if kind == PREFIX else WORD.str.ends_with(strip)
    return paired.filter(can_strip, (strip != WORD) | affixes.may_strip_whole_stem)


def _suffixed(stems: pl.DataFrame, affixes: Affixes) -> pl.DataFrame:
    """Return the stems with none, one and two suffixes, whether or not they are words yet."""
    bare = stems.with_columns(word="stem", suffixed="stem", **NO_SUFFIXES)
    with_suffix = WORD.str.strip_suffix(pl.col("strip")) + pl.col("add")
    # A prefix may allow a suffix that the stem doesn't, so those suffixes are tried on every stem.
    from_prefixes = "".join(affixes.rules.filter(kind=PREFIX)["continuation"].unique())
    once = _with_rules(bare, FLAGS + from_prefixes, SUFFIX, affixes).with_columns(
        word=with_suffix,
        suffixed=with_suffix,
        suffix="flag",
        suffix_text="add",
        suffix_continuation="continuation",
        suffix_crosses="crosses",
    )
    once = once.select(bare.columns)
    continued = once.filter(FIRST_CONTINUATION != "")
    twice = _with_rules(continued, FIRST_CONTINUATION, SUFFIX, affixes).with_columns(
        word=with_suffix, second_continuation="continuation", second_crosses="crosses"
    )
    return pl.concat([bare, once, twice.select(bare.columns)])


def _suffix_stands_alone(affixes: Affixes) -> pl.Expr:
    """Tell whether a form's first suffix is right with no prefix."""
    return _holds(FLAGS, "suffix") & ~affixes.marks("CIRCUMFIX", FIRST_CONTINUATION)


def _is_a_word_unprefixed(affixes: Affixes) -> pl.Expr:
    last_flags = pl.when(HAS_SUFFIX).then(FIRST_CONTINUATION).otherwise(FLAGS)
    is_complete = HAS_SECOND | ~affixes.marks("NEEDAFFIX", last_flags)
    return _suffix_stands_alone(affixes) & is_complete


def _prefix_is_allowed(affixes: Affixes) -> pl.Expr:
    """Tell whether the prefix rule beside a form may go on it."""
    prefix_needs_more = affixes.marks("NEEDAFFIX", CONTINUATION)
    suffix_needs_more = affixes.marks("NEEDAFFIX", FIRST_CONTINUATION)
    prefix_is_circumfix = affixes.marks("CIRCUMFIX", CONTINUATION)
    suffix_is_circumfix = affixes.marks("CIRCUMFIX", FIRST_CONTINUATION)
    goes_with_first_suffix = (
        pl.col("suffix_crosses")
        & _holds(FLAGS + FIRST_CONTINUATION, "flag")
        & _holds(FLAGS + CONTINUATION, "suffix")
        & (prefix_is_circumfix == suffix_is_circumfix)
    )
    crosses = pl.col("crosses") & pl.col("second_crosses")
    return (
        pl.when(~HAS_SUFFIX)
        .then(~prefix_needs_more)
        .when(~HAS_SECOND)
        .then(crosses & goes_with_first_suffix & ~(prefix_needs_more & suffix_needs_more))
        .when(_holds(pl.col("second_continuation"), "flag"))
        .then(crosses & _suffix_stands_alone(affixes))
        .otherwise(crosses & goes_with_first_suffix)
    )


def _prefixed(forms: pl.DataFrame, affixes: Affixes) -> pl.DataFrame:
    flags = FLAGS + FIRST_CONTINUATION + pl.col("second_continuation").fill_null("")
    prefix_flags = affixes.rules.filter(kind=PREFIX)["flag"].unique().to_list()
    flagged = forms.filter(flags.str.contains_any(pl.lit(prefix_flags, pl.List(pl.String))))
    allowed = _with_rules(flagged, flags, PREFIX, affixes).filter(_prefix_is_allowed(affixes))
    return allowed.with_columns(
        (pl.col("add") + pl.col(name).str.strip_prefix(pl.col("strip"))).alias(name)
        for name in ("word", "stem", "suffixed")
    )


def _without_forbidden(forms: pl.DataFrame, affixes: Affixes) -> pl.DataFrame:
    """Drop the words whose first reading is of a forbidden entry.

    The program tries a word as it stands, then with the shortest suffix, and entries in order.
    """
    is_forbidden = affixes.marks("FORBIDDENWORD", FLAGS)
    suspects = forms.join(forms.filter(is_forbidden), on="word", how="semi")
    as_tried = suspects.sort(pl.col("suffix_text").str.len_chars(), "entry", nulls_last=False)
    forbidden = as_tried.filter(WORD.is_first_distinct(), is_forbidden)
    allowed = forms.filter(~is_forbidden)
    return allowed.join(forbidden, on="word", how="anti", maintain_order="left")


def forms_of(stems: pl.DataFrame, affixes: Affixes) -> pl.DataFrame:
    """Return every `word` that stems with these `flags` make.

    `suffix` is the flag of its first suffix, and `suffixed` is the word with only that suffix. A
    prefix is put on `stem` and `suffixed` too.
    """
    matters = ~affixes.marks("ONLYINCOMPOUND", FLAGS) | affixes.marks("FORBIDDENWORD", FLAGS)
    usable = stems.filter(matters).with_row_index("entry")
    suffixed = _suffixed(usable, affixes)
    prefixed = _prefixed(suffixed, affixes).with_columns(pl.col("suffix_text").fill_null(""))
    parts = [suffixed.filter(_is_a_word_unprefixed(affixes)), prefixed]
    forms = pl.concat(part.select(*FORM, "entry", "suffix_text") for part in parts)
    return _without_forbidden(forms, affixes).select(FORM)


def expand(path: Path) -> pl.Series:
    """Return every form of the dictionary whose .dic or .aff file this is."""
    affixes = Affixes(path.with_suffix(".aff"))
    if affixes.unfollowed:
        warn(
            "{file}: we don't follow {settings}, so its words may differ from the speller's.",
            file=path.with_suffix(".aff"),
            settings=", ".join(affixes.unfollowed),
        )
    stems = affixes.read_stems(path.with_suffix(".dic"))
    return forms_of(stems, affixes)["word"].unique()
