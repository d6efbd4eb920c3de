"""From what was typed to checked settings."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import ValidationError

from lda_cli.core.errors import InputError
from lda_cli.settings.request import OUTPUT, Request
from lda_cli.settings.schema import Settings

_NUMBER = re.compile(r"[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?")
_INTEGER = re.compile(r"[-+]?\d{1,30}")
_VOCABULARY = "data.vocab_path"


def load_settings(request: Request) -> Settings:
    """Check every setting, and make every path absolute."""
    for key in (*request.values, *(key for block in request.for_input.values() for key in block), *request.overrides):
        if key not in _annotations():
            raise InputError(f"{_origin(request, key)}: {_explain_unknown(key)}")
    values = {key: _typed(request, key, value) for key, value in request.merged().items()}
    configured, folder = request.configured_output_path, request.output_folder
    values[OUTPUT] = folder / configured.name
    vocabulary = values.get(_VOCABULARY)
    if isinstance(vocabulary, Path) and _VOCABULARY not in request.overrides and vocabulary.parent == configured.parent:
        values[_VOCABULARY] = folder / vocabulary.name
    sections: dict[str, dict[str, Any]] = {}
    for key, value in values.items():
        section, name = key.split(".")
        sections.setdefault(section, {})[name] = value
    try:
        return Settings.model_validate(sections)
    except ValidationError as error:
        raise InputError(_explain_invalid(request, error)) from None


@cache
def _annotations() -> dict[str, Any]:
    return {
        f"{section}.{name}": setting.annotation
        for section, holder in Settings.model_fields.items()
        for name, setting in holder.annotation.model_fields.items()  # type: ignore[union-attr]
    }


def _accepted(annotation: Any) -> Iterator[Any]:
    """The plain types and the literal values that an annotation is made of."""
    arguments = get_args(annotation)
    if get_origin(annotation) is Literal:
        yield from arguments
    elif arguments:
        for argument in arguments[:1] if get_origin(annotation) is Annotated else arguments:
            yield from _accepted(argument)
    else:
        yield annotation


def _typed(request: Request, key: str, value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_typed(request, key, item) for item in value if item is not None]
    if not isinstance(value, str | Path):
        return value
    accepted = list(_accepted(_annotations()[key]))
    if Path in accepted:
        return request.locate(key, value)
    text = str(value)
    if str not in accepted and _NUMBER.fullmatch(text):
        return int(text) if _INTEGER.fullmatch(text) else float(text)
    return next((word for word in accepted if isinstance(word, str) and word.lower() == text.lower()), text)


def _origin(request: Request, key: str) -> str:
    return str(request.file) if request.file and key not in request.overrides else "On the command line"


def _explain_unknown(key: str) -> str:
    known = list(_annotations())
    if example := next((name for name in known if name.startswith(f"{key}.")), None):
        return f"{key} is a section. Put `key: value` lines under it, with a space after the colon, as for {example}."
    if ":" in key:
        return f"{key} needs a space after the colon."
    name = key.rpartition(".")[2].lower()
    namesakes = [other for other in known if other.partition(".")[2] == name]
    nearest = get_close_matches(key.lower(), namesakes or known, n=1, cutoff=0)
    return f"there is no setting {key}. Did you mean {nearest[0]}?"


def _explain_invalid(request: Request, error: ValidationError) -> str:
    problems = error.errors()
    place = problems[0]["loc"][:2]
    key = ".".join(map(str, place))
    # A setting that takes one of several types fails once for each.
    reasons = dict.fromkeys(
        re.sub(r"^(Value error, |Input should be )|, (unable to parse|got a number).*", "", problem["msg"])
        for problem in problems
        if problem["loc"][:2] == place
    )
    wanted = ("it should be " if problems[0]["msg"].startswith("Input should be") else "") + " or ".join(reasons)
    if key not in request.merged():
        return f"{wanted.rstrip('.')}."
    return f"{_origin(request, key)}: {key} cannot be {str(request.merged()[key])[:80]!r}: {wanted.rstrip('.')}."
