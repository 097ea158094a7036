"""What is remembered from one start to the next, and the folder that holds it."""

import json
import logging
import os
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from PySide6.QtCore import QStandardPaths

from odegui.files.writing import write_atomically
from odegui.problem import Problem

Zoom = Annotated[float, msgspec.Meta(ge=0.5, le=3)]
_MOST_RECENT = 8


def home() -> Path:
    """It need not exist, or be writable."""
    usual = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    return Path(os.environ.get("ODEGUI_HOME") or Path(usual, "odegui"))


class Settings(msgspec.Struct):
    theme: Literal["light", "dark"] | None = None
    language: Literal["en", "ja"] | None = None
    """None, for both, follows the system."""
    zoom: Zoom = 1.0
    present_zoom: Zoom = 1.0
    geometry: str = ""
    stage_share: Annotated[float, msgspec.Meta(ge=0.1, le=0.9)] = 0.5
    stage_share_beside_graphs: Annotated[float, msgspec.Meta(ge=0.1, le=0.9)] = 0.64
    present_stage_share: Annotated[float, msgspec.Meta(ge=0.1, le=0.9)] = 0.52
    shows_selector: bool = True
    shows_form: bool = True
    recent: tuple[str, ...] = ()

    @classmethod
    def load(cls) -> "Settings":
        """Each setting that is damaged falls back to its default."""
        settings = cls()
        with suppress(OSError, ValueError, AttributeError, RecursionError):
            for key, value in json.loads((home() / "settings.json").read_bytes()).items():
                with suppress(msgspec.ValidationError, AttributeError):
                    setattr(settings, key, getattr(msgspec.convert({key: value}, cls), key))
        return settings

    def save(self) -> None:
        try:
            home().mkdir(parents=True, exist_ok=True)
            write_atomically(home() / "settings.json", json.dumps(msgspec.to_builtins(self)).encode())
        except (OSError, Problem) as error:
            logging.getLogger(__name__).warning("The settings were not saved: %s", error)

    def note_recent(self, path: Path) -> None:
        self.recent = tuple(dict.fromkeys([str(path), *self.recent]))[:_MOST_RECENT]
        self.save()
