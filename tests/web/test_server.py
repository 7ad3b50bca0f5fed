"""Starting and stopping, the home network, and the workers."""

import gc
import os
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event
from types import SimpleNamespace

import anyio
import httpx
import polars as pl
import pytest
import segno
import uvicorn
from babel.messages.extract import extract_from_dir

from anagramadas import AnagramadasError
from anagramadas.advice import find
from anagramadas.base.messages import using_language
from anagramadas.tables.batch import Table
from anagramadas.web import jobs, page, server
from anagramadas.web.app import create_app
from anagramadas.web.routes import words
from tests.support import page_server, wait_until


def call(app, method, url, **request):
    """Call an app directly, with no connection."""

    async def send():
        transport = httpx.ASGITransport(app, raise_app_exceptions=False)
        async with httpx.AsyncClient(transport=transport) as client:
            return await client.request(method, url, **request)

    return anyio.run(send)


@pytest.fixture
def never_started(monkeypatch):
    monkeypatch.setattr(server, "_get_ready", lambda corpus: None)
    monkeypatch.setattr(server.uvicorn.Server, "run", lambda *_: None)


def with_addresses(monkeypatch, *addresses):
    adapter = SimpleNamespace(ips=[SimpleNamespace(ip=each) for each in addresses])
    monkeypatch.setattr(server.ifaddr, "get_adapters", lambda: [adapter])


def test_lan_prints_the_likeliest_address_as_a_code_with_a_warning(
    cli, corpus, never_started, monkeypatch, capsys
):
    others = ["127.0.0.1", ("::1", 0, 0), "169.254.0.9", "172.17.0.1", "10.0.0.9"]
    with_addresses(monkeypatch, *others, "192.168.1.9")
    out = cli("serve", "--lan", "--port", 0, "--no-browser", corpus=corpus).out
    urls = [line.split()[-1] for line in out.splitlines() if "http" in line]
    hosts = [httpx.URL(url).host for url in urls]
    assert hosts == ["127.0.0.1", "192.168.1.9", "10.0.0.9", "172.17.0.1"]
    segno.make_qr(urls[1]).terminal(compact=True)
    assert capsys.readouterr().out in out
    assert "Anyone on that network can use the page" in out


def test_lan_with_no_network_says_so(cli, corpus, never_started, monkeypatch):
    with_addresses(monkeypatch, "127.0.0.1")
    out = cli("serve", "--lan", "--port", 0, "--no-browser", corpus=corpus).out
    assert "No network was found" in out


def test_a_busy_port_is_an_error(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = cli("serve", "--port", taken.getsockname()[1])
    assert result.code == 2
    assert "is in use, perhaps by this page in another window" in result.err


def test_a_phone_may_name_the_address_that_it_came_to_and_gets_qr_codes(corpus):
    shared = "http://192.168.1.9:8642/"
    app = create_app(corpus, ["localhost"], shared)
    assert shared in call(app, "GET", shared).text
    assert call(app, "GET", shared, headers={"Host": "192.168.1.10:8642"}).status_code == 403
    rows = call(app, "POST", f"{shared}api/qr", json={"fragment": "pistas"}).json()["rows"]
    wanted = segno.make_qr(f"{shared}#pistas", error="L").matrix_iter()
    assert [tuple(map(int, row["modules"])) for row in rows] == list(wanted)
    assert (
        "demasiado largo"
        in call(app, "POST", f"{shared}api/qr", json={"fragment": "ñ" * 9_000}).text
    )


def test_a_bug_gets_a_sentence_too(corpus, monkeypatch):
    monkeypatch.setattr(words.check, "check_lexicon", lambda *_: 1 / 0)
    app = create_app(corpus, ["localhost"], None)
    response = call(app, "POST", "http://localhost/api/words/check", json={"words": ["sol"]})
    assert response.status_code == 500
    assert response.json()["error"].startswith("Algo ha fallado en el servidor.")


def test_the_page_is_given_every_message_of_its_scripts():
    scripts = Path(page.__file__).parent / "static"
    used = [found[2] for found in extract_from_dir(scripts, [("**.js", "javascript")])]
    with using_language("es"):
        given = page.script_messages()
    assert given.keys() == {each if isinstance(each, str) else each[0] for each in used}
    assert given["{count} point"] == ["{count} punto", "{count} puntos"]


def own_process(_corpus):
    return os.getpid()


def never_ending(_corpus):
    time.sleep(120)


@pytest.mark.slow
def test_a_slow_job_holds_up_no_other_and_is_killed_if_abandoned_or_at_its_limit(corpus):
    def start(job, seconds=3600, gone=None):
        async def receive():
            await (gone or anyio.Event()).wait()
            return {"type": "http.disconnect"}

        app = SimpleNamespace(state=SimpleNamespace(corpus=corpus))
        return jobs.in_a_worker(SimpleNamespace(app=app, receive=receive), job, seconds=seconds)

    async def scenario():
        first = await start(own_process)
        gone = anyio.Event()
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(start, never_ending, 3600, gone)
            await anyio.wait_all_tasks_blocked()
            second = await start(own_process)
            gone.set()
        assert second not in (first, os.getpid())
        with pytest.raises(AnagramadasError, match=r"stopped at the limit of 0\.2 seconds"):
            await start(never_ending, seconds=0.2)
        for worker in (first, second):
            with pytest.raises(ProcessLookupError):
                os.kill(worker, 0)

    anyio.run(scenario)


@pytest.mark.slow
@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="it finds the workers in /proc")
def test_ctrl_c_in_mid_search_stops_it_quietly(default_corpus):
    flags = ["--corpus", default_corpus.path]
    with (
        page_server(*flags, start_new_session=True) as (address, served),
        ThreadPoolExecutor() as pool,
    ):
        client = httpx.Client(base_url=address, trust_env=False, timeout=120)
        client.post("api/phrases", json={"query": "roma"})
        (worker,) = Path(f"/proc/{served.pid}/task/{served.pid}/children").read_text().split()
        long_text = "en un lugar de la Mancha de cuyo nombre no quiero acordarme no ha mucho"
        pool.submit(client.post, "api/phrases", json={"query": long_text})
        wait_until(lambda: ") R " in Path(f"/proc/{worker}/stat").read_text())
        os.killpg(served.pid, signal.SIGINT)
        errors = served.communicate(timeout=60)[1]
    assert (served.returncode, errors.splitlines()[1:]) == (0, [])


def test_thinking_stops_when_its_client_goes(corpus, monkeypatch):
    dropped, test_is_over = Event(), Event()

    def think_for_ever(*_job):
        try:
            while not test_is_over.wait(0.01):
                yield Table.of(pl.DataFrame({"score": [1]}))
        finally:
            dropped.set()

    def is_dropped():
        gc.collect()  # The cancelled request's traceback refers to the job.
        return dropped.is_set()

    monkeypatch.setattr(find, "follow_look_ahead", think_for_ever)
    running = uvicorn.Server(
        uvicorn.Config(create_app(corpus, {"127.0.0.1"}, None), log_config=None)
    )
    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor(1) as pool:
        pool.submit(running.run, [listener])
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/api/moves/think"
        fields = {"position": "any", "rank": "endgame"}
        try:
            with httpx.stream("POST", url, json=fields, trust_env=False, timeout=60) as answer:
                lines = answer.iter_lines()
                assert '"score"' in next(lines)
                assert not is_dropped()
            wait_until(is_dropped, seconds=30)
        finally:
            test_is_over.set()
            running.should_exit = True
