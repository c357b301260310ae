"""Rallying, and the DM that at night does not wear off by itself (A10.6-.71, A18, E1.54)."""

from typing import NamedTuple

from webboard.board.terrain import OBSTACLES
from webboard.rules import fates, heat_of_battle
from webboard.rules.counters import Kind
from webboard.rules.duty import Call, Duty, check_free, is_otherwise_busy
from webboard.rules.events import Event
from webboard.rules.fire.attack import watch_leaders
from webboard.rules.forts import trench_in
from webboard.rules.marks import Mark
from webboard.rules.night import concealment
from webboard.rules.phases import Phase
from webboard.rules.play import Play
from webboard.rules.position import Position
from webboard.rules.reasons import Reasons, Refusal, modifier, plus
from webboard.rules.rolls import EVERY_DR
from webboard.rules.units import Unit, best_leader
from webboard.words.say import say

_NEW_LEADERS = {1: "8-1", 2: "8-0", 3: "8-0", 4: "7-0", 5: "7-0", 6: "6+1"}  # by the Final dr (A18.2)


class Attempt(NamedTuple):
    unit: Unit
    leader: Unit | None
    drm: Reasons

    def succeeds(self, original: int) -> bool:
        by_itself = original == 2 and self.leader is None and self.unit.is_mmc  # A18.11
        return by_itself or (original < 12 and original + modifier(self.drm) <= self.unit.morale)

    @property
    def chance(self) -> float:
        return sum(self.succeeds(dice.original) for dice in EVERY_DR) / len(EVERY_DR)


def attempt(position: Position, unit: Unit) -> Attempt:
    """Under the best Good Order leader there, or else by itself."""
    if not unit.has(Mark.BROKEN):
        raise Refusal("A10.6", "refusal.not-broken", unit=unit.name)
    check_free(unit, "A11.15", Mark.MELEE)
    if "rally" in unit.chores:
        raise Refusal("A10.6", "refusal.rally-once", unit=unit.name)
    company = position.company(unit)
    leader = best_leader(one for one in company if one.good_order and not is_otherwise_busy(one, "rally"))
    if leader is None:
        first_mmc = unit.side == position.attacker and not position.ledgers[unit.side].mmc_rallied
        if unit.has(Mark.DISRUPTED) or not (unit.is_leader or unit.counter.kind is Kind.CREW or first_mmc):
            raise Refusal("A19.12" if unit.has(Mark.DISRUPTED) else "A10.63", "refusal.no-rallier", unit=unit.name)
    drm = [plus(4, "mark.dm", "A10.62")] if unit.has(Mark.DM) else []
    if _in_cover(position, unit):
        drm.append(plus(-1, "drm.rally-cover", "A10.61"))
    led = leader and plus(leader.leadership, "drm.leader", "A10.7", type=leader.counter.type)
    return Attempt(unit, leader, (*drm, led or plus(1, "drm.self-rally", "A10.63")))


def promote(play: Play, unit: Unit, drm: int) -> None:
    """A MMC's Original 2 may bring a leader out of the ranks (A18.2)."""
    russian = play.position.setting.side(unit.side).nation == "russian"
    drm += (1 if russian else -1) + (unit.morale <= 6) - (unit.morale >= 8) + unit.has(Mark.BROKEN)
    die = play.dice.die()
    type = _NEW_LEADERS.get(max(1, die + drm))
    why = say("why.rolled", roll=die, drm=drm, final=die + drm)
    play.confide(unit, "event.new-leader" if type else "event.no-new-leader", "A18.2", why, [die], type=type)
    if type:
        fates.join(play, unit, play.counter(unit.side, type), f"{unit.id}-leader")


def _in_cover(position: Position, unit: Unit) -> bool:
    entrenched = unit.has(Mark.ENTRENCHED) or not position.forts_in(unit.hex)
    dug_in = unit.has(Mark.PILLBOX) or (entrenched and trench_in(position, unit.hex, unit.side))
    return not unit.aboard and (dug_in or bool(position.board.terrain(unit.hex) & OBSTACLES))


def _rally(play: Play, call: Call) -> None:
    trying = attempt(play.position, call.unit)
    unit, leader = call.unit.having_done("rally"), trying.leader
    play.put(unit, *([leader.having_done("rallying")] if leader else []))
    if unit.is_mmc:
        play.change_ledger(call.side, mmc_rallied=True)
    concealment.after_activity(play, [leader] if leader else [])
    dice, drm = play.dice.roll(), modifier(trying.drm)
    rallied = trying.succeeds(dice.original)
    why = say("why.check", roll=dice.original, drm=drm, final=dice.original + drm, morale=unit.morale)
    # A leader under "?" would show by his modifier, so the figures are then his side's alone.
    secret = leader is not None and play.unit(leader.id).concealed
    key = "event.rallies" if rallied else "event.stays-broken"
    play.tell_of(
        [unit], lambda name: Event(say(key, unit=name, hex=unit.hex), "A10.6", None if secret else why, tuple(dice))
    )
    if secret:
        play.tell(Event(why, "A10.6", only=unit.side))
    if rallied:
        play.put(unit.unmarked(Mark.BROKEN, Mark.DM, Mark.DISRUPTED))
    elif unit.has(Mark.DM) and dice.original <= unit.morale:
        play.put(unit.unmarked(Mark.DM))
        play.report([unit], "event.dm-lifts", "E1.54")
    if dice.original == 12:
        play.then(watch_leaders(play.position.company(unit)))
        fates.reduce(play, play.unit(unit.id), "A10.64")
    elif dice.original == 2 and leader:
        heat_of_battle.roll(play, play.unit(unit.id))
    elif dice.original == 2 and unit.is_mmc:
        promote(play, unit, 0)


DUTIES = {"rally": Duty("A10.6", (Phase.RALLY,), lambda position, call: attempt(position, call.unit), _rally)}
