from itertools import product

import pytest

from webboard.files import BadFile, decode, read_text
from webboard.files.text import MAX_BYTES
from webboard.folders import SCENARIOS

TEXT = 'title = "Cañón “norte”"\nturns = 5\n'


SHIPPED = sorted(SCENARIOS.rglob("*.toml"))
AS_SAVED = pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "cp1252"), ("\ufeff", "utf-32-le"), *product(("", "\ufeff"), ("utf-8", "utf-16-le", "utf-16-be"))],
)


@AS_SAVED
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_editors_file_gives_the_same_text(mark, encoding, line_end):
    assert decode((mark + TEXT.replace("\n", line_end)).encode(encoding), "f") == TEXT


@AS_SAVED
def test_every_shipped_file_reads_the_same_however_it_is_saved(mark, encoding):
    assert {path.parent.name for path in SHIPPED} >= {"scenarios", "boards", "lessons"}
    for path in SHIPPED:
        text = path.read_text("utf-8").encode(encoding, "replace").decode(encoding)
        assert decode((mark + text).encode(encoding), "f") == text, path


@AS_SAVED
@pytest.mark.parametrize("form", ["next # {}\n", "# {}\nmove a Q2\n", 'title = "{}"'])
def test_a_short_file_keeps_its_one_accent_or_sign(mark, encoding, form):
    for text in map(form.format, ["é", "Ñ", "Übung", "it’s", "“Á”", "¿Qué?", "6½", "×2", "90°", "…", "a – b"]):
        assert decode((mark + text).encode(encoding), "f") == text


def test_control_characters_are_dropped_and_accents_joined():
    assert decode((TEXT * 6 + "a\x1b\u202en\u0303\tb\x1a").encode(), "f") == TEXT * 6 + "añ\tb"


def test_an_empty_file_is_empty_text():
    assert decode(b"", "f") == ""


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"\x03\x04\x14\x00\x00\x00\x08\x00\x91\xa2", "not a text file"), (TEXT.encode("utf-16")[:-1], "damaged")],
)
def test_bytes_that_are_not_text_are_refused(data, cause):
    with pytest.raises(BadFile, match=f"^f[:,] .*{cause}"):
        decode(data, "f")


def test_a_zero_byte_in_text_is_found_by_its_line():
    with pytest.raises(BadFile, match=r"^f, line 21: .* damaged"):
        decode(b"next\n" * 20 + b"move a\0 Q2\n", "f")


@pytest.mark.parametrize(
    ("name", "cause"),
    [("lost.toml", "no such file"), ("", "a folder"), ("a\0b", "no such file"), ("x" * 5000, "cannot be read|no such")],
    ids=["missing", "folder", "nul", "overlong"],
)
def test_a_path_that_holds_no_file_is_refused(tmp_path, name, cause):
    with pytest.raises(BadFile, match=cause):
        read_text(tmp_path / name)


def test_a_file_may_reach_the_size_limit_but_not_pass_it(tmp_path):
    path = tmp_path / "big.toml"
    path.write_bytes(b"#" * MAX_BYTES)
    assert len(read_text(path)) == MAX_BYTES
    path.write_bytes(b"#" * (MAX_BYTES + 1))
    with pytest.raises(BadFile, match="2 MB"):
        read_text(path)
