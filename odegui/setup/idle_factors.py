"""Parameters that belong to one step of a lesson, and that equations and scripts leave out elsewhere."""

from odegui.model.language.tokens import plain_name
from odegui.setup.setup import Setup


def idle_factors(setup: Setup) -> frozenset[str]:
    """The hidden parameters that are 1, and that some step sets but this set-up does not."""
    model = setup.model
    of_steps = {plain_name(name) for preset in model.file.presets for name in preset.values}
    unset = of_steps - {*setup.values, *setup.assumed, *model.sizes}
    return frozenset(name for name in unset if model.parameters.get(name) == 1 and model.quantities[name].hidden)
