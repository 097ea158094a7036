"""An arm whose equations give its torques by a law of their own, in place of those that its path plans."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from odegui.model.language.syntax import Name, Statement, Sum, names_in
from odegui.model.language.tokens import plain_name


@dataclass(frozen=True)
class TorqueLaw:
    statements: list[Statement]
    """All of the model's."""
    inputs: tuple[str, str]
    is_fed_forward: bool
    """Whether the law uses the planned torques, which are then the inputs."""


def torque_law(statements: Sequence[Statement], torques: Sequence[str], joints: Sequence[str]) -> TorqueLaw | None:
    """None if there is none. A torque that equals the joints' own accelerations is in an equation of motion."""
    accelerations = {Name(plain_name(joint), 2) for joint in joints}
    names = {Name(name) for name in torques}
    laws = [each for each in statements if each.left in names and accelerations.isdisjoint(names_in(each.right))]
    if not laws:
        return None
    first, second = torques
    lawless = names - {each.left for each in laws}  # Such a one keeps to the plan.
    statements = [*statements, *(Statement(it, Name(f"{it.name}_path"), laws[0].place) for it in lawless)]
    planned = f"{first}_path", f"{second}_path"
    if any(used.name in planned for each in statements for used in names_in(each.right)):
        return TorqueLaw(list(statements), planned, is_fed_forward=True)

    def with_input(law: Statement) -> Statement:
        added = Name(f"{names_in(law.left)[0].name}_extra")
        return replace(law, right=Sum((("+", law.right), ("+", added))), written=law.written or law)

    added = [with_input(each) if each in laws else each for each in statements]
    return TorqueLaw(added, (f"{first}_extra", f"{second}_extra"), is_fed_forward=False)
