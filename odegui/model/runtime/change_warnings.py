"""What a run has to tell about changes that have not done what may have been meant."""

from collections.abc import Callable, Sequence

import numpy as np

from odegui.arrays import Array
from odegui.model.model import Model
from odegui.model.symbolic.expr import Expr
from odegui.problem import tr
from odegui.solve.firings import Firings
from odegui.solve.system import System

_SLIGHT = 1e-7
"""A function is still at zero within this share of its size."""


def barriers_passed(
    model: Model,
    system: System,
    firings: Firings,
    before: Array,
    after: Array,
    values: Callable[[Sequence[Expr], Array], Array],
) -> list[str]:
    """For changes that have put the motion behind a barrier. `before` and `after` are the times on their two sides."""
    # Where an event falls on the same instant, the jump may be its own.
    warnings, is_alone = [], firings.times.searchsorted(after) == firings.times.searchsorted(2 * before - after)
    for rule, event in zip(model.events, system.events, strict=False):
        if not (len(before) and rule.function and event.direction and (event.reset or event.stop)):
            continue
        was, now = (event.direction * values([rule.function], times)[0] for times in (before, after))
        slight = _SLIGHT * np.abs(np.nan_to_num([*was, *values([rule.function], np.array([model.t_start]))[0]])).max()
        has_passed = (was <= slight) & (now > slight) & is_alone
        if has_passed.any():
            sentence = tr(
                "The change at t = {t:.6g} jumps past “{name}”, which does not fire, since a jump is no crossing.",
                t=before[has_passed.argmax()],
                name=rule.name,
            )
            warnings.append(sentence)
    return warnings
