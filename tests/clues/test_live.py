"""Playing live: typed clues, known answers, Spanish, and workbooks."""

import datetime
from itertools import permutations

import numpy as np
import openpyxl
import polars as pl
import pytest

from anagramadas import AnagramadasError, solve_clues
from tests.support import ROOT, write

WORDS = "importación relicario mantenerse minero amor mora tela rata pendiente sol tarsla"
ANSWERS = ["importación", "relicario", "mantenerse"]
AFTER = [part for answer in ANSWERS for part in ("--after", answer)]


@pytest.fixture
def solve(cli, corpus_of):
    def run(*arguments, **options):
        return cli("clues", "solve", *arguments, corpus=corpus_of(WORDS), **options)

    return run


def test_the_last_clue_after_the_others(solve, corpus_of):
    result = solve(*AFTER, "--definition", "Trabaja de cara a la galería")
    assert result.column("solution") == [*ANSWERS, "minero"]
    assert result.column("status") == ["known", "known", "known", "sure"]
    assert result.column("definition")[3] == "Trabaja de cara a la galería"
    assert solve("--after", ", ".join(ANSWERS)).column("solution")[3] == "minero"
    in_spanish = solve_clues(after=ANSWERS, language="es", corpus=corpus_of(WORDS))
    assert in_spanish["número", "solución", "estado"].row(3) == ("4", "minero", "segura")


def test_a_length_in_the_last_definition_is_no_hint(solve):
    assert solve(*AFTER, "--definition", "Cava rápido (6 letras)").column("solution")[3] == "minero"


def test_answers_parted_only_by_spaces_are_refused(solve):
    assert "Separate answers with commas" in solve("--after", " ".join(ANSWERS)).err


@pytest.mark.parametrize("missed", ["?", "", "no lo sé"])
def test_an_answer_that_was_missed(solve, missed):
    last = solve("--after", ANSWERS[0], "--after", missed, "--after", ANSWERS[2]).rows[-1]
    assert (last["number"], last["status"], last["alternatives"]) == ("4", "unsolved", "minero")


def test_a_typed_answer_is_never_a_placeholder(solve):
    assert solve("--after", "pendiente").column("status")[0] == "known"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--hint A --hint B", "--hint is given 2 times"),
        ("--definition A --definition B --hint 4", "--definition is given 2 times"),
        ("--after sol --hint ROMA", "--after is for the last clue"),
        ("--after r2", "--after: in 'r2', '2' is not a letter"),
        ("--after ?", "--after needs an answer"),
        ("c.csv --after sol", "Give either a table of clues"),
        ("--hint TREN REGIO", "'REGIO' is left over, and is no file. Put a text of several words"),
        ("--hint EL TREN REGIO", "Put a text of several words in quotes."),
        ("--definition Ya late --hint 4", "in quotes"),
        ("", "Give either a table of clues"),
        ("--hint ROMA --language fr", "--language must be en or es, not 'fr'"),
    ],
)
def test_bad_arguments(solve, arguments, message):
    write("c.csv", "hint\nROMA\n")
    result = solve(*arguments.split())
    assert (result.code, result.out) == (2, "")
    assert message in result.err


def test_a_typed_clue_that_cannot_be_used_raises(corpus_of):
    with pytest.raises(AnagramadasError, match="'2' is not a letter"):
        solve_clues(hint="R2", corpus=corpus_of(WORDS))


@pytest.mark.parametrize("number", [4, 4.0, np.int64(4)])
def test_a_hint_may_be_given_as_a_number(corpus_of, number):
    result = solve_clues(definition="Ya late", hint=number, corpus=corpus_of(WORDS))
    assert result.equals(solve_clues(definition="Ya late", hint="4", corpus=corpus_of(WORDS)))
    assert result["solution"].item() == "tela"


