"""The JSON routes give what the library gives, and refuse the rest in a sentence."""

import gzip
import io
import json
import re

import openpyxl
import polars as pl
import pytest

import anagramadas as ag
from anagramadas.web import limits
from anagramadas.web.guard import language_of
from tests.games.positions import ENDGAME
from tests.support import ROOT

BOARD = "15/15/15/9PERa2/9L5/7S1A5/7U1T5/5JUEGO5/7Ñ7/3MIEDO7/15/15/15/15/15"
POSITION = f"{BOARD} ACINOS?"
GRID = (ROOT / "examples/board.txt").read_text("utf-8")
SHEET = (ROOT / "examples/clues.csv").read_bytes()
DAY = pl.read_csv(SHEET, infer_schema=False).fill_null("").head(4).select("definition", "hint")
ENGLISH = {"Accept-Language": "en-GB,en;q=0.9"}
DICE = "cosa/rtie/anld/emos"
AS_THE_LIBRARY = [
    ("moves", {"position": POSITION}, ag.find_moves, {"positions": POSITION}),
    (
        "moves",
        {"position": POSITION, "tiles": "scrabble-es", "top": 3, "rank": "score", "play": None},
        ag.find_moves,
        {"positions": POSITION, "tiles": "scrabble-es", "top": 3},
    ),
    ("moves", {"board": GRID, "rack": "acinos?", "min_frequency": 10}, ag.find_moves, {}),
    ("moves", {"board": GRID, "rack": "dghqtvy", "rank": "equity"}, ag.find_moves, {}),
    ("moves", {"board": GRID, "play": "D10 mxno", "any_word": True}, ag.find_moves, {}),
    (
        "moves",
        {
            "board": GRID,
            "rack": "aeirsvu",
            "scores": "41/37",
            "rank": "simulation",
            "iterations": 9,
        },
        ag.find_moves,
        {},
    ),
    (
        "moves",
        {"position": ENDGAME, "rank": "endgame"},
        ag.find_moves,
        {"positions": ENDGAME, "rank": "endgame"},
    ),
    ("bag/unseen", {"position": POSITION, "tiles": "scrabble-es"}, ag.unseen_tiles, {}),
    ("words/check", {"words": ["guay", "dámelo", "xyzzy"]}, ag.check_lexicon, {}),
    ("words/find", {"pattern": "c..a", "letters": "z", "top": 5}, ag.find_words, {}),
    ("anagrams", {"query": "mes", "blanks": 1}, ag.find_anagrams, {"queries": "mes", "blanks": 1}),
    (
        "phrases",
        {"query": "realmar", "limit": 5},
        ag.find_phrases,
        {"texts": "realmar", "limit": 5},
    ),
    ("rack", {"rack": "retina?", "top": 5}, ag.play_racks, {"racks": "retina?", "top": 5}),
    (
        "boggle/solve",
        {"board": DICE, "clean": True},
        ag.solve_boards,
        {"boards": DICE, "clean": True},
    ),
    (
        "clues",
        {"clues": DAY.to_dicts()},
        ag.solve_clues,
        {"clues": DAY.with_columns(answer=pl.lit(""))},
    ),
]


@pytest.mark.parametrize(("route", "fields", "function", "arguments"), AS_THE_LIBRARY)
def test_a_route_gives_the_librarys_rows(api, default_corpus, route, fields, function, arguments):
    wanted = function(**(arguments or fields), corpus=default_corpus)
    answer = api.post(route, json=fields, headers=ENGLISH).json()
    assert [*answer] == ["rows", "notices"]
    assert [*answer["rows"][0]] == wanted.columns
    assert pl.DataFrame(answer["rows"], wanted.schema).equals(wanted)
    described = api.get("openapi.json").json()["paths"][f"/api/{route}"]["post"]["responses"]
    rows = described["200"]["content"]["application/json"]["schema"]["properties"]["rows"]
    assert set(wanted.columns) <= rows["items"]["properties"].keys()


