"""Declaring attacks and withdrawals (A11.12-.14, A11.2)."""

from collections.abc import Iterator, Sequence

from webboard.model import Kind, Mark, Position, Refusal, Task, Unit, ids
from webboard.model.position.close_combat import Assault
from webboard.model.reasons import modifier
from webboard.model.steps import AskToDeclare, Declare
from webboard.rules import results
from webboard.rules.close_combat import anti_tank, odds, reaction, withdrawal
from webboard.rules.concealment.cloaks import with_contents
from webboard.rules.kernel import BoundOrder, OrderRule, Play, Units
from webboard.rules.kernel.order_rule import Interrupt, Outlook, to_places
from webboard.words.say import Say, listed, say


def fighters(position: Position, side: str) -> list[Unit]:
    """Its units in this Close Combat that have yet to declare anything."""
    combat = position.combat
    assert combat is not None
    there = (unit for unit in position.units_at(combat.at) if unit.side == side and unit.may_fight and not unit.aboard)
    return [unit for unit in there if "fought" not in unit.chores and unit.id not in combat.withdrawals]


def can_attack(position: Position, unit: Unit) -> bool:
    return unit.unbroken and not unit.is_token and odds.strength(position, unit) > 0


def open_targets(position: Position, side: str) -> list[Unit]:
    """Infantry is attacked at most once; a vehicle by as many as dare."""
    if position.combat is None:
        return [unit for unit in position.movers if unit.is_vehicle and not unit.concealed]
    taken = {id for assault in position.combat.assaults if assault.side == side for id in assault.targets}
    foes = position.foes_at(position.combat.at, side)
    return [foe for foe in foes if foe.may_fight and not foe.aboard and (foe.is_vehicle or foe.id not in taken)]


def targets_of(position: Position, order: BoundOrder) -> list[Unit]:
    """Single men stand with their strongest MMC, and are attacked with it (A11.14)."""
    foes, names = open_targets(position, order.side), set(order.task.others)
    chosen = [foe for foe in foes if foe.id in names or foe.alias in names]
    if not names <= {name for foe in chosen for name in (foe.id, foe.alias)}:
        raise Refusal("A11.12", "refusal.no-cc-target")
    paired = _paired(foes)
    if any(foe in chosen for foe in paired):
        chosen += [foe for foe in paired if foe not in chosen]
    return chosen


def _paired(foes: Sequence[Unit]) -> list[Unit]:
    """Of those in plain view, the strongest MMC and the single men. Ties go by alias, which both sides know."""
    plain = [foe for foe in foes if not foe.concealed]
    ranks = sorted((foe for foe in plain if foe.is_mmc), key=lambda foe: (foe.counter.fp, foe.alias or foe.id))
    return [ranks[-1], *(foe for foe in plain if foe.is_smc)] if ranks else []


def ask(play: Play, step: AskToDeclare) -> None:
    """A side with no choice is not asked. A "?" always is, since it may lie low. To its enemy it is one target."""
    position = play.position
    able, leaving = _able(position, step.side), _free_to_leave(position, step.side)
    foes = open_targets(position, step.side)
    if not (foes and (able or leaving)):
        return
    one_counter = len({foe.alias for foe in foes}) == 1 and not foes[0].is_vehicle
    one_target = one_counter or len(_paired(foes)) == len(foes)
    if one_target and len(able) == 1 and not (leaving or able[0].concealed):
        _declare(play, step.side, able, foes)
    else:
        play.then(Declare(step.side))


def _able(position: Position, side: str) -> list[Unit]:
    """Those that still have something to attack. A vehicle attacks only infantry (A11.62)."""
    foes = open_targets(position, side)
    any_on_foot = not all(foe.is_vehicle for foe in foes)
    ready = [unit for unit in fighters(position, side) if can_attack(position, unit)] if foes else []
    return [unit for unit in ready if any_on_foot or not unit.is_vehicle]


def _free_to_leave(position: Position, side: str) -> list[Unit]:
    """From Melee, or after an ambush (A11.2, A11.41)."""
    assert position.combat is not None
    ambushing = side == position.combat.ambusher
    entitled = (unit for unit in fighters(position, side) if ambushing or unit.has(Mark.MELEE))
    return [unit for unit in entitled if withdrawal.ways_out(position, unit)]


def _check_attack(position: Position, order: BoundOrder) -> None:
    targets = targets_of(position, order)
    for unit in order.units:
        if position.combat is None:
            reaction.check(unit, targets[0])
        elif unit not in _able(position, order.side):
            raise Refusal("A11.12", "refusal.cannot-fight", unit=unit.name)
    if any(target.is_vehicle for target in targets):
        if len(targets) > 1:
            raise Refusal("A11.5", "refusal.one-against-vehicle")
        anti_tank.work_out(position, order.units, targets[0])
    elif len(order.units) > 1 and any(unit.is_vehicle for unit in order.units):
        raise Refusal("A11.62", "refusal.vehicle-group")


