"""What the Events and Accuracy views are drawn from, and the playback clock."""

import math

import numpy as np
import pytest
from helpers import model_of, run_of
from pytest import approx
from scipy.integrate import solve_ivp

from odegui import load, simulate
from odegui.progress import unwatched
from odegui.setup import solving
from odegui.setup.setup import Setup
from odegui.tools.accuracy.assessment import ACCURACY, drifts
from odegui.tools.events.crossings import close_up, event_function, missed_at_step_ends
from odegui.viewing.playback import Playback


def assessed(setup, *methods):
    return ACCURACY.work((solving.solve(setup, None, unwatched), methods), None, unwatched)


@pytest.mark.parametrize("frequency", [0.3, 1, 2.5, 7])
def test_the_missed_events_are_those_that_solve_ivp_misses(frequency):
    run = run_of("x' = 1; x(0) = 0", {"when": f"cos({frequency} t)"}, t_end=20, atol=1e-12)
    options = {"rtol": 1e-9, "atol": 1e-12, "first_step": run.motion.lengths[1]}
    peer = solve_ivp(lambda t, x: [1], (0, 20), [0], "DOP853", events=lambda t, x: math.cos(frequency * t), **options)
    assert run.event_times[~missed_at_step_ends(run)] == approx(peer.t_events[0])


def test_the_close_up_shows_the_step_that_holds_the_crossing_and_what_is_thrown_away():
    run = simulate(load("ball"))
    near = close_up(run, 2)
    assert near.step_span[0] < run.events[2].t < near.step_span[1]
    assert event_function(run, near.gauge, near.times).min() == approx(0, abs=1e-9)
    t, below = near.discarded
    since = t - run.events[2].t
    assert below == approx(-16.2 * since - 4.9 * since**2, abs=1e-9)


def test_the_error_is_the_true_one():
    setup = Setup.of(model_of("x' = x; x(0) = 1", rest="t_end = 1")).with_solver("Euler", step=0.1)
    own = assessed(setup).assessments[0]
    assert own.largest_error == approx((math.e - 1.1**10) / (math.e - 1))
    assert 0.2 < own.trusted_until < 0.4


def test_euler_is_flung_out_of_the_orbit():
    own, euler = assessed(Setup.of(load("orbit")), "Euler").assessments
    assert (own.trusted_until, own.largest_error < 1e-4) == (None, True)
    assert euler.trusted_until < 1.5
    assert euler.run.curves["r1"].max() > 10


@pytest.mark.parametrize("method", ["DOP853", "BDF"])
def test_a_bounce_a_moment_early_is_no_error(method):
    assert assessed(Setup.of(load("ball")).with_solver(method)).assessments[0].largest_error < 1e-5


def test_drift_leaves_out_what_resets_do():
    assert np.abs(drifts(simulate(load("ball")))["energy"]).max() < 1e-9
    euler = simulate(load("ball"), method="Euler", step=0.01)
    assert drifts(euler)["energy"][-1] == approx(9.8**2 * 0.01 / 2 * euler.t_end, rel=0.01)


def test_playback_follows_the_wall_clock_and_loops_after_a_pause():
    clock = Playback(1, 3, 1, speed=0.5)
    seen = []
    for seconds in (1, 5, 0.5, 0.5, 1):
        clock.advance(seconds)
        seen.append(clock.t)
    assert seen == [1.5, 3, 3, 1, 1.5]


def test_without_a_loop_playback_stops_at_the_end_and_plays_from_the_start():
    clock = Playback(0, 1, 0, looping=False)
    clock.advance(2)
    clock.advance(0.1)
    assert (clock.t, clock.playing) == (1, False)
    clock.play()
    assert (clock.t, clock.playing) == (0, True)


def test_only_a_slow_run_is_previewed_in_a_drag():
    quick = Setup.of(model_of("x'' = -a sin(x); x(0) = 1; x'(0) = 0; a = 1"))
    for setup, is_slow in (quick, False), (quick.with_t_end(1e4), True), (quick.with_solver("Radau"), True):
        exact = solving.solve(setup, None, unwatched)
        dragged = solving.solve(setup.with_values({"a": 2}), exact, unwatched, is_dragging=True)
        assert dragged.is_preview == is_slow
        released = solving.solve(dragged.setup, dragged, unwatched)
        assert (released.run is dragged.run) == (not is_slow)
        assert not released.is_preview


def previewed_and_released(setup, dragged):
    preview = solving.solve(dragged, solving.solve(setup, None, unwatched), unwatched, is_dragging=True)
    released = solving.solve(dragged, preview, unwatched)
    assert preview.is_preview
    assert not released.is_preview
    assert released.run.end_state == solving.solve(dragged, None, unwatched).run.end_state
    assert preview.run.steps < released.run.steps / 3
    return (each.run.motion.states(np.linspace(0, setup.t_end, 500)) for each in (preview, released))


def test_a_preview_of_a_closed_loop_is_true_to_one_pixel_in_a_thousand():
    setup = Setup.of(load("arm")).with_push({"theta2": 0.1}, feedback=True)
    preview, exact = previewed_and_released(setup, setup.with_push({"theta2": 0.3}))
    assert (np.abs(preview - exact).max(axis=1) < 1e-3 * np.ptp(exact, axis=1)).all()


def test_a_preview_with_noise_follows_the_same_path():
    setup = Setup.of(model_of("x' = -x + noise(t); x(0) = 1")).with_t_end(40)
    preview, exact = previewed_and_released(setup, setup.with_values({"x": 2}))
    assert np.std(preview - exact) < 0.25 * np.std(exact)


def test_a_preview_with_noise_keeps_its_variance_however_far_the_drag_goes():
    setup = Setup.of(model_of("x' = -k x + sqrt(2 k) noise(t); x(0) = 0; k = 1")).with_t_end(20)
    solved = solving.solve(setup, None, unwatched)
    for k in (50, 55, 200, 100):
        solved = solving.solve(setup.with_values({"k": k}), solved, unwatched, is_dragging=True)
        assert solved.run.sample(np.linspace(0, 20, 20_000))["x"].var() == approx(1, abs=0.2)
    assert solving.solve(setup, solved, unwatched, is_dragging=True).run.steps < solved.run.steps / 8


def test_a_preview_does_not_step_over_a_pulse_that_the_exact_run_has_met(monkeypatch):
    monkeypatch.setattr(solving, "_wants_a_preview", lambda previous: True)
    setup = Setup.of(model_of("x' = a exp(-((t - 7.3)/0.02)^2); x(0) = 1; a = 1"))
    solved = solving.solve(setup, None, unwatched)
    for height in (2, 3):
        solved = solving.solve(setup.with_values({"a": height}), solved, unwatched, is_dragging=True)
        assert solved.is_preview
        assert solved.run.end_state["x"] == approx(1 + height * 0.02 * math.sqrt(math.pi), rel=1e-3)
