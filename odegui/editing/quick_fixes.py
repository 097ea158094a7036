"""What one click could do about a mistake in the editor's box."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import cycle

from odegui.editing.equation_text import EquationText, spans_of, token_lines, tokens_by_line
from odegui.editing.given_values import given_values, is_constant, with_pieces
from odegui.editing.offer import Offer, listed
from odegui.editing.unit_offers import degree_offers, unit_offers
from odegui.model.functions import RESERVED_FUNCTIONS
from odegui.model.language.foreign import LineOfTheEditor, is_called
from odegui.model.language.phrases import functions_in, parse_expression, parse_statements
from odegui.model.language.steps import Steps
from odegui.model.language.syntax import (
    RESERVED,
    At,
    Call,
    FamilyMember,
    MemberAt,
    Name,
    Node,
    Number,
    Statement,
    as_text,
    bare,
    descend,
    family_of,
    loop_as_text,
    names_in,
)
from odegui.model.language.tokens import depths_in
from odegui.model.quantities import GREEK
from odegui.model.symbolic.components import example_of, written_out
from odegui.model.symbolic.expansion import Expander
from odegui.model.symbolic.lacking import MissingStart, UnknownName
from odegui.model.symbolic.matrices import Shape
from odegui.problem import NOWHERE, Problem, nearest_name, tr

_USUAL_VALUES = {"g": 9.81, "b": 0.2, "c": 0.2, "zeta": 0.1, "ζ": 0.1, "K": 10}
_USUAL_SIZE, _HIGHEST_ORDER = 10, 20
_THROW, _ORBIT, _ON_A_CIRCLE = (0, 10, 0, 10), (1, 0, 0, 1), (1, 0, 0, 0)
"""Starts for x, x', y and y'."""
_OF_THE_LAST_FACTOR = re.compile(r"'*(?:(?:\^|\*\*)-?[\w.]+|[²³])?")
"""In /mL^2, the power belongs to L alone."""


def understood(board: EquationText) -> list[Statement]:
    """Each statement of the box that can be read."""
    found, equations = [], board.value(("equations",))
    functions = functions_in(list(token_lines(equations)), ())
    for key in board.lines:
        with suppress(Problem):
            name = {"lagrangian": "ℒ", "forces": f"Q_{key[-1]}"}.get(str(key[0]), str(key[-1]))
            found.append(Statement(Name(name), parse_expression(board.value(key), NOWHERE, functions).node, NOWHERE))
    for tokens in token_lines(equations):
        with suppress(Problem):
            found += parse_statements(equations[tokens[0].span[0] : tokens[-1].span[1]], NOWHERE, functions)
    return found


def shapes_in(statements: list[Statement]) -> dict[str, Shape]:
    """Of the vectors and matrices, as far as an unfinished model shows them."""
    functions = {each.left.function for each in statements if isinstance(each.left, Call)} - RESERVED
    with suppress(Problem):
        return written_out(Expander(statements, functions, {}).statements(are_plain=False), {})[0].shapes
    return {}


def offers(board: EquationText, problem: Problem | None) -> list[Offer]:
    """Without a problem, they are hints: L = 2 m beside a mass m is no mistake, but hardly what was meant."""
    units = unit_offers(board.text)
    if problem is None:
        return units or degree_offers(board.text)
    if mends := _for_keys(board, problem) or _for_notation(board) or [each for each in units if each.is_likely]:
        return mends
    statements, is_lagrangian = understood(board), ("lagrangian",) in board.lines
    defined = [left.name for each in statements if isinstance(left := bare(each.left), Name) and not left.order]
    if not is_lagrangian and "L" in defined and _holds_no_law(statements):
        return [Offer(tr("Use L as the Lagrangian"), _extended(board, ["lagrangian = L"]))]
    if isinstance(problem, UnknownName):
        return _for_ends(board, statements, problem.name) or [*_for_name(board, problem), *units]
    if isinstance(problem, MissingStart) and (missing := _missing_in_a_map(statements, defined)):
        return [_addition(board, missing)]
    if isinstance(problem, MissingStart) and (mends := _for_values_as_starts(board, statements)):
        return mends
    if isinstance(problem, MissingStart) and (missing := _missing_in_families(statements)):
        return [Offer(tr("Add {starts}", starts=listed(missing, "; ")), _extended(board, missing))]
    if isinstance(problem, MissingStart) and (missing := _missing_starts(statements, defined, is_lagrangian)):
        return _for_glued_rate(board, statements, _addition(board, missing))
    return []


def _for_keys(board: EquationText, problem: Problem) -> list[Offer]:
    """The box takes some lines that the equations of a file do not, and it leaves the end time to the form."""
    if isinstance(problem, LineOfTheEditor) and board.lines and not EquationText(board.value(("equations",))).lines:
        why = tr("In a file, this line does not belong among the equations.")
        return [Offer(tr("Put it in its place"), board.text, why, says_it_all=True)]
    for given in given_values(board.text):
        if given.name == "t_end" and given.is_constant and not given.is_start:
            value, head = board.text[slice(*given.span)], board.text[: given.span[0]].rpartition("t_end")[0]
            text = head + board.text[given.span[1] :].lstrip("; ")
            label, why = tr("End the run at t = {t}", t=value), tr("The end time is set beside the sliders.")
            return [Offer(label, text, why, says_it_all=True, t_end=value)]
    return []


def _for_values_as_starts(board: EquationText, statements: list[Statement]) -> list[Offer]:
    """Beside a law for x'', x = 1 and x' = 0 are meant as starts."""
    orders: dict[str, int] = {}
    for name in (name for each in statements for name in names_in(each.left, each.right)):
        orders[name.name] = max(name.order, orders.get(name.name, 0))
    times = (each.left.time for each in statements if isinstance(each.left, At) and each.left.time is not None)
    at, pieces, starts = f"({next(times, 0):.15g})", {}, []
    for tokens in tokens_by_line(board.text):
        equals = 2 if len(tokens) > 1 and tokens[1].kind == "primes" else 1
        order = tokens[0].dots + (len(tokens[1].text) if equals == 2 else 0)
        is_value = tokens[equals + 1 :] and tokens[equals].kind == "=" and is_constant(tokens[equals + 1 :])
        if is_value and order < orders.get(tokens[0].text, 0):
            end = tokens[equals - 1].span[1]
            pieces[end, end] = at
            starts.append(board.text[tokens[0].span[0] : end] + at + board.text[end : tokens[-1].span[1]])
    return [Offer(tr("Write {text}", text=listed(starts, "; ")), with_pieces(board.text, pieces))] if starts else []


