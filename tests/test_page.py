"""The front end in its four places, in Chromium and in Firefox."""

import csv
import json
import os
import shlex
import shutil
import time
from fractions import Fraction
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import urlencode
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from matplotlib.image import imread

import shatter
from shatter import _cli

browsers = pytest.importorskip("browsers")
Keys = pytest.importorskip("selenium.webdriver").Keys

COURSE = Path(__file__).parents[1] / "catalog" / "course" / "exercises.toml"
XOR = "(0,0) (1,1) (1,0) (0,1)"
SCRIPT = "</script><script>document.title = 'run'</script><img src=x>"
WATCH_ERRORS = """window.errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));"""


@pytest.fixture(scope="module", params=browsers.PROGRAMS)
def browser(request, tmp_path_factory):
    if not all(browsers.PROGRAMS[request.param]):
        pytest.skip(f"needs {request.param} and its driver")
    downloads = tmp_path_factory.mktemp("downloads")
    with browsers.launched(request.param, downloads) as driver:
        yield browsers.Page(driver, downloads)


@pytest.fixture
def visit(browser):
    def opened(link):
        browser.open(link).run(WATCH_ERRORS)
        return browser.settle()

    yield opened
    assert browser.run("return window.errors") == []


@pytest.fixture
def stored(visit, tmp_path):
    def written(function, *arguments):
        function(*arguments, html=tmp_path / "page.html")
        return visit((tmp_path / "page.html").as_uri())

    return written


@pytest.fixture(scope="module")
def link():
    with browsers.served() as address:
        yield address


@pytest.fixture
def live(visit, link):
    def opened(cls, points, labels=""):
        return visit(f"{link}#{urlencode({'class': cls, 'points': points, 'labels': labels})}")

    return opened


def between(a, b, share):
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def realizable(page):
    script = "return [...document.querySelectorAll('.grid [data-verdict=realizable]')]"
    return sorted(page.run(f"{script}.map((cell) => cell.dataset.labels)"))


def test_a_stored_page_opens_on_a_concept_and_a_click_changes_it(stored):
    page = stored(shatter.check, "halfplanes", XOR)
    assert (page.text(".labeling .claim"), page.shaded()) == ("+-+- is realizable by", "+-+-")
    assert page.text(".count").startswith("14 of the 16 labelings")
    for i, labels in [(1, "+++-"), (0, "-++-"), (1, "--+-")]:
        page.stroke(page.marker(i)).settle()
        assert (page.text(".labeling .claim")[:4], page.shaded()) == (labels, labels)
    page.click(".next")
    assert "crosses" in page.text(".labeling .reason")
    assert page.one(".if-impossible").is_displayed()
    assert sum(ring.is_displayed() for ring in page.all("[data-role=ring]")) == 4
    assert page.run("return performance.getEntriesByType('resource')") == []


def test_close_points_can_each_be_tapped(stored):
    page = stored(shatter.realize, "intervals", "1, 2, 3, 4, 100", "-----")
    for i in range(5):
        page.stroke(page.marker(i), kind="touch")
        wanted = ("+" * (i + 1)).ljust(5, "-")
        page.until(lambda wanted=wanted: page.text(".labeling .claim").startswith(wanted))


def test_a_script_in_a_users_text_stays_text(stored):
    members = {
        "__doc__": SCRIPT,
        "dim": 1,
        "realize": lambda self, points, labels: shatter.Impossible(SCRIPT),
        "contains": lambda self, concept, point: False,
    }
    page = stored(shatter.check, type("Mine", (), members)(), "1")
    assert SCRIPT in page.text(".definition") and SCRIPT in page.text(".labeling .reason")
    assert (page.driver.title, page.all("img")) == ("Mine", [])


def test_a_feedback_page_keeps_a_script_as_text_and_draws_the_students_concept(browser, tmp_path):
    with open(table := tmp_path / "answers.csv", "w", newline="") as file:
        rows = [("student", "q1", "q3", "q5"), (SCRIPT, SCRIPT, "centre=(0,0), radius=3", SCRIPT)]
        csv.writer(file).writerows(rows)
    shatter.grade(COURSE, table, tmp_path)
    page = browser.open(next(tmp_path.glob("feedback/*.html")).as_uri())
    assert [answer.text for answer in page.all(".answer")][::2] == [SCRIPT, SCRIPT]
    assert (page.driver.title, page.all("script, img")) == (f"VC dimension: {SCRIPT}", [])
    shaded = """return [...document.querySelectorAll(".point")].map(point => {
        const {e, f} = point.transform.baseVal[0].matrix;
        return document.querySelector(".region").isPointInFill(new DOMPoint(e, f)) ? "+" : "-";
    }).join("")"""
    assert page.run(shaded) == "+-+-"


