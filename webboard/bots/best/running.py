"""A vehicle's run for the exit."""

from webboard.board.hexes import Hex
from webboard.bots import legs
from webboard.bots.advice import Advice
from webboard.bots.best.driver import Driver, Way, is_a_tank
from webboard.bots.best.situation import Choice, Situation
from webboard.bots.ground import Stance, Tolls
from webboard.bots.mission import exits
from webboard.rules.marks import Mark
from webboard.rules.orders import EXIT, Move
from webboard.rules.units import Unit
from webboard.words.say import say

_UNAVOIDABLE = 0.4  # how much the fire on the way counts, since it has to be faced sooner or later


def run(situation: Situation, vehicle: Unit) -> Choice | None:
    """With open hatches, which is faster, or buttoned up past small arms."""
    near = situation.threat_to(vehicle.hex, vehicle.chassis.mp // 2 + 2)
    may_close = vehicle.is_afv and situation.position.nvr >= 2 and near
    runs = (_Runner(situation, vehicle, closed).run() for closed in ((False, True) if may_close else (False,)))
    return max(filter(None, runs), key=lambda found: found[0], default=(0, None))[1]


class _Runner(Driver):
    def __init__(self, situation: Situation, vehicle: Unit, closed: bool) -> None:
        super().__init__(situation, vehicle, 1, closed)
        ground, drive = situation.ground, vehicle.chassis.drive
        self.goals = exits(self.position)
        way_out = ground.facing_out(self.goals)
        self.field = ground.driving(drive, way_out)
        if self._spare(self.field.get((vehicle.hex, vehicle.facing or 1), 0)) >= 1:
            self.field = ground.driving(drive, way_out, _tolls(situation))

    def _spare(self, mp: float) -> float:
        """Turns."""
        return self.situation.turns_left - mp / (self.vehicle.chassis.mp - 1)

    def run(self) -> tuple[float, Choice] | None:
        """It stays in Motion, which makes it harder to hit, and saves the MP to stop and start."""
        vehicle, mp = self.vehicle, self.vehicle.chassis.mp
        ways = list(self.ways())
        for way in sorted((way for way in ways if not self.to_go(way.stance)), key=lambda way: way.risked):
            if legs.legal(self.position, order := Move((vehicle.id,), (*way.path, EXIT))):
                return self.worth - way.risked, Choice(Advice(order, say("advice.exit", unit=vehicle.name)), self.worth)
        pace, lead = self.worth * 0.6 / mp, self._head_of_the_column(ways[0].stance) if ways else 0

        def worth(way: Way) -> float:
            hex = way.stance[0]
            halted = 2 * self.risk(hex, moving=True) + 0.3 * self.crowding(hex)
            return -pace * (abs(self.to_go(way.stance) - lead) + lead) - _UNAVOIDABLE * way.risked - halted

        best = max(ways, key=worth, default=None)
        found = legs.as_far_as_legal(self.position, Move((vehicle.id,), best.path)) if best else None
        if not (best and found) or found[1].end.hex == vehicle.hex:
            return None
        reason = say("advice.run", unit=vehicle.name, hex=found[1].end.hex, turns=self.situation.turns_left)
        hurried = self._spare(self.to_go(ways[0].stance)) < 2
        return worth(best), Choice(Advice(found[0], reason), self.worth if hurried else worth(best) - worth(ways[0]))

    def _head_of_the_column(self, stance: Stance) -> float:
        """The MP from the exit at which a thin-skinned vehicle stops, so as to let the tanks meet the enemy first."""
        if is_a_tank(self.vehicle) or self._spare(self.to_go(stance)) < 1.5:
            return 0
        tanks = (unit for unit in self.situation.own if is_a_tank(unit) and unit.mobile and not unit.has(Mark.RECALLED))
        ahead = [self.field[place] for tank in tanks if (place := (tank.hex, tank.facing or 1)) in self.field]
        return min(min(ahead) + 2, self.to_go(stance)) if ahead else 0


def _tolls(situation: Situation) -> Tolls:
    """In MP: how far it is worth going round the hexes that the enemy's rockets and guns may cover."""
    position, tolls = situation.position, dict[Hex, int]()
    for contact in situation.contacts.values():
        gun = any(one.kind == "cannon" for one in contact.ordnance)
        for hex in () if contact.broken else contact.hex.within(2 * position.nvr if gun else 1):
            if hex in position.board and not situation.ground.line(contact.hex, hex).block:
                tolls[hex] = tolls.get(hex, 0) + (2 if contact.real == 1 else 1)
    return tuple(sorted(tolls.items()))