@pytest.mark.parametrize(
    ("position", "rank"), [(f"{BOARD} AEIRSVU", "simulation"), (ENDGAME, "endgame")]
)
def test_thinking_sends_the_best_so_far_and_then_the_result(api, position, rank):
    fields = {"position": position, "rank": rank, "iterations": 8, "top": 0}
    lines = [*map(json.loads, api.post("moves/think", json=fields).iter_lines())]
    whole = api.post("moves", json=fields).json()
    assert len(lines) > 1
    assert lines[-1]["rows"] == whole["rows"]
    assert [notice for line in lines for notice in line["notices"]] == whole["notices"] != []


def test_every_route_is_described_and_in_the_manual(api):
    paths = api.get("openapi.json").json()["paths"]
    manual = (ROOT / "docs/page.md").read_text("utf-8")
    assert set(re.findall(r"(/api/[a-z/]+)`", manual)) == paths.keys() - {"/"}
    for (operation,) in (path.values() for path in paths.values()):
        assert operation["description"]
        assert [*operation["responses"]] == ["200", "4XX"]


def test_sentences_are_spanish_and_codes_are_not(api):
    last = api.post("clues", json={"clues": DAY.to_dicts()}).json()["rows"][-1]
    assert (last["kind"], last["status"]) == ("last", "doubtful")
    assert last["explanation"] == "calesa también encaja"


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("", "es"),
        ("fr", "es"),
        ("*", "es"),
        ("EN-us", "en"),
        ("fr, en;q=0.5", "en"),
        ("es;q=0.4, en;q=0.6", "en"),
        ("es-MX,en", "es"),
        ("en;q=0", "es"),
    ],
)
def test_the_language_follows_the_header(header, language):
    assert language_of(header) == language


def test_a_days_details(api):
    clues = [
        {"hint": "ANDAR TE", "answer": "rentada"},
        {},
        DAY.row(2, named=True) | {"hint": 7},
        {},
    ]
    answer = api.post("clues", json={"clues": clues, "details": True}).json()
    known, missed, hidden, last = answer["rows"]
    assert (known["status"], known["ends"], missed["status"]) == ("known", "ra", "unusable")
    assert [hidden[part] for part in ("before", "marked", "solution")] == [
        "Al ",
        "caer, vez",
        "cerveza",
    ]
    assert hidden["probability"] > 0.9
    assert (last["kind"], last["day"]) == ("last", known["day"])
    assert answer["notices"][0].startswith("Pista 2: ")


def test_a_long_day_is_solved_too(api):
    rows = api.post("clues", json={"clues": [{"hint": "TENIS MANTEL"}] * 8}).json()["rows"]
    assert [row["solution"] for row in rows] == ["sentimental"] * 8


@pytest.mark.parametrize(
    "text",
    [f"Lunes:\n {BOARD} ACINOS?/AB 41/-3 0 lex FISE;", f"{BOARD} ACINOS?// 41/-3/12 0", GRID],
)
def test_a_position_is_read_from_cgp_or_a_grid(api, text):
    answer = api.post("position", json={"text": text.replace("Ñ", "X")}).json()
    (row,) = answer["rows"]
    assert (row["board"], row["unplayable"]) == (BOARD.replace("Ñ", "X"), ["H6"])
    assert (row["rack"], row["scores"]) == (("", None) if text == GRID else ("ACINOS?", [41, -3]))
    assert answer["notices"][0].startswith("SUEXO, en H6, no es jugable.")


def test_a_roll_is_a_runs_first_board(api, corpus):
    run = ag.sample_boards(1, "run", corpus=corpus, size="5x5", seed=3)
    rolled = api.post("boggle/roll", json={"size": "5x5", "seed": 3}).json()["rows"]
    assert rolled == run.boards().select("board").collect().to_dicts()


