"""The study board as a player uses it, with a count of their actions."""

import re
import time
from contextlib import contextmanager

import pytest
from selenium.common.exceptions import WebDriverException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

from positions import squares
from protocol_support import PATIENCE

PHONE = {"width": 390, "height": 750, "deviceScaleFactor": 1, "mobile": True}
DESKTOP = {"width": 1400, "height": 850, "deviceScaleFactor": 1, "mobile": False}

on_a_phone = pytest.mark.parametrize("page", [PHONE], ids=["phone"], indirect=True)

# A control in the explorer moves when its table comes, and then a click would miss it.
FIND_CONTROL = """
    const name = (control) => (control.ariaLabel ?? control.innerText).replace(/\\s+/g, " ").trim();
    const all = [...document.querySelectorAll("button, input, textarea, [role=option]")];
    return all.find((control) => control.checkVisibility() && !control.disabled &&
        !control.closest("[inert], .explorer[aria-busy=true]") &&
        new RegExp(arguments[0]).test(name(control)));"""

# The page may move or replace a button while the mouse is on its way. Such a click must do nothing.
AIM_AT = """
    const [control] = arguments;
    window.aim?.abort();
    const { signal } = (window.aim = new AbortController());
    window.hasMissed = control.matches("button:not([role=option])");
    const judge = (event) => {
        window.hasMissed = !control.contains(event.target);
        if (window.hasMissed) {
            event.stopPropagation();
            event.preventDefault();
        }
    };
    const once = { capture: true, once: true, signal };
    if (window.hasMissed) addEventListener("click", judge, once);"""


def cell_names(driver):
    """What a screen reader says of each square, in the order of the screen."""
    script = "return [...document.querySelectorAll('[role=gridcell]')].map((c) => c.ariaLabel)"
    return {name[:2]: name for name in driver.execute_script(script) if name}


def shown_cells(driver):
    names = cell_names(driver)
    words = (names.get(f"{c}{r}", ", ").split(", ")[1] for r in "12345678" for c in "abcdefgh")
    return "".join({"black": "X", "white": "O"}.get(word, "-") for word in words)


def eventually(look, is_right=bool):
    """What `look` gives, once that is right. An element may be replaced while it looks."""
    deadline, seen = time.monotonic() + PATIENCE, None
    while time.monotonic() < deadline:
        try:
            if is_right(seen := look()):
                return seen
        except WebDriverException as error:
            seen = error
        time.sleep(0.02)
    raise AssertionError(f"it never happened; the last look gave {seen!r}")


