"""The manual's diagrams in a real browser, and its pygame program with no screen."""

import json
import os
import re
import runpy
import shutil
import subprocess
import sys
from itertools import count

import pytest

from docs import diagrams
from tests.support import ROOT, optional

pygame = optional("pygame")
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
FLAGS = "--headless --disable-gpu --no-first-run --disable-background-networking --disable-sync"
FLAGS += " --disable-component-update --disable-quic --remote-debugging-pipe"
DISTANCE = {"call": "home.distance({cell})", "start": "(1, 0, -1)", "marks": "home.line_to(cell)"}
DISTANCE |= {"caption": "The line is blue."}


@pytest.mark.parametrize("guide", ["hexes", "squares", "spirals"])
def test_every_diagram_of_the_guides_has_an_answer_for_every_cell(guide):
    text = (ROOT / "docs" / "guides" / f"{guide}.rst").read_text(encoding="utf-8")
    found = list(re.finditer(r"^\.\. pointable:: (.*)\n((?:   .*\n)+)", text, re.MULTILINE))
    assert len(found) > 2
    for each in found:
        names = diagrams.names_in(text[: each.start()])
        html = diagrams.diagram(names, each[1], **dict(re.findall(r":(\w+): (.*)", each[2])))
        assert html.count('data-answer="&gt;&gt;&gt; ') == len(eval(each[1], names).keys())
        assert (html.count("pointed"), "marked" in html) == (1, True)


class Browser:
    """Drives one page by the DevTools protocol, whose messages are JSON, each ended by a zero."""

    def __init__(self, process):
        self.process, self.numbers, self.session = process, count(), {}
        page = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", **page, flatten=True)
        self.call("Page.enable")

    def call(self, method, **params):
        request = {"id": next(self.numbers), "method": method, "params": params} | self.session
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        self.process.stdin.flush()
        return self.wait_for("id", request["id"])["result"]

    def wait_for(self, key, value):
        while True:
            message = b""
            while (byte := self.process.stdout.read(1)) not in (b"\0", b""):
                message += byte
            if (reply := json.loads(message)).get(key) == value:
                return reply

    def open(self, path):
        self.call("Page.navigate", url=path.as_uri())
        while not self.value("location.protocol == 'file:' && document.readyState == 'complete'"):
            pass

    def value(self, code):
        return self.call("Runtime.evaluate", expression=code, returnByValue=True)["result"]["value"]

    def place_of(self, cell):
        box = self.value(
            f"document.querySelector('[aria-label=\"{cell}\"]').getBoundingClientRect().toJSON()"
        )
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def shown(self):
        """The text under the diagram, and how many cells are colored."""
        text = self.value("document.querySelector('pre').textContent")
        return [text, self.value("document.querySelectorAll('.marked').length")]


@pytest.fixture
def page(tmp_path):
    names = diagrams.names_in(
        ">>> from gridgeom import HexGrid, hex\n>>> home = hex.CubeCoord(0, 0, 0)"
    )
    static, path = (ROOT / "docs" / "_static").as_uri(), tmp_path / "page.html"
    path.write_text(
        f'<meta name="viewport" content="width=device-width"><link rel="stylesheet" '
        f'href="{static}/diagrams.css"><script defer src="{static}/diagrams.js"></script>'
        + diagrams.diagram(names, "HexGrid.hexagon(5)", **DISTANCE)
    )
    return path


@pytest.fixture
def browser(tmp_path):
    if not CHROMIUM or sys.platform == "win32":
        pytest.skip("it needs Chromium")
    # Chromium's sandbox does not start as root.
    flags = [
        *FLAGS.split(),
        f"--user-data-dir={tmp_path}/user",
        *["--no-sandbox"][: not os.geteuid()],
    ]
    # Chromium reads the protocol from descriptor 3, and writes it to 4.
    command = ["sh", "-c", 'exec "$@" 3<&0 4>&1 >/dev/null 2>&1', "sh", CHROMIUM, *flags]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            yield Browser(process)
        finally:
            process.terminate()


def test_a_diagram_follows_the_mouse_and_the_keyboard(browser, page):
    browser.open(page)
    browser.call("Input.dispatchMouseEvent", type="mouseMoved", **browser.place_of((2, -3, 1)))
    assert browser.shown() == [">>> home.distance((2, -3, 1))\n3", 4]
    for key, code in (("Tab", 9), ("ArrowDown", 40)):
        browser.call("Input.dispatchKeyEvent", type="keyDown", key=key, windowsVirtualKeyCode=code)
    assert browser.shown() == [">>> home.distance((2, -2, 0))\n2", 3]


def test_a_diagram_fits_a_phone_and_follows_a_tap(browser, page):
    size = {"width": 320, "height": 600, "deviceScaleFactor": 2, "mobile": True}
    browser.call("Emulation.setDeviceMetricsOverride", **size)
    browser.call("Emulation.setTouchEmulationEnabled", enabled=True)
    browser.open(page)
    assert browser.value("document.documentElement.scrollWidth") == 320
    for kind, points in (("touchStart", [browser.place_of((-5, 2, 3))]), ("touchEnd", [])):
        browser.call("Input.dispatchTouchEvent", type=kind, touchPoints=points)
    assert browser.shown() == [">>> home.distance((-5, 2, 3))\n5", 6]


def test_a_diagram_shows_its_first_answer_without_scripts(browser, page):
    browser.call("Emulation.setScriptExecutionDisabled", value=True)
    browser.open(page)
    browser.call("Input.dispatchMouseEvent", type="mouseMoved", **browser.place_of((2, -3, 1)))
    assert browser.shown() == [">>> home.distance((1, 0, -1))\n1", 2]


def test_the_pygame_program_picks_routes_moves_and_pans(monkeypatch):
    for name in ("SDL_VIDEODRIVER", "SDL_AUDIODRIVER"):
        monkeypatch.setenv(name, "dummy")
    event, mouse, seen = pygame.event.Event, (238, 174), []
    frames = [
        event(pygame.MOUSEMOTION, pos=(2, 2), rel=(0, 0), buttons=(0, 0, 0)),
        event(pygame.MOUSEMOTION, pos=mouse, rel=(0, 0), buttons=(0, 0, 0)),
        event(pygame.MOUSEBUTTONDOWN, button=1),
        event(pygame.MOUSEMOTION, pos=mouse, rel=(-100, -50), buttons=(0, 0, 1)),
        event(pygame.QUIT),
    ]

    def look():
        screen = pygame.display.get_surface()
        has_path = (pygame.surfarray.array3d(screen) == (255, 0, 0)).all(axis=2).any()
        is_unit = [screen.get_at(place) == pygame.Color("white") for place in (mouse, (138, 124))]
        seen.append([has_path, *is_unit])

    monkeypatch.setattr(pygame.event, "get", lambda: [frames.pop(0)])
    monkeypatch.setattr(pygame.display, "flip", look)
    try:
        names = runpy.run_path(str(ROOT / "docs" / "howto" / "hex_map.py"))
    finally:
        pygame.quit()
    assert names["unit"].to_offset("odd-r") == (5, 4)
    assert seen[:4] == [
        [False] * 3,
        [True, False, False],
        [False, True, False],
        [False, False, True],
    ]
