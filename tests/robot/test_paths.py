import json
import math

import numpy as np
import pytest
from pytest import approx

from odegui import Problem, load, simulate
from odegui.cli.main import main
from odegui.files.table.way_points import read_path
from odegui.robot.route import SHAPES, Route
from odegui.setup import paths, pipeline
from odegui.setup.setup import Setup

ARM = Setup.of(load("arm"))
T, X, Y = [0, 1.5, 4], [0.3, -0.25, 0.1], [0.2, 0.4, 0.5]


def along(x, y, setup=ARM):
    return setup.with_route(Route.through(np.array(x, dtype=float), np.array(y, dtype=float)))


def table(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "path.csv"
    path.write_bytes(text.encode(encoding))
    return path


@pytest.mark.parametrize("elbow", [-1, 1])
@pytest.mark.parametrize("shape", SHAPES)
def test_the_arm_follows_each_shape_with_either_elbow(shape, elbow):
    setup = paths.with_shape(ARM.with_values({"L1": 0.4, "L2": 0.24}), shape)
    run = pipeline.run(setup.with_route(setup.route, elbow))
    assert run.curves["miss"].max() < 1e-6
    assert (np.sign(run.curves["theta2"]) == elbow).all()


def test_a_path_round_the_base_unwraps_its_angle():
    turn = np.linspace(0, 4 * math.pi, 41)
    run = pipeline.run(along(0.4 * np.cos(turn), 0.4 * np.sin(turn)))
    assert run.curves["theta1"][-1] - run.curves["theta1"][0] == approx(4 * math.pi, abs=1e-5)
    assert run.curves["theta1_path"] == approx(run.curves["theta1"], abs=1e-5)


@pytest.mark.parametrize("count", [100, 2000])
def test_rounding_in_a_dense_table_is_not_taken_for_motion(count):
    turn = np.linspace(0, 2 * math.pi, count)
    x, y = 0.15 * np.cos(turn), 0.35 + 0.15 * np.sin(turn)
    exact, rounded = pipeline.run(along(x, y)), pipeline.run(along(x.round(3), y.round(3)))
    assert np.abs(rounded.curves["tau1"]).max() == approx(np.abs(exact.curves["tau1"]).max(), rel=0.3)
    assert rounded.sample(np.linspace(0, 5, count))["X"] == approx(x, abs=1e-3)


def test_stretches_out_of_reach_are_found_with_their_times():
    faults = pipeline.path_plan(along([-1, 1], [0.36, 0.36])).faults
    assert [(fault.first, fault.last) for fault in faults] == [approx((0, 1.3), abs=1e-4), approx((3.7, 5), abs=1e-4)]
    with pytest.raises(Problem, match=r"out of reach from t = 0 to 1\.3"):
        pipeline.run(along([-1, 1], [0.36, 0.36]))


@pytest.mark.parametrize("t_end", [5, 0.01, 5000])
def test_a_pass_over_the_base_between_two_samples_is_singular(t_end):
    [fault] = pipeline.path_plan(along([-0.31234, 0.5], [0, 0], ARM.with_t_end(t_end))).faults
    assert fault.is_singular
    assert fault.first == approx(t_end * 0.31234 / 0.81234, rel=0.01)


def test_a_touch_of_the_outer_ring_is_singular():
    with pytest.raises(Problem, match="singular pose at t = 5"):
        pipeline.run(along([0.2, 0.6], [0, 0]))


def test_way_points_are_added_on_the_path_and_removed():
    setup = paths.with_point_added(along([0.1, 0.3], [0.4, 0.2]), 0)
    assert setup.route.points[1] == approx((0.5, 0.2, 0.3))
    assert np.ravel(setup.route.without(0).points) == approx([0, 0.2, 0.3, 1, 0.3, 0.2])
    with pytest.raises(Problem, match="from 2"):
        setup.route.without(0).without(0)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("t,x,y\n0,0.3,0.2\n1.5,-0.25,0.4\n4,0.1,0.5", "utf-8"),
        ("T;X;Y\r\n0;0,3;0,2\r\n1,5;-0,25;0,4\r\n4;0,1;0,5\r\n;;\r\n", "utf-8-sig"),
        ("tijd (ms);x;y\n0;0,3;0,2\n1500;-0,25;0,4\n4000;0,1;0,5\n", "utf-8"),
        ("y\tx\tt\n0.2\t0.3\t0\n\n0.4\t-0.25\t1.5\n0.5\t0.1\t4\n", "utf-16"),
        ("手先の軌道,,\n,,\n時間,ｘ,ｙ\n0,0.3,0.2\n1.5,－0.25,0.4\n4,0.1,0.5\n", "cp932"),
        ("Path 2 of 3\n0,0.3,0.2\n1.5,-0.25,0.4\n4,0.1,0.5\n", "utf-8"),
        ("0;0,3;0,2\r1,5;-0,25;0,4\r4;0,1;0,5\r", "utf-8"),
        ('sep=,\n"t","x","y"\n"0","0,3","0,2"\n"1,5","-0,25","0,4"\n"4","0,1","0,5"\n', "utf-8"),
        (",time (s),x [mm],Y / cm,note\n,0,300,20,start\n,1.5,-250,40,\n,4,1e2,50,end\n", "utf-8"),
        ("t,x,y\n(s),(cm),(m)\n0,30,0.2\n1.5,-25,0.4\n4,10,0.5", "utf-8"),
        ("t (s) x (mm) y (mm) z (mm)\n0 300 200 0\n1,5 -250 400 0\n4 100 500 0", "utf-8"),
        ("Rate,100,Hz,5\nseconds,x,y\n0,0.3,0.2\n1.5,-0.25,0.4\n4,0.1,0.5", "utf-8"),
        ("My path, version two\n# t,x,y\n# drawn by hand, in class\n0,0.3,0.2\n1.5,-0.25,0.4\n4,0.1,0.5", "utf-8"),
        ("1,2\n3,4\n5,6\nt,x,y\nS,MM,Cm\n0,300,20\n1.5,-250,40\n4,100,50", "utf-8"),
        ("x,y,t,2024\n0.3,0.2,0,1\n-0.25,0.4,1.5,2\n0.1,0.5,4,3", "utf-8"),
        ("# t x y\n0  0.3  0.2\n1.5  −0.25  0.4\n4  .1  .5\n", "utf-8"),
    ],
)
def test_tables_as_spreadsheets_save_them(tmp_path, text, encoding):
    found = read_path(table(tmp_path, text, encoding))
    assert (found.t, found.x, found.y) == (approx(T), approx(X), approx(Y))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("x,y\n0.1,0.2\n0.2,oops\n", "row 3.*oops"),
        ("x,y\n0.1,0.2\n\n0.2,\n0.3,0.1", "row 4.*empty"),
        ("x,y\n0.1,nan\n0.2,0.3\n0.3,0.3", "row 2.*nan"),
        ("x,y\n#N/A,0.1\n0.2,0.3\n0.3,0.3", "row 2.*N/A"),
        ("x,y\n0.1,0.1\n#N/A,#N/A\n0.3,0.3", "row 3.*N/A"),
        ("x,y\n0.1,0.1\n0.3,0.3\n0.4m,0.3m", "row 4.*0.4m"),
        ("0.1,oops\n0.2,0.3\n0.3,0.3", "row 1.*oops"),
        ("x,y\n0,1,0,2\n0,2,0,3\n", "row 2.*decimal mark"),
        ("0,1,0,2\n0,2,0,3\n", "row 1.*which column"),
        ("0.3,0.2,1\n0.1,0.2,2\n", "row 1.*which column"),
        ("t,x,y\n0,0.1,0.2\n1,0.2,0.2\n1,0.3,0.2\n", "row 4.*later"),
        ("a,b\n0.1,0.2\n0.2,0.2\n", "row 1.*header"),
        ("x,y,X\n0.1,0.2,0.3\n0.2,0.2,0.3\n", "row 1.*both x"),
        ("x (ft),y\n0.1,0.2\n0.2,0.2\n", "row 1.*unit"),
        ("x;y\n1,000;0.2\n0.2;0.2\n", "row 2.*two ways"),
        ("x,y\n0.1,0.2\n", "two or more"),
        ("", "two or more"),
    ],
)
def test_a_doubtful_table_is_refused_with_its_row(tmp_path, text, words):
    with pytest.raises(Problem, match=words):
        read_path(table(tmp_path, text))


def test_a_table_with_times_sets_the_time_span(tmp_path, capsys):
    path = table(tmp_path, "t;x;y\n0;0,3;0,2\n1,5;-0,25;0,4\n4;0,1;0,5\n".replace("-0,25", "0,25"))
    assert main(["run", "arm", "--path", str(path), "--json", "--times", "0,1.5,4"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["end"]["t"], result["values"]["Y"]) == (4, approx(Y, abs=1e-6))
    assert main(["run", "arm", "--path", str(path), "--t-end", "5"]) == 2
    assert "ends at t = 4" in capsys.readouterr().err
    assert main(["run", "ball", "--path", str(path)]) == 2


def test_a_table_without_times_fills_the_time_span(tmp_path):
    run = simulate(load("arm"), path=table(tmp_path, "0.3,0.2\n0.2,0.3\n0,0.4\n"), t_end=8)
    assert run.sample([0, 4, 8])["X"] == approx([0.3, 0.2, 0], abs=1e-6)
