"""Vehicles: a run for the exit, a lift for passengers, or a place to shoot from."""

import heapq
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from webboard.board.hexes import Hex
from webboard.bots import legs
from webboard.bots.advice import Advice
from webboard.bots.best import danger
from webboard.bots.best.approaches import approaches, command
from webboard.bots.best.situation import Band, Situation
from webboard.bots.best.walking import Choice
from webboard.bots.ground import FAR, Stance, Tolls
from webboard.bots.mission import Mission, enemy_ground, exits
from webboard.rules.fates.losses import points
from webboard.rules.marks import Mark
from webboard.rules.movement.entry import entry_hexes
from webboard.rules.orders import BU, EXIT, START, STOP, Enter, Leg, Move, Shift, Task
from webboard.rules.units import Gear, Unit
from webboard.rules.vehicles.passengers import quarter
from webboard.words.say import Say, say

_DISMOUNT_WITHIN = 3  # hexes of the goal or the enemy
_STAND_OFF = 2  # hexes from the goal
_LAST_STRETCH = 7  # hexes before the enemy's exit, in which to wait for him
_PASSING = 0.5
_UNAVOIDABLE = 0.4
_PACE = 0.2  # VP for each MP nearer its goal
_SETTLED = 0.3  # VP that a new place has to be better by
_STRAY = 1 / 6  # vehicles are Lax (E1.62)
_TRIES = 4


class _Way(NamedTuple):
    risked: float
    spent: float
    stance: Stance
    path: tuple[Leg, ...]


