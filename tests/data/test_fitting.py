import json
import math

import numpy as np
import pytest
from helpers import BOUNCE, model_of
from pytest import approx
from scipy.optimize import curve_fit

from odegui import Problem, fit, load, loads, simulate
from odegui.cli.main import main
from odegui.editing.draft import Draft
from odegui.model.format.schema import SetupTable
from odegui.progress import unwatched
from odegui.setup import solving
from odegui.setup.data.matching import matched_in
from odegui.setup.setup import Setup
from odegui.setup.tables import table_of, with_what_fits
from odegui.tools.fit import least_squares, misfit

DECAY = model_of("x' = -k x; x(0) = 1; k = 1", rest='quantities.x.unit = "m"')
SPRING = "x'' = -w^2 x - b x'; x(0) = 0.1; x'(0) = 0; w = 3; b = 0.2"


@pytest.fixture
def table(tmp_path):
    def write(t, x, header="t,x"):
        rows = "\n".join(",".join(map(repr, row)) for row in np.column_stack([t, x]).tolist())
        (tmp_path / "data.csv").write_text(f"{header}\n{rows}", encoding="utf-8")
        return tmp_path / "data.csv"

    return write


def noisy(values, size, seed=0):
    return values + np.random.default_rng(seed).normal(0, size, len(values))


@pytest.mark.parametrize(("seed", "scale", "rate"), [(0, 1, 1), (1, 1e-9, 1e6), (2, 1e7, 1e-4)])
def test_values_and_errors_are_those_of_the_closed_form_in_any_units(table, seed, scale, rate):
    t = np.linspace(0, 3, 40)
    x = noisy(2 * np.exp(-0.7 * t), 0.02, seed)
    best, covariance = curve_fit(lambda t, k, a: a * np.exp(-k * t), t, x, [1, 1], xtol=1e-13, ftol=1e-13)
    found = fit(DECAY, table(t / rate, x * scale), free=["k", "x(0)"], match={"x": "x"}, values={"k": rate, "x": scale})
    assert list(found.values.values()) == approx(best * [rate, scale], rel=1e-6, abs=0)
    assert list(found.errors.values()) == approx(np.sqrt(covariance.diagonal()) * [rate, scale], rel=1e-4, abs=0)
    assert (found.points, found.converged, found.warnings) == (40, True, [])


def test_a_frequency_is_found_from_far_off(table):
    model, t = model_of(SPRING), np.linspace(0, 30, 900)
    x = noisy(simulate(model, {"w": 4.4, "b": 0.05}, t_end=30).sample(t)["x"], 0.002)
    found = fit(model, table(t, x), free="w,b,x(0)", match={"x": 2})
    assert found.values == approx({"w": 4.4, "b": 0.05, "x(0)": 0.1}, rel=0.02)


@pytest.mark.parametrize("e", [0.6, 0.7, 0.95])
@pytest.mark.one_in(3)
def test_a_fit_works_through_bounces(table, e):
    model = model_of(f"y'' = -g; y(0) = 1; y'(0) = 0; g = 8; e = {e}", BOUNCE | {"reset": "y' = -e y'"})
    t = np.arange(0, 4, 1 / 30)
    y = noisy(simulate(model, {"g": 9.8, "e": 0.85, "y": 1.2}).sample(t)["y"], 0.003)
    found = fit(model, table(t, y), free=["g", "e", "y(0)"], match={"y": "x"})
    for name, true in zip(found.values, (9.8, 0.85, 1.2), strict=True):
        assert abs(found.values[name] - true) < 3 * found.errors[name] < 0.01 * true


def test_values_that_cannot_be_told_apart_have_no_error_and_the_others_do(table):
    model, t = model_of("m x' = -k x; x(0) = 1; k = 1; m = 1; idle = 3"), np.linspace(0, 3, 40)
    found = fit(model, table(t, noisy(2 * np.exp(-0.7 * t), 0.01)), free=["k", "m", "idle", "x"], match={"x": "x"})
    assert [error is None for error in found.errors.values()] == [True, True, True, False]
    assert (found.values["k"] / found.values["m"], found.values["idle"]) == (approx(0.7, rel=0.02), approx(3))
    assert ["idle" in found.warnings[0], "k, m apart" in found.warnings[1]] == [True, True]


