"""The rates of the kernel's lanes as a WebAssembly module, with two runs in each instruction.

Its one formula is a function `(count, times, blocks, x, results)`, which works on `count` couples of runs. Each couple
has a pair of times, the address of its block of constants, and a row in `x` and in `results`.

It first works out the angles of all the couples, and has the kernel take their sines and cosines in one go. The
processor can overlap those, which it cannot while each waits for the formula round it.
"""

from collections.abc import Mapping, Sequence

from odegui.model.symbolic.expr import Expr, Kind, Variable, replaced, variable, varying_parts
from odegui.model.symbolic.slots import Slot
from odegui.model.symbolic.wasm_spelling import PAIRED
from odegui.model.symbolic.wasm_text import ModuleWriter, call_of, with_cramers_rule
from odegui.progress import Pause
from odegui.solve.header import C
from odegui.solve.system import Listing

_WAVE = [name for name, _ in C.Wave._fields_]
_PAIR_BYTES, _ADDRESS_BYTES = 16, 4


def _innermost_waves(roots: Sequence[Expr]) -> list[Expr]:
    """The sines and cosines whose angles change, and hold no other."""
    found, holding = [], set[Expr]()
    for node in varying_parts(roots):
        if not holding.isdisjoint(node.args):
            holding.add(node)
        elif node.op in ("sin", "cos"):
            holding.add(node)
            found.append(node)
    return found


def _for_each_couple(lines: list[str], strides: Mapping[str, int]) -> list[str]:
    moves = [f"(local.set ${name} (i32.add (local.get ${name}) (i32.const {by})))" for name, by in strides.items()]
    return [
        "(loop $couple (local.set $constants (i32.load (local.get $blocks)))",
        *lines,
        *moves,
        "(br_if $couple (local.tee $count (i32.sub (local.get $count) (i32.const 1)))))",
    ]


def write_paired_module(rates: Sequence[Expr], slots: Mapping[Variable, Slot], pause: Pause) -> Listing:
    rates = with_cramers_rule(rates)
    waves = _innermost_waves(rates)
    places = {angle: len(_WAVE) * index for index, angle in enumerate(dict.fromkeys(each.args[0] for each in waves))}
    stand_ins = {each: variable(Kind.MOVING, f"wave {index}") for index, each in enumerate(waves)}
    own = {stand_ins[each].key: Slot("waves", places[each.args[0]] + _WAVE.index(each.op)) for each in waves}
    writer = ModuleWriter({**slots, **own}, PAIRED)
    row, width = len(_WAVE) * len(places), _PAIR_BYTES * len(rates)
    strides = {"times": _PAIR_BYTES, "blocks": _ADDRESS_BYTES, "x": width, "results": width, "waves": _PAIR_BYTES * row}

    def add_loop(name: str, results: Mapping[Slot, Expr]) -> None:
        lines, local_kinds = writer.statements(name, results)
        writer.add_function(f"${name}", PAIRED.arguments, _for_each_couple(lines, strides), local_kinds)
        pause()

    lines = ["(local $waves i32) (local $constants i32)"]
    if waves:
        add_loop("angles", {Slot("waves", place): angle for angle, place in places.items()})
        # The waves of all the couples lie in the first one's block.
        offset = _PAIR_BYTES * writer.reserve(row * C.LANES // 2)
        writer.calls.add("waves")
        lines += [
            f"(local.set $waves (i32.add (i32.load (local.get $blocks)) (i32.const {offset})))",
            call_of("angles", PAIRED.arguments),
            f"(call $waves (local.get $waves) (i32.mul (local.get $count) (i32.const {len(places)})))",
        ]
    add_loop("rates", {Slot("results", i): rate for i, rate in enumerate(replaced(rates, stand_ins))})
    lines.append(call_of("rates", PAIRED.arguments))
    writer.add_function('(export "0")', dict.fromkeys(["count", "times", "blocks", "x", "results"], "i32"), lines)
    return writer.listing([sum(writer.costs)])
