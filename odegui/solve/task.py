"""What the solver is asked, and what it answers."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from odegui.arrays import Array
from odegui.solve.firings import Firings
from odegui.solve.motion import Motion
from odegui.solve.options import MAX_STEPS, SolverOptions
from odegui.solve.outcome import Ending
from odegui.solve.regime import Regime
from odegui.solve.system import System, Vector, instant

ROUGH_RTOL = 1e-2
"""Enough to tell the order of size that each state reaches."""


class Past(NamedTuple):
    """All that a run has to know of its past, to go on from the time `t`."""

    t: float
    regime: Regime
    extremes: Array
    """The lowest that each state has been, and the highest."""
    counts: Array
    latest: Array
    """For each event, how often it has fired, and when it last did."""
    sides: Array
    values: Array
    """For each event's function, the side that it was last clearly on or has crossed to, and its last value."""


class Seam(NamedTuple):
    """Where one leg of a run ends, and the next sets off from the state `x`."""

    past: Past
    x: Vector
    steps: int
    firings: int
    evaluations: int
    """These three count all that lies before it."""
    has_sunk: bool
    """Whether a state was far below its former size, at this seam or an earlier one."""


@dataclass(frozen=True)
class Solution:
    motion: Motion
    firings: Firings
    ending: Ending
    final_state: Vector
    evaluations: int
    true_at_start: list[int]
    """The comparisons that held before anything had happened."""
    zero_at_start: list[int]
    """The events whose function of the time was zero then, and which did not fire."""
    yields: int
    """How many of its instants the kernel has left to the full rules, not counting the start."""
    undecided: Sequence[int] = ()
    """The events whose function stayed so near zero that not even the finest tolerance tells its side."""
    seams: tuple[Seam, ...] = ()


class Earlier(NamedTuple):
    """The solution of a task that differs only in its end, and in its changes from the time `differs_from` on."""

    solution: Solution
    t_end: float
    differs_from: float = math.inf


@dataclass(frozen=True)
class Legs:
    """How a run is divided: at each change, and at the end of each lap."""

    system_after: Callable[[float], System]
    state_after: Callable[[float, Vector], Vector | None] = lambda _, x: x
    """These two give what holds just after a time. None says that no state meets the constraints."""
    changes: Sequence[float] = ()
    """Their times, in order."""
    lap: float | None = None
    holds_past_the_end: bool = True
    """Whether the equations do. A table, a path or a gain may end with the run."""


@dataclass(frozen=True)
class SolverTask:
    """An initial-value problem, and how to solve it."""

    system: System
    t_start: float
    x: Vector
    t_end: float
    options: SolverOptions
    may_be_a_chain: bool = True
    """False spares the look ahead for a long chain of states at rest."""
    is_cut_short: bool = False
    """Whether `t_end` is where the course of a feedback ends, and earlier than was asked for."""
    deep_states: frozenset[int] = frozenset()
    """Those that grow back from a deep dip, and have to keep their digits all the way down."""
    is_finer: bool = False
    """Whether it is a second look at a run, which gets no third."""
    legs: Legs | None = None
    """If given, the systems to solve come from there, and `system` only serves to read the result."""
    is_leg: bool = False
    """If so, it goes on through a rest, since a change may end that."""
    past: Past | None = None
    """For a later leg. `x` is then the state at the end of that past."""
    earlier_legs: Sequence[tuple[Motion, Firings]] = ()
    """What its delays look back at."""

    @property
    def looks_for_chains(self) -> bool:
        options = self.options
        return self.may_be_a_chain and not options.fixed_step and options.atol is None and options.rtol < ROUGH_RTOL

    @property
    def may_run_out_of_steps(self) -> bool:
        """Whether its steps are too short to reach its end."""
        reach = self.t_start + MAX_STEPS * self.options.longest_step
        return self.t_start < reach < self.t_end - instant(self.t_end, self.t_start)

    def with_systems(self, edit: Callable[[System], System]) -> Self:
        """With the same edit in every leg."""
        if (legs := self.legs) is None:
            return replace(self, system=edit(self.system))
        edited = replace(legs, system_after=lambda t: edit(legs.system_after(t)))
        return replace(self, system=edit(self.system), legs=edited)
