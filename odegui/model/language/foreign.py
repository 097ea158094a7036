"""Recognise notation from MATLAB and from other kinds of mathematics, and say what to write in its place.

This is asked only about text that has been refused, so it never takes away a name that is the user's own.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace

from odegui.model.functions import FUNCTIONS, RESERVED_FUNCTIONS, ROWS, WAVES
from odegui.model.language.tokens import choice_message
from odegui.problem import Place, Problem, joined, tr

_NAME = r"[^\W\d]\w*"
_CODE = re.compile(r"^\s*function\b.*\(|@\s*\(\s*t\s*,|^\s*def \w+\(|\bode\d+\w*\s*\(", re.MULTILINE)
_DERIVATIVE = re.compile(rf"\bd(?P<twice>\^?2|²)?(?P<of>{_NAME})\s*/\s*d(?!t\b|t²|t2)(?P<by>[^\W\d²][^\W²]*)(?:\^2|²)?")
_OF_THE_EDITOR = re.compile(
    rf"(?:^|;)[ \t]*(?:(?P<word>input|force)[ \t]+(?P<name>{_NAME})|[Ll]agrangian)[ \t]*=(?P<value>[^;\n]*)",
    re.MULTILINE,
)
_OF_EVENTS = ("when", "whenever", "until", "once", "after", "at", "on", "event", "stop", "reset", "bounce", "if")
_OF_VALUES = ("where", "with", "let", "set", "given", "const", "var", "param", "parameter", "initial", "initially")
_LEADING_WORD = re.compile(
    r"(?:^|;)[ \t]*(?P<word>[A-Za-z]+)(?=[ \t]*:|[ \t]+[\w|]|[ \t]*\([^(),\n]*[=<>][^,\n]*$)", re.MULTILINE
)
_INNER_WORD = re.compile(r"(?<=[ \t,])(?P<word>when|whenever|until|where)(?=[ \t][^;\n]*[=<>])")
_LAW = re.compile(r"(?:^|;)[^=;\n(]*(?:'|/ *dt)[^=;\n(]*=", re.MULTILINE)
_TUPLE = r"\((?!\d+,\d+\))[^(),\n]+,[^()\n]+\)"
_VECTOR = re.compile(rf"(?P<name>{_NAME})'*(?:\(0\))?\s*=\s*(?P<tuple>{_TUPLE})")
_CALL = re.compile(rf"(?<![\w.])(?P<name>{_NAME})\s*\(")
_RATE_UNIT = re.compile(
    r"=\s*-?[\d.]+(?:e-?\d+)?(?P<unit> +1 */ *[^\W\d]+| *(?:[^\W\d]* */ *)?min)[ \t]*(?=;|$)", re.MULTILINE
)
_ELEMENTWISE = re.compile(r"(?<![\d.])\.(?P<operator>[*/^])")

_FOREIGN_FUNCTIONS = {
    **{name: f"{row.name}({row.example})" for row in ROWS for name in row.foreign},
    **{f"{name}d": f"{name}((x)°)" for name in WAVES},
    **{f"a{name}d": f"a{name}(x) 180/pi" for name in WAVES},
    "sec": "1/cos(x)",
    "csc": "1/sin(x)",
    "cot": "1/tan(x)",
    "sech": "1/cosh(x)",
    "coth": "1/tanh(x)",
    "log2": "log(x)/log(2)",
    "pow": "x^2",
    "power": "x^2",
    "deg2rad": "(x)°",
}


class LineOfTheEditor(Problem):
    """The equations of a file hold a line that only the editor's box takes."""


def foreign_code(text: str) -> str | None:
    """A sentence if the text is a program, such as a function for ode45."""
    return next((sentence for _, sentence in _programs(text)), None)


def in_our_notation(problem: Problem, text: str, place: Place, own_names: Collection[str]) -> Problem:
    """A better message for a refused `text`, which stands at `place`; or else the problem as it is."""
    code = re.sub(r"#.*", lambda comment: " " * len(comment[0]), text)
    own = {*own_names, *re.findall(rf"(?:^|;)\s*({_NAME})'*(?:\([\d.]+\))?\s*=", code, re.MULTILINE)}
    lines = [*_lines_of_the_editor(code, own), *_words(code, own)] if place.key == ("equations",) else []
    if not (found := [*_programs(code), *lines, *_notations(code, own)]):
        return problem
    match, sentence = found[0]
    line = place.line + code.count("\n", 0, match.end() - 1) if place.line else None
    kind = LineOfTheEditor if match.re is _OF_THE_EDITOR else Problem
    return kind(sentence, replace(place, line=line, span=match.span()))


def call_advice(function: str, stands_alone: bool) -> str:
    """For a function without its parentheses. If no argument follows it either, it may be meant as a name."""
    example = FUNCTIONS[function].example if function in FUNCTIONS else "x"
    parts = {"f": function, "call": f"{function}({example})"}
    if function == "if":
        return choice_message()
    if stands_alone and function in RESERVED_FUNCTIONS:
        return tr("{f} is a function, as in {call}. Give a quantity of your own another name.", **parts)
    return tr("{f} is a function, and needs parentheses, as in {call}.", **parts)


