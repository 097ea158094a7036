"""One declaration gives an option its key, its check, its field, its flag and its keyword."""

import inspect
import math

import numpy as np
import pytest
import tomlkit
from helpers import model_of

import odegui
from odegui import Problem, load, loads
from odegui.bundled import built_in_names
from odegui.cli.commands import COMMANDS
from odegui.editing.leftovers import leftover
from odegui.linear.options import LinearOptions
from odegui.options.kinds import Numeric
from odegui.setup.field_kinds import NumberField
from odegui.setup.setup import Setup
from odegui.setup.tables import table_of
from odegui.tools.fields import all_fields
from odegui.tools.graphs.options import GraphsOptions
from odegui.tools.phase.options import PhaseOptions
from odegui.tools.registry import VIEW_OPTIONS, what_fits
from odegui.tools.sweep.options import SweepOptions
from odegui.viewing.view_state import ViewState

SPRING = "equations = \"x'' = -k x - b x' + u; x(0) = 1; x'(0) = 0; k = 4; b = 0.1\"\ninputs.u = \"0\"\n"


def with_step(keys):
    return loads(f'{SPRING}[[presets]]\nname = "One"\n{keys}\n')


def reopened(text, view, model):
    saved = loads(text + tomlkit.dumps({"current": what_fits(view, model).as_table(model)}))
    assert saved.warnings == ()
    return saved, ViewState().with_table(saved.file.current)


@pytest.mark.parametrize(
    ("keys", "says"),
    [
        ("choices.phase.equilibra = true", "Did you mean equilibria?"),
        ('choices.phase.cloud = "yes"', "phase.cloud: This must be true or false."),
        ('choices.phase.across = "xx"', "Did you mean x?"),
        ('choices.phase.orbits = ["x = 1", "y = 2"]', "y is not a state"),
        ('choices.sweep.page = "diagramm"', "Did you mean diagram?"),
        ('choices.sweep.outcome = "maximum:x"', "no measure"),
        ('choices.sweep.outcome = "peaks:x"', "many values"),
        ('choices.sweep.diagram = "max:x"', "one value"),
        ('choices.plant.at = "equilibrum"', "Did you mean equilibrium?"),
        ('choices.accuracy.compare_with = ["RK4", "Eular"]', "Did you mean Euler?"),
        ('choices.graphs.free = ["kk"]', "Did you mean k?"),
        ("choices.graphs.spectra = 1", "must be a list"),
        ("choices.modes.page = 1", "page is not a key"),
        ('choices.graphs.page = "fitt"', "Did you mean fit?"),
        ("pins = [{ linear = { feedbak = true } }]", "Did you mean feedback?"),
        ('filled = "stag"', "Did you mean stage?"),
        ('plots."graph x".log_y = true', "Did you mean graphs?"),
        ("""plots."graphs x,xx'".log_y = true""", "Did you mean x'?"),
        ("scene = 7", "last scene is number 2"),
        ('plots."graphs x".cursors = ["peek 1"]', "Did you mean peak?"),
    ],
)
def test_a_misspelt_choice_is_told_and_the_file_opens(keys, says):
    [warning] = odegui.simulate(with_step(keys)).warnings
    assert "“One”" in warning
    assert says in warning


@pytest.mark.parametrize(
    ("keys", "says", "line"),
    [
        ("[sweep]\nrun = 3", "Did you mean runs?", 4),
        ("[sweep]\nruns = 2.5", "whole number", 4),
        ("[sweep]\nup = 3", "must be a table", 4),
        ("[linear]\nsnapshot = 3", "Did you mean snapshots?", 4),
        ("[linear]\nsnapshots = 9\ninput_error = true", "wrong kind", 5),
        ("[linear]\nt_end = 3", "top of the file", 4),
        ('[linear]\nshow = ["tustin"]', "not one of", 4),
        ("[current]\ncloud.radius = 2", "100 %", 4),
        ('view = "grafs"', "Did you mean graphs?", 3),
    ],
)
def test_a_mistake_in_a_table_of_options_is_refused_at_its_line(keys, says, line):
    with pytest.raises(Problem) as raised:
        loads(SPRING + keys)
    assert says in raised.value.message
    assert raised.value.place.line == line


