"""Give a command its flags, and tell its result."""

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from odegui.cli.export import ExportCommand
from odegui.cli.render import RenderCommand
from odegui.files.text import printable
from odegui.files.writing import check_ending, refuse_overwriting
from odegui.loading import load, path_of
from odegui.options.declaring import Option
from odegui.problem import Problem
from odegui.tools.command import Command
from odegui.tools.cycle.command import CycleCommand
from odegui.tools.equilibria.command import EquilibriaCommand
from odegui.tools.fit.command import FitCommand
from odegui.tools.linear.command import LinearCommand
from odegui.tools.plant.command import PlantCommand
from odegui.tools.run.command import RunCommand
from odegui.tools.sweep.command import SweepCommand

FAILED = 1
COMMANDS: dict[str, type[Command[Any, Any]]] = {
    "run": RunCommand,
    "linearize": LinearCommand,
    "lti": PlantCommand,
    "sweep": SweepCommand,
    "equilibria": EquilibriaCommand,
    "cycle": CycleCommand,
    "fit": FitCommand,
    "export": ExportCommand,
    "render": RenderCommand,
}


def add_flags(parser: ArgumentParser, command: type[Command[Any, Any]]) -> None:
    """A flag without a value is a switch, one that ends in dots takes several, and one without dashes is positional."""
    add = parser.add_argument
    for name, option in command.flags().items():
        flag, *value = option.flag.split()
        if not flag.startswith("--"):
            add(name, action="append", metavar=flag, help=option.help)
        elif not value:
            add(flag, dest=name, action="append_const", const=True, help=option.help)
        else:
            count: Any = "+" if value[1:] else 1
            add(
                flag,
                dest=name,
                action="extend",
                nargs=count,
                metavar=value[0],
                help=option.help,
                required=option.is_required,
            )
    add("--encoding", metavar="NAME", help="of a model file that is not Unicode, such as cp1252 or cp932")
    endings = ", ".join(command.endings)
    add("-o", dest="file", type=Path, metavar="FILE", required=command.only_writes, help=f"write a file: {endings}")
    if not command.only_writes:
        add("--json", action="store_true", help="print JSON in place of the summary")


def _given(option: Option, texts: list[str] | None) -> object:
    try:
        return None if texts is None else option.kind.from_flag(texts)
    except Problem as problem:
        raise Problem(f"{option.flag.split()[0]}: {problem.message}") from None


def execute(arguments: Namespace) -> int:
    kind = COMMANDS[arguments.command]
    flags = kind.flags()
    if arguments.file:
        check_ending(arguments.file, kind.endings)
    given = {name: _given(option, getattr(arguments, name)) for name, option in flags.items()}
    command = kind(load(arguments.model, encoding=arguments.encoding), given, lambda name: flags[name].flag.split()[0])
    writers = command.writers(arguments.file)
    refuse_overwriting([path for path, _ in writers], [path_of(arguments.model), *command.inputs()])
    for path, write in writers:
        write(path)
    if not kind.only_writes and arguments.json:
        print(json.dumps(command.as_json(), allow_nan=False))
    elif not kind.only_writes:
        print("\n".join(map(printable, [command.setup.model.title, *command.as_lines()])))
    elif lines := command.as_lines():
        print("\n".join(map(printable, lines)))
    failure = command.failure()
    for remark in [*(f"warning: {text}" for text in command.warnings()), *filter(None, [failure])]:
        print(f"odegui: {arguments.model}: {remark}", file=sys.stderr)
    return FAILED if failure else 0
