"""A script for Python with SciPy. The model's own words stand only in comments and in strings.

The trial relies on these names of the script. It puts a class in `options["method"]`, so `options` must be set by a
statement of its own before any solving. It reads `t_start`, `t_end` and any `time_scale`, and halts the script by
changing `t_end`, which the loops must therefore read anew each time. At the end it takes `t`, `y`, `te` and `ie`.
"""

import math
from collections.abc import Sequence

from odegui.export.scripts.formulas import Dialect, number_text, parts_of
from odegui.export.scripts.limits import NUDGE, PILE_UP, SLIVER
from odegui.export.scripts.recipe import Constant, Recipe, in_order, matrix_and_side
from odegui.export.scripts.stepping import Stepping
from odegui.files.text import one_line
from odegui.model.functions import FUNCTIONS, GRAPH_FUNCTIONS
from odegui.model.symbolic.expr import Expr

_HOMES = {"pi": "numpy.pi"} | {name: FUNCTIONS[name].in_python for name in GRAPH_FUNCTIONS}
_RENAMED = {name: home.rpartition(".")[2] for name, home in _HOMES.items()}
_DIALECT = Dialect("**", " * ", "({then} if {test} else {otherwise})", "float({})", "{}[{}]".format, _RENAMED)
_WIDEST = 100

_HEAD = '''"""A model from odegui. It leaves these results, and plots them when it is run as a program.

t, y     the times, and the states, with a row for each time
te, ye   the times of the events, and the states just before them
ie       which event each one is, counted from 1
"""
'''
_WITHOUT_EVENTS = """
solution = solve_ivp(rates, (t_start, t_end), start, **options)
if not solution.success:
    raise RuntimeError(solution.message)
t, y = solution.t, solution.y.T
"""
_NO_EVENTS = "te, ye, ie = np.empty(0), np.empty((0, len(start))), np.empty(0, dtype=int)\n"
_WITH_BREAKS = """
t, y = [t_start], [np.array(start, dtype=float)]
while t[-1] + nudge < t_end:
    state = y[-1] + nudge * np.array(rates(t[-1] + nudge, y[-1]))  # A tiny step across the break.
    solution = solve_ivp(rates, (t[-1] + nudge, next_stop(t[-1] + nudge)), state, **options)
    if not solution.success:
        raise RuntimeError(solution.message)
    t.extend(solution.t[1:])
    y.extend(solution.y.T[1:])
t, y = np.array(t), np.array(y)
"""
_NEXT_STOP = f'''

def next_stop(t):
    """Just short of the next break, or else the end."""
    return min([time - {SLIVER:g} * nudge for time in breaks if time - nudge > t] + [t_end])'''
_BRIEFEST_SPAN = 1e-3
"""SciPy locates an event to 1e-15 in any unit of time, which in a shorter run comes close to the nudge."""
_SCALED = '''
time_scale = 2.0**{power}


def solve_scaled(rates, span, state, events, max_step, **options):
    """solve_ivp, in a unit of time that suits this brief run. It would otherwise locate the events too roughly."""

    def scaled(function):
        def in_scaled_time(time, state):
            return time_scale * np.array(function(time * time_scale, state))

        vars(in_scaled_time).update(vars(function))
        return in_scaled_time

    options.update(events=[scaled(event) for event in events], max_step=max_step / time_scale)
    solution = solve_ivp(scaled(rates), np.divide(span, time_scale), state, **options)
    solution.t = solution.t * time_scale
    return solution

'''
_LEAPING = '''

def leaping(t, state):
    """The events that change sign here by a jump or at a pole. At a true zero, the change shrinks with the step."""
    slope = np.array(rates(t, state))

    def change(step):
        after, before = (event_values(t + way, state + way * slope) for way in (step, -step))
        return np.abs(np.subtract(after, before))

    return {event for event in needs_a_zero if change(nudge)[event] > change(pile_up)[event] / 2}
'''
_LOOP = '''
def event_function(event):
    """One event, in the form that solve_ivp takes. It halts the solver."""

    def value(t, state):
        return event_values(t, state)[event]

    value.terminal, value.direction = True, directions[event]
    return value


def crossing(t, state):
    """The events that cross zero at this moment. The solver tells of one only."""
    slope = np.array(rates(t, state))
    before = np.array(event_values(t - nudge, state - nudge * slope))
    after = np.array(event_values(t + nudge, state + nudge * slope))
    return set(np.flatnonzero((before * after < 0) & (after * directions >= 0)))
{leaping}

def simulate():
    """Solve up to an event, apply its reset, and start again from there."""
    t, y, te, ye, ie = [t_start], [np.array(start, dtype=float)], [], [], []
    events = [event_function(event) for event in range(len(directions))]
    fired = {at_start}  # The events that are due now.
    while True:
        is_over = t[-1] + nudge >= t_end
        for event in sorted(fired):{check}
            earlier = [time for time, which in zip(te, ie) if which == event + 1]
            if len(earlier) + 1 == stop_after[event] or (earlier and t[-1] - earlier[-1] < pile_up):
                is_over = True
            te.append(t[-1])
            ye.append(y[-1])
            ie.append(event + 1)
            y.append(np.array(reset(event, t[-1], y[-1]), dtype=float))
            t.append(t[-1])
        if is_over:
            return np.array(t), np.array(y), np.array(te), np.reshape(ye, (-1, len(start))), np.array(ie, dtype=int)

        # A tiny step off the event keeps the solver from finding it again.
        state = y[-1] + nudge * np.array(rates(t[-1] + nudge, y[-1]))
        solution = {solve}(rates, (t[-1] + nudge, {stop}), state, events=events, **options)
        t.extend(solution.t[1:])
        y.extend(solution.y.T[1:])
        fired = {{event for event, times in enumerate(solution.t_events) if len(times)}} | crossing(t[-1], y[-1]){sift}
        if not solution.success:  # The equations may end right at an event, as when a tank runs dry.
            fired = set(np.flatnonzero(np.abs(event_values(t[-1], y[-1])) < 1e-6 * np.abs(event_values(t[0], y[0]))))
            if not fired or len(solution.t) < 2:
                raise RuntimeError(solution.message)


t, y, te, ye, ie = simulate()
'''
_CHECK = """
            if not allowed(event, t[-1], y[-1]):
                continue"""
