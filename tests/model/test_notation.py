import math
import os
import shutil
import subprocess
import sys

import pytest
from helpers import model_of, run_of, times
from pytest import approx

from odegui import simulate
from odegui.model.format.source import STRING


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("-2^2 + 2^3^2/256 + 2**-1", -1.5),
        ("1/2 m v^2", 18),
        ("½ m v²", 18),
        ("v^2/2", 4.5),
        ("g/L sin^2(30°)", 1),
        ("sin²(π/2) + cos(0)^2", 2),
        ("m(1 - v)^2", 64),
        ("m^2(v + 4)", 16),
        ("|v| v + ||v| - m|", -8),
        ("2 × 3·4 − 10⁻¹", 23.9),
        ("２＊（ｍ＋１）", 10),
        ("2e-3 m + 2m", 8.008),
        ("e^(-1) exp(1) + ln(1) + log(1) + log10(100)", 3),
        ("sign(0) + step(0) + step(m) + floor(-0.5) + mod(-1, 3)", 2),
        ("min(m, v, 0) + max(1,2)", -1),
        ("if(1 < m < 5 and not v > 0, 1, 2) + if(m < 1 or m >= 4, 10, 20)", 11),
        ("if(v > 0, sqrt(v), 7)", 7),
        ("atan2(1, 1) + asinh(0) + acosh(1) + atanh(0) + tanh(0)", math.pi / 4),
        ("µ + μ", 10),
    ],
)
def test_expressions(text, value):
    run = run_of(f"x' = {text}; x(0) = 0; m = 4; v = -3; g = 8; L = 2; μ = 5", t_end=1)
    assert run.end_state["x"] == approx(value)


@pytest.mark.parametrize(
    "equations",
    [
        "x'' = -4x; x(0) = 1; x'(0) = 0",
        "ẍ + ω² x = 0; ω = 2; x(0) = 1; ẋ(0) = 0",
        "x″ = −4x; x(0) = 1; x’(0) = 0",
        "d^2x/dt^2 = -4x(t); x(0) = 1; dx/dt(0) = 0",
        "d²x/dt² = -4x; x(0) = 1; x'(0) = 0",
        "d/dt(2x') = -8x; x(0) = 1; x'(0) = 0",
        "v(0) = 0\ndv/dt = -k x\nk = 4\nv = dx/dt\nx(0) = 1",
        "ｘ’’　＝　－４ｘ\nｘ（０）＝１．０\nｘ’（０）＝０",
        "x'' = -x -  # it goes on\n(2x\n+ x)\nx(0) = 1; x'(0) = 0",
        "F = m x''; F = -8x; m = 2; x(0) = 1; x'(0) = 0",
        "x'' = -lambda E I 高さ Dämpfung x; lambda = 4; E = 1; I = 1; 高さ = 1; Dämpfung = 1; x(0) = 1; x'(0) = 0",
        "x''' = -4x'; x(0) = 1; x'(0) = 0; x''(0) = -4x(0)",
        "p = 2x'; p' = -8x; x(0) = 1; x'(0) = 0",
        "x'' = T; T + 4x = 0; x(0) = 1; x'(0) = 0",
    ],
)
def test_ways_to_write_one_oscillator(equations):
    assert run_of(equations, t_end=1).end_state["x"] == approx(math.cos(2))


def test_states_come_in_the_order_of_their_initial_values():
    assert model_of("x'' = y; y' = 1; y(0) = 0; x'(0) = 0; x(0) = 0").states == ("y", "x'", "x")


def test_time_starts_where_the_initial_values_are_given():
    run = run_of("x' = x/t; x(1) = 3; gain = x - x(1)")
    assert (run.t_start, run.t_end, run.sample([4])["gain"]) == (1, 11, approx(9))


def test_a_tension_is_solved_for():
    values = run_of("3y'' = 3g - T; y'' = T - g; g = 10; y(0) = 0; y'(0) = 0").sample([2])
    assert (values["y"], values["T"]) == (approx(10), approx(15))


def test_a_mass_matrix_may_start_with_a_zero_pivot():
    run = run_of("sin(t) a' + cos(t) b' = 1; cos(t) a' - sin(t) b' = 2; a(0) = 0; b(0) = 0; c = a''", t_end=1)
    assert run.end_state["a"] == approx(1 - math.cos(1) + 2 * math.sin(1))
    assert run.sample([1])["c"] == approx(math.cos(1) - 2 * math.sin(1))


def test_definitions_have_rates_and_start_values():
    values = run_of("q' = V(t); V(t) = 2; q(0) = 1; E = q^2; gain = E - E(0); power = E'").sample([1])
    assert {name: values[name][0] for name in ("V", "gain", "power")} == approx({"V": 2, "gain": 8, "power": 12})


