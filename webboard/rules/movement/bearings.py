"""Where along its path a mover has to roll to keep its way (E1.531)."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from webboard.rules.marks import Mark, NightClass
from webboard.rules.movement.outlay import Footing, Outlay
from webboard.rules.movement.party import Party, starts_its_move
from webboard.rules.night.classes import class_of_stack
from webboard.rules.night.sight import known_enemies
from webboard.rules.night.stray_risk import landmark
from webboard.rules.orders import EXIT, STAIRS, Enter, Leg, Skirt
from webboard.rules.units import Gear
from webboard.words.say import Say, say


class StrayRoll(NamedTuple):
    before: int  # which outlay
    night_class: NightClass
    left_behind: Say | None  # the landmark that had put it off


def excused(party: Party) -> bool:
    """A Known enemy in sight as the move starts excuses the roll for the whole phase."""
    position, unit = party.position, party.units[0]
    if unit.has(Mark.BERSERK, Mark.RECALLED):  # E1.533
        return True
    starting = starts_its_move(position, unit) and unit.hex in position.board
    return starting and bool(known_enemies(position, party.units))


def roll_is_due(party: Party, footing: Footing, path: Sequence[Leg]) -> bool:
    """As it is about to leave a hex with nothing to steer by: for a vehicle, before it starts or turns to do so."""
    if footing.gear is Gear.STOPPED and party.units[0].has(Mark.BOGGED):
        return False  # it has first to work free
    within_its_hex = path[0].hex == footing.hex if isinstance(path[0], Enter | Skirt) else path[0] in STAIRS
    return _leaves_hex(footing, path) and not within_its_hex and not landmark(party.position, *footing.at)


def foreseen(party: Party, outlays: Sequence[Outlay]) -> tuple[StrayRoll | None, Say | None]:
    """The roll that this path will bring, or else why it brings none."""
    path = [outlay.leg for outlay in outlays]
    if not _leaves_hex(party.footing, path):
        return None, None
    if party.units[0].progress.settled:
        return None, say("plan.settled")
    footing, steered_by = party.footing, None
    for index, outlay in enumerate(outlays):
        if outlay.reasons and _leaves_hex(footing, path[index:]):
            if footing.spent == party.footing.spent and excused(party.at(footing)):
                return None, say("plan.enemy-in-sight")
            if roll_is_due(party, footing, path[index:]):
                return StrayRoll(index, _class_at(party, footing), steered_by), None
            steered_by = landmark(party.position, *footing.at) or steered_by
        footing = outlay.after
    return None, say("plan.landmark", landmark=steered_by) if steered_by else None


def _leaves_hex(footing: Footing, path: Sequence[Leg]) -> bool:
    return any(leg.hex != footing.hex if isinstance(leg, Enter | Skirt) else leg == EXIT for leg in path)


def _class_at(party: Party, footing: Footing) -> NightClass:
    moved = party.at(footing).units
    position = replace(party.position, units=party.position.units | {unit.id: unit for unit in moved})
    return class_of_stack(position, moved)
