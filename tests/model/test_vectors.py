"""Vectors and matrices, held against NumPy and against the same models typed component by component."""

import re

import numpy as np
import pytest
from helpers import model_of, run_of
from pytest import approx
from scipy.linalg import expm
from scipy.spatial.transform import Rotation

from odegui import equilibria
from odegui.editing.equation_text import EquationText
from odegui.editing.points import shifted
from odegui.editing.quick_fixes import offers
from odegui.editing.slider_values import SliderValues
from odegui.model.language.syntax import as_text
from odegui.model.language.tokens import plain_name
from odegui.model.symbolic.expr import walk
from odegui.model.typeset.mass_form import mass_form
from odegui.model.typeset.plain import plain_text
from odegui.model.typeset.sheet import sheet
from odegui.problem import Problem
from odegui.setup.setup import Setup
from odegui.viewing.view_state import own_graphs

CLOCK = "s' = 1; s(0) = 0"
ALGEBRA = {
    "a + 2 b - 0": lambda a, b, A, B, k: a + 2 * b,
    "-a/k": lambda a, b, A, B, k: -a / k,
    "a · b": lambda a, b, A, B, k: a @ b,
    "dot(a, b) a": lambda a, b, A, B, k: (a @ b) * a,
    "a × b": lambda a, b, A, B, k: np.cross(a, b),
    "cross(b, a)": lambda a, b, A, B, k: np.cross(b, a),
    "a × A b/k": lambda a, b, A, B, k: np.cross(a, A @ b) / k,
    "k·a·b × k": lambda a, b, A, B, k: k * k * (a @ b),
    "a · (b × A a)": lambda a, b, A, B, k: a @ np.cross(b, A @ a),
    "2 × a - [0; -k a.x; 0]": lambda a, b, A, B, k: 2 * a + np.array([0, k * a[0], 0]),
    "-(-k) (-A) (-2 a/k)/(-3)": lambda a, b, A, B, k: -2 * A @ a / 3,
    "|a - b|^2": lambda a, b, A, B, k: (a - b) @ (a - b),
    "A B": lambda a, b, A, B, k: A @ B,
    "A·B·a": lambda a, b, A, B, k: A @ B @ a,
    "A^3": lambda a, b, A, B, k: A @ A @ A,
    "a^2": lambda a, b, A, B, k: a @ a,
    "transpose(a) A b": lambda a, b, A, B, k: a @ A @ b,
    "a transpose(b)": lambda a, b, A, B, k: np.outer(a, b),
    "transpose(A B)": lambda a, b, A, B, k: (A @ B).T,
    "a/|a - b|^3": lambda a, b, A, B, k: a / np.linalg.norm(a - b) ** 3,
    "norm(a) + norm(-k)": lambda a, b, A, B, k: np.linalg.norm(a) + abs(k),
    "skew(a) b": lambda a, b, A, B, k: np.cross(a, b),
    "diag(a) A + k eye(3)": lambda a, b, A, B, k: np.diag(a) @ A + k * np.eye(3),
    "diag(k, 1, 2) b": lambda a, b, A, B, k: b * [k, 1, 2],
    "rotz(k) roty(2k) rotx(1) a": lambda a, b, A, B, k: Rotation.from_euler("ZYX", [k, 2 * k, 1]).apply(a),
    "[a.x, a.y] × [b[1], b[2]]": lambda a, b, A, B, k: np.cross(a, b)[2],
    "(A a).y + A[1, 2]": lambda a, b, A, B, k: (A @ a)[1] + A[0, 1],
    "[[1, 2, 3], [4, 5, 6]] a": lambda a, b, A, B, k: np.array([[1, 2, 3], [4, 5, 6]]) @ a,
    "[1, 2, 3\n 4, 5, 6\n] a": lambda a, b, A, B, k: np.array([[1, 2, 3], [4, 5, 6]]) @ a,
    "if(k > 0, a, 0) + if(k > 0, 0, b)": lambda a, b, A, B, k: a if k > 0 else b,
    "sum(i a for i in 1..3)": lambda a, b, A, B, k: 6 * a,
    "f(a + b); f(v) = v.z v + [v[1], 0, 0]": lambda a, b, A, B, k: (a + b)[2] * (a + b) + [(a + b)[0], 0, 0],
    "(s^2 a + s b)'": lambda a, b, A, B, k: b,
}


