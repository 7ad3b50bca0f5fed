import io
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest


def crea_zip():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(zipfile.ZipInfo("CREA_total.TXT"), "1.\tde\t9\t1.5\n" * 50)
    return buffer.getvalue()


class Site(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path == "/slow":
            self.server.closing.wait(10)
            return
        body = b"<!doctype html><p>Verify you are human" if self.path == "/page" else crea_zip()
        self.send_response(403 if self.path == "/forbidden" else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:100] if self.path == "/cut" else body)

    def log_message(self, *_):
        pass


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as server:
        server.closing = threading.Event()
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.closing.set()
        server.shutdown()


def test_a_download(cli, site):
    assert cli("corpus", "fetch", "--url", f"{site}/ok").code == 0
    assert Path("data/raw/CREA_total.zip").read_bytes() == crea_zip()
    assert "already there" in cli("corpus", "fetch", "--url", f"{site}/forbidden").err


@pytest.mark.parametrize(
    ("path", "cause"),
    [("forbidden", "403"), ("slow", "timed out"), ("cut", "cut off"), ("page", "web page")],
)
def test_a_failure_says_how_to_fetch_by_hand_and_leaves_no_file(cli, site, path, cause):
    result = cli(
        "corpus", "fetch", "--url", f"{site}/{path}", "--timeout", 0.2 if path == "slow" else 30
    )
    assert result.code == 1
    assert cause in result.err
    assert "by hand" in result.err
    assert not [path for path in Path().rglob("*") if path.is_file()]
