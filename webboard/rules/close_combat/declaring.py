"""Declaring attacks and withdrawals (A11.12-.14), and CC Reaction Fire (D7.21)."""

from collections.abc import Iterator, Sequence

from webboard.rules import fates
from webboard.rules.close_combat import anti_tank, odds, withdrawal
from webboard.rules.duty import Break, Call, Duty, Units, check_free, to_hexes
from webboard.rules.fire.aftermath import flash, mark_fired
from webboard.rules.fire.kinds import FireKind
from webboard.rules.marks import FIRE_MARKS, Mark
from webboard.rules.orders import Task
from webboard.rules.play import Play
from webboard.rules.position import Assault, Position
from webboard.rules.reasons import Refusal
from webboard.rules.steps import AskToDeclare, Declare
from webboard.rules.units import Unit, ids
from webboard.words.say import say


def fighters(position: Position, side: str) -> list[Unit]:
    """Its units in this Close Combat that have yet to declare anything."""
    combat = position.combat
    assert combat is not None
    there = (unit for unit in position.units_in(combat.hex) if unit.side == side and not unit.aboard)
    return [unit for unit in there if "fought" not in unit.chores and unit.id not in combat.withdrawals]


def can_attack(position: Position, unit: Unit) -> bool:
    return unit.unbroken and not unit.is_dummy and odds.strength(position, unit) > 0


def open_targets(position: Position, side: str) -> list[Unit]:
    """Infantry is attacked at most once; a vehicle by as many as dare."""
    if position.combat is None:
        return [unit for unit in position.movers if unit.is_vehicle and not unit.concealed]
    taken = {id for assault in position.combat.assaults if assault.side == side for id in assault.targets}
    foes = position.foes_in(position.combat.hex, side)
    return [foe for foe in foes if not foe.aboard and (foe.is_vehicle or foe.id not in taken)]


def targets_of(position: Position, call: Call) -> list[Unit]:
    """Single men stand with their strongest MMC, and are attacked with it (A11.14)."""
    foes, names = open_targets(position, call.side), set(call.task.others)
    chosen = [foe for foe in foes if foe.id in names or foe.alias in names]
    if not names <= {name for foe in chosen for name in (foe.id, foe.alias)}:
        raise Refusal("A11.12", "refusal.no-cc-target")
    plain = [foe for foe in foes if not foe.concealed]
    if strongest := max(
        (foe for foe in plain if foe.is_mmc), key=lambda foe: (foe.counter.fp, foe.alias or foe.id), default=None
    ):
        group = [strongest, *(foe for foe in plain if foe.is_smc)]
        chosen += [foe for foe in group if foe not in chosen] if any(foe in chosen for foe in group) else []
    return chosen


def ask(play: Play, step: AskToDeclare) -> None:
    """A side with no choice is not asked. A "?" always is, since it may lie low."""
    position = play.position
    units, foes = fighters(position, step.side), open_targets(position, step.side)
    leaving = [unit for unit in units if _may_withdraw(position, unit)]
    able = [
        unit
        for unit in units
        if can_attack(position, unit) and (not unit.is_vehicle or any(not foe.is_vehicle for foe in foes))
    ]
    if not (foes and (able or leaving)):
        return
    if len(able) == len(foes) == 1 and not (leaving or able[0].concealed or foes[0].is_vehicle):
        _declare(play, step.side, able, foes)
    else:
        play.then(Declare(step.side))


def _check_attack(position: Position, call: Call) -> None:
    targets = targets_of(position, call)
    free = ids(fighters(position, call.side)) if position.combat else ()
    for unit in call.units:
        if position.combat is None:
            check_free(unit, "D7.21", Mark.PINNED, Mark.TI, Mark.MELEE, Mark.PILLBOX)
            ready = (
                unit.is_infantry
                and unit.hex == targets[0].hex
                and not targets[0].bypass
                and "fought" not in unit.chores
            )
        else:
            ready = unit.id in free
        if not (ready and can_attack(position, unit)):
            raise Refusal("A11.12" if position.combat else "D7.21", "refusal.cannot-fight", unit=unit.name)
    if any(target.is_vehicle for target in targets):
        if len(targets) > 1:
            raise Refusal("A11.5", "refusal.one-against-vehicle")
        anti_tank.work_out(position, call.units, targets[0])
    elif len(call.units) > 1 and any(unit.is_vehicle for unit in call.units):
        raise Refusal("A11.62", "refusal.vehicle-group")


