"""No random text crashes a reader, or passes the caps on time and memory."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are those of Linux")
@pytest.mark.parametrize(
    ("kind", "cases", "outcomes"),
    [
        ("questions", 100, {"InvalidInput", "LimitExceeded", "shattered", "not shattered"}),
        ("certificates", 1000, {"Rejected", "TooLarge", "valid"}),
    ],
)
def test_random_input_gets_an_answer_or_a_refusal(kind, cases, outcomes):
    script = Path(__file__).with_name("fuzzing.py")
    one_thread = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # each reserves address space
    command = [sys.executable, script, kind, "0", str(cases)]
    done = subprocess.run(command, env=one_thread, capture_output=True, text=True, timeout=600)
    *failures, tally = done.stdout.splitlines() or [""]
    assert (done.returncode, "\n".join(failures)) == (0, ""), done.stderr
    assert json.loads(tally).keys() >= outcomes
