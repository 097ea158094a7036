"""What the solver needs to know about a set of equations."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from odegui.arrays import Array
from odegui.progress import Pause
from odegui.solve.header import C

_LARGE = 10_000
"""In additions, for one evaluation of the rates."""
ROUNDINGS: float = C.ROUNDINGS
NOISE: float = C.NOISE
HAIR = 1e-100
"""The slope of a drag such as v |v| is 0/0 at rest, so it is taken this far away."""

Vector = Sequence[float]
Modes = tuple[float, ...]
"""The branch that each switch is frozen on: the value of its `sign` or `floor`."""


class Formula(Protocol):
    """Several numbers computed from the time, the state and the modes."""

    @property
    def length(self) -> int:
        """How many numbers it gives."""

    @property
    def size(self) -> int:
        """Roughly how many of Python's additions it is worth."""

    def under(self, modes: Modes) -> Callable[[float, Vector], Vector]:
        """The quickest form. Both calls raise ArithmeticError or ValueError if any part has no value."""

    def at(self, t: float, x: Vector, modes: Modes) -> Vector:
        """Gives NaN for a number that has no value."""

    def over(self, t: Array, x: Array | Sequence[Array | float], modes: Modes) -> Array:
        """`at` for many times at once. The first axis of `x` and of the result picks the component."""


@dataclass(frozen=True, eq=False)
class Listing:
    """Formulas as the text of a WebAssembly module."""

    text: str
    calls: Sequence[str]
    """The kernel's functions that it imports, in order."""
    room: int
    """How many numbers it needs for the constants, the modes, and what it works out from them."""
    costs: Sequence[int]
    """Roughly how many additions each formula is worth."""

    @property
    def exports(self) -> list[str]:
        """The names of its functions: `bind`, and then the number of each formula."""
        return ["bind", *map(str, range(len(self.costs)))]


class SignalTable(Protocol):
    """A constant of a run that is a function of time."""

    @property
    def packed(self) -> bytes:
        """The function as the kernel's struct Table."""


class Program(Protocol):
    """What the machine-code engine needs of a system's formulas."""

    @property
    def constants(self) -> Sequence[float | SignalTable]: ...

    def listing(self, formulas: Sequence[Formula], pause: Pause) -> Listing:
        """Gives the same object for the same formulas of another run, so that they are compiled only once."""

    def paired_listing(self, rates: Formula, pause: Pause) -> Listing:
        """The same for the rates of several runs at once, two in each instruction."""


class Gauge(Protocol):
    """A function of the motion whose zeros matter."""

    @property
    def value(self) -> Formula: ...

    @property
    def with_noise(self) -> Formula:
        """The value, how far the solver's tolerance can move it, and how far rounding can.

        Its `x` is the state, then each state's floor of tolerance, then rtol.
        """

    @property
    def is_affine(self) -> bool:
        """Whether it is a straight-line function of the time and the states, in which no hill can hide."""

    @property
    def depends_on_time(self) -> bool: ...

    @property
    def states_read(self) -> Sequence[int]: ...

    @property
    def rate(self) -> "Gauge": ...

    @property
    def corners(self) -> Sequence["Gauge"]:
        """Functions whose zeros are this one's corners and jumps, innermost first."""

    @property
    def distances(self) -> Formula | None:
        """As a system's, for this function's own thin features."""


@dataclass(frozen=True)
class Clause:
    """One comparison in a condition that joins several."""

    gauge: Gauge
    direction: int
    """The side of zero on which it is true."""
    true_at_zero: bool


@dataclass(frozen=True)
class Joined:
    clauses: Sequence[Clause]
    holds: Callable[[Sequence[bool]], bool]
    """The whole condition, from the truth of each clause. A clause that turns true never makes it false."""

    @property
    def truth_table(self) -> int:
        """A bit for each case, in which the first clause is the lowest bit."""
        count = len(self.clauses)
        return sum(self.holds([bool(case >> k & 1) for k in range(count)]) << case for case in range(2**count))


@dataclass(frozen=True)
class Event:
    name: str
    gauge: Gauge | None = None
    period: float | None = None
    direction: int = 0
    true_at_zero: bool | None = None
    """None unless the event is a comparison, which is true on the side that `direction` points to."""
    only_if: Formula | None = None
    reset: Formula | None = None
    stop: int = 0
    """The firing that ends the run; 0 for none."""
    at_start: bool = False
    joined: Joined | None = None
    """If set, its clauses are watched, and `gauge` only serves to draw the condition."""

    @property
    def is_comparison(self) -> bool:
        return self.true_at_zero is not None


