"""What infantry do in place of a step: smoke grenades, searching, picking up a weapon, boarding."""

from webboard.board import Hex
from webboard.board.terrain import concealing
from webboard.model import Kind, Mark, Position, Reason, Refusal, Unit, floors, plus
from webboard.model.marks import NightClass
from webboard.model.night_class import class_of_stack
from webboard.model.orders import SEARCH, Leg, Shift, Smoke
from webboard.model.units import best_leader, by_location
from webboard.rules import results
from webboard.rules.concealment import concealment
from webboard.rules.infantry import recovering
from webboard.rules.kernel import Play
from webboard.rules.movement.expenditure import Expenditure, Footing
from webboard.rules.movement.foot import smoke
from webboard.rules.movement.moving_stack import MovingStack
from webboard.rules.terrain import forts
from webboard.rules.vehicles import passengers
from webboard.words.say import say

_SEARCH_DRM = {NightClass.LAX: 1, NightClass.NORMAL: 0, NightClass.STEALTHY: -1}


def price(stack: MovingStack, footing: Footing, leg: Leg) -> Expenditure:
    match leg:
        case Smoke(hex):
            smoke.check(stack.position, stack.units, footing.at, hex)
            return _expenditure(leg, footing, plus(1 if hex == footing.hex else 2, "cost.grenade", "A24.1"))
        case Shift("recover", name):
            recovering.picker(stack.position, stack.units, footing.at, name)
            return _expenditure(leg, footing, plus(1, "cost.recover", "A4.44"))
        case Shift("load", name):
            floors.check_on_the_ground(footing.at, "D6.4")
            passengers.vehicle_to_board(stack.position, stack.units, footing.hex, name)
            if footing.spent + 1 > stack.mf_to_board(name):
                raise Refusal("D6.4", "refusal.late-to-board", allowance=stack.mf_to_board(name))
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
            smoke.throw(play, hex)
        case Shift("recover", name):
            recovering.try_to_recover(play, recovering.picker(play.position, movers, movers[0].at, name), name)


def after_the_window(play: Play, leg: Leg, able: list[Unit]) -> None:
    """By those that the DEFENDER's fire has not stopped."""
    match leg:
        case Shift("load", name):
            left = MovingStack(play.position, tuple(able)).mf_to_board(name) - able[0].progress.spent
            passengers.board(play, able, name, left)
        case _ if leg == SEARCH and any(unit.is_mmc for unit in able):
            _search(play, able)


def _expenditure(leg: Leg, footing: Footing, reason: Reason, ends_move: bool = False) -> Expenditure:
    return Expenditure(leg, (reason,), reason.value, footing.paying(reason.value), ends_move=ends_move)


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
