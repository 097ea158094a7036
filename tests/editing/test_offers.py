"""Every offer of the editor is taken, and must lead to a model that means what was typed."""

import math
import random

import pytest
from helpers import model_of, run_of
from pytest import approx

from odegui import Problem, simulate
from odegui.editing.draft import NEW_MODEL, Draft
from odegui.editing.equation_text import EquationText, text_of
from odegui.editing.gathering import gathered
from odegui.editing.quick_fixes import offers
from odegui.editing.remedies import remedies
from odegui.loading import from_text

MOST_CLICKS = 12


def models_from(text, t_end=None, clicks=0):
    """At the end of every way through the offers. The first is that of always taking the first."""
    draft, board = Draft(NEW_MODEL), EquationText(text)
    board.write_to(draft)
    draft.set(("t_end",), t_end)
    try:
        yield from_text(draft.text)
        return
    except Problem as problem:
        found = offers(board, problem)
    assert found, text
    assert clicks < MOST_CLICKS, text
    for offer in found[: None if clicks < 3 else 1]:
        yield from models_from(offer.text, offer.t_end or t_end, clicks + 1)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("x'' = -x; x = 2; x' = 3", "x'' = -x; x(0) = 2; x'(0) = 3"),
        ("x' = -x/tau", "x' = -x; x(0) = 1"),
        ("x' = -x; x(0) = x0", "x' = -x; x(0) = 1"),
        ("T' = -k(T - T0); T(0) = 90", "T' = 1 - T; T(0) = 90"),
        ("x'' = -g/L sinx", "x'' = -9.81 sin(x); x(0) = 1; x'(0) = 0"),
        ("x' = Asin(wt); A = 2", "x' = 2 sin(t); x(0) = 1"),
        ("x' = -mgcos(x); m = 2", "x' = -2 * 9.81 cos(x); x(0) = 1"),
        ("x' = k(t - 1)", "x' = t - 1; x(0) = 1"),
        ("x' = 1/mL^2; m = 2; L = 3", "x' = 1/18; x(0) = 1"),
        ("x' = e^-kt; k = 2", "x' = exp(-2t); x(0) = 1"),
        ("x'' + 2ζωx' + ω^2 x = 0", "x'' = -0.2 x' - x; x(0) = 1; x'(0) = 0"),
        ("x[n+1] = r x[n] (1 - x[n])", "x[n+1] = x[n] (1 - x[n]); x[0] = 0.2"),
        ("x[k] = x[k-1] + x[k-2]; x[0] = 1", "x[n+2] = x[n+1] + x[n]; x[0] = 1; x[1] = 0.2"),
        ("x[n+1] = y[n]; y[n+1] = -a x[n]", "x[n+1] = y[n]; y[n+1] = -x[n]; x[0] = 0.2; y[0] = 0.2"),
        ("x' = -x(t - d)", "x' = -x(t - 1); x(0) = 1"),
        ("q' = ∂H/∂p; p' = -∂H/∂q; H = (p^2 + k q^2)/2", "q' = p; p' = -q; q(0) = 1; p(0) = 2"),
        ("x' = sni(x)", "x' = sin(x); x(0) = 1"),
        ("x' = F(t)", "x' = sin(t); x(0) = 1"),
        ("lagrangian = m x'^2/2 - V(x)", "x'' = -2x; x(0) = 1; x'(0) = 0"),
        ("N' = r N (1 - N/K)", "N' = N (1 - N/10); N(0) = 1"),
        ("x' = -x, x(0) = 3", "x' = -x; x(0) = 3"),
        ("x' = u - x; input u = A sin(wt)", "x' = sin(t) - x; x(0) = 1"),
        (
            "u[i]' = u[i-1] - 2 u[i] + u[i+1] for i in 1..N; N = 2",
            "a' = b - 2a; b' = a - 2b; a(0) = 1; b(0) = 1",
        ),
        ("u[i]' = u[i-2] - u[i] for i in 1..2", "a' = -a; b' = -b; a(0) = 1; b(0) = 1"),
    ],
)
def test_all_offers_lead_to_models_and_the_first_to_what_was_meant(typed, meant):
    first, *_ = models_from(typed)
    assert list(simulate(first, t_end=1).end_state.values()) == approx(list(run_of(meant, t_end=1).end_state.values()))


def test_the_ends_of_a_chain_are_added_for_any_length():
    model = next(models_from("u[i]'' = u[i-1] - 2 u[i] + u[i+1] for i in 1..N"))
    assert len(simulate(model, {"N": 12}, t_end=0.1).end_state) == 24


