"""What Cavity's notices become: warnings and errors that name Python's parameters."""

import inspect
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar

_MARK = re.compile(r"\{\{|\{(#|[a-z][a-z-]*)(?: ([^{}]+))?}")

# What stands for each option of the command line that has no parameter of its own name.
_SPELLINGS = {
    "label": "y",
    "weight": "sample_weight",
    "group": "groups",
    "seed": "random_state",
    "threads": "n_jobs",
    "parameter": "parameters",
    "test": "X_test",
    "interval": "level",
    "above": "values",
    "at": "times",
    "event": "the event field of y",
    "novelty": "novelty()",
    "missing": "read_csv(na_values)",
    "out": "and save",
    "ignore": "X.drop",
    "id": "X.set_index",
    "decimal": "pandas.to_numeric",
    "date-order": "pandas.to_datetime",
}


class CavityWarning(UserWarning):
    """Something that a fit or a prediction assumed, left out or doubts. `code` is the notice's."""

    code = ""


class InputError(ValueError):
    """Bad data or parameters. `code` is the notice's."""

    code = ""


class ConvergenceError(ValueError):
    """The equations were not solved, so there is no model. `code` is the notice's."""

    code = ""


_Raised = TypeVar("_Raised", CavityWarning, InputError, ConvergenceError)


def raised(kind: type[_Raised], code: str, text: str) -> _Raised:
    made = kind(text)
    made.code = code
    return made


def worded(kind: type[_Raised], notice: Mapping[str, Any]) -> _Raised:
    """From a notice in the form that model files keep, whose wording marks each setting and count."""

    def fill(mark: re.Match[str]) -> str:
        setting, value = mark.groups()
        if setting is None:
            return "{"
        if setting == "#":
            return str(notice["count"]) + ("" if value is None else f" {value}{'' if notice['count'] == 1 else 's'}")
        name = "group" if (setting, value) == ("group", "none") else _SPELLINGS.get(setting, setting.replace("-", "_"))
        return name if value is None else f"{name}={value if re.fullmatch(r'[-+.0-9e]+', value) else repr(value)}"

    return raised(kind, notice["code"], _MARK.sub(fill, notice["wording"]))


def callers() -> Iterator[str]:
    """The modules on the stack, from the function that asks outwards."""
    frame = inspect.currentframe()
    while frame is not None and (frame := frame.f_back) is not None:
        yield str(frame.f_globals.get("__name__"))


def warn(notices: Iterable[Mapping[str, Any]]) -> None:
    """As from the line that called the estimator."""
    for notice in notices:
        level = 1
        for module in callers():
            if not module.startswith("cavity."):
                break
            level += 1
        warnings.warn(worded(CavityWarning, notice), stacklevel=level)
