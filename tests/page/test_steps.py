"""What odegui decides about each step of a students' page."""

import math
import re
from collections import Counter

import numpy as np
import pytest
import wasmtime
from helpers import model_of
from pytest import approx

from odegui import load
from odegui.bundled import resource
from odegui.cli.main import main
from odegui.page import steps
from odegui.page.live_run import LiveRun
from odegui.page.recording import points_needed
from odegui.page.showing import Showing
from odegui.page.steps import page_step
from odegui.progress import unwatched
from odegui.setup.setup import Setup
from odegui.solve.native import engine
from odegui.ui.handout.live import script
from odegui.viewing.view_state import ViewState


def opening_of(equations, rest=""):
    return page_step(Setup.of(model_of(equations, rest=rest)), 0, unwatched)


def controls_of(step):
    return {each["name"]: each["kind"] for each in step.data["controls"]}


def live_run(model, *free):
    showing = Showing.of(Setup.of(model), ViewState(), unwatched)
    return LiveRun(showing.main, showing, free)


def test_the_pages_kernel_needs_no_vector_instructions_and_fits_odeguis_layout():
    config = wasmtime.Config()
    config.wasm_relaxed_simd = config.wasm_simd = False
    sizes = []
    for folder, compiler in (("page", wasmtime.Engine(config)), ("engine", engine.loaded().compiler)):
        store, module = (
            wasmtime.Store(compiler),
            wasmtime.Module(compiler, resource(folder, "kernel.wasm").read_bytes()),
        )
        exports = wasmtime.Instance(store, module, []).exports(store)
        sizes.append((exports["memory"].data_len(store), exports["__indirect_function_table"].size(store)))
    assert sizes[0] == sizes[1]


