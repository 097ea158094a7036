"""Lines are drawn true to a pixel, and no axis can break."""

import math

import numpy as np
import pytest
from helpers import run_of
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from odegui.model.format.shape_kinds import SHAPE_KINDS
from odegui.scene.primitives import LOWERINGS
from odegui.ui.drawing.chart import track_curve
from odegui.ui.drawing.tracing import Tracer
from odegui.ui.plot.lens import FAR, Lens, Scale
from odegui.ui.plot.lines import as_complex, off_chord, outline_of
from odegui.ui.plot.marks import Stroke
from odegui.ui.plot.ticks import ticks_of

AREA = QRectF(0, 0, 800, 800)


def traced(run, x, y, lens):
    curve = track_curve(run, x, y, "blue")
    return Tracer().trace(lens, run, curve.sample, curve.times, curve.x, curve.y)


@given(seed=st.integers(0, 10**6), count=st.integers(1, 700), bend=st.sampled_from([0.001, 0.03, 0.3, 3]))
def test_an_outline_strays_less_than_half_a_pixel(seed, count, bend):
    random = np.random.default_rng(seed)
    z = np.cumsum(random.exponential(5, count) * np.exp(1j * np.cumsum(random.normal(0, bend, count))))
    points = np.column_stack([z.real, z.imag])
    kept = outline_of(points)
    assert (kept[0], kept[-1]) == (0, count - 1)
    after = kept.searchsorted(np.arange(count))
    assert off_chord(z, z[kept[np.maximum(after - 1, 0)]], z[kept[after]]).max() < 0.5


def test_a_straight_line_needs_few_points():
    assert len(outline_of(np.linspace([0, 0], [900, 500], 5000))) == 2


@pytest.mark.parametrize("zoom", [1, 1e2, 1e5])
def test_a_circle_is_round_at_any_zoom(zoom):
    run = run_of("x' = -y; y' = x; x(0) = 1; y(0) = 0", t_end=6, rtol=1e-12)
    middle, reach = (0, 1.2) if zoom == 1 else (0.5**0.5, 1 / zoom)
    lens = Lens(AREA, *[Scale.of((middle - reach, middle + reach))] * 2)
    z = as_complex(traced(run, "x", "y", lens).points)
    inside = np.concatenate([z[:-1] + share * np.diff(z) for share in np.linspace(0, 1, 400)])
    inside = inside[(abs(inside.real - 400) < 400) & (abs(inside.imag - 400) < 400)]
    centre = as_complex(lens.pixels(np.zeros(1), np.zeros(1)))
    assert len(inside) > 10
    assert np.abs(np.abs(inside - centre) - lens.scale).max() < 1


def test_thousands_of_turns_leave_a_circle_and_no_band_of_chords(qapp):
    run = run_of("a' = 1; a(0) = 0; x = cos(a); y = sin(a)", t_end=30_000)
    lens = Lens(AREA, *[Scale.of((-1.25, 1.25))] * 2)
    image = QImage(800, 800, QImage.Format.Format_Grayscale8)
    image.fill(0)
    with QPainter(image) as painter:
        Stroke(traced(run, "x", "y", lens).points, QColor("white"), 0).paint(painter)
    inked = as_complex(np.argwhere(np.frombuffer(image.constBits(), np.uint8).reshape(800, 800))) - (400 + 400j)
    assert np.abs(np.abs(inked) - 320).max() < 4
    assert len(np.unique(np.angle(inked, deg=True).round())) >= 360


def test_a_line_to_a_far_point_keeps_its_direction(qapp):
    image = QImage(100, 100, QImage.Format.Format_Grayscale8)
    image.fill(0)
    with QPainter(image) as painter:
        Stroke(np.array([[0, 0], [4e12, 1e12], [math.nan, 0]]), QColor("white"), 3).paint(painter)
    assert image.pixelColor(80, 20).lightness() == 255
    assert image.pixelColor(80, 80).lightness() == 0


@given(low=st.floats(), high=st.floats(), is_log=st.booleans(), value=st.floats(), factor=st.floats(1e-3, 1e3))
def test_any_range_gives_an_axis_with_ticks_and_finite_pixels(low, high, is_log, value, factor):
    scale = Scale.of((low, high), is_log).part(0.3 - 0.3 / factor, 0.3 + 0.7 / factor)
    ticks = ticks_of(scale, 6)
    assert 1 <= len(ticks) == len(set(ticks.values())) <= 12
    point = Lens(AREA, scale, scale).point(value, value)
    assert abs(point.x()) <= FAR
    assert abs(point.y()) <= FAR


def test_every_kind_of_shape_is_a_path_or_is_lowered():
    assert set(LOWERINGS) == {
        kind for kind, it in SHAPE_KINDS.items() if not (it.path or it.is_at_rest or it.reach == "plane")
    }


def test_points_on_the_edges_of_a_graph_are_in_sight():
    lens = Lens(AREA, Scale(0, 30), Scale(0, 1))
    assert lens.are_in_sight(np.array([[0, 400], [800, 400], [803, 400]])).tolist() == [True, True, False]
