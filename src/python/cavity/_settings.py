"""An estimator's parameters as Cavity's trainer."""

import os
from collections.abc import Mapping, Sequence
from numbers import Integral
from typing import Any

import numpy as np
from sklearn.utils import check_random_state

from cavity._java import Java, java
from cavity._tables import spell

_OWN_WAY = {"categorical", "n_jobs", "parameters", "random_state"}
_AS_NOT_GIVEN = {"method": "auto", "ard": "False", "exact-values": "False", "drop-repeats": "False"}


def _text(value: object) -> str:
    if isinstance(value, Mapping):
        return ",".join(f"{spell(key)}={_text(item)}" for key, item in value.items())
    if isinstance(value, list | tuple | np.ndarray):
        return ",".join(_text(item) for item in value)
    return spell(value)


def trainer(parameters: Mapping[str, Any]) -> Java:
    """What is None is left to Cavity."""
    options = {name.replace("_", "-"): value for name, value in parameters.items() if name not in _OWN_WAY}
    seed, jobs = parameters["random_state"], parameters["n_jobs"]
    options["seed"] = seed if seed is None or isinstance(seed, Integral) else check_random_state(seed).randint(2**31 - 1)
    if isinstance(jobs, int) and jobs < -1:
        jobs = max(1, (os.cpu_count() or 1) + 1 + jobs)
    options["threads"] = None if jobs == -1 else jobs
    options["parameter"] = parameters["parameters"]
    made = java("model.Trainer").defaults()
    for name, value in options.items():
        if value is not None and (text := _text(value)) != _AS_NOT_GIVEN.get(name, ""):
            made = java("python.Bridge").set(made, name, text)
    return made


def categorical(given: str | int | Sequence[str | int] | None, names: Sequence[str]) -> list[str]:
    """The columns by name. A position past the last is left for Cavity to refuse."""
    columns = [] if given is None else [given] if isinstance(given, str | int | np.integer) else given
    return [c if isinstance(c, str) else names[c] if c < len(names) else str(c) for c in columns]
