"""An estimator's parameters as Cavity's options."""

import os
from collections.abc import Mapping, Sequence
from numbers import Integral
from typing import Any

import numpy as np
from sklearn.utils import check_random_state

from cavity._notices import InputError, raised
from cavity._tables import spell

_OWN_WAY = {"categorical", "group", "numeric", "n_jobs", "parameters", "random_state", "text", "verbose"}
_AS_NOT_GIVEN = {"method": "auto"} | dict.fromkeys(("ard", "exact-values", "merge-values", "drop-repeats", "in-order"), "False")


def options(parameters: Mapping[str, Any]) -> dict[str, Any]:
    """What is None is left to Cavity."""
    given = {name.replace("_", "-"): value for name, value in parameters.items() if name not in _OWN_WAY}
    return _texts(given | {"seed": seed(parameters["random_state"]), "parameter": parameters["parameters"]}) | machine(parameters)


def machine(parameters: Mapping[str, Any]) -> dict[str, str]:
    """Those that change how fast a model answers, and not its answers."""
    jobs = parameters["n_jobs"]
    if isinstance(jobs, int) and jobs < -1:
        jobs = max(1, (os.cpu_count() or 1) + 1 + jobs)
    return _texts({"threads": None if jobs == -1 else jobs, "backend": parameters["backend"]})


def seed(random_state: Any) -> Any:
    is_plain = random_state is None or isinstance(random_state, Integral)
    return random_state if is_plain else check_random_state(random_state).randint(2**31 - 1)


def _texts(given: Mapping[str, object]) -> dict[str, str]:
    return {name: text for name, value in given.items() if value is not None and (text := _text(value)) != _AS_NOT_GIVEN.get(name, "")}


def _text(value: object) -> str:
    if isinstance(value, Mapping):
        return ",".join(f"{spell(key)}={_text(item)}" for key, item in value.items())
    if isinstance(value, list | tuple | np.ndarray):
        return ",".join(_text(item) for item in value)
    return spell(value)


def columns_named(parameter: str, given: Any, names: Sequence[str]) -> list[str]:
    """From names, positions or a mask."""
    columns: list[Any] = [] if given is None else [given] if np.isscalar(given) else list(given)
    is_flag = [isinstance(column, bool | np.bool_) for column in columns]
    if any(is_flag):
        if not all(is_flag) or len(columns) != len(names):
            raise raised(InputError, "bad_value", f"As a mask, {parameter} needs True or False for each of the {len(names)} columns.")
        return [name for name, flag in zip(names, columns) if flag]
    for column in columns:
        if not isinstance(column, str) and not (isinstance(column, Integral) and -len(names) <= int(column) < len(names)):
            text = f"{parameter} has {column}, which is neither a name nor a position from 0 to {len(names) - 1}."
            raise raised(InputError, "no_such_column", text)
    return [str(column) if isinstance(column, str) else names[column] for column in columns]
