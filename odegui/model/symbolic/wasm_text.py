"""Expressions as a WebAssembly module, which the engine compiles to machine code.

The text is built from operators, numbers and addresses alone. No text from a model gets into it.

Each formula becomes a function `(t, x, constants, results)`, whose last three arguments are addresses of numbers. The
constants are followed by the modes, and then by room for the parts that do not change with the time or the state. The
function `bind` works those out, once for each regime.

A paired module does the same for two runs in each instruction. Its times lie just before `x`.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import reduce

from odegui.model.functions import FUNCTIONS, SMOOTH_FUNCTIONS
from odegui.model.symbolic.expr import ZERO, Expr, Variable, rewrite, walk
from odegui.model.symbolic.slots import Slot
from odegui.model.symbolic.wasm_spelling import INSTRUCTIONS, PAIRED, SINGLE, WasmSpelling
from odegui.progress import Pause
from odegui.solve.system import Listing

_CALLED = (name for name in SMOOTH_FUNCTIONS if name not in INSTRUCTIONS)
LENT_FUNCTIONS = {"pow": 2} | {name: len(FUNCTIONS[name].slopes) for name in _CALLED}
"""The kernel lends these, each with so many arguments."""
_OF_PAIRS = {"sin": "sines", "cos": "cosines"}

_SIGNATURES = {
    **{name: f"(param{' f64' * count}) (result f64)" for name, count in LENT_FUNCTIONS.items()},
    **dict.fromkeys(_OF_PAIRS.values(), "(param v128) (result v128)"),
    "signal": "(param i32 i32 f64 i32) (result f64)",
    "solve": "(param i32 i32)",
    "recall": "(param f64 f64 f64 i32) (result f64)",
    "is_early": "(param f64 f64) (result f64)",
    "noise": "(param f64 f64 f64 f64) (result f64)",
}
_SMALL_POWERS = 2, 3
_ARGUMENTS = {"t": "f64", "x": "i32", "constants": "i32", "results": "i32"}
"""A formula's locals are numbered after its arguments."""
_MOST_NODES_IN_LOCALS, _LINES_IN_A_PART = 3000, 300
"""The time to compile a function grows much faster than its length, so a long one is cut into parts."""
_COST_OF_A_CALL = 20
"""In additions, roughly."""


def _with_cramers_rule(roots: Sequence[Expr]) -> Sequence[Expr]:
    """For two unknowns it is as exact as elimination, and many times quicker than a call."""

    def written_out(node: Expr) -> Expr:
        if node.op != "pick" or node.args[0].key != 2:
            return node
        a, b, c, d, e, f = node.args[0].args
        determinant = a * d - b * c
        if determinant is ZERO:
            return node
        return (a * f - e * c if node.key else e * d - b * f) / determinant

    return rewrite(roots, written_out) if any(node.op == "solve" and node.key == 2 for node in walk(roots)) else roots


def _cost(node: Expr) -> int:
    if node.op == "solve":
        return int(node.key**3)
    return _COST_OF_A_CALL if node.op in _SIGNATURES else 1


def write_module(
    formulas: Iterable[Sequence[Expr]], slots: Mapping[Variable, Slot], pause: Pause, is_paired: bool = False
) -> Listing:
    """The functions are exported as `bind`, and as the numbers of the formulas."""
    writer = _Writer(slots, PAIRED if is_paired else SINGLE)
    functions = []
    for index, roots in enumerate(formulas):
        pause()
        functions += writer.formula(index, _with_cramers_rule(roots))
        pause()
    imports = [f'(import "kernel" "{name}" (func ${name} {_SIGNATURES[name]}))' for name in sorted(writer.calls)]
    bind = _function("bind", {"constants": "i32"}, writer.binding)
    text = "\n".join(["(module", '(import "kernel" "memory" (memory 0))', *imports, *bind, *functions, ")"])
    return Listing(text, sorted(writer.calls), writer.room, writer.costs)


def _function(name: str, arguments: Mapping[str, str], lines: Sequence[str], local_kinds: str = "") -> list[str]:
    """A long one without locals calls its parts in turn."""
    signature = " ".join(f"(param ${argument} {kind})" for argument, kind in arguments.items())
    head = f'(func (export "{name}") {signature}'
    if local_kinds or len(lines) <= _LINES_IN_A_PART:
        return [head, f"(local{local_kinds})", *lines, ")"]
    passed = " ".join(f"(local.get ${argument})" for argument in arguments)
    parts, calls = [], []
    for first in range(0, len(lines), _LINES_IN_A_PART):
        parts += [f"(func ${name}_{first} {signature}", *lines[first : first + _LINES_IN_A_PART], ")"]
        calls.append(f"(call ${name}_{first} {passed})")
    return [*parts, head, *calls, ")"]


