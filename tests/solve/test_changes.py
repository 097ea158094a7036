import math
from dataclasses import replace

import numpy as np
import pytest
from helpers import ADAPTIVE, BOUNCE, FIXED, model_of, run_of, times
from pytest import approx
from scipy.integrate import solve_ivp

import odegui
from odegui import Outcome, Problem
from odegui.cli.main import main
from odegui.export.scripts.writing import checked_script
from odegui.progress import unwatched
from odegui.scene.bars import Bars
from odegui.setup import pipeline, solving
from odegui.setup.by_hand import with_room_after
from odegui.setup.setup import Setup
from odegui.tools.accuracy.assessment import drifts

SPRING = "x'' = -k x; x(0) = 1; x'(0) = 0; k = 1; E = (x'^2 + k x^2)/2"
BALL = "y'' = -g; y(0) = 1; y'(0) = 0; g = 10"
HALVED = BOUNCE | {"reset": "y' = -y'/2"}


def at(t, **values):
    return {"t": t, "set": {name.replace("_", "'"): value for name, value in values.items()}}


@pytest.mark.parametrize("method", ADAPTIVE + FIXED)
def test_a_state_jumps_and_a_parameter_holds_from_then_on(method):
    fixed = {"step": 1e-4} if method in FIXED else {}
    run = run_of(SPRING, t_end=4, method=method, changes=[at(1, x=3, x_=0), at(2, k=4)], **fixed)
    x, v = 3 * math.cos(1), -3 * math.sin(1)
    found = run.sample([1, 1 + 1e-9, 2, 4])
    error = 2e-3 if fixed else 1e-6
    assert found["x"] == approx([math.cos(1), 3, x, x * math.cos(4) + v / 2 * math.sin(4)], abs=error)
    assert found["E"] == approx([0.5, 4.5, 4.5, (v * v + 4 * x * x) / 2], rel=error)


@pytest.mark.parametrize("seed", range(12))
def test_random_changes_agree_with_scipy_at_any_scale(seed):
    random = np.random.default_rng(seed)
    size, unit = 10.0 ** random.integers(-6, 7, 2)
    equations = "x'' = -k (x + (x/S)^2 x)/T^2 - 0.1 x'/T + S u/T^2; x(0) = S; x'(0) = 0; k = 1; S = 1; T = 1; F = k x"
    model = model_of(equations, {"name": "zero", "when": "x"}, rest='inputs.u = "sin(t/T)"')
    moments, changes = np.sort(random.uniform(0, 10, 6)), []
    now, state, began, zeros, truth = {"k": 1.0, "u": None}, [1.0, 0.0], 0.0, [], []
    for t in [*moments, 10.0]:

        def rates(s, y):
            return y[1], -now["k"] * (y[0] + y[0] ** 3) - 0.1 * y[1] + (math.sin(s) if now["u"] is None else now["u"])

        leg = solve_ivp(rates, (began, t), state, "DOP853", rtol=1e-12, atol=1e-14, events=lambda _, y: y[0])
        state, began = leg.y[:, -1].tolist(), t
        zeros += leg.t_events[0].tolist()
        truth.append(now["k"] * state[0])
        name, value = random.choice(["x", "x'", "k", "u"]), random.uniform(0.5, 2) * random.choice([-1, 1])
        if name in now:
            now[name] = value = abs(value)
        else:
            state[name == "x'"] = value
        changes.append({"t": t * unit, "set": {str(name): value * {"x": size, "x'": size / unit}.get(name, 1)}})
    run = odegui.simulate(model, {"S": size, "T": unit}, t_end=10 * unit, changes=changes[:-1])
    assert run.sample(np.append(moments, 10) * unit)["F"] / size == approx(truth, abs=1e-7)
    assert np.divide(times(run), unit) == approx(zeros, abs=1e-7)


def test_a_jump_is_no_crossing():
    events = {"name": "zero", "when": "x"}, {"name": "high", "when": "x < -2"}
    assert run_of("x' = 0; x(0) = 1", *events, changes=[at(1, x=-3)]).events == []


