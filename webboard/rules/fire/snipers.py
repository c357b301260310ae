"""Snipers (A14), who wake more easily at night (E1.76, E1.72)."""

from bisect import bisect
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from webboard.board import Hex, Location
from webboard.model import Event, Kind, Mark, Phase, Position, Refusal, Unit
from webboard.model.fields import FieldOf
from webboard.model.notation import read_location
from webboard.model.position.fire import Sniper
from webboard.model.steps import AskToHunt, ChooseSniperHex, ChooseVictim, SniperCheck, SniperShot, SniperWakes
from webboard.model.units import best_leader
from webboard.rules import results
from webboard.rules.concealment import concealment
from webboard.rules.fire.aftermath import SNIPER_AT
from webboard.rules.fire.attack import watch_leaders
from webboard.rules.kernel import BoundOrder, Hooks, OrderRule, Play, known_to
from webboard.rules.kernel.order_rule import Interrupt
from webboard.rules.results import crews
from webboard.rules.sight.light import interior
from webboard.words.say import say

RIVAL = "sniper:"  # stands among aliases for the enemy's own sniper counter
_WATCHES = 6  # hexes, and as many enemy hexes within that (A14.2)


def night_san(printed: int) -> int:
    return min(7, printed + 2)


def posts(position: Position, side: str) -> list[Hex]:
    """The empty hexes within six of six enemy hexes, or of as many as can be, the most central first.

    The position is the one that the side knows.
    """
    counters = [unit for unit in position.units.values() if not unit.has(Mark.HIDDEN)]
    held = {unit.hex for unit in counters if unit.side != side} or _expected(position)
    taken = {*(unit.hex for unit in counters), *_rival_hexes(position, side)}
    ranges = {hex: sorted(map(hex.range_to, held)) for hex in position.board.hexes - taken}
    near = {hex: bisect(ranges[hex], _WATCHES) for hex in ranges}
    enough = min(_WATCHES, max(near.values(), default=0))
    return sorted((hex for hex in near if near[hex] >= enough), key=lambda hex: (sum(ranges[hex]), hex))


def take_post(play: Play, side: str, hex: Hex | None = None) -> None:
    """In the hex given, or else the best one."""
    hex = hex or next(iter(posts(known_to(play.position, side), side)), min(play.position.board.hexes))
    _change(play, side, at=Location(hex))


def wake(play: Play, step: SniperWakes) -> None:
    sniper = play.position.fire.snipers.get(step.side)
    if sniper is None or sniper.pinned:
        return
    die, nation = play.dice.die(), play.position.setting.nation(step.side)
    key = "event.sniper-active" if die <= 2 else "event.sniper-idle"
    play.tell(Event(say(key, nation=nation), "A14.1", say("why.san", san=sniper.san), (die,)))
    if die > 2:
        return
    if step.target is None:
        play.then(SniperShot(step.side, die))
    elif step.target.startswith(SNIPER_AT):
        hex, floor = read_location(step.target.removeprefix(SNIPER_AT), play.position.board)
        pick_victim(play, step.side, hex, die, floor)
    else:
        hit(play, step.side, step.target, die)


def shoot(play: Play, step: SniperShot) -> None:
    """He moves by a Random Location DR, and from there to the nearest target."""
    position, dice = play.position, play.roll(step.side)
    post = position.fire.snipers[step.side].hex
    assert post is not None
    moves = say("event.sniper-moves", way=say(f"direction.{dice.coloured}"), distance=dice.white)
    play.tell(Event(moves, "A14.2", dice=tuple(dice)))
    hexes = {unit.hex for unit in _targets(position, position.enemies_of(step.side))}
    hexes.update(_rival_hexes(position, step.side))
    ranks = {hex: _rank(position, post.away(*dice), hex) for hex in hexes}
    nearest = tuple(sorted(hex for hex in hexes if ranks[hex] == min(ranks.values())))
    if len(nearest) > 1:
        play.then(ChooseSniperHex(step.side, nearest, step.die))
    elif nearest:
        pick_victim(play, step.side, nearest[0], step.die)


