"""Test log loss with one length scale, with ARD, and with ARD but no priors, on wide tables."""

import numpy as np
import pandas as pd

from common import cavity_fit, load, print_header, print_row, split

SEEDS = range(3)
SETTINGS = {"rbf": ["--kernel", "rbf"], "`--ard`": ["--ard"], "`--ard --tune plain-evidence`": ["--ard", "--tune", "plain-evidence"]}


def with_noise(table, columns):
    noise = np.random.default_rng(0).normal(size=(len(table), columns))
    return pd.concat([pd.DataFrame(noise).add_prefix("noise"), table], axis=1)


def three_of_a_hundred():
    random = np.random.default_rng(0)
    x = random.normal(size=(2000, 100))
    field = 2 * x[:, 0] + 2 * np.sin(2 * x[:, 1]) + x[:, 2] + random.normal(size=len(x))
    return pd.DataFrame(x).add_prefix("x").assign(label=field > 0)


def tables():
    for name in ["sonar", "ionosphere", "promoters", "musk", "spam"]:
        yield name, load(name)
    yield "pima with 60 noise columns", with_noise(load("pima"), 60)
    yield "generated, 3 columns matter", three_of_a_hundred()


if __name__ == "__main__":
    print(f"Test log loss, the mean of {len(SEEDS)} splits.")
    print_header("table", "training", *SETTINGS)
    for name, table in tables():
        splits = [split(table, seed, 200) for seed in SEEDS]
        losses = [np.mean([cavity_fit("ard", *pair, *options)["test"]["log_loss"] for pair in splits]) for options in SETTINGS.values()]
        print_row(name, f"{len(splits[0][0])} × {table.shape[1] - 1}", *(f"{loss:.3f}" for loss in losses))
