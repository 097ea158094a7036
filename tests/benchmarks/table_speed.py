"""Reading a large table against numpy.loadtxt, how its time and memory grow, and a fit to it."""

import io
import statistics
import time
import tracemalloc

import numpy as np

import odegui
from odegui.editing.draft import Draft
from odegui.files.table.reading import parse_table
from odegui.setup.setup import Setup
from odegui.tools.fit.least_squares import fit

SPRING = "t_end = 100\nequations = \"x'' = -k x - b x'; x(0) = 1; x'(0) = 0; k = 3.9; b = 0.1\""


def table(rows):
    t, noise = np.linspace(0, 100, rows), np.random.default_rng(0).normal(size=(rows, 19))
    text = io.StringIO()
    numbers = np.column_stack([t, np.exp(-t / 50) * np.cos(2 * t) + 0.01 * noise[:, 0], noise[:, 1:]])
    np.savetxt(text, numbers, "%.7f", ",", header=",".join(["t", "x", *(f"c{n}" for n in range(18))]), comments="")
    return text.getvalue()


def seconds(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def peak(work):
    tracemalloc.start()
    work()
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return most / 1e6


for count in (10_000, 100_000):
    given = table(count)
    ours, theirs = (
        lambda text=given: parse_table(text),
        lambda text=given: np.loadtxt(io.StringIO(text), delimiter=",", skiprows=1),
    )
    own, peer = map(statistics.median, zip(*((seconds(ours), seconds(theirs)) for _ in range(3)), strict=True))
    print(f"{count:,} rows, {len(given) / 1e6:.0f} MB: {own:.2f} s, {own / peer:.1f} times loadtxt's;", end=" ")
    print(f"{peak(ours):.0f} MB, {peak(ours) / peak(theirs):.1f} times its")

(draft := Draft(SPRING)).set_data({"match": {"x": "x"}}, parse_table(given).as_text())
saved = draft.saved_text({})
print(f"opening the model: {seconds(lambda: odegui.loads(saved)):.2f} s")
setup = Setup.of(odegui.loads(saved))
print(f"fitting three values: {seconds(lambda: fit(setup, ['k', 'b', 'x'])):.2f} s")
