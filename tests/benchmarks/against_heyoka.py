"""Time odegui against heyoka, a Taylor integrator that compiles its equations with LLVM.

heyoka is no dependency: pip install --only-binary heyoka heyoka. Then: python tests/benchmarks/against_heyoka.py
Both sides get the same nominal tolerance, at which heyoka is the more accurate, so the errors stand beside the times.
"""

import math
import statistics
import time
import tomllib
from functools import partial
from itertools import count

import heyoka
import numpy as np
import tomlkit

import odegui
from odegui.bundled import resource
from odegui.loading import from_text

ORBIT = resource("models", "orbit.toml").read_text(encoding="utf-8")
BARE_ORBIT = tomlkit.dumps({key: tomllib.loads(ORBIT)[key] for key in ("equations", "t_end", "parameters", "events")})
"""Only what heyoka is given too: no labels, scenes, lesson or translations."""
PERIOD = 6.19216933131963970674
"""Of the orbit, from Shampine and Gordon, Computer Solution of Ordinary Differential Equations."""
DRIVES, T_END = np.linspace(0.9, 1.5, 400).tolist(), 400
SNAPSHOT_TIMES = np.arange(10.0, T_END + 1, 2)
PENDULUMS = """lagrangian = "a'^2 + b'^2/2 + a' b' cos(a - b) + g (2 cos(a) + cos(b))"
equations = "a(0) = 2; a'(0) = 0; b(0) = 2.6; b'(0) = 0; g = 9.81"
t_end = 8"""
ANGLES = np.linspace(0.5, 3, 1000).tolist()
_edits = count(1)


def new_factor():
    """It changes the equations, so that nothing that was compiled can be used again, but not their solution."""
    return 2 + next(_edits) * 2.0**-51


def our_orbit(file):
    text = file.replace("x'' = 2y'", f"x'' = {new_factor()!r} y'")
    assert text != file
    return odegui.simulate(from_text(text, "orbit.toml")).t_end


def their_orbit(mu=1 / 82.45):
    x, y, vx, vy = heyoka.make_vars("x", "y", "vx", "vy")
    earth = (1 - mu) / ((x + mu) ** 2 + y**2) ** 1.5
    moon = mu / ((x - 1 + mu) ** 2 + y**2) ** 1.5
    ax = new_factor() * vy + x - earth * (x + mu) - moon * (x - 1 + mu)
    receding, way = (x - 1.2) * vx + y * vy, heyoka.event_direction
    integrator = heyoka.taylor_adaptive(
        [(x, vx), (y, vy), (vx, ax), (vy, -2 * vx + y - (earth + moon) * y)],
        [1.2, 0, 0, -1.0493575098303199],
        tol=1e-9,
        t_events=[heyoka.t_event(receding, direction=way.positive, callback=lambda run, _: run.time < 1)],
        nt_events=[heyoka.nt_event(receding, lambda *_: None, direction=way.negative)],
    )
    integrator.propagate_until(7.0, c_output=True)
    return integrator.time


def our_diagram(model):
    return np.array(odegui.sweep(model, "gamma", DRIVES, "at:snapshot:theta", t_end=T_END))


def their_pendulum(tolerance):
    theta, spin = heyoka.make_vars("theta", "spin")
    own, drive = 1.5 * math.pi, heyoka.par[0] * heyoka.cos(math.pi * heyoka.time)
    rates = [(theta, spin), (spin, own**2 * (drive - heyoka.sin(theta)) - own / 4 * spin)]
    return heyoka.taylor_adaptive(rates, [0.0, 0.0], tol=tolerance)


def their_diagram(integrator):
    snapshots = []
    for gamma in DRIVES:
        integrator.time, integrator.state[:], integrator.pars[0] = 0.0, [-math.pi / 2, 0], gamma
        snapshots.append(integrator.propagate_grid(np.append(0.0, SNAPSHOT_TIMES))[-1][1:, 0])
    return np.array(snapshots)


