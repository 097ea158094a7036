"""Random models with events, switches and contact, against a solution that shares no code with odegui."""

from functools import cache

import numpy as np
import pytest
from helpers import times
from pytest import approx
from random_machines import T_END, Machine, true_motion

import odegui
from odegui.setup import pipeline
from odegui.setup.setup import Setup
from odegui.solve.outcome import Outcome

SEEDS = range(40)
TIMES = np.linspace(0.013, T_END - 0.013, 60)
CLEARLY = 1e-2
"""The speed of a hit that is no part of a pile-up's tail."""


@cache
def machine_and_truth(seed):
    machine = Machine.drawn(np.random.default_rng(seed))
    return machine, true_motion(machine)


def assert_true(run, machine, truth, close=1e-5):
    it, sampled = machine.numbers, run.sample(TIMES)
    assert (run.outcome, run.t_end) == (Outcome.FINISHED, T_END)
    assert np.array([sampled["x"], sampled["x'"], sampled["y"]]) == approx(truth.states(TIMES), abs=close)
    hits = [event.t for event in run.events if event.name == "hit" and event.before["x'"] < -CLEARLY]
    assert hits == approx([t for t, speed in truth.hits if speed > CLEARLY], abs=close)
    assert times(run, "tick") == approx(np.arange(machine.period, T_END, machine.period) if machine.period else [])
    assert times(run, "far") == approx(truth.turning_true(lambda t, x, v, y: abs(y) - it["level"]), abs=close)
    both = truth.turning_true(lambda t, x, v, y: np.minimum(x - it["level"], np.sin(3 * t) - y))
    assert times(run, "both") == approx(both, abs=close)
    waves = truth.zeros(lambda t, x, v, y: y - it["level"] * np.sin(3 * t + 1))
    assert times(run, "wave") == approx([t for t in waves if t > it["on"]], abs=close)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.one_in(12)
def test_a_random_machine_moves_as_it_should(seed):
    machine, truth = machine_and_truth(seed)
    for method in ("DOP853", ["RK45", "LSODA", "Radau", "BDF"][seed % 4]):
        assert_true(odegui.simulate(machine.model(), method=method), machine, truth)


@pytest.mark.slow
def test_the_machines_stick_rest_and_bounce():
    found = [machine_and_truth(seed) for seed in SEEDS]
    assert sum(truth.rests > 0 and not machine.wall for machine, truth in found) >= 3
    assert sum(truth.rests > 0 and not machine.numbers["mu"] for machine, truth in found) >= 3
    assert sum(len(truth.hits) > 10 for _, truth in found) >= 3


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.one_in(24)
def test_a_change_of_nothing_at_any_time_leaves_the_motion_true_and_its_past_as_it_is(seed):
    (machine, truth), random = machine_and_truth(seed), np.random.default_rng(seed)
    setup = Setup.of(machine.model())
    whole = pipeline.run(setup)
    instants = [*whole.event_times, *whole.switchings]
    name, value = next(iter(setup.model.parameters.items()))
    for t in [0.0, *random.uniform(0, T_END, 3), *random.choice(instants, 4)]:
        run = pipeline.run(setup.with_change(float(t), {name: value}))
        assert_true(run, machine, truth)
        kept = whole.motion.starts.searchsorted(t)
        assert np.array_equal(run.motion.coefficients[:kept], whole.motion.coefficients[:kept])
    assert_true(pipeline.run(setup.with_lap(T_END / 7)), machine, truth)


@pytest.mark.parametrize("lap", [0.7, 5, 100])
def test_a_run_keeps_count_toward_its_stop_from_lap_to_lap(lap):
    later = pipeline.run(Setup.of(odegui.load("ball")).with_t_end(200).with_lap(lap))
    assert later.outcome is Outcome.EVENT
    assert times(later) == approx(np.cumsum(2 * 20 / 9.8 * 0.9 ** np.arange(10)))
