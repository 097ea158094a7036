"""One's own functions, delays, families and sums."""

import math

import pytest
from helpers import model_of, names, run_of, times
from pytest import approx

from odegui import Problem
from odegui.editing.equation_text import EquationText
from odegui.editing.quick_fixes import offers
from odegui.model.typeset.mass_form import mass_form
from odegui.model.typeset.sheet import sheet
from odegui.progress import unwatched
from odegui.setup.fields import by_family, parameter_fields, start_fields
from odegui.setup.setup import Setup
from odegui.setup.solving import solve
from odegui.setup.tables import table_of, with_what_fits
from odegui.tools.sweep.options import SweepOptions
from odegui.viewing import pins

CHAIN = """x[i]'' = x[i+1] - 2 x[i] + x[i-1]  for i in 1..N
x[0] = 0; x[N+1] = 0
x[i](0) = sin(pi i/(N + 1))  for i in 1..N
x[i]'(0) = 0  for i in 1..N
size = sum(x[i]^2 for i in 1..N)
N = 5"""


@pytest.mark.parametrize(
    ("equations", "value"),
    [
        ("f(s) = s^2 + k; k = 1; v = f(2) f(x)^2/f(1)", 62.5),
        ("f(x, top) = min(x, top); v = f(3 - x, 5) + f(9, x)", 3),
        ("U(s) = s^4; v = U'(x) + U''(1) + U'(U'(1/2))", 44.5),
        ("U(s) = s^3; W(s) = s U'(s); v = W'(x)", 36),
        ("f(t, a) = a t; v = f(3, x)", 6),
        ("g(s) = s^2; v = g(x + t)'", 4),
        ("v = erf(x/2) + hypot(3, 4) + sat(7, -x, x) + ceil(x/3) + round(-2.5)", math.erf(1) + 5),
        ("sum = 1; sat = 2; for = 3; in = 4; hypot = 5; v = sum + sat + for + in + hypot(x - 1)", 15),
        ("f(s) = 2; v = x + f(x) sum(i for i in 1..3 if i < 3/2) - x", 2),
        ("sat(s) = 2 s; v = sat(x)", 4),
        ("v = sum(sum(i j x for j in 1..i if j != 2) for i in 1..3)", 30),
        ("m[i, j] = i - j for i in -1..1 for j in 0..1; v = m[-1, 1] x + sum(i for i in 1..0)", -4),
        ("M = 2 N; N = 2; a[i] = i x for i in 1..M; v = a[M] + a[round(N/2)]", 10),
        ("u = sin(t); v = u(t + 1)^2 + u'(2 t)", math.sin(1) ** 2 + 1),
    ],
)
def test_values(equations, value):
    assert run_of(f"x' = 0; x(0) = 2; {equations}").sample([0])["v"] == approx(value)


def test_an_input_may_be_delayed():
    run = run_of("x' = -x + u(t - 2); x(0) = 0", rest='[inputs]\nu = "step(t - 1)"', t_end=4)
    assert run.end_state["x"] == approx(1 - math.exp(-1))


@pytest.mark.parametrize("count", [1, 5, 60])
def test_setting_the_size_builds_the_chain_again(count):
    run = run_of(CHAIN, values={"N": count})
    swing = math.cos(20 * math.sin(math.pi / (2 * count + 2)))
    assert len(run.model.states) == 2 * count
    assert run.sample([10])["size"] == approx((count + 1) / 2 * swing**2)


def test_a_size_is_saved_and_reset_like_any_value():
    model = model_of(CHAIN)
    setup = Setup.of(model).with_values({"x[2]": 1}).with_values({"x[ 8 ]'(0)": 2, "N": 8})
    assert with_what_fits(model, table_of(setup)) == setup
    assert setup.with_values({"N": 5}).model is model
    assert setup.with_values({"N": 5}).values == {"N": 5, "x[2]": 1}
    assert Setup.standard(setup.model).model is model
    with pytest.raises(Problem, match="cannot be swept"):
        SweepOptions(setup.model).with_table(setup.model, {"vary": "N"})


