"""Archives that are odd, damaged or too large, and the command."""

import struct
import zipfile
from contextlib import suppress
from pathlib import Path
from random import Random

import numpy as np
import pytest
from click.testing import CliRunner

from tests.vasl.archives import WOODS, Canvas, blocks, gzipped, zipped
from webboard.board.files.reader import read_board
from webboard.board.los import Sightlines
from webboard.cli import main
from webboard.files import BadFile
from webboard.vasl import MAX_ARCHIVE, import_board
from webboard.vasl.archive import MAX_UNPACKED
from webboard.vasl.codes import KNOWN

SMALL = Canvas(3, 2).paint(WOODS, "B1")
LOS = gzipped(blocks(SMALL.body()))


def of_body(body: bytes) -> bytes:
    return zipped({"LOSData": gzipped(blocks(body))})


def speckled() -> bytes:
    canvas = Canvas()
    canvas.codes[:] = np.random.default_rng(1).choice([0, WOODS], canvas.codes.shape)
    return canvas.archive()


@pytest.mark.parametrize(
    ("file", "metadata", "name", "id"),
    [
        ("C:\\boards\\bd03 (1).zip", None, "bd03", "3"),
        ("bd5a", b'<boardMetadata name="01"/>', "bd5a", "5a"),
        ("download.zip", b'<boardMetadata name="17" author="Jos\xe9"><never closed', "bd17", "17"),
        ("download.zip", '<boardMetadata name="Board 9"/>'.encode("utf-16"), "bd9", "9"),
        ("Río largo y ancho", b"not XML", "bdrolargoy", "rolargoy"),
        ("…", b'<boardMetadata name="" version="1&#10;woods = 3" hexWidth="nan" hexHeight="0"/>', "bd0", "0"),
    ],
)
def test_a_board_is_named_whatever_its_metadata(file: str, metadata: bytes | None, name: str, id: str) -> None:
    imported = import_board(SMALL.archive(metadata), file)
    assert (imported.name, imported.board.id) == (name, id)


def test_the_board_may_be_in_a_folder() -> None:
    assert import_board(SMALL.archive(folder="boards/bd07/"), "x").board == SMALL.board()


