"""Results that have a page: their figures as frames, beside the report that the command line would write."""

import html
import os
from dataclasses import dataclass
from typing import Any

import pandas as pd

from cavity import _files

# With an empty sandbox, the frame runs no script, and shares no styles and no origin with the notebook.
_FRAME = (
    '<iframe sandbox="" title="Cavity report" srcdoc="{}"'
    ' style="box-sizing: border-box; width: 100%; height: 40rem; border: 1px solid #ccc; resize: vertical"></iframe>'
)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Report:
    """It shows as its page in a notebook, and as its text elsewhere.

    Attributes:
        table: the main figures.
        summary: all that the command prints with ``--json``.
        html: one document, which opens offline.
    """

    table: pd.DataFrame
    summary: dict[str, Any]
    html: str
    text: str
    _mode: int = 0o777

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the HTML. That of a loaded model is no more readable than the model's file."""
        _files.write(path, self.html.encode(), self._mode)

    def __repr__(self) -> str:
        return self.text.rstrip()

    def _repr_html_(self) -> str:
        return _FRAME.format(html.escape(self.html))


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Evaluation(Report):
    """A cross-validation. ``table`` has a line for each metric.

    Attributes:
        held_out: each row as predicted without its label, under its table's index.
    """

    held_out: pd.DataFrame


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Score(Report):
    """A fitted model's test on new rows. ``table`` has a line for each metric.

    Attributes:
        held_out: the prediction of each row that was tested, under its table's index.
    """

    held_out: pd.DataFrame

    @property
    def drift(self) -> pd.DataFrame:
        """The columns that have left their training range or distribution, the furthest first. It is empty if none has."""
        return pd.DataFrame(self.summary["drift"], columns=["column", "distance", "outside", "training", "now"]).set_index("column")
