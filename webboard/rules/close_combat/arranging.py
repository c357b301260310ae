"""What is settled before any attack is declared: who leaves a Melee, and where single men stand (A11.14, A11.2)."""

from collections.abc import Iterator

from webboard.model import Mark, Position, Refusal, Task, Unit
from webboard.model.steps import Arrange, AskToArrange
from webboard.rules.close_combat import forces, turns
from webboard.rules.kernel import BoundOrder, OrderRule, Play, Units
from webboard.rules.kernel.order_rule import Interrupt
from webboard.words.say import Say, say


def is_needed(position: Position, second: str) -> bool:
    """The side that declares first says all this as it does so. The other's word comes ahead only if it can matter."""
    assert position.combat is not None
    several = len(forces.engaged(position, second)) > 1
    return _may_pair(position, second) or (_may_withdraw(position, second) and (several or position.combat.sequential))


def ask(play: Play, step: AskToArrange) -> None:
    play.change_combat(arranging=True, announced=True)
    if _has_a_say(play.position, step.side):
        play.then(Arrange(step.side))
    else:
        play.change_combat(arranging=False)


def close_if_done(play: Play, side: str) -> None:
    if not _has_a_say(play.position, side):
        play.stack.pop()
        play.change_combat(arranging=False)


def _has_a_say(position: Position, side: str) -> bool:
    return _may_pair(position, side) or _may_withdraw(position, side)


def _may_withdraw(position: Position, side: str) -> bool:
    return any(unit.has(Mark.MELEE) and unit.unbroken for unit in turns.free_to_leave(position, side))


def _may_pair(position: Position, side: str) -> bool:
    staying = _staying(position, side)
    return any(unit.is_smc for unit in staying) and sum(unit.is_mmc for unit in staying) > 1


def _staying(position: Position, side: str) -> list[Unit]:
    """In plain view: one under a "?" stands with what is under it."""
    return [unit for unit in turns.fighters(position, side) if unit.is_infantry and not unit.concealed]


def _partner(position: Position, order: BoundOrder) -> Unit:
    return position.on_board(order.side, order.task.others)[0] if order.task.others else order.unit


def _check_pair(position: Position, order: BoundOrder) -> None:
    man, partner, staying = order.unit, _partner(position, order), _staying(position, order.side)
    if not (man.is_smc and man in staying and partner in staying and (partner.is_mmc or partner is man)):
        raise Refusal("A11.14", "refusal.no-pair")
    if forces.partner_of(position, man, staying) == partner:
        raise Refusal("A11.14", "refusal.paired-already", unit=man.name)


def _pair(play: Play, order: BoundOrder) -> None:
    man, partner = order.unit, _partner(play.position, order)
    play.change_combat(pairs=play.combat.pairs | {man.id: partner.id})
    if partner is man:
        play.report([man], "event.stands-alone", "A11.14")
    else:
        play.report([man], "event.stands-with", "A11.14", type=partner.counter.type)


def _ideas(position: Position, units: Units) -> Iterator[Task]:
    (man,) = units
    yield from (Task("pair", (man.id,), others=(one.id,)) for one in _staying(position, man.side) if one.is_mmc)
    yield Task("pair", (man.id,))


def _label(position: Position, order: BoundOrder) -> Say:
    man, partner = order.unit, _partner(position, order)
    if partner is man:
        return say("task.stand-alone", type=man.counter.type)
    return say("task.stand-with", type=man.counter.type, other=partner.counter.type)


ORDERS = [
    OrderRule(
        "pair UNIT [OTHER]", "A11.14", (Interrupt.ARRANGE,), _check_pair, _pair, _ideas, listed=True, label=_label
    )
]
STEPS = {AskToArrange: ask, Arrange: lambda play, _: play.change_combat(arranging=False)}
