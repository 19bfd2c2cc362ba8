"""Time and memory of Cavity beside scikit-learn and beside OpenBLAS itself: speed.py [PART ...]."""

import io
import json
import subprocess
import sys
import timeit

import numpy as np
import pandas as pd
import sklearn
from scipy.linalg import blas, lapack
from threadpoolctl import threadpool_limits

from common import CAVITY, ROOT, WORK, load, print_header, print_row, save
from processes import busy_cores, cavity, in_turn, scikit_learn

SPAM = load("spam").sample(frac=1, random_state=0)
TEST = save(SPAM[4000:], "spam-test")
VALUES = [str(57**0.5), "4"]
FIXED = ["--tune", "none", "--length-scale", VALUES[0], "--variance", VALUES[1]]


def spam(rows):
    return save(SPAM[:rows], f"spam-{rows}")


def blas_seconds(operation, threads=1):
    """The best of three, for a positive definite matrix of 4,000 rows."""
    matrix = np.asfortranarray(np.eye(4000) + 0.5)
    with threadpool_limits(threads):
        return min(timeit.timeit(lambda copy=matrix.copy("F"): operation(copy), number=1) for _ in range(3))


def dgemm_seconds(threads=1):
    return blas_seconds(lambda matrix: blas.dgemm(1.0, matrix, matrix), threads)


def cholesky_seconds():
    return blas_seconds(lambda matrix: lapack.dpotrf(matrix, lower=True, clean=False, overwrite_a=True))


def distance_from_converged(train, *options):
    """The largest gap between test probabilities at the default tolerance and at 1e-8."""

    def probabilities(*more):
        model = str(WORK / "model.cavity")
        cavity(train, *options, *more, "--out", model, threads=2)
        return pd.read_csv(io.BytesIO(subprocess.check_output([CAVITY, "predict", model, TEST]))).p_spam

    return (probabilities() - probabilities("--tolerance", "1e-8")).abs().max()


def print_runs(title, runs):
    print_header(title, "fit, s", "whole process, s", "peak MB", "test log loss")
    for name, run in runs.items():
        print_row(name, f"{run.fit:.2f}", f"{run.wall:.2f}", f"{run.megabytes:.0f}", f"{run.log_loss:.4f}")


def fit():
    train = spam(4000)
    tap, naive, peer = in_turn(
        lambda: cavity(train, *FIXED, "--test", TEST),
        lambda: cavity(train, *FIXED, "--test", TEST, "--method", "naive"),
        lambda: scikit_learn(train, TEST, *VALUES),
    )
    cholesky = cholesky_seconds()
    print_runs("spam, 4,000 rows, fixed values", {"Cavity TAP": tap, "Cavity naive": naive, "scikit-learn": peer})
    yield "TAP fit against scikit-learn", f"{peer.fit / tap.fit:.1f}× faster"
    yield f"TAP fit, in Cholesky times of {cholesky:.2f} s", f"{tap.fit / cholesky:.1f}"
    yield "TAP peak memory, with the test", f"{tap.megabytes:.0f} MB"
    yield "naive fit without variances, in Cholesky times", f"{naive.fit / cholesky:.1f}"
    for method in ["tap", "naive"]:
        gap = distance_from_converged(train, *FIXED, "--method", method)
        yield f"{method}: largest error in a test probability", f"{gap:.0e}"


def tuning():
    train = spam(1000)
    common, ard, peer = in_turn(
        lambda: cavity(train, "--test", TEST, "--kernel", "rbf"),
        lambda: cavity(train, "--test", TEST, "--ard"),
        lambda: scikit_learn(train, TEST),
    )
    print_runs("spam, 1,000 rows, tuned", {"Cavity `--kernel rbf`": common, "Cavity `--ard`": ard, "scikit-learn": peer})
    yield "isotropic tuning against scikit-learn", f"{peer.fit / common.fit:.1f}× faster"
    yield "ARD tuning over 57 columns against isotropic", f"{ard.fit / common.fit:.1f}× the time"


def threads():
    train = spam(4000)
    one, two = in_turn(lambda: cavity(train, *FIXED), lambda: cavity(train, *FIXED, threads=2), repeats=5)
    warm = json.loads(subprocess.check_output([ROOT / "benchmarks" / "java", "WarmFit", train, *VALUES]))
    with busy_cores():
        shared = cavity(train, *FIXED, threads=2)
    best = dgemm_seconds() / dgemm_seconds(2)
    for where, ratio in [("a new process", one.fit / two.fit), ("a running process", warm[0] / warm[1])]:
        yield f"two threads against one, in {where}", f"{ratio:.2f}× faster: {ratio / best:.0%} of dgemm's {best:.2f}×"
    yield "two threads with a busy process on every core, against idle", f"{shared.fit / two.fit:.1f}× the time"


def start_up():
    train, test = (str(ROOT / "datasets" / f"pima-{part}.csv") for part in ["train", "test"])
    ours, rbf, peer = in_turn(
        lambda: cavity(train, "--test", test, threads=2),
        lambda: cavity(train, "--test", test, "--kernel", "rbf", threads=2),
        lambda: scikit_learn(train, test),
        repeats=7,
    )
    print_runs("Pima, tuned", {"Cavity": ours, "Cavity `--kernel rbf`": rbf, "scikit-learn": peer})
    yield "whole process on Pima against `--kernel rbf`", f"{ours.wall / rbf.wall:.2f}× the time"
    yield "whole process on Pima against scikit-learn", f"{ours.wall / peer.wall:.2f}× the time"


def growth():
    print_header("rows", "Cavity, s", "scikit-learn, s", "Cavity, MB", "scikit-learn, MB")
    for rows in [400, 1000, 2000, 4000]:
        ours, peer = cavity(spam(rows), *FIXED, "--test", TEST), scikit_learn(spam(rows), TEST, *VALUES)
        print_row(rows, f"{ours.fit:.2f}", f"{peer.fit:.2f}", f"{ours.megabytes:.0f}", f"{peer.megabytes:.0f}")
    yield from ()


def letter():
    table = load("letter")
    table["lettr"] = np.where(table.lettr <= "M", "A-M", "N-Z")
    values = ["--tune", "none", "--length-scale", "2", "--variance", "16"]
    run = cavity(save(table, "letter"), *values, "--method", "tap", "--test", save(table[:500], "letter-some"), threads=2)
    result = f"{run.fit:.0f} s, {run.megabytes / 1000:.1f} GB, leave-one-out error {run.output['loo']['error_rate']:.1%}"
    yield "TAP on 20,000 rows, two threads", result


PARTS = {part.__name__: part for part in [fit, tuning, threads, start_up, growth, letter]}

if __name__ == "__main__":
    print(f"One thread unless stated; scikit-learn {sklearn.__version__}.")
    ratios = [line for name in sys.argv[1:] or PARTS for line in PARTS[name]()]
    print_header("work", "measured")
    for line in ratios:
        print_row(*line)
