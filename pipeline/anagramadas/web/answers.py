"""What the routes take and give: a request's fields in, and rows with notices or an error out."""

import json
from collections.abc import Callable, Iterator, Mapping
from itertools import chain
from typing import Any

import polars as pl
from fastapi import Response
from fastapi.responses import JSONResponse, StreamingResponse
from pydantic import BaseModel, ConfigDict

from anagramadas.base.errors import AnagramadasError, InputError, input_error
from anagramadas.base.messages import N_, _
from anagramadas.base.notices import BadRow, collect_messages, log_bad_row
from anagramadas.tables.batch import Batch, Problems, Table
from anagramadas.web import limits

Described = dict[int | str, dict[str, Any]]
"""A route's responses, for OpenAPI."""

JSON = "application/json"
JSON_LINES = "application/x-ndjson"
NOT_JSON = N_("The request must be a JSON object, sent as application/json.")
# By the `type` of pydantic's error. Its own messages are in English only.
FIELD_FAULTS = {
    "missing": N_("The request has no {field}. Add it."),
    "extra_forbidden": N_("The request has an unknown field, {field!r}. Remove it."),
    "too_short": N_("{field} is empty. Give at least one."),
    "too_long": N_("{field} has {actual_length:,} items, and the limit is {max_length:,}."),
    "string_too_long": N_("{field} is past the limit of {max_length:,} characters. Shorten it."),
    "greater_than_equal": N_("{field} must be at least {ge:,}."),
    "less_than_equal": N_("{field} must be at most {le:,}."),
}


class Fields(BaseModel):
    """A request's fields. They are named as the job's options, so they can be passed on whole."""

    # Only a string with a limit is checked for half a surrogate pair, which polars can't hold.
    model_config = ConfigDict(extra="forbid", str_max_length=limits.JSON_BYTES)


def field_fault(error: Mapping[str, Any]) -> str:
    """Put one of pydantic's errors in a sentence."""
    _part_of_request, *place = error["loc"]
    if not place or error["type"] == "json_invalid":
        return _(NOT_JSON)
    wrong = N_("{field} can't be {value!r}. /api/openapi.json says what it takes.")
    values = {"field": ".".join(map(str, place)), "value": error.get("input")}
    return _(FIELD_FAULTS.get(error["type"], wrong), **values, **error.get("ctx", {}))


def refusal(status: int, sentence: str) -> Response:
    # The sentence may quote half of a surrogate pair, which UTF-8 can't hold.
    return JSONResponse({"error": sentence.encode(errors="replace").decode()}, status)


def refusal_of(error: AnagramadasError) -> Response:
    return refusal(400 if isinstance(error, InputError) else 500, str(error))


def _refuse_with_its_cause(row: BadRow) -> None:
    raise InputError(row.cause)


def batch_of_one(name: str, text: str) -> Batch:
    """Make a batch of one item. Its error leaves out the item, which is in the field beside it."""
    return Batch.of_texts(name, [text], Problems(_refuse_with_its_cause))


def batch_of_many(name: str, texts: list[str]) -> Batch:
    """Make a batch in which a bad item is only a notice, unless it is alone."""
    if len(texts) == 1:
        return batch_of_one(name, texts[0])
    return Batch.of_texts(name, texts, Problems(log_bad_row))


def _json_of(rows: pl.DataFrame, notices: list[str]) -> str:
    return f'{{"rows":{rows.write_json()},"notices":{json.dumps(notices, ensure_ascii=False)}}}'


def answer(job: Callable[[], Table]) -> Response:
    """Run a job, and give its rows and its notices. It is an error if no item was usable."""
    with collect_messages(quiet=True) as messages:
        rows = job().collect()
    if messages.bad_rows and rows.is_empty():
        raise InputError(messages.bad_rows[0].message)
    if rows.height > limits.ROWS:
        raise input_error(
            "There are more results than the limit of {limit:,}. Ask for fewer.",
            limit=limits.ROWS,
        )
    notices = [*messages.notices, *(row.message for row in messages.bad_rows)]
    return Response(_json_of(rows, notices), media_type=JSON)


def _lines(tables: Iterator[Table]) -> Iterator[str]:
    while True:
        with collect_messages(quiet=True) as messages:
            table = next(tables, None)
        if table is None:
            return
        yield _json_of(table.collect(), messages.notices) + "\n"


def answer_as_it_goes(tables: Iterator[Table]) -> Response:
    """Send a line for each of a job's reports. It works no further once the client has gone."""
    lines = _lines(tables)
    first = next(lines)  # Until this is sent, an error can still be answered.
    return StreamingResponse(chain([first], lines), media_type=JSON_LINES)


def _json_type(dtype: Any) -> dict[str, Any]:
    if isinstance(dtype, pl.List):
        return {"type": ["array", "null"], "items": _json_type(dtype.inner)}
    names = {str: "string", int: "integer", float: "number", bool: "boolean"}
    return {"type": [names[dtype.to_python()], "null"]}


def _json_object(description: str, media_type: str, **properties: Any) -> dict[str, Any]:
    schema = {"type": "object", "properties": properties, "required": [*properties]}
    return {"description": description, "content": {media_type: {"schema": schema}}}


REFUSED: Described = {
    "4XX": _json_object("Bad input, with its cause and its fix", JSON, error={"type": "string"})
}


def rows_of(schema: pl.Schema, media_type: str = JSON) -> Described:
    """Describe an answer whose rows have these columns."""
    columns = {name: _json_type(dtype) for name, dtype in schema.items()}
    rows = {"type": "array", "items": {"type": "object", "properties": columns}}
    notices = {"type": "array", "items": {"type": "string"}}
    return {200: _json_object("The results", media_type, rows=rows, notices=notices)}
