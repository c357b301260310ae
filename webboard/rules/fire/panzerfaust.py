"""A Panzerfaust shot, worked out but not yet fired (C13.3)."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from webboard.board.hexes import Location
from webboard.board.terrain import BUILDINGS, Terrain
from webboard.rules.counters import Kind
from webboard.rules.fire import cover, window
from webboard.rules.fire.firepower import hands_free, wading
from webboard.rules.hindrances import hindrances
from webboard.rules.marks import Mark
from webboard.rules.night.sight import Seen, Sight, sight
from webboard.rules.orders import DESPERATION, Fire
from webboard.rules.position import Footprint, Position
from webboard.rules.reasons import Reason, Reasons, Refusal, modifier, plus
from webboard.rules.rolls import DR, EVERY_DR
from webboard.rules.scenario import Setting
from webboard.rules.units import Gear, Unit, inexperienced

READY_ON = 3  # the check's Final dr


class Rocket(NamedTuple):
    firer: Unit
    leader: Unit | None
    target: Unit
    sight: Sight
    check_drm: Reasons
    to_hit: int
    drm: Reasons
    hull_down: bool
    desperate: bool  # fired indoors, backblast and all
    mishap_on: int  # the Original To Hit DR that hurts the firer

    @property
    def need(self) -> int:
        """The highest Original DR that hits."""
        return self.to_hit - modifier(self.drm)

    def is_ready(self, die: int) -> bool:
        return die < 6 and die + modifier(self.check_drm) <= READY_ON

    def needs_another_die(self, dice: DR) -> bool:
        return dice.original == 2 and self.need <= 2

    def strikes(self, dice: DR, another: int | None) -> str | None:
        """Where it hits: "critical", "turret" or "hull". None for a miss (C3.6-.9)."""
        if dice.original == 2:
            if self.need >= 3 or another == 1:
                return "critical"
            if self.need == 2:
                return "turret" if self.hull_down else "hull"
            where = {2: "turret", 3: "hull"}.get(another or 0)
        elif dice.original <= self.need and dice.original < self.mishap_on:
            where = "turret" if dice.coloured < dice.white else "hull"
        else:
            return None
        return None if self.hull_down and where == "hull" else where

    @property
    def chance_ready(self) -> float:
        return sum(map(self.is_ready, range(1, 7))) / 6

    @property
    def chance_to_hit(self) -> float:
        return sum(self.strikes(dice, die) is not None for dice in EVERY_DR for die in range(1, 7)) / 216


def reach(setting: Setting) -> int:
    """Its range in hexes at this date; 0 before it is issued (C13.3, C13.32)."""
    date = setting.year, setting.month
    return (date >= (1943, 10)) + (date >= (1944, 6)) + (date >= (1945, 1))


def shots_allowed(setting: Setting, force: Iterable[Unit]) -> int:
    """By the squads that the side starts with (C13.31)."""
    squads = sum({Kind.SQUAD: 1, Kind.HALF_SQUAD: 0.5}.get(unit.counter.kind, 0) for unit in force)
    return math.floor(squads * (1 if setting.year < 1944 else 1.5 if setting.year == 1944 else 2))


def aim(position: Position, order: Fire) -> Rocket:
    units = sorted(window.firers_of(position, order), key=lambda unit: unit.is_leader)
    firer, leader = units[0], units[1] if len(units) > 1 else None
    if len(units) > 2 or (leader and not leader.is_leader):
        raise Refusal("C13.31", "refusal.pf-one-unit")
    _check_available(position, firer)
    if leader:
        window.check_may_direct(leader, (firer,))
    found = window.sight_of_mover(position, firer)
    distance = firer.hex.range_to(order.hex)
    if distance > reach(position.setting):
        raise Refusal("C13.32", "refusal.pf-range", range=distance, reach=reach(position.setting))
    window.check_shots_left(position, (firer,), panzerfaust=True)

    target = min(position.movers, key=lambda unit: unit.concealed)
    known_vehicle = target.is_vehicle and not target.concealed
    tem = cover.tem(position, firer, target, found)
    behind_wall = tem is not None and found.line.barrier is Terrain.WALL and tem.rule == "B9.3"
    if not (known_vehicle or behind_wall or (tem and position.board.terrain(order.hex) & BUILDINGS)):
        raise Refusal("C8.31", "refusal.pf-infantry")
    hull_down = known_vehicle and behind_wall  # in place of the wall's TEM (D4.2)
    indoors = bool(position.board.terrain(firer.hex) & BUILDINGS)
    if position.board.level(order.hex) - position.board.level(firer.hex) >= 2 and distance == 1 and indoors:
        raise Refusal("C13.81", "refusal.pf-too-steep")
    desperate = indoors and (order.weapon == DESPERATION or firer.has(Mark.PINNED))

    hindered = hindrances(position, firer.hex, order.hex, found.line)
    drm = [
        *_firer_drm(position, firer, backblast=indoors and not desperate),
        *(_vehicle_drm(position, firer, target) if known_vehicle else _infantry_drm(target)),
        *([plus(2, "drm.concealed", "C6.2")] if window.counts_as_concealed(target, found) else []),
        *([tem] if tem and not hull_down else []),
        *hindered,
        *cover.for_night(position, firer.hex, order.hex),
        *window.firers_drm((firer,), leader),
    ]
    mishap_on = 11 if inexperienced(firer, position.company(firer)) else 12  # C13.36
    check = _check_drm(position, firer, at_afv=known_vehicle and target.is_afv)
    return Rocket(firer, leader, target, found, check, 10 - 2 * distance, tuple(drm), hull_down, desperate, mishap_on)


def _check_available(position: Position, firer: Unit) -> None:
    if position.setting.side(firer.side).nation != "german" or not reach(position.setting):
        raise Refusal("C13.3", "refusal.pf-none")
    if not position.panzerfausts.get(firer.side):
        raise Refusal("C13.31", "refusal.pf-used-up")
    if firer.has(Mark.FINAL_FIRE) or hands_free(firer) <= 0 or firer.firing.directed:
        raise Refusal("C13.31", "refusal.pf-fired", unit=firer.name)


def _check_drm(position: Position, firer: Unit, at_afv: bool) -> Reasons:
    size = {Kind.HALF_SQUAD: 1, Kind.LEADER: 2}.get(firer.counter.kind, 0)
    reasons = (
        plus(size, f"kind.{firer.counter.kind}", "C13.31"),
        plus(firer.has(Mark.CX), "drm.cx", "C13.31"),
        plus(not at_afv, "drm.not-afv", "C13.31"),
        plus(-(position.setting.year >= 1945), "drm.1945", "C13.31"),
    )
    return tuple(reason._replace(value=int(reason.value)) for reason in reasons if reason.value)


def _firer_drm(position: Position, firer: Unit, backblast: bool) -> list[Reason]:
    reasons = [plus(2, "drm.backblast", "C5.34")] if backblast else []
    if firer.has(Mark.PINNED):
        reasons.append(plus(2, "fp.pinned", "C5.4"))
    if wading(position, firer) and Terrain.STREAM in position.board.terrain(firer.hex):
        reasons.append(plus(2, "fp.wading", "C5.4"))
    return reasons


def _infantry_drm(target: Unit) -> Reasons:
    return () if target.has(Mark.PINNED) or target.progress.assault else (plus(-1, "drm.ffnam", "C6.13"),)


def _vehicle_drm(position: Position, firer: Unit, target: Unit) -> list[Reason]:
    assert target.counter.chassis is not None
    reasons = []
    if target.moving_target:
        reasons.append(plus(2, "drm.moving-target", "C6.1"))
        in_view = _mp_in_view(position, firer, target)
        if in_view <= 3:
            reasons.append(
                plus(2 if in_view <= 1 else 1, "drm.brief-sight", "C6.12" if in_view <= 1 else "C6.11", mp=in_view)
            )
    if size := target.counter.chassis.size:
        reasons.append(plus(size, "drm.small-target" if size > 0 else "drm.large-target", "C6.7"))
    return reasons


def _mp_in_view(position: Position, firer: Unit, target: Unit) -> float:
    """Since it was last out of this firer's sight; coming within NVR is like leaving a blind hex (C6.15, E1.73)."""
    assert position.move is not None
    first, *later = position.traces[position.move.trace].footprints

    def hidden(footprint: Footprint, gear: Gear) -> bool:
        then = replace(target, at=Location(footprint.hex), bypass=footprint.bypass, gear=gear)
        return sight(position, firer, footprint.hex, then).seen is Seen.NONE

    for footprint in reversed(later[:-1]):
        if hidden(footprint, Gear.FORWARD):
            return target.progress.spent - footprint.spent
    if hidden(first, Gear.FORWARD if target.progress.was_in_motion else Gear.STOPPED):
        return target.progress.spent - first.spent
    return math.inf