def _attack(play: Play, order: BoundOrder) -> None:
    targets = targets_of(play.position, order)
    if play.position.combat is None:
        reaction.attack(play, order.units, targets[0])
        return
    _declare(play, order.side, order.units, targets)
    _close_if_done(play, order.side)


def _declare(play: Play, side: str, units: Sequence[Unit], targets: Sequence[Unit]) -> None:
    play.put(*(unit.having_done("fought") for unit in units))
    play.change_combat(assaults=(*play.combat.assaults, Assault(side, ids(units), ids(targets))))
    if side != play.combat.ambusher:
        results.reveal(play, units, "A11.19", say("why.attacks"))


def _close_if_done(play: Play, side: str) -> None:
    if not (_able(play.position, side) or _free_to_leave(play.position, side)):
        play.stack.pop()


def _attack_ideas(position: Position, units: Units) -> Iterator[Task]:
    """All the infantry at once, then each counter."""
    foes = open_targets(position, units[0].side)
    on_foot = tuple(foe.id for foe in foes if not foe.is_vehicle)
    groups = [on_foot] if on_foot else []
    for foe in foes:
        groups.append(ids(targets_of(position, BoundOrder(units[0].side, units, Task("attack", others=(foe.id,))))))
    for group in dict.fromkeys(tuple(sorted(one)) for one in groups):
        yield Task("attack", ids(units), others=group)


def _check_withdraw(position: Position, order: BoundOrder) -> None:
    assert position.combat is not None
    allowed = position.combat.slipping or ids(_free_to_leave(position, order.side))
    for unit in with_contents(position, order.units):
        if unit.id not in allowed or order.task.at not in withdrawal.ways_out(position, unit):
            raise Refusal("A11.2", "refusal.no-withdrawal", unit=unit.name)


def _withdraw(play: Play, order: BoundOrder) -> None:
    """From Melee it is declared, and made after the attacks. Any other is made at once."""
    combat, at = play.combat, order.task.at
    if order.unit.has(Mark.MELEE) and not combat.slipping:
        withdrawal.declare(play, dict.fromkeys(ids(order.units), at))
        play.report(order.units, "event.will-withdraw", "A11.2", target=at)
    else:
        withdrawal.leave(play, order.units, at)
    if not combat.slipping:
        _close_if_done(play, order.side)
        return
    play.change_combat(slipping=ids(unit for unit in play.position.present(combat.slipping) if unit.at == combat.at))
    if not play.combat.slipping:
        play.stack.pop()


def _withdrawal_ideas(position: Position, units: Units) -> list[Task]:
    return to_places("withdraw", units, withdrawal.ways_out(position, units[0]))


def _label(position: Position, order: BoundOrder) -> Say:
    return say("task.attack", targets=listed(foe.name for foe in position.present(order.task.others)))


def _odds(position: Position, order: BoundOrder) -> Outlook:
    targets = targets_of(position, order)
    if targets[0].is_vehicle:
        trying = anti_tank.work_out(position, order.units, targets[0])
        return Outlook({"stops": trying.chance}, trying.drm, say("outlook.ccv", ccv=modifier(trying.value)))
    if any(target.counter.kind is Kind.UNKNOWN for target in targets):
        return Outlook({}, odds.of_the_attackers(position, order.units), say("outlook.unknown"))
    worked = odds.work_out(position, order.units, targets)
    kills, reduces = worked.chances(targets[0].id)
    summary = say(
        "outlook.cc", attack=worked.attack, defence=worked.defence, ratio=worked.ratio, number=worked.kill_number
    )
    return Outlook({"kills": kills, "reduces": reduces}, worked.drm[targets[0].id], summary)


ORDERS = [
    OrderRule(
        "attack UNITS OTHERS",
        "A11.12",
        (Interrupt.DECLARE, Interrupt.WINDOW),
        _check_attack,
        _attack,
        _attack_ideas,
        listed=True,
        confirmed=True,
        label=_label,
        odds=_odds,
    ),
    OrderRule(
        "withdraw UNITS HEX",
        "A11.2",
        (Interrupt.DECLARE, Interrupt.SLIP_AWAY),
        _check_withdraw,
        _withdraw,
        _withdrawal_ideas,
        upstairs=True,
        listed=True,
    ),
]
STEPS = {AskToDeclare: ask}
