"""The plant's figures against closed forms, and against python-control on random plants."""

import math

import control
import numpy as np
import pytest
from helpers import model_of
from pytest import approx

from odegui import Problem, load, lti
from odegui.control.modes import normal_modes
from odegui.control.plant import OperatingPoint
from odegui.control.state_space import StateSpace
from odegui.control.transfer import Transfer
from odegui.setup import pipeline
from odegui.setup.setup import Setup
from odegui.ui.drawing.fraction import fraction_of

SPRING = "x'' + 0.8 x' + k x = u; x(0) = 0; x'(0) = 0; k = 4; a = x''"


def plant(equations, output="x", **options):
    return lti(model_of(equations, rest='inputs.u = "0"'), **{"input": "u", "output": output} | options)


def of_matrices(A, B, C, D, **options):
    def row(numbers, last):
        return " + ".join([*(f"({a!r}) * x{j}" for j, a in enumerate(numbers.tolist())), f"({float(last)!r}) * u"])

    lines = [f"x{i}' = {row(A[i], B[i, 0])}; x{i}(0) = 0" for i in range(len(A))]
    return plant("\n".join([*lines, f"y = {row(C[0], D[0, 0])}"]), "y", **options)


def random_plant(seed):
    """Every other one is stable, and every third has a direct term."""
    random = np.random.default_rng(seed)
    size = 1 + seed % 6
    A, B, C = random.normal(size=(size, size)), random.normal(size=(size, 1)), 2 * random.normal(size=(1, size))
    A -= (seed % 2) * (np.linalg.eigvals(A).real.max() + random.uniform(0.1, 1)) * np.eye(size)
    return A, B, C, random.normal(size=(1, 1)) * (seed % 3 == 0)


def in_order(values):
    return sorted(values, key=lambda each: (round(each.real, 7), each.imag))


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("seed", range(60))
@pytest.mark.one_in(16)
def test_a_random_plant_agrees_with_python_control(seed):
    matrices, w = random_plant(seed), np.logspace(-3, 2, 3000)
    ours, peer = of_matrices(*matrices, frequencies=w, weights={"x0": 3}, effort=0.5), control.ss(*matrices)
    assert (ours.poles, ours.zeros) == (approx(in_order(peer.poles())), approx(in_order(peer.zeros()), rel=1e-5))
    assert ours.gain == approx(peer.dcgain())
    response = peer(1j * w)
    assert (ours.bode.magnitude, ours.bode.phase) == (
        approx(np.abs(response)),
        approx(np.degrees(np.unwrap(np.angle(response)))),
    )
    weights = np.diag([3.0] + [1.0] * (len(ours.A) - 1))
    assert approx(control.lqr(peer, weights, 0.5)[0], rel=1e-5) == ours.K


@pytest.mark.parametrize("seed", range(1, 40, 2))
@pytest.mark.one_in(4)
def test_a_random_step_response_agrees_with_python_control(seed):
    matrices = random_plant(seed)
    ours = of_matrices(*matrices).step
    times = np.linspace(0, 2 * ours.settling_time + 10, 12_001)
    peer, grid = control.step_info(control.ss(*matrices), times), 2 * times[1]
    assert (ours.settling_time, ours.rise_time) == approx((peer["SettlingTime"], peer["RiseTime"]), abs=grid)
    assert ours.overshoot == approx(peer["Overshoot"], rel=1e-3, abs=0.02)


@pytest.mark.parametrize("damping", [1e-3, 0.2, 0.7])
@pytest.mark.parametrize("frequency", [1e-4, 2, 1e6])
def test_a_second_order_step_has_its_closed_form(damping, frequency):
    step = plant(f"x'' + {2 * damping * frequency} x' + {frequency**2} x = -u; x(0) = 0; x'(0) = 0").step
    root = math.sqrt(1 - damping**2)
    assert (step.overshoot, step.peak_time) == approx(
        (100 * math.exp(-math.pi * damping / root), math.pi / root / frequency)
    )
    assert (
        step.settling_time
        < math.log(50 / root) / damping / frequency
        < step.settling_time + 1.01 * math.pi / root / frequency
    )


def test_lags_have_no_peak_and_a_stiff_one_keeps_its_slow_pole():
    step = plant("x' = y - x; y' = 1e7 (u - y); x(0) = 0; y(0) = 0").step
    assert (step.overshoot, step.peak_time) == (0, None)
    assert (step.rise_time, step.settling_time) == approx((math.log(9), math.log(50)), rel=1e-5)
    triple = plant("x''' + 3x'' + 3x' + x = u; x(0) = 0; x'(0) = 0; x''(0) = 0", frequencies=[100])
    assert (triple.margins.gain, triple.step.settling_time) == approx((8, 7.5166), rel=1e-5)
    assert triple.bode.phase == approx([-3 * math.degrees(math.atan(100))])