@pytest.mark.parametrize("name", ["ball", "baton", "orbit", "arm"])
@pytest.mark.slow
def test_a_demonstration_opens_live_and_takes_under_two_megabytes(qapp, capsys, tmp_path, name):
    assert main(["export", name, "-o", str(page := tmp_path / "page.html")]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[0] == " 0  Opening: Live"
    assert len(lines) == 1 + len(load(name).file.presets)
    assert page.stat().st_size < 2_000_000


@pytest.mark.parametrize(
    ("flags", "words"),
    [(["--steps", "9"], "no step 9"), (["--steps", "x"], "--steps"), (["--steps", "1", "-o", "a.py"], ".html")],
)
def test_steps_that_cannot_be_meant_are_refused(capsys, tmp_path, monkeypatch, flags, words):
    monkeypatch.chdir(tmp_path)
    assert main(["export", "ball", "-o", "a.html", *flags]) == 2
    assert words in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_the_torques_of_a_planned_path_follow_a_mass():
    ends = live_run(load("arm"), "m2").solve({"m2": 7}, lambda: None)
    assert ends.final_states[0] == approx(live_run(load("arm")).run.solution.final_state, abs=1e-4)


def test_what_a_gain_or_a_linear_model_depends_on_gets_notches():
    rest = """inputs = { u = 0 }
    current = { sliders = ["k", "offset x"], linear = { feedback = true, everywhere = true, offset = { x = 0.1 } } }"""
    equations = "x'' = -k x + u; x(0) = 1; x'(0) = 0; k = 2"
    assert controls_of(opening_of(equations, rest)) == {"k": "notched", "offset x": "slider"}
    compared = opening_of(equations, f'view = "linear"\n{rest.replace("feedback = true", "snapshots = 20")}')
    assert controls_of(compared) == {"k": "notched", "offset x": "slider"}


def test_the_trial_catches_a_slider_that_the_page_would_get_wrong(monkeypatch):
    """With the first line of defence down, the gain stays frozen while the slider moves."""
    monkeypatch.setattr(steps, "may_be_free", lambda showing: {"k"})
    rest = """inputs = { u = 0 }
    current = { sliders = ["k"], linear = { feedback = true, everywhere = true, offset = { x = 0.1 } } }"""
    assert controls_of(opening_of("x'' = -k x + u; x(0) = 1; x'(0) = 0; k = 2", rest)) == {"k": "notched"}


def test_a_slider_that_moves_the_start_off_a_constraint_gets_notches():
    rod = "x'' = -T x; y'' = -T y - g; x^2 + y^2 = L^2; x(0) = 0.6; y(0) = -0.8; x'(0) = 0; y'(0) = 0; L = 1; g = 9.8"
    step = opening_of(rod, 't_end = 2\ncurrent.sliders = ["L", "g"]')
    assert controls_of(step) == {"L": "notched", "g": "slider"}


def test_a_comparison_stays_live_where_constraints_have_moved_its_offset():
    rod = "x'' = -T x; y'' = -T y - 9.8; x^2 + y^2 = 1; x(0) = 0.6; y(0) = -0.8; x'(0) = 0; y'(0) = 0"
    step = opening_of(rod, 't_end = 2\ncurrent.view = "linear"\nlinear.offset = { x = 0.1 }')
    assert step.kind == "live"


def test_a_slider_under_which_the_run_cannot_be_trusted_gets_notches():
    rest = 't_end = 10\nparameters.k = { value = 0.1, min = 0.1, max = 10 }\ncurrent.sliders = ["k"]'
    assert controls_of(opening_of("y'' = k^2 y; y(0) = 1; y'(0) = -k", rest)) == {"k": "notched"}


def test_a_start_that_the_nullclines_depend_on_gets_notches():
    rest = """view = "phase"\ncurrent = { sliders = ["S"], choices = { phase = { nullclines = true } } }"""
    epidemic = "S' = -S I/N; I' = S I/N - I/4; N = S(0) + I(0); S(0) = 990; I(0) = 10"
    assert controls_of(opening_of(epidemic, rest)) == {"S": "notched"}


def test_a_marker_on_the_zero_of_a_switch_leaves_a_step_live():
    cord = "y'' = -9.8 + 4 max(0, -y - 5); y(0) = 0; y'(0) = 0"
    rest = 't_end = 12\nevents = [{ when = "-y - 5" }]'
    assert opening_of(cord, rest).kind == "live"
    fall = math.sqrt(10 / 9.8)
    taut = math.pi - math.atan(2 * fall)
    expected = [time + lap * (2 * fall + taut) for lap in range(3) for time in (fall, fall + taut)]
    assert live_run(model_of(cord, rest=rest)).run.event_times == approx(expected, rel=1e-8)


def test_the_teacher_is_told_why_a_step_is_a_recording():
    assert "Radau" in opening_of("x' = -x; x(0) = 1", 'solver.method = "Radau"').in_words()
    assert "at t = 3.357" in page_step(Setup.of(load("drag")), 0, unwatched).in_words()


def test_the_script_declares_no_name_twice():
    """Its modules share one scope, which the type checker does not know."""
    text = "".join(path.read_text("utf-8") for path in resource("page").glob("*.js"))
    names = Counter(re.findall(r"(?m)^(?:export )?(?:async )?(?:const|let|function|class) (\w+)", text))
    assert [name for name, count in names.items() if count > 1] == []
    assert not re.search(r"(?m)^(import|export) ", script())
    assert not re.search(r"(?m)^(const|let) \W", text)


def test_contact_is_recorded_and_a_huge_run_is_only_pictured():
    assert page_step(Setup.of(load("dome")), 0, unwatched).kind == "recording"
    assert (
        opening_of("x'' = -x; x(0) = 1; x'(0) = 0", 't_end = 2e4\nsolver.method = "RK4"\nsolver.step = 0.1').kind
        == "picture"
    )


def test_a_run_that_is_dropped_is_right_as_far_as_it_says():
    """Both events fall in one instant, which the kernel leaves to the full rules. Its step has gone far past that."""
    events = """events = [{ when = "x - 2", reset = "x = 0" }, { when = "x^2 - 4", reset = "x = 1" }]"""
    ends = live_run(model_of("x' = 1; x(0) = 0", rest=f"t_end = 10\n{events}")).solve({}, lambda: None)
    assert not ends.are_done[0]
    assert ends.column("t")[0] == approx(2, abs=1e-9)


def test_a_marker_may_start_at_rest_on_its_zero():
    model = model_of("x'' = cos(t); x(0) = 0; x'(0) = 0", rest='t_end = 7\nevents = [{ when = "x (x - 1)" }]')
    ends = live_run(model_of("x'' = 1 - t; x(0) = 0; x'(0) = 0", rest='t_end = 5\nevents = [{ when = "x" }]')).solve(
        {}, lambda: None
    )
    assert ends.are_done[0]
    assert ends.solution(0).firings.times == approx([3])
    assert live_run(model).solve({}, lambda: None).solution(0).firings.times[:2] == approx([np.pi / 2, 1.5 * np.pi])


@pytest.mark.parametrize("scale", [1e-12, 1.0, 1e15])
def test_a_recording_keeps_what_straight_lines_need(scale):
    t = np.linspace(0, 10, 5001)
    rows = scale * np.array([np.sin(t), 1e4 + np.exp(-((t - 5) ** 2) * 400), np.where(t < 3, np.nan, t), 0 * t + 2])
    kept = points_needed(t, rows, {})
    assert kept.sum() < 400
    for row in rows:
        again = np.interp(t, t[kept], row[kept])
        assert np.array_equal(np.isnan(again), np.isnan(row))
        assert np.nanmax(abs(again - row)) <= 4e-4 * (np.nanmax(row) - np.nanmin(row))
