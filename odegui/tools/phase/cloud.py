"""A cloud of runs from nearby starts, and the ellipse that the LTV model predicts for it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from odegui.arrays import Array
from odegui.linear.transition import carried_along, linear_until
from odegui.model.camera import Camera
from odegui.model.runtime.track import Run
from odegui.model.runtime.variants import can_vary, solve_with
from odegui.model.symbolic.calculus import jacobian
from odegui.model.symbolic.expr import ZERO, Expr, number
from odegui.model.symbolic.noise import SEED
from odegui.problem import NOWHERE, Problem, tr
from odegui.progress import Pause, Report
from odegui.scene.staging import Staging
from odegui.setup import pipeline
from odegui.setup.pipeline import Posed
from odegui.setup.setup import Setup
from odegui.solve.batch import Wanted
from odegui.solve.motion import Indices
from odegui.solve.outcome import Outcome
from odegui.steady.box import evenly_scattered
from odegui.steady.ranges import slider_ranges
from odegui.tools.analysis import Analysis, Situation
from odegui.tools.many import MOST_RUNS, allowed_runs, next_batch, solve_each
from odegui.tools.phase.options import PhaseOptions
from odegui.viewing.overlay import Overlay
from odegui.viewing.swarm import Swarm

_LEAST_FRAMES, _MOST_FRAMES = 400, 2400
_FRAMES_IN_A_CROSSING = 14
"""So many places are kept while the run crosses the picture once. Between them a member moves in a straight line."""
_AFTER_A_STOP = 0.25
"""If an event stops the run, the others get this share of its time more, to reach theirs."""


@dataclass(frozen=True)
class CloudQuestion:
    setup: Setup
    run: Run
    nominal: Run
    count: int
    radius: float
    axes: tuple[str, ...]
    scene: int
    camera: Camera


@dataclass(frozen=True, eq=False)
class Cloud:
    question: CloudQuestion
    spread_over: list[str]
    """The one or two states in which the starts differ."""
    radii: Array
    """A column for each of the cloud's two radii, as a change of the whole state."""
    whole: Swarm
    """It has the axes of the phase plot and then of the stage. Its members are filled in as they are solved."""
    is_cut_short: bool
    done: int = 0
    failures: int = 0
    prediction: Array | None = None
    prediction_note: str = ""
    shows_ellipse: bool = False

    def _part(self, axes: slice) -> Swarm:
        whole, done = self.whole, self.done
        half_axes = self.prediction[:, axes] if self.prediction is not None and self.shows_ellipse else None
        offsets, shares = whole.offsets[:done, axes], whole.shares[:done]
        return replace(whole, centre=whole.centre[axes], offsets=offsets, shares=shares, half_axes=half_axes)

    @cached_property
    def in_phase_plot(self) -> Swarm:
        return self._part(slice(0, -2))

    @cached_property
    def on_stage(self) -> Swarm:
        return self._part(slice(-2, None))


def _in_unit_disc(count: int) -> Array:
    """Indexed by point, then axis. The first few cover it as evenly as all of them."""
    areas, turns = evenly_scattered(0, count, 2).T
    points: Array = np.sqrt(areas)[:, None] * np.column_stack([np.cos(2 * np.pi * turns), np.sin(2 * np.pi * turns)])
    return points


def _coordinates(question: CloudQuestion) -> tuple[Expr, ...]:
    run, quantities = question.run, question.run.model.quantities
    in_plot = [run.bound.compiled.named(name) * number(quantities[name].factor) for name in question.axes]
    on_stage = Staging(run.model.scenes[question.scene], run).leading_place or (ZERO, ZERO)
    return *in_plot, *question.camera.fixed_in(on_stage)