def test_the_grid_follows_a_drag_before_it_ends_and_undo_takes_it_back(live):
    page = live("discs", "(0,0) (6,0) (0,6) (5,6)", "+++-")
    start, inside = page.marker(3), between(page.marker(0), page.marker(3), 0.3)
    assert "+++-" in realizable(page)
    page.stroke(start, between(start, inside, 0.5), inside, lifts=False).settle()
    assert "inside the triangle" in page.text(".labeling .reason")
    assert realizable(page) == sorted(shatter.count("discs", page.points(), True).labelings)
    page.stroke(inside, presses=False).settle().click(".undo")
    assert (page.points(), page.shaded()) == ("(0, 0) (6, 0) (0, 6) (5, 6)", "+++-")
    assert "not realizable" in page.click(".redo").text(".labeling .claim")


def test_a_finger_drags_too(live):
    page = live("intervals", "{0, 4, 8}", "+-+")
    page.stroke(page.marker(1), between(page.marker(1), page.marker(2), 1.4), kind="touch")
    page.until(lambda: page.text(".labeling .claim") == "+-+ is realizable by")
    assert Fraction(page.values(".coordinates")[1]) > 8


def test_a_point_snaps_exactly_onto_a_line_and_onto_a_circle(live):
    page = live("halfplanes", "(0,0) (7,3) (1,6)").choose(".snap", "guides")
    page.stroke(page.marker(2), between(page.marker(0), page.marker(1), 0.43)).settle()
    assert page.text(".count").startswith("6 of the 8") and "on the line" in page.text(".note")
    page = live("discs", "(0,0) (7,0) (0,3) (3,1)").choose(".snap", "guides")
    (left, bottom), (right, _), (_, top) = map(page.marker, range(3))
    page.stroke(page.marker(3), ((left + right) / 2, bottom + (top - bottom) * 1.77)).settle()
    assert page.text(".count").startswith("14 of the 16") and "on the circle" in page.text(".note")


def test_the_keyboard_alone_flips_moves_adds_and_deletes(live):
    page = live("halfplanes", "(0,0) (8,0) (4,0.5)", "++-")
    page.type(".expression", Keys.TAB * 4).press(Keys.ARROW_DOWN)
    assert page.driver.switch_to.active_element.accessible_name == "Point 3 at (4, 0), negative"
    assert page.text(".said-labeling").startswith("plus plus minus is not realizable: ")
    assert page.text(".said-count").startswith("6 of the 8 labelings are realizable")
    assert page.press(Keys.ENTER).text(".labeling .claim") == "+++ is realizable by"
    page.press(Keys.DELETE).type(".more", "(1/3, sqrt(2))" + Keys.ENTER)
    assert page.points() == "(0, 0) (8, 0) (1/3, sqrt(2))"
    page.run("document.querySelector('.grid [aria-checked=true]').focus()")
    assert page.press(Keys.ARROW_RIGHT).shaded() == "++-"


def test_a_click_adds_a_point_and_typed_errors_stay_in_place(live):
    page = live("halfplanes", "(0,0) (4,4)")
    page.stroke((page.marker(1)[0], page.marker(0)[1])).settle()
    assert page.points() == "(0, 0) (4, 4) (4, 0)"
    page.type(".expression", "dics" + Keys.ENTER).type(".coordinates", "(1, x)" + Keys.ENTER)
    assert "discs" in page.text(".class .error") and "'x'" in page.text(".points .error")
    assert page.values(".expression, .rows > :first-child input") == ["dics", "(1, x)"]
    assert page.choose(".pick", "intervals").text(".definition") == "intervals: a <= x <= b"


def test_an_edit_reaches_its_own_point_and_keys_cannot_spoil_a_drag(live):
    page = live("discs", "(0,0) (4,0) (1,3)")
    page.run("""const box = document.querySelectorAll(".coordinates")[1];
        box.value = "(7,7)"; box.onchange(); document.querySelector(".remove").click()""")
    assert page.settle().points() == "(7, 7) (1, 3)"
    middle = between(page.marker(0), page.marker(1), 0.5)
    page.stroke(page.marker(1), middle, lifts=False).press(Keys.DELETE)
    assert page.stroke(middle, presses=False).settle().points() == "(7, 7) (4, 5)"


