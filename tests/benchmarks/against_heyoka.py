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
from odegui.lab import pipeline
from odegui.lab.loading import from_text
from odegui.lab.setup import Setup
from odegui.solve.many import solve_many
from odegui.solve.native.layout import Keep

ORBIT = resource("models", "orbit.toml").read_text(encoding="utf-8")
BARE_ORBIT = tomlkit.dumps({key: tomllib.loads(ORBIT)[key] for key in ("equations", "t_end", "parameters", "events")})
"""Only what heyoka is given too: no labels, scenes, lesson or translations."""
PERIOD = 6.19216933131963970674
"""Of the orbit, from Shampine and Gordon, Computer Solution of Ordinary Differential Equations."""
DRIVES, T_END = np.linspace(0.9, 1.5, 400).tolist(), 400
SNAPSHOT_TIMES = np.arange(10.0, T_END + 1, 2)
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


def our_diagram():
    setup = Setup.of(odegui.load("driven")).with_t_end(T_END)
    tasks = [pipeline.pose(setup.with_values({"gamma": gamma}))[1] for gamma in DRIVES]
    return np.array([run.firings.before for run in solve_many(tasks, Keep.EVENTS, lambda: None)])


def their_pendulum(tolerance):
    theta, spin = heyoka.make_vars("theta", "spin")
    own, drive = 1.5 * math.pi, heyoka.par[0] * heyoka.cos(math.pi * heyoka.time)
    rates = [(theta, spin), (spin, own**2 * (drive - heyoka.sin(theta)) - own / 4 * spin)]
    return heyoka.taylor_adaptive(rates, [0.0, 0.0], tol=tolerance)


def their_diagram(integrator):
    snapshots = []
    for gamma in DRIVES:
        integrator.time, integrator.state[:], integrator.pars[0] = 0.0, [-math.pi / 2, 0], gamma
        snapshots.append(integrator.propagate_grid(np.append(0.0, SNAPSHOT_TIMES))[-1][1:])
    return np.array(snapshots)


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

    integrator, exact = their_pendulum(1e-6), their_diagram(their_pendulum(1e-15))
    seconds, diagrams = in_turns(our_diagram, lambda: their_diagram(integrator), time.process_time, rounds=5)
    # Most of these runs are chaotic, so only an early snapshot can be compared.
    errors = [np.median(np.abs(diagram - exact)[:, 0].max(axis=1)) for diagram in diagrams]
    show(f"{len(DRIVES)} runs of driven, in CPU time; the median error of the state at t = 10", seconds, errors)
    seconds, _ = in_turns(our_diagram, lambda: their_diagram(integrator), time.perf_counter, rounds=3)
    print(f"  by the clock, on every core: {seconds[0] * 1e3:.0f} ms, a ratio of {seconds[0] / seconds[1]:.2f}")


if __name__ == "__main__":
    main()
