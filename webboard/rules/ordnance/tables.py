"""The To Hit and To Kill tables (C3.3, C4, C7.24, C7.34, A9.61)."""

from bisect import bisect_left

from webboard.model import Setting
from webboard.model.counters import Gun, Launcher, MachineGun, PlayedWeapon

AP_FP = 2  # against an exposed crew (C8.31)

_BANDS = (6, 12, 18, 24, 30, 36, 42, 48, 54)  # the last range of each
_TO_HIT = {  # by vehicle target, and red numbers
    (True, False): (10, 9, 8, 7, 6, 6, 5, 4, 3, 2),
    (True, True): (10, 8, 7, 6, 5, 4, 3, 2, 1, 0),
    (False, False): (8, 7, 6, 5, 4, 3, 2, 1, 0, -1),
    (False, True): (8, 6, 5, 4, 3, 2, 1, 0, -1, -2),
}
_BY_BARREL = {"": (0,) * 10, "L": (0, 0, 1, 1, 1, 1, 1, 1, 1, 1), "LL": (0, 0, 1, 1, 2, 2, 2, 2, 2, 2)}
_SMALL_CALIBRE = (0, 0, -1, -1, -2, -2, -3, -3, -4, -4)
_KILL_BANDS = (1, 2, 6, 18, 24, 30, 36, 42)
_AP_BY_RANGE = {25: (2, 1, 1, 0, -1, -2, -3, -4, -5), 57: (1, 1, 0, 0, -1, -2, -2, -3, -4)}
_LARGE_AP_BY_RANGE = (1, 0, 0, 0, -1, -1, -2, -2, -3)
_HE_KILLS_UNARMOURED = {40: 8, 57: 10}


def to_hit(setting: Setting, side: str, weapon: PlayedWeapon, distance: int, at_vehicle: bool) -> int:
    if isinstance(weapon, Launcher):
        return weapon.to_hit[distance]
    band = bisect_left(_BANDS, distance)
    if isinstance(weapon, MachineGun):
        return _TO_HIT[True, False][band]
    red = setting.traits(side).red_to_hit
    small = _SMALL_CALIBRE[band] * (weapon.calibre <= 57) - (weapon.calibre <= 40 and band >= 2)
    return _TO_HIT[at_vehicle, red][band] + _BY_BARREL[weapon.barrel][band] + small


def range_change(weapon: PlayedWeapon, distance: int) -> int:
    """To the TK# of AP shot, a MG's among the smallest. A rocket's is the same at any range."""
    calibre = weapon.calibre if isinstance(weapon, Gun) else 0
    row = next((row for most, row in _AP_BY_RANGE.items() if calibre <= most), _LARGE_AP_BY_RANGE)
    return 0 if isinstance(weapon, Launcher) else row[bisect_left(_KILL_BANDS, distance)]


def against_unarmoured(weapon: PlayedWeapon) -> int:
    """A gun loads HE for a truck, where that is the better. A MG fires at one on the IFT."""
    if not isinstance(weapon, Gun):
        return weapon.unarmoured if isinstance(weapon, Launcher) else 0
    high_explosive = next((number for most, number in _HE_KILLS_UNARMOURED.items() if weapon.calibre <= most), 12)
    return max(weapon.unarmoured, high_explosive)
