"""The tables, the way to call Cavity, and Markdown output."""

import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn import datasets
from sklearn.model_selection import train_test_split

ROOT = Path(__file__).resolve().parents[2]
WORK = ROOT / "target" / "peers" / "work"
CAVITY = str(ROOT / "cavity")
RBF = ["--kernel", "rbf"]
BUNDLED = {"iris": datasets.load_iris, "wine": datasets.load_wine, "digits": datasets.load_digits}


def load(name):
    """A public table with its label last."""
    if name in BUNDLED:
        return BUNDLED[name](as_frame=True).frame
    return read(WORK.parent / "tables" / f"{name}.csv")


def read(path):
    return pd.read_csv(path, keep_default_na=False, na_values=[""])


def as_typed(path):
    """A path from the command line, which is relative to where benchmarks/run was called."""
    return Path(os.environ.get("CALLER", "."), path)


def split(table, seed, most_training_rows, most_test_rows=2000):
    """A stratified split: two thirds for training, up to a limit, and the rest for testing."""
    rows = min(most_training_rows, 2 * len(table) // 3)
    train, test = train_test_split(table, train_size=rows, random_state=seed, stratify=table.iloc[:, -1])
    return train, test.head(most_test_rows)


def save(table, name):
    WORK.mkdir(parents=True, exist_ok=True)
    path = WORK / f"{name}.csv"
    table.to_csv(path, index=False)
    return str(path)


def generated(rows, columns=20, seed=0, number=False):
    """The path of a table of normal inputs, whose labels follow a noisy rule that is not linear.

    The label is the noisy field itself if it is to be a number, and otherwise its sign.
    """
    path = WORK / f"generated-{rows}-{columns}-{seed}{'-number' if number else ''}.csv"
    if not path.exists():
        random = np.random.default_rng(seed)
        x = random.standard_normal((rows, columns))
        table = pd.DataFrame(x.round(5)).add_prefix("x")
        noisy = field(x) + random.standard_normal(rows)
        table["y"] = noisy.round(5) if number else (noisy > 0).astype(int)
        save(table, path.stem)
    return str(path)


def field(x):
    """A label is 1 with the probability Φ(field)."""
    return 2 * np.sin(1.5 * x[:, 0]) + 1.5 * x[:, 1] * x[:, 2] + x[:, 3] ** 2 - 1


def cavity_fit(name, train, test, *options):
    """What `cavity fit --json` prints for these tables."""
    files = [save(train, f"{name}-train"), "--test", save(test, f"{name}-test")]
    done = subprocess.run([CAVITY, "fit", *files, "--json", "--exact-labels", *options], capture_output=True, text=True)
    if done.returncode != 0:
        raise SystemExit(done.stderr)
    return json.loads(done.stdout)


def print_row(*cells):
    print("| " + " | ".join(str(cell) for cell in cells) + " |", flush=True)


def print_header(*names):
    print()
    print_row(*names)
    print("|" + "---|" * len(names))
