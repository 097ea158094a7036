import math

import numpy as np
import pytest
from helpers import model_of
from pytest import approx

from odegui import Problem, equilibria, load


def found(equations, vary=None, **within):
    return equilibria(model_of(equations), within=within, vary=vary)


def places(result, name="x"):
    return [each.state[name] for each in result.equilibria]


def kinds(result):
    return [f"{each.stability} {each.kind}" for each in result.equilibria]


def bifurcations(result):
    return [(each.kind, approx(each.value, abs=1e-7)) for each in result.bifurcations]


def test_two_rivals_have_four_equilibria():
    result = found("x' = x (3 - x - 2y); y' = y (2 - x - y); x(0) = 1; y(0) = 2", x=(-1, 4), y=(-1, 4))
    assert (places(result), places(result, "y")) == (approx([0, 0, 1, 3]), approx([0, 2, 1, 0]))
    assert kinds(result) == ["unstable node", "stable node", "unstable saddle", "stable node"]
    assert result.equilibria[2].eigenvalues == approx([-1 - math.sqrt(2), math.sqrt(2) - 1])


@pytest.mark.parametrize(
    ("equations", "kind"),
    [
        ("x'' = -x", "marginal centre"),
        ("x'' = -x - 1e-9 x'", "stable spiral"),
        ("x'' = -x + x'/10", "unstable spiral"),
        ("x'' = -x - 2x'", "stable node"),
        ("x'' = -0.09 x - 0.6 x'", "stable node"),
        ("x'' = -x - 1e6 x'", "stable node"),
        ("x'' = -x - x' abs(x')", "marginal centre"),
        ("x'' = -x - x' sqrt(x'^2)", "marginal centre"),
        ("x'' = -x^3", "marginal degenerate"),
        ("x'' = -sat(x, -0.5, 0.5) - x'", "stable spiral"),
        ("x'' = x", "unstable saddle"),
    ],
)
def test_the_kind_of_a_single_equilibrium(equations, kind):
    result = found(f"{equations}; x(0) = 1; x'(0) = 0", x=(-1, 2))
    assert (kinds(result), places(result)) == ([kind], [0])


@pytest.mark.parametrize(
    ("rate", "root"), [("x^2", 0), ("-x^3", 0), ("x^2 - 0.6 x + 0.09", 0.3), ("x^3 - 3x^2 + 3x - 1", 1)]
)
def test_a_multiple_root_is_one_degenerate_equilibrium(rate, root):
    result = found(f"x' = {rate}; x(0) = 1", x=(-2, 3))
    assert (kinds(result), places(result)) == (["marginal degenerate"], [approx(root, abs=1e-4)])


@pytest.mark.parametrize("rate", ["1 + x^2", "1/x", "1e-12 + x^2", "sign(x - 0.3) + 0.5", "2", "exp(-x)"])
def test_a_pole_a_jump_or_a_near_miss_is_no_equilibrium(rate):
    assert found(f"x' = {rate}; x(0) = 1", x=(-2, 3)).equilibria == []


@pytest.mark.parametrize("gap", [1e-4, 1e-7, 1e-8, 3e-8, 7e-8])
def test_a_map_that_keeps_areas_has_a_centre_right_up_to_its_flip(gap):
    [rest] = found(f"x[n+1] = y[n]; y[n+1] = -x[n] - (2 - {gap}) y[n]; x[0] = 0.1; y[0] = 0").equilibria
    assert (rest.stability, rest.kind) == ("marginal", "centre")


def test_a_multiplier_of_exactly_minus_one_is_marginal():
    rows = "2.1875 x[n] - 3.875 y[n] + 2.875 z[n]", "1.875 x[n] - 3.5 y[n] + 1.25 z[n]"
    rows += ("-0.9375 x[n] + 1.875 y[n] - 0.375 z[n]",)
    equations = "; ".join(f"{name}[n+1] = {row}; {name}[0] = 0.1" for name, row in zip("xyz", rows, strict=True))
    [rest] = found(equations).equilibria
    assert rest.eigenvalues == approx([-1, -0.9375, 0.25], rel=1e-14)
    assert rest.stability == "marginal"


