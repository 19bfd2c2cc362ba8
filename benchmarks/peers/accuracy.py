"""Test log loss of default Cavity beside its peers, on the same splits: accuracy.py [TABLE ... | FOLDER]."""

import sys
import warnings

import numpy as np
import sklearn
from sklearn.compose import ColumnTransformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.gaussian_process import GaussianProcessClassifier
from sklearn.gaussian_process.kernels import RBF, ConstantKernel
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

import boosting
from common import as_typed, cavity_fit, load, print_header, print_row, split

TABLES = """pima sonar ionosphere wisconsin crabs votes promoters musk spam income
            iris wine glass vehicle vowel zoo soybean satellite dna digits""".split()
SEEDS = range(3)
MOST_TRAINING_ROWS = 600


def encoder(inputs):
    """Numbers are imputed, flagged and standardised; categories are one-hot."""
    numbers = list(inputs.select_dtypes("number").columns)
    scaled = make_pipeline(SimpleImputer(add_indicator=True), StandardScaler())
    one_hot = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    return ColumnTransformer([("numbers", scaled, numbers)], remainder=one_hot)


def peers(width, labels):
    """The GP is tuned by its evidence, and the others by cross-validated log loss."""
    folds = StratifiedKFold(min(5, labels.value_counts().min()), shuffle=True, random_state=0)

    def tuned(model, **grid):
        return GridSearchCV(model, grid, scoring="neg_log_loss", cv=folds)

    kernel = ConstantKernel(4.0) * RBF(np.sqrt(width)) + ConstantKernel(1.0)
    gammas = 4.0 ** np.arange(-3, 3) / width
    return {
        "GP": GaussianProcessClassifier(kernel),
        "SVC": tuned(SVC(probability=True, random_state=0), C=10.0 ** np.arange(-1, 4), gamma=gammas),
        "logistic": tuned(LogisticRegression(max_iter=5000), C=np.logspace(-3, 4, 15)),
        "forest": RandomForestClassifier(500, random_state=0),
    }


def peer_losses(train, test):
    encoding = encoder(train.iloc[:, :-1])
    x, y = encoding.fit_transform(train.iloc[:, :-1]), train.iloc[:, -1]
    x_test, y_test = encoding.transform(test.iloc[:, :-1]), test.iloc[:, -1]
    return {
        name: log_loss(y_test, model.fit(x, y).predict_proba(x_test), labels=model.classes_) for name, model in peers(x.shape[1], y).items()
    }


def mean_losses(name, table):
    runs = []
    for seed in SEEDS:
        train, test = split(table, seed, MOST_TRAINING_ROWS)
        cavity = cavity_fit(f"{name}-{seed}", train, test)["test"]["log_loss"]
        runs.append({"Cavity": cavity, **peer_losses(train, test), "CatBoost": boosting.catboost(train, test).loss})
    return {model: np.mean([run[model] for run in runs]) for model in runs[0]}


def describe(table):
    inputs = table.iloc[:, :-1]
    has = {
        "categories": inputs.select_dtypes("number").shape[1] < inputs.shape[1],
        "missing cells": inputs.isna().any(axis=None),
    }
    size = f"{len(split(table, 0, MOST_TRAINING_ROWS)[0])} × {inputs.shape[1]}"
    return size, table.iloc[:, -1].nunique(), ", ".join(kind for kind in has if has[kind])


def main(names):
    print(f"Test log loss, the mean of {len(SEEDS)} splits; scikit-learn {sklearn.__version__}, {boosting.VERSION}.")
    results = []
    for name in names:
        table = load(name)
        losses = mean_losses(name, table)
        if not results:
            print_header("table", "training", "classes", "has", *losses)
        best = min(losses.values())
        cells = [f"**{loss:.4f}**" if loss == best else f"{loss:.4f}" for loss in losses.values()]
        print_row(name, *describe(table), *cells)
        results.append(losses)
    rivals = list(results[0])[1:]
    wins = [sum(row["Cavity"] < row[peer] for row in results) for peer in rivals]
    print_row("Cavity is lower on", "", "", "", "", *(f"{count} of {len(results)}" for count in wins))
    scores = [boosting.score([row["Cavity"] for row in results], [row[peer] for row in results]) for peer in rivals]
    print_row("score", "", "", "", "", *(f"{score:.2f}" for score in scores))


if __name__ == "__main__":
    warnings.simplefilter("ignore")  # optimisers that stop at a bound, and deprecations
    with threadpool_limits(1):  # these matrices are too small for threads to pay
        if len(sys.argv) == 2 and (folder := as_typed(sys.argv[1])).is_dir():
            boosting.compare(boosting.tables_in(folder))
        else:
            main(sys.argv[1:] or TABLES)
