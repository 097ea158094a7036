"""Time odegui.simulate against the solve_ivp script that a user would write, side by side.

Run it with the project's Python: python tests/benchmarks/solve_speed.py
Both sides use DOP853, rtol 1e-9, atol 1e-12, the same events and dense output.
"""

import gc
import math
import statistics
import time
import tracemalloc
from functools import partial

import numpy as np
from scipy.integrate import solve_ivp

import odegui
from odegui.linear.comparison import compare
from odegui.loading import from_text
from odegui.measures.kinds import Measure
from odegui.model.camera import Camera
from odegui.progress import unwatched
from odegui.setup import pipeline
from odegui.setup.setup import Setup
from odegui.tools.sweep.fan import FAN, FanQuestion
from odegui.tools.sweep.measuring import Probing
from odegui.tools.sweep.options import SweepOptions

OPTIONS = {"method": "DOP853", "rtol": 1e-9, "atol": 1e-12, "dense_output": True}


def baton_script(m1=0.1, m2=0.1, L=1.0, g=9.81):
    def rates(t, q):
        _, vx, _, vy, theta, spin = q
        s, c = math.sin(theta), math.cos(theta)
        mass = [[m1 + m2, 0, -m2 * L * s], [0, m1 + m2, m2 * L * c], [-L * s, L * c, L * L]]
        force = [m2 * L * spin**2 * c, m2 * L * spin**2 * s - (m1 + m2) * g, -g * L * c]
        ax, ay, twist = np.linalg.solve(mass, force)
        return [vx, ax, vy, ay, spin, twist]

    return solve_ivp(rates, (0, 4), [0, 4, L, 20, -math.pi / 2, 2], **OPTIONS).y[0, -1]


def ball_script(g=9.8, e=0.9):
    def floor(t, q):
        return q[0]

    floor.terminal, floor.direction = True, -1
    t, state, flights = 0.0, [0, 20], []
    for _ in range(10):
        flights.append(solve_ivp(lambda t, q: [q[1], -g], (t, 30), state, events=floor, **OPTIONS))
        t, state = flights[-1].t[-1], [0, -e * flights[-1].y[1, -1]]
    return t


def orbit_script(mu=1 / 82.45):
    def rates(t, q):
        x, y, vx, vy = q
        earth = (1 - mu) / math.hypot(x + mu, y) ** 3
        moon = mu / math.hypot(x - 1 + mu, y) ** 3
        return [vx, vy, 2 * vy + x - earth * (x + mu) - moon * (x - 1 + mu), -2 * vx + y - (earth + moon) * y]

    def farthest(t, q):
        return 2 * ((q[0] - 1.2) * q[2] + q[1] * q[3])

    def back(t, q):
        return farthest(t, q) if t else 1.0  # or SciPy would stop at the zero at the start

    back.terminal, back.direction, farthest.direction = True, 1, -1
    return solve_ivp(rates, (0, 7), [1.2, 0, 0, -1.0493575098303199], events=[back, farthest], **OPTIONS).t[-1]


def medians(*jobs, rounds, clock=time.perf_counter):
    """Seconds for each job. They take turns, so that all meet the same load."""
    seconds = [[] for _ in jobs]
    for _ in range(rounds):
        for job, taken in zip(jobs, seconds, strict=True):
            gc.collect()
            begin = clock()
            job()
            taken.append(clock() - begin)
    return [statistics.median(taken) for taken in seconds]


def peak_bytes(job):
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def against_scipy():
    print("model   odegui ms  solve_ivp ms  ratio")
    ratios = []
    for name, script in (("baton", baton_script), ("ball", ball_script), ("orbit", orbit_script)):
        model = odegui.load(name)
        run = odegui.simulate(model)
        answer = run.end_state["x"] if name == "baton" else run.t_end
        if not math.isclose(answer, script(), rel_tol=1e-7):
            raise SystemExit(f"{name}: the two sides disagree")
        ours, theirs = medians(lambda model=model: odegui.simulate(model), script, rounds=41)
        ratios.append(ours / theirs)
        print(f"{name:6}  {ours * 1e3:9.2f}  {theirs * 1e3:12.1f}  {ratios[-1]:5.3f}")
    print(f"geometric mean of the ratios: {statistics.geometric_mean(ratios):.3f}")