class _Writer:
    def __init__(self, slots: Mapping[Variable, Slot], spelling: WasmSpelling) -> None:
        self._slots, self._spelling, self._templates = slots, spelling, spelling.templates
        self._time = "(v128.load (i32.sub (local.get $x) (i32.const 16)))" if spelling is PAIRED else "(local.get $t)"
        self._first_mode = sum(slot.array == "p" for slot in slots.values())
        self.room = self._first_mode + sum(slot.array == "m" for slot in slots.values())
        """How many numbers the constants take, with all that follows them."""
        self.calls: set[str] = set()
        self.binding: list[str] = []
        self.costs: list[int] = []
        self._steady: dict[Expr, str] = {}
        """How to read each part that does not change with the time or the state."""
        self._solutions: dict[Expr, list[int]] = {}
        """Where each linear system's solution is left, for each run, in single numbers."""

    def formula(self, index: int, roots: Sequence[Expr]) -> list[str]:
        nodes = list(walk(roots, lambda node: node not in self._steady))
        last_user: dict[Expr, Expr | None] = {arg: node for node in nodes for arg in node.args}
        last_user |= dict.fromkeys(roots)
        reading: dict[Expr, str] = {}
        # The values of a long formula lie in memory, where all its parts can read them. Those of others are locals.
        is_long = len(nodes) > _MOST_NODES_IN_LOCALS
        # Each place is used again once its value has been read for the last time.
        place_of: dict[Expr, int] = {}
        spare: list[int] = []
        lines: list[str] = []
        local_count = cost = 0
        for node in nodes:
            args = [self._steady.get(arg) or reading[arg] for arg in node.args]
            if node.op == "variable" and self._slots[node.key].is_moving:
                slot = self._slots[node.key]
                reading[node] = self._time if slot.array == "t" else self._spelling.load("x", slot.position)
                continue
            if reading.keys().isdisjoint(node.args):
                self._steady[node] = self._bind(node, args)
                continue
            spare += [place_of.pop(arg) for arg in node.args if last_user[arg] is node and arg in place_of]
            value, cost = self._value(node, args, lines), cost + _cost(node)
            if is_long:
                place = place_of[node] = spare.pop() if spare else self._reserve(1)
                lines.append(self._spelling.store("constants", place, value))
                reading[node] = self._spelling.load("constants", place)
            else:
                place = place_of[node] = spare.pop() if spare else local_count
                local_count = max(local_count, place + 1)
                lines.append(f"(local.set {len(_ARGUMENTS) + place} {value})")
                reading[node] = f"(local.get {len(_ARGUMENTS) + place})"
        lines += [
            self._spelling.store("results", i, self._steady.get(root) or reading[root]) for i, root in enumerate(roots)
        ]
        self.costs.append(cost + len(roots))
        return _function(str(index), _ARGUMENTS, lines, f" {self._spelling.kind}" * local_count)

    def _reserve(self, count: int) -> int:
        self.room += count
        return self.room - count

    def _bind(self, node: Expr, args: list[str]) -> str:
        """Have `bind` work a steady part out, and return how to read it."""
        if node.op == "number":
            return self._spelling.number(node.key)
        if node.op == "variable":
            slot = self._slots[node.key]
            return self._spelling.load("constants", slot.position + (self._first_mode if slot.array == "m" else 0))
        place = self._reserve(1)
        self.binding.append(self._spelling.store("constants", place, self._value(node, args, self.binding)))
        return self._spelling.load("constants", place)

    def _value(self, node: Expr, args: list[str], lines: list[str]) -> str:
        """The node's value as an expression. Statements that have to come first are added to `lines`."""
        spelling = self._spelling
        if node.op in self._templates:
            return self._templates[node.op].format(*args)
        if node.op == "pow" and node.args[1].op == "number" and node.args[1].key in _SMALL_POWERS:
            return reduce(self._templates["mul"].format, [args[0]] * int(node.args[1].key))
        if node.op == "pick":
            return spelling.joined(lambda run: SINGLE.load("constants", self._solutions[node.args[0]][run] + node.key))
        if node.op in _OF_PAIRS and spelling is PAIRED:
            self.calls.add(_OF_PAIRS[node.op])
            return f"(call ${_OF_PAIRS[node.op]} {args[0]})"
        self.calls.add(node.op)
        if node.op == "solve":
            lines += self._solving(node, args)
            return spelling.number(0.0)  # Only `pick` reads a solution.
        return spelling.joined(lambda run: _call(node, spelling.of_run(run, args)))

    def _solving(self, system: Expr, entries: list[str]) -> Iterator[str]:
        spelling, size = self._spelling, system.key
        start = spelling.runs * self._reserve(len(entries))
        firsts = range(start, start + spelling.runs * len(entries), len(entries))
        self._solutions[system] = [first + size**2 for first in firsts]
        for run, first in enumerate(firsts):
            for place, entry in enumerate(spelling.of_run(run, entries), start=first):
                yield SINGLE.store("constants", place, entry)
            yield f"(call $solve (i32.add (local.get $constants) (i32.const {8 * first})) (i32.const {size}))"


def _call(node: Expr, args: list[str]) -> str:
    if node.op in ("recall", "is_early"):  # The kernel knows which run it is working on, and needs no memory.
        args = args[1:] if node.key is None else [*args[1:], f"(i32.const {node.key})"]
    if node.op != "signal":
        return f"(call ${node.op} {' '.join(args)})"
    table, column, t = args  # Its constant is the address of its table.
    return f"(call $signal (i32.trunc_f64_u {table}) (i32.trunc_f64_u {column}) {t} (i32.const {node.key}))"
