"""The phase portrait: equilibria, nullclines, separatrices and further orbits."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

import numpy as np

from odegui.arrays import Array
from odegui.measures.conserved import conserved_in, start_keeping
from odegui.model.format.schema import Range
from odegui.model.quantities import Quantity
from odegui.model.runtime.track import Run
from odegui.problem import Problem, tr
from odegui.progress import Pause, Report
from odegui.scene.rests import share_with_scenes
from odegui.setup import pipeline
from odegui.setup.setup import Setup
from odegui.setup.solving import Solved, preview_options
from odegui.steady import plane
from odegui.steady.box import SearchBox
from odegui.steady.ranges import ranges_in_sight, ranges_in_words, slider_ranges
from odegui.steady.search import Equilibrium, Found, find_equilibria, values_at
from odegui.tools.analysis import Analysis, Situation
from odegui.tools.phase.options import PhaseOptions
from odegui.tools.varying import without_varied

NULLCLINE_COLOURS = ("orange", "green")
_MARGIN, _BEYOND_THE_FRAME = 0.08, 0.3
"""As shares of a range. The curves go on past the frame, since the axes may be wider in a drag."""
_FARTHEST = 10
"""A run that strays by more than so many times a slider's range does not widen the portrait further."""


@dataclass(frozen=True)
class _Question:
    solved: Solved
    axes: tuple[str, ...]
    zoom: tuple[Range | None, ...]
    has_equilibria: bool
    has_nullclines: bool
    has_separatrices: bool
    orbits: dict[str, dict[str, float]]
    keeps_conserved: bool
    is_dragging: bool


