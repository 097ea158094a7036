"""The students' page in a real browser, held against odegui and against closed forms."""

import math
import re
from collections import Counter

import numpy as np
import pytest
from helpers import model_of
from pages import setups_of
from pytest import approx

from odegui import linearize, load, simulate
from odegui.bundled import built_in_names
from odegui.page.free_values import quantity_of, span_of
from odegui.page.showing import Showing
from odegui.problem import Problem
from odegui.progress import unwatched
from odegui.setup.field_kinds import ChoiceField, NumberField
from odegui.setup.setup import Setup
from odegui.tools.fields import all_fields
from odegui.ui.handout.making import handout_of
from odegui.viewing.view_state import ViewState

pytestmark = pytest.mark.slow
PHONE = 360, 640


def slider(student, caption):
    student.ask("null")
    return student.page.get_by_role("slider", name=caption)


def as_the_window_sets(setup, values):
    fields = all_fields(setup.model)
    for name, value in values.items():
        is_plain = name in setup.model.quantities
        setup = setup.with_values({name: value}) if is_plain else fields[name].write(setup, f"{value!r} pi/pi")
    return setup


def with_notch(setup, control, notch):
    field = all_fields(setup.model)[control["name"]]
    if notch == control["own"]:
        return setup
    if isinstance(field, NumberField):
        return field.write(setup, notch)
    by_words = {words: value for value, words in field.options.items()} if isinstance(field, ChoiceField) else {}
    return field.write(setup, by_words.get(notch, notch == "1"))


def random_value(setup, name, random):
    quantity, (low, high) = quantity_of(setup.model, name), span_of(all_fields(setup.model)[name], setup)
    value = float(random.uniform(low, high))
    return float(round(value)) if quantity.whole or quantity.is_switch else value


@pytest.mark.parametrize("name", built_in_names())
def test_every_step_agrees_with_odegui_at_random_settings(visit, page_for, name):
    model, student, random = load(name), visit(page_for(name)), np.random.default_rng(31)
    compared = 0
    for number, (own, table) in enumerate(
        zip(setups_of(Setup.of(model)), [model.file.current, *model.file.presets], strict=True)
    ):
        view = ViewState().with_table(table, model.file.view)
        controls = student.run("await lesson.open(argument); return lesson.settings.step.live?.controls ?? []", number)
        controls = [each for each in controls if each["kind"] == "notched"]
        for attempt in range(3):
            notches = {each["name"]: str(random.choice(each["notches"])) for each in controls if attempt}
            student.run("await lesson.open(argument[0], Object.entries(argument[1])); return null", [number, notches])
            free = student.run("[...(lesson.settings.case?.limits.keys() ?? [])]")
            values = {each: random_value(own, each, random) for each in free if attempt and random.random() < 0.6}
            student.run("lesson.player.isPlaying = false; lesson.set(argument); return null", values)
            try:
                setup = as_the_window_sets(own, student.values)
                for control in controls if attempt else ():
                    setup = with_notch(setup, control, notches[control["name"]])
                showing = Showing.of(setup, view, unwatched)
                tracks = showing.followed
            except Problem:
                assert student.status
                continue
            are_solved = student.run("lesson.settings.motion?.tracks.map((each) => 'states' in each) ?? []")
            assert are_solved or student.status
            for place, (track, is_solved) in enumerate(zip(tracks, are_solved, strict=False)):
                if is_solved:
                    student.assert_follows(track, place)
                else:
                    assert student.run(f"lesson.settings.motion.tracks[{place}].tEnd") == approx(track.t_end)
                    assert student.status
                compared += 1
        for tab in student.page.locator(".panel .chips button").all():
            tab.dispatch_event("click")
            student.ask("null")
    assert compared >= 2 * len(model.file.presets)


def test_two_thirds_of_the_built_in_steps_are_live(built_in):
    kinds = Counter(kind for name in built_in_names() for kind in built_in(name).kinds[1:])
    assert kinds["live"] + kinds["partly live"] >= 2 / 3 * kinds.total()


