"""What is selected for the player after a change, so that the likeliest next order takes the fewest clicks."""

from webboard.rules.close_combat.declaring import can_attack, fighters
from webboard.rules.fire.chances import aim
from webboard.rules.night.cloaking import with_contents
from webboard.rules.orders import Fire
from webboard.rules.position import Position
from webboard.rules.repertoire import offers
from webboard.rules.units import Unit, ids
from webboard.view.draft import Draft
from webboard.view.harm import harm
from webboard.view.view import FIRE_PHASES, Asked, View


def focus(view: View, old: Draft) -> Draft:
    position = view.position
    if view.asked is Asked.FIRE and view.shots:
        return Draft.firing(best_shot(view, view.shots, old.units))
    if view.asked in FIRE_PHASES:  # one that has kept its rate of fire stays on its target
        again = [
            shot for shot in view.shots if old.shot and shot.at == old.shot.at and set(shot.units) <= set(old.units)
        ]
        return Draft.firing(best_shot(view, again, ())) if again else Draft()
    if view.asked is Asked.SETUP:
        return _next_to_place(view, old)
    if view.asked is Asked.DECLARE:
        return _whole_attack(position, view.decider or "")
    if view.asked in (Asked.SLIP_AWAY, Asked.SNIPER_CHECK):
        return Draft(ids(view.ready))
    if view.side != position.attacker:
        return Draft(old.units if position.move else ())
    going = position.movers or position.present(position.move.waiting if position.move else ())
    # While others wait to enter, one that has little left to spend makes way for the next.
    waiting = [unit for unit in view.ready if unit.id in position.reserve]
    if waiting and (not going or (view.asked is Asked.MOVE and view.may_end() and going[0].enters == position.turn)):
        return Draft(ids(with_contents(position, waiting[:1])))
    return Draft(ids(unit for unit in going if unit.at == going[0].at))


def best_shot(view: View, shots: list[Fire], favoured: tuple[str, ...]) -> Fire:
    """One by the units that were selected, if it can do anything; then the one likeliest to do harm."""

    def rank(shot: Fire) -> tuple[bool, float]:
        expected = harm(aim(view.position, view.decider or "", shot))
        return shot.units == favoured and expected > 0, expected

    return max(shots, key=rank)


def _next_to_place(view: View, old: Draft) -> Draft:
    """Units, then fortifications. One that was picked up from the map stays selected."""
    if old.units and not (old.mode or old.instead):
        return Draft(old.units)
    if view.ready:
        return Draft((view.ready[0].id,), mode="place")
    unsited = [fort for fort in view.position.forts.values() if fort.side == view.decider and fort.hex is None]
    return Draft(mode=f"site {unsited[0].id}") if unsited else Draft()


def _whole_attack(position: Position, side: str) -> Draft:
    """All its infantry on all the enemy's; or else whatever its first unit can do."""
    able: list[Unit] = [unit for unit in fighters(position, side) if can_attack(position, unit)]
    infantry = tuple(unit for unit in able if not unit.is_vehicle)
    for units in (infantry, *((unit,) for unit in able)):
        for task in offers(position, "attack", units) if units else ():
            return Draft(ids(units), task=str(task))
    return Draft(ids(fighters(position, side)))
