"""Nested classes: their dimensions, their confidence terms, and how a concept of each is fitted."""

from abc import ABC, abstractmethod
from dataclasses import replace
from functools import partial

import numpy as np

from shatter import _limits
from shatter._classes.space.margin_halfspaces import Ball, MarginHalfspaces
from shatter._classes.space.polynomials import Polynomials
from shatter._exact.numbers import Points, Q, Vector, as_float, nearly
from shatter._formula.scalars import read_number
from shatter._input.plain import PlainTable
from shatter._learning import formulas
from shatter._learning.learners import hyperplane, monomials
from shatter._learning.results import SRMRow
from shatter._learning.settings import Settings
from shatter._runtime.arrays import Flags, Floats, Integers

NEARLY_FREE = 100.0  # C, so large that the degree and not the penalty limits the fit
AROUND = (0.3, 3.0, 30.0)
# A long table's own floats will do, unless a column lies so many of its spans from 0,
FAR = 10**6
EXTREME = 10**100  # or its span or the radius is of this size, or of its inverse
ROUNDING = 1e-9  # is more than the error of a length, as a share of the radius


class Family(ABC):
    guarantee: str  # what bounds the true error, and by which theorem

    def __init__(self, dim: int, settings: Settings) -> None:
        self.dim, self.settings = dim, settings
        self.learn = partial(hyperplane, settings.learner, settings.seed)

    @abstractmethod
    def rows(self, m: int, delta: Q) -> list[SRMRow]:
        """What is known before any fitting. A class that has a note is not fitted."""

    @abstractmethod
    def coordinates(self, points: Points) -> Floats: ...

    @abstractmethod
    def scores(self, n: int, x: Floats, y: Flags, train: Integers) -> Floats:
        """The value at every point of a concept of class n, fitted on the rows `train`."""

    def margin_error(self, n: int, scores: Floats, y: Flags) -> float | None:
        """What takes the training error's place in the bound of class n, if anything."""
        return None

    def fitted(
        self, row: SRMRow, n: int, x: Floats, y: Flags, train: Integers, test: Integers
    ) -> SRMRow:
        """Every error is the 0/1 loss, whichever loss the learner minimized."""

        def wrong(scores: Floats, rows: Integers) -> int:
            return int(np.count_nonzero((scores[rows] >= 0) != y[rows]))

        fit = partial(self.scores, n, x, y)
        scores, folds = fit(train), np.array_split(train, self.settings.folds)
        others = (np.concatenate(folds[:k] + folds[k + 1 :]) for k in range(len(folds)))
        missed = sum(wrong(fit(rest), fold) for rest, fold in zip(others, folds))
        error = wrong(scores, train) / len(train)
        within = self.margin_error(n, scores[train], y[train])
        risk = error if within is None else within
        return replace(
            row,
            training_error=error,
            margin_error=within,
            bound=None if row.confidence is None else risk + row.confidence,
            cv_error=missed / len(train),
            test_error=wrong(scores, test) / len(test) if len(test) else None,
            note="no bound: fewer points than the VC dimension" if row.confidence is None else None,
        )


class Degrees(Family):
    guarantee = f"true error <= training error + {formulas.CONFIDENCE} (Vapnik)"

    def rows(self, m: int, delta: Q) -> list[SRMRow]:
        rows = []
        for degree in range(1, self.settings.degree + 1):
            cls, note = Polynomials(self.dim, degree), None
            if (h := cls.parameters(0)) > _limits.PARAMETERS:
                note = f"not fitted: past the limit of {_limits.PARAMETERS:,} parameters"
            elif h * m > _limits.FEATURES:
                note = f"not fitted: past the limit of {_limits.FEATURES:,} points times parameters"
            term = formulas.vc_confidence(h, m, delta) if h <= m else None
            rows.append(SRMRow(class_=cls.expression, vc=h, confidence=term, note=note))
        return rows

    def coordinates(self, points: Points) -> Floats:
        """Shifted and scaled exactly, so that floats keep what tells the points apart."""
        if not isinstance(points, PlainTable):
            return np.array([*map(_exactly_scaled, zip(*points))]).T
        columns = []
        for j, column in enumerate(points.floats.T):
            low, span = column.min(), np.ptp(column)
            if span > max(abs(low) / FAR, 1 / EXTREME):
                columns.append((column - low) / span)
            else:
                columns.append(_exactly_scaled([read_number(row[j]) for row in points.rows]))
        return np.array(columns).T

    def scores(self, n: int, x: Floats, y: Flags, train: Integers) -> Floats:
        order = np.r_[train, np.delete(np.arange(len(x)), train)]
        features, scores = monomials(n + 1, x[order], len(train)), np.empty(len(x))
        w, b = self.learn(NEARLY_FREE, features[: len(train)], y[train])
        scores[order] = features @ w + b
        return scores


def _exactly_scaled(column: Vector) -> list[float]:
    low = min(column)
    span = (max(column) - low) or 1
    return [as_float((x - low) / span) for x in column]


class Margins(Family):
    """Everything is in units of the radius."""

    guarantee = (
        "true error <= margin error + (4R/rho + sqrt(2 ln(2/delta))) / sqrt(m), by a Rademacher "
        "bound (Shalev-Shwartz and Ben-David, Understanding Machine Learning, Theorem 26.12). The "
        "margin error is the share of points that are wrong or within the margin. R was fixed "
        "before the data was seen. The VC dimension is the classical min(ceil(R^2/rho^2), d) + 1, "
        "and plays no part"
    )

    def __init__(self, dim: int, settings: Settings, radius: Q) -> None:
        super().__init__(dim, settings)
        self.radius, self.margins = radius, settings.margins

    def rows(self, m: int, delta: Q) -> list[SRMRow]:
        return [
            SRMRow(
                class_=MarginHalfspaces(self.dim, margin, self.radius).expression,
                vc=formulas.margin_dimension(self.radius, margin, self.dim),
                confidence=formulas.margin_confidence(nearly(self.radius / margin), m, delta),
            )
            for margin in self.margins
        ]

    def coordinates(self, points: Points) -> Floats:
        ball = Ball(self.radius)
        if isinstance(points, PlainTable) and Q(1, EXTREME) < self.radius < EXTREME:
            x = points.floats / as_float(self.radius)
            at_the_edge = np.flatnonzero(np.hypot.reduce(abs(x), axis=1) > 1 - ROUNDING).tolist()
            if all(ball.contains(points[i]) for i in at_the_edge):
                return x
        ball.check(points)
        return np.array([[as_float(x / self.radius) for x in point] for point in points])

    def scores(self, n: int, x: Floats, y: Flags, train: Integers) -> Floats:
        """A penalty of about margin^2 |w|^2 aims at that margin. The best of a few is taken."""
        c, fits = as_float(self.radius / self.margins[n]) ** 2 / len(train), []
        seen, signs = x[train], y[train]
        for factor in AROUND:
            w, b = self.learn(c * factor, seen, signs)
            # The bound needs |w| <= 1 and |b| <= 1. With a larger b the whole ball has one sign.
            fits.append((x @ w + b) / (max(float(np.linalg.norm(w)), abs(b)) or 1.0))
        return min(fits, key=lambda scores: self.margin_error(n, scores[train], signs))

    def margin_error(self, n: int, scores: Floats, y: Flags) -> float:
        clearances = np.where(y, scores, -scores)
        return float(np.mean(clearances < as_float(self.margins[n] / self.radius)))