def test_many_and_close_equilibria_are_all_found():
    assert places(found("x' = sin(40 x); x(0) = 1", x=(0, 3))) == approx(np.arange(39) * math.pi / 40)
    assert places(found("x' = (x - 1)(x - 1.00001); x(0) = 1", x=(0, 3))) == approx([1, 1.00001], abs=1e-10)
    assert "stopped at 200" in found("x' = sin(x); x(0) = 1", x=(0, 5000)).warnings[0]


def test_the_edge_of_the_domain_does_not_hide_an_equilibrium():
    assert places(found("x' = 0.1 - sqrt(x); x(0) = 1", x=(0, 4))) == approx([0.01])
    assert places(found("x' = -sqrt(x); x(0) = 1", x=(0, 4))) == [0]
    assert places(found("x' = -log(x); x(0) = 1", x=(-5, 50))) == approx([1])


@pytest.mark.parametrize("unit", [1e-18, 1, 1e15])
def test_units_change_nothing(unit):
    equations = f"x' = x (1 - y); y' = 1e-6 y (x/{unit} - 1); x(0) = {unit}; y(0) = 1"
    result = found(equations)
    assert (places(result), kinds(result)) == ([0, approx(unit, abs=0)], ["unstable saddle", "marginal centre"])


@pytest.mark.parametrize("seed", range(8))
def test_a_random_linear_system_has_its_matrix_s_eigenvalues(seed):
    random = np.random.default_rng(seed)
    A, rest, names = random.normal(size=(4, 4)), random.uniform(-1, 1, 4), "wxyz"
    away = [f"({name} - ({x}))" for name, x in zip(names, rest, strict=True)]
    rates = [" + ".join(f"({a}) * {gap}" for a, gap in zip(row, away, strict=True)) for row in A]
    [only] = found("\n".join(f"{x}' = {rate}; {x}(0) = 0" for x, rate in zip(names, rates, strict=True))).equilibria
    assert (list(only.state.values()), only.eigenvalues) == (approx(rest), approx(np.sort(np.linalg.eigvals(A))))


def test_the_five_lagrange_points():
    result = equilibria(load("orbit"))
    assert places(result) == approx([-1.00505347016, 0.48787143723, 0.48787143723, 0.83702354452, 1.15559740259])
    assert [each.kind for each in result.equilibria] == ["saddle", "centre", "centre", "saddle", "saddle"]
    assert len(equilibria(load("orbit"), {"mu": 3e-6}).equilibria) == 5


def test_a_line_of_equilibria_is_told():
    result = found("S' = -S I; I' = S I - I/2; R' = I/2; S(0) = 1; I(0) = 0.1; R(0) = 0")
    assert "line or surface" in result.warnings[0]
    assert set(places(result, "I")) == {0}
    assert {each.kind for each in result.equilibria} == {"degenerate"}


def test_a_constraint_leaves_only_the_motions_that_it_allows():
    rod = "x'' = -T x; y'' = -T y - 4; x^2 + y^2 = 1; x(0) = 1; y(0) = 0; x'(0) = 0; y'(0) = 0"
    low, high = found(rod, x=(-2, 2), y=(-2, 2)).equilibria
    assert (low.state["y"], low.eigenvalues, high.eigenvalues) == (approx(-1), approx([-2j, 2j]), approx([-2, 2]))


def test_time_is_refused_unless_the_drive_is_off():
    with pytest.raises(Problem, match="depend on the time"):
        equilibria(load("driven"))
    assert kinds(equilibria(load("driven"), {"gamma": 0}))[1] == "stable spiral"
    with pytest.raises(Problem, match="depend on the time"):
        equilibria(load("driven"), {"gamma": 0}, vary={"gamma": (0, 1)})


def test_a_range_for_a_velocity_counts():
    assert found("x'' = -x; x(0) = 1; x'(0) = 0", **{"x'": (1, 2)}).equilibria == []


