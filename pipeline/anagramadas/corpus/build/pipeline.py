"""Build a corpus by running the stages in `stages/`: parse, normalize, tag, sign, publish."""

import logging
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import polars as pl

from anagramadas.base.cache import digest
from anagramadas.base.errors import InputError, shortened
from anagramadas.base.files import refuse_overwrite, sha256
from anagramadas.base.validation import named
from anagramadas.base.version import VERSION
from anagramadas.corpus.build.merge import Gathered, gather
from anagramadas.corpus.build.options import BuildOptions
from anagramadas.corpus.build.rejects import Rejects, gathering_rejects
from anagramadas.corpus.build.stages import normalize, publish, sign, tag
from anagramadas.corpus.build.user_lists import read_lexicon, read_list
from anagramadas.corpus.locate import corpus_folder
from anagramadas.corpus.store import Corpus, Manifest
from anagramadas.letters.columns import spell_column
from anagramadas.lexicon.default import Lexicon, recipe, staged_lexicon
from anagramadas.lexicon.grades import NAME, REASON
from anagramadas.lexicon.rude import rude_words, with_accented
from anagramadas.lexicon.sources import library_versions, with_frequencies
from anagramadas.shards.progress import Watch, unwatched

log = logging.getLogger(__name__)


def _likely_lexicon(options: BuildOptions) -> Lexicon | None:
    """Load and index the lexicon that the build will need unless its source turns out English."""
    lexicon = None if options.lexicon else staged_lexicon(options.language or "es")
    if lexicon:
        _ = lexicon.index
    return lexicon


def _tag(gathered: Gathered, lexicon: Lexicon, options: BuildOptions) -> pl.DataFrame:
    words = gathered.words
    language = gathered.language
    allowed = spell_column(read_list(options.allow, language, options.encoding))
    denied = spell_column(read_list(options.deny, language, options.encoding))
    if not options.source_only:
        if gathered.has_frequencies:
            forms = lexicon.entries.filter(REASON.ne_missing(NAME))["word"]
            words = normalize.extended(words, forms, language)
        words = normalize.extended(words, allowed, language)
    if not gathered.has_frequencies:
        words = with_frequencies(words, language)
    words = tag.look_up(words, lexicon)
    if options.lexicon is None:
        words = tag.accept_listed(words)
    return tag.overrule(words, allowed, denied)


def _require_a_valid_word(words: pl.DataFrame, options: BuildOptions) -> None:
    if words["valid"].any():
        return
    sources = shortened(", ".join(map(str, options.sources)), 200) or "the open default"
    given = [named(role, path) for role, path in options.lists if role in ("lexicon", "deny")]
    by_what = " and ".join(given) or "the default lexicon"
    raise InputError(
        f"No word of {sources} is valid by {by_what}, so no corpus was built. "
        f"Check that the right files, {named('language')} and {named('form_column')} are given."
    )


def _provenance(gathered: Gathered, options: BuildOptions) -> Manifest:
    """Record what the corpus is built from. Its fingerprint changes whenever any of that does."""
    lists = [
        {"role": role, "name": path.name, "sha256": sha256(path)} for role, path in options.lists
    ]
    sources = gathered.records + lists
    settings = {
        "language": gathered.language,
        "limit": options.limit and int(options.limit),
        "source_only": bool(options.source_only),
        "encoding": options.encoding,
        "form_column": options.form_column,
        "count_column": options.count_column,
    }
    hashes = [(source["role"], source["sha256"]) for source in sources]
    return {
        "fingerprint": digest(VERSION, hashes, settings, recipe(gathered.language)),
        "kind": gathered.kind,
        "sources": sources,
        "options": settings,
        "libraries": {"anagramadas": VERSION, **library_versions()},
        "rows_read": gathered.rows_read,
        "rows_kept": gathered.rows_kept,
    }


def _run_stages(folder: Path, options: BuildOptions, rejects: Rejects, watch: Watch) -> None:
    sources = shortened(", ".join(map(str, options.sources)), 200)
    log.info("[1/5] Parsing %s", sources or "the open default (wordfreq and the lexicon)")
    with ThreadPoolExecutor(1) as pool:  # Opening a source leaves a core idle.
        likely_lexicon = pool.submit(_likely_lexicon, options)
        gathered = gather(options, rejects, watch)
    language = gathered.language
    log.info(
        "[2/5] Normalized %s rows (%s, %s)", f"{gathered.rows_read:,}", gathered.kind, language
    )

    log.info("[3/5] Tagging")
    more_rude = spell_column(read_list(options.rude, language, options.encoding)).to_list()
    lexicon = likely_lexicon.result() if language == (options.language or "es") else None
    lexicon = lexicon or read_lexicon(options.lexicon, language, options.encoding)
    words = _tag(gathered, lexicon, options)
    more_rude = with_accented(more_rude, words)
    words = tag.with_grades(words, rude_words(language, more_rude))
    _require_a_valid_word(words, options)
    manifest = _provenance(gathered, options) | {"more_rude": more_rude}

    log.info("[4/5] Signing %s words", f"{words.height:,}")
    log.info("[5/5] Publishing to %s", folder)
    publish.publish(sign.signed_by_length(words), rejects, manifest, folder)


def build_corpus(options: BuildOptions, watch: Watch = unwatched) -> Corpus:
    """Build a corpus, replacing the last one only when the new one is whole."""
    folder = corpus_folder(options.corpus).resolve()
    publish.check_target(folder)
    for path in [*map(Path, options.sources), *(path for _, path in options.lists)]:
        if path.resolve().is_relative_to(folder):
            raise InputError(
                f"{path} lies in the corpus that the build would replace. "
                f"Choose another {named('corpus')}."
            )
    refuse_overwrite(folder, options.sources)
    with publish.building(folder), gathering_rejects() as rejects:
        _run_stages(folder, options, rejects, watch)
        return Corpus(folder)


def build_first_corpus(folder: Path) -> None:
    """Build the default corpus, unless another first run did while this one waited."""
    folder = folder.resolve()
    with publish.building(folder), gathering_rejects() as rejects:
        if not folder.exists() or not any(folder.iterdir()):
            _run_stages(folder, BuildOptions(), rejects, unwatched)