def _frames(question: CloudQuestion) -> tuple[Array, bool]:
    """The times at which places are kept, and whether the run is too long for all of it to have them."""
    run = question.run
    if run.model.is_map:
        return run.plot_times[:_MOST_FRAMES], len(run.plot_times) > _MOST_FRAMES
    if run.model.has_noise:  # No count of frames would follow its every twitch.
        return np.linspace(run.t_start, question.setup.t_end, _MOST_FRAMES // 2), False
    places = np.nan_to_num(run.values_of(_coordinates(question), run.plot_times), posinf=0, neginf=0)
    sizes = np.ptp(places, axis=1, keepdims=True) + 1e-6 * np.abs(places).max(axis=1, keepdims=True) + 1e-300
    needed = np.append(0, _FRAMES_IN_A_CROSSING * (np.abs(np.diff(places)) / sizes).max(axis=0).cumsum())
    if needed[-1] > _MOST_FRAMES:
        return np.linspace(run.t_start, np.interp(_MOST_FRAMES, needed, run.plot_times), _MOST_FRAMES), True
    t_end = min(run.t_end + _AFTER_A_STOP * (run.t_end - run.t_start), question.setup.t_end)
    t_end = t_end if run.outcome is not Outcome.FINISHED and t_end > run.t_start else run.t_end
    return np.linspace(run.t_start, t_end, int(np.clip(4 * needed[-1], _LEAST_FRAMES, _MOST_FRAMES))), False


def _new_cloud(question: CloudQuestion) -> Cloud:
    """The starts fill a disc in the states of the phase plot, or else in the first ones. With noise, all are one."""
    run, states, count = question.run, question.run.model.states, question.count
    candidates = [name for name in dict.fromkeys([*question.axes, *states]) if name in states]
    names = [] if run.model.has_noise else candidates[:2]
    ranges, radii = slider_ranges(run.bound), np.zeros((len(states), 2))
    for column, name in enumerate(names):
        radii[states.index(name), column] = question.radius * np.ptp(ranges[name])
    times, is_cut_short = _frames(question)
    centre = run.values_of(_coordinates(question), times)
    offsets = np.empty((count, *centre.shape), dtype=np.float32)
    swarm = Swarm(times, centre, offsets, (_in_unit_disc(count)[:, 0] + 1) / 2, is_stepped=run.model.is_map)
    return Cloud(question, names, radii, swarm, is_cut_short)


def _with_prediction(cloud: Cloud, pause: Pause) -> Cloud:
    run, times, coordinates = cloud.question.run, cloud.whole.times, _coordinates(cloud.question)
    compiled = run.bound.compiled
    try:
        until, carried = linear_until(run), carried_along(run, cloud.radii, times, pause)
    except Problem as problem:
        return replace(cloud, prediction_note=problem.message)
    slopes = run.evaluate(
        ("slopes", coordinates), lambda: jacobian(compiled.resolve(coordinates), compiled.states), times
    )
    with np.errstate(all="ignore"):
        prediction = slopes.T.reshape(len(times), len(coordinates), -1) @ carried
    note = ""
    if len(lost := times[(times <= until) & np.isnan(carried).any(axis=(1, 2))]):
        note = tr("The ellipse ends at t = {t:.4g}, past which the motion has no linear model.", t=lost[0])
    elif until in run.change_times:
        note = tr("The ellipse ends at t = {t:.4g}, where the run is changed.", t=until)
    elif until < run.t_end:
        note = tr("The ellipse ends at t = {t:.4g}, where the motion begins to slide or rest.", t=until)
    return replace(cloud, prediction=prediction, prediction_note=note)


def _with_more_members(cloud: Cloud, report: Report) -> Cloud:
    question, whole = cloud.question, cloud.whole
    model, coordinates = question.run.model, _coordinates(question)
    starts = question.run.bound.start + _in_unit_disc(question.count) @ cloud.radii.T
    bound, task = pipeline.pose(question.setup, lambda _: report(cloud.done / question.count), question.nominal)
    t_end = min(whole.times[-1].item(), task.t_end) if whole.times[-1] > task.t_start else task.t_end
    task = replace(task, t_end=t_end)
    # No seed that a user can set is negative.
    seeds = -1.0 - np.arange(question.count) - MOST_RUNS * question.setup.solver.seed

    def pose(member: int) -> Posed:
        start = dict(zip(model.states, starts[member].tolist(), strict=True))
        for name in cloud.spread_over:
            model.quantities[name].check(start[name], NOWHERE)
        return Posed(bound, task).from_start(start, question.setup, {SEED.key.name: seeds.item(member)})

    def note(member: int, run: Run | Problem) -> bool:
        """Whether it has failed. One that an event stops stays where it is, and one that fails vanishes."""
        whole.offsets[member] = np.nan
        if isinstance(run, Problem):
            return True
        known = whole.times[whole.times <= run.t_end] if run.outcome is Outcome.FAILED else whole.times
        with np.errstate(all="ignore"):
            whole.offsets[member, :, : len(known)] = run.values_of(coordinates, known) - whole.centre[:, : len(known)]
        return run.outcome is Outcome.FAILED

    def note_in_bulk(members: Indices, pause: Pause) -> set[int]:
        """Returns those that the kernel has solved by itself."""
        spread = {name: starts[members, model.states.index(name)] for name in cloud.spread_over}
        members, solved = members[allowed_runs(model, spread, len(members))], set()
        values = {**bound.parameters, **dict(zip(model.states, starts[members].T, strict=True))}
        values[SEED.key.name] = seeds[members]
        wanted = Wanted(samples=(bound.live(*coordinates), whole.times), markers=[])
        for runs, ends, do_count in solve_with(bound, task, values, len(members), wanted, pause):
            with np.errstate(all="ignore"):
                whole.offsets[members[runs]] = ends.samples.mT - whole.centre
            solved.update(members[runs[do_count]].tolist())
        return solved

    def solve(members: Sequence[int], pause: Pause) -> list[bool]:
        solved = note_in_bulk(np.array(members), pause) if can_vary(bound, task) else set()
        others = [member for member in members if member not in solved]
        return [False] * len(solved) + list(map(note, others, solve_each(others, pose, pause)))

    have_failed = next_batch(range(cloud.done, question.count), question.count, solve, report)
    return replace(cloud, done=cloud.done + len(have_failed), failures=cloud.failures + sum(have_failed))


class CloudRuns(Analysis[tuple[CloudQuestion, bool], Cloud]):
    follows_drags = comes_in_parts = builds_on_earlier = True

    def is_wanted(self, situation: Situation) -> bool:
        return situation.options(PhaseOptions).cloud

    def question(self, situation: Situation) -> tuple[CloudQuestion, bool]:
        solved, it = situation.solved, situation.options(PhaseOptions)
        scene = situation.view.scene_in(solved.setup.model)
        camera = situation.view.camera_on(solved.setup.model, scene)
        cloud = CloudQuestion(solved.setup, solved.run, solved.nominal, it.count, it.radius, it.axes, scene, camera)
        return cloud, it.ellipse

    def work(self, question: tuple[CloudQuestion, bool], earlier: Cloud | None, report: Report) -> Cloud:
        asked, shows_ellipse = question
        cloud = earlier if earlier and earlier.question == asked else _new_cloud(asked)
        share = cloud.done / asked.count
        if shows_ellipse and cloud.prediction is None and not cloud.prediction_note:
            cloud = _with_prediction(cloud, lambda: report(share))
        return replace(_with_more_members(cloud, report), shows_ellipse=shows_ellipse)

    def is_complete(self, answer: Cloud) -> bool:
        return answer.done == answer.question.count

    def overlay(self, answer: Cloud, overlay: Overlay) -> Overlay:
        t_last = answer.whole.times[-1].item()
        overlay = replace(overlay, swarms={answer.question.scene: answer.on_stage}, lasts_until=t_last)
        return replace(overlay, ends_at=t_last) if answer.is_cut_short else overlay


CLOUD = CloudRuns()