def pick_victim(play: Play, side: str, hex: Hex, die: int, floor: int | None = None) -> None:
    """By Random Selection among the counters there, on that floor or on all. A "?" is one candidate."""
    _change(play, side, at=Location(hex))
    foes = (foe for foe in play.position.foes_in(hex, side) if floor in (None, foe.at.floor))
    names = list(dict.fromkeys(unit.alias for unit in _targets(play.position, foes)))
    names += [RIVAL] * (hex in _rival_hexes(play.position, side))
    if len(names) > 1:
        faces = dict(sorted((name, play.dice.die()) for name in names))
        play.tell(Event(say("event.sniper-selects", hex=hex), "A14.23", dice=tuple(faces.values())))
        names = [name for name, face in faces.items() if face == max(faces.values())]
    if len(names) > 1:
        play.then(ChooseVictim(side, tuple(names), die))
    elif names:
        hit(play, side, names[0], die)


def hit_chosen(play: Play, step: ChooseVictim, name: str) -> None:
    """Each of the others that tied gets a fresh dr."""
    play.then(*(SniperWakes(step.side, other) for other in step.options if other != name))
    hit(play, step.side, name, step.die)


def hit(play: Play, side: str, name: str, die: int) -> None:
    enemy = play.position.setting.enemy_of(side)
    if name == RIVAL:
        _harass(play, enemy, killed=die == 1)
        return
    units = _targets(play.position, play.position.under([name]))
    if not units:
        return
    at, company = units[0].at, play.position.company(units[0])
    play.tell(Event(say("event.sniper-hits", hex=at), "A14.3"))
    _change(play, side, at=at)
    results.reveal(play, [unit for unit in units if unit.cloak], "E1.72", say("why.sniper"))
    results.vanish(play, [unit for unit in play.now(units) if unit.is_dummy], "A14.3")
    victims = play.select([unit for unit in play.now(units) if not unit.buttoned_up])
    concealment.after_a_result(play, victims)
    for victim in victims:
        for unit in play.now([victim] if victim.can_be_hurt else []):
            _wound_or_worse(play, unit, die)
    results.dismay(play, company, say("why.sniper"))
    play.then(watch_leaders(company), AskToHunt(enemy, at))


def ask_to_hunt(play: Play, step: AskToHunt) -> None:
    """Any "?" is asked, so that the question tells nothing of what it is."""
    there = (unit for unit in play.position.units_at(step.at) if unit.side == step.side and not unit.has(Mark.HIDDEN))
    if any(unit.concealed or _may_hunt(play.position, unit) for unit in there):
        play.then(SniperCheck(step.side, step.at.hex))


def _wound_or_worse(play: Play, unit: Unit, die: int) -> None:
    if unit.is_afv:
        results.stun(play, unit, recall=die == 1)
    elif die == 2:
        if unit.is_smc:
            results.reduce(play, unit, "A14.3")
        elif not unit.has(Mark.BROKEN):
            results.pin(play, unit, "A14.3")
    elif unit.is_vehicle:
        crews.suffer(play, unit, "immobilised", "A14.3")
    elif unit.is_smc:
        results.eliminate(play, unit, "A14.3")
    elif unit.has(Mark.BROKEN):
        results.reduce(play, unit, "A14.3")
    else:
        results.break_unit(play, unit, "A14.3")


def _harass(play: Play, side: str, killed: bool) -> None:
    """The SAN falls, though at night never below its printed value; or he is pinned for the Player Turn."""
    sniper, nation = play.position.fire.snipers[side], play.position.setting.nation(side)
    if killed:
        san = max(sniper.san - 1, play.position.setting.side(side).san or 0)
        _change(play, side, san=san)
        play.tell(Event(say("event.san", nation=nation, san=san), "E1.76"))
    else:
        _change(play, side, pinned=True)
        play.tell(Event(say("event.sniper-pinned", nation=nation), "A14.31"))


