"""The script that a scikit-learn user would write: sklearn_fit.py TRAIN TEST [LENGTH_SCALE VARIANCE].

Given the two numbers it holds them; otherwise it tunes the same three values as Cavity, from the
same start. It prints the keys that `cavity fit --json --timings` does.
"""

import json
import sys
import time
import warnings

import numpy as np
from sklearn.gaussian_process import GaussianProcessClassifier
from sklearn.gaussian_process.kernels import RBF, ConstantKernel
from sklearn.metrics import log_loss
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def read(path):
    cells = np.loadtxt(path, delimiter=",", dtype=str, skiprows=1)
    return cells[:, :-1].astype(float), cells[:, -1]


warnings.simplefilter("ignore")  # a value that ends at its bound
(x, y), (x_test, y_test) = read(sys.argv[1]), read(sys.argv[2])
if len(sys.argv) > 3:
    kernel = ConstantKernel(float(sys.argv[4]), "fixed") * RBF(float(sys.argv[3]), "fixed")
else:
    kernel = ConstantKernel(4.0) * RBF(np.sqrt(x.shape[1])) + ConstantKernel(1.0)
started = time.perf_counter()
model = make_pipeline(StandardScaler(), GaussianProcessClassifier(kernel)).fit(x, y)
seconds = time.perf_counter() - started
print(json.dumps({"seconds": {"fit": seconds}, "test": {"log_loss": log_loss(y_test, model.predict_proba(x_test))}}))
