"""What happened, and who may know it. Events are stored: a new field needs a default."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from webboard.words.say import Say

REFEREE = "referee"
SPECTATOR = "spectator"


class Attack(Struct, frozen=True, omit_defaults=True, gc=False):
    """An attack's figures, for programs: on the IFT, or To Hit."""

    drm: int
    fp: float | None = None
    column: int | None = None
    result: str | None = None
    to_hit: int | None = None
    hit: bool | None = None


class Event(Struct, frozen=True, omit_defaults=True, gc=False):
    say: Say
    rule: str = ""
    detail: Say | None = None
    dice: tuple[int, ...] = ()
    attack: Attack | None = None
    only: str | None = None  # this side's secret
    unless: str | None = None  # what the others are told in place of this side's secret
    scripted: bool = False  # its dice were set by a worked example
    roller: str | None = None  # the side whose DR this is the first to tell of

    def known_to(self, role: str) -> bool:
        if self.only is not None:
            return role in (self.only, REFEREE) and role != self.unless
        return self.unless is None or role not in (self.unless, REFEREE)

    def as_believed_by(self, role: str) -> "Event":
        """For that role alone. It may be untrue, so the referee does not hear it."""
        return replace(self, only=role, unless=REFEREE)


def heard_by(role: str, events: Iterable[Event]) -> list[Event]:
    return [event for event in events if event.only is event.unless is None or event.known_to(role)]
