"""A case is one set-up as the page holds it: its tracks, to solve or to play, and how to draw them."""

from collections.abc import Sequence
from contextlib import closing

from odegui.linear.discrete import DiscreteTrack
from odegui.model.runtime.compiled import Compiled
from odegui.model.runtime.track import Run, Track
from odegui.model.symbolic.expr import Expr
from odegui.page.columns import Columns
from odegui.page.free_values import limits_of
from odegui.page.live_run import LiveRun
from odegui.page.memory import Memory
from odegui.page.recording import recording_of
from odegui.page.shelf import Json, Shelf
from odegui.page.showing import Showing
from odegui.page.stage import stage_of
from odegui.page.tabs import Tabs
from odegui.problem import tr
from odegui.setup.field_kinds import OFFSET
from odegui.solve.native.machine import Machine
from odegui.tools.linear.comparison import track_looks
from odegui.viewing.markers import event_style
from odegui.viewing.overlay import StyledTrack
from odegui.viewing.playback import natural_rate
from odegui.viewing.view_state import TIME_AXIS


def _events(showing: Showing) -> list[Json]:
    described = []
    for index, rule in enumerate(showing.setup.model.events):
        (marker, colour), is_shown = event_style(index), rule.key not in showing.view.hidden_events
        look = {"marker": marker, "colour": colour, "isShown": is_shown, "isClock": rule.period is not None}
        described.append({"label": rule.label or rule.name, **look})
    return described


def can_be_drawn_with(pin: StyledTrack, showing: Showing) -> bool:
    """All tracks share their columns, which a family of another size cannot."""
    return pin.track.model is showing.main.model


def _tracks(showing: Showing, pins: Sequence[StyledTrack]) -> list[tuple[str, StyledTrack]]:
    """With the role of each. Those that are followed come first."""
    main = StyledTrack(showing.main, *track_looks()["nonlinear"])
    plan = tr("planned") if showing.setup.model.path else tr("nominal")
    plans = [StyledTrack(showing.solved.nominal, plan, "line")] if showing.compared else []
    others = {
        "linear": showing.linear,
        "plan": plans,
        "pin": [it for it in pins if can_be_drawn_with(it, showing)],
    }
    return [("main", main), *((role, each) for role, own in others.items() for each in own)]


def _corners(columns: Columns, run: Run) -> list[Expr]:
    """A short pulse in a curve lies between zeros of these."""
    curves = run.bound.compiled.resolve(columns.curve_expressions)
    return [corner for curve in curves for corner in Compiled.corners(curve)]


def case_of(
    showing: Showing, live: Sequence[LiveRun | None], pins: Sequence[StyledTrack], idle: Sequence[str], shelf: Shelf
) -> Json:
    """`live` has an entry for each followed track. The controls that are named `idle` have no effect in this case."""
    model, run, columns = showing.setup.model, showing.main, Columns(showing.setup.model)
    free = live[0].free if live[0] else []
    stage, tabs = stage_of(showing, columns, free), Tabs(showing, columns, shelf).described(free)
    states = columns.states() if columns.formulas else []
    corners = columns.of(_corners(columns, run)) if any(live) else []
    zoom = showing.view.plot(TIME_AXIS).x
    shows_steps = "steps" in showing.view.layers or any(plot.steps for plot in showing.view.plots.values())
    with closing(Machine()) as machine:
        memory = Memory(machine, shelf, lambda: showing.report(0.0))

        def source(track: Track, solvable: LiveRun | None) -> Json:
            if solvable:
                return {"solver": memory.for_solving(solvable, columns)}
            recording = shelf.put(recording_of(track, columns, zoom, shows_steps, shelf))
            return {"recording": recording, "drawing": memory.for_recording(track, columns)}

        tracks = []
        for place, (role, styled) in enumerate(_tracks(showing, pins)):
            look: Json = {"role": role, "label": styled.label, "colour": styled.colour, "dash": styled.dash}
            look["isSampled"] = isinstance(styled.track, DiscreteTrack)
            tracks.append(look | source(styled.track, live[place] if place < len(live) else None))
        image = memory.image()
    return {
        "image": image,
        "tracks": tracks,
        "free": [limits_of(model, name) for name in free],
        "idle": idle,
        "values": {
            **run.bound.values,
            **{OFFSET + it: showing.setup.linear.offset.get(it, 0) for it in model.states},
        },
        "states": states,
        "stage": shelf.put(stage),
        "tabs": shelf.put(tabs),
        "events": shelf.put(_events(showing)),
        "words": showing.words,
        "lastingWords": showing.lasting_words,
        "curves": list(columns.curves),
        "corners": corners,
        "zoom": zoom,
        "rate": natural_rate(run.task.t_end - run.t_start, model.file.time_unit),
    }
