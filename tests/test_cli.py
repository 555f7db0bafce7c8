"""The commands, their JSON and their exit codes."""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

import shatter

XOR = "(0,0) (1,1) (1,0) (0,1)"
COMMAND = [sys.executable, "-m", "shatter"]
QUIET = (b"", b"note: compiling kernels; they are kept for later runs\n")
posix_only = pytest.mark.skipif(os.name != "posix", reason="uses POSIX signals")


@pytest.mark.parametrize(
    ("arguments", "code", "expected"),
    [
        (["check", "halfplanes", XOR], 1, {"verdict": "not shattered", "labeling": "++--"}),
        (["check", "intervals", "-1,2"], 0, {"verdict": "shattered", "evidence": "certificate"}),
        (["check", "intervals", "-1 0 .5", "--labels", "-+-"], 0, {"verdict": "realizable"}),
        (["check", "rays", "-1,0", "--labels=+-"], 1, {"verdict": "not realizable"}),
        (["check", "rays", "--labels=--", "--", "-1,0"], 0, {"labels": "--"}),
        (["count", "halfplanes", XOR, "--jobs", 1], 0, {"count": 14, "evidence": "computed"}),
        (["count", "rays", "-1e-3", "--list"], 0, {"count": 2, "labelings": ["-", "+"]}),
        (["vc", "discs"], 0, {"lower": 3, "upper": 3, "upper_evidence": "certificate"}),
        (["vc", "discs", "--at-least", 2, "--fresh", "--seed", 5], 0, {"lower": 2}),
        (["vc", "discs", "--at-least", 4], 1, {"upper": 3}),
        (["vc", "unions_of_intervals"], 0, {"lower": "inf", "upper": "inf"}),
        (["vc", "boolean_functions(13)"], 3, {"lower": 4096, "upper": 8192}),
        (["growth", "rays", "--max", 2], 0, {"break_point": 2}),
        (["classes"], 0, {}),
    ],
)
def test_exit_codes_and_json(run, arguments, code, expected):
    got, out, err = run(arguments[0], "--json", *arguments[1:])
    assert (got, err) == (code, "")
    assert expected.items() <= json.loads(out).items()
    assert run(*arguments)[0] == code


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["check", "halfplanes"], "points are missing"),
        (["check", "halfplanes", "(0,0)", "(1,1)"], "one pair of quotes"),
        (["check", "halfplanes", XOR, "--jsno"], "did you mean --json"),
        (["check", "halfplanes", XOR, "--oracle", "z3"], "exact or cvxpy"),
        (["check", "halfplanes", XOR, "--timeout", "nan"], "timeout"),
        (["check", "halfplanes", XOR, "--certificate", "no/such/c.json"], "folder does not exist"),
        (["check", "--labels", "+-"], "need a class and points"),
        (["check", "rays", "-inf"], "not a finite number"),
        (["check", "rays", "\x1b[2J.csv"], r"\x1b[2J.csv"),
        (["count", "halfplanes", "grid(5,5)", "--oracle", "cvxpy", "--list"], "limit is 24"),
        (["count", "halfplanes", XOR, "--jobs", 0], "jobs"),
        (["count", "halfplanes"], "Missing argument"),
        (["vc", "halfspaces"], "needs a dimension"),
        (["vc", "unions_of_intervals", "--at-least", 10**6], "limit"),
        (["growth", "rays"], "Missing option '--max'"),
        (["growth", "rays", "--max", 201], "from 1 to 200"),
        (["verify", "missing.json"], "cannot be read"),
    ],
)
def test_bad_input_exits_2_with_one_message(run, arguments, message):
    code, out, err = run(*arguments, "--json")
    assert (code, out) == (2, "")
    assert message in err


def test_a_certificate_goes_from_check_to_verify(run, tmp_path):
    path = tmp_path / "c.json"
    assert run("check", "halfplanes", XOR, "--certificate", path)[0] == 1
    code, out, _ = run("verify", path, "--json")
    assert (code, json.loads(out)["valid"]) == (0, True)
    assert "the labeling ++-- is impossible" in json.loads(out)["statement"]
    path.write_text(path.read_text().replace("++--", "+-+-"))
    assert run("verify", path)[0] == 1


def test_a_certificate_never_overwrites_the_points(run, tmp_path):
    path = tmp_path / "p.json"
    path.write_text("[1, 2]")
    assert run("check", "rays", path, "--certificate", path)[0] == 2
    assert path.read_text() == "[1, 2]"


def test_an_interrupted_write_leaves_the_old_file_and_no_other(run, tmp_path, monkeypatch):
    path = tmp_path / "c.json"
    path.write_text("old")

    def interrupted(self, data):
        self.write_text(data[:10].decode())
        raise KeyboardInterrupt

    monkeypatch.setattr(Path, "write_bytes", interrupted)
    assert run("check", "rays", "1", "--certificate", path)[0] == 130
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


def test_a_wrong_proof_of_ours_is_a_fault_and_no_verdict(run, monkeypatch):
    verify = shatter.verifier.verify

    def given_a_wrong_proof(certificate, *rest):
        return verify({**certificate, "labeling": "+-+-"}, *rest)

    monkeypatch.setattr(shatter.verifier, "verify", given_a_wrong_proof)
    code, out, err = run("check", "halfplanes", XOR)
    assert (code, out) == (4, "")
    assert "rejected our own certificate" in err


