"""A round from its To Hit DR to what it does to the firer, and to his acquisition (C3, C6.5, C13)."""

from msgspec.structs import replace

from webboard.model import Event, Mark, Unit
from webboard.model.counters import Gun, Launcher, MachineGun
from webboard.model.events import Attack
from webboard.model.orders import Manner
from webboard.model.reasons import itemised, modifier
from webboard.model.rolls import DR
from webboard.model.steps import Step
from webboard.model.units import Acquisition
from webboard.rules import results
from webboard.rules.fire import aftermath, ift, residual, turret
from webboard.rules.fire.attack import claim_cover, watch_leaders
from webboard.rules.fire.targets import targets_in
from webboard.rules.kernel import Hooks, Play, known_to
from webboard.rules.night import no_move
from webboard.rules.ordnance import blast, panzerfaust, to_hit, to_kill
from webboard.rules.ordnance.to_hit import Round
from webboard.rules.sight.visibility import sees
from webboard.words.say import say

_MOST_ACQUIRED = 2
_RULES = {Gun: "C3.3", Launcher: "C13.4", MachineGun: "A9.61"}


def fire(play: Play, round: Round) -> None:
    firer, order, side = round.firer, round.order, round.firer.side
    if round.slot is None and not panzerfaust.take_check(play, firer, round.check_drm):
        return
    before = play.position
    claim_cover(play, side, order.at, order.target)
    if play.position is not before:
        round = _against_what_is_found(play, round)
    dice = play.roll_in_earshot(side)
    another = play.dice.die() if round.needs_another_die(dice) else None
    where = round.strikes(dice, another)
    _tell_to_hit(play, round, dice, another, where)

    there = targets_in(play.position, side, order.at, order.target)
    struck = [unit for unit in there if unit.alias == round.target.id and unit.is_vehicle]
    fp = max(0, round.weapon.fp + play.position.fire.tweak.fp)
    spent = _mark(play, round, dice)
    aftermath.count_shot(
        play, [firer], round.kind, order.at, round.line.sight.line.enters if where else (), ordnance=True
    )
    no_move.free(play, struck if round.at_vehicle else there, "attacked")
    steps: list[Step] = []
    if where and struck and (round.at_vehicle or isinstance(round.weapon, Launcher)):
        steps = to_kill.resolve(play, round, play.unit(struck[0].id), dice, where)
    elif where:
        steps = blast.resolve(play, round, dice, where == "critical", fp)
        if spent and isinstance(round.weapon, Gun):
            left = residual.left_by(play.position, round.line, ift.column_for(fp), round.firers_drm)
            residual.leave(play, order.at, left)
    losses = watch_leaders(play.position.company(firer))
    if round.slot is None and dice.original >= round.fails_on:
        results.reduce(play, play.unit(firer.id), "C13.36")
    play.then(*steps, *blast.backblast(play, round, dice), losses)


def follow_targets(play: Play) -> None:
    """Acquisition goes with its target while that is in sight, and lasts only in the light (C6.51, E1.74)."""
    position = play.position
    for unit in position.units.values():
        if unit.acquired is None:
            continue
        targets = [one for one in position.under([unit.acquired.target]) if sees(position, unit, one)]
        at = targets[0].at if targets else unit.acquired.at
        if at.hex not in position.night.lit:
            play.put(replace(unit, acquired=None))
        elif at != unit.acquired.at:
            play.put(replace(unit, acquired=replace(unit.acquired, at=at)))


def _against_what_is_found(play: Play, round: Round) -> Round:
    """The same shot, now that the target's shelter is known. The firer is as he was before any check."""
    firer, known = round.firer, known_to(play.position, round.firer.side)
    ledger = replace(known.ledgers[firer.side], panzerfausts=1)
    known = replace(known, units=known.units | {firer.id: firer}, ledgers={firer.side: ledger})
    return to_hit.aim(known, firer.side, round.order)


def _mark(play: Play, round: Round, dice: DR) -> bool:
    """What the shot does to its firer. Whether it may leave Residual FP: not if it broke, or keeps its ROF (A8.23)."""
    firer, slot, kind = play.unit(round.firer.id), round.slot, round.kind
    failed = slot is not None and dice.original >= round.fails_on
    marker: Mark | None = kind.marker
    if slot is not None:
        weapon, intensive = firer.weapons[slot], Manner.INTENSIVE in round.order.manner
        if not (failed or intensive) and aftermath.keeps_rate(firer, weapon, kind, dice):
            marker = None
            play.confide(firer, "event.keeps-rate", "C2.24", gun=weapon.type)
        play.put(firer.with_weapon(slot, replace(weapon, marker=marker, used=True, intensive=intensive)))
    crew = [firer, round.leader] if round.leader else [firer]
    if round.leader:
        aftermath.direct(play, round.leader, [firer])
    for unit in play.now(crew) if marker else ():
        aftermath.mark_fired(play, unit, kind.marker)
    if round.swing:
        turret.turn(play, firer, round.swing)
    if isinstance(round.weapon, Gun):
        _acquire(play, play.unit(firer.id), round)
    if failed and slot is not None:
        aftermath.fail(play, play.unit(firer.id), slot, dice, round.weapon.breakdown - round.fails_on)
    aftermath.flash(play, crew, kind)
    return marker is not None and not failed


def _acquire(play: Play, firer: Unit, round: Round) -> None:
    at, old = round.order.at, firer.acquired
    known = round.at_known_target and at.hex in play.position.night.lit
    steps = min(_MOST_ACQUIRED, 1 + (old.steps if old and old.at == at else 0))
    play.put(replace(firer, acquired=Acquisition(at, round.target.id, steps) if known else None))


def _tell_to_hit(play: Play, round: Round, dice: DR, another: int | None, where: str | None) -> None:
    drm, roll = modifier(round.drm), round.counted(dice)
    plain = where in ("turret", "hull") and not (round.at_vehicle and round.target.is_afv)
    outcome = say("hit.hit" if plain else f"hit.{where or 'miss'}")
    why = say("why.to-hit", roll=roll, drm=drm, final=roll + drm, to_hit=round.to_hit)
    name = say("weapon.panzerfaust") if round.slot is None else say("text", text=round.weapon.type)
    headline = say("event.round-fired", weapon=name, origin=round.firer.at, target=round.order.at, outcome=outcome)
    attack = Attack(drm, to_hit=round.to_hit, hit=where is not None)
    rule = "C13.33" if round.slot is None else _RULES[type(round.weapon)]
    play.tell(Event(headline, rule, itemised(why, round.drm), tuple(dice), attack))
    if another:
        play.tell(Event(say("event.improbable", outcome=outcome), "C3.6", dice=(another,)))


HOOKS = Hooks(after_a_step=[follow_targets])