def test_a_dragged_slider_solves_again_and_goes_into_the_address(visit, page_for):
    student = visit(page_for("ball"), "#step-3")
    student.drag(slider(student, "Restitution"), (0.74, 0.5), (30, 0))
    assert 0.8 < student.values["e"] < 0.95
    assert student.assert_follows(simulate(load("ball"), student.values, preset="Dropped tennis ball"))
    student.page.wait_for_url(re.compile(rf"#step-3\?e={student.values['e']}$"))
    friend = visit(page_for("ball"), "#" + student.page.url.split("#")[1])
    assert friend.values == student.values
    assert friend.ask("lesson.settings.motion.main.firings") == student.ask("lesson.settings.motion.main.firings")


@pytest.mark.parametrize(
    ("name", "hint", "sets"),
    [
        ("baton", "Drag to throw", {"x'", "y'"}),
        ("orbit", "Drag to launch", {"x'", "y'"}),
        ("charge", "Drag to launch", {"r[1]'", "r[2]'", "r[3]'"}),
    ],
)
def test_a_handle_follows_the_pointer_and_the_motion_follows_it(visit, page_for, name, hint, sets):
    student = visit(page_for(name))
    assert student.drag(student.page.get_by_role("button", name=hint), (0.5, 0.5), (-25, -20)) == approx(
        (-25, -20), abs=1.5
    )
    assert set(student.values) == sets
    assert student.assert_follows(simulate(load(name), student.values))


def test_a_finger_and_the_keyboard_throw_the_ball_on_a_phone(visit, page_for):
    student = visit(page_for("ball"), size=PHONE, has_touch=True, is_mobile=True)
    student.ask("null")
    handle, touch = (
        student.page.get_by_role("button", name="Drag to throw"),
        student.page.context.new_cdp_session(student.page),
    )
    box = handle.bounding_box()
    for kind, rise in (("touchStart", 0), ("touchMove", 10), ("touchMove", 20)):
        point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2 - rise}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    thrown = student.values["y'"]
    assert thrown > 25
    assert student.ask("lesson.settings.motion.main.firings[0].t") == approx(2 * thrown / 9.8)
    handle.press("ArrowDown")
    assert student.values["y'"] < thrown
    slider(student, "Gravity").press("End")
    assert student.ask("lesson.settings.motion.main.firings[0].t") == approx(2 * student.values["y'"] / 25)


@pytest.mark.parametrize("name", ["baton", "ball", "orbit", "arm"])
def test_every_step_fits_a_phone(visit, page_for, name):
    student = visit(page_for(name), size=PHONE)
    for number in range(1 + len(load(name).file.presets)):
        student.ask("await lesson.open(argument); return null", number)
        assert student.ask("document.documentElement.scrollWidth") == PHONE[0]
        assert student.ask("lesson.player.element.getBoundingClientRect().bottom") < PHONE[1]


def test_the_arm_is_compared_with_its_ltv_model_at_any_offset(visit, page_for):
    student = visit(page_for("arm"))
    student.drag(slider(student, "Elbow off by"), (0.5, 0.5), (60, 0))
    offset = student.values["offset theta2"]
    assert offset > 0.1
    both = linearize(load("arm"), offset={"theta2": offset})
    assert student.assert_follows(both.nonlinear)
    assert student.assert_follows(both.ltv, track=1)
    one, other = (each.sample(np.linspace(0, 5, 5001)) for each in (both.nonlinear, both.ltv))
    gap = 1000 * np.hypot(one["X"] - other["X"], one["Y"] - other["Y"]).max()
    assert (
        student.page.locator(".verdict").inner_text().split()
        == f"The two tips part by {float(f'{gap:.2g}'):g} mm.".split()
    )


def test_simulate_gives_the_events_and_the_end(visit, page_for):
    student = visit(page_for("ball"))
    run = student.ask("odegui.simulate({ e: 0.8, 'y(0)': 0 })")
    hops = 2 * 20 / 9.8 * 0.8 ** np.arange(10)
    assert [each["t"] for each in run["events"]] == approx(hops.cumsum(), rel=1e-9)
    assert {each["name"] for each in run["events"]} == {"bounce"}
    assert run["end"] == {"t": approx(hops.sum()), "reason": "event", "state": approx({"y": 0, "y'": 20 * 0.8**10})}
    for values in ("{ e: -1 }", "{ f: 1 }", "{ bounces: 2.5 }", "{ e: '0.8' }", "{ 'g(0)': 1 }"):
        assert "cannot be set" in student.ask(f"odegui.simulate({values}).catch((error) => error.message)")


