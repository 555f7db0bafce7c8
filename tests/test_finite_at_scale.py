"""The compiled search against brute force, and graphs too large to be held as bits or rows."""

import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from random import Random
from unittest import mock

import numpy as np
import pytest

import shatter
from shatter import _limits
from shatter._oracles.solvers import DenseColumns
from shatter._runtime import OutOfTime
from shatter._search.finite import MOST_CELLS, MOST_INDICES, SetSystem, shattered_subset


@pytest.fixture
def graph(tmp_path):
    def save(text):
        (tmp_path / "g.txt").write_text(text)
        return f'neighborhoods("{tmp_path / "g.txt"}")'

    return save


@pytest.fixture
def submitted():
    """A record of the work that goes to threads, as only kernels do."""
    real = ThreadPoolExecutor.submit
    with mock.patch.object(ThreadPoolExecutor, "submit", autospec=True, side_effect=real) as spy:
        yield spy.mock_calls


def lines(pairs):
    return "".join(f"{u} {v}\n" for u, v in pairs)


def columns_of(rows, points):
    bits = [sum((row >> i & 1) << n for n, row in enumerate(rows)) for i in range(points)]
    return DenseColumns(bits, len(rows))


def shatters(rows, points):
    mask = sum(1 << i for i in points)
    return len({row & mask for row in rows}) == 1 << len(points)


@pytest.mark.parametrize("probes", [0, 8])
def test_the_kernel_agrees_with_brute_force(probes):
    random = Random(probes)
    for _ in range(25):
        points, density = random.randint(6, 10), random.choice([0.1, 0.25, 0.5, 0.8])
        rows = [
            sum((random.random() < density) << i for i in range(points))
            for _ in range(random.choice([5, 12, 30, 70, 200]))
        ]
        for size in range(2, 7):
            found = shattered_subset(columns_of(rows, points), range(points), size, probes)
            exists = any(shatters(rows, s) for s in combinations(range(points), size))
            assert (found is not None) == exists
            assert not found or (len(found) == size and shatters(rows, found))


@pytest.mark.parametrize("concepts", [63, 64, 65, 127, 128, 129])
def test_labelings_at_the_end_of_a_word_count(concepts):
    columns, size = columns_of(range(concepts), 8), concepts.bit_length() - 1
    assert len(shattered_subset(columns, range(8), size)) == size
    assert shattered_subset(columns, range(8), size + 1) is None


@pytest.mark.parametrize(("limit", "needed"), [("most_indices", 12), ("most_words", 3)])
def test_past_its_bounds_the_kernel_claims_nothing(limit, needed):
    columns = columns_of(range(8), 3)
    assert sorted(shattered_subset(columns, range(3), 3, **{limit: needed})) == [0, 1, 2]
    with pytest.raises(OutOfTime):
        shattered_subset(columns, range(3), 3, **{limit: needed - 1})


def test_the_limits_on_input_keep_within_the_kernels_integers():
    members = 2 * _limits.EDGES + _limits.VERTICES, _limits.TABLE_CELLS, MOST_CELLS
    assert max(members) <= MOST_INDICES == np.iinfo(np.int32).max


@pytest.mark.parametrize(("vertices", "links"), [(12, 40), (30, 60), (40, 300), (300, 1500)])
def test_both_searches_agree(graph, vertices, links):
    random = Random(vertices)
    pairs = [random.choices(range(vertices), k=2) for _ in range(links)]
    rows = [1 << v for v in range(vertices)]
    for u, v in pairs:
        rows[u], rows[v] = rows[u] | 1 << v, rows[v] | 1 << u
    columns, vc = columns_of(rows, vertices), shatter.vc(graph(lines(pairs))).upper
    assert shatters(rows, found := shattered_subset(columns, range(vertices), vc))
    assert len(found) == len(SetSystem(columns).shattered(vc)) == vc
    assert shattered_subset(columns, range(vertices), vc + 1) is None


def test_any_number_of_threads_finds_the_same_set(graph, submitted):
    random = Random(0)
    cls = graph(lines(random.choices(range(6_000), k=2) for _ in range(40_000)))
    one, three = (shatter.vc(cls, jobs=jobs) for jobs in (1, 3))
    assert submitted
    assert one.lower == one.upper == three.upper
    assert (one.points, one.lower_evidence) == (three.points, "certificate")


