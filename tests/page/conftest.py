import shutil
from contextlib import ExitStack

import pytest
from pages import Student, page_without_pictures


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