@dataclass(eq=False)
class Portrait:
    """All its places are indexed by axis first, and are in the units that the window shows."""

    axes: tuple[str, ...]
    frame: list[Range] = field(default_factory=list)
    """What the axes show until they are zoomed."""
    found: Found | None = None
    places: Array = field(default_factory=lambda: np.empty((3, 0)))
    nullclines: list[Array] = field(default_factory=list)
    """One for each axis, or none."""
    separatrices: list[Array] = field(default_factory=list)
    orbits: dict[str, tuple[Setup, Run]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    conserved: str = ""
    """The quantity that further orbits can be given the run's value of, if any."""
    asked: list[str] = field(default_factory=list)
    """All the further orbits, with any that could not be had."""

    @property
    def equilibria(self) -> list[Equilibrium]:
        return self.found.equilibria if self.found else []

    @property
    def lacks_orbits(self) -> bool:
        return len(self.orbits) < len(self.asked)


def nullcline_label(quantity: Quantity) -> str:
    return f"{quantity.symbol}′ = 0".replace("′′", "″")


def _around(*values: float, margin: float = 0.0) -> Range:
    finite = [each for each in values if abs(each) < 1e150] or [0.0]
    low, high = min(finite), max(finite)
    reach = margin * (high - low) if high > low else abs(high) / 10 or 1.0
    return low - reach, high + reach


def _reach_of(run: Run, name: str, usual: Range | None) -> Range:
    """How far a quantity goes in the run, in the model's own unit."""
    curve = run.curves[name]
    if usual:
        curve = curve.clip(usual[0] - _FARTHEST * np.ptp(usual), usual[1] + _FARTHEST * np.ptp(usual))
    return float(np.fmin.reduce(curve)), float(np.fmax.reduce(curve))


class _Drawing:
    """The work on one portrait. Until its results are stored, it is in the model's own units."""

    def __init__(self, question: _Question, pause: Pause) -> None:
        self._question, self._pause, self._run = question, pause, question.solved.run
        self._factors = self._run.model.factors(question.axes)
        zooms = zip(question.axes, question.zoom, self._factors.tolist(), strict=False)
        self._zoom = {name: (span[0] / factor, span[1] / factor) for name, span, factor in zooms if span}
        self._frame: dict[str, Range] = {}
        self.portrait = Portrait(question.axes)

    def find_equilibria(self, earlier: Found | None) -> None:
        run, portrait = self._run, self.portrait
        try:
            ranges = ranges_in_sight(run, self._zoom)
            found = portrait.found = find_equilibria(run, ranges, self._pause, is_quick=True, earlier=earlier)
        except Problem as problem:
            portrait.notes.append(problem.message)
            return
        share_with_scenes(run, ranges, found.equilibria)
        axes = tuple(map(run.bound.compiled.named, portrait.axes))
        places = values_at(run.bound, found.equilibria, axes, run.t_start)
        if run.motion.regimes[run.motion.regime_of[-1]].slides:
            self._take_the_blend(places, found.equilibria)
        portrait.places = places * self._factors[:, None]
        portrait.notes += [] if found.equilibria else [tr("No equilibrium was found.")]
        portrait.notes += [ranges_in_words(run.bound, found.within), *found.notes]

    def _take_the_blend(self, places: Array, equilibria: list[Equilibrium]) -> None:
        """On a jump, a definition is a blend of its two sides, which a run that rests there knows."""
        run = self._run
        for column, each in enumerate(equilibria):
            if np.allclose(list(each.state.values()), [run.end_state[name] for name in each.state], rtol=1e-6, atol=0):
                places[:, column] = run.points(tuple(self.portrait.axes), np.array([run.t_end]))[:, 0]

    def choose_frame(self) -> None:
        """It holds the run, the sliders' ranges and the equilibria."""
        usual = slider_ranges(self._run.bound)
        for name, factor, places in zip(self.portrait.axes, self._factors.tolist(), self.portrait.places, strict=False):
            reach = _reach_of(self._run, name, usual.get(name))
            low, high = self._frame[name] = _around(*reach, *usual.get(name, ()), *places / factor, margin=_MARGIN)
            self.portrait.frame.append((low * factor, high * factor))

    def _box(self, spans: dict[str, Range]) -> SearchBox:
        grown = [_around(*spans[name], margin=_BEYOND_THE_FRAME) for name in self._run.model.states]
        return SearchBox(*np.transpose(grown))

    @property
    def _order(self) -> list[int]:
        """The state of each axis."""
        return [self._run.model.states.index(name) for name in self.portrait.axes]

    def _shown(self, line: Array) -> Array:
        shown: Array = line[self._order] * self._factors[:, None]
        return shown

    def trace_nullclines(self) -> None:
        lines = plane.nullclines(self._run.bound, self._box(self._frame | self._zoom), self._question.is_dragging)
        self.portrait.nullclines = [self._shown(lines[state]) for state in self._order]

    def trace_separatrices(self) -> None:
        box = self._box({name: _around(*span, *self._zoom.get(name, ())) for name, span in self._frame.items()})
        lines = plane.separatrices(self._run.bound, self.portrait.equilibria, box, self._run.method, self._pause)
        self.portrait.separatrices = list(map(self._shown, lines))

    def _starts(self) -> dict[str, dict[str, float]]:
        run, starts, portrait = self._run, self._question.orbits, self.portrait
        if not set(run.model.states) - set(portrait.axes):
            return starts
        portrait.conserved = next(iter(conserved_in(run)), "")
        if not (self._question.keeps_conserved and portrait.conserved):
            return starts
        kept = {text: start_keeping(run, portrait.conserved, start) for text, start in starts.items()}
        if not all(kept.values()):
            name = run.model.quantities[portrait.conserved].symbol
            portrait.notes.append(tr("An orbit is left out where no start has this value of {name}.", name=name))
        return {text: start for text, start in kept.items() if start}

    def solve_orbits(self, earlier: dict[str, tuple[Setup, Run]]) -> None:
        """Each is a run of the present set-up from another start. One that is known already is kept."""
        self.portrait.asked = list(self._question.orbits)
        for text, start in self._starts().items():
            with suppress(Problem):
                setup = without_varied(self._question.solved.setup).with_values(start)
                if self._question.is_dragging:
                    setup = replace(setup, solver=preview_options(setup.solver))
                is_known = text in earlier and earlier[text][0] == setup
                run = earlier[text][1] if is_known else pipeline.run(setup, lambda _: self._pause())
                run.prepare_curves()
                self.portrait.orbits[text] = setup, run


class PhasePortrait(Analysis[_Question, Portrait]):
    follows_drags = True

    def is_wanted(self, situation: Situation) -> bool:
        options = situation.options(PhaseOptions)
        return options.shows_portrait and not options.shows_potential

    def question(self, situation: Situation) -> _Question:
        options = situation.options(PhaseOptions)
        plot = situation.view.plot(options.key)
        tools = options.equilibria, options.shows_nullclines, options.shows_separatrices
        return _Question(
            situation.solved,
            options.axes,
            () if options.is_solid else (plot.x, plot.y),
            *tools,
            options.orbit_starts,
            options.keeps_conserved,
            situation.is_dragging,
        )

    def work(self, question: _Question, earlier: Portrait | None, report: Report) -> Portrait:
        drawing = _Drawing(question, lambda: report(0))
        if question.has_equilibria:
            drawing.find_equilibria(earlier.found if earlier and question.is_dragging else None)
        drawing.choose_frame()
        if question.has_nullclines:
            drawing.trace_nullclines()
        if question.has_separatrices:
            drawing.trace_separatrices()
        drawing.solve_orbits(earlier.orbits if earlier else {})
        return drawing.portrait


PORTRAIT = PhasePortrait()
