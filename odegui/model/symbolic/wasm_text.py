"""Expressions as a WebAssembly module, which the engine compiles to machine code.

The text is built from operators, numbers and addresses alone. No text from a model gets into it.

Each formula becomes a function `(t, x, constants, results)`, whose last three arguments are addresses of numbers. The
constants are followed by the modes, and then by room for the parts that do not change with the time or the state. The
function `bind` works those out, once for each regime.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import reduce

from odegui.model.functions import FUNCTIONS, SMOOTH_FUNCTIONS
from odegui.model.symbolic.expr import ZERO, Expr, Variable, rewrite, walk
from odegui.model.symbolic.slots import Slot
from odegui.model.symbolic.wasm_spelling import INSTRUCTIONS, SINGLE, WasmSpelling
from odegui.progress import Pause
from odegui.solve.system import Listing

_CALLED = (name for name in SMOOTH_FUNCTIONS if name not in INSTRUCTIONS)
LENT_FUNCTIONS = {"pow": 2} | {name: len(FUNCTIONS[name].slopes) for name in _CALLED}
"""The kernel lends these, each with so many arguments."""

_SIGNATURES = {
    **{name: f"(param{' f64' * count}) (result f64)" for name, count in LENT_FUNCTIONS.items()},
    "waves": "(param i32 i32)",
    "signal": "(param i32 i32 f64 i32) (result f64)",
    "solve": "(param i32 i32)",
    "recall": "(param f64 f64 f64 i32) (result f64)",
    "is_early": "(param f64 f64) (result f64)",
    "noise": "(param f64 f64 f64 f64) (result f64)",
}
_SMALL_POWERS = 2, 3
_MOST_NODES_IN_LOCALS, _LINES_IN_A_PART = 3000, 300
"""The time to compile a function grows much faster than its length, so a long one is cut into parts."""
_COST_OF_A_CALL = 20
"""In additions, roughly."""


def with_cramers_rule(roots: Sequence[Expr]) -> Sequence[Expr]:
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


def write_module(formulas: Iterable[Sequence[Expr]], slots: Mapping[Variable, Slot], pause: Pause) -> Listing:
    """The functions are exported as `bind`, and as the numbers of the formulas."""
    writer = ModuleWriter(slots, SINGLE)
    for index, roots in enumerate(formulas):
        pause()
        results = {Slot("results", place): root for place, root in enumerate(with_cramers_rule(roots))}
        lines, local_kinds = writer.statements(str(index), results)
        writer.add_function(f'(export "{index}")', SINGLE.arguments, lines, local_kinds)
        pause()
    return writer.listing(writer.costs)


def call_of(name: str, arguments: Iterable[str]) -> str:
    """The caller hands on its own values of these names."""
    return f"(call ${name} {' '.join(f'(local.get ${argument})' for argument in arguments)})"


class ModuleWriter:
    def __init__(self, slots: Mapping[Variable, Slot], spelling: WasmSpelling) -> None:
        self._slots, self._spelling, self._templates = slots, spelling, spelling.templates
        self._first_mode = sum(slot.array == "p" for slot in slots.values())
        self._room = self._first_mode + sum(slot.array == "m" for slot in slots.values())
        """How many numbers the constants take, with all that follows them."""
        self.calls: set[str] = set()
        """The kernel's functions that are used."""
        self.costs: list[int] = []
        self._binding: list[str] = []
        self._functions: list[str] = []
        self._steady: dict[Expr, str] = {}
        """How to read each part that does not change with the time or the state."""
        self._solutions: dict[Expr, list[int]] = {}
        """Where each linear system's solution is left, for each run, in single numbers."""

    def listing(self, costs: Sequence[int]) -> Listing:
        """This ends the module."""
        arguments = {"constants": "i32"}
        self.add_function('(export "bind")', arguments, self._in_parts("bind", arguments, self._binding))
        calls = sorted(self.calls)
        imports = [f'(import "kernel" "{name}" (func ${name} {_SIGNATURES[name]}))' for name in calls]
        text = "\n".join(["(module", '(import "kernel" "memory" (memory 0))', *imports, *self._functions, ")"])
        return Listing(text, calls, self._room, costs)

    def add_function(self, title: str, arguments: Mapping[str, str], lines: list[str], local_kinds: str = "") -> None:
        signature = " ".join(f"(param ${argument} {kind})" for argument, kind in arguments.items())
        self._functions += [f"(func {title} {signature} (local{local_kinds})", *lines, ")"]

    def _in_parts(self, name: str, arguments: Mapping[str, str], lines: list[str]) -> list[str]:
        """Many lines are moved to functions of their own, and called in turn. They must use no locals."""
        if len(lines) <= _LINES_IN_A_PART:
            return lines
        firsts = range(0, len(lines), _LINES_IN_A_PART)
        for first in firsts:
            self.add_function(f"${name}_{first}", arguments, lines[first : first + _LINES_IN_A_PART])
        return [call_of(f"{name}_{first}", arguments) for first in firsts]

    def statements(self, name: str, results: Mapping[Slot, Expr]) -> tuple[list[str], str]:
        """Those that put each result in its slot, and the kinds of the locals that they use."""
        roots, spelling, first_local = list(results.values()), self._spelling, len(self._spelling.arguments)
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
                reading[node] = spelling.time if slot.array == "t" else spelling.load(slot.array, slot.position)
                continue
            if reading.keys().isdisjoint(node.args):
                self._steady[node] = self._bind(node, args)
                continue
            spare += [place_of.pop(arg) for arg in node.args if last_user[arg] is node and arg in place_of]
            value, cost = self._value(node, args, lines), cost + _cost(node)
            if is_long:
                place = place_of[node] = spare.pop() if spare else self.reserve(1)
                lines.append(spelling.store("constants", place, value))
                reading[node] = spelling.load("constants", place)
            else:
                place = place_of[node] = spare.pop() if spare else local_count
                local_count = max(local_count, place + 1)
                lines.append(f"(local.set {first_local + place} {value})")
                reading[node] = f"(local.get {first_local + place})"
        lines += [spelling.store(*slot, self._steady.get(root) or reading[root]) for slot, root in results.items()]
        self.costs.append(cost + len(roots))
        if local_count:
            return lines, f" {spelling.kind}" * local_count
        return self._in_parts(name, spelling.arguments, lines), ""

    def reserve(self, count: int) -> int:
        """The first of so many places after the constants."""
        self._room += count
        return self._room - count

    def _bind(self, node: Expr, args: list[str]) -> str:
        """Have `bind` work a steady part out, and return how to read it."""
        if node.op == "number":
            return self._spelling.number(node.key)
        if node.op == "variable":
            slot = self._slots[node.key]
            return self._spelling.load("constants", slot.position + (self._first_mode if slot.array == "m" else 0))
        place = self.reserve(1)
        self._binding.append(self._spelling.store("constants", place, self._value(node, args, self._binding)))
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
        self.calls.add(node.op)
        if node.op == "solve":
            lines += self._solving(node, args)
            return spelling.number(0.0)  # Only `pick` reads a solution.
        return spelling.joined(lambda run: _call(node, spelling.of_run(run, args)))

    def _solving(self, system: Expr, entries: list[str]) -> Iterator[str]:
        spelling, size = self._spelling, system.key
        start = spelling.runs * self.reserve(len(entries))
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
