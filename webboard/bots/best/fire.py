"""When to shoot, and when to hold fire: a shot has to be worth the cover, the move or the better shot that it costs."""

from math import inf

from webboard.bots.advice import Advice
from webboard.bots.best import ambush, moving
from webboard.bots.best.goals import Plan
from webboard.bots.best.situation import Band, Situation
from webboard.bots.shots import shots
from webboard.engine import order_registry
from webboard.engine.legal_shots import Aimed
from webboard.model import Mark, Unit
from webboard.model.counters import Launcher
from webboard.model.orders import NEXT, PASS, Manner
from webboard.model.reasons import Cause, modifier
from webboard.model.units import name_of
from webboard.rules.close_combat import anti_tank
from webboard.rules.fire.kinds import FireKind
from webboard.rules.fire.shot import Shot
from webboard.rules.movement.moving_stack import may_go_on
from webboard.rules.results.losses import points
from webboard.rules.sight.visibility import watched
from webboard.view.harm import harm
from webboard.view.view import Asked
from webboard.words.say import Say, say

_LEAST = 0.06  # VP: below this a shot is only a gunflash, and a chance for the enemy's sniper
_A_ROUND = 0.4  # what one of a gun's or launcher's few shots has to promise
_FOR_POINT_BLANK = 1.2  # and small arms, at a vehicle that is still coming
_FOR_A_SURE_HIT = 3.5  # and a gun or launcher, at one that will soon be easier to hit
_CLOAK = 0.25  # of the firers' worth, as are the next three
_HIDING = 0.15
_QUESTION_MARK = 0.05
_PROTECTIVE = 0.4  # their own morale check


def shoot(situation: Situation) -> Advice | None:
    """The best shot that is worth its price. If every one is too dear, that is the advice."""
    view, position = situation.view, situation.position
    aims = (ambush.directed(situation, aimed) for aimed in shots(position, situation.side))
    weighed = [(_value(situation, aimed), aimed) for aimed in aims]
    weighed = [(value, aimed) for value, aimed in weighed if value >= _LEAST]
    plan, held = Plan(situation), None
    for value, aimed in sorted(weighed, key=lambda pair: -pair[0]):
        firers = _firers(aimed)
        value -= _price_of_cover(situation, aimed) + _price_of_nerve(aimed)
        if value < 0:
            why_not = "advice.hold-fire"
        elif value < _price_of_haste(situation, aimed):
            why_not = "advice.wait"
        elif view.asked is Asked.PREP_FIRE and value < _price_of_staying(plan, firers):
            why_not = "advice.rather-move"
        else:
            return Advice(aimed.order, _reason(aimed))
        held = held or say(why_not, unit=name_of(firers), hex=firers[0].hex)
    if view.asked is Asked.FIRE and (reaction := _react(situation)):
        return reaction
    return Advice(PASS if view.asked is Asked.FIRE else NEXT, held) if held else None


def _firers(aimed: Aimed) -> tuple[Unit, ...]:
    firers = aimed.firers if isinstance(aimed, Shot) else (aimed.firer,)
    return (*firers, aimed.leader) if aimed.leader else firers


def _value(situation: Situation, aimed: Aimed) -> float:
    position, firers = situation.position, _firers(aimed)
    among_friends = any(unit.side == situation.side and not unit.is_dummy for unit in position.units_at(aimed.order.at))
    if among_friends and firers[0].at != aimed.order.at:
        return 0

    def worth(target: Unit) -> float:
        contact = situation.contacts.get(target.hex)
        if target.concealed:
            covers = sum(foe.concealed for foe in position.foes_in(target.hex, situation.side))
            # Any result takes the "?" off, which is worth something even of a Dummy.
            found = contact.real * contact.worth / max(1, covers) + 0.4 if contact else 0
        else:
            wrecks = not (isinstance(aimed, Shot) and target.is_afv)
            riders = position.passengers(target) if wrecks else []
            found = sum(points(one.counter) for one in (target, *riders)) + target.is_leader
        prized = target.hex in situation.objective_at and not target.has(Mark.BROKEN)
        return found * situation.zeal * (1.5 if prized else 0.7 if target.has(Mark.BROKEN) else 1)

    return harm(aimed, worth)