def test_an_integrator_has_margins_but_neither_a_gain_nor_a_step():
    servo = plant("x''' + 3x'' + 2x' = 2u; x(0) = 0; x'(0) = 0; x''(0) = 0")
    assert (servo.gain, servo.step, servo.margins.gain, servo.margins.phase) == (
        None,
        None,
        approx(3),
        approx(32.613097),
    )
    mass = plant("x'' = u; x(0) = 0; x'(0) = 0", frequencies=[2])
    assert (mass.margins.gain, mass.margins.phase, *mass.bode.phase) == (None, approx(0), -180)


def test_what_cancels_spoils_nothing():
    speed = plant("x'' = u - x'; x(0) = 0; x'(0) = 0", "x'")
    assert (speed.poles, speed.zeros, speed.gain) == (approx([-1, 0]), approx([0]), approx(1))
    assert speed.step.settling_time == approx(math.log(50))
    twins = plant("p' = u - p; q' = u - q; x = p - q; p(0) = 0; q(0) = 0")
    assert (twins.gain, "does not depend" in twins.warnings[0]) == (0, True)


def test_a_definition_can_be_the_output_and_a_parameter_the_input():
    acceleration = plant(SPRING, "a")
    assert (acceleration.D.item(), acceleration.zeros, acceleration.gain) == (1, approx([0, 0]), 0)
    assert acceleration.step.overshoot is None
    assert plant(SPRING, input="k", values={"x": 2}).B.ravel() == approx([0, -2])


def test_the_plant_is_taken_at_the_time_asked_for():
    model = model_of("x' = -x^2 + u; x(0) = 1", rest='inputs.u = "0"')
    assert lti(model, input="u", output="x", at=19).poles == approx([-0.1])
    arm = lti(load("arm"), input="tau2", output="theta2", at=2.5)
    assert np.abs(arm.A - lti(load("arm"), input="tau2", output="theta2").A).max() > 1


def test_a_long_chain_keeps_its_exact_gain():
    lags = "x[i]' = x[i-1] - x[i] for i in 1..40\nx[i](0) = 0 for i in 1..40\nx[0] = u"
    found = plant(lags, "x[40]", frequencies=[1])
    assert (found.gain, len(found.zeros), *found.bode.phase) == (approx(1), 0, approx(-1800))


@pytest.mark.parametrize(
    ("equations", "options", "says"),
    [
        ("x' = x; y' = u - y; x(0) = 0; y(0) = 0", {"effort": 1}, "input cannot reach its pole at 1"),
        ("x'' = u; x(0) = 0; x'(0) = 0", {"effort": 1, "weights": {"x": 0}}, "every state a weight"),
        (SPRING, {"weights": {"x": 1}}, "weight on the effort"),
        (SPRING, {"effort": 0}, "above 0"),
        (SPRING, {"input": "x"}, "no input or parameter x"),
        (SPRING, {"output": "k"}, "no quantity k"),
        (SPRING, {"frequencies": [-1]}, "0 or more"),
        (SPRING, {"at": -1}, "before the start"),
        ("x' = u' - x; x(0) = 0", {}, "rate of u"),
        ("x' = x^2 + u; x(0) = 1", {"at": 2}, "does not reach"),
    ],
)
def test_what_cannot_be_done_gets_a_sentence(equations, options, says):
    with pytest.raises(Problem, match=says):
        plant(equations, **options)


def test_two_masses_have_two_modes_and_each_start_plays_one():
    setup = Setup.of(model_of("p'' = q - 2p + 1; q'' = p - 2q + 1; p(0) = 0; p'(0) = 0; q(0) = 3; q'(0) = 0"))
    slow, fast = normal_modes(OperatingPoint.on(pipeline.run(setup), 0).nearest_equilibrium())
    assert (slow.pole, fast.pole, fast.shape["p"] / fast.shape["q"]) == approx((1j, 3**0.5 * 1j, -1))
    run = pipeline.run(setup.with_values(dict(zip(setup.model.states, fast.start, strict=True))))
    assert run.curves["p"] - 1 == approx((fast.start[0] - 1) * np.cos(3**0.5 * run.plot_times), abs=1e-7)


def test_a_transfer_function_is_written_by_its_factors():
    def written(above, below):
        peer = control.ss(control.tf(above, below))
        return fraction_of(Transfer.of(StateSpace.of(np.block([[peer.A, peer.B], [peer.C, peer.D]]))))

    assert written([1], [1, 0.8, 4]) == ("1", "s² + 0.8 s + 4")
    assert written([2, -6], [1, 2, 1, 0, 0]) == ("2 (s − 3)", "s² (s + 1)²")
