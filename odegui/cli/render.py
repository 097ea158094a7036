"""`odegui render`."""

import re
from argparse import Namespace

from odegui.cli.commands import finish, number, read_setup
from odegui.lab import solving
from odegui.lab.exports import check_format
from odegui.model.language.tokens import plain_name
from odegui.problem import Problem, with_suggestion
from odegui.progress import unwatched
from odegui.solve.outcome import Outcome
from odegui.ui.launch import start_without_screen

ENDINGS = (".png", ".svg", ".gif")
_LEAST_SIDE, _MOST_SIDE = 64, 4096


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r" *(\d{1,9}) *[xX×] *(\d{1,9}) *", text)
    if not match or not all(_LEAST_SIDE <= int(side) <= _MOST_SIDE for side in match.groups()):
        message = f"--size takes a width and a height from {_LEAST_SIDE} to {_MOST_SIDE}, as in 800x600."
        raise Problem(message)
    return int(match[1]), int(match[2])


def execute(options: Namespace) -> int:
    setup, size, at = read_setup(options), _size(options.size), number(options.at, "--at")
    model, graph = setup.model, [plain_name(name) for name in options.graph.split(",") if name.strip()]
    check_format(options.output, ENDINGS)
    for name in graph:
        if name not in model.outputs:
            raise Problem(with_suggestion(f"The model has no quantity {name}.", name, model.outputs))
    if not 1 <= options.scene <= len(model.scenes):
        raise Problem(f"--scene takes a number from 1 to {len(model.scenes)}.")
    solved = solving.solve(setup, None, unwatched)
    run = solved.run
    failure = run.message if run.outcome is Outcome.FAILED else None
    if at is not None and not failure:
        try:
            run.sample([at])
        except Problem as problem:
            raise Problem(f"--at: {problem.message}") from None
    start_without_screen()
    from odegui.ui.render import render

    render(solved, options.output, size, run.t_end if at is None else at, options.scene - 1, graph)
    return finish(options, run.warnings, failure)
