"""The gallery's models against closed forms and published figures, and their captions against their runs."""

import math

import numpy as np
import pytest
from helpers import names, times
from pytest import approx
from scipy.special import ellipk

from odegui import Outcome, cycle, equilibria, load, simulate, sweep
from odegui.bundled import built_in_names
from odegui.measures.well import well_of
from odegui.scene.staging import Staging
from odegui.setup import pipeline
from odegui.setup.setup import Setup

G = 9.81


def preset_setup(model_name, preset_name):
    return Setup.of(load(model_name)).with_preset(preset_name)


def preset_run(model_name, preset_name):
    return pipeline.run(preset_setup(model_name, preset_name))


def pendulum_period(amplitude, length=1.0):
    """The closed form, by the complete elliptic integral of the first kind."""
    return 4 * math.sqrt(length / G) * ellipk(math.sin(amplitude / 2) ** 2)


@pytest.mark.parametrize(("preset", "degrees", "ratio"), [("Small swing", 10, 1.002), ("Almost upside down", 175, 2.9)])
def test_the_pendulums_period_is_an_elliptic_integral(preset, degrees, ratio):
    period = times(preset_run("pendulum", preset))[0]
    assert period == approx(pendulum_period(math.radians(degrees)))
    assert period / pendulum_period(0) - 1 == approx(ratio - 1, rel=0.05)


def test_the_small_angle_formula_fits_a_small_damped_swing():
    curves = simulate(load("pendulum"), {"theta": 0.001, "theta'": 0.002, "b": 0.5}).curves
    assert curves["theta"] == approx(curves["phi"], abs=1e-8)


def test_the_pendulum_goes_over_the_top_twice():
    assert round(preset_run("pendulum", "Over the top").end_state["theta"] / math.tau) == 2


@pytest.mark.parametrize(("way", "period"), [(1, 2.6), (-1, 1.1)])
def test_the_double_pendulums_normal_modes(way, period):
    """The closed form for equal masses and rods: ω² = (2 ∓ √2) g/L."""
    omega, t = math.sqrt((2 - way * math.sqrt(2)) * G), np.linspace(0, 5, 50)
    run = simulate(load("double"), {"theta1": 1e-4, "theta2": way * math.sqrt(2) * 1e-4}, t_end=5)
    assert run.sample(t)["theta1"] == approx(1e-4 * np.cos(omega * t), abs=1e-9)
    assert round(math.tau / omega, 1) == period


def test_the_twins_part_only_with_enough_energy():
    runs = simulate(load("double")), preset_run("double", "A thousand times closer")
    first, second = (run.plot_times[np.flatnonzero(run.curves["distance"] > 0.5)[0]] for run in runs)
    assert 2 < second - first < 8
    assert np.ptp(runs[0].curves["energy"]) < 1e-5
    assert preset_run("double", "Gentle swing").curves["distance"].max() < 0.004


@pytest.mark.parametrize(("preset", "period"), [("In step", 1), ("Period two", 2), ("Period four", 4)])
def test_the_driven_pendulums_period_doubles(preset, period):
    """The cascade of J. R. Taylor, Classical Mechanics, chapter 12."""
    run = preset_run("driven", preset)
    section = run.sample(run.event_times[-9:])["phi"]
    assert next(n for n in range(1, 9) if np.abs(section[n:] - section[:-n]).max() < 1e-3) == period


@pytest.mark.parametrize("values", [{}, {"gamma": 1.105, "Q": 2}])
def test_the_chaotic_sections_do_not_repeat(values):
    run = simulate(load("driven"), values, t_end=200)
    section = run.sample(run.event_times[-60:])["phi"]
    assert min(np.abs(section[n:] - section[:-n]).max() for n in range(1, 30)) > 0.01
    assert np.abs(section).max() <= math.pi


