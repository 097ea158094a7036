"""What a typed model is given before its author has styled it."""

import math

import pytest
from helpers import model_of
from pytest import approx

from odegui import Outcome, simulate
from odegui.editing.draft import NEW_MODEL, Draft
from odegui.editing.equation_text import EquationText
from odegui.editing.forces import forces_on
from odegui.editing.gathering import gathered
from odegui.editing.points import shifted
from odegui.editing.quick_fixes import offers, understood
from odegui.loading import from_text
from odegui.model.typeset.mathml import Typesetter
from odegui.progress import unwatched
from odegui.scene.staging import Staging
from odegui.setup import pipeline
from odegui.setup.guesses import usual_graphs, usual_sliders
from odegui.setup.setup import Setup
from odegui.tools.fields import all_fields
from odegui.tools.sweep.options import SweepOptions
from odegui.viewing.view_state import own_graphs

THROW = "m x'' = 0; m y'' = -m g\nx'(0) = v0 cos(alpha); y'(0) = v0 sin(alpha)\n"


def set_in_motion(text):
    offer, draft = gathered(NEW_MODEL, text, unwatched), Draft(NEW_MODEL)
    EquationText(offer.text).write_to(draft)
    offer.write_to(draft)
    return from_text(draft.text)


@pytest.mark.parametrize(
    "law",
    [
        "theta'' = -g/L sin(theta) - b theta'",
        "mx'' = -kx - bx'",
        "m x1'' = -k x1 + c (x2 - x1)\nm x2'' = -k x2 - c (x2 - x1)",
        "R' = a R - b R F; F' = c R F - d F",
        "L = m x'^2/2 - k x^2/2",
        "x'' = -b x'; y'' = -g - b y'",
    ],
)
def test_one_click_takes_a_law_to_a_motion(law):
    run = simulate(set_in_motion(law))
    assert run.outcome is Outcome.FINISHED
    assert list(run.end_state.values()) != approx(list(run.bound.start))


def test_typed_units_become_labels_and_only_degrees_are_converted():
    model = set_in_motion(THROW + "v0 = 30 m/s\nalpha = 50 deg\nm = 2 kg\ng = 9.81 m/s^2")
    assert dict(model.parameters) == {"v0": 30, "alpha": approx(math.radians(50)), "m": 2, "g": 9.81}
    assert [model.quantities[name].shown_unit for name in model.parameters] == ["m/s", "°", "kg", "m/s²"]
    field, setup = all_fields(model)["alpha"], Setup.of(model)
    assert field.read(setup) == approx(50)
    assert [field.write(setup, text).values["alpha"] for text in ("30", "30°", "pi/6")] == approx([math.pi / 6] * 3)


@pytest.mark.parametrize(
    ("text", "hints"),
    [
        ("m x'' = -x/L; m = 3; L = 2 m", ["Take as units: L (m)"]),
        ("m x'' = -x/M; m = 3; M = 2m", []),
        ("x' = cos(45)", ["Write 45°"]),
        ("x' = cos(alpha); alpha = 45", ["Write 45°"]),
        ("x' = cos(45°) + sin(2) + cos(45 t)", []),
    ],
)
def test_what_is_hardly_meant_gets_a_hint(text, hints):
    assert [offer.label for offer in offers(EquationText(text), None)] == hints


def test_a_doubtful_unit_stays_a_product_until_its_offer_is_taken():
    assert set_in_motion("m x'' = -k x/L; m = 3; L = 2 m").quantities["L"].unit == ""


def test_a_squared_sine_and_a_force_are_typeset_as_in_a_book():
    def typeset(text):
        return "".join(Typesetter({}).statement(understood(EquationText(text))[0]))

    squared = typeset("y = sin(theta)^2")
    assert squared.index("sin") < squared.index(">2<") < squared.index("θ")
    assert ("θ" in typeset("force theta = 1"), "theta" in typeset("force theta = 1")) == (True, False)


