"""Each exported script is run, and held against odegui's own run."""

import runpy
import shutil
import subprocess

import numpy as np
import pytest
from helpers import BOUNCE, model_of
from pytest import approx
from scipy.io import loadmat

from odegui import Problem, load
from odegui.cli.main import main
from odegui.lab import pipeline
from odegui.lab.scripts.writing import script_of
from odegui.lab.setup import Setup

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
}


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
