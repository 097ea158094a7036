"""A model's own words in another language, from its [translations]."""

from collections.abc import Mapping
from typing import Any

WORDED_KEYS = ("title", "subject", "lesson", "label", "start_label", "caption", "name")
_TABLES_OF_NAMES = ("translations", "values", "assume", "offset", "inputs", "forces", "choices", "plots", "match")


def words_of(data: Mapping[str, Any], language: str) -> Mapping[str, Any]:
    tables = data.get("translations")
    words = tables.get(language) if isinstance(tables, dict) else None
    return words if isinstance(words, dict) else {}


def translated(data: dict[str, Any], language: str) -> dict[str, Any]:
    """A text that has no translation stays as it is."""
    words = words_of(data, language)

    def said(value: Any, key: str) -> Any:
        if isinstance(value, dict) and key not in _TABLES_OF_NAMES:
            return {name: said(item, name) for name, item in value.items()}
        if isinstance(value, list):
            return [said(item, "") for item in value]
        return words.get(value, value) if key in WORDED_KEYS and isinstance(value, str) else value

    return dict(said(data, "")) if words else data
