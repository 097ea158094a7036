"""The kernel owns the smooth motion, and leaves to Python only the instants that it cannot prove clean."""

import math
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest
from helpers import BOUNCE, model_of, run_of, times
from pytest import approx

import odegui
from odegui.model.functions import SMOOTH_FUNCTIONS
from odegui.setup import pipeline
from odegui.setup.setup import Setup
from odegui.solve.motion import MotionRecorder
from odegui.solve.native import engine, formulas, machine
from odegui.solve.regime import Regime

STEPPED = ["DOP853", "RK45", "RK23", "Euler", "BackwardEuler", "SymplecticEuler", "RK4", "Heun", "Verlet"]
SWING = "x'' = -x; x(0) = 0; x'(0) = 1"


def test_the_engine_makes_machine_code():
    assert not engine.loaded().why_interpreted


@pytest.mark.parametrize("name", ["baton", "ball", "orbit", "arm", "double", "driven", "lorenz", "cartpole"])
def test_the_kernel_follows_these_built_in_models_alone(name):
    assert odegui.simulate(odegui.load(name)).solution.yields == 0


@pytest.mark.parametrize(
    ("when", "period"),
    [
        ("x > 0.5 and t > 0.1", 2 * math.pi),
        ("x > 0.5 or x < -0.5", math.pi),
        ("abs(x) > 0.5", math.pi),
        ("max(x, -x/4) > 0.5", 2 * math.pi),
    ],
)
@pytest.mark.parametrize("reset", [{}, {"reset": "n = n + 1"}])
def test_the_kernel_judges_joined_conditions_and_corners_alone(when, period, reset):
    run = run_of(f"{SWING}; n' = 0; n(0) = 0", {"when": when, **reset}, t_end=30)
    assert run.solution.yields == 0
    assert times(run) == approx(np.arange(math.pi / 6, 30, period), abs=1e-7)


def test_the_kernel_goes_on_after_an_instant_that_it_has_left_to_the_rules():
    together = [{"when": "t - 1", "reset": "x = x"}, {"when": "2 t - 2", "reset": "x = x"}]
    run = run_of(SWING, *together, {"name": "zero", "when": "x", "reset": "x' = -x'"}, t_end=100)
    assert run.solution.yields == 1
    assert times(run, "zero") == approx(math.pi * np.arange(1, 32))


@pytest.mark.parametrize(
    ("equations", "events", "first_times", "end"),
    [
        ("y'' = -2; y(0) = 1; y'(0) = 0", [BOUNCE | {"reset": "y' = -y'/2"}], [1, 2, 2.5], 0),
        ("y' = 1; y(0) = -1", [{"when": "y"}, {"when": "2 y", "reset": "y = 5"}], [1, 1], 14),
        ("y' = 1; y(0) = -1", [{"when": "y", "reset": "y = 5"}, {"when": "y > 4", "name": "set off"}], [1, 1], 14),
        ("y' = -sign(y); y(0) = 1", [], [], 0),
    ],
    ids=["pile-up", "two at once", "second round", "slide"],
)
def test_the_kernel_yields_at_what_is_not_clean(equations, events, first_times, end):
    run = run_of(equations, *events)
    assert run.solution.yields > 0
    assert times(run)[:3] == approx(first_times)
    assert run.end_state["y"] == approx(end, abs=1e-9)


@pytest.mark.parametrize("method", STEPPED)
@pytest.mark.parametrize("when", ["(x - 0.5)^2", "x > 0.5 and 2 x > 1", "1/x"])
def test_a_marker_that_the_kernel_doubts_leaves_every_step_as_it_was(method, when):
    equations, kick = "x'' = -sin(x) + y; y' = -y; x(0) = 0; x'(0) = 1; y(0) = 0", {"every": "3", "reset": "y = y + 1"}
    alone, marked = (run_of(equations, kick, *more, method=method) for more in ([], [{"name": "touch", "when": when}]))
    assert alone.solution.yields == 0
    assert np.array_equal(alone.motion.coefficients, marked.motion.coefficients)


@pytest.mark.parametrize("only_if", ["x >= 0", "x <= 0"])
def test_a_condition_on_the_events_own_zero_holds_there(only_if):
    assert len(run_of("x'' = -x; x(0) = 1; x'(0) = 0", {"when": "x", "only_if": only_if}, t_end=20).events) == 6


def in_kernel(expressions, x):
    definitions = "\n".join(f"f{i} = {each}" for i, each in enumerate(expressions))
    bound = run_of(f"x' = 0; x(0) = 0.5; a = 3\n{definitions}").bound
    named = [bound.compiled.named(f"f{i}") for i in range(len(expressions))]
    function = bound.function("tested", lambda: named)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(formulas, "_WORTH_SAMPLING", 0)
        return formulas.sample(bound.program, function, 0 * x, x[None]), function.over(0 * x, x[None], ())


def test_every_operation_gives_what_numpy_gives():
    expressions = [f"{name}(x)" for name in (*SMOOTH_FUNCTIONS, "abs", "sign", "step", "floor") if name != "atan2"]
    expressions += ["atan2(x, a - 4)", "x^2", "x^3", "x^1.5", "a^x", "1/x", "-x", "mod(x, a)", "sqrt(a) x", "a", "2"]
    expressions += ["if(x > 0, log(x), 1)", "if(sqrt(x) > 1, 1, 2)", "sign(log(x))", "max(x, 1)"]
    x = np.concatenate([np.linspace(-3, 3, 121), [1e-300, 1e300, -1e9, 800]])
    native, python = in_kernel(expressions, x)
    np.testing.assert_allclose(native, python, rtol=1e-14)


