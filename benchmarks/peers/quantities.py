"""Numbers, grades, times and seeking beside their peers: quantities.py FOLDER [PART ...].

FOLDER has the folders numbers, grades and times, or is the first of them. Each has NAME-train.csv and
NAME-test.csv with the label y, and the peers' errors on those files in peers.csv.
"""

import subprocess
import sys
import time

import catboost
import numpy as np
import pandas as pd

import boosting
import processes
from common import ROOT, as_typed, cavity_fit, print_header, print_row, read

NUMBER = ["--target", "number"]
SPLITS = 20


def geometric_mean(values):
    return np.exp(np.log(values).mean())


def catboost_seconds(train):
    rows, categories = boosting.inputs(train, train)
    model = catboost.CatBoostRegressor(thread_count=1, verbose=False, allow_writing_files=False)
    started = time.perf_counter()
    model.fit(rows, train.iloc[:, -1], cat_features=categories)
    return time.perf_counter() - started


def tables(data):
    """Each fit is a new process with one thread, and CatBoost is timed straight after it."""
    folder = data / "numbers"
    names = "RMSE over CatBoost's", "CRPS over CatBoost's", "in the 90 % interval", "held-out CRPS over the test's"
    print_header("table", *names, "Cavity, s", f"{boosting.VERSION}, s")
    rows = []
    for peer in read(folder / "peers.csv").itertuples():
        train = folder / f"{peer.table}-train.csv"
        run = processes.cavity(str(train), "--test", str(folder / f"{peer.table}-test.csv"), *NUMBER)
        test = run.output["test"]
        errors = test["rmse"] / peer.catboost_rmse, test["crps"] / peer.catboost_crps
        honesty = test["coverage"], run.output["loo"]["crps"] / test["crps"]
        rows.append([*errors, *honesty, run.fit, catboost_seconds(read(train))])
        print_row(peer.table, *(f"{figure:.3f}" for figure in rows[-1]))
    rmse, crps, coverage, held_out, ours, theirs = np.array(rows).T
    print_header("over all tables", "measured")
    print_row(names[0], f"{geometric_mean(rmse):.3f}; lower on {sum(rmse < 1)} of {len(rmse)}; at worst {max(rmse):.2f}")
    print_row(names[1], f"{geometric_mean(crps):.3f}; lower on {sum(crps < 1)}")
    print_row(names[2], f"{coverage.mean():.1%}; from {min(coverage):.1%} to {max(coverage):.1%}")
    print_row(names[3], f"{geometric_mean(held_out):.3f}")
    print_row("time to fit", f"{sum(ours):.0f} s against {sum(theirs):.0f} s: {sum(ours) / sum(theirs):.2f}")


def splits(data):
    print_header("table", f"RMSE over {SPLITS} random 90/10 splits", "its standard error")
    for name in "housing", "concrete", "energy":
        whole = pd.concat([read(data / "numbers" / f"{name}-{part}.csv") for part in ("train", "test")])
        errors = []
        for seed in range(SPLITS):
            rows, cut = whole.sample(frac=1, random_state=seed), round(0.9 * len(whole))
            errors.append(cavity_fit(name, rows[:cut], rows[cut:], *NUMBER)["test"]["rmse"])
        print_row(name, f"{np.mean(errors):.3f}", f"{np.std(errors, ddof=1) / np.sqrt(SPLITS):.3f}")


def in_java(name, folder):
    def part(data):
        print(flush=True)
        subprocess.run([ROOT / "benchmarks" / "java", name, data / folder], check=True)

    return part


PARTS = {
    "tables": tables,
    "splits": splits,
    "grades": in_java("Grades", "grades"),
    "times": in_java("Times", "times"),
    "seeking": in_java("Seeking", "numbers"),
}


def main(folder=None, *parts):
    if folder is None or not set(parts) <= set(PARTS):
        raise SystemExit(f"usage: benchmarks/run numbers FOLDER [{' | '.join(PARTS)} ...]")
    given = as_typed(folder).resolve()
    data = given.parent if given.name == "numbers" else given
    if not (data / "numbers" / "peers.csv").is_file():
        raise SystemExit(f"error: {folder} has no numbers/peers.csv.")
    for part in parts or PARTS:
        PARTS[part](data)


if __name__ == "__main__":
    main(*sys.argv[1:])