def _for_ends(board: EquationText, statements: list[Statement], name: str) -> list[Offer]:
    """A chain whose law reaches past its ends is held at 0 there, by lines that suit any length."""
    given, ends = {as_text(each.left).replace(" ", "") for each in statements}, []
    for law in (each for each in statements if len(each.loops) == 1 and "[" in name):
        [loop], family = law.loops, family_of(name)
        members = [part for side in (law.left, law.right) for part in descend(side) if isinstance(part, FamilyMember)]
        own = [each for each in members if each.family == family and len(each.indices) == 1]
        is_moving = any(each.order for each in own)
        for member in own:
            if is_moving and (shift := re.fullmatch(rf"{loop.index} ([-+]) (\d)", as_text(member.indices[0]))):
                edge, way = (loop.first, -1) if shift[1] == "-" else (loop.last, 1)
                ends += [f"{family}[{_beyond(edge, way * n)}]" for n in range(1, int(shift[2]) + 1)]
    missing = [f"{each} = 0" for each in dict.fromkeys(ends) if each.replace(" ", "") not in given]
    return [_addition(board, missing)] if missing else []


def _beyond(edge: Node, steps: int) -> str:
    return f"{edge.value + steps:g}" if isinstance(edge, Number) else f"{as_text(edge)}{steps:+d}"


def _missing_in_a_map(statements: list[Statement], defined: list[str]) -> list[str]:
    """Each start is 0.2, since 0 and 1 are fixed points of so many maps."""
    with suppress(Problem):
        if (steps := Steps.of(statements, (), ())) and not steps.families:
            starts = _missing_starts(list(map(steps.statement, statements)), defined, is_lagrangian=False)
            return [f"{steps.in_message(each.partition(' ')[0])} = 0.2" for each in starts]
    return []


def _missing_in_families(statements: list[Statement]) -> list[str]:
    """The starts that a family's law needs, over the law's own range."""
    given = {(it.left.member.family, it.left.member.order) for it in statements if isinstance(it.left, MemberAt)}
    missing = []
    for law in (each for each in statements if each.loops):
        ranges = "".join(map(loop_as_text, law.loops))
        for member in (part for part in descend(law.left) if isinstance(part, FamilyMember)):
            orders = [order for order in range(member.order) if (member.family, order) not in given]
            missing += [f"{as_text(replace(member, order=order))}(0) = {0 if order else 1}{ranges}" for order in orders]
    return missing


