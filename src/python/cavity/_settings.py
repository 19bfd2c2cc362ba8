"""An estimator's parameters as Cavity's trainer."""

from collections.abc import Mapping
from numbers import Integral
from typing import Any

import numpy as np
from sklearn.utils import check_random_state

from cavity._java import Java, java, strings
from cavity._tables import spell

_OWN_WAY = {"categorical", "n_jobs", "parameters", "random_state"}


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
    options["threads"] = None if jobs == -1 else jobs
    options["parameter"] = parameters["parameters"] or None
    made = java("model.Trainer").defaults()
    for name, value in options.items():
        # A switch that is off, and the method auto, are as good as not given.
        if value is not None and value is not False and not (name == "method" and value == "auto"):
            made = java("python.Bridge").set(made, name, _text(value))
    if parameters["categorical"] is not None:
        given = parameters["categorical"]
        columns = [given] if isinstance(given, str | Integral) else given
        made = made.schema(made.schema().categorical(strings(f"x{int(c) + 1}" if isinstance(c, Integral) else c for c in columns)))
    return made
