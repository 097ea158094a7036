import math

import numpy as np
import pytest
from helpers import model_of
from pytest import approx
from scipy.integrate import solve_ivp
from scipy.interpolate import make_interp_spline
from scipy.io import loadmat

from odegui import Problem, linearize, load
from odegui.bundled import built_in_names
from odegui.export.results import export
from odegui.linear.comparison import compare, gap_over_time
from odegui.linear.options import TRACKS
from odegui.linear.riccati import gain
from odegui.progress import unwatched
from odegui.setup import pipeline, solving
from odegui.setup.setup import Setup
from odegui.tools.linear.comparison import COMPARISON
from odegui.tools.linear.eigenvalues import spectrum
from odegui.tools.linear.options import POINT
from odegui.tools.linear.orders import study

ARM = Setup.of(load("arm"))
WITHOUT_A_LINEAR_MODEL = ("stickslip", "dome", "shaker", "tension", "blood", "logistic", "brownian", "shower")
NOMINAL = pipeline.nominal(ARM)
PUSHED = model_of("x' = u; x(0) = 0", rest='t_end = 2\n[inputs]\nu = "1"')


def compared(setup, offset=None, **options):
    options.setdefault("show", TRACKS)
    solved = solving.solve(setup.with_linear(offset, **options), None, unwatched)
    return COMPARISON.work((solved, False, False), None, unwatched)


def slope(series, name, chosen):
    return np.polyfit(np.log(series.x[chosen]), np.log(series.of(name)[chosen]), 1)[0]


def test_the_error_grows_as_the_square_of_the_offset_and_of_the_sample_time():
    fine = ARM.with_linear(snapshots=1000, interpolation="cubic")
    orders = study(fine, NOMINAL, "theta2", unwatched)
    assert slope(orders.offset, "theta2", slice(1, 5)) == approx(2, abs=0.1)
    assert slope(orders.sample_time, "theta2", slice(2, 5)) == approx(2, abs=0.15)


def test_the_error_falls_with_the_snapshots_and_has_a_floor():
    orders = study(ARM, NOMINAL, "theta2", unwatched)
    assert slope(orders.snapshots["linear"], "theta1", slice(3, None)) == approx(-2, abs=0.15)
    assert slope(orders.snapshots["cubic"], "theta1", slice(4, None)) == approx(-4, abs=0.4)
    assert slope(orders.offset, POINT, slice(0, 3)) == approx(0, abs=0.05)


def test_the_arms_gain_at_the_start():
    setup = ARM.with_linear(snapshots=200, interpolation="cubic")
    times, K = gain(NOMINAL, compare(pipeline.experiment(setup, NOMINAL), unwatched).snapshots, setup.linear, unwatched)
    assert times[0] == 0
    assert K[0].ravel() == approx([31.607, -0.078, 11.508, 0.409, -0.015, 31.526, 0.405, 10.317], abs=2e-3)


def test_feedback_brings_every_pushed_arm_back():
    both = compared(ARM, {"theta1'": 0.1, "theta2": 0.3}, feedback=True)
    misses = {key: each.track.curves["miss"] for key, each in both.tracks.items()}
    assert min(miss[0] for miss in misses.values()) > 0.08
    assert misses["nonlinear"][-1] < 1e-6
    assert max(miss[-1] for miss in misses.values()) < 2e-3


def test_feedback_on_an_integrator_matches_its_closed_form():
    """With q = r, and a final weight of q/100, P' = P² - 1 gives a hyperbolic cosine."""
    both = compared(Setup.of(PUSHED), {"x": 1}, feedback=True, position_weight=1, effort_weight=1, sample_time=0.001)
    shift, t = math.atanh(0.01), np.array([0.5, 1, 2])
    exact = t + np.cosh(2 - t + shift) / math.cosh(2 + shift)
    for name, each in both.tracks.items():  # Holding the input delays it by half a sample.
        assert each.track.sample(t)["x"] == approx(exact, abs=5e-4 if name == "discrete" else 1e-5)


