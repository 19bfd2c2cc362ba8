"""Runs Cavity and scikit-learn as whole processes, and measures them."""

import contextlib
import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from common import CAVITY

# A child's peak memory starts from its parent's, so a small parent stands in between.
METER = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
peak = used.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(time.perf_counter() - started, peak / 1e6, used.ru_utime + used.ru_stime)
"""


@dataclass
class Measured:
    wall: float
    megabytes: float
    processor: float
    output: dict

    @property
    def fit(self):
        return self.output["seconds"]["fit"]

    @property
    def log_loss(self):
        return self.output["test"]["log_loss"]


def measure(command, threads):
    limits = {name: str(threads) for name in ["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"]}
    printed = subprocess.check_output([sys.executable, "-c", METER, *command], env=os.environ | limits, text=True)
    output, meter = printed.splitlines()
    return Measured(*map(float, meter.split()), json.loads(output))


def cavity(train, *options, threads=1):
    return measure([CAVITY, "fit", train, "--json", "--timings", "--threads", str(threads), *options], threads)


def scikit_learn(train, test, *values, threads=1):
    return measure([sys.executable, str(Path(__file__).with_name("sklearn_fit.py")), train, test, *values], threads)


def in_turn(*jobs, repeats=3):
    """Runs the jobs in turn, so that they meet the same machine, and keeps the quickest run of each."""
    rounds = [[job() for job in jobs] for _ in range(repeats)]
    return [min(runs, key=lambda run: run.wall) for runs in zip(*rounds)]


@contextlib.contextmanager
def busy_cores():
    """One spinning process for each core."""
    spinners = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(os.cpu_count())]
    try:
        yield
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.wait()