class _Driver:
    def __init__(self, situation: Situation, vehicle: Unit, closed: bool = False) -> None:
        self.closed = closed  # it drives buttoned up
        self.situation, self.vehicle, self.position = situation, vehicle, situation.position
        self.riders = self.position.passengers(vehicle)
        self.band = Band.of([vehicle])
        self.worth = sum(points(unit.counter) for unit in (vehicle, *self.riders))
        self.leaving = situation.mission is Mission.EXIT
        self.goals = exits(self.position) if self.leaving else self._goals()
        self.field = self._field()
        # A tank is no use to an attack that it keeps out of.
        self._wariness = 0.5 if situation.mission in (Mission.TAKE, Mission.HUNT) and _is_a_tank(vehicle) else 1
        self._posts: dict[Hex, tuple[float, tuple[int, ...]]] = {}
        self._risks: dict[tuple[Hex, bool], float] = {}

    def _goals(self) -> tuple[Hex, ...]:
        situation = self.situation
        if situation.mission is Mission.BLOCK:
            return (_ambush(situation, self.vehicle),)
        wanted = [hex for hex, name in situation.objective_at.items() if not situation.holds(name)]
        if situation.objectives:
            return tuple(wanted or situation.objective_at)
        if situation.mission is Mission.SURVIVE:
            return tuple(sorted({unit.hex for unit in situation.own})) or enemy_ground(self.position, situation.side)
        real = [hex for hex, contact in situation.contacts.items() if contact.real == 1 and not contact.broken]
        return tuple(real or situation.contacts) or enemy_ground(self.position, situation.side)

    def _field(self) -> dict[Stance, float]:
        ground, drive = self.situation.ground, self.vehicle.chassis.drive
        if self.leaving:
            stance, field = (
                (self.vehicle.hex, self.vehicle.facing or 1),
                ground.driving(drive, ground.facing_out(self.goals)),
            )
            safer = ground.driving(drive, ground.facing_out(self.goals), _tolls(self.situation))
            return safer if self._spare(field.get(stance, 0)) >= 1 else field
        reach = 0 if self.situation.mission is Mission.BLOCK else _STAND_OFF
        near = sorted({hex for goal in self.goals for hex in goal.within(reach) if not ground.board.height(hex)})
        return ground.driving(drive, ground.facing_any_way(near or self.goals))

    def _spare(self, mp: float) -> float:
        """Turns."""
        return self.situation.turns_left - mp / (self.vehicle.chassis.mp - 1)

    def risk(self, hex: Hex, moving: bool) -> float:
        if (hex, moving) not in self._risks:
            lost = danger.to_a_vehicle(self.situation, self.vehicle, hex, moving, self.closed)
            self._risks[hex, moving] = lost * self.worth * (1 if self.leaving else self.situation.caution)
        return self._risks[hex, moving]

    def ways(self) -> Iterator[_Way]:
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
                    onward, number = _Way(risked, way.spent + cost, stance, (*way.path, leg)), number + 1
                    heapq.heappush(queue, (onward.spent + risked, number, onward, rolled or (lost and entered)))

    def _hatch(self) -> tuple[Leg, ...]:
        if not self.closed:
            return legs.opening_up(self.vehicle)
        return () if self.vehicle.buttoned_up else (BU,)

    def _starts(self) -> Iterator[_Way]:
        vehicle, hatch = self.vehicle, self._hatch()
        if vehicle.id not in self.position.reserve:
            stopped = vehicle.gear is not Gear.FORWARD
            start = (*[STOP] * (vehicle.gear is Gear.REVERSE), *[START] * stopped)
            yield _Way(0, vehicle.progress.spent + len(start), (vehicle.hex, vehicle.facing or 1), (*hatch, *start))
            return
        for hex in entry_hexes(self.position, vehicle):
            if laid := legs.entering(self.position, vehicle, hex):
                bogs = self.worth * 0.2 * len(laid.outlays[-1].bogs)
                yield _Way(bogs, laid.end.spent, (hex, laid.end.facing or 1), (*hatch, Enter(hex)))

    def to_go(self, stance: Stance) -> float:
        """Where no road leads to the goal, as the crow flies."""
        far = self.field.get(stance)
        return FAR + 2 * min(map(stance[0].range_to, self.goals)) if far is None else far

    def crowding(self, hex: Hex) -> float:
        return sum(unit.is_vehicle and unit.id != self.vehicle.id for unit in self.position.units_in(hex))

    def run(self) -> tuple[float, Choice] | None:
        """It stays in Motion, which makes it harder to hit, and saves the MP to stop and start."""
        vehicle, mp = self.vehicle, self.vehicle.chassis.mp
        ways = list(self.ways())
        for way in sorted((way for way in ways if not self.to_go(way.stance)), key=lambda way: way.risked):
            if legs.legal(self.position, order := Move((vehicle.id,), (*way.path, EXIT))):
                return self.worth - way.risked, Choice(Advice(order, say("advice.exit", unit=vehicle.name)), self.worth)
        pace, lead = self.worth * 0.6 / mp, self._head_of_the_column(ways[0].stance) if ways else 0

        def worth(way: _Way) -> float:
            hex = way.stance[0]
            # The fire on the way has to be faced sooner or later. What counts is not to halt in it.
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
        if _is_a_tank(self.vehicle) or self._spare(self.to_go(stance)) < 1.5:
            return 0
        tanks = (
            unit for unit in self.situation.own if _is_a_tank(unit) and unit.mobile and not unit.has(Mark.RECALLED)
        )
        ahead = [self.field[place] for tank in tanks if (place := (tank.hex, tank.facing or 1)) in self.field]
        return min(min(ahead) + 2, self.to_go(stance)) if ahead else 0

    def post(self, stance: Stance) -> float:
        """What it is worth to stand there. It should face the nearest enemy."""
        hex, facing = stance
        if hex not in self._posts:
            situation = self.situation
            shot = danger.best_shot_from(situation, self.band, hex) if self.vehicle.weapons else 0
            watched = min(situation.contacts or self._enemy_ground, key=hex.range_to)
            worth = (
                0.7 * shot
                - self.risk(hex, moving=False) * self._wariness
                - self.crowding(hex)
                - 2 * (hex in situation.contacts)
            )
            self._posts[hex] = worth, hex.arcs_to(watched)
        worth, arcs = self._posts[hex]
        return worth + 0.25 * (facing in arcs) - _PACE * self.to_go(stance) * bool(self.vehicle.weapons or self.riders)

    @cached_property
    def _enemy_ground(self) -> tuple[Hex, ...]:
        return enemy_ground(self.position, self.situation.side)

    def take_post(self) -> Choice | None:
        vehicle, mp = self.vehicle, self.vehicle.chassis.mp
        arriving, stopped = vehicle.id in self.position.reserve, vehicle.gear is Gear.STOPPED
        staying = -1e5 if arriving or not stopped else self.post((vehicle.hex, vehicle.facing or 1)) + _SETTLED
        ranked = []
        for number, way in enumerate(self.ways()):
            ending = self._ending(way)
            if way.spent + (STOP in ending) <= mp and (worth := self.post(way.stance) - way.risked) > staying:
                ranked.append(
                    (worth + 0.5 * (len(ending) > 1 and bool(self.riders)) - way.spent / 200, -number, way, ending)
                )
        for worth, _, way, ending in heapq.nlargest(_TRIES, ranked):
            if found := legs.as_far_as_legal(self.position, Move((vehicle.id,), way.path), ending):
                return Choice(Advice(found[0], self._reason(found[0], found[1].end.hex)), worth - staying)
        return None

    def _ending(self, way: _Way) -> tuple[Leg, ...]:
        vehicle, hex = self.vehicle, way.stance[0]
        if self.riders and self.has_arrived(hex) and way.spent + 1 + quarter(vehicle.chassis) <= vehicle.chassis.mp:
            return STOP, Shift("unload")
        if self.to_go(way.stance) > vehicle.chassis.mp / 2 and not self.situation.sightings(hex):
            return ()
        closes = not (vehicle.buttoned_up or vehicle.progress.hatch_used) and _fights_closed(
            self.situation, vehicle, hex
        )
        return (STOP, BU) if closes else (STOP,)

    def has_arrived(self, hex: Hex) -> bool:
        near = (*self.goals, *self.situation.contacts)
        return not self.leaving and min(map(hex.range_to, near)) <= _DISMOUNT_WITHIN

    def _reason(self, order: Move, hex: Hex) -> Say:
        if Shift("unload") in order.path:
            return say("advice.unload", unit=self.vehicle.name, hex=hex)
        if self.vehicle.weapons and self.situation.sightings(hex):
            return say("advice.fire-position", unit=self.vehicle.name, hex=hex)
        return say("advice.drive", unit=self.vehicle.name, hex=hex, goal=min(self.goals, key=hex.range_to))