def _price_of_cover(situation: Situation, aimed: Aimed) -> float:
    """Cloaking goes with any shot, a hidden unit shows, and a "?" is lost if the enemy sees the firer."""
    price = 0.0
    for unit in _firers(aimed):
        if unit.cloak:
            price += _CLOAK * points(unit.counter)
        elif unit.has(Mark.HIDDEN):
            price += _HIDING * points(unit.counter)
        elif unit.concealed and watched(situation.position, unit):
            price += _QUESTION_MARK * points(unit.counter)
    return price


def _price_of_nerve(aimed: Aimed) -> float:
    if isinstance(aimed, Shot):
        return _PROTECTIVE * Band.of(_firers(aimed)).worth if aimed.kind is FireKind.PROTECTIVE else 0
    return 0.5 * points(aimed.firer.counter) * aimed.desperate + _A_ROUND * (Manner.INTENSIVE in aimed.order.manner)


def _price_of_haste(situation: Situation, aimed: Aimed) -> float:
    """In a window, a first shot at long odds is not there when the mover, or the next one, comes close."""
    first = _firers(aimed)[0]
    distance = first.hex.range_to(aimed.order.hex)
    if situation.view.asked is not Asked.FIRE:
        return 0
    if distance <= 1:
        return inf if distance and not isinstance(aimed, Shot) and ambush.is_in_the_way(situation, first) else 0
    came_from = situation.position.movers[0].progress.came_from
    nearing = came_from is None or first.hex.range_to(came_from) > distance
    if not isinstance(aimed, Shot):
        glimpsed = any(reason.kind is Cause.BRIEF_SIGHT for reason in aimed.drm)
        return _FOR_A_SURE_HIT if nearing and (glimpsed or isinstance(aimed.weapon, Launcher)) else _A_ROUND
    if aimed.attacks[0].targets[0].is_vehicle and not first.is_vehicle:
        return _FOR_POINT_BLANK if nearing else 0
    if all(share.weapon and share.weapon.used for share in aimed.shares) and not aimed.kind.sustained:
        return 0
    return 0.3 + 0.03 * sum(share.fp for share in aimed.shares)


def _price_of_staying(plan: Plan, firers: tuple[Unit, ...]) -> float:
    """Prep Fire costs the move, though not the advance."""
    position = plan.situation.position
    if firers[0].aboard:
        firers = position.present([firers[0].aboard])
    bands = [Band.of(firers)] if firers[0].is_vehicle else [band for band in plan.bands if band.first in firers]
    free = (band for band in bands if all(may_go_on(position, unit) for unit in band.units))
    return sum(choice.gain for band in free if (choice := moving.choice_for(plan, band)))


def _react(situation: Situation) -> Advice | None:
    """Against a vehicle that has driven in among them, or past their house (D7.21). Not as Final Protective Fire."""
    position = situation.position
    for vehicle in position.movers[:1]:
        near = (unit for unit in position.enemies_of(vehicle.side) if unit.hex.range_to(vehicle.hex) <= 1)
        for unit in near if vehicle.is_vehicle else ():
            task = next(order_registry.offers(position, "attack", (unit,)), None)
            fit = unit.is_mmc and not unit.has(Mark.FINAL_FIRE)
            if task and fit and (chance := anti_tank.work_out(position, [unit], vehicle).chance) > 0.05:
                return Advice(task, say("advice.attack", unit=unit.name, hex=unit.hex, chance=chance))
    return None


def _reason(aimed: Aimed) -> Say:
    firers = _firers(aimed)
    unit, hex, target = name_of(firers), firers[0].at, aimed.order.at
    if isinstance(aimed, Shot):
        attack = aimed.attacks[0]
        return say("advice.shot", unit=unit, hex=hex, target=target, fp=attack.fp, drm=modifier(attack.drm))
    return say("advice.round", unit=unit, hex=hex, target=target, gun=aimed.weapon.type, chance=aimed.chance_to_hit)