def test_an_event_at_the_time_of_a_change_fires_once_and_before_it():
    run = run_of(
        "x' = 0; x(0) = 1", {"name": "tick", "every": 0.5, "reset": "x = 2 x"}, t_end=2.2, changes=[at(1, x=3)]
    )
    assert [(each.t, each.after["x"]) for each in run.events] == [(0.5, 2), (1, 4), (1.5, 6), (2, 12)]


COUNT = {"reset": "n = n + 1"}
DEGENERATE = [
    ("x' = 0; x(0) = 1", [{"every": 1, "reset": "x = x + 1"}, {"when": "x >= 2"} | COUNT]),
    ("x' = 1; x(0) = 0", [{"when": "floor(x) >= 1"} | COUNT, {"when": "min(x, 1) >= 1"}]),
    ("x' = step(t - 1); x(0) = 0", [{"when": "x > 0"} | COUNT, {"when": "x' > 0.5"}]),
    ("x' = floor(t); x(0) = 0", [{"when": "mod(t, 1) < 0.5"} | COUNT]),
    ("x' = 1; x(0) = 0", [{"when": "step(t - 1) > 0.5"} | COUNT]),
    ("x' = 2 (t - 1); x(0) = 1", [{"when": "x", "stop": True}]),
    ("x' = 3 (t - 1)^2; x(0) = -1", [{"when": "x"} | COUNT]),
    ("x'' = -x - 0.3 sign(x') + 0.1 t; x(0) = 2; x'(0) = 0", [{"when": "x'"}]),
    ("x' = -sqrt(x); x(0) = 1", [{"when": "x", "reset": "x = 1"}]),
]


@pytest.mark.parametrize(("equations", "events"), DEGENERATE)
def test_laps_and_idle_changes_neither_lose_nor_double_an_event(equations, events):
    setup = Setup.of(model_of(f"{equations}; n(0) = 0; n' = 0; k = 1", *events)).with_t_end(12.2)
    plain = pipeline.run(setup)
    idle = [setup.with_change(t, {"k": 2}) for t in (1, 1.5, 2, 9.5)]
    for other in (*idle, *map(setup.with_lap, (0.3, 1, 2))):
        run = pipeline.run(other)
        assert [each.name for each in run.events] == [each.name for each in plain.events]
        assert times(run) == approx(times(plain), abs=1e-4)
        assert run.warnings == plain.warnings


def test_a_comparison_fires_when_a_change_sets_the_motion_off():
    run = run_of("x' = u; x(0) = 0", {"when": "x > 0"}, rest='inputs.u = "0"', changes=[at(1, u=1)])
    assert times(run) == approx([1])


def test_what_is_solved_for_implicitly_is_right_at_the_end_of_a_run_with_laps():
    setup = Setup.of(model_of("x'^2 = x; x(0) = 1; x'(0) = -1")).with_t_end(1.5).with_lap(1)
    assert pipeline.run(setup).end_state == approx({"x": 0.0625, "x'": -0.25})


def test_a_lap_splits_no_fixed_step():
    setup = Setup.of(model_of("x' = -x; x(0) = 1")).with_solver("Euler", step=0.1).with_t_end(10)
    assert pipeline.run(setup.with_lap(3.25)).end_state["x"] == approx(0.9**100, rel=1e-12)


@pytest.mark.parametrize("change", [at(1, h=0.001), at(1, y=-1)])
def test_a_change_that_jumps_past_a_barrier_gets_a_warning(change):
    floor = {"name": "floor", "when": "y < h", "reset": "y' = -y'/2"}
    run = run_of("y'' = -2; y(0) = 0; y'(0) = 0; h = 0", floor, changes=[change])
    assert run.warnings == ["The change at t = 1 jumps past “floor”, which does not fire, since a jump is no crossing."]


def test_a_change_is_a_step_for_the_settling_time():
    model = model_of("x' = u - k x; x(0) = 0; k = 1", rest='t_end = 40\ninputs.u = "0"')
    assert odegui.sweep(model, "k", [1], measure="settling:x", changes=[at(10, u=1)]) == approx([math.log(50)])


