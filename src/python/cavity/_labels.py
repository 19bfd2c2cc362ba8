"""Python's labels as classes or numbers, and the names that their classes have in Cavity."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import column_or_1d

from cavity._frames import vector_of
from cavity._notices import InputError, raised
from cavity._tables import is_single, spell

_OUTER_SPACE = re.compile(r"\A[\s\0- \ufeff\u200b]+|[\s\0- \ufeff\u200b]+\Z")


def classes_of(y: Any, *, are_grades: bool = False, source: str = "y") -> tuple[NDArray[Any], NDArray[np.intp]]:
    """``np.unique(y)``, and each row's position in it. Only grades may have fractions."""
    labels = column_or_1d(np.asarray(y), warn=True)
    if pd.isna(np.asarray(y, dtype=object)).any():
        raise InputError(f"{source} contains NaN. Leave out the rows that have no label.")
    if not are_grades:
        check_classification_targets(labels)
    return np.unique(labels, return_inverse=True)


def order_of(y: Any) -> list[Any] | None:
    """The values of an ordered category of pandas or Arrow, if it has more than two. polars' Enum need not mean an order."""
    if isinstance(y, pd.DataFrame) and y.shape[1] == 1:
        y = y.iloc[:, 0]
    if getattr(getattr(y, "type", None), "ordered", False):
        y = y.to_pandas()
    dtype = getattr(y, "dtype", None)
    return dtype.categories.tolist() if isinstance(dtype, pd.CategoricalDtype) and dtype.ordered and len(dtype.categories) > 2 else None


def with_grades(classes: NDArray[Any], grades: Sequence[Any]) -> NDArray[Any]:
    """The classes, which must be among the grades, with any grades that no row has."""
    present = classes.tolist()
    for label in present:
        if label not in grades:
            text = f"y has {label!r}, which is not among the grades {list(grades)}."
            if isinstance(label, int) and not isinstance(grades[0], int):
                text += " Tools such as cross_val_predict number the labels themselves. Give them y as numbers in order, with grades=True."
            raise raised(InputError, "unknown_class", text)
    absent = [grade for grade in grades if grade not in present]
    return np.union1d(classes, np.array(absent, dtype=object if classes.dtype == object else None)) if absent else classes


def numbers_of(y: Any, source: str) -> NDArray[np.floating[Any]]:
    """Finite ones. Booleans are 0 and 1, durations are days, and a text is the number that it spells."""
    y = vector_of(y)
    cells = column_or_1d(np.ma.filled(y.astype(object), np.nan) if np.ma.isMaskedArray(y) else np.asarray(y), warn=True)
    if cells.dtype.kind == "M":
        raise raised(InputError, "bad_cell", f"{source} holds dates. Subtract a start from them; durations count in days.")
    if cells.dtype.kind == "m":
        cells = cells / np.timedelta64(1, "D")
    if cells.dtype.kind not in "biuf":
        cells = np.array([_number(cell, f"{source}, row {row + 1}") for row, cell in enumerate(cells.tolist())])
    values: NDArray[np.floating[Any]] = cells.astype(np.float32 if is_single(getattr(y, "dtype", None)) else np.float64)
    for row in np.flatnonzero(~np.isfinite(values))[:1]:
        problem = "NaN, first in row {}. Leave out the rows that have no label" if np.isnan(values[row]) else "infinity, first in row {}"
        raise raised(InputError, "bad_cell", f"{source} contains {problem.format(row + 1)}.")
    return values


def _number(cell: Any, place: str) -> float:
    try:
        return np.nan if cell is None or cell is pd.NA else float(cell)
    except (OverflowError, TypeError, ValueError):
        raise raised(InputError, "bad_cell", f"{place}: {cell!r} is not a number. Classes and grades need CavityClassifier.") from None


def names_of(classes: NDArray[Any]) -> list[str]:
    """A name has no outer spaces, as a cell has none. It is put in quotes where it would then be blank or another's."""
    texts = [spell(each).encode(errors="backslashreplace").decode() for each in classes]
    trimmed = [_OUTER_SPACE.sub("", text) for text in texts]
    taken = Counter(["", *trimmed])
    names = []
    for text, name in zip(texts, trimmed):
        if not name or (name != text and taken[name] > 1):
            name = json.dumps(text, ensure_ascii=False)
            while taken[name]:
                name = json.dumps(name, ensure_ascii=False)
            taken[name] += 1
        names.append(name)
    return names


def read_from(names: Sequence[str]) -> NDArray[Any]:
    """The classes of a model that Python did not fit: whole numbers or booleans if all read so, and otherwise texts."""
    if set(names) == {"False", "True"}:
        return np.array([False, True])
    if all(name.removeprefix("-").isdecimal() and str(int(name)) == name for name in names):
        return np.unique([int(name) for name in names])
    return np.unique(np.array(names, dtype=object))
