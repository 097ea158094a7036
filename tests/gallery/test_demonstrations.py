"""The built-in models against closed forms and published figures."""

import math

import numpy as np
import pytest
from helpers import names, times
from pytest import approx

from odegui import Outcome, Problem, load, simulate
from odegui.bundled import built_in_names
from odegui.setup import pipeline
from odegui.setup.setup import Setup
from odegui.tools.events.crossings import missed_at_step_ends

ORBIT_PERIOD = 6.19216933131963970674  # Shampine and Gordon, 1975


def preset_run(model_name, preset_name):
    model = load(model_name)
    preset = next(each for each in model.file.presets if each.name == preset_name)
    return pipeline.run(Setup.of(model).with_table(preset))


@pytest.mark.parametrize(("m2", "length"), [(0.1, 1), (0.7, 2.5)])
def test_the_batons_centre_flies_a_parabola_and_its_spin_is_constant(m2, length):
    t = np.linspace(0, 4, 17)
    values = simulate(load("baton"), {"m2": m2, "L": length}).sample(t)
    arm, theta = length * m2 / (0.1 + m2), -math.pi / 2 + 2 * t
    assert values["theta"] == approx(theta)
    assert values["x"] == approx((4 + 2 * arm) * t - arm * np.cos(theta), abs=1e-7)
    assert values["y"] == approx(length - arm + 20 * t - 9.81 * t**2 / 2 - arm * np.sin(theta), abs=1e-7)
    assert values["energy"] == approx(values["energy"][0])


def test_the_balls_bounces_are_a_geometric_series():
    run = simulate(load("ball"))
    assert times(run) == approx([40 / 9.8 * (1 - 0.9**k) / 0.1 for k in range(1, 11)], rel=1e-12)
    assert (run.events[0].before["y'"], run.events[0].after["y'"], run.outcome) == (
        approx(-20),
        approx(18),
        Outcome.EVENT,
    )
    assert run.sample([1, 5, 9])["energy"] == approx([200, 162, 131.22])


def test_the_ball_on_the_moon():
    run = simulate(load("ball"), {"g": 1.62, "e": 0.5, "y'(0)": 5, "bounces": 3})
    assert times(run) == approx([10 / 1.62 * share for share in (1, 1.5, 1.75)])


def test_the_ball_comes_to_rest_and_never_sinks():
    run = preset_run("ball", "Until it rests")
    assert (run.outcome, run.t_end) == (Outcome.ZENO, approx(400 / 9.8))
    assert run.sample(np.linspace(0, run.t_end, 5000))["y"].min() > -1e-15


def test_the_apple_lands_before_the_time_span_ends():
    run = simulate(load("apple"))
    assert (run.outcome, run.t_end) == (Outcome.EVENT, approx(math.acosh(math.e), abs=1e-8))
    assert run.sample([1])["y"] == approx(1 - math.log(math.cosh(1)))


def test_the_orbit_closes():
    run = simulate(load("orbit"))
    assert (names(run), times(run)) == (["farthest", "return"], approx([ORBIT_PERIOD / 2, ORBIT_PERIOD], abs=1e-7))
    assert np.ptp(run.curves["jacobi"]) < 1e-6


def test_flipped_directions_stop_the_orbit_halfway():
    run = preset_run("orbit", "Directions flipped")
    assert (names(run), run.t_end) == (["return"], approx(ORBIT_PERIOD / 2))


def test_the_orbit_at_matlabs_tolerances():
    assert times(preset_run("orbit", "As MATLAB's example")) == approx([ORBIT_PERIOD / 2, ORBIT_PERIOD], abs=0.02)


@pytest.mark.parametrize("values", [{}, {"m2": 5, "L1": 0.33, "L2": 0.28}])
def test_the_arms_tip_follows_its_path(values):
    t = np.linspace(0, 5, 101)
    tip = simulate(load("arm"), values).sample(t)
    x = 0.30030070150309995 * (t - 2.5) - 0.016048112240495988 * (t - 2.5) ** 3
    assert np.hypot(tip["X"] - x, tip["Y"] - (0.25 * np.sin(5 * x) + 0.1)).max() < 1e-7
    assert tip["theta1"] == approx(tip["theta1_path"], abs=1e-6)


def test_the_arms_angles_and_torques():
    values = simulate(load("arm")).sample([0, 2.5, 5])
    assert values["theta1"] == approx([-2.4644416, -3.3090407, -5.4476217])
    assert (values["tau1"][1], values["tau2"][1]) == approx((5.54787, 0.36206), rel=1e-4)


@pytest.mark.parametrize("values", [{"L1": 0.2, "L2": 0.2}, {"L1": 0.5, "L2": 0.1}, {"L1": 0.28, "L2": 0.275}])
def test_a_path_out_of_reach_is_refused(values):
    with pytest.raises(Problem, match="out of reach"):
        simulate(load("arm"), values)


def test_the_beam_teaches_what_its_captions_say():
    runs = simulate(load("beam")), preset_run("beam", "The usual remedy"), preset_run("beam", "A near graze")
    assert [missed_at_step_ends(run)[:2].tolist() for run in runs] == [[True, True], [False, False], [True, True]]
    assert times(runs[0], "beam") == approx(sorted(np.roots([-4.9, 10, -4.8])))


@pytest.mark.parametrize("name", built_in_names())
@pytest.mark.one_in(3)
def test_every_model_has_a_lesson_and_presets_that_run(name):
    model = load(name)
    assert model.file.lesson
    for preset in model.file.presets:
        assert preset.caption
        assert preset_run(name, preset.name).outcome is not Outcome.FAILED


@pytest.mark.parametrize("preset", ["Fast spin"])
def test_the_batons_presets_throw_the_centre_of_mass_as_their_captions_say(preset):
    model = load("baton")
    run = pipeline.run(Setup.of(model).with_table(next(each for each in model.file.presets if each.name == preset)))
    slower = 9.81 / run.bound.parameters["g"]
    centre, usual = run.sample([2 * slower]), simulate(model).sample([2])
    assert (centre["x_c"], centre["y_c"] - 0.5) == (
        approx(slower * usual["x_c"]),
        approx(slower * (usual["y_c"] - 0.5)),
    )


def test_the_batons_energy_drifts_when_one_sign_is_wrong():
    kept, wrong = (np.ptp(preset_run("baton", name).curves["energy"]) for name in ("Energy is kept", "One sign wrong"))
    assert (kept < 1e-6, wrong > 5) == (True, True)
