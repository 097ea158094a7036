"""Each shape comes to a few primitives, which lie where the shape does."""

import numpy as np
import pytest
from helpers import model_of
from PySide6.QtCore import QRectF
from pytest import approx

from odegui import simulate
from odegui.scene.staging import Staging
from odegui.ui.plot.lens import Lens, Scale
from odegui.ui.stage.shapes import Placed

LENS = Lens(QRectF(0, 0, 800, 800), Scale(-4, 4), Scale(-4, 4))


def points_of(shape, t=1.0):
    """Those of each primitive, in the scene's unit. The state x is the time."""
    model = model_of("x' = 1; x(0) = 0", rest=f"t_end = 2\n[[scenes]]\nshapes = [{shape}]")
    [placed] = Staging(model.scenes[0], simulate(model)).shapes_at(t)
    return [(np.conj(Placed(each, placed, LENS).points) - (400 - 400j)) / 100 for each in placed.primitives]


@pytest.mark.parametrize("t", [0.3, 1, 1.9])
def test_a_block_has_its_length_and_height_however_it_is_turned(t):
    [corners] = points_of('{ kind = "block", at = "x, 1", size = 2, height = 0.5, angle = "2x" }', t)
    upright = (corners - (t + 1j)) * np.exp(-2j * t)
    assert [upright.real.min(), upright.real.max()] == approx([-1, 1])
    assert [upright.imag.min(), upright.imag.max()] == approx([-0.25, 0.25])


def test_a_spring_joins_its_ends_and_is_as_wide_as_its_size():
    [coil] = points_of('{ kind = "spring", at = "0, 0", to = "3x, 0", size = 0.4 }')
    assert [coil[0], coil[-1]] == approx([0, 3])
    assert np.abs(coil.imag).max() == approx(0.4, rel=0.01)


def test_an_arrow_ends_at_its_tip_even_if_it_is_shorter_than_its_head():
    shaft, head = points_of('{ kind = "arrow", at = "0, 0", to = "0, 0.05x", size = 0.2 }')
    assert head[0] == approx(0.05j)
    assert shaft == approx([0, 0])


def test_the_label_of_an_arc_stands_at_its_middle():
    _, [spot] = points_of('{ kind = "arc", at = "1, 0", size = 2, span = "0, x", label = "θ" }')
    assert spot == approx(1 + 2 * np.exp(0.5j))
