"""How long a prediction takes from Python, with the passing of its numbers to Java and back."""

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
print_header("rows × 20", "predict_proba, s")
for name, rows in ("array", x), ("frame", pd.DataFrame(x).add_prefix("c")), ("array of float32", x.astype(np.float32)):
    model = CavityClassifier(kernel="rbf").fit(rows[:200], field(x[:200]) > 0)
    print_row(f"100,000, {name}", f"{seconds(lambda: model.predict_proba(rows)):.2f}")
    print_row(f"1, {name}", f"{seconds(lambda: model.predict_proba(rows[:1])):.4f}")
