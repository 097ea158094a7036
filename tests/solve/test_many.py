"""Many runs at once give what each gives alone, and what the kernel measures is what the motion shows."""

import math
import os
import threading

import numpy as np
import pytest
from helpers import model_of
from pytest import approx
from random_machines import Machine

import odegui
from odegui.model.functions import SMOOTH_FUNCTIONS
from odegui.setup import pipeline
from odegui.setup.setup import Setup
from odegui.solve import batch, many
from odegui.tools.sweep import measuring

COUNT = 40
"""Enough for every lane to take several runs."""


@pytest.fixture(autouse=True)
def one_part(monkeypatch):
    monkeypatch.setattr(many, "_PARTS_FOR_A_THREAD", 1 / many.CORE_COUNT)


@pytest.fixture
def posed_alone(monkeypatch):
    """The runs of a sweep that have not gone through the kernel as arrays."""
    alone, solve_each = [], measuring.solve_each
    monkeypatch.setattr(measuring, "solve_each", lambda items, *more: alone.extend(items) or solve_each(items, *more))
    return alone


def assert_as_alone(setup, name, values, keeps_steps=True):
    posed = [pipeline.pose(setup.with_values({name: value})) for value in values]
    solutions = list(many.solve_many([task for _, task in posed], keeps_steps, lambda: None))
    for each, solution in zip(posed, solutions, strict=True):
        single = each.solve().solution
        assert np.array_equal(solution.firings.rows, single.firings.rows)
        assert (solution.ending, solution.final_state) == (single.ending, single.final_state)
        assert (solution.true_at_start, solution.zero_at_start) == (single.true_at_start, single.zero_at_start)
        if keeps_steps:
            assert np.array_equal(solution.motion.coefficients, single.motion.coefficients)
            assert solution.motion.regimes == single.motion.regimes
            assert np.array_equal(solution.motion.regime_of, single.motion.regime_of)
    return solutions


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.one_in(3)
def test_runs_in_lanes_get_the_very_numbers_that_they_get_alone(seed):
    setup = Setup.of(Machine.drawn(np.random.default_rng(seed)).model())
    method = ["DOP853", "RK45", "DOP853", "RK4"][seed % 4]
    assert_as_alone(setup.with_solver(method, step=0.02 if method == "RK4" else None), "k", np.linspace(1, 4, 17))


def test_every_operation_gives_the_same_in_pairs():
    terms = [f"{name}(0.5 + x/9)" for name in SMOOTH_FUNCTIONS if name not in ("atan2", "acosh")]
    terms += ["acosh(2 + x^2)", "atan2(x, a)", "x^3", "a^x", "sin(1e7 a + x)", "abs(x + 9)", "floor(a)"]
    terms += ["if(a > 2, x, 1)", "sign(a - 2)", "cos(x)", "sin(a + cos(t sin(x)))", "sin(a)"]
    chain = "p' + q' + a r' = x; p' - q' + r' = 1; x p' + 5 r' = 2; u' + x w' = 1; u' - 9 w' = a"
    starts = "x(0) = 0.1; p(0) = 0; q(0) = 0; r(0) = 1; u(0) = 1; w(0) = 0; a = 1"
    model = model_of(f"x' = -x + ({' + '.join(terms)})/100; {chain}; {starts}", rest="t_end = 1")
    solutions = assert_as_alone(Setup.of(model), "a", np.linspace(1, 3, 11), keeps_steps=False)
    assert all(each.motion.step_count == 0 for each in solutions)


def test_a_run_that_needs_python_is_solved_on_its_own_among_the_others():
    setup = Setup.of(odegui.load("ball")).with_values({"bounces": 200}).with_t_end(20)
    solutions = assert_as_alone(setup, "e", np.linspace(0.75, 1, 21), keeps_steps=False)
    assert {each.yields > 0 for each in solutions} == {True, False}
    assert all((each.motion.step_count > 0) == (each.yields > 0) for each in solutions)


@pytest.mark.parametrize("seed", range(6))
def test_the_kernels_measures_of_a_swing_in_any_units(seed, posed_alone):
    size, time = (10.0 ** np.random.default_rng(seed).uniform(-12, 12, 2)).tolist()
    model = model_of(
        f"x'' = -(w/{time!r})^2 (x - {size!r}); x(0) = {size!r}; x'(0) = {size / time!r}; w = 1; E = 2 x",
        {"name": "top", "when": "x'", "direction": "falling"},
        rest=f"t_end = {7 * time!r}",
    )
    w = np.linspace(1.1, 5, COUNT)
    tops = np.floor((7 * w - math.pi / 2) / (2 * math.pi))
    expected = {
        "final:x": size * (1 + np.sin(7 * w) / w),
        "final:E": 2 * size * (1 + np.sin(7 * w) / w),
        "max:x": size * (1 + 1 / w),
        "min:x'": -size / time + 0 * w,
        "amplitude:x": size / w,
        "mean:x": size * (1 + (1 - np.cos(7 * w)) / (7 * w**2)),
        "time:top": time * math.pi / 2 / w,
        "last:top": time * (math.pi / 2 + 2 * math.pi * tops) / w,
        "count:top": tops + 1,
        "end": 7 * time + 0 * w,
    }
    for measure, values in expected.items():
        assert odegui.sweep(model, "w", w, measure) == approx(values, rel=1e-7, abs=0), measure
    heights = odegui.sweep(model, "w", w, "at:top:E")
    assert np.concatenate(heights) == approx(np.repeat(2 * expected["max:x"], (tops + 1).astype(int)), rel=1e-7, abs=0)
    assert len(posed_alone) <= len(expected) + 1


