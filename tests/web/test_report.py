"""Writes reports of a street with planted faults, and uses every control of the page."""

import json
import re

import harness
from harness import SCRATCH, citybake

if harness.webdriver:
    from selenium.webdriver import ActionChains, Keys
    from selenium.webdriver.common.actions.wheel_input import ScrollOrigin
    from selenium.webdriver.support.ui import Select

NAME = "pier </script><!-- <script>alert('\"&amp;')</script> <img src=x> \u2028é"
VALUE = "<b>3"
STATE = f"act={VALUE}"
MANY = 55  # More than a page of findings.


def box(position, size, **keys):
    return {"type": "box", "position": position, "size": size, **keys}


def spawn(name, x, z):
    return {"type": "spawn", "name": name, "position": [x, 0, z]}


STREET = [
    box([100, -0.5, 10], [160, 1, 20]),
    {"type": "route", "name": NAME, "from": [30, 0, 15], "to": [170, 0, 15]},
    spawn("mugging", 41, 5),
    spawn("busker", 43, 5),
    spawn("at the wall", 140, 5),
    *(spawn(f"adrift-{i}", 25 + 2 * i, 28) for i in range(MANY)),
]
WALL = box([140, 2, 10], [1, 4, 22], when={"act": [VALUE]})

# The colour in the middle of the map, once it has been drawn.
MIDDLE_COLOR = """
const done = arguments[0], map = document.getElementById('map');
requestAnimationFrame(() => requestAnimationFrame(() => done(
  [...map.getContext('2d').getImageData(map.width / 2, map.height / 2, 1, 1).data].slice(0, 3))));
"""


def is_green(color):
    return color[1] > color[0] + 30


def is_orange(color):
    return color[0] > color[2] + 20


def build(name, objects):
    scene = {"version": 1, "states": {"act": ["1", "2", VALUE]}, "objects": objects,
             "settings": {"base_budget_mb": 1}}
    (SCRATCH / "street.json").write_text(json.dumps(scene, indent=1))
    citybake("build", "street.json", "-o", name, "--only", "nav,map,spawns,art")


