"""The owner's choice of which enemy his berserkers charge, where several are equally near (A15.43)."""

from msgspec.structs import replace

from webboard.board import Location
from webboard.model import Event, Mark, Phase, Position, Refusal, Task, Unit, floors
from webboard.rules.kernel import BoundOrder, OrderRule, Play, Units
from webboard.rules.kernel.order_rule import to_places
from webboard.rules.sight.visibility import known_enemies
from webboard.words.say import Say, say


def nearest_enemies(position: Position, unit: Unit) -> list[Location]:
    seen = {foe.at for foe in known_enemies(position, [unit])}
    least = min((floors.distance(unit.at, at) for at in seen), default=0)
    return sorted(at for at in seen if floors.distance(unit.at, at) == least)


def _choices(position: Position, unit: Unit) -> list[Location]:
    if not unit.has(Mark.BERSERK) or unit.has(Mark.MELEE) or unit.quarry:
        return []
    nearest = nearest_enemies(position, unit)
    return nearest if len(nearest) > 1 else []


def _check(position: Position, order: BoundOrder) -> None:
    if order.task.at not in _choices(position, order.unit):
        raise Refusal("A15.43", "refusal.no-such-quarry")


def _pick(play: Play, order: BoundOrder) -> None:
    """Those beside it charge with it."""
    company = play.position.company(order.unit)
    play.put(*(replace(unit, quarry=order.task.at) for unit in company if unit.has(Mark.BERSERK)))
    told = say("event.quarry", unit=order.unit.name, hex=order.unit.at, target=order.task.at)
    play.tell(Event(told, "A15.43", only=order.side))


def _ideas(position: Position, units: Units) -> list[Task]:
    return to_places("charge", units, _choices(position, units[0]))


def _might_pick(public: Position, side: str, _hiding: bool) -> bool:
    return any(_choices(public, unit) for unit in public.units_of(side))


def _label(_: Position, order: BoundOrder) -> Say:
    return say("task.charge", hex=order.task.at)


ORDERS = [
    OrderRule(
        "charge UNIT HEX",
        "A15.43",
        (Phase.PREP_FIRE,),
        _check,
        _pick,
        _ideas,
        upstairs=True,
        label=_label,
        might_be_open=_might_pick,
    )
]