@pytest.mark.parametrize(
    ("equations", "graphs"),
    [
        ("S' = -S I/1000; I' = S I/1000 - I/4; R' = I/4; S(0) = 999; I(0) = 1; R(0) = 0", [("S", "I", "R")]),
        (
            "r = step(t - 1); e = r - y; u = 2 e + z; z' = e; y' = u - y; y(0) = 0; z(0) = 0",
            [("y", "r"), ("z",), ("u",)],
        ),
        ("x' = -x; p' = -p; x(0) = 1; p(0) = 1e5", [("x",), ("p",)]),
        ("flag' = 0; x' = 1; flag(0) = 0; x(0) = 0", [("x",)]),
    ],
)
def test_what_belongs_together_is_drawn_together(equations, graphs):
    assert usual_graphs(model_of(equations)) == graphs


def test_a_step_that_counts_graphs_of_format_1_still_finds_them():
    model = model_of("x' = y; y' = -x; x(0) = 1; y(0) = 0", rest='[[presets]]\nname = "a"\ngraph = 2')
    assert list(own_graphs(model)) == [("x",), ("y",)]


def test_the_presented_sliders_are_those_that_shape_the_motion():
    model = model_of("g = 9.81; m = 1; unused = 3; x(0) = 0; y(0) = 0\n" + THROW + "v0 = 30; alpha = 1")
    assert usual_sliders(model)[:2] == ("v0", "alpha")


def test_an_arm_is_drawn_at_its_own_points():
    model = model_of(
        "theta1'' = -1; theta2'' = 1; theta1(0) = 0; theta2(0) = pi/2; theta1'(0) = 0; theta2'(0) = 0\n"
        "X = 0.3 cos(theta1) + 0.3 cos(theta1 + theta2); Y = 0.3 sin(theta1) + 0.3 sin(theta1 + theta2)"
    )
    [ball] = Staging(model.scenes[0], simulate(model)).shapes_at(0)
    assert (ball.x, ball.y) == approx((0.3, 0.3))


@pytest.mark.parametrize("law", ["m x'' = -x", "x'' = -x/m", "lagrangian = m x'^2/2 - x^2"])
def test_the_usual_sweep_and_slider_stop_short_of_a_zero_mass(law):
    setup = Setup.of(set_in_motion(law))
    for low in (SweepOptions(setup.model).across.first, all_fields(setup.model)["m"].span[0]):
        assert pipeline.run(setup.with_values({"m": low})).outcome is Outcome.FINISHED


@pytest.mark.parametrize(
    ("point", "moved"),
    [("1, 2", "1.5, 1"), ("(L, -max(a, b))", "L + 0.5, -max(a, b) - 1"), ("x - 0.5, y + 1", "x, y")],
)
def test_a_dragged_point_keeps_its_expressions(point, moved):
    assert shifted(point, 0.52, -1, 0.1) == moved


@pytest.mark.parametrize("entry", ["value = 100, max = 10", "value = 100, max = 5", "value = 1, max = 1, whole = true"])
def test_a_guessed_range_is_always_a_range(entry):
    model = model_of("x' = -x/(1 + m); x(0) = 1", rest=f"[parameters]\nm = {{ {entry} }}")
    low, high = all_fields(model)["m"].span
    assert low < high


def test_the_profile_of_a_family_ends_at_its_first_gap():
    model = model_of("; ".join(f"u[{i}]' = 1; u[{i}](0) = 0" for i in (1, 2, 30_000_000)))
    assert len(model.scenes[0].shapes[0].outline) == 2


