"""Resolves a shot on the IFT, and Residual FP's attacks (A7, A8)."""

from collections.abc import Sequence

from webboard.rules import fates
from webboard.rules.events import Attack, Event
from webboard.rules.fire import cover, ift
from webboard.rules.fire.aftermath import after_firing
from webboard.rules.fire.firepower import RULES, FireKind, units_firing
from webboard.rules.fire.shot import Blow, Shot, crew_cover, gathered
from webboard.rules.hindrances import SMOKE
from webboard.rules.marks import Mark
from webboard.rules.play import Play
from webboard.rules.position import Residual, Volley
from webboard.rules.reasons import modifier, plus
from webboard.rules.rolls import DR
from webboard.rules.steps import Check, Effect, Leader, LeaderLoss, ResidualAttack, Step
from webboard.rules.units import Unit, ids
from webboard.words.say import Say, say


def fire(play: Play, shot: Shot) -> None:
    firers, target = shot.firers, shot.blows[0].targets[0]
    dice = play.dice.roll()
    shift = shot.shift(dice)
    headline = say("event.fire", kind=say(f"fire.{shot.kind}"), origin=firers[0].hex, target=target.hex)
    effects = strike(play, shot.blows, dice, headline, RULES[shot.kind], shift)
    cowering = play.select([unit for unit in firers if unit.is_mmc]) if shift else []
    if cowering:
        play.report(cowering, "event.cowers", "A7.9")
    spent = after_firing(play, shot.shares, dice, target=target.hex, leader=shot.leader, cowering=cowering)
    count_shot(play, firers)
    _leave_residual(play, target, shot.residual(spent, shift))
    play.then(*effects, *_protective_fire_checks(shot, dice))


def count_shot(play: Play, firers: Sequence[Unit], panzerfaust: bool = False) -> None:
    """Any attack alarms the mover, and switches Jitter Fire on for good (E1.55)."""
    volleys = (*play.move.volleys, Volley(firers[0].at, ids(firers), panzerfaust))
    play.change_move(volleys=volleys, alarm="shot")
    play.change(jitter=True)
    mover = play.position.movers[0]
    if firers[0].hex == mover.hex and not (mover.is_vehicle or mover.bypass):
        fates.catch_at_close_quarters(play, play.position.movers, "E1.13")


def strike(play: Play, blows: Sequence[Blow], dice: DR, headline: Say, rule: str, shift: int = 0) -> list[Step]:
    """Tells what the DR gives on each column, and gives the steps that carry that out."""
    effects: list[Step] = []
    for blow in blows:
        result = _unlikely_kill(play, blow, dice, blow.result(dice, shift))
        tell_attack(play, blow, dice, result, headline, rule, shift)
        if result != ift.NO_EFFECT:
            effects.append(Effect(ids(blow.targets), result))
    return [*effects, watch_leaders([unit for blow in blows for unit in blow.targets])] if effects else []


def watch_leaders(units: Sequence[Unit]) -> LeaderLoss:
    leaders = (Leader(unit.id, unit.morale, unit.leadership, unit.has(Mark.BROKEN)) for unit in units if unit.is_leader)
    return LeaderLoss(tuple(leaders), ids(units))


def residual_attack(play: Play, _: ResidualAttack) -> None:
    """It attacks a mover once in a Location, unless it has grown or the mover is more exposed (A8.22)."""
    position = play.position
    targets = [unit for unit in position.movers if not unit.buttoned_up]
    fp = position.residual_in(targets[0].at) if targets else 0
    if not fp:
        return
    blows: list[Blow] = []
    for target in targets:
        tem = crew_cover(target, cover.tem_in_hex(position, target))
        smoke = plus(SMOKE, "drm.smoke", "B25.2", hex=target.hex) if position.burns(target.hex) else None
        shelter = tuple(filter(None, (tem, smoke)))
        drm = (*shelter, *cover.for_moving(position, target, sheltered=bool(shelter)))
        blows = gathered(blows, Blow((target,), fp, drm))
    met, now = play.move.residual_met, (fp, modifier(blows[0].drm))
    if met and now[0] <= met[0] and now[1] >= met[1]:
        return
    play.change_move(residual_met=now, alarm="shot")
    play.then(*strike(play, blows, play.dice.roll(), say("event.residual-attack", hex=targets[0].hex), "A8.22"))


def tell_attack(
    play: Play, blow: Blow, dice: Sequence[int], result: str, headline: Say, rule: str, shift: int = 0
) -> None:
    drm, column = modifier(blow.drm), blow.column(shift)
    why = say("why.attack", fp=blow.fp, column=column or "–", drm=drm, final=sum(dice) + drm)
    headline = say("event.attack", attack=headline, result=result_name(result))
    play.tell(Event(headline, rule, why, tuple(dice), Attack(drm, blow.fp, column, result)))


def result_name(result: str) -> Say:
    return say(f"result.{result}") if result.islower() else say("text", text=result)


def _unlikely_kill(play: Play, blow: Blow, dice: DR, result: str) -> str:
    """An Original 2 against a truck earns a further dr, and the better result stands (A7.309)."""
    target = blow.targets[0]
    if dice.original != 2 or not target.is_vehicle or target.is_afv or result == "burns":
        return result
    die = play.dice.die()
    play.tell_owner(target, Event(say("event.unlikely-kill"), "A7.309", dice=(die,)))
    return min(result, {1: "burns", 2: "wrecked", 3: "immobilised"}.get(die, ift.NO_EFFECT), key=ift.severity)


def _leave_residual(play: Play, target: Unit, fp: int) -> None:
    """One counter to a Location: the larger stays (A8.21)."""
    if fp > play.position.residual_in(target.at):
        others = (residual for residual in play.position.residual if residual.at != target.at)
        play.change(residual=(*others, Residual(target.at, fp)))
        play.tell(Event(say("event.residual", fp=fp, hex=target.hex), "A8.2"))


def _protective_fire_checks(shot: Shot, dice: DR) -> list[Step]:
    """The attack's own Original DR is a NMC on those who used FPF, and on their leader (A8.31)."""
    units = units_firing(share for share in shot.shares if share.kind is FireKind.PROTECTIVE)
    if not units:
        return []
    leaders = [shot.leader] if shot.leader else []
    checks = [Check(unit.id, "FPF", helpers=ids(leaders), dice=dice) for unit in (*leaders, *units)]
    return [*checks, watch_leaders([*leaders, *units])]
