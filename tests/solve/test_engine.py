"""The machine-code engine gives what the Python one gives, and gives way to it."""

import ctypes
import math
import os
import re
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from helpers import BOUNCE, FIXED, model_of, names, run_of, times
from pytest import approx

import odegui
from odegui.lab import pipeline
from odegui.lab.setup import Setup
from odegui.model.language.syntax import SMOOTH_FUNCTIONS
from odegui.solve import many
from odegui.solve.native import engine, formulas, layout, machine
from odegui.solve.native.layout import Keep

STEPPED = ["DOP853", "RK45", "RK23", "Euler", "SymplecticEuler", "RK4", "Heun"]

pytestmark = pytest.mark.skipif(engine.is_turned_off, reason="The other tests are being run on the Python engine.")


def in_python(job):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(engine, "is_turned_off", True)
        return job()


def test_the_engine_loads():
    assert engine.why_not_loaded() is None


def test_python_and_c_declare_the_same_structs():
    header = (Path(layout.__file__).parent / "kernel" / "kernel.h").read_text(encoding="utf-8")
    bodies = {name: body for body, name in re.findall(r"typedef struct \w* ?{(.*?)} (\w+);", header, re.DOTALL)}
    for struct in layout.Method, layout.Tolerance, layout.Watch, layout.Event, layout.Rows, layout.Job:
        declared = []
        for line in re.sub(r"//.*|const |struct ", "", bodies[struct.__name__]).split(";")[:-1]:
            kind, _, fields = line.strip().partition(" ")
            for field in fields.split(","):
                is_real = kind == "double" and "*" not in field
                declared.append((re.search(r"\w+", field)[0], is_real))
        in_layout = [(name, "c_double" in kind.__name__) for name, kind in struct._fields_]
        assert in_layout == declared
        assert ctypes.alignment(struct) == (4 if struct in (layout.Event, layout.Rows) else 8)


def random_model(random):
    """A driven oscillator with some of: switches, a wall, a clock, markers, a condition and a stop."""

    def number(low, high):
        return f"{random.uniform(low, high):.4f}"

    def maybe(*choices):
        return choices[random.integers(len(choices))]

    forces = [
        f"-{number(1, 4)} {maybe('x', 'sin(x)', 'tanh(x)', 'x^3')} - {number(0.2, 0.6)} x'",
        maybe("0", f"{number(0.2, 1)} cos({number(1, 3)} t)", f"{number(0.2, 1)} step(t - {number(1, 4)})"),
        maybe("0", f"-{number(0.05, 0.3)} x' abs(x')", f"-{number(0.05, 0.3)} sign(x')", "-max(x - 0.3, 0)", "y/5"),
    ]
    equations = f"x'' = {' + '.join(f'({each})' for each in forces)}; y' = x - y"
    starts = f"x(0) = {number(0.5, 1.5)}; x'(0) = {maybe('0', number(-1, 1))}; y(0) = {maybe('0', '1')}"
    events = [
        {"when": f"x + {number(0.1, 0.5)}", "direction": "falling", "reset": f"x' = -{number(0.5, 1)} x'"},
        {"every": number(0.3, 2), **maybe({}, {"reset": "y = y/2"}, {"only_if": "x > 0"})},
        {"when": f"y - {number(0.1, 0.4)} sin(3 t)", "direction": maybe("rising", "falling", "either")},
        {"when": f"x y > {number(0.05, 0.5)}", **maybe({}, {"stop": 2}, {"reset": "y = 0"})},
        {"when": "x'", "only_if": f"t > {number(0, 3)}"},
    ]
    chosen = [event | {"name": f"event {i}"} for i, event in enumerate(events) if random.random() < 0.5]
    return model_of(f"{equations}; {starts}", *chosen, rest="t_end = 6")


@pytest.mark.parametrize("method", STEPPED)
def test_both_engines_agree_on_random_models(method):
    random, clean = np.random.default_rng(STEPPED.index(method)), 0
    options = {"method": method} | ({"step": 0.02} if method in FIXED else {"rtol": 1e-7 if method == "RK23" else 1e-9})
    close = 1e-9 if method in FIXED else 1000 * options["rtol"]
    for _ in range(12):
        model = random_model(random)
        native = odegui.simulate(model, **options)
        python = in_python(lambda model=model: odegui.simulate(model, **options))
        clean += native.solution.is_clean
        assert not python.solution.is_clean
        assert (native.outcome, names(native)) == (python.outcome, names(python))
        assert times(native) == approx(times(python), abs=close)
        assert native.solution.firings.rows == approx(python.solution.firings.rows, abs=close)
        assert native.switchings == approx(python.switchings, abs=close)
        assert native.end_state == approx(python.end_state, abs=close)
        assert native.warnings == python.warnings
    assert 3 <= clean < 12  # Both the kernel's own runs and those that it gave up on were compared.


@pytest.mark.parametrize("name", ["baton", "ball", "orbit", "arm", "double", "driven", "lorenz", "cartpole"])
def test_the_kernel_follows_these_built_in_models_alone(name):
    assert odegui.simulate(odegui.load(name)).solution.is_clean


