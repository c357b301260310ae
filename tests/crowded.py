"""Small, crowded scenarios for random play, with a bit of everything in them."""

import json
from random import Random

from tests.sitting import scenario
from webboard.board import Hex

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