def typed(array):
    return repr(array.tolist())


@pytest.mark.parametrize("expression", ALGEBRA)
@pytest.mark.one_in(4)
def test_the_algebra_agrees_with_numpy_over_awkward_scales(expression):
    random = np.random.default_rng(list(ALGEBRA).index(expression))
    for scale in 1e-9, 1, 1e7:
        (a, b), (A, B), k = scale * random.normal(size=(2, 3)), random.normal(size=(2, 3, 3)), random.normal()
        given = f"a = {typed(a)}; b = {typed(b)}; A = {typed(A)}; B = {typed(B)}; k = {k!r}"
        run = run_of(f"{CLOCK}; {given}; c = {expression}", t_end=1)
        found = [run.sample([0])[name][0] for name in run.model.components("c")]
        assert found == approx(np.ravel(ALGEBRA[expression](a, b, A, B, k)), rel=1e-11, abs=0)


@pytest.mark.parametrize("seed", range(4))
def test_a_linear_system_with_a_mass_matrix_follows_the_exponential(seed):
    random, size = np.random.default_rng(seed), 2 + seed
    A, root, start = random.normal(size=(size, size)), random.normal(size=(size, size)), random.normal(size=size)
    M = root @ root.T + np.eye(size)
    run = run_of(f"M x' = A x; M = {typed(M)}; A = {typed(A)}; x(0) = {typed(start)}", t_end=2)
    assert list(run.end_state.values()) == approx(expm(2 * np.linalg.solve(M, A)) @ start, rel=1e-6)


def test_it_costs_no_more_than_its_components_typed_by_hand():
    start = "a = 1; b = 2; c = 3; w[1](0) = 1; w[2](0) = 2; w[3](0) = 3"
    by_hand = (
        "a w[1]' = b w[2] w[3] - c w[3] w[2]; b w[2]' = c w[3] w[1] - a w[1] w[3]; c w[3]' = a w[1] w[2] - b w[2] w[1]"
    )
    counts = [
        len(list(walk(model_of(f"{law}; {start}").dynamics.rates)))
        for law in ("I w' + w × I w = 0; I = diag(a, b, c)", by_hand)
    ]
    assert counts[0] <= counts[1] + 3  # Moving a term to the other side takes one minus in each equation.


def test_only_what_was_typed_as_a_constant_is_a_parameter():
    model = model_of("I r'' = F + B; I = diag(1, 2); F = [0, -g]; g = 9; B = [0, 3]; r(0) = 0; r'(0) = 0")
    assert model.parameters == {"I[1,1]": 1, "I[2,2]": 2, "g": 9, "B[1]": 0, "B[2]": 3}


@pytest.mark.parametrize(
    ("equations", "states"),
    [
        ("x' = A x + B u; A = [0, 1; -2, -3]; B = [0; 1]; u = 0; x(0) = 0", 2),
        ("x' = v; v' = g; x(0) = 0; v(0) = 0; g = [0, 0, -1]", 6),
        ("R' = skew(w) - R; R(0) = 0; w = [1, 2, 3]", 9),
        ("r'' = F; F = 0; r(0) = [1, 2]; r'(0) = 0", 4),
        ("r' = -r; r.x(0) = 1; r.y(0) = 2", 2),
        ("r.x' = 1; r[2]' = r.x; r(0) = [0, 0]", 2),
    ],
)
def test_a_bare_zero_takes_the_size_that_fits(equations, states):
    assert len(model_of(equations).states) == states


@pytest.mark.parametrize(
    ("text", "name"),
    [("r.x", "r[1]"), ("r′.z", "r[3]'"), ("r'[2]", "r[2]'"), ("r[2].y'", "r[2,2]'"), ("R[1, 2]", "R[1,2]")],
)
def test_a_component_has_one_name(text, name):
    assert plain_name(text) == name


def test_a_component_of_a_member_can_be_set():
    run = run_of(
        "r[i]' = i g for i in 1..2; r[i](0) = 0 for i in 1..2; g = [1, 2]", values={"r[2].y": 5, "g.y": 1}, t_end=1
    )
    assert list(run.end_state.values()) == approx([1, 1, 2, 7])