@pytest.mark.parametrize(
    ("rate", "expected"),
    [
        ("r + x - x^3", [("fold", -2 / 27**0.5), ("fold", 2 / 27**0.5)]),
        ("r - x^2", [("fold", 0)]),
        ("(r - 0.2) x - x^2", [("branch", 0.2)]),
        ("r x - x^3", [("branch", 0)]),
        ("r x + x^3 - x^5", [("fold", -0.25), ("fold", -0.25), ("branch", 0)]),
        ("0.25 - x^2 - r^2", [("fold", -0.5), ("fold", 0.5)]),
        ("0.001 + r x - x^3", [("fold", 3 * 0.0005 ** (2 / 3))]),
        ("(x - r)(x + 2r - 0.9)", [("branch", 0.3)]),
        ("r - x", []),
    ],
)
@pytest.mark.one_in(4)
def test_the_normal_forms(rate, expected):
    assert bifurcations(found(f"x' = {rate}; x(0) = 0; r = 0", {"r": (-1, 1)}, x=(-3, 3))) == expected


def test_a_branch_is_stable_on_one_side_of_its_fold():
    [branch] = found("x' = r - x^2; x(0) = 0; r = 0", {"r": (-1, 1)}, x=(-3, 3)).branches
    x = np.array(branch.state["x"])
    assert (branch.values, x.min(), x.max()) == (approx(x**2, abs=1e-9), approx(-1), approx(1))
    assert all(
        (each == "stable") == (own > 0) for each, own in zip(branch.stability, x, strict=True) if abs(own) > 1e-6
    )


def test_lorenz_has_a_pitchfork_and_two_hopf_points():
    result = equilibria(load("lorenz"), vary={"rho": (0, 40)})
    assert bifurcations(result) == [("branch", 1), ("hopf", 470 / 19), ("hopf", 470 / 19)]
    assert len(result.branches) == 2


@pytest.mark.parametrize("damping", [0, 0.2])
@pytest.mark.one_in(2)
def test_a_bead_on_a_hoop_leaves_the_bottom(damping):
    hoop = f"a'' = (w^2 cos(a) - 1) sin(a) - {damping} a'; a(0) = 0.1; a'(0) = 0; w = 0.5"
    assert bifurcations(found(hoop, {"w": (2, 0.5)}, a=(-4, 4))) == [("branch", 1)]


def test_a_saddle_whose_trace_changes_sign_has_no_hopf_point():
    assert found("x'' = x + r x'; x(0) = 1; x'(0) = 0; r = 0", {"r": (-1, 1)}, x=(-1, 1)).bifurcations == []


def test_a_start_that_follows_the_varied_parameter_is_varied_with_it():
    [branch] = found("x' = x(0) - x; x(0) = 2 r; r = 1", {"r": (0, 1)}, x=(-1, 3)).branches
    assert branch.state["x"] == approx(2 * np.array(branch.values))


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"within": {"q": (0, 1)}}, "not a state"),
        ({"within": {"x": (1, 1)}}, "different numbers"),
        ({"within": {"x": 1}}, "two numbers"),
        ({"vary": {"x": (0, 1)}}, "Vary a parameter"),
        ({"vary": {"rho": (0, 1), "beta": (1, 2)}}, "One value"),
    ],
)
def test_bad_ranges_are_refused(options, says):
    with pytest.raises(Problem, match=says):
        equilibria(load("lorenz"), **options)


def test_a_state_that_keeps_a_speed_is_not_at_rest():
    assert found("x'' = 0; y' = -y; x(0) = 0; x'(0) = 1; y(0) = 1").equilibria == []


def test_a_state_without_a_rate_follows_the_varied_parameter():
    result = found("x' = u - x^2; u' = 0; x(0) = 0; u(0) = r; r = 1", {"r": (-1, 1)}, x=(-2, 2))
    assert bifurcations(result) == [("fold", 0)]
    assert result.branches[0].state["u"] == approx(result.branches[0].values)


def test_a_branch_is_listed_once():
    assert len(found("x' = r x - x^2; x(0) = 1; r = 0", {"r": (-1, 1)}, x=(0, 2)).branches) == 2


