"""Run the stages: parse, normalize, tag, sign, publish."""

import hashlib
import logging
from dataclasses import asdict, dataclass
from pathlib import Path

import polars as pl

from anagramadas.corpus.locate import corpus_folder
from anagramadas.corpus.stages import publish, tag
from anagramadas.corpus.stages.normalize import keep_most_frequent, normalize, unsourced
from anagramadas.corpus.stages.parse import PARSED, read_source
from anagramadas.corpus.stages.sign import sign
from anagramadas.corpus.store import Corpus
from anagramadas.errors import InputError, quoted, require_between
from anagramadas.files import StrPath
from anagramadas.letters.columns import spell_column
from anagramadas.letters.languages import rules_for
from anagramadas.lexicon import entries as lexicons
from anagramadas.lexicon import hunspell
from anagramadas.staging import digest
from anagramadas.version import VERSION

log = logging.getLogger(__name__)

REASON = pl.col("reason")
WORD_LIST, DEFAULT = "word list", "open default"
FEWEST_TO_TELL_LANGUAGE = 500


@dataclass(frozen=True)
class Options:
    language: str | None = None
    limit: int | None = None
    source_only: bool = False


def _parsed(source: StrPath | None, language: str | None) -> tuple[pl.DataFrame, str]:
    if source is not None:
        rows, layout = read_source(source)
        return rows, layout.kind
    listed = lexicons.open_frequencies(language or "es")
    rows = listed.with_columns(line="rank", text="word", form="word", count=None, reason=None)
    return rows.select(*PARSED).cast(PARSED), DEFAULT


