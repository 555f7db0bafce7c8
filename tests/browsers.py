"""Real browsers, and the page as a person uses it. Needs the dev extra, and their drivers."""

import subprocess
import sys
from contextlib import contextmanager
from shutil import which

from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

PROGRAMS = {
    "chromium": (which("chromium"), which("chromedriver")),
    "firefox": (which("firefox") or which("firefox-esr"), which("geckodriver")),
}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
IS_IDLE = "return !!document.querySelector('.shatter:has(.claim):not(:has([aria-busy=true]))')"
SHADED = """const region = document.querySelector("[data-role=region]");
return [...document.querySelectorAll(".handle")].map((handle) => {
    const {x, y, width, height} = handle.getBoundingClientRect();
    const board = region.ownerSVGElement.getBoundingClientRect();
    const place = new DOMPoint(x + width / 2 - board.x, y + height / 2 - board.y);
    return region.isPointInFill(place) ? "+" : "-";
}).join("")"""


def launched(name, downloads):
    program, driver = PROGRAMS[name]
    if name == "firefox":
        options = webdriver.FirefoxOptions()
        options.add_argument("-headless")
        options.set_preference("browser.download.folderList", 2)
        options.set_preference("browser.download.dir", str(downloads))
        options.set_preference("browser.download.alwaysOpenPanel", False)
        options.binary_location = program
        return webdriver.Firefox(options, webdriver.FirefoxService(driver))
    options = webdriver.ChromeOptions()
    for argument in ("--headless", "--no-sandbox", *QUIET):  # it only opens our own pages
        options.add_argument(argument)
    options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
    options.binary_location = program
    return webdriver.Chrome(options, webdriver.ChromeService(driver))


@contextmanager
def served(*arguments):
    """The link of the command `explore`."""
    command = [sys.executable, "-m", "shatter", "explore", "--no-browser", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.kill()


class Page:
    def __init__(self, driver, downloads):
        self.driver, self.downloads, self.run = driver, downloads, driver.execute_script
        driver.set_window_size(1280, 1100)

    def until(self, condition, seconds=60):
        return WebDriverWait(self.driver, seconds, 0.02).until(lambda _: condition())

    def settle(self):
        self.until(lambda: self.run(IS_IDLE))
        return self

    def open(self, link):
        self.driver.get("about:blank")
        self.driver.get(link)
        return self

    def all(self, selector):
        return self.driver.find_elements("css selector", selector)

    def one(self, selector):
        return self.driver.find_element("css selector", selector)

    def text(self, selector):
        return self.one(selector).get_property("textContent").replace("\u2212", "-")

    def values(self, selector):
        return [field.get_property("value") for field in self.all(selector)]

    def points(self):
        return " ".join(self.values(".coordinates"))

    def shaded(self):
        return self.run(SHADED)

    def click(self, selector):
        self.one(selector).click()
        return self.settle()

    def choose(self, selector, value):
        Select(self.one(selector)).select_by_index(
            self.values(f"{selector} option").index(value),
        )
        return self.settle()

    def type(self, selector, text):
        """In place of what is there."""
        field = self.one(selector)
        self.run("arguments[0].focus(); arguments[0].select()", field)
        return self.press(text)

    def press(self, *keys):
        webdriver.ActionChains(self.driver).send_keys(*keys).perform()
        return self.settle()

    def centre(self, element):
        box = self.run("return arguments[0].getBoundingClientRect()", element)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def marker(self, i):
        return self.centre(self.all(".handle")[i])

    def stroke(self, *spots, kind="mouse", presses=True, lifts=True, pause=0):
        """Through these pixels. One alone is a click or a tap."""
        builder = ActionBuilder(self.driver, PointerInput(kind, kind), duration=0)
        pointer = builder.pointer_action
        for n, (x, y) in enumerate(spots):
            pointer.move_to_location(round(x), round(y))
            if presses and not n:
                pointer.pointer_down()
            pointer.pause(pause)
        if lifts:
            pointer.pointer_up()
        builder.perform()
        return self

    def downloaded(self, selector, name):
        (path := self.downloads / name).unlink(missing_ok=True)
        self.one(selector).click()
        self.until(lambda: path.exists() and path.stat().st_size)
        return path
