"""A set-up: a model and every choice that shapes its run, as one immutable value that is valid by construction."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any, Self

from msgspec.structs import asdict

from odegui.linear.options import LinearOptions
from odegui.model.format.schema import MOST_LAPS, ChangeTable, LinearTable, RouteTable, SetupTable
from odegui.model.language.tokens import plain_name
from odegui.model.model import Model
from odegui.model.quantities import read_number
from odegui.model.reading.event_rules import read_direction
from odegui.model.reading.reader import resized
from odegui.model.runtime.bound import EventChange
from odegui.model.runtime.changes import NO_CHANGES, Changes
from odegui.options.names import value_named
from odegui.problem import Place, Problem, tr, with_suggestion
from odegui.robot.route import Route
from odegui.setup.change_tables import checked_change, read_changes, within_the_limit
from odegui.setup.data.options import DataOptions
from odegui.solve.legs import end_of_lap
from odegui.solve.options import AUTOMATIC, SHORTEST_RUN, SolverOptions, method_named

ASSUMED = "assume "
"""With a parameter's name after it, the key of its assumed value."""
_FOR_NOISE = SolverOptions("RK45", rtol=1e-6)
"""Its steps are short in any case, and its own error is far larger than this."""


@dataclass(frozen=True)
class Setup:
    model: Model
    t_end: float
    values: Mapping[str, float] = field(default_factory=dict)
    """The parameters and starts that have been set. A start goes by its state's name."""
    solver: SolverOptions = field(default_factory=SolverOptions)
    events: Mapping[int, EventChange] = field(default_factory=dict)
    linear: LinearOptions = field(default_factory=LinearOptions)
    route: Route | None = None
    """In place of the model's own path."""
    elbow: int = -1
    assumed: Mapping[str, float] = field(default_factory=dict)
    """For an arm: the parameters' values from which its torques and its gain are worked out, if not the true ones."""
    data: DataOptions = field(default_factory=DataOptions)
    changes: Changes = NO_CHANGES
    lap: float | None = None
    """If the run has been made to go on, by how much it does so at a time."""

    @classmethod
    @lru_cache(maxsize=8)
    def standard(cls, model: Model) -> "Setup":
        """What presets start from, and what Reset goes back to."""
        if model.original:
            return cls.standard(model.original)
        file, written = model.file, model.source.data.get("linear", {})
        linear = {key: value for key, value in written.items() if key not in LinearTable.__struct_fields__}
        data = DataOptions(file.data.shift if file.data else 0.0)
        setup = cls(model, model.t_end, elbow=model.path.elbow if model.path else -1, data=data)
        if model.has_noise:
            setup = replace(setup, solver=_FOR_NOISE)
        with model.source.blaming("t_end"):
            setup = setup.with_t_end(model.t_end)
        with model.source.blaming("solver"):
            setup = setup.with_solver(**asdict(file.solver))
        with model.source.blaming("linear"):
            return replace(setup, linear=setup.linear.with_table(model, linear))

    @classmethod
    @lru_cache(maxsize=8)
    def of(cls, model: Model) -> "Setup":
        """With the values that it had when it was saved."""
        standard = cls.standard(model)
        with model.source.blaming("current"):
            return standard.with_table(model.file.current)

    def same_run_as(self, other: "Setup") -> bool:
        return replace(self, linear=other.linear) == other

    @cached_property
    def push(self) -> LinearOptions | None:
        """The options by which the window pushes or steers the run in every view, if it does."""
        linear = self.linear
        if not (linear.everywhere and linear.changes_the_run):
            return None
        if linear.feedback:
            usual = LinearOptions()
            return replace(linear, step_size=None, sample_time=None, threshold=usual.threshold, show=usual.show)
        return LinearOptions(linear.offset, linear.input_error, pushes=linear.pushes, everywhere=True)

    @property
    def as_assumed(self) -> Self:
        """With the assumed values as the true ones."""
        return replace(self, values={**self.values, **self.assumed}, assumed={}) if self.assumed else self

    @property
    def is_nominal(self) -> bool:
        return not (self.push or self.assumed or self.changes)

    @property
    def as_nominal(self) -> Self:
        return replace(self.as_assumed, linear=LinearOptions(), changes=NO_CHANGES)

    def with_assumed(self, values: Mapping[str, float | str]) -> Self:
        """An empty text stands for the true value."""
        assumed, model = dict(self.assumed), self.model
        for key, text in values.items():
            if model.path is None:
                raise Problem(tr("Only a model with a [path] has torques that are worked out from assumed values."))
            if (name := value_named(model, key)) not in model.parameters or name in model.sizes:
                raise Problem(tr("Only a parameter can be assumed, and {name} is none.", name=key))
            assumed.pop(name, None)
            if str(text).strip():
                assumed[name] = read_number(text, Place(field=ASSUMED + name))
                model.quantities[name].check(assumed[name], Place(field=ASSUMED + name))
        return replace(self, assumed=assumed)

    def with_values(self, values: Mapping[str, float | str]) -> Self:
        """Set parameters, and starts such as `y'(0)` or plain `y'`."""
        sizes = {name: values[key] for key in values if (name := plain_name(key)) in self.model.sizes}
        setup = self._resized(sizes) if sizes else self
        return setup._with_plain_values(values)

    def without_value(self, name: str) -> Self:
        """With the model's own value for that parameter or start."""
        setup = self.with_values({name: self.model.parameters[name]}) if name in self.model.sizes else self
        return replace(setup, values={key: value for key, value in setup.values.items() if key != name})

    def _resized(self, texts: Mapping[str, float | str]) -> Self:
        """With the model built again, and without the choices that were about members that it no longer has."""
        sizes = {name: read_number(text, Place(field=name)) for name, text in texts.items()}
        for name, size in sizes.items():
            self.model.quantities[name].check(size, Place(field=name))
        model = resized(self.model, sizes)
        places = {rule.key: index for index, rule in enumerate(model.events)}
        changes = {self.model.events[index].key: change for index, change in self.events.items()}
        offset = {name: x for name, x in self.linear.offset.items() if name in model.states}
        weights = {name: x for name, x in self.linear.weights.items() if name in model.states}
        return replace(
            self,
            model=model,
            # The sizes come first, so that a saved table sets them before any member.
            values={**sizes, **{name: x for name, x in self.values.items() if name in model.quantities}},
            events={places[key]: change for key, change in changes.items() if key in places},
            linear=replace(self.linear, offset=offset, weights=weights),
            changes=self.changes.only(model.quantities),
        )

    def _with_plain_values(self, values: Mapping[str, float | str]) -> Self:
        changed, setup = dict(self.values), self
        for key, text in values.items():
            name = value_named(self.model, key)
            changed[name] = read_number(text, Place(field=name))
            self.model.quantities[name].check(changed[name], Place(field=name))
            for index, rule in enumerate(self.model.events):
                if rule.stop == name:  # a count of events to stop at would otherwise do nothing
                    setup = setup.with_event(index, stop=True)
        return replace(setup, values=changed)

    def with_t_end(self, t_end: float | str) -> Self:
        place = Place(field="t_end")
        t_end = read_number(t_end, place)
        if self.model.is_map and not t_end.is_integer():
            raise Problem(tr("A map goes in whole steps, so t_end must be a whole number."), place)
        if not t_end > self.model.t_start:
            raise Problem(tr("The end time, t_end, must lie after the start at {t:g}.", t=self.model.t_start), place)
        if t_end - self.model.t_start < SHORTEST_RUN:
            raise Problem(
                tr("A run must last {limit:g} or more. Choose a smaller unit of time.", limit=SHORTEST_RUN), place
            )
        last = self.model.t_start + self.route.duration if self.route and self.route.timed else t_end
        if t_end - last > 1e-9 * (last - self.model.t_start):
            raise Problem(tr("The path ends at t = {t:g}, so the run cannot last longer.", t=last), place)
        return replace(self, t_end=t_end).with_lap(self.lap) if self.lap else replace(self, t_end=t_end)

    def with_more_changes(self, tables: Sequence[ChangeTable]) -> Self:
        """Beside those that it has."""
        if not tables:
            return self
        return replace(
            self, changes=within_the_limit(Changes.of([*self.changes.listed(), *read_changes(self.model, tables)]))
        )

    def with_change(self, t: float, values: Mapping[str, float]) -> Self:
        """It takes the place of the later changes of its names. A jump takes that of all later jumps."""
        t, values = checked_change(self.model, t, values)
        is_jump = any(name in self.model.states for name in values)
        changes = self.changes.without(math.nextafter(t, math.inf), names=self.model.states if is_jump else ())
        return replace(self, changes=within_the_limit(changes.followed_by(t, values)))

    def as_at(self, t: float) -> Self:
        """With the parameters that hold at that time."""
        values = self.changes.only(self.model.parameters).before(t)
        return replace(self, values={**self.values, **values}) if values else self

    @property
    def lap_length(self) -> float:
        return self.lap or self.t_end - self.model.t_start

    def with_lap(self, lap: float | str) -> Self:
        place = Place(field="lap")
        if not (lap := read_number(lap, place)) > 0:
            raise Problem(tr("A lap must be longer than 0."), place)
        if self.t_end - self.model.t_start > (MOST_LAPS + 0.5) * lap:
            message = tr(
                "A run can go on for {limit:,} laps, which end at t = {t:g}.",
                limit=MOST_LAPS,
                t=self.model.t_start + MOST_LAPS * lap,
            )
            raise Problem(message, place)
        return replace(self, lap=lap)

    def going_on(self) -> Self:
        """For one more lap."""
        lap = self.lap_length
        return replace(self, lap=lap).with_t_end(end_of_lap(self.t_end, self.model.t_start, lap))

    def with_route(self, route: Route | None, elbow: int | None = None) -> Self:
        if self.model.path is None:
            raise Problem(tr("This model has no [path] to follow."))
        if route and not all(math.isfinite(number) for point in route.points for number in point):
            raise Problem(tr("A way point lies too far away."), Place(field="path"))
        return replace(self, route=route, elbow=elbow or self.elbow).with_t_end(self.t_end)

    def with_solver(self, method: str | None = None, **numbers: float | str | None) -> Self:
        """None leaves an option as it is. An `atol` of "auto" follows each state's size."""
        changes: dict[str, Any] = {
            key: _solver_number(key, value) for key, value in numbers.items() if value is not None
        }
        solver = replace(self.solver, method=method_named(method or self.solver.method), **changes)
        solver.check()
        if "step" in changes and not solver.fixed_step:
            message = tr("{method} chooses its own steps. Use max_step, or a fixed-step method.", method=solver.method)
            raise Problem(message, Place(field="step"))
        return replace(self, solver=solver)

    def with_step(self, step: float) -> Self:
        """Set the step of the fixed-step methods, whether one is the current method or is only compared with it."""
        solver = replace(self.solver, step=step)
        solver.check()
        return replace(self, solver=solver)

    def with_event(self, index: int, direction: int | None = None, stop: bool | None = None) -> Self:
        rule, old = self.model.events[index], self.events.get(index, EventChange())
        if direction not in (None, rule.direction) and (rule.true_at_zero is not None or rule.function is None):
            raise Problem(tr("The direction of “{name}” follows from its condition.", name=rule.name))
        direction, stop = old.direction if direction is None else direction, old.stop if stop is None else stop
        change = EventChange(
            None if direction == rule.direction else direction, None if stop == bool(rule.stop) else stop
        )
        events = {**self.events, index: change}
        return replace(self, events={key: each for key, each in events.items() if each != EventChange()})

    def with_linear(self, offset: Mapping[str, float | str] | None = None, **options: object) -> Self:
        return replace(self, linear=self.linear.changed(self.model, {"offset": offset, **options}))

    def with_push(self, offset: Mapping[str, float | str] | None = None, **options: object) -> Self:
        """As `with_linear`, for a push or a feedback that the teacher sets, which then holds in every view."""
        setup = self.with_linear(offset, **options)
        return setup.with_linear(everywhere=setup.linear.changes_the_run)

    def with_preset(self, name: str) -> "Setup":
        """The set-up of the model's preset of that name, in any letter case."""
        presets = self.model.file.presets
        names = [preset.name for preset in presets]
        for preset in sorted(presets, key=lambda each: each.name != name):
            if preset.name.casefold() == name.strip().casefold():
                return Setup.standard(self.model).with_table(preset)
        message = tr("The model has no preset “{name}”. It has: {names}.", name=name, names=", ".join(names) or "–")
        raise Problem(with_suggestion(message, name, names))

    def with_table(self, table: SetupTable) -> Self:
        setup = self.with_values(table.values).with_assumed(table.assume)
        setup = setup if table.solver.step is None else setup.with_step(table.solver.step)
        setup = setup.with_solver(**(asdict(table.solver) | {"step": None}))
        setup = replace(setup, linear=setup.linear.with_table(setup.model, table.linear))
        setup = replace(setup, data=setup.data.with_table(setup.model, table.data))
        names = [rule.key for rule in self.model.events]
        for name, choice in table.events.items():
            if name not in names:
                raise Problem(with_suggestion(tr("The model has no event {name}.", name=name), name, names))
            direction = None if choice.direction is None else read_direction(choice.direction, Place())
            setup = setup.with_event(names.index(name), direction, choice.stop)
        setup = setup if table.t_end is None else setup.with_t_end(table.t_end)
        setup = setup if table.lap is None else setup.with_lap(table.lap)
        setup = setup.with_more_changes(table.changes)
        if (path := table.path) == RouteTable():
            return setup
        elbow = {"positive": 1, "negative": -1, None: None}[path.elbow]
        return setup.with_route(Route(path.points, path.timed) if path.points else None, elbow)


def _solver_number(key: str, value: float | str) -> float | None:
    if key == "seed":
        return int(seed) if (seed := read_number(value, Place(field=key))).is_integer() else seed
    if not isinstance(value, str):
        return float(value)
    if key == "atol" and value.strip().lower() == AUTOMATIC:
        return None
    return math.inf if value == "inf" else read_number(value, Place(field=key))
