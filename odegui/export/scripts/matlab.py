"""A script for MATLAB and Octave. Its functions are anonymous, since the two want named ones in different places."""

from collections.abc import Callable, Sequence
from functools import partial
from textwrap import indent

from odegui.export.scripts.formulas import Dialect
from odegui.export.scripts.limits import NUDGE, PILE_UP, SLIVER
from odegui.export.scripts.recipe import Constant, Recipe, matrix_and_side
from odegui.export.scripts.stepping import Stepping
from odegui.files.text import one_line
from odegui.model.symbolic.expr import TIME, Expr

_DIALECT = Dialect("^", "*", "choose({test}, {then}, {otherwise})", "({})", lambda name, at: f"pick({name}, {at + 1})")
_WIDEST = 100

_HEAD = """\
% A model from odegui, for MATLAB or Octave. It leaves these results, and plots them.
%   t, y     the times, and the states, with a row for each time
%   te, ye   the times of the events, and the states just before them
%   ie       which event each one is"""
_WITHOUT_EVENTS = """
%% Solve
[t, y] = {solver}(rates, [t_start, t_end], start, {first_options});
te = zeros(0, 1); ye = zeros(0, numel(start)); ie = zeros(0, 1);"""
_WITH_BREAKS = """
%% Solve from break to break
t = t_start; y = start.';
while t(end) + nudge < t_end
    t_now = t(end) + nudge;
    state = y(end, :).' + nudge*rates(t_now, y(end, :).');  % A tiny step across the break.
    t_stop = next_stop(t_now);
    [ts, ys] = {solver}(rates, [t_now, t_stop], state, odeset({options}, 'InitialStep', {first_step}));
    if ts(end) < t_stop - nudge
        error('The solver gave up at t = %g.', ts(end));
    end
    t = [t; ts(2:end)]; y = [y; ys(2:end, :)];
end
te = zeros(0, 1); ye = zeros(0, numel(start)); ie = zeros(0, 1);"""
_LOOP = """
%% Solve up to an event, apply its reset, and start again from there
warning('off', 'integrate_adaptive:unexpected_termination');  % Octave warns at each event.
outputs = @(varargin) varargin{{:}};  % Unlike deal, it can be asked for the first alone, as MATLAB does.{for_octave}
watched = @(t, state) outputs(event_values(t, state), directions*0 + 1, directions);
t = t_start; y = start.';
te = zeros(0, 1); ye = zeros(0, numel(start)); ie = zeros(0, 1);
fired = {at_start};  % The events that are due now.
while true
    t_now = t(end);
    state = y(end, :).';
    is_over = t_now + nudge >= t_end;
    for event = fired(:).'{check}
        is_over = is_over || sum(ie == event) + 1 == stop_after(event) || any(t_now - te(ie == event) < pile_up);
        te(end + 1, 1) = t_now; ye(end + 1, :) = state.'; ie(end + 1, 1) = event;
        state = resets{{event}}(t_now, state);
        t(end + 1, 1) = t_now; y(end + 1, :) = state.';
    end
    if is_over
        break
    end

    % A tiny step off the event keeps the solver from finding it again.
    t_now = t_now + nudge;
    state = state + nudge*rates(t_now, state);
    t_stop = {stop};
    stretch = odeset({options}, 'Events', watched, 'InitialStep', {first_step});
    [ts, ys, t_hit, ~, which] = {solver}(rates, [t_now, t_stop], state, stretch);
    if ~isempty(t_hit)
        % Octave only interpolates an event's time. Newton's method makes it exact, and halving finds a jump.
        [t_hit, event] = min(t_hit);
        which = which(event);
        row = max([1; find(ts < t_hit)]);
        ts = ts(1:row); ys = ys(1:row, :);
        t_now = ts(end);
        side = sign(pick(event_values(t_now, ys(end, :).'), which));
        low = t_now; high = min(t_now + options.MaxStep, t_stop);
        guess = max(t_hit, t_now + nudge);
        for iteration = 1:60
            t_hit = guess;
            state = ys(end, :).';
            stretch = odeset({options}, 'InitialStep', (t_hit - t_now)/4);
            [~, values] = {solver}(rates, [t_now, t_hit], state, stretch);
            state = values(end, :).';
            slope = rates(t_hit, state);
            value = pick(event_values(t_hit, state), which);
            after = pick(event_values(t_hit + pile_up, state + pile_up*slope), which);
            guess = t_hit - value*pile_up/(after - value);
            if value*side > 0
                low = t_hit;
            else
                high = t_hit;
            end
            if value == 0 || abs(guess - t_hit) < nudge/10 || high - low < nudge/10
                break
            elseif iteration > 8 || ~(low < guess && guess < high)
                guess = (low + high)/2;
            end
        end
        ts(end + 1, 1) = t_hit; ys(end + 1, :) = state.';
    elseif ts(end) < t_stop - nudge
        error('The solver gave up at t = %g.', ts(end));
    end
    t = [t; ts(2:end)]; y = [y; ys(2:end, :)];

    % Other events may cross zero at the same moment.
    state = y(end, :).';
    slope = rates(t(end), state);
    before = event_values(t(end) - nudge, state - nudge*slope);
    after = event_values(t(end) + nudge, state + nudge*slope);
    fired = unique([which(:); find(before.*after < 0 & after.*directions >= 0)]);{sift}
end"""
_SIFT = """

    % A jump or a pole is no zero. At a true zero, the change of the value shrinks with the step.
    change = event_values(t(end) + pile_up, state + pile_up*slope);
    change = change - event_values(t(end) - pile_up, state - pile_up*slope);
    fired = setdiff(fired, find(needs_a_zero & abs(after - before) > abs(change)/2));"""
