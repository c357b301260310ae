"""The shots that the DEFENDER could take in the open window."""

from collections.abc import Iterator
from itertools import groupby

from webboard.rules.fire import panzerfaust, shot
from webboard.rules.fire.panzerfaust import Rocket
from webboard.rules.fire.shot import Shot
from webboard.rules.night.sight import makes_out
from webboard.rules.orders import DESPERATION, INHERENT, PANZERFAUST, Fire
from webboard.rules.position import Position
from webboard.rules.reasons import Refusal
from webboard.rules.units import Unit, ids


def aim(position: Position, order: Fire) -> Shot | Rocket:
    if order.weapon in (PANZERFAUST, DESPERATION):
        return panzerfaust.aim(position, order)
    return shot.aim(position, order)


def legal(position: Position, order: Fire) -> Shot | Rocket | None:
    try:
        return aim(position, order)
    except Refusal:
        return None


def chances(position: Position) -> list[Fire]:
    """Each Location's whole fire group, then each unit's own choices of weapon."""
    if not position.movers:
        return []
    mover = position.movers[0]
    watchers = [unit for unit in position.units_of(position.defender) if makes_out(position, unit, mover)]
    found: list[Fire] = []
    for _, stack in groupby(sorted(watchers, key=lambda unit: unit.at), key=lambda unit: unit.at):
        units = list(stack)
        singles = [order for unit in units for order in choices(position, (unit,))]
        found += [*_whole_group(position, units, singles), *singles]
    return list(dict.fromkeys(found))


def choices(position: Position, units: tuple[Unit, ...]) -> Iterator[Fire]:
    """The different ways in which just these units could fire."""
    guns = dict.fromkeys(weapon.gun.type.lower() for unit in units for weapon in unit.weapons)
    seen: list[Shot | Rocket] = []
    for weapon in (None, *guns, INHERENT, PANZERFAUST, DESPERATION):
        order = Fire(ids(units), position.movers[0].hex, weapon)
        aimed = legal(position, order)
        if aimed is not None and aimed not in seen:
            seen.append(aimed)
            yield order


def _whole_group(position: Position, units: list[Unit], singles: list[Fire]) -> list[Fire]:
    """All the troops that can use their FP, under the best leader who can direct them."""
    able = {order.units[0] for order in singles if order.weapon is None}
    troops = [unit for unit in units if unit.id in able and not unit.is_leader]
    leaders = sorted(
        (unit for unit in units if unit.is_leader and unit.leadership <= 0), key=lambda unit: unit.leadership
    )
    groups = [*([*troops, leader] for leader in leaders), troops] if troops else []
    orders = (Fire(ids(group), position.movers[0].hex) for group in groups)
    return [order for order in orders if legal(position, order)][:1]
