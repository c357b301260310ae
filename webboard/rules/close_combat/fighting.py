"""One Location's Close Combat, from the ambush dr to the Melee that is left (A11.1-.19, A11.3)."""

from collections.abc import Sequence

from msgspec.structs import replace

from webboard.board import Location
from webboard.model import Event, Gear, Mark, Phase, Position, Refusal, Unit, floors, ids
from webboard.model.marks import FIRE_MARKS
from webboard.model.position.close_combat import Combat
from webboard.model.position.fire import Tweak
from webboard.model.reasons import modifier
from webboard.model.rolls import DR
from webboard.model.steps import AskToDeclare, AskToSlipAway, BeginCombat, EndCombat, Step, Strike
from webboard.rules import results
from webboard.rules.close_combat import ambush, anti_tank, odds, withdrawal
from webboard.rules.kernel import BoundOrder, Hooks, OrderRule, Play
from webboard.rules.morale.rally import promote
from webboard.rules.night import no_move
from webboard.rules.terrain import forts
from webboard.words.say import say


def unfought(position: Position) -> list[Location]:
    """The Locations that both sides share."""
    shared = {unit.at for unit in position.units_of(position.attacker) if position.foes_at(unit.at, unit.side)}
    return sorted(shared - position.close_combat.fought)


def begin(play: Play, step: BeginCombat) -> None:
    at = step.at
    play.change_close_combat(fought=play.position.close_combat.fought | {at})
    _unmask(play, at)
    position = play.position
    units = [unit for unit in position.units_at(at) if unit.may_fight]
    if len({unit.side for unit in units}) < 2 or all(unit.is_vehicle or unit.aboard for unit in units):
        return
    play.tell(Event(say("event.close-combat", hex=at), "A11.1"))
    ambusher = ambush.roll(play, at) if ambush.is_possible(position, at) else None
    if ambusher:
        results.reveal(play, position.foes_at(at, ambusher), "A11.4", say("why.ambushed"))
    play.change_close_combat(combat=Combat(at, ambusher))
    withdrawal.declare(play, _flights(position, units))
    play.then(*_rounds(position, units, ambusher), EndCombat())


def _rounds(position: Position, units: Sequence[Unit], ambusher: str | None) -> list[Step]:
    """Both sides strike together, unless one has the ambush or only one has a vehicle (A11.3)."""

    def in_turn(first: str) -> list[Step]:
        return [AskToDeclare(first), Strike(), AskToDeclare(position.setting.enemy_of(first)), Strike()]

    mounted = {unit.side for unit in units if unit.is_vehicle}
    if ambusher:
        return [*in_turn(ambusher), AskToSlipAway(ids(unit for unit in units if unit.side == ambusher))]
    if len(mounted) == 1:
        return in_turn(position.setting.enemy_of(mounted.pop()))
    return [AskToDeclare(position.attacker), AskToDeclare(position.defender), Strike()]


def strike(play: Play, _: Strike) -> None:
    """All are worked out before any takes effect, so the dead still have their blow."""
    before, assaults = play.position, play.combat.assaults
    play.change_combat(assaults=())
    for assault in assaults:
        units, targets = before.present(assault.units), before.present(assault.targets)
        if not (units and targets) or targets[0].at != units[0].at:
            continue
        no_move.free(play, targets, "attacked")
        if not targets[0].is_vehicle:
            _attack(play, before, units, targets)
        elif targets[0].id in play.position.units:
            anti_tank.attack(play, units, play.unit(targets[0].id))
        if play.now(targets) or assault.side != play.combat.ambusher:  # only a successful Ambush goes unnoticed
            results.reveal(play, units, "A11.4", say("why.attacks"))
            raided = before.setting.side(assault.side).role == "attacker"
            play.change_night(alarmed=play.position.night.alarmed or raided)


def end(play: Play, _: EndCombat) -> None:
    combat = play.combat
    for id, refuge in combat.withdrawals.items():
        for unit in play.position.present([id]):
            if unit.at == combat.at:
                withdrawal.leave(play, [unit], refuge)
    play.change_close_combat(combat=None)
    for unit in play.position.units_at(combat.at):
        if unit.has(Mark.MELEE) and unit.has(Mark.BROKEN) and _held(play.position, unit):
            results.eliminate(play, unit, "A11.16")
    release(play)
    position = play.position
    locked = [unit for unit in position.units_at(combat.at) if _held(position, unit)]
    if locked:
        play.put(*(unit.marked(Mark.MELEE).unmarked(Mark.CC) for unit in locked))
        play.change_night(gunflashes=position.night.gunflashes | {combat.at}, jitter=True)  # E1.82
        play.tell(Event(say("event.melee", hex=combat.at), "A11.15"))
    for unit in position.units_at(combat.at):
        if unit.has(Mark.BERSERK) and not position.foes_at(unit.at, unit.side):
            results.calm(play, unit, "why.hex-cleared")


def release(play: Play) -> None:
    """A Melee is over when nobody is left to hold it, and its gunflash goes with it (E1.82)."""
    position = play.position
    if position.combat or not (locked := position.marked(Mark.MELEE)):
        return
    freed = [unit for unit in locked if not _held(position, unit)]
    play.put(*(unit.unmarked(Mark.MELEE) for unit in freed))
    for place in {unit.at for unit in freed}:
        if not any(unit.has(Mark.MELEE, *FIRE_MARKS) for unit in play.position.units_at(place)):
            play.change_night(gunflashes=play.position.night.gunflashes - {place})