def test_standard_input_and_a_light_start():
    command = [sys.executable, "-X", "importtime", "-m", "shatter", "check", "halfplanes", "-"]
    done = subprocess.run(command, input="x;y\n0,5;0\n1;0\n0;1\n", capture_output=True, text=True)
    assert (done.returncode, "1: (0.5, 0)" in done.stdout) == (0, True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "flint" in imported
    assert not imported & {
        "numpy",
        "scipy",
        "cvxpy",
        "numba",
        "pydantic",
        "rich",
        "z3",
        "matplotlib",
        "sklearn",
    }


SLOW_CALL = " ".join(str(Random(n).random()) for n in range(102))


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["count", "halfspaces", "boolean_cube(9)"], {"count": None, "evidence": None}),
        (["count", "unions_of_intervals(9)", SLOW_CALL, "--list"], {"count": None}),
        pytest.param(
            ["check", "polynomials(100)", SLOW_CALL], {"verdict": "unknown"}, marks=posix_only
        ),
        (["vc", "either_sign(boxes(4))"], {"upper": 17, "reason": "out of time"}),
    ],
    ids=["kernel", "listing", "one long call", "search"],
)
def test_a_timeout_is_unknown(arguments, expected):
    done = subprocess.run([*COMMAND, *arguments, "--timeout", "1", "--json"], capture_output=True)
    remarks = re.sub(rb"(?m)^so far: .*\n", b"", done.stderr)
    assert (done.returncode, remarks in QUIET) == (3, True)
    assert expected.items() <= json.loads(done.stdout).items()


@posix_only
@pytest.mark.parametrize("extra", [[], ["--timeout", "100"]])
@pytest.mark.parametrize("stop", ["Ctrl-C", "a closed pipe"])
def test_an_endless_listing_streams_and_stops_quietly(stop, extra):
    process = subprocess.Popen(
        [*COMMAND, "count", "halfspaces", "basis(60)", "--list", *extra],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    with process:
        assert len(process.stdout.readline().strip()) == 60
        process.send_signal(signal.SIGINT) if stop == "Ctrl-C" else process.stdout.close()
        number = signal.SIGINT if stop == "Ctrl-C" else signal.SIGPIPE
        assert process.wait() in (-number, 128 + number)
        assert process.stderr.read() in QUIET


@posix_only
def test_a_terminal_gets_a_progress_bar():
    terminal, stderr = os.openpty()
    command = [*COMMAND, "count", "halfspaces", "boolean_cube(9)", "--timeout", "60"]
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=stderr, env={**os.environ, "TERM": "xterm"}
    ) as process:
        os.close(stderr)
        shown = b""
        while b"0:00:0" not in shown:
            shown += os.read(terminal, 1000)
        process.terminate()
    os.close(terminal)
    assert b"counting" in shown or b"compiling" in shown


def test_results_have_their_json_keys_as_attributes():
    certificate = shatter.check("rays", "1").certificate
    results = [
        shatter.check("rays", "1"),
        shatter.realize("rays", "1", "+"),
        shatter.count("rays", "1", list=True),
        shatter.vc("rays"),
        shatter.verify(certificate),
    ]
    for result in results:
        assert result
        assert {key: getattr(result, key) for key in result.to_dict()} == result.to_dict()


@pytest.mark.parametrize(
    "cls", ["squares", 'formula("x*a >= sqrt(3)*y", where="a^2 > 7")', 'lifted(arcs, "x*y")']
)
def test_no_time_at_all_is_unknown_whatever_has_to_be_read(cls):
    points = "(cos(pi/13), sqrt(11)) (1, 2)"
    assert shatter.check(cls, points, timeout=0).verdict == "unknown"
    assert shatter.count(cls, points, timeout=0).count is None
    assert shatter.vc(cls, timeout=0).reason == shatter.growth(cls, 2, timeout=0).reason


def test_an_undecided_result_is_neither_true_nor_false():
    for result in (shatter.check("rays", "1", timeout=0), shatter.vc("rays", timeout=0)):
        with pytest.raises(shatter.ShatterError, match="out of time"):
            bool(result)


SETTINGS = """
import csv, gc, os, signal, sys, flint, numpy, shatter

def settings():
    handlers = [signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)]
    python = gc.get_threshold(), sys.getrecursionlimit(), csv.field_size_limit(), os.getcwd()
    return handlers, python, flint.ctx.prec, numpy.geterr(), numpy.random.get_state()[1].tolist()

before = settings()
shatter.check("halfplanes", "regular_polygon(7)", certificate="c.json")
shatter.verify("c.json")
shatter.count("halfplanes", "points.csv", checkpoint="progress.json")
shatter.vc('formula("a*x > b*b")', timeout=60)
shatter.bound("vc-samples", cls="discs", epsilon=0.1, delta=0.1)
sys.exit(settings() != before)
"""


def test_the_functions_leave_the_settings_of_the_process_alone(tmp_path):
    (tmp_path / "points.csv").write_text('"x","y"\n0,0\n1,0\n0,1\n')
    home = {**os.environ, "PYTHONPATH": str(Path(shatter.__file__).parents[1])}
    subprocess.run([sys.executable, "-c", SETTINGS], cwd=tmp_path, env=home, check=True)