def count_advice(function: str, wanted: int | None, given: int) -> str:
    """Empty if the function takes so many arguments."""
    if wanted is None:
        return tr("{f} takes two or more arguments.", f=function) if given < 2 else ""
    facts = {"f": function, "wanted": wanted, "given": given}
    return tr("{f} takes {wanted} argument(s), not {given}.", **facts) if given != wanted else ""


def may_be_a_unit(name: str, text: str) -> bool:
    """Whether the name stands in the tail of a statement such as v0 = 30 m/s."""
    tails = re.findall(r"=\s*-?[\d.]+(?:e-?\d+)? *([^\W\d][\w/^ ]*)(?:[;#]|$)", text, re.MULTILINE)
    return any(name in re.findall(_NAME, tail) for tail in tails)


def only_begins_lines(word: str, text: str) -> bool:
    """Whether a name is no more than a word before a statement, as in `force x = -b x'` or `when y = 0`."""
    if word.lower() not in ("force", "input", *_OF_EVENTS, *_OF_VALUES):
        return False
    code = re.sub(r"#.*", "", text)
    patterns = [_OF_THE_EDITOR] if word in ("force", "input") else [_LEADING_WORD, _INNER_WORD]
    places = {match.start("word") for each in patterns for match in each.finditer(code) if match["word"] == word}
    return bool(places) and len(places) == re.findall(_NAME, code).count(word)


def is_called(name: str, text: str) -> bool:
    """Whether a parenthesis touches the name, as it would a function's."""
    return bool(re.search(rf"(?<![\w.]){re.escape(name)}'*\((?![-\d. ]*\)|t\))", text))


def _programs(text: str) -> Iterator[tuple[re.Match[str], str]]:
    if match := _CODE.search(text):
        example = "x' = v; v' = -x; x(0) = 1; v(0) = 0"
        yield match, tr("A program cannot be read. Write only its equations and starts, as in {text}.", text=example)


def _lines_of_the_editor(text: str, own: Collection[str]) -> Iterator[tuple[re.Match[str], str]]:
    for match in _OF_THE_EDITOR.finditer(text):
        key = match["name"] or "lagrangian"
        entry = f'{key} = "{match["value"].strip()}"'
        if match["word"] and match["word"] not in own:
            parts = {"entry": entry, "table": f"{match['word']}s"}
            yield match, tr("In a file, take this out of the equations, and write {entry} under [{table}].", **parts)
        elif not match["word"] and not _LAW.search(text):
            yield match, tr("In a file, take this out of the equations, and write {entry} above them.", entry=entry)


def _words(text: str, own: Collection[str]) -> Iterator[tuple[re.Match[str], str]]:
    """Words that other languages put before an event or a value. Here they would be factors."""
    for match in (*_LEADING_WORD.finditer(text), *_INNER_WORD.finditer(text)):
        word = match["word"]
        is_foreign = ".." not in text if word == "if" else word not in own and only_begins_lines(word, text)
        if is_foreign and word.lower() in _OF_EVENTS:
            advice = tr("An event is not written among the equations. Add it under Events, or as [[events]] in a file.")
            yield match, joined(advice, choice_message() if word == "if" or match.re is _INNER_WORD else "")
        elif is_foreign and word.lower() in _OF_VALUES:
            yield match, tr("Leave out “{word}”, and give each statement a line of its own.", word=word)


def _on_derivative(match: re.Match[str], text: str, own: Collection[str]) -> str | None:
    """None if it may be a quotient of two names. Only a variable with no other part in the model can become t."""
    of, primes = match["of"], "''" if match["twice"] else "'"
    by = match["by"].removesuffix("2") if match["twice"] else match["by"]
    is_function = re.search(rf"\b{of}\((?!t\)){_NAME}\)\s*=", text)
    if f"d{of}" in own or f"d{by}" in own or not (len(by) == 1 or by in own or is_function):
        return None
    if is_function:
        return tr("For {text}, write {call}.", text=match[0], call=f"{of}{primes}({by})")
    if by in own or re.search(rf"\bd?t\b|\b{by}'|(?:^|;)\s*{of}\s*=", text, re.MULTILINE):
        partial = f"∂²{of}/∂{by}²" if match["twice"] else f"∂{of}/∂{by}"
        return tr("For {text}, define {of}, and write {partial}.", text=match[0], of=of, partial=partial)
    parts = {"x": by, "rate": of + primes, "text": match[0]}
    return tr("Derivatives are taken by t only. Write t for {x}, and {rate} for {text}.", **parts)


def _notations(text: str, own: set[str]) -> Iterator[tuple[re.Match[str], str]]:
    for match in _DERIVATIVE.finditer(text):
        if sentence := _on_derivative(match, text, own):
            yield match, sentence
    for match in _VECTOR.finditer(text):
        yield match, tr("Write a vector in square brackets, as in [{entries}].", entries=match["tuple"][1:-1])
    for match in _CALL.finditer(text):
        if (name := match["name"]) in _FOREIGN_FUNCTIONS and name not in own:
            ours = _FOREIGN_FUNCTIONS[name]
            yield match, tr("There is no function {name}. Write it as in {text}.", name=name, text=ours)
    for match in _RATE_UNIT.finditer(text):
        if own.isdisjoint(re.findall(_NAME, unit := match["unit"].strip())):
            yield match, tr("If {name} is a unit, leave it out: equations take plain numbers.", name=unit)
    for match in _ELEMENTWISE.finditer(text):
        yield match, tr("Write {operator} without the dot before it.", operator=match["operator"])
