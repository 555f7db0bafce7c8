"""Jobs that do not stop by themselves: past a timeout in Python, at Ctrl-C, and at `kill -9`."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest

import shatter
from shatter._runtime import VENUE, within

# flint takes minutes over these points, in one call that lets no other thread run.
SLOW_CALL = " ".join(str(Random(n).random()) for n in range(102))
OPEN = "nearest_neighbor(prototypes=4, dim=2)"  # whose upper bound is cited
HOME = {**os.environ, "PYTHONPATH": str(Path(shatter.__file__).parents[1])}
posix_only = pytest.mark.skipif(os.name != "posix", reason="uses POSIX signals")


@pytest.fixture(autouse=True)
def as_users_have_it(in_place):
    VENUE.set("library")


def until(condition):
    end = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < end
        time.sleep(0.02)
    return found


def test_a_timeout_changes_no_answer_file_warning_or_error(tmp_path, monkeypatch):
    assert shatter.check("rays", "1", timeout=60)  # from here, and then from another folder
    monkeypatch.chdir(tmp_path)
    Path("p.csv").write_text("id,x\n1,5\n2,3\n3,9\n4,7\n5,1\n")
    for ask, arguments in [
        (shatter.check, ("intervals", "p.csv", None, "c.json")),
        (shatter.realize, ("rays", [Fraction(1, 3), 2], "+-")),
        (shatter.count, ("discs", "regular_polygon(4)", True)),
        (shatter.measure, ("rays", "1, 2")),
        (shatter.growth, ("rays", 3)),
        (shatter.vc, ([[0, 1], [1, 1]],)),
        (shatter.verify, ("c.json",)),
    ]:
        timed, plain = ask(*arguments, timeout=60), ask(*arguments)
        assert (timed, timed.warnings) == (plain, plain.warnings)
        assert timed.warnings or "p.csv" not in arguments
    assert shatter.bound("sauer", vc=2, samples=3, timeout=60).value == 7
    with pytest.raises(shatter.InvalidInput, match="did you mean rays"):
        shatter.check("rais", "1", timeout=60)


def test_a_graph_comes_back_whole_from_another_process_and_only_once(tmp_path):
    """Each better bound has a certificate, and each certificate holds the graph."""
    (path := tmp_path / "graph.txt").write_text("".join(f"{n} {n + 1}\n" for n in range(5_000)))
    plain = shatter.vc(cls := f'neighborhoods("{path}")')
    assert shatter.vc("rays", timeout=60)  # the imports
    tracemalloc.start()
    timed = shatter.vc(cls, timeout=60)
    kept, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert timed.certificate == plain.certificate
    assert peak < 1.8 * kept


@pytest.mark.parametrize("timeout", [None, 60])
def test_a_watcher_hears_each_better_bound(timeout):
    heard = []
    with within(watcher=lambda text, done: heard.append(text)):
        shatter.vc("discs", timeout=timeout)
    proved = dict.fromkeys(text.partition("; ")[0] for text in heard if text.startswith("so far"))
    assert [*proved] == ["so far: at least 0 and at most 3", "so far: exactly 3"]


def test_threads_may_each_have_a_timeout():
    with ThreadPoolExecutor(2) as pool:
        counts = pool.map(lambda n: shatter.count("rays", range(n), timeout=60).count, range(1, 7))
    assert [*counts] == [2, 3, 4, 5, 6, 7]


def test_what_only_this_interpreter_knows_stays_in_it(monkeypatch):
    class Local(list):
        """It cannot be pickled."""

    assert shatter.count("rays", Local([1, 2]), timeout=60).count == 3
    Local.__module__, Local.__qualname__ = "__main__", "Local"  # now it can, as in a notebook
    monkeypatch.setattr(sys.modules["__main__"], "Local", Local, raising=False)
    assert shatter.count("rays", Local([1, 2]), timeout=60).count == 3


def test_one_long_call_is_ended_and_the_claims_before_it_are_kept(tmp_path):
    (path := tmp_path / "claims.toml").write_text(
        f"""claim = [
            {{id = "a", class = "rays", points = "1", shattered = true}},
            {{id = "b", class = "polynomials(100)", points = "{SLOW_CALL}", shattered = false}},
            {{id = "c", class = "rays", vc = 1}},
        ]"""
    )
    shatter.check(path, timeout=0)  # which loads the reader
    claims = shatter.check(path, timeout=0.5).claims
    assert [claim.verdict for claim in claims] == ["proved", "open", "open"]
    assert claims[2].statement == "rays has VC dimension 1"


class Endless:
    dim, thread = 1, None

    def realize(self, points, labels):
        self.thread = threading.current_thread()
        if len(points) > 1:
            raise KeyError("its own error")
        while True:
            time.sleep(0.01)

    def contains(self, concept, point):
        return True


def test_a_class_written_in_python_is_stopped_too():
    result = shatter.check(cls := Endless(), "1", timeout=0.2)
    assert (result.verdict, result.reason, result.points) == ("unknown", "out of time", [])
    with pytest.raises(shatter.Undecided):
        bool(result)
    until(lambda: not cls.thread.is_alive())
    with pytest.raises(KeyError, match="its own error"):
        shatter.realize(cls, "1, 2", "++", timeout=60)


def started(*arguments, **options):
    def as_in_a_terminal():
        os.setsid()
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    line = [sys.executable, *map(str, arguments)]
    return subprocess.Popen(line, env=HOME, text=True, preexec_fn=as_in_a_terminal, **options)


@posix_only
def test_ctrl_c_keeps_the_bounds_and_their_certificate(tmp_path):
    path, pipes = tmp_path / "c.json", {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with started("-m", "shatter", "vc", OPEN, "--json", "--certificate", path, **pipes) as command:
        try:
            next(line for line in command.stderr if line.startswith("so far: at least 7 and"))
        finally:
            os.killpg(command.pid, signal.SIGINT)
        result, remarks = json.loads(command.stdout.read()), command.stderr.read()
    assert (command.returncode, result["reason"]) == (-signal.SIGINT, "interrupted")
    assert shatter.verify(path) and json.loads(path.read_text())["lower"] == result["lower"] >= 7
    assert f"leaves out the upper bound {result['upper']} [cited]" in remarks


@posix_only
@pytest.mark.parametrize(
    "arguments",
    [
        ["-m", "shatter", "check", "polynomials(100)", SLOW_CALL, "--timeout", 100],
        ["-c", f"import shatter; shatter.check('polynomials(100)', '{SLOW_CALL}', timeout=100)"],
    ],
    ids=["a fork", "an interpreter, as the solvers have"],
)
def test_no_child_outlives_a_killed_parent_even_inside_one_long_call(arguments):
    psutil = pytest.importorskip("psutil")

    def is_gone():
        try:
            return child.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    with started(*arguments) as parent:
        try:
            (child,) = until(psutil.Process(parent.pid).children)
            until(lambda: child.cpu_times().user > 0.4)
        finally:
            parent.kill()
    try:
        until(is_gone)
    finally:
        if not is_gone():
            child.kill()
