"""`odegui export`."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from odegui.export.scripts.names import name_warning
from odegui.export.scripts.writing import checked_script
from odegui.files.writing import write_atomically
from odegui.options.declaring import option
from odegui.options.kinds import ListOf, Numeric, OneOf, OnOrOff
from odegui.problem import Problem
from odegui.tools.command import Command
from odegui.tools.options import ToolOptions
from odegui.ui.launch import start_without_screen

_STEP = Numeric(0, 100_000, is_whole=True)


@dataclass(frozen=True)
class ExportOptions(ToolOptions):
    worksheet: bool = option(False, OnOrOff(), flag="--worksheet", help="leave the answers out of the page")
    language: str = option("en", OneOf(("en", "ja")), flag="--language en|ja", help="of the page (en)")
    steps: tuple[int, ...] | None = option(
        None, ListOf(_STEP), flag="--steps N,N", help="the steps that follow the page's opening; 0 for none (all)"
    )


class ExportCommand(Command[ExportOptions, None]):
    options_kind = ExportOptions
    endings = (".py", ".m", ".html")
    only_writes = True
    _remarks: tuple[str | None, ...] = ()
    _lines: Sequence[str] = ()

    def _page(self) -> str:
        options, names = self.options, ["Opening", *(each.name for each in self.setup.model.file.presets)]
        if (last := max(options.steps or [0])) >= len(names):
            raise Problem(f"--steps: There is no step {last}. The lesson has {len(names) - 1}.")
        start_without_screen()
        from odegui.ui.handout.making import handout_of

        handout = handout_of(self.setup, options.language, options.worksheet, options.steps)
        self._lines = [f"{number:>2}  {names[number]}: {step.in_words()}" for number, step in handout.steps.items()]
        return handout.text

    def as_lines(self) -> list[str]:
        """How much is live of each step."""
        return list(self._lines)

    def write(self, path: Path) -> None:
        ending, self._remarks = path.suffix.lower(), (name_warning(path),)
        if ending == ".html":
            text = self._page()
        elif self.options.worksheet or self.options.steps is not None:
            flag = "--worksheet" if self.options.worksheet else "--steps"
            raise Problem(f"{flag} is for a students' page, whose name ends in .html.")
        else:
            script = checked_script(self.setup, ending)
            text, self._remarks = script.text, (script.warning, *self._remarks)
        write_atomically(path, text.encode(errors="replace"))

    def warnings(self) -> list[str]:
        return [*self.setup.model.warnings, *filter(None, self._remarks)]