def test_the_fixed_ends_get_no_field():
    model = model_of(CHAIN)
    assert [each.key for each in parameter_fields(model)] == ["N"]
    assert {name: len(each) for name, each in by_family(model, start_fields(model)).items()} == {"": 0, "x": 10}


def test_events_shapes_and_handles_repeat():
    equations = "y[i]'' = -2 for i in 1..3; y[i](0) = i^2 for i in 1..3; y[i]'(0) = 0 for i in 1..3"
    scene = """[[scenes]]
    shapes = [{kind = "disc", at = "i, y[i]", for = "i in 1..3"}, {kind = "profile", at = "i, y[i]", for = "i in 1..3"}]
    handles = [{at = "i, y[i]", sets = ["y[i]"], for = "i in 2..3"}]"""
    lands = {"name": "lands", "for": "i in 1..3", "when": "y[i] < 0", "reset": "y[i]' = -y[i]'"}
    run = run_of(equations, lands, rest=scene, t_end=2.5)
    assert (names(run), times(run)) == (["lands[1]", "lands[2]"], approx([1, 2]))
    assert [len(each.outline) for each in run.model.scenes[0].shapes] == [0, 0, 0, 3]
    assert [each.sets for each in run.model.scenes[0].handles] == [("y[2]",), ("y[3]",)]


def test_a_family_is_typeset_once_as_it_was_written():
    model = model_of(CHAIN + "; U(s) = s^2")
    lines = {each.heading: ["".join(line) for line in each.lines] for each in sheet(model, mass_form(model))}
    [law] = lines["Equations of motion"]
    assert "<mi>i</mi>" in law
    assert len(lines["Definitions"]) == 4
    assert any("∑" in line for line in lines["Definitions"])


@pytest.mark.parametrize(
    ("equations", "says"),
    [
        ("x' = f(x); x(0) = 0\nf(s) = g(s)\ng(s) = f(s - 1)", "line 3.*uses itself"),
        ("x' = f(x); x(0) = 0\nf(s) = k s", "line 3: k is not defined"),
        ("x' = f(x, 1); x(0) = 0\nf(s) = s", "line 2.*takes 1"),
        ("x[i]' = x[i+1] for i in 1..3\nx[i](0) = 1 for i in 1..3", r"line 2: x\[4\] is not defined"),
        ("x[i]' = 1; x[1](0) = 0", "for i in 1..N"),
        ("x' = k[x + 1]; x(0) = 0; k = 1", "round parentheses"),
        ("x' = k [x + 1]; x(0) = 0; k = 1", "round parentheses"),
        ("x' = sum(i for i in 1..2.5); x(0) = 0", "whole number"),
        ("x[1e308 + 1e308]' = 1", "whole number"),
        ("x' = -x; x(t0) = t0; t0 = 0", "start time"),
        ("x' = sum(x); x(0) = 0", "needs a range"),
        ("x[i]' = 1 for i in 1..1e9", "200 states"),
        ("x' = sum(sum(i j for i in 1..999) for j in 1..999); x(0) = 0", "100,000 terms"),
        ("f(s) = s s; x' = " + "f(" * 40 + "x" + ")" * 40 + "; x(0) = 0", "100,000 terms|nested"),
        ("x' = -x(t - x); x(0) = 1", "must be constant"),
        ("x' = v; x(0) = 0; v = 30 m/s", "is a unit"),
    ],
)
def test_refusals(equations, says):
    with pytest.raises(Problem, match=says):
        model_of(equations)


def test_a_pin_of_another_size_is_saved_and_named_by_its_size():
    standard = Setup.of(model_of(CHAIN))
    runs = [solve(standard.with_values({"N": count}), None, unwatched) for count in (3, 8)]
    assert pins.differences(runs) == [["N = 3"], ["N = 8"]]
    assert pins.pin_tables([pins.Pin(runs[0].setup, 0)], runs[1].setup.model) == {"pins": [{"values": {"N": 3}}]}


def test_the_missing_starts_of_a_family_are_offered_in_one_go():
    text = "x[i]'' = -i x[i] for i in 1..3"
    with pytest.raises(Problem) as refusal:
        model_of(text)
    [offer] = offers(EquationText(text), refusal.value)
    assert len(model_of(offer.text).states) == 6