@pytest.mark.parametrize("option", ["definition", "hint"])
def test_text_that_was_never_decoded_is_refused(corpus_of, option):
    clue = {"definition": "Vara", "hint": "saca", option: "ca\udcf1a"}
    with pytest.raises(AnagramadasError, match=f"{option} has a byte that was never decoded"):
        solve_clues(**clue, corpus=corpus_of(WORDS))


@pytest.mark.parametrize("hint", ["s - i - e - t - e - r", "s i e t e", "siete" + " " * 20 + "r"])
def test_letters_that_start_like_a_number(solve, hint):
    assert solve("--hint", hint).column("kind") == ["letters"]


@pytest.mark.parametrize(
    "header",
    ["definición,pista,respuesta", "fecha,nº,definición,pista,respuesta", "definición,respuesta"],
)
def test_rows_with_an_answer_and_no_hint_are_known(solve, header):
    days = [["rata", "sol", "tela", ""], [*ANSWERS, "minero"], [*ANSWERS, ""]]
    rows = [
        {
            "fecha": f"2020-01-0{day}",
            "nº": str(number),
            "definición": "x",
            "pista": "",
            "respuesta": answer,
        }
        for day, answers in enumerate(days, 1)
        for number, answer in enumerate(answers, 1)
    ]
    pl.DataFrame(rows).select(header.split(",")).write_csv("c.csv")
    result = solve("c.csv", "--strict")
    assert result.column("kind") == ["given", "given", "given", "last"] * 3
    assert result.column("solution")[3::4] == ["tarsla", "minero", "minero"]
    assert result.column("status")[4:] == ["known"] * 7 + ["sure"]


def test_a_day_under_way_has_no_last_clue_yet(solve):
    table = "definition,hint,answer\na,ROMA,\nb,,relicario\nc,,mantenerse\n"
    assert solve("-", stdin=table).column("status")[1:] == ["known", "known"]


@pytest.mark.parametrize(
    "placeholder", ["pendiente", "PENDIENTE", "?", "¿?", "-", "—", "sin resolver"]
)
def test_a_placeholder_is_no_answer(solve, placeholder):
    table = "definition,hint,answer\na,MARO,{0}\nb,LATE,{0}\nc,,{0}\n"
    with_it, without = (solve("-", stdin=table.format(text)) for text in (placeholder, ""))
    assert with_it.column("answer")[0].lstrip("'") == placeholder
    for column in ("solution", "status", "explanation"):
        assert with_it.column(column) == without.column(column)


@pytest.mark.parametrize(
    "clue", ["Joya,TIENE PEND", "Joya (anagrama: TIENE PEND),", "La tiene pend colgada,9"]
)
def test_pendiente_may_be_the_answer(solve, clue):
    table = f"definition,hint,answer\n{clue},pendiente\n"
    assert solve("-", stdin=table).column("status") == ["known"]


def test_a_placeholder_typed_over_a_solution_is_no_answer(solve):
    first = solve("--hint", "ROMA").out
    assert solve("-", stdin=first.replace(",amor,", ",pendiente,")).out == first


def test_an_unsolved_clue_outlives_its_candidates(solve):
    listed = solve("--after", "importación,?,mantenerse", "--candidates")
    assert listed.column("status") == ["known", "known", "unsolved", "candidate"]
    assert solve("-", "--candidates", stdin=listed.out).out == listed.out


def test_rows_with_only_an_answer_serve_a_score_and_are_not_counted(cli, corpus_of):
    table = "definition,hint,answer\n" + "".join(f"x,,{word}\n" for word in [*ANSWERS, "minero"])
    total = cli("clues", "score", "-", "--strict", stdin=table, corpus=corpus_of(WORDS)).rows[-1]
    assert (total["clues"], total["first"]) == ("1", "1")


EVERY_STATUS = """fecha,número,definición,pista,solución,estado
2020-01-01,1,a,MARO,,mío
2020-01-01,2,b,LATE,pepino,
ayer,x,c,R2,,
2020-01-02,1,d,99,,
2020-01-02,2,e,OLS,sol,
2020-01-02,3,f,,,
2020-01-03,1,g,SE MANTENER,r2,
2020-01-03,1,h,a,b,c,d
"""


