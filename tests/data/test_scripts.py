"""Each exported script is run, and held against odegui's own run."""

import re
import runpy
import shutil
import subprocess
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from helpers import BOUNCE, model_of
from pytest import approx
from scipy.io import loadmat

from odegui import Problem, load
from odegui.cli.main import main
from odegui.export.scripts import python
from odegui.export.scripts.names import name_warning, script_name
from odegui.export.scripts.trial import try_script
from odegui.export.scripts.writing import checked_script
from odegui.progress import unwatched
from odegui.setup import pipeline
from odegui.setup.setup import Setup

WORDS = 'a\'); disp(1) %{ \\" \\n\\"\\"\\" $x_1$ coding: rot13 球'
SETUPS = {
    **{
        name: Setup.of(load(name))
        for name in ("baton", "ball", "orbit", "apple", "beam", "kepler", "measured", "cartpole")
    },
    "pile-up": Setup.of(load("ball")).with_values({"e": 0.5}).with_event(0, stop=False),
    "double": Setup.of(load("double")).with_t_end(2),
    "chain": Setup.of(load("chain")).with_values({"N": 4}).with_t_end(1),
    "sampled": Setup.of(load("pid")).with_preset("A slow computer").with_t_end(3),
    "stiff": Setup.of(model_of("x' = -1e5 (x - cos(t)); x(0) = 0", {"when": "x < 0", "stop": True})).with_solver("BDF"),
    "names": Setup.of(
        model_of(
            "θ'' = -lambda θ + te; θ(0) = 1; θ'(0) = θ(0)/2; 位置' = y; 位置(0) = 0; y = θ^2 + end\n"
            "lambda = 2; te = 0.1; end = 1; np = 3; rates = np y",
            {"name": "\n'\"\\", "when": "rates > 4"},
            rest=f'title = "{WORDS}"\nquantities.lambda.label = "{WORDS}"\nquantities.y.label = "{WORDS}"\nt_end = 4',
        )
    ),
    "expressions": Setup.of(
        model_of(
            "x' = -2^-x + (-x)^2 - (x - t)/(2 t + 1) - -x/3/4 + max(x, t, 1) - min(t, x) + abs(t - x) + abs(x - t)\n"
            "z' = if(x >= 1 and not t < 0.3, sqrt(x - 0.5), -1) + mod(3t, 1) + sat(x, 0, 1) erf(t) + atan2(x, 2)^2^0.5"
            " + step(t - 0.5) - 2 pi/(pi/2)\nx(0) = 0.2; z(0) = 0",
            rest="t_end = 1",
        )
    ),
    "grazing": Setup.of(
        model_of("x'' = -int x; x(0) = 0; x'(0) = 1; int = 1", {"when": "x > 0.999"}, rest="t_end = 60")
    ),
    "clocks": Setup.of(
        model_of(
            "x' = -x; x(0) = 0; n(0) = 0",
            {"every": "1", "reset": "x = x + 1", "at_start": True},
            {"every": "2", "reset": "n = n + x", "only_if": "t > 3"},
            rest="t_end = 6",
        )
    ),
    "wrap": Setup.of(model_of("x' = -y; y' = x; x(0) = 1; y(0) = 0.2", {"when": "atan2(y, x)"}, rest="t_end = 15")),
    "poles": Setup.of(
        model_of("x' = 2; x(0) = 0.3", {"when": "tan(x)"}, {"when": "(x - 2)/(x - 5)"}, rest="t_end = 4")
    ),
    "jump": Setup.of(model_of("x' = 1; x(0) = 0", {"when": "step(t - 2.2) > 0.5", "reset": "x = 0"}, rest="t_end = 5")),
    "pulse": Setup.of(model_of("x'' = -x + 1e6 (step(t - 4) - step(t - 4.000002)); x(0) = 1; x'(0) = 0")),
    "pulses and events": Setup.of(model_of("x' = -x + 1e4 (mod(t - 0.5, 2) < 1e-4); x(0) = 0", {"when": "x < 0.5"})),
    "a sampled step": Setup.of(
        model_of("x' = h; x(0) = 0; h(0) = 0", {"every": "0.1", "reset": "h = step(t - 0.5)"}, rest="t_end = 1.05")
    ),
    "pushed": Setup.of(model_of("x'' = -x + u; x(0) = 1; x'(0) = x(0)", rest='inputs.u = "sin(2t)"')).with_linear(
        offset={"x": 0.3}, input_error=0.2, everywhere=True
    ),
}


