"""Resolves a shot on the IFT, and the attacks of Residual FP and Fire Lanes (A7, A8, A9.22)."""

from collections.abc import Sequence

from msgspec.structs import replace

from webboard.board.hexes import Location
from webboard.model.events import Attack, Event
from webboard.model.marks import Mark
from webboard.model.orders import Manner
from webboard.model.phases import Phase
from webboard.model.position import Position
from webboard.model.position.fire import PhaseShot, Residual, Tweak
from webboard.model.position.movement import ShotAtMover
from webboard.model.reasons import itemised, modifier, plus
from webboard.model.rolls import DR
from webboard.model.steps import Check, Effect, LaneAttack, Leader, LeaderLoss, ResidualAttack, Step
from webboard.model.units import Unit, ids
from webboard.rules import results
from webboard.rules.fire import cover, encirclement, ift, lanes, turret
from webboard.rules.fire.aftermath import after_firing
from webboard.rules.fire.firepower import units_firing
from webboard.rules.fire.kinds import FireKind
from webboard.rules.fire.permission import fires_apart, in_a_window
from webboard.rules.fire.shot import Shot, TargetAttack, blows_of, gathered, may_cower, residual_of
from webboard.rules.fire.targets import targets_in
from webboard.rules.kernel.hooks import Hooks
from webboard.rules.kernel.knowledge import known_to
from webboard.rules.kernel.play import Play
from webboard.rules.sight.hindrances import SMOKE
from webboard.rules.terrain import forts
from webboard.words.say import Say, listed, say

_TRUCK_LOST = ("burns", "wrecked")


def fire(play: Play, shot: Shot) -> None:
    """The shot is as its firer knows it. It falls on the truth."""
    firers, side = shot.firers, shot.firers[0].side
    for burst in shot.bursts:
        forts.claim_cover(play, targets_under_fire(play.position, side, burst.at, shot.order.target))
    shot = replace(shot, blows=blows_of(known_to(play.position, side), shot))
    dice = play.roll_in_earshot(side)
    shift = shot.shift(dice)
    blows = blows_of(play.position, shot)
    effects = strike(play, blows, dice, _headline(shot), _rule(shot), cowers=shot.cowers, seen=shot.blows)

    cowering = _cower(play, shot) if shift else []
    if shot.swing:
        turret.turn(play, firers[0], shot.swing)
    if any(share.mg and share.mg.mount == "coaxial" for share in shot.shares):
        _lose_acquisition_elsewhere(play, play.unit(firers[0].id), shot.order.at)
    second = shot.leader or shot.loader
    spent = after_firing(
        play, shot.shares, dice, target=shot.order.hex, leader=second, finished=cowering, lane=shot.lane
    )
    for burst in shot.bursts:
        leave_residual(play, burst.at, residual_of(play.position, shot, burst, spent, shift))
        threat = any(blow.threatens(shot.cowers) for blow in shot.blows if blow.hex == burst.hex)
        encircles = threat and not any(share.at_long_range for share in burst.shares)
        count_shot(play, firers, shot.kind, burst.at, burst.sight.line.enters if encircles else ())
    if shot.lane:
        lanes.open_up(play, shot.lane)
    play.then(*effects, *_protective_fire_checks(shot, dice))


def targets_under_fire(position: Position, side: str, at: Location, named: str | None) -> list[Unit]:
    """With those in a pillbox that is still hidden, whom the firer takes to be outside it."""
    secret = any(fort.kind == "pillbox" and fort.hidden for fort in position.forts_in(at.hex))
    boxed = [unit for unit in position.foes_at(at, side) if secret and unit.has(Mark.PILLBOX)]
    return [*targets_in(position, side, at, named), *(() if in_a_window(position, side) else boxed)]


def count_shot(
    play: Play,
    firers: Sequence[Unit],
    kind: FireKind,
    target: Location,
    enters: tuple[int, ...],
    ordnance: bool = False,
) -> None:
    """An attack on a counter, with a gunflash, switches Jitter Fire on for good (E1.55). Any attack alarms a mover."""
    position, firer = play.position, firers[0]
    raided = position.setting.side(firer.side).role == "attacker"
    at_a_counter = any(not foe.has(Mark.HIDDEN) for foe in position.foes_at(target, firer.side))
    jitter = position.night.jitter or (at_a_counter and kind is not FireKind.ADVANCING)
    play.change_night(jitter=jitter, alarmed=position.night.alarmed or raided)
    play.change_fire(tweak=Tweak())
    forts.give_away_wire(play, [*firers, *(unit for unit in position.company(firer) if unit.firing.directed)])
    if kind is FireKind.BOUNDING:
        play.put(*(unit.fired(bounded=(unit.hex, unit.progress.spent)) for unit in play.now(firers)))
    elif not in_a_window(position, firer.side):
        shot = PhaseShot(firer.at, target, enters, ordnance or fires_apart(firer))
        play.change_fire(shots=(*position.fire.shots, shot))
        encirclement.check(play, firer.side, target)
    elif position.movers and position.movers[0].at == target:
        play.change_move(shots=(*play.move.shots, ShotAtMover(firer.at, ids(firers), ordnance)), alarm="shot")
        mover = position.movers[0]
        if firer.at == mover.at and not (mover.is_vehicle or mover.bypass or firer.has(Mark.PILLBOX)):
            results.catch_at_close_quarters(play, position.movers, "E1.13")