@pytest.mark.parametrize("skip", [None, 2.5])
@pytest.mark.parametrize("measure", ["max:x", "min:x'", "mean:y", "extremes:y", "at:tick:y", "time:far", "last:both"])
def test_measures_in_bulk_are_those_of_single_runs(measure, skip, posed_alone):
    machine = Machine.drawn(np.random.default_rng(0))
    machine.wall, machine.period = -0.3, 0.7
    machine.numbers |= {"mu": 0, "e": 0.9, "load": 0.5}
    model, values = machine.model(), np.linspace(1, 4, 12)
    together = odegui.sweep(model, "k", values, measure, skip=skip)
    assert len(posed_alone) < len(values) / 2
    for value, result in zip(values, together, strict=True):
        [alone] = odegui.sweep(model, "k", [value], measure, skip=skip)
        assert result == (alone and approx(alone, rel=1e-10))


@pytest.mark.parametrize(
    ("equations", "rest", "says"),
    [
        ("x' = 1; x(0) = sqrt(a - 2)", "", "has no value"),
        ("x' + y' = 1; x' + (1 + 1e-15 a^9) y' = 2; x(0) = 0; y(0) = 0", "", "singular"),
        ("x'' = 100 a^2 x; x(0) = 1; x'(0) = -10 a", "t_end = 0.6", "magnify"),
        ("x' = -x; x(0) = 10^(-3 a)", "solver.atol = 1e-9", "hides"),
        ("x' = 1; x(0) = a", 'events = [{ when = "x > 4", stop = true }]', "already true"),
        ("x' = 1; x(0) = 0", 'events = [{ every = "a - 2" }]', "must be above 0"),
        ("x' = 1; x(0) = 0", 'events = [{ every = "1", stop = "a" }]', "whole number"),
        ("x' = a x^2/30; x(0) = 1", "", "blows up"),
    ],
)
def test_what_a_single_run_says_is_said_of_many(equations, rest, says):
    setup = Setup.of(model_of(f"{equations}; a = 3", rest=rest))
    probing = measuring.Probing(setup, "a", measuring.Measure("final", quantity="x"), None, gathers_warnings=True)
    values = np.linspace(1, 5, 17).tolist()
    together, alone = probing.at(values, lambda: None), [probing.at([each], lambda: None)[0] for each in values]
    assert [each.failure for each in together] == [each.failure for each in alone]
    assert [each.result for each in together] == approx([each.result for each in alone], nan_ok=True)
    assert any(says in text for each in together for text in (each.failure, *each.warnings))


def test_many_runs_can_be_cancelled_and_leave_no_thread_busy():
    task, pauses = pipeline.pose(Setup.of(odegui.load("driven")).with_t_end(5e4))[1], iter(range(5))

    def cancel():
        if next(pauses, None) is None:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        list(many.solve_variants([many._as_variants([task] * 4000)], many.Wanted(), cancel))
    all_are_free = threading.Barrier(many.CORE_COUNT, timeout=60)
    places = many._pool(os.getpid()).map(lambda _: all_are_free.wait(), range(many.CORE_COUNT))
    assert sorted(places) == list(range(many.CORE_COUNT))


CROWDED = """events = [{ name = "tick", every = 0.00021 }, { name = "wave", when = "sin(3000 t) + x/2" }]"""


def test_a_step_with_thousands_of_markers_stays_in_the_kernel(posed_alone):
    model = model_of("x'' = -a x; x(0) = 1; x'(0) = 0; a = 1", rest=CROWDED)
    run, fine = odegui.simulate(model, t_end=3), odegui.simulate(model, t_end=3, max_step=0.002)
    assert np.array_equal(run.solution.firings.events, fine.solution.firings.events)
    assert run.event_times == approx(fine.event_times, abs=1e-9)
    assert odegui.sweep(model, "a", np.linspace(1, 2, 9), "count:tick", t_end=3) == [14285] * 9
    assert len(posed_alone) <= 1


def test_a_part_that_keeps_much_ends_early_and_the_rest_follows(monkeypatch):
    monkeypatch.setattr(batch, "_MOST_BYTES_OF_A_PART", 1000)
    sizes, follow_all = [], many.follow_all
    monkeypatch.setattr(many, "follow_all", lambda *given: sizes.append(len(given[1])) or follow_all(*given))
    model = model_of("x' = a; x(0) = 0; a = 1", rest="""events = [{ name = "tick", every = 0.001 }]""")
    speeds = np.linspace(1, 2, COUNT)
    seen = odegui.sweep(model, "a", speeds, "at:tick:x", t_end=2)
    assert np.array(seen) == approx(np.outer(speeds, np.arange(1, 2001) / 1000))
    assert len(sizes) > 2