def script_of(*arguments):
    return checked_script(*arguments).text


def assert_agrees(setup, t, y, te, ye, ie):
    run = pipeline.run(setup)
    firings, close = run.solution.firings, {"rel": 2e-5, "abs": 2e-5}
    count = min(len(firings.times), 12) if run.outcome.name == "ZENO" else None
    assert np.ravel(ie)[:count].tolist() == (firings.events + 1)[:count].tolist()
    assert np.ravel(te)[:count] == approx(firings.times[:count], **close)
    assert np.reshape(ye, (-1, y.shape[1]))[:count] == approx(firings.before[:count], **close)
    if count:
        assert (np.ravel(t)[-1], y[:, 0].min() > -1e-9) == (approx(run.t_end, rel=1e-4), True)
    else:
        assert [np.ravel(t)[-1], *y[-1]] == approx([run.t_end, *run.end_state.values()], **close)


@pytest.mark.parametrize("name", SETUPS)
@pytest.mark.one_in(4)
def test_the_python_script_gives_the_same_run(name, tmp_path):
    (path := tmp_path / "model.py").write_text(script_of(SETUPS[name], ".py"), encoding="utf-8")
    left = runpy.run_path(str(path))
    assert "plt" not in left
    assert_agrees(SETUPS[name], *(left[key] for key in ("t", "y", "te", "ye", "ie")))


@pytest.mark.parametrize("name", ["ball", "names"])
def test_as_a_program_it_plots(name, tmp_path, monkeypatch):
    plt = pytest.importorskip("matplotlib.pyplot")
    plt.switch_backend("agg")
    monkeypatch.setattr(plt, "show", lambda: plt.gcf().canvas.draw())
    (path := tmp_path / "model.py").write_text(script_of(SETUPS[name], ".py"), encoding="utf-8")
    left = runpy.run_path(str(path), run_name="__main__")
    assert left["title"] == " ".join(SETUPS[name].model.title.split())
    assert left["axes"][0, 0].lines[0].get_ydata() == approx(left["y"][:, 0])


@pytest.mark.slow
@pytest.mark.parametrize("name", SETUPS)
def test_the_matlab_script_gives_the_same_run(name, tmp_path):
    if not shutil.which("octave-cli"):
        pytest.skip("Octave is not installed.")
    (tmp_path / "model.m").write_text(script_of(SETUPS[name], ".m"), encoding="utf-8")
    command = "model; save -v7 left.mat t y te ye ie"
    done = subprocess.run(["octave-cli", "--norc", "--eval", command], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, ""), done.stderr
    left = loadmat(tmp_path / "left.mat")
    assert_agrees(SETUPS[name], *(left[key] for key in ("t", "y", "te", "ye", "ie")))


@pytest.mark.slow
def test_the_matlab_script_plots_and_its_title_stays_text(tmp_path):
    if not shutil.which("octave-cli"):
        pytest.skip("Octave is not installed.")
    (tmp_path / "model.m").write_text(script_of(SETUPS["names"], ".m"), encoding="utf-8")
    bodies = dict.fromkeys(["figure", "subplot", "legend", "set", "xlabel", "available_graphics_toolkits"], "")
    bodies |= {"title": "disp(varargin{1})", "plot": "assert(rows(varargin{1}), rows(varargin{2}))"}
    for name, body in bodies.items():  # These stand in for a screen.
        (tmp_path / f"{name}.m").write_text(f"function r = {name}(varargin)\nr = 1; {body}\nend")
    done = subprocess.run(["octave-cli", "--norc", "model.m"], cwd=tmp_path, capture_output=True, check=True)
    assert done.stdout.decode().split() == SETUPS["names"].model.title.split()


