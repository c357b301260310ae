"""A shot that must first hit, worked out but not yet fired (C3, C13, A9.61)."""

from typing import NamedTuple

from msgspec.structs import replace

from webboard.board.terrain import BUILDINGS, Terrain
from webboard.rules.counters import Gun
from webboard.rules.fire import cover, permission
from webboard.rules.fire.aftermath import lowered_by
from webboard.rules.fire.firepower import Aim, Share, check_weapon, is_fresh, reaching
from webboard.rules.fire.kinds import FireKind, first_kind
from webboard.rules.fire.targets import counts_as_concealed, phantom, sight_of, targets_in
from webboard.rules.hindrances import hindrances
from webboard.rules.marks import Mark
from webboard.rules.night.sight import Sight
from webboard.rules.orders import PANZERFAUST, Fire, Manner
from webboard.rules.ordnance import cases, panzerfaust, tables
from webboard.rules.position import Position
from webboard.rules.reasons import Reason, Reasons, Refusal, modifier, plus
from webboard.rules.rolls import DR, EVERY_DR
from webboard.rules.units import Gear, Unit, inexperienced
from webboard.rules.vehicles.turret import Swing, swing

_TRACKS_WITHIN = 6  # hexes (C5.7)
_MANNERS = {
    "cannon": {Manner.INTENSIVE, Manner.TRACKS},
    "rocket": {Manner.DESPERATION, Manner.TRACKS},
    "mg": {Manner.ARMOUR},
}


class Round(NamedTuple):
    order: Fire
    firer: Unit
    leader: Unit | None
    gun: Gun
    slot: int | None  # none for a Panzerfaust
    kind: FireKind
    target: Unit
    sight: Sight
    to_hit: int
    drm: Reasons
    tem: Reason | None
    check_drm: Reasons  # a Panzerfaust's
    hull_down: bool
    desperate: bool  # fired indoors, backblast and all
    fails_on: int  # the Original To Hit DR that breaks the weapon, or hurts a Panzerfaust's firer
    swing: Swing | None

    @property
    def at_vehicle(self) -> bool:
        return self.target.is_vehicle and not self.target.concealed

    @property
    def need(self) -> int:
        """The highest roll that hits."""
        return self.to_hit - modifier(self.drm)

    def counted(self, dice: DR) -> int:
        """From a vehicle under way, the lower die counts double (C5.35)."""
        return dice.original + min(dice) * (self.gun.kind == "cannon" and self.firer.gear is not Gear.STOPPED)

    def needs_another_die(self, dice: DR) -> bool:
        if self._shells_infantry and self.need >= self.counted(dice):
            return dice.original == 2 and not self._squarely(dice)
        return dice.original == 2 and self.need <= self.counted(dice)

    def strikes(self, dice: DR, another: int | None) -> str | None:
        """Where it hits: "critical", "turret" or "hull". None for a miss (C3.6-.9)."""
        roll = self.counted(dice)
        if dice.original == 2 and self.need < roll:
            where = {1: "critical", 2: "turret", 3: "hull"}.get(another or 0)
        elif roll > self.need or (self.slot is None and dice.original >= self.fails_on):
            return None
        elif self._shells_infantry:
            lucky = another is not None and another <= max(1, self.to_hit / 2)
            where = "critical" if self._squarely(dice) or lucky else "hull"
        elif dice.original == 2:
            where = "critical" if self.need > roll or another == 1 else "turret" if self.hull_down else "hull"
        else:
            where = "turret" if dice.coloured < dice.white else "hull"
        if where == "critical" and (self.gun.kind == "mg" or Manner.TRACKS in self.order.manner):
            where = "turret" if self.hull_down else "hull"
        return None if self.hull_down and where == "hull" else where

    @property
    def chance_ready(self) -> float:
        return sum(panzerfaust.is_ready(die, self.check_drm) for die in range(1, 7)) / 6 if self.slot is None else 1

    @property
    def chance_to_hit(self) -> float:
        return (
            sum(
                self.strikes(dice, die if self.needs_another_die(dice) else None) is not None
                for dice in EVERY_DR
                for die in range(1, 7)
            )
            / 216
        )

    @property
    def _shells_infantry(self) -> bool:
        return self.gun.kind == "cannon" and not self.at_vehicle

    def _squarely(self, dice: DR) -> bool:
        return self.counted(dice) + modifier(self.drm) < self.to_hit / 2  # C3.7


def is_ordnance(units: tuple[Unit, ...], order: Fire) -> bool:
    named = (weapon for unit in units for weapon in unit.weapons if order.weapon and weapon.goes_by(order.weapon))
    return order.weapon == PANZERFAUST or Manner.ARMOUR in order.manner or any(one.gun.kind != "mg" for one in named)


