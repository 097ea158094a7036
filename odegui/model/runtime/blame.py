"""Find the term that has no value where a run failed, and say what to do about it."""

import math
from collections.abc import Sequence

from odegui.model.functions import Trait, having
from odegui.model.language.syntax import as_text, bare
from odegui.model.runtime.bound import Bound
from odegui.model.runtime.coefficients import lost_coefficient
from odegui.model.symbolic.expr import Expr, walk
from odegui.model.symbolic.namespace import Term
from odegui.problem import joined, tr
from odegui.solve.outcome import MissingValue

_EDGE_AT_ZERO = ("div", "pow", *having(Trait.ENDS_AT_ZERO))


def blame(bound: Bound, gap: MissingValue, is_at_start: bool) -> str:
    if gap.is_singular:
        advice = tr("Look for a mass or length of zero, or a pose in which a coordinate has no effect.")
        return lost_coefficient(bound, gap.t, gap.x) or advice
    compiled = bound.compiled
    written = bound.model.scope.terms.copy()
    terms = dict(zip(compiled.resolve(list(written)), written.values(), strict=True))
    if gap.divisor is not None:
        culprit = compiled.divisions[gap.divisor]
    elif gap.reset is not None:
        culprit = _origin(bound, compiled.resolve(list(bound.model.events[gap.reset].reset.values())), gap)
    else:
        culprit = _origin(bound, compiled.live_rates, gap)
    # A derivative, as in Lagrange's equations, divides by a root that was written without any division.
    suspects = [culprit, *reversed(list(walk(culprit.args[-1:])))]
    term = next((terms[each] for each in suspects if each in terms), None)
    if term is None:
        advice = tr("Look for a division by zero, or the root or logarithm of a negative number.")
        return lost_coefficient(bound, gap.t, gap.x) or advice
    facts = {"term": as_text(term.node), "line": term.place.line}
    if gap.divisor is None and _is_zero_over_zero(bound, culprit, term, gap):
        guarded = f"if(abs({as_text(bare(term.operand))}) > 0, {as_text(term.node)}, …)"
        advice = tr("Write {guarded}, with the term's limit there in place of the dots.", guarded=guarded)
        return joined(tr("{term}, on line {line}, is 0/0.", **facts), advice)
    cause = tr("{term}, on line {line}, has no value.", **facts)
    if is_at_start or gap.reset is not None or culprit.op not in _EDGE_AT_ZERO:
        return cause
    edge = as_text(bare(term.operand))
    return joined(cause, tr('To end the run there, add an event with when = "{edge}" and stop = true.', edge=edge))


def _values(bound: Bound, nodes: Sequence[Expr], gap: MissingValue) -> dict[Expr, float]:
    values = bound.function(("values", *nodes), lambda: nodes).at(gap.t, gap.x, ())
    return dict(zip(nodes, values, strict=True))


def _origin(bound: Bound, roots: Sequence[Expr], gap: MissingValue) -> Expr:
    """Go down from a result without a value to the part whose own arguments all have one."""
    functions = {node.args[0] for node in walk(roots) if node.op in ("signal", "recall")}
    values = _values(bound, [node for node in walk(roots) if node.op != "solve" and node not in functions], gap)
    without_value = {node for node, value in values.items() if not math.isfinite(value)}
    node, below = roots[0], list(roots)
    while (lacking := next((each for each in below if each in without_value), None)) is not None:
        node = lacking
        below = list(node.args[0].args if node.op == "pick" else node.args)
        if node.op == "select":  # The branch that is not taken may lack a value without harm.
            del below[2 if values[node.args[0]] else 1]
    return node


def _is_zero_over_zero(bound: Bound, culprit: Expr, term: Term, gap: MissingValue) -> bool:
    if culprit.op != "div":
        return False
    whole, divisor = bound.compiled.resolve([term.whole, culprit.args[1]])
    values = _values(bound, [whole, divisor], gap)
    return values[divisor] == 0 and math.isnan(values[whole])
