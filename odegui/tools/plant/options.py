"""What is chosen in the Plant view, and for `odegui lti`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from odegui.control.signals import checked_cut, cuts_of, input_named, plant_inputs
from odegui.model.model import Model
from odegui.options.declaring import FieldLook, option
from odegui.options.kinds import ByName, ComplexNumber, ListOf, Numeric, OneOf, Words, complex_of
from odegui.options.names import state_named
from odegui.problem import Problem, tr
from odegui.setup.setup import Setup
from odegui.tools.options import QUANTITY, ToolOptions

PLANT_PAGES = ("poles", "step", "bode", "gain")
PLACES = ("cursor", "start", "equilibrium")
"""Where the model can be linearised."""
OBSERVERS = ("none", "poles", "kalman")
_MOST_FREQUENCIES = 10_000
_NO_CUT, _FIRST_CUT = "", "*"


def has_feedback(setup: Setup) -> bool:
    """Whether "Close the loop" acts on the run."""
    return bool(setup.push and setup.push.feedback)


def _cut(model: Model, text: str) -> str:
    return text if text in (_NO_CUT, _FIRST_CUT) else checked_cut(model, True, text)


@dataclass(frozen=True)
class PlantOptions(ToolOptions):
    view_name = "plant"

    page: str = option("poles", OneOf(PLANT_PAGES), choice="page")
    input: str = option("", Words(input_named), choice="input", flag="--input U", help="an input or a parameter")
    output: str = option("", QUANTITY, choice="output", flag="--output Y", help="any quantity")
    where: str = option("cursor", OneOf(PLACES), choice="at")
    cut: str = option(_NO_CUT, Words(_cut), choice="cut")
    place: tuple[str, ...] = option(
        (), ListOf(ComplexNumber()), choice="place", flag="--place P1,P2", help="give the gain that puts the poles here"
    )
    observe: tuple[str, ...] = option(
        (), ListOf(ComplexNumber()), choice="observe", flag="--observe P1,P2", help="give an observer with these poles"
    )
    observer: str = option("none", OneOf(OBSERVERS), choice="observer")
    sensor_noise: float = option(
        1e-5,
        Numeric(is_positive=True),
        choice="sensor_noise",
        look=lambda _: FieldLook(tr("Sensor's noise"), span=(1e-6, 0.1), logarithmic=True),
    )
    input_noise: float = option(
        0.003,
        Numeric(is_positive=True),
        choice="input_noise",
        look=lambda _: FieldLook(tr("Input's noise"), span=(1e-4, 10), logarithmic=True),
    )
    """Both are the factors before a noise(t)."""

    # The command and Python are told these at each call.
    break_: str | None = option(
        None, Words(), flag="--break NAME", help="in place of those two: cut the loop at this signal, and give L(s)"
    )
    at: float | None = option(None, Numeric(), flag="--at T", help="linearise about the state at this time (the start)")
    frequencies: tuple[float, ...] | None = option(
        None, ListOf(Numeric(0)), flag="--frequencies 1,2", help="of the Bode plot, in radians for each unit of time"
    )
    weights: Mapping[str, float] = option(
        {},
        ByName(Numeric(0), state_named, has_commas=True),
        flag="--weights x=5,y=20",
        help="of the states, for the gain (1)",
    )
    effort: float | None = option(
        None,
        Numeric(is_positive=True),
        flag="--effort R",
        help="give the steady-state LQR gain, with this weight on the input",
    )

    def checked(self, model: Model) -> Self:
        if self.weights and self.effort is None:
            raise Problem(tr("The weights are for a gain. Ask for it with a weight on the effort."))
        if self.place and self.effort is not None:
            raise Problem(tr("Ask for the gain in one way: by its poles, or by a weight on the effort."))
        if len(self.frequencies or ()) > _MOST_FREQUENCIES:
            raise Problem(tr("Give at most {limit:,} frequencies, each 0 or more.", limit=_MOST_FREQUENCIES))
        return self

    @property
    def shown_input(self) -> str:
        """Empty if the model has neither an input nor a parameter."""
        return self.input or next(iter(plant_inputs(self.model)), "")

    @property
    def shown_output(self) -> str:
        return self.output or self.model.leading[0]

    @property
    def wanted_poles(self) -> list[complex]:
        return list(map(complex_of, self.place))

    @property
    def observer_poles(self) -> list[complex]:
        return list(map(complex_of, self.observe))

    @property
    def follows_cursor(self) -> bool:
        return self.where == "cursor"

    def cut_in(self, setup: Setup) -> str | None:
        """The signal at which the Bode page cuts the loop. It is empty if the model has no place for a cut."""
        if self.page != "bode" or self.cut == _NO_CUT:
            return None
        places = cuts_of(self.model, has_feedback(setup))
        return self.cut if self.cut in places else next(iter(places), "")
