"""Spot the corners and jumps that are written as smooth functions, so that the solver can locate them."""

from odegui.model.symbolic.calls import call
from odegui.model.symbolic.expr import ONE, TWO, Expr, apply


def abs_of_root(square: Expr) -> Expr | None:
    """sqrt(v^2) is abs(v), whose corner the solver can then locate."""
    is_square = (square.op == "pow" and square.args[1] is TWO) or (square.op == "mul" and len({*square.args}) == 1)
    return call("abs", square.args[0]) if is_square and square.varying else None


def _with_sign_for(product: Expr, u: Expr, depth: int = 8) -> Expr | None:
    """The product with sign(u) in place of its factor u, or None if it has no such factor."""
    if product is u:
        return apply("sign", u)
    for index, factor in enumerate(product.args if depth and product.op in ("mul", "neg") else ()):
        if (changed := _with_sign_for(factor, u, depth - 1)) is not None:
            return apply(product.op, *product.args[:index], changed, *product.args[index + 1 :])
    return None


def find_signs(factors: list[tuple[bool, Expr]]) -> None:
    """Turn v/abs(v) and abs(v)/v into sign(v), which has a value at rest. Each factor says whether it divides."""
    for index, (divides, factor) in enumerate(factors):
        if factor.op != "mul" or not factor.varying or factor is not call("abs", factor.args[1]):
            continue
        for other, (other_divides, partner) in enumerate(factors):
            u = factor.args[1]
            if divides and not other_divides and (changed := _with_sign_for(partner, u)) is not None:
                factors[index], factors[other] = (False, ONE), (False, changed)
                break
            if other_divides and not divides and partner is u:
                factors[index], factors[other] = (False, apply("sign", u)), (False, ONE)
                break