@pytest.mark.parametrize(
    ("model", "words"),
    [
        (load("dome"), "contact"),
        (model_of("y'' = -1; y(0) = 1; y'(0) = 0", BOUNCE | {"reset": "y' = 0"}), "contact"),
        (load("tension"), "constraints"),
        (load("stickslip"), "sticking"),
        (model_of("x' = 1; x(0) = 0", {"every": "1", "reset": "x = -x"}, {"when": "x < -0.5"}), "set each other off"),
        (load("arm"), "path"),
        (model_of("y'' = -1; y(0) = 0; y'(0) = -3", BOUNCE | {"reset": "y' = -y'"}), "very start"),
        (model_of("y'' = -y + 1; y(0) = 0; y'(0) = 0", {"when": "y"}), "rests at its zero"),
        (model_of("y' = y^2; y(0) = 1"), "blows up"),
        (model_of("x' = 1; x(0) = 0", {"when": "floor(x) = 3"}), "cannot follow this run"),
    ],
)
def test_what_a_script_cannot_do_is_refused_by_name(model, words):
    with pytest.raises(Problem, match=words):
        script_of(Setup.of(model), ".py")


@pytest.mark.filterwarnings("ignore:invalid value")
def test_a_script_s_tank_runs_dry(tmp_path):
    tank = Setup.of(model_of("h' = -sqrt(h)/2; h(0) = 1", {"when": "h = 0", "stop": True}))
    (path := tmp_path / "model.py").write_text(script_of(tank, ".py"), encoding="utf-8")
    assert runpy.run_path(str(path))["te"] == approx([4], abs=1e-4)


def test_a_collision_is_written_though_its_last_speed_has_no_value():
    fall = Setup.of(model_of("r'' = -1/r^2; r(0) = 1; r'(0) = 0", {"when": "r = 0", "stop": True}))
    assert left_by(script_of(fall, ".py"))["te"] == approx([np.pi / 8**0.5])


def test_a_count_of_events_is_a_parameter_of_the_script(tmp_path):
    (path := tmp_path / "a.py").write_text(
        script_of(SETUPS["ball"], ".py").replace("bounces = 10", "bounces = 3"), "utf-8"
    )
    assert len(runpy.run_path(str(path))["te"]) == 3


def test_the_command_takes_the_set_up_and_writes_nothing_when_it_refuses(tmp_path):
    assert main(["export", "ball", "--set", "e=0.5", "--set", "bounces=2", "-o", str(tmp_path / "a.py")]) == 0
    assert runpy.run_path(str(tmp_path / "a.py"))["te"] == approx([40 / 9.8, 60 / 9.8])
    assert [
        main(["export", name, "-o", str(tmp_path / file)]) for name, file in [("dome", "b.m"), ("ball", "c.c")]
    ] == [2, 2]
    assert [each.name for each in tmp_path.iterdir()] == ["a.py"]


def left_by(text):
    exec(text, left := {"__name__": "script"})
    return left


@pytest.mark.parametrize("seed", range(8))
def test_a_brief_pulse_has_its_whole_impulse_in_any_units(seed):
    random = np.random.default_rng(seed)
    second, metre = (10.0 ** random.uniform(-9, 9, 2)).tolist()
    at, width = random.uniform(1, 8) * second, 10 ** random.uniform(-5, -3) * second
    pulse = f"{metre / width!r} (step(t - {at!r}) - step(t - {at + width!r}))"
    model = model_of(f"x' = {pulse} - x/{second!r}; x(0) = 0", rest=f"t_end = {10 * second!r}")
    exact = metre * second / width * np.expm1(width / second) * np.exp(at / second - 10)
    assert left_by(script_of(Setup.of(model), ".py"))["y"][-1, 0] == approx(exact, rel=1e-4, abs=0)


@pytest.mark.parametrize("seed", range(6))
def test_only_the_zeros_of_an_angle_fire_in_any_units(seed):
    random = np.random.default_rng(seed)
    (spin, size), phase = (10.0 ** random.uniform(-9, 9, 2)).tolist(), random.uniform(0.1, 3)
    start = f"x(0) = {size!r} cos({phase!r}); y(0) = {size!r} sin({phase!r})"
    equations = f"x' = -{spin!r} y; y' = {spin!r} x; {start}"
    model = model_of(equations, {"when": "atan2(y, x)"}, rest=f"t_end = {15 / spin!r}")
    assert left_by(script_of(Setup.of(model), ".py"))["te"] * spin == approx(2 * np.pi * np.array([1, 2]) - phase)


