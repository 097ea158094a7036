"""Dead time, constraints, placed poles, observers and the Loop view's figures, against independent results."""

import math
import subprocess

import control
import numpy as np
import pytest
from helpers import model_of
from pytest import approx
from scipy.linalg import expm
from scipy.optimize import brentq
from scipy.special import lambertw

from odegui import Problem, linearize, load, loads, lti, simulate
from odegui.control.placement import kalman_gain
from odegui.editing.draft import Draft
from odegui.export.c_file import c_file
from odegui.progress import unwatched
from odegui.setup import solving
from odegui.setup.setup import Setup
from odegui.tools.loop.analysis import LOOP, LoopQuestion
from odegui.tools.loop.options import LoopOptions
from odegui.tools.loop.rails import RAILS
from odegui.tools.plant.at_cursor import PLANT, PlantQuestion
from odegui.tools.plant.feedback import dragged_poles
from odegui.tools.plant.options import PlantOptions
from odegui.tools.plant.trial import trial_of

STEP = 'inputs.r = "step(t)"'


def loop_figures(model, values=None, **options):
    solved = solving.solve(Setup.of(model).with_values(values or {}), None, unwatched)
    return LOOP.work(LoopQuestion(solved, LoopOptions(model, **options)), None, unwatched)


@pytest.mark.parametrize("seed", range(10))
def test_the_margins_under_a_dead_time_in_any_units(seed):
    draw = np.random.default_rng(seed)
    lag, gain, speed = draw.uniform(0.1, 4), draw.uniform(1.1, 3), 10 ** draw.uniform(-5, 5)
    form = ["y = exp(-L s)/(1 + s/w) u", "y' = w (u(t - L) - y); y(0) = 0", "v = exp(-L s) u; y = w/(s + w) v"][
        seed % 3
    ]
    model = model_of(f"{form}; u = K (r - y); K = 1; L = 1; w = 1", rest=STEP)
    found = lti(model, {"K": gain, "L": lag / speed, "w": speed}, break_="u", frequencies=[2 * speed])
    turned, at_one = brentq(lambda w: math.atan(w) + lag * w - math.pi, 0, 100), math.sqrt(gain**2 - 1)
    assert found.margins.gain == approx(math.hypot(1, turned) / gain)
    assert found.margins.stable == (found.margins.gain > 1)
    spare = 180 - math.degrees(math.atan(at_one) + lag * at_one)
    assert found.margins.phase == (approx(spare) if spare > -180 else None)  # No lead of under a half turn helps then.
    assert found.dead_time == approx(lag / speed)
    assert found.bode.phase == approx([-math.degrees(math.atan(2) + 2 * lag)])


def test_a_delay_inside_a_loop_has_the_exact_response_and_lamberts_poles():
    model = model_of("y = exp(-s)/s u; u = 0.9 (r - y)", rest=STEP)
    found, s = lti(model, input="r", output="y", frequencies=[0.3, 1, 7]), 1j * np.array([0.3, 1, 7])
    assert found.bode.magnitude * np.exp(1j * np.radians(found.bode.phase)) == approx(0.9 / (s * np.exp(s) + 0.9))
    assert found.poles[-1] == approx(lambertw(-0.9))
    assert found.gain == approx(1)
    assert found.step.overshoot == approx(100 * (simulate(model).curves["y"].max() - 1), rel=2e-3)


def test_a_smith_predictor_is_stable_where_a_plain_loop_is_not():
    plain = "G(s) = 1/(s + 1); y = exp(-2 s) G(s) u; u = 3 (r - y - p); p = on (1 - exp(-2 s)) G(s) u; on = 1"
    smith, without = (lti(model_of(plain, rest=STEP), {"on": on}, break_="u").margins for on in (1, 0))
    assert smith.stable
    assert not without.stable
    assert smith.phase == approx(180 - math.degrees(math.atan(math.sqrt(8))))


def test_a_delayed_input_holds_the_step_back():
    late, prompt = (
        lti(model_of(f"y' = {it} - y; y(0) = 0", rest=STEP), input="r", output="y") for it in ("r(t - 3)", "r")
    )
    assert late.step.settling_time == approx(prompt.step.settling_time + 3)