def test_a_scale_error_scales_the_inputs_of_every_track():
    for each in compared(Setup.of(PUSHED), input_error=0.1).tracks.values():
        assert (each.track.sample([2])["x"], each.track.sample([1])["u"]) == (approx(2.2), approx(1.1))


def test_the_frozen_model_keeps_its_first_slope():
    both = compared(Setup.of(model_of("x' = -x^2; x(0) = 1")))
    assert both.tracks["frozen"].track.sample([1])["x"] == approx((1 + math.exp(-2)) / 2)


@pytest.mark.parametrize(
    ("model", "words"),
    [(model_of("x' = -x; x(0) = 1"), "no inputs"), (model_of("x' = u'; x(0) = 0", rest='[inputs]\nu = "t"'), "rate")],
)
def test_feedback_that_cannot_work_is_refused(model, words):
    with pytest.raises(Problem, match=words):
        compared(Setup.of(model), feedback=True)


def test_eigenvalues_follow_the_slope():
    model = model_of("x'' = -(1 + t) x; x(0) = 1; x'(0) = 0")
    times, values = spectrum(compared(Setup.of(model)).comparison, unwatched)
    assert values[:, values[0].imag.argmax()] == approx(1j * np.sqrt(1 + times))


@pytest.mark.parametrize("name", [name for name in built_in_names() if name not in WITHOUT_A_LINEAR_MODEL])
def test_the_snapshots_of_every_built_in_model_have_the_runs_own_rates(name):
    both = compare(pipeline.experiment(setup := Setup.of(load(name)), run := pipeline.nominal(setup)), unwatched)
    t, h = both.snapshots.t[1:-1], 1e-8 * np.ptp(both.snapshots.t)
    rates = (run.motion.states(t + h) - run.motion.states(t - h)).T / (2 * h)
    assert both.snapshots.dx0[1:-1] == approx(rates, rel=1e-3, abs=1e-3 * np.abs(rates).max())


def test_a_start_that_slides_has_no_linear_model():
    with pytest.raises(Problem, match="sliding"):
        compared(Setup.of(load("stickslip")))


@pytest.mark.parametrize(
    ("equations", "solver"),
    [
        ("x' = if(x < 1, 1, 1000); x(0) = 0", {}),
        ("x'' = -x - 0.2 sign(x'); x(0) = 1; x'(0) = 0", {}),
        ("x'' = -x; x(0) = 1; x'(0) = 0", {"method": "Euler", "step": 0.1}),
    ],
)
def test_linear_pieces_have_no_error(equations, solver):
    both = compared(Setup.of(model_of(equations)).with_solver(**solver))
    assert [both.gap(key, "x")[1].max() for key in ("ltv", "frozen")] == approx([0, 0], abs=1e-6)


def test_the_gain_answers_a_late_change_in_the_model():
    setup = Setup.of(model_of("x' = 40 exp(-10(t - 2)^2) x + u; x(0) = 0", rest='[inputs]\nu = "0"'))
    run = pipeline.run(setup)
    snapshots = compare(pipeline.experiment(setup, run), unwatched).snapshots
    assert gain(run, snapshots, setup.linear, unwatched)[1].max() == approx(89, abs=2)


