"""The two states of a MMG or HMG (A9.8)."""

import math
from functools import cache

from msgspec import convert
from msgspec.structs import replace

from webboard.model.counters import DISMANTLES, Dismantled, MachineGun, WeaponType
from webboard.model.nations import SHEET, entry


@cache
def dismantled(weapon: WeaponType, nation: str) -> WeaponType | None:
    """What that weapon of a shipped nation, or of one that is like it, becomes. None if it cannot be dismantled."""
    if not (isinstance(weapon, MachineGun) and weapon.type in DISMANTLES and entry(nation).dismantles):
        return None
    type, portage = f"dm{weapon.type}", math.ceil(weapon.portage / 2)
    if not (fires_as := entry(nation).dismantled_fires_as):
        return Dismantled(type, weapon, portage, weapon.repair)
    light = next(row for row in SHEET["nations"][nation]["machine_guns"] if row["type"] == fires_as)
    return replace(convert(light, MachineGun), type=type, portage=portage, repair=weapon.repair, whole=weapon)