@dataclass(frozen=True)
class Switch:
    """A `sign(argument)` or, if `whole`, a `floor(argument)` in the equations."""

    argument: Gauge
    whole: bool
    margin: Gauge
    """Crosses zero where the frozen branch stops being the true one."""
    time: float | None = None
    """When it is crossed, if that is known beforehand, as for step(t - 2)."""


@dataclass(frozen=True)
class Hold:
    """A barrier that holds the motion."""

    event: int
    clause: int
    """Which comparison of a joined condition it is. For a plain event, 0."""
    side: int
    """The side of zero that the motion is kept on."""
    branches: tuple[float | None, ...]
    """The branches that the event's own switches take when the body arrives slowly. None for one that stays free."""


@dataclass(frozen=True)
class Support:
    """What keeps a `Hold` in force."""

    reaction: Gauge
    """It has the hold's side as its sign, until it would have to pull."""
    condition: Gauge | None
    """It is above zero while the rest of the event's conditions hold."""


class Barriers(Protocol):
    """Derives the equations of contact from a system's events."""

    def hold(self, event: int, clause: int, side: int, t: float, x: Vector, sizes: Vector) -> Hold | None:
        """None if the reset changes no velocity across the surface. `sizes` are those that the states have had."""

    def holding(self, holds: tuple[Hold, ...]) -> "System | None":
        """The system with a `Support` for each hold, or None if the reactions cannot be solved for."""


@dataclass(frozen=True)
class System:
    rates: Formula
    live_rates: Formula
    """The rates with no switch frozen."""
    jacobian: Formula
    """Of `rates` by the state, row after row."""
    rates_in_detail: Formula
    """The rates, then a bound on the rounding error of each, then the slope of each by its own state."""
    program: Program
    is_affine: bool = False
    """Whether the rates are straight-line functions of the time and the states, in which no pulse can hide."""
    is_mild: bool = False
    """Whether the rates can make no pulse with a sharp edge."""
    depends_on_time: bool = True
    divisors: Sequence[Gauge] = ()
    """What the rates divide by."""
    distances: Formula | None = None
    """Positive functions that are least at a thin feature of the rates, and about twice that one width away."""
    guarded_rates: Formula | None = None
    """Frozen, but with a value just past the switch of a sqrt(abs(x))."""
    events: Sequence[Event] = ()
    switches: Sequence[Switch] = ()
    mass_blocks: Sequence[Formula] = ()
    """The square diagonal blocks of the mass matrix."""
    positions: Sequence[int] = ()
    """The states that symplectic Euler and Verlet move by the others' new values."""
    breaks: Sequence[float] = ()
    """Times of known corners, in order. No step straddles one."""
    projection: Formula | None = None
    """The state after one step of Newton's method toward the system's constraints, if it has any."""
    live_projection: Formula | None = None
    """The same with no switch frozen, and then for each constraint its value and the rounding error of that."""
    barriers: Barriers | None = None
    supports: Sequence[Support] = ()
    following: Formula | None = None
    """For a map, the next state. Its rates are then the changes in one step."""
    lags: Sequence[float] = ()
    """Those by which the formulas look back, in order."""
    is_neutral: bool = False
    """Whether they look back at a rate that they give themselves."""
    cell: float = 0.0
    """The time over which its noise is averaged, or 0 if it has none."""

    @property
    def is_large(self) -> bool:
        """Whether its exact Jacobian would take too long to work out."""
        return self.rates.size > _LARGE

    def under(self, holds: tuple[Hold, ...]) -> "System":
        """The system that a run has followed while these barriers held."""
        return (self.barriers.holding(holds) if holds and self.barriers else None) or self


def sign(value: float) -> int:
    """0 for zero and for NaN."""
    return 1 if value > 0 else -1 if value < 0 else 0


def all_finite(values: Vector) -> bool:
    return all(map(math.isfinite, values))


def instant(t: float, t_start: float) -> float:
    """How far apart two times near `t` can be by rounding alone."""
    return float(C.ULPS * math.ulp(t) + C.ACCUMULATED * abs(t - t_start))


def instants(times: Array, t_start: float) -> Array:
    widths: Array = C.ULPS * np.spacing(np.abs(times)) + C.ACCUMULATED * np.abs(times - t_start)
    return widths
