"""Sparse TAP: its accuracy, its growth with the rows, and scikit-learn's methods for large tables."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import log_ndtr

import processes
from common import RBF, ROOT, cavity_fit, field, generated, load, print_header, print_row, save


def spam():
    table = load("spam").sample(frac=1, random_state=0)
    print_header("spam, test log loss", "dense", "basis 500")
    for name, options in [("ℓ² = 57, s = 4", ["--tune", "none", "--variance", "4"]), ("tuned", RBF)]:
        fits = [cavity_fit("spam", table[:4000], table[4000:], *options, *how) for how in [[], ["--basis", "500"]]]
        print_row(name, *(f"{fit['test']['log_loss']:.4f}" for fit in fits))


def true_log_loss(path, number=False):
    table = pd.read_csv(path).to_numpy()
    if number:
        return (np.log(2 * np.pi) + ((table[:, -1] - field(table)) ** 2).mean()) / 2
    return -log_ndtr(np.where(table[:, -1] > 0, 1, -1) * field(table)).mean()


def rule():
    print_header("300,000 rows", "true rule", "test log loss", "basis", "seconds")
    for name, columns, options in [("5 columns", 5, RBF), ("20 columns, --ard", 20, ["--ard"])]:
        test = generated(50_000, columns, seed=1)
        run = processes.cavity(generated(300_000, columns), "--test", test, *options, threads=2)
        print_row(name, f"{true_log_loss(test):.4f}", f"{run.log_loss:.4f}", run.output["basis"], f"{run.wall:.0f}")


def million():
    print_header("no options", "true rule", "test log loss", "basis", "sweeps", "seconds", "peak MB")
    for name, number in [("two classes", False), ("a number", True)]:
        test = generated(50_000, seed=1, number=number)
        run = processes.cavity(generated(1_000_000, number=number), "--test", test, threads=2)
        losses = f"{true_log_loss(test, number):.4f}", f"{run.log_loss:.4f}"
        work = run.output["basis"], run.output["iterations"], f"{run.wall:.0f}", f"{run.megabytes:.0f}"
        print_row(f"1,000,000 × 20, {name}", *losses, *work)


def growth():
    print_header("rows × 20, basis 256", "whole process, s", "sweeps", "peak MB")
    for rows in [100_000, 300_000, 1_000_000]:
        run = processes.cavity(generated(rows), "--method", "sparse", "--basis", "256", *RBF, threads=2)
        print_row(f"{rows:,}", f"{run.wall:.1f}", run.output["iterations"], f"{run.megabytes:.0f}")


def rate():
    subprocess.run([ROOT / "benchmarks" / "java", "SweepRate"], check=True)


def peers():
    print_header("table", "method", "processor seconds", "peak MB", "test error", "test log loss")
    for name, rows in [("shuttle", 43_500), ("letter", 16_000)]:
        table = load(name).sample(frac=1, random_state=0)
        train, test = save(table[:rows], f"{name}-train"), save(table[rows:], f"{name}-test")
        runs = {"Cavity": processes.cavity(train, "--test", test, *RBF, threads=2)}
        script = [sys.executable, str(Path(__file__).with_name("sklearn_large.py")), train, test]
        runs["Nystroem + logistic"] = processes.measure([*script, str(runs["Cavity"].output["basis"])], 2)
        runs["gradient boosting"] = processes.measure(script, 2)
        for method, run in runs.items():
            error = f"{100 * run.output['test']['error_rate']:.2f} %"
            print_row(name, method, f"{run.processor:.0f}", f"{run.megabytes:.0f}", error, f"{run.log_loss:.4f}")


for part in [spam, million, rule, growth, rate, peers]:
    if len(sys.argv) == 1 or part.__name__ in sys.argv:
        part()