def with_hard_instants():
    """In CPU time. Each of these has instants that the kernel leaves to Python."""
    names = "cradle", "stickslip", "rolling", "drag", "dome", "shaker", "pid"
    jobs = [partial(odegui.simulate, odegui.load(name)) for name in names]
    *ours, theirs = medians(*jobs, orbit_script, rounds=21, clock=time.process_time)
    print(", ".join(f"{name} {seconds * 1e3:.1f} ms" for name, seconds in zip(names, ours, strict=True)))
    print(f"on average {statistics.mean(ours) / theirs:.2f} times solve_ivp on the orbit, {theirs * 1e3:.1f} ms")

    whens = "x > 0.5", "x > 0.5 and t > 0.1", "abs(x) > 0.5"
    swing = """equations = "x'' = -x; x(0) = 0; x'(0) = 1"\nt_end = 100\n"""
    jobs = [partial(odegui.simulate, from_text(f'{swing}events = [{{ when = "{when}" }}]')) for when in whens]
    seconds = medians(*jobs, rounds=41, clock=time.process_time)
    for when, taken in zip(whens, seconds, strict=True):
        print(f"an event on {when}: {taken * 1e3:.2f} ms, {taken / seconds[0]:.2f} times the first")


def closed_loop(sample_time=None):
    """All that the Linear view solves for the arm under feedback, from the path to the three models' responses."""
    setup = Setup.of(odegui.load("arm")).with_linear({"theta2": 0.1}, feedback=True, sample_time=sample_time)

    def all_three():
        pipeline.plan.cache_clear()
        if failure := compare(pipeline.experiment(setup, pipeline.nominal(setup)), unwatched).failure:
            raise SystemExit(failure)

    ours, theirs = medians(all_three, orbit_script, rounds=21)
    sampled = f"every {sample_time} s" if sample_time else "by default"
    print(f"the arm's loop, sampled {sampled}: {ours * 1e3:.1f} ms, {ours / theirs:.2f} times solve_ivp on the orbit")


def cancelling():
    """Work is cancelled from its progress report, so the longest time between two reports is the longest wait."""
    driven = Setup.of(odegui.load("driven")).with_t_end(5e4)
    masses = [
        f"x{i}'' = sin(x{i - 1} - x{i}) + sin(x{i + 1} - x{i}); x{i}(0) = {i}; x{i}'(0) = 0" for i in range(1, 101)
    ]
    chain = Setup.of(from_text('equations = """' + "\n".join([*masses, "x0 = 0; x101 = 0"]) + '"""')).with_t_end(2000)
    sweep = FanQuestion(driven, SweepOptions.standard(driven.model).across, 20, (Camera(),) * len(driven.model.scenes))
    finals = Probing(driven, "gamma", Measure("final", quantity="theta"), None)
    works = {
        "a run of 370,000 steps": lambda report: pipeline.run(driven, report),
        "a new chain of 200 states": lambda report: pipeline.run(chain, report),
        "a sweep of such long runs": lambda report: FAN.work(sweep, None, report),
        "their final states, in lanes": lambda report: finals.at([1.5] * 64, lambda: report(0)),
    }
    for title, work in works.items():
        moments = [time.perf_counter()]
        work(lambda share, moments=moments: moments.append(time.perf_counter()))
        print(f"cancelling {title}: at most {np.diff(moments).max() * 1e3:.0f} ms")


def scaling():
    baton, ball = odegui.load("baton"), odegui.load("ball")
    cases = {
        "time span (baton, 200 to 2,000 s)": lambda k: odegui.simulate(baton, t_end=200 * k),
        "events (ball, 300 to 3,000 bounces)": lambda k: odegui.simulate(ball, {"e": 1, "bounces": 300 * k}, t_end=1e6),
    }
    for title, job in cases.items():
        small, large = (lambda job=job, k=k: job(k) for k in (1, 10))
        short, long = medians(small, large, rounds=5)
        memory = peak_bytes(large) / peak_bytes(small)
        print(f"ten times the {title}: {long / short:.1f} times the time, {memory:.1f} times the memory")


if __name__ == "__main__":
    against_scipy()
    with_hard_instants()
    closed_loop(0.05)
    closed_loop()
    cancelling()
    scaling()
