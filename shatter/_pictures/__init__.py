"""Pictures of results. They are drawn in floats, from answers that were decided exactly."""

from shatter._runtime.exports import on_demand

__getattr__ = on_demand(__name__, drawing=("figure",), scenes=("Stage",), stills=("staged",))
