"""The roles that are not a side. A side's role is its id."""

from collections.abc import Iterable

from webboard.model import Refusal
from webboard.model.events import SPECTATOR

BOTH = "both"  # plays both sides, with the instructor's tools
HOTSEAT = "hotseat"  # two people at one screen; it sits in whichever side's seat has lifted the curtain
PROJECTOR = "projector"
STUDENT = "student"
CLASS = (PROJECTOR, STUDENT)  # they know what the instructor lets them
WATCHERS = (SPECTATOR, *CLASS)


def check_seated(role: str) -> None:
    if role in WATCHERS:
        raise Refusal("", "refusal.watching")


def check_instructor(role: str) -> None:
    check_seated(role)
    if role != BOTH:
        raise Refusal("", "refusal.instructor-only")


def no_such_side(name: str, sides: Iterable[str]) -> Refusal:
    return Refusal("", "refusal.no-side", side=name[:30], sides=", ".join(sides))
