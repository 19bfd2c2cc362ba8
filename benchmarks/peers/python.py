"""What passing numbers from Python adds to the work that Java does with them."""

import sys
import time

import numpy as np
import pandas as pd

from common import ROOT, field, print_header, print_row

sys.path.insert(0, str(ROOT / "src" / "python"))
from cavity import CavityClassifier  # noqa: E402


def seconds(work):
    times = []
    for _ in range(5):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return float(np.median(times))


x = np.random.default_rng(0).standard_normal((100_000, 20))
print_header("100,000 × 20", "passing in and out, s", "the check for drift, s", "predict_proba in all, s", "share of passing")
for name, rows in ("array", x), ("frame", pd.DataFrame(x).add_prefix("c")):
    model = CavityClassifier(kernel="rbf").fit(rows[:200], field(x[:200]) > 0)
    whole = seconds(lambda: model.predict_proba(rows))
    table = model._table(rows)
    predictions = model._model.predict(table)
    passing = seconds(lambda: (model._table(rows), model._log_probabilities(predictions)))
    drift = seconds(lambda: model._model.drift(table))
    print_row(name, f"{passing:.3f}", f"{drift:.3f}", f"{whole:.2f}", f"{passing / whole:.0%}")
