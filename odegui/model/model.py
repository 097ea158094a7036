"""A checked model: everything that its file says, with each expression understood."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from odegui.arrays import Array
from odegui.model.camera import Camera, Spot, seen
from odegui.model.format.schema import Angles, ModelFile, SceneTable, ShapeTable, VectorTable
from odegui.model.format.source import Source
from odegui.model.language.syntax import AXES, Loop, Node, Statement, wholes_of
from odegui.model.quantities import Quantity
from odegui.model.symbolic.calculus import magnitude, rate
from odegui.model.symbolic.components import names_of_components
from odegui.model.symbolic.conditions import Condition
from odegui.model.symbolic.dynamics import Dynamics
from odegui.model.symbolic.equations import ModelScope
from odegui.model.symbolic.expr import ZERO, Expr, number, total
from odegui.model.symbolic.matrices import Shape
from odegui.problem import Place, Problem, tr

Point = tuple[Expr, Expr]


@dataclass(frozen=True)
class EventRule:
    name: str
    key: str
    """What presets call it, in any language."""
    place: Place
    condition: Node
    """`when` or `every`, as written."""
    loops: tuple[Loop, ...]
    """Those of its table, if it is one member of a family."""
    truth: Expr | None
    """For a joined condition, 1 where the whole holds."""
    function: Expr | None
    period: Expr | None
    direction: int
    true_at_zero: bool | None
    joined: Condition | None
    """Set if it joins several comparisons."""
    at_start: bool
    only_if: Expr | None
    assignments: tuple[Statement, ...]
    reset: Mapping[str, Expr]
    stop: int | str
    """A count, 0 for never, or a parameter that holds one."""
    label: str
    """What the stage writes at its marker, if not its name."""

    @cached_property
    def only_jumps(self) -> bool:
        """Whether it waits for a zero of something like floor(x) - 3."""
        function = self.function
        return function is not None and bool(function.varying) and self.true_at_zero is None and rate(function) is ZERO


@dataclass(frozen=True)
class TipPath:
    """The path that a two-link arm's tip is to follow. Its torques are the model's inputs."""

    point: Point
    joints: tuple[str, str]
    links: tuple[str, str]
    torques: tuple[str, str]
    elbow: int
    """The sign of the second joint's angle."""
    acting: tuple[str, str] | None = None
    """The torques at the joints, if the equations give a law for them. `torques` then names the law's inputs."""
    is_fed_forward: bool = True
    """Whether `torques` are those of the plan. A law that does not use those gets inputs of zero, which add to it."""

    @staticmethod
    def outputs(joints: Sequence[str]) -> list[str]:
        """The names under which a model can use the desired motion."""
        return ["X_path", "Y_path", *(f"{joint}_path" for joint in joints)]


@dataclass(frozen=True)
class ShapeRule:
    style: ShapeTable
    at: Point
    to: Point
    """Its second point; or the ends of its span; or its angle and its height."""
    size: Expr
    outline: tuple[Point, ...] = ()
    """A polygon's corners, or a curve's point in terms of the first of FREE."""
    level: Expr | None = None
    """In terms of FREE. It is above zero in a region, and zero on a contour."""
    spots: tuple[Spot, ...] = ()
    """In a scene in space, the points of which `at`, and `to` or the outline, are the picture. A curve's has FREE."""
    axes: tuple[Spot, ...] = ()
    """A solid's three half axes."""
    floor: Expr | None = None
    """The height of the floor on which its shadow falls."""

    @cached_property
    def moves(self) -> bool:
        points = self.at, self.to, (self.size,), *self.outline, *self.axes
        return any(part.varying for point in points for part in point)

    @cached_property
    def depth(self) -> Expr:
        """How far its middle lies toward the eye. A line counts as just behind its far end, and the ball on that."""
        if not self.spots or self.style.over:
            return ZERO
        depths = [seen(spot)[2] for spot in self.spots]
        middle = total(depths) / number(len(depths))
        if self.style.traits.reach == "line":
            return middle - number(0.51) * magnitude(depths[0] - depths[1])
        return middle + seen(self.axes[2])[2] if self.style.kind == "cone" else middle


@dataclass(frozen=True)
class VectorRule:
    style: VectorTable
    at: Point
    value: Point
    colour: str
    toward: Expr = ZERO
    """In space, the part of its value that points at the eye."""


@dataclass(frozen=True)
class Handle:
    """A point of the start that can be dragged. The values that it `sets` are found so that it meets the pointer."""

    at: Point
    sets: tuple[str, ...]
    label: str = ""
    origin: Point | None = None
    """Where its line or arrow begins."""
    arrow: bool = False
    caption: str = ""


