"""Each piece of advice about what was typed is followed, and must lead to the right answer."""

import math
import re

import pytest
from helpers import model_of, run_of, times
from pytest import approx

from odegui import Outcome, Problem, loads, simulate

# What was typed for c, the advice, the text with the advice followed, and the value of c at x = 2.
EXPRESSIONS = [
    ("9,81", "9.81", "9.81", 9.81),
    ("1 000", "1000", "1000", 1000),
    ("1 000", "1*000", "1*000", 0),
    ("1/2x", "/(2 x)", "1/(2 x)", 0.25),
    ("1/2x", "/2 * x", "1/2 * x", 1),
    ("e^-2x", "^(-2 x)", "e^(-2 x)", math.exp(-4)),
    ("x^1/2", "^(1/2)", "x^(1/2)", math.sqrt(2)),
    ("x^1/2", "^(1)/2", "x^(1)/2", 1),
    ("sin x", "sin(x)", "sin(x)", math.sin(2)),
    ("tan^-1(x)", "atan(x)", "atan(x)", math.atan(2)),
    ("log(x, 2)", "log(x)/log(b)", "log(x)/log(2)", 1),
    ("k(2); k = 3", "k*2", "k*2; k = 3", 6),
    ("x(t - x)", "x*(…)", "x*(t - x)", -4),
    ("x(3)", "x(0)", "x(0)", 2),
    ("x(3)", "x*3", "x*3", 6),
    ("e^x; e = 3", "exp(…)", "exp(x); e = 3", math.exp(2)),
    ("e^x; e = 3", "(e)^…", "(e)^x; e = 3", 9),
    ("k x", "k = 1", "k x; k = 1", 2),
    ("{x + 1}", "round parentheses", "(x + 1)", 3),
    (r"\\sin(x)", "sin(x)", "sin(x)", math.sin(2)),
    ("x % of it", "#", "x # of it", 2),
    ("7 % x", "mod(a, b)", "mod(7, x)", 1),
    ("x, k = 1", "“;”", "x; k = 1", 2),
    ("x k = 1", "“;”", "x; k = 1", 2),
    ("f; f(x) = x^2", "f(x)", "f(2); f(x) = x^2", 4),
    ("y; y' = 1", "y(0) = 1", "y; y' = 1; y(0) = 1", 1),
    ("y; y' = 1; y = 3", "y(0) = … in place of y = …", "y; y' = 1; y(0) = 3", 3),
    ("if(x == 2, 5, 7)", "abs(x - 2) <= 0", "if(abs(x - 2) <= 0, 5, 7)", 5),
    ("if(k != x - 1, 5, 7); k = 1", "abs(k - (x - 1)) > 0", "if(abs(k - (x - 1)) > 0, 5, 7); k = 1", 7),
    ("x == 0", "abs(x) <= 0", "abs(x) <= 0", 0),
    ("e^-2sin(x)", "^(-2 sin(x))", "e^(-2 sin(x))", math.exp(-2 * math.sin(2))),
    ("exp^-1(x)", "as exp(x)^(…)", "exp(x)^(-1)", math.exp(-2)),
    ("x step; step = 3", "another name", "x h; h = 3", 6),
    ("dU/dx; U(s) = s^3", "write U'(x)", "U'(x); U(s) = s^3", 12),
    ("d²U/dx²; U(s) = s^3", "write U''(x)", "U''(x); U(s) = s^3", 12),
    ("d²H/dx²; H = x^3", "write ∂²H/∂x²", "∂²H/∂x²; H = x^3", 12),
    ("∂H/x; H = x^3", "as in ∂H/∂p", "∂H/∂x; H = x^3", 12),
    ("V(x)", "V(s) = s^2", "V(x); V(s) = s^2", 4),
    ("F(t)", "F(t) = sin(t)", "F(t); F(t) = sin(t)", 0),
    ("k[x - 1]; k = 3", "round parentheses", "k(x - 1); k = 3", 3),
    ("a[2]; a[i] = i; N = 4", "“for i in 1..N”", "a[2]; a[i] = i for i in 1..N; N = 4", 2),
    ("a[j]; a[i] = i for i in 2..4", "sum(a[j] for j in 2..4)", "sum(a[j] for j in 2..4); a[i] = i for i in 2..4", 9),
    ("x .* x", "* without the dot", "x * x", 4),
    ("cosd(30x)", "cos((x)°)", "cos((30x)°)", 0.5),
    ("asind(1/x)", "asin(x) 180/pi", "asin(1/x) 180/pi", 30),
    ("sec(x)", "1/cos(x)", "1/cos(x)", 1 / math.cos(2)),
    ("heaviside(x)", "step(x)", "step(x)", 1),
    ("log2(x)", "log(x)/log(2)", "log(x)/log(2)", 1),
    ("deg2rad(x)", "(x)°", "(x)°", math.radians(2)),
    ("1; B = (0, 0, 1)", "[0, 0, 1]", "B.z; B = [0, 0, 1]", 1),
    ("1; B = [0 0 1]", "commas", "B.z; B = [0, 0, 1]", 1),
]


@pytest.mark.parametrize(("typed", "advice", "followed", "value"), EXPRESSIONS)
def test_advice_about_an_expression(typed, advice, followed, value):
    with pytest.raises(Problem) as refusal:
        model_of(f"x' = 1; x(0) = 2; c = {typed}")
    assert advice in str(refusal.value)
    assert run_of(f"x' = 1; x(0) = 2; seen = c + 0 x; c = {followed}").sample([0])["seen"] == approx([value])


