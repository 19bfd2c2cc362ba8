"""Using a fitted model from Python, beside CatBoost, on one thread each: scoring.py FOLDER [PART ...].

The folder has magic-train.csv and magic-test.csv.
"""

import sys
import timeit
import warnings
from functools import partial

import catboost
import numpy as np
import pandas as pd

from boosting import VERSION
from common import ROOT, as_typed, field, print_header, print_row, read

sys.path.insert(0, str(ROOT / "src" / "python"))
from cavity import CavityClassifier, CavityRegressor  # noqa: E402

PEER = {"thread_count": 1, "verbose": False, "allow_writing_files": False}


def seconds(*jobs, repeats):
    """The median of each, after as many runs to warm up. Each has its runs in a row, and so its model in the cache."""
    return [np.median(timeit.repeat(job, number=1, repeat=2 * repeats)[repeats:]) for job in jobs]


def magic(rows, seed):
    table = read(as_typed(sys.argv[1]) / ("magic-test.csv" if seed else "magic-train.csv"))
    table = table.sample(rows, replace=rows > len(table), random_state=seed, ignore_index=True)
    return table.iloc[:, :-1], table.iloc[:, -1]


def worded(rows, seed):
    """Twelve words a row, of which the first tells the class."""
    random = np.random.default_rng(seed)
    words = random.zipf(1.3, (rows, 12)) % 2000
    table = pd.DataFrame({"note": [" ".join(f"w{word}x" for word in row) for row in words], "x": random.standard_normal(rows)})
    return table, (words[:, 0] == 1) ^ (table.x > 1)


def beside(name, ours, theirs, rows):
    for size, repeats in (len(rows), 3), (1, 1000):
        some = rows[:size]
        own, peer = seconds(partial(ours, some), partial(theirs, some, thread_count=1), repeats=repeats)
        print_row(f"{name}, {size:,}", f"{1000 * own:.2f}", f"{1000 * peer:.2f}", f"{own / peer:.1f}")


def predicting():
    print_header("from 2,000 rows; rows predicted", "Cavity, ms", "CatBoost, ms", "ratio")
    (x, y), (new, _) = magic(2000, 0), magic(20_000, 1)
    ours = CavityClassifier(n_jobs=1).fit(x, y)
    beside("two classes", ours.predict_proba, catboost.CatBoostClassifier(**PEER).fit(x, y).predict_proba, new)
    x, y, new = x.iloc[:, 1:], x.iloc[:, 0], new.iloc[:, 1:]
    ours = CavityRegressor(n_jobs=1).fit(x, y)
    beside("a number", ours.predict, catboost.CatBoostRegressor(**PEER).fit(x, y).predict, new)
    (x, y), (new, _) = worded(2000, 0), worded(20_000, 1)
    ours, theirs = CavityClassifier(n_jobs=1, text=["note"]), catboost.CatBoostClassifier(text_features=["note"], iterations=100, **PEER)
    beside("a text", ours.fit(x, y).predict_proba, theirs.fit(x, y).predict_proba, new)


def explaining():
    print_header("training", "effects, s", "explaining one row, s", "CatBoost's Shapley values, s")
    for rows, columns in (60, 50), (60, 200), (60, 500), (60, 5000), (1000, 20):
        x = pd.DataFrame(np.random.default_rng(0).standard_normal((rows + 1, columns))).add_prefix("x")
        y = field(x.to_numpy())[1:] > 0
        ours, theirs = CavityClassifier(n_jobs=1).fit(x[1:], y), catboost.CatBoostClassifier(iterations=100, **PEER).fit(x[1:], y)
        reasons = partial(theirs.get_feature_importance, catboost.Pool(x[:1]), "ShapValues", thread_count=1)
        found = seconds(ours.effects, partial(ours.explain, x[:1]), reasons, repeats=3 if columns <= 200 else 1)
        print_row(f"{rows:,} × {columns:,}", *(f"{each:.3f}" for each in found))


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    print(f"One thread each; {VERSION}.")
    for part in predicting, explaining:
        if len(sys.argv) == 2 or part.__name__ in sys.argv:
            part()
