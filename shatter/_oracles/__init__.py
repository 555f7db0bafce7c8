"""Oracles decide which labelings of some fixed points a class realizes, exactly."""

from shatter._runtime.exports import on_demand

__getattr__ = on_demand(__name__, chains=("without_repeats",), general=("general_oracle",))
