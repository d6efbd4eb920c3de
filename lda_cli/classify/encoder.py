"""A pretrained sentence encoder, from a folder or by name from Hugging Face. ONNX Runtime runs it."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from lda_cli.core.errors import InputError

FILES = MODEL, TOKENIZER = "model.onnx", "tokenizer.json"
ENGLISH = "intfloat/e5-small-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
LONGEST = 256  # tokens
_TAG = re.compile(r"(?<![A-Za-z0-9])[#@](\w+)")
_WITHIN_TAG = re.compile(r"(?<=[a-z])(?=[A-Z0-9])|(?<=[A-Z])(?=[A-Z][a-z])|_")


def suited_to(languages: list[str]) -> str:
    """`languages` has that of each text, or "" for one without letters."""
    return ENGLISH if languages.count("en") + languages.count("") >= 0.95 * len(languages) else MULTILINGUAL


def find_encoder(name: str, folder: Path, work: Path) -> dict[str, Path]:
    """Where each of FILES is. `folder` is where `name` leads if it is a path; a converted model goes to `work`."""

    def find(*files: str) -> Path:
        for file in files:
            if path := _in_folder(folder, file) if folder.is_dir() else _download(name, file):
                return path
        lack = f"{folder} has no" if folder.is_dir() else f"{name} is no folder, and Hugging Face gave no"
        raise InputError(
            f"classify.encoder: {lack} {' or '.join(files)}. Check the name and the network, or set it to auto."
        )

    with _explained(name):
        tokenizer, model = find(TOKENIZER), find(f"onnx/{MODEL}", MODEL, "model.safetensors")
        if model.name != MODEL:
            from lda_cli.classify.bert_graph import bert_graph

            (work / MODEL).write_bytes(bert_graph(find("config.json"), model))
            model = work / MODEL
    return {MODEL: model, TOKENIZER: tokenizer}


def _in_folder(folder: Path, file: str) -> Path | None:
    return folder / file if (folder / file).is_file() else None


def _download(name: str, file: str) -> Path | None:
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(name, file))
    except (OSError, ValueError):
        return None


@contextmanager
def _explained(name: str | Path) -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        raise InputError(f"A sentence encoder needs {error.name}. Install lda-cli's extra `embeddings`.") from None
    except (InputError, OSError):
        raise
    except Exception as error:  # the libraries raise the bare class
        raise InputError(
            f"classify.encoder: cannot use {name} ({error}). It must turn tokens into vectors, and be one ONNX file "
            "or a BERT model in safetensors."
        ) from None


def _tags_as_words(text: str) -> str:
    """An encoder knows "Late Again" better than "#LateAgain"."""
    return _TAG.sub(lambda tag: _WITHIN_TAG.sub(" ", tag[1]), text)


class Encoder:
    def __init__(self, files: dict[str, Path]) -> None:
        self.files = files
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        with _explained(files[TOKENIZER].parent):
            import onnxruntime
            from tokenizers import Tokenizer, Truncation

            options = onnxruntime.SessionOptions()
            options.intra_op_num_threads, options.log_severity_level = 1, 4
            self._session = onnxruntime.InferenceSession(files[MODEL].read_bytes(), options, ["CPUExecutionProvider"])
            tokenizer = Tokenizer.from_file(str(files[TOKENIZER]))
            tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=LONGEST)
            self._tokenizer = tokenizer.compile()
            self._inputs = [given.name for given in self._session.get_inputs()]
            self.width = len(self._encode(self._tokenizer.encode("a").ids))

    def __call__(self, texts: list[str]) -> np.ndarray:
        """One text at a time: padding would waste work, and make a vector depend on its batch."""
        vectors = np.zeros((len(texts), self.width), np.float32)
        for row, text in enumerate(texts):
            if text and len(ids := self._tokenizer.encode(_tags_as_words(text[: 20 * LONGEST])).ids):
                vectors[row] = self._encode(ids)
        return vectors

    def _encode(self, ids: list[int]) -> np.ndarray:
        tokens = np.array([ids], np.int64)
        given = {"input_ids": tokens, "attention_mask": np.ones_like(tokens), "token_type_ids": np.zeros_like(tokens)}
        output = self._session.run(None, {name: given[name] for name in self._inputs})[0][0]
        return output.mean(axis=0) if output.ndim == 2 else output