class ReportTest(harness.PageTest):
    @classmethod
    def setUpClass(cls):
        build("old", STREET)
        build("new", [*STREET, WALL])
        citybake("check", "old", "--write-baseline", "known.json")
        citybake("report", "new", "-o", "night.html", "--since", "old", "--baseline", "known.json",
                 exit_code=1)
        super().setUpClass()

    def setUp(self):
        self.open("night.html")

    def tearDown(self):
        # The page's policy turns any attempt to use the network into an error in the console.
        fetched = "return performance.getEntriesByType('resource').map(entry => entry.name)"
        self.assertEqual(self.browser.execute_script(fetched), [])
        super().tearDown()

    def open(self, name):
        self.browser.get((SCRATCH / name).as_uri())
        self.wait_for(lambda: self.text("#readout"))

    def text(self, selector):
        return self.find(selector).get_property("textContent")

    def choose(self, selector, text):
        Select(self.find(selector)).select_by_visible_text(text)

    def findings(self):
        return self.find_all("#finding-list .entry")

    def entry(self, panel, words):
        script = ("return [...document.querySelectorAll(arguments[0])]"
                  ".find(entry => entry.textContent.includes(arguments[1]))")
        return self.browser.execute_script(script, f"#{panel} .entry", words)

    def place(self):
        return tuple(map(float, re.search(r"x (\S+), z (\S+)$", self.text("#readout")).groups()))

    def wait_to_reach(self, x, z):
        self.wait_for(lambda: self.place() == (x, z))

    def middle_color(self):
        return self.browser.execute_async_script(MIDDLE_COLOR)

    def test_the_verdict_and_the_new_findings_come_first(self):
        self.assertEqual(self.text("#badge"), "FAILED")
        self.assertIn("2 new errors", self.text("#verdict"))
        self.assertIn(f"{MANY} accepted", self.text("#summary"))
        self.assertIn("3 settings", self.text("#covered"))
        self.find("#covered").click()
        self.assertIn("route", self.find("#checks").text)
        self.assertIn("error", self.findings()[0].get_attribute("class"))
        self.assertIn("accepted", self.findings()[-1].get_attribute("class"))
        self.keep_screenshot("report-street")

    def test_a_finding_says_what_check_does_and_names_stay_text(self):
        said = json.loads(citybake("check", "new", "--json", exit_code=1))["findings"]
        route = next(finding for finding in said if finding["kind"] == "route")
        shown = self.entry("findings", NAME).get_property("textContent")
        for words in (route["message"], route["source"], route["command"], STATE):
            self.assertIn(words, shown)
        self.assertEqual(self.find_all("body script, body img, select b, dd b"), [])
        self.find("#finding-list .command button").click()
        self.wait_for(lambda: self.text("#finding-list .command button") != "Copy")
        self.assertEqual(self.browser.execute_script("return String(getSelection())"),
                         self.text("#finding-list code"))

    def test_filters(self):
        self.find("#finding-list .more").click()
        total = len(self.findings())
        self.assertEqual(self.text("#matches"), f"{total} of {total}")
        self.choose("#standing", "Accepted")
        self.assertEqual(self.text("#matches"), f"{MANY} of {total}")
        self.choose("#standing", "New errors")
        self.choose("#kind", "route (1)")
        self.assertEqual(len(self.findings()), 1)
        self.find("#here").click()
        self.assertEqual(len(self.findings()), 0)
        self.choose("#state", STATE)
        self.assertEqual(len(self.findings()), 1)
        self.open("night.html")
        ActionChains(self.browser).send_keys("/", "ADRIFT-54").perform()
        self.assertEqual(len(self.findings()), 1)

    def test_a_finding_flies_the_map_to_its_place_and_state(self):
        self.entry("findings", "at the wall").find_element("css selector", ".title").send_keys("\n")
        self.wait_to_reach(140, 5)
        self.assertEqual(Select(self.find("#state")).first_selected_option.text, STATE)
        self.assertEqual(self.middle_color(), [255, 51, 71])

        # And a pin leads back to its finding.
        self.find("#sizes-tab").click()
        ActionChains(self.browser).click(self.find("#map")).perform()
        self.assertIn("at the wall", self.find("#findings [aria-current]").text)
        ActionChains(self.browser).move_to_element(self.find("h1")).perform()

    def test_the_ground_and_the_heat_follow_the_state(self):
        self.find("#map").send_keys(Keys.RIGHT * 3)  # Beyond the wall.
        self.wait_for(lambda: self.place()[0] > 145)
        self.wait_for(lambda: is_green(self.middle_color()))
        self.choose("#state", STATE)
        self.wait_for(lambda: is_orange(self.middle_color()))

        self.choose("#heat", "Islands")
        self.assertIn("8 m square", self.text("#legend"))
        area = self.wait_for(lambda: re.search(r"Islands: (\d+) m²", self.text("#readout")))
        self.assertAlmostEqual(int(area[1]), 8 * 8, delta=4)
        self.choose("#state", "act=2")
        self.wait_for(lambda: "Islands" not in self.text("#readout"))
        self.choose("#heat", "Spawn density")
        self.assertIn("2 sites", self.text("#legend"))
        self.choose("#heat", "Zone size")
        self.wait_for(lambda: "Tile (1, 0)" in self.text("#readout"))
        self.assertIn("Over budget", self.text("#legend"))

    def test_the_map_moves_by_keys_buttons_and_pointer(self):
        def scale():
            self.middle_color()
            width = float(self.find("#scale").value_of_css_property("width")[:-2])
            return width / float(self.text("#scale")[:-2])

        canvas, home, whole = self.find("#map"), self.place(), scale()
        canvas.send_keys("+", Keys.DOWN, Keys.LEFT)
        self.assertAlmostEqual(scale() / whole, 2, delta=0.01)
        self.assertTrue(self.place()[0] < home[0] and self.place()[1] > home[1])
        canvas.send_keys("-", Keys.UP, "0")
        self.wait_to_reach(*home)
        for button, factor in (("#zoom-in", 2), ("#zoom-all", 1), ("#zoom-out", 0.5)):
            self.find(button).click()
            self.assertAlmostEqual(scale() / whole, factor, delta=0.01)
        ActionChains(self.browser).scroll_from_origin(ScrollOrigin(canvas, 0, 0), 0, -240).perform()
        self.wait_for(lambda: scale() > 0.6 * whole)
        ActionChains(self.browser, 0).drag_and_drop_by_offset(canvas, -100, 0).move_to_element(
            self.find("h1")).perform()
        self.assertAlmostEqual(100 / scale(), self.place()[0] - home[0], delta=1)

    def test_changes_and_sizes(self):
        self.find("#findings-tab").send_keys(Keys.RIGHT)
        self.assertIn(NAME, self.entry("changes", "route broken").get_property("textContent"))
        self.assertIn("at the wall", self.entry("changes", "at the wall").text)
        self.entry("changes", "ground lost").click()
        self.wait_for(lambda: abs(self.place()[0] - 140) < 0.5)
        self.wait_for(lambda: self.middle_color() == [255, 43, 209])
        self.keep_screenshot("report-street-changes")

        self.find("#changes-tab").send_keys(Keys.RIGHT)
        self.assertIn("of 1 MB", self.find("#sizes").text)
        tile = self.find("#sizes .gauge-row button")
        x, z = map(int, re.findall(r"-?\d+", tile.text))
        tile.click()
        self.wait_to_reach(128 * x + 64, 128 * z + 64)

    def test_a_state_that_passes(self):
        citybake("report", "new", "-o", "day.html", "--state", "act=2", "--only", "route")
        self.open("day.html")
        self.assertEqual((self.text("#badge"), self.text("#verdict")), ("PASSED", "Nothing found"))
        self.assertEqual(self.text("#state"), "act=2")
        self.find("#changes-tab").click()
        self.assertIn("--since", self.find("#changes").text)


harness.main()
