"""All that decides a text's tokens, as plain data that a worker can be sent and a model folder can hold."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Profile:
    """The languages of a corpus. A text too short to tell is taken to be in the usual one for its script."""

    spaced: tuple[str, ...] = ("en",)  # the usual one first
    unspaced: tuple[str, ...] = ("zh",)  # of zh and ja, the usual one first
    fixed: bool = False  # no text is taken to be in a spaced language that is not listed


@dataclass(frozen=True)
class Rules:
    profile: Profile
    stopwords: dict[str, list[str]]  # bundled, by language
    single_characters: list[str]  # Chinese words of one character that are kept
    user_stopwords: list[str]
    keep_terms: list[str]
    dictionary_terms: list[str]
    synonyms: dict[str, str]  # variant to term
    word_forms: str
    stemmer: str
    segmenter: str
    parts_of_speech: list[str]
    pretokenized: bool

    @classmethod
    def from_json(cls, fields: dict) -> "Rules":
        profile = fields["profile"]
        usual = Profile(tuple(profile["spaced"]), tuple(profile["unspaced"]), profile["fixed"])
        return replace(cls(**fields), profile=usual)
