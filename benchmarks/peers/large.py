"""Default Cavity beside default CatBoost on tables of 1,300 rows and more: large.py [FOLDER]."""

import sys
from pathlib import Path

import boosting
from common import as_typed, load, save

TRAINING_ROWS = {"digits": 1347, "spam": 3450, "satellite": 4826, "letter": 15_000, "shuttle": 43_500}


def public(name, rows):
    table = load(name).sample(frac=1, random_state=0)
    save(table[rows:], f"{name}-test")
    return Path(save(table[:rows], f"{name}-train"))


if __name__ == "__main__":
    own = [path for folder in sys.argv[1:] for path in boosting.tables_in(as_typed(folder))]
    boosting.compare(own + [public(name, rows) for name, rows in TRAINING_ROWS.items()])
