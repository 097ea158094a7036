import math

import numpy as np
import pytest

from odegui import Problem, load
from odegui.setup import paths
from odegui.setup.setup import Setup


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_way_points_are_finite_so_that_they_can_be_saved():
    setup = Setup.of(load("arm"))
    assert np.isfinite(paths.route_of(setup.with_t_end(1e300)).points).all()
    with pytest.raises(Problem, match="too far away"):
        paths.with_point_moved(setup, 1, np.array([math.inf, 0]))