def move(situation: Situation, vehicle: Unit) -> Choice | None:
    driver, position = _Driver(situation, vehicle), situation.position
    if vehicle.has(Mark.BOGGED) and not vehicle.progress.spent:
        order = Move((vehicle.id,), (*legs.opening_up(vehicle), START))
        if legs.legal(position, order):
            return Choice(Advice(order, say("advice.unbog", unit=vehicle.name, hex=vehicle.hex)), 1)
    if driver.riders and (vehicle.has(Mark.IMMOBILISED) or driver.has_arrived(vehicle.hex)):
        order = Move((vehicle.id,), (*[STOP] * (vehicle.gear is not Gear.STOPPED), Shift("unload")))
        if legs.legal(position, order):
            return Choice(Advice(order, say("advice.unload", unit=vehicle.name, hex=vehicle.hex)), 1)
    if vehicle.bypass:
        way_out = legs.out_of_bypass(position, [vehicle], situation.ground.on_foot(driver.goals))
        return Choice(Advice(way_out, say("advice.leave-bypass")), 1) if way_out else None
    if vehicle.progress.entered and vehicle.gear is Gear.STOPPED:
        return None  # it has chosen its place for this turn
    if not driver.leaving:
        return driver.take_post()
    may_close = vehicle.is_afv and position.nvr >= 2 and situation.threat_to(vehicle.hex, vehicle.chassis.mp // 2 + 2)
    runs = filter(None, (driver.run(), _Driver(situation, vehicle, closed=True).run() if may_close else None))
    return max(runs, key=lambda run: run[0], default=(0, None))[1]


def _is_a_tank(unit: Unit) -> bool:
    return any(weapon.gun.kind == "cannon" for weapon in unit.weapons)


def work_hatch(situation: Situation, vehicle: Unit) -> Advice | None:
    """In the Advance Phase, so as to be ready for the enemy's turn."""
    under_fire = any(one.contact.fp and one.range <= 2 for one in situation.sightings(vehicle.hex))
    passing = situation.mission is Mission.EXIT and situation.position.nvr >= 2  # it need not see to shoot
    closed = _fights_closed(situation, vehicle, vehicle.hex) or (passing and under_fire)
    if closed == vehicle.buttoned_up or not situation.view.allows(task := Task("hatch", (vehicle.id,))):
        return None
    key = "advice.open-up" if not closed else "advice.heads-down" if passing else "advice.button-up"
    return Advice(task, say(key, unit=vehicle.name, hex=vehicle.hex))


def _fights_closed(situation: Situation, vehicle: Unit, hex: Hex) -> bool:
    """Some turrets cannot be served with the hatch open (D1.321)."""
    return vehicle.chassis.turret == "RST" and situation.mission is not Mission.EXIT and bool(situation.sightings(hex))


def _ambush(situation: Situation, vehicle: Unit) -> Hex:
    """Near the enemy's exit, where all his ways have come together, and with the longest view of them."""
    ground, way_out = situation.ground, exits(situation.position)
    ways = approaches(situation, way_out)
    taken = {unit.hex for unit in situation.own if unit.is_vehicle and unit.id < vehicle.id}
    near = (hex for hex in ground.hexes if min(map(hex.range_to, way_out)) <= _LAST_STRETCH and hex not in taken)
    open_ground = [hex for hex in near if hex in ground.landmarks and not ground.board.height(hex)]
    reach = max(2, 2 * situation.position.nvr)

    def worth(hex: Hex) -> float:
        ahead = {there: weight for there, weight in ways.items() if hex.range_to(there) <= reach}
        return command(ground, ahead, hex, reach) + ways.get(hex, 0) + 0.5 * (hex == vehicle.hex)

    return max(open_ground, key=worth, default=way_out[0])


def _tolls(situation: Situation) -> Tolls:
    """In MP: how far it is worth going round the hexes that the enemy's rockets and guns may cover."""
    position, tolls = situation.position, dict[Hex, int]()
    for contact in situation.contacts.values():
        gun = any(one.kind == "cannon" for one in contact.ordnance)
        for hex in () if contact.broken else contact.hex.within(2 * position.nvr if gun else 1):
            if hex in position.board and not situation.ground.line(contact.hex, hex).block:
                tolls[hex] = tolls.get(hex, 0) + (2 if contact.real == 1 else 1)
    return tuple(sorted(tolls.items()))