class StudyPage:
    def __init__(self, driver, url, screen=DESKTOP):
        self.driver, self.url, self.is_phone = driver, url, screen["mobile"]
        self._width, self._actions = screen["width"], 0
        driver.get("about:blank")
        driver.get_log("browser")
        origin = re.match(r"http://[^/]+", url)[0]
        self.devtools("Storage.clearDataForOrigin", origin=origin, storageTypes="all")
        clipboard = ["clipboardReadWrite", "clipboardSanitizedWrite"]
        self.devtools("Browser.grantPermissions", origin=origin, permissions=clipboard)
        self.devtools("Emulation.setDeviceMetricsOverride", **screen)
        self.devtools("Emulation.setTouchEmulationEnabled", enabled=self.is_phone)

    def devtools(self, command, **keys):
        return self.driver.execute_cdp_cmd(command, keys)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def open(self, fragment=""):
        self.driver.get("about:blank")
        self.driver.get(self.url + (fragment and "#") + fragment)
        eventually(lambda: cell_names(self.driver))
        return self

    def close(self):
        """Leaves the page, which ends its searches, and gives the errors that it logged."""
        self.driver.get("about:blank")
        return [entry["message"] for entry in self.driver.get_log("browser")]

    @contextmanager
    def actions(self, count):
        self._actions = 0
        yield
        assert self._actions == count

    def control(self, name):
        return eventually(lambda: self.run(FIND_CONTROL, name))

    def touch(self, element):
        """A real click or tap, at the middle of the element."""
        x, y = self.run(
            """const [element] = arguments;
            const middle = ({ x, y, width, height } = element.getBoundingClientRect()) =>
                [x + width / 2, y + height / 2];
            const hit = document.elementFromPoint(...middle());
            if (!element.contains(hit)) element.scrollIntoView({ block: "center" });
            return middle();""",
            element,
        )
        if self.is_phone:
            self.devtools(
                "Input.dispatchTouchEvent", type="touchStart", touchPoints=[{"x": x, "y": y}]
            )
            self.devtools("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
        else:
            for kind in ("mousePressed", "mouseReleased"):
                self.devtools(
                    "Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1
                )
        return True

    def click(self, name):
        self._actions += 1
        eventually(lambda: self._hit(self.control(name)))

    def _hit(self, control):
        if self.is_phone:  # A tap's click comes later, so it cannot be judged at once.
            return self.touch(control)
        self.run(AIM_AT, control)
        self.touch(control)
        return self.run("window.aim?.abort(); return !window.hasMissed")

    def press(self, *keys):
        self._actions += 1
        ActionChains(self.driver).send_keys(*keys).perform()

    def press_with_control(self, key):
        self._actions += 1
        ActionChains(self.driver).key_down(Keys.CONTROL).send_keys(key).key_up(
            Keys.CONTROL
        ).perform()

    def paste(self, text):
        self.run("await navigator.clipboard.writeText(arguments[0])", text)
        if self.is_phone:
            self.click("^Paste$")
        else:
            self.press_with_control("v")

    def choose_files(self, *paths):
        self._actions += 1
        self.driver.find_element(By.ID, "files").send_keys("\n".join(map(str, paths)))

    def drop_files(self, *paths):
        """As a file manager does, with the names as text too."""
        names = list(map(str, paths))
        text = {"mimeType": "text/plain", "data": "\n".join(names)}
        data = {"items": [text], "files": names, "dragOperationsMask": 1}
        for kind in ("dragEnter", "dragOver", "drop"):
            self.devtools("Input.dispatchDragEvent", type=kind, x=200, y=300, data=data)

    def pick(self, field, part, name):
        """Three actions: the field, part of a name, and the suggestion."""
        self.click(f"^{field}$")
        eventually(lambda: self.run("return document.activeElement.ariaLabel") == field)
        self.press(part)
        eventually(
            lambda: self.texts("[role=option]"),
            lambda rows: rows and all(part.lower() in row.lower() for row in rows),
        )
        self.click(f"^{re.escape(name)} [\\d,]+ games?$")

    def play(self, moves):
        """Moves on the board count as no actions."""
        for move in squares(moves):
            self.sees_square(move, "legal")
            self.touch(self.driver.find_element(By.CSS_SELECTOR, f"[data-square={move}]"))

    def texts(self, selector):
        script = """return [...document.querySelectorAll(arguments[0])]
            .filter((element) => element.checkVisibility()).map((element) => element.innerText)"""
        return [" ".join(text.split()) for text in self.run(script, selector)]

    def sees(self, pattern, within="body"):
        text = eventually(
            lambda: " ".join(self.texts(within)), lambda text: re.search(pattern, text)
        )
        return re.search(pattern, text)

    def sees_square(self, square, pattern):
        eventually(
            lambda: cell_names(self.driver).get(square, ""), lambda name: re.search(pattern, name)
        )

    def sees_board(self, board):
        eventually(lambda: shown_cells(self.driver), board[:64].__eq__)

    def sees_address(self, fragment):
        eventually(lambda: self.driver.current_url.partition("#")[2], fragment.__eq__)

    def legal(self):
        return [square for square, name in cell_names(self.driver).items() if ", legal" in name]

    def values(self):
        found = (
            re.match(r"(..), legal, ([+-]?\d[\d.]*)", name)
            for name in cell_names(self.driver).values()
        )
        return {match[1]: float(match[2]) for match in found if match}

    def sees_proved_values(self, values):
        for square in values:
            self.sees_square(square, r"\d, proved")
        assert self.values() == values

    def clipboard(self):
        return self.run("return navigator.clipboard.readText()")

    def fits_the_screen(self):
        return self.run("return document.documentElement.scrollWidth") <= self._width

    def has_in_view(self, *selectors):
        return self.run(
            """return arguments[0].every((selector) => {
                const { top, bottom } = document.querySelector(selector).getBoundingClientRect();
                return top >= 0 && bottom <= document.querySelector("#tabs").offsetTop;
            })""",
            selectors,
        )
