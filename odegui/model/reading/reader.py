"""Read the text of a model file into a checked model."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from pathlib import PurePath
from types import MappingProxyType

import msgspec

from odegui.model.format import schema
from odegui.model.format.source import Source, misplaced_advice
from odegui.model.functions import RESERVED_FUNCTIONS
from odegui.model.language.foreign import in_our_notation, is_called, may_be_a_unit, only_begins_lines
from odegui.model.language.phrases import functions_in, is_plain, parse_expression, parse_statement, parse_statements
from odegui.model.language.steps import Steps
from odegui.model.language.syntax import Name, Node, Phrase, Statement, family_of
from odegui.model.language.tokens import plain_name
from odegui.model.language.tokens import statements as token_lines
from odegui.model.model import Model, TipPath
from odegui.model.quantities import Quantity, read_number
from odegui.model.reading.default_scenes import default_scenes
from odegui.model.reading.doubts import doubts_in, numbers_in_doubt
from odegui.model.reading.event_rules import check_targets, event_texts, read_assignments, read_event
from odegui.model.reading.kind_rules import check_kind
from odegui.model.reading.notation import Notation
from odegui.model.reading.quantity_rules import read_quantities, typed_in_degrees
from odegui.model.reading.scene_rules import read_bars, read_scene
from odegui.model.reading.torque_law import TorqueLaw, torque_law
from odegui.model.symbolic.blocks import WithBlocks, divides_by_s, has_a_free_s, with_blocks
from odegui.model.symbolic.components import example_of, written_out
from odegui.model.symbolic.declarations import (
    Declarations,
    check_free,
    declare,
    in_order,
    refuse_too_many_states,
    twice,
)
from odegui.model.symbolic.equations import Analysed, Lagrangian, analyse
from odegui.model.symbolic.expansion import Expander
from odegui.model.symbolic.expr import TIME, Expr, Kind
from odegui.model.symbolic.lacking import UnknownName
from odegui.model.symbolic.matrices import Shape
from odegui.model.symbolic.ratio_reading import NoBlock, S
from odegui.model.symbolic.scope import Scope
from odegui.problem import Key, Place, Problem, joined, tr, with_suggestion

_USUAL_SPAN, _USUAL_STEPS = 10, 50
_SETTING_KEYS = {*schema.ModelFile.__struct_fields__, *schema.SolverTable.__struct_fields__}
_KEYS_THAT_ARE_ALSO_WORDS = {
    "phase",
    "path",
    "view",
    "linear",
    "lesson",
    "sweep",
    "current",
    "views",
    "bars",
    "data",
    "seed",
}


def read_model(text: str, file: str | None = None, language: str = "", table: str = "") -> Model:
    return _read(Source(text, file, language, table), {})


def with_data(model: Model, data: schema.DataTable, table: str) -> Model:
    """The model with these measurements in place of its own."""
    original = replace(_read(model.source.with_data(data, table), {}), warnings=model.warnings)
    return resized(original, model.sizes)


def with_entries(model: Model, entries: Mapping[Key, str]) -> Model:
    """The model as it would be with these in its file."""
    return resized(_read(model.source.with_entries(entries), {}), model.sizes)


def resized(model: Model, sizes: Mapping[str, float]) -> Model:
    """The model as it is with these values of its `sizes`. The same values give the same object again."""
    original = model.original or model
    changed = {name: value for name, value in {**model.sizes, **sizes}.items() if value != original.parameters[name]}
    return _rebuilt(original, tuple(sorted(changed.items()))) if changed else original


@lru_cache(maxsize=8)
def _rebuilt(original: Model, sizes: tuple[tuple[str, float], ...]) -> Model:
    return replace(_read(original.source, dict(sizes)), original=original, warnings=original.warnings)


def _read(source: Source, sizes: Mapping[str, float]) -> Model:
    """An undefined s is Laplace's variable, unless the equations can be solved for it, as for a tension."""
    reader = _Reader(source, sizes, has_blocks=False)
    try:
        return _model_of(reader, source)
    except Problem as problem:
        if not reader.has_a_free_s:
            raise
        as_a_name = problem
    try:
        return _model_of(_Reader(source, sizes, has_blocks=True), source)
    except NoBlock as as_a_block:
        if reader.divides_by_s and not may_be_a_unit(S.name, source.text_at(("equations",))):
            raise
        if not reader.divides_by_s:
            as_a_name.message = joined(as_a_name.message, tr("If s is Laplace's variable:"), as_a_block.message)
        raise as_a_name from None


