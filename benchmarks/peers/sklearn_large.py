"""sklearn_large.py TRAIN TEST [BASIS]: Nystroem features with logistic regression, or without BASIS gradient boosting."""

import json
import sys

import pandas as pd
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.kernel_approximation import Nystroem
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

train, test = (pd.read_csv(path) for path in sys.argv[1:3])
if len(sys.argv) > 3:  # the default C = 1 underfits unit-norm features badly
    features = Nystroem(n_components=int(sys.argv[3]), random_state=0)
    model = make_pipeline(StandardScaler(), features, LogisticRegression(C=100, max_iter=1000))
else:  # without a penalty, boosting diverges on rare classes
    model = HistGradientBoostingClassifier(l2_regularization=1, random_state=0)
model.fit(train.iloc[:, :-1], train.iloc[:, -1])
inputs, truth = test.iloc[:, :-1], test.iloc[:, -1]
loss = log_loss(truth, model.predict_proba(inputs), labels=model.classes_)
print(json.dumps({"test": {"error_rate": 1 - model.score(inputs, truth), "log_loss": loss}}))
