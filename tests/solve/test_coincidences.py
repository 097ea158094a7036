"""Jumps, ticks and clauses that fall on one instant, against timetables that are worked out without rounding."""

import math
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from helpers import model_of, run_of, times
from pytest import approx

from odegui.cli.main import main

BEATS = 12
"""The length of a run, in units. All that happens does so on a quarter of one."""


def comparison(rng, unit, start):
    """Its text, and its truth at a time in units."""
    period, level = int(rng.integers(1, 4)), start + int(rng.integers(2, BEATS))
    duty = Fraction(int(rng.integers(1, 4)), 4) * period
    p, d, k = (float(each * unit) for each in (period, duty, level))
    kinds = [
        (f"mod(t, {p}) > {d}", lambda t: t % period > duty),
        (f"mod(t, {p}) < {d}", lambda t: t % period < duty),
        (f"mod(floor(t/{p}), 2) > 0.5", lambda t: t // period % 2 == 1),
        (f"sin(pi t/{p}) > 0", lambda t: t // period % 2 == 0),
        (f"step(t - ({k})) > 0.5", lambda t: t > level),
        (f"t > {k}", lambda t: t > level),
    ]
    return kinds[rng.integers(len(kinds))]


@pytest.mark.parametrize("seed", range(150))
@pytest.mark.one_in(12)
def test_a_condition_on_the_time_fires_as_its_timetable_says(seed):
    rng = np.random.default_rng(seed)
    unit, start = Fraction(str(rng.choice(["0.1", "0.3", "0.7", "1", "0.001"]))), int(rng.choice([0, 0, 10, -7]))
    (first, one), (second, other) = comparison(rng, unit, start), comparison(rng, unit, start)
    word, join = [("and", all), ("or", any)][rng.integers(2)]
    when, tick = f"{first} {word} {second}", int(rng.integers(1, 4))
    truths = [join((one(t), other(t))) for t in (start + Fraction(2 * k + 1, 8) for k in range(4 * BEATS + 1))]
    rises = [start + k / 4 for k, (was, now) in enumerate(pairwise(truths), 1) if now and not was]
    t0, is_switch = float(start * unit), seed % 2
    run = run_of(
        f"x' = {f'if({when}, 1, 0)' if is_switch else 0}; n' = 0; x({t0}) = 0; n({t0}) = 0",
        {"name": "rise", "when": when} | ({"reset": "n = n + 1"} if rng.integers(2) else {}),
        {"every": float(tick * unit), "reset": "n = -n - 1"},
        t_end=float((start + BEATS + Fraction(1, 8)) * unit),
        method=str(rng.choice(["DOP853", "DOP853", "RK45", "LSODA"])),
    )
    assert [t / float(unit) for t in times(run, "rise") if t > t0] == approx(rises, abs=1e-9)
    assert run.end_state["x"] / float(unit) == approx(is_switch * (sum(truths) - truths[-1] / 2) / 4, abs=1e-7)


@pytest.mark.parametrize("size", ["abs(x)", "max(x, -5)", "mod(x, 3)", "abs(abs(x) + 1) - 1"])
@pytest.mark.parametrize("test", ["{size} > {level}", "{level} < {size}", "-2 ({size} - {level}) < 0"])
def test_a_comparison_round_a_corner_is_a_switch(size, test):
    level = 0.5 + len(size + test) / 997  # A new number, since the order of their making turns a switch round.
    run = run_of(f"x' = if({test.format(size=size, level=level)}, -1, 1); x(0) = 0", t_end=10)
    assert (run.t_end, run.end_state["x"]) == approx((10, level))


@pytest.mark.parametrize("when", ["floor(x) >= 3 and t > 50", "mod(t, 0.7) < 0.2 and x > 50"])
def test_a_clause_that_jumps_and_fires_nothing_leaves_a_fixed_step_whole(when):
    run = run_of("x' = x; x(0) = 1", {"when": when, "reset": "x = 0"}, method="Euler", step=0.5, t_end=2)
    assert math.isclose(run.end_state["x"], 1.5**4)


def test_a_sweep_in_bulk_warns_of_a_marker_that_it_does_not_measure(tmp_path, capsys):
    path = tmp_path / "logistic.toml"
    path.write_text(model_of("x' = x - x^2; x(0) = 0.1", {"when": "x > 0.5"}).source.text, "utf-8")
    main(["sweep", str(path), "--vary", "x=0.1..0.9", "--runs", "12", "--measure", "final:x"])
    assert "already true" in "".join(capsys.readouterr())


def test_a_joined_condition_fires_at_the_start_if_asked_beside_a_switch():
    event = {"when": "x < -1 and t > 1", "at_start": True}
    assert times(run_of("x' = step(t - 1); x(0) = 0", event)) == [0]