_PLOT = """
if __name__ == "__main__":
    import matplotlib.pyplot as plt

    plt.rcParams["text.parse_math"] = False
    values = [quantities(time, state) for time, state in zip(t, y)]
    figure, axes = plt.subplots(len(graphs), sharex=True, squeeze=False)
    for axis, names in zip(axes[:, 0], graphs):
        for name in names:
            axis.plot(t, [each[name] for each in values], label=name)
        for time in te[:100]:
            axis.axvline(time, color="0.85", zorder=0)
        axis.legend()
    axes[-1, 0].set_xlabel({time!r})
    figure.suptitle(title)
    plt.show()
"""


def _listed(head: str, items: Sequence[str], indent: str = "", brackets: str = "[]") -> list[str]:
    line = f"{indent}{head}{brackets[0]}{', '.join(items)}{brackets[1]}"
    if len(line) <= _WIDEST:
        return [line]
    return [f"{indent}{head}{brackets[0]}", *(f"{indent}    {item}," for item in items), indent + brackets[1]]


def _working(recipe: Recipe, roots: Sequence[Expr], indent: str = "    ") -> tuple[list[str], list[str]]:
    """The lines that work out what the roots need, and the roots' own texts."""
    spelling, lines = recipe.spell(roots, _DIALECT, recipe.names.__getitem__), []
    for node, texts in spelling.defined.items():
        if node in recipe.matrices:
            (matrix, side), (rows, right) = recipe.matrices[node], matrix_and_side(node, texts)
            lines += [f"{matrix} = [", *(f"    [{', '.join(row)}]," for row in rows), "]"]
            lines += _listed(f"{side} = ", right)
            lines.append(f"{recipe.names[node]} = np.linalg.solve({matrix}, {side})")
        else:
            lines.append(f"{recipe.names[node]} = {texts[0]}")
    return [indent + line for line in lines], spelling.results


def _function(recipe: Recipe, head: str, purpose: str, body: list[str]) -> list[str]:
    unpacking = _listed("", [recipe.names[each] for each in recipe.states], "    ")
    if len(unpacking) == 1 and len(recipe.states) > 1:
        unpacking = ["    " + unpacking[0].strip(" []")]
    unpacking[-1] += " = state"
    return ["", "", f"def {head}:", f'    """{purpose}"""', *unpacking, *body]


def _returning(recipe: Recipe, roots: Sequence[Expr], indent: str = "    ") -> list[str]:
    lines, results = _working(recipe, roots, indent)
    return [*lines, *_listed("return ", results, indent)]


def _constants(recipe: Recipe, heading: str, constants: list[Constant]) -> list[str]:
    lines = [f"{each.name} = {recipe.spell_out(each, _DIALECT)}  # {each.note}" for each in constants]
    return ["", f"# {heading}", *lines] if lines else []


def _imports(recipe: Recipe) -> list[str]:
    nodes = list(in_order([*recipe.formulas, *(each.value for each in (*recipe.parameters, *recipe.starts))]))
    used = {parts_of(node)[0] for node in nodes}
    if any(node.op == "number" and "pi" in number_text(node.key) for node in nodes):
        used.add("pi")
    modules: dict[str, list[str]] = {}
    for home in sorted(["scipy.integrate.solve_ivp", *(_HOMES[name] for name in used & _HOMES.keys())]):
        module, _, name = home.rpartition(".")
        modules.setdefault(module, []).append(name)
    return ["import numpy as np", *(f"from {module} import {', '.join(names)}" for module, names in modules.items())]


