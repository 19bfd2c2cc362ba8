"""Gaussian processes for classes, numbers, grades and times, with probabilities to trust and a leave-one-out error for free."""

from cavity._java import JavaNotFoundError
from cavity._notices import CavityWarning, ConvergenceError, InputError
from cavity._reports import Evaluation, Report, Score
from cavity.classifier import CavityClassifier
from cavity.regressor import CavityRegressor
from cavity.survival import CavitySurvival

__all__ = [
    "CavityClassifier",
    "CavityRegressor",
    "CavitySurvival",
    "CavityWarning",
    "ConvergenceError",
    "Evaluation",
    "InputError",
    "JavaNotFoundError",
    "Report",
    "Score",
]
