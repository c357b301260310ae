"""What infantry do in place of a step: smoke grenades, searching, picking up a weapon, boarding."""

from webboard.board import Hex, Location
from webboard.board.terrain import concealing
from webboard.model import Event, Kind, Mark, Position, Reason, Refusal, Unit, floors, plus
from webboard.model.marks import NightClass
from webboard.model.night_class import class_of_stack
from webboard.model.orders import SEARCH, Leg, Shift, Smoke
from webboard.model.units import best_leader, by_location
from webboard.rules import results
from webboard.rules.concealment import concealment
from webboard.rules.concealment.cloaks import with_contents
from webboard.rules.infantry import weapons
from webboard.rules.kernel import Play
from webboard.rules.movement.expenditure import Expenditure, Footing
from webboard.rules.movement.moving_stack import MovingStack
from webboard.rules.sight.visibility import is_adjacent
from webboard.rules.terrain import forts
from webboard.rules.vehicles import passengers
from webboard.words.say import say

_SEARCH_DRM = {NightClass.LAX: 1, NightClass.NORMAL: 0, NightClass.STEALTHY: -1}


def price(stack: MovingStack, footing: Footing, leg: Leg) -> Expenditure:
    match leg:
        case Smoke(hex):
            _check_smoke(stack, footing, hex)
            return _expenditure(leg, footing, plus(1 if hex == footing.hex else 2, "cost.grenade", "A24.1"))
        case Shift("recover", name):
            weapons.picker(stack.position, stack.units, footing.at, name)
            return _expenditure(leg, footing, plus(1, "cost.recover", "A4.44"))
        case Shift("load", name):
            floors.check_on_the_ground(footing.at, "D6.4")
            passengers.vehicle_to_board(stack.position, stack.units, footing.hex, name)
            return _expenditure(leg, footing, plus(1, "cost.load", "D6.4"), ends_move=True)
        case _ if leg == SEARCH:
            if stack.assault or not any(unit.is_mmc for unit in stack.units):
                raise Refusal("A12.152", "refusal.search")
            return _expenditure(leg, footing, plus(1, "cost.search", "A12.152"), ends_move=True)
    raise Refusal("D2.1", "refusal.vehicles-only", word=leg)


def before_the_window(play: Play, leg: Leg) -> None:
    movers = play.position.movers
    match leg:
        case Smoke(hex):
            _throw_smoke(play, hex)
        case Shift("recover", name):
            weapons.try_to_recover(play, weapons.picker(play.position, movers, movers[0].at, name), name)


def after_the_window(play: Play, leg: Leg, able: list[Unit]) -> None:
    """By those that the DEFENDER's fire has not stopped."""
    match leg:
        case Shift("load", name):
            passengers.board(play, able, name)
        case _ if leg == SEARCH and any(unit.is_mmc for unit in able):
            _search(play, able)


def _expenditure(leg: Leg, footing: Footing, reason: Reason, ends_move: bool = False) -> Expenditure:
    return Expenditure(leg, (reason,), reason.value, footing.paying(reason.value), ends_move=ends_move)


def _thrower(units: tuple[Unit, ...]) -> Unit | None:
    able = (unit for unit in units if unit.counter.smoke and not unit.progress.smoked)
    return max(able, key=lambda unit: unit.counter.smoke, default=None)


def _check_smoke(stack: MovingStack, footing: Footing, hex: Hex) -> None:
    if _thrower(stack.units) is None:
        raise Refusal("A24.1", "refusal.no-grenade")
    if not is_adjacent(stack.position, footing.at, Location(stack.position.on_map(hex), footing.floor)):
        raise Refusal("A24.1", "refusal.not-adjacent", hex=hex, origin=footing.at)


def _throw_smoke(play: Play, hex: Hex) -> None:
    """On a 6 the squad's move is over, and so is that of its Cloaking counter. The rest of its stack may go on."""
    squad = _thrower(play.position.movers)
    assert squad is not None
    play.put(squad.having(smoked=True))
    concealment.after_activity(play, [squad])
    die = play.dice.die()
    placed = die <= squad.counter.smoke
    why = say("why.usage", limit=squad.counter.smoke)
    play.confide(play.unit(squad.id), "event.grenade" if placed else "event.no-grenade", "A24.1", why, [die])
    if placed:
        play.change_ground(grenades=play.position.ground.grenades | {hex})
        play.tell(Event(say("event.smoke", hex=hex), "A24.5"))
    if die == 6:
        play.put(*(unit.having(done=True) for unit in with_contents(play.position, play.now([squad]))))


def _search(play: Play, searchers: list[Unit]) -> None:
    """The Final dr is how many of the six neighbours are left out: the least promising (A12.152)."""
    position, here = play.position, searchers[0].hex
    die, drm = play.dice.die(), _search_drm(position, searchers)
    near = sorted(
        (at.hex for at in floors.beside(position.board, searchers[0].at)), key=lambda hex: _promise(position, hex)
    )
    searched = [here, *near[: max(0, 6 - max(0, die + drm))]]
    concealment.after_activity(play, searchers)
    why = say("why.rolled", roll=die, drm=drm, final=die + drm)
    play.report_roll(play.now(searchers), "event.searches", "A12.152", [die], why, hexes=", ".join(map(str, searched)))
    results.make_ti(play, play.now(searchers), "A12.152", say("why.searching"))
    expose(play, position.defender, searched, "A12.152")


def _search_drm(position: Position, searchers: list[Unit]) -> int:
    halves = sum(2 if unit.counter.kind is Kind.SQUAD else unit.is_mmc for unit in searchers)
    leader = best_leader(searchers)
    tired = any(unit.has(Mark.CX) for unit in searchers)
    stealth = _SEARCH_DRM[class_of_stack(position, searchers)]
    return tired + stealth - (halves - 1) + (leader.leadership if leader else 0)


def expose(play: Play, side: str, hexes: list[Hex], rule: str) -> None:
    """A search or a recon strips "?", puts hidden units under one, and shows fortifications, on every floor."""
    found = [unit for hex in hexes for unit in play.position.units_in(hex) if unit.side == side]
    results.reveal(play, [unit for unit in found if not unit.has(Mark.HIDDEN)], rule, say("why.found"))
    for units in by_location(found).values():
        results.come_out_of_hiding(play, units, rule)
    for hex in hexes:
        forts.uncover(play, [fort for fort in play.position.forts_in(hex) if fort.side == side], say("why.found"))


def _promise(position: Position, hex: Hex) -> tuple[bool, bool]:
    """By what the searchers can see: a "?" first, then Concealment Terrain."""
    covered = any(unit.has(Mark.CONCEALED, Mark.CLOAKED) for unit in position.foes_in(hex, position.attacker))
    return not covered, not concealing(position.board.terrain(hex), position.setting.month)
