"""What the tests of the pages share: the built command, a scratch folder and headless Chromium.

Each test_*.py takes the build folder as its first argument, and ends with `harness.main()`.
CITYBAKE_SCREENSHOTS names a folder in which to keep pictures of the pages.
"""

import atexit
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SKIPPED = 77
PATIENCE_S = 120

try:
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service
    from selenium.webdriver.common.by import By
    from selenium.webdriver.support.ui import WebDriverWait
except ImportError:
    webdriver = None

COMMAND = Path(sys.argv[1]).resolve() / "citybake"
SCRATCH = Path(tempfile.mkdtemp(prefix="citybake-web-"))
atexit.register(shutil.rmtree, SCRATCH, ignore_errors=True)

# Chromium asks nothing of the network, and draws WebGL without a graphics card.
FLAGS = [
    "--headless",
    "--no-first-run",
    "--no-proxy-server",
    "--disable-quic",
    "--disable-sync",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-dev-shm-usage",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
]


def citybake(*words, exit_code=0):
    """Runs the command in the scratch folder, and returns its standard output."""
    result = subprocess.run([COMMAND, *map(str, words)], cwd=SCRATCH, capture_output=True,
                            text=True, check=False)
    assert result.returncode == exit_code, f"{words}: exit {result.returncode}\n{result.stderr}"
    return result.stdout


def start_browser(width=1280, height=800):
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    profile = tempfile.mkdtemp(dir=SCRATCH)
    for flag in [*FLAGS, f"--window-size={width},{height}", f"--user-data-dir={profile}"]:
        options.add_argument(flag)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # It will not start as root otherwise.
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


class PageTest(unittest.TestCase):
    """One browser, `self.browser`, for the class. An error in its console fails the test."""

    window = (1280, 800)

    @classmethod
    def setUpClass(cls):
        cls.browser = start_browser(*cls.window)
        cls.addClassCleanup(cls.browser.quit)

    def tearDown(self):
        self.assertEqual(self.console_errors(), [])

    def console_errors(self):
        """Those since the last call."""
        return [e["message"] for e in self.browser.get_log("browser") if e["level"] == "SEVERE"]

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def find_all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def wait_for(self, condition):
        """Returns the first true result of a function without arguments."""
        return WebDriverWait(self.browser, PATIENCE_S, 0.05).until(lambda _: condition())

    def keep_screenshot(self, name):
        folder = os.environ.get("CITYBAKE_SCREENSHOTS")
        if folder:
            self.browser.save_screenshot(str(Path(folder) / f"{name}.png"))


def skip(reason):
    """Ends the program as skipped, or as failed where CI has asked for these tests."""
    print(f"skipped: {reason}")
    sys.exit(1 if os.environ.get("CITYBAKE_REQUIRE_BROWSER") else SKIPPED)


def main():
    if not (webdriver and shutil.which("chromium") and shutil.which("chromedriver")):
        skip("it needs chromium, chromium-driver and python3-selenium: run scripts/setup web")
    unittest.main(argv=[sys.argv[0], *sys.argv[2:]])
