"""The functions of the language, one to a row. Every list of functions is made from this table.

A *smooth* function has `slopes`, and is an operation of the expression graph. It must have the name that it has in C,
in Python's `math` and in MATLAB. The kernel lends it to models, so run `python packaging/kernel.py` after adding one.
Any other function `means` something that is made of those, and of the two switches `sign` and `floor`.

Slopes and meanings are in Python's notation. The arguments are u, v and w, and f is the function's own value.
"""

from dataclasses import dataclass
from enum import Flag, auto


class Trait(Flag):
    NONE = 0
    FREE = auto()
    """It is a function only in a model that has no other use for its name."""
    WAVE = auto()
    """It takes an angle, and repeats."""
    SHARP = auto()
    """It does all that is sudden while its argument is near zero, and so can make a thin feature."""
    GROWING = auto()
    """It overflows for a moderate argument."""
    LEAPING = auto()
    """It can change its sign without passing through zero."""
    ENDS_AT_ZERO = auto()
    """It has no value below zero."""
    INSTRUCTION = auto()
    """WebAssembly has an instruction of this name."""
    OF_VECTORS = auto()
    """It is written out, component by component, by `symbolic/vector_values.py`."""


@dataclass(frozen=True)
class BuiltIn:
    name: str
    traits: Trait = Trait.NONE
    arity: int | None = 1
    """None stands for two or more arguments, which a meaning takes in pairs from the left."""
    slopes: tuple[str, ...] = ()
    """By each argument."""
    means: str = ""
    python: str = ""
    """Where Python has it for arrays, if that is not NumPy's function of the same name."""
    mathml: str = "<mtext>{name}</mtext>{in_brackets}"
    """The arguments can stand `in_brackets`, `in_bars` or `bare`."""
    example: str = "x"
    """Its arguments, as advice shows them."""
    spellings: tuple[str, ...] = ()
    """Its other names in our language."""
    foreign: tuple[str, ...] = ()
    """Its names in other languages, which are refused with advice."""

    @property
    def in_python(self) -> str:
        return self.python or f"numpy.{self.name}"


_OF_VECTORS = Trait.FREE | Trait.OF_VECTORS
_LOG_TEN = "<msub><mtext>log</mtext><mn>10</mn></msub>{in_brackets}"
ROWS = (
    BuiltIn("sin", Trait.WAVE, slopes=("cos(u)",)),
    BuiltIn("cos", Trait.WAVE, slopes=("-sin(u)",)),
    BuiltIn("tan", Trait.WAVE | Trait.LEAPING, slopes=("1 + f*f",)),
    BuiltIn("asin", slopes=("1/sqrt(1 - u*u)",), python="numpy.arcsin", foreign=("arcsin",)),
    BuiltIn("acos", slopes=("-1/sqrt(1 - u*u)",), python="numpy.arccos", foreign=("arccos",)),
    BuiltIn("atan", Trait.SHARP, slopes=("1/(1 + u*u)",), python="numpy.arctan", foreign=("arctan",)),
    BuiltIn("atan2", Trait.LEAPING, 2, ("v/(u*u + v*v)", "-u/(u*u + v*v)"), python="numpy.arctan2", example="y, x"),
    BuiltIn("sinh", Trait.SHARP | Trait.GROWING, slopes=("cosh(u)",)),
    BuiltIn("cosh", Trait.SHARP | Trait.GROWING, slopes=("sinh(u)",)),
    BuiltIn("tanh", Trait.SHARP, slopes=("1 - f*f",)),
    BuiltIn("asinh", Trait.SHARP, slopes=("1/sqrt(u*u + 1)",), python="numpy.arcsinh"),
    BuiltIn("acosh", slopes=("1/sqrt(u*u - 1)",), python="numpy.arccosh"),
    BuiltIn("atanh", slopes=("1/(1 - u*u)",), python="numpy.arctanh"),
    BuiltIn("exp", Trait.SHARP | Trait.GROWING, slopes=("f",)),
    BuiltIn("log", Trait.ENDS_AT_ZERO, slopes=("1/u",), spellings=("ln",)),
    BuiltIn("log10", Trait.ENDS_AT_ZERO, slopes=("1/(log(10)*u)",), mathml=_LOG_TEN),
    BuiltIn("sqrt", Trait.ENDS_AT_ZERO | Trait.INSTRUCTION, slopes=("1/(2*f)",), mathml="<msqrt>{bare}</msqrt>"),
    BuiltIn("erf", Trait.FREE | Trait.SHARP, slopes=("2/sqrt(pi)*exp(-(u*u))",), python="scipy.special.erf"),
    BuiltIn("sign", Trait.LEAPING, foreign=("sgn",)),
    BuiltIn("floor", Trait.LEAPING | Trait.INSTRUCTION),
    BuiltIn("abs", means="sign(u)*u", mathml="{in_bars}"),
    BuiltIn("step", means="u > 0", foreign=("heaviside",)),
    BuiltIn("ceil", Trait.FREE, means="-floor(-u)"),
    BuiltIn("round", Trait.FREE, means="sign(u)*floor(abs(u) + 0.5)"),  # Halves go away from zero, as in MATLAB.
    BuiltIn("mod", arity=2, means="u - v*floor(u/v)", example="a, b"),
    BuiltIn("min", arity=None, means="u if v > u else v", example="a, b"),
    BuiltIn("max", arity=None, means="u if u > v else v", example="a, b"),
    BuiltIn("sat", Trait.FREE, 3, means="w if u > w else (v if v > u else u)", example="x, -1, 1"),
    # These are more than a formula of their arguments. `symbolic/scope.py` and the parser give their meanings.
    BuiltIn("hypot", Trait.FREE, None, example="a, b"),
    BuiltIn("if", arity=3),
    BuiltIn("sum", Trait.FREE, example="x[i] for i in 1..N"),
    BuiltIn("noise", Trait.FREE, example="t"),
    BuiltIn("dot", _OF_VECTORS, 2, example="a, b"),
    BuiltIn("cross", _OF_VECTORS, 2, example="a, b"),
    BuiltIn("norm", _OF_VECTORS, example="r"),
    BuiltIn("transpose", _OF_VECTORS, example="M"),
    BuiltIn("diag", _OF_VECTORS, None, example="a, b, c"),
    BuiltIn("eye", _OF_VECTORS, example="3"),
    BuiltIn("skew", _OF_VECTORS, example="w"),
    *(BuiltIn(f"rot{axis}", _OF_VECTORS, example="angle") for axis in "xyz"),
)

FUNCTIONS = {spelling: row for row in ROWS for spelling in (row.name, *row.spellings)}
RESERVED_FUNCTIONS = tuple(spelling for spelling, row in FUNCTIONS.items() if Trait.FREE not in row.traits)
SMOOTH_FUNCTIONS = tuple(row.name for row in ROWS if row.slopes)
GRAPH_FUNCTIONS = (*SMOOTH_FUNCTIONS, "sign", "floor")
"""Those that generated code and scripts call by name."""


def having(trait: Trait) -> tuple[str, ...]:
    return tuple(row.name for row in ROWS if trait in row.traits)


FREE_FUNCTIONS, WAVES, GROWING, SHARP = map(having, (Trait.FREE, Trait.WAVE, Trait.GROWING, Trait.SHARP))
OF_VECTORS = having(Trait.OF_VECTORS)
