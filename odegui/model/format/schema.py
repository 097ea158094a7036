"""The tables and keys of a model file, as they are written."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from odegui.model.format.shape_kinds import SHAPE_KINDS, Backdrop, Colour, Layer, ShapeKind, ShapeTraits

FORMAT = 2

Text = str | float
"""An expression. A plain number may go without quotes."""

Number = Annotated[int, Meta(ge=1)]
"""A place in a list, counted from 1."""

Elbow = Literal["negative", "positive"]
ViewName = Literal[
    "graphs", "phase", "events", "linear", "plant", "loop", "modes", "path", "accuracy", "sweep", "equations"
]
"""Every view, in the order of the tabs. The window finds each in the module of that name in `ui/views`."""
Range = tuple[float, float]
Sketch = tuple[tuple[tuple[float, float], ...], ...]
"""The x and y of each point of each stroke."""
Cursor = float | str
"""A time, or a landmark of a curve, such as "peak 2"."""
LANDMARKS = ("peak", "trough", "zero", "event")
OptionsTable = dict[str, Any]
"""Its keys and their values are checked by the `Options` that declare them."""
MOST_SLIDERS, MOST_PINS, MOST_BARS = 4, 8, 6
MOST_CHANGES, MOST_LAPS = 5000, 5000
MOST_MODEL_BYTES, MOST_TABLE_BYTES = 1_000_000, 40_000_000


class Strict(Struct, frozen=True, forbid_unknown_fields=True):
    """A table that refuses any key that it does not know."""


class QuantityTable(Strict, frozen=True):
    label: str = ""
    start_label: str = ""
    symbol: str = ""
    unit: str = ""
    colour: Colour | None = None
    min: Text | None = None
    max: Text | None = None
    above: float | None = None
    at_least: float | None = None
    whole: bool = False
    present: bool | None = None
    hidden: bool = False
    degrees: bool | None = None


class ParameterTable(QuantityTable, frozen=True, kw_only=True):
    value: Text
    switch: bool = False


class EventTable(Strict, frozen=True):
    name: str = ""
    label: str = ""
    when: Text | None = None
    every: Text | None = None
    direction: str | int | None = None
    only_if: str | None = None
    reset: str | None = None
    stop: bool | int | str = False
    at_start: bool = False
    loops: str | None = field(default=None, name="for")


class SolverTable(Strict, frozen=True):
    method: str | None = None
    rtol: float | None = None
    atol: float | Literal["auto"] | None = None
    max_step: float | None = None
    step: float | None = None
    seed: int | None = None


class PushTable(Strict, frozen=True):
    """A push in mid-run."""

    t: float
    lasts: float
    impulse: dict[str, float]
    """For each input, the area of the pulse that is added to it."""


class OffsetSliderTable(Strict, frozen=True):
    state: str
    label: str = ""


class LinearTable(Struct, frozen=True):
    """How the comparison is shown. The other keys of [linear] are options."""

    title: str = ""
    offset_sliders: tuple[OffsetSliderTable, ...] = ()
    point: tuple[str, str] | None = None
    curves: tuple[str, ...] = ()


class RouteTable(Strict, frozen=True):
    points: tuple[tuple[float, float, float], ...] = ()
    timed: bool = False
    elbow: Elbow | None = None


class PathTable(Strict, frozen=True):
    x: Text
    y: Text
    joints: tuple[str, str]
    links: tuple[str, str]
    torques: tuple[str, str]
    elbow: Elbow = "negative"


class DataTable(Strict, frozen=True):
    """Measurements. A column is given by its heading or its number."""

    table: str
    """Only its mark. `Source.table` holds the text."""
    title: str = ""
    match: dict[str, str | int] = field(default_factory=dict)
    time: str | int | None = None
    scale: dict[str, float] = field(default_factory=dict)
    shift: float = 0.0


class EventChoice(Strict, frozen=True):
    direction: str | int | None = None
    stop: bool | None = None


class ChangeTable(Strict, frozen=True):
    t: Text
    set: dict[str, Text]


class SetupTable(Strict, frozen=True):
    """What differs from the model's standard set-up."""

    values: dict[str, Text] = field(default_factory=dict)
    assume: dict[str, Text] = field(default_factory=dict)
    t_end: Text | None = None
    solver: SolverTable = field(default_factory=SolverTable)
    linear: OptionsTable = field(default_factory=dict)
    data: OptionsTable = field(default_factory=dict)
    events: dict[str, EventChoice] = field(default_factory=dict)
    path: RouteTable = field(default_factory=RouteTable)
    changes: tuple[ChangeTable, ...] = ()
    lap: Text | None = None


Angles = tuple[Annotated[float, Meta(ge=-360, le=360)], Annotated[float, Meta(ge=-90, le=90)]]
"""A camera's turn and tilt, in degrees."""


class PlotTable(Strict, frozen=True, omit_defaults=True):
    """How a graph or the stage is looked at. None leaves a choice to the graph."""

    x: Range | None = None
    y: Range | None = None
    log_x: bool | None = None
    log_y: bool | None = None
    steps: bool = False
    cursors: Annotated[tuple[Cursor, ...], Meta(max_length=2)] = ()
    curve: Number = 1
    """The one that the cursors are on."""
    ruler: tuple[float, float, float, float] | None = None
    """On the stage, the x and y of one end and then of the other."""
    camera: Angles | None = None
    """Of a scene in space."""
    sketch: Sketch = ()
    """What the class has drawn as its guess."""


