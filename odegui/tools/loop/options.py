"""What is chosen in the Loop view, and what is taken until then."""

from dataclasses import dataclass
from functools import cached_property

from odegui.control.sampled import samplers_of
from odegui.control.signals import checked_cut, cuts_of, input_named, plant_inputs
from odegui.model.model import Model
from odegui.model.symbolic.expr import variables_in
from odegui.options.declaring import option
from odegui.options.kinds import OneOf, Words
from odegui.options.names import listed
from odegui.problem import Problem, tr
from odegui.setup.guesses import differences_in
from odegui.tools.options import QUANTITY, ToolOptions

LOOP_PAGES = ("locus", "bode", "nyquist")
_LIKE_A_GAIN = ("K", "Kp", "K_p", "kp", "k_p", "Kc", "gain", "k")


def has_a_loop(model: Model) -> bool:
    return not (model.is_map or model.has_noise) and bool(cuts_of(model, False) or samplers_of(model))


def gains_of(model: Model) -> list[str]:
    """The parameters that can move the poles."""
    used = variables_in([*model.dynamics.rates, *(it for rule in samplers_of(model) for it in rule.reset.values())])
    names = {each.name for each in used}
    return [
        it for it in model.parameters if it in names and it not in model.sizes and not model.quantities[it].is_switch
    ]


def _gain(model: Model, name: str) -> str:
    if name not in gains_of(model):
        raise Problem(
            tr("{name} is no parameter of the loop. It has: {names}.", name=name, names=listed(gains_of(model)))
        )
    return name


@dataclass(frozen=True)
class LoopOptions(ToolOptions):
    view_name = "loop"

    page: str = option("locus", OneOf(LOOP_PAGES), choice="page")
    gain: str = option("", Words(_gain), choice="gain")
    cut: str = option("", Words(lambda model, name: checked_cut(model, False, name)), choice="cut")
    input: str = option("", Words(input_named), choice="input")
    output: str = option("", QUANTITY, choice="output")

    @cached_property
    def shown_gain(self) -> str:
        """Empty if the loop has no parameter."""
        gains = gains_of(self.model)
        named = [name for name in _LIKE_A_GAIN if name in gains] + [name for name in gains if name[0] in "Kk"]
        return self.gain or next(iter([*named, *gains]), "")

    @cached_property
    def _errors(self) -> list[tuple[str, str]]:
        """The r and the y of each error r - y. One of an input comes first."""
        inputs, outputs = plant_inputs(self.model), self.model.outputs
        pairs = [each for pair in differences_in(self.model) for each in (pair, pair[::-1])]
        errors = [(r, y) for r, y in pairs if r in inputs and y in outputs and y not in inputs]
        return sorted(dict.fromkeys(errors), key=lambda pair: pair[0] not in self.model.inputs)

    @property
    def _wanted_and_measured(self) -> tuple[str, str]:
        usual = next(iter(plant_inputs(self.model)), ""), self.model.leading[0]
        return next(iter(self._errors), usual)

    @property
    def is_sure_of_its_signals(self) -> bool:
        """If so, the step needs no menus."""
        of_inputs = [pair for pair in self._errors if pair[0] in self.model.inputs]
        return len(of_inputs or self._errors) == 1 and not (self.input or self.output)

    @property
    def shown_input(self) -> str:
        return self.input or self._wanted_and_measured[0]

    @property
    def shown_output(self) -> str:
        return self.output or self._wanted_and_measured[1]
