"""Seeded properties of the scenario, board and order readers. RANDOM_FILES=2000 tries more than the usual few."""

import contextlib
import copy
import os
import tomllib
from random import Random

import pytest
import tomli_w

from tests.cards.kohima import TEXT
from tests.table import scenario
from webboard.board.files.maps import Shelf
from webboard.board.files.reader import read_board
from webboard.board.files.writer import map_table
from webboard.cards.reader import read_scenario
from webboard.cards.writing import write_scenario
from webboard.engine import engine
from webboard.files import BadFile, decode
from webboard.files.layout import toml_text
from webboard.games.headless.runner import Runner
from webboard.rules.kernel.dice import Dice

TRIES = int(os.environ.get("RANDOM_FILES", "150"))
BOARD = """id = "17"
title = "Año"
to = "G4"
woods = ["G2", "F2"]
road = ["D1 D2 D3"]
stone-building = ["C3 C4"]
storeys-2 = ["C3"]
stairs = ["C3"]
hedge = ["E2-E3"]
level-1 = ["E2"]
outlines.woods = ["290,100 330,100 330,140 290,140"]
"""
JOINED = """date = "1944-10"
turns = 2
nvr = 2
side = [{ id = "us", nation = "american" }, { id = "de", nation = "german" }]
unit = [{ id = "a", side = "us", type = "6-6-6", at = "17B2" }, { id = "g", side = "de", type = 467, at = "4B2" }]
[map]
boards = [["one", { board = "one", id = "4", turned = true }]]
from = "17A1"
brush = ["4E1"]
open = ["17F2"]
read-as = { hedge = "wall" }
"""
ORDERS = "# Two moves\ndice 3 4\nmove a K3, K4\npass\nnext\npropose mark a pinned\naccept\n"
ODD = (
    -1,
    0,
    1,
    2,
    5,
    12,
    99,
    10**15,
    1.5,
    True,
    False,
    "",
    " ",
    "?",
    "é²",
    "{x}",
    "1-1-1",
    "10-3",
    "75L",
    [],
    [[]],
    {},
)


@pytest.fixture
def shelf(tmp_path):
    (tmp_path / "one.toml").write_text(BOARD, encoding="utf-8")
    return Shelf(tmp_path)


def slots(data):
    """Each container in plain data, with each of its keys."""
    for key in list(data) if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from slots(data[key])


def altered(text, chance):
    """Still TOML, with a value or two lost, made odd, or taken from elsewhere in the file."""
    data = tomllib.loads(text)
    for _ in range(chance.randint(1, 2)):
        (holder, key), (other, name) = chance.choices(list(slots(data)), k=2)
        match chance.randrange(4):
            case 0:
                del holder[key]
            case 1:
                holder[key] = copy.deepcopy(chance.choice(ODD))
            case 2 if isinstance(holder, dict) and isinstance(name, str):
                holder[name] = copy.deepcopy(other[name])
            case _:
                holder[key] = chance.randint(0, 12) if type(holder[key]) is int else copy.deepcopy(other[name])
    return tomli_w.dumps(data)


def damaged(text, chance):
    data = text.encode(chance.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))
    at = chance.randrange(len(data))
    return data[:at] + chance.randbytes(chance.randrange(4)) + data[at + chance.randrange(12) :]


def outcomes(text, read):
    """What each altered or damaged copy reads as, if it has no faults. Any fault names its file."""
    for seed in range(TRIES):
        chance = Random(seed)
        try:
            yield read(altered(text, chance) if seed % 4 else decode(damaged(text, chance), "x.toml"))
        except BadFile as bad:
            assert bad.faults and all(fault.file.endswith(".toml") and fault.cause for fault in bad.faults)


@pytest.mark.parametrize("text", [TEXT, JOINED], ids=["own counters", "joined boards"])
def test_a_scenario_gives_faults_or_else_opens_and_reads_back_equal(text, shelf):
    read_scenario(text, "x.toml", shelf)
    sound = list(outcomes(text, lambda text: read_scenario(text, "x.toml", shelf)))
    for one in sound:
        assert read_scenario(write_scenario(one), "x.toml") == one
        engine.begin(one, Dice(b"seed"))
    assert sound


def test_a_board_gives_faults_or_else_reads_back_equal():
    sound = list(outcomes(BOARD, lambda text: read_board(text, "x.toml")))
    assert sound and all(read_board(toml_text(map_table(board)), "x.toml") == board for board in sound)


def test_damaged_orders_give_nothing_worse_than_faults():
    played = scenario("a us 6-6-6 K2")
    for seed in range(TRIES):
        with contextlib.suppress(BadFile):
            Runner(played, 1).play(decode(damaged(ORDERS, Random(seed)), "orders.txt"), "orders.txt")


def test_every_unreadable_order_is_listed_at_once():
    with pytest.raises(BadFile) as bad:
        Runner(scenario("a us 6-6-6 K2")).play("mvoe a K3\nnext\ndice 7\n", "orders.txt")
    assert [fault.line for fault in bad.value.faults] == [1, 3] and "Did you mean “move”?" in str(bad.value)


def test_loosely_typed_orders_play_the_same():
    runners = [Runner(scenario("a us 6-6-6 K2"), 1) for _ in range(2)]
    runners[0].play("dice 3 4\nmove a K3 K4")
    runners[1].play(decode('DICE "3", "4"\r\n Move  A\tk3 ,k4 '.encode("utf-16"), "orders.txt"))
    assert runners[0].report() == runners[1].report()


def test_a_misspelt_unit_in_an_order_gets_the_nearest():
    with pytest.raises(BadFile, match="Did you mean “rifles”"):
        Runner(scenario("rifles us 6-6-6 K2")).play("move rifels K3")