def test_a_bad_word_among_others_is_a_notice(api):
    answer = api.post("words/check", json={"words": ["r2", "guay"]}).json()
    assert [row["word"] for row in answer["rows"]] == ["guay"]
    assert answer["notices"][0].startswith("'r2': '2' no es una letra")


@pytest.mark.parametrize(
    ("route", "fields", "sentence"),
    [
        ("moves", {}, "Indica posiciones en CGP, o bien board y rack."),
        ("moves", {"position": f"{BOARD} KILO"}, "un comodín o cambia «Juego»."),
        ("moves", {"position": POSITION, "play": "1A casa"}, "No toca ninguna ficha"),
        ("moves", {"position": POSITION, "top": -1}, "top debe ser como mínimo 0"),
        ("moves", {"position": POSITION, "rank": "luck"}, "rank no admite 'luck'"),
        ("moves", {"position": POSITION, "corpus": "."}, "un campo desconocido, 'corpus'"),
        ("moves", {"position": "x" * 20_001}, "supera el límite de 20\xa0000 caracteres"),
        ("moves", {"position": f"{BOARD} AEIS???", "top": 0}, "el límite de 50\xa0000"),
        ("moves", {"position": POSITION, "rank": "simulation", "seconds": 16}, "como máximo 15"),
        ("moves/think", {"position": POSITION, "rank": "equity"}, "rank no admite 'equity'"),
        ("moves/think", {"position": POSITION, "rank": "endgame"}, "No es un final"),
        ("clues", {}, "A la petición le falta clues."),
        ("clues", {"clues": []}, "clues está vacío"),
        ("clues", {"clues": [{"hint": "R2"}]}, "'2' no es una letra"),
        ("clues", {"clues": [{}] * 17}, "clues tiene 17 elementos y el límite es de 16."),
        ("words/check", {"words": ["1", "2"]}, "'1' no es una letra"),
        ("words/check", {"words": "sol"}, "words no puede ser 'sol'"),
        ("words/find", {"top": 0}, "top debe ser como mínimo 1."),
        ("phrases", {"query": "roma", "include": "sol"}, "que pide «Con la palabra»"),
        ("boggle/solve", {"board": "abc"}, "Con 3 fichas no se forma un cuadrado"),
        ("boggle/design", {"count": 101}, "count debe ser como máximo 100."),
        (
            "boggle/design",
            {"topic": "sol, mar", "topic_words": 2, "size": "2x2"},
            "Elige un «Tamaño» mayor",
        ),
        ("boggle/design", {"size": "2x2", "plant": "verano"}, "No han salido suficientes"),
        ("qr", {"fragment": "pistas"}, "Arráncalo con --lan."),
    ],
)
def test_bad_input_gets_a_sentence(api, route, fields, sentence):
    response = api.post(route, json=fields)
    assert (response.status_code, [*response.json()]) == (400, ["error"])
    assert sentence in response.json()["error"]


@pytest.mark.parametrize(
    "body", [b"", b"{", b"[1]", b"\xff", b"[" * 100_000, rb'{"words": ["\ud800"]}'], ids=len
)
def test_a_body_that_is_no_request(api, body):
    response = api.post("words/check", content=body, headers={"Content-Type": "application/json"})
    assert response.status_code == 400
    assert re.search("objeto JSON|no puede ser", response.json()["error"])


def test_a_wrong_address_or_method(api):
    assert api.get("../docs").json() == {
        "error": "No hay nada en esa dirección. La página está en /."
    }
    assert api.get("moves", headers=ENGLISH).json()["error"].startswith("That address does not")


def test_no_field_is_taken_for_a_path(api):
    tiles = ROOT / "pipeline/anagramadas/racks/tile_sets/apalabrados.csv"
    board = str(ROOT / "examples/board.txt")
    requests = [
        ("moves", {"position": POSITION, "tiles": str(tiles)}),
        ("rack", {"rack": "sol", "tiles": str(tiles)}),
        ("moves", {"board": board, "rack": "sol"}),
        ("bag/unseen", {"board": board}),
        ("position", {"text": board}),
    ]
    assert [api.post(route, json=fields).status_code for route, fields in requests] == [400] * 5
    named = api.post("clues/sheet", params={"name": str(ROOT / "examples/clues.csv")})
    assert "el archivo está vacío" in named.json()["error"]


