"""A pretrained sentence encoder in ONNX form, from a folder or by name from Hugging Face."""

import os
from pathlib import Path

import numpy as np

from lda_cli.core.errors import InputError

FILES = MODEL, TOKENIZER = "model.onnx", "tokenizer.json"
LONGEST = 256  # tokens
_SUGGESTED = "Xenova/all-MiniLM-L6-v2"


def _missing_extra(error: ImportError) -> InputError:
    return InputError(f"A sentence encoder needs {error.name}. Install it: pip install 'lda-cli[embeddings]'")


def find_encoder(name: str, folder: Path) -> dict[str, Path]:
    """Where each of FILES is. `folder` is where `name` leads if it is a path."""
    places = {MODEL: f"onnx/{MODEL}", TOKENIZER: TOKENIZER}
    if folder.is_dir():
        found = {file: folder / (file if (folder / file).exists() else place) for file, place in places.items()}
        if missing := [file for file, path in found.items() if not path.is_file()]:
            raise InputError(f"classify.encoder: {folder} has no {' or '.join(missing)}. Export the model to ONNX.")
        return found
    try:
        from huggingface_hub import hf_hub_download
    except ImportError as error:
        raise _missing_extra(error) from None
    try:
        return {file: Path(hf_hub_download(name, place)) for file, place in places.items()}
    except (OSError, ValueError) as error:
        raise InputError(
            f"classify.encoder: {name} is no folder, and Hugging Face gave no model of that name with "
            f"{places[MODEL]} ({type(error).__name__}). Check the name and the network; {_SUGGESTED} suits English."
        ) from None


class Encoder:
    def __init__(self, files: dict[str, Path]) -> None:
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        try:
            import onnxruntime
            from tokenizers import Tokenizer, Truncation
        except ImportError as error:
            raise _missing_extra(error) from None
        self.files = files
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = 1, 4
        try:
            self._session = onnxruntime.InferenceSession(files[MODEL].read_bytes(), options, ["CPUExecutionProvider"])
            tokenizer = Tokenizer.from_file(str(files[TOKENIZER]))
            tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=LONGEST)
            self._tokenizer = tokenizer.compile()
            self._inputs = [given.name for given in self._session.get_inputs()]
            self.width = len(self._encode(self._tokenizer.encode("a").ids))
        except Exception as error:  # both libraries raise the bare class
            raise InputError(
                f"classify.encoder: cannot use the model in {files[TOKENIZER].parent} ({error}). "
                f"It must be one ONNX file that turns tokens into vectors, as {_SUGGESTED} does."
            ) from None

    def __call__(self, texts: list[str]) -> np.ndarray:
        """One text at a time: padding would waste work, and make a vector depend on its batch."""
        vectors = np.zeros((len(texts), self.width), np.float32)
        for row, text in enumerate(texts):
            if text and len(ids := self._tokenizer.encode(text[: 20 * LONGEST]).ids):
                vectors[row] = self._encode(ids)
        return vectors

    def _encode(self, ids: list[int]) -> np.ndarray:
        tokens = np.array([ids], np.int64)
        given = {"input_ids": tokens, "attention_mask": np.ones_like(tokens), "token_type_ids": np.zeros_like(tokens)}
        output = self._session.run(None, {name: given[name] for name in self._inputs})[0][0]
        return output.mean(axis=0) if output.ndim == 2 else output