@pytest.mark.parametrize(
    ("law", "rest"),
    [
        ("r'' = g - T r; |r| = 1", ""),
        ("r'' = g - T r; norm(r) = 1", ""),
        ("r · r = 1", 'lagrangian = "r\'^2/2 + g · r"'),
        ("dot(r, r) = 1", 'lagrangian = "r\' · r\'/2"\nforces.r = "g"'),
    ],
)
def test_a_conical_pendulum_keeps_its_circle(law, rest):
    speed = 0.6 * (10 / 0.8) ** 0.5
    run = run_of(f"{law}; g = [0, 0, -10]; r(0) = [0.6, 0, -0.8]; r'(0) = [0, {speed}, 0]", rest=rest, t_end=3)
    turn = 3 * speed / 0.6
    assert [run.end_state[f"r[{n}]"] for n in (1, 2, 3)] == approx(
        [0.6 * np.cos(turn), 0.6 * np.sin(turn), -0.8], abs=1e-6
    )


def test_the_square_of_a_length_has_a_slope_at_zero():
    run = run_of("r(0) = [1, 0]; r'(0) = 0", rest='lagrangian = "|r\'|^2/2 - |r|^2/2"', t_end=1)
    assert run.end_state["r[1]"] == approx(np.cos(1))


def test_a_family_of_numbers_is_a_vector():
    assert run_of("u[i]' = 0 for i in 1..3; u[i](0) = i for i in 1..3; y = u · u").curves["y"] == approx(14)


@pytest.mark.parametrize("length", ["|r| = 1", "r^2 = 1"])
def test_a_pendulum_on_a_rod_has_both_its_equilibria(length):
    found = equilibria(model_of(f"r'' = [0, -9.81] - T r; {length}; r(0) = [0.6, -0.8]; r'(0) = 0")).equilibria
    assert sorted(each.state["r[2]"] for each in found) == approx([-1, 1])


def test_a_graph_of_a_vector_shows_its_components():
    model = model_of("r'' = -r; r(0) = [1, 0]; r'(0) = 0", rest='graphs = [{ show = ["r\'", "r.y"] }]')
    assert list(own_graphs(model)) == [("r[1]'", "r[2]'", "r[2]")]


def test_the_editor_offers_a_whole_vector():
    board = EquationText("m r'' = m g; r(0) = [1, 0, 0]; r'(0) = 0; m = 1")
    with pytest.raises(Problem, match="g is not defined") as refusal:
        model_of(board.text)
    assert offers(board, refusal.value)[0].text.endswith("g = [0, 0, -9.81]")


def test_a_reset_mirrors_a_velocity():
    wall = {"when": "r · n > 1", "reset": "r' = r' - 2 (r' · n) n"}
    run = run_of("r'' = 0; r(0) = 0; r'(0) = [1, 0]; n = [0.6, 0.8]", wall, t_end=2)
    assert run.events[0].t == approx(1 / 0.6)
    assert [run.end_state["r[1]'"], run.end_state["r[2]'"]] == approx([0.28, -0.96])


def test_a_parenthesis_beside_another_is_no_delay():
    run = run_of("x' = (2 u)(t - 1) a + (-u)(t - 1) a; u = t; a = [1, 2]; x(0) = 0", t_end=3)
    assert list(run.end_state.values()) == approx([4.5, 9])


def test_a_written_out_term_can_be_typed_again():
    [law] = model_of("x' = -a · b - (-a) · b/2; a = [1, 2]; b = [3, 4]; x(0) = 0").dynamics.equations
    again = run_of(f"x' = {as_text(law.statement.right)}; a = [1, 2]; b = [3, 4]; x(0) = 0", t_end=1)
    assert again.end_state["x"] == approx(-5.5)


def test_a_vector_of_the_time_can_be_delayed():
    run = run_of("x' = A u(t - 1); u = [t, 1]; A = [2, 0; 0, 3]; x(0) = 0", t_end=3)
    assert list(run.end_state.values()) == approx([3, 9])


