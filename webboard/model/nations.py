"""What the rules make of a side's nation (A25)."""

from msgspec import Struct

SHIPPED = ("american", "german", "russian")


class Traits(Struct, frozen=True, omit_defaults=True):
    deploys: bool = True  # A25.2
    panzerfausts: bool = False  # C13.3
    red_to_hit: bool = False
    lax: bool = False  # E1.62
    # Modifiers to these rolls.
    heat_of_battle: int = 0  # A15.1
    recon: int = 0  # E1.23
    digging: int = 0  # B27.11
    leader_creation: int = 0  # A18.2


def shipped_traits(nation: str, year: int) -> Traits:
    if nation == "russian":
        return Traits(deploys=False, red_to_hit=True, heat_of_battle=2, recon=1, digging=-1, leader_creation=1)
    if nation == "german":
        return Traits(panzerfausts=True, lax=year < 1943, leader_creation=-1)
    return Traits(red_to_hit=year < 1944, leader_creation=-1) if nation == "american" else Traits()