def test_results_in_spanish(solve):
    english, spanish = (solve("-", "--language", it, stdin=EVERY_STATUS) for it in ("en", "es"))
    assert list(spanish.rows[0])[4:] == [
        *["solución_2", "estado_2", "column_7"],
        *["tipo", "solución", "origen", "alternativas", "estado", "explicación"],
    ]
    assert spanish.column("solución") == english.column("solution")
    assert set(spanish.column("estado")) == {
        *["dudosa", "no encaja", "no válida", "sin resolver", "conocida", "segura"]
    }
    for ours, theirs in zip(
        english.column("explanation"), spanish.column("explicación"), strict=True
    ):
        assert bool(ours) == bool(theirs)
        assert not set(ours.split("; ")) & set(theirs.split("; ")) - {""}
    assert (
        "Pistas: 1 no encaja, 1 dudosa, 1 conocida, 1 segura, 2 sin resolver, 2 no válidas."
        in spanish.err
    )
    on_screen = solve("-", "--language", "es", stdin=EVERY_STATUS, terminal=True).out
    assert on_screen.split()[:4] == ["fecha", "número", "definición", "pista"]


@pytest.mark.parametrize("ending", ["csv", "xlsx", "parquet"])
@pytest.mark.parametrize("flags", [[], ["--candidates"]])
def test_a_spanish_file_can_be_fed_back(solve, ending, flags):
    write("c.csv", EVERY_STATUS.rsplit("\n", 2)[0])
    first = solve("c.csv", "--language", "es")
    solve("c.csv", "--language", "es", "-o", f"out.{ending}", *flags)
    assert solve(f"out.{ending}", "--language", "es").out == first.out
    assert solve(f"out.{ending}").column("status") == solve("c.csv").column("status")


def test_a_solution_typed_over_a_spanish_one_is_kept(solve):
    edited = solve("--hint", "ROMA", "--language", "es").out.replace(",amor,", ",mora,")
    again = solve("-", "--language", "es", stdin=edited)
    assert (again.column("solución"), again.column("estado")) == (["mora"], ["conocida"])


@pytest.mark.parametrize("status", ["Dudosa", " dudosa ", "DUDOSA."])
def test_a_retyped_status_does_not_make_our_solution_theirs(solve, status):
    first = solve("--hint", "ROMA", "--language", "es").out
    edited = first.replace("dudosa", status)
    assert solve("-", "--language", "es", stdin=edited).out == first != edited


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("theirs", ["tetáramos", "Tomateras", "matatorse"])
def test_any_anagram_typed_over_a_solution_is_kept(cli, default_corpus, language, theirs):
    def solved(*arguments, **options):
        return cli("clues", "solve", *arguments, corpus=default_corpus, **options)

    first = solved("--hint", "ARMATOSTE", "--language", language).out
    again = solved("-", stdin=first.replace("metatarso", theirs))
    assert (again.column("solution"), again.column("status")) == ([theirs], ["known"])


def test_a_list_of_candidates_can_be_edited(default_corpus):
    listed = solve_clues(hint="LAMPREA", candidates=True, corpus=default_corpus)
    theirs = listed["solution"][2]
    edited = listed.with_columns(listed["solution"].clone().scatter(0, theirs))
    again = solve_clues(edited, corpus=default_corpus)
    assert again["solution", "status"].rows() == [(theirs, "known")]

    # An unlikely solution stays ours if the likelier words are still below it.
    swapped = listed.with_columns(listed["solution"].reverse())
    assert solve_clues(swapped, corpus=default_corpus)["status"].item() == "doubtful"


