"""A real server, and Chromium as a phone or a desktop."""

import httpx
import pytest

from tests.support import page_server

DEVICES = {
    "phone": {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True},
    "desktop": {"viewport": {"width": 1280, "height": 800}},
}
PATIENCE = 30_000  # In milliseconds. Other tests keep the cores busy.


@pytest.fixture(scope="session")
def address(default_corpus, tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    with page_server("--corpus", default_corpus.path, cwd=folder) as (address, server):
        yield address
        server.terminate()
        assert "Traceback" not in server.communicate()[1]
    assert list(folder.iterdir()) == []


@pytest.fixture(scope="session")
def api(address):
    with httpx.Client(base_url=f"{address}api/", trust_env=False, timeout=120) as client:
        yield client


@pytest.fixture
def device():
    return "phone"


@pytest.fixture
def visit(browser, address, device):
    """Open a screen in a fresh browser. It must stay on our server, and raise no error."""
    from playwright.sync_api import expect

    expect.set_options(timeout=PATIENCE)
    contexts = []
    faults = []

    def note_request(request):
        if not request.url.removeprefix("blob:").startswith("http://127.0.0.1:"):
            faults.append(request.url)

    def note_message(message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            faults.append(message.text)

    def go(screen="", at=address, **options):
        contexts.append(browser.new_context(**DEVICES[device] | options))
        contexts[-1].set_default_timeout(PATIENCE)
        contexts[-1].on("weberror", lambda error: faults.append(error.error))
        contexts[-1].on("request", note_request)
        contexts[-1].on("console", note_message)
        page = contexts[-1].new_page()
        page.goto(f"{at}#{screen}")
        return page

    yield go
    for context in contexts:
        context.close()
    assert faults == []
