"""Gaussian-process classification, with probabilities to trust and a leave-one-out error for free."""

from cavity._java import JavaNotFoundError
from cavity._notices import CavityWarning, ConvergenceError, InputError
from cavity.classifier import CavityClassifier

__all__ = ["CavityClassifier", "CavityWarning", "ConvergenceError", "InputError", "JavaNotFoundError"]
