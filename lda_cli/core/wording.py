"""Words for people, in each language that a report can have."""

from typing import Literal, NamedTuple

Language = Literal["en", "zh"]


class Phrase(NamedTuple):
    """One label or sentence, kept in the file that uses it: `Phrase("Topic {id}", "主题 {id}")(language, id=3)`."""

    en: str
    zh: str

    def __call__(self, language: Language, /, **values: object) -> str:
        wording = self.zh if language == "zh" else self.en
        return wording.format(**values) if values else wording


def report_language(setting: str, corpus_language: str) -> Language:
    """The language that `report.language` stands for."""
    return "zh" if (corpus_language if setting == "auto" else setting) == "zh" else "en"


def listed(parts: list[str], language: Language) -> str:
    return ("、" if language == "zh" else ", ").join(parts)