def test_the_kernel_stops_at_the_deadline(submitted):
    shattered_subset(columns_of(range(4), 2), range(2), 2)  # compiles it
    table, seconds = np.random.default_rng(0).integers(2, size=(600, 300)), 0.5
    submitted.clear()
    while not submitted:  # until the time ends within the kernel
        assert shatter.vc(table, timeout=(seconds := 2 * seconds)).reason == "out of time"
    time.sleep(0.1)
    before = time.process_time()
    time.sleep(0.2)
    assert time.process_time() - before < 0.05


def test_a_small_graph_does_not_import_numba(graph):
    cls = graph(lines((v, Random(v + k).randrange(v)) for v in range(1, 500) for k in (0, 0.5)))
    code = f"import shatter, sys; sys.exit(not shatter.vc({cls!r}) or 'numba' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_set_planted_in_a_long_path_is_found_and_certified(graph):
    planted = [(f"p{i}", 60_000 + 10 * n) for n in range(32) for i in range(5) if n >> i & 1]
    cls = graph(lines([*((v, v + 1) for v in range(70_000)), *planted]))
    result = shatter.vc(cls)
    assert (result.points, result.upper) == ([[f"p{i}"] for i in range(5)], 5)
    assert shatter.verify(result.certificate)
    # Each of these has a neighborhood to itself, and the other neighborhoods hold none.
    apart = [*range(0, 50_000, 5)]
    assert shatter.count(cls, apart).count == len(apart) + 1
    refuted = shatter.check(cls, apart)
    assert (refuted.verdict, refuted.evidence) == ("not shattered", "certificate")


@pytest.mark.parametrize("edge", [[0, 3], [-1, 0], [0, True], [0, 1.0], [0, 1, 2], "01", [0]])
def test_the_verifier_rejects_a_faulty_edge(graph, edge):
    cls = graph("a b\nc\n")
    certificate = shatter.check(cls, "a").certificate
    assert shatter.verify(certificate)
    certificate["tables"][cls]["edges"].append(edge)
    assert not shatter.verify(certificate)


@pytest.mark.parametrize(
    ("header", "line"),
    [
        ("", "{0}\t{1}\r\n"),
        ("u,v\n", "{0},{1}\n"),
        ("source,target,note\n", '{0},{1},"two\nlines"\n'),
        (",source,target,weight\n", "{0},{0},{1},0.5\n"),
        ("", ";{0};{1}\n"),
        ("", "{0} -- {1}\n"),
        ("", "({0}, {1}), "),
    ],
)
def test_a_file_of_many_blocks_reads_as_a_short_one(graph, header, line):
    cls = graph(header + "".join(line.format(v, v + 1) for v in range(20_000)))
    assert shatter.check(cls, "0").certificate["tables"][cls] == {
        "points": [str(v) for v in range(20_001)],
        "edges": [[v, v + 1] for v in range(20_000)],
    }


def test_a_late_line_is_named_and_can_show_that_a_header_is_an_edge(graph):
    path = lines((v, v + 1) for v in range(5_000))
    with pytest.raises(shatter.InvalidInput, match="line 5001 is not the two ends"):
        shatter.vc(graph(path + "1 2 3\n"))
    assert "5,002 edges" in shatter.count(graph(f"u v\n{path}u 0\n"), "v").definition


@pytest.mark.parametrize(
    ("line", "times", "what"),
    [("{0} {0}.5\n", _limits.VERTICES // 2, "vertices"), ("a b\n", _limits.EDGES, "edges")],
)
@pytest.mark.slow
def test_a_graph_past_a_limit_is_refused(graph, line, times, what):
    """Graphs are remembered once read, so each of these gets a process of its own."""

    def counted(text):
        command = [sys.executable, "-m", "shatter", "count", graph(text), text[0], "--json"]
        return subprocess.run(command, capture_output=True, text=True)

    text = "".join(map(line.format, range(times)))
    refused = counted(text + "c c\n")
    assert (refused.returncode, f"too many {what}" in refused.stderr) == (2, True)
    assert json.loads(counted(text).stdout)["count"]
