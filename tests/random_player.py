"""A player who chooses at random from what a view offers, and crowded scenarios to play in."""

import json
from random import Random

from tests.sitting import scenario
from webboard.board.hexes import Hex
from webboard.rules.orders import BU, CE, END, HALT, NEXT, PASS, REVERSE, STOP, Enter, Skirt
from webboard.rules.units import ids
from webboard.view.desk import Desk, Draft
from webboard.view.report import report
from webboard.view.view import Asked, View

HEXES = [Hex.parse(f"{column}{row}") for column in "ABCDEFGHIJ" for row in range(1, 8)]
_TROOPS = {
    "us": ["6-6-6", "7-4-7", "5-3-6", "3-4-7", "6-6-7 MMG", "6-6-6 HMG", "9-1", "8-0", "6+1"],
    "de": ["4-6-7", "6-5-8", "4-3-6", "2-4-7", "4-6-7 LMG", "4-6-8 MMG", "10-2", "8-1 LMG", "7-0"],
}
_VEHICLES = {"us": ["M4", "M5A1", "truck", "M3_halftrack"], "de": ["PzKpfw_IVH", "StuG_IIIG", "SPW_251/1"]}
_AREAS = ["woods"] * 8 + ["wooden-building", "stone-building", "brush", "grain", "orchard"] * 3 + ["marsh"] * 2


def crowded(seed: int, turns: int = 1):
    rng = Random(seed)
    free = rng.sample(HEXES, len(HEXES))
    terrain: dict[str, list[str]] = {}
    for kind in ("road", "path", "gully", "stream", "trench"):
        if rng.random() < 0.6:
            chain = [free.pop()]
            while len(chain) < 4 and (onward := [hex for hex in chain[-1].neighbours() if hex in free]):
                chain.append(rng.choice(onward))
                free.remove(chain[-1])
            if len(chain) > 1:
                terrain[kind] = [" ".join(map(str, chain))]
    water = free.pop()
    for kind in [*_AREAS, "level-1", "level-1", "level-1", "level-2"]:
        terrain.setdefault(kind, []).append(str(free.pop()))
    terrain["water"] = [str(water)]
    sides = sorted({tuple(sorted((hex, other))) for hex in HEXES for other in hex.neighbours() if other in HEXES})
    for index, (one, other) in enumerate(rng.sample(sides, 12)):
        terrain.setdefault("wall" if index % 2 else "hedge", []).append(f"{one}-{other}")
    places = rng.sample([hex for hex in HEXES if hex != water], 12)
    units = [unit for side in ("us", "de") for unit in _force(rng, side, places, free)]
    start = f"jitter = {json.dumps(rng.random() < 0.7)}\n"
    start += rng.choice(["", "", f'starshells = ["{rng.choice(HEXES)}"]', f'burning-wrecks = ["{free[0]}"]'])
    ground = "\n".join(f"{kind} = {json.dumps(where)}" for kind, where in terrain.items())
    return scenario(units, map=ground, nvr=seed % 4, turns=turns, start=start)


def _force(rng: Random, side: str, places: list[Hex], open_ground: list[Hex]):
    for stack in range(4):
        hex = places.pop()
        for number in range(rng.randint(1, 3)):
            type, _, gun = rng.choice(_TROOPS[side]).partition(" ")
            mark = rng.choice(["", "", "", "concealed", "concealed", "hidden", "broken", "cx", "no-move"])
            yield f"{side}{stack}{number} {side} {type} {hex} {gun} {mark} {rng.choice(['', 'lax', 'stealthy'])}"
    for number in range(2):
        hex = next(hex for hex in open_ground[1:] if hex not in places and hex.range_to(open_ground[0]))
        open_ground.remove(hex)
        type = rng.choice(_VEHICLES[side])
        marks = rng.choice(["", "motion", "concealed", "hidden", "" if type == "truck" else "ce"])
        yield f"{side}v{number} {side} {type} {hex} {marks} {rng.choice(['1/2', '3/4', '5/6'])}"


def choose(view: View, rng: Random) -> str:
    """An order that the view offers: one that its decision lists, or a move that its desk would send."""
    listed = report(view, ())["decision"]["orders"]
    if view.asked is Asked.FIRE:
        return str(rng.choice(view.shots) if view.shots and rng.random() < 0.5 else PASS)
    if view.asked not in (Asked.MOVE, Asked.RECONSIDER):
        return rng.choice(listed)
    if view.asked is Asked.RECONSIDER and rng.random() < 0.6:
        return str(rng.choice([PASS, PASS, HALT]))
    words = [str(word) for word in (NEXT, END, PASS) if str(word) in listed]
    if str(END) in words and rng.random() < 0.15:
        return str(END)
    if "undo" in listed and rng.random() < 0.3:
        return "undo"
    for _ in range(200 if not words else 8):
        if view.movable and (move := _move(view, rng)):
            return str(move)
    assert words, "a dead end: no move is possible, and the phase may not be ended"
    return words[0]


def _move(view: View, rng: Random):
    first = rng.choice(view.movable)
    beside = [unit for unit in view.movable if unit.at == first.at and unit != first and not unit.is_vehicle]
    units = ids([first, *(unit for unit in beside if not first.is_vehicle and rng.random() < 0.7)])
    manner = 1 if first.is_vehicle else rng.random()
    running = units if manner < 0.2 else units[:1] if manner < 0.3 else ()
    path = (rng.choice([CE, BU, REVERSE]),) if first.is_vehicle and rng.random() < 0.2 else ()
    desk = Desk(view, Draft(units, path, running, 0.3 <= manner < 0.4))
    for _ in range(rng.randint(1, 3)):
        if rng.random() < 0.5 and desk.next_outlays:
            legs = [outlay.leg for outlay in desk.next_outlays]
            path += (rng.choice([leg for leg in legs if isinstance(leg, Skirt)] or legs),)
        elif desk.routes:
            path += desk.routes[rng.choice(sorted(desk.routes))].path
        desk = Desk(view, Draft(units, path, running, desk.draft.assault))
        assert desk.plan or not any(isinstance(leg, Enter | Skirt) for leg in path), (
            f"{desk.move} was in reach, but: {desk.refusal!r}"
        )
    stopped = Desk(view, Draft(units, (*path, STOP))).order if first.is_vehicle and rng.random() < 0.5 else None
    return stopped or desk.order