def double_pendulum(g=9.81):
    a, b, p, q = heyoka.make_vars("a", "b", "p", "q")
    s, c = heyoka.sin(a - b), heyoka.cos(a - b)
    upper, lower = -s * q**2 - 2 * g * heyoka.sin(a), s * p**2 - g * heyoka.sin(b)
    return [(a, p), (b, q), (p, (upper - c * lower) / (2 - c**2)), (q, (2 * lower - c * upper) / (2 - c**2))]


def their_ends(integrator):
    ends = []
    for angle in ANGLES:
        integrator.time, integrator.state[:] = 0.0, [angle, 2.6, 0, 0]
        integrator.propagate_until(8.0)
        ends.append(integrator.state[0])
    return np.array(ends)


def their_ends_in_lanes(integrator):
    ends = []
    for angles in np.reshape(ANGLES, (-1, integrator.batch_size)):
        integrator.set_time(0.0)
        integrator.state[:] = np.array([[0], [2.6], [0], [0]])
        integrator.state[0] = angles
        integrator.propagate_until(8.0)
        ends += integrator.state[0].tolist()
    return np.array(ends)


def pendulums():
    model, start = odegui.loads(PENDULUMS), [0.0] * 4
    single = partial(their_ends, heyoka.taylor_adaptive(double_pendulum(), start, tol=1e-9))
    exact = their_ends(heyoka.taylor_adaptive(double_pendulum(), start, tol=1e-15))
    lanes = heyoka.taylor_adaptive_batch(double_pendulum(), np.zeros((4, 4)), tol=1e-9)
    final, largest = (partial(odegui.sweep, model, "a", ANGLES, measure) for measure in ("final:a", "max:a"))
    for title, theirs in (("one at a time", single), ("four in each instruction", partial(their_ends_in_lanes, lanes))):
        seconds, ends = in_turns(final, theirs, time.process_time, rounds=7)
        errors = [np.median(np.abs(each - exact)) for each in ends]
        show(f"{len(ANGLES)} double pendulums in CPU time, heyoka {title}; the median error at t = 8", seconds, errors)
    seconds, _ = in_turns(largest, final, time.process_time, rounds=7)
    print(f"Their largest angle against their final one: {seconds[0] * 1e3:.0f} ms, {seconds[0] / seconds[1]:.2f}")


def in_turns(ours, theirs, clock, rounds):
    """For each side, the median seconds and the last answer."""
    seconds, answers = ([], []), [None, None]
    for _ in range(rounds):
        for side, job in enumerate((ours, theirs)):
            began = clock()
            answers[side] = job()
            seconds[side].append(clock() - began)
    return [statistics.median(each) for each in seconds], answers


def show(title, seconds, errors):
    print(title)
    for name, taken, error in zip(("odegui", "heyoka"), seconds, errors, strict=True):
        print(f"  {name} {taken * 1e3:8.1f} ms   error {error:.1e}")
    print(f"  ratio  {seconds[0] / seconds[1]:8.2f}")


def main():
    heyoka.llvm_state.set_diskcache_enabled(False)
    for title, file in (("changed equations", BARE_ORBIT), ("its whole changed file", ORBIT)):
        seconds, periods = in_turns(partial(our_orbit, file), their_orbit, time.perf_counter, rounds=11)
        show(f"From {title} to the orbit's run; the error of its period", seconds, np.abs(np.subtract(periods, PERIOD)))

    pendulums()
    ours = partial(our_diagram, odegui.load("driven"))
    integrator, exact = their_pendulum(1e-6), their_diagram(their_pendulum(1e-15))
    seconds, diagrams = in_turns(ours, lambda: their_diagram(integrator), time.process_time, rounds=5)
    # Most of these runs are chaotic, so only an early snapshot can be compared.
    errors = [np.median(np.abs(diagram - exact)[:, 0]) for diagram in diagrams]
    show(f"{len(DRIVES)} runs of driven, in CPU time; the median error of the angle at t = 10", seconds, errors)
    seconds, _ = in_turns(ours, lambda: their_diagram(integrator), time.perf_counter, rounds=3)
    print(f"  by the clock, on every core: {seconds[0] * 1e3:.0f} ms, a ratio of {seconds[0] / seconds[1]:.2f}")


if __name__ == "__main__":
    main()
