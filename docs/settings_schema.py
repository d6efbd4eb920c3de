"""setting.conf as a JSON Schema. It is draft 7, which the YAML support of every editor reads."""

from collections.abc import Iterator
from typing import Any

from lda_cli.settings.request import FOR_INPUT
from lda_cli.settings.schema import Settings

Schema = dict[str, Any]

# YAML 1.1 reads 1e-3 as text.
EXPONENT = {"type": "string", "pattern": r"^[0-9]*\.?[0-9]+[eE][-+]?[0-9]+$", "patternErrorMessage": "Not a number."}


def settings_schema() -> Schema:
    sections = {name: _section(type(section).model_json_schema()) for name, section in Settings()}
    references = {name: {"$ref": f"#/definitions/{name}"} for name in sections}
    for_input = {
        "description": "Settings that apply only when the name of every input matches a pattern, such as `*.xlsx`.",
        "type": ["object", "null"],
        "additionalProperties": _only(references),
    }
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        **_only(references | {FOR_INPUT: for_input}),
        "definitions": sections,
    }


def _only(properties: Schema) -> Schema:
    return {"type": ["object", "null"], "additionalProperties": False, "properties": properties}


def _section(section: Schema) -> Schema:
    return _only({name: _setting(setting) for name, setting in section["properties"].items()})


def _setting(setting: Schema) -> Schema:
    """An empty value stands for the default, so every setting takes null."""
    notes = {key: setting[key] for key in ("default", "examples") if setting.get(key) not in (None, [])}
    # An editor words its complaint by the first form that comes near, and "must be auto" would mislead.
    forms = [*sorted(_forms(setting), key=lambda form: "enum" in form), {"type": "null"}]
    return {"description": " ".join(setting["description"].split()), **notes, "anyOf": forms}


def _forms(value: Schema) -> Iterator[Schema]:
    """pydantic describes a value once it is loaded. These are the ways in which it may be typed."""
    limits = {key: value[key] for key in value if key.lower().endswith(("minimum", "maximum", "minitems", "maxitems"))}
    limits = {key: int(limit) if limit % 1 == 0 else limit for key, limit in limits.items()}  # older pydantic: 1.0
    match value:
        case {"anyOf": alternatives}:
            for alternative in alternatives:
                yield from _forms(alternative)
        case {"enum": words}:
            yield {"enum": words}
        case {"const": word}:
            yield {"enum": [word]}
        case {"type": "boolean"}:
            yield {"enum": [True, False]}
        case {"prefixItems": [item, *_]}:
            yield {"type": "array", "items": {"anyOf": list(_forms(item))}, **limits}
        case {"items": item}:
            yield from _forms(item)
            yield {"type": "array", "items": {"anyOf": list(_forms(item))}, **limits}
        case {"type": "string"}:
            yield {"type": ["string", "number"]}  # a sheet may be named 2024
        case {"type": "integer"}:
            yield {"type": "integer", **limits}
        case {"type": "number"}:
            yield from ({"type": "number", **limits}, EXPONENT)