def _attack(play: Play, call: Call) -> None:
    targets = targets_of(play.position, call)
    if play.position.combat is None:
        _react(play, call.units, targets[0])
        return
    _declare(play, call.side, call.units, targets)
    _close_if_done(play, call.side)


def _declare(play: Play, side: str, units: Sequence[Unit], targets: Sequence[Unit]) -> None:
    play.put(*(unit.having_done("fought") for unit in units))
    play.change_combat(assaults=(*play.combat.assaults, Assault(side, ids(units), ids(targets))))
    if side != play.combat.ambusher:
        fates.reveal(play, units, "A11.19", say("why.attacks"))


def _close_if_done(play: Play, side: str) -> None:
    position = play.position
    units = fighters(position, side)
    attacking = open_targets(position, side) and any(can_attack(position, unit) for unit in units)
    if not (attacking or any(_may_withdraw(position, unit) for unit in units)):
        play.stack.pop()


def _react(play: Play, units: Units, vehicle: Unit) -> None:
    """After a PAATC. The vehicle cannot answer."""
    play.put(*(unit.having_done("fought") for unit in units))
    fates.reveal(play, units, "D7.21", say("why.attacks"))
    if not vehicle.is_afv or all(anti_tank.nerve_holds(play, unit) for unit in play.now(units)):
        anti_tank.attack(play, play.now(units), vehicle)
        for unit in play.now(units):
            mark_fired(
                play,
                unit.fired(inherent=True),
                Mark.FINAL_FIRE if unit.has(*FIRE_MARKS) else Mark.FIRST_FIRE,
                unit.has(*FIRE_MARKS),
            )
        flash(play, units, FireKind.FIRST)
        play.change(jitter=True)
        play.change_move(alarm="shot")


def _attack_ideas(position: Position, units: Units) -> Iterator[Task]:
    """All the infantry at once, then each counter."""
    foes = open_targets(position, units[0].side)
    on_foot = tuple(foe.id for foe in foes if not foe.is_vehicle)
    groups = [on_foot] if on_foot else []
    for foe in foes:
        groups.append(ids(targets_of(position, Call(units[0].side, units, Task("attack", others=(foe.id,))))))
    yield from (
        Task("attack", ids(units), others=group) for group in dict.fromkeys(tuple(sorted(one)) for one in groups)
    )


def _may_withdraw(position: Position, unit: Unit) -> bool:
    assert position.combat is not None
    free = unit.has(Mark.MELEE) or unit.side == position.combat.ambusher
    return free and bool(withdrawal.ways_out(position, unit))


def _check_withdraw(position: Position, call: Call) -> None:
    assert position.combat is not None
    for unit in call.units:
        allowed = unit.id in position.combat.slipping or (
            not position.combat.slipping and unit in fighters(position, call.side) and _may_withdraw(position, unit)
        )
        if not allowed or call.task.hex not in withdrawal.ways_out(position, unit):
            raise Refusal("A11.2", "refusal.no-withdrawal", unit=unit.name)


def _withdraw(play: Play, call: Call) -> None:
    """From Melee it is declared, and made after the attacks. Any other is made at once."""
    combat, hex = play.combat, call.task.where
    if call.unit.has(Mark.MELEE) and not combat.slipping:
        play.change_combat(withdrawals=combat.withdrawals | dict.fromkeys(ids(call.units), hex))
        play.report(call.units, "event.will-withdraw", "A11.2", target=hex)
    else:
        withdrawal.leave(play, call.units, hex)
    if not combat.slipping:
        _close_if_done(play, call.side)
        return
    play.change_combat(
        slipping=tuple(unit.id for unit in play.position.present(combat.slipping) if unit.hex == combat.hex)
    )
    if not play.combat.slipping:
        play.stack.pop()


DUTIES = {
    "attack": Duty("A11.12", (Break.DECLARE, Break.WINDOW), _check_attack, _attack, _attack_ideas),
    "withdraw": Duty(
        "A11.2",
        (Break.DECLARE, Break.SLIP_AWAY),
        _check_withdraw,
        _withdraw,
        lambda position, units: to_hexes("withdraw", units, withdrawal.ways_out(position, units[0])),
    ),
}
