"""`odegui export`."""

from dataclasses import dataclass
from pathlib import Path

from odegui.export.scripts.names import name_warning
from odegui.export.scripts.writing import checked_script
from odegui.files.writing import write_atomically
from odegui.options.declaring import option
from odegui.options.kinds import OneOf, OnOrOff
from odegui.problem import Problem
from odegui.tools.command import Command
from odegui.tools.options import ToolOptions
from odegui.ui.launch import start_without_screen


@dataclass(frozen=True)
class ExportOptions(ToolOptions):
    worksheet: bool = option(False, OnOrOff(), flag="--worksheet", help="leave the answers out of the handout")
    language: str = option("en", OneOf(("en", "ja")), flag="--language en|ja", help="of the handout (en)")


class ExportCommand(Command[ExportOptions, None]):
    options_kind = ExportOptions
    endings = (".py", ".m", ".html")
    only_writes = True
    _remarks: tuple[str | None, ...] = ()

    def write(self, path: Path) -> None:
        ending, self._remarks = path.suffix.lower(), (name_warning(path),)
        if ending == ".html":
            start_without_screen()
            from odegui.ui.handout.making import handout_of

            text = handout_of(self.setup, self.options.language, self.options.worksheet)
        elif self.options.worksheet:
            raise Problem("--worksheet is for a handout, whose name ends in .html.")
        else:
            script = checked_script(self.setup, ending)
            text, self._remarks = script.text, (script.warning, *self._remarks)
        write_atomically(path, text.encode(errors="replace"))

    def warnings(self) -> list[str]:
        return [*self.setup.model.warnings, *filter(None, self._remarks)]
