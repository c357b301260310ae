"""A Panzerfaust from its check, through To Hit and To Kill, to the wreck (C13.3, C3, C7)."""

from collections.abc import Sequence

from msgspec.structs import replace

from webboard.board.hexes import turned
from webboard.rules import fates
from webboard.rules.events import Attack, Event
from webboard.rules.fire import cover, ift
from webboard.rules.fire.aftermath import direct, flash, mark_fired
from webboard.rules.fire.attack import count_shot, tell_attack, watch_leaders
from webboard.rules.fire.panzerfaust import READY_ON, Rocket
from webboard.rules.fire.shot import Blow
from webboard.rules.marks import Mark
from webboard.rules.play import Play
from webboard.rules.reasons import modifier
from webboard.rules.rolls import DR
from webboard.rules.steps import Effect, Step
from webboard.rules.units import ids
from webboard.words.say import say

_KILLS_ARMOUR = 31  # C7.33
_KILLS_UNARMOURED = 11
_FP = 16  # against infantry (C8.31)
_FACES = ("front", "side", "rear")


def fire(play: Play, rocket: Rocket) -> None:
    if not _check(play, rocket):
        return
    firer, position = rocket.firer, play.position
    play.change(panzerfausts=position.panzerfausts | {firer.side: position.panzerfausts[firer.side] - 1})
    crew = [firer, rocket.leader] if rocket.leader else [firer]
    if rocket.leader:
        direct(play, rocket.leader, [firer.id])
    for unit in play.position.present(ids(crew)):
        mark_fired(play, unit, Mark.FIRST_FIRE)
    count_shot(play, [firer], panzerfaust=True)

    dice = play.dice.roll()
    another = play.dice.die() if rocket.needs_another_die(dice) else None
    where = rocket.strikes(dice, another)
    _tell_to_hit(play, rocket, dice, another, where)
    flash(play, play.position.present(ids(crew)))
    steps: list[Step] = []
    if where and rocket.target.is_vehicle:
        _to_kill(play, rocket, dice, where)
    elif where:
        steps += _blast_infantry(play, rocket, where == "critical")
    losses = watch_leaders(play.position.company(firer))
    if dice.original >= rocket.mishap_on:
        fates.reduce(play, play.unit(firer.id), "C13.36")
    play.then(*steps, *_backblast(play, rocket, dice), losses)


def _check(play: Play, rocket: Rocket) -> bool:
    """Whether the unit has one ready. Even a failed check is a use of a weapon, but leaves no gunflash."""
    firer = rocket.firer
    play.put(replace(firer, firing=replace(firer.firing, checks=firer.firing.checks + 1)))
    die, drm = play.dice.die(), modifier(rocket.check_drm)
    ready = rocket.is_ready(die)
    why = say("why.pf-check", roll=die, drm=drm, final=die + drm, limit=READY_ON)
    key = "event.pf-ready" if ready else "event.pf-not-ready"
    play.tell_owner(firer, Event(say(key, unit=firer.name, hex=firer.hex), "C13.31", why, (die,)))
    if die == 6 and firer.has(Mark.PINNED):
        fates.break_unit(play, play.unit(firer.id), "C13.31")
    elif die == 6:
        fates.pin(play, play.unit(firer.id), "C13.31")
    return ready


def _tell_to_hit(play: Play, rocket: Rocket, dice: DR, another: int | None, where: str | None) -> None:
    drm = modifier(rocket.drm)
    outcome = say("hit.hit" if where in ("turret", "hull") and not rocket.target.is_afv else f"hit.{where or 'miss'}")
    why = say("why.to-hit", roll=dice.original, drm=drm, final=dice.original + drm, to_hit=rocket.to_hit)
    headline = say("event.pf-shot", origin=rocket.firer.hex, target=rocket.target.hex, outcome=outcome)
    play.tell(Event(headline, "C13.33", why, tuple(dice), Attack(drm, to_hit=rocket.to_hit, hit=where is not None)))
    if another:
        play.tell(Event(say("event.improbable", outcome=outcome), "C3.6", dice=(another,)))


def _to_kill(play: Play, rocket: Rocket, to_hit: DR, where: str) -> None:
    fates.reveal(play, [play.unit(rocket.target.id)], "A12.14", say("why.under-fire"))
    target = play.unit(rocket.target.id)
    chassis = target.counter.chassis
    assert chassis is not None
    critical = 2 if where == "critical" else 1
    face = _face_struck(rocket, to_hit)
    armour = chassis.front if face == "front" else chassis.side
    if armour is None:
        number = _KILLS_UNARMOURED * critical
    else:
        on_turret = where == "turret" or rocket.hull_down
        number = _KILLS_ARMOUR * critical + (face == "rear") - (armour.turret if on_turret else armour.hull)
    dice = play.dice.roll()
    why = say("why.to-kill", number=number, face=say(f"face.{face}"), roll=dice.original)
    play.tell(Event(say("event.dud" if dice.original == 12 else "event.to-kill"), "C7.11", why, tuple(dice)))
    if dice.original == 12:
        return
    if dice.original < number:
        fates.wreck(play, target, "C7.6", burning=dice.original - chassis.burns_easily <= number / 2)
    else:
        # No armour that we play stops a Panzerfaust, so only a truck can get off this lightly.
        fates.immobilise(play, target, "C7.5")


def _face_struck(rocket: Rocket, to_hit: DR) -> str:
    """By the hexside that the shot comes in at; at a corner, the face that is worse for the firer (D3.2)."""
    target, origin = rocket.target, rocket.firer.hex
    assert target.facing is not None
    if origin == target.hex:
        return _FACES[(6 - to_hit.coloured) // 2]
    if target.bypass:  # D2.32
        arcs = target.hex.arcs_to(origin)
        return "front" if target.facing in arcs else "rear" if turned(target.facing, 3) in arcs else "side"
    around = ("front", "front", "side", "rear", "rear", "side")
    return min((around[(side - target.facing) % 6] for side in rocket.sight.line.enters), key=_FACES.index)


def _blast_infantry(play: Play, rocket: Rocket, critical: bool) -> list[Step]:
    """One unit is attacked, with no TEM; a critical hit doubles the FP and turns the TEM against it (C3.71)."""
    movers = play.position.movers
    tem = cover.tem(play.position, rocket.firer, rocket.target, rocket.sight)
    reversed_tem = (tem._replace(value=-tem.value),) if tem and critical else ()
    blow = Blow(tuple(play.select(movers)), 2 * _FP if critical else _FP, reversed_tem)
    return [*_on_the_ift(play, blow, play.dice.roll(), "event.pf-blast", "C8.31"), watch_leaders(movers)]


def _backblast(play: Play, rocket: Rocket, dice: DR) -> list[Step]:
    """Everyone in the firer's Location is attacked on the 1 column by the coloured die alone (C13.81)."""
    inside = [unit for unit in play.position.units_in(rocket.firer.hex) if not unit.is_vehicle]
    if not (rocket.desperate and inside):
        return []
    return _on_the_ift(play, Blow(tuple(inside), 1, ()), (dice.coloured,), "event.backblast", "C13.81")


def _on_the_ift(play: Play, blow: Blow, dice: Sequence[int], key: str, rule: str) -> list[Step]:
    result = ift.result(blow.column(), sum(dice) + modifier(blow.drm))
    tell_attack(play, blow, dice, result, say(key, hex=blow.targets[0].hex), rule)
    return [] if result == ift.NO_EFFECT else [Effect(ids(blow.targets), result)]
