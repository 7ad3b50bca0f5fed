"""The wheel, installed far from the checkout; and the Makefile's idea of what is up to date."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.support import ROOT, page_server


def data_files(package):
    files = (path for path in package.rglob("*.*") if path.suffix not in (".py", ".pyc"))
    return {path.relative_to(package) for path in files if "__pycache__" not in path.parts}


@pytest.mark.slow
def test_a_wheel_installed_as_a_tool(tmp_path):
    uv = shutil.which("uv", path=f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    subprocess.run([uv, "build", "--quiet", "--wheel", "--out-dir", "dist", ROOT], check=True)
    places = {"UV_TOOL_DIR": str(tmp_path / "tools"), "UV_TOOL_BIN_DIR": str(tmp_path / "bin")}
    install = [
        uv,
        "tool",
        "install",
        "--quiet",
        "--python",
        sys.executable,
        *Path("dist").glob("*.whl"),
    ]
    subprocess.run(install, check=True, env=os.environ | places)
    (package,) = tmp_path.glob("tools/**/site-packages/anagramadas")
    assert data_files(package) == data_files(ROOT / "pipeline/anagramadas")
    # Root can write anywhere, so files stand in the way of every folder that numba would cache in.
    for folder in ("boggle/engine", "boggle/runs", "moves/generator"):
        cache = package / folder / "__pycache__"
        shutil.rmtree(cache, ignore_errors=True)
        cache.touch()
    (tmp_path / "home").mkdir()
    (tmp_path / "home/.cache").touch()
    environment = {"HOME": str(tmp_path / "home"), "PATH": str(tmp_path / "bin")}

    def start(*arguments, **variables):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        return subprocess.Popen(
            [tmp_path / "bin/anagramadas", *arguments], env=environment | variables, **pipes
        )

    first_runs = [
        child.communicate() for child in [start("anagrams", "piromántico") for _ in range(2)]
    ]
    assert ["importación" in out for out, _ in first_runs] == [True, True]
    assert sum("[5/5] Publishing" in err for _, err in first_runs) == 1
    assert "4 comodines" in start("rack", "????", ANAGRAMADAS_LANGUAGE="es").communicate()[1]
    assert "atajada,55" in start("rack", "atajada").communicate()[0]
    moves = start("moves", "--board", ROOT / "examples/board.txt", "--rack", "acinos?")
    assert "M1,OSIáNiCA,85" in moves.communicate()[0]
    assert "cerveza" in start("clues", "solve", ROOT / "examples/clues.csv").communicate()[0]
    start("boggle", "print", "[qu]e/so", "-o", "puzzle.html").communicate()
    assert "queso" in Path("puzzle.html").read_text("utf-8")
    with page_server(command=[tmp_path / "bin/anagramadas"], env=environment) as (address, _):
        client = httpx.Client(base_url=address, trust_env=False, timeout=60)
        assert "Las pistas de la radio" in client.get("").text
        assert client.get("static/main.js").status_code == 200
        assert "amor" in client.post("api/phrases", json={"query": "roma"}).text  # In a worker
    completion = {
        "_ANAGRAMADAS_COMPLETE": "complete_bash",
        "COMP_WORDS": "anagramadas boggle sa",
        "COMP_CWORD": "2",
    }
    assert start(**completion).communicate()[0] == "sample\n"


@pytest.mark.skipif(not shutil.which("make"), reason="make is not installed")
def test_make_knows_how_to_make_the_demo_and_the_page():
    steps = subprocess.run(["make", "-Bn", "demo"], cwd=ROOT, capture_output=True, text=True)
    assert steps.returncode == 0, steps.stderr
    assert "boggle report" in steps.stdout
    serve = ["make", "-Bn", "serve", "FLAGS=--lan"]
    steps = subprocess.run(serve, cwd=ROOT, capture_output=True, text=True)
    assert steps.stdout.index("corpus build") < steps.stdout.index("serve --lan")


@pytest.mark.skipif(not shutil.which("make"), reason="make is not installed")
def test_make_builds_the_corpus_only_when_its_source_changes(tmp_path):
    for name in ("Makefile", "pyproject.toml", "uv.lock"):
        shutil.copy(ROOT / name, name)
    for folder in (".venv/bin", "data/raw", "pipeline"):
        Path(folder).mkdir(parents=True)
    for name in (".venv/bin/uv", ".venv/.synced"):
        Path(name).touch()
    Path("fake").write_text(
        'echo "built from [$3]"; mkdir -p $ANAGRAMADAS_CORPUS; '
        "touch $ANAGRAMADAS_CORPUS/manifest.json"
    )

    def make():
        return subprocess.run(
            ["make", "-s", "corpus", "RUN=sh fake"],
            capture_output=True,
            text=True,
            check=True,
            env={"PATH": os.environ["PATH"]},
        ).stdout

    assert [make(), make()] == ["built from []\n", ""]
    Path("data/raw/books").mkdir()
    for book in ("a book.txt", "a book.txt", "another.txt"):
        subprocess.run(["sleep", "0.05"], check=True)
        Path("data/raw/books", book).touch()
        assert [make(), make()] == ["built from [data/raw/books]\n", ""]
    Path("data/raw/CREA_total.TXT").touch()
    os.utime("data/raw/CREA_total.TXT", (0, 0))
    subprocess.run(["sleep", "0.05"], check=True)
    assert [make(), make()] == ["built from [data/raw/CREA_total.TXT]\n", ""]


@pytest.mark.skipif(not shutil.which("make"), reason="make is not installed")
def test_an_old_python_is_refused_and_leaves_no_venv():
    for name in ("Makefile", "pyproject.toml", "uv.lock"):
        shutil.copy(ROOT / name, name)
    Path("pipeline").mkdir()
    Path("old").mkdir()
    Path("old/sitecustomize.py").write_text("import sys; sys.version_info = (3, 9, 2)")
    make = ["make", "test", f"PYTHON=PYTHONPATH=old {sys.executable}"]
    done = subprocess.run(make, capture_output=True, text=True, env={"PATH": os.environ["PATH"]})
    assert done.returncode
    assert "needs Python 3.11 or later" in done.stderr
    assert not Path(".venv").exists()
