"""What the options of all tools have in common. The view state keeps them as plain data, since none changes the run."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from odegui.model.format.schema import ViewName
from odegui.model.format.source import unknown_key
from odegui.model.model import Model
from odegui.options.declaring import Options
from odegui.options.kinds import Words
from odegui.options.names import quantity_named
from odegui.problem import Problem
from odegui.viewing.view_state import ViewState

QUANTITY = Words(quantity_named)


@dataclass(frozen=True)
class ToolOptions(Options):
    view_name: ClassVar[ViewName]
    table_name: ClassVar[str] = ""
    """The table of a preset that holds those with a `key`."""

    model: Model
    page: str | int = ""
    """A tool with several pages declares it."""

    @classmethod
    def standard(cls, model: Model) -> Self:
        """As the model has them until something is chosen."""
        return cls(model)

    @classmethod
    def of(cls, model: Model, view: ViewState) -> Self:
        """What does not fit the model, as after an edit, is passed over until it does."""
        known = view.read_options.get(cls)
        if not (isinstance(known, cls) and known.model is model):
            choices, _ = cls.sifted(model, view.choices.get(cls.view_name, {}))
            options = cls._of_table(model, view.tables.get(cls.table_name, {}))
            known = view.read_options[cls] = replace(options, **choices)
        return known

    @classmethod
    def _of_table(cls, model: Model, table: Mapping[str, object]) -> Self:
        try:
            return cls.standard(model).with_table(model, table)
        except Problem:  # Only a sweep's axes name anything of the model, and they are not declared.
            keys = {each.key for each in cls.declared().values()}
            return cls.standard(model).with_table(model, {key: table[key] for key in table if key in keys})

    @classmethod
    def sifted(cls, model: Model, choices: Mapping[str, object]) -> tuple[dict[str, Any], list[str]]:
        """What fits, by the names of the fields, and a sentence on each choice that does not."""
        names = {each.choice: name for name, each in cls.declared().items() if each.choice}
        fitting, misfits = {}, []
        for key, given in choices.items():
            if key not in names:
                misfits.append(f"{cls.view_name}: {unknown_key(key, names, is_in_a_table=False)}")
                continue
            option = cls.declared()[names[key]]
            try:
                fitting[names[key]] = option.read(given, model, f"{cls.view_name}.{key}")
            except Problem as problem:
                misfits.append(problem.message)
                if rest := option.kind.salvage(given, model):
                    fitting[names[key]] = rest
        return fitting, misfits

    @classmethod
    def choose(
        cls, model: Model, view: ViewState, changes: Mapping[str, object], called: Callable[[str], str] = str
    ) -> ViewState:
        """Raises Problem for a value that cannot be chosen."""
        options = cls.of(model, view).changed(model, changes, called)
        for name in changes:
            if key := cls.declared()[name].choice:
                view = view.with_choice(cls.view_name, key, getattr(options, name))
            else:
                view = options.tabled_in(view)
        return view

    def tabled_in(self, view: ViewState) -> ViewState:
        tables = {**view.tables, self.table_name: self.as_table(self.standard(self.model))}
        return replace(view, tables={name: table for name, table in tables.items() if table})