@pytest.mark.parametrize("v", [0.05, 0.2, 1.2])
def test_the_block_sticks_and_slips_for_the_times_of_the_closed_form(v):
    """A slip is an arc of harmonic motion about the stretch at which the spring balances sliding friction."""
    omega, excess = math.sqrt(12), (0.6 - 0.3) * G / 12
    run = simulate(load("stickslip"), {"v": v}, t_end=22)
    slip, stick, next_slip = times(run)[:3]
    assert names(run)[:3] == ["slip", "stick", "slip"]
    assert slip == approx(0.6 * G / 12 / v, abs=0.02)
    assert stick - slip == approx((math.pi + 2 * math.atan(v / (omega * excess))) / omega, rel=0.005)
    assert next_slip - stick == approx(2 * excess / v, rel=0.02)


@pytest.mark.parametrize("lifted", [1, 2, 3, 4])
def test_as_many_balls_leave_the_cradle_as_arrive(lifted):
    period = pendulum_period(0.6, 0.9)
    run = simulate(load("cradle"), {"n": lifted}, t_end=period / 2)
    assert times(run) == approx([period / 4] * lifted * (5 - lifted))
    angles = [run.end_state[f"theta{ball}"] for ball in range(1, 6)]
    assert angles == approx([0] * (5 - lifted) + [0.6] * lifted, abs=1e-7)


@pytest.mark.parametrize(("lifted", "lift", "length"), [(1, 0.6, 0.9), (2, 0.6, 0.9), (1, 0.9, 0.9), (3, 0.3, 0.5)])
def test_balls_at_rest_do_not_meet_by_their_rounding_errors(lifted, lift, length):
    period = pendulum_period(lift, length)
    run = simulate(load("cradle"), {"n": lifted, "alpha": lift, "L": length}, t_end=5 * period)
    assert times(run) == approx(np.repeat(period / 4 + period / 2 * np.arange(10), lifted * (5 - lifted)))


def test_the_cradles_middle_ball_moves_only_with_losses():
    assert np.abs(preset_run("cradle", "From both ends").curves["theta3"]).max() < 1e-7
    assert np.abs(preset_run("cradle", "Real steel").curves["theta3"]).max() > 0.05


@pytest.mark.parametrize("values", [{}, {"mu": 0.3}, {"e": 0}, {"y": 0}, {"k": 2 / 3}, {"theta'": -28, "mu": 0.1}])
def test_the_ball_rolls_at_the_speed_that_its_angular_momentum_gives(values):
    """Friction has no moment about the ground, so v = (v₀ + k R ω₀)/(1 + k): 5/7 v₀ for a solid ball."""
    k, spin = values.get("k", 0.4), values.get("theta'", 0)
    run = simulate(load("rolling"), values, t_end=6)
    speed = (2.1 + k * 0.4 * spin) / (1 + k)
    assert run.outcome is Outcome.FINISHED
    assert [run.curves[name][-1] for name in ("x'", "rim", "y")] == approx([speed, speed, 0], abs=1e-8)


def test_the_rolling_ball_bounces_skids_and_comes_back():
    assert names(simulate(load("rolling"))) == ["bounce"] * 6 + ["rolls"]
    assert times(preset_run("rolling", "Bowling")) == approx([1], abs=0.005)
    assert preset_run("rolling", "Backspin").end_state["x"] < 0


@pytest.mark.parametrize(("x", "speed"), [(1.6, math.tau), (1, math.tau), (3, 2.5), (1.6, -5)])
def test_keplers_third_law(x, speed):
    a = 1 / (2 / x - (speed / math.tau) ** 2)  # vis-viva
    run = simulate(load("kepler"), {"x": x, "y'": speed})
    assert (run.outcome, run.t_end) == (Outcome.EVENT, approx(a**1.5))
    assert run.curves["areal"] == approx(x * speed / 2)


def test_the_planet_escapes_with_no_energy():
    assert preset_run("kepler", "Escape").curves["energy"] == approx(0, abs=1e-6)


def test_eulers_orbit_grows_and_the_symplectic_one_does_not():
    setup = preset_setup("kepler", "Euler's method")
    euler, symplectic = (np.diff(times(pipeline.run(each))) for each in (setup, setup.with_solver("SymplecticEuler")))
    assert np.diff(euler).min() > 0.3
    assert np.ptp(symplectic) < 0.01