def test_a_change_at_the_start_leaves_the_start_itself():
    assert run_of(SPRING, changes=[at(0, x=2)]).sample([0, math.pi])["x"] == approx([1, -2])


@pytest.mark.parametrize(
    ("change", "height"),
    [(at(5, y=5), 3.75), (at(5, y_=5), 1.25), (at(5, g=-8), 1.0), (at(5, g=20), 0.0), (at(5, y_=-5), 0.0)],
)
def test_a_ball_at_rest_leaves_the_floor_only_if_the_change_lifts_it(change, height):
    assert run_of(BALL, HALVED, t_end=5.5, changes=[change]).end_state["y"] == approx(height, abs=1e-7)


def test_a_jump_keeps_to_the_constraints_that_hold_after_it():
    rod = "x'' = -T x; y'' = -T y - 10; x^2 + y^2 = L^2; x(0) = 0; y(0) = -1; x'(0) = 0; y'(0) = 0; L = 1"
    found = run_of(rod, t_end=3, changes=[at(1, x=3, y=-4), at(2, L=2)]).sample([1 + 1e-9, 1.5, 2.5])
    assert [found["x"][0], found["y"][0]] == approx([0.6, -0.8], abs=1e-5)
    assert np.hypot(found["x"], found["y"]) == approx([1, 1, 2])


@pytest.mark.parametrize("rate", [5, 10, 40])
def test_a_state_that_has_decayed_grows_back_truly(rate):
    run = run_of("x' = -k x; x(0) = 1; k = 1", values={"k": rate}, t_end=10, changes=[at(5, k=-rate)])
    assert run.end_state["x"] == approx(1, rel=1e-5)


def test_a_state_that_jumps_to_a_far_smaller_size_keeps_its_digits():
    run = run_of(SPRING, t_end=10, changes=[at(1, x=1e-15, x_=0)])
    assert run.end_state["x"] / 1e-15 == approx(math.cos(9), rel=1e-7)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.one_in(4)
def test_a_run_has_the_same_bits_however_it_was_arrived_at(seed):
    """The double pendulum is chaotic, and the pole falls, so any difference would show."""
    random, name = np.random.default_rng(seed), ["double", "cartpole"][seed % 2]
    setup = Setup.of(odegui.load(name))
    solved, t = solving.solve(setup, None, unwatched), 0.0
    for _ in range(25):
        t = max(t + random.uniform(-0.1, 0.3) * setup.lap_length, 0)
        key = str(random.choice([*setup.model.states, "g", *setup.model.input_names]))
        setup = with_room_after(setup.with_change(t, {key: random.uniform(0.01, 0.1) + 9 * (key == "g")}), t)
        if random.random() < 0.2:
            gone = float(random.choice(setup.changes.times))
            setup = replace(setup, changes=setup.changes.without(gone, gone))
        solved = solving.solve(setup, solved, unwatched)
    fresh = pipeline.run(setup)
    assert len(fresh.solution.seams) > 3
    assert np.array_equal(solved.run.motion.coefficients, fresh.motion.coefficients)
    assert np.array_equal(solved.run.solution.firings.rows, fresh.solution.firings.rows)


def test_the_past_is_not_solved_again():
    setup = Setup.of(model_of(SPRING)).with_t_end(1000).with_lap(10)
    first, shares = solving.solve(setup.with_change(5, {"x": 2}), None, unwatched), []
    solving.solve(first.setup.with_change(995, {"x": 3}), first, shares.append)
    assert min(shares) >= 0.98


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (at(1, wobble=2), "wobble is none"),
        (at(1, E=2), "E is none"),
        (at(-1, x=2), "before the start"),
        (at(1, x="a"), "a"),
        (at(math.nan, x=1), "finite"),
        ({"t": 1}, "set"),
    ],
)
def test_a_bad_change_is_refused(change, words):
    with pytest.raises(Problem, match=words):
        run_of(SPRING, changes=[change])


