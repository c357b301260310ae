"""What a player can tell the game to do. Each prints as its line in the order notation."""

from typing import Literal

from msgspec import Struct

from webboard.board.hexes import Hex, corner_name, turned

PANZERFAUST = "panzerfaust"
DESPERATION = "panzerfaust desperation"
INHERENT = "inherent"


class Enter(Struct, frozen=True, tag="enter", omit_defaults=True):
    hex: Hex
    slow: bool = False  # the terrain's rate beside a road's, or all of a tank's MP for woods

    def __str__(self) -> str:
        return f"{self.hex}:slow" if self.slow else str(self.hex)


class Skirt(Struct, frozen=True, tag="skirt"):
    """Bypass in a hex, along its sides with these neighbours."""

    hex: Hex
    beside: tuple[Hex, ...]

    def __str__(self) -> str:
        return "/".join(map(str, (self.hex, *self.beside)))


class Turn(Struct, frozen=True, tag="turn"):
    corner: int

    @classmethod
    def toward(cls, facing: int, corner: int) -> "tuple[Turn, ...]":
        """The fewest turns, a corner at a time."""
        clockwise = (corner - facing) % 6
        turns = range(1, clockwise + 1) if clockwise <= 3 else range(-1, clockwise - 7, -1)
        return tuple(cls(turned(facing, by)) for by in turns)

    def __str__(self) -> str:
        return f"turn:{corner_name(self.corner)}"


class Handle(Struct, frozen=True, tag="handle"):
    """What a vehicle does on the spot."""

    word: Literal["start", "reverse", "stop", "ce", "bu"]

    def __str__(self) -> str:
        return self.word


Leg = Enter | Skirt | Turn | Handle
START, REVERSE, STOP, CE, BU = Handle("start"), Handle("reverse"), Handle("stop"), Handle("ce"), Handle("bu")


class Move(Struct, frozen=True):
    units: tuple[str, ...]
    path: tuple[Leg, ...]
    double_time: tuple[str, ...] = ()  # those of the units that use it
    assault: bool = False

    def __str__(self) -> str:
        words = ["move", ",".join(self.units)]
        if self.double_time:
            everyone = set(self.double_time) == set(self.units)
            words.append("double-time" if everyone else f"double-time:{','.join(self.double_time)}")
        if self.assault:
            words.append("assault")
        return " ".join([*words, *map(str, self.path)])


class Fire(Struct, frozen=True):
    units: tuple[str, ...]
    hex: Hex
    weapon: str | None = None  # a MG's type in lower case, or one of the names above

    def __str__(self) -> str:
        return f"fire {','.join(self.units)} {self.hex}" + (f" with {self.weapon}" if self.weapon else "")


class Choose(Struct, frozen=True):
    hex: Hex

    def __str__(self) -> str:
        return f"choose {self.hex}"


class Word(Struct, frozen=True):
    """An order of one word."""

    word: Literal["pass", "next", "halt", "end", "undo"]

    def __str__(self) -> str:
        return self.word


PASS, NEXT, HALT, END, UNDO = Word("pass"), Word("next"), Word("halt"), Word("end"), Word("undo")
Order = Move | Fire | Choose | Word


# These stand only in a file of orders, which speaks for both sides.


class QueueDice(Struct, frozen=True):
    faces: tuple[int, ...]


class Wait(Struct, frozen=True):
    hex: Hex


class AskSight(Struct, frozen=True):
    unit: str
    hex: Hex


class AskLos(Struct, frozen=True):
    origin: Hex
    target: Hex


class AskTerrain(Struct, frozen=True):
    hex: Hex


Direction = QueueDice | Wait | AskSight | AskLos | AskTerrain