def test_van_der_pols_limit_cycle():
    """The period for μ = 1 is that of P. Amore, arXiv:2111.12198."""
    for run in (simulate(load("vanderpol")), preset_run("vanderpol", "From outside")):
        assert np.diff(times(run))[-1] == approx(6.663286859323130)
        assert run.events[-1].before["x"] == approx(2.00861986)


def test_the_stiff_van_der_pol_has_dorodnitsyns_period():
    run = preset_run("vanderpol", "Stiff")
    assert np.diff(times(run)) == approx([(3 - 2 * math.log(2)) * 1000 + 7.0143 / 1000 ** (1 / 3)], rel=1e-4)
    assert 700 < run.steps < 1400


def test_lorenzs_shortest_cycle_closes_and_is_unstable():
    """The orbit AB of D. Viswanath, 2003."""
    run = preset_run("lorenz", "A hidden cycle")
    laps = run.sample(1.5586522107162 * np.arange(20))
    misses = np.hypot(laps["x"] + 13.763610682134, laps["z"] - 27)
    assert misses[1] < 1e-6
    assert 10 <= np.flatnonzero(misses > 1)[0] <= 16


def test_lorenzs_steady_convection():
    """The closed form: x = y = ±√(β(ρ − 1)), z = ρ − 1."""
    end = simulate(load("lorenz"), {"rho": 14}, t_end=60).end_state
    assert (end["x"], end["y"], end["z"]) == approx((-math.sqrt(8 / 3 * 13), -math.sqrt(8 / 3 * 13), 13))


def test_the_free_pole_falls_at_the_rate_of_the_closed_form():
    """Near upright, θ = θ₀ cosh(λt), with λ² = (M + m) g/(M L)."""
    setup = preset_setup("cartpole", "No control")
    early = pipeline.run(setup.with_values({"theta": 1e-5})).sample([1])
    assert early["theta"] == approx(1e-5 * math.cosh(math.sqrt(1.2 * G)))
    run = pipeline.run(setup)
    assert (names(run), run.t_end < 2) == (["fallen"], True)
    assert np.ptp(run.curves["energy"]) < 1e-7


def test_feedback_balances_the_pole():
    end = simulate(load("cartpole")).end_state
    assert (end["x"], end["theta"]) == approx((0, 0), abs=0.02)
    end = preset_run("cartpole", "Angle only").end_state
    assert abs(end["theta"]) < 1e-3
    assert end["x'"] > 0.5
    assert names(preset_run("cartpole", "Too little damping"))[-1] == "fallen"


def test_a_ball_thrown_straight_up_in_air_reaches_the_known_height_and_the_other_the_known_range():
    up = simulate(load("drag"), {"angle": 90})
    assert up.curves["y"].max() == approx(22**2 / (2 * 9.81) * math.log(1 + (30 / 22) ** 2), rel=1e-5)
    run = simulate(load("drag"))
    assert names(run) == ["lands in air", "lands in vacuum"]
    assert (run.outcome, run.end_state["X"]) == (Outcome.ZENO, approx(30**2 / 9.81))


def test_the_best_angle_in_air_is_below_45_degrees():
    reaches = [simulate(load("drag"), {"angle": angle}).end_state["x"] for angle in (30, 38, 45)]
    assert max(reaches) == reaches[1]


@pytest.mark.parametrize(("push", "g"), [(0.1, 9.81), (2, 9.81), (0.5, 3)])
def test_the_block_leaves_the_dome_at_the_known_height(push, g):
    run = simulate(load("dome"), {"x'": push, "g": g}, t_end=8)
    assert run.sample([run.contacts[0][0][1]])["y"] == approx(1 + push**2 / (3 * g))


def test_the_ball_leaves_the_table_when_that_falls_faster_than_gravity():
    assert simulate(load("shaker")).contacts[0][0][1] == approx(math.acos(-1 / 1.6) / (math.tau * 0.7))
    assert preset_run("shaker", "Gentle").contacts == {0: [(approx(0, abs=1e-6), 6)]}