def test_a_sheet_is_downloaded_as_the_command_writes_it(api, cli, default_corpus):
    sheet = SHEET + "2025-04-01,1,=1+1 ñ,ROMA\n".encode()
    flags = ["-", "--language", "es", "--details"]
    wanted = cli("clues", "solve", *flags, stdin=sheet, corpus=default_corpus).out
    assert "'=1+1 ñ" in wanted
    csv = api.post("clues/sheet/download?format=csv", content=sheet)
    assert csv.content == wanted.encode("utf-8-sig")
    book = openpyxl.load_workbook(
        io.BytesIO(api.post("clues/sheet/download", content=sheet).content)
    )
    formula = book.active.cell(14, 3)
    assert (formula.value, formula.data_type) == ("=1+1 ñ", "s")


def test_a_sheets_encoding_can_be_given(api):
    sheet = "definición;pista\nDura doce meses;OÑA\n".encode("cp850")
    (row,) = api.post("clues/sheet?encoding=cp850", content=sheet).json()["rows"]
    assert row["solution"] == "año"


def test_a_sheet_past_the_limits(api):
    too_long = b"definition,hint\n" + b"x,ROMA\n" * (limits.SHEET_CLUES + 1)
    assert "Hay 20\xa0001 pistas" in api.post("clues/sheet", content=too_long).json()["error"]
    packed = gzip.compress(bytes(limits.UNPACKED_BYTES + 1))
    assert "límite de 64 MiB" in api.post("clues/sheet", content=packed).json()["error"]


@pytest.mark.parametrize(
    ("route", "limit"), [("clues", limits.JSON_BYTES), ("clues/sheet", limits.FILE_BYTES)]
)
@pytest.mark.parametrize("states_its_length", [True, False])
def test_a_body_past_the_limit(api, route, limit, states_its_length):
    body = b" " * (limit + 1)
    response = api.post(route, content=body if states_its_length else iter([body]))
    assert response.status_code == 413
    assert f"límite de {limit // limits.MEBIBYTE} MiB" in response.json()["error"]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:1", "Origin": "http://localhost:1"}, 200),
        ({"Host": "[::1]:1"}, 200),
        ({"Host": "other.example", "Origin": "http://other.example"}, 403),
        ({"Host": "localhost.other.example"}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_only_our_own_host_and_origin(api, headers, status):
    assert api.post("words/check", json={"words": ["sol"]}, headers=headers).status_code == status
    page = api.get("../", headers=headers)
    assert page.status_code == status
    assert page.headers["Content-Security-Policy"].startswith("default-src 'self';")


def test_the_sheets_to_print_run_no_script(api):
    sheets = api.get("boggle/print", params={"board": [DICE, "so/la"], "title": "<b>4.º B"})
    assert "&lt;b&gt;4.º B 2: soluciones" in sheets.text
    assert sheets.headers["Content-Security-Policy"].startswith("default-src 'none';")


def test_a_pasted_list_is_read_as_a_file_is(api):
    def queries(**fields):
        answer = api.post("words/check", json={**fields, "best": True}).json()
        return [row["query"] for row in answer["rows"]] if "rows" in answer else answer["error"]

    for text in (
        "sol, mar; año",
        "- sol\n- mar\n• año",
        "1. sol 2. mar - año",
        "Cosas: sol, mar y año",
    ):
        assert queries(text=text) == ["sol", "mar", "año"]
    assert "Pega solo esa columna" in queries(text="sun\tsol\nsea\tmar")
    assert "solo uno de los dos" in queries(text="sol", words=["sol"])
