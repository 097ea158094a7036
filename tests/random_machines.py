"""Random machines with events, switches and contact, and their motion by SciPy and the rules of mechanics alone."""

import math
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
from helpers import model_of
from scipy.integrate import DOP853, OdeSolution
from scipy.optimize import brentq

T_END = 6
_HALTED = 1e-6
"""A body that leaves the wall more slowly than this is taken to rest on it."""
_SPRINGS = {"x": lambda x: x, "sin(x)": math.sin, "tanh(x)": math.tanh, "x^3": lambda x: x**3}


@dataclass
class Machine:
    """A driven mass that y follows. It may have dry friction, a wall, a second spring, and a clock that halves y."""

    spring: str
    numbers: dict
    wall: float | None
    period: float | None

    @classmethod
    def drawn(cls, random):
        def number(low, high, chance=1.0):
            return round(random.uniform(low, high), 4) if random.random() < chance else 0.0

        numbers = {"k": number(1, 4), "b": number(0.1, 0.5), "drive": number(0.5, 2, 0.7), "w": number(1, 3)}
        numbers |= {"load": number(-2, 1, 0.6), "on": number(1, 4), "stiff": number(1, 9, 0.4), "c": number(0, 1, 0.3)}
        numbers |= {"mu": number(0.2, 1.2, 0.5), "e": number(0.1, 0.7, 0.8), "level": number(0.1, 0.5)}
        numbers |= {"x0": number(0.6, 1.5), "v0": number(-1, 1, 0.5), "y0": number(0, 1, 0.5)}
        return cls(random.choice(list(_SPRINGS)), numbers, number(-0.4, 0.3, 0.6) or None, number(0.3, 2, 0.5) or None)

    def model(self):
        forces = f"-k {self.spring} - b x' + drive cos(w t) + load step(t - on) + y/5"
        terms = {"stiff": " - stiff max(x - 0.4, 0)", "c": " - c x' abs(x')", "mu": " - mu sign(x')"}
        forces += "".join(term for name, term in terms.items() if self.numbers[name])
        values = "\n".join(f"{name} = {value}" for name, value in self.numbers.items())
        events = [
            {"name": "far", "when": "abs(y) > level"},
            {"name": "both", "when": "x > level and sin(3 t) > y"},
            {"name": "wave", "when": "y - level sin(3 t + 1)", "only_if": "t > on"},
        ]
        if self.wall:
            events.append({"name": "hit", "when": f"x - ({self.wall})", "direction": "falling", "reset": "x' = -e x'"})
        if self.period:
            events.append({"name": "tick", "every": str(self.period), "reset": "y = y/2"})
        equations = f"x'' = {forces}\ny' = x - y\nx(0) = x0; x'(0) = v0; y(0) = y0\n{values}"
        return model_of(equations, *events, rest=f"t_end = {T_END}")

    def force(self, t, x, v, y, is_loaded):
        """Without the friction and the wall."""
        it = self.numbers
        own = -it["k"] * _SPRINGS[self.spring](x) - it["b"] * v - it["stiff"] * max(x - 0.4, 0) - it["c"] * v * abs(v)
        return own + it["drive"] * math.cos(it["w"] * t) + it["load"] * is_loaded + y / 5


@dataclass
class Truth:
    pieces: list = field(default_factory=list)
    """The start, the end and the dense output of each smooth piece."""
    hits: list = field(default_factory=list)
    """The time and the speed of each."""
    rests: int = 0

    def states(self, times):
        """x, its speed, and y."""
        ends = [end for _, end, _ in self.pieces]
        return np.transpose([self.pieces[np.searchsorted(ends, t)][2](t) for t in times])

    def zeros(self, function):
        found = []
        for start, end, motion in self.pieces:
            times = np.linspace(start, end, 2 + int((end - start) / 0.002))
            signs = np.sign(function(times, *motion(times)))
            for i in np.flatnonzero(signs[:-1] * signs[1:] < 0):
                found.append(brentq(lambda t, motion=motion: function(t, *motion(t)), times[i], times[i + 1]))
        return found

    def turning_true(self, condition):
        """`condition` is positive where it holds. A jump can make it true too."""
        joints = [(t, before(t), after(t)) for (_, t, before), (_, _, after) in pairwise(self.pieces)]
        found = [t for t, before, after in joints if condition(t, *before) < 0 < condition(t, *after)]
        zeros = self.zeros(condition)
        return sorted(found + [t for t in zeros if condition(t + 1e-7, *self.states([t + 1e-7])[:, 0]) > 0])


def _zero(guard, step, low, high):
    return brentq(lambda t: guard(t, *step(t)), low, high, xtol=1e-14) if guard(low, *step(low)) > 0 else low


def _follow(rates, t, state, until, guards):
    """Until a guard falls below zero. Returns that time, the guard's name, and the dense output."""
    solver = DOP853(rates, t, state, until, max_step=0.02, rtol=1e-12, atol=1e-14, first_step=min(1e-9, until - t))
    times, steps = [t], []
    while solver.status == "running":
        solver.step()
        times.append(solver.t)
        steps.append(step := solver.dense_output())
        for low, high in pairwise(np.linspace(times[-2], times[-1], 3)):
            state = step(high)
            if zeros := {name: _zero(it, step, low, high) for name, it in guards.items() if it(high, *state) < 0}:
                return min(zeros.values()), min(zeros, key=zeros.get), OdeSolution(times, steps)
    return until, None, OdeSolution(times, steps)


def true_motion(machine):
    it, truth = machine.numbers, Truth()
    ticks = set(np.arange(machine.period, T_END, machine.period)) if machine.period else set()
    t, (x, v, y), freed = 0.0, (it["x0"], it["v0"], it["y0"]), None
    for until in sorted({it["on"], T_END, *ticks}):
        while t < until:

            def force(t, x, v, y, is_loaded=until > it["on"]):
                return machine.force(t, x, v, y, is_loaded)

            push, is_at_wall = force(t, x, v, y), x == machine.wall
            way = np.sign(v) or freed or (1 if push > it["mu"] else -1 if push < -it["mu"] and not is_at_wall else 0)
            if way:
                guards = {"turn": lambda t, x, v, y, way=way: way * v + 1e-13}
                guards |= {"hit": lambda t, x, v, y: x - machine.wall + 1e-15} if machine.wall else {}
            else:
                guards = {1: lambda *at: it["mu"] - force(*at)}
                guards |= {} if is_at_wall else {-1: lambda *at: it["mu"] + force(*at)}

            def rates(t, state, way=way):
                return [state[1], force(t, *state) - way * it["mu"] if way else 0, state[0] - state[2]]

            end, cause, motion = _follow(rates, t, [x, v, y], until, guards)
            truth.pieces.append((t, end, motion))
            truth.rests += not way
            t, (x, v, y), freed = end, motion(end), cause if cause in (1, -1) else None
            if cause == "hit":
                truth.hits.append((t, -v))
                x, v = machine.wall, -it["e"] * v if -it["e"] * v > _HALTED else 0.0
            v = 0.0 if cause == "turn" else v
        y = y / 2 if until in ticks else y
    return truth
