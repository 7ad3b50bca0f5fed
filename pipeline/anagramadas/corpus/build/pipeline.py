"""Build a corpus by running the stages in `stages/`: parse, normalize, tag, sign, publish."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import polars as pl

from anagramadas.base.cache import digest
from anagramadas.base.errors import input_error
from anagramadas.base.files import naming_the_folder, refuse_overwrite, sha256
from anagramadas.base.messages import _, named, shortened, translated
from anagramadas.base.notices import log_progress
from anagramadas.base.threads import submit
from anagramadas.base.version import VERSION
from anagramadas.corpus.build.merge import Merged, read_sources
from anagramadas.corpus.build.options import BuildOptions
from anagramadas.corpus.build.rejects import Rejects, gathering_rejects
from anagramadas.corpus.build.stages import normalize, publish, sign, tag
from anagramadas.corpus.build.user_lists import read_lexicon, read_spellings
from anagramadas.corpus.locate import corpus_folder
from anagramadas.corpus.store import Corpus, Manifest
from anagramadas.lexicon.default import Lexicon, recipe, staged_lexicon
from anagramadas.lexicon.grades import LEXICON_EDITION, NAME, REASON
from anagramadas.lexicon.rude import rude_words, with_accented
from anagramadas.lexicon.sources import library_versions, with_frequencies


def _likely_lexicon(options: BuildOptions) -> Lexicon | None:
    """Load and index the lexicon that the build will need unless its source turns out English."""
    lexicon = None if options.lexicon else staged_lexicon(options.language or "es")
    if lexicon:
        _ = lexicon.index
    return lexicon


def _tag(merged: Merged, lexicon: Lexicon, options: BuildOptions) -> pl.DataFrame:
    words = merged.words
    language = merged.language
    allowed = read_spellings(options.allow, language, options)
    denied = read_spellings(options.deny, language, options)
    if not options.source_only:
        if merged.has_frequencies:
            forms = lexicon.entries.filter(REASON.ne_missing(NAME))["word"]
            words = normalize.extended(words, forms, language)
        words = normalize.extended(words, allowed, language)
    if not merged.has_frequencies:
        words = with_frequencies(words, language)
    words = tag.look_up(words, lexicon)
    if options.lexicon is None:
        words = tag.accept_listed(words)
    return tag.overrule(words, allowed, denied)


def _sources_named(options: BuildOptions) -> str:
    names = shortened(", ".join(map(str, options.source)), 200)
    return names or _("the open default (wordfreq and the lexicon)")


def _require_a_valid_word(words: pl.DataFrame, options: BuildOptions) -> None:
    if words["valid"].any():
        return
    given = [named(role, path) for role, path in options.lists if role in ("lexicon", "deny")]
    raise input_error(
        "No word of {sources} is valid by {lexicon}, so no corpus was built. "
        "Check that the right files, {--language} and {--form-column} are given.",
        sources=_sources_named(options),
        lexicon=_(" and ").join(given) or _("the default lexicon"),
    )


def _provenance(merged: Merged, options: BuildOptions) -> Manifest:
    """Record what the corpus is built from. Its fingerprint changes whenever any of that does."""
    lists = [
        {"role": role, "name": path.name, "sha256": sha256(path)} for role, path in options.lists
    ]
    sources = merged.records + lists
    settings = {
        "language": merged.language,
        "limit": options.limit,
        "source_only": bool(options.source_only),
        "encoding": options.encoding,
        "form_column": options.form_column,
        "count_column": options.count_column,
    }
    hashes = [(source["role"], source["sha256"]) for source in sources]
    return {
        "fingerprint": digest(VERSION, hashes, settings, recipe(merged.language)),
        "kind": merged.kind,
        "sources": sources,
        "options": settings,
        "libraries": {"anagramadas": VERSION, **library_versions()},
        "lexicon_edition": LEXICON_EDITION,
        "rows_read": merged.rows_read,
        "rows_kept": merged.rows_kept,
    }


def _run_stages(folder: Path, options: BuildOptions, rejects: Rejects) -> None:
    log_progress("[1/5] Parsing {sources}.", sources=_sources_named(options))
    with ThreadPoolExecutor(1) as pool:  # Opening a source leaves a core idle.
        likely_lexicon = submit(pool, _likely_lexicon, options)
        merged = read_sources(options, rejects)
    language = merged.language
    log_progress(
        "[2/5] Normalized {rows:,} rows ({kind}, {language}).",
        rows=merged.rows_read,
        kind=translated(merged.kind),
        language=language,
    )

    log_progress("[3/5] Tagging the words.")
    more_rude = read_spellings(options.rude, language, options).to_list()
    lexicon = likely_lexicon.result() if language == (options.language or "es") else None
    lexicon = lexicon or read_lexicon(options.lexicon, language, options)
    words = _tag(merged, lexicon, options)
    more_rude = with_accented(more_rude, words)
    words = tag.with_grades(words, rude_words(language, more_rude))
    _require_a_valid_word(words, options)
    manifest = _provenance(merged, options) | {"more_rude": more_rude}

    log_progress("[4/5] Signing {words:,} words.", words=words.height)
    log_progress("[5/5] Publishing to {folder}.", folder=folder)
    publish.publish(sign.signed_by_length(words), rejects, manifest, folder)


def build_corpus(options: BuildOptions) -> Corpus:
    """Build a corpus, replacing the last one only when the new one is whole."""
    folder = corpus_folder(options.corpus).resolve()
    publish.check_target(folder)
    for path in [*map(Path, options.source), *(path for _role, path in options.lists)]:
        if path.resolve().is_relative_to(folder):
            raise input_error(
                "{file} lies in the corpus that the build would replace. "
                "Choose another {--corpus}.",
                file=path,
            )
    refuse_overwrite(folder, options.source)
    with naming_the_folder(folder), publish.building(folder), gathering_rejects() as rejects:
        _run_stages(folder, options, rejects)
        return Corpus(folder)


def build_first_corpus(folder: Path) -> None:
    """Build the default corpus, unless another first run did while this one waited."""
    folder = folder.resolve()
    with naming_the_folder(folder), publish.building(folder), gathering_rejects() as rejects:
        if not folder.exists() or not any(folder.iterdir()):
            _run_stages(folder, BuildOptions(), rejects)