@pytest.mark.parametrize("options", [{}, {"interpolation": "cubic", "feedback": True, "input_error": 0.05}])
def test_the_mat_file_alone_gives_the_same_curves(tmp_path, options):
    both = compared(ARM, {"theta2": 0.1}, **options).comparison
    export(both, tmp_path / "arm.mat")
    file = loadmat(tmp_path / "arm.mat", simplify_cells=True)
    assert (file["snapshots"]["A"].shape, file["tustin"]["B"].shape) == ((4, 4, 50), (4, 2, 50))

    def in_time(table, keys, degree):
        splines = [make_interp_spline(table["t"], table[key], k=degree, axis=-1) for key in keys.split()]
        return lambda t: [spline(t) for spline in splines]

    degree = {"linear": 1, "cubic": 3}[file["interpolation"]]
    model, drive = in_time(file["snapshots"], "A B x0 u0 dx0", degree), in_time(file["ltv"]["drive"], "u K", 5)

    def rates(t, x):
        (A, B, x0, u0, dx0), (u, K) = model(t), drive(t)
        return dx0 + A @ (x - x0) + B @ (u - K @ x - u0)

    again = solve_ivp(rates, (0, 5), file["ltv"]["start"], "LSODA", file["ltv"]["t"], rtol=1e-8, atol=1e-10)
    assert approx(file["ltv"]["y"], abs=1e-4) == again.y.T
    assert file["ltv"]["y"][-1, 0] == approx(both.ltv.sample([5])["theta1"][0])

    model, discrete = in_time(file["tustin"], "A B C D x0 u0 dx0 y0", degree), file["discrete"]
    z, steps = discrete["z0"], zip(discrete["t"], discrete["drive"]["u"].T, discrete["y"], strict=True)
    held = np.zeros(2)
    for k, (t, u, expected) in enumerate(steps):
        (A, B, C, D, x0, u0, dx0, y0), K = model(t), discrete["drive"]["K"][..., k]
        planned = discrete["planned"][:, k]
        x = y0 + C @ (z - x0) + D @ (planned + held - u0)
        new = u - K @ x - planned
        z, held = dx0 + A @ (z - x0) + B @ (planned + held - u0) + np.linalg.solve(C, D) @ (new - held), new
        assert x == approx(expected, abs=1e-8)


@pytest.mark.parametrize("interpolation", ["linear", "cubic"])
@pytest.mark.parametrize(
    "equations",
    [
        "x' = -x + step(t - 1); x(0) = 0",
        "x' = if(t < 1, 1, 1000); x(0) = 0",
        "x' = -if(mod(t, 2) < 1, 2, 0.5) x + sign(sin(5t)); x(0) = 1",
        "x'' = -x - 3 max(x, 0); x(0) = 1; x'(0) = 0",
    ],
)
def test_the_linear_model_runs_on_through_switches_in_time_and_through_corners(equations, interpolation):
    both = linearize(model_of(equations), interpolation=interpolation, snapshots=11, sample_time=0.002)
    assert both.notes == []
    assert both.snapshots.t == approx(np.arange(11))
    size = np.abs(both.nonlinear.curves["x"]).max()
    assert gap_over_time(both.ltv, both.nonlinear, ("x",))[1].max() < 1e-6 * size
    assert gap_over_time(both.discrete, both.nonlinear, ("x",))[1].max() < 1e-2 * size


def test_drag_has_a_linear_model_at_rest_and_through_the_apex():
    falling = "x'' = -v x'/20; y'' = -9.81 - v y'/20; v = sqrt(x'^2 + y'^2); x(0) = 0; y(0) = 9; x'(0) = 0; y'(0) = 0"
    assert linearize(model_of(falling), t_end=2).snapshots.A[0] == approx(np.eye(4, k=2))
    thrown = linearize(model_of("y'' = -9.81 - y' |y'|/20; y(0) = 0; y'(0) = 5"), t_end=2)
    assert thrown.snapshots.t[-1] == 2
    assert thrown.snapshots.A[-1, 1, 1] == approx(-abs(thrown.nonlinear.end_state["y'"]) / 10)


@pytest.mark.parametrize("rate", ["1 + sqrt(x^2 + y^2)", "1 + sqrt(x)"])
def test_a_slope_without_a_limit_is_still_refused(rate):
    with pytest.raises(Problem, match="a slope has no value"):
        linearize(model_of(f"x' = {rate}; y' = 0; x(0) = 0; y(0) = 0"), t_end=1)
