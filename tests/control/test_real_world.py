"""Assumed values, one's own control law, pushes, weights and the held feedback."""

import numpy as np
import pytest
from helpers import model_of, run_of
from pytest import approx
from scipy.signal import cont2discrete

from odegui import Problem, linearize, load, lti, simulate
from odegui.linear.comparison import compare
from odegui.measures.settling import response_of
from odegui.model.format.schema import PushTable
from odegui.progress import unwatched
from odegui.setup import pipeline, solving
from odegui.setup.setup import Setup
from odegui.setup.tables import table_of, with_what_fits
from odegui.tools.plant.points import equilibrium_of

ARM = load("arm")
MASS = model_of("x'' = u; x(0) = 0; x'(0) = 0", rest='t_end = 8\ninputs.u = "0"')
PATH = '[path]\nx = "1 + sin(t)/4"\ny = "t/9"\njoints = ["p", "q"]\nlinks = ["a", "b"]\ntorques = ["f", "h"]'


def compared(setup):
    return compare(pipeline.experiment(setup, pipeline.nominal(setup)), unwatched)


def test_a_payload_throws_the_open_loop_off_and_feedback_mends_it():
    heavy = {"m2": 2.4}
    open_loop = simulate(ARM, heavy, assume={"m2": 2})
    assert open_loop.sample([1, 2.5, 5])["theta2"] == approx([-1.57445936, -2.32022791, 1.23542775], abs=1e-4)
    assert open_loop.sample([1])["tau1"] == approx(simulate(ARM).sample([1])["tau1"])
    assert simulate(ARM, heavy, assume=heavy).curves["miss"].max() < 1e-6
    closed = linearize(ARM, heavy, assume={"m2": 2}, feedback=True)
    assert 1e-4 < closed.nonlinear.curves["miss"].max() < 0.002
    assert approx(linearize(ARM, feedback=True).snapshots.K) == closed.snapshots.K
    assert (closed.snapshots.K.shape, linearize(ARM).snapshots.K) == ((50, 2, 4), None)


def test_a_link_that_is_longer_than_assumed_misses_by_the_difference():
    assert simulate(ARM, {"L2": 0.31}, assume={"L2": 0.3}).curves["miss"][0] == approx(0.01)


@pytest.mark.parametrize(
    "law",
    ["9 (p_path - p) + 6 (p_path' - p')", "9 (p_path - p) + 6 (p_path' - p') + 2z", "X_path - cos(p) - cos(p + q)"],
)
def test_a_law_of_one_s_own_adds_nothing_on_the_path(law):
    model = model_of(
        f"m p'' = f + u; m q'' = h; u = {law}; z' = p_path - p; z(0) = 0; m = 1; a = 1; b = 1",
        rest=f"t_end = 3\n{PATH}",
    )
    assert np.abs(simulate(model).curves["u"]).max() < 1e-6
    assert np.abs(simulate(model, {"m": 2}, assume={"m": 1}).curves["u"]).max() > 1e-3


@pytest.mark.parametrize(
    ("model", "assume", "says"),
    [(MASS, {"x": 1}, "path"), (ARM, {"theta1": 1}, "parameter"), (ARM, {"m2": 0}, "above 0")],
)
def test_a_bad_assumption_is_refused(model, assume, says):
    with pytest.raises(Problem, match=says):
        simulate(model, assume=assume)


def test_pushes_give_their_impulse_in_every_model_and_are_saved():
    pushes = PushTable(1, 0.8, {"u": 2}), PushTable(1.3, 0.8, {"u": -0.5})
    setup = Setup.of(MASS).with_push(pushes=pushes, weights={"x": 7})
    both = compared(setup)
    for track in (solving.solve(setup, None, unwatched).run, both.nonlinear, both.ltv, both.discrete):
        assert track.sample([0.9, 8])["x'"] == approx([0, 1.5], abs=1e-4)
    assert both.nonlinear.end_state["x"] == approx(2 * 6.6 - 0.5 * 6.3)
    assert with_what_fits(MASS, table_of(setup)) == setup
    assumed = Setup.of(ARM).with_assumed({"m1": 1})
    assert with_what_fits(ARM, table_of(assumed)) == assumed


def test_the_steady_gain_has_a_weight_for_each_state():
    setup = Setup.of(MASS).with_linear(feedback=True, weights={"x": 16, "x'": 1}, effort_weight=1)
    assert compared(setup.with_linear(steady_gain=True)).snapshots.K[[0, -1], 0] == approx(np.array([[4, 3]] * 2))
    assert compared(setup).snapshots.K[0, 0] == approx([4, 3], rel=1e-4)