def test_what_cannot_change_in_mid_run_is_refused():
    with pytest.raises(Problem, match="size of the model"):
        odegui.simulate(odegui.load("chain"), changes=[at(1, N=3)])
    with pytest.raises(Problem, match="counts events"):
        odegui.simulate(odegui.load("ball"), changes=[at(1, bounces=1)])
    for late in ("x' = u(t - 1)", "x' = v", "x' = 0; d = u(t - 1)"):
        for name in "ua":
            with pytest.raises(Problem, match=f"{name} acts with a delay"):
                run_of(
                    f"{late}; x(0) = 0; a = 1",
                    rest='inputs = { u = "a", v = "u(t - 2)" }',
                    changes=[at(1, **{name: 3})],
                )
    with pytest.raises(Problem, match="the rate of u"):
        run_of("x' = u' - x; x(0) = 0", rest='inputs.u = "t"', changes=[at(1, u=3)])


def test_the_limits_are_told():
    with pytest.raises(Problem, match="5,000 changes"):
        run_of(SPRING, changes=[at(n / 1000, x=1) for n in range(5001)])
    with pytest.raises(Problem, match="5,000 laps"):
        Setup.of(model_of(SPRING)).with_t_end(5000).with_lap(1).going_on()


def test_a_change_after_the_end_gets_a_warning():
    run = run_of(BALL, BOUNCE | {"stop": True}, changes=[at(3, y=2)])
    assert run.outcome is Outcome.EVENT
    assert run.warnings == ["The run has ended before the change at t = 3."]
    assert run_of(SPRING, t_end=0.1 * 3, changes=[at(0.3, x=2)]).warnings == [
        "The run has ended before the change at t = 0.3."
    ]


def test_the_command_takes_changes(capsys):
    assert main(["run", "ball", "--changes", "1:y=0", "--changes", "1:y'=4.9", "--set", "bounces=1"]) == 0
    assert "at t = 2." in capsys.readouterr().out


def test_a_sweep_follows_the_changes():
    values, changes = np.linspace(1, 4, 10), [at(1, x=2, x_=0)]
    found = odegui.sweep(model_of(SPRING), "k", values, measure="final:x", t_end=3, changes=changes)
    assert found == approx(2 * np.cos(2 * np.sqrt(values)))


def test_the_linear_models_follow_a_jump_and_end_at_any_other_change():
    both = odegui.linearize(model_of(SPRING), t_end=5, changes=[at(1, x=2, x_=0), at(3, k=4)])
    assert both.ltv.t_end == both.nonlinear.t_end == 3
    assert both.nonlinear.end_state["x"] == approx(2 * math.cos(2))
    assert both.ltv.end_state["x"] == approx(2 * math.cos(2), abs=0.01)
    assert both.discrete.t_end == approx(1)
    assert both.failure is None
    assert [note.split(",")[0] for note in both.notes] == [
        "The linear models cannot follow the change of k",
        "The discrete model cannot follow a change",
    ]


def test_a_plant_has_the_values_of_its_time():
    model = model_of("x'' = -k x + u; x(0) = 1; x'(0) = 0; k = 1", rest='inputs.u = "0"')
    found = [odegui.lti(model, input="u", output="x", at=t, changes=[at(1, k=4, u=2)]).A[1, 0] for t in (0.5, 2)]
    assert found == [-1, -4]


def test_tools_that_cannot_follow_say_so():
    model, changes = model_of("x' = k - x; x(0) = 0; k = 1"), [at(1, k=2)]
    found = odegui.equilibria(model, t_end=50, changes=changes)
    assert [each.state["x"] for each in found.equilibria] == approx([1])
    assert found.warnings == ["This holds for the values at the start, which change at t = 1."]
    with pytest.raises(Problem, match="changes in mid-run"):
        checked_script(Setup.of(model).with_change(1, {"k": 2}), ".py")


def test_what_the_hand_adds_is_no_loss_and_no_drift():
    setup = Setup.of(odegui.load("ball")).with_change(1, {"g": 1.6})
    run, added = pipeline.run(setup), (1.6 - 9.8) * (20 - 4.9)
    bars = Bars(run)
    assert [bars.added(0.9), bars.added(2)] == approx([0, added])
    assert bars.at(2)[-1] == approx(0, abs=1e-6)
    assert sum(bars.at(2)) == approx(200 + added)
    assert np.abs(drifts(run)["energy"]).max() < 1e-6