@pytest.mark.parametrize(
    ("expression", "words"),
    [
        ("a + p", "a is a vector of 3. p is a vector of 2"),
        ("a + 1", "1 is a number"),
        ("a b", "dot.*cross"),
        ("A a", "2×2 matrix. a is a vector of 3"),
        ("a · p", "one size"),
        ("a · b × a", "two ways"),
        ("a × b × a", "two ways"),
        ("a × 2 · b", "two ways"),
        ("a/b", "Only a number can divide"),
        ("a^3", r"\|r\|\^3"),
        ("A^-1", "inverse"),
        ("sin(a)", "A number is needed"),
        ("if(a > 0, 1, 2)", "A number is needed"),
        ("|A|", "takes a vector"),
        ("p.z", r"no component \[3\]"),
        ("A[1]", "no component"),
        ("a [1]", "without a space"),
        ("(A A)[1, 2]", "product or as a component"),
        ("(a + b)[2]", "product or as a component"),
        ("[1, 2]'", "transpose"),
        ("A' p", "transpose"),
        ("b' · a", "transpose"),
        ("(2 A)' p", "transpose"),
        ("p × s", "cross product needs"),
        ("(p × p) × p", "cross product needs"),
        ("A · p × p", "two ways"),
        ("[cos(t) sin(t)]", "commas"),
        ("[2*s 3*s]", "commas"),
        ("[1, 2 -3]", "commas"),
        ("[cos(t) -sin(t); sin(t) cos(t)]", "commas"),
        ("[s\n + 1]", "end the line with its operator"),
        ("[1 -2]", "commas"),
        ("[s s; s s]", "commas"),
        ("[1, 2; 3]", "not 2 and 1"),
        ("[a, 1]", "A number is needed"),
        ("[1, 2", "never closed"),
        ("skew(p)", "vector of 3"),
        ("eye(0)", "count of rows"),
    ],
)
def test_a_refusal_names_the_line_and_the_cause(expression, words):
    with pytest.raises(Problem) as refusal:
        model_of(f"{CLOCK}; a = [1, 2, 3]; b = 2 a; p = [1, 2]; A = [1, 2; 3, 4]\nc = {expression}")
    assert re.search(f"line 3.*{words}", str(refusal.value))


@pytest.mark.parametrize("size", [15, 150, 10**6])
def test_a_matrix_past_the_limit_of_states_is_refused_before_it_is_multiplied(size, monkeypatch):
    monkeypatch.delattr("odegui.model.symbolic.matrices.product")
    with pytest.raises(Problem, match="at most 200 states"):
        model_of(f"R' = R R; R(0) = eye({size})")


def test_products_that_grow_without_bound_are_refused():
    with pytest.raises(Problem, match="terms"):
        model_of(f"{CLOCK}; A = {typed(np.ones((9, 9)))}; B = (A^12)^12")


def test_the_names_of_the_new_functions_stay_free():
    run = run_of("x' = dot + norm(2) + cross; x(0) = 0; dot = 1; cross = 2; norm(u) = 3 u", t_end=1)
    assert run.end_state["x"] == approx(9)


def test_it_is_typeset_as_it_was_written():
    model = model_of("m r'' = q r' × B/c; m = 1; q = 1; c = 1; B = [0, r.x, 2]; r(0) = 0; r'(0) = 0")
    lines = ["".join(line) for paragraph in sheet(model, mass_form(model)) for line in paragraph.lines]
    assert plain_text(lines[0]) == "m r′′ = (q r′ × B)/c"
    assert re.findall('"bold">(.)', lines[0]) == ["r", "r", "B"]
    assert plain_text(lines[-1]) == "B = [[0], [r_x], [2]]"


def test_the_editor_offers_starts_of_the_right_size():
    board = EquationText("r'' = [0, 0, -1]")
    with pytest.raises(Problem) as refusal:
        model_of(board.text)
    assert len(model_of(offers(board, refusal.value)[0].text).states) == 6


def test_the_box_shows_the_slider_of_a_component_and_keeps_the_file():
    text, sliders = "r' = B; B = [1, 2]; r(0) = [0, 0]", SliderValues()
    box = sliders.shown(text, Setup.standard(model_of(text)).with_values({"B[2]": 7, "r[1]": 3}))
    assert (box, sliders.written(box)) == ("r' = B; B = [1, 7]; r(0) = [3, 0]", text)


def test_a_point_that_is_a_vector_can_be_moved():
    assert shifted(shifted("r", 1, 2, 0.1), 1, 0, 0.1) == "r + [2, 2]"
    assert shifted("r + [1, 0]", -1, 0, 0.1) == "r"