def test_distant_and_tiny_windows_have_axes_and_the_right_shading(live):
    for points, tick in (
        ("(1e9,1e9) (1000000001,1e9) (1e9,1000000001)", "1000000001"),
        ("(0,0) (2e-12,0) (0,2e-12)", "2e\u221212"),
    ):
        page = live("halfplanes", points, "+-+")
        assert page.shaded() == "+-+"
        assert tick in [text.get_property("textContent") for text in page.all(".board text")]


def test_a_link_brings_the_state_back_and_is_only_data(live, visit):
    page = live('formula("y <= a*x + b")', "(1/3, 2) (sqrt(2), -1)", "-+")
    page = visit(page.values(".link")[0])
    assert (page.points(), page.shaded()) == ("(1/3, 2) (sqrt(2), -1)", "-+")
    for cls, points in ((SCRIPT, "1"), ("rays", str(COURSE.with_name("submissions.csv")))):
        page = live(cls, points)
        assert page.text(".opened .error").startswith("This link could not be opened")
        assert (page.driver.title, page.all("img")) == ("shatter explorer", [])


def test_a_largest_set_comes_with_its_argument_and_every_download_works(live, run, monkeypatch):
    page = live("rectangles", "(0,0)").click(".find").click(".place")
    assert "No set of 5 is shattered. A box has 4 sides." in page.text(".lines")
    assert page.text(".count").startswith("16 of the 16")
    monkeypatch.chdir(page.downloads)
    for section, name in (("labeling", "labeling"), ("labelings", "set"), ("dimension",) * 2):
        page.click(f".{section} summary")
        shown = shatter.verify(page.downloaded(f".{section} .certificate", f"{name}.json"))
        command = page.downloaded(f".{section} .save-command", f"{name}.txt").read_text()
        assert shown.valid and run(*shlex.split(command)[1:])[0] == 0
        assert shatter.verify(f"{name}.json") == shown
    drawing = ElementTree.parse(page.downloaded(".svg", "labeling.svg"))
    assert {"P1", "P4"} <= {*drawing.getroot().itertext()}
    assert 0.8 < imread(page.downloaded(".png", "labeling.png")).mean() < 0.99


def test_a_slow_answer_is_shown_as_outdated_and_can_be_cancelled(live):
    page = live("networks(hidden=4, dim=2, activation=relu)", "(0,0)")
    many = " ".join(f"({t}, {t**3 % 17})" for t in range(1, 15))
    page.one(".more").send_keys(many + Keys.ENTER)
    page.until(page.one(".labelings > * > .cancel").is_displayed)
    assert page.one(".labelings").get_attribute("aria-busy") == "true"
    assert page.one(".labelings .answer").value_of_css_property("opacity") == "0.4"
    page.one(".labelings > * > .cancel").click()
    page.until(lambda: page.text(".count") == "No answer: cancelled")
    assert (page.all(".grid *"), page.one(".labelings > * > .again").is_displayed()) == ([], True)
    assert page.click(".undo").text(".count").startswith("2 of the 2")


def test_on_a_phone_everything_fits_and_is_large_enough(live):
    page = live("discs", "(0,0) (4,0) (1,3) (4,4) (2,1) (-1,2)")
    page.run("document.body.style.width = '344px'")
    boxes = page.run("""return [...document.querySelectorAll(".shatter :is(button, input, select)")]
        .filter((one) => one.checkVisibility()).map((one) => one.getBoundingClientRect())""")
    assert max(box["right"] for box in boxes) <= 360
    assert min(min(box["width"], box["height"]) for box in boxes) >= 24


def test_the_frame_outlasts_a_change_of_the_windows_size(live):
    page = live("discs", "(0,0) (4,0) (1,3)", "110").click(".zoom-out")
    places = "return [...document.querySelectorAll('.handle')].map(({style}) => style.cssText)"
    before = page.run(places)
    try:
        for width in 700, 1000:
            page.driver.set_window_size(width, 900)
            time.sleep(0.4)  # for what must not happen
            assert (page.settle().run(places), page.shaded()) == (before, "++-")
    finally:
        page.driver.set_window_size(1280, 1100)


