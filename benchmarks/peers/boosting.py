"""Default Cavity beside default CatBoost, on a folder of NAME-train.csv and NAME-test.csv with the label last."""

import time
from dataclasses import dataclass

import catboost as library
import numpy as np
from sklearn.metrics import log_loss

import processes
from common import print_header, print_row, read

VERSION = f"CatBoost {library.__version__}"

# Added to both losses, so that a table that both get almost right cannot rule the mean.
FLOOR = 0.01


@dataclass
class Fit:
    loss: float
    seconds: float


def inputs(table, other):
    """The inputs, and those that are categories in either table. A missing one is a category of its own."""
    numbers = [each.select_dtypes("number") for each in (table, other)]
    categories = [name for name in table.columns[:-1] if any(name not in found for found in numbers)]
    return table.iloc[:, :-1].assign(**{name: table[name].fillna("").astype(str) for name in categories}), categories


def catboost(train, test):
    model = library.CatBoostClassifier(thread_count=1, verbose=False, allow_writing_files=False)
    (rows, categories), labels = inputs(train, test), train.iloc[:, -1].astype(str)
    started = time.perf_counter()
    model.fit(rows, labels, cat_features=categories)
    seconds = time.perf_counter() - started
    probabilities = model.predict_proba(inputs(test, train)[0])
    return Fit(log_loss(test.iloc[:, -1].astype(str), probabilities, labels=model.classes_), seconds)


def ratios(ours, theirs):
    return (np.array(ours) + FLOOR) / (np.array(theirs) + FLOOR)


def score(ours, theirs):
    """The geometric mean of the ratios of the losses."""
    return np.exp(np.log(ratios(ours, theirs)).mean())


def tables_in(folder):
    trains = sorted(folder.glob("*-train.csv"))
    if not trains:
        raise SystemExit(f"error: {folder} has no file named NAME-train.csv.")
    return trains


def compare(trains):
    print(f"Test log loss and seconds to fit, one thread each; {VERSION}.")
    print_header("table", "training", "classes", "Cavity", "CatBoost", "ratio", "Cavity, s", "CatBoost, s")
    ours, theirs = [], []
    for train in trains:
        name = train.name.removesuffix("-train.csv")
        test = train.with_name(f"{name}-test.csv")
        run = processes.cavity(str(train), "--test", str(test), "--exact-labels")
        table = read(train)
        own, peer = Fit(run.log_loss, run.fit), catboost(table, read(test))
        shape = f"{len(table)} × {table.shape[1] - 1}", table.iloc[:, -1].nunique()
        losses = f"{own.loss:.4f}", f"{peer.loss:.4f}", f"{ratios(own.loss, peer.loss):.2f}"
        print_row(name, *shape, *losses, f"{own.seconds:.1f}", f"{peer.seconds:.1f}")
        ours.append(own)
        theirs.append(peer)
    summarise(ours, theirs)


def summarise(ours, theirs):
    losses = [[fit.loss for fit in fits] for fits in (ours, theirs)]
    seconds = [sum(fit.seconds for fit in fits) for fits in (ours, theirs)]
    print_header("over all tables", "measured")
    print_row("score", f"{score(*losses):.3f}")
    print_row("Cavity is lower on", f"{(ratios(*losses) < 1).sum()} of {len(ours)}")
    print_row("worst ratio", f"{ratios(*losses).max():.2f}")
    print_row("time to fit", f"{seconds[0]:.0f} s against {seconds[1]:.0f} s: {seconds[0] / seconds[1]:.2f}")
    times = np.array([own.seconds / peer.seconds for own, peer in zip(ours, theirs)])
    print_row("ratio of the times, geometric mean", f"{np.exp(np.log(times).mean()):.2f}")
    print_row("ratio of the times, worst", f"{times.max():.1f}")
