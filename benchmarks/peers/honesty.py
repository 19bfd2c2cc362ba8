"""What honest validation gains and costs: honesty.py FOLDER [PART ...], with the parts held_out, score and time."""

import functools
import subprocess
import sys

import boosting
import processes
from common import CAVITY, ROOT, WORK, as_typed, generated, print_header, print_row

SIZES = [100, 300, 800, 3000]


def held_out(folder):
    subprocess.run([ROOT / "benchmarks" / "java", "Honesty", folder], check=True)


def score(folder):
    print()
    boosting.compare(boosting.tables_in(folder))


def released():
    """The launcher of the latest release, which builds it on first use."""
    commit = (ROOT / "src" / "test" / "resources" / "manual" / "commit").read_text().strip()
    tree = WORK / commit
    if not tree.exists():
        subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, tree], check=True)
        subprocess.run(["git", "-C", tree, "checkout", "--quiet", commit], check=True)
    subprocess.run([tree / "cavity", "--version"], check=True, stdout=subprocess.DEVNULL)
    return str(tree / "cavity")


def time(_):
    launchers = [released(), CAVITY]
    print("\nSeconds for the whole default fit on two threads, in a new process; the quickest of three.")
    print_header("rows of 20 numbers", "the latest release", "now", "ratio")
    for rows in SIZES:
        options = ["fit", generated(rows), "--json", "--threads", "2"]
        before, now = processes.in_turn(*(functools.partial(processes.measure, [one, *options], 2) for one in launchers))
        print_row(rows, f"{before.wall:.1f}", f"{now.wall:.1f}", f"{now.wall / before.wall:.2f}")


if __name__ == "__main__":
    parts = {part.__name__: part for part in [held_out, score, time]}
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(parts):
        raise SystemExit(f"usage: benchmarks/run honesty FOLDER [{' | '.join(parts)} ...]")
    for name in sys.argv[2:] or parts:
        parts[name](as_typed(sys.argv[1]).resolve())
