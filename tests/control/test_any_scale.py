"""Each figure of a plant, with its units and its time scales drawn at random."""

import math

import control
import numpy as np
import pytest
from helpers import model_of
from pytest import approx
from scipy.optimize import brentq

from odegui import Problem, lti
from odegui.control.dead_time import DelayedSystem
from odegui.control.lqr import steady_gain
from odegui.control.modes import normal_modes
from odegui.control.plant import OperatingPoint
from odegui.control.state_space import StateSpace
from odegui.control.step import figures_of
from odegui.control.study import Study
from odegui.setup import pipeline
from odegui.setup.setup import Setup


def in_any_units(random, peer, pace=1.0):
    """The same system with a unit of its own for each state, and `pace` times as fast."""
    whole = np.block([[pace * peer.A, pace * peer.B], [peer.C, peer.D]])
    units = np.append(10 ** random.uniform(-9, 9, len(peer.A)), 1)
    system = StateSpace.of(whole * units / units[:, None])
    return Study(DelayedSystem(system.whole, system.errors, np.empty(0)))


def companion(zeros, poles, factor):
    above, below = factor * np.atleast_1d(np.poly(zeros)).real, np.poly(poles).real
    above, A = np.pad(above, (len(below) - len(above), 0)), np.eye(len(poles), k=-1)
    A[0] = -below[1:]
    return control.ss(A, np.eye(len(poles))[:, :1], [above[1:] - above[0] * below[1:]], above[0])


def random_roots(random, count, decades, on_the_right=0.0):
    roots = []
    while len(roots) < count:
        size = 10 ** random.uniform(-decades / 2, decades / 2) * (1 if random.random() < on_the_right else -1)
        turn = np.exp(1j * math.acos(10 ** random.uniform(-1.5, -0.1)))
        roots += [size * turn, size / turn] if count - len(roots) > 1 and random.random() < 0.4 else [size]
    return np.array(roots, dtype=complex)


def by_size(roots):
    return sorted(roots, key=lambda each: (float(f"{abs(each):.5g}"), each.imag))


def exactly(expected, share=1e-7):
    return approx(expected, rel=share, abs=0)


@pytest.mark.parametrize("seed", range(25))
def test_poles_zeros_and_gain_over_eighteen_decades(seed):
    random = np.random.default_rng(seed)
    poles = random_roots(random, 2 + seed % 6, 18, 0.2)
    zeros, factor = random_roots(random, random.integers(len(poles)), 18, 0.3), 10 ** random.uniform(-9, 9)
    transfer = in_any_units(random, companion(zeros, poles, factor)).transfer
    assert by_size(transfer.poles) == exactly(by_size(poles))
    assert by_size(transfer.zeros) == exactly(by_size(zeros))
    assert transfer.gain == exactly((factor * np.prod(-zeros) / np.prod(-poles)).real)


@pytest.mark.parametrize("seed", range(15))
def test_what_cancels_is_found_in_any_coordinates(seed):
    random = np.random.default_rng(seed)
    shared = [*random_roots(random, 1 + seed % 2, 1, 0.5), *[0] * (seed % 3)]
    poles, zeros = random_roots(random, 3, 1), random_roots(random, 1, 1)
    peer = companion([*zeros, *shared], [*poles, *shared], 1.0)
    order = random.permutation(len(peer.A))
    peer = control.ss(peer.A[np.ix_(order, order)], peer.B[order], peer.C[:, order], 0)
    study = in_any_units(random, peer, pace := 10 ** random.uniform(-9, 9))
    assert by_size(study.transfer.poles / pace) == exactly(by_size(poles))
    assert by_size(study.hidden / pace) == exactly(by_size(shared))


@pytest.mark.parametrize("seed", range(12))
def test_a_step_over_many_decades_is_its_partial_fractions(seed):
    random = np.random.default_rng(seed)
    poles = random_roots(random, 2 + seed % 4, 4 + 7 * (seed % 3))
    figures = in_any_units(random, companion([], poles, 10 ** random.uniform(-9, 9))).step
    residues = np.array([-np.prod(1 / (1 - each / np.delete(poles, n))) for n, each in enumerate(poles)])

    def share(t):
        return 1 + (np.exp(np.multiply.outer(t, poles)) @ residues).real

    t = np.linspace(0, 3 * figures.settling_time, 30_000)
    last = np.flatnonzero(np.abs(share(t) - 1) > 0.02)[-1]
    settling = brentq(lambda at: abs(share(at) - 1) - 0.02, t[last], t[last + 1], xtol=1e-9 * t[1])
    assert figures.settling_time == exactly(settling, 1e-5)
    assert figures.overshoot == approx(max(100 * (share(t).max() - 1), 0), abs=0.01)


