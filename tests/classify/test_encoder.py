import json

import numpy as np
import pytest
from scipy.special import erf, softmax

from lda_cli.classify.encoder import ENGLISH, MULTILINGUAL, Encoder, find_encoder, suited_to
from lda_cli.core.errors import InputError

safetensors = pytest.importorskip("safetensors.numpy", reason="the extra embeddings")

WORDS, WIDTH, HEADS, LAYERS = ["?", "Late", "Again", "parcel"], 8, 2, 2


class PlainBert(dict):
    """Draws each weight when it is first used."""

    def weight(self, name, *shape):
        return self.setdefault(name, np.random.default_rng(len(self)).normal(size=shape).astype(np.float32) / 2)

    def dense(self, rows, name, width=WIDTH):
        return rows @ self.weight(f"{name}.weight", width, rows.shape[1]).T + self.weight(f"{name}.bias", width)

    def normed(self, rows, name):
        rows = (rows - rows.mean(axis=1, keepdims=True)) / rows.std(axis=1, keepdims=True)
        return rows * self.weight(f"{name}.LayerNorm.weight", WIDTH) + self.weight(f"{name}.LayerNorm.bias", WIDTH)

    def __call__(self, ids):
        picks = {"word": ids, "position": range(len(ids)), "token_type": 0}
        rows = sum(self.weight(f"embeddings.{kind}_embeddings.weight", 256, WIDTH)[at] for kind, at in picks.items())
        rows = self.normed(rows, "embeddings")
        for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
            parts = (
                np.hsplit(self.dense(rows, f"{layer}.attention.self.{p}"), HEADS) for p in ("query", "key", "value")
            )
            heads = [softmax(q @ k.T / (WIDTH / HEADS) ** 0.5, axis=1) @ v for q, k, v in zip(*parts, strict=True)]
            name = f"{layer}.attention.output"
            rows = self.normed(rows + self.dense(np.hstack(heads), f"{name}.dense"), name)
            wide = self.dense(rows, f"{layer}.intermediate.dense", 20)
            wide = wide * (1 + erf(wide / 2**0.5)) / 2
            rows = self.normed(rows + self.dense(wide, f"{layer}.output.dense"), f"{layer}.output")
        return rows.mean(axis=0)


def saved(folder, bert, model_type="bert"):
    config = {"model_type": model_type, "hidden_act": "gelu", "layer_norm_eps": 1e-12, "hidden_size": WIDTH}
    config |= {"num_attention_heads": HEADS, "num_hidden_layers": LAYERS}
    vocabulary = {"type": "WordLevel", "vocab": {word: i for i, word in enumerate(WORDS)}, "unk_token": "?"}
    tokenizer = {"version": "1.0", "added_tokens": [], "pre_tokenizer": {"type": "Whitespace"}, "model": vocabulary}
    (folder / "config.json").write_text(json.dumps(config))
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    safetensors.save_file(dict(bert), folder / "model.safetensors")
    return folder


def test_safetensors_give_the_vectors_of_a_plain_bert(tmp_path, tmp_path_factory):
    bert = PlainBert()
    expected = [bert([3, 1, 2]), bert([3] * 256), np.zeros(WIDTH)]
    encoder = Encoder(find_encoder("mine", saved(tmp_path, bert), tmp_path_factory.mktemp("work")))
    np.testing.assert_allclose(encoder(["parcel #LateAgain", "parcel " * 1000, ""]), expected, atol=1e-4)


def test_what_a_folder_lacks_is_named(tmp_path):
    with pytest.raises(InputError, match=r"has no tokenizer\.json"):
        find_encoder("mine", tmp_path, tmp_path)
    with pytest.raises(InputError, match="not plain BERT but mpnet"):
        find_encoder("mine", saved(tmp_path, {}, "mpnet"), tmp_path)


def test_auto_follows_the_language():
    assert suited_to(["en"] * 50 + ["", "de"]) == ENGLISH
    assert suited_to(["en"] * 8 + ["zh", "ja"]) == MULTILINGUAL