def aim(position: Position, side: str, order: Fire) -> Round:
    firer, leader = _crew(permission.firers_of(position, side, order), order)
    kind = first_kind(position, firer)
    slot = _slot(position, firer, order, kind)
    gun = panzerfaust.rocket(position.setting) if slot is None else firer.weapons[slot].gun
    if order.spray or not set(order.manner) <= _MANNERS[gun.kind]:
        raise Refusal("C3.3", "refusal.manner", word=order.spray or min(set(order.manner) - _MANNERS[gun.kind]))
    targets = targets_in(position, side, order.hex, order.target)
    found = sight_of(position, firer, order.hex, targets)
    distance = firer.hex.range_to(order.hex)
    if gun.kind != "cannon" and distance > gun.range:
        rule = "C13.32" if slot is None else "A9.61" if gun.kind == "mg" else "C13.42"
        raise Refusal(rule, "refusal.rocket-range", name=gun.type, range=distance, reach=gun.range)
    permission.check_shots_left(position, (firer,), order.hex, ordnance=gun.kind != "mg", repeat=True)

    target = _target(targets, order.target, side) or phantom(position, side, order.hex)
    at_vehicle = target.is_vehicle and not target.concealed
    tem = cover.tem(position, firer, target, found)
    hull_down = at_vehicle and tem is not None and found.line.barrier is Terrain.WALL and tem.rule == "B9.3"  # D4.2
    backblast, desperate = _backblast(position, firer, order, kind) if gun.kind == "rocket" else ([], False)
    turned = swing(position, firer, [gun], order.hex) if firer.is_vehicle else None
    hindered = hindrances(position, firer.hex, order.hex, found.line)
    drm = (
        *(turned.drm if turned else ()),
        *backblast,
        *cases.of_the_firer(position, firer, gun, kind, order.hex),
        *_of_the_manner(firer, slot, order),
        *(cases.of_a_vehicle(position, firer, target) if at_vehicle else ()),
        *(() if at_vehicle else cover.for_moving(position, target, sheltered=bool(tem or hindered))),
        *([plus(2, "drm.concealed", "C6.2")] if counts_as_concealed(target, found) else []),
        *(cases.of_the_range(firer, target) if gun.kind != "rocket" else ()),
        *(cases.of_acquisition(position, firer, order.hex) if gun.kind == "cannon" else ()),
        *([tem] if tem and not hull_down else []),
        *hindered,
        *cover.for_night(position, firer.hex, order.hex),
        *permission.firers_drm(position, (firer,), leader),
    )
    number = tables.to_hit(position.setting, side, gun, distance, at_vehicle)
    check = panzerfaust.check_drm(position, firer, at_vehicle and target.is_afv) if slot is None else ()
    fails_on = _fails_on(position, firer, slot, order)
    order = replace(order, weapon=order.weapon if slot is None else firer.weapons[slot].name)
    return Round(
        order,
        firer,
        leader,
        gun,
        slot,
        kind,
        target,
        found,
        number,
        drm,
        tem,
        check,
        hull_down,
        desperate,
        fails_on,
        turned,
    )


def check_worthwhile(position: Position, round: Round) -> Round:
    """Refuses a target that its firer can tell is the wrong one for the weapon."""
    target, gun = round.target, round.gun
    at_afv = round.at_vehicle and target.is_afv
    if gun.kind == "mg" and not at_afv:
        raise Refusal("A9.61", "refusal.needs-armour")
    if gun.kind == "rocket" and not round.at_vehicle:
        walled = round.tem and round.tem.rule == "B9.3" and round.sight.line.barrier is Terrain.WALL
        indoors = round.tem and position.board.terrain(target.hex) & BUILDINGS
        if not (walled or indoors or target.has(Mark.PILLBOX)):
            raise Refusal("C8.31", "refusal.pf-infantry")
    if Manner.TRACKS in round.order.manner:
        hulls = [armour.hull for armour in (target.chassis.front, target.chassis.side) if armour] if at_afv else []
        far = round.firer.hex.range_to(target.hex) > _TRACKS_WITHIN
        if not hulls or gun.to_kill <= min(hulls) or far or round.hull_down:
            raise Refusal("C5.7", "refusal.no-tracks")
    return round


