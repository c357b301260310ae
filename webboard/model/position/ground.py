"""What lies on the ground: fortifications, weapons, wrecks and smoke."""

from msgspec import Struct
from msgspec.structs import replace

from webboard.board import Hex, Location
from webboard.model.position.group import Group, Knower, Public
from webboard.model.scenario import Fort
from webboard.model.units import Bypass, Weapon


class Wreck(Struct, frozen=True, omit_defaults=True):
    hex: Hex
    burning: bool = False
    bypass: Bypass | None = None


class Dropped(Struct, frozen=True):
    """A weapon that nobody holds."""

    at: Location
    weapon: Weapon
    side: str  # whose it was first


class Ground(Group, frozen=True):
    forts: dict[str, Fort] = {}
    dropped: Public[tuple[Dropped, ...]] = ()
    wrecks: Public[tuple[Wreck, ...]] = ()
    grenades: Public[frozenset[Hex]] = frozenset()  # their smoke

    def known_to(self, knower: Knower) -> "Ground":
        """An enemy's fortification goes by its kind and hex, since its id might count the others."""
        own = {id: fort for id, fort in self.forts.items() if fort.side == knower.side}
        theirs = (fort for fort in self.forts.values() if fort.side not in (knower.side, knower.unready))
        shown = {f"{fort.kind}:{fort.hex}": fort for fort in theirs if fort.hex and not fort.hidden}
        return self.public_and(forts=own | {id: replace(fort, id=id, area="") for id, fort in sorted(shown.items())})