@dataclass(frozen=True)
class SceneRule:
    table: SceneTable
    title: str
    unit: str
    shapes: tuple[ShapeRule, ...]
    handles: tuple[Handle, ...] = ()
    include: tuple[Point, ...] = ()
    markers: Point | None = None
    poses: int = 25
    inset: bool = False
    beside: bool = False
    vectors: tuple[VectorRule, ...] = ()
    stars_turn: Expr = ZERO
    is_in_space: bool = False

    def camera(self, chosen: Angles | None = None) -> Camera:
        """A flat scene has the usual one, whatever is chosen, and does not use it."""
        return Camera(*(chosen or self.table.camera or ())) if self.is_in_space else Camera()


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """Made by `odegui.load`. Of its fields, `title`, `states` and `parameters` are public."""

    title: str
    states: tuple[str, ...]
    parameters: Mapping[str, float]
    t_start: float
    t_end: float
    starts: Mapping[str, Expr]
    start_places: Mapping[str, Place]
    inputs: Mapping[str, Expr]
    path: TipPath | None
    quantities: Mapping[str, Quantity]
    """Parameters first, then everything that a run can be sampled for."""
    events: tuple[EventRule, ...]
    scenes: tuple[SceneRule, ...]
    bars: tuple[Expr, ...]
    """The values of the parts in its file's [bars]."""
    scope: ModelScope
    dynamics: Dynamics
    statements: tuple[Statement, ...]
    """Functions, definitions and inputs, as written."""
    lagrangian: Node | None
    file: ModelFile
    source: Source
    shapes: Mapping[str, Shape]
    """Of its vectors and matrices, by name. Their components are quantities, such as `r[1]`."""
    sizes: Mapping[str, float]
    """The parameters that bounds and indices use, with the values that this model was built for."""
    original: "Model | None" = None
    """The model as its file gives it, if this one was built again for other sizes."""
    warnings: tuple[str, ...] = ()
    """On how its file was read. Each run repeats them."""

    @property
    def is_map(self) -> bool:
        return self.scope.is_map

    @property
    def has_delay(self) -> bool:
        return bool(self.scope.lags)

    @property
    def has_noise(self) -> bool:
        return self.scope.has_noise

    @property
    def has_white_noise(self) -> bool:
        """A map's noise is only a draw in each step."""
        return self.has_noise and not self.is_map

    @property
    def is_ordinary(self) -> bool:
        """Whether its present state decides its rates."""
        return not (self.is_map or self.has_delay or self.has_noise)

    def obstacle_to(self, tool: str, not_for: Collection[str] = ("map", "delay", "noise")) -> str:
        """Why a tool does not apply, or an empty text if it does."""
        if self.has_noise and "noise" in not_for:
            return tr("{tool}: this does not apply to a model with noise.", tool=tool)
        if self.has_delay and "delay" in not_for:
            return tr("{tool}: this does not apply to a model with a delay, whose state is its whole past.", tool=tool)
        if self.is_map and "map" in not_for:
            return tr("{tool}: this does not apply to a map, which goes in steps.", tool=tool)
        return ""

    def require_ordinary(self, tool: str, takes_maps: bool = False) -> None:
        if obstacle := self.obstacle_to(tool, ("delay", "noise") if takes_maps else ("map", "delay", "noise")):
            raise Problem(obstacle)

    @property
    def input_names(self) -> list[str]:
        return [*self.inputs, *(self.path.torques if self.path else ())]

    def input_for(self, name: str) -> str:
        """Where an arm's torque has a law, a hand acts on that law's input. Any other name stays as it is."""
        path = self.path
        return path.torques[path.acting.index(name)] if path and path.acting and name in path.acting else name

    @cached_property
    def inputs_with_rates(self) -> set[str]:
        """Those whose rate the equations use, so that they cannot be changed at will."""
        used = {each.name for change in self.dynamics.rates for each in change.varying if each.order}
        return used.intersection(self.input_names)

    @property
    def blocks(self) -> Mapping[str, str]:
        """For the first state of each transfer function, the name that it helps to give."""
        return self.scope.declared.found.blocks

    @cached_property
    def leading(self) -> list[str]:
        """What tells the motion: the states, but in place of those inside blocks, what the blocks give."""
        owners, found = self.blocks, self.scope.declared.found
        own = [name for name in self.states if name.rstrip("'") not in owners]
        given = [name for name in dict.fromkeys(owners.values()) if name in found.definitions]
        # By custom, y is what a plant gives, and u what a controller does.
        return [*own, *sorted(given, key=lambda name: (name != "y", name == "u"))] or list(self.states)

    @cached_property
    def outputs(self) -> list[str]:
        return [name for name in self.quantities if name not in self.parameters]

    def components(self, *names: str) -> list[str]:
        return [each for name in names for each in names_of_components(name, self.shapes)]

    def is_in_a_matrix(self, name: str) -> bool:
        """A hand must not move such a state by itself, since a rotation would then be none."""
        return any(self.shapes.get(whole, (1, 1))[1] > 1 for whole, _ in wholes_of(name.rstrip("'")))

    @cached_property
    def small_wholes(self) -> dict[str, str]:
        """The vector or matrix of each quantity that is one of few components, with the same primes."""
        small = {name for name, shape in self.shapes.items() if max(shape) <= len(AXES)}
        bases = {part: whole for whole in small for part in self.components(whole)}
        primed = ((name, name.rstrip("'")) for name in self.quantities)
        return {name: bases[base] + name[len(base) :] for name, base in primed if base in bases}

    def factors(self, names: Sequence[str]) -> Array:
        """From the value of each quantity, or of t, to the number that the window shows."""
        return np.array([1.0 if name == "t" else self.quantities[name].factor for name in names])

    def scene_beside(self, main: int) -> int | None:
        """The number of the scene that stands beside that one, if any."""
        return next((number for number, each in enumerate(self.scenes) if each.beside and number != main), None)

    def scene_inset(self, main: int) -> int | None:
        """A flat picture would mislead inside one in space, and the other way round."""
        alike = (number for number, it in enumerate(self.scenes) if it.is_in_space == self.scenes[main].is_in_space)
        return next((number for number in alike if self.scenes[number].inset and number != main), None)

    def value_symbol(self, name: str) -> str:
        """For a parameter its symbol, and for a state that of its start."""
        symbol = self.quantities[name].symbol
        if name in self.states and self.is_map:
            return f"{symbol.rstrip('′')}[{self.t_start + symbol.count('′'):g}]"
        return symbol + (f"({self.t_start:g})" if name in self.states else "")

    def __repr__(self) -> str:
        return f"<Model {self.title!r}>"
