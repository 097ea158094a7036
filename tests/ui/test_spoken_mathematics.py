"""What a screen reader is told of equations, matrices and transfer functions."""

import pytest
from PySide6.QtGui import QAccessible

from odegui.editing.equation_text import EquationText
from odegui.editing.quick_fixes import understood
from odegui.model.typeset.mathml import Typesetter
from odegui.ui.drawing.formulas import FormulaWidget, NumberMatrix, typeset
from odegui.ui.drawing.fraction import Fraction


def told(widget):
    interface = QAccessible.queryAccessibleInterface(widget)
    assert interface.role() == QAccessible.Role.StaticText
    return interface.text(QAccessible.Text.Name)


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("x'' = -(a + b)/(2 c)", "x′′ = −(a + b)/(2 c)"),
        ("y = g/L x - a/b", "y = (g/L) x − a/b"),
        ("y = a/(b/c)", "y = a/(b/c)"),
        ("y = x^(n + 1) + x^n + 1", "y = x^(n + 1) + x^n + 1"),
        ("y = sqrt(a + b) abs(c - abs(d))", "y = sqrt(a + b) abs(c − abs(d))"),
        ("x[i]' = x[i+1] for i in 1..N", "x_i′ = x_(i + 1), i = 1 … N"),
        ("y = sum(a x[i] for i in 1..N) + b", "y = ∑_(i = 1)^N (a x_i) + b"),
        ("高さ' = theta1", "高さ′ = θ_1"),
    ],
)
def test_an_equation_is_read_with_the_brackets_that_it_needs(qapp, typed, text):
    [statement] = understood(EquationText(typed))
    assert told(FormulaWidget([typeset(piece) for piece in Typesetter({}).statement(statement)])) == text


def test_a_matrix_is_read_by_rows_with_its_latest_numbers(qapp):
    matrix = NumberMatrix()
    matrix.set_entries([["1", "0"], ["0", "1"]])
    matrix.set_entries([["1", "2"], ["−3", "4"]])
    assert told(matrix) == "[[1, 2], [−3, 4]]"


def test_a_transfer_function_is_read_as_a_quotient(qapp):
    fraction = Fraction()
    fraction.set_parts("G(s) =", "s + 1", "s (s + 2)")
    assert told(fraction) == "G(s) = (s + 1)/(s (s + 2))"


def test_the_equations_view_reads_its_matrices_of_formulas(open_window):
    view = open_window("ball").open_view("equations")
    assert "f = [[y′], [−g]]" in [told(each) for each in view.findChildren(FormulaWidget)]


def test_the_batons_equations_gain_their_sign_in_its_step(open_window):
    teacher = open_window("baton")

    def all_equations():
        view = teacher.open_view("equations")
        return " ".join(told(each) for each in view.findChildren(FormulaWidget) if each.isVisible())

    assert "[0, 0, −sin(θ)]" in all_equations()
    teacher.choose(teacher.page.form.presets, "One sign wrong")
    assert "[0, 0, −s sin(θ)]" in all_equations()