def test_sines_and_cosines_are_right_to_two_roundings():
    random = np.random.default_rng(0)
    x = np.concatenate(
        [random.normal(size=20_000) * 10.0 ** random.integers(-3, 8, 20_000), np.arange(999) * math.pi / 2]
    )
    native, python = in_kernel(["sin(x)", "cos(x)"], x)
    assert (np.abs(native - python) <= 2 * np.spacing(np.abs(python))).all()
    assert native[:, 20_000].tolist() == [0, 1]


def test_a_large_model_gives_a_stiff_method_its_rates_in_machine_code(monkeypatch):
    coupling = " + ".join(f"sin(x{j} - x{{0}})" for j in range(20))
    model = model_of("\n".join(f"x{i}' = {i}/50 + {coupling.format(i)}; x{i}(0) = {i}/10" for i in range(20)))
    calls, call = [], machine.Machine.call
    monkeypatch.setattr(machine.Machine, "call", lambda *all, **more: calls.append(all[1]) or call(*all, **more))
    native = odegui.simulate(model, method="LSODA", t_end=1)
    assert calls.count("evaluate") >= native.solution.evaluations - 1 > 50
    assert native.end_state == approx(odegui.simulate(model, t_end=1).end_state)


def test_a_long_run_is_reported_on_often_and_can_be_cancelled():
    class Cancelled(Exception):
        pass

    shares = []

    def report(share):
        shares.append(share)
        if share > 0.1:
            raise Cancelled

    setup = Setup.of(odegui.load("driven")).with_t_end(5e4)
    with pytest.raises(Cancelled):
        pipeline.run(setup, report)
    assert np.diff(shares).max() < 0.01
    assert pipeline.run(setup.with_t_end(20)).t_end == 20


def test_threads_do_not_disturb_each_other():
    model = odegui.load("lorenz")
    with ThreadPoolExecutor(4) as pool:
        ends = list(pool.map(lambda _: odegui.simulate(model).end_state, range(16)))
    assert ends == [odegui.simulate(model).end_state] * 16


def test_a_machine_is_replaced_before_its_modules_pile_up(monkeypatch):
    monkeypatch.setattr(machine, "_MOST_MODULES", 2)
    used = []
    for k in range(1, 7):
        assert run_of(f"x' = {k}; x(0) = 0", t_end=1).end_state["x"] == approx(k)
        with machine.borrowed() as current:
            used.append(current)
    assert len(set(used)) >= 3


SCRIPT = """
import odegui
run = odegui.simulate(odegui.load("ball"))
print(len(run.events), run.solution.yields)
"""


def script_gives(before, after="", **variables):
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"} | variables
    command = [sys.executable, "-c", before + SCRIPT + after]
    return subprocess.run(command, capture_output=True, text=True, check=True, timeout=120, env=environment)


@pytest.mark.slow
def test_the_interpreter_gives_the_very_same_numbers():
    work = """
from odegui.solve.native import engine
print(bool(engine.loaded().why_interpreted))
print([odegui.simulate(odegui.load(name)).end_state for name in ("orbit", "stickslip", "dome")])
print(odegui.sweep(odegui.load("double"), "theta1", range(40), "max:theta2", t_end=0.5))
"""
    compiled, interpreted = (script_gives("", work, ODEGUI_ENGINE=word).stdout.splitlines() for word in ("", "python"))
    assert (compiled.pop(1), interpreted.pop(1)) == ("False", "True")
    assert interpreted == compiled


@pytest.mark.slow
def test_where_machine_code_is_banned_the_engine_interprets_and_the_log_says_so():
    ban = """
from odegui.solve.native import engine
make = engine._engine
engine._engine = lambda reason="": make(reason) if reason else 1 / 0
"""
    done = script_gives(ban)
    assert done.stdout.split() == ["10", "0"]
    assert "the engine interprets" in done.stderr


def test_without_wasmtime_the_error_says_what_to_do():
    with pytest.raises(subprocess.CalledProcessError) as raised:
        script_gives("import sys; sys.modules['wasmtime'] = None")
    assert "The engine cannot load. Install odegui again." in raised.value.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="It limits the address space, and forks.")
@pytest.mark.slow
def test_the_engine_works_with_little_address_space_and_after_a_fork():
    limit = "import resource; resource.setrlimit(resource.RLIMIT_AS, (2_000_000_000,) * 2)"
    child = "print(odegui.simulate(odegui.load('orbit')).solution.yields)"
    fork = f"import os, sys; sys.stdout.flush(); os.wait() if os.fork() else {child}"
    done = script_gives(limit, fork)
    assert done.stdout.split() == ["10", "0", "0"]
    assert not done.stderr


def test_a_long_run_can_be_cancelled_while_its_steps_are_joined_and_a_short_one_is_not_held_up():
    for batch_count, pause_count in (3, 0), (100, 3):
        recorder, pauses = MotionRecorder(0.0, [0.0]), []
        for t in range(batch_count):
            recorder.add(np.array([[t, t + 1, 0, t, 1.0]]), [Regime()])
        motion = recorder.finish(batch_count, Regime(), partial(pauses.append, None))
        assert motion.states(np.array([2.5])).item() == approx(2.5)
        assert len(pauses) == pause_count
