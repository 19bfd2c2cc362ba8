"""Gaussian-process classification, with probabilities to trust and a leave-one-out error for free."""

from cavity._java import CavityWarning, ConvergenceError, InputError, JavaNotFoundError
from cavity.classifier import CavityClassifier

__all__ = ["CavityClassifier", "CavityWarning", "ConvergenceError", "InputError", "JavaNotFoundError"]
