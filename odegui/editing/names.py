"""Change names wherever a model file holds them, and leave every other character as it is."""

import json
import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from odegui.editing.equation_text import tokens_by_line
from odegui.editing.given_values import with_pieces
from odegui.model.format.source import STRING
from odegui.model.language.phrases import functions_in
from odegui.model.language.tokens import Token

Names = Mapping[str, str]
"""The new name for each old one. That of an event, which may be any text, stands under OF_EVENT and its old name."""
OF_EVENT = "event: "
Path = tuple[str, ...]
"""The keys that lead to a value, without places in lists."""

_KEYED_BY_NAME = re.compile(
    r"parameters|quantities|inputs|forces|values|assume|changes\.set|linear\.(offset|weights|pushes\.impulse)|data\.(match|scale)"
)
_EXPRESSION = re.compile(
    r"""equations|lagrangian|conserved|phase|steer|(forces|inputs)\..*|graphs(\.show)?|bars\.parts\.value
    |equation_notes\.under
    |events\.(when|every|only_if|reset|stop|for)|linear\.(point|curves|offset_sliders\.state)|sweep\.(up\.)?vary
    |path\.(x|y|joints|links|torques)|scenes\.(include|markers|stars_turn)
    |scenes\.\w+\.(at|to|from|size|angle|height|span|over|points|where|sides|turn|value|sets|for)""",
    re.VERBOSE,
)
_CHOICE = re.compile(r"choices\.\w+\.(?!(page|at|compare_with)$)\w+")
_BEFORE_THE_NAMES = {
    "slider": re.compile(r"(offset|weight|assume) |(?!.* )"),
    "plot": re.compile(r"(linear|plant) (bode (gain|phase) )?(\w+ )?|\w+ "),
    "choice": re.compile(r"(?!(time|count):)(.*:)?"),
}
"""What stands before the names in each kind of key. One that does not begin so holds none."""
_ON_AN_EVENT = re.compile(r"(?P<head>stop |direction |time:|count:|(?P<at>at:))(?P<event>.*)(?P<tail>(?(at):.*))")
_PIECE = re.compile(rf"(?P<comment>#[^\n]*)|(?P<string>{STRING})|[\w-]+(?P<key>(?=[ \t]*[=.\]]))?", re.DOTALL)


def named_tokens(text: str) -> Iterator[Token]:
    """The tokens of a text, with x for the dx of dx/dt, and H and q for those of dH/dq."""
    lines = list(tokens_by_line(text))
    partials = {name for each in functions_in(lines, ()) if "/" in each for name in each.split("/")}
    for tokens in lines:
        for place, token in enumerate(tokens):
            is_over_dt = [each.text[:2] for each in tokens[place + 1 : place + 3]] == ["/", "dt"]
            is_raised = place > 1 and "d" in (tokens[place - 2].text, tokens[place - 3].text) and token.glued
            is_differential = token.text in partials or (is_over_dt and not is_raised)
            if is_differential and (d := re.match(r"d\d?(?=.)", token.text)):
                yield replace(token, text=token.text[d.end() :], span=(token.span[0] + d.end(), token.span[1]))
            else:
                yield token


def renamed_text(text: str, names: Names) -> str:
    """For equations or an expression. A dot over a name becomes a prime."""
    found = (each for each in named_tokens(text) if each.kind == "name" and each.text in names)
    return with_pieces(text, {each.span: names[each.text] + "'" * each.dots for each in found})


def _after(kind: str, text: str, names: Names) -> str:
    head = _BEFORE_THE_NAMES[kind].match(text)
    return head[0] + ":".join(renamed_text(part, names) for part in text[head.end() :].split(":")) if head else text


def _renamed_event(name: str, names: Names) -> str:
    """It may be a member, such as lands[2]."""
    family = name if OF_EVENT + name in names else name.partition("[")[0]
    return names.get(OF_EVENT + family, family) + name[len(family) :]


def _with_events(text: str, names: Names) -> str:
    """For the key of a field or a measure."""
    found = _ON_AN_EVENT.fullmatch(text)
    return found["head"] + _renamed_event(found["event"], names) + found["tail"] if found else text


def _dotted(path: Path) -> str:
    """A step, a pin and [current] have the same keys as the file."""
    return re.sub(r"^(presets\.|current\.)?(pins\.)?", "", ".".join(path))


def _renamed_key(path: Path, key: str, names: Names) -> str:
    if _KEYED_BY_NAME.fullmatch(_dotted(path)):
        return renamed_text(key, names)
    if _dotted(path) == "events" and len(path) > 1:
        return _renamed_event(key, names)
    return _after("plot", key, names) if _dotted(path) == "plots" else key


def _renamed_value(path: Path, text: str, names: Names) -> str:
    where = _dotted(path)
    if _EXPRESSION.fullmatch(where):
        return renamed_text(text, names)
    if where == "hidden_events":
        return _renamed_event(text, names)
    kind = "choice" if _CHOICE.fullmatch(where) else {"sliders": "slider", "filled": "plot"}.get(where)
    return _after(kind, _with_events(text, names), names) if kind else text


def renamed_data(data: Any, names: Names, path: Path = ()) -> Any:
    """For the plain data of a file, or of the part of it at `path`."""
    if isinstance(data, dict):
        return {_renamed_key(path, key, names): renamed_data(each, names, (*path, key)) for key, each in data.items()}
    if isinstance(data, list | tuple):
        return [renamed_data(each, names, path) for each in data]
    return _renamed_value(path, data, names) if isinstance(data, str) else data


def renamed_file(text: str, names: Names) -> str:
    """Each string or key that may hold a name gives way to a mark, and the parser tells where each mark stands."""
    said: dict[str, str] = {}
    spans: dict[str, tuple[int, int]] = {}
    for piece in _PIECE.finditer(text):
        if piece["string"] or (piece["key"] is not None and names.keys() & {piece[0], OF_EVENT + piece[0]}):
            mark = f"\0{len(said)}"
            said[mark] = tomllib.loads(f"a = {piece[0]}")["a"] if piece["string"] else piece[0]
            spans[mark] = piece.span()
    pieces = {}

    def note(mark: str, new: str, is_key: bool) -> None:
        if new != said[mark]:
            pieces[spans[mark]] = _written(new, text[slice(*spans[mark])], is_key)

    def visit(data: Any, path: Path) -> None:
        if isinstance(data, dict):
            for key, each in data.items():
                if key in said:
                    note(key, _renamed_key(path, said[key], names), is_key=True)
                visit(each, (*path, said.get(key) or key))
        elif isinstance(data, list):
            for each in data:
                visit(each, path)
        elif isinstance(data, str):
            note(data, _renamed_value(path, said[data], names), is_key=False)

    visit(tomllib.loads(with_pieces(text, {span: json.dumps(mark) for mark, span in spans.items()})), ())
    return with_pieces(text, pieces)


def _written(text: str, before: str, is_key: bool) -> str:
    """As TOML, on several lines if it was so `before`."""
    if is_key and re.fullmatch(r"[A-Za-z0-9_]+", text):
        return text
    lines = [json.dumps(line, ensure_ascii=False)[1:-1] for line in text.split("\n")]
    return '"""\n' + "\n".join(lines) + '"""' if "\n" in before else '"' + "\\n".join(lines) + '"'
