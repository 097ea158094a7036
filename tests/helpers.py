import json
from functools import lru_cache

from odegui import simulate
from odegui.loading import from_text

ADAPTIVE = ["DOP853", "RK45", "RK23", "Radau", "BDF", "LSODA"]
FIXED = ["Euler", "BackwardEuler", "SymplecticEuler", "Heun", "RK4", "Verlet"]
BOUNCE = {"name": "bounce", "when": "y", "direction": "falling"}


@lru_cache(maxsize=32)
def _read(text):
    """The cases of a test mostly share one model, and so its code."""
    return from_text(text, "test.toml")


def model_of(equations, *events, rest=""):
    """`rest` is further TOML, which may begin with top-level keys."""
    tables = ["[[events]]\n" + "\n".join(f"{k} = {json.dumps(v)}" for k, v in event.items()) for event in events]
    return _read("\n".join([f'equations = """\n{equations}\n"""', rest, *tables]))


def run_of(equations, *events, rest="", values=None, **options):
    if options.get("method") in FIXED:
        options.setdefault("step", 0.01)
    return simulate(model_of(equations, *events, rest=rest), values, **options)


def times(run, name=None):
    return [event.t for event in run.events if name in (None, event.name)]


def names(run):
    return [event.name for event in run.events]