@pytest.mark.parametrize(
    "model",
    [
        load("lorenz"),
        model_of("x' = p; x(0) = 0.3; p(0) = 0.4", {"every": "1", "reset": "p = p + 5 sin(x)"}, rest="t_end = 100"),
        model_of(
            "x'' = 0; y'' = -1; x(0) = 0.3; y(0) = 0.2; x'(0) = 0.1; y'(0) = 0; d = 2 (x x' + y y')",
            {"when": "x^2 + y^2 > 1", "reset": "x' = x' - d x; y' = y' - d y"},
            rest="t_end = 200",
        ),
    ],
)
def test_a_chaotic_run_is_written_with_a_remark(model):
    assert "so sensitive" in script_of(Setup.of(model), ".py")


def test_a_script_that_fails_at_first_is_made_more_careful():
    growth = Setup.of(model_of("x' = x; x(0) = 1", rest="t_end = 300"))
    assert left_by(script_of(growth, ".py"))["y"][-1, 0] == approx(np.exp(300), rel=1e-6)


@pytest.mark.parametrize(
    ("name", "right", "wrong", "words"),
    [
        ("ball", "g = 9.8", "g = 9.81", "it would give"),
        ("wrap", "fired -= ", "set() - ", "It would fire “event 1” at t = 2.944"),
        ("wrap", "directions = [0]", "directions = [-1]", "It would miss “event 1” at t = 6.085"),
        ("pulse", "breaks = [", "breaks = [] and [", "it would give x"),
        ("ball", "bounces = 10", "bounces = 9", "It would end at"),
        ("pulse", "[x_dot, ", "[x_dot + 1 / (t < 3).__int__(), ", "gives up at t = 2.9"),
    ],
)
def test_a_wrong_script_is_caught_with_its_first_difference(monkeypatch, name, right, wrong, words):
    write = python.script
    monkeypatch.setattr(python, "script", lambda *parts: write(*parts).replace(right, wrong))
    with pytest.raises(Problem, match=words):
        script_of(SETUPS[name], ".m")


def test_a_slow_script_is_halted_and_says_how_far_it_was_checked():
    script = checked_script(SETUPS["wrap"], ".py", patience=100)
    assert 5 < float(reached := re.search(r"only until t = ([\d.]+)\.", script.text)[1]) < 8
    assert script.warning.endswith(f"only until t = {reached}.")
    with pytest.raises(Problem, match="stands still"):
        checked_script(SETUPS["wrap"].with_solver(max_step=1e-3), ".py", patience=100)


def test_the_command_warns_of_a_script_that_was_checked_only_in_part(monkeypatch, tmp_path, capsys):
    monkeypatch.setattr("odegui.cli.export.checked_script", partial(checked_script, patience=50))
    assert main(["export", "apple", "-o", str(tmp_path / "falling.py")]) == 0
    assert "checked only until" in capsys.readouterr().err


def test_a_slip_in_a_script_s_own_text_is_not_blamed_on_scipy():
    with pytest.raises(TypeError):
        try_script("len(1)", unwatched, 100)


@pytest.mark.parametrize("title", ["Bouncing ball", "弾むボール", "3 θ-bodies!", "plot", "end", "a" * 99, ""])
def test_a_script_is_offered_a_name_that_matlab_runs(title):
    assert re.fullmatch("[A-Za-z][A-Za-z0-9_]{0,62}", script_name(title))
    assert name_warning(Path(f"{script_name(title)}.m")) == ""


@pytest.mark.parametrize("name", ["Bouncing ball.m", "plot.m", "2nd.m", "a-b.m"])
def test_a_name_that_matlab_cannot_run_gets_a_warning(name, tmp_path, capsys):
    assert main(["export", "apple", "-o", str(tmp_path / name)]) == 0
    assert "MATLAB cannot run" in capsys.readouterr().err


@pytest.mark.slow
def test_the_event_function_can_be_asked_for_its_values_alone_as_matlab_does(tmp_path):
    if not shutil.which("octave-cli"):
        pytest.skip("Octave is not installed.")
    (tmp_path / "model.m").write_text(script_of(SETUPS["ball"], ".m"), encoding="utf-8")
    command = "model; value = feval(watched, 0, [7; 0]); disp(value)"
    done = subprocess.run(["octave-cli", "--norc", "--eval", command], cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout.split() == ["7"]
