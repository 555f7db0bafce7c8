import os

from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("SHATTER_EXAMPLES", "30")),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")
