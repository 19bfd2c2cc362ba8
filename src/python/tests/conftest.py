import os
import subprocess
from pathlib import Path

import pandas as pd
import pytest

ROOT = Path(__file__).resolve().parents[3]

# For a JVM that ends within seconds, the optimising compiler costs more than it gains.
SHORT_LIVED = "-XX:+UseSerialGC -XX:TieredStopAtLevel=1"
# The one that serves most tests collects and compiles as under the launcher.
LONG_LIVED = "-XX:+UseSerialGC -XX:FreqInlineSize=60 -XX:MaxInlineLevel=4 -XX:InlineSmallCode=800 -XX:LoopOptsCount=8"
os.environ.setdefault("CAVITY_JAVA_OPTS", LONG_LIVED)


@pytest.fixture(scope="session")
def short_lived():
    """The environment for a process whose JVM has little to do."""
    return os.environ | {"CAVITY_JAVA_OPTS": SHORT_LIVED}


@pytest.fixture(scope="session")
def cli(short_lived):
    """Runs the command line, and expects this exit status."""

    def run(*words, status=0, **how):
        done = subprocess.run([ROOT / "cavity", *map(str, words)], capture_output=True, **{"env": short_lived} | how)
        assert done.returncode == status, done.stderr
        return (done.stderr if status else done.stdout).decode()

    return run


@pytest.fixture(scope="session")
def datasets():
    return ROOT / "datasets"


@pytest.fixture
def loans(datasets):
    """With categories, dates, booleans and gaps, and an index that is not the positions."""
    frame = pd.read_csv(datasets / "loans.csv", parse_dates=["applied"]).head(200).drop(columns="customer")
    frame.insert(0, "joint", frame.months > 24)
    frame.loc[::9, "income"] = None
    frame.loc[::11, "home"] = None
    return frame.set_axis(frame.index + 1000)
