"""Writing files, and what a model file says of its estimator: the parameters, and any classes.

Beside the model, Python's files have a note with both as Python wrote them. Any other file has only what its fit made of them.
"""

import ast
import json
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cavity import _labels
from cavity._calls import call
from cavity._notices import InputError, raised
from cavity._tables import spell

_NAMED = {"length_scale", "variance", "bias", "noise", "flip"}
_HELD_UNLESS_AUTO = {"noise": 1, "flip": 0}


def write(path: str | os.PathLike[str], content: bytes, mode: int) -> None:
    """Whole or not at all, and with no permission that the mode lacks."""
    file = Path(os.path.realpath(path))
    is_new = False
    # Java keeps the mode of the file that it replaces, and would give a new one its own umask.
    with suppress(OSError):
        if file.is_file():
            file.chmod(file.stat().st_mode & mode)
        else:
            file.touch(mode & 0o666, exist_ok=False)
            is_new = True
    try:
        call("save", path=str(file), file=content)
    except BaseException:
        if is_new:
            file.unlink()
        raise


def noted(file: bytes, classes: NDArray[Any] | None, parameters: Mapping[str, Any]) -> bytes:
    """The file with its note. The threads belong to a machine, and are left out."""
    given = {name: value for name, value in parameters.items() if name not in ("n_jobs", "verbose")}
    note = {} if classes is None else {"classes": repr(_literal(classes)), "dtype": str(classes.dtype)}
    note["parameters"] = repr(_literal(given))
    return file.rstrip().removesuffix(b"}") + b',"python":' + json.dumps(note).encode() + b"}\n"


def _literal(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if value is None or type(value) in (bool, int, float, str):
        return value
    if isinstance(value, Mapping):
        return {_literal(key): _literal(item) for key, item in value.items()}
    if isinstance(value, Iterable) and not isinstance(value, str):
        return (tuple if isinstance(value, tuple) else list)(map(_literal, value))
    return spell(value)


def estimator_of(file: bytes, rewritten: bytes, name: str) -> tuple[NDArray[Any] | None, dict[str, Any]]:
    """The classes and parameters, from a file as it was found and as today's Cavity writes it."""
    found, model = json.loads(file), json.loads(rewritten)["model"]
    note = found.get("python")
    names = model["encoding"].get("classes")
    if note is None:
        classes = None if names is None else _labels.read_from(names)
        by_name = {} if classes is None else dict(zip(map(spell, classes), classes.tolist()))
        # Earlier releases merged unasked, and their files do not name the rule.
        merges = {"merge_values": found["model"]["encoding"].get("spelling") == "loose"}
        return classes, _parameters(model, by_name) | merges
    try:
        if names is None:
            return None, dict(ast.literal_eval(note["parameters"]))
        classes = np.array(ast.literal_eval(note["classes"]), dtype=note["dtype"])
        if set(names) <= set(_labels.names_of(classes)):
            return classes, dict(ast.literal_eval(note["parameters"]))
    except (KeyError, SyntaxError, TypeError, ValueError):
        pass
    raise raised(InputError, "damaged_file", f"The model file {name} is damaged: its note for Python is wrong. Restore it, or fit again.")


def _parameters(model: Mapping[str, Any], classes: Mapping[str, Any]) -> dict[str, Any]:
    """Those that fit this model again. What it tuned is tuned again."""
    origin, kernel, encoding, features = model["origin"], model["kernel"], model["encoding"], model["encoding"]["features"]
    decision, priors = model.get("decision", {}), model.get("class_weight", "observed")

    def by_class(numbers: Mapping[str, float]) -> dict[Any, float] | None:
        return {classes.get(name, name): number for name, number in numbers.items()} or None

    return {
        "grades": {"listed": list(map(classes.get, encoding.get("classes", []))), "by_value": True}.get(encoding.get("grading")),
        "method": "auto" if origin["method"] == "tap" else origin["method"],
        "kernel": kernel["formula"],
        "degree": next((state["degree"] for state in kernel["states"] if "polynomial" in kernel["formula"] and "degree" in state), None),
        "link": kernel["link"],
        "tune": origin["tune"],
        "basis": model.get("basis", {}).get("capacity"),
        "in_order": model["options"].get("in-order") == "true",
        "samples": int(model["options"]["samples"]) if "samples" in model["options"] else None,
        "scale": "none" if any(each["type"] == "number" and not each["standardised"] for each in features) else None,
        "categorical": [each["column"] for each in features if each["type"] == "category"] or None,
        "text": [each["column"] for each in features if each["type"] == "text"] or None,
        "exact_values": any(each.get("spelling") == "exact" for each in [encoding, *features]),
        "class_weight": by_class(priors) if isinstance(priors, dict) else None if priors == "observed" else priors,
        "positive": classes.get(decision.get("positive"), decision.get("positive")),
        "cost": by_class(decision.get("costs", {})),
        "threshold": decision.get("threshold"),
        "tolerance": origin["tolerance"],
        "max_iterations": origin["max_iterations"],
        "random_state": int(origin["seed"]),
    } | _held([each for each in kernel["hyperparameters"] if each["kind"] != "detail"], has_classes=bool(classes))


def _held(hyperparameters: list[dict[str, Any]], *, has_classes: bool) -> dict[str, Any]:
    """The likelihood of classes holds its values unless asked, and any other tunes them."""
    usual = _HELD_UNLESS_AUTO if has_classes else {}
    found: dict[str, Any] = {"ard": any(each["name"] == "length_scale" and "column" in each for each in hyperparameters)}
    others: dict[str, Any] = {}
    for name in dict.fromkeys(each["name"] for each in hyperparameters):
        alike = [each for each in hyperparameters if each["name"] == name]
        values = [each["value"] if each["status"] == "fixed" else "auto" for each in alike]
        if name not in _NAMED:
            others |= {name: values[0]} if values[0] != "auto" or (has_classes and alike[0]["kind"] == "of_likelihood") else {}
        elif len(set(values)) == 1:
            found[name] = None if values[0] == usual.get(name, "auto") else values[0]
        elif "column" in alike[0]:
            found[name] = {each["column"]: value for each, value in zip(alike, values) if value != "auto"}
        else:
            by_term = {each["term"]: value for each, value in zip(alike, values)}
            found[name] = [by_term.get(term, "auto") for term in range(max(by_term) + 1)]
    return found | {"parameters": others or None}
