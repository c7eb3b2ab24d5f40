"""Drives every control of `citybake view`, on the scene yard.json."""

import hashlib
import json
import math
import shlex
import signal
import subprocess
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import harness

if harness.webdriver:
    from selenium.webdriver import ActionChains, Keys
    from selenium.webdriver.common.actions.mouse_button import MouseButton
    from selenium.webdriver.common.actions.wheel_input import ScrollOrigin
    from selenium.webdriver.support.select import Select

ACT_TWO = "<img src=x> & 'two'"
FROM_ABOVE = "eye=16,50,16&look=180,-90"  # +X is to the right, and +Z is down.
SCENARIO = {
    "version": 1,
    "seconds": 4,
    "player": {"position": [4, 0, 24], "steps": [{"type": "walk", "to": [14, 0, 24], "speed": 3}]},
    "actions": [{"type": "state", "time": 3.5, "name": "act", "value": ACT_TWO}],
}


def start_viewer(*flags):
    process = subprocess.Popen(
        [harness.COMMAND, "view", "world", "--json", *flags], cwd=harness.SCRATCH, text=True,
        stdout=subprocess.PIPE, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    with process.stdout:
        return process, json.loads(process.stdout.readline())["url"]


def press_ctrl_c(process):
    process.send_signal(signal.SIGINT)
    assert process.wait(harness.PATIENCE_S) == 0


def write_trace_of_unknown_actors(path):
    kind = {"source": "zoo", "shape": "blob", "size": 3,
            "columns": ["id", "state", "x", "y", "z", "yaw"],
            "states": [{"name": "<i>grazing</i>", "color": "#ff00ff"}]}
    rows = [{"type": "header", "version": 1, "kinds": {"yak": kind}},
            {"type": "event", "time": 0, "kind": "moo", "who": 7, "name": "<script>"}]
    rows += [{"type": "snapshot", "time": time, "player": [16, 0, 16], "origin": [16, 0, 16],
              "actors": {"yak": [7, 0, x, 0, 800, 90]}} for time, x in [(0, -800), (10, 800)]]
    path.write_text("".join(json.dumps(row) + "\n" for row in rows) + '{"type":"cut sho')


class ViewTest(harness.PageTest):
    window = (640, 480)

    @classmethod
    def setUpClass(cls):
        harness.citybake("build", Path(__file__).resolve().with_name("yard.json"), "-o", "world",
                         "--no-cache")
        (harness.SCRATCH / "walk.json").write_text(json.dumps(SCENARIO))
        harness.citybake("simulate", "world", "walk.json", "--trace", "walk.jsonl")
        process, cls.url = start_viewer()
        cls.addClassCleanup(press_ctrl_c, process)
        super().setUpClass()

    def settle(self):
        self.browser.execute_async_script("requestAnimationFrame(arguments[0])")
        self.wait_for(lambda: self.find("body").get_attribute("data-busy") == "false")

    def visit(self, fragment):
        self.browser.get(f"{self.url}#{fragment}")
        self.settle()

    def link(self):
        self.settle()
        return parse_qs(urlsplit(self.browser.current_url).fragment)

    def numbers(self, key):
        return [float(word) for word in self.link()[key][0].split(",")]

    def picture(self):
        """A digest of the canvas, which can be read only in the frame that draws it."""
        self.settle()
        png = self.browser.execute_async_script("""
            dispatchEvent(new Event('resize'));
            requestAnimationFrame(() => arguments[0](document.querySelector('canvas').toDataURL()));
        """)
        return hashlib.sha256(png.encode()).hexdigest()

    def click_ground(self, x, z):
        canvas = self.find("canvas")
        scale = canvas.size["height"] / (2 * 50 * math.tan(math.radians(25)))
        ActionChains(self.browser, 0).move_to_element_with_offset(
            canvas, round((x - 16) * scale), round((z - 16) * scale)).click().perform()
        self.settle()

    def answer(self):
        self.settle()
        return self.find("#answer").text

    def test_each_layer_and_state_shows(self):
        self.visit("at=16,0,16&layers=")
        pictures = [self.picture()]
        for box in self.find_all("#layers input"):
            box.click()
            pictures.append(self.picture())
            box.click()
        self.assertEqual(self.picture(), pictures[0])
        self.find("#layer-art").click()
        Select(self.find("#state-0")).select_by_visible_text(ACT_TWO)
        pictures.append(self.picture())
        self.find("#state-1").click()
        pictures.append(self.picture())
        self.assertEqual(len(set(pictures)), 1 + 7 + 2)
        self.find("#layer-zones").click()
        self.settle()
        self.assertIn("gameplay/0,0", self.find("#zones").text)
        self.assertIn("mission/heist", self.find("#zones").text)

    def test_a_link_brings_the_view_back(self):
        self.visit(FROM_ABOVE)
        Select(self.find("#state-0")).select_by_index(1)
        Select(self.find("#agent")).select_by_visible_text("<b>drone</b>")
        self.find("#state-1").click()
        self.find("#layer-markup").click()
        self.click_ground(8, 24)
        self.click_ground(24, 24)
        before = self.picture(), self.answer(), self.link()
        self.browser.refresh()
        self.assertEqual((self.picture(), self.answer(), self.link()), before)
        self.assertEqual(self.find_all("aside img, aside b"), [])
        self.visit("state=act=9&eye=1,2,x&reach=99&layers=constructor")
        self.assertIn("act=9", self.find("#problem").text)
        self.find("#problem").click()
        self.assertFalse(self.find("#problem").is_displayed())

    def test_two_clicks_give_a_path_or_the_reason(self):
        self.visit(FROM_ABOVE)
        self.click_ground(8, 24)
        self.click_ground(24, 24)
        self.assertLess(math.dist(self.numbers("from"), [8, 0, 24]), 0.4)
        self.assertAlmostEqual(float(self.answer().split()[1]), 16, delta=0.4)
        Select(self.find("#state-0")).select_by_index(1)
        self.assertRegex(self.answer(), "^Unreachable: .*act")
        self.keep_screenshot("view-unreachable")
        said = harness.citybake(*shlex.split(self.find("#command").text)[1:], exit_code=1)
        self.assertIn(self.answer().removeprefix("Unreachable: "), said)
        self.find("#to").send_keys(Keys.CONTROL, "a", Keys.NULL, "100,0,16", Keys.ENTER)
        self.assertRegex(self.answer(), "^Off the mesh: .")
        Select(self.find("#agent")).select_by_index(1)
        self.click_ground(8, 24)
        self.click_ground(24, 24)
        self.assertRegex(self.answer(), "^Complete")
        self.find("#clear").click()
        self.assertEqual(self.answer(), "")

    def drag(self, button):
        actions = ActionChains(self.browser, 0).move_to_element(self.find("canvas"))
        pointer = actions.w3c_actions.pointer_action
        pointer.pointer_down(button).move_by(60, -40).pointer_up(button)
        actions.perform()
        return self.numbers("eye"), self.numbers("look")

    def test_the_camera_moves(self):
        self.visit(FROM_ABOVE)
        eye, look = self.drag(MouseButton.LEFT)
        self.assertAlmostEqual(math.dist(eye, [16, 0, 16]), 50, delta=0.3)
        self.assertGreater(look[1], -85)
        same_eye, turned = self.drag(MouseButton.RIGHT)
        self.assertEqual((same_eye, turned == look), (eye, False))
        panned, same_look = self.drag(MouseButton.MIDDLE)
        self.assertEqual((panned == eye, same_look), (False, turned))
        self.assertNotIn("from", self.link())
        self.visit(FROM_ABOVE)
        origin = ScrollOrigin.from_element(self.find("canvas"))
        ActionChains(self.browser, 0).scroll_from_origin(origin, 0, -300).perform()
        self.wait_for(lambda: self.numbers("eye")[1] < 40)
        status = self.find("#status").text
        ActionChains(self.browser).key_down("d").perform()
        self.wait_for(lambda: self.find("#status").text != status)
        ActionChains(self.browser).key_up("d").perform()
        self.assertGreater(self.numbers("eye")[0], 16.3)
        self.find("#home").click()
        self.assertGreater(self.numbers("eye")[1], 100)

    def test_only_tiles_within_reach_are_fetched(self):
        def has_far_tile():
            self.settle()
            names = self.browser.execute_script("return performance.getEntries().map(e => e.name)")
            return any("layer=navmesh&tile=8%2C0" in name for name in names)

        self.browser.get("about:blank")
        self.visit("at=140,0,16")
        self.assertFalse(has_far_tile())
        self.find("#reach").send_keys(Keys.END)
        self.assertTrue(has_far_tile())

    def test_a_trace_from_the_flag_plays(self):
        process, url = start_viewer("--trace", "walk.jsonl", "--zone", "mission/heist")
        self.addCleanup(press_ctrl_c, process)
        self.browser.get(url)
        eye = self.numbers("eye")
        self.assertTrue(self.find("#state-1").is_selected())
        self.find("#follow").click()
        self.find("#time").send_keys(Keys.END)
        self.assertAlmostEqual(self.numbers("eye")[0] - eye[0], 10, delta=0.5)
        self.assertEqual(self.link()["state"], [f"act={ACT_TWO}"])
        self.find("#play").click()
        self.wait_for(lambda: 0.1 < float(self.find("#clock").text.split()[0]) < 3.4)
        self.find("#play").click()
        self.assertNotIn("state", self.link())

    def test_a_picked_trace_shows_actors_of_any_kind(self):
        self.browser.get("about:blank")
        self.visit(FROM_ABOVE)
        self.find("#trace").send_keys(str(harness.SCRATCH / "walk.json"))
        self.wait_for(lambda: "is not a trace" in self.find("#problem").text)
        write_trace_of_unknown_actors(harness.SCRATCH / "zoo.jsonl")
        self.find("#trace").send_keys(str(harness.SCRATCH / "zoo.jsonl"))
        self.wait_for(lambda: "yak <i>grazing</i>" in self.find("#actors").text)
        self.assertIn("moo 7 <script>", self.find("#events").text)
        before = self.picture()
        self.find("#time").click()
        self.assertAlmostEqual(self.numbers("time")[0], 5, delta=0.5)
        self.assertNotEqual(self.picture(), before)


if __name__ == "__main__":
    refusal = subprocess.run([harness.COMMAND, "view", harness.SCRATCH], capture_output=True,
                             text=True, check=False)
    if "without the viewer" in refusal.stderr:
        harness.skip("this citybake was built without the viewer")
    harness.main()
