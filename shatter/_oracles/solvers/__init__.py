"""The solvers behind the oracles. What floats find is checked exactly, or by a proved bound."""

from shatter._runtime.exports import on_demand

__getattr__ = on_demand(
    __name__,
    columns=("DenseColumns",),
    programs=("IMPOSSIBLE", "REALIZED", "UNDECIDED"),
    sieves=("BoxSieve", "ConeSieve", "DefiniteSieve", "EitherSieve", "MarginSieve"),
    splitting=("Splitting", "count_half"),
)