def _crew(units: tuple[Unit, ...], order: Fire) -> tuple[Unit, Unit | None]:
    """The firer, and a leader who directs him. Of two single men, the second only loads (C13.45)."""

    def holds(unit: Unit) -> bool:
        return any(weapon.goes_by(order.weapon or "") for weapon in unit.weapons)

    firer, *others = sorted(units, key=lambda unit: (not holds(unit), unit.is_leader))
    if len(others) > 1 or (others and not others[0].is_leader):
        raise Refusal("C13.31", "refusal.pf-one-unit")
    if firer.is_leader and order.weapon != PANZERFAUST and not others:
        raise Refusal("C13.45", "refusal.needs-loader")
    if others:
        permission.check_may_direct(others[0], (firer,))
    return firer, others[0] if others else None


def _slot(position: Position, firer: Unit, order: Fire, kind: FireKind) -> int | None:
    if order.weapon == PANZERFAUST:
        panzerfaust.check_available(position, firer)
        return None
    working = [
        slot
        for slot, weapon in enumerate(firer.weapons)
        if not weapon.malfunctioned and (weapon.goes_by(order.weapon) if order.weapon else weapon.gun.kind == "mg")
    ]
    if not working:
        raise Refusal("A9", "refusal.no-weapon", unit=firer.name, weapon=str(order.weapon or "MG")[:30].upper())
    if Manner.INTENSIVE in order.manner:
        weapon = firer.weapons[working[0]]
        if not (weapon.marker and weapon.used) or weapon.intensive or kind in (FireKind.ADVANCING, FireKind.BOUNDING):
            raise Refusal("C5.6", "refusal.no-intensive")
        ready = working
    else:
        ready = [slot for slot in working if is_fresh(position, firer, slot)]
    if not ready:
        raise Refusal("A7.1", "refusal.has-fired", unit=firer.name)
    slot = max(ready, key=lambda one: firer.weapons[one].gun.fp)
    weapon = firer.weapons[slot]
    check_weapon(position, firer, weapon, kind, order.hex)
    if weapon.gun.kind == "mg":
        halved = any(
            one.factor and one.value < 1 for one in reaching(position, Share(firer, slot, kind), Aim(order.hex)).reasons
        )
        if halved or (weapon.gun.mount and not weapon.gun.rof):  # only a MG that is the MA (D3.54)
            raise Refusal("A9.61", "refusal.mg-against-armour")
    return slot


def _target(targets: list[Unit], named: str | None, side: str) -> Unit | None:
    """The one named; or else an AFV, another vehicle, or whoever is plainest to see."""
    foes = [unit for unit in targets if unit.side != side and not (unit.has(Mark.HIDDEN) or unit.aboard)]
    if named and not any(named in (unit.id, unit.alias) for unit in foes):
        raise Refusal("C3.3", "refusal.no-unit", id=named[:30])
    return min(
        foes,
        key=lambda unit: (named not in (unit.id, unit.alias), unit.concealed, not unit.is_afv, not unit.is_vehicle),
        default=None,
    )


def _backblast(position: Position, firer: Unit, order: Fire, kind: FireKind) -> tuple[list[Reason], bool]:
    """Its DRM, and whether the shot is one of Desperation instead (C13.8-.81)."""
    board = position.board
    indoors = bool(board.terrain(firer.hex) & BUILDINGS)
    enclosed = firer.has(Mark.PILLBOX) or bool(firer.aboard)
    if board.level(order.hex) - board.level(firer.hex) >= 2 and firer.hex.range_to(order.hex) == 1 and indoors:
        raise Refusal("C13.81", "refusal.pf-too-steep")
    declared = Manner.DESPERATION in order.manner
    if enclosed or (indoors and (declared or firer.has(Mark.PINNED))):
        return [], True
    if declared:
        raise Refusal("C13.81", "refusal.manner", word=Manner.DESPERATION)
    return [plus(2, "drm.backblast", "C5.34")] if indoors and kind is not FireKind.OPPORTUNITY else [], False


def _of_the_manner(firer: Unit, slot: int | None, order: Fire) -> list[Reason]:
    captured = slot is not None and firer.weapons[slot].captured
    causes = (
        (Manner.INTENSIVE in order.manner, plus(2, "manner.intensive", "C5.6")),
        (Manner.TRACKS in order.manner, plus(5, "manner.tracks", "C5.7")),
        (captured, plus(2, "drm.captured", "C5.8")),
    )
    return [reason for applies, reason in causes if applies]


def _fails_on(position: Position, firer: Unit, slot: int | None, order: Fire) -> int:
    if slot is None:
        return 11 if inexperienced(firer, position.company(firer)) else 12  # C13.36
    weapon = firer.weapons[slot]
    return weapon.gun.breakdown - lowered_by(position, firer, weapon) - 2 * (Manner.INTENSIVE in order.manner)
