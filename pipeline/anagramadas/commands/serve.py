"""serve."""

from typing import Annotated

from anagramadas.commands import flags
from anagramadas.commands.flags import example, group, switch, valued

app = group("")

PORT_HELP = "A browser keeps its saved days and games by port, so stay with one. 0 picks any."
HOST_HELP = "The address to listen on. Default: 127.0.0.1, which only this computer can reach."
LAN_HELP = "Let phones on your network in, and print a QR code. Anyone on it can then use the page."


@app.command(epilog=example("anagramadas serve", "anagramadas serve --lan"))
def serve(
    port: Annotated[int, valued("N", PORT_HELP)] = 8642,
    host: Annotated[str | None, valued("ADDRESS", HOST_HELP)] = None,
    lan: Annotated[bool, switch("--lan", LAN_HELP)] = False,
    no_browser: Annotated[bool, switch("--no-browser", "Don't open the browser.")] = False,
    corpus: flags.CorpusFolder = None,
) -> None:
    """Open the page: clues, moves, words and Boggle in a browser, in Spanish or English."""
    from anagramadas.web import server

    options = server.ServeOptions.among(locals())
    server.serve(options)
