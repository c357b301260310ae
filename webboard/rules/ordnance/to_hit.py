"""A shot that must first hit, worked out but not yet fired (C3, C13, A9.61)."""

from typing import NamedTuple

from msgspec.structs import replace

from webboard.board import Terrain
from webboard.board.terrain import BUILDINGS, RUBBLE
from webboard.model import Gear, Mark, Position, Reason, Reasons, Refusal, Unit, floors, plus
from webboard.model.counters import Gun, Launcher, MachineGun, PlayedWeapon
from webboard.model.orders import PANZERFAUST, Fire, Manner
from webboard.model.reasons import modifier
from webboard.model.rolls import DR, EVERY_DR
from webboard.rules.fire import cover, permission
from webboard.rules.fire.cover import LineOfFire
from webboard.rules.fire.kinds import FireKind, first_kind
from webboard.rules.fire.targets import counts_as_concealed, phantom, sight_of, targets_in
from webboard.rules.fire.turret import Swing, swing
from webboard.rules.ordnance import cases, loading, panzerfaust, tables

_TRACKS_WITHIN = 6  # hexes (C5.7)
_IMPROBABLE_HITS = {1: "critical", 2: "turret", 3: "hull"}  # by the dr after an Original 2 (C3.6)
_MANNERS = {
    Gun: {Manner.INTENSIVE, Manner.TRACKS, Manner.PIVOT},
    Launcher: {Manner.DESPERATION, Manner.TRACKS},
    MachineGun: {Manner.ARMOUR, Manner.PIVOT},
}


class Round(NamedTuple):
    order: Fire
    firer: Unit
    leader: Unit | None
    weapon: PlayedWeapon
    slot: int | None  # none for a Panzerfaust
    kind: FireKind
    target: Unit
    line: LineOfFire
    to_hit: int
    drm: Reasons
    firers_drm: Reasons  # those of them that are the firer's own
    tem: Reason | None
    check_drm: Reasons  # a Panzerfaust's
    hull_down: bool
    desperate: bool  # fired indoors, backblast and all
    fails_on: int  # the Original To Hit DR that breaks the weapon, or hurts a Panzerfaust's firer
    swing: Swing | None
    under_way: bool  # the firer, or the vehicle that he rides in

    @property
    def at_vehicle(self) -> bool:
        return self.target.is_vehicle and not self.target.concealed

    @property
    def at_known_target(self) -> bool:
        return not counts_as_concealed(self.target, self.line.sight)

    @property
    def need(self) -> int:
        """The highest roll that hits."""
        return self.to_hit - modifier(self.drm)

    def counted(self, dice: DR) -> int:
        """From a vehicle under way, the lower die counts double (C5.35)."""
        return dice.original + min(dice) * self.under_way

    def needs_another_die(self, dice: DR) -> bool:
        """After an Original 2 that is not a critical hit by itself (C3.6-.7)."""
        if dice.original != 2:
            return False
        if self._shells_infantry and self.counted(dice) <= self.need:
            return not self._squarely(dice)
        return self.counted(dice) >= self.need

    def strikes(self, dice: DR, another: int | None) -> str | None:
        """Where it hits: "critical", "turret" or "hull". None for a miss."""
        where = self._spot(dice, another)
        if where == "critical" and (isinstance(self.weapon, MachineGun) or Manner.TRACKS in self.order.manner):
            where = self._broadside  # these have no critical hits
        return None if self.hull_down and where == "hull" else where

    @property
    def chance_ready(self) -> float:
        return sum(panzerfaust.is_ready(die, self.check_drm) for die in range(1, 7)) / 6 if self.slot is None else 1

    @property
    def chance_to_hit(self) -> float:
        rolls = [(dice, die if self.needs_another_die(dice) else None) for dice in EVERY_DR for die in range(1, 7)]
        return sum(self.strikes(*roll) is not None for roll in rolls) / len(rolls)

    def _spot(self, dice: DR, another: int | None) -> str | None:
        """C3.6-.9."""
        roll = self.counted(dice)
        if roll > self.need:
            return _IMPROBABLE_HITS.get(another or 0)
        if self.slot is None and dice.original >= self.fails_on:
            return None
        if self._shells_infantry:
            lucky = another is not None and another <= max(1, self.to_hit / 2)
            return "critical" if self._squarely(dice) or lucky else "hull"
        if dice.original == 2:
            return "critical" if roll < self.need or another == 1 else self._broadside
        return "turret" if dice.coloured < dice.white else "hull"

    @property
    def _broadside(self) -> str:
        return "turret" if self.hull_down else "hull"

    @property
    def _shells_infantry(self) -> bool:
        return isinstance(self.weapon, Gun) and not self.at_vehicle

    def _squarely(self, dice: DR) -> bool:
        return self.counted(dice) + modifier(self.drm) < self.to_hit / 2  # C3.7


