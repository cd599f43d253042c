"""The reference page, from the description. Ninja's own pages need a looser security policy."""

from typing import Any, NamedTuple

from accounts.limits import API_REQUESTS
from sweeper_site.api.v1 import description


class Field(NamedTuple):
    name: str
    type: str
    meaning: str


def context() -> dict[str, Any]:
    described = description()
    endpoints = [_endpoint(path, each["get"]) for path, each in described["paths"].items()]
    objects = {
        name: [_field(*each) for each in schema["properties"].items()]
        for name, schema in described["components"]["schemas"].items()
        if not name.startswith("Asked")
    }
    return {"endpoints": endpoints, "objects": objects, "most": API_REQUESTS.most}


def _endpoint(path: str, operation: dict[str, Any]) -> dict[str, Any]:
    return {
        "path": path,
        "has_link": "{" not in path,
        "meaning": operation["description"],
        "parameters": [_field(each["name"], each["schema"]) for each in operation["parameters"]],
        "gives": _type(operation["responses"][200]["content"]["application/json"]["schema"]),
    }


def _field(name: str, schema: dict[str, Any]) -> Field:
    return Field(name, _type(schema), schema.get("description", ""))


def _type(schema: dict[str, Any]) -> str:
    if "$ref" in schema:
        return str(schema["$ref"].rpartition("/")[2])
    if "anyOf" in schema:
        return " | ".join(map(_type, schema["anyOf"]))
    if "items" in schema:
        return f"list of {_type(schema['items'])}"
    return " | ".join(schema.get("enum", ())) or str(schema.get("format", schema["type"]))