@pytest.mark.parametrize("candidates", [False, True])
def test_no_solution_of_ours_is_taken_for_the_users(default_corpus, candidates):
    clues = pl.read_csv(ROOT / "tests/clues/model_written.csv", columns=["definition", "hint"])
    # The likelier anagram is ruled out by the day, or is itself a run.
    day = [("Es eso", "COLUMBO"), ("Es eso", "GUARDA NI"), ("Es eso", "BOLERO D"), ("Fin", None)]
    more = pl.DataFrame([*day, ("El nariguda guardián", "8")], clues.schema, orient="row")
    clues = pl.concat([clues, more])
    first = solve_clues(clues, candidates=candidates, corpus=default_corpus)
    assert solve_clues(first, candidates=candidates, corpus=default_corpus).equals(first)


@pytest.mark.parametrize(("language", "heading"), [("en", "probability"), ("es", "probabilidad")])
@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_details_add_a_probability_that_is_not_fed_back(solve, language, heading, ending):
    write("c.csv", f"hint,{heading}\nOLS,mine\nQQQQQQ,too\n")
    flags = ["--language", language]
    plain = solve("c.csv", *flags)
    assert solve("-", *flags, stdin=plain.out).column(heading) == ["mine", "too"]

    detailed = solve("c.csv", "--details", *flags)
    assert list(detailed.rows[0])[-1] == heading
    assert detailed.column(f"{heading}_2") == ["mine", "too"]
    assert float(detailed.column(heading)[0]) > 0.99
    assert detailed.column(heading)[1] == ""
    solve("c.csv", "--details", *flags, "-o", f"out.{ending}")
    assert solve(f"out.{ending}", "--details", *flags).out == detailed.out
    assert heading not in solve(f"out.{ending}", *flags).rows[0]


@pytest.mark.parametrize(
    ("language", "more", "advice"),
    [("en", "and 13 more", "add --candidates"), ("es", "y 13 más", "añade --candidates")],
)
def test_a_terminal_says_how_many_more_alternatives_there_are(cli, counted, language, more, advice):
    words = ["w" + "".join(letters) for letters in permutations("bcdf")][:17]
    corpus = counted(dict.fromkeys(words, 1_000))
    arguments = ["clues", "solve", "--hint", "fdcbw", "--language", language]
    shown = cli(*arguments, corpus=corpus, terminal=True)
    assert more in " ".join(shown.out.split())
    assert advice in shown.err
    assert advice not in cli(*arguments, corpus=corpus).err


def test_a_listeners_own_spanish_headings_are_not_taken_for_ours(solve):
    table = "pista,solución,alternativas,estado,tipo,origen\nROMA,mora,ramo,dudosa,fruta,radio\n"
    result = solve("-", stdin=table)
    assert list(result.rows[0].values())[:6] == "ROMA mora ramo dudosa fruta radio".split()
    assert result.column("status") == ["known"]


@pytest.mark.parametrize("flags", [[], ["--candidates", "--language", "es"]])
def test_a_workbook_keeps_its_dates_and_numbers(solve, flags):
    day = datetime.datetime(2018, 10, 6)
    rows = [
        [day, 1, "Ciega", "ROMA", 0.25, day.replace(hour=9, minute=30)],
        [day, 2, "Ya late", 4, "007", datetime.time(9, 30)],
        ["6 de octubre de 2018", 3, "Roe", None, True, "=1+1"],
    ]
    book = openpyxl.Workbook()
    for row in [["Mis pistas"], [], ["fecha", "nº", "definición", "pista", "nota", "hora"], *rows]:
        book.active.append([None, *row])
    book.active["G6"].data_type = "s"
    book.save("c.xlsx")
    assert solve("c.xlsx", "-o", "out.xlsx", *flags).code == 0
    sheet = openpyxl.load_workbook("out.xlsx").active
    written = [list(row[:6]) for row in sheet.iter_rows(min_row=2, values_only=True)]
    assert [row for place, row in enumerate(written) if row not in written[:place]] == rows
    assert sheet.title == ("resultados" if flags else "results")
    assert not any(cell.data_type == "f" for row in sheet for cell in row)