@pytest.mark.parametrize(("sample_time", "is_stable"), [(0.1, True), (0.6, True), (0.8, False)])
def test_the_discrete_loop_is_that_of_a_zero_order_hold(sample_time, is_stable):
    options = {"weights": {"x": 16, "x'": 1}, "effort_weight": 1, "steady_gain": True, "sample_time": sample_time}
    discrete = compared(Setup.of(MASS).with_linear({"x": 1}, feedback=True, **options)).discrete
    A, B, *_ = cont2discrete(
        (np.array([[0.0, 1], [0, 0]]), np.array([[0.0], [1]]), np.eye(2), np.zeros((2, 1))), sample_time
    )
    exact = [np.linalg.matrix_power(A - B @ [[4, 3]], k)[0, 0] for k in range(len(discrete.t))]
    assert discrete.sample(discrete.t)["x"] == approx(exact, abs=1e-9)
    assert (abs(exact[-1]) < 1) == is_stable


@pytest.mark.parametrize(("sample_time", "low", "high"), [(0.05, 0, 0.01), (None, 0.1, 1), (0.3, 100, np.inf)])
def test_a_slow_computer_ruins_the_arm_s_loop(sample_time, low, high):
    both = linearize(ARM, preset="A slow computer", sample_time=sample_time)
    t = both.discrete.t[len(both.discrete.t) // 2 :]
    assert low < np.abs(both.discrete.sample(t)["theta2"] - both.nonlinear.sample(t)["theta2"]).max() < high


@pytest.mark.parametrize(("method", "factor"), [("BackwardEuler", 1 / 1.1), ("Heun", 0.905)])
def test_the_new_methods_take_their_textbook_steps(method, factor):
    assert run_of("x' = -x; x(0) = 1", method=method, step=0.1, t_end=1).end_state["x"] == approx(factor**10, rel=1e-12)


def test_backward_euler_is_stable_on_a_stiff_nonlinear_equation():
    run = run_of("x' = -1e6 (x^3 - cos(t)^3); x(0) = 2", method="BackwardEuler", step=0.1, t_end=1)
    assert (run.steps, run.end_state["x"]) == (10, approx(np.cos(1), abs=1e-5))


def pid_figures(preset=None, **values):
    return response_of(simulate(load("pid"), values, preset=preset), "z", "r")


def test_the_drone_s_figures_are_the_linear_ones_until_it_saturates():
    linear = lti(load("pid"), input="r", output="z").step
    small = pid_figures(climb=0.1).figures
    assert list(small.public.values()) == approx(list(linear.public.values()), rel=1e-4)
    assert pid_figures().figures.rise_time > 1.3 * linear.rise_time


def test_the_drone_s_lesson_is_true():
    assert pid_figures("P alone").figures.overshoot > 50 > 2 > pid_figures("Add D").figures.overshoot
    assert pid_figures("A load").last == approx(2 - 0.2 * 9.81 / 6, abs=1e-3)
    assert pid_figures("A load", Ki=3).last == approx(2, abs=0.01)
    assert pid_figures("Windup").figures.overshoot > 3 * pid_figures("Windup", u_max=100).figures.overshoot
    assert pid_figures("A slow computer").figures.settling_time < 8
    assert pid_figures("A slow computer", Ts=0.5).figures.settling_time is None
    assert lti(load("pid"), {"Ki": 20, "Kp": 3}, input="r", output="z").step is None


def test_the_cart_s_switch_bares_its_plant():
    def poles(is_on):
        return lti(load("cartpole"), {"on": is_on, "theta": 0}, input="shove", output="x").poles

    assert (poles(0)[-1], poles(1).real.max() < 0) == (approx((1.2 * 9.81) ** 0.5), True)
    with pytest.raises(Problem, match="0 or 1"):
        poles(2)


@pytest.mark.parametrize("sample_time", [0.1, 0.2, 0.5])
@pytest.mark.parametrize("t", [1, 1.1])
def test_the_discrete_model_gets_a_push_s_whole_impulse(sample_time, t):
    setup = Setup.of(MASS).with_linear(pushes=(PushTable(t, 0.2, {"u": 1}),), sample_time=sample_time)
    assert compared(setup).discrete.sample([8])["x'"] == approx(1)


def test_backward_euler_keeps_its_step_near_a_rest_at_zero():
    assert run_of("y' = 1 - exp(y); y(0) = 1", method="BackwardEuler", step=0.1, t_end=40).steps == 400


def test_repeated_poles_stay_together_and_close_ones_apart():
    def poles(law, order):
        starts = "; ".join(f"y{chr(39) * n}(0) = 0" for n in range(order))
        return lti(model_of(f"{law}; {starts}; u = 0"), input="u", output="y").poles

    assert poles("y''' + 3y'' + 3y' + y = u", 3) == approx([-1] * 3, abs=1e-12)
    assert poles("y'''' + 4y'' + 4y = u", 4).real.tolist() == [0] * 4
    assert poles("y'' + 2.0001y' + 1.0001y = u", 2) == approx([-1.0001, -1], abs=1e-9)


def test_a_value_that_is_only_stored_gets_no_gain():
    plant = lti(load("pid"), input="gust", output="z", effort=1)
    assert plant.K[0, plant.states.index("w")] == 0


def test_the_cart_pole_without_its_controller_has_an_equilibrium():
    run = simulate(load("cartpole"), {"on": 0})
    assert equilibrium_of(run, 0).x[run.model.states.index("theta")] == approx(0, abs=1e-9)
