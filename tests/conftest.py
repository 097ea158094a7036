import gc
import os
from collections import Counter
from functools import cache

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Each core already has a process of its own.

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from odegui import loading
from odegui.bundled import built_in_names

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# Hypothesis would also draw on the literals of whichever modules a process has happened to import by then.
providers._get_local_constants = lambda: providers._local_constants


def sharing_built_in_models(read):
    """Models are immutable, so each built-in one is read and compiled once for all tests."""
    once = cache(read)

    def from_text(text, file=None, language="", warnings=(), table=""):
        return (once if file in built_in_names() else read)(text, file, language, tuple(warnings), table)

    from_text.forget = once.cache_clear
    return from_text


loading.from_text = sharing_built_in_models(loading.from_text)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    seen = Counter()
    for item in items:
        if marker := item.get_closest_marker("one_in"):
            if seen[item.function] % marker.args[0]:
                item.add_marker(pytest.mark.slow)
            seen[item.function] += 1


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Tests leave the user's own settings alone, and read English."""
    monkeypatch.setenv("ODEGUI_HOME", str(folder := tmp_path_factory.mktemp("home")))
    (folder / "settings.json").write_text('{"language": "en", "theme": "light"}')
    return folder


@pytest.fixture(autouse=True, scope="module")
def short_collections():
    """Spare the collector a walk through all the modules, tests and caches that earlier files have left."""
    gc.collect()
    gc.freeze()