@pytest.mark.parametrize("angle", [0, 0.4, 1.3])
def test_a_rod_has_the_poles_of_the_pendulum(angle):
    x, y = 2 * math.sin(angle), -2 * math.cos(angle)
    law = f"x'' = -T x + ({4.5 * x!r}) + u; y'' = -T y + ({4.5 * y!r}); x^2 + y^2 = 4"
    model = model_of(f"{law}; x(0) = {x!r}; y(0) = {y!r}; x'(0) = 0; y'(0) = 0", rest="inputs.u = 0")
    found = lti(model, input="u", output="x")
    assert found.poles == approx([-1j * 4.5**0.5, 1j * 4.5**0.5])
    assert found.gain == approx(math.cos(angle) ** 2 / 4.5)


@pytest.mark.parametrize("seed", range(8))
def test_placed_poles_agree_with_python_control_in_any_units(seed):
    draw = np.random.default_rng(seed)
    A, B, C = draw.normal(size=(3, 3)), draw.normal(size=3), draw.normal(size=3)
    units, poles = 10 ** draw.uniform(-6, 6, 3), [-1.5, -2 + 1j, -2 - 1j]
    rows = np.block([[A * units[:, None] / units, (B * units)[:, None]], [C / units, 0]]).tolist()
    sums = [" + ".join(f"({each!r}) {name}" for each, name in zip(row, "abcu", strict=True)) for row in rows]
    text = "a' = {}; b' = {}; c' = {}; y = {}; a(0) = 0; b(0) = 0; c(0) = 0".format(*sums)
    found = lti(model_of(text, rest="inputs.u = 0"), input="u", output="y", place=poles, observe=[-4, -4, -4])
    assert found.K[0] * units == approx(control.place(A, B[:, None], poles)[0])
    assert found.L[:, 0] / units == approx(np.ravel(control.acker(A.T, C[:, None], [-4, -4, -4])))
    assert kalman_gain(A, B, C, 3.0) == approx(control.lqe(A, np.eye(3), C[None], 9 * np.outer(B, B), 1)[0].ravel())


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"place": [-1]}, "Give 2 poles"),
        ({"place": [-1, -1 + 1j]}, "mirror image"),
        ({"place": ["fast", -1]}, "no number"),
        ({"place": [-3, -4]}, "does not reach"),
        ({"observe": [-3, -4]}, "does not show"),
        ({"place": [-3, -4], "effort": 1}, "in one way"),
    ],
)
def test_poles_that_cannot_be_placed_are_refused(options, says):
    with pytest.raises(Problem, match=says):
        lti(model_of("x' = r - x; y' = -2 y; x(0) = 0; y(0) = 0", rest=STEP), input="r", output="x", **options)


def test_a_dragged_pole_keeps_its_mirror_image():
    poles = np.array([-1 - 1j, -1 + 1j, -3, -5])
    assert dragged_poles(poles, 1, -2 + 2j, 0.1) == [-3, -5, -2 + 2j, -2 - 2j]
    assert dragged_poles(poles, 0, -2 + 0.05j, 0.1) == [-3, -5, -2, -2]
    assert dragged_poles(poles, 2, -4 + 0.05j, 0.1) == [-1 - 1j, -1 + 1j, -5, -4]
    assert dragged_poles(poles, 2, -4 + 1j, 0.1) == [-1 - 1j, -1 + 1j, -4 + 1j, -4 - 1j]


def test_the_written_controller_has_the_poles_of_the_feedback_and_of_the_observer():
    law = "x'' = u(t) - 4 sin(x - 1) - 0.5; x(0) = 1; x'(0) = 0"
    model = model_of(law, rest="inputs.u = 0.5")
    options = PlantOptions(model, "gain", place=("-1", "-2"), observer="poles", observe=("-5+1i", "-5-1i"))
    solved = solving.solve(Setup.of(model), None, unwatched)
    design = PLANT.work(PlantQuestion(solved, options, 0.0), None, unwatched).design
    controller, draft = trial_of(solved.setup, design, unwatched).controller, Draft(model.source.text)
    for key, value in controller.entries(controller.gains).items():
        draft.set(key, value)
    assert lti(loads(draft.text), input="u", output="x").poles == approx([-5 - 1j, -5 + 1j, -2, -1])