@pytest.mark.parametrize(
    ("equations", "truth", "expected"),
    [
        ("x' = -k x; x(0) = 1; k = 1", lambda t: 1e6 * np.exp(-t / 2), {"k": 0.5, "x": 1e6}),
        ("x' = k; x(0) = 101325; k = 0.02", lambda t: 101325 + 0.3 * t, {"k": 0.3, "x": 101325}),
        ("x' = -k x; x(0) = 1; k = 1e-7", lambda t: np.exp(-t / 5), {"k": 0.2, "x": 1}),
    ],
)
@pytest.mark.one_in(3)
def test_a_value_is_not_frozen_for_starting_small(table, equations, truth, expected):
    t = np.linspace(0, 5, 30)
    assert fit(model_of(equations), table(t, truth(t)), free="k,x", match={"x": "x"}).values == approx(expected)


def test_runs_that_are_stacked_are_not_merged_in_silence(tmp_path):
    (path := tmp_path / "a.csv").write_text("t,x\n0,1\n1,0.5\nmass B\n0,2\n1,1")
    with pytest.raises(Problem, match=r"row 4.*second table"):
        fit(DECAY, path, free="k", match={"x": "x"})
    path.write_text(path.read_text().replace("mass B\n", ""))
    assert "goes back in row 4" in fit(DECAY, path, free="k", match={"x": "x"}).warnings[0]


def test_a_stop_after_some_swings_does_not_cut_a_fit_short(table):
    model, t = load("pendulum"), np.linspace(0, 20, 200)
    angles = simulate(model, {"L": 0.8, "b": 0.2, "swings": 50}, t_end=20).sample(t)["theta"]
    assert fit(model, table(t, angles), free="L,b", match={"theta": 2}).values == approx({"L": 0.8, "b": 0.2})


def test_a_value_keeps_within_its_limit(table):
    model = model_of("x' = -k x; x(0) = 1", rest="parameters.k = { value = 1, at_least = 0 }")
    found = fit(model, table(t := np.linspace(0, 1, 9), np.exp(t)), free=["k"], match={"x": "x"})
    assert found.values["k"] == approx(0, abs=1e-6)
    assert "still misses" in found.warnings[0]


def test_the_command(table, tmp_path, capsys, monkeypatch):
    (model := tmp_path / "m.toml").write_text(DECAY.source.text)
    path = table(40 + (t := np.linspace(0, 3, 20)), 2 * np.exp(-t / 2), "Time (s),Position (cm)")
    command = ["fit", str(model), str(path), "--free", "k,x(0)", "--match", "x=position", "--shift"]
    assert main([*command, "--json"]) == 0
    out, err = capsys.readouterr()
    assert (json.loads(out)["values"], "is in cm, but x is in m" in err) == (approx({"k": 0.5, "x(0)": 2}), True)
    assert (main([*command, "-o", str(path)]), "Position" in path.read_text()) == (2, True)
    assert main([*command, "-o", str(tmp_path / "out.csv")]) == 0
    assert "x(0),2" in (tmp_path / "out.csv").read_text("utf-8-sig").replace("1.99999", "2")
    monkeypatch.setattr(misfit, "_MOST_TRIES", 1)
    assert (main(command), "did not converge" in capsys.readouterr().err) == (1, True)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"free": ["q"]}, "no parameter or start q"),
        ({"free": ["k", "k"]}, "each once"),
        ({"match": {"y": "x"}}, "no quantity y"),
        ({"match": {"x": "t"}}, "its own time"),
        ({"t_end": 0.1, "free": ["k", "x"]}, "too few"),
    ],
)
def test_refusals(table, options, words):
    with pytest.raises(Problem, match=words):
        fit(DECAY, table([0, 1, 2], [3, 2, 1]), **({"free": ["k"], "match": {"x": "x"}} | options))


def with_table(text, rows, **data):
    (draft := Draft(text)).set_data(data, rows)
    return draft.saved_text({})


def test_a_column_drives_an_input_also_when_it_is_delayed_or_shifted():
    t = np.linspace(0, 6, 601)
    rows = "t,a\n" + "".join(f"{each},{math.sin(each)}\n" for each in t.tolist())
    text = model_of("v' = a; w' = a(t - 1); v(0) = 0; w(0) = 0", rest="t_end = 8\ninputs.a = 7").source.text
    model = loads(with_table(text, rows, match={"a": "a"}))
    values = simulate(model).sample([5, 8])
    assert values["v"] == approx([1 - math.cos(5), 1 - math.cos(6) + 2 * math.sin(6)], abs=1e-5)
    assert values["w"][0] == approx(1 - math.cos(4), abs=1e-5)
    shifted = solving.solve(Setup.of(model).with_table(SetupTable(data={"shift": 1})), None, unwatched).run
    assert shifted.sample([5])["v"] == approx(values["w"][0])
    with pytest.raises(Problem, match=r"row 3.*later"):
        loads(with_table(text, "t,a\n0,1\n0,2\n1,3", match={"a": "a"}))


