"""A fitted LDA model as a file that plain gensim loads."""

from pathlib import Path

from gensim.corpora import Dictionary
from gensim.models import LdaModel

from lda_cli.core.errors import InputError
from lda_cli.core.topics import Topics
from lda_cli.models.estimate import Estimate
from lda_cli.models.gensim_model import lda_model


def save_lda_model(topics: Topics, path: Path) -> None:
    """gensim numbers topics from 0; the attribute `topic_ids` gives each one's id here."""
    if topics.kind != "lda":
        raise InputError(
            f"gensim's LdaModel cannot hold a {topics.kind} model. Train with model.kind: lda for --gensim."
        )
    model = lda_model(LdaModel, Estimate.of(topics, topics.vocabulary), int(topics.parameters["documents"].item()))
    model.id2word = Dictionary()
    model.id2word.token2id = {word: word_id for word_id, word in enumerate(topics.vocabulary.words)}
    model.topic_ids = topics.ids
    model.lifecycle_events = model.state.lifecycle_events = None  # or saving would record the machine and the time
    model.save(str(path))
