"""The API's routes, parameters, JSON keys and error codes, read from its OpenAPI document.

`tests/api` checks that real replies agree with that document.
"""

import re
from collections.abc import Iterator

from django.test import Client

from tests.released.promises import REQUIRED

_TYPES = {
    "integer": "a number",
    "number": "a number",
    "string": "text",
    "boolean": "true or false",
    "object": "an object",
    "array": "a list",
}


def served() -> Iterator[str]:
    yield f"GET /api/v1/docs answers {Client().get('/api/v1/docs').status_code}"
    yield from described_in(document())


def document() -> dict:
    return Client().get("/api/v1/openapi.json").json()


def described_in(openapi: dict) -> Iterator[str]:
    schemas = openapi["components"]["schemas"]
    for path, operations in openapi["paths"].items():
        for method, operation in operations.items():
            lines = (*_request(operation, schemas), *_replies(operation, schemas))
            yield from (f"{method.upper()} {path}: {line}" for line in lines)


def _request(operation: dict, schemas: dict) -> Iterator[str]:
    # `routing.route` tags each route with its scope.
    yield from (f"needs the scope {scope}" for scope in operation["tags"])
    parameters = {
        "type": "object",
        "properties": {each["name"]: each["schema"] for each in operation["parameters"]},
        "required": [each["name"] for each in operation["parameters"] if each["required"]],
    }
    yield from _shape(parameters, "parameters", schemas, is_read=True)
    for media, body in operation.get("requestBody", {}).get("content", {}).items():
        yield from _shape(body["schema"], f"{media} body", schemas, is_read=True)


def _replies(operation: dict, schemas: dict) -> Iterator[str]:
    for status, reply in operation["responses"].items():
        schema = reply["content"]["application/json"]["schema"]
        yield from _shape(schema, "reply" if status == "200" else "error", schemas, is_read=False)
        # A description lists its codes in backticks. `option` is a key of the error, not a code.
        codes = set(re.findall(r"`([a-z_]+)`", reply["description"])) - {"option"}
        yield from (f"{status} may say {code}" for code in codes)


def _shape(schema: dict, path: str, schemas: dict, is_read: bool) -> Iterator[str]:
    """A request must never need a new key, and a reply must never turn a value into null."""
    if is_read and "default" in schema:
        yield f"{path} defaults to {schema['default']!r}"
    if "$ref" in schema:
        schema = schemas[schema["$ref"].rpartition("/")[2]]
    choices = schema.get("anyOf", [schema])
    kinds = [each for each in choices if each.get("type") != "null"]
    if not is_read and kinds == choices:
        yield f"{path} is never null"
    for kind in kinds:
        yield f"{path} is {_TYPES[kind['type']]}"
        yield from (f"{path} may be {each!r}" for each in kind.get("enum", ()))
        inner = {f".{name}": each for name, each in kind.get("properties", {}).items()}
        inner |= {"[]": kind.get("items"), ".*": kind.get("additionalProperties")}
        for step, each in inner.items():
            if each:
                yield from _shape(each, path + step, schemas, is_read)
        if is_read:
            yield from (f"{path}.{name}{REQUIRED}" for name in kind.get("required", ()))
