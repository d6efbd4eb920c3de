"""YAML as people save it, read within limits. Values stay text: only the schema knows if `no` or `1e3` is a word."""

import re
from pathlib import Path
from typing import Any

import yaml

from lda_cli.core.errors import InputError
from lda_cli.core.typed_text import read_typed_text

MAX_DEPTH = 12
MAX_VALUES = 100_000  # with aliases expanded

_INDENT = re.compile(r"^[ \t\xa0\u3000]+", re.MULTILINE)
_SPACES_BEFORE_KEY = re.compile(r"^ +(?=\w)", re.MULTILINE)
_AFTER_KEY = re.compile(r"^( *[A-Za-z_.]+) *(?:：[ \t\xa0\u3000]*|:[\t\xa0\u3000]+)", re.MULTILINE)
_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)  # pasted from a page of documentation
_BETWEEN_WIDE_COMMAS = re.compile(r"(?:“[^“”]*”|[^，])+")
_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def read_yaml(path: Path) -> Any:
    text = _FENCE.sub("", read_typed_text(path))
    level = min(map(len, _SPACES_BEFORE_KEY.findall(text)), default=2)  # what a tab among spaces stands for
    text = _INDENT.sub(lambda indent: " " * len(indent[0].replace("\u3000", "  ").expandtabs(level)), text)
    return _parse(_AFTER_KEY.sub(r"\1: ", text), str(path))


def parse_value(text: str, origin: str) -> Any:
    """One value from the command line. Outside brackets and quotes, `#`, `-`, `*` and `: ` are part of it."""
    return _parse(text, origin) if text.startswith(("[", "{", '"', "'")) else _unquoted(text)


def _parse(text: str, origin: str) -> Any:
    """Nested dicts and lists of strings, with None for an empty value."""
    try:
        _check_size(text, origin)
        documents = [_plain(node, origin) for node in yaml.compose_all(text, _Loader)]
    except yaml.MarkedYAMLError as error:
        raise InputError(_explain(error, text, origin)) from None
    except (yaml.YAMLError, UnicodeError):
        raise InputError(f"{origin} holds a control character, which YAML does not allow. Remove it.") from None
    documents = [document for document in documents if document is not None]
    if len(documents) > 1:
        raise InputError(f"{origin} holds several YAML documents. Remove the --- between them.")
    return documents[0] if documents else None


def _check_size(text: str, origin: str) -> None:
    """Count on the stream of events, before anything is built."""
    values = 0
    opened: list[tuple[str | None, int]] = []
    sizes: dict[str | None, int] = {}
    for event in yaml.parse(text, _Loader):
        if isinstance(event, yaml.AliasEvent):
            if any(anchor == event.anchor for anchor, _ in opened):
                raise InputError(f"{origin}: the alias *{event.anchor} refers to itself. Write the value out.")
            values += sizes.get(event.anchor, 1)
        elif isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, values))
            values += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            sizes[anchor] = values - before
        else:
            values += 1
        if len(opened) > MAX_DEPTH:
            raise InputError(f"{origin} is nested more than {MAX_DEPTH} levels deep, which no setting needs.")
        if values > MAX_VALUES:
            raise InputError(f"{origin} holds more than {MAX_VALUES:,} values once its aliases are expanded.")


def _plain(node: yaml.Node, origin: str) -> Any:
    if isinstance(node, yaml.ScalarNode):
        return node.value if node.style else _unquoted(node.value)
    if isinstance(node, yaml.SequenceNode):
        items: list[Any] = []
        for item in node.value:
            if node.flow_style and isinstance(item, yaml.ScalarNode) and not item.style:
                items += map(_unquoted, _BETWEEN_WIDE_COMMAS.findall(item.value))
            else:
                items.append(_plain(item, origin))
        return items
    merged: dict[str, Any] = {}
    mapping: dict[str, Any] = {}
    for key_node, value_node in node.value:
        key, value = str(_plain(key_node, origin)), _plain(value_node, origin)
        if key == "<<" and isinstance(value, dict):
            merged |= value
        else:
            _put(mapping, key, value, f"{origin}, line {key_node.start_mark.line + 1}")
    return merged | mapping


def _unquoted(text: str) -> str | None:
    text = text.strip()
    if text in ("", "~", "null", "Null", "NULL"):
        return None
    return text[1:-1] if text[0] + text[-1] in ("“”", "‘’") else text  # a word processor curls the quotes


def _put(mapping: dict[str, Any], key: str, value: Any, place: str) -> None:
    """A section may appear twice, as when a block is pasted at the end. A setting may not have two values."""
    held = mapping.get(key)
    if isinstance(held, dict) and isinstance(value, dict):
        for inner_key, inner_value in value.items():
            _put(held, inner_key, inner_value, place)
    elif held is None:
        mapping[key] = value
    elif value not in (None, held):
        raise InputError(f"{place}: {key} is set twice, to different values. Keep one of them.")


def _explain(error: yaml.MarkedYAMLError, text: str, origin: str) -> str:
    marks = [mark for mark in (error.context_mark, error.problem_mark) if mark]
    lines = " to ".join(dict.fromkeys(str(min(mark.line, text.count("\n")) + 1) for mark in marks))
    if "escape" in str(error.problem) or "hexd" in str(error.problem):
        remedy = "Write a path with forward slashes, or in single quotes."
    else:
        remedy = "Indent with spaces only, close quotes and brackets, and put a space after each colon."
    return f"{origin}, line {lines}: not valid YAML ({error.problem}). {remedy}"