@pytest.mark.parametrize(("rate", "roots"), [("-x exp(-x^2)", [0]), ("1 - tanh(x)", []), ("exp(-2x) - exp(-x)", [0])])
def test_a_rate_that_is_only_too_small_for_a_float_is_not_zero(rate, roots):
    assert places(found(f"x' = {rate}; x(0) = 1", x=(-30, 1000))) == roots


def test_an_equilibrium_beside_a_line_of_them_is_found():
    result = found("x' = y (x - 1.05); y' = y (y - 0.1); x(0) = 1; y(0) = 1", x=(-2, 2), y=(-2, 2))
    assert [each.state for each in result.equilibria if each.kind == "node"] == [approx({"x": 1.05, "y": 0.1})]


def test_a_pole_in_the_parameter_is_no_bifurcation():
    assert found("x' = (1 - x)/T; x(0) = 0; T = 1", {"T": (-1, 1)}, x=(0, 2)).bifurcations == []


def test_a_guessed_range_that_may_be_too_small_is_told():
    assert "wider" in found("x' = x/100 - 5; x(0) = 1").warnings[0]
    assert "leaves the searched range of x" in found("x' = 1 - r x; x(0) = 1; r = 1", {"r": (0, 5)}).warnings[0]


def test_the_ranges_hold_the_whole_run_however_far_it_goes():
    model = model_of("x' = x (1 - x/1e9); x(0) = 1e-3", rest="t_end = 60")
    assert places(equilibria(model)) == [0, approx(1e9)]


def test_a_run_that_flies_off_hides_nothing_near_its_start():
    result = equilibria(model_of("x' = x - 3 tanh(x); y' = x - y; x(0) = 4; y(0) = 0", rest="t_end = 100"))
    assert [each.stability for each in result.equilibria] == ["unstable", "stable", "unstable"]


def test_the_branches_are_sought_where_the_runs_go():
    [branch] = found("x' = r - x; x(0) = 1; r = 1", {"r": (0.5, 500)}).branches
    assert max(branch.state["x"]) == approx(500)


def test_a_threshold_far_smaller_than_the_range_is_found():
    result = found("x' = 1e6 x^4/(1 + x^4) - x; x(0) = 1", x=(0, 2e6))
    assert places(result) == approx([0, 0.01, 1e6])


def test_dry_friction_has_a_stretch_of_rests_and_the_run_s_is_among_them():
    result = equilibria(model_of("x'' = -x - 0.3 sign(x'); x(0) = 2; x'(0) = 0", rest="t_end = 30"))
    assert approx(-0.2) in places(result)
    assert 0.2 < max(map(abs, places(result))) <= 0.3
    assert "line or surface" in result.warnings[0]


@pytest.mark.parametrize(
    ("equations", "place", "stability"),
    [
        ("x' = 2.5 - floor(x)", 3, "stable"),
        ("x' = sign(x)", 0, "unstable"),
        ("x' = -sqrt(abs(x)) sign(x)", 0, "stable"),
        ("x'' = 0.5 - sign(x - 1) - x'; x'(0) = 0", 1, "stable"),
        ("x'' = -sign(x); x'(0) = 0", 0, "marginal"),
        ("x'' = -sign(x) + x'/10; x'(0) = 0", 0, "unstable"),
        ("x'' = -sign(x + x'); x'(0) = 0", 0, "stable"),
        ("x''' = -sign(x) - 3x'' - 2x'; x'(0) = 0; x''(0) = 0", 0, "unstable"),
        ("x' = 1 - x + if(x < 2, 3, 0) + y - x; y' = 1 - y + if(y < 1.8, 3, 0); y(0) = 0", 2, "stable"),
    ],
)
def test_a_rest_on_a_jump_has_the_stability_of_its_relay(equations, place, stability):
    result = equilibria(model_of(f"{equations}; x(0) = 0.5", rest="t_end = 1"), within={"x": (-5, 5)})
    assert [(each.state["x"], each.stability) for each in result.equilibria] == [(approx(place), stability)]