@pytest.mark.parametrize(
    ("equations", "events"),
    [
        ("y'' = -10; y(0) = 1; y'(0) = 0", [BOUNCE | {"reset": "y' = -y'/2"}]),
        ("y' = 1; y(0) = -1", [{"when": "y^2"}]),
        ("y' = 1; y(0) = -1", [{"when": "y"}, {"when": "2 y", "reset": "y = 5"}]),
        ("y' = 1; y(0) = -1", [{"when": "1/y"}]),
        ("y' = 1; y(0) = -1", [{"when": "y", "reset": "y = 5"}, {"when": "y > 4", "name": "set off"}]),
        ("y' = -sign(y); y(0) = 1", []),
        ("y' = -sqrt(y); y(0) = 1", []),
    ],
    ids=["pile-up", "touch", "two at once", "pole", "second round", "slide", "edge"],
)
def test_the_kernel_gives_up_on_what_is_not_clean(equations, events):
    native, python = run_of(equations, *events), in_python(lambda: run_of(equations, *events))
    assert not native.solution.is_clean
    assert native.outcome is python.outcome
    assert times(native)[:20] == approx(times(python)[:20])


@pytest.mark.parametrize("method", STEPPED)
def test_a_marker_that_the_kernel_doubts_leaves_every_step_as_it_was(method):
    equations, kick = "x'' = -sin(x) + y; y' = -y; x(0) = 0; x'(0) = 1; y(0) = 0", {"every": "3", "reset": "y = y + 1"}
    alone = run_of(equations, kick, method=method)
    marked = run_of(equations, kick, {"name": "touch", "when": "(x - 0.5)^2"}, method=method)
    assert alone.solution.is_clean
    assert not marked.solution.is_clean
    assert np.array_equal(alone.motion.coefficients, marked.motion.coefficients)


@pytest.mark.parametrize("only_if", ["x >= 0", "x <= 0"])
def test_a_condition_on_the_events_own_zero_holds_there(only_if):
    def solve():
        return run_of("x'' = -x; x(0) = 1; x'(0) = 0", {"when": "x", "only_if": only_if}, t_end=20)

    assert len(solve().events) == len(in_python(solve).events) == 6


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
    monkeypatch.setattr(machine.Machine, "call", lambda self, name, job: calls.append(name) or call(self, name, job))
    native = odegui.simulate(model, method="LSODA", t_end=1)
    assert calls.count("evaluate") >= native.solution.evaluations > 50
    assert native.end_state == approx(in_python(lambda: odegui.simulate(model, method="LSODA", t_end=1)).end_state)


def ball_tasks(restitutions):
    setup = Setup.of(odegui.load("ball")).with_values({"bounces": 200}).with_t_end(20)
    return [pipeline.pose(setup.with_values({"e": e})) for e in restitutions]


def test_many_runs_give_the_events_of_single_ones_without_their_steps():
    restitutions = np.linspace(0.75, 1, 21)
    tasks = [task for _, task in ball_tasks(restitutions)]
    solutions = list(many.solve_many(tasks, Keep.EVENTS, lambda: None))
    for e, solution in zip(restitutions, solutions, strict=True):
        single = odegui.simulate(odegui.load("ball"), {"e": e, "bounces": 200}, t_end=20).solution
        assert np.array_equal(solution.firings.rows, single.firings.rows)
        assert (solution.ending, solution.final_state) == (single.ending, single.final_state)
        assert solution.motion.step_count == (0 if solution.is_clean else single.motion.step_count)
    assert {solution.is_clean for solution in solutions} == {True, False}


def test_a_sketch_is_exact_at_its_points():
    (sketch,) = pipeline.sketches(ball_tasks([0.9]), lambda: None)
    exact = odegui.simulate(odegui.load("ball"), {"e": 0.9, "bounces": 200}, t_end=20)
    assert len(sketch.plot_times) > 600
    for name, curve in exact.sample(sketch.plot_times).items():
        assert sketch.curves[name] == approx(curve, abs=1e-9)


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
    assert pipeline.run(setup.with_t_end(20)).solution.is_clean


def test_many_runs_can_be_cancelled_and_leave_no_thread_busy():
    def cancel():
        raise KeyboardInterrupt

    task = pipeline.pose(Setup.of(odegui.load("driven")).with_t_end(5e4))[1]
    with pytest.raises(KeyboardInterrupt):
        list(many.solve_many([task] * 4000, Keep.EVENTS, cancel))
    all_are_free = threading.Barrier(many._THREAD_COUNT, timeout=60)
    places = many._pool(os.getpid()).map(lambda _: all_are_free.wait(), range(many._THREAD_COUNT))
    assert sorted(places) == list(range(many._THREAD_COUNT))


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
print(len(run.events), run.solution.is_clean)
"""


def script_gives(before, after=""):
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    command = [sys.executable, "-c", before + SCRIPT + after]
    return subprocess.run(command, capture_output=True, text=True, check=True, timeout=120, env=environment)


def test_without_wasmtime_python_solves_and_the_log_says_so():
    done = script_gives("import sys; sys.modules['wasmtime'] = None")
    assert done.stdout.split() == ["10", "False"]
    assert "engine cannot load" in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="It limits the address space, and forks.")
def test_the_engine_works_with_little_address_space_and_after_a_fork():
    limit = "import resource; resource.setrlimit(resource.RLIMIT_AS, (2_000_000_000,) * 2)"
    child = "print(odegui.simulate(odegui.load('orbit')).solution.is_clean)"
    fork = f"import os, sys; sys.stdout.flush(); os.wait() if os.fork() else {child}"
    done = script_gives(limit, fork)
    assert done.stdout.split() == ["10", "True", "True"]
    assert not done.stderr
