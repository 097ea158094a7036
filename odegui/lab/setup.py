"""A set-up: a model and every choice made about it, as one immutable value that is valid by construction."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any, Self

from msgspec.structs import asdict

from odegui.lab.data.options import DataOptions
from odegui.lab.guesses import usual_sweep_span
from odegui.lab.sweep_options import SOLVER_VALUES, Axis, CloudOptions, SweepOptions, is_of_solver
from odegui.linear.options import TRACKS, LinearOptions
from odegui.model.format.schema import LinearTable, RouteTable, SetupTable, SweepTable
from odegui.model.language.tokens import plain_name
from odegui.model.model import Model
from odegui.model.quantities import read_number
from odegui.model.reading.event_rules import read_direction
from odegui.model.reading.probe import Probe
from odegui.model.reading.reader import resized
from odegui.model.runtime.bound import EventChange
from odegui.numbers import round_step
from odegui.problem import Place, Problem, tr, with_suggestion
from odegui.robot.route import Route
from odegui.solve.options import AUTOMATIC, SHORTEST_RUN, SolverOptions, method_named


@dataclass(frozen=True)
class Setup:
    model: Model
    t_end: float
    sweep: SweepOptions
    values: Mapping[str, float] = field(default_factory=dict)
    """The parameters and starts that have been set. A start goes by its state's name."""
    solver: SolverOptions = field(default_factory=SolverOptions)
    events: Mapping[int, EventChange] = field(default_factory=dict)
    linear: LinearOptions = field(default_factory=LinearOptions)
    route: Route | None = None
    """In place of the model's own path."""
    elbow: int = -1
    cloud: CloudOptions = field(default_factory=CloudOptions)
    assumed: Mapping[str, float] = field(default_factory=dict)
    """For an arm: the parameters' values from which its torques and its gain are worked out, if not the true ones."""
    data: DataOptions = field(default_factory=DataOptions)

    @classmethod
    @lru_cache(maxsize=8)
    def standard(cls, model: Model) -> "Setup":
        """What presets start from, and what Reset goes back to."""
        if model.original:
            return cls.standard(model.original)
        file = model.file
        steps: list[tuple[str, Callable[[Setup], Setup]]] = [
            ("t_end", lambda setup: setup.with_t_end(model.t_end)),
            ("solver", lambda setup: setup.with_solver(**asdict(file.solver))),
            ("linear", lambda setup: setup._with_linear_table(file.linear)),
            ("sweep", lambda setup: setup._with_sweep_table(file.sweep)),
        ]
        sweep = _usual_sweep(model)
        data = DataOptions(file.data.shift if file.data else 0.0)
        setup = cls(model, model.t_end, sweep, elbow=model.path.elbow if model.path else -1, data=data)
        for key, step in steps:
            try:
                setup = step(setup)
            except Problem as problem:
                raise Problem(problem.message, model.source.place(key, problem.place.field or "")) from None
        return setup

    @classmethod
    @lru_cache(maxsize=8)
    def of(cls, model: Model) -> "Setup":
        """With the values that it had when it was saved."""
        standard = cls.standard(model)
        try:
            return standard.with_table(model.file.current)
        except Problem as problem:
            raise Problem(problem.message, model.source.place("current")) from None

    def same_run_as(self, other: "Setup") -> bool:
        return replace(self.with_tools_of(other), linear=other.linear) == other

    def with_tools_of(self, other: "Setup") -> Self:
        """With the other's options for sweeps and clouds, which change nothing about the run itself."""
        return replace(self, sweep=other.sweep, cloud=other.cloud)

    @cached_property
    def push(self) -> LinearOptions | None:
        """The options by which the window pushes or steers the run in every view, if it does."""
        linear = self.linear
        if not (linear.everywhere and linear.changes_the_run):
            return None
        start = (
            linear
            if linear.feedback
            else LinearOptions(offset=linear.offset, input_error=linear.input_error, pushes=linear.pushes)
        )
        return replace(
            start, step_size=None, sample_time=None, threshold=LinearOptions.threshold, show=TRACKS, everywhere=True
        )

    @property
    def as_assumed(self) -> Self:
        """With the assumed values as the true ones."""
        return replace(self, values={**self.values, **self.assumed}, assumed={}) if self.assumed else self

    def with_assumed(self, values: Mapping[str, float | str]) -> Self:
        """An empty text stands for the true value."""
        assumed, model = dict(self.assumed), self.model
        for key, text in values.items():
            if model.path is None:
                raise Problem(tr("Only a model with a [path] has torques that are worked out from assumed values."))
            if (name := self.settable(key)) not in model.parameters or name in model.sizes:
                raise Problem(tr("Only a parameter can be assumed, and {name} is none.", name=key))
            assumed.pop(name, None)
            if str(text).strip():
                assumed[name] = read_number(text, Place(field=f"assume {name}"))
                model.quantities[name].check(assumed[name], Place(field=f"assume {name}"))
        return replace(self, assumed=assumed)

    def state_named(self, key: str) -> str:
        """The state that a key such as `y'(0)` or `y'` stands for."""
        states, name = self.model.states, plain_name(plain_name(key).partition("(")[0])
        if name not in states:
            message = tr("{name} is not a state. The states are: {names}.", name=key, names=", ".join(states))
            raise Problem(with_suggestion(message, key, states))
        return name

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
        can_vary = {self.sweep.across.vary, self.sweep.up.vary} <= set(sweepable(model))
        return replace(
            self,
            model=model,
            # The sizes come first, so that a saved table sets them before any member.
            values={**sizes, **{name: x for name, x in self.values.items() if name in model.quantities}},
            events={places[key]: change for key, change in changes.items() if key in places},
            linear=replace(self.linear, offset=offset, weights=weights),
            sweep=self.sweep if can_vary else _usual_sweep(model),
        )

    def _with_plain_values(self, values: Mapping[str, float | str]) -> Self:
        changed, setup = dict(self.values), self
        for key, text in values.items():
            name = self.settable(key)
            changed[name] = read_number(text, Place(field=name))
            self.model.quantities[name].check(changed[name], Place(field=name))
            for index, rule in enumerate(self.model.events):
                if rule.stop == name:  # a count of events to stop at would otherwise do nothing
                    setup = setup.with_event(index, stop=True)
        return replace(setup, values=changed)

    def settable(self, key: str) -> str:
        """The name of the parameter or the state that a key such as `y'(0)` sets."""
        model = self.model
        name, _, time = plain_name(key).partition("(")
        name = plain_name(name)
        if name in model.states:
            if time and (not time.endswith(")") or read_number(time[:-1], Place()) != model.t_start):
                raise Problem(tr("This model starts at t = {t:g}: write {x}({t:g}).", t=model.t_start, x=name))
            return name
        if name in model.parameters and not time:
            return name
        settable = [*model.parameters, *(f"{state}({model.t_start:g})" for state in model.states)]
        if name in model.outputs:
            raise Problem(tr("{name} follows from other values, and cannot be set.", name=name))
        message = tr(
            "The model has no parameter or start {name}. It has: {names}.", name=key, names=", ".join(settable[:30])
        )
        raise Problem(with_suggestion(message, key, settable))

    def with_t_end(self, t_end: float | str) -> Self:
        place = Place(field="t_end")
        t_end = read_number(t_end, place)
        if not t_end > self.model.t_start:
            raise Problem(tr("The end time, t_end, must lie after the start at {t:g}.", t=self.model.t_start), place)
        if t_end - self.model.t_start < SHORTEST_RUN:
            raise Problem(
                tr("A run must last {limit:g} or more. Choose a smaller unit of time.", limit=SHORTEST_RUN), place
            )
        last = self.model.t_start + self.route.duration if self.route and self.route.timed else t_end
        if t_end - last > 1e-9 * (last - self.model.t_start):
            raise Problem(tr("The path ends at t = {t:g}, so the run cannot last longer.", t=last), place)
        return replace(self, t_end=t_end)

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

    def with_push(self, offset: Mapping[str, float | str] | None = None, **options: Any) -> Self:
        """As `with_linear`, for a push or a feedback that the teacher sets, which then holds in every view."""
        setup = self.with_linear(offset, **options)
        return setup.with_linear(everywhere=setup.linear.changes_the_run)

    def with_linear(self, offset: Mapping[str, float | str] | None = None, **options: Any) -> Self:
        """None leaves an option as it is. Offsets and weights add to those already set, state by state."""
        offsets = dict(self.linear.offset)
        for key, text in (offset or {}).items():
            state = self.state_named(key)
            offsets[state] = read_number(text, Place(field=f"offset {state}"))
        changes = {key: value for key, value in options.items() if value is not None}
        weights = {self.state_named(key): weight for key, weight in changes.get("weights", {}).items()}
        changes["weights"] = {**self.linear.weights, **weights}
        linear = replace(self.linear, offset={key: value for key, value in offsets.items() if value}, **changes)
        linear.check()
        if linear.changes_the_inputs and not self.model.input_names:
            raise Problem(tr("This model has no inputs to scale or to feed back to."), Place(field="feedback"))
        for name in {name for push in linear.pushes for name in push.impulse} - set(self.model.input_names):
            raise Problem(tr("A push acts on inputs, and {name} is none.", name=name), Place(field="pushes"))
        return replace(self, linear=replace(linear, snapshots=int(linear.snapshots)))

    def with_sweep(self, vary: str | None = None, **numbers: float | str | None) -> Self:
        """None leaves an option as it is. A new name to vary brings its own range."""
        across = self._changed_axis(
            self.sweep.across, "sweep", vary, numbers.pop("first", None), numbers.pop("last", None)
        )
        up = self.sweep.across if across.vary == self.sweep.up.vary else self.sweep.up
        changes: dict[str, Any] = {
            key: None
            if key in ("skip", "target") and not str(text).strip()
            else read_number(text, Place(field=f"sweep {key}"))
            for key, text in numbers.items()
            if text is not None
        }
        sweep = replace(self.sweep, across=across, up=up, **changes)
        sweep.check()
        counts: dict[str, Any] = {key: int(getattr(sweep, key)) for key in ("runs", "diagram_runs", "map_size")}
        return replace(self, sweep=replace(sweep, **counts))

    def with_map(
        self, vary: str | None = None, first: float | str | None = None, last: float | str | None = None
    ) -> Self:
        """Change the second value of a map. Choosing the first value for it swaps the two."""
        up = self._changed_axis(self.sweep.up, "map", vary, first, last)
        sweep = replace(
            self.sweep, up=up, across=self.sweep.up if up.vary == self.sweep.across.vary else self.sweep.across
        )
        sweep.check()
        return replace(self, sweep=sweep)

    def _changed_axis(
        self, axis: Axis, group: str, vary: str | None, first: float | str | None, last: float | str | None
    ) -> Axis:
        if vary is not None:
            name = vary if is_of_solver(self.model, vary) else self.settable(vary)
            if name in self.model.sizes:
                message = tr("{name} sets the size of the model, and cannot be swept.", name=vary)
                raise Problem(message, Place(field=f"{group} vary"))
            known = {each.vary: each for each in (self.sweep.across, self.sweep.up)}
            axis = known.get(name) or _usual_axis(self.model, name)
        first = axis.first if first is None else read_number(first, Place(field=f"{group} first"))
        last = axis.last if last is None else read_number(last, Place(field=f"{group} last"))
        return replace(axis, first=first, last=last)

    def _with_sweep_table(self, table: SweepTable) -> Self:
        options = asdict(table)
        up = options.pop("up")
        return self.with_sweep(**options).with_map(**asdict(up))

    def with_cloud(self, **numbers: float | str | None) -> Self:
        changes: dict[str, Any] = {
            key: read_number(text, Place(field=f"cloud {key}")) for key, text in numbers.items() if text is not None
        }
        cloud = replace(self.cloud, **changes)
        cloud.check()
        return replace(self, cloud=replace(cloud, count=int(cloud.count)))

    def with_data(self, **numbers: float | str | None) -> Self:
        """None leaves an option as it is. An empty text takes a trim away."""
        changes: dict[str, Any] = {
            key: read_number(text, Place(field=f"data {key}")) if key == "shift" or str(text).strip() else None
            for key, text in numbers.items()
            if text is not None
        }
        return replace(self, data=replace(self.data, **changes))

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
        setup = setup._with_linear_table(table.linear)._with_sweep_table(table.sweep)
        setup = setup.with_cloud(**asdict(table.cloud)).with_data(**asdict(table.data))
        names = [rule.key for rule in self.model.events]
        for name, choice in table.events.items():
            if name not in names:
                raise Problem(with_suggestion(tr("The model has no event {name}.", name=name), name, names))
            direction = None if choice.direction is None else read_direction(choice.direction, Place())
            setup = setup.with_event(names.index(name), direction, choice.stop)
        setup = setup if table.t_end is None else setup.with_t_end(table.t_end)
        if (path := table.path) == RouteTable():
            return setup
        elbow = {"positive": 1, "negative": -1, None: None}[path.elbow]
        return setup.with_route(Route(path.points, path.timed) if path.points else None, elbow)

    def _with_linear_table(self, table: LinearTable) -> Self:
        return self.with_linear(**{key: getattr(table, key) for key in LinearTable.__struct_fields__})


def sweepable(model: Model) -> list[str]:
    names = [name for name in (*model.parameters, *model.states) if name not in model.sizes]
    return [*names, *(name for name in SOLVER_VALUES if is_of_solver(model, name))]


def _usual_axis(model: Model, name: str) -> Axis:
    if is_of_solver(model, name):
        step = round_step((model.t_end - model.t_start) / 200)
        return Axis(name, *((step / 100, step) if name == "step" else (1e-10, 1e-2)), is_logarithmic=True)
    usual = model.parameters[name] if name in model.parameters else Probe(model).start(name)
    return Axis(name, *usual_sweep_span(model, name, usual), is_whole=model.quantities[name].whole)


def _usual_sweep(model: Model) -> SweepOptions:
    """A map is over the first value and a start."""
    first, *others = sweepable(model)
    second = next((name for name in others if name in model.states), others[0])
    return SweepOptions(_usual_axis(model, first), _usual_axis(model, second))


def _solver_number(key: str, value: float | str) -> float | None:
    if not isinstance(value, str):
        return float(value)
    if key == "atol" and value.strip().lower() == AUTOMATIC:
        return None
    return math.inf if value == "inf" else read_number(value, Place(field=key))
