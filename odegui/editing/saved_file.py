"""The file on disk that an open model came from, or was last saved to."""

from dataclasses import dataclass
from pathlib import Path

from odegui.files.text import read_text
from odegui.problem import Problem


@dataclass(frozen=True)
class SavedFile:
    path: Path
    text: str
    """As it was read or written."""
    encoding: str | None = None
    """The one that the user chose, if any."""
    guess: str | None = None
    """The one that was assumed, if any. Saving a wrong guess would garble the file for good."""

    @property
    def has_changed_elsewhere(self) -> bool:
        """By its contents, since clocks of shared folders cannot be trusted. A file that is gone is not in the way."""
        try:
            return self.path.exists() and read_text(self.path, self.encoding).text != self.text
        except (Problem, OSError):
            return True
