"""A vehicle may not stay in the hex of an enemy AFV that it could not hurt (D2.6)."""

from webboard.model import Mark, Position, Unit
from webboard.model.counters import Gun, MachineGun
from webboard.rules.movement.expenditure import Footing

_ROLL = 5  # the Original To Kill DR that has to be able to destroy or shock it
_SMALL_BORE = 25  # mm, up to which a round gains 2 at no range; a larger one gains 1 (C7.24)


def outmatched(position: Position, vehicle: Unit, footing: Footing) -> bool:
    """By one in plain view, whose hex it has driven into."""
    if not footing.entered:
        return False
    foes = (foe for foe in position.foes_at(footing.at, vehicle.side) if foe.is_afv)
    met = (foe for foe in foes if not (foe.concealed or foe.has(Mark.ABANDONED) or _out_of_sight(footing, foe)))
    return any(_best_number(vehicle) - _thinnest(foe) < _ROLL for foe in met)


def _out_of_sight(footing: Footing, foe: Unit) -> bool:
    """Each in bypass, on opposite sides of the obstacle."""
    return bool(footing.bypass and foe.bypass and (footing.bypass.sides[-1] - foe.bypass.sides[-1]) % 6 == 3)


def _best_number(vehicle: Unit) -> int:
    """Of its MA, from the rear. A shell shocks on one more than its TK#, and a MG kills only on one less."""
    guns = [gun.to_kill + 1 + (2 if gun.calibre <= _SMALL_BORE else 1) + 1 for gun in vehicle.working(Gun).values()]
    mgs = [mg.to_kill + 1 + 2 - 1 for mg in vehicle.working(MachineGun).values() if mg.rof]
    return max((*guns, *mgs), default=0)


def _thinnest(afv: Unit) -> int:
    armour = afv.chassis.side
    return min(armour.hull, armour.turret) if armour else 0
