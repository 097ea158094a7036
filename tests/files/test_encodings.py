import pytest
from helpers import model_of
from hypothesis import given
from hypothesis import strategies as st

from odegui import Problem, load, simulate
from odegui.cli.main import main
from odegui.files.text import read_text

DECAY = "x' = -x; x(0) = 1"


def saved(folder, title, encoding, equations=DECAY):
    (path := folder / "model.toml").write_bytes(f'title = "{title}"\nequations = "{equations}"\n'.encode(encoding))
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@given(title=st.text("aθωä ばね振動ー°²😀", min_size=1, max_size=12))
def test_unicode_is_never_taken_for_anything_else(tmp_path, encoding, title):
    decoded = read_text(saved(tmp_path, title, encoding))
    assert decoded.text.startswith(f'title = "{title}"')
    assert decoded.guess is None


@pytest.mark.parametrize(
    ("title", "encoding", "named"), [("減衰振動", "cp932", "Shift-JIS"), ("Chute à vide", "cp1252", "Windows-1252")]
)
def test_a_guess_is_told(tmp_path, title, encoding, named):
    model = load(saved(tmp_path, title, encoding))
    assert model.title == title
    [warning] = simulate(model).warnings
    assert named in warning


def test_a_wrong_guess_is_mended_as_the_warning_advises(tmp_path, capsys):
    path = saved(tmp_path, "Gedämpfte", "cp1252")
    assert "choose its encoding, or save it as UTF-8" in simulate(load(path)).warnings[0]
    for model in (load(path, encoding="cp1252"), load(saved(tmp_path, "Gedämpfte", "utf-8"))):
        assert model.title == "Gedämpfte"
        assert simulate(model).warnings == []
    assert main(["run", str(saved(tmp_path, "Маятник", "cp1251")), "--encoding", "cp1251"]) == 0
    assert "Маятник" in capsys.readouterr().out


def test_a_mistake_in_a_guessed_file_advises_utf_8(tmp_path):
    with pytest.raises(Problem, match="UTF-8"):
        load(saved(tmp_path, "a", "cp1252", "x' = -x²; x(0) = 1 + y"))


@pytest.mark.parametrize(("encoding", "says"), [("latin-99", "no encoding"), ("hex", "no encoding"), ("ascii", "not")])
def test_an_encoding_that_cannot_read_the_file_is_refused(tmp_path, encoding, says):
    with pytest.raises(Problem, match=says):
        load(saved(tmp_path, "ä", "utf-8"), encoding=encoding)


def test_a_western_degree_sign_is_never_taken_for_a_minus(tmp_path):
    path = saved(tmp_path, "a", "cp1252", "x' = 30° + 1; x(0) = 0")
    assert simulate(load(path), t_end=1).end_state["x"] == pytest.approx(1.5235988)


def test_the_long_vowel_mark_is_a_minus_unless_it_follows_kana():
    minus = "ー"
    model = model_of(f"x' = {minus}レート x{minus}質量{minus}1e{minus}1; x(0) = 1; レート = 2; 質量 = 3")
    plain = model_of("x' = -2x - 3.1; x(0) = 1")
    assert "レート" in model.parameters
    assert simulate(model, {"x(0)": f"{minus}2"}).end_state == pytest.approx(simulate(plain, {"x(0)": -2}).end_state)
