import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from helpers import model_of, run_of
from pytest import approx
from scipy.io import loadmat

from odegui import linearize, load
from odegui.export.results import export

PAGE = (Path(__file__).parents[2] / "docs" / "linear.md").read_text(encoding="utf-8")
NAMED = "θ'' = -θ + push; 位置' = θ; θ(0) = 1; θ'(0) = 0; 位置(0) = 0; 倍 = 2θ"
COMPARISONS = {
    "inputs": lambda: linearize(load("arm")),
    "cubic": lambda: linearize(load("arm"), interpolation="cubic", offset={"theta2": 0.1}),
    "no inputs": lambda: linearize(model_of("x'' = -sin(x); x(0) = 2; x'(0) = 0"), interpolation="cubic"),
    "one state": lambda: linearize(model_of("x' = x (1 - x); x(0) = 0.1"), offset={"x": 0.01}),
    "a jump": lambda: linearize(model_of("x' = step(t - 1.01) - x^2; x(0) = 1")),
}


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def example(language):
    return PAGE.split(f"```{language}\n")[1].split("```")[0]


def octave(script):
    if not shutil.which("octave-cli"):
        pytest.skip("Octave is not installed.")
    Path("script.m").write_text(script, encoding="utf-8")
    return subprocess.run(["octave-cli", "--norc", "script.m"], capture_output=True, check=True).stdout.decode()


def export_named_run():
    export(run_of(NAMED, {"name": "ゼロ", "when": "θ"}, rest='[inputs]\npush = "t/100"'), Path("run.mat"))


def test_a_runs_file_has_whole_names_and_its_inputs_and_definitions():
    export_named_run()
    file = loadmat("run.mat", simplify_cells=True)
    assert list(file["states"]) == ["θ", "θ'", "位置"]
    assert [file["inputs"], file["definitions"], file["events"]] == ["push", "倍", "ゼロ"]
    assert file["u"] == approx(file["t"] / 100)
    assert file["d"] == approx(2 * file["y"][:, 0])
    assert np.abs(file["ye"][:, 0]).max() < 1e-9


@pytest.mark.slow
def test_octave_reads_whole_names():
    export_named_run()
    assert octave(r"load run.mat; printf('%s\n', states{:}, events{:})").split() == ["θ", "θ'", "位置", "ゼロ"]


@pytest.mark.parametrize("kind", COMPARISONS)
def test_the_manuals_python_simulates_the_discrete_model(kind, capsys):
    export(COMPARISONS[kind](), Path("arm.mat"))
    exec(example("py"), {})
    assert float(capsys.readouterr().out) < 1e-9


@pytest.mark.slow
@pytest.mark.parametrize("kind", COMPARISONS)
def test_the_manuals_matlab_simulates_the_discrete_model(kind):
    export(COMPARISONS[kind](), Path("arm.mat"))
    assert float(octave(example("matlab"))) < 1e-9
