"""The choice of method and tolerances, and the limits of a run."""

import math
from dataclasses import dataclass

from odegui.problem import Place, Problem, tr

EXPLICIT_METHODS = ("DOP853", "RK45", "RK23")
STIFF_METHODS = ("Radau", "BDF", "LSODA")
ORDERS = {"Euler": 1, "BackwardEuler": 1, "SymplecticEuler": 1, "Heun": 2, "RK4": 4, "Verlet": 2}
FIXED_STEP_METHODS = tuple(ORDERS)
METHODS = EXPLICIT_METHODS + STIFF_METHODS + FIXED_STEP_METHODS
IMPLICIT_METHODS = (*STIFF_METHODS, "BackwardEuler")

MATLAB_NAMES = {"ode45": "RK45", "ode23": "RK23", "ode89": "DOP853", "ode113": "LSODA", "ode15s": "BDF"}
"""The nearest method to each of MATLAB's."""

AUTOMATIC = "auto"
"""Stands for an `atol` that is not set, where a file or a preset has set one."""

MAX_EVENTS, MAX_STEPS, MAX_BYTES = 100_000, 500_000, 500_000_000
"""A run is kept whole, so these keep one that would never end from taking all the time and memory."""
MAX_SEED = 2**32 - 1
SHORTEST_RUN = 1e-60
"""Powers of a much shorter time, as in the error of a step, would underflow."""
_LEAST_RTOL = 100 * math.ulp(1.0)
"""Below a hundred roundings no method can keep its tolerance. SciPy has the same limit."""


@dataclass(frozen=True)
class SolverOptions:
    method: str = "DOP853"
    rtol: float = 1e-9
    atol: float | None = None
    """None lets each state's absolute tolerance follow its own size."""
    max_step: float = math.inf
    step: float | None = None
    seed: int = 0
    """It picks the draw of a model's noise."""
    noise_cell: float | None = None
    """Only a preview sets it. Any other run finds its own by trial."""

    @property
    def fixed_step(self) -> bool:
        return self.method in FIXED_STEP_METHODS

    @property
    def longest_step(self) -> float:
        return self.step if self.fixed_step and self.step else self.max_step

    @property
    def attainable_rtol(self) -> float:
        return max(self.rtol, _LEAST_RTOL)

    def check(self) -> None:
        def require(holds: bool, field: str, message: str) -> None:
            if not holds:
                raise Problem(message, Place(field=field))

        known = tr("There is no method {name}. Choose one of {methods}.", name=self.method, methods=", ".join(METHODS))
        require(self.method in METHODS, "method", known)
        require(0 < self.rtol < 1, "rtol", tr("The relative tolerance rtol must lie between 0 and 1."))
        if self.atol is not None:
            require(0 <= self.atol < math.inf, "atol", tr("The absolute tolerance atol must be 0 or more."))
        require(self.max_step > 0, "max_step", tr("The largest step, max_step, must be above 0."))
        require(self.step is None or 0 < self.step < math.inf, "step", tr("The step must be above 0."))
        is_seed = isinstance(self.seed, int) and 0 <= self.seed <= MAX_SEED
        require(is_seed, "seed", tr("The seed must be a whole number from 0 to {limit:,}.", limit=MAX_SEED))
        lacks_step = self.fixed_step and self.step is None
        require(not lacks_step, "step", tr("{method} takes steps of one size: give a step.", method=self.method))


def method_named(name: str) -> str:
    """The method that a name stands for, in any letter case. An unknown name is returned as it is."""
    known = {method.lower(): method for method in METHODS} | MATLAB_NAMES
    return known.get(name.lower(), name)
