"""Calls into Cavity, and the models that they are about. `io.cavity.python.Calls` answers them."""

import itertools
import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cavity._java import NO_MEMORY, jvm
from cavity._notices import ConvergenceError, InputError, warn, worded

_NUMBERS = itertools.count()
_collected: list[int] = []


class Model:
    """A model's file, from which any JVM can have the model. A JVM keeps it open until this is collected.

    Args:
        machine: the options that say how it runs, which no file holds.
        name: what messages call the file.
    """

    def __init__(self, file: bytes, machine: Mapping[str, Any], name: str = "the model") -> None:
        self.file, self.machine, self.name = file, machine, name
        self.number = next(_NUMBERS)

    def __del__(self, forget: Callable[[int], None] = _collected.append) -> None:
        forget(self.number)


class Reply:
    """JSON, in which anything bulky is the position of a block of bytes."""

    def __init__(self, blocks: Sequence[bytes]) -> None:
        self._blocks = blocks
        self.head: dict[str, Any] = json.loads(blocks[-1])

    def block(self, key: str) -> bytes:
        return self._blocks[int(self.head[key])]

    def json(self, key: str) -> Any:
        return json.loads(self.block(key))

    def numbers(self, key: str) -> NDArray[np.float64]:
        return np.frombuffer(self.block(key), ">f8").astype(np.float64)

    def integers(self, key: str) -> NDArray[np.intp]:
        return self.numbers(key).astype(np.intp)

    def columns(self) -> dict[str, NDArray[np.float64]]:
        """Numbers that ``cavity predict`` writes, by heading."""
        return {heading: self.numbers(f"column {heading}") for heading in self.head["columns"]}


def call(name: str, model: Model | None = None, /, **arguments: Any) -> Reply:
    """Warns of the reply's notices, and raises its error. Bytes and arrays may stand anywhere among the arguments."""
    blocks = None
    while blocks is None:
        process = jvm()
        head: dict[str, Any] = {"call": name, "forget": _to_forget()}
        process.models.difference_update(head["forget"])
        if model is not None:
            head |= {"model": model.number}
            if model.number not in process.models:
                head |= {"file": model.file, "name": model.name, "options": model.machine}
        blocks = process.ask(_encoded(head | arguments))
    reply = Reply(blocks)
    match reply.head.get("error"):
        case "input":
            raise worded(InputError, reply.head["notice"])
        case "convergence":
            raise worded(ConvergenceError, reply.head["notice"])
        case "memory":
            raise MemoryError(NO_MEMORY)
        case "other":
            raise RuntimeError(reply.head["trace"])
    if model is not None:
        process.models.add(model.number)
    warn(reply.head.get("notices", []))
    return reply


def _to_forget() -> list[int]:
    numbers: list[int] = []
    with suppress(IndexError):
        while True:
            numbers.append(_collected.pop())
    return numbers


def _encoded(head: Mapping[str, Any]) -> list[bytes]:
    blocks: list[bytes] = []

    def position(bulk: bytes | NDArray[Any]) -> int:
        blocks.append(bulk if isinstance(bulk, bytes) else bulk.astype(bulk.dtype.newbyteorder(">")).tobytes())
        return len(blocks) - 1

    text = json.dumps(head, default=position)
    return [*blocks, text.encode()]
