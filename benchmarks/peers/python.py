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
    return min(times)


x = np.random.default_rng(0).standard_normal((100_000, 20))
print_header("100,000 × 20", "predict_proba, s", "Java alone, s", "added, s")
for name, rows in ("array", x), ("frame", pd.DataFrame(x).add_prefix("c")):
    model = CavityClassifier(kernel="rbf").fit(rows[:200], field(x[:200]) > 0)
    table = model._table(rows)
    whole = seconds(lambda: model.predict_proba(rows))
    alone = seconds(lambda: model._model.predict(table))
    print_row(name, f"{whole:.2f}", f"{alone:.2f}", f"{whole - alone:.2f}")
