"""The explorer's questions and its server, without a browser."""

import json
import re
import shlex
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from queue import SimpleQueue
from threading import Thread

import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets import ConnectionClosed
from websockets.sync.client import connect

import shatter
from shatter import _limits
from shatter._explorer import HOMES, Server, read_setting, reply

CATALOG = Path(__file__).parents[1] / "catalog"
STATE = {"cls": "discs", "points": [["0", "0"], ["4", "0"], ["0", "4"]], "labels": "++-"}
SLOW = {
    "ask": "grid",
    "cls": "networks(hidden=4, dim=2, activation=relu)",
    "points": [[str(t), str(t**3 % 17)] for t in range(15)],
}


def asked(ask, exercises=None, **fields):
    found = reply({"ask": ask, **fields}, 20, exercises and str(exercises))
    return json.loads(json.dumps(found, allow_nan=False))


@pytest.mark.parametrize("cls", read_setting(None, None, None, None, None).data["classes"])
def test_every_class_on_offer_opens_on_a_concept_and_has_the_engines_grid(cls):
    state = asked("opening", cls=cls)
    shown = asked("labeling", **state, window=asked("layout", **state)["window"])
    assert shown["verdict"] == "realizable" and "region" in shown["drawing"]
    verdicts = asked("grid", **state)["verdicts"]
    expected = shatter.count(cls, state["points"], list=True).labelings
    assert {y for y in verdicts if verdicts[y] == "realizable"} == {*expected}
    assert len(verdicts) == 2 ** len(state["points"])


def test_the_count_is_set_against_all_labelings_and_sauers_bound():
    shown = asked("grid", cls="intervals", points="1, 2, 3, 3")
    assert shown["summary"] == "7 of the 16 labelings are realizable, so the set is not shattered."
    assert shown["sauer"].startswith("Sauer's bound for 4 points is 11,")
    many = asked("grid", cls="intervals", points=[[str(n)] for n in range(30)])
    assert (many["summary"][:15], many["verdicts"]) == ("466 of the 2^30", {})


def test_a_grid_that_runs_out_of_time_calls_nothing_impossible():
    shown = reply({**STATE, "ask": "grid"}, 0, None)
    assert {*shown["verdicts"].values()} == {"unknown"} and "shattered" not in shown["summary"]


def test_points_stay_with_another_class_if_they_can():
    assert asked("another_class", **STATE | {"cls": "halfspaces"})["points"] == STATE["points"]
    for cls, dim in (('formula("a <= x")', 1), ("boxes(3)", 3), ("parities(2)", 2)):
        state = asked("another_class", **STATE | {"cls": cls})
        assert {*map(len, state["points"])} == {dim} and "verdict" in asked("labeling", **state)


@pytest.mark.parametrize("points", [[["sqrt(2)"]], [["-1"], ["1/3"]], [["-1", "cbrt(2)"]]])
def test_the_command_reproduces_the_verdict(points, run):
    shown = asked("labeling", cls="stumps", points=points, labels="-+"[: len(points)])
    result = json.loads(run(*shlex.split(shown["command"])[1:], "--json")[1])
    assert (result["points"], result["verdict"]) == (points, shown["verdict"])


@given(st.floats(0.01, 0.99), st.sampled_from(["1", "1/3", "sqrt(2)"]))
def test_a_snapped_point_is_exactly_on_its_guide_and_near_the_pointer(share, height):
    points = [["0", "0"], ["7", height], ["1", "5"], ["100", "100"]]
    top = asked("layout", cls="discs", points=points)["places"][1][1]
    pointer = [7 * share, top * share + 0.01]
    found = asked("snap", cls="discs", points=points, moved=3, pointer=[*pointer, 0.05])
    assert found["place"] == pytest.approx(pointer, abs=0.1)
    chosen = [*(points[i] for i in found["through"]), found["point"]]
    cls, most = ("discs", 14) if len(chosen) == 4 else ("halfplanes", 6)
    assert shatter.count(cls, chosen).count <= most


@pytest.mark.parametrize(
    "fields",
    [
        {"cls": f'finite("{CATALOG / "fano.csv"}")', "points": "1"},
        {"cls": f'union(finite("{CATALOG / "fano.csv"}"), rays)', "points": "1"},
        {"cls": f'lifted(dual(neighborhoods("{CATALOG / "fano.csv"}")), "x")', "points": "1"},
        {"cls": "discs", "points": str(CATALOG / "hexagon.txt")},
        {"cls": "discs", "points": "-"},
    ],
)
def test_no_request_opens_a_file(fields):
    for ask in ("opening", "layout", "grid", "vc"):
        assert re.search("opens no files|are names", asked(ask, **fields)["error"])


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 4) | st.floats() | st.text("+-1(,) x", max_size=4),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.just("q1"), inner),
    max_leaves=6,
)
WHOLE = STATE | {"window": [0, 0, 1, 1], "moved": 0, "pointer": [1, 1, 1], "student": "a"}
WHOLE |= {"exercise": "q1", "answer": "no", "answers": {}}