@pytest.mark.parametrize("name", built_in_names())
def test_every_choice_of_a_built_in_model_fits(name):
    assert not [each for each in load(name).warnings if "passed over" in each]


@pytest.mark.parametrize(
    "table",
    [
        {"vary": "rtol", "skip": 1, "target": -2, "runs": 1, "diagram_runs": 9, "map_size": 7},
        {"up": {"vary": "k"}},
        {"vary": "x", "from": 3, "up": {"vary": "x'", "from": 1, "to": 2}},
        {"skip": ""},
    ],
)
def test_every_option_of_a_sweep_is_saved(table):
    text = f"{SPRING}sweep = {{ skip = 5, vary = 'b' }}\n"
    model = loads(text)
    chosen = SweepOptions.standard(model).with_table(model, table)
    saved, view = reopened(text, chosen.tabled_in(ViewState()), model)
    assert vars(SweepOptions.of(saved, view)) | {"model": model} == vars(chosen)


def test_a_cloud_is_saved_with_the_choices_of_its_view():
    model = loads(SPRING)
    saved, view = reopened(SPRING, PhaseOptions.choose(model, ViewState(), {"count": 5, "cloud": True}), model)
    assert PhaseOptions.of(saved, view) == PhaseOptions(saved, count=5, cloud=True)


def test_what_an_edit_has_taken_away_comes_back_with_it_and_is_not_saved():
    text = 'equations = "x\' = -k x; x(0) = 1; k = 1"\n'
    model, edited = loads(SPRING), loads(text)
    view = GraphsOptions.choose(model, ViewState(sliders=("b", "k")), {"free": ["b", "k"]})
    view = SweepOptions(model).with_table(model, {"vary": "b", "runs": 7}).tabled_in(view)
    assert GraphsOptions.of(edited, view).free == ("k",)
    assert SweepOptions.of(edited, view).across.vary == "k"
    assert SweepOptions.of(edited, view).runs == 7
    assert SweepOptions.of(model, view).across.vary == "b"
    assert reopened(text, view, edited)[1].sliders == ("k",)


def test_the_tools_options_in_an_older_pin_are_dropped():
    model = with_step("pins = [{ values = { k = 2 }, sweep = { runs = 5 }, cloud = { count = 9 } }]")
    [pin] = model.file.presets[0].pins
    assert pin.values == {"k": 2}


@pytest.mark.parametrize("key", [it.key for it in LinearOptions.declared().values() if isinstance(it.kind, Numeric)])
def test_every_number_of_the_linear_models_can_be_a_slider(key):
    model = with_step(f'sliders = ["{key}"]')
    field = all_fields(model)[key]
    assert isinstance(field, NumberField)
    assert field.read(field.write(Setup.of(model), str(field.span[1]))) == pytest.approx(field.span[1])


@pytest.mark.parametrize("command", ["run", "linearize", "lti", "sweep", "equilibria", "fit"])
def test_keywords_mirror_flags(command):
    renamed = {"set": "values", "break": "break_", "runs": "numbers"}
    flags = {each.flag.split()[0].lstrip("-").lower().replace("-", "_") for each in COMMANDS[command].flags().values()}
    keywords = set(inspect.signature(getattr(odegui, {"run": "simulate"}.get(command, command))).parameters)
    assert keywords == {"model", *(renamed.get(each, each) for each in flags - {"times", "events"})}


def test_a_keyword_of_the_set_up_reaches_every_tool():
    model = model_of("x' = x (1 - x/K); x(0) = 0.1; K = 50", rest="t_end = 0.1")
    assert odegui.equilibria(model, t_end=30).within["x"][1] > odegui.equilibria(model).within["x"][1]
    with pytest.raises(TypeError, match="Did you mean rtol"):
        odegui.simulate(model, rtoll=1e-3)


