"""How WebAssembly spells each operation: on single numbers, and on pairs that hold the same number of two runs."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from odegui.model.functions import Trait, having

INSTRUCTIONS = (*having(Trait.INSTRUCTION), "neg", "nearest")


@dataclass(frozen=True)
class WasmSpelling:
    kind: str
    """The type of a value."""
    arithmetic: str
    """The prefix of the instructions that compute with it."""
    runs: int
    """How many runs a value holds."""
    tests: Mapping[str, str]
    """A test without a value gives no value."""
    arguments: Mapping[str, str]
    """Those of a formula, with their types. Its locals are numbered after them."""
    time: str

    @property
    def templates(self) -> dict[str, str]:
        return {
            **{name: f"({self.arithmetic}.{name} {{0}} {{1}})" for name in ("add", "sub", "mul", "div")},
            **{name: f"({self.arithmetic}.{name} {{0}})" for name in INSTRUCTIONS},
            "magnitude": f"({self.arithmetic}.abs {{0}})",
            **self.tests,
        }

    def number(self, value: float) -> str:
        return f"(f64.const {value.hex()})" if self.runs == 1 else f"(v128.const f64x2 {value.hex()} {value.hex()})"

    def load(self, array: str, index: int) -> str:
        return f"({self.kind}.load offset={8 * self.runs * index} (local.get ${array}))"

    def store(self, array: str, index: int, value: str) -> str:
        return f"({self.kind}.store offset={8 * self.runs * index} (local.get ${array}) {value})"

    def of_run(self, run: int, values: Sequence[str]) -> list[str]:
        """As single numbers."""
        return [value if self.runs == 1 else f"(f64x2.extract_lane {run} {value})" for value in values]

    def joined(self, single: Callable[[int], str]) -> str:
        """A value from the single number of each run."""
        return single(0) if self.runs == 1 else f"(f64x2.replace_lane 1 (f64x2.splat {single(0)}) {single(1)})"


def _unless_nan(choose: str, arithmetic: str, values: Mapping[str, str]) -> dict[str, str]:
    return {name: f"({choose} {value} {{0}} ({arithmetic}.eq {{0}} {{0}}))" for name, value in values.items()}


_ZERO, _ZEROS, _ONES = "(f64.const 0)", "(v128.const f64x2 0 0)", "(v128.const f64x2 1 1)"
_ARE_ABOVE, _ARE_BELOW = (f"(v128.and (f64x2.{test} {{0}} {_ZEROS}) {_ONES})" for test in ("gt", "lt"))
_TESTS = {
    "sign": f"(f64.convert_i32_s (i32.sub (f64.gt {{0}} {_ZERO}) (f64.lt {{0}} {_ZERO})))",
    "positive": f"(f64.convert_i32_s (f64.gt {{0}} {_ZERO}))",
    "select": f"(select {{1}} {{2}} (f64.ne {{0}} {_ZERO}))",
}
_PAIRED_TESTS = {
    "sign": f"(f64x2.sub {_ARE_ABOVE} {_ARE_BELOW})",
    "positive": _ARE_ABOVE,
    "select": f"(v128.bitselect {{1}} {{2}} (f64x2.ne {{0}} {_ZEROS}))",
}

SINGLE = WasmSpelling(
    kind="f64",
    arithmetic="f64",
    runs=1,
    tests=_unless_nan("select", "f64", _TESTS),
    arguments={"t": "f64", "x": "i32", "constants": "i32", "results": "i32"},
    time="(local.get $t)",
)
PAIRED = WasmSpelling(
    kind="v128",
    arithmetic="f64x2",
    runs=2,
    tests=_unless_nan("v128.bitselect", "f64x2", _PAIRED_TESTS),
    arguments=dict.fromkeys(["count", "times", "blocks", "x", "results", "waves", "constants"], "i32"),
    time="(v128.load (local.get $times))",
)
