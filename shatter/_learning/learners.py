"""scikit-learn's linear learners, and the one place that imports them."""

import warnings
from collections.abc import Callable
from itertools import chain, combinations_with_replacement, islice

import numpy as np

from shatter._errors import MissingExtra
from shatter._runtime.arrays import Flags, Floats
from shatter._runtime.budget import threads, tick

try:
    from sklearn.base import BaseEstimator
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.linear_model import LogisticRegression, Perceptron
    from sklearn.svm import LinearSVC
    from threadpoolctl import ThreadpoolController
except ImportError:
    raise MissingExtra(
        "srm needs scikit-learn, from the extra `learn`: pip install scikit-learn, "
        'or in a clone pip install ".[learn]"'
    ) from None

WORTH_THREADS = 1_000_000  # entries
POOLS = ThreadpoolController()


def _penalty(c: float) -> dict[str, float]:
    """scikit-learn 1.10 replaces C by its inverse, alpha."""
    return {"alpha": 1 / c} if hasattr(LogisticRegression(), "alpha") else {"C": c}


# Each from C, the weight of the summed loss against |w|^2 / 2, and a seed.
LEARNERS: dict[str, Callable[[float, int], BaseEstimator]] = {
    "logistic": lambda c, seed: LogisticRegression(**_penalty(c), max_iter=300),
    "perceptron": lambda c, seed: Perceptron(random_state=seed),
    "hinge": lambda c, seed: LinearSVC(C=c, loss="hinge", max_iter=3_000, random_state=seed),
    "squared-hinge": lambda c, seed: LinearSVC(C=c, dual=False, max_iter=100),
}


def hyperplane(learner: str, seed: int, c: float, x: Floats, y: Flags) -> tuple[Floats, float]:
    """w and b. A bound holds for every concept, so also where the learner did not converge."""
    tick()
    if y.all() or not y.any():
        return np.zeros(x.shape[1]), 1.0 if y[0] else -1.0
    centre = x.mean(axis=0)  # liblinear penalizes the constant term too
    with warnings.catch_warnings(), POOLS.limit(limits=threads() if x.size > WORTH_THREADS else 1):
        warnings.simplefilter("ignore", ConvergenceWarning)
        model = LEARNERS[learner](c, seed).fit(np.subtract(x, centre, order="C"), y)
    w = model.coef_[0]
    return w, float(model.intercept_[0] - w @ centre)


def monomials(degree: int, x: Floats, seen: int) -> Floats:
    """Every row's monomials, scaled on the first `seen` rows. Affine maps keep the degree.

    scikit-learn's pipeline for this takes as long as a fit. Here a monomial is one run in memory.
    """
    size, dim = x.shape
    each = (combinations_with_replacement(range(dim), n) for n in range(1, degree + 1))
    places = {factors: n for n, factors in enumerate(chain.from_iterable(each))}
    features = np.empty((len(places), size))
    features[:dim] = x.T
    tops = abs(features[:dim, :seen]).max(axis=1, keepdims=True)
    features[:dim] /= np.where(tops > 0, tops, 1)  # so that no square underflows
    _standardize(features[:dim], seen)
    for factors, n in islice(places.items(), dim, None):
        np.multiply(features[places[factors[:-1]]], features[factors[-1]], out=features[n])
    _standardize(features[dim:], seen)
    return features.T


def _standardize(features: Floats, seen: int) -> None:
    """A feature that only rounding keeps from being constant is not stretched."""
    head = features[:, :seen]
    features -= (means := head.mean(axis=1, keepdims=True))
    deviations = np.sqrt(np.einsum("ij,ij->i", head, head) / seen)[:, None]
    features /= np.where(deviations > seen * np.finfo(float).eps * abs(means), deviations, 1)
