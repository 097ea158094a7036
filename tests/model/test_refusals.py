import contextlib

import pytest
from helpers import model_of
from hypothesis import given, settings
from hypothesis import strategies as st

from odegui import Problem, simulate
from odegui.loading import from_text
from odegui.model.quantities import read_number
from odegui.problem import NOWHERE


def refusal(*arguments, **options):
    with pytest.raises(Problem) as caught:
        model_of(*arguments, **options)
    return str(caught.value)


@pytest.mark.parametrize(
    ("statement", "says"),
    [
        ("x' = 1/2k", "/(2 k)"),
        ("x' = e^-2t", "^(-2 t)"),
        ("x' = x^1/2", "^(1/2)"),
        ("x' = sin x", "sin(x)"),
        ("x' = √x", "sqrt(x)"),
        ("x' = 1½", "not a number"),
        ("x' = log(2,8)", "for a base"),
        ("x' = t'", "built-in"),
        ("y' = 1; y(t0) = 0", "plain number"),
        ("d = 2; dt = 4; x' = -d x/dt", "two ways"),
        ("x' = sin^-1(x)", "asin"),
        ("x' = 9,81", "9.81"),
        ("x' = sin(9,81)", "9.81"),
        ("x' = 1 000", "1000"),
        ("x' = k(2)", "k*2"),
        ("x' = k(t)", "k*t"),
        ("x' = -x(t/2)", "delay"),
        ("x' = x(3)", "start time"),
        ("x' = e^(-t); e = 0.9", "exp"),
        ("x' = e", "e is not defined"),
        ("x' = \\theta", "backslash"),
        ("x' = \\alpha", "backslash"),
        ("x' = 9^9^9^9", "too large"),
        ("x' = 1e999", "too large"),
        ("x' = 1/0", "no value"),
        ("x' = -(x + 1", "never closed"),
        ("x' = x)", "never opened"),
        ("x' = [1, 2][1]", "product or as a component"),
        ("x' = __import__(x)", "not defined"),
        ("x' = " + "(" * 60 + "x" + ")" * 60, "nested"),
        ("x' = " + "-" * 600 + "x", "nested"),
        ("x' = sinn(x)", "Did you mean sin?"),
        ("x' = K", "Did you mean k?"),
        ("x'' = 1", "x'(0)"),
        ("x'^2 = x", "linear"),
        ("|x'| = 1", "linear"),
        ("x' = 1; k = 2", "twice"),
        ("x' = 1; x' = 2", "as many equations"),
        ("x' = a; a = b + x; b = a", "a → b → a"),
        ("x' = y; y(0) = 1", "No equation gives y'"),
        ("x' = 1; y' = 1; y(1) = 0", "one time"),
        ("x' = 1; y' = 1", "y(0)"),
        ("x' = 1; x'(0) = 0", "cannot be an initial value"),
        ("x' = 1; t = 3", "built-in"),
        ("x' = 1; y' = 1; y(0) = 2y(0)", "circle"),
    ],
)
def test_a_refusal_names_the_file_the_line_and_the_way_out(statement, says):
    message = refusal(f"x(0) = 1; k = 1\n# a comment\n{statement}")
    assert message.startswith("test.toml, line 4: ")
    assert says in message


@pytest.mark.parametrize(
    ("rest", "line", "says"),
    [
        ("format = 3", 4, "format 3"),
        ("t_end = -1", 4, "t_end"),
        ("t_end = nan", 4, "finite"),
        ("titel = 'x'", 4, "Did you mean title?"),
        ("title = 3", 4, "title"),
        ("title = x", 4, "TOML"),
        ("[parameters]\nc = 1\nt_end = 5", 6, "top of the file"),
        ("[parameters]\nc = { valeu = 1 }", 5, "valeu"),
        ("[parameters]\nk = 2", 2, "twice"),
        ("[solver]\nmethod = 'ode4'", 5, "DOP853"),
        ("[solver]\nmethod = 'RK4'", 4, "step"),
        ("[solver]\nrtol = 0", 5, "rtol"),
        ("[inputs]\nu = 'x'", 5, "function of t"),
        ("[[events]]\nwhen = 'x'\n[[events]]\nwhen = 'x'\ndirecton = 1", 8, "Did you mean direction?"),
        ("[[events]]\nwhen = 'mod(t, 2) = 0'", 5, "every"),
        ("[[events]]\nwhen = 'x = 1 or t > 2'", 5, "one equation"),
        ("[[events]]\nwhen = 't = 0 or t = 5'", 5, "one equation"),
        ("[[events]]\nwhen = 'x'\nreset = 'k = 2'", 6, "only a state"),
        ("[[events]]\nwhen = 'x'\nstop = 'kk'", 6, "Did you mean k?"),
        ("[[events]]\nname = 'a'", 4, "when or every"),
        ("[[presets]]\nname = 'a'\nvalues = { q = 1 }", 6, "no parameter"),
        ("[[scenes]]\nshapes = [\n{ kind = 'disc', at = 'x, 0' },\n{ kind = 'disc', at = 'x, z' },\n]", 7, "z is not"),
    ],
)
def test_a_mistake_in_a_table_is_found_on_its_line(rest, line, says):
    message = refusal("x' = k; x(0) = 1; k = 1", rest=rest)
    assert message.startswith(f"test.toml, line {line}: ")
    assert says in message


def test_the_limit_on_states():
    assert "200 states" in refusal("\n".join(f"x{i}' = 1; x{i}(0) = 0" for i in range(201)))


def test_a_sum_may_be_as_long_as_it_likes():
    model = model_of("x(0) = 0; x' = " + " + ".join(f"{k} t" for k in range(3000)))
    assert simulate(model, t_end=1).end_state["x"] == pytest.approx(3000 * 2999 / 4)


PIECES = [*"xxkte0129+-*/^()(),|'=<>; \n.²°", "sin", "if", "max", "dx/dt", "d/dt", "x(0)", " and ", "not ", "1e308"]


@settings(max_examples=600)
@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join) | st.text(max_size=20))
def test_any_text_gives_a_model_or_a_problem(text):
    for equations in (f"x(0) = 1; k = 2; x' = {text}", text):
        with contextlib.suppress(Problem):
            assert "x" in model_of(equations).states
    with contextlib.suppress(Problem):
        from_text(text)


@pytest.mark.parametrize(
    ("typed", "value"),
    [("9,81", 9.81), ("1e-3", 0.001), ("1e−9", 1e-9), ("pi/2", 1.5707963), ("９．８", 9.8), ("10²", 100), (" −2 ", -2)],
)
def test_typed_numbers(typed, value):
    assert read_number(typed, NOWHERE) == pytest.approx(value)


@pytest.mark.parametrize("typed", ["", "abc", "nan", "inf", "1,000", "1,2,3", "t", "1e999", "2 3"])
def test_typed_text_that_is_no_number(typed):
    with pytest.raises(Problem):
        read_number(typed, NOWHERE)
