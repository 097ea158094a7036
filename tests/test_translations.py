import ast
import re
import tomllib
from pathlib import Path
from string import Formatter
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QTranslator

from odegui.bundled import built_in_captions, resource
from odegui.model.format.translation import WORDED_KEYS

SOURCE = Path(__file__).parent.parent / "odegui"
MESSAGES = ElementTree.parse(resource("translations", "ja.ts")).iter("message")
JAPANESE = {each.findtext("source"): each.findtext("translation") for each in MESSAGES}
SHOWN_BY = {"label", "tool_button", "check_box", "setText", "setToolTip", "setAccessibleName", "addAction", "Problem"}


def first_arguments(functions):
    for path in SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))) if path.parent.name != "cli" else ():
            if isinstance(node, ast.Call) and node.args and ast.unparse(node.func).split(".")[-1] in functions:
                yield node.args[0]


def has_words(text):
    return bool(re.search("[a-z]{3}", re.sub(r"{.*?}", "", text)))


def test_the_catalogue_holds_every_sentence_and_no_other():
    assert {node.value for node in first_arguments({"tr"})} == set(JAPANESE)


def test_no_sentence_goes_round_the_catalogue():
    bare = [
        node.value for node in first_arguments(SHOWN_BY) if isinstance(node, ast.Constant) and has_words(node.value)
    ]
    assert bare == []


def test_every_sentence_is_translated_with_its_blanks():
    def blanks(text):
        return {(name, form) for _, name, form, _ in Formatter().parse(text) if name}

    assert [text for text, own in JAPANESE.items() if not own or blanks(own) != blanks(text)] == []
    assert [text for text, own in JAPANESE.items() if has_words(text) and own.isascii()] == []


def test_the_compiled_catalogue_is_up_to_date():
    translator = QTranslator()
    assert translator.load(str(resource("translations", "ja.qm")))
    assert {text: translator.translate("odegui", text) for text in JAPANESE} == JAPANESE


def worded(value, key=""):
    if isinstance(value, dict | list):
        for name, item in value.items() if isinstance(value, dict) else ((key, item) for item in value):
            yield from worded(item, name)
    elif key in WORDED_KEYS and has_words(value):
        yield value


@pytest.mark.parametrize("path", sorted(resource("beginnings").iterdir()), ids=lambda path: path.stem)
def test_every_beginning_is_translated(path):
    data = tomllib.loads(path.read_text(encoding="utf-8"))
    assert set(data.pop("translations")["ja"]) == set(worded(data))


@pytest.mark.parametrize(("name", "caption"), built_in_captions().items())
def test_every_built_in_model_is_translated(name, caption):
    data = tomllib.loads(resource("models", f"{name}.toml").read_text(encoding="utf-8"))
    words = data.pop("translations")["ja"]
    assert set(words) >= {caption, *worded(data)}
    assert [text for text in words if has_words(text) and text not in {caption, *worded(data)}] == []