def work_the_course(page):
    page.choose(".which", "q4").stroke(page.marker(3)).settle().click(".work button")
    assert page.text(".feedback .claim") == "2 of 2."
    assert not page.one(".grid").is_displayed()
    page.choose(".which", "q5")
    x, y = page.centre(page.one(".board"))
    page.type(".reply", "(0,1) (-1,0) (1,0)").stroke((x, y)).settle()
    assert page.values(".reply")[0].startswith("(0, 1) (-1, 0) (1, 0) (0, 0.")
    assert "not shattered" in page.click(".work button").text(".feedback .reason")
    (x, y), middle = page.marker(3), page.centre(page.one(".board"))
    page.stroke((x, y), (x, y + 160)).settle()
    assert page.centre(page.one(".board")) == pytest.approx(middle, abs=1)
    assert page.text(".feedback .claim") == ""
    page.type(".student", "Zoë Lee" + Keys.ENTER)
    (student,) = shatter.grade(COURSE, page.downloaded(".save", "Zoë Lee.json")).students
    assert (student.student, student.score) == ("Zoë Lee", 4)


def test_exercises_are_worked_on_the_board_and_the_sheet_is_graded(visit):
    with browsers.served("--exercises", COURSE) as address:
        work_the_course(visit(address))


HOST = """const [code, data] = arguments, listeners = {};
window.outbox = [];
window.deliver = (message) => listeners["msg:custom"](message);
const model = {
    get: (key) => data[key],
    set: (key, value) => outbox.push({[key]: value}),
    save_changes() {},
    send: (message) => outbox.push(message),
    on: (event, listener) => listeners[event] = listener,
};
import(URL.createObjectURL(new Blob([code], {type: "text/javascript"})))
    .then((widget) => widget.default.render({model, el: document.body}));"""


def test_the_widgets_points_are_read_back_in_python(browser, tmp_path):
    """The test stands between the two ends, as a notebook does."""
    widget, replies = shatter.explore("intervals", "0, 4, 8", "+-+"), []
    widget.send = replies.append
    (tmp_path / "host.html").write_text(f"<!doctype html><style>{widget._css}</style>")
    page = browser.open((tmp_path / "host.html").as_uri())
    page.run(HOST, widget._esm, {"_data": widget._data, "_state": widget._state})

    def is_idle():
        for message in page.run("return outbox.splice(0)"):
            widget.set_state(message) if "_state" in message else widget._received(0, message, [])
        while replies:
            page.run("deliver(JSON.parse(arguments[0]))", json.dumps(replies.pop()))
        return page.run(browsers.IS_IDLE) and not page.run("return outbox.length")

    page.until(is_idle)
    page.stroke(page.marker(1), between(page.marker(1), page.marker(2), 1.5)).until(is_idle)
    assert (widget.points, page.shaded()) == ([["0"], ["10"], ["8"]], "+-+")
    assert shatter.realize(widget.cls, widget.points, widget.labels)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    if not os.environ.get("SHATTER_REAL_INSTALL"):
        pytest.skip("downloads Pyodide")
    folder = tmp_path_factory.mktemp("site")
    exercises = Path(shutil.copy(COURSE, folder))
    exercises.write_text(exercises.read_text() + '\nanswer = "a secret"\n')
    assert _cli.run(["explore", f"--site={folder}/www/vc", f"--exercises={exercises}"]) == 0
    with ZipFile(folder / "www/vc/shatter.zip") as archive:
        assert b"a secret" not in archive.read("exercises/exercises.toml")
    handler = partial(SimpleHTTPRequestHandler, directory=folder / "www")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as host:
        Thread(target=host.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{host.server_port}/vc/"
        host.shutdown()


def test_a_site_works_in_the_browser_alone_and_says_what_it_cannot_do(visit, site):
    work_the_course(page := visit(site))
    page.choose(".which", "").choose(".pick", "discs").click(".find")
    assert "The VC dimension of discs is 3." in page.text(".lines")
    page.type(".expression", 'formula("(x - a)*(y - b)*(x - c) > 0")' + Keys.ENTER).click(".find")
    assert "which is missing here" in page.text(".lines")
    page.type(".expression", 'formula("(x - a)^2 + (y - b)^2 <= 1")' + Keys.ENTER)
    assert "this needs a solver" in page.text(".count")