def test_the_tension_is_known_all_along_a_swing_from_the_level():
    curves = simulate(load("tension"), {"m": 2}).curves
    assert curves["T"] == approx(-3 * 2 * 9.81 * curves["y"] / 1.5, abs=1e-5)
    assert preset_run("tension", "Over the top").curves["T"].min() < 0


@pytest.mark.parametrize(("count", "mode"), [(3, 1), (20, 3), (100, 1)])
def test_a_normal_mode_of_the_chain_has_the_known_frequency(count, mode):
    run = simulate(load("chain"), {"N": count, "mode": mode})
    frequency = (count + 1) * math.sin(mode * math.pi / (2 * count + 2))
    assert run.end_state["y[1]"] == approx(run.bound.start[0] * math.cos(8 * frequency), abs=1e-8)


def test_the_resonance_curve_is_the_textbook_one():
    omega = np.array([1, 3.2, 4, 7])
    amplitudes = sweep(load("resonance"), "omega", omega, "amplitude:x", skip=35)
    assert amplitudes == approx(1.6 / np.hypot(16 - omega**2, 0.8 * omega), rel=1e-5)
    assert amplitudes[2] == approx(5 * 0.1, rel=1e-5)


def test_the_bead_climbs_the_hoop_past_the_critical_rate():
    found = equilibria(load("hoop"), vary={"Omega": (0, 10)})
    side = math.acos(G / (0.5 * 36))
    assert [each.state["theta"] for each in found.equilibria] == approx([-side, 0, side])
    assert [(each.kind, each.value) for each in found.bifurcations] == [("branch", approx(math.sqrt(G / 0.5)))]
    assert len(equilibria(load("hoop"), preset="Too slow").equilibria) == 1


def test_hunting_the_lynxes_raises_only_the_mean_of_the_hares():
    model = load("predators")
    assert sweep(model, "d", [0.5, 1], "mean:x", t_end=2000) == approx([50, 100], rel=0.01)
    assert sweep(model, "d", [0.5, 1], "mean:y", t_end=2000) == approx([20, 20], rel=0.01)


def test_plenty_breaks_the_balance_of_hares_and_lynxes():
    found = equilibria(load("predators"), preset="The paradox of plenty", vary={"c": (0.0015, 0.012)})
    assert [(each.kind, each.value) for each in found.bifurcations] == [
        ("hopf", approx(1 / 300)),
        ("branch", approx(0.01)),
    ]


def test_a_craft_near_the_fourth_lagrange_point_stays_near():
    curves = preset_run("orbit", "Lagrange points").curves
    assert np.hypot(curves["x"] - 0.5, curves["y"] - math.sqrt(3) / 2).max() < 0.4


def test_the_double_pendulum_cannot_flip_without_the_energy():
    flips = sweep(load("double"), "theta1", [1, 3], "time:flip", values={"theta2": 0})
    assert flips[0] is None
    assert flips[1] > 0


def test_the_driven_pendulum_s_exponent_tells_order_from_chaos():
    order, chaos = sweep(load("driven"), "gamma", [1.04, 1.2], "lyapunov", preset="Where is it chaotic?", skip=40)
    assert order < 0 < chaos


def test_the_spokes_of_the_planet_are_half_a_year_apart():
    run = preset_run("kepler", "Equal slices")
    assert run.t_end / (run.model.scenes[0].poses - 1) == approx(0.5)


def test_the_planets_arrow_is_the_suns_pull_on_earth():
    run = preset_run("kepler", "Earth")
    pull = Staging(run.model.scenes[0], run).vectors.at(0)[1]
    assert -pull.across == approx(6.674e-11 * 1.989e30 * 5.972e24 / 1.496e11**2, rel=1e-3)


