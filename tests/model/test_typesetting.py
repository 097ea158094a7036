"""Typeset equations mean what was typed, and no two of their marks overprint."""

import random
import re
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from helpers import model_of
from pytest import approx

from odegui import load
from odegui.export.scripts.writing import checked_script
from odegui.model.language.phrases import parse_expression
from odegui.model.symbolic.scope import constant_value
from odegui.model.typeset.mass_form import mass_form
from odegui.model.typeset.mathml import Typesetter
from odegui.model.typeset.plain import plain_text
from odegui.model.typeset.sheet import sheet
from odegui.problem import NOWHERE
from odegui.setup.idle_factors import idle_factors
from odegui.setup.setup import Setup
from odegui.ui.drawing.formulas import typeset

FORMS = ("({} + {})", "{}*{}", "{}/{}", "{}/{}*{}/{}", "({})^({})", "exp(sin({}))*{}", "sqrt({})^2", "abs({} - 9*{})")


def mathml(text):
    return Typesetter({}).node(parse_expression(text, NOWHERE).node)


def texts(model, ones=frozenset()):
    return [plain_text("".join(line)) for each in sheet(model, mass_form(model), ones) for line in each.lines]


def test_the_text_of_any_formula_has_its_value():
    chance = random.Random(1)

    def formula(depth):
        if not depth:
            return f"{chance.uniform(0.5, 1.5):.3f}"
        form = chance.choice(FORMS)
        return form.format(*(formula(chance.randrange(depth)) for _ in range(form.count("{}"))))

    for typed in (formula(3) for _ in range(300)):
        read = plain_text(mathml(typed)).replace("·", "*").replace("−", "-")
        value, wanted = (constant_value(parse_expression(each, NOWHERE)) for each in (read, typed))
        assert value == approx(wanted), (typed, read)


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("sin(lat) y'", "sin(lat) y′"),
        ("cos(x)^n", "cos(x)^n"),
        ("sum(x[i] for i in 1..3) b", "(∑_(i = 1)^3 x_i) b"),
        ("sqrt(x)^3", "(sqrt(x))^3"),
        ("2e-03^2", "(2×10^(−3))^2"),
        ("k rim", "k · rim"),
        ("2*30°", "2 · 30°"),
    ],
)
def test_nothing_runs_into_its_neighbour(typed, text):
    assert plain_text(mathml(typed)).replace("( ", "(") == text


@pytest.mark.parametrize(
    "typed",
    [
        "a + sum((x[j] - x[i])/(x[j] + x[i])^3 for j in 1..3 if j != i)",
        "b sum(x[i, j] for i in 1..N + M + 1 if i != 2 for j in 1..N if j != i and j > 2)",
        "sum(x[i] for i in 1..N if i != k)/sum(m[i] for i in 1..N if i != k)",
    ],
)
def test_the_limits_of_a_sum_overprint_nothing(typed):
    boxes = []
    for glyph in ElementTree.fromstring(typeset(mathml(typed)).svg).iterfind(".//{*}path[@d]"):
        if numbers := [float(each) for each in re.findall(r"-?[\d.]+", glyph.get("d"))]:
            points = np.reshape(numbers, (-1, 2))
            boxes.append((points.min(axis=0), points.max(axis=0)))
    shared = [np.minimum(a[1], b[1]) - np.maximum(a[0], b[0]) for a, b in combinations(boxes, 2)]
    assert max(each.min() for each in shared) < 2.5  # Italics lean over each other by about a tenth of an em of 24.


def test_a_symbol_with_a_small_letter_gets_a_real_subscript():
    model = model_of("x' = -k x; x(0) = 1; k = 2", rest='quantities = { k = { symbol = "Kₚ" } }')
    assert texts(model)[0] == "x′ = −K_p x"


@pytest.mark.parametrize("symbol", ["kx", "x/k", "k"])
def test_a_symbol_that_would_mislead_gives_way_to_the_name(symbol):
    rest = f'quantities = {{ F = {{ symbol = "{symbol}" }} }}'
    assert texts(model_of("x' = -F^2; F = k x; x(0) = 1; k = 2", rest=rest))[0] == "x′ = −F^2"


def test_the_forces_stand_beside_a_lagrangian():
    model = model_of("x(0) = 1; x'(0) = 0", rest='lagrangian = "x\'^2"\nforces = { x = "-2 x" }')
    assert texts(model)[1] == "𝒬_x = −2 x"


def test_an_event_shows_all_its_conditions():
    event = {"when": "x = 2 and t > 1", "only_if": "f(x) > 0", "reset": "x = 0"}
    lines = texts(model_of("x' = 1; x(0) = 0; f(a) = a^2", event))
    assert lines[2:5] == ["only if t > 1", "only if f(x) > 0", "x ← 0"]


@pytest.mark.parametrize(("values", "is_shown"), [({}, False), ({"s": -1}, True)])
def test_the_batons_sign_shows_only_where_it_is_set(values, is_shown):
    setup = Setup.of(load("baton")).with_values(values)
    written = [" ".join(texts(setup.model, idle_factors(setup)))]
    written += [checked_script(setup, ending).text for ending in (".py", ".m")]
    assert [bool(re.search(r"\bs[ *]sin|\bs = ", each)) for each in written] == [is_shown] * 3


def test_a_factor_of_one_step_may_stand_anywhere():
    rest = 'parameters = { s = { value = 1, hidden = true } }\npresets = [{ name = "a", values = { s = 2 } }]'
    model = model_of("x' = s/x - x/s + s + f(x); f(s) = s x; x(0) = 2 s", rest=rest)
    lines = texts(model, idle_factors(Setup.of(model)))
    assert (lines[0], lines[-1]) == ("x′ = 1/x − x + 1 + f(x)", "f(s) = s x")


def test_a_hidden_parameter_that_no_step_sets_stays_in_the_equations():
    model = model_of("m x' = -x; x(0) = 1", rest="parameters = { m = { value = 1, hidden = true } }")
    assert not idle_factors(Setup.of(model))


@pytest.mark.parametrize("letter", ["高", "ა", "ฟ", "ᵦ"])
def test_a_letter_that_the_font_lacks_is_left_to_another_font(letter):
    assert f">{letter}</" in typeset(f"<mi>{letter}</mi>").svg