def _breaks(stepping: Stepping) -> list[str]:
    remark = (
        "# The solver starts afresh at these times, or it would step over something brief. Other values may move them."
    )
    return [remark, *_listed("breaks = ", list(map(repr, stepping.breaks))), _NEXT_STOP] if stepping.breaks else []


def _events(recipe: Recipe, stepping: Stepping) -> list[str]:
    events, conditions, resets = recipe.events, [], []
    for index, event in enumerate(events):
        branch = f"    if event == {index}:  # {event.title}"
        if event.only_if:
            lines, [test] = _working(recipe, [event.only_if], " " * 8)
            conditions += [branch, *lines, f"        return {test} != 0"]
        if event.reset:
            resets += [branch, *_returning(recipe, event.reset, " " * 8)]
    at_start = ", ".join(str(index) for index, each in enumerate(events) if each.at_start)
    span = recipe.t_end - recipe.model.t_start
    needs_a_zero = [index for index, each in enumerate(events) if each.needs_a_zero]
    values = _returning(recipe, [each.function for each in events])
    test_lines = [*conditions, "    return True"]
    allowed = _function(recipe, "allowed(event, t, state)", "Whether a crossing counts.", test_lines)
    return [
        *_function(recipe, "event_values(t, state)", "Each event happens where its value crosses zero.", values),
        *(allowed if conditions else []),
        *_function(recipe, "reset(event, t, state)", "The state just after an event.", [*resets, "    return state"]),
        "\n",
        *_listed("event_names = ", [repr(each.title) for each in events]),
        f"directions = {[each.direction for each in events]}  # 1 is rising, -1 falling, and 0 either way.",
        f"stop_after = [{', '.join(each.stop_after for each in events)}]  # The run ends at this count. 0 is never.",
        *([f"needs_a_zero = {needs_a_zero}  # A jump or a pole does not fire these."] if needs_a_zero else []),
        f"pile_up = {PILE_UP:g} * (t_end - t_start)  # An event that repeats faster than this ends the run.",
        "",
        *([_SCALED.format(power=math.frexp(span)[1]).removesuffix("\n")] if span < _BRIEFEST_SPAN else []),
        _LOOP.format(
            solve="solve_scaled" if span < _BRIEFEST_SPAN else "solve_ivp",
            at_start=f"{{{at_start}}}" if at_start else "set()",
            check=_CHECK if conditions else "",
            stop="next_stop(t[-1] + nudge)" if stepping.breaks else "t_end",
            leaping=_LEAPING if needs_a_zero else "",
            sift="\n        fired -= leaping(t[-1], y[-1])" if needs_a_zero else "",
        ),
    ]


def script(recipe: Recipe, stepping: Stepping, remarks: Sequence[str]) -> str:
    model, plain = recipe.model, (_WITH_BREAKS if stepping.breaks else _WITHOUT_EVENTS) + _NO_EVENTS
    plotted = {name: value for graph in recipe.graphs for name, value in graph.items()}
    working, results = _working(recipe, list(plotted.values()))
    entries = [f"{name!r}: {text}" for name, text in zip(plotted, results, strict=True)]
    tolerances = f'"rtol": {max(stepping.rtol, 1e-13):g}, "atol": {stepping.atol:g}, "max_step": {stepping.max_step:g}'
    lines = [
        _HEAD,
        *_imports(recipe),
        "",
        f"title = {one_line(model.title)!r}",
        *_constants(recipe, "Parameters", recipe.parameters),
        *_constants(recipe, "The start", recipe.starts),
        *_listed("start = ", [recipe.names[each] for each in recipe.start]),
        f"t_start, t_end = {model.t_start!r}, {recipe.t_end!r}",
        "",
        *(f"# {each}" for each in remarks),
        f'options = {{"method": "{stepping.method}", {tolerances}}}',
        *([f"nudge = {NUDGE:g} * (t_end - t_start)"] if recipe.events or stepping.breaks else []),
        *_breaks(stepping),
        *_function(recipe, "rates(t, state)", "The equations of motion.", _returning(recipe, recipe.rates)),
        *(_events(recipe, stepping) if recipe.events else ["", plain]),
        *_function(recipe, "quantities(t, state)", "What is plotted.", working)[1:],
        *_listed("return ", entries, "    ", "{}"),
        "\n",
        *_listed("graphs = ", [repr(list(graph)) for graph in recipe.graphs]),
        _PLOT.format(time=recipe.time_caption),
    ]
    return "\n".join(lines)