def test_the_bead_rests_where_three_forces_balance():
    run = preset_run("hoop", "What holds it up?")
    vectors = Staging(run.model.scenes[1], run).vectors.at(run.t_end)
    forces = [(each.across, each.up) for each in vectors if math.hypot(each.across, each.up) > 0.1]
    assert len(forces) == 3
    assert np.sum(forces, axis=0) == approx([0, 0], abs=0.1)


GALLERY = [name for name in built_in_names() if name not in ("baton", "ball", "orbit", "arm")]


@pytest.mark.parametrize("name", GALLERY)
def test_a_gallery_model_is_simple_at_first_sight(name):
    file = load(name).file
    assert len(file.graphs) <= 2
    assert all(graph.title for graph in file.graphs if len(graph.show) > 1)
    assert all(scene.handles[0].caption for scene in file.scenes)
    assert {it.unit for scene in file.scenes for it in scene.vectors if it.kind == "force"} <= {"N", "mN"}
    assert [preset.name for preset in file.presets if preset.sliders is None or len(preset.sliders) > 2] == []


def test_the_top_goes_round_steadily_at_the_slower_root():
    """The condition for steady precession, as in Goldstein's chapter 5."""
    across, about, lean, spin = 0.0725, 0.02, math.radians(25), 55
    rate = min(np.roots([(across - about) * math.cos(lean), -about * spin, G * 0.25]))
    run = simulate(load("top"), {"phi'": rate})
    assert run.curves["theta"] == approx(lean, abs=1e-7)
    assert np.ptp(preset_run("top", "No nodding").curves["theta"]) < math.radians(0.01)


def test_a_faster_top_goes_round_more_slowly_and_a_push_backward_makes_loops():
    turns = [simulate(load("top"), {"spin": spin}).end_state["phi"] for spin in (55, 90)]
    assert turns[1] < turns[0]
    loops = preset_run("top", "Loops")
    assert not loops.events
    assert loops.curves["phi'"].min() < 0 < loops.curves["phi'"].max()


@pytest.mark.parametrize("nudge", [0.2, 0.02, 1e-4])
def test_the_racket_flips_at_the_period_of_a_free_rigid_body(nudge):
    """Landau and Lifshitz, Mechanics, section 37, with the axes in falling order of inertia."""
    (third, second, first), spin = (1, 4, 5), 3
    twice_energy, squared = third * nudge**2 + second * spin**2, (third * nudge) ** 2 + (second * spin) ** 2
    wide, narrow = (
        (third - second) * (squared - twice_energy * first),
        (second - first) * (twice_energy * third - squared),
    )
    half_period = 2 * ellipk(narrow / wide) * math.sqrt(first * second * third / wide)
    flips = times(simulate(load("racket"), {"nudge": nudge}, t_end=25))
    assert flips[1] - flips[0] == approx(half_period, rel=1e-3 if nudge < 1e-3 else 1e-6)


@pytest.mark.parametrize(("preset", "axis"), [("About the handle", 1), ("Flat, like a plate", 3)])
def test_the_racket_is_steady_about_its_other_axes(preset, axis):
    run = preset_run("racket", preset)
    assert (run.curves[f"w[{axis}]"], names(run)) == (approx(3, rel=1e-3), [])


@pytest.mark.parametrize(("q", "m"), [(1, 1), (-1, 1), (2, 0.5)])
def test_the_charge_drifts_across_both_fields_whatever_it_is(q, m):
    lap = math.tau * m / abs(2 * q)
    end = simulate(load("charge"), {"q": q, "m": m}, t_end=3 * lap).end_state
    assert [end[f"r[{n}]"] for n in (1, 2, 3)] == approx([0.2 * 3 * lap, 0, 0.2 * 3 * lap], abs=1e-6)


def test_the_charge_goes_straight_at_the_speed_e_over_b():
    assert preset_run("charge", "Straight through").curves["r[2]"] == approx(0, abs=1e-9)


def test_the_figure_of_eight_closes_and_bears_a_small_change():
    run = simulate(load("eight"), t_end=6.32591398)
    assert list(run.end_state.values()) == approx(run.bound.start, abs=1e-6)
    closest = [preset_run("eight", name).curves["gap"].min() for name in ("A little heavier", "Much heavier")]
    assert closest[0] > run.curves["gap"].min() / 2 > closest[1]


