import csv
import json

import pytest
from pytest import approx

from odegui.cli.main import main


@pytest.fixture
def odegui(capsys):
    def call(command, *more):
        status = main([*command.split(), *map(str, more)])
        out, err = capsys.readouterr()
        return status, json.loads(out) if "--json" in command and out else out, err

    return call


def table(path):
    return list(csv.reader(path.read_text(encoding="utf-8-sig").splitlines()))


def test_equilibria_as_json_and_as_a_table(odegui, tmp_path):
    status, out, _ = odegui("equilibria pendulum --within theta=-1..pi --set g=4 --json -o", tmp_path / "e.csv")
    assert (status, out["states"], out["within"], out["branches"]) == (
        0,
        ["theta", "theta'"],
        {"theta": approx([-1, 3.14159265])},
        [],
    )
    assert [each["eigenvalues"] for each in out["equilibria"]] == [
        [[0, approx(-2)], [0, approx(2)]],
        [[approx(-2), 0], [approx(2), 0]],
    ]
    assert [row[2:4] for row in table(tmp_path / "e.csv")] == [
        ["stability", "kind"],
        ["marginal", "centre"],
        ["unstable", "saddle"],
    ]


def test_the_summary_says_what_was_searched(odegui, tmp_path):
    _, out, _ = odegui("equilibria hoop --vary Omega=0..10 -o", tmp_path / "b.csv")
    assert all(text in out for text in ("within theta=-2..2", "stable", "spiral", "branch  4.42944692"))
    assert table(tmp_path / "b.csv")[0] == ["branch", "Omega", "theta", "theta'", "stability"]


def test_a_sweep_of_lists_and_of_one_run(odegui, tmp_path):
    command = "sweep ball --vary e=0.5..1 --runs 2 --measure at:bounce:y' --set bounces=2 --json -o"
    _, out, _ = odegui(command, tmp_path / "s.csv")
    assert (out["values"], out["results"]) == ([0.5, 1], [approx([-20, -10]), approx([-20, -20])])
    assert [row[0] for row in table(tmp_path / "s.csv")] == ["e", "0.5", "0.5", "1.0", "1.0"]
    assert odegui("sweep ball --vary y'(0)=9.8..0 --runs 1 --measure time:bounce --json")[1]["results"] == [approx(2)]


def test_a_failed_run_is_a_gap_and_a_warning(odegui, tmp_path):
    (path := tmp_path / "up.toml").write_text('t_end = 2\nequations = "x\' = a x^2; x(0) = 1; a = 1"')
    status, out, err = odegui("sweep --vary a=0..1 --runs 2 --measure final:x --json", path)
    assert (status, out["results"], "blows up" in err) == (0, [1, None], True)
    assert odegui("sweep --vary a=1..2 --runs 2 --measure final:x --json", path)[0] == 1
    assert "blows up" in odegui("sweep --vary a=1..2 --runs 2 --measure final:x --json", path)[1]["warnings"][-1]


def test_every_command_takes_a_preset(odegui):
    assert odegui("run hoop --json --preset", "too slow")[1]["values"]["theta"][0] == 1.2
    assert len(odegui("equilibria hoop --json --preset", "Too slow")[1]["equilibria"]) == 1
    assert len(odegui("equilibria hoop --json --set Omega=9 --preset", "Too slow")[1]["equilibria"]) == 3


@pytest.mark.parametrize(
    ("command", "says"),
    [
        ("equilibria driven", "depend on the time"),
        ("equilibria hoop --within theta=1", "NAME=FROM..TO"),
        ("equilibria hoop --within theta=0...5", "Three dots"),
        ("equilibria hoop --within theta=a..2", "not a number"),
        ("equilibria hoop --vary omega=1..2", "Did you mean Omega"),
        ("equilibria hoop --preset Slow", "no preset"),
        ("equilibria hoop -o e.mat", ".csv"),
        ("sweep ball --vary e=0..1 --measure max:y --runs 2001", "1 to 2000"),
        ("sweep ball --vary e=0..1 --measure max:y --runs 0", "1 to 2000"),
        ("sweep ball --vary e=0..1 --measure max:y --skip 99", "leaves nothing"),
        ("sweep ball --vary y=0..1 --vary y(0)=1..2 --measure max:y", "only once"),
        ("sweep ball --vary e --measure max:y", "NAME=FROM..TO"),
        ("sweep ball --vary rtol=0..1 --measure max:y", "above 0"),
        ("sweep pendulum --vary L=-2..-1 --measure max:theta", "must be above 0"),
    ],
)
def test_bad_input_is_refused(odegui, command, says):
    status, out, err = odegui(command)
    assert (status, out, says in err) == (2, "", True)


def test_a_plant_as_json_as_text_and_as_a_table(odegui, tmp_path):
    command = "lti resonance --input u --output x --frequencies 4,8 --weights x=5,x'=0 --effort 1"
    _, out, _ = odegui(f"{command} --json -o", tmp_path / "bode.csv")
    assert (out["B"], out["zeros"], out["gain"]) == ([[0], [16]], [], approx(1))
    assert (out["bode"]["magnitude"][0], out["bode"]["phase"][0], out["K"][0][0]) == approx((5, -90, 6**0.5 - 1))
    assert list(out["step"]) == ["overshoot", "peak_time", "rise_time", "settling_time"]
    assert table(tmp_path / "bode.csv")[0] == ["w", "magnitude", "phase"]
    assert "-0.4 ± 3.97995i" in odegui(command)[1].replace("−", "-")


def test_the_loop_is_closed_under_a_payload(odegui):
    status, out, _ = odegui("linearize arm --feedback --set m2=2.4 --assume m2=2 --times 5 --json")
    assert (status, len(out["snapshots"]["K"]), out["nonlinear"]["values"]["miss"][0] < 0.002) == (0, 50, True)