def test_a_peak_that_leaves_the_band_between_two_samples_counts():
    def share(t):
        return 1 - np.exp(-5 * t) + 0.02005 * np.exp(-((t - 6.05) ** 2))

    times = np.linspace(0, 10, 101)
    assert figures_of(times, share(times), share).settling_time == approx(6.05 + math.log(0.02005 / 0.02) ** 0.5)


def random_loop(random, seed):
    """With integrators, unstable poles and zeros on the right. Its gain passes 1 among its corners."""
    poles = np.append(random_roots(random, 1 + seed % 5, 2, 0.1), [0] * random.integers(3))
    zeros = random_roots(random, random.integers(len(poles) + 1), 2, 0.15)
    s = 1j * 10 ** random.uniform(-1.5, 1)
    return zeros, poles, abs(np.prod(s - poles) / np.prod(s - zeros)) * (-1 if seed % 7 == 0 else 1)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("seed", range(60))
def test_a_margin_is_where_the_stability_changes(seed):
    random = np.random.default_rng(seed)
    zeros, poles, factor = random_loop(random, seed)
    margins = in_any_units(random, companion(zeros, poles, factor), 10 ** random.uniform(-9, 9)).margins
    above, below = factor * np.atleast_1d(np.poly(zeros)).real, np.poly(poles).real

    def is_stable(gain):
        return (np.roots(np.polyadd(below, gain * above)).real < 0).all()

    reach = abs(math.log(margins.gain or 1e3))
    assert {is_stable(math.exp(each)) for each in np.linspace(-reach, reach, 41) * 0.9999} == {margins.stable}
    if margins.gain:
        assert is_stable(margins.gain * math.exp(math.copysign(1e-5, margins.gain - 1))) != margins.stable
    if margins.stable:
        assert (margins.phase or math.inf) == approx(control.stability_margins(control.tf(above, below))[1], abs=1e-5)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize(
    ("zeros", "poles", "factor", "gain", "has_phase", "stable"),
    [
        ([], [0, -1, -5], 60, 0.5, True, False),  # too much gain
        ([], [1], 2, 0.5, True, True),  # unstable by itself
        ([], [1], 0.5, 2, False, False),
        ([-1, -1], [0, 0, 0], 1, 0.5, True, True),  # conditionally stable
        ([4], [-4], -0.4, 2.5, False, True),  # at infinite frequency
        ([], [0, 0, -1], 1, None, True, False),
        ([], [0, 1], 1, None, True, False),
        ([], [1, 2, -3], 10, None, True, False),
        ([1], [1, 0, -2], 1, None, False, False),  # an unstable pole that is cancelled
        ([], [-1e-9 + 1j, -1e-9 - 1j], 1, None, True, True),
        ([], [0, 0], 1, None, True, False),
    ],
)
def test_the_margins_of_textbook_loops(zeros, poles, factor, gain, has_phase, stable):
    peer = companion(zeros, poles, factor)
    margins = in_any_units(np.random.default_rng(0), peer).margins
    assert margins.gain == approx(gain)
    assert margins.phase == approx(control.stability_margins(peer)[1] if has_phase else None, abs=1e-6)
    assert margins.stable == stable


def test_a_resonance_that_barely_reaches_one_has_its_phase_margin():
    damping = 1e-7
    poles = np.roots([1, 2 * damping, 1])
    margins = in_any_units(np.random.default_rng(0), companion([], poles, 2.0001 * damping)).margins
    assert margins.phase == approx(math.degrees(math.asin(2 / 2.0001)), abs=1e-3)


@pytest.mark.parametrize("seed", range(20))
def test_the_steady_gain_does_not_depend_on_units(seed):
    random, size = np.random.default_rng(seed), 1 + seed % 5
    A, B, weights = (
        random.normal(size=(size, size)),
        random.normal(size=(size, 1 + seed % 2)),
        random.uniform(1, 9, size),
    )
    units, (pace, push, cost) = 10 ** random.uniform(-9, 9, size), 10 ** random.uniform(-9, 9, 3)
    K = steady_gain(
        pace * A * units / units[:, None], pace * push * B / units[:, None], cost * weights * units**2, cost * push**2
    )
    assert push * K / units == exactly(control.lqr(A, B, np.diag(weights), np.eye(B.shape[1]))[0], 1e-6)


