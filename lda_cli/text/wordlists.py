"""Stopword lists, user dictionaries and synonyms: from the settings and their files to `Rules`."""

import re
from collections.abc import Iterator
from pathlib import Path

from lda_cli.core.bundled import bundled
from lda_cli.core.errors import InputError
from lda_cli.core.printable import one_line
from lda_cli.core.typed_text import read_typed_text
from lda_cli.settings.schema import Settings
from lda_cli.settings.text import LANGUAGES
from lda_cli.text.rules import Profile, Rules

MAX_FILE_MEGABYTES = 20
MAX_TERMS = 500_000
MAX_TERM_LENGTH = 100

_SEPARATOR = re.compile(r"[,，、;；\t]")
_ARROW = re.compile(r"=>|->|→")
_COLON = re.compile(r"[:：=]")
# jieba's format lets a frequency and a tag follow. A short number after a Latin word is part of a name: iPhone 15.
_JIEBA_COLUMNS = re.compile(
    r"(?:[ \t]\d+[ \t][a-z]{1,4}|(?<=[^\x00-\x7f])[ \t](?:\d+|[a-z]|n[rstz]|vn)|\t\d+| \d{3,}| n[rstz]?)$"
)


def read_rules(settings: Settings) -> Rules:
    """The rules that the settings ask for, before the corpus's languages are known."""
    text = settings.text
    rules = Rules(
        profile=Profile(),
        stopwords={language: _word_list(language, text.stopword_lists) for language in LANGUAGES},
        single_characters=_word_list("zh_kept_characters", text.stopword_lists),
        user_stopwords=[
            word
            for _, line in _lines(settings.data.stopwords_path, "data.stopwords_path")
            for entry in _entries(line)
            for word in entry.split()
        ],
        keep_terms=[one_line(term) for term in text.keep_terms if one_line(term)],
        dictionary_terms=[
            term for _, line in _lines(text.user_dict_path, "text.user_dict_path") for term in _dictionary_terms(line)
        ],
        synonyms=_synonyms(text.synonyms_path),
        word_forms=text.word_forms,
        stemmer=text.stemmer,
        segmenter=text.segmenter,
        parts_of_speech=text.parts_of_speech,
        pretokenized=text.pretokenized,
    )
    _check_terms([*rules.keep_terms, *rules.dictionary_terms, *rules.synonyms])
    return rules


def _dictionary_terms(line: str) -> list[str]:
    """In `Office 365` the number may be jieba's frequency or part of the name, so both are terms. The longer wins."""
    bare = _JIEBA_COLUMNS.sub("", line).strip()
    could_be_a_name = bare != line and "\t" not in line and not re.search(r" (?:n[rstz]?|vn?|[a-z])$", line)
    return [bare, line] if could_be_a_name else [bare]


def _check_terms(terms: list[str]) -> None:
    where = "text.keep_terms, text.user_dict_path and text.synonyms_path"
    if len(terms) > MAX_TERMS:
        raise InputError(f"{where} hold {len(terms):,} terms, and the limit is {MAX_TERMS:,}. List fewer.")
    if len(longest := max(terms, key=len, default="")) > MAX_TERM_LENGTH:
        raise InputError(
            f"The term {longest[:30]!r}... is longer than {MAX_TERM_LENGTH} characters. Check {where}: "
            "a dictionary has one term a line."
        )


def _word_list(name: str, folder: Path | None) -> list[str]:
    """The user's edition of a bundled list if there is one, else the list itself."""
    if folder and (path := folder / f"{name}.txt").exists():
        text = _read(path, "text.stopword_lists").lower()
    else:
        text = bundled(f"stopwords/{name}.txt").read_text(encoding="utf-8")
    return [word for line in text.splitlines() if not line.startswith("#") for word in line.split()]


def _lines(paths: list[Path], setting: str) -> Iterator[tuple[str, str]]:
    """The lines that are neither blank nor comments, each with its place."""
    for path in paths:
        for number, line in enumerate(_read(path, setting).splitlines(), 1):
            if one_line(line := line.strip()) and not line.startswith("#"):
                yield f"{path}, line {number}", line


def _read(path: Path, setting: str) -> str:
    try:
        return read_typed_text(path, MAX_FILE_MEGABYTES)
    except InputError as error:
        raise InputError(f"{error} Check {setting}.") from None


def _entries(line: str) -> list[str]:
    return [entry for part in _SEPARATOR.split(line.partition(" #")[0]) if (entry := one_line(part).strip('"'))]


def _synonyms(paths: list[Path]) -> dict[str, str]:
    terms: dict[str, str] = {}
    for place, line in _lines(paths, "text.synonyms_path"):
        if _ARROW.search(line):
            variants, term = _ARROW.split(line, maxsplit=1)
            line = f"{term},{variants}"
        group = _entries(_COLON.sub(",", line, count=1))
        if len(group) == 1:
            group = group[0].split()
        if len(group) < 2:
            raise InputError(f"{place} has no variant. Write a term and its variants as `term: variant, variant`.")
        for variant in group[1:]:
            if terms.setdefault(variant, group[0]) != group[0]:
                raise InputError(f"{place}: {variant!r} is already a variant of {terms[variant]!r}. Keep one of them.")
    return {variant: _last_in_chain(term, terms) for variant, term in terms.items()}


def _last_in_chain(term: str, terms: dict[str, str]) -> str:
    """A term may itself be listed as a variant of another."""
    start = term
    for _ in range(20):
        if terms.get(term, term) == term:
            return term
        term = terms[term]
    raise InputError(f"text.synonyms_path maps {start!r} round in a circle. Choose one term for that group.")