def _language_of(forms: pl.Series) -> str:
    """Take a source as Spanish unless it is long, has hardly an accent, and its words are English ones."""
    if (
        len(forms) < FEWEST_TO_TELL_LANGUAGE
        or forms.head(20_000).str.contains("(?i)[áíóúñ]").sum() > 100
    ):
        return "es"
    sample = spell_column(forms.gather_every(len(forms) // FEWEST_TO_TELL_LANGUAGE))
    english, spanish = (
        sample.str.contains(ends).sum() for ends in ("(ing|ed|y|[hktwg]s?)$", "[ao]s?$")
    )
    return "en" if english > spanish else "es"


def _listed(path: StrPath | None, language: str) -> pl.Series:
    """Read a user's lexicon, allow list or deny list, and warn of the lines that hold no word."""
    if path is None:
        return pl.Series("form", [], pl.String)
    rows, _ = read_source(path)
    checked = normalize(rows, language)
    bad = checked.filter(REASON.is_not_null() & ~REASON.str.contains("^(repeats|a single)"))
    for line, text, reason in bad.select("line", "text", "reason").head(20).iter_rows():
        log.warning("%s, line %d: %s is left out: %s.", path, line, quoted(text), reason)
    if bad.height > 20:
        log.warning("%s: %d more lines are left out.", path, bad.height - 20)
    return rows.join(bad, on="line", how="anti", maintain_order="left")["form"]


def _lexicon(path: StrPath | None, language: str) -> lexicons.Lexicon:
    if path is None:
        return lexicons.default_lexicon(language)
    is_speller = hunspell.is_hunspell(Path(path))
    words = hunspell.expand(Path(path)) if is_speller else _listed(path, language)
    if words.is_empty():
        raise InputError(
            f"{path} holds no words. Give --lexicon a list of one word a line, or a Hunspell .dic file."
        )
    return lexicons.users_lexicon(words, language, is_speller)


def _with_frequencies(words: pl.DataFrame, language: str) -> pl.DataFrame:
    frequencies = lexicons.open_frequencies(language)
    return words.drop("rank", "per_million").join(
        frequencies, on="word", how="left", maintain_order="left"
    )


def _extended(words: pl.DataFrame, more: pl.Series, language: str) -> pl.DataFrame:
    new = more.to_frame("word").join(words, on="word", how="anti", maintain_order="left")["word"]
    return pl.concat([words, unsourced(new, language)], how="diagonal")


def _described(files: dict[str, StrPath | None]) -> list[dict[str, str]]:
    paths = [(role, Path(path)) for role, path in files.items() if path is not None]
    if (path := files["lexicon"]) and hunspell.is_hunspell(Path(path)):
        paths.append(
            ("lexicon", Path(path).with_suffix(".aff" if Path(path).suffix == ".dic" else ".dic"))
        )
    described = []
    for role, path in paths:
        with path.open("rb") as file:
            described.append(
                {
                    "role": role,
                    "name": path.name,
                    "sha256": hashlib.file_digest(file, "sha256").hexdigest(),
                }
            )
    return described


def _build(folder: Path, files: dict[str, StrPath | None], options: Options) -> None:
    log.info("[1/5] Parsing %s", files["source"] or "the open default (wordfreq and simplemma)")
    rows, kind = _parsed(files["source"], options.language)
    language = options.language or _language_of(rows["form"])
    if options.limit is not None:
        ranked = rows
        if kind == WORD_LIST:
            ranked = _with_frequencies(rows.with_columns(word=spell_column(rows["form"])), language)
        rows = rows.with_columns(keep_most_frequent(ranked, options.limit)["reason"])

    log.info("[2/5] Normalizing %s rows (%s, %s)", f"{rows.height:,}", kind, language)
    rows = normalize(rows, language)
    rejected = rows.filter(REASON.is_not_null()).select("line", "text", "reason")
    words = rows.drop("line", "text").filter(REASON.is_null()).drop("reason")
    if words.is_empty():
        first = (
            "line {}: {!r}: {}".format(*rejected.row(0))[:200] if rejected.height else "it is empty"
        )
        raise InputError(
            f"{files['source']} holds no words ({first}). Give a word list, or a table of form and count."
        )
    counts = {"rows_read": rows.height, "rows_kept": words.height, "rows_rejected": rejected.height}
    del rows

    log.info("[3/5] Tagging")
    lexicon = _lexicon(files["lexicon"], language)
    allowed, denied = (spell_column(_listed(files[role], language)) for role in ("allow", "deny"))
    if kind != WORD_LIST and not options.source_only:
        words = _extended(words, lexicon.entries.filter("valid")["word"], language)
    if len(allowed) and not options.source_only:
        words = _extended(words, allowed, language)
    words = tag.tag(_with_frequencies(words, language) if kind == WORD_LIST else words, lexicon)
    if kind == WORD_LIST and files["lexicon"] is None:
        words = tag.accept_all(words)
    if len(allowed) or len(denied):
        words = tag.overrule(words, allowed, denied)

    log.info("[4/5] Signing %s words", f"{words.height:,}")
    words = sign(words)

    log.info("[5/5] Publishing to %s", folder)
    sources, settings = _described(files), asdict(options) | {"language": language}
    hashes = [(source["role"], source["sha256"]) for source in sources]
    manifest = {
        "fingerprint": digest(VERSION, hashes, settings, lexicons.recipe(language)),
        "kind": kind,
        "sources": sources,
        "options": settings,
        "libraries": {"anagramadas": VERSION, **lexicons.library_versions()},
        **counts,
        "rejected_by_reason": dict(rejected["reason"].value_counts().sort("reason").iter_rows()),
        **{
            "words": words.height,
            "valid": words["valid"].sum(),
            "playable": words["playable"].sum(),
        },
    }
    publish.publish(words, rejected, manifest, folder)


def build_corpus(
    source: StrPath | None = None,
    *,
    corpus: StrPath | None = None,
    language: str | None = None,
    limit: int | None = None,
    source_only: bool = False,
    lexicon: StrPath | None = None,
    allow: StrPath | None = None,
    deny: StrPath | None = None,
) -> Corpus:
    """Build a corpus in the folder `corpus` from a frequency list, a word list or the open default."""
    require_between("--limit", limit, 1)
    rules_for(language or "es")
    folder = corpus_folder(corpus).resolve()
    publish.check_target(folder)
    with publish.building(folder):
        files = {"source": source, "lexicon": lexicon, "allow": allow, "deny": deny}
        for path in files.values():
            if path is not None and Path(path).resolve().is_relative_to(folder):
                raise InputError(
                    f"{path} lies in the corpus that the build would replace. Choose another --corpus."
                )
        _build(folder, files, Options(language, limit, source_only))
        return Corpus(folder)


def build_first_corpus(folder: Path) -> None:
    """Build the default corpus, unless another first run did while this one waited."""
    with publish.building(folder.resolve()):
        if not folder.exists() or not any(folder.iterdir()):
            _build(
                folder.resolve(), dict.fromkeys(("source", "lexicon", "allow", "deny")), Options()
            )
