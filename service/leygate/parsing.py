"""From JSON to a request model, or to errors that say how to mend the request."""

import codecs
from collections.abc import Sequence
from functools import cache
from typing import Any, get_args

from pydantic import ValidationError
from pydantic_core import ErrorDetails, from_json

from leygate.names import suggestion
from leygate.refusals import Fault, Refusal, invalid_request
from leygate.wire import MAX_NAME, Model, ModelT

MAX_FAULTS = 20
MAX_OBJECTS = 200_000

_WANTED = {
    "model_type": "an object",
    "list_type": "a list",
    "string_type": "a string",
    "int_type": "a whole number",
    "int_parsing": "a whole number",
    "float_parsing": "a number",
    "bool_parsing": "true or false",
    "float_type": "a number",
    "finite_number": "a finite number",
    "bool_type": "true or false",
    "literal_error": "{expected}",
    "greater_than": "over {gt}",
    "greater_than_equal": "{ge} or more",
    "less_than": "under {lt}",
    "less_than_equal": "{le} or less",
    "too_long": "a list of at most {max_length} items",
    "too_short": "a list of at least {min_length} items",
    "string_too_long": "at most {max_length} characters long",
    "string_too_short": "at least {min_length} character long",
}


def read_object(body: bytes) -> dict[str, Any]:
    # Each object costs about a kilobyte once it is a model. Empty ones are refused before that.
    if len(body) > MAX_OBJECTS and body.count(b"{") - body.count(b"{}") > MAX_OBJECTS:
        detail = f"The request is past the limit of {MAX_OBJECTS:,} JSON objects. Send a smaller map."
        raise Refusal("limitExceeded", "", detail)
    try:
        data = from_json(body.removeprefix(codecs.BOM_UTF8), allow_inf_nan=False)
    except ValueError as error:
        raise invalid_request("", f"The body is not JSON: {error}. Send one JSON object in UTF-8.") from None
    if not isinstance(data, dict):
        raise invalid_request("", "The body must be one JSON object.")
    return data


def parse(model: type[ModelT], data: object, strict: bool = True) -> ModelT:
    """When not strict, text may stand for a number or a flag."""
    lenience = None if strict else False
    try:
        return model.model_validate(data, by_name=False, strict=lenience)
    except ValidationError:
        # Tidying walks the whole request in Python, so a clean request skips it.
        pass
    try:
        return model.model_validate(_tidy(model, data), by_name=False, strict=lenience)
    except ValidationError as error:
        found = error.errors(include_url=False, include_input=False)[:MAX_FAULTS]
    # A default that depends on a faulty field is no fault of its own.
    found = [each for each in found if each["type"] != "default_factory_not_called"]
    first, *others = [Fault(pointer=pointer(each["loc"]), detail=_detail(model, each)) for each in found]
    raise invalid_request(first.pointer, first.detail, others)


def pointer(path: Sequence[str | int]) -> str:
    return "".join("/" + str(step)[:MAX_NAME].replace("~", "~0").replace("/", "~1") for step in path)


def has_field(model: type[Model] | None, path: str) -> bool:
    """For a path on the wire, such as `ship.credits`."""
    first, _, rest = path.partition(".")
    return first in _fields(model) and (not rest or has_field(_fields(model)[first], rest))


def inner_model(model: type[Model], field: str) -> Any:
    """The model that a field holds, by the field's name on the wire."""
    return _fields(model)[field]


@cache
def _fields(model: type[Model] | None) -> dict[str, type[Model] | None]:
    """Each field's name on the wire, and the model inside it, if any."""
    if model is None:
        return {}
    return {field.alias or name: _inner(field.annotation) for name, field in model.model_fields.items()}


def _inner(annotation: object) -> type[Model] | None:
    if isinstance(annotation, type) and issubclass(annotation, Model):
        return annotation
    return next(filter(None, map(_inner, get_args(annotation))), None)


def _tidy(model: type[Model] | None, value: object) -> object:
    """Null counts as absent, 7.0 as 7, and the `__typename` that GraphQL clients add is dropped."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, list):
        return [item if isinstance(item, list) else _tidy(model, item) for item in value]
    if not value or not isinstance(value, dict) or model is None:
        return value
    fields = _fields(model)
    tidy, unknown = {}, 0
    for key, item in value.items():
        if key in fields:
            if item is not None:
                tidy[key] = _tidy(fields[key], item)
        elif key != "__typename" and unknown < MAX_FAULTS:
            unknown += 1
            tidy[key] = item
    return tidy


def _detail(model: type[Model], error: ErrorDetails) -> str:
    """Never quotes a value: it may be the name of something hidden."""
    path = error["loc"]
    keys = [step[:MAX_NAME] for step in path if isinstance(step, str)]
    subject = f"`{keys[-1]}`" if keys else "The request"
    if path and isinstance(path[-1], int):
        subject = f"Item {path[-1]} of {subject}"
    if error["type"] == "missing":
        return f"{subject} is required: add it."
    if error["type"] == "extra_forbidden":
        owner: type[Model] | None = model
        for key in keys[:-1]:
            owner = _fields(owner).get(key)
        known = _fields(owner)
        advice = suggestion(keys[-1], known, f"Remove it. The fields here are: {', '.join(known) or 'none'}.")
        return f"{subject} is not a known field. {advice}"
    if wanted := _WANTED.get(error["type"]):
        return f"{subject} must be {wanted.format_map(error.get('ctx', {}))}."
    return f"{subject} is not valid: {error['msg']}."