def _model_of(reader: "_Reader", source: Source) -> Model:
    try:
        return reader.model()
    except Problem as problem:
        key, own_names = problem.place.key, [*source.data.get("parameters", ()), *source.data.get("inputs", ())]
        if isinstance(problem, UnknownName):
            problem = reader.as_typed(problem)
            problem.message = _on_unknown_name(problem, source.text_at(key))
        if reader.steps:
            problem.message = reader.steps.in_message(problem.message)
        raise in_our_notation(problem, source.text_at(key), source.place(*key), own_names) from None


def _on_unknown_name(problem: UnknownName, text: str) -> str:
    """The text around the name may show that a plain value is not what it lacks."""
    name = problem.name
    if may_be_a_unit(name, text):
        advice = tr("If {name} is a unit, leave it out: equations take plain numbers.", name=name)
        return joined(problem.message, advice)
    if name in re.findall(r"(\w+)\(t\)", text):
        return joined(problem.fact, tr("Define it, as in {name}(t) = sin(t).", name=name))
    if is_called(name, text):
        advice = tr("If it is a function, define it, as in {name}(s) = s^2.", name=name)
        return with_suggestion(joined(problem.message, advice), name, RESERVED_FUNCTIONS)
    return problem.message


class _Reader:
    def __init__(self, source: Source, sizes: Mapping[str, float], has_blocks: bool) -> None:
        self._source, self._sizes, self._has_blocks = source, sizes, has_blocks
        self.has_a_free_s = self.divides_by_s = False
        self._refuse_misplaced_keys()
        self._file = source.read(schema.ModelFile)
        self._taken: set[str] = set()
        self._in_degrees: set[str] = set()
        self.steps: Steps | None = None
        self._assumed: Mapping[str, Shape] = {}
        """The sizes that names with no value of their own must have."""
        self._styles: dict[str, tuple[schema.QuantityTable, Place]] = {}

    def _refuse_misplaced_keys(self) -> None:
        for table in ("parameters", "inputs", "forces", "quantities"):
            entries = self._source.data.get(table)
            if not isinstance(entries, dict):
                continue
            for key in entries:
                if key in _SETTING_KEYS - _KEYS_THAT_ARE_ALSO_WORDS:
                    message = tr("{key} is a key of the file, and cannot be a name in [{table}].", key=key, table=table)
                    solver = key in schema.SolverTable.__struct_fields__
                    advice = tr("Move it to [solver].") if solver else misplaced_advice()
                    raise Problem(f"{message} {advice}", self._source.place(table, key))

    def model(self) -> Model:
        source, file = self._source, self._file
        parameters = self._parameters()
        input_keys = {self._new_name(key, "inputs", key): key for key in file.inputs}
        from_path = self._path_names()
        refuse_too_many_states(file.equations, source.place("equations"))
        notation, statements = self._read_equations(parameters)
        self._notation = notation
        if law := torque_law(statements, from_path[:2], file.path.joints if file.path else ()):
            self._taken -= set(from_path[:2])
            statements, from_path[:2] = law.statements, [self._new_name(name, "path") for name in law.inputs]
        inputs = {name: self._phrase(file.inputs[key], "inputs", key) for name, key in input_keys.items()}
        blocks = self._blocks([*statements, *self._path_starts()], parameters)
        found = declare(blocks.statements, self._taken)
        found.blocks = blocks.owners
        found.parameters, found.inputs = {**found.parameters, **parameters}, inputs
        found.is_map = self.steps is not None
        found.measured = [name for name in map(plain_name, file.data.match if file.data else ()) if name in inputs]
        if "t_end" in found.parameters:
            where = next(each.place for each in statements if each.left == Name("t_end"))
            raise Problem(joined(tr("t_end is a key of the file, not a parameter."), misplaced_advice()), where)
        self._refuse_own_dt(found)
        states = tuple(state.spelling for state in found.starts)
        events = event_texts(source, file.events, notation)
        resets = [read_assignments(each) for each in events]
        # A rate may be a state that only lacks its start, which the analysis tells better.
        rates = [target.spelling for each in resets for target, _ in each if target.name in states]
        if states:
            for assignments in resets:
                check_targets(assignments, [*states, *rates])
        lagrangian = self._lagrangian()
        reset_names = {target.name for assignments in resets for target, _ in assignments}
        analysis = analyse(found, [*inputs, *from_path], lagrangian, reset_names, source.place("equations"))
        for word in analysis.solved_for:
            if only_begins_lines(word, file.equations):  # It would be solved for, and the line's meaning lost.
                raise UnknownName(word, (), source.place("equations"))
        for assignments in resets:
            check_targets(assignments, states)
        scope = analysis.scope
        outputs = [*states, *found.definitions, *analysis.solved_for, *inputs, *from_path]
        quantities = self._quantities(found, outputs, typed_in_degrees(statements) | self._in_degrees)
        definitions, sizes = {id(each): each for each in found.written.values()}, notation.expander.sizes
        histories = {id(each.written or each): each.written or each for each in found.histories.values()}
        typed = {name: file.inputs[key] for name, key in input_keys.items() if name not in found.measured}
        formulas = [Statement(Name(name), self._as_written(text), inputs[name].place) for name, text in typed.items()]
        model = Model(
            title=file.title or PurePath(source.file or tr("Model")).stem,
            states=states,
            parameters=MappingProxyType(found.parameters),
            t_start=found.t_start,
            t_end=found.t_start + (_USUAL_STEPS if found.is_map else _USUAL_SPAN)
            if file.t_end is None
            else read_number(file.t_end, source.place("t_end")),
            starts={state.spelling: scope.lower(phrase) for state, phrase in found.starts.items()},
            start_places={state.spelling: phrase.place for state, phrase in found.starts.items()},
            inputs=self._inputs(inputs, analysis),
            path=self._path(scope, found, law),
            quantities=quantities,
            events=tuple(read_event(each, scope, found.definitions) for each in events),
            scenes=(),
            bars=read_bars(source, file.bars, scope, notation),
            scope=scope,
            dynamics=analysis.dynamics,
            statements=(*notation.expander.functions.values(), *definitions.values(), *histories.values(), *formulas),
            lagrangian=None if file.lagrangian is None else self._as_written(file.lagrangian),
            file=file,
            source=source,
            shapes=notation.components.shapes,
            sizes={name: self._sizes.get(name, x) for name, x in found.parameters.items() if name in sizes},
        )
        tables = file.scenes or msgspec.convert(default_scenes(model), list[schema.SceneTable])
        scenes = tuple(read_scene(model, index, table, notation) for index, table in enumerate(tables))
        self._check_shown_names(model, outputs)
        check_kind(model)
        warnings = [*(each.warning for each in doubts_in(model)), *numbers_in_doubt(model)]
        return replace(model, scenes=scenes, warnings=tuple(dict.fromkeys(warnings)))

    def as_typed(self, problem: UnknownName) -> UnknownName:
        """Where a whole vector is lacking, and not only one of its components."""
        shapes = self._assumed
        known, lacking = {family_of(name) for name in problem.known}, [problem.name, *problem.others]
        name, *others = dict.fromkeys(family_of(it) if family_of(it) in shapes.keys() - known else it for it in lacking)
        return UnknownName(name, problem.known, problem.place, others, example_of(name, shapes.get(name)))

    def _refuse_own_dt(self, found: Declarations) -> None:
        match = re.search(r"\bd +\w+ */ *dt\b", self._file.equations)
        if match and {"d", "dt"} <= {*found.parameters, *found.definitions}:
            first = self._source.place("equations")
            message = tr("d and dt are your own names here, so “d x/dt” can be read two ways. Write d*x/dt or x'.")
            raise Problem(message, replace(first, line=(first.line or 1) + match.string.count("\n", 0, match.start())))

    def _phrase(self, text: schema.Text, *path: str | int) -> Phrase:
        return self._notation.expression(text, self._source.place(*path))

    def _as_written(self, text: schema.Text) -> Node:
        return parse_expression(str(text), Place(), self._notation.functions).node

    def _read_equations(self, parameters: Mapping[str, float]) -> tuple[Notation, list[Statement]]:
        """The statements, with their functions, families and vectors written out."""
        text, place = self._file.equations, self._source.place("equations")
        lines = list(token_lines(text, place))
        functions = functions_in([tokens for tokens, _ in lines], self._taken)
        written = [parse_statement(tuple(tokens), begins, functions) for tokens, begins in lines]
        self.steps = Steps.of(written, parameters, self._taken - parameters.keys())
        written = list(map(self.steps.statement, written)) if self.steps else written
        expander = Expander(written, functions, {**parameters, **self._sizes})
        taken = {name: name in parameters for name in self._taken}
        components, statements = written_out(expander.statements(is_plain(text, functions)), taken)
        self._assumed = components.assumed
        return Notation(functions, expander, components, self.steps), statements

    def _blocks(self, statements: list[Statement], parameters: Collection[str]) -> WithBlocks:
        self.has_a_free_s = not self.steps and has_a_free_s(statements, self._taken)
        self.divides_by_s = self.has_a_free_s and divides_by_s(statements)
        return with_blocks(statements, parameters, self._taken) if self._has_blocks else WithBlocks(statements)

    def _new_name(self, key: str, *path: str | int) -> str:
        name, place = plain_name(key), self._source.place(*path)
        check_free(name, place)
        if not name.isidentifier():
            raise Problem(tr("“{name}” cannot be a name: use letters and digits, a letter first.", name=key), place)
        if name in self._taken:
            raise twice(name, place)
        self._taken.add(name)
        return name

    def _parameters(self) -> dict[str, float]:
        values = {}
        for key, entry in self._file.parameters.items():
            name, place = self._new_name(key, "parameters", key), self._source.place("parameters", key)
            if isinstance(entry, dict):
                table = self._source.read(schema.ParameterTable, "parameters", key)
                self._styles[name], entry = (table, place), table.value
            elif isinstance(entry, bool) or not isinstance(entry, str | int | float):
                raise Problem(tr("The parameter {name} must be a number.", name=name), place)
            values[name] = read_number(entry, place)
            if str(entry).endswith("°"):
                self._in_degrees.add(name)
        return values

    def _lagrangian(self) -> Lagrangian | None:
        forces: dict[str, Phrase] = {}
        for key, text in self._file.forces.items():
            forces |= self._notation.force(plain_name(key), text, self._source.place("forces", key))
        if self._file.lagrangian is not None:
            return Lagrangian(self._phrase(self._file.lagrangian, "lagrangian"), forces)
        if forces:
            message = tr("A force needs a lagrangian. Without one, write it into its equation.")
            raise Problem(message, self._source.place("forces"))
        return None

    def _inputs(self, phrases: Mapping[str, Phrase], analysis: Analysed) -> dict[str, Expr]:
        inputs = {name: analysis.scope.inputs[name] for name in phrases}
        needs = {name: [each.name for each in u.varying if each.kind is Kind.MOVING] for name, u in inputs.items()}
        for name, used in needs.items():
            if others := sorted(set(used) - set(inputs)):
                message = tr(
                    "The input {u} must be a function of t, but uses {x}. Make it a definition.", u=name, x=others[0]
                )
                raise Problem(message, phrases[name].place)
        in_order(needs, {name: (name, phrase.place) for name, phrase in phrases.items()})
        return inputs

    def _path_names(self) -> list[str]:
        table = self._file.path
        names = [*table.torques, *TipPath.outputs(table.joints)] if table else []
        return [self._new_name(name, "path") for name in names]

    def _path_starts(self) -> list[Statement]:
        """The arm starts on its path."""
        joints = self._file.path.joints if self._file.path else ()
        place = self._source.place("path", "joints")
        starts = [f"{joint}{primes}(0) = {joint}_path{primes}" for primes in ("", "'") for joint in joints]
        return parse_statements("; ".join(starts), place)

    def _path(self, scope: Scope, found: Declarations, law: TorqueLaw | None) -> TipPath | None:
        table = self._file.path
        if table is None:
            return None
        x, y = scope.lower(self._phrase(table.x, "path", "x")), scope.lower(self._phrase(table.y, "path", "y"))
        if not x.varying | y.varying <= TIME.varying:
            raise Problem(tr("The path must be a function of t and parameters."), self._source.place("path", "x"))
        joints, links, torques = ((plain_name(a), plain_name(b)) for a, b in (table.joints, table.links, table.torques))
        if not set(links) <= set(found.parameters):
            raise Problem(tr("links must name two parameters."), self._source.place("path", "links"))
        path = TipPath((x, y), joints, links, torques, 1 if table.elbow == "positive" else -1)
        return replace(path, torques=law.inputs, acting=torques, is_fed_forward=law.is_fed_forward) if law else path

    def _quantities(self, found: Declarations, outputs: list[str], in_degrees: set[str]) -> dict[str, Quantity]:
        names = [*found.parameters, *outputs]
        for key in self._file.quantities:
            place = self._source.place("quantities", key)
            self._require_known([key], [*names, *map(family_of, names)], place)
            self._styles[plain_name(key)] = self._source.read(schema.QuantityTable, "quantities", key), place
        for state in (each for each in found.starts if each.name in found.blocks):
            label = tr("Inside the block of {name}", name=found.blocks[state.name])
            self._styles.setdefault(state.spelling, (schema.QuantityTable(label=label, hidden=True), Place()))
        counts = {name for name in self._notation.expander.sizes if found.parameters.get(name, 0.5).is_integer()}
        states, time_unit = {state.spelling for state in found.starts}, self._file.time_unit
        quantities = read_quantities(found.parameters, outputs, states, self._styles, counts, in_degrees, time_unit)
        for name, value in found.parameters.items():
            if name in self._styles:
                quantities[name].check(value, self._styles[name][1])
        return quantities

    def _check_shown_names(self, model: Model, outputs: list[str]) -> None:
        file, place, states = self._file, self._source.place, list(model.states)
        self._require_known(file.conserved, outputs, place("conserved"))
        self._require_known(file.phase or (), outputs, place("phase"))
        self._require_known(file.linear.curves, outputs, place("linear", "curves"))
        self._require_known(file.linear.point or (), outputs, place("linear", "point"))
        offered = [each.state for each in file.linear.offset_sliders]
        self._require_known(offered, states, place("linear", "offset_sliders"))
        for index, graph in enumerate(file.graphs):
            self._require_known(model.components(*map(plain_name, graph.show)), outputs, place("graphs", index, "show"))

    @staticmethod
    def _require_known(names: Iterable[str], known: list[str], place: Place) -> None:
        for name in names:
            if plain_name(name) not in known:
                raise Problem(with_suggestion(tr("The model has no quantity {name}.", name=name), name, known), place)