@pytest.mark.parametrize("seed", range(6))
def test_the_locus_and_the_margins_of_a_random_loop_agree_with_python_control(seed):
    a, b, z, gain = np.random.default_rng(seed).uniform(0.5, 6, 4).tolist()
    model = model_of(
        "y = 1/(s (s + a) (s + b)) u; u = K (s + z)/(s + 9) (r - y); K = 1; a = 1; b = 1; z = 1", rest=STEP
    )
    figures, loop = loop_figures(model, {"a": a, "b": b, "z": z, "K": gain}), control.zpk([-z], [0, -a, -b, -9], 1)
    assert np.sort(figures.poles) == approx(np.sort(control.feedback(gain * loop).poles()))
    assert [figures.margins.gain, figures.margins.phase] == approx(list(control.margin(gain * loop)[:2]))
    for value, roots in list(zip(figures.locus.values, figures.locus.roots, strict=True))[1::9]:
        assert np.poly(roots) == approx(np.poly(control.feedback(value * loop).poles()))
    pole = control.feedback(2 * gain * loop).poles()[-1]
    assert figures.locus.value_near(np.array([pole.real, pole.imag]), np.ones(2)) == approx(2 * gain, rel=0.03)
    rails = {each.locus.parameter: each for each in RAILS.work(figures, None, unwatched)[1]}
    assert set(rails) == {"a", "b", "z"}
    assert rails["z"].locus.value_near(np.array([-0.4, 0]), np.ones(2)) == approx(0.4)


@pytest.mark.parametrize("period", [0.1, 0.7, 3.0])
def test_a_sampled_loop_has_the_poles_of_its_zero_order_hold(period):
    clock = {"every": "T", "reset": "u = K (r - y)"}
    model = model_of("y'' = u - y'; y(0) = 0; y'(0) = 0; u(0) = 0; K = 2; T = 1", clock, rest=STEP)
    figures = loop_figures(model, {"T": period})
    expected = control.feedback(2 * control.c2d(control.tf([1], [1, 1, 0]), period)).poles()
    assert np.sort(figures.poles[figures.poles != 0]) == approx(np.sort(expected))
    assert figures.is_stable == (np.abs(expected).max() < 1)


def test_the_servo_and_the_shower_lose_their_stability_at_the_known_gains():
    assert loop_figures(load("servo"), {"z": 10, "K": 8}).margins.gain == approx(30 / 8)
    w = brentq(lambda w: math.atan(w) + 3 * w - math.pi / 2, 0, 1)
    assert loop_figures(load("shower")).margins.gain == approx(w * math.hypot(1, w) / 0.25)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("arm", {"offset": {"theta2": 0.1}}),
        ("arm", {"offset": {"theta2": 0.1}, "feedback": True, "interpolation": "cubic"}),
        ("pendulum", {}),
    ],
)
@pytest.mark.one_in(3)
def test_the_c_file_compiles_and_gives_the_discrete_response(name, options, tmp_path):
    both = linearize(load(name), **options)
    (tmp_path / "model.c").write_bytes(c_file(both))
    flags = ["-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror", "-DODEGUI_MAIN"]
    subprocess.run(["cc", *flags, "model.c", "-o", "model"], cwd=tmp_path, check=True)
    rows = np.loadtxt(subprocess.check_output(tmp_path / "model", text=True).splitlines(), delimiter=",")
    assert rows[:, 0] == approx(both.discrete.t)
    assert approx(both.discrete.motion.states(both.discrete.t), rel=1e-9, abs=1e-10) == rows[:, 1:].T


def test_a_computed_torque_law_makes_the_error_linear_and_is_what_the_graph_shows():
    draft = Draft(load("arm").source.text)
    law = """q = [theta1, theta2]; wanted = [theta1_path, theta2_path]; err = wanted - q
    [tau1, tau2] = M(theta2) (wanted'' + 6 err' + 9 err) + C(theta2, theta1', theta2') q'
    """
    draft.set(("equations",), draft.get("equations") + law)
    assert loads(draft.text).warnings == ()
    on_path, t = simulate(load("arm")), np.linspace(0, 2, 9)
    start = {"theta2": on_path.sample([0])["theta2"][0] - 0.3}
    off, on = simulate(loads(draft.text), start).sample(t), simulate(loads(draft.text)).sample(t)
    assert off["err[2]"] == approx([(expm(np.array([[0, 1], [-9, -6]]) * each) @ [0.3, 0])[0] for each in t], abs=1e-7)
    assert on["tau1"] == approx(on_path.sample(t)["tau1"], abs=1e-6)
    draft.set(("equations",), load("arm").file.equations + "tau2 = tau2_path + 5 (theta2_path - theta2)")
    assert simulate(loads(draft.text)).sample(t)["tau2"] == approx(on["tau2"], abs=1e-6)
    assert abs(off["tau2"][0] - on["tau2"][0]) > 0.05
    assert {"theta1_path", "X_path", "tau2_path"} <= set(draft.names_beyond_the_box())


