"""`odegui run`."""

from pathlib import Path
from typing import Any

import numpy as np

from odegui.arrays import Array
from odegui.export.results import FORMATS, events_csv, export, times_for
from odegui.files.writing import write_atomically
from odegui.model.runtime.track import Occurrence, Run, Track
from odegui.setup import pipeline
from odegui.solve.outcome import Outcome
from odegui.tools.command import Command, Writer, json_numbers, text_table
from odegui.tools.run.options import RunOptions

_MOST_EVENTS = 200


def json_samples(track: Track, times: Array) -> dict[str, Any]:
    return {"t": times.tolist(), "values": {name: json_numbers(each) for name, each in track.sample(times).items()}}


def text_samples(track: Track, times: Array) -> list[str]:
    times = times_for(track, times)
    columns = {"t": times, **track.sample(times)}
    rows = ([f"{value:.9g}" for value in row] for row in zip(*columns.values(), strict=True))
    return text_table([list(columns), *rows])


def _event_row(number: int, event: Occurrence) -> list[str]:
    changes = zip(event.before.values(), event.after.values(), strict=True)
    cells = (f"{old:.6g}" if old == new else f"{old:.6g} → {new:.6g}" for old, new in changes)
    return [str(number), f"{event.t:.10g}", event.name, *cells]


class RunCommand(Command[RunOptions, Run]):
    options_kind = RunOptions
    endings = tuple(FORMATS)

    def compute(self) -> Run:
        return pipeline.run(self.setup)

    @property
    def times(self) -> Array | None:
        return None if self.options.times is None else np.array(self.options.times, dtype=float)

    def as_json(self) -> dict[str, Any]:
        run = self.result
        return {
            "states": run.model.states,
            **json_samples(run, times_for(run, self.times)),
            "events": [vars(event) for event in run.events],
            "end": {"reason": run.outcome.value, "t": run.t_end, "state": run.end_state, "message": run.message},
            "steps": run.steps,
            "warnings": run.warnings,
        }

    def as_lines(self) -> list[str]:
        run, count = self.result, len(self.result.events)
        state = ", ".join(f"{name} = {value:.9g}" for name, value in run.end_state.items())
        method = "" if run.model.is_map else f"Method: {run.method}. "
        lines = [run.message, f"{method}Steps: {run.steps}. Events: {count}.", f"End state: {state}"]
        if count:
            rows = [_event_row(number, event) for number, event in enumerate(run.events[:_MOST_EVENTS], start=1)]
            lines += text_table([["#", "t", "event", *run.model.states], *rows])
        if count > _MOST_EVENTS:
            lines.append(f"… and {count - _MOST_EVENTS} more, which --json lists.")
        return lines if self.times is None else [*lines, *text_samples(run, self.times)]

    def warnings(self) -> list[str]:
        return self.result.warnings

    def failure(self) -> str | None:
        return self.result.message if self.result.outcome is Outcome.FAILED else None

    def writers(self, output: Path | None) -> list[Writer]:
        events = self.options.events
        return [*super().writers(output), *([(events, self._write_events)] if events else [])]

    def write(self, path: Path) -> None:
        export(self.result, path, self.times)

    def _write_events(self, path: Path) -> None:
        write_atomically(path, events_csv(self.result))