@pytest.mark.parametrize("place", [0, 1])
def test_a_relay_whose_switch_has_no_slope_is_not_called_marginal(place):
    rests = found(f"x' = -sign((x - {place})^3); x(0) = 2", x=(-3, 3)).equilibria
    assert [(each.state["x"], each.stability) for each in rests] == [(place, "stable")]


def test_a_relay_on_a_steep_curve_is_found_from_far_away():
    assert places(found("x' = -sign(x^5 - 2); x(0) = 2", x=(-100, 100))) == approx([2**0.2])


def test_two_stable_states_with_only_a_jump_between_them_are_explained():
    result = found("x' = 2 step(x - 1) - x; x(0) = 2")
    assert places(result) == [0, 2]
    assert "jump or a pole" in result.warnings[0]


def test_a_rest_that_an_event_has_brought_about_is_among_them():
    switch = {"name": "on", "when": "x < 0.5", "reset": "u = 3"}
    assert places(equilibria(model_of("x' = u - x; u' = 0; x(0) = 1; u(0) = 0", switch, rest="t_end = 50"))) == [0, 3]


def test_a_body_that_has_come_to_lie_on_a_barrier_is_at_an_equilibrium():
    floor = {"name": "floor", "when": "y < 0", "reset": "y' = -y'/2"}
    [rest] = equilibria(model_of("y'' = -9.8; y(0) = 1; y'(0) = 0", floor)).equilibria
    assert rest.state == {"y": 0, "y'": 0}


def test_a_reaction_keeps_its_totals():
    result = found("a' = c - a b; b' = c - a b; c' = a b - c; a(0) = 3; b(0) = 4; c(0) = 0", a=(0, 9))
    assert places(result, "c") == approx([2])
    assert result.equilibria[0].eigenvalues == approx([-4])
    assert "conserve a − b, a + c" in result.warnings[0]


def test_a_slow_leak_is_no_conserved_total():
    result = found("a' = b - a; b' = a - b - 1e-9 b; a(0) = 1; b(0) = 0")
    assert places(result, "a") == [0]
    assert result.equilibria[0].eigenvalues == approx([-2, -5e-10], rel=1e-6, abs=0)


def test_a_total_follows_the_varied_start():
    model = "S' = I - S I; I' = S I - I; S(0) = N - 0.01; I(0) = 0.01; N = 2"
    assert bifurcations(found(model, {"N": (0.5, 3)})) == [("branch", 1)]


def test_a_circle_of_equilibria_has_no_isolated_point():
    result = found("x' = x (1 - x^2 - y^2); y' = y (1 - x^2 - y^2); x(0) = 0.1; y(0) = 0.2")
    assert [each.state for each in result.equilibria if each.is_isolated] == [{"x": 0, "y": 0}]


@pytest.mark.parametrize("rate", ["x (r - 0.3)^2", "x (r^2 - 0.6 r + 0.09)", "r + 1 - x^3 + 3x^2 - 3x"])
def test_an_eigenvalue_that_only_touches_zero_makes_no_bifurcation(rate):
    assert found(f"x' = {rate}; x(0) = 0; r = 0", {"r": (-1, 1)}, x=(-3, 3)).bifurcations == []


def test_a_hopf_point_at_zero_is_at_zero():
    [hopf] = found("x'' = r (1 - x^2) x' - x; x(0) = 1; x'(0) = 0; r = 1", {"r": (-3, 3)}).bifurcations
    assert hopf.value == 0


def test_a_hopf_point_close_to_a_fold_is_told_from_it():
    model = model_of("x' = y; y' = r - 0.002 x + x^2 - x y; x(0) = 0; y(0) = 0; r = 0", rest="t_end = 0.1")
    result = equilibria(model, within={"x": (-2, 2)}, vary={"r": (-1, 1)})
    assert bifurcations(result) == [("hopf", 0), ("fold", 1e-6)]


def test_a_run_that_failed_is_said_to_be_left_out_of_the_ranges():
    found = equilibria(model_of("x' = 1 + x^2; x(0) = 0"))
    assert found.warnings[-1].endswith("So the ranges that were searched leave the run out.")