def test_where_the_kernel_gives_up_the_run_ends_with_a_sentence(visit, page_for):
    student = visit(page_for("ball"), "#step-5?e=0.5")
    assert student.status == "The events pile up at about t = 8.163, and the page stops there."
    assert student.ask("lesson.settings.motion.main.tEnd") == approx(2 * 20 / 9.8 / 0.5, rel=1e-4)
    assert student.states_at(np.linspace(0, student.ask("lesson.settings.motion.main.tEnd"), 500))[0].min() > -1e-9


@pytest.mark.parametrize(
    "address", ["#step-0?e=-1", "#step-0?e=", "#step-0?nothing=1", "#step-0?__proto__=1", "#step-99"]
)
def test_a_wrong_address_is_told_and_changes_nothing(visit, page_for, address):
    student = visit(page_for("ball"), address)
    assert student.values == {}
    assert re.search("cannot be set|cannot be changed|does not have", student.status)


def test_predict_hides_the_future_until_it_is_played(visit, page_for):
    student = visit(page_for("ball"))
    whole = student.inked(".panel")
    student.page.get_by_role("button", name="Predict").click()
    assert student.inked(".panel") < whole / 100
    student.drag(student.page.locator(".panel .surface"), (0.2, 0.5), (100, 30))
    assert student.ask("lesson.panel.surfaces[0].sketch.length") == 1
    slider(student, "Time").press("End")
    assert student.inked(".panel") == whole


def first_curve(student, times=None):
    """Its values at these times, or else its drawn times and values."""
    code = "const { motion: { main }, case: own } = lesson.settings, { column } = own.tabs[0].charts[0].curves[0];"
    code += "return argument?.map((t) => main.rowAt(t)[column]) ?? [[...main.times], [...main.curves([column])[0]]]"
    return np.array(student.ask(code, times))


@pytest.mark.parametrize("plot", ["log_y = true", "y = [0, 1e-3]", "log_y = false"])
def test_a_recording_says_so_and_is_as_true_as_its_graph_shows(visit, plot):
    rest = f"""t_end = 10
    solver = {{ method = "Radau", rtol = 1e-10, atol = 1e-25 }}
    graphs = [{{ show = ["c"] }}]
    current = {{ plots = {{ "graphs c" = {{ {plot} }} }}, sliders = [] }}"""
    student = visit(Setup.of(model_of("a' = -5a; b' = -b/2; a(0) = 1; b(0) = 1e-5; c = a + b", rest=rest)))
    assert student.status == "This step is a recording."
    t = np.random.default_rng(1).uniform(0, 10, 200)
    exact = np.exp(-5 * t) + 1e-5 * np.exp(-t / 2)
    tolerance = {"log_y = true": 5e-4 * exact, "log_y = false": 5e-4}.get(plot, np.where(exact < 1e-3, 5e-7, 5e-4))
    assert (abs(first_curve(student, list(t)) - exact) <= tolerance).all()


def test_a_curve_that_outruns_the_solvers_steps_is_drawn_in_full(visit):
    rest = 't_end = 10\ngraphs = [{ show = ["s"] }]\ncurrent.sliders = ["f"]'
    wave = visit(Setup.of(model_of("x' = -x/5; x(0) = 1; s = x cos(2 pi f t); f = 1", rest=rest)), "#step-0?f=60")
    assert np.count_nonzero(np.diff(np.sign(first_curve(wave)[1]))) == 1200
    pulse = "x' = 1; x(0) = 0; s = step(t - 3.01) - step(t - 3.01 - f); f = 1"
    t, height = first_curve(visit(Setup.of(model_of(pulse, rest=rest)), "#step-0?f=0.002"))
    assert np.trapezoid(height, t) == approx(0.002, rel=0.1)


