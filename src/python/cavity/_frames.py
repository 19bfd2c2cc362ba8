"""Any frame or array as a pandas frame, so that all are read and checked in one way."""

from typing import Any

import narwhals.stable.v2 as nw
import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse
from sklearn.utils.validation import check_array

from cavity._notices import InputError, raised

_MOST_SPARSE_CELLS = 200_000_000


def rows_of(X: Any, source: str) -> pd.DataFrame | NDArray[np.floating[Any]]:
    """An array of nothing but numbers stays one."""
    if not isinstance(X, pd.DataFrame):
        X = frame_of(X, source)
    if isinstance(X, pd.DataFrame) and X.shape[1] > 0:
        return X
    if sparse.issparse(X):
        if np.prod(X.shape, dtype=float) > _MOST_SPARSE_CELLS:
            text = f"{source} has the shape {X.shape}, and a sparse matrix is read as a dense one of at most {_MOST_SPARSE_CELLS:,} cells."
            raise raised(InputError, "past_limit", text + " Give fewer rows at a time, or fewer columns, as TruncatedSVD does.")
        X = X.toarray()
    array = np.asarray(X)
    if array.dtype.kind in "OSUTmM" and array.ndim == 2 and array.size > 0:
        # NumPy would make words of the numbers and gaps in a list that has words.
        return pd.DataFrame(np.asarray(X, dtype=object) if array.dtype.kind in "SUT" else array)
    numbers: NDArray[np.floating[Any]] = check_array(array, dtype=[np.float64, np.float32], ensure_all_finite="allow-nan")
    return numbers


def vector_of(values: Any) -> Any:
    """Another library's series as pandas'. Anything else stays as it is."""
    series = values if isinstance(values, pd.Series) else nw.from_native(values, series_only=True, pass_through=True)
    return _series(series) if isinstance(series, nw.Series) else values


def frame_of(X: Any, source: str) -> Any:
    """What is no frame stays as it is."""
    if isinstance(X, np.ndarray):
        return pd.DataFrame(X) if X.dtype.names or (np.ma.isMaskedArray(X) and X.ndim == 2) else X
    frame = nw.from_native(X, pass_through=True)
    if isinstance(frame, nw.LazyFrame):
        raise InputError(f"{source} is a lazy frame, whose rows have no fixed order yet. Collect it first, as with {source}.collect().")
    if not isinstance(frame, nw.DataFrame) and hasattr(X, "__arrow_c_stream__") and hasattr(X, "schema"):
        frame = nw.from_arrow(X, backend="pyarrow")
    if not isinstance(frame, nw.DataFrame):
        return X
    if frame.implementation.is_pyarrow():
        return frame.to_native().to_pandas(integer_object_nulls=True)  # which knows an index from an input
    return pd.DataFrame({name: _series(frame[name]) for name in frame.columns})


def _series(column: nw.Series[Any]) -> "pd.Series[Any]":
    """Needs no pyarrow, as polars' own conversion does."""
    dtype = column.dtype
    if isinstance(dtype, nw.Datetime) and dtype.time_zone is not None:
        return pd.Series(pd.to_datetime(column.to_numpy(), utc=True)).dt.tz_convert(dtype.time_zone)
    if dtype.is_float() or (dtype == nw.Int64 and column.null_count() == 0) or isinstance(dtype, nw.Datetime | nw.Duration):
        return pd.Series(column.to_numpy())
    values = pd.Series(column.to_list(), dtype=object)
    return values.astype("category") if isinstance(dtype, nw.Categorical | nw.Enum) else values
