"""How the square brackets of a vector or a matrix are read, and what is said where they could mislead."""

from odegui.model.language.syntax import MATRIX, Call, Node
from odegui.model.language.tokens import END, Token, depths_in
from odegui.problem import tr

_ENDS, _BEGINNINGS = ("number", "name", "primes", "superscript", "°", ")", "]"), ("number", "name", "(", "[")
"""The kinds of token that can end an entry of a matrix, and begin one."""


def is_parted_by_spaces(tokens: list[Token]) -> bool:
    """Whether the inside of a matrix's brackets reads as in MATLAB, as [a -b] and [2*a 3*a; b c] do."""
    depths = depths_in((token.kind for token in tokens), "([", ")]")
    outer = [token.kind for token, depth in zip(tokens, depths, strict=True) if not depth]
    rows_with_gaps, row = set(), 0
    for before, depth, token, after in zip(tokens, depths, tokens[1:], [*tokens[2:], END], strict=False):
        row += not depth and token.kind == ";" and after is not END
        if not depth and before.kind in _ENDS and not token.glued:
            if token.kind in ("+", "-") and after.glued:
                return True
            rows_with_gaps |= {row} if token.kind in _BEGINNINGS else set()
    return "," not in outer and len(rows_with_gaps) == row + 1


def product_or_component() -> str:
    return tr("This can be read as a product or as a component. Put a space before “[”, or name the part.")


def lacks_commas() -> str:
    return tr(
        "Put commas between the entries of a row, as in [1, 2; 3, 4], and * between factors that look like entries."
    )


def entries_of_vector(node: Node) -> list[Node]:
    """Empty unless it is typed as [a, b, …]."""
    rows = node.args if isinstance(node, Call) and node.function == MATRIX else ()
    entries = [entry for row in rows if isinstance(row, Call) for entry in row.args]
    return entries if len(entries) == len(rows) else []
