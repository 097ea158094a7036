"""Try a built program as its users would, on whatever system and by whatever command it is started."""

import json
import re
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from screen import Screen
from start import ROOT

JAPANESE_FOLDER = "物理 の 授業"


def japanese_model(folder: Path) -> Path:
    """Writes the ball's model file under a Japanese name and title."""
    text = (ROOT / "resources" / "models" / "ball.toml").read_text(encoding="utf-8")
    path = folder / "弾む ボール.toml"
    path.write_text(re.sub(r"(?m)^title = .*", 'title = "弾むボール"', text, count=1), encoding="utf-8")
    return path


def _write_workbook(path: Path, rows: Sequence[Sequence[str | float]]) -> None:
    """The least that is an OpenDocument spreadsheet."""

    def cell(value: str | float) -> str:
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string"><text:p>{value}</text:p></table:table-cell>'
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    table = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    with zipfile.ZipFile(path, "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        book.writestr("content.xml", f'<office:body><table:table table:name="a">{table}</table:table></office:body>')


def require(holds: object, what: str, evidence: object = "") -> None:
    if not holds:
        sys.exit(f"{evidence}\nFAILED {what}")
    print(f"ok     {what}", flush=True)


@dataclass(frozen=True)
class Program:
    command: Sequence[str | Path]
    environment: Mapping[str, str]

    def run(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [*self.command, *arguments],
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=1800,
            check=False,
        )

    def check_command_line(self) -> None:
        done = self.run("run", "ball", "--json")
        require(done.returncode == 0 and json.loads(done.stdout), "run ball: JSON through a pipe, status 0", done)
        done = self.run("run", "ball", "--set", "θ=1")
        require(done.returncode == 2 and "θ" in done.stderr, "a wrong name: a message in UTF-8, status 2", done)

    def check_files(self) -> None:
        """Each of these needs parts that PyInstaller does not find by itself, or that load only now."""
        with tempfile.TemporaryDirectory() as name:
            model, book, script = (Path(name, file) for file in ("decay.toml", "decay.ods", "decay.py"))
            model.write_text("title = '放射性の崩壊'\nequations = \"x' = -k x; x(0) = 8; k = 1\"\nt_end = 4\n", "cp932")
            done = self.run("export", str(model), "-o", str(script))
            require(done.returncode == 0 and "Shift-JIS" in done.stderr, "a model in Shift-JIS is read", done)
            require("放射性の崩壊" in script.read_text("utf-8"), "its script is tried and written")
            done = self.run("export", "ball", "--steps", "1", "-o", str(page := Path(name, "ball.html")))
            is_live = done.returncode == 0 and done.stdout.count("Live") == 2
            require(is_live and "run_many" in page.read_text("utf-8"), "a live page is written", done)
            _write_workbook(book, [("date", "x"), *((f"3 May 2021 10:00:0{t}", 8 / 2**t) for t in range(5))])
            done = self.run("fit", str(model), str(book), "--free", "k", "--match", "x=x", "--json")
            require(done.returncode == 0 and "0.69314" in done.stdout, "a workbook with dates is fitted", done)

    def check_self_test(self) -> None:
        done = self.run("self-test")
        tally = re.search(r"^[1-9]\d* passed, 0 failed", done.stdout, re.MULTILINE)
        require(done.returncode == 0 and tally, f"self-test: {tally[0] if tally else ''}", done.stdout + done.stderr)

    def first_failure(self) -> str:
        """The self-test's first line of failure, at which it is stopped. Empty if there is none."""
        command, nowhere = [*self.command, "self-test"], subprocess.DEVNULL
        with subprocess.Popen(
            command, env=self.environment, stdin=nowhere, stdout=subprocess.PIPE, stderr=nowhere, encoding="utf-8"
        ) as program:
            failure = next((line for line in program.stdout or () if line.startswith("FAILED")), "")
            program.kill()
        return failure

    @contextmanager
    def _window(self, screen: Screen, *arguments: str) -> Iterator[float]:
        """Keeps the window open. Gives the seconds that it took to appear."""
        screen.wait_until_empty()
        command, nowhere, began = [*self.command, *arguments], subprocess.DEVNULL, time.perf_counter()
        # No stream is inherited: Python under Wine does not start if one of them is a file.
        with subprocess.Popen(command, env=self.environment, stdin=nowhere, stdout=nowhere, stderr=nowhere) as program:
            try:
                screen.wait_for_picture(program)
                yield time.perf_counter() - began
                if program.poll() is not None:
                    sys.exit("The window closed by itself.")
            finally:
                program.terminate()

    def time_first_frame(self, screen: Screen, linger: float = 0) -> float:
        with self._window(screen) as seconds:
            time.sleep(linger)
        return seconds

    def photograph(self, screen: Screen, picture: Path, *arguments: str) -> None:
        """Without arguments it starts as after a double click."""
        with self._window(screen, *arguments) as seconds:
            time.sleep(10)  # the model is loaded after the window is shown
            screen.save(picture)
        print(f"ok     the window opens in {seconds:.1f} s: see {picture}", flush=True)