def test_an_end_time_in_the_box_goes_to_its_key():
    assert next(models_from("x' = -x; t_end = 2 pi; x(0) = 1")).t_end == approx(2 * math.pi)


def test_a_file_with_a_line_of_the_editor_is_mended_in_the_editor():
    draft = Draft('equations = "x\' = r; x(0) = 0; input r = 2"')
    with pytest.raises(Problem) as refusal:
        from_text(draft.text)
    [offer] = offers(EquationText(text_of(draft)), refusal.value)
    assert next(models_from(offer.text)).input_names == ["r"]


def remedied(run):
    """The run after each remedy, by its label."""
    runs = {}
    for remedy in remedies(run):
        remedy.write_to(draft := Draft(run.model.source.text))
        runs[remedy.label] = simulate(from_text(draft.text))
    return runs


@pytest.mark.parametrize("seed", range(6))
def test_a_body_at_rest_on_a_barrier_is_asked_for_the_solid_side(seed):
    draw = random.Random(seed)
    g = 10 ** draw.uniform(-9, 9)
    floor = g * draw.choice([0, 3, -1e3])
    law, reset = draw.choice([("y'' = -g; y'(0) = 0", "y' = -0.8 y'"), ("y' = v; v' = -g; v(0) = 0", "v = 0")])
    run = run_of(f"{law}; y(0) = h; g = {g!r}; h = {floor!r}", {"when": "y = h", "reset": reset})
    assert "solid" in run.warnings[0]
    after = remedied(run)
    assert (after["Solid where y - h < 0"].end_state["y"] - floor) / g == approx(0, abs=1e-6)
    assert (after["Solid where y - h > 0"].end_state["y"] - floor) / g == approx(-50)
    assert [each.warnings for each in after.values()] == [[], []]


@pytest.mark.parametrize(
    ("start", "event"),
    [
        ("y(0) = 1e-9; y'(0) = 0", {}),
        ("y(0) = 0; y'(0) = 1", {}),
        ("y(0) = 0; y'(0) = 0", {"direction": "falling"}),
        ("y(0) = 0; y'(0) = 0; n(0) = 0", {"reset": "n = n + 1"}),
    ],
)
def test_nothing_else_is_asked_for_a_solid_side(start, event):
    assert run_of(f"y'' = -1; {start}", {"when": "y = 0", "reset": "y' = -y'/2"} | event).warnings == []


@pytest.mark.parametrize("rest", ["[inputs]\nu = 2", ""])
def test_a_name_that_touches_a_state_is_asked_for_its_meaning(rest):
    run = run_of("x' = (u(x) + u(x))/20; x(0) = 1" + ("" if rest else "; u = 2 + 0 t"), rest=rest)
    [warning] = run.warnings
    assert "u(t)" in warning
    after = remedied(run)
    assert after["Write u(t)"].end_state["x"] == approx(3)
    assert after["Write u*(x)"].end_state["x"] == approx(math.exp(2))
    assert [each.warnings for each in after.values()] == [[], []]


@pytest.mark.parametrize("term", ["u(1 - x)", "u (x)", "u(t)", "u(t - 1)", "u(2 t)", "u(0)", "k(x)", "x(k)^2"])
def test_a_plain_product_or_delay_is_not_in_doubt(term):
    assert model_of(f"x' = {term}; x(0) = 1; k = 1", rest="[inputs]\nu = 2").warnings == ()


@pytest.mark.parametrize(
    ("equations", "rest", "said"),
    [
        ("V' = 1; V(0) = 0; c(0) = 0\nd/dt(V c) = 2", "", "On line 3, c' is multiplied by V,"),
        ("d/dt(V c) = 2\nV' = -1e-9; V(0) = 3e-9; c(0) = 0", "", "On line 2, c' is multiplied by V,"),
        ("(m - 1e9 t) v' = 5; m = 3e9; v(0) = 0", "", "v' is multiplied by m - 1e9 t,"),
        ("k m x'' = 1; m = 0; k = 2; x(0) = 0; x'(0) = 0", "", "x'' is multiplied by m,"),
        ("r(0) = 0; r'(0) = 1; a(0) = 0; a'(0) = 1", "lagrangian = \"r'^2 + r^2 a'^2\"", "a'' is multiplied by r,"),
        ("a' + b' = 1\na' + t b' = 2; a(0) = 0; b(0) = 0", "", "line 2, 3 cannot tell a', b' apart"),
        ("a' + 2 b' = 1\n3 a' + 6 b' = 1; a(0) = 0; b(0) = 0", "", "cannot tell a', b' apart"),
    ],
)
def test_a_coefficient_that_vanishes_is_named(equations, rest, said):
    assert said in run_of(equations, rest=rest).message


