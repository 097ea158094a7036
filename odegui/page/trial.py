"""Try the page's way of solving against odegui's own, to find which values a student can set freely."""

from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import TypeGuard

import numpy as np

from odegui.model.runtime.track import Run, Track
from odegui.page.free_values import quantity_of, span_of, with_free
from odegui.page.live_run import KEPT, NEARLY_ALL, LiveRun
from odegui.page.showing import Showing
from odegui.problem import Problem, tr
from odegui.setup.field_kinds import OFFSET
from odegui.solve.batch import Ends, can_be_batched
from odegui.solve.options import STIFF_METHODS
from odegui.solve.outcome import Outcome
from odegui.tools.fields import all_fields

_AGREEING = 1e-7
"""As a share of a state's size, or of the run's length. Both take the same steps, so they differ only by rounding."""
_TIMES, _RANDOM_TRIES, _JOINT_TRIES = 40, 2, 3
_LEAST_WHOLE = 0.25
"""A value is of no use to a student if the page gets through fewer of its settings."""
_NO_OFFSET = 1e-300
"""It changes no number that is shown, but a comparison then stops at any reset, as it must once an offset is set."""


class Match(IntEnum):
    DIFFERS = 0
    GIVES_UP = 1
    """It is right as far as it goes, or odegui refuses the values too."""
    AGREES = 2


def _match(ends: Ends | None, run: Run) -> Match:
    if ends is None:
        return Match.GIVES_UP
    own, span = ends.solution(0), run.task.t_end - run.t_start
    t, slack = own.ending.t, _AGREEING * span
    if t > run.t_end + slack or (ends.are_done[0] and (t < run.t_end - slack or run.outcome is Outcome.FAILED)):
        return Match.DIFFERS
    last = np.inf if ends.are_done[0] else t - slack
    mine, theirs = (each.rows[each.times <= last, :2] for each in (own.firings, run.solution.firings))
    if mine.shape != theirs.shape or not np.allclose(mine, theirs, rtol=0, atol=slack):
        return Match.DIFFERS
    times = run.t_start + (t - run.t_start) * np.append(0, np.random.default_rng(0).random(_TIMES))
    mine, theirs = own.motion.states(times), run.motion.states(times)
    if not (np.abs(mine - theirs) <= _AGREEING * np.abs(theirs).max(axis=1, keepdims=True)).all():
        return Match.DIFFERS
    return Match.AGREES if t - run.t_start >= NEARLY_ALL * (run.t_end - run.t_start) > 0 else Match.GIVES_UP


def _is_for_the_kernel(track: Track) -> TypeGuard[Run]:
    return isinstance(track, Run) and can_be_batched(track.task)


def _keeps_its_equilibria(own: Showing, other: Showing) -> bool:
    theirs = [list(each.state.values()) for each in other.equilibria]
    states = (np.array(list(each.state.values())) for each in own.equilibria)
    return all(any(np.allclose(x, each, atol=1e-6 * np.abs(x).max() + 1e-12) for each in theirs) for x in states)


class PageTrial:
    def __init__(self, showing: Showing) -> None:
        self._own, self._fields, self._random = showing, all_fields(showing.setup.model), np.random.default_rng(0)
        setup = showing.setup
        is_unpushed = showing.compared and not setup.linear.offset
        pushed = with_free(setup, {OFFSET + setup.model.states[0]: _NO_OFFSET}) if is_unpushed else setup
        self._laid_out = showing.under(pushed) if is_unpushed else showing

    def _pause(self) -> None:
        self._own.report(0.0)

    def live_runs(self, free: Sequence[str]) -> list[LiveRun | None]:
        """One for each track that is followed. None for one that the kernel cannot finish alone."""

        def live(track: Track, own: Track) -> LiveRun | None:
            if not (_is_for_the_kernel(track) and isinstance(own, Run)):
                return None
            run = LiveRun(track, self._laid_out, free)
            return run if _match(run.solve({}, self._pause), own) is Match.AGREES else None

        return list(map(live, self._laid_out.followed, self._own.followed))

    def obstacle(self) -> str:
        """For the teacher: why the page cannot solve a step that is not live."""
        run = self._own.main
        if run.task.legs:
            return tr("it has changes in mid-run")
        if run.model.is_map or run.model.has_delay:
            return tr("it is a map") if run.model.is_map else tr("it has a delay")
        if run.method in STIFF_METHODS:
            return tr("it needs the method {method}", method=run.method)
        if run.steps > KEPT.most_steps:
            return tr("it takes over {limit:,} steps", limit=KEPT.most_steps)
        if any(event.at_start for event in run.system.events):
            return tr("an event fires at the start")
        if not all(isinstance(each, Run) for each in self._own.followed):
            return tr("it shows Tustin's model")
        if run.outcome is Outcome.FAILED:
            return tr("its run fails")
        ends = LiveRun(run, self._own, []).solve({}, self._pause)
        t = ends.column("t")[0] if ends else run.t_start
        return tr("contact, sticking or a delicate instant at t = {t:.4g}", t=t)

    def _try(self, runs: Sequence[LiveRun], values: Mapping[str, float]) -> Match:
        solved = [run.solve(values, self._pause) for run in runs]
        try:
            other = self._own.under(with_free(self._own.setup, values))
            tracks = [each for each in other.followed if isinstance(each, Run)]
        except Problem:
            return Match.DIFFERS if all(ends and ends.are_done[0] for ends in solved) else Match.GIVES_UP
        match = min(map(_match, solved, tracks))
        has_new_warning = match is Match.AGREES and len(other.main.doubts) > len(self._own.main.doubts)
        return Match.DIFFERS if has_new_warning or not _keeps_its_equilibria(self._own, other) else match

    def _setting(self, shares: Mapping[str, float]) -> dict[str, float]:
        """At these shares of their ranges. One that its quantity does not allow is left as it is."""
        values: dict[str, float] = {}
        for name, share in shares.items():
            quantity, (low, high) = (
                quantity_of(self._own.setup.model, name),
                span_of(self._fields[name], self._own.setup),
            )
            value = low + share * (high - low)
            value = float(round(value)) if quantity.whole or quantity.is_switch else value
            values |= {name: value} if quantity.allows(value) else {}
        return values

    def _matches(self, names: Sequence[str], shares: Sequence[Sequence[float]]) -> list[Match]:
        tracks = self._laid_out.followed
        live = [LiveRun(each, self._laid_out, names) for each in tracks if _is_for_the_kernel(each)]
        if len(live) < len(tracks):
            return [Match.DIFFERS]
        return [self._try(live, self._setting(dict(zip(names, each, strict=True)))) for each in shares]

    def passes_alone(self, name: str) -> bool:
        """At both ends of its range, and between them."""
        matches = self._matches([name], [[0.0], [1.0], *self._random.random((_RANDOM_TRIES, 1)).tolist()])
        return Match.DIFFERS not in matches and matches.count(Match.AGREES) >= _LEAST_WHOLE * len(matches)

    def pass_together(self, names: Sequence[str]) -> bool:
        shares = self._random.random((_JOINT_TRIES, len(names))).tolist()
        return bool(names) and Match.DIFFERS not in self._matches(names, shares)
