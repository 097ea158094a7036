"""Results as files."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from odegui.arrays import Array
from odegui.files.mat import mat_bytes
from odegui.files.table.writing import csv_bytes
from odegui.files.writing import check_ending, write_atomically
from odegui.linear.comparison import Comparison
from odegui.linear.feedback import affine_inputs
from odegui.linear.pushes import missed_by_samples
from odegui.model.runtime.track import Run, Track

Result = Run | Comparison


def times_for(track: Track, times: Array | None) -> Array:
    """The asked-for times that the track covers, or else enough to draw it."""
    return track.plot_times if times is None else times[track.covers(times)]


def _samples(result: Result, times: Array | None) -> dict[str, Array]:
    if isinstance(result, Run):
        t = times_for(result, times)
        return {"t": t, **result.sample(t)}
    tracks = {"nonlinear": result.nonlinear, "ltv": result.ltv, "discrete": result.discrete}
    t = result.discrete.t if times is None else times
    for track in tracks.values():
        t = times_for(track, t)
    columns = {f"{name} {key}": values for name, track in tracks.items() for key, values in track.sample(t).items()}
    return {"t": t, **columns}


def _settings(values: Mapping[str, float]) -> str:
    return "; ".join(f"{name} = {value:.10g}" for name, value in values.items())


def description_of(run: Run) -> str:
    """What a picture's file records, so that the run can be made again."""
    model = run.model
    starts = {f"{name}({run.t_start:g})": value for name, value in zip(model.states, run.bound.start, strict=True)}
    changes = "".join(f" At t = {t:.10g}: {_settings(own)}." for t, own in run.bound.changes.listed())
    return f"{model.title}. {_settings(run.bound.parameters | starts)}.{changes} {run.method}."


def samples_csv(result: Result, times: Array | None = None, decimal_mark: str = ".") -> bytes:
    columns = _samples(result, times)
    return csv_bytes([list(columns), *np.column_stack(list(columns.values())).tolist()], decimal_mark)


def events_csv(run: Run, decimal_mark: str = ".") -> bytes:
    header = ["t", "event", *(f"{state} {side}" for side in ("before", "after") for state in run.model.states)]
    rows: list[list[str | float]] = [
        [float(each.t), each.name, *map(float, [*each.before.values(), *each.after.values()])] for each in run.events
    ]
    return csv_bytes([header, *rows], decimal_mark)


def mat_file(result: Result, times: Array | None = None) -> bytes:
    run = result if isinstance(result, Run) else result.nonlinear
    t, firings = times_for(run, times), run.solution.firings
    model, samples = run.model, run.sample(t)
    definitions = [name for name in model.outputs if name not in (*model.states, *model.input_names)]
    variables: dict[str, Any] = {
        "states": list(model.states),
        "inputs": model.input_names,
        "definitions": definitions,
        "events": [rule.name for rule in model.events],
        "u": np.reshape([samples[name] for name in model.input_names], (len(model.input_names), len(t))).T,
        "d": np.reshape([samples[name] for name in definitions], (len(definitions), len(t))).T,
        "t": t,
        "y": run.motion.states(t).T,
        "te": run.event_times,
        "ye": firings.before,
        "ie": firings.events + 1.0,
    }
    return mat_bytes(variables | (_linear_variables(result, times) if isinstance(result, Comparison) else {}))


def _linear_variables(both: Comparison, times: Array | None) -> dict[str, Any]:
    """Enough to simulate both linear models again. Models and inputs have time last, as MATLAB's model arrays do."""

    def time_last(arrays: Mapping[str, Array]) -> dict[str, Array]:
        return {key: np.moveaxis(value, 0, -1) for key, value in arrays.items()}

    def drive(t: Array) -> dict[str, Array]:
        u, G = affine_inputs(both.ltv.bound, t)
        return time_last({"t": t, "u": u, "K": -G})

    ltv, discrete, t = both.ltv, both.discrete, times_for(both.ltv, times)
    sampled = drive(discrete.t)
    missed = missed_by_samples(discrete.model, both.options.pushes, discrete.t, both.options.sample_time or 1.0).T
    return {
        "interpolation": both.options.interpolation,
        "Ts": both.options.sample_time,
        "snapshots": time_last(both.all_snapshots.arrays),
        "tustin": time_last(vars(discrete.tustin)),
        "ltv": {
            "t": t,
            "y": ltv.motion.states(t).T,
            "start": ltv.motion.coefficients[0, 0],
            "drive": drive(ltv.plot_times),
        },
        "discrete": {
            "t": discrete.t,
            "y": discrete.motion.states(discrete.t).T,
            "z0": discrete.z0,
            "drive": sampled | {"u": sampled["u"] + missed},
            "planned": affine_inputs(discrete.open_loop, discrete.t)[0].T + missed,
        },
    }


FORMATS: dict[str, Callable[[Result, Array | None], bytes]] = {".csv": samples_csv, ".mat": mat_file}


def export(result: Result, path: Path, times: Array | None = None) -> None:
    check_ending(path, FORMATS)
    write_atomically(path, FORMATS[path.suffix.lower()](result, times))