_FOR_OCTAVE = """
if exist('OCTAVE_VERSION', 'builtin')
    outputs = @deal;  % Octave's ode15s asks for all three, and takes them only from a true function.
end"""
_CHECK = """
        if ~allowed{event}(t_now, state)
            continue
        end"""


def _quoted(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def _column(head: str, items: Sequence[str], brackets: str = "[]") -> str:
    line = f"{head}{brackets[0]}{'; '.join(items)}{brackets[1]};"
    rows = "\n".join(f"    {item}" for item in items)
    return line if len(line) <= _WIDEST else f"{head}{brackets[0]} ...\n{rows}{brackets[1]};"


def _arguments(recipe: Recipe, node: Expr, refer: Callable[[Expr], str]) -> str:
    """A part that changes is a function of just what it depends on."""
    if node.op == "variable" or not node.varying:
        return ""
    return f"({', '.join(refer(each) for each in (TIME, *recipe.states) if each.key in node.varying)})"


def _by_name(recipe: Recipe, node: Expr) -> str:
    return recipe.names[node] + _arguments(recipe, node, recipe.names.__getitem__)


def _by_place(recipe: Recipe, node: Expr) -> str:
    """The same, inside a function of t and the whole state."""
    if node in recipe.states:
        return f"state({recipe.states.index(node) + 1})"
    return recipe.names[node] + _arguments(recipe, node, partial(_by_place, recipe))


def _formulas(recipe: Recipe) -> list[str]:
    lines = []
    for node, texts in recipe.spell(recipe.formulas, _DIALECT, partial(_by_name, recipe)).defined.items():
        given = _arguments(recipe, node, recipe.names.__getitem__)
        head = f"@{given} " if given else ""
        if node in recipe.matrices:
            (matrix, side), (rows, right) = recipe.matrices[node], matrix_and_side(node, texts)
            lines.append(_column(f"{matrix} = {head}", [", ".join(row) for row in rows]))
            lines.append(_column(f"{side} = {head}", right))
            texts = [f"{matrix}{given} \\ {side}{given}"]
        lines.append(f"{recipe.names[node]} = {head}{texts[0]};")
    return lines


def _of_state(recipe: Recipe, roots: Sequence[Expr], head: str) -> str:
    return _column(f"{head}@(t, state) ", recipe.spell(roots, _DIALECT, partial(_by_place, recipe)).results)


def _constants(recipe: Recipe, heading: str, constants: list[Constant]) -> list[str]:
    lines = [f"{each.name} = {recipe.spell_out(each, _DIALECT)};  % {each.note}" for each in constants]
    return ["", f"%% {heading}", *lines] if lines else []


def _has_conditions(recipe: Recipe) -> bool:
    return any(event.only_if for event in recipe.events)


def _has_leaps(recipe: Recipe) -> bool:
    return any(event.needs_a_zero for event in recipe.events)


def _breaks(stepping: Stepping) -> list[str]:
    lines = [
        "% The solver starts afresh at these times, or it would step over something brief. Other values may move them.",
        _column("breaks = ", list(map(repr, stepping.breaks))),
        f"next_stop = @(t) min([breaks(breaks - nudge > t) - {SLIVER:g}*nudge; t_end]);",
    ]
    return lines if stepping.breaks else []


def _events(recipe: Recipe) -> list[str]:
    events = recipe.events
    lines = [
        "",
        "%% Events happen where their values cross zero",
        _column("event_names = ", [_quoted(each.title) for each in events], "{}"),
        _of_state(recipe, [each.function for each in events], "event_values = "),
        _column("directions = ", [str(it.direction) for it in events])
        + "  % 1 is rising, -1 falling, and 0 either way.",
        _column("stop_after = ", [it.stop_after for it in events]) + "  % The run ends at this count. 0 is never.",
        "allowed = {}; resets = {};" if _has_conditions(recipe) else "resets = {};",
    ]
    for place, event in enumerate(events, start=1):
        condition, reset = f"allowed{{{place}}} = ", f"resets{{{place}}} = "
        if event.only_if:
            lines.append(_of_state(recipe, [event.only_if], condition))
        elif _has_conditions(recipe):
            lines.append(f"{condition}@(t, state) true;")
        lines.append(_of_state(recipe, event.reset, reset) if event.reset else f"{reset}@(t, state) state;")
    if _has_leaps(recipe):
        flags = [str(int(each.needs_a_zero)) for each in events]
        lines.append(_column("needs_a_zero = ", flags) + "  % A jump or a pole does not fire these.")
    lines.append(f"pile_up = {PILE_UP:g}*(t_end - t_start);  % An event that repeats faster than this ends the run.")
    return lines


def _plot(recipe: Recipe) -> list[str]:
    lines = ["figure;"]
    for place, graph in enumerate(recipe.graphs, start=1):
        lines += [
            _of_state(recipe, list(graph.values()), "quantities = "),
            "values = arrayfun(@(row) quantities(t(row), y(row, :)), 1:numel(t), 'UniformOutput', false);",
            f"subplot({len(recipe.graphs)}, 1, {place});",
            "plot(t, [values{:}].');",
            f"set(legend({{{', '.join(map(_quoted, graph))}}}), 'Interpreter', 'none');",
            *([f"title({_quoted(one_line(recipe.model.title))}, 'Interpreter', 'none');"] if place == 1 else []),
        ]
    lines.append(f"xlabel({_quoted(recipe.time_caption)}, 'Interpreter', 'none');")
    can_draw = "if ~exist('OCTAVE_VERSION', 'builtin') || ~isempty(available_graphics_toolkits())"
    heading = "%% Plot, unless this is an Octave that cannot draw"
    return ["", heading, can_draw, indent("\n".join(lines), "    "), "end\n"]


def script(recipe: Recipe, stepping: Stepping, remarks: Sequence[str]) -> str:
    solver, rtol = "ode15s" if stepping.is_stiff else "ode45", max(stepping.rtol, 1e-12)

    def options(t: str, state: str) -> str:
        """Octave's stiff solver has to be told the rates that it starts with."""
        return f"odeset(options, 'InitialSlope', rates({t}, {state}))" if stepping.is_stiff else "options"

    at_start = [place for place, each in enumerate(recipe.events, start=1) if each.at_start]
    # Left to choose its first step, Octave's ode45 could step past the end.
    first_step = "[]" if stepping.is_stiff else f"min({PILE_UP / NUDGE:g}*nudge, t_stop - t_now)"
    solving = {"solver": solver, "options": options("t_now", "state"), "first_step": first_step}
    loop = _LOOP.format(
        at_start=at_start,
        for_octave=_FOR_OCTAVE if stepping.is_stiff else "",
        check=_CHECK if _has_conditions(recipe) else "",
        stop="next_stop(t_now)" if stepping.breaks else "t_end",
        sift=_SIFT if _has_leaps(recipe) else "",
        **solving,
    )
    template = _WITH_BREAKS if stepping.breaks else _WITHOUT_EVENTS
    plain = template.format(first_options=options("t_start", "start"), **solving)
    tolerances = f"'RelTol', {rtol:g}, 'AbsTol', {stepping.atol:g}, 'MaxStep', {stepping.max_step:g}"
    body = [
        *_constants(recipe, "Parameters", recipe.parameters),
        *_constants(recipe, "The start", recipe.starts),
        _column("start = ", [recipe.names[each] for each in recipe.start]),
        f"t_start = {recipe.model.t_start!r}; t_end = {recipe.t_end!r};",
        *(f"% {each}" for each in remarks),
        f"options = odeset({tolerances}, 'Refine', 1);",
        *([f"nudge = {NUDGE:g}*(t_end - t_start);"] if recipe.events or stepping.breaks else []),
        *_breaks(stepping),
        "",
        "%% The equations of motion",
        *_formulas(recipe),
        _of_state(recipe, recipe.rates, "rates = "),
        *([*_events(recipe), loop] if recipe.events else [plain]),
        *_plot(recipe),
    ]
    text = "\n".join(body)
    helpers = ["pick = @(values, index) values(index);"] if "pick(" in text or "choose(" in text else []
    helpers += ["choose = @(test, yes, no) pick([no, yes], 1 + (test ~= 0));"] if "choose(" in text else []
    return "\n".join([_HEAD, *([""] if helpers else []), *helpers, text])