def test_a_parameter_moves_the_starts_that_depend_on_it_but_not_one_that_was_set():
    model = model_of("x' = 0; y' = 0; x(0) = twice; twice = 2L; y(0) = x(0) + 1; L = 1")
    assert simulate(model, {"L": 3}).end_state == {"x": 6, "y": 7}
    assert simulate(model, {"x(0)": 10, "L": 3}).end_state == {"x": 10, "y": 11}


def test_the_users_own_e_leaves_exp_alone():
    assert run_of("x' = e exp(1) + e^2; x(0) = 0; e = 0.5", t_end=1).end_state["x"] == approx(math.e / 2 + 0.25)


def test_keys_need_no_quotes_for_greek_letters():
    run = run_of("θ' = ω; θ(0) = 0", rest="[parameters]\nω = { value = 2, label = 'Rate' }", t_end=1)
    assert run.end_state["θ"] == approx(2)


def test_a_pendulum_from_its_lagrangian_has_the_elliptic_period():
    from scipy.special import ellipk

    equations = "X = sin(θ); Y = -cos(θ); θ(0) = π/2; θ'(0) = 0"
    run = run_of(equations, {"when": "θ"}, rest="lagrangian = \"(X'^2 + Y'^2)/2 - Y\"", t_end=7)
    assert times(run) == approx([ellipk(0.5), 3 * ellipk(0.5)])


def test_a_generalised_force():
    run = run_of("x(0) = 1; x'(0) = -1", rest='lagrangian = "x\'^2/2 - x^2"\n[forces]\nx = "-2x\'"', t_end=2)
    assert run.end_state["x"] == approx(math.exp(-2) * math.cos(2))


def test_a_pendulum_of_five_links_keeps_its_energy():
    lines = ["x0 = 0; y0 = 0"]
    for i in range(1, 6):
        lines.append(f"x{i}(t) = x{i - 1} + sin(a{i}); y{i} = y{i - 1} - cos(a{i}); a{i}(0) = 1; a{i}'(0) = 0")
    lines.append("T = " + " + ".join(f"(x{i}'^2 + y{i}'^2)/2" for i in range(1, 6)))
    lines.append("V = y1 + y2 + y3 + y4 + y5; E = T + V")
    energy = run_of("\n".join(lines), rest='lagrangian = "T - V"', t_end=3).sample([0, 1, 3])["E"]
    assert energy == approx([-15 * math.cos(1)] * 3, abs=1e-6)


def test_a_chain_of_a_hundred_springs_swings_in_its_lowest_mode():
    lines = [f"x{i}'' = x{i - 1} - 2x{i} + x{i + 1}; x{i}(0) = sin({i} pi/101); x{i}'(0) = 0" for i in range(1, 101)]
    run = run_of("\n".join([*lines, "x0 = 0; x101 = 0"]))
    assert run.end_state["x50"] == approx(math.sin(50 * math.pi / 101) * math.cos(20 * math.sin(math.pi / 202)))


def test_wide_and_unbreakable_spaces_may_stand_between_keys():
    model = model_of(
        "x' = -1; x(0) = 1", {"when": "x", "direction": "ｆａｌｌｉｎｇ"}, rest='\u3000title\u00a0=\u00a0"a\u3000b"'
    )
    assert (model.title, model.events[0].direction) == ("a\u3000b", -1)


@pytest.mark.parametrize(
    ("term", "advice"),
    [
        ("3e+2x", ["3*e"]),
        ("3e-2x", ["3*e"]),
        ("2E1", ["2*E1"]),
        ("2e-3 x", []),
        ("1e-3x", []),
        ("2E2", []),
        ("2.5e3", []),
    ],
)
def test_a_power_of_ten_that_could_be_a_name_is_told(term, advice):
    warnings = model_of(f"x' = {term}; x(0) = 0; e = 1 - x; E1 = 2").warnings
    assert [each.rpartition("write ")[2].rstrip(".") for each in warnings] == advice


def test_the_systems_own_python_finds_the_end_of_a_long_string():
    """Debian 12 has 3.11.2, whose regular expressions differ from those of later releases."""
    python = shutil.which("python3.11", path=os.defpath) or sys.executable
    texts = ['"""a "b" ""c""" + 1', '"""a""""" + 1', '"a\\"b" + 1', "'''a'''' + 1", '"""\\"""" + 1', '"" + 1']
    code = f"import re; print({{each[re.match({STRING!r}, each).end():] for each in {texts!r}}})"
    assert subprocess.check_output([python, "-c", code], text=True).strip() == "{' + 1'}"
