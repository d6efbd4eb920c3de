"""What the results of the two text stages depend on, by content."""

import orjson
import xxhash

from lda_cli.core.version import __version__
from lda_cli.settings.schema import Settings
from lda_cli.text.wordlists import read_rules


def tokens_fingerprint(settings: Settings) -> str:
    return _digest(__version__, settings.text.language, read_rules(settings))


def corpus_fingerprint(settings: Settings) -> str:
    return _digest(
        tokens_fingerprint(settings),
        settings.text.drop_repeats,
        settings.text.drop_boilerplate,
        settings.phrases.model_dump(),
        settings.dictionary.model_dump(),
    )


def _digest(*parts: object) -> str:
    return xxhash.xxh3_128_hexdigest(orjson.dumps(parts))
