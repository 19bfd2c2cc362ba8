"""Tables with text beside CatBoost: text.py FOLDER.

FOLDER has NAME-train.csv and NAME-test.csv with the label y, and CatBoost's test losses in peers.csv.
"""

import sys

import numpy as np
import pandas as pd

import processes
from common import as_typed, print_header, print_row, read, save

VOCABULARY = 300


def with_random_words(table, seed):
    letters = np.random.default_rng(0)
    words = ["".join(letters.choice(list("abcdefghijklmnopqrstuvwxyz"), letters.integers(3, 9))) for _ in range(VOCABULARY)]
    random = np.random.default_rng(seed)
    return table.assign(remark=[" ".join(random.choice(words, random.integers(3, 9))) for _ in range(len(table))])


def loss(run):
    """The RMSE of a number, and otherwise the log loss."""
    return run.output["test"].get("rmse", run.log_loss)


def measure(folder, name):
    """The loss, and its ratios with random words and without text; and the seconds with text and without."""
    train, test = (folder / f"{name}-{part}.csv" for part in ("train", "test"))
    options = ["--label", "y", "--target", "number" if pd.api.types.is_numeric_dtype(read(train).y) else "classes"]
    own = processes.cavity(str(train), "--test", str(test), *options)
    noisy = [save(with_random_words(read(file), seed), file.stem) for seed, file in enumerate([train, test], 1)]
    random = processes.cavity(noisy[0], "--test", noisy[1], *options)
    columns = own.output["encoding"]["columns"]
    texts = [each["column"] for each in columns if each["kind"] == "text"]
    # A table of text alone keeps its last column as categories, since a fit needs an input.
    rest = ["--categorical", texts.pop()] if len(texts) == len(columns) else []
    plain = processes.cavity(str(train), "--test", str(test), *options, *rest, *(f"--ignore={each}" for each in texts))
    return loss(own), loss(random) / loss(own), loss(plain) / loss(own), own.fit, plain.fit


def main(folder=None):
    if folder is None or not (as_typed(folder) / "peers.csv").is_file():
        raise SystemExit("usage: benchmarks/run text FOLDER, where FOLDER has peers.csv")
    names = "loss over CatBoost's", "with random words, over that", "without the text, over that"
    print_header("table", *names, "seconds", "without the text")
    rows = []
    for peer in read(as_typed(folder) / "peers.csv").itertuples():
        own, *others = measure(as_typed(folder), peer.table)
        rows.append([own / peer.catboost, *others])
        print_row(peer.table, *(f"{figure:.3f}" for figure in rows[-1]))
    ratios, seconds = np.exp(np.log(rows).mean(axis=0))[:3], np.sum(rows, axis=0)[3:]
    print_row("geometric mean; total", *(f"{figure:.3f}" for figure in [*ratios, *seconds]))
    print(f"\nThe text makes the fits {seconds[0] / seconds[1]:.2f} times as long.")


if __name__ == "__main__":
    main(*sys.argv[1:])
