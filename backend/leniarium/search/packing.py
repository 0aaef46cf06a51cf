"""Records as bytes: JSON and arrays in one safetensors file."""

import json
from typing import Any, TypeVar

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from leniarium.search.individual import Record

R = TypeVar("R", bound=Record)


def pack(record: Record) -> bytes:
    arrays: dict[str, NDArray[Any]] = {}

    def set_aside(array: NDArray[Any]) -> dict[str, str]:
        name = str(len(arrays))
        arrays[name] = np.require(array, requirements="C")
        return {"$array": name}

    text = json.dumps(record.model_dump(), default=set_aside).encode()
    return safetensors.numpy.save({**arrays, "record": np.frombuffer(text, np.uint8)})


def unpack(kind: type[R], data: bytes) -> R:
    arrays = safetensors.numpy.load(data)
    tree = json.loads(
        arrays["record"].tobytes(),
        object_hook=lambda node: arrays[node["$array"]] if "$array" in node else node,
    )
    return kind.model_validate(tree)