@pytest.mark.parametrize(
    ("law", "point", "terms", "net"),
    [
        ("m x'' = -b x'; m y'' = -m g - b y'", "x, y", ["-b x', -b y'", "0, -m g"], "m x'', m y''"),
        ("m x'' + b x' + k x = 0", "4 + x, 0", ["-b x', 0", "-k x, 0"], "m x'', 0"),
        ("m y'' = k (1 - y)", "0, y - 2", ["0, k (1 - y)"], "0, m y''"),
        ("m r'' = [0, 0, -m g] - b r'", "r", ["[0, 0, -m g]", "-b r'"], "m r''"),
        ("m r'' + b r' = [0, -m g]", "r[1], r[2]", ["[0, -m g]", "-b r'"], "m r''"),
    ],
)
def test_the_forces_on_a_body_are_read_off_its_laws(law, point, terms, net):
    forces = forces_on(set_in_motion(law), point)
    assert (forces.terms, forces.net) == (terms, net)


@pytest.mark.parametrize(
    ("law", "point"),
    [
        ("x'' = -k x", "sin(x), 0"),
        ("x'' = -k x", "2x, 0"),
        ("x'' + y'' = -k x; x'' - y'' = -y", "x, y"),
        ("x' = k", "x, 0"),
    ],
)
def test_no_force_is_offered_where_the_law_does_not_plainly_give_one(law, point):
    assert forces_on(set_in_motion(law), point) is None


@pytest.mark.parametrize(
    ("equations", "units", "axes"),
    [
        ("q' = -q; q(0) = 1e-9", {"q": "C"}, ("t", "q (C)")),
        ("V'' = -V; V(0) = 5; V'(0) = 0", {}, ("t", "V")),
        ("S' = -S I; I' = S I - I; S(0) = 9; I(0) = 1", {}, ("S", "I")),
        ("x' = x (1 - 500 y); y' = y (x/1e6 - 1); x(0) = 2e6; y(0) = 1e-3", {}, ("x", "y")),
        ("u[i]' = -u[i] for i in 1..4; u[i](0) = 1e-9 i for i in 1..4", {"u": "K"}, ("i", "u (K)")),
        ("x'' = -x; y'' = -y; x(0) = 1; y(0) = 0; x'(0) = 0; y'(0) = 1", {"x": "km", "y": "m"}, ("x (km)", "y (m)")),
        ("x'' = -x; y'' = -y; x(0) = 1; y(0) = 0; x'(0) = 0; y'(0) = 1", {}, None),
        ("x' = -y; y' = x; x(0) = 1; y(0) = 0", {"x": "m", "y": "m"}, None),
        ("x' = cos(a); y' = sin(a); a' = 1; x(0) = 0; y(0) = 0; a(0) = 0", {}, None),
        ("r = hypot(9 - x, t - y); x' = (9 - x)/r; y' = (t - y)/r; x(0) = 0; y(0) = 0", {}, None),
    ],
)
def test_only_two_lengths_of_one_plane_share_a_scale(equations, units, axes):
    entries = "".join(f'{name} = {{ unit = "{unit}" }}\n' for name, unit in units.items())
    assert model_of(equations, rest=f"[quantities]\n{entries}").scenes[0].table.axes == axes


@pytest.mark.parametrize(("name", "at"), [("s", "s, 0"), ("x", "x, 0"), ("h", "0, h"), ("z", "0, z"), ("w", "t, w")])
def test_a_lone_coordinate_is_upright_only_if_it_is_a_height(name, at):
    assert model_of(f"{name}'' = 1; {name}(0) = 0; {name}'(0) = 0").scenes[0].table.shapes[-1].at == at


@pytest.mark.parametrize("size", [1e-9, 1, 1e9])
@pytest.mark.parametrize(
    "law", ["x'' = -4 x; x(0) = A", "x'' = -4 (x - 1e5 A); x(0) = 100001 A", "x'' = -x - x' + A sin(t); x(0) = 0"]
)
def test_a_block_on_a_spring_swings_about_as_far_as_it_is_wide(law, size):
    model = model_of(f"{law}; x'(0) = 0; A = {size}")
    staging = Staging(model.scenes[0], simulate(model))
    blocks = [staging.shapes_at(t / 4)[-1] for t in range(40)]
    assert 1 < (max(it.x for it in blocks) - min(it.x for it in blocks)) / blocks[0].size < 20