def _for_notation(board: EquationText) -> list[Offer]:
    """A comma between statements, or a function without its parentheses."""
    text = board.text
    for tokens in token_lines(text):
        depths = depths_in((token.kind for token in tokens), "([", ")]")
        commas = [token.span for token, depth in zip(tokens, depths, strict=True) if token.kind == "," and not depth]
        if commas and sum(token.kind == "=" for token in tokens) == len(commas) + 1:
            return [Offer(tr("Write {text}", text="“;”"), with_pieces(text, dict.fromkeys(commas, ";")))]
        for function, name, after in zip(tokens, tokens[1:], [*tokens[2:], tokens[-1]], strict=False):
            if function.text in RESERVED_FUNCTIONS and name.kind == "name" and (after is name or after.kind in "+-);"):
                call = f"{function.text}({text[slice(*name.span)]})"
                return [Offer(tr("Write {text}", text=call), text[: function.span[0]] + call + text[name.span[1] :])]
    return []


def _for_glued_rate(board: EquationText, statements: list[Statement], starts: Offer) -> list[Offer]:
    """In mx'' = -kx, mx is a product. In vx' = 0 beside x' = vx it is not, since vx also stands without a prime."""
    used = [name for each in statements for name in names_in(each.left, each.right)]
    for name in used:
        *factors, last = _factors(name.name, []) or [""]
        others = {each.name for each in used} - {name.name}
        if name.order and factors and Name(name.name) not in used and any(each.endswith(last) for each in others):
            product = " ".join([*factors, last])
            text = product + "'" * name.order
            spaced = Offer(tr("Write {text}", text=text), _replaced(board.text, name.name, product), _on_spaces())
            is_beyond_doubt = any(each.name == last and each.order for each in used)
            return [spaced] if is_beyond_doubt else [spaced, starts]
    return [starts]


def _on_spaces() -> str:
    return tr("Letters that touch are one name: a product needs a space.")


def _extended(board: EquationText, lines: list[str]) -> str:
    return "\n".join([board.text.rstrip(), *lines]).lstrip("\n")


def _addition(board: EquationText, statements: list[str]) -> Offer:
    return Offer(tr("Add {starts}", starts=listed(statements, "; ")), _extended(board, ["; ".join(statements)]))


def _holds_no_law(statements: list[Statement]) -> bool:
    """Velocities are used, but only in definitions."""
    lefts = [name.order for each in statements for name in names_in(each.left)]
    rights = [name.order for each in statements for name in names_in(each.right)]
    return not any(lefts) and max(rights, default=0) == 1


def _missing_starts(statements: list[Statement], defined: list[str], is_lagrangian: bool) -> list[str]:
    """Positions start at 1, 2, …, so that something moves, and their rates at 0."""
    starts = {s.left.name: s.left.time for s in statements if isinstance(s.left, At) and s.left.time is not None}
    needs = [(start.name, start.order + 1) for start in starts]
    for name in (name for each in statements for name in names_in(each.left, each.right)):
        if name.order and name.name not in (*defined, *RESERVED):
            needs.append((name.name, max(name.order, 2) if is_lagrangian else name.order))
    if is_lagrangian:  # a state without an equation of its own is a coordinate
        governed = {name.name for each in statements for name in names_in(each.left) if name.order}
        needs += [(start.name, 2) for start in starts if start.name not in governed]
    time = next(iter(starts.values()), 0.0)
    wanted = dict.fromkeys(Name(name, order) for name, count in needs for order in range(min(count, _HIGHEST_ORDER)))
    positions, in_a_plane = cycle((1, 2, 0.5)), _starts_in_a_plane(statements, list(wanted))
    values = {x: in_a_plane.get(x.spelling, 0 if x.order else next(positions)) for x in wanted if x not in starts}
    shapes = shapes_in(statements)
    return [
        f"{x.spelling}({time:.15g}) = {_start_of(shapes.get(x.name), value, x.order)}" for x, value in values.items()
    ]


def _start_of(shape: Shape | None, value: float, order: int) -> str:
    """A vector starts along the first axis and moves along the second. A square matrix starts as the identity."""
    if shape and shape[1] == 1 and order == 1:
        return f"[0, 1{', 0' * (shape[0] - 2)}]"
    if shape is None or shape[1] not in (1, shape[0]):
        return str(0 if shape else value)
    return f"[{value}{', 0' * (shape[0] - 1)}]" if shape[1] == 1 else f"eye({shape[0]})" if value else "0"


def _starts_in_a_plane(statements: list[Statement], states: list[Name]) -> dict[str, float]:
    """A body at x, y is put on its constraint, thrown if there is gravity, and otherwise sent round the origin."""
    names = ["x", "x'", "y", "y'"]
    if sorted(each.spelling for each in states) != names:
        return {}
    sides = [names_in(each.left) for each in statements if not isinstance(bare(each.left), Name | At)]
    is_constrained = any(side and not any(name.order for name in side) for side in sides)
    has_gravity = any(Name("g") in names_in(each.left, each.right) for each in statements)
    return dict(zip(names, _ON_A_CIRCLE if is_constrained else _THROW if has_gravity else _ORBIT, strict=True))


