from helpers import model_of
from pytest import approx

from odegui import load
from odegui.progress import unwatched
from odegui.scene.bars import Bars
from odegui.setup import solving
from odegui.setup.setup import Setup


def solved(setup):
    return solving.solve(setup, None, unwatched)


def test_a_push_moves_the_start_that_other_quantities_refer_to():
    run = solved(Setup.of(load("ball")).with_push({"y": 5})).run
    assert Bars(run).at(0) == approx([200, 49, 0])
    assert run.events[0].t == approx((20 + (400 + 98) ** 0.5) / 9.8)


def test_an_offset_in_a_file_holds_only_in_the_linear_view_unless_it_says_otherwise():
    def start(more):
        model = model_of("x' = -x; x(0) = 1", rest=f"[current]\nlinear = {{ offset = {{ x = 5 }}{more} }}")
        return solved(Setup.of(model)).run.bound.start

    assert (start(""), start(", everywhere = true")) == ([1], [6])


def test_a_push_does_not_vanish_at_the_models_own_offset_and_can_be_taken_back():
    cartpole, arm = Setup.of(load("cartpole")), Setup.of(load("arm"))
    assert solved(cartpole.with_push({"theta": 0.05})).run.bound.starts["theta"] == approx(0.35)
    assert arm.with_push({"theta2": 1}).with_push({"theta2": 0}) == arm


def test_a_closed_loop_that_changes_the_method_says_so():
    stiff = Setup.of(load("arm")).with_push({"theta2": 0.3}, feedback=True, effort_weight=1e-3)
    assert "LSODA" in solved(stiff).push_notes()[1]