REFUSED = {
    "no terrain data (LOSData)": lambda: zipped({"BoardMetadata.xml": b"<a/>", "bd07.gif": b"GIF"}),
    "not a VASL board": lambda: b"woods = []",
    "the archive is damaged": lambda: SMALL.archive()[:-30],
    "holds 2 boards": lambda: zipped({"a/LOSData": LOS, "b/LOSData": LOS}),
    "larger than the limit of 20 MB": lambda: bytes(MAX_ARCHIVE + 1),
    "limit of 5000 files": lambda: zipped(dict.fromkeys(map(str, range(5001)), b""), zipfile.ZIP_STORED),
    "unusual method": lambda: zipped({"LOSData": LOS}, zipfile.ZIP_BZIP2),
    "LOSData unpacks to more": lambda: zipped({"LOSData": gzipped(bytes(MAX_UNPACKED + 1))}),
    "BoardMetadata.xml unpacks to more": lambda: SMALL.archive(b" " * 2_000_000),
    "DTD or entities": lambda: SMALL.archive(b'<!DOCTYPE a [<!ENTITY b "c">]><a name="&b;"/>'),
    "declares a DTD": lambda: SMALL.archive('<!DOCTYPE a SYSTEM "a.dtd"><a/>'.encode("utf-16")),
    "cannot be unpacked": lambda: zipped({"LOSData": b"plain"}),
    "not in the form": lambda: zipped({"LOSData": gzipped(b"\xac\xed\x00\x05sr")}),
    "cut short": lambda: of_body(SMALL.body()[:5000]),
    "a size of -1 by 2": lambda: of_body(struct.pack(">4i", -1, 2, 3, 4)),
    "the limits are": lambda: of_body(struct.pack(">4i", 100, 50, 1, 1)),
    "do not fit": lambda: of_body(struct.pack(">2i", 3, 4) + SMALL.body()[8:]),
    "too speckled": speckled,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_the_file_and_the_cause(cause: str) -> None:
    with pytest.raises(BadFile) as bad:
        import_board(REFUSED[cause](), "bd07")
    assert str(bad.value).startswith("bd07: ")
    assert cause in str(bad.value)


def damaged(data: bytes, random: Random) -> bytes:
    spoilt = bytearray(data)
    for _ in range(random.randint(1, 4)):
        # The headers are at the two ends.
        at = random.choice((random.randrange(40), -random.randrange(1, 120), random.randrange(len(data))))
        spoilt[at % len(spoilt)] = random.choice((0, 255, random.randrange(256)))
    return bytes(spoilt[: random.randrange(len(data))] if random.random() < 0.1 else spoilt)


def test_damage_at_any_depth_gives_a_board_or_a_message() -> None:
    random, xml = Random(1), b'<?xml version="1.0" encoding="UTF-8"?><boardMetadata name="7" hexWidth="56.25"/>'
    for _ in range(40):
        for data in (
            damaged(SMALL.archive(), random),
            damaged(SMALL.archive(), random),
            zipped({"LOSData": damaged(LOS, random)}),
            zipped({"LOSData": gzipped(damaged(blocks(SMALL.body()), random))}),
            of_body(damaged(SMALL.body(), random)),
            SMALL.archive(damaged(xml, random)),
        ):
            with suppress(BadFile):
                import_board(data, "bd07")


def scribbled(seed: int) -> Canvas:
    random, canvas = Random(seed), Canvas(5, 3, scale=0.5)
    codes = [*KNOWN, 255, *[8, 14, 30, 32, 42, 51, 60, 65, 70, 84] * 12]
    for _ in range(random.randint(3, 30)):
        points = [(random.uniform(0, 225), random.uniform(0, 194)) for _ in range(random.randint(1, 3))]
        level = random.choice((None, None, 0, 1, 2, -1, -2, 127, -128))
        canvas.paint(random.choice(codes), *points, radius=random.uniform(2, 30), level=level)
    canvas.stairs = {"B1", "C2"}
    return canvas


@pytest.mark.parametrize("seed", range(25))
def test_any_scribble_makes_a_board_with_mutual_lines_of_sight(seed: int) -> None:
    board = scribbled(seed).board()
    sight = Sightlines(board, 7)
    for one in sorted(board.hexes)[::4]:
        for other in board.hexes:
            assert bool(sight.line(one, other).block) == bool(sight.line(other, one).block)


def test_the_command_writes_the_board_and_prints_the_stand_ins(tmp_path: Path) -> None:
    (tmp_path / "bd07").write_bytes(Canvas().paint(61, "C2").archive())
    result = CliRunner().invoke(main, ["import-board", str(tmp_path / "bd07"), "-o", str(tmp_path / "río.toml")])
    assert result.exit_code == 0
    assert "forest, played as woods: C2" in result.output
    assert read_board((tmp_path / "río.toml").read_text("utf-8"), "río.toml").id == "7"
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize(
    ("archive", "output", "cause"),
    [
        ("bad", "old.toml", "not a VASL board"),
        ("missing", "old.toml", "no such file"),
        (".", "old.toml", "a folder"),
        ("good", "good", "the archive itself"),
        ("good", ".", "a folder"),
        ("good", "missing/new.toml", "cannot be written"),
    ],
)
def test_a_command_that_fails_changes_no_file(tmp_path: Path, archive: str, output: str, cause: str) -> None:
    files = {"bad": b"?", "good": SMALL.archive(), "old.toml": b"woods = []"}
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    result = CliRunner().invoke(main, ["import-board", str(tmp_path / archive), "-o", str(tmp_path / output)])
    assert (result.exit_code, cause in result.output) == (2, True)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == files


@pytest.mark.parametrize("named", [(), ("-o", "bd07.toml")])
def test_importing_again_keeps_corrections(tmp_path: Path, monkeypatch: pytest.MonkeyPatch, named: tuple) -> None:
    monkeypatch.chdir(tmp_path)
    Path("bd07").write_bytes(SMALL.archive())
    command, board = ["import-board", "bd07", *named], Path("bd07.toml")
    assert [CliRunner().invoke(main, command).exit_code for _ in range(2)] == [0, 0]
    corrected = b'marsh = ["B2"]\n' + board.read_bytes()
    board.write_bytes(corrected)
    result = CliRunner().invoke(main, command)
    assert (result.exit_code, board.read_bytes()) == (2, corrected)
    assert "bd07.toml: this file is already there" in result.output