def _targets(position: Position, units: Iterable[Unit]) -> list[Unit]:
    """Any "?" is one, even with a buttoned-up AFV under it (A14.22)."""
    seen = (unit for unit in units if not (unit.has(Mark.HIDDEN) or interior(position.board, unit.hex)))
    return [unit for unit in seen if unit.concealed or not unit.buttoned_up]


def _rival_hexes(position: Position, side: str) -> list[Hex]:
    return [sniper.hex for owner, sniper in position.fire.snipers.items() if owner != side and sniper.hex]


def _rank(position: Position, origin: Hex, hex: Hex) -> tuple[int, int]:
    return origin.range_to(hex), position.board.tem(hex)


def _expected(position: Position) -> set[Hex]:
    """With no enemy on the board yet, the objectives stand in for him, or the middle of the map."""
    victory, hexes = position.setting.victory, sorted(position.board.hexes)
    objectives = {*victory.reach, *victory.control} if victory else set()
    return objectives or {hexes[len(hexes) // 2]}


def _change(play: Play, side: str, **fields: FieldOf[Sniper]) -> None:
    snipers = play.position.fire.snipers
    play.change_fire(snipers=snipers | {side: replace(snipers[side], **fields)})


def _check_reposition(position: Position, order: BoundOrder) -> None:
    if order.side not in position.fire.snipers or order.task.hex not in posts(position, order.side):
        raise Refusal("A14.2", "refusal.sniper-post")


def _reposition(play: Play, order: BoundOrder) -> None:
    take_post(play, order.side, order.task.hex)
    if play.position.setting_up is None:
        play.stack.pop()
        play.tell(Event(say("event.sniper-repositions", hex=order.task.hex), "A14.2"))


def _may_hunt(position: Position, unit: Unit) -> bool:
    moved = unit.side == position.attacker and unit.progress.spent
    busy = moved or unit.firing.phase or unit.firing.opportunity or unit.has(Mark.PINNED, Mark.TI)
    return unit.is_infantry and unit.good_order and not busy


def _check_hunt(position: Position, order: BoundOrder) -> None:
    hunted = position.fire.snipers[position.setting.enemy_of(order.side)]
    for unit in order.units:
        if unit.at != hunted.at or not _may_hunt(position, unit):
            raise Refusal("A14.4", "refusal.no-hunt", unit=unit.name)


def _hunt(play: Play, order: BoundOrder) -> None:
    play.stack.pop()
    drm = _hunters_drm(order.units)
    dice = play.roll(order.side)
    final = dice.original + drm
    concealment.after_activity(play, order.units)
    why = say("why.needs", roll=dice.original, drm=drm, final=final, limit=3)
    play.report_roll(play.now(order.units), "event.hunts", "A14.4", dice, why)
    results.make_ti(play, play.now(order.units), "A14.4", say("why.hunting"))
    if final <= 3:
        _harass(play, play.position.setting.enemy_of(order.side), killed=final <= 2)


def _hunters_drm(units: Sequence[Unit]) -> int:
    """One off for each half-squad or hero. A leader helps others, but not himself."""
    halves = sum(2 if unit.counter.kind is Kind.SQUAD else not unit.is_leader for unit in units)
    leader = best_leader(units)
    return (leader.leadership if leader and len(units) > 1 else 0) - halves


def _unpin(play: Play) -> None:
    for side in play.position.fire.snipers:
        _change(play, side, pinned=False)


ORDERS = [
    OrderRule(
        "reposition HEX", "A14.2", (Phase.SETUP, Interrupt.SNIPER_SHOT), _check_reposition, _reposition, chore=True
    ),
    OrderRule("hunt UNITS", "A14.4", (Interrupt.SNIPER_CHECK,), _check_hunt, _hunt, listed=True),
]
STEPS = {SniperWakes: wake, SniperShot: shoot, AskToHunt: ask_to_hunt}
CHOICES = {
    ChooseSniperHex: ("A14.2", lambda play, step, hex: pick_victim(play, step.side, hex, step.die)),
    ChooseVictim: ("A14.2", hit_chosen),
}
HOOKS = Hooks(player_turn_begins=[_unpin])