@pytest.mark.parametrize("seed", range(8))
def test_a_body_that_starts_into_a_barrier_is_asked_for_the_solid_side(seed):
    draw = random.Random(seed)
    g = 10 ** draw.uniform(-9, 9)
    law, reset = draw.choice(["-g", "-g - 3 y'", "0"]), draw.choice(["y' = -0.8 y'", "y' = 0", "y' = abs(y')/2"])
    run = run_of(f"y'' = {law}; y(0) = 3 g; y'(0) = -5 g; g = {g!r}", {"when": "y = 3 g", "reset": reset})
    assert "solid" in run.warnings[0]
    held, _ = after = remedied(run).values()
    assert held.end_state["y"] / g > 3 - 1e-6
    assert [each.warnings for each in after] == [[], []]


@pytest.mark.parametrize(
    ("law", "event"),
    [
        ("-1", {}),
        ("-0.01", {}),
        ("-0.01 - y'/100", {}),
        ("-y", {}),
        ("0", {"only_if": "y' < 0"}),
        ("0", {"reset": "y' = y'/2"}),
    ],
)
def test_a_body_that_is_thrown_off_a_barrier_is_not_asked(law, event):
    assert run_of(f"y'' = {law}; y(0) = 0; y'(0) = 3", {"when": "y = 0", "reset": "y' = -y'/2"} | event).warnings == []


@pytest.mark.parametrize("start", [0, 1])
@pytest.mark.parametrize(
    "line",
    [
        *("when y = 0", "When y' = 0", "when y = 0: y' = -y'", "when y = 0 then y' = -y'", "when(y = 0)", "when y < 0"),
        *("event y = 0", "event: y = 0", "on y = 0", "stop when y = 0", "stop at y = 0", "until t = 5", "at t = 2"),
        *("if y < 0 then y' = -y'", "if (y < 0) y' = 0", "y' = -y' when y = 0", "F = 1 when t > 2"),
    ],
)
def test_an_event_among_the_equations_is_sent_to_its_place(line, start):
    with pytest.raises(Problem, match=r"\[\[events]]"):
        model_of(f"y'' = -1; y(0) = {start}; y'(0) = 0\n{line}")


@pytest.mark.parametrize("text", ["x' = -k\nwhere k = 2", "x' = -k where k = 2", "x' = -k; k = 2; let c = k"])
def test_a_word_before_a_value_is_no_factor(text):
    with pytest.raises(Problem, match="Leave out"):
        model_of(f"x(0) = 1; {text}")


@pytest.mark.parametrize("text", ["when x' = 4; when = 2", "x' = on; on k = 4; k = 2", "if(t < 9, 1, 2) x' = 2"])
def test_such_a_word_may_be_a_name(text):
    assert run_of(f"x(0) = 0; {text}", t_end=1).end_state["x"] == approx(2)


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        *((each, "if(condition, a, b)") for each in ("if x < 1 then 2 else 0", "if (x < 1) then 2", "x < 1 ? 2 : 0")),
        ("2 if x < 1 else 0", "if(condition, a, b)"),
        ("max x", "max(a, b)"),
        ("0.1 /min", "/min is a unit"),
        ("0.1 1/min", "1/min is a unit"),
    ],
)
def test_the_advice_shows_a_form_that_works(typed, advice):
    with pytest.raises(Problem) as refusal:
        model_of(f"x' = k; x(0) = 0; k = {typed}")
    assert advice in refusal.value.message


@pytest.mark.parametrize(("typed", "time"), [(" /min", "min"), ("/min", "min"), (" 1/min", "min"), (" /h", "h")])
def test_a_rate_is_taken_with_its_unit(typed, time):
    draft = Draft(NEW_MODEL)
    [offer] = offers(EquationText(f"x' = min(k, 1); x(0) = 1; k = 0.1{typed}"), Problem(""))
    EquationText(offer.text).write_to(draft)
    offer.write_to(draft)
    model = from_text(draft.text)
    assert (model.parameters["k"], model.quantities["k"].unit, model.file.time_unit) == (0.1, f"1/{time}", time)


@pytest.mark.parametrize(
    "typed", ["T' = -k (T - Ta)", "T' = Ta - T; T(0) = 1", "x' = x (1 - x)", "m x'' = -k (x - L)", "v' = a - r v^2"]
)
def test_what_is_set_in_motion_moves(typed):
    run = run_of(gathered(NEW_MODEL, typed, lambda _: None).text, t_end=1)
    assert list(run.end_state.values()) != approx(list(run.bound.start))
