"""Every figure of a plant, or of a loop that is cut open. The window and the command both take theirs from here."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from odegui.arrays import Array, Complexes
from odegui.control.dead_time import DelayedSystem
from odegui.control.looped import AnyTransfer, LoopedResponse, LoopedTransfer
from odegui.control.lqr import poles_under, steady_gain
from odegui.control.margins import Margins, delayed_margins, margins_of
from odegui.control.placement import observer_gain, placing_gain
from odegui.control.plant import OperatingPoint
from odegui.control.signals import checked_cut, checked_input, cuts_of
from odegui.control.state_space import StateSpace
from odegui.control.step import StepFigures
from odegui.control.step_response import StepResponse
from odegui.control.transfer import Transfer
from odegui.numbers import complex_list, in_order
from odegui.options.names import quantity_named
from odegui.problem import Problem, tr

_MOST_NAMED = 6


@dataclass(frozen=True, eq=False)
class Study:
    """Each figure is worked out, and checked, when it is first asked for."""

    delayed: DelayedSystem

    @classmethod
    def of_plant(cls, point: OperatingPoint, input_key: str, output_key: str) -> "Study":
        model = point.bound.model
        return cls(point.system(checked_input(model, input_key), quantity_named(model, output_key)))

    @classmethod
    def of_loop(cls, point: OperatingPoint, has_feedback: bool, key: str) -> "Study":
        system = point.loop(checked_cut(point.bound.model, has_feedback, key))
        if not system.is_connected:
            raise Problem(tr("In this state nothing comes back to {name}: its loop is open already.", name=key))
        return cls(system)

    @property
    def system(self) -> StateSpace:
        """Without its delays."""
        return self.delayed.undelayed

    @cached_property
    def transfer(self) -> AnyTransfer:
        plain, between = Transfer.of(self.system), self.delayed.between
        if between.dead_time is None:
            return LoopedTransfer(between, plain)
        return replace(plain, dead_time=between.dead_time)

    @cached_property
    def hidden(self) -> Complexes:
        """The eigenvalues that are no poles of the transfer function."""
        aside = self.delayed.part(~self.delayed.is_between)
        own = aside.undelayed.poles if aside.has_no_loop_of_delays else aside.poles
        return in_order(np.concatenate([self.transfer.cancelled, own]))

    @property
    def hidden_motions(self) -> Complexes:
        """The same without the zero of each value that is only stored, as by a sampler that is off."""
        whole = self.system.whole
        stored = np.count_nonzero(~(whole[:, :-1].any(axis=0) | whole[:-1].any(axis=1)))
        return np.delete(self.hidden, np.flatnonzero(self.hidden == 0)[:stored])

    @property
    def poles(self) -> Complexes:
        """Every eigenvalue."""
        return in_order(np.concatenate([self.transfer.poles, self.hidden]))

    @property
    def zeros(self) -> Complexes:
        """Of the whole state, so with one on each hidden eigenvalue."""
        transfer = self.transfer
        is_whole = isinstance(transfer, Transfer) and transfer.factor
        return in_order(np.concatenate([transfer.zeros, self.hidden])) if is_whole else transfer.zeros

    @cached_property
    def response(self) -> StepResponse | LoopedResponse:
        transfer = self.transfer
        return StepResponse(self.system, transfer) if isinstance(transfer, Transfer) else LoopedResponse(transfer)

    @cached_property
    def step(self) -> StepFigures | None:
        """None if it never settles. Nor does it if a hidden motion grows into the output, as any nudge starts that."""
        seen = self.hidden if len(self.delayed.lags) else self.system.part(self.system.is_seen).poles
        if not self.transfer.is_stable or (seen.real > 0).any():
            return None
        return self.response.figures()

    @cached_property
    def margins(self) -> Margins:
        if isinstance(self.transfer, Transfer) and not self.transfer.dead_time:
            return margins_of(self.system, self.transfer)
        return delayed_margins(self.delayed, self.transfer)

    @property
    def for_feedback(self) -> StateSpace:
        if len(self.delayed.lags):
            raise Problem(tr("A state feedback needs the whole state, and that of a delay is its whole past."))
        return self.system

    def regulator(self, weights: Array, effort: float) -> tuple[Array, Complexes]:
        """The steady-state gain as a row, and the poles that it gives."""
        A, B = self.for_feedback.A, self.system.B[:, None]
        K = steady_gain(A, B, weights, effort)
        return K, poles_under(A, B, K)

    def placement(self, poles: Sequence[complex]) -> Array:
        return placing_gain(self.for_feedback.A, self.system.B, poles)

    def observer(self, poles: Sequence[complex]) -> Array:
        return observer_gain(self.for_feedback.A, self.system.C, poles)

    def instability(self) -> list[str]:
        """What has to be said before all else, if an eigenvalue grows."""
        growing = self.poles[self.poles.real > 0]
        if not len(growing):
            return []
        named = complex_list(list(dict.fromkeys(growing.tolist()))[-_MOST_NAMED:])
        if (self.transfer.poles.real > 0).any():
            return [tr("Unstable: it has a pole at {poles}.", poles=named)]
        return [tr("Unstable: it has a pole at {poles}, which the transfer function hides.", poles=named)]


def closing_signal(point: OperatingPoint, has_feedback: bool) -> str | None:
    """The first named signal through which a loop is closed in this state. A plant has none."""
    for name in cuts_of(point.bound.model, has_feedback):
        with suppress(Problem):  # A loop that cannot be cut there is closed all the same.
            if not point.loop(name).is_connected:
                continue
        return name
    return None
