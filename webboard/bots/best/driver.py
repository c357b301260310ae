"""Where a vehicle can get to in this phase, and at what risk."""

import heapq
from collections.abc import Iterator
from typing import NamedTuple

from webboard.board.hexes import Hex
from webboard.bots import legs
from webboard.bots.best import danger
from webboard.bots.best.situation import Situation
from webboard.bots.ground import FAR, Stance
from webboard.rules.fates.losses import points
from webboard.rules.movement.entry import entry_hexes
from webboard.rules.orders import BU, START, STOP, Enter, Leg
from webboard.rules.units import Gear, Unit

_PASSING = 0.5  # of the fire at a hex that is only driven through
_STRAY = 1 / 6  # vehicles are Lax (E1.62)


class Way(NamedTuple):
    risked: float  # VP
    spent: float
    stance: Stance
    path: tuple[Leg, ...]


class Driver:
    goals: tuple[Hex, ...]
    field: dict[Stance, float]  # the MP from each stance to them

    def __init__(self, situation: Situation, vehicle: Unit, caution: float, closed: bool = False) -> None:
        self.situation, self.vehicle, self.position = situation, vehicle, situation.position
        self.closed = closed  # it drives buttoned up
        self.riders = self.position.passengers(vehicle)
        self.worth = sum(points(unit.counter) for unit in (vehicle, *self.riders))
        self._caution = caution
        self._risks: dict[tuple[Hex, bool], float] = {}

    def risk(self, hex: Hex, moving: bool) -> float:
        if (hex, moving) not in self._risks:
            lost = danger.to_a_vehicle(self.situation, self.vehicle, hex, moving, self.closed)
            self._risks[hex, moving] = lost * self.worth * self._caution
        return self._risks[hex, moving]

    def ways(self) -> Iterator[Way]:
        """To each stance in reach, the cheapest way."""
        ground, chassis, position = self.situation.ground, self.vehicle.chassis, self.position
        queue = [(way.spent + way.risked, number, way, False) for number, way in enumerate(self._starts())]
        heapq.heapify(queue)
        traffic = {unit.hex for unit in position.units.values() if unit.is_vehicle and unit.id != self.vehicle.id}
        traffic |= {wreck.hex for wreck in position.wrecks}
        done, number = set[Stance](), len(queue)
        while queue:
            _, _, way, rolled = heapq.heappop(queue)
            if way.stance in done:
                continue
            done.add(way.stance)
            yield way
            lost = not (rolled or way.stance[0] in ground.landmarks or self.vehicle.progress.settled)
            for leg, stance, cost, bog in legs.ways_on(ground, chassis.drive, way.stance):
                risked, entered = way.risked, isinstance(leg, Enter)
                if entered:
                    cost += 2 * (stance[0] in traffic) + (stance[0] in position.smoke)
                    cost += 0.5 * (self.closed and cost % 1 > 0)  # D2.16
                    risked += self.worth * (bog + lost * _STRAY / 3) + _PASSING * self.risk(stance[0], moving=True)
                if way.spent + cost <= chassis.mp and stance not in done:
                    onward, number = Way(risked, way.spent + cost, stance, (*way.path, leg)), number + 1
                    heapq.heappush(queue, (onward.spent + risked, number, onward, rolled or (lost and entered)))

    def _hatch(self) -> tuple[Leg, ...]:
        if not self.closed:
            return legs.opening_up(self.vehicle)
        return () if self.vehicle.buttoned_up else (BU,)

    def _starts(self) -> Iterator[Way]:
        vehicle, hatch = self.vehicle, self._hatch()
        if vehicle.id not in self.position.reserve:
            stopped = vehicle.gear is not Gear.FORWARD
            start = (*[STOP] * (vehicle.gear is Gear.REVERSE), *[START] * stopped)
            yield Way(0, vehicle.progress.spent + len(start), (vehicle.hex, vehicle.facing or 1), (*hatch, *start))
            return
        for hex in entry_hexes(self.position, vehicle):
            if laid := legs.entering(self.position, vehicle, hex):
                bogs = self.worth * 0.2 * len(laid.outlays[-1].bogs)
                yield Way(bogs, laid.end.spent, (hex, laid.end.facing or 1), (*hatch, Enter(hex)))

    def to_go(self, stance: Stance) -> float:
        """Where no road leads to the goal, as the crow flies."""
        far = self.field.get(stance)
        return FAR + 2 * min(map(stance[0].range_to, self.goals)) if far is None else far

    def crowding(self, hex: Hex) -> float:
        return sum(unit.is_vehicle and unit.id != self.vehicle.id for unit in self.position.units_in(hex))


def is_a_tank(unit: Unit) -> bool:
    return any(weapon.gun.kind == "cannon" for weapon in unit.weapons)
