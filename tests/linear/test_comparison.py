import math

import numpy as np
import pytest
from helpers import model_of
from pytest import approx

from odegui import Problem, linearize, load
from odegui.linear.comparison import gap_over_time


def largest(both, track, *quantities):
    return gap_over_time(track, both.nonlinear, quantities)[1].max()


def test_the_arms_linear_models_on_the_path():
    both = linearize(load("arm"))
    assert both.snapshots.A.shape == (50, 4, 4)
    assert both.snapshots.B[0, 2:].ravel() == approx([3.0769396, -4.1386589, -4.1386589, 15.0905412])
    assert both.snapshots.A[0, 2:, 1] == approx([0.137193, -1.112442], abs=1e-5)
    assert both.ltv.sample([5])["theta1"] == approx(-5.4541675, abs=1e-5)
    assert both.discrete.sample([5])["theta2"] == approx(-0.7084828, abs=1e-5)
    assert both.discrete.z0 == approx([-2.4643678, -1.1565598, -0.03252, 0.0361811], abs=1e-6)
    assert largest(both, both.ltv, "X", "Y") < 0.003


@pytest.mark.parametrize(("offset", "gap"), [({"theta2": 0.3}, 0.085), ({"theta1'": 0.1}, 0.536)])
def test_an_offset_pulls_the_arms_apart(offset, gap):
    both = linearize(load("arm"), offset=offset)
    assert largest(both, both.ltv, "X", "Y") == approx(gap, abs=1e-3)


def test_a_linear_model_is_its_own_ltv_model():
    model = model_of("2x'' + 0.8x' + 8x = F; x(0) = 1; x'(0) = 0", rest='[inputs]\nF = "if(1 < t < 1.01, 50, sin(3t))"')
    both = linearize(model, snapshots=3, offset={"x": 0.3})
    assert both.snapshots.A[1].ravel() == approx([0, 1, -4, -0.4])
    assert (both.notes, both.ltv.t_end, both.ltv.sample([0])["x"]) == ([], 10, approx(1.3))
    assert largest(both, both.ltv, "x") < 1e-6


def test_tustin_multiplies_by_its_ratio():
    both = linearize(model_of("x' = -2x; x(0) = 1"), t_end=1, sample_time=0.25)
    assert both.discrete.sample(both.discrete.t)["x"] == approx(0.6 ** np.arange(5))
    assert both.discrete.z0 == approx([1.25])


def test_slopes_are_exact_at_any_scale():
    both = linearize(model_of("x' = 1.5e11 - x; q'' = -sin(q); x(0) = 1.5e11; q(0) = pi/3; q'(0) = 0"), t_end=1)
    assert both.snapshots.A[0].ravel() == approx([-1, 0, 0, 0, 0, 1, 0, -0.5, 0], abs=1e-14)


def test_a_small_offset_grows_as_the_exact_sensitivity():
    both = linearize(model_of("x' = x(1 - x); x(0) = 0.1"), t_end=2, offset={"x": 0.05}, interpolation="cubic")
    denominator = 0.9 + 0.1 * math.exp(2)
    assert both.ltv.sample([2])["x"] == approx(math.exp(2) * (0.1 / denominator + 0.05 / denominator**2), abs=1e-6)


def test_a_model_with_resets_or_switches_is_linearised_up_to_the_first():
    ball = linearize(load("ball"))
    assert (ball.ltv.t_end, "bounce" in ball.notes[0]) == (approx(40 / 9.8), True)
    block = linearize(model_of("x'' = -sign(x'); x(0) = 0; x'(0) = 2"))
    assert (block.ltv.t_end, "switch" in block.notes[0]) == (approx(2), True)


@pytest.mark.parametrize(
    "options",
    [{"snapshots": 1}, {"snapshots": 2.5}, {"sample_time": 0}, {"sample_time": 99}, {"sample_time": 1e-9},
     {"interpolation": "nearest"}, {"offset": {"X": 1}}],
)  # fmt: skip
def test_bad_options_are_refused(options):
    with pytest.raises(Problem):
        linearize(load("arm"), **options)


@pytest.mark.parametrize("span", [1e-9, 1e9])
def test_the_usual_sample_time_gives_way_on_other_scales(span):
    both = linearize(model_of(f"x' = -x/{span}; x(0) = 1"), t_end=span)
    assert both.discrete.sample([span])["x"] == approx(math.exp(-1), rel=1e-4)
    assert "sample time" in both.notes[0]


@pytest.mark.parametrize("seed", range(8))
def test_the_ltv_model_feels_a_push_or_a_pulse_however_brief(seed):
    random = np.random.default_rng(seed)
    t, width = random.uniform(0.5, 8), 10 ** random.uniform(-4, -1.7)
    pushed = f"inputs.u = 0\nlinear.pushes = [{{ t = {t - width / 2}, lasts = {width}, impulse = {{ u = 1 }} }}]"
    pulsed = f'inputs.u = "exp(-((t - {t})/{width})^2)/({width} sqrt(pi))"'
    for rest in pushed, pulsed:
        both = linearize(model_of("x'' = -x + u; x(0) = 0; x'(0) = 0", rest=rest))
        assert both.ltv.sample([t + 1])["x"] == approx(math.sin(1), rel=2e-4)


@pytest.mark.parametrize("push", [-15, -5, -0.01])
def test_a_nonlinear_run_that_meets_its_reset_early_ends_there(push):
    both = linearize(load("ball"), offset={"y'": push})
    assert both.nonlinear.t_end == approx(2 * (20 + push) / 9.8)
    assert both.nonlinear.curves["y"].min() > -1e-6
    assert "meets “bounce”" in both.notes[-1]


def test_a_nonlinear_run_obeys_its_own_stop():
    stop = 't_end = 30\nevents = [{ name = "half", when = "x - 0.5", stop = true }]'
    both = linearize(model_of("x' = x^2; x(0) = 0", rest=stop), offset={"x": 0.1})
    assert (both.nonlinear.t_end, both.failure) == (approx(8), None)


def test_an_error_that_only_the_nonlinear_run_resolves_is_counted():
    spike = "x' = -x; y' = -1000y + 1000 exp(-((x - 0.5)/0.0005)^2); x(0) = 0.1; y(0) = 0"
    both = linearize(model_of(spike), offset={"x": 0.9})
    assert largest(both, both.ltv, "y") == approx(0.69, abs=0.01)
