"""Names that both languages take, and that none of a script's own words has."""

import builtins
import keyword
import re
import unicodedata
from pathlib import Path

from odegui.model.functions import FUNCTIONS, GRAPH_FUNCTIONS
from odegui.problem import tr

_IN_FUNCTIONS = """
    t state np pi abs min max float dict list range len
    end function elseif switch case otherwise catch persistent parfor spmd classdef do until endif endfor endwhile
    endfunction endswitch unwind_protect varargin varargout pick choose linsolve
"""
_AT_THE_TOP = """
    y te ye ie t_start t_end t_now start rates events event_values directions stop_after reset resets allowed options
    nudge pile_up simulate plt quantities solve_ivp title graphs event_names event_function crossing solution axes axis
    name names time each enumerate sorted zip set values sum any event row ts ys t_hit which fired before after slope
    value iteration is_over watched correction ode45 ode15s odeset figure subplot plot legend xlabel warning error
    zeros find isempty numel arrayfun unique true false exist stretch breaks next_stop t_stop leaping
    needs_a_zero outputs side low high guess change setdiff way step time_scale solve_scaled
"""
_CALLED = {*GRAPH_FUNCTIONS, *(FUNCTIONS[name].in_python.rpartition(".")[2] for name in GRAPH_FUNCTIONS)}
_TAKEN = {*keyword.kwlist, *dir(builtins), *_CALLED, *_IN_FUNCTIONS.split()}
_MATLAB_WORDS = {*_CALLED, *_IN_FUNCTIONS.split(), *_AT_THE_TOP.split(), *keyword.kwlist}
"""A script of such a name would hide one of the words that it uses itself."""
_ENDINGS = {0: "", 1: "_dot", 2: "_ddot"}


def _spelt(letter: str) -> str:
    words = unicodedata.name(letter, "").replace("LAMDA", "LAMBDA").split()
    if words[:1] != ["GREEK"]:
        return unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode()
    return words[-1].capitalize() if "CAPITAL" in words else words[-1].lower()


def _in_ascii(name: str) -> str:
    base = name.rstrip("'")
    order, text = len(name) - len(base), re.sub(r"\W+", "_", "".join(map(_spelt, base)).replace("-", "m")).strip("_")
    return (text if text[:1].isalpha() else f"q{text}")[:50] + _ENDINGS.get(order, f"_d{order}")


class Names:
    def __init__(self) -> None:
        self._given: set[str] = set()

    def new(self, wanted: str, is_local: bool = False) -> str:
        """A name that `is_local` stands only inside functions, where it may hide one of the script's results."""
        stem = name = _in_ascii(wanted)
        count = 1
        while name in self._given or name in _TAKEN or (name in _AT_THE_TOP.split() and not (is_local and name == "y")):
            count += 1
            name = f"{stem}_{count}" if count > 2 or stem == "q" else f"{stem}_"
        self._given.add(name)
        return name


def script_name(title: str) -> str:
    """A file's name, without its ending, that MATLAB runs, and that hides no function, variable or Python module."""
    stem = re.sub(r"[\W_]+", "_", "".join(map(_spelt, title))).lstrip("0123456789_")[:50].strip("_")
    return f"{stem}_model" if stem else "odegui_model"


def name_warning(path: Path) -> str:
    """For a script that MATLAB cannot run under that name. Otherwise nothing."""
    is_legal = re.fullmatch(r"[A-Za-z]\w{0,62}", path.stem, re.ASCII) and path.stem not in _MATLAB_WORDS
    if path.suffix.lower() != ".m" or is_legal:
        return ""
    return tr(
        "MATLAB cannot run a script of that name. Rename it, for instance to {name}.m.", name=script_name(path.stem)
    )