def test_a_fit_with_a_driven_input(table):
    t = np.linspace(0, 5, 501)
    lagging = (2 * np.sin(t) - np.cos(t) + np.exp(-2 * t)) / 5
    path = table(t, np.column_stack([np.sin(t), lagging]), "t,u,x")
    model = model_of("x' = u - k x; x(0) = 0; k = 1", rest="inputs.u = 0")
    assert fit(model, path, free=["k"], match={"x": "x", "u": "u"}).values["k"] == approx(2, rel=1e-5)


def test_a_long_table_is_saved_and_opens_again_and_edits_do_not_carry_it(tmp_path):
    rows = "t,x\n" + "".join(f"{n / 1e4},{n}\n" for n in range(100_000))
    (path := tmp_path / "m.toml").write_text(with_table(DECAY.source.text, rows, match={"x": "x"}))
    draft = Draft(path.read_text())
    draft.set(("title",), "Mine")
    assert (len(draft.text) < 300, path.stat().st_size > 1e6, loads(draft.saved_text({})).source.table) == (
        True,
        True,
        rows,
    )
    assert solving.solve(Setup.of(load(path)), None, unwatched).agreement.count == 100_000


def test_a_mistake_below_a_table_has_its_true_line():
    text = with_table(DECAY.source.text, "t,x\n" + "1,2\n" * 50, match={"x": "x"})
    for mistake in ("oops = 1\n", "oops\n"):
        with pytest.raises(Problem) as refusal:
            loads(text + mistake)
        assert refusal.value.place.line == text.count("\n") + 1


def test_shift_and_trim_are_part_of_the_set_up():
    setup = Setup.of(load("measured")).with_table(SetupTable(data={"shift": 0.5, "from": 1, "to": "2"}))
    series = solving.solve(setup, None, unwatched).agreement.series["y"]
    assert (series.t[0], series.t[-1], len(series.t)) == (1, 2, 31)
    assert with_what_fits(setup.model, table_of(setup)) == setup
    assert setup.with_table(SetupTable(data={"from": ""})).data.first is None


def test_the_ghost_has_the_measured_values_also_of_a_definition():
    text = model_of("θ'' = -sin(θ); θ(0) = 0.2; θ'(0) = 0; X = sin(θ)").source.text
    model = loads(with_table(text, "t,X\n0,0.5\n1,-0.3\n", match={"X": "X"}))
    ghost = solving.solve(Setup.of(model), None, unwatched).agreement.ghost
    assert ghost.sample([0, 1])["θ"] == approx(np.arcsin([0.5, -0.3]))


def test_degrees_and_factors():
    text = model_of("θ' = 1; θ(0) = 10°; x = θ", rest='quantities.x.unit = "m"').source.text
    model = loads(with_table(text, "t,a (deg),b (cm)\n0,90,50\n", match={"θ": "a", "x": "b"}, scale={"x": 0.01}))
    agreement = solving.solve(Setup.of(model), None, unwatched).agreement
    assert [each.values[0] for each in agreement.series.values()] == approx([math.pi / 2, 0.5])
    assert matched_in(model).warnings == []


@pytest.mark.slow
def test_the_gallery_s_table_gives_back_the_values_that_it_was_simulated_with():
    model = load("measured")
    assert "simulated" in model.file.lesson
    found = least_squares.fit(Setup.of(model), ["g", "e", "c", "y"])
    for name, true in zip(found.values, (9.81, 0.88, 0.38, 1.5), strict=True):
        assert abs(found.values[name] - true) < found.errors[name]
    assert "pattern" in least_squares.fit(Setup.of(model), ["g", "e", "y"]).warnings[0]


def test_a_run_has_times_to_draw_it_by():
    run = simulate(loads("\ufeff" + DECAY.source.text))
    assert (run.t[0], run.t[-1]) == (0, 10)
    assert np.interp(2.5, run.t, run.sample(run.t)["x"]) == approx(math.exp(-2.5), rel=1e-4)
