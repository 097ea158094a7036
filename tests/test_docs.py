import re
from pathlib import Path

import pytest

from odegui import Outcome, Problem, simulate
from odegui.editing.draft import NEW_MODEL, Draft
from odegui.editing.equation_text import EquationText
from odegui.editing.quick_fixes import offers
from odegui.loading import from_text

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(language):
    texts = (page.read_text(encoding="utf-8") for page in PAGES)
    return [example for text in texts for example in re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)]


@pytest.mark.parametrize("example", examples("toml"), ids=lambda example: str(len(example)))
def test_model_examples_run(example):
    assert simulate(from_text(example)).outcome in (Outcome.FINISHED, Outcome.EVENT)


@pytest.mark.parametrize("example", examples("python"), ids=lambda example: str(len(example)))
def test_python_examples_run(example, capsys):
    exec(example, {})
    assert capsys.readouterr().out


@pytest.mark.parametrize("steps", [(0,), (0, 1), (2,)])
def test_the_tutorial_leads_to_a_run_by_the_first_offers(steps):
    text = "".join(examples("text")[step] for step in steps)
    for _ in range(4):
        (board := EquationText(text)).write_to(draft := Draft(NEW_MODEL))
        try:
            model = from_text(draft.text)
        except Problem as problem:
            text = offers(board, problem)[0].text
    assert simulate(model).outcome is Outcome.FINISHED


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"]\(([^)#:]+)[#)]", re.sub(r"(?s)```.*?```", "", page.read_text(encoding="utf-8")))
    assert [link for link in links if not (page.parent / link).exists()] == []
