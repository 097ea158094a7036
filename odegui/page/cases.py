"""A case is one set-up as the page holds it: its tracks, to solve or to play, and how to draw them."""

from collections.abc import Sequence
from contextlib import closing

from odegui.model.runtime.track import Track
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
        described.append({"name": rule.name, "label": rule.label or rule.name, **look})
    return described


def _tracks(showing: Showing, pins: Sequence[StyledTrack]) -> list[tuple[str, StyledTrack]]:
    """With the role of each. Those that are followed come first."""
    main = StyledTrack(showing.main, *track_looks()["nonlinear"])
    plan = tr("planned") if showing.setup.model.path else tr("nominal")
    plans = [StyledTrack(showing.solved.nominal, plan, "line")] if showing.compared else []
    others = {
        "linear": showing.linear,
        "plan": plans,
        "pin": [it for it in pins if it.track.model is showing.main.model],
    }
    return [("main", main), *((role, each) for role, own in others.items() for each in own)]


def case_of(
    showing: Showing, live: Sequence[LiveRun | None], pins: Sequence[StyledTrack], idle: Sequence[str], shelf: Shelf
) -> Json:
    """`live` has an entry for each followed track. The controls that are named `idle` have no effect in this case."""
    model, run, columns = showing.setup.model, showing.main, Columns(showing.setup.model)
    free = live[0].free if live[0] else []
    stage, tabs = stage_of(showing, columns, free), Tabs(showing, columns, shelf).described(free)
    states, zoom = columns.states(), showing.view.plot(TIME_AXIS).x
    shows_steps = "steps" in showing.view.layers or any(plot.steps for plot in showing.view.plots.values())
    with closing(Machine()) as machine:
        memory = Memory(machine, shelf, lambda: showing.report(0.0))

        def source(track: Track, solvable: LiveRun | None) -> Json:
            if solvable:
                return {"solver": memory.for_solving(solvable, columns)}
            recording = shelf.put(recording_of(track, columns.expressions, zoom, shows_steps, shelf))
            return {"recording": recording, "drawing": memory.for_recording(track, columns)}

        tracks = []
        for place, (role, styled) in enumerate(_tracks(showing, pins)):
            look = {"role": role, "label": styled.label, "colour": styled.colour, "dash": styled.dash}
            tracks.append(look | source(styled.track, live[place] if place < len(live) else None))
        image = memory.image()
    return {
        "image": image,
        "tracks": tracks,
        "free": [limits_of(model, name) for name in free],
        "idle": idle,
        "values": {
            **run.bound.values,
            **{f"offset {it}": showing.setup.linear.offset.get(it, 0) for it in model.states},
        },
        "states": states,
        "stage": shelf.put(stage),
        "tabs": shelf.put(tabs),
        "events": shelf.put(_events(showing)),
        "words": showing.words,
        "doubts": run.doubts,
        "zoom": zoom,
        "rate": natural_rate(run.task.t_end - run.t_start, model.file.time_unit),
    }


def bare_case(showing: Showing, live: LiveRun, shelf: Shelf) -> Json:
    """Only what `odegui.simulate` needs."""
    with closing(Machine()) as machine:
        memory, model = Memory(machine, shelf, lambda: showing.report(0.0)), showing.setup.model
        solver, free = memory.for_solving(live, Columns(model)), [limits_of(model, name) for name in live.free]
        names = {"states": model.states, "events": [rule.name for rule in model.events]}
        return {"solver": solver, "image": memory.image(), "free": free, **names}
