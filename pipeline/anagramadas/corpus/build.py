"""Build a corpus by running the stages in `stages/`: parse, normalize, tag, sign, publish."""

import hashlib
import logging
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from anagramadas.corpus.lists import read_lexicon, read_list
from anagramadas.corpus.locate import corpus_folder
from anagramadas.corpus.source_layout import WORD_LIST
from anagramadas.corpus.stages import normalize, parse, publish, sign, tag
from anagramadas.corpus.store import Corpus, Manifest
from anagramadas.errors import InputError, quoted
from anagramadas.files import StrPath
from anagramadas.letters.columns import spell_column
from anagramadas.letters.languages import LANGUAGES
from anagramadas.lexicon import hunspell
from anagramadas.lexicon.default import recipe
from anagramadas.lexicon.grades import NAME, REASON
from anagramadas.lexicon.rude import rude_words, with_accented
from anagramadas.lexicon.sources import library_versions, with_frequencies
from anagramadas.options import named, require_choice, require_path, require_whole
from anagramadas.staging import digest
from anagramadas.tables.text import require_encoding
from anagramadas.version import VERSION

log = logging.getLogger(__name__)

FILE_OPTIONS = ("source", "lexicon", "allow", "deny", "rude")


@dataclass(frozen=True, kw_only=True)
class BuildOptions:
    source: StrPath | None = None
    corpus: StrPath | None = None
    language: str | None = None
    limit: int | None = None
    source_only: bool = False
    lexicon: StrPath | None = None
    allow: StrPath | None = None
    deny: StrPath | None = None
    rude: StrPath | None = None
    encoding: str | None = None

    def __post_init__(self) -> None:
        for option in FILE_OPTIONS:
            require_path(option, getattr(self, option))
        if self.language:
            require_choice("language", self.language, LANGUAGES)
        require_whole("limit", self.limit, 1)
        require_encoding(self.encoding)

    @property
    def files(self) -> list[tuple[str, Path]]:
        """Return every file that the build reads, with its role."""
        given = {option: getattr(self, option) for option in FILE_OPTIONS}
        files = [(role, Path(path)) for role, path in given.items() if path is not None]
        if self.lexicon and hunspell.is_hunspell(Path(self.lexicon)):
            files.append(("lexicon", hunspell.other_file(Path(self.lexicon))))
        return files


@dataclass(frozen=True)
class _Origin:
    """What the manifest says of the source."""

    kind: str
    language: str
    rows_read: int


def _parse(options: BuildOptions) -> tuple[pl.DataFrame, _Origin]:
    if options.source is None:
        source = parse.parse_default(options.language or "es")
    else:
        source = parse.parse_file(options.source, options.encoding)
    language = options.language or parse.likely_language(source.rows["form"])
    return source.rows, _Origin(source.kind, language, source.rows_read)


def _normalize(
    rows: pl.DataFrame, origin: _Origin, options: BuildOptions
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Return the words, and the rejected rows."""
    if options.limit is not None:
        ranked = rows
        if origin.kind == WORD_LIST:
            spelled = rows.with_columns(word=spell_column(rows["form"]))
            ranked = with_frequencies(spelled, origin.language)
        rows = rows.with_columns(normalize.keep_most_frequent(ranked, options.limit)["reason"])
    rows = normalize.normalize(rows, origin.language)
    is_usable = pl.col("reason").is_null()
    rejected = rows.filter(~is_usable).select("line", "text", "reason")
    words = rows.drop("line", "text").filter(is_usable).drop("reason")
    if words.is_empty():
        raise _no_words(options.source, rejected)
    return words, rejected


def _no_words(source: StrPath | None, rejected: pl.DataFrame) -> InputError:
    cause = "it is empty"
    if rejected.height:
        line, text, reason = rejected.row(0)
        cause = f"line {line}: {quoted(text)}: {reason}"
    return InputError(
        f"{source} holds no words ({cause}). Give a word list, or a table of form and count."
    )


def _tag(words: pl.DataFrame, origin: _Origin, options: BuildOptions) -> pl.DataFrame:
    language = origin.language
    is_word_list = origin.kind == WORD_LIST
    lexicon = read_lexicon(options.lexicon, language, options.encoding)
    allowed = spell_column(read_list(options.allow, language, options.encoding))
    denied = spell_column(read_list(options.deny, language, options.encoding))
    if not options.source_only:
        if not is_word_list:
            forms = lexicon.entries.filter(REASON.ne_missing(NAME))["word"]
            words = normalize.extended(words, forms, language)
        words = normalize.extended(words, allowed, language)
    if is_word_list:
        words = with_frequencies(words, language)
    words = tag.look_up(words, lexicon)
    if is_word_list and options.lexicon is None:
        words = tag.accept_all(words)
    return tag.overrule(words, allowed, denied)


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _provenance(origin: _Origin, options: BuildOptions) -> Manifest:
    """Record what the corpus is built from. Its fingerprint changes whenever any of that does."""
    sources = [
        {"role": role, "name": path.name, "sha256": _sha256(path)} for role, path in options.files
    ]
    settings = {
        "language": origin.language,
        "limit": options.limit and int(options.limit),
        "source_only": bool(options.source_only),
        "encoding": options.encoding,
    }
    hashes = [(source["role"], source["sha256"]) for source in sources]
    return {
        "fingerprint": digest(VERSION, hashes, settings, recipe(origin.language)),
        "kind": origin.kind,
        "sources": sources,
        "options": settings,
        "libraries": {"anagramadas": VERSION, **library_versions()},
    }


def _run_stages(folder: Path, options: BuildOptions) -> None:
    log.info("[1/5] Parsing %s", options.source or "the open default (wordfreq and the lexicon)")
    rows, origin = _parse(options)

    log.info("[2/5] Normalizing %s rows (%s, %s)", f"{rows.height:,}", origin.kind, origin.language)
    words, rejected = _normalize(rows, origin, options)
    rows_kept = words.height
    del rows  # It is as large as the corpus.

    log.info("[3/5] Tagging")
    more_rude = spell_column(read_list(options.rude, origin.language, options.encoding)).to_list()
    words = _tag(words, origin, options)
    more_rude = with_accented(more_rude, words)
    words = tag.with_grades(words, rude_words(origin.language, more_rude))

    log.info("[4/5] Signing %s words", f"{words.height:,}")
    words = sign.sign(words)

    log.info("[5/5] Publishing to %s", folder)
    manifest = _provenance(origin, options)
    manifest |= {"rows_read": origin.rows_read, "rows_kept": rows_kept, "more_rude": more_rude}
    publish.publish(words, rejected, manifest, folder)


def build_corpus(options: BuildOptions) -> Corpus:
    """Build a corpus, replacing the last one only when the new one is whole."""
    folder = corpus_folder(options.corpus).resolve()
    publish.check_target(folder)
    with publish.building(folder):
        for _, path in options.files:
            if path.resolve().is_relative_to(folder):
                raise InputError(
                    f"{path} lies in the corpus that the build would replace. "
                    f"Choose another {named('corpus')}."
                )
        _run_stages(folder, options)
        return Corpus(folder)


def build_first_corpus(folder: Path) -> None:
    """Build the default corpus, unless another first run did while this one waited."""
    folder = folder.resolve()
    with publish.building(folder):
        if not folder.exists() or not any(folder.iterdir()):
            _run_stages(folder, BuildOptions())
