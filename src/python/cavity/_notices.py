"""What Cavity's notices become: warnings and errors that name Python's parameters."""

import inspect
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

_MARK = re.compile(r"\{\{|\{(#|[a-z][a-z-]*)(?: ([^{}]+))?}")
_MOST_LISTED = 5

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
    """Something that a fit or a prediction assumed, left out or doubts.

    `code` is the notice's. One warning stands for all of a call's notices of that code, and `messages` has each.
    """

    code = ""
    messages: tuple[str, ...] = ()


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
    """One warning for each code, as from the line that called the estimator."""
    by_code: dict[str, list[Mapping[str, Any]]] = {}
    for notice in notices:
        by_code.setdefault(notice["code"], []).append(notice)
    for alike in by_code.values():
        level = 1
        for module in callers():
            if not module.startswith("cavity."):
                break
            level += 1
        warnings.warn(_gathered(alike), stacklevel=level)


def _gathered(alike: Sequence[Mapping[str, Any]]) -> CavityWarning:
    """It lists the first few, and names the columns of the rest."""
    columns = {str(worded(CavityWarning, notice)): notice["place"][2] for notice in alike}
    messages = tuple(columns)
    lines = list(messages if len(messages) <= _MOST_LISTED + 1 else messages[:_MOST_LISTED])
    if rest := messages[len(lines) :]:
        named = ", ".join(dict.fromkeys(f'"{columns[message]}"' for message in rest if columns[message]))
        lines.append(f"And {len(rest)} more{named and ', about ' + named}. The warning's messages has them all.")
    text = lines[0] if len(lines) == 1 else "\n  ".join([f"{len(messages)} warnings of one kind:", *lines])
    warning = raised(CavityWarning, alike[0]["code"], text)
    warning.messages = messages
    return warning
