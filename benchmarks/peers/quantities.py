"""Numbers, grades, times and seeking beside their peers: quantities.py FOLDER [PART ...].

FOLDER has the folders numbers, grades and times, or is the first of them. Each has NAME-train.csv and
NAME-test.csv with the label y, and the peers' errors on those files in peers.csv.
"""

import subprocess
import sys
import time
import warnings

import catboost
import numpy as np
import pandas as pd

import boosting
import processes
from common import ROOT, as_typed, cavity_fit, print_header, print_row, read

sys.path.insert(0, str(ROOT / "src" / "python"))
from cavity import CavityRegressor  # noqa: E402

NUMBER = ["--target", "number"]
SPLITS = 20


def geometric_mean(values):
    return np.exp(np.log(values).mean())


def default_catboost():
    return catboost.CatBoostRegressor(thread_count=1, verbose=False, allow_writing_files=False)


def seconds(model, *data, **options):
    started = time.perf_counter()
    with warnings.catch_warnings(action="ignore"):
        model.fit(*data, **options)
    return time.perf_counter() - started


def times_in_python(train):
    rows, categories = boosting.inputs(train, train)
    peer = default_catboost()
    labels = train.iloc[:, -1]
    return seconds(CavityRegressor(n_jobs=1), train.iloc[:, :-1], labels), seconds(peer, rows, labels, cat_features=categories)


def tables(data):
    """Each table is fitted on one thread by the command, and then from Python by Cavity and CatBoost."""
    folder = data / "numbers"
    names = "RMSE over CatBoost's", "CRPS over CatBoost's", "in the 90 % interval", "held-out CRPS over the test's"
    print_header("table", *names, "the command, s", "from Python, s", f"{boosting.VERSION}, s")
    rows = []
    for peer in read(folder / "peers.csv").itertuples():
        train = folder / f"{peer.table}-train.csv"
        run = processes.cavity(str(train), "--test", str(folder / f"{peer.table}-test.csv"), *NUMBER)
        test = run.output["test"]
        errors = test["rmse"] / peer.catboost_rmse, test["crps"] / peer.catboost_crps
        honesty = test["coverage"], run.output["loo"]["crps"] / test["crps"]
        rows.append([*errors, *honesty, run.fit, *times_in_python(read(train))])
        print_row(peer.table, *(f"{figure:.3f}" for figure in rows[-1]))
    rmse, crps, coverage, held_out, command, python, theirs = np.array(rows).T
    print_header("over all tables", "measured")
    print_row(names[0], f"{geometric_mean(rmse):.3f}; lower on {sum(rmse < 1)} of {len(rmse)}; at worst {max(rmse):.2f}")
    print_row(names[1], f"{geometric_mean(crps):.3f}; lower on {sum(crps < 1)}")
    print_row(names[2], f"{coverage.mean():.1%}; from {min(coverage):.1%} to {max(coverage):.1%}")
    print_row(names[3], f"{geometric_mean(held_out):.3f}")
    for name, ours in ("from Python", sum(python)), ("by the command, each in a new JVM", sum(command)):
        print_row(f"time to fit {name}", f"{ours:.0f} s against {sum(theirs):.0f} s: {ours / sum(theirs):.2f}")


def splits(data):
    print_header("table", f"RMSE over {SPLITS} random 90/10 splits", "its standard error", f"{boosting.VERSION} on the same")
    for name in "housing", "concrete", "energy":
        whole = pd.concat([read(data / "numbers" / f"{name}-{part}.csv") for part in ("train", "test")])
        errors, theirs = [], []
        for seed in range(SPLITS):
            rows, cut = whole.sample(frac=1, random_state=seed), round(0.9 * len(whole))
            errors.append(cavity_fit(name, rows[:cut], rows[cut:], *NUMBER)["test"]["rmse"])
            peer = default_catboost().fit(rows[:cut].drop(columns="y"), rows[:cut].y)
            theirs.append(np.sqrt(np.mean((peer.predict(rows[cut:].drop(columns="y")) - rows[cut:].y) ** 2)))
        print_row(name, f"{np.mean(errors):.3f}", f"{np.std(errors, ddof=1) / np.sqrt(SPLITS):.3f}", f"{np.mean(theirs):.3f}")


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
