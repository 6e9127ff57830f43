"""Runs while_prove for its outputs, and opens its pages in headless Chromium and Firefox."""
import json
import os
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.firefox.service import Service as FirefoxService
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement

ROOT = Path(__file__).parents[2]
BUILD = Path(os.environ.get("WP_BUILD_DIR", ROOT / "build"))
WHILE_PROVE = BUILD / "bin/while_prove"
PROJECTOR = (1280, 720)
# Firefox's driver gives no console, so each page reports its own errors.
CATCH_ERRORS = """<script>
var caught = [];
addEventListener("error", ({ message }) => caught.push(message));
addEventListener("unhandledrejection", ({ reason }) => caught.push(String(reason)));
addEventListener("securitypolicyviolation", ({ blockedURI }) => caught.push(blockedURI));
</script>"""


class Prover:
    """Works in a folder of its own."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def run(self, *arguments: str | Path, statuses: tuple[int, ...] = (0, 1)) -> bytes:
        finished = subprocess.run([WHILE_PROVE, *arguments], cwd=self.folder, capture_output=True)
        assert finished.returncode in statuses, finished.stderr
        return finished.stdout

    def program(self, text: str | bytes, name: str = "input.wl") -> str:
        (self.folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return name

    def tool(self, *command: str, stdin: bytes | None = None) -> str:
        finished = subprocess.run(command, cwd=self.folder, input=stdin, capture_output=True)
        assert finished.returncode == 0 and not finished.stderr, (finished.stdout[-2000:], finished.stderr)
        return finished.stdout.decode(errors="replace")

    def pdf_text(self, *arguments: str | Path) -> str:
        """Also checks that nothing sticks out of a page."""
        self.run("-l", "proof.tex", *arguments)
        log = self.tool("pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape",
                        "proof.tex")
        assert "Overfull" not in log, log
        return self.tool("pdftotext", "-layout", "proof.pdf", "-")


@pytest.fixture
def prover(tmp_path: Path) -> Prover:
    return Prover(tmp_path)


@pytest.fixture(scope="session")
def chromium() -> Iterator[webdriver.Chrome]:
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in ("headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking",
                 "disable-component-update", "disable-sync"):
        options.add_argument(f"--{flag}")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as driver:
        yield driver


@pytest.fixture(scope="session")
def firefox() -> Iterator[webdriver.Firefox]:
    driver_path = shutil.which("geckodriver") or shutil.which("geckodriver", path=BUILD / "geckodriver/bin")
    assert driver_path, "geckodriver is missing; see docs/page.md, or leave Firefox out with -k 'not firefox'"
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    options.add_argument("--headless")
    for name in ("network.captive-portal-service.enabled", "network.connectivity-service.enabled",
                 "browser.region.update.enabled", "media.gmp-manager.updateEnabled",
                 "dom.push.connection.enabled"):
        options.set_preference(name, False)
    service = FirefoxService(driver_path, log_path=os.devnull)
    with webdriver.Firefox(service=service, options=options) as driver:
        yield driver


class Page:
    def __init__(self, driver: WebDriver, prover: Prover) -> None:
        self.driver = driver
        self.prover = prover
        self.file = prover.folder / "page.html"
        self.address = self.file.as_uri()

    def open(self, *arguments: str | Path, statuses: tuple[int, ...] = (0, 1)) -> None:
        self.prover.run("--html", "page.html", *arguments, statuses=statuses)
        self.file.write_bytes(self.file.read_bytes().replace(b"<body>", b"<body>" + CATCH_ERRORS.encode(), 1))
        self.driver.get(self.address)

    def script(self, text: str, *arguments: object) -> Any:
        return self.driver.execute_script(text, *arguments)

    def resize(self, width: int, height: int) -> None:
        """Sets the size of the page itself, without the window's frame."""
        frame = self.script("return [outerWidth - innerWidth, outerHeight - innerHeight]")
        self.driver.set_window_size(width + frame[0], height + frame[1])

    def all(self, selector: str) -> list[WebElement]:
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def texts(self, selector: str) -> list[str]:
        script = "return [...document.querySelectorAll(arguments[0])].map((element) => element.textContent)"
        return self.driver.execute_script(script, selector)

    def text(self, selector: str) -> str:
        (text,) = self.texts(selector)
        return text

    def click(self, selector: str) -> None:
        self.all(selector)[0].click()

    def point_and_click(self, selector: str) -> None:
        """For a group of shapes, which Firefox's driver takes to be hidden behind its own members."""
        ActionChains(self.driver).move_to_element(self.all(selector)[0]).click().perform()

    def press(self, *keys: str) -> None:
        ActionChains(self.driver).send_keys(*keys).perform()

    def button(self, label: str) -> None:
        self.all("button")[self.texts("button").index(label)].click()

    def requests(self) -> set[str]:
        """Chromium only."""
        events = (json.loads(entry["message"])["message"] for entry in self.driver.get_log("performance"))
        return {event["params"]["request"]["url"] for event in events
                if event["method"] == "Network.requestWillBeSent"}


@pytest.fixture(params=["chromium", "firefox"])
def page(request: pytest.FixtureRequest, prover: Prover) -> Iterator[Page]:
    """Whatever the test does, no script may fail, and the page must load nothing but itself."""
    opened = Page(request.getfixturevalue(request.param), prover)
    opened.driver.get("about:blank")
    opened.resize(*PROJECTOR)
    if request.param == "chromium":
        opened.requests()
    yield opened
    assert opened.script("return window.caught") == []
    if request.param == "chromium":
        assert opened.driver.get_log("browser") == []
        assert opened.requests() - {"data:,"} == {opened.address}