@pytest.mark.parametrize(
    ("equations", "response"),
    [
        ("y = (1 - exp(-0.5 s))/(0.5 s (s + 1)) u; u = 2 (r - y)", lambda s: 4 * (1 - np.exp(-s / 2)) / s / (s + 1)),
        ("y = (1 - exp(-s))/(s^2 (s + 1)) u; u = r - y", lambda s: (1 - np.exp(-s)) / s**2 / (s + 1)),
        ("y = exp(-s) u; u = (0.3 + 0.5/s) (r - y)", lambda s: np.exp(-s) * (0.3 + 0.5 / s)),
        (
            "G(s) = 1/(s + 1); y = exp(-2.2 s) G(s) u; u = (1 + 1/s) (r - y - p); p = (1 - exp(-2 s)) G(s) u",
            lambda s: (1 + np.exp(-2.2 * s) - np.exp(-2 * s)) / s,
        ),
    ],
)
def test_the_gain_margin_with_holds_and_predictors(equations, response):
    found, w = lti(model_of(equations, rest=STEP), break_="u").margins, np.linspace(0.1, 100, 10_000)
    changes = np.flatnonzero(np.diff(np.sign(response(1j * w).imag)))
    crossings = [response(1j * brentq(lambda at: response(1j * at).imag, w[n], w[n + 1])).real for n in changes]
    assert found.stable
    assert found.gain == approx(-1 / min(crossings))


def test_a_lead_with_dead_time_has_its_margin_at_endless_frequency():
    assert lti(
        model_of("y = exp(-s) (s + 1)/(s + 2) u; u = 0.8 (r - y)", rest=STEP), break_="u"
    ).margins.gain == approx(1.25)


def test_a_resonance_far_beyond_a_long_delay_is_seen_to_grow():
    model = model_of("y = exp(-10 s) 1e4/((s^2 + 0.2 s + 1e4) (s + 1)) u; u = 0.5 (r - y)", rest=STEP)
    figures = loop_figures(model, page="bode")
    s = figures.poles[-1]
    assert not figures.is_stable
    assert s.real > 0
    assert 0.5e4 * np.exp(-10 * s) / (s**2 + 0.2 * s + 1e4) / (s + 1) == approx(-1)


def test_a_slow_tail_does_not_hide_the_overshoot():
    model = model_of("y = exp(-0.1 s)/s u; u = (8 + 0.008/s) (r - y)", rest=STEP)
    found, run = lti(model, input="r", output="y").step, simulate(model, t_end=1)
    assert found.overshoot == approx(100 * (run.sample(np.linspace(0, 1, 9999))["y"].max() - 1), rel=1e-3)


def test_a_delay_that_cancels_an_integrator_leaves_a_gain_and_only_true_poles():
    assert lti(model_of("y = (1 - exp(-s))/s u; u = 2 (r - y)", rest=STEP), input="r", output="y").gain == approx(2 / 3)
    s = lti(model_of("y = exp(-s) u; u = (0.3 + 0.5/s) (r - y)", rest=STEP), input="r", output="y").poles
    assert (np.exp(-s) * (0.3 * s + 0.5))[s != 0] == approx(-s[s != 0])


def test_a_sampled_loop_is_taken_at_its_rest_and_with_all_its_clocks():
    clock = {"every": 0.5, "reset": "u = 2 (r - y)"}
    figures = loop_figures(model_of("y' = u + u^3 - y; y(0) = 0; u(0) = 0", clock, rest="inputs.r = 2.5\nt_end = 0.7"))
    assert figures.poles[0] == approx(math.exp(-0.5) - 8 * (1 - math.exp(-0.5)))
    clocks = {"every": 1, "reset": "u = -0.5 y"}, {"every": 1, "reset": "y = 3 y"}
    assert not loop_figures(model_of("y' = u; y(0) = 0; u(0) = 0", *clocks)).is_stable


@pytest.mark.parametrize(
    ("equations", "rest", "name"),
    [
        ("x' = x + u[1] + u[2]; u = [0, 0]", "", "u[1]"),
        ("x' = x + k + v; k = 0", 'inputs.v = "2 k"', "k"),
        ("x' = x + f(u) + f(x); f(u) = u + u^3", "inputs.u = 0", "u"),
    ],
)
def test_a_controller_that_would_not_give_its_poles_is_not_written(equations, rest, name):
    model = model_of(f"{equations}; x(0) = 0", rest=rest)
    solved, options = solving.solve(Setup.of(model), None, unwatched), PlantOptions(model, "gain", name, place=("-4",))
    design = PLANT.work(PlantQuestion(solved, options, 0.0), None, unwatched).design
    assert trial_of(solved.setup, design, unwatched).controller is None