def _held(position: Position, unit: Unit) -> bool:
    """A "?" is not locked and locks nobody; nor does a pillbox, or a vehicle that is under way or helpless."""

    def grips(one: Unit) -> bool:
        standing = one.gear is Gear.STOPPED and one.armed and one.unbroken if one.is_vehicle else one.is_infantry
        return standing and not (one.concealed or one.has(Mark.PILLBOX))

    return unit.is_infantry and grips(unit) and any(map(grips, position.foes_at(unit.at, unit.side)))


def _unmask(play: Play, at: Location) -> None:
    """Dummies go, hidden units come out, vehicles and what cannot fight show, and a lone truck is taken (A11.19)."""
    units = play.position.units_at(at)
    results.vanish(play, [unit for unit in units if unit.is_dummy], "A11.19")
    for side in play.position.setting.sides:
        own = [unit for unit in play.now(units) if unit.side == side.id]
        if play.position.foes_at(at, side.id):
            results.come_out_of_hiding(play, own, "A11.19")
            shown = [unit for unit in own if unit.is_vehicle or not unit.may_fight]
            results.reveal(play, shown, "A11.19", say("why.bumped"))
            if own:
                forts.stumble_on(play, own, at.hex)
    for truck in play.now(units):
        alone = (
            truck.is_vehicle
            and not truck.armed
            and truck.gear is Gear.STOPPED
            and len(play.position.company(truck)) == 1
        )
        if alone and any(foe.is_infantry and foe.unbroken for foe in play.position.foes_at(at, truck.side)):
            results.wreck(play, truck, "A11.52", burning=False)


def _flights(position: Position, units: Sequence[Unit]) -> dict[str, Location]:
    """A broken unit has to try to leave a Melee (A11.16): as far as it can from the enemy, fleeing ones included."""
    flights: dict[str, Location] = {}
    for unit in units:
        if unit.has(Mark.MELEE) and unit.has(Mark.BROKEN) and (ways := withdrawal.ways_out(position, unit)):
            foes = (foe for foe in position.enemies_of(unit.side) if not foe.has(Mark.HIDDEN))
            held = {flights.get(foe.id, foe.at) for foe in foes}
            flights[unit.id] = max(ways, key=lambda at: (at not in held, sum(floors.distance(at, foe) for foe in held)))
    return flights


def _attack(play: Play, before: Position, units: Sequence[Unit], targets: Sequence[Unit]) -> None:
    worked = odds.work_out(replace(before, fire=play.position.fire), units, targets)
    dice = play.roll(units[0].side)
    play.change_fire(tweak=Tweak())
    finals = {target.id: dice.original + modifier(worked.drm[target.id]) for target in targets}
    _tell(play, units, targets, worked, dice, min(finals.values()))
    alive = play.now(targets)
    results.dismay(play, alive, say("why.close-combat"))
    for target in play.now(alive):
        if finals[target.id] < worked.kill_number:
            results.eliminate(play, target, "A11.11")
    for target in play.select([one for one in play.now(alive) if finals[one.id] == worked.kill_number]):
        results.reduce(play, target, "A11.11")
    ranks = [unit for unit in play.now(units) if unit.is_mmc]
    if dice.original == 2 and ranks:  # A18.12
        promote(play, ranks[0], -max(0, odds.EVEN - worked.kill_number))
    if dice.original in (2, 12):  # A11.22
        play.then(AskToSlipAway(ids(units if dice.original == 2 else targets)))


def _tell(play: Play, units: Sequence[Unit], targets: Sequence[Unit], worked: odds.Odds, dice: DR, final: int) -> None:
    """The odds would count what is under a "?", so they are its owner's alone if it may outlast the attack."""
    outcome = "kills" if final < worked.kill_number else "reduces" if final == worked.kill_number else "misses"
    nation = play.position.setting.nation(units[0].side)
    told = Event(say(f"event.cc-{outcome}", nation=nation, hex=targets[0].at), "A11.11", dice=tuple(dice))
    why = say(
        "why.cc",
        attack=worked.attack,
        defence=worked.defence,
        ratio=worked.ratio,
        number=worked.kill_number,
        drm=final - dice.original,
        final=final,
    )
    unseen = [unit for unit in (units if outcome == "kills" else targets) if unit.concealed]
    play.tell_why(told, why, unseen[0].side if unseen else None)


def _check_fight(position: Position, order: BoundOrder) -> None:
    if order.task.at not in unfought(position):
        raise Refusal("A11.1", "refusal.no-combat", hex=order.task.at)


def _fight(play: Play, order: BoundOrder) -> None:
    play.then(BeginCombat(order.task.at))


ORDERS = [
    OrderRule(
        "fight HEX",
        "A11.1",
        (Phase.CLOSE_COMBAT,),
        _check_fight,
        _fight,
        upstairs=True,
        might_be_open=lambda public, *_: len(unfought(public)) > 1,
    )
]
STEPS = {BeginCombat: begin, Strike: strike, EndCombat: end}
HOOKS = Hooks(player_turn_begins=[lambda play: play.change_close_combat(fought=frozenset())], after_a_step=[release])
