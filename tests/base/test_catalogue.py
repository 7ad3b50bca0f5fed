"""The Spanish catalogue has every message of the code, and each call fits its message."""

import ast
import io
import tomllib
from functools import cache
from string import Formatter

import pytest
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.mofile import read_mo, write_mo
from babel.messages.pofile import read_po

from anagramadas.base.messages import _, any_of, naming_flags, ngettext, using_language
from anagramadas.clues import wording
from tests.support import ROOT

PACKAGE = ROOT / "pipeline" / "anagramadas"
SPANISH = PACKAGE / "base" / "locale" / "es.po"
MAPPINGS = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["babel"]["mappings"]
OUR_KEYWORDS = MAPPINGS[0]["keywords"].split()
# The fields that a function fills in by itself
IMPLIED = {"wrong_value": {"option", "value"}, "ngettext": {"count"}}


def forms(message):
    return [message] if isinstance(message, str) else list(message)


def fields(text):
    """Return each field's name, format and conversion."""
    return {tuple(field) for _literal, *field in Formatter().parse(text) if field[0] is not None}


@cache
def catalogue():
    with SPANISH.open("rb") as file:
        return read_po(file)


@cache
def modules():
    return {path: ast.parse(path.read_text("utf-8")) for path in PACKAGE.rglob("*.py")}


def calls(*names):
    """Yield the place, name and node of each call of these functions."""
    for path, module in modules().items():
        for node in ast.walk(module):
            if isinstance(node, ast.Call) and (name := ast.unparse(node.func)) in names:
                yield f"{path.relative_to(PACKAGE)}:{node.lineno}", name, node


def test_the_catalogue_has_exactly_the_messages_of_the_code():
    methods = [(mapping["pattern"], mapping["method"]) for mapping in MAPPINGS]
    keywords = DEFAULT_KEYWORDS | dict.fromkeys(OUR_KEYWORDS)
    used = {
        message for _file, _line, message, *_ in extract_from_dir(PACKAGE, methods, {}, keywords)
    }
    assert used == {message.id for message in catalogue() if message.id}, "Run make messages"


def test_every_message_is_translated():
    missing = [m.id for m in catalogue() if m.id and (m.fuzzy or not all(forms(m.string)))]
    assert missing == []


def test_a_translation_has_the_fields_of_its_message():
    different = [
        spanish
        for message in catalogue()
        for english, spanish in zip(forms(message.id), forms(message.string), strict=True)
        if english and fields(english) != fields(spanish)
    ]
    assert different == []


def test_the_compiled_catalogue_is_current():
    def translations(compiled):
        return [(message.id, message.string) for message in read_mo(compiled) if message.id]

    fresh = io.BytesIO()
    write_mo(fresh, catalogue())
    fresh.seek(0)
    with SPANISH.with_suffix(".mo").open("rb") as shipped:
        assert translations(shipped) == translations(fresh), "Run make messages"


def test_each_call_gives_the_values_that_its_message_names():
    wrong = []
    for place, name, call in calls("_", "ngettext", *OUR_KEYWORDS):
        given = {keyword.arg for keyword in call.keywords}
        texts = call.args[: 2 if name == "ngettext" else 1]
        if any(isinstance(text, ast.JoinedStr | ast.BinOp) for text in texts):
            wrong.append(f"{place} builds its message, so it can't be looked up")
        elif None not in given and all(isinstance(text, ast.Constant) for text in texts):
            names = {field[0] for text in texts for field in fields(text.value)}
            needed = {name for name in names if not name.startswith("--")}
            if needed - IMPLIED.get(name, set()) != given:
                wrong.append(f"{place} gives {sorted(given)} for {sorted(needed)}")
    assert wrong == []


def test_nothing_is_said_past_the_catalogue():
    says = ("InputError", "SystemFailure", "notify", "log.info", "log.warning")
    literal = [
        place
        for place, _name, call in calls(*says)
        for text in getattr(call.args[0], "values", call.args[:1])  # The parts of an f-string
        if isinstance(text, ast.Constant) and text.value.strip()
    ]
    assert literal == []


def test_no_function_hides_the_underscore_that_it_calls():
    """`for _ in …` would make `_` a local, and fail only when the message is needed."""
    hiding = []
    for path, module in modules().items():
        for function in (node for node in ast.walk(module) if isinstance(node, ast.FunctionDef)):
            names = [node for node in ast.walk(function) if isinstance(node, ast.Name)]
            if len({type(name.ctx) for name in names if name.id == "_"}) > 1:
                hiding.append(f"{path.name}: {function.name}")
    assert hiding == []


@pytest.mark.parametrize(
    ("words", "spanish"),
    [
        (
            wording.HEADING_WORDS,
            "fecha,número,definición,pista,respuesta,tipo,solución,origen,alternativas,estado,"
            "explicación,probabilidad",
        ),
        (wording.KIND_WORDS, "letras,número,última,dada"),
        (wording.STATUS_WORDS, "segura,dudosa,sin resolver,conocida,no encaja,no válida,candidata"),
    ],
)
def test_the_words_by_which_edited_sheets_are_read_stay_as_released(words, spanish):
    assert ",".join(wording.words_in("es", words).values()) == spanish


@pytest.mark.parametrize(
    ("language", "expected"),
    [("en", "1,234 12,345 a, b or c"), ("es", "1234 12\xa0345 a, b o c")],
)
def test_numbers_and_lists_follow_the_language(language, expected):
    with using_language(language):
        assert _("{few:,} {many:,} {all}", few=1234, many=12345, all=any_of("abc")) == expected


def test_an_option_is_named_as_the_caller_knows_it():
    assert _("{--min-length}") == "min_length"
    with naming_flags():
        assert _("{--min-length}") == "--min-length"


def test_a_users_text_is_a_value_and_never_a_message():
    assert _("{text} {text!r}", text="{0} %s\n") == "{0} %s\n '{0} %s\\n'"
    assert ngettext("{count} {what}", "{count} {what}s", 2, what="{x}") == "2 {x}s"