def _factors(name: str, known: list[str]) -> list[str]:
    """ζω and mg are likely to be products, but mass and omega are not."""
    words = sorted((re.escape(each) for each in known if len(each) > 1), key=len, reverse=True)
    pieces = re.findall("|".join([*words, rf"(?:{GREEK.pattern})\d*", r"[A-Za-zΑ-ω]\d*", "."]), name)
    unfamiliar = [each for each in pieces if each not in known and each.isascii() and not GREEK.match(each)]
    are_names = all(re.match("[A-Za-zΑ-ω]", each) or each in known for each in pieces)
    is_likely = not unfamiliar or len(pieces) == 2 or (len(pieces) == 3 and len(unfamiliar) < 3 and "t" not in pieces)
    return pieces if are_names and len(pieces) > 1 and is_likely else []


def _replaced(text: str, name: str, by: str) -> str:
    for first, last in reversed(spans_of(name, text)):
        is_divisor_or_exponent = " " in by and re.search(r"(/|\^|\*\*)\s*-?$", text[:first].rstrip()[-20:])
        tail = _OF_THE_LAST_FACTOR.match(text, last)
        if is_divisor_or_exponent and tail:
            text = f"{text[:first]}({by}{tail[0]}){text[tail.end() :]}"
        else:
            text = text[:first] + by + text[last:]
    return text


def _glued_function(name: str, known: list[str], text: str) -> str | None:
    """sin(x) for sinx, and m g sin for the mgsin of mgsin(x)."""
    for function in sorted((each for each in RESERVED_FUNCTIONS if len(each) > 2), key=len, reverse=True):
        head, found, tail = name.partition(function)
        factors = _factors(head, known) or ([head] if head in known or len(head) == 1 else [])
        if not found or (head and not factors):
            continue
        if tail in (*known, "t"):
            return " ".join([*factors, f"{function}({tail})"])
        if not tail and is_called(name, text):
            return " ".join([*factors, function])
    return None


def _argument_of(name: str, text: str) -> str | None:
    """The x of V(x), which makes V look like a function."""
    call = re.search(rf"(?<!\w){re.escape(name)}\(([^\W\d]\w*)'*\)", text)
    return call[1] if call else None


def _respelling(board: EquationText, problem: UnknownName) -> list[Offer]:
    name, text = problem.name, board.text
    functions = sorted(RESERVED_FUNCTIONS) if is_called(name, text) and len(name) > 2 else []
    glued, product = _glued_function(name, problem.known, text), " ".join(_factors(name, problem.known))
    spelling = glued or product or nearest_name(name, [*problem.mistakable, *functions])
    if not (spelling and spans_of(name, text) and len(name) > 1):
        return []
    is_likely = bool(glued or name == "mg" or (product and spans_of(product.split()[-1], text)))
    why = _on_spaces() if " " in spelling else ""
    return [Offer(tr("Write {text}", text=spelling), _replaced(text, name, spelling), why, is_likely=is_likely)]


def _for_name(board: EquationText, problem: UnknownName) -> list[Offer]:
    name, text, found = problem.name, board.text, _respelling(board, problem)

    def sliders(names: list[str]) -> str:
        sizes = dict.fromkeys(re.findall(r"\.\. *\(?(\w+)", text), _USUAL_SIZE)
        vectors = {name: example_of(name, shape) for name, shape in shapes_in(understood(board)).items()}
        return _extended(board, [f"{each} = {(_USUAL_VALUES | sizes | vectors).get(each, 1)}" for each in names])

    def is_plain(each: str) -> bool:
        known = problem.known
        return not (_factors(each, known) or _glued_function(each, known, text) or _argument_of(each, text))

    argument = None if any(each.is_likely for each in found) else _argument_of(name, text)
    if argument:
        function = f"{name}(t) = sin(t)" if argument == "t" else f"{name}({argument}) = {argument}^2"
        found.append(replace(_addition(board, [function]), is_likely=False))
    others = problem.others
    if problem.place.key in board.lines:  # a Lagrangian or an input has no names to solve for
        used = (each.name for statement in understood(board) for each in names_in(statement.right))
        others = [each for each in dict.fromkeys(used) if each not in (name, "e", *problem.known, *RESERVED)]
    plain = [name, *filter(is_plain, others)]
    if len(plain) > 1 and not argument and not any(each.is_likely for each in found):
        found.append(Offer(tr("Make sliders of {names}", names=listed(plain)), sliders(plain)))
    slider = Offer(tr("Make {name} a slider", name=name), sliders([name]), is_likely=not argument)
    return found if argument == "t" else [*found, slider]