def is_ordnance(units: tuple[Unit, ...], order: Fire) -> bool:
    named = (one.counter for unit in units for one in unit.weapons if order.weapon and one.goes_by(order.weapon))
    must_hit = any(not isinstance(one, MachineGun) for one in named)
    return must_hit or order.weapon == PANZERFAUST or Manner.ARMOUR in order.manner


def aim(position: Position, side: str, order: Fire) -> Round:
    firer, leader = loading.crew(permission.firers_of(position, side, order), order)
    kind = first_kind(position, firer)
    slot = loading.slot_of(position, firer, order, kind, helped=leader is not None)
    weapon = panzerfaust.rocket(position.setting) if slot is None else firer.weapons[slot].played
    _check_manner(weapon, order)
    targets = targets_in(position, side, order.at, order.target)
    found = sight_of(position, firer, order.at, targets)
    distance = floors.distance(firer.at, order.at)
    _check_range(weapon, distance)
    permission.check_shots_left(position, (firer,), order.at, ordnance=True, repeat=True)

    target = _target(targets, order.target, side) or phantom(position, side, order.at)
    at_vehicle = target.is_vehicle and not target.concealed
    line = cover.line_of_fire(position, firer, order.at, found)
    tem, hindered, moving, night = cover.of(position, target, line)
    hull_down = at_vehicle and _is_wall(tem)  # D4.2
    rocket = isinstance(weapon, Launcher)
    backblast, desperate = cases.of_backblast(position, firer, order, kind) if rocket else ([], False)
    turned = swing(position, firer, [weapon], order)
    own = (
        *(turned.drm if turned else ()),
        *backblast,
        *cases.of_the_firer(position, firer, weapon, kind, order.at),
        *cases.of_the_manner(firer, slot, order),
    )
    crews = permission.firers_drm(position, (firer,), None if firer.is_leader else leader)  # a loader directs nothing
    drm = (
        *own,
        *(cases.of_a_vehicle(position, firer, target) if at_vehicle else moving),
        *([plus(2, "drm.concealed", "C6.2")] if counts_as_concealed(target, found) else []),
        *(cases.of_the_range(firer, target) if not rocket else ()),
        *(cases.of_acquisition(position, firer, order.at) if isinstance(weapon, Gun) else ()),
        *([tem] if tem and not hull_down else []),
        *hindered,
        *night,
        *crews,
    )
    return Round(
        order=order if slot is None else replace(order, weapon=firer.weapons[slot].name),
        firer=firer,
        leader=leader,
        weapon=weapon,
        slot=slot,
        kind=kind,
        target=target,
        line=line,
        to_hit=tables.to_hit(position.setting, side, weapon, distance, at_vehicle),
        drm=drm,
        firers_drm=(*own, *crews),
        tem=tem,
        check_drm=panzerfaust.check_drm(position, firer, at_vehicle and target.is_afv) if slot is None else (),
        hull_down=hull_down,
        desperate=desperate,
        fails_on=loading.fails_on(position, firer, slot, order),
        swing=turned,
        under_way=position.carrier(firer).gear is not Gear.STOPPED,
    )


def check_worthwhile(round: Round) -> Round:
    """Refuses a target that its firer can tell is the wrong one for the weapon."""
    target, weapon = round.target, round.weapon
    at_afv = round.at_vehicle and target.is_afv
    if isinstance(weapon, MachineGun) and not at_afv:
        raise Refusal("A9.61", "refusal.needs-armour")
    if isinstance(weapon, Launcher) and not round.at_vehicle:
        indoors = round.tem is not None and round.tem.kind in BUILDINGS | RUBBLE
        if not (indoors or _is_wall(round.tem) or target.has(Mark.PILLBOX)):
            raise Refusal("C8.31", "refusal.pf-infantry")
    if Manner.TRACKS in round.order.manner:
        hulls = [armour.hull for armour in (target.chassis.front, target.chassis.side) if armour] if at_afv else []
        far = round.firer.hex.range_to(target.hex) > _TRACKS_WITHIN
        if not hulls or weapon.to_kill <= min(hulls) or far or round.hull_down:
            raise Refusal("C5.7", "refusal.no-tracks")
    return round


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


def _check_manner(weapon: PlayedWeapon, order: Fire) -> None:
    if odd := order.spray or min(set(order.manner) - _MANNERS[type(weapon)], default=None):
        raise Refusal("C3.3", "refusal.manner", word=odd)


def _check_range(weapon: PlayedWeapon, distance: int) -> None:
    """A MG keeps within its Normal Range. A gun reaches across any map."""
    if not isinstance(weapon, Gun) and distance > weapon.range:
        rocket_rule = "C13.32" if weapon.type == panzerfaust.TYPE else "C13.42"
        rule = "A9.61" if isinstance(weapon, MachineGun) else rocket_rule
        raise Refusal(rule, "refusal.rocket-range", name=weapon.type, range=distance, reach=weapon.range)


def _is_wall(tem: Reason | None) -> bool:
    return tem is not None and tem.kind is Terrain.WALL