def test_a_run_that_needs_a_second_look_ends_before_it_goes_wrong(visit, page_for):
    student = visit(page_for("predators"), "#step-1?d=15")
    run = simulate(load("predators"), {"d": 15}, preset=load("predators").file.presets[0].name)
    assert not student.assert_follows(run)
    assert "only as far as" in student.status


def test_a_linear_model_that_runs_away_is_said_to(visit):
    rest = 't_end = 10\nview = "linear"\nlinear.offset = { x = 0.01 }\ncurrent.sliders = ["offset x"]'
    student = visit(Setup.of(model_of("x'' = 900 sin(x); x(0) = 0; x'(0) = 0", rest=rest)), "#step-0?offset+x=0.02")
    assert student.ask("lesson.panel.verdict.textContent") == "LTV runs away from t = 0.24."


def test_values_outlast_a_visit_to_another_step_and_a_swipe(visit, page_for):
    student = visit(page_for("ball"), "#step-0?g=5", size=PHONE, has_touch=True, is_mobile=True)
    for name in ("Next step", "Previous step"):
        student.page.get_by_role("button", name=name).click()
    box, touch = slider(student, "Gravity").bounding_box(), student.page.context.new_cdp_session(student.page)
    for kind, rise in (("touchStart", 0), ("touchMove", 30), ("touchMove", 80)):
        point = {"x": box["x"] + 0.8 * box["width"], "y": box["y"] + box["height"] / 2 - rise}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert student.values == {"g": 5}
    slider(student, "Gravity").tap()
    assert student.values["g"] == approx(13, abs=0.5)
    student.page.get_by_role("button", name="Reset").click()
    assert student.values == {}


def test_a_link_to_values_that_odegui_refuses_says_why(visit, page_for):
    student = visit(page_for("arm"), "#step-1?L2=0.24")
    assert "out of reach" in student.status


@pytest.mark.parametrize(("scale", "t_start"), [(1e-9, 0), (1.0, -3), (1e12, 1000)])
def test_the_start_follows_the_parameters_at_any_scale(visit, scale, t_start):
    equations = (
        f"x'' = -w^2 (x - x({t_start})/2); x({t_start}) = 2 a; x'({t_start}) = w x({t_start}); w = 2; a = {scale}"
    )
    student = visit(Setup.of(model_of(equations, rest=f"t_end = {t_start + 3}")))
    end = student.ask("odegui.simulate(argument)", {"w": 3, "a": 1.5 * scale})["end"]
    assert end["reason"] == "finished"
    assert end["state"]["x"] == approx(1.5 * scale * (1 + math.cos(9) + 2 * math.sin(9)), rel=1e-6)


def test_a_start_off_the_constraints_is_refused(visit, page_for):
    student = visit(page_for("tension"))
    assert "cannot solve" in student.ask("odegui.simulate({ x: 0.123 }).catch((error) => error.message)")


WORDS = "</script><img src=x onerror=alert(1)><!-- & {t}"


def test_a_models_text_stays_text_and_the_page_reads_without_scripts_and_in_print(qapp, visit):
    rest = f"""title = "{WORDS}"
    lesson = "{WORDS}"
    quantities.k = {{ label = "{WORDS}", unit = "<b>", present = true }}
    events = [{{ name = "{WORDS}", when = "x - 0.5" }}]
    presets = [{{ name = "{WORDS}", caption = "It halves.", values = {{ k = 0.7 }} }}]"""
    text = handout_of(Setup.of(model_of("x' = -k x; x(0) = 1; k = 1", rest=rest)), "ja", is_worksheet=False).text
    student = visit(text)
    assert student.ask("lesson.caption.textContent") == WORDS
    student.page.get_by_role("button", name="方程式").click()
    assert student.page.locator("#lesson math").first.is_visible()
    assert student.page.locator("img[src=x], b").count() == 0
    assert not student.page.get_by_text("It halves.").is_visible()
    student.page.emulate_media(media="print")
    for page in student.page, visit(text, java_script_enabled=False).page:
        assert page.locator("main").get_by_text("It halves.").is_visible()
        assert not page.locator("#lesson").is_visible()
        assert page.locator("main img").count() == 4