def strike(
    play: Play,
    blows: Sequence[TargetAttack],
    dice: DR,
    headline: Say,
    rule: str,
    *,
    cowers: int = 0,
    seen: Sequence[TargetAttack] = (),
    beside: Sequence[Unit] = (),
) -> list[Step]:
    """Tells what the DR gives on each column, and gives the steps that carry that out.

    Only its owner hears what falls under a "?" or on a hidden unit. The others hear the blow as the firer has `seen`
    it. Units `beside` the targets are not attacked, but share in the loss of a leader.
    """
    effects: list[Step] = []
    lost: set[str] = set()
    shift = cowers if dice.doubles else 0
    for blow in blows:
        # The passengers of a destroyed truck roll for survival instead (A7.308).
        if not (targets := [unit for unit in blow.targets if unit.aboard not in lost]):
            continue
        result = _unlikely_kill(play, blow, dice, blow.result(dice, shift))
        apart = sum(other.hex == blow.hex and not other.covered for other in blows) > 1 and not blow.covered
        event = attack_event(blow, dice, result, headline, rule, shift, named=apart)
        play.tell_owner(blow.targets[0], event)
        if result in _TRUCK_LOST:
            lost.update(ids(targets))
        if result != ift.NO_EFFECT:
            effects.append(Effect(ids(targets), result))
    for blow in seen:
        if blow.covered:
            event = attack_event(blow, dice, blow.result(dice, shift), headline, rule, shift)
            play.tell(replace(event, unless=blow.targets[0].side))
    for blow in blows:
        for hook in play.hooks.units_attacked:
            hook(play, blow.targets)
        if blow.threatens(cowers):
            results.dismay(play, blow.targets, say("why.under-fire"))
    present = {unit.id: unit for unit in (*(unit for blow in blows for unit in blow.targets), *beside)}
    return [*effects, watch_leaders(list(present.values()))] if effects else []


def watch_leaders(units: Sequence[Unit]) -> LeaderLoss:
    leaders = (Leader(unit.id, unit.morale, unit.leadership, unit.has(Mark.BROKEN)) for unit in units if unit.is_leader)
    return LeaderLoss(tuple(leaders), ids(units))


def residual_attack(play: Play, _: ResidualAttack) -> None:
    """It attacks a mover once in a Location, unless it has grown or the mover is more exposed (A8.22)."""
    position = play.position
    fp = position.residual_in(position.movers[0].at) if position.fire.residual and position.movers else 0
    blows = _on_the_movers(known_to(position, position.defender), fp) if fp else []
    if not blows:
        return
    met, drm = play.move.residual_met, modifier(blows[0].drm)
    if met is None or fp > met[0] or drm < met[1]:
        play.change_move(residual_met=(fp, drm))
        _sweep(play, fp, say("event.residual-attack", hex=position.movers[0].at), "A8.22")


def lane_attack(play: Play, step: LaneAttack) -> None:
    position = play.position
    lane = next((lane for lane in position.fire.lanes if lane.unit == step.unit), None)
    if lane and position.movers:
        hex = position.movers[0].hex
        _sweep(play, lanes.fp_in(lane, hex), say("event.lane-attack", hex=hex), "A9.222")


def leave_residual(play: Play, at: Location, fp: int) -> None:
    """One counter to a Location: the larger stays (A8.21)."""
    if fp > play.position.residual_in(at):
        others = (residual for residual in play.position.fire.residual if residual.at != at)
        play.change_fire(residual=(*others, Residual(at, fp)))
        play.tell(Event(say("event.residual", fp=fp, hex=at), "A8.2"))


