"""The oracle of ellipsoids, which must find a positive definite matrix or rule one out."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import combinations_with_replacement

from flint import fmpq_mat

from shatter._classes.space.balls import BallOracle
from shatter._exact.definite import Alternative, is_semidefinite
from shatter._exact.linear import dependencies, first_dependency, whitened
from shatter._exact.matrices import identity, matrix, solution, square
from shatter._exact.numbers import ONE, ZERO, Point, Points, Q, Vector, dot, show, show_point
from shatter._exact.rounding import primitive, roundings, simplest
from shatter._oracles.base import Oracle
from shatter._oracles.linear import Weights, anchored, inverse_slopes, signed, sparse
from shatter._oracles.solvers.programs import Program, Sieve
from shatter._oracles.solvers.proposals import solve_or_refute
from shatter._proofs.answers import Anchored, Answer, Concept, Cover, Impossible, Realized, Unknown
from shatter._proofs.labels import Labels, sides, signs
from shatter._proofs.phrases import hulls_meet, numbered
from shatter._proofs.steps import weighted
from shatter._runtime.budget import tick

UNDECIDED = Unknown("neither an ellipsoid nor a rational proof that there is none was found")
WORTH_REDUCING = 16  # points


def lift(point: Vector) -> Vector:
    """The coefficients of w, b and the upper triangle of A in w.x + b - x'Ax."""
    tick()
    row = [*point, ONE]
    for i, x in enumerate(point):
        row += [-x * x, *[-2 * x * y for y in point[i + 1 :]]]
    return row


class Circuit(Weights):
    """Balancing weights on points of which any fewer are affinely independent, and so shattered."""


def _by_convexity(circuit: Weights) -> Circuit | None:
    """With p positive and q negative weights, the spread of a circuit has p - 1 positive and q - 1
    negative eigenvalues. So it is semidefinite just if one point lies in the hull of the others.
    """
    positive, negative = sides(signs(circuit))
    if len(negative) == 1:
        return Circuit(circuit)
    return Circuit({i: -w for i, w in circuit.items()}) if len(positive) == 1 else None


