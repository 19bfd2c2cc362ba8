"""Arrays and frames as Cavity's tables."""

from collections.abc import Collection, Sequence
from typing import Any

import jpype
import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api import types

from cavity._java import InputError, Java, java


def spell(value: object) -> str:
    """A cell or a class as the command line would read it from a file."""
    if isinstance(value, float | np.floating) and float(value).is_integer():
        return str(int(value))
    return value.isoformat() if isinstance(value, pd.Timestamp) else str(value)


def positions(count: int) -> list[str]:
    """The names of columns that have none."""
    return [f"x{c + 1}" for c in range(count)]


class Table:
    """The columns of X, and any that play a role beside them."""

    def __init__(
        self, source: str, X: pd.DataFrame | NDArray[np.float64], names: Sequence[str] | None, categories: Collection[str] = ()
    ) -> None:
        """Without names, the columns match by position. Numbers in a frame's columns of categories keep their digits."""
        builder = java("table.TableBuilder")
        self._source = source
        self._builder = builder.unnamed(source, len(X)) if names is None else builder(source, len(X))
        self.names = positions(X.shape[1]) if names is None else list(names)
        for c, name in enumerate(self.names):
            if isinstance(X, pd.DataFrame):
                self._add(name, X.iloc[:, c], name in categories)
            else:
                self._numbers(name, X[:, c])

    def _add(self, name: str, column: "pd.Series[Any]", keeps_digits: bool) -> None:
        if types.is_complex_dtype(column):
            raise ValueError(f'Complex data not supported: {self._source}, column "{name}".')
        if column.dtype.kind == "m":
            self._numbers(name, column.astype("timedelta64[us]").to_numpy() / np.timedelta64(1, "D"))
        elif types.is_numeric_dtype(column) and not types.is_bool_dtype(column) and not keeps_digits:
            self._numbers(name, column.to_numpy(float, na_value=np.nan))
        else:
            try:
                codes, values = pd.factorize(column)
            except TypeError as error:
                raise InputError(f'{self._source}, column "{name}" is nested ({error}). Flatten it, or drop it.') from None
            cells = _decoded(codes, [spell(value) for value in (np.asarray(values) if column.dtype.kind == "f" else values)])
            (self._builder.texts if isinstance(column.dtype, pd.CategoricalDtype) else self._builder.cells)(name, cells)

    def _numbers(self, name: str, values: NDArray[Any]) -> None:
        self._builder.numbers(name, jpype.JDouble[:](np.ascontiguousarray(values, dtype=np.float64)))

    def _free(self, name: str) -> str:
        while name.casefold() in map(str.casefold, self.names):
            name += "_"
        self.names.append(name)
        return name

    def add_numbers(self, name: str, values: NDArray[Any]) -> str:
        """Returns the name that the column got."""
        name = self._free(name)
        self._numbers(name, values)
        return name

    def add_texts(self, name: str, codes: NDArray[Any], values: Sequence[str]) -> str:
        """Returns the name that the column got."""
        name = self._free(name)
        self._builder.texts(name, _decoded(codes, values))
        return name

    def build(self) -> Java:
        return self._builder.build()


def _decoded(codes: NDArray[Any], values: Sequence[str]) -> Java:
    return java("python.Bridge").decoded(jpype.JInt[:](np.ascontiguousarray(codes, dtype=np.int32)), jpype.JString[:](list(values)))
