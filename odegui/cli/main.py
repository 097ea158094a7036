"""Read the arguments and hand over to a command. Heavy imports wait until a command needs them."""

import argparse
import errno
import os
import re
import sys
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from odegui import __version__
from odegui.bundled import built_in_names
from odegui.cli.streams import prepare_streams
from odegui.problem import Problem

BAD_INPUT = 2
_PURPOSES = {
    "run": "solve; print a summary and the event table",
    "linearize": "compare a run with its LTV and discrete LTV models",
    "lti": "a plant or a cut loop: poles, zeros, step, margins and gain",
    "sweep": "measure many runs that differ in one value",
    "equilibria": "find the equilibria, and their bifurcations",
    "cycle": "find the periodic orbit near the run, and its multipliers",
    "fit": "fit values to a table of measurements",
    "export": "write a Python or MATLAB script, or a page for students",
    "render": "draw the stage to a file, with no screen",
    "self-test": "open the window and try every model, view, solver and export",
}


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(allow_abbrev=False, **options)
        # So that "-1e-3" and "-1,0,1" are values, not options.
        self._negative_number_matcher = re.compile(r"-\.?\d")


def _parser(command: str) -> argparse.ArgumentParser:
    """Only that command gets its flags, since they take the solver to import."""
    model_help = f"a model file, or one of: {', '.join(built_in_names())}"
    parser = _Parser(
        prog="odegui",
        usage="odegui [MODEL]\n       odegui COMMAND ...",
        description=f"A dynamics lab. Without a command it opens the window. MODEL is {model_help}.",
    )
    parser.add_argument("--version", action="version", version=f"odegui {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", prog="odegui", required=True)
    for name, purpose in _PURPOSES.items():
        own = commands.add_parser(name, help=purpose)
        if name == command and name != "self-test":
            from odegui.cli.commands import COMMANDS, add_flags

            own.add_argument("model", metavar="MODEL", help=model_help)
            add_flags(own, COMMANDS[name])
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    prepare_streams()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # On such small matrices, more threads only wait for each other.
    model = None
    try:
        if not arguments or (len(arguments) == 1 and arguments[0] not in _PURPOSES and arguments[0][:1] != "-"):
            from odegui.ui.launch import open_window

            model = arguments[0] if arguments else built_in_names()[0]
            return open_window(model)
        options = _parser(arguments[0]).parse_args(arguments)
        if options.command == "self-test":
            from odegui.ui.launch import run_self_test

            return run_self_test()
        from odegui.cli.commands import execute

        model = options.model
        return execute(options)
    except Problem as problem:
        place = replace(problem.place, file=problem.place.file or (model if arguments else None))
        print(f"odegui: {Problem(problem.message, place)}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows reports a closed pipe as the latter
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains again as it exits
        return 0