class StateTable(SetupTable, frozen=True):
    """A set-up, and how it is shown."""

    view: ViewName | None = None
    scene: Number | None = None
    graph: Number | None = None
    graphs: tuple[tuple[str, ...], ...] | None = None
    sliders: Annotated[tuple[str, ...], Meta(max_length=MOST_SLIDERS)] | None = None
    hidden_events: tuple[str, ...] = ()
    measurements: bool = True
    from_now_on: bool = False
    keep_going: bool = False
    steer: Annotated[tuple[str, ...], Meta(max_length=2)] = ()
    filled: str = ""
    layers: tuple[Layer, ...] | None = None
    choices: dict[ViewName, dict[str, bool | int | float | str | tuple[str | int, ...]]] = field(default_factory=dict)
    sweep: OptionsTable = field(default_factory=dict)
    cloud: OptionsTable = field(default_factory=dict)
    plots: dict[str, PlotTable] = field(default_factory=dict)
    pins: Annotated[tuple[SetupTable, ...], Meta(max_length=MOST_PINS)] = ()


class PresetTable(StateTable, frozen=True, kw_only=True):
    name: str
    caption: str = ""


class GraphTable(Strict, frozen=True):
    show: Annotated[list[str], Meta(min_length=1)]
    title: str = ""


class ShapeTable(Strict, frozen=True):
    kind: ShapeKind
    at: str | None = None
    to: str | None = None
    size: Text = 0.0
    colour: Colour = "ink"
    label: str = ""
    dashed: bool = False
    strobe: bool = False
    compared: bool = False
    layer: Layer | None = None
    angle: Text | None = None
    height: Text | None = None
    span: str | None = None
    over: str | None = None
    points: str | None = None
    where: str | None = None
    sides: str | None = None
    turn: str | None = None
    names: tuple[str, ...] = ()
    loops: str | None = field(default=None, name="for")

    @property
    def traits(self) -> ShapeTraits:
        return SHAPE_KINDS[self.kind]


class VectorTable(Strict, frozen=True):
    kind: Literal["velocity", "force", "acceleration"]
    at: str
    value: str | None = None
    """A velocity or an acceleration that has none is that of its point."""
    label: str = ""
    unit: str = ""
    colour: Colour | None = None
    loops: str | None = field(default=None, name="for")


class BarTable(Strict, frozen=True):
    value: Text
    label: str
    colour: Colour = "blue"


class BarsTable(Strict, frozen=True):
    parts: Annotated[list[BarTable], Meta(min_length=1, max_length=MOST_BARS)]
    title: str = ""
    unit: str = ""


class HandleTable(Strict, frozen=True):
    at: str
    sets: Annotated[list[str], Meta(min_length=1, max_length=3)] | None = None
    """None stands for the states that its point uses."""
    label: str = ""
    caption: str = ""
    origin: str | None = field(default=None, name="from")
    arrow: bool = False
    loops: str | None = field(default=None, name="for")


class YardstickTable(Strict, frozen=True):
    """A length in a scene's own units, and what it is in the world."""

    length: Annotated[float, Meta(gt=0)]
    label: str


class SceneTable(Strict, frozen=True):
    shapes: list[ShapeTable]
    title: str = ""
    unit: str = ""
    caption: str = ""
    backdrop: Backdrop = "plain"
    stars_turn: Text = 0.0
    camera: Angles | None = None
    yardstick: YardstickTable | None = None
    axes: tuple[str, str] | None = None
    """The names of x and y, which then have separate scales."""
    handles: list[HandleTable] = field(default_factory=list)
    include: tuple[str, ...] = ()
    markers: str | None = None
    poses: Annotated[int, Meta(ge=2, le=200)] = 25
    inset: bool = False
    beside: bool = False
    button: bool = True
    """False leaves it to the stage's menu and to the lesson's steps."""
    vectors: Annotated[list[VectorTable], Meta(max_length=100)] = field(default_factory=list)


class NoteTable(Strict, frozen=True):
    under: str
    """How its equation begins."""
    caption: str


class ModelFile(Strict, frozen=True):
    equations: str
    format: int = FORMAT
    title: str = ""
    subject: str = ""
    lesson: str = ""
    t_end: Text | None = None
    time_unit: str = ""
    lagrangian: str | None = None
    conserved: tuple[str, ...] = ()
    view: ViewName = "graphs"
    views: tuple[ViewName, ...] = ()
    phase: tuple[str, str] | None = None
    phase_at_events: bool = False
    equation_notes: list[NoteTable] = field(default_factory=list)
    forces: dict[str, Text] = field(default_factory=dict)
    parameters: dict[str, Any] = field(default_factory=dict)
    quantities: dict[str, Any] = field(default_factory=dict)
    inputs: dict[str, Text] = field(default_factory=dict)
    events: list[EventTable] = field(default_factory=list)
    solver: SolverTable = field(default_factory=SolverTable)
    linear: LinearTable = field(default_factory=LinearTable)
    sweep: OptionsTable = field(default_factory=dict)
    path: PathTable | None = None
    presets: list[PresetTable] = field(default_factory=list)
    graphs: list[GraphTable] = field(default_factory=list)
    scenes: list[SceneTable] = field(default_factory=list)
    bars: BarsTable | None = None
    data: DataTable | None = None
    current: StateTable = field(default_factory=StateTable)
    translations: dict[str, dict[str, str]] = field(default_factory=dict)
