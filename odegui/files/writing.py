"""Write a file whole or not at all."""

import errno
import os
import re
import shutil
import time
import zlib
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from odegui.problem import Place, Problem, tr

_DRAFT = re.compile(r"\.(?P<owner>[0-9a-f]{8}-)[0-9a-f]{32}\.part")
_LONGEST_WRITE = 60.0
"""Seconds. A younger draft of another file may still be in use."""
_PAUSES = (0.05, 0.1, 0.2, 0.4, 0.8)


def write_atomically(path: Path, data: bytes) -> None:
    """A failure leaves no partial file and harms no existing one. A link stays a link, and permissions stay."""
    target = Path(os.path.realpath(path))
    owner = f"{zlib.crc32(os.fsencode(target.name)):08x}-"
    draft = target.parent / f".{owner}{uuid4().hex}.part"
    try:
        if target.exists() and not (target.stat().st_mode & 0o222 and os.access(target, os.W_OK)):
            raise PermissionError(errno.EACCES, tr("it is read-only"))
        _clear_old_drafts(target.parent, owner)
        try:
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.is_file():
                with suppress(OSError):  # A memory stick has no permissions.
                    shutil.copymode(target, draft)
            _replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise Problem(tr("The file cannot be written: {reason}.", reason=error.strerror), Place(str(path))) from None


def _replace(draft: Path, target: Path) -> None:
    """On Windows a virus scanner holds a new file for a moment."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            return os.replace(draft, target)
        time.sleep(pause)
    return os.replace(draft, target)


def _clear_old_drafts(folder: Path, owner: str) -> None:
    """Remove what a program left behind when it was killed while it saved."""
    for each in folder.glob(".*.part"):
        if match := _DRAFT.fullmatch(each.name):
            with suppress(OSError):
                if match["owner"] == owner or time.time() - each.stat().st_mtime > _LONGEST_WRITE:
                    each.unlink()


def check_ending(path: Path, endings: Collection[str]) -> None:
    if path.suffix.lower() not in endings:
        message = tr("The file's name must end in one of: {endings}.", endings=", ".join(endings))
        raise Problem(message, Place(str(path)))


def refuse_overwriting(outputs: Iterable[Path], inputs: Iterable[Path]) -> None:
    """No output may be an input or another output, under whatever name."""
    taken = list(inputs)
    for output in outputs:
        if any(_is_same_file(output, other) for other in taken):
            message = tr("This file is named twice, and would be overwritten. Choose another name.")
            raise Problem(message, Place(str(output)))
        taken.append(output)


def _is_same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:  # It does not exist yet. Windows and macOS ignore the letter case.
        return os.path.realpath(one).casefold() == os.path.realpath(other).casefold()
