import gc
import os
import re

import pytest
from hypothesis import HealthCheck, settings

from shatter import _cli
from shatter._runtime import VENUE

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("SHATTER_EXAMPLES", "12")),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")
gc.set_threshold(100_000)  # as the command does: exact arithmetic makes few cycles
collect_ignore = ["browsers.py"]  # which needs the extra dev


@pytest.fixture(autouse=True)
def in_place():
    """Jobs with a timeout stay here, where patches reach them and the kernels are loaded."""
    token = VENUE.set("in place")
    yield
    VENUE.reset(token)


@pytest.fixture
def run(capsys):
    """The exit code, the output and the errors. Bounds so far depend on the clock, and are cut."""

    def command(*arguments):
        code, (out, err) = _cli.run(list(map(str, arguments))), capsys.readouterr()
        return code, out, re.sub(r"(?m)^so far: .*\n", "", err)

    return command