class EllipsoidOracle(Oracle):
    """Weights that balance the points, with sum(weight * x) = 0 = sum(weight), have a *spread*
    M = sum(weight * xx'). The weighted sum of w.x + b - x'Ax is -trace(AM), so the signs of the
    weights are impossible for every A with trace(AM) >= 0: for all A, if M is semidefinite.
    """

    def __init__(self, points: Points) -> None:
        self.points, self.dim = points, len(points[0])
        self.pairs = list(combinations_with_replacement(range(self.dim), 2))
        self._lifted: dict[int, Vector] = {}

    def _row(self, i: int) -> Vector:
        if i not in self._lifted:
            self._lifted[i] = lift(self.points[i])
        return self._lifted[i]

    @cached_property
    def _layout(self) -> list[list[int]]:
        entry = {pair: self.dim + 1 + n for n, pair in enumerate(self.pairs)}
        return [[entry[min(i, j), max(i, j)] for j in range(self.dim)] for i in range(self.dim)]

    @cached_property
    def _units(self) -> Vector:
        """The extent of the points along each axis, if these differ much."""
        extents = [max(axis) - min(axis) or ONE for axis in zip(*self.points)]
        return extents if max(extents) > 100 * min(extents) else [ONE] * self.dim

    def _metric(self, parameters: Vector) -> fmpq_mat:
        return matrix([[parameters[n] for n in row] for row in self._layout])

    def _witness(self, affine: Vector, metric: fmpq_mat) -> list[Q]:
        return [*affine, *(metric[i, j] for i, j in self.pairs)]

    def _spread(self, weights: Weights) -> fmpq_mat:
        scaled = matrix([[weight * x for x in self.points[i]] for i, weight in weights.items()])
        return scaled.transpose() * matrix([self.points[i] for i in weights])

    def label(self, witness: Realized, i: int) -> bool:
        return dot(self._row(i), witness.parameters) >= 0

    def admits(self, witness: Realized) -> bool:
        return is_semidefinite(self._metric(witness.parameters), strict=True)

    def programs(self, labels: Labels) -> Iterable[Program]:
        rows = [signed([*self._row(i), ZERO], label) for i, label in labels.items()]
        return [Program(rows, definite=self._layout)]

    @cached_property
    def _balls(self) -> BallOracle:
        return BallOracle(self.points)

    def realize(self, labels: Labels) -> Answer:
        """Fix A and look for a ball in its metric. Each failure yields balancing weights that
        every later A must respect. There are finitely many minimal ones, so this ends.
        """
        metric = identity(self.dim)
        found = self._balls.solve(labels)
        cuts: list[Weights] = []
        spreads: list[fmpq_mat] = []
        alternative, quadric = Alternative(self._units), None
        while isinstance(found, dict):
            cuts.append(found)
            spreads.append(self._spread(found))
            if is_semidefinite(spreads[-1]):
                return self._refutation(found, irreducible=True)
            if quadric is None:
                rows = [signed(self._row(i), label) for i, label in labels.items()]
                any_quadric = solve_or_refute(rows, [True] * len(rows))
                if isinstance(any_quadric, dict):
                    order = list(labels.items())
                    return self._refutation(
                        {order[j][0]: w if order[j][1] else -w for j, w in any_quadric.items()}
                    )
                quadric = self._metric(any_quadric)
                if is_semidefinite(quadric, strict=True):
                    return Realized(any_quadric)
            outcome = alternative.decide(spreads, span=False)
            if outcome is None:
                return UNDECIDED
            if isinstance(outcome, dict):
                return self._refutation(_mixed(outcome, cuts))
            metric = _strictly_inside(outcome, quadric, spreads)
            found = BallOracle(self.points, metric).solve(labels)
        return Realized(self._witness(found, metric))

    def _refutation(self, weights: Weights, irreducible: bool = False) -> Impossible:
        steps = [weighted("semidefinite", weights)]
        return Impossible(signs(weights), steps, lambda: self._explain(weights), irreducible)

    def _explain(self, weights: Weights) -> str:
        positive, negative = sides(signs(weights))
        word = "ellipse" if self.dim == 2 else "ellipsoid"
        if len(negative) == 1 and len(positive) <= self.dim + 1:
            return f"{hulls_meet(positive, negative)}, and every {word} is convex"
        return (
            f"suitably weighted, {numbered(positive)} have the same centre of mass as "
            f"{numbered(negative)} and are at least as spread out in every direction, so every "
            f"{word} that holds {numbered(positive)} also holds {numbered(negative, 'or')}"
        )

    def _circuits(self, indices: Sequence[int]) -> Iterator[Weights]:
        """A basis of the weights that balance these points."""
        for weights in dependencies([[*self.points[i], ONE] for i in indices]):
            yield {indices[j]: w for j, w in sparse(weights).items()}

    def _through(self, indices: Sequence[int]) -> fmpq_mat | Weights | None:
        """The A of an ellipsoid through points with independent lifts, which then shatters them
        by moving slightly; or the weights of an impossible labeling. There is no third case: a
        convex set of value vectors that meets every orthant surrounds zero.
        """
        circuits = []
        for circuit in self._circuits(indices):
            if obstacle := _by_convexity(circuit):
                return obstacle
            circuits.append(circuit)
        spreads = [*map(self._spread, circuits)]
        triangles = [[spread[pair] for pair in self.pairs] for spread in spreads]
        if len(circuits) > 1 and (shares := next(dependencies(triangles), None)):
            weights = _mixed(sparse(shares), circuits)  # with no spread, they cancel the lifts
            return weights if weights[min(weights)] > 0 else {i: -w for i, w in weights.items()}
        if not any(sum((spread[i, i] for i in range(self.dim)), ZERO) for spread in spreads):
            return identity(self.dim)  # the points lie on a sphere
        outcome = Alternative(self._units).decide(spreads, span=True)
        return _mixed(outcome, circuits) if isinstance(outcome, dict) else outcome

    def _all_labelings(self, indices: Sequence[int], metric: fmpq_mat) -> Realized:
        """The ellipsoid through the points, scaled up until no slopes can spoil its A."""
        balls = BallOracle([self.points[i] for i in indices], metric)
        affine = solution(balls.rows, [-x for x in balls.offsets or ()])
        slopes = inverse_slopes([self._row(i) for i in indices], indices, ONE)
        swing = 2 * sum((abs(x) for (n, _), x in slopes.items() if n > self.dim), ZERO)
        # The least eigenvalue of A is at least 1 / trace(A^-1).
        inverse = metric.inv()
        scale = (swing * sum((inverse[i, i] for i in range(self.dim)), ZERO)).floor() + 1
        through = self._witness(affine, metric)
        whole = primitive(through)
        factor = (scale * through[-1] / whole[-1]).ceil()
        return Realized([x * factor for x in whole], slopes=slopes)

    def settle(self) -> Cover | Impossible | None:
        indices = list(range(min(len(self.points), len(self.pairs) + self.dim + 1)))
        found = self._through(indices)
        if found is None:
            return None
        if not isinstance(found, dict):
            return Cover([self._all_labelings(indices, found)])
        for dropped in sorted(found, reverse=True) if len(found) <= WORTH_REDUCING else ():
            if dropped in found and not isinstance(found, Circuit):
                found = self._obstacle(sorted(found.keys() - {dropped})) or found
        return self._refutation(found, irreducible=True)

    def _obstacle(self, indices: Sequence[int]) -> Weights | None:
        """As `_through`, where no ellipsoid is wanted."""
        if len(indices) <= self.dim + 2 and len(circuits := [*self._circuits(indices)]) < 2:
            return _by_convexity(*circuits) if circuits else None
        found = self._through(indices)
        return found if isinstance(found, dict) else None

    def settle_signed(self) -> Anchored | Labels | None:
        head = range(min(len(self.points), len(self.pairs) + self.dim + 2))
        if dependency := first_dependency([self._row(i) for i in head]):
            return signs(sparse(dependency))
        for pivot in reversed(head):
            rest = [i for i in head if i != pivot]
            if not isinstance(metric := self._through(rest), dict | None):
                return anchored(self._all_labelings(rest, metric), pivot, self._row(pivot), ZERO)
        return None

    def sieve(self) -> Sieve:
        from shatter._oracles.solvers.sieves import DefiniteSieve

        # An affine change of coordinates takes ellipsoids to ellipsoids.
        even = whitened([[ONE, *point] for point in self.points], len(self.points))
        points: list[Point] = [tuple(row[1:]) for row in even]
        return DefiniteSieve([lift(p) for p in points], EllipsoidOracle(points)._layout)

    def present(self, labels: Labels, witness: Realized) -> Concept:
        known = self._metric(witness.parameters)
        for entries in [identity(self.dim).entries(), *roundings(known.entries())]:
            metric = square(self.dim, entries)
            if is_semidefinite(metric, strict=True):
                balls = BallOracle(self.points, metric)
                if isinstance(found := balls.realize(labels), Realized):
                    break
        centre, far, near = balls.small_ball(
            labels, found if isinstance(found, Realized) else witness
        )
        level = simplest(far or min(ONE, (near or Q(2)) / 2), near)
        rows = (metric / level).tolist()
        return Concept(
            Realized(self._witness(balls.with_level(centre, level), metric)),
            f"the {'ellipse' if self.dim == 2 else 'ellipsoid'} with centre {show_point(centre)} "
            f"and A = [{', '.join(map(show_point, rows))}]",
            {"centre": [show(x) for x in centre], "A": [[show(x) for x in row] for row in rows]},
        )


def _mixed(shares: Weights, cuts: Sequence[Weights]) -> Weights:
    total: Weights = {}
    for j, share in shares.items():
        for i, weight in cuts[j].items():
            total[i] = total.get(i, ZERO) + share * weight
    used = sorted(i for i, weight in total.items() if weight)
    return dict(zip(used, primitive([total[i] for i in used])))


def _strictly_inside(definite: fmpq_mat, strict: fmpq_mat, spreads: Sequence[fmpq_mat]) -> fmpq_mat:
    """A short A that is definite and has trace(AM) < 0 for each spread, given one A for each."""
    size = definite.nrows()
    inverse = definite.inv()
    reach = sum(map(abs, (inverse * strict).entries()), ZERO)  # bounds every eigenvalue of that
    blend = definite + strict / (2 * reach)
    table = matrix([spread.entries() for spread in spreads])
    candidates = (square(size, entries) for entries in roundings(blend.entries()))
    return next(
        metric
        for metric in candidates
        if max((table * matrix([metric.entries()]).transpose()).entries()) < 0
        and is_semidefinite(metric, strict=True)
    )
