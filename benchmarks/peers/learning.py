"""Online learning and queries: what they cost in accuracy, time and memory."""

import json
import subprocess
import sys

import processes
from common import CAVITY, RBF, ROOT, cavity_fit, generated, load, print_header, print_row, save

SPAM = load("spam").sample(frac=1, random_state=0)
TRAIN, TEST = SPAM[:4000], SPAM[4000:]


def queries():
    print_header("spam, ten seeds", "150 queried", "150 random", "450 random")
    curve = [CAVITY, "learning-curve", save(SPAM, "spam"), "--batch", "1", "--json"]
    for name, options in [("tuned", RBF), ("ℓ² = 57, s = 4", ["--tune", "none", "--variance", "4"])]:
        rows = []
        for strategy, labels in [("query", "150"), ("random", "150,450")]:
            printed = subprocess.check_output([*curve, "--strategies", strategy, "--labels", labels, *options])
            rows += json.loads(printed)["rows"]
        print_row(name, *(f"{100 * row['error_rate']:.2f} ± {100 * row['standard_error']:.2f} %" for row in rows))


def accuracy():
    print_header("spam, 4,000 rows", "test error", "test log loss", "fit, s")
    for options in [["--method", "tap"], ["--method", "online", "--basis", "300"]]:
        fit = cavity_fit("spam", TRAIN, TEST, "--timings", *RBF, *options)
        test = fit["test"]
        print_row(" ".join(options), f"{100 * test['error_rate']:.2f} %", f"{test['log_loss']:.3f}", f"{fit['seconds']['fit']:.1f}")


def stream():
    print_header("rows × 20", "seconds", "µs a row", "peak MB", "running error")
    for rows in [100_000, 300_000, 1_000_000]:
        run = processes.cavity(generated(rows), "--method", "online", *RBF, threads=2)
        error = run.output["running"]["error_rate"]
        print_row(f"{rows:,}", f"{run.wall:.1f}", f"{1e6 * run.wall / rows:.0f}", f"{run.megabytes:.0f}", f"{100 * error:.1f} %")


def round_trip():
    subprocess.run([ROOT / "benchmarks" / "java", "QueryRound"], check=True)


for part in [queries, accuracy, stream, round_trip]:
    if len(sys.argv) == 1 or part.__name__ in sys.argv:
        part()
