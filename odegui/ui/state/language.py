"""The language of the window."""

import tomllib

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from odegui.bundled import built_in_captions, built_in_subject, resource
from odegui.model.format.translation import words_of
from odegui.problem import translate_with

LANGUAGES = {"en": "English", "ja": "日本語"}
CONTEXT = "odegui"

_qts_own: list[QTranslator] = []


def system_language() -> str:
    spoken = (name.split("-")[0] for name in QLocale.system().uiLanguages())
    return next((code for code in spoken if code in LANGUAGES), "en")


def speak(language: str) -> None:
    """For every sentence from now on, and for the buttons of Qt's own dialogs."""
    while _qts_own:
        QCoreApplication.removeTranslator(_qts_own.pop())
    ours, qts = QTranslator(), QTranslator()
    if not ours.load(str(resource("translations", f"{language}.qm"))):
        translate_with(str)
        return
    translate_with(lambda text: ours.translate(CONTEXT, text) or text)
    if qts.load(f"qtbase_{language}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)):
        QCoreApplication.installTranslator(qts)
        _qts_own.append(qts)


def captions_and_subjects(language: str) -> dict[str, tuple[str, str]]:
    """Of the built-in models, for the selector."""

    def said(name: str, caption: str, subject: str) -> tuple[str, str]:
        if language == "en":
            return caption, subject
        words = words_of(tomllib.loads(resource("models", f"{name}.toml").read_text("utf-8")), language)
        return words.get(caption, caption), words.get(subject, subject)

    return {name: said(name, caption, built_in_subject(name)) for name, caption in built_in_captions().items()}