@pytest.mark.parametrize(
    ("typed", "advice", "followed", "end"),
    [
        ("dy/dx = x; y(0) = 0", "Write t for x, and y' for dy/dx", "y' = t; y(0) = 0", 50),
        ("y”= 1; y(0) = 0; y'(0) = 0 ¬", "no meaning", "y'' = 1; y(0) = 0; y'(0) = 0", 50),
        ("y'' = 1; y(0) = 0", "y'(0) = 0", "y'' = 1; y(0) = 0; y'(0) = 0", 50),
        ("d²y/dx² = 1; y(0) = 0; y'(0) = 0", "y'' for d²y/dx²", "y'' = 1; y(0) = 0; y'(0) = 0", 50),
        (
            "y'' = if(y' == 0, 0, -sign(y')); y(0) = 0; y'(0) = 2",
            "abs(y') <= 0",
            "y'' = if(abs(y') <= 0, 0, -sign(y')); y(0) = 0; y'(0) = 2",
            2,
        ),
        ("y' == 1; y(0) = 0", "one “=”", "y' = 1; y(0) = 0", 10),
        ("y' = 1\n+ 2\ny(0) = 0", "end the first with an operator", "y' = 1 +\n2\ny(0) = 0", 30),
    ],
)
def test_advice_about_an_equation(typed, advice, followed, end):
    with pytest.raises(Problem) as refusal:
        model_of(typed)
    assert advice in str(refusal.value)
    assert run_of(followed).end_state["y"] == approx(end)


@pytest.mark.parametrize(
    "program", ["function dydt = f(t, y)\n  dydt = -y;\nend", "[t, y] = ode45(@(t, y) -y, [0 1], 1)"]
)
def test_a_program_gets_an_example_that_runs(program):
    with pytest.raises(Problem, match="A program cannot be read") as refusal:
        model_of(program)
    example = refusal.value.args[0].split("as in ")[1].removesuffix(".")
    assert run_of(example).outcome is Outcome.FINISHED


def key_advised(problem):
    key, value = str(problem).rsplit("write ", 1)[1].removesuffix(".").split(" = ", 1)
    return {key: value.strip('"')}


@pytest.mark.parametrize(
    ("when", "expected"),
    [("mod(t, 24)", [24, 48]), ("mod(t, T) = 0", [20, 40]), ("mod(x, 30)", [14.5, 29.5, 44.5])],
)
def test_the_advice_for_mod_gives_its_period(when, expected):
    equations = "x' = 2; x(0) = 1; T = 20"
    with pytest.raises(Problem, match="mod never crosses") as refusal:
        model_of(equations, {"name": "dose", "when": when})
    assert times(run_of(equations, {"name": "dose", **key_advised(refusal.value)}, t_end=50)) == approx(expected)


def test_two_equations_in_one_event_become_two_events():
    equations = "x' = 1; x(0) = 0"
    with pytest.raises(Problem, match="its own event"):
        model_of(equations, {"name": "a", "when": "x = 1 or x = 2"})
    assert times(run_of(equations, {"name": "a", "when": "x = 1"}, {"name": "b", "when": "x = 2"})) == approx([1, 2])


def test_an_input_that_uses_a_state_becomes_a_definition():
    with pytest.raises(Problem, match="Make it a definition"):
        model_of("x' = u; x(0) = 1", rest='[inputs]\nu = "-x"')
    assert run_of("x' = u; x(0) = 1; u = -x").end_state["x"] == approx(math.exp(-10))


@pytest.mark.parametrize(("name", "near"), [("tau", "tan"), ("x0", "x"), ("x_eq", "x")])
def test_no_name_is_suggested_that_would_not_do(name, near):
    with pytest.raises(Problem, match="is not defined") as refusal:
        model_of(f"x' = -x/{name}; x(0) = 1")
    assert f"mean {near}?" not in str(refusal.value)


@pytest.mark.parametrize(
    ("key", "typed", "mend"),
    [
        ("when", "x == 2", lambda advice: "x = 2" if "one “=”" in advice else ""),
        ("only_if", "n == 0", lambda advice: re.search(r"Write (.*)\.$", advice)[1]),
    ],
)
def test_equality_in_an_event(key, typed, mend):
    equations, event = "x' = 1; x(0) = 0; n = 0", {"when": "x = 2"}
    with pytest.raises(Problem, match="==") as refusal:
        model_of(equations, event | {key: typed})
    assert times(run_of(equations, event | {key: mend(str(refusal.value))})) == approx([2])


@pytest.mark.parametrize(
    ("rest", "line", "head", "end"),
    [
        ("x' = r", "input r = step(t - 4)", "", 6),
        ("x'(0) = 0", "force x = 2", 'lagrangian = "x\'^2/2"\n', 100),
        ("x'(0) = 0", "lagrangian = x'^2/2 + x", "", 50),
    ],
)
def test_a_line_of_the_editor_is_sent_to_its_place_in_a_file(rest, line, head, end):
    with pytest.raises(Problem, match="take this out of the equations") as refusal:
        loads(f'{head}equations = "x(0) = 0; {rest}; {line}"')
    entry, table = re.search(r'write (.*") (?:under (.*)\.)?', str(refusal.value)).groups("")
    assert simulate(loads(f'{head}equations = "x(0) = 0; {rest}"\n{table}\n{entry}')).end_state["x"] == approx(end)


@pytest.mark.parametrize("starts", ["x[i](0) = 0 for i in 2..4", "x[2](0) = 0; x[3](0) = 0; x[4](0) = 0"])
def test_a_table_with_a_free_index_is_given_the_range_of_its_family(starts):
    equations, event = f"x[2]' = 2; x[3]' = 3; x[4]' = 4; {starts}", {"when": "x[k] = 12"}
    with pytest.raises(Problem, match="to its table") as refusal:
        model_of(equations, event)
    loops = re.search(r'for = "(.*)"', str(refusal.value))[1]
    assert times(run_of(equations, event | {"for": loops})) == approx([3, 4, 6])
