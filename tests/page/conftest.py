import json
import os
import shutil
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from pages import Student, live_steps_of, page_without_pictures

from odegui import load
from odegui.files.writing import write_atomically
from odegui.setup.setup import Setup


@pytest.fixture(scope="session")
def built_in(tmp_path_factory):
    """Gives a built-in model's `page` and the `kinds` of its steps. All the processes of a test run share those."""
    own = tmp_path_factory.getbasetemp()
    folder = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own

    def made(name):
        if not (path := folder / f"page of {name}.json").exists():
            steps = live_steps_of(setup := Setup.of(load(name)))
            parts = {"page": page_without_pictures(setup, steps), "kinds": [step.kind for step in steps]}
            write_atomically(path, json.dumps(parts).encode())
        return SimpleNamespace(**json.loads(path.read_bytes()))

    return made


@pytest.fixture
def page_for(built_in):
    return lambda name: built_in(name).page


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    if not (program := shutil.which("chromium")):
        pytest.skip("Chromium is not installed.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a page, given as its text or as a set-up. No test may leave an error or a request behind."""
    students = []
    with ExitStack() as contexts:

        def open_page(page, address="", size=(1280, 720), **options):
            path = tmp_path / f"{len(students)}.html"
            path.write_text(page if isinstance(page, str) else page_without_pictures(page), "utf-8")
            viewport = dict(zip(("width", "height"), size, strict=True))
            context = contexts.enter_context(browser.new_context(viewport=viewport, **options))
            students.append(Student(context.new_page(), path.as_uri() + address))
            return students[-1]

        yield open_page
    assert [fault for each in students for fault in each.faults] == []
