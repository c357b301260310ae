"""What a hit does to a vehicle (C7, D3.2, D.8)."""

from msgspec.structs import replace

from webboard.board.hexes import turned
from webboard.model import Event, Mark, Position, Unit
from webboard.model.counters import Gun, MachineGun
from webboard.model.orders import Manner
from webboard.model.rolls import DR
from webboard.model.steps import Step
from webboard.rules import results
from webboard.rules.fire import cover
from webboard.rules.fire.attack import TargetAttack, gathered, strike
from webboard.rules.kernel import Play
from webboard.rules.ordnance import tables
from webboard.rules.ordnance.to_hit import Round
from webboard.rules.results import crews
from webboard.words.say import say

_FACES = ("front", "side", "rear")
_UNNERVING = 5  # a hit that this DR would make a kill or a shock frightens a crew that cannot drive off (D5.5)


def face_struck(round: Round, target: Unit, turret: bool, coloured: int = 6) -> str:
    """By the hexside that the shot comes in at; at a corner, the face that is worse for the firer (D3.2)."""
    assert target.facing is not None
    facing, origin = target.turret_facing if turret else target.facing, round.firer.hex
    if origin == target.hex:
        return _FACES[(6 - coloured) // 2]
    if target.bypass or not round.line.sight.line.enters:  # D2.32
        arcs = target.hex.arcs_to(origin)
        return "front" if facing in arcs else "rear" if turned(facing, 3) in arcs else "side"
    around = ("front", "front", "side", "rear", "rear", "side")
    return min((around[(side - facing) % 6] for side in round.line.sight.line.enters), key=_FACES.index)


def number_needed(round: Round, target: Unit, face: str, turret: bool, critical: bool = False) -> int:
    """The Final TK#."""
    weapon, times = round.weapon, 2 if critical else 1
    armour = target.chassis.front if face == "front" else target.chassis.side
    if armour is None:
        return tables.against_unarmoured(weapon) * times
    change = tables.range_change(weapon, round.firer.hex.range_to(target.hex))
    return weapon.to_kill * times + (face == "rear") + change - (armour.turret if turret else armour.hull)


def roll_for_effect(play: Play, round: Round, to_hit: DR, critical: bool, on_the_ift: bool) -> DR:
    """A small gun that hits on doubles hits twice, and keeps the better roll (C3.8). To Kill wakes no sniper."""
    twice = isinstance(round.weapon, Gun) and round.weapon.calibre <= 40 and to_hit.doubles and not critical
    roll = play.roll_in_earshot if on_the_ift else play.roll
    rolls = [roll(round.firer.side) for _ in range(1 + twice)]
    rolls.sort(key=lambda dice: dice.original)
    if twice:
        play.tell(Event(say("event.second-hit"), "C3.8", dice=tuple(rolls[1])))
    return rolls[0]


def resolve(play: Play, round: Round, target: Unit, to_hit: DR, where: str) -> list[Step]:
    results.reveal(play, [target], "A12.14", say("why.under-fire"))
    target = play.unit(target.id)
    results.dismay(play, play.position.passengers(target), say("why.under-fire"))  # D6.66
    if Manner.TRACKS in round.order.manner:
        if where == "hull":
            crews.suffer(play, target, "immobilised", "C5.7")
        return []
    critical, turret = where == "critical", target.is_afv and (where == "turret" or round.hull_down)
    face = face_struck(round, target, turret, to_hit.coloured)
    number = number_needed(round, target, face, turret, critical)
    dice = roll_for_effect(play, round, to_hit, critical, on_the_ift=False)
    dud = dice.original == 12
    why = say("why.to-kill", number=number, face=say(f"face.{face}"), roll=dice.original)
    play.tell(Event(say("event.dud" if dud else "event.to-kill"), "C7.11", why, tuple(dice)))
    exposed = _exposed(play.position, round, target)
    if dud or not _harm(play, round, target, dice.original, number, turret):
        deadly = number > _UNNERVING or (number == _UNNERVING and turret)
        if deadly and target.has(Mark.BOGGED, Mark.IMMOBILISED):
            crews.lose_nerve(play, target)
    destroyed = dice.original < number or _burns(target, dice.original, number)
    if dud or destroyed or any(not vehicle.unbroken for vehicle in play.now([target])):
        return []
    # The To Kill DR is used again on the IFT, even on passengers whom the hit has just put on foot (D.8).
    attacks = (replace(one, targets=left) for one in exposed if (left := play.now(one.targets)))
    return strike(play, gathered(attacks), dice, say("event.collateral", hex=target.hex), "D.8")


def _harm(play: Play, round: Round, target: Unit, roll: int, number: int, turret: bool) -> bool:
    """The rows of the To Kill table, in order. Whether any applied."""
    if _burns(target, roll, number):
        crews.suffer(play, target, "burns", "C7.6")
    elif roll < number:
        crews.suffer(play, target, "wrecked", "C7.6")
    elif roll == number and isinstance(round.weapon, MachineGun):
        results.stun(play, target, recall=False)  # A9.61
    elif roll == number and not turret:
        crews.suffer(play, target, "immobilised", "C7.5")
    elif roll == number or (roll == number + 1 and _rattled(play, round, target)):
        results.shock(play, target)
    else:
        return False
    return True


def _rattled(play: Play, round: Round, target: Unit) -> bool:
    return target.armed and not isinstance(round.weapon, MachineGun) and not crews.task_check(play, target, "C7.41")


def _burns(target: Unit, roll: int, number: int) -> bool:
    return roll - target.chassis.burns_easily <= number / 2


def _exposed(position: Position, round: Round, vehicle: Unit) -> list[TargetAttack]:
    """An attack on its crew and on each passenger, unless they are buttoned up."""
    fp = tables.AP_FP if isinstance(round.weapon, Gun) and vehicle.is_afv else round.weapon.fp
    inside = (*([vehicle] if vehicle.is_afv else []), *position.passengers(vehicle))
    return [TargetAttack((one,), fp, cover.or_armour(position, one, None)) for one in inside if not one.buttoned_up]


def kill_numbers(round: Round) -> list[tuple[str, str, int]]:
    """Against a vehicle: each part that may be hit, its face, and the Final TK#."""
    parts = ("turret",) if round.hull_down else ("hull", "turret") if round.target.is_afv else ("hull",)
    faces = {part: face_struck(round, round.target, part == "turret") for part in parts if round.at_vehicle}
    return [(part, face, number_needed(round, round.target, face, part == "turret")) for part, face in faces.items()]
