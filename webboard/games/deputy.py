"""What is done for a seat without asking it. Each is an ordinary order, so nobody else can tell who gave it."""

from typing import NamedTuple

from webboard.games.idle import is_idle, looks_idle, may_light
from webboard.games.standing import Choice, Standing
from webboard.rules import repertoire, steps
from webboard.rules.fire.chances import chances
from webboard.rules.marks import FIRE_MARKS, Mark
from webboard.rules.orders import NEXT, PASS, Fire, Order
from webboard.rules.phases import Phase
from webboard.rules.position import Position
from webboard.rules.scenario import Scenario
from webboard.rules.units import Unit, ids
from webboard.view.focus import best_shot
from webboard.view.view import Asked, View

_SNIPERS = (Asked.SNIPER_SHOT, Asked.SNIPER_CHECK)


class Deputy(NamedTuple):
    scenario: Scenario
    standing: Standing
    view: View  # the decider's
    public: Position | None  # what both sides know; none where no person has the other side
    scripted: bool
    away: bool

    def order(self) -> Order | None:
        """None where the seat is to be asked."""
        view = self.view
        if isinstance(view.decision, steps.Part):
            ends = view.asked is not Asked.SETUP and (self._skips() or self._has_nothing_to_decide())
            return NEXT if ends and view.may_end() else None
        defending = view.position.phase is Phase.MOVEMENT and view.side == view.position.defender
        if view.asked is Asked.FIRE:
            return self._in_a_window()
        return PASS if defending and view.asked in _SNIPERS and self._is_excused() else None

    def _skips(self) -> bool:
        view = self.view
        skipping = self.standing.skipping == (view.position.turn, view.side) == view.position.player_turn
        return skipping and not (view.asked in (Asked.RALLY, Asked.ROUT) and view.ready)

    def _has_nothing_to_decide(self) -> bool:
        view, standing, position = self.view, self.standing, self.view.position
        first = position.defender if position.phase is Phase.DEFENSIVE_FIRE else position.attacker
        if self.scripted or not standing.auto_pass or (self._is_the_start() and view.side == first):
            return False
        if standing.stop_at_rally and view.asked is Asked.RALLY:
            return False
        return (self.public is None or looks_idle(self.public, view.side or "")) and is_idle(view)

    def _is_the_start(self) -> bool:
        """The phase that a scenario's [start] names."""
        position, setting = self.view.position, self.scenario.setting
        opening = position.player_turn == (1, setting.sides[0].id) and position.phase is self.scenario.start.phase
        return opening and not setting.whole

    def _in_a_window(self) -> Order | None:
        choice = self.standing.choice(self.view.position)
        if choice in (Choice.HOLD, Choice.LET_PASS):
            return PASS
        if shot := self._shot_ordered():
            return shot
        asks = not self._is_excused() and (choice is Choice.ALWAYS or self._is_worth_asking())
        return None if asks else PASS

    def _is_excused(self) -> bool:
        return self.away and self.standing.away_passes

    def _shot_ordered(self) -> Fire | None:
        """A unit told to fire does so once in a phase, under any leader beside it who is not on hold."""
        view, post = self.view, self.standing.post
        if not (self.standing.posts and view.position.movers):
            return None
        hex = view.position.movers[0].hex
        due = [unit for unit in view.firers if post(unit).covers(unit, hex) and not _has_fired(unit)]
        leaders = [unit for unit in view.firers if unit.is_leader and post(unit).duty != "hold" and unit not in due]
        shots = [shot for shot in chances(view.position, [*due, *leaders]) if shot.units[0] in ids(due)]
        return best_shot(view, shots, ()) if shots else None

    def _is_worth_asking(self) -> bool:
        """For a shot, CC Reaction Fire or a starshell, by a unit that has no order of its own."""
        view, standing, position = self.view, self.standing, self.view.position
        on_map = (unit for unit in position.units_of(position.defender) if standing.post(unit).duty == "ask")
        units = [unit for unit in on_map if standing.for_hidden or not unit.has(Mark.HIDDEN)]
        asked = set(ids(units))
        if any(asked.issuperset(shot.units) for shot in view.shots):
            return True
        beside = (unit for unit in units for mover in position.movers[:1] if unit.hex == mover.hex)
        if any(any(repertoire.offers(position, "attack", (unit,))) for unit in beside):
            return True
        return self._asks_of_starshells() and any(may_light(view, unit) for unit in units)

    def _asks_of_starshells(self) -> bool:
        """A [start] opens with the mover's decision."""
        opening = isinstance(self.view.decision, steps.FireWindow) and self.view.decision.opening
        return self.standing.for_starshells or (opening and not (self.scripted or self._is_the_start()))


def _has_fired(unit: Unit) -> bool:
    return bool(unit.has(*FIRE_MARKS) or unit.firing.phase or unit.firing.checks)
