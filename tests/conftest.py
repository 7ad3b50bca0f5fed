import csv
import gc
import io
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from itertools import count
from pathlib import Path

import pytest
import typer
from filelock import FileLock
from hypothesis import HealthCheck, settings

from anagramadas import Corpus, build_corpus, open_corpus, open_run, sample_boards
from anagramadas.commands.main import OBJECTS_PER_COLLECTION, run
from anagramadas.corpus import open as opening
from anagramadas.corpus.build import pipeline, user_lists
from anagramadas.corpus.locate import chosen_corpus
from anagramadas.lexicon import default, sources
from tests.support import free_port, random_words, serving

settings.register_profile(
    "quick",
    max_examples=40,
    derandomize=True,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile(
    "long", settings.get_profile("quick"), max_examples=400, derandomize=False
)
settings.load_profile(os.environ.get("ANAGRAMADAS_TEST_PROFILE", "quick"))
gc.set_threshold(OBJECTS_PER_COLLECTION)  # As the command does

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# The corpora that tests share and never change, by folder
SHARED_CORPORA = {}


@pytest.fixture(scope="session")
def shared(tmp_path_factory):
    """A folder that all xdist workers share."""
    base = tmp_path_factory.getbasetemp()
    return base.parent if "PYTEST_XDIST_WORKER" in os.environ else base


@pytest.fixture(scope="session", autouse=True)
def _away_from_the_users_files(shared):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ANAGRAMADAS_CACHE", str(shared / "cache"))
        patch.setenv("ANAGRAMADAS_CORPUS", str(shared / "no-corpus"))
        patch.delenv("ANAGRAMADAS_LANGUAGE", raising=False)
        yield


@pytest.fixture(scope="session", autouse=True)
def _commands_built_once():
    """typer builds every command at each call, which is most of the time of a short one."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(typer.main, "get_command", cache(typer.main.get_command))
        yield


@pytest.fixture(scope="session", autouse=True)
def _lexicon_made_and_read_once(shared):
    """Every build reads and indexes the default lexicon, which is most of a small one's time."""
    read = {}

    def once(language, load=default.staged_lexicon):
        read[language] = read.get(language) or load(language)
        return read[language]

    def by_one_worker(language, load=default.default_lexicon):
        with FileLock(shared / f"lexicon-{language}.building"):
            return load(language)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(user_lists, "default_lexicon", by_one_worker)
        patch.setattr(default, "staged_lexicon", once)
        patch.setattr(pipeline, "staged_lexicon", once)
        patch.setattr(sources, "open_frequencies", cache(sources.open_frequencies))
        yield


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def built_once(folder, source=None):
    with FileLock(folder.with_suffix(".building")):
        corpus = open_corpus(folder) if folder.exists() else build_corpus(source, corpus=folder)
    return SHARED_CORPORA.setdefault(corpus.path, corpus)


@pytest.fixture(scope="session")
def default_corpus(shared):
    return built_once(shared / "default")


@pytest.fixture(scope="session")
def data():
    if not (folder := os.environ.get("ANAGRAMADAS_TEST_DATA")):
        pytest.skip("ANAGRAMADAS_TEST_DATA does not name the folder of reference data")
    return Path(folder)


@pytest.fixture(scope="session")
def enable(data, shared):
    return built_once(shared / "enable", data / "enable2k.txt")


@pytest.fixture(scope="session")
def corpus_of(tmp_path_factory):
    """Build a corpus of these words, all valid."""
    folder, numbers, built = tmp_path_factory.mktemp("corpora"), count(), {}

    def build(words):
        words = tuple(words.split() if isinstance(words, str) else words)
        if words not in built:
            source = folder / f"{next(numbers)}.txt"
            source.write_text("\n".join(words), "utf-8")
            built[words] = build_corpus(source, corpus=source.with_suffix(""), language="es")
            SHARED_CORPORA[built[words].path] = built[words]
        return built[words]

    return build


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def rows(self):
        return list(csv.DictReader(io.StringIO(self.out, newline="")))

    def column(self, name):
        return [row[name] for row in self.rows]


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run a command in this process. An uncaught exception fails the test."""

    def with_its_indexes(path):
        """Give a command the open shared corpus, so that it need not load the indexes again."""
        shared = not isinstance(path, Corpus) and SHARED_CORPORA.get(chosen_corpus(path))
        return shared or open_corpus(path)

    monkeypatch.setattr(opening, "open_corpus", with_its_indexes)

    def invoke(*arguments, stdin=b"", corpus=None, terminal=False):
        capsys.readouterr()
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), "utf-8"))
        monkeypatch.setattr(sys.stdout, "isatty", lambda: terminal)
        monkeypatch.setenv("TERM", "dumb")  # No colours
        code = run([*map(str, arguments), *(["--corpus", str(corpus.path)] if corpus else [])])
        return Outcome(code, *capsys.readouterr())

    return invoke


@pytest.fixture(scope="session")
def corpus(corpus_of):
    """A corpus on which random boards hold words."""
    return corpus_of(random_words("aaeeoisrntlcdu", 4_000, 6))


@pytest.fixture(scope="session")
def same_as_unbroken(corpus, tmp_path_factory):
    """Compare a run with one made in one go on local threads."""

    def compare(location):
        run = open_run(location)
        unbroken = sample_boards(
            run.manifest["boards"], tmp_path_factory.mktemp("run"), corpus=corpus, seed=7
        )
        assert run.finished
        assert run.boards().collect().equals(unbroken.boards().collect())
        assert run.words().collect().equals(unbroken.words().collect())

    return compare


@pytest.fixture
def small_disk(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=600k", "tmpfs", disk]
    if os.name != "posix" or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("mounting a small disk needs root on Linux")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


@pytest.fixture(scope="module")
def bucket():
    import boto3
    from s3fs import S3FileSystem

    S3FileSystem.clear_instance_cache()  # It would remember another module's port.
    port = free_port()
    server = [sys.executable, "-m", "moto.server", "-H", "127.0.0.1", "-p", str(port)]
    with pytest.MonkeyPatch.context() as patch, serving(server, port):
        settings = {
            "ENDPOINT_URL": f"http://127.0.0.1:{port}",
            "DEFAULT_REGION": "us-east-1",
            "EC2_METADATA_DISABLED": "true",
        }
        for name, value in (
            settings | {"ACCESS_KEY_ID": "test", "SECRET_ACCESS_KEY": "test"}
        ).items():
            patch.setenv(f"AWS_{name}", value)
        patch.setenv("no_proxy", "127.0.0.1")
        boto3.client("s3").create_bucket(Bucket="runs")
        yield "s3://runs"


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    program = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    if program is None:
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)
