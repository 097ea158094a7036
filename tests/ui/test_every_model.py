"""All that the self-test tries in one model only, in every model. test_sizes.py goes through the presets."""

import logging

import pytest

from odegui.bundled import built_in_names
from odegui.ui.self_test.browsing import Browsing


@pytest.mark.slow
@pytest.mark.wall_clock
@pytest.mark.filterwarnings("ignore::RuntimeWarning")  # The window ignores overflows too.
@pytest.mark.parametrize("name", built_in_names())
def test_every_scene_layer_and_view_works(open_window, tmp_path, caplog, name):
    teacher = open_window("apple" if name == "ball" else "ball")
    teacher.pick(name)
    assert teacher.run.model.source.file == name
    browsing, done = Browsing(teacher.window, tmp_path), []
    for title, check in browsing.checks_of(name):
        check()
        browsing.settle()
        done.append(title)
    assert "view equations" in done
    assert all(record.levelno < logging.ERROR for record in caplog.records), caplog.text