@pytest.mark.parametrize("seed", range(20))
def test_the_steady_gain_of_a_damped_mass_has_its_closed_form(seed):
    mass, drag, q, p, effort = 10 ** np.random.default_rng(seed).uniform(-9, 9, 5)
    K = steady_gain(np.array([[0, 1], [0, -drag / mass]]), np.array([[0], [1 / mass]]), np.array([q, p]), effort)
    more = 2 * mass * (q / effort) ** 0.5 + p / effort
    assert K[0] == exactly([(q / effort) ** 0.5, more / (drag + (drag**2 + more) ** 0.5)], 1e-6)


@pytest.mark.parametrize("pace", [1e-9, 1, 1e9])
def test_twin_pendulums_on_one_input_cannot_be_held(pace):
    A, B = np.kron(np.eye(2), [[0, 1], [pace**2, 0]]), np.array([[0], [1], [0], [3e5]])
    with pytest.raises(Problem, match="cannot reach its pole"):
        steady_gain(A, B, np.ones(4), 1.0)


@pytest.mark.parametrize("seed", range(6))
def test_the_gain_along_a_run_has_its_closed_form(seed):
    """For x' = b u, the gain is √(q/r) tanh(b √(q/r) (T − t) + c), where c gives the final weight."""
    random = np.random.default_rng(seed)
    span, (q, r) = 10 ** random.uniform(-9, 1), (10 ** random.uniform(-6, 6, 2)).tolist()
    steady, b = (q / r) ** 0.5, 10 ** random.uniform(-1, 3) / span / (q / r) ** 0.5
    setup = Setup.of(model_of(f"x' = {b!r} u; x(0) = 0", rest=f't_end = {span!r}\ninputs.u = "0"'))
    setup = setup.with_linear(feedback=True, position_weight=q, effort_weight=r)
    snapshots = pipeline.experiment(setup, pipeline.nominal(setup)).snapshots_with_gain()
    last, rise = b * steady / 100, np.tanh(b * steady * (span - snapshots.t))
    assert snapshots.K.ravel() == exactly(steady * (last + rise) / (1 + last * rise), 1e-3)


@pytest.mark.parametrize("seed", range(6))
def test_a_soft_spring_keeps_its_mode_beside_a_stiff_one(seed):
    random = np.random.default_rng(seed)
    soft, unit = (10 ** random.uniform(-9, 9, 2)).tolist()
    stiff = soft * 10 ** random.uniform(10, 16)
    equations = f"p'' = -{stiff!r} p + {soft!r} (q/{unit!r} - p); q'' = {soft!r} ({unit!r} p - q)"
    setup = Setup.of(model_of(f"{equations}; p(0) = 0; p'(0) = 0; q(0) = 0; q'(0) = 0"))
    slow, fast = normal_modes(OperatingPoint(pipeline.bind(setup), 0.0, np.zeros(4)))
    assert [slow.pole, fast.pole] == exactly([1j * soft**0.5, 1j * stiff**0.5])
    assert fast.shape["q"] / fast.shape["p"] / unit == approx(0, abs=1e-7)
    assert slow.shape["p"] / slow.shape["q"] * unit == approx(0, abs=1e-7)


def test_a_free_body_drifts_although_its_springs_do_not_sum_exactly():
    equations = """0.3 p'' = 0.7 (q - p) + u; 1.1 q'' = 0.7 (p - q) + 0.1 (x - q); 0.9 x'' = 0.1 (q - x)
    p(0) = 0; p'(0) = 0; q(0) = 0; q'(0) = 0; x(0) = 0; x'(0) = 0; u = 0"""
    found = lti(model_of(equations), input="u", output="x")
    assert np.count_nonzero(found.poles == 0) == 2
    assert not found.poles.real.any()


def test_what_is_left_of_the_sine_of_pi_is_no_coupling():
    found = lti(model_of("x' = sin(a) u - x; x(0) = 0; a = pi; u = 0"), input="u", output="x")
    assert "does not depend" in found.warnings[0]


def test_a_long_rod_with_a_quick_sensor_in_its_loop_keeps_its_slow_pole():
    rod = "x[i]' = 1e-6 (x[i-1] - 2 x[i] + x[i+1]) for i in 1..31\nx[i](0) = 0 for i in 1..31\nx[32] = 0\nu = 0"
    found = lti(model_of(f"{rod}\nx[0] = m; m' = 1e8 (u - m - x[31]); m(0) = 0"), input="u", output="x[31]")
    cells = 1e-6 * (np.eye(31, k=1) + np.eye(31, k=-1) - 2 * np.eye(31) - np.eye(31, k=30))
    assert found.poles[-1] == exactly(np.linalg.eigvals(cells).real.max())
    assert found.gain == exactly(1 / 33)
