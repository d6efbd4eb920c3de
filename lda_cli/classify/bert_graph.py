"""A BERT encoder that is published only as safetensors, as an ONNX graph, so that running it needs no PyTorch."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper
from safetensors.numpy import load_file

_OPSET, _IR_VERSION = 20, 9  # the first with Gelu


def bert_graph(config_file: Path, weights_file: Path) -> bytes:
    """The graph takes the tokens of one text, and gives a vector for each."""
    config = json.loads(config_file.read_bytes())
    kind = config["model_type"], config["hidden_act"], config.get("position_embedding_type", "absolute")
    if kind != ("bert", "gelu", "absolute"):
        raise ValueError(f"it has no ONNX file, and is not plain BERT but {', '.join(kind)}")
    weights = {name.removeprefix("bert."): array for name, array in load_file(weights_file).items()}
    return _Builder(config, weights).model()


class _Builder:
    """Each method adds nodes to the graph, and returns the name of their result."""

    def __init__(self, config: dict[str, Any], weights: dict[str, np.ndarray]) -> None:
        self._config, self._weights = config, weights
        tokens = helper.make_tensor_value_info("input_ids", TensorProto.INT64, [1, "tokens"])
        graph = helper.make_graph([], "encoder", [tokens], [])
        self._model = helper.make_model(graph, ir_version=_IR_VERSION, opset_imports=[helper.make_opsetid("", _OPSET)])

    def model(self) -> bytes:
        states = self._embed("input_ids")
        for number in range(self._config["num_hidden_layers"]):
            states = self._layer(states, f"encoder.layer.{number}")
        states = self._node("Unsqueeze", states, np.array([0]))
        self._model.graph.output.append(helper.make_tensor_value_info(states, TensorProto.FLOAT, None))
        return self._model.SerializeToString()

    def _embed(self, ids: str) -> str:
        words, places, segments = (
            self._weights[f"embeddings.{name}_embeddings.weight"] for name in ("word", "position", "token_type")
        )
        ids = self._node("Squeeze", ids, np.array([0]))
        placed = self._node("Slice", places + segments[0], np.array([0]), self._node("Shape", ids))
        return self._normed_sum(self._node("Gather", words, ids), placed, "embeddings")

    def _layer(self, states: str, name: str) -> str:
        attended = self._dense(self._attend(states, f"{name}.attention.self"), f"{name}.attention.output.dense")
        states = self._normed_sum(states, attended, f"{name}.attention.output")
        wide = self._node("Gelu", self._dense(states, f"{name}.intermediate.dense"))
        return self._normed_sum(states, self._dense(wide, f"{name}.output.dense"), f"{name}.output")

    def _attend(self, states: str, name: str) -> str:
        width, heads = self._config["hidden_size"], self._config["num_attention_heads"]

        def by_head(part: str, order: list[int]) -> str:
            split = self._node("Reshape", self._dense(states, f"{name}.{part}"), np.array([0, heads, -1]))
            return self._node("Transpose", split, perm=order)

        likeness = self._node("MatMul", by_head("query", [1, 0, 2]), by_head("key", [1, 2, 0]))
        attention = self._node("Softmax", self._node("Mul", likeness, np.array((heads / width) ** 0.5)))
        mixed = self._node("MatMul", attention, by_head("value", [1, 0, 2]))
        return self._node("Reshape", self._node("Transpose", mixed, perm=[1, 0, 2]), np.array([0, width]))

    def _dense(self, states: str, name: str) -> str:
        return self._node("Gemm", states, self._weights[f"{name}.weight"], self._weights[f"{name}.bias"], transB=1)

    def _normed_sum(self, first: str, second: str, name: str) -> str:
        scale, bias = (self._weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        total = self._node("Add", first, second)
        return self._node("LayerNormalization", total, scale, bias, epsilon=self._config["layer_norm_eps"])

    def _node(self, operator: str, *inputs: str | np.ndarray, **attributes: Any) -> str:
        graph = self._model.graph
        names = [given if isinstance(given, str) else self._constant(given) for given in inputs]
        graph.node.append(helper.make_node(operator, names, [result := f"result{len(graph.node)}"], **attributes))
        return result

    def _constant(self, array: np.ndarray) -> str:
        constants = self._model.graph.initializer
        array = array.astype(np.float32 if array.dtype.kind == "f" else np.int64, copy=False)
        constants.append(numpy_helper.from_array(array, name := f"constant{len(constants)}"))
        return name