@pytest.mark.parametrize("aim", [-0.39, 0.05, 0.2])
def test_equal_pucks_part_at_a_right_angle(aim):
    end = simulate(load("pucks"), {"aim": aim}).end_state
    assert end["r1[1]'"] * end["r2[1]'"] + end["r1[2]'"] * end["r2[2]'"] == approx(0, abs=1e-9)
    assert math.hypot(end["r1[1]'"], end["r1[2]'"]) == approx(abs(aim) / 0.4)


def test_the_pucks_keep_their_momentum_when_they_lose_energy():
    curves = preset_run("pucks", "Less bounce").curves
    assert (curves["p[1]"], curves["p[2]"]) == (approx(1), approx(0, abs=1e-12))
    assert curves["energy"][-1] == approx(0.5 - (1 - 0.3**2) * 0.75 / 4)


def test_the_logistic_maps_period_doubles_where_may_says():
    model, second = load("logistic"), 1 + math.sqrt(6)
    rates = [2.99, 3.01, second - 0.003, second + 0.003, 3.56, 3.835]
    assert sweep(model, "r", rates, "period:x", t_end=20_000) == [1, 2, 2, 4, 8, 3]
    flips = [each.value for each in equilibria(model, vary={"r": (2, 4)}).bifurcations if each.kind == "flip"]
    assert flips == approx([3])
    assert sweep(model, "r", [1, 3, 4], "lyapunov") == [0, 0, approx(math.log(2), rel=0.01)]


def test_the_stars_orbit_is_regular_with_little_energy_and_chaotic_with_much():
    regular, chaotic = sweep(load("henon"), "E", [1 / 12, 0.1666], "lyapunov", values={"y": -0.1}, t_end=3000)
    assert abs(regular) < 0.003
    assert chaotic == approx(0.12, rel=0.3)  # Benettin, Galgani and Strelcyn (1976)
    assert preset_run("henon", "Order").curves["H"] == approx(1 / 12, rel=1e-5)


def test_the_blood_count_loses_its_rest_at_the_known_delay():
    critical = math.acos(-1 / 4) / math.sqrt(0.15)
    late = {"measure": "amplitude:x", "values": {"x": 1.001}, "t_end": 3000, "skip": 2900}
    below, above = sweep(load("blood"), "tau", [0.99 * critical, 1.01 * critical], **late)
    assert below < 2e-4
    assert above > 5e-3


@pytest.mark.slow
def test_the_grain_is_found_with_boltzmanns_density():
    places = np.linspace(-3, 3, 2001)
    density = np.exp(-((places**2 - 1) ** 2 - 0.4 * places) / 0.6)
    runs = (simulate(load("brownian"), {"T": 0.6, "tilt": -0.4}, t_end=500, seed=seed) for seed in range(8))
    x = np.concatenate([run.sample(np.linspace(10, 500, 5000))["x"] for run in runs])
    assert np.mean(x**2) == approx(np.average(places**2, weights=density), rel=0.02)
    assert np.mean(x > 0) == approx(np.average(places > 0, weights=density), abs=0.04)


def test_the_pumped_swing_grows_at_the_known_rate():
    own, values = math.sqrt(G / 2.5), {"a": 0.02, "b": 0.01, "theta": 1e-4}
    rest = cycle(load("swing"), values, period=math.pi / own)
    assert math.log(max(map(abs, rest.multipliers))) / rest.period == approx(3 * 0.02 * own / 4 - 0.01 / 2, rel=2e-3)


def test_the_planet_turns_at_the_ends_of_its_ellipse():
    run = preset_run("kepler", "Effective potential")
    (x, speed), gravity = (run.bound.values[name] for name in ("x", "y'")), 4 * math.pi**2
    axis = 1 / (2 / x - speed**2 / gravity)
    assert well_of(run, "effective", "r", None).turning_points == approx(sorted([x, 2 * axis - x]), rel=1e-6)
