"""Make students' pages, and use them in a browser."""

import numpy as np

from odegui.page.steps import page_step
from odegui.progress import unwatched
from odegui.setup.setup import Setup
from odegui.setup.solving import solve
from odegui.ui.handout.writing import HandoutStep, Image, page_of

_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


def setups_of(setup):
    return [setup, *(Setup.standard(setup.model).with_table(each) for each in setup.model.file.presets)]


def live_steps_of(setup):
    return [page_step(setup, number, unwatched) for number in range(1 + len(setup.model.file.presets))]


def page_without_pictures(setup, live_steps=None):
    """Drawing them takes most of an export's time."""
    steps = enumerate(zip([None, *setup.model.file.presets], setups_of(setup), strict=True))
    blank = Image("Stage", b"", (4, 3))
    stills = [HandoutStep(n, preset, solve(own, None, unwatched), blank, [blank]) for n, (preset, own) in steps]
    return page_of(setup, stills, live_steps or live_steps_of(setup), "en")


class Student:
    def __init__(self, page, address):
        self.page, self.faults = page, []
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", lambda message: message.type == "error" and self.faults.append(message.text))
        page.on("request", lambda it: it.url.startswith(("data:", address.split("#")[0])) or self.faults.append(it.url))
        page.goto(address)

    def run(self, code, argument=None, after="null"):
        """The code has the `lesson` and the `argument`, and waits for the promise `after`."""
        body = code if "return" in code else f"return {code}"
        script = f"async (argument) => {{ const lesson = await odegui.lesson; await {after}; {body} }}"
        return self.page.evaluate(script, argument)

    def ask(self, code, argument=None):
        """As `run`, once the page has caught up."""
        return self.run(code, argument, after=_FRAMES)

    @property
    def values(self):
        return self.ask("({ ...lesson.settings.values })")

    @property
    def status(self):
        return self.ask("lesson.status.textContent")

    def states_at(self, times, track=0):
        code = f"argument.map((t) => [...lesson.settings.motion.tracks[{track}].states.at(t)])"
        return np.array(self.run(code, list(times))).T

    def inked(self, selector):
        """How many pixels of a still canvas have a strong colour."""
        return self.ask(
            "const canvas = document.querySelector(`${argument} canvas`);"
            "const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);"
            "const isStrong = (red, n) => n % 4 === 0 && data[n + 3] > 200 && Math.abs(red - data[n + 2]) > 120;"
            "return data.filter(isStrong).length",
            selector,
        )

    def drag(self, element, start, move):
        """`start` is in shares of the element's width and height, and `move` in pixels."""
        self.ask("null")
        box, mouse = element.bounding_box(), self.page.mouse
        x, y = box["x"] + start[0] * box["width"], box["y"] + start[1] * box["height"]
        mouse.move(x, y)
        mouse.down()
        mouse.move(x + move[0], y + move[1], steps=4)
        self.ask("null")
        held = element.bounding_box()
        mouse.up()
        return held["x"] - box["x"], held["y"] - box["y"]

    def assert_follows(self, run, track=0):
        """Its events and states are those of odegui's run, as far as it goes. Returns whether that is all the way."""
        own = self.ask(
            f"const {{ tEnd, firings }} = lesson.settings.motion.tracks[{track}]; return {{ tEnd, firings }}"
        )
        span, t_end = run.task.t_end - run.t_start, own["tEnd"]
        assert t_end <= run.t_end + 1e-7 * span
        is_whole = t_end >= run.t_end - 1e-4 * span
        assert is_whole or self.status
        last = np.inf if abs(t_end - run.t_end) < 1e-11 * span and run.outcome.value == "event" else t_end - 1e-7 * span
        firings = np.array([(each["t"], each["event"]) for each in own["firings"] if each["t"] <= last]).reshape(-1, 2)
        expected = run.solution.firings.rows[run.event_times <= last, :2]
        np.testing.assert_allclose(firings, expected, rtol=0, atol=1e-7 * span)
        times = run.t_start + (t_end - run.t_start) * np.random.default_rng(5).random(30)
        expected = run.motion.states(times)
        assert (abs(self.states_at(times, track) - expected) <= 1e-6 * abs(expected).max(axis=1, keepdims=True)).all()
        return is_whole