@pytest.mark.parametrize("ask", HOMES)
@given(st.dictionaries(st.sampled_from([*WHOLE]), VALUES, min_size=1, max_size=2))
def test_a_malformed_request_is_never_a_fault(ask, spoiled):
    found = asked(ask, CATALOG / "course/exercises.toml", **WHOLE | spoiled)
    assert "a fault" not in found.get("error", "")


def test_a_variant_is_the_same_in_the_page_and_in_grading(tmp_path):
    (exercises := tmp_path / "e.toml").write_text(
        '[[exercise]]\nid = "q1"\nkind = "impossible-labeling"\nclass = "intervals"\n'
        'points = "1, 2, 3"\nvary = true\nanswer = "+-+"'
    )
    about = {"student": "Ann Lee", "exercise": "q1"}
    assert "type your name" in asked("exercise", exercises, **about | {"student": " "})["error"]
    points = asked("exercise", exercises, **about)["state"]["points"]
    answer = shatter.check("intervals", points).labeling
    wrong = asked("mark", exercises, **about, answer="none")
    assert (wrong["verdict"], wrong["sketch"]) == ("0 of 1.", None)
    assert answer not in wrong["feedback"]
    sheet = asked("sheet", exercises, **about, answers={"q1": answer})
    (tmp_path / sheet["name"]).write_text(sheet["text"])
    result = shatter.grade(exercises, tmp_path / sheet["name"])
    assert (result.students[0].score, result.warnings) == (1, [])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["dics"], "unknown class"),
        (["discs", "(0,0", "--port", "0"], "never closed"),
        (["--labels", "+-"], "labels need points"),
        (["discs", "grid(20,20)"], "the limit is 200"),
        ([f'finite("{CATALOG / "fano.csv"}")'], "are names"),
        (["--exercises", "none.toml"], "cannot be read"),
        (["--site", "a", "--port", "1"], "takes no --port"),
    ],
)
def test_bad_arguments_start_no_server(arguments, message, run):
    code, output, error = run("explore", "--no-browser", *arguments)
    assert (code, output) == (2, "") and message in error


class Thresholds:
    """x >= a."""

    dim = 1

    def realize(self, points, labels):
        a = min((x for (x,), y in zip(points, labels) if y), default=10**9)
        is_right = all((x >= a) == y for (x,), y in zip(points, labels))
        return shatter.Realized(a) if is_right else shatter.Impossible("it would not rise")

    def contains(self, concept, point):
        return point[0] >= concept


def test_the_widget_takes_a_class_written_in_python():
    widget = shatter.explore(Thresholds(), [1, 2, 3])
    widget.send = (replies := SimpleQueue()).put
    widget._received(None, {"id": 1, "ask": "grid", **widget._state}, [])
    _, grid = replies.get()
    assert (widget.points, grid["summary"][:10]) == ([["1"], ["2"], ["3"]], "4 of the 8")


@pytest.fixture(scope="module")
def server():
    with (running := Server(read_setting(None, None, None, None, 2), 0)).sockets as sockets:
        Thread(target=sockets.serve_forever, daemon=True).start()
        yield running


def status(server, path=None, **headers):
    with closing(HTTPConnection(server.hosts[0])) as connection:
        connection.request("GET", path or f"/?token={server.token}", headers=headers)
        return connection.getresponse().status


def connected(server):
    return connect(server.link.replace("http", "ws", 1), proxy=None)


def test_the_server_answers_only_its_own_link_on_the_loopback_address(server):
    address, port = server.sockets.socket.getsockname()
    assert address == "127.0.0.1"
    upgrade = {"Upgrade": "websocket", "Connection": "Upgrade", "Sec-WebSocket-Version": "13"}
    for kind, code in (({}, 200), (upgrade | {"Sec-WebSocket-Key": "A" * 22 + "=="}, 101)):
        assert status(server, **kind, Origin=f"http://127.0.0.1:{port}") == code
        refused = [
            status(server, "/", **kind),
            status(server, "/?token=%C3%A9", **kind),
            status(server, **kind, Host=f"example.invalid:{port}"),
            status(server, **kind, Origin="http://example.invalid"),
            status(server, **kind, Origin="null"),
        ]
        assert {*refused} == {403}
    assert status(server, f"/../pyproject.toml?token={server.token}") == 404


def test_the_server_limits_the_size_and_the_form_of_a_request(server):
    texts = dict.fromkeys(["[]", "{", "[" * 100_000, b"\xff"], 1007)
    for text, code in (texts | {" " * _limits.REQUEST_BYTES + "{}": 1009}).items():
        with pytest.raises(ConnectionClosed) as closed, connected(server) as socket:
            socket.send(text)
            socket.recv()
        assert closed.value.rcvd.code == code


def test_a_request_ends_at_its_deadline_or_when_it_is_cancelled(server):
    with connected(server) as socket:
        socket.send(json.dumps({"id": "late", **SLOW}))
        assert "out of time" in socket.recv()
        for message in ({"id": "slow", **SLOW}, {"cancel": "slow"}):
            socket.send(json.dumps(message))
        assert json.loads(socket.recv()) == ["slow", {"error": "unknown: out of time"}]
        socket.send(json.dumps({"id": "quick", "ask": "grid", **STATE}))
        assert "8 of the 8" in socket.recv()