def attack_event(
    blow: TargetAttack, dice: Sequence[int], result: str, headline: Say, rule: str, shift: int = 0, named: bool = False
) -> Event:
    """The targets are `named` where one DR falls in two ways on one hex."""
    drm, column = modifier(blow.drm), blow.column(shift)
    why = say("why.attack", fp=blow.fp, column=column or "–", drm=drm, final=sum(dice) + drm)
    why = itemised(why, (*(one for one in blow.factors if one.factor), *blow.drm))
    if "target" in headline.params:  # Spraying Fire has two
        headline = Say(headline.key, headline.params | {"target": str(blow.at)})
    if named:
        headline = say("event.attack-on", attack=headline, targets=listed(unit.name for unit in blow.targets))
    what = say("event.attack", attack=headline, result=result_name(result))
    return Event(what, rule, why, tuple(dice), Attack(drm, blow.fp, column, result))


def result_name(result: str) -> Say:
    return say(f"result.{result}") if result.islower() else say("text", text=result)


def _headline(shot: Shot) -> Say:
    kind = say("fire.spraying") if shot.order.spray else say(f"fire.{shot.kind}")
    return say("event.fire", kind=kind, origin=shot.firers[0].at, target=shot.order.at)


def _rule(shot: Shot) -> str:
    return "A9.5" if shot.order.spray else "A8.15" if Manner.SNAP in shot.order.manner else shot.kind.rule


def _cower(play: Play, shot: Shot) -> list[Unit]:
    """Random Selection says who in a group it was (A7.9)."""
    cowering = play.select(may_cower(shot.firers))
    attacking = shot.firers[0].side == play.position.attacker
    play.report(cowering, "event.cowers-prep" if attacking else "event.cowers", "A7.9")
    return cowering


def _on_the_movers(position: Position, fp: int) -> list[TargetAttack]:
    """With only the TEM and smoke of their own hex, and no halving for a "?"."""
    hex, blows = position.movers[0].hex, list[TargetAttack]()
    smoke = plus(SMOKE, "drm.smoke", "B25.2", hex=hex) if hex in position.smoke else None
    for target in targets_in(position, position.defender, position.movers[0].at):
        proof = target.buttoned_up or target.has(Mark.PILLBOX)
        if target.concealed or not proof:
            tem = cover.crew_cover(position, target, cover.tem_against_residual(position, target))
            shelter = tuple(filter(None, (tem, smoke)))
            drm = (*shelter, *cover.for_moving(position, target, sheltered=bool(shelter)))
            blows.append(TargetAttack((target,), fp, drm, proof=proof))
    return gathered(blows)


def _sweep(play: Play, fp: int, headline: Say, rule: str) -> None:
    """Residual FP or a Fire Lane attacks the movers."""
    defender = play.position.defender
    if blows := _on_the_movers(play.position, fp):
        forts.claim_cover(play, play.position.movers)
        seen = _on_the_movers(known_to(play.position, defender), fp)
        play.change_move(alarm="shot")
        dice = play.roll_in_earshot(defender)
        play.then(*strike(play, blows, dice, headline, rule, seen=seen))


def _lose_acquisition_elsewhere(play: Play, vehicle: Unit, at: Location) -> None:
    if vehicle.acquired and vehicle.acquired.at != at:
        play.put(replace(vehicle, acquired=None))


def _unlikely_kill(play: Play, blow: TargetAttack, dice: DR, result: str) -> str:
    """An Original 2 against a truck earns a further dr, and the better result stands (A7.309)."""
    target = blow.targets[0]
    truck = target.is_vehicle and not target.is_afv
    if dice.original != 2 or not truck or result == "burns":
        return result
    die = play.dice.die()
    play.tell_owner(target, Event(say("event.unlikely-kill"), "A7.309", dice=(die,)))
    return min(result, ift.UNLIKELY_KILLS.get(die, ift.NO_EFFECT), key=ift.severity)


def _protective_fire_checks(shot: Shot, dice: DR) -> list[Step]:
    """The attack's own Original DR is a NMC on those who used FPF, and on their leader (A8.31)."""
    units = units_firing(share for share in shot.shares if share.kind is FireKind.PROTECTIVE)
    if not units:
        return []
    leaders = [shot.leader] if shot.leader else []
    checks = [Check(unit.id, "FPF", helpers=ids(leaders), dice=dice) for unit in (*leaders, *units)]
    return [*checks, watch_leaders([*leaders, *units])]


def _in_the_movers_way(position: Position) -> list[Step]:
    """Residual FP, and then the Fire Lanes of a hex that it has just entered."""
    assert position.move is not None
    hex, floor = position.movers[0].at
    swept = position.move.crossing and not floor
    return [ResidualAttack(), *(LaneAttack(lane.unit) for lane in position.fire.lanes if swept and hex in lane.hexes)]


def _clear_away(play: Play) -> None:
    play.change_fire(residual=(), lanes=())


STEPS = {ResidualAttack: residual_attack, LaneAttack: lane_attack}
HOOKS = Hooks(before_a_window=[_in_the_movers_way], phase_ends=[(Phase.MOVEMENT, _clear_away)])
