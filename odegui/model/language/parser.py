"""Parse the language of equations.

It is a recursive descent, not a grammar file, because spacing matters (`1/2 m` against `1/2m`) and because each
refusal has to say how to write what was meant.
"""

import re
import unicodedata
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import reduce
from typing import NoReturn

from odegui.model.functions import FUNCTIONS, RESERVED_FUNCTIONS
from odegui.model.language.brackets import entries_of_vector, is_parted_by_spaces, lacks_commas, product_or_component
from odegui.model.language.foreign import call_advice, count_advice
from odegui.model.language.syntax import (
    AXES,
    MATRIX,
    PART,
    PARTIAL,
    ROW,
    At,
    Call,
    ComparisonChain,
    FamilyMember,
    Loop,
    MemberAt,
    Name,
    Node,
    Number,
    Power,
    Product,
    Statement,
    Sum,
    Summation,
    bare,
)
from odegui.model.language.tokens import END, Token, depths_in
from odegui.problem import Place, Problem, tr, with_suggestion

MAX_NESTING = 50
_HIGHEST_PARTIAL = 6
_LEIBNIZ = re.compile(r"d(?: ?\^? ?(?P<n>[1-9]) ?)? ?(?P<name>[^\W\d]\w*)?(?P<primes>'*) / dt(?(n) ?\^? ?(?P=n))")