@pytest.mark.parametrize("off", ["everywhere = false", "offset = { x = 0 }"])
def test_a_push_that_is_switched_off_stays_off_in_a_sweep(off):
    rest = f"t_end = 1\nlinear = {{ offset = {{ x = 1 }}, everywhere = true }}\ncurrent.linear = {{ {off} }}"
    model = model_of("x' = -k x; x(0) = 1; k = 1", rest=rest)
    assert odegui.sweep(model, "k", [1, 2], "final:x") == pytest.approx([math.exp(-1), math.exp(-2)])


def test_a_smaller_model_is_saved_without_the_members_that_it_has_lost():
    text = 'equations = "x[i]\' = u for i in 1..N; x[i](0) = 0 for i in 1..N; N = 3"\ninputs.u = "0"\n'
    text += 'linear = { weights = { "x[3]" = 2 }, offset = { "x[3]" = 1 } }\n'
    smaller = Setup.of(loads(text)).with_values({"N": 2})
    assert Setup.of(loads(text + tomlkit.dumps({"current": table_of(smaller)}))).model.states == smaller.model.states


def test_python_gives_values_as_people_have_them():
    model = model_of("x' = on; x(0) = 0; on = 1", rest="t_end = 1")
    assert odegui.sweep(model, "on", [False, True], "final:x", values=[]) == pytest.approx([0, 1])
    assert odegui.simulate(model, {"on": np.float32(2)}, max_step=np.float32("inf")).end_state["x"] == pytest.approx(2)
    with pytest.raises(Problem, match=r"atol: .* wrong kind"):
        odegui.simulate(model, atol=np.array([1e-6, 1e-6]))


def test_the_manual_lists_every_choice(pytestconfig):
    manual = (pytestconfig.rootpath / "docs" / "model-files.md").read_text("utf-8")
    keys = [(kind.view_name, each.choice) for kind in VIEW_OPTIONS for each in kind.declared().values() if each.choice]
    assert [key for view, key in keys if f"`{key}`" not in manual and f"`{view}.{key}`" not in manual] == []


def test_one_mistake_in_many_steps_is_one_warning():
    steps = "".join(f'[[presets]]\nname = "S{n}"\nchoices.sweep.outcome = "amplitud:x"\n' for n in range(5))
    [warning] = loads(SPRING + steps).warnings
    assert "“S0” and 4 more steps" in warning


def test_a_range_goes_with_the_name_that_it_was_for():
    text = SPRING + '[[presets]]\nname = "One"\nsweep = { vary = "Omgea", from = 1, to = 5 }\n'
    with pytest.raises(Problem) as raised:
        loads(text)
    assert leftover(raised.value.place.key) == ("presets", 0, "sweep")


def test_the_zoom_of_a_member_with_two_indices_is_kept():
    model = model_of("u[1, j]' = -u[1, j] for j in 1..2; u[1, j](0) = 1 for j in 1..2")
    view = ViewState().with_plot(f"graphs {','.join(model.states[:2])}", log_y=True).with_plot("graphs v", log_y=True)
    assert list(what_fits(view, model).plots) == list(view.plots)[:1]


@pytest.mark.parametrize("entry", ['sliders = ["kk"]', 'hidden_events = ["kk"]', 'steer = ["kk"]'])
def test_a_misspelt_name_in_what_was_on_show_is_told(entry):
    [warning] = model_of("x' = -k x; x(0) = 1; k = 1", rest=f"[current]\n{entry}").warnings
    assert "no kk" in warning


def test_a_misspelt_view_among_the_choices_is_refused_with_the_right_one():
    with pytest.raises(Problem, match=r"“plnt” cannot stand under choices\..*plant"):
        model_of("x' = -k x; x(0) = 1; k = 1", rest="[current]\nchoices.plnt = {}")