class Parser:
    def __init__(self, tokens: list[Token], place: Place, functions: Collection[str]) -> None:
        """`functions` are the names that are functions in this model, besides those that always are."""
        self._functions = functions
        self._tokens = tokens
        self.place = place
        self._position = 0
        self._depth = 0
        self._inside_bars = self._in_range = self._in_filter = self._in_matrix = False
        self._awaits_equals = False

    def _peek(self, ahead: int = 0) -> Token:
        index = self._position + ahead
        return self._tokens[index] if 0 <= index < len(self._tokens) else END

    def _take(self) -> Token:
        self._position += 1
        return self._peek(-1)

    def accept(self, *kinds: str) -> Token | None:
        return self._take() if self._peek().kind in kinds else None

    def unwrap(self) -> None:
        """Read (x, y) as x, y."""
        depths = depths_in(token.kind for token in self._tokens)
        if len(depths) > 2 and min(depths[:-1]) > 0 and not depths[-1]:
            self._tokens = self._tokens[1:-1]

    def _refuse(self, message: str) -> NoReturn:
        """The place is the last token that was read, and the next."""
        near = self._tokens[max(self._position - 1, 0) : self._position + 1]
        raise Problem(message, replace(self.place, span=(near[0].span[0], near[-1].span[1])) if near else self.place)

    def _typed(self, begin: int, end: int | None = None) -> str:
        tokens = self._tokens[begin : self._position if end is None else end]
        return "".join(("" if token.glued else " ") + token.text for token in tokens).strip()

    def _nested(self, parse: Callable[[], Node]) -> Node:
        self._depth += 1
        if self._depth > MAX_NESTING:
            self._refuse(tr("This is nested more than {limit} deep. Give its parts names.", limit=MAX_NESTING))
        node = parse()
        self._depth -= 1
        return node

    def left_side(self) -> Node:
        """An expression that an “=” may follow."""
        self._awaits_equals = True
        node = self.expression()
        self._awaits_equals = False
        return node

    def statement(self) -> Statement:
        left = self.left_side()
        if self._peek() is END:
            self._refuse(tr("This needs an “=”. To go on over two lines, end the first with an operator."))
        if not self.accept("="):
            self._unexpected()
        right, loops, before = self.expression(), self.loops(), self._before()
        loops += self.loops()
        return Statement(left, self.finish(right), self.place, loops, before=before)

    def _is_at_history(self) -> bool:
        return (self._peek().text, self._peek(1).text) == ("for", "t") and self._peek(2).kind in ("<", "<=")

    def _before(self) -> float | None:
        """The time in the "for t < 0" of a history."""
        if not self._is_at_history():
            return None
        self._position += 3
        sign, time = -1 if self.accept("-") else 1, self.accept("number")
        if time is None:
            self._refuse(tr("A history ends at the start time, as in x(t) = cos(t) for t < 0."))
        return sign * self._number(time.text).value

    def _is_at_loop(self) -> bool:
        """Elsewhere, `for` and `in` are names like any other."""
        if (self._peek().text, self._peek(1).kind, self._peek(2).text) != ("for", "name", "in"):
            return False
        return any(token.kind == "range" for token in self._tokens[self._position :])

    def loops(self) -> tuple[Loop, ...]:
        loops, outside = [], (self._in_range, self._in_filter)
        while self._is_at_loop():
            _, index, _ = self._take(), self._take(), self._take()
            self._in_range, self._in_filter = True, False
            first = self._nested(self._sum)
            if not self.accept("range"):
                self._unexpected()
            last, condition = self._nested(self._sum), None
            if self._peek().text == "if":
                self._take()
                self._in_range, self._in_filter = False, True
                condition = self._nested(self.expression)
            loops.append(Loop(index.text, first, last, condition))
        self._in_range, self._in_filter = outside
        return tuple(loops)

    def finish(self, node: Node) -> Node:
        if self._peek() is not END:
            self._unexpected()
        return node

    def _unexpected(self) -> NoReturn:
        token, before = self._peek(), self._peek(-1)
        if token is END:
            self._refuse(tr("Something is missing after “{text}”.", text=before.text))
        if token.kind == "," and before.kind == self._peek(1).kind == "number":
            self._refuse(self._decimal_comma(before, self._peek(1)))
        if token.kind == "," and any(later.kind == "=" for later in self._tokens[self._position :]):
            self._refuse(tr("Put “;” between two statements, not a comma."))
        if token.kind == "=" and any(earlier.kind == "=" for earlier in self._tokens[: self._position]):
            self._refuse(tr("There is a second “=”. Put each statement on its own line, or “;” between them."))
        if token.kind == "range":
            self._refuse(tr("A range belongs after a statement or inside sum(…), as in “for i in 1..N”."))
        if token.kind == "]" and not self._depth:
            self._refuse(tr("A “]” closes a bracket that was never opened."))
        if token.kind == ")" and not self._depth:
            self._refuse(tr("A “)” closes a parenthesis that was never opened."))
        self._refuse(tr("“{text}” is not expected here.", text=token.text))

    @staticmethod
    def _decimal_comma(whole: Token, part: Token) -> str:
        return tr("Write {a}.{b} with a decimal point, or {a}{b}, without a comma.", a=whole.text, b=part.text)

    def expression(self) -> Node:
        return self._joined("or", lambda: self._joined("and", self._negation))

    def _joined(self, word: str, parse: Callable[[], Node]) -> Node:
        parts = [parse()]
        while self.accept(word):
            parts.append(parse())
        return Call(word, tuple(parts)) if len(parts) > 1 else parts[0]

    def _negation(self) -> Node:
        if self.accept("not"):
            return Call("not", (self._nested(self._negation),))
        begin, items = self._position, [("", self._sum())]
        while token := self.accept("<", "<=", ">", ">=", *(("!=", "==", "=") if self._in_filter else ())):
            items.append((token.kind, self._sum()))
        if self._peek().kind in ("==", "!="):
            self._refuse(self._on_equality(self._typed(begin)))
        return ComparisonChain(tuple(items)) if len(items) > 1 else items[0][1]

    def _on_equality(self, left: str) -> str:
        sign, begin = self._take().kind, self._position
        if sign == "==" and self._awaits_equals and not self._depth:
            return tr("There is no “==”. Write one “=”.")
        is_sum, right = isinstance(self._sum(), Sum), self._typed(begin)
        gap = left if right == "0" else f"{left} - ({right})" if is_sum else f"{left} - {right}"
        test = f"abs({gap}) <= 0" if sign == "==" else f"abs({gap}) > 0"
        return tr("There is no “{sign}”. Write {test}.", sign=sign, test=test)

    def _sum(self) -> Node:
        lead = self.accept("+", "-")
        items = [(lead.kind if lead else "+", self._product())]
        while token := self.accept("+", "-"):
            items.append((token.kind, self._product()))
        return items[0][1] if len(items) == 1 and items[0][0] == "+" else Sum(tuple(items))

    def _starts_a_factor(self) -> bool:
        kind = self._peek().kind
        if self._is_at_loop() or self._is_at_history() or (self._in_range and self._peek().text == "if"):
            return False
        return kind in ("number", "name", "(", "[", "∂") or (kind == "|" and not self._inside_bars)

    def _product(self) -> Node:
        begin = self._position
        items = [("*", self._signed())]
        while True:
            token = self.accept("*", "/")
            if token is None and not self._starts_a_factor():
                return Product(tuple(items)) if len(items) > 1 else items[0][1]
            operator = token.text if token else "" if self._peek().glued else " "
            if token is None and self._peek().kind == "number" and isinstance(items[-1][1], Number):
                pair = {"a": self._peek(-1).text, "b": self._peek().text}
                if self._in_matrix and not self._peek().glued:
                    self._refuse(lacks_commas())
                if self._peek().glued:
                    self._refuse(tr("“{a}{b}” is not a number. Write one such as 1.5 or 3/2.", **pair))
                self._refuse(tr("Two numbers stand side by side. Write {a}{b} or {a}*{b}.", **pair))
            previous, begin = begin, self._position
            factor = self._signed()
            if operator == "" and items[-1][0] == "/":
                pair = {"a": self._typed(previous, begin), "b": self._typed(begin)}
                self._refuse(tr("“/{a}{b}” can be read two ways. Write /({a} {b}) or /{a} * {b}.", **pair))
            items.append((operator, factor))

    def _signed(self) -> Node:
        if token := self.accept("+", "-"):
            return Sum(((token.kind, self._nested(self._signed)),))
        base = self._postfix()
        if not self.accept("^"):
            return base
        begin = self._position
        exponent = self._nested(self._signed)
        self._check_exponent(base, exponent, begin)
        return Power(base, exponent)

    def _check_exponent(self, base: Node, exponent: Node, begin: int) -> None:
        """Refuse an exponent whose end is in doubt."""
        signed = isinstance(exponent, Sum)
        body = exponent.items[0][1] if isinstance(exponent, Sum) else exponent
        if isinstance(body, Call) and body.function == "()":
            return
        following, of_e = self._peek(), base == Name("e")
        if following.kind == "/":
            root = isinstance(body, Number) and body.value == 1 and self._peek(1).kind in ("number", "name")
            loose = root or (of_e and signed and following.glued)
        else:
            polynomial = following.kind == "(" and isinstance(exponent, Number) and not of_e
            loose = self._starts_a_factor() and ((following.glued and not polynomial) or (of_e and signed))
        if loose:
            typed, joint, begin = self._typed(begin), "/" if self.accept("/") else " ", self._position
            self._nested(self._signed)
            parts = {"a": typed, "joint": joint, "b": self._typed(begin)}
            self._refuse(tr("The exponent can be read two ways. Write ^({a}{joint}{b}) or ^({a}){joint}{b}.", **parts))

    def _postfix(self) -> Node:
        node = self._atom()
        for _ in range(MAX_NESTING):
            if token := self.accept("superscript"):
                node = Power(node, self._superscript(token))
            elif self.accept("°"):
                node = Call("°", (node,))
            elif self._peek().glued and (token := self.accept("axis")):
                node = Call(PART, (node, self._number(str(AXES.index(token.text[1]) + 1))))
            elif self._peek().kind == "primes" and isinstance(node, Call) and len(self._peek().text) < MAX_NESTING:
                for _prime in self._take().text:
                    node = Call("'", (node,))
            else:
                break
        return node

    def _superscript(self, token: Token) -> Node:
        if not re.fullmatch(r"[-+]?\d+", token.text):
            self._refuse(tr("A raised exponent must be a whole number. Use ^(…) for others."))
        value = self._number(token.text.lstrip("+-"))
        return Sum((("-", value),)) if token.text[0] == "-" else value

    def _number(self, text: str) -> Number:
        return Number(float(text) if text.isascii() else unicodedata.numeric(text), text)

    def _atom(self) -> Node:
        if token := self.accept("number"):
            return self._number(token.text)
        if self.accept("("):
            return Call("()", (self._enclosed(")"),))
        if self.accept("["):
            return self._matrix()
        if self.accept("|"):
            return Call("abs", (self._enclosed("|"),))
        if self.accept("∂"):
            return self._nested(self._partial)
        if self._peek().kind != "name":
            self._unexpected()
        if "".join(self._peek(ahead).text for ahead in range(3)) in self._functions and self._peek(1).kind == "/":
            of, _ = self._take(), self._take()
            by = self._name()
            return Call(PARTIAL, (Name(of.text[1:]), self._with_indices(replace(by, name=by.name[1:]))))
        if self._peek().text in RESERVED_FUNCTIONS:
            return self._call(self._take().text)
        if self._peek().text in self._functions:
            return self._call(self._name().spelling)
        node = self._leibniz() or self._name()
        if isinstance(node, Name) and self._peek().glued and self._peek().kind in ("[", "axis"):
            return self._member(node)
        return self._at(node) if isinstance(node, Name) else node

    def _with_indices(self, name: Name) -> Node:
        return self._member(name) if self._peek().glued and self._peek().kind in ("[", "axis") else name

    def _partial(self) -> Node:
        """After its “∂”: ∂H/∂p, ∂²V/∂x², ∂²V/(∂x ∂y) or ∂/∂x (…)."""
        advice = tr("Write a partial derivative as in ∂H/∂p, ∂²V/∂x² or ∂²V/(∂x ∂y).")
        order = self._count()
        of = None if self._peek().kind == "/" else self._atom()
        if not self.accept("/") or not 0 < order <= _HIGHEST_PARTIAL:
            self._refuse(advice)
        is_enclosed, by = self.accept("("), list[Node]()
        while len(by) < order and self.accept("∂") and self._peek().kind == "name":
            by += [self._with_indices(self._name())] * min(self._count(), order + 1)
        if len(by) != order or (is_enclosed and not self.accept(")")):
            self._refuse(advice)
        return reduce(lambda sofar, each: Call(PARTIAL, (sofar, each)), by, of or self._postfix())

    def _count(self) -> int:
        """The ² or ^2 that may follow, or else 1."""
        token = self.accept("superscript") or (self.accept("^") and self._take())
        return 1 if not token else int(token.text) if re.fullmatch("[0-9]{1,2}", token.text) else 0

    def _member(self, family: Name) -> Node:
        indices, order, axis = [], family.order, ""
        while not axis and self._peek().glued and (token := self.accept("[", "axis")):
            if token.kind == "axis":
                axis = token.text[1]
            else:
                indices += self._listed()
                self._close("]")
            order += len(primes.text) if (primes := self.accept("primes")) else 0
        member, at = FamilyMember(family.name, tuple(indices), order, axis), self._at(family)
        return MemberAt(member, at.time) if isinstance(at, At) else member

    def _listed(self) -> list[Node]:
        items = [self._inside(False)]
        while self.accept(","):
            items.append(self._inside(False))
        return items

    def _matrix(self) -> Node:
        """After its “[”: [a, b] or [a; b] is a vector, [a, b; c, d] or [[a, b], [c, d]] a matrix, and [a] a number."""
        begin, follows_a_name = self._position, self._peek(-2).kind in ("name", "primes")
        is_touching = self._peek(-1).glued and self._peek(-2).kind in (")", "]")
        outside, self._in_matrix = self._in_matrix, True
        rows = [self._listed()]
        while self.accept(";") and self._peek().kind != "]":
            rows.append(self._listed())
        self._close("]")
        self._in_matrix = outside
        if is_parted_by_spaces(self._tokens[begin : self._position - 1]):
            self._refuse(lacks_commas())
        entries = [entry for row in rows for entry in row]
        if 1 in (len(rows), len(rows[0])) and all(inner := list(map(entries_of_vector, entries))):
            rows = inner
        elif len(entries) == 1 and is_touching and isinstance(entries[0], Number):
            self._refuse(product_or_component())
        elif len(entries) == 1 and follows_a_name:
            self._refuse(tr("Write an index without a space before “[”, and a product with round parentheses."))
        elif len(entries) == 1:
            return Call("()", (entries[0],))
        elif len(rows) == 1:
            rows = [[entry] for entry in entries]
        if uneven := [row for row in rows if len(row) != len(rows[0])]:
            self._refuse(
                tr("The rows of a matrix must be equally long, not {a} and {b}.", a=len(rows[0]), b=len(uneven[0]))
            )
        return Call(MATRIX, tuple(Call(ROW, tuple(row)) for row in rows))

    def _inside(self, bars: bool) -> Node:
        outside, self._inside_bars = self._inside_bars, bars
        node = self._nested(self.expression)
        self._inside_bars = outside
        return node

    def _enclosed(self, closer: str) -> Node:
        opened_after = self._peek(-2)
        node = self._inside(closer == "|")
        if self._peek().kind == "," and opened_after.kind == "name" and self._peek(-1).kind != "number":
            unknown = tr("{name} is not a function.", name=opened_after.text)
            self._refuse(with_suggestion(unknown, opened_after.text, [*RESERVED_FUNCTIONS, *self._functions]))
        self._close(closer)
        return node

    def _close(self, closer: str) -> None:
        if self.accept(closer):
            return
        is_closed_later = any(token.kind == closer for token in self._tokens[self._position :])
        if self._peek().kind == "=" and is_closed_later:
            self._refuse(tr("“=” cannot stand inside brackets. Compare with <, >, <= or >=."))
        if self._peek().kind in ("end", "="):
            self._refuse(tr("A “{closer}” is missing: what was opened here is never closed.", closer=closer))
        self._unexpected()

    def _name(self) -> Name:
        token = self._take()
        order = token.dots
        while primes := self.accept("primes"):
            order += len(primes.text)
        return Name(token.text, order)

    def _at(self, name: Name) -> Node:
        signed = self._peek(1).kind in ("+", "-")
        closing = 3 if signed else 2
        inner = self._peek(closing - 1)
        if self._peek().kind != "(" or self._peek(closing).kind != ")":
            return name
        if inner.kind == "number":
            time = self._number(inner.text).value * (-1 if self._peek(1).kind == "-" else 1)
        elif inner.kind == "name" and inner.text == "t" and not signed:
            time = None
        else:
            return name
        self._position += closing + 1
        return At(name, time)

    def _leibniz(self) -> Node | None:
        """dx/dt, d^2x/dt^2, d²x/dt² and d/dt(…)."""
        if not self._peek().text.startswith("d"):
            return None
        for length in range(9, 2, -1):
            tokens = self._tokens[self._position : self._position + length]
            match = _LEIBNIZ.fullmatch(" ".join(token.text for token in tokens).replace(" '", "'"))
            if match and len(tokens) == length:
                self._position += length
                order = int(match["n"] or 1)
                if match["name"]:
                    return Name(match["name"], order + len(match["primes"]))
                node = self._nested(self._postfix)
                for _ in range(order):
                    inner = bare(node)
                    node = Name(inner.name, inner.order + 1) if isinstance(inner, Name) else Call("'", (node,))
                return node
        return None

    def _call(self, function: str) -> Node:
        exponent: Node | None = None
        if token := self.accept("superscript"):
            exponent = self._superscript(token)
        elif self.accept("^"):
            token = self.accept("number")
            exponent = self._number(token.text) if token else Sum(())
        if isinstance(exponent, Sum) and f"a{function}" in RESERVED_FUNCTIONS:
            self._refuse(tr("This power of {f} can be read two ways. Write a{f}(x), or {f}(x)^(…).", f=function))
        if isinstance(exponent, Sum):
            self._refuse(tr("Write this power of {f} as {f}(x)^(…).", f=function))
        if not self.accept("("):
            self._refuse(call_advice(function, stands_alone=not self._starts_a_factor()))
        args = [self._inside(False)]
        if function == "sum" and (loops := self.loops()):
            self._close(")")
            return Power(Summation(args[0], loops), exponent) if exponent else Summation(args[0], loops)
        commas = []
        while self._peek().kind == ",":
            commas.append((self._peek(-1), self._peek(1)))
            self._take()
            args.append(self._inside(False))
        self._close(")")
        if function in RESERVED_FUNCTIONS:
            self._check_arguments(function, commas)
        call = Call(function, tuple(args))
        return Power(call, exponent) if exponent else call

    def _check_arguments(self, function: str, commas: list[tuple[Token, Token]]) -> None:
        wanted, given = FUNCTIONS[function].arity, len(commas) + 1
        in_numbers = [(a, b) for a, b in commas if a.kind == b.kind == "number" and b.glued]
        if function == "log" and given == 2:
            self._refuse(tr("log takes one argument. Write log(x)/log(b) for a base, and decimals with a point."))
        if in_numbers and given > (wanted or 2) and (wanted or any(not b.glued for _, b in commas)):
            self._refuse(self._decimal_comma(*in_numbers[0]))
        if function == "if" and given != wanted:
            self._refuse(call_advice(function, stands_alone=False))
        if advice := count_advice(function, wanted, given):
            self._refuse(advice)
