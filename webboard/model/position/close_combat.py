"""The Close Combats of this phase (A11)."""

from msgspec import Struct

from webboard.board import Location
from webboard.model.position.group import Group, Knower, Public


class Assault(Struct, frozen=True):
    """An attack declared in Close Combat. Others know both lists by aliases."""

    side: str
    units: tuple[str, ...]
    targets: tuple[str, ...]


class Combat(Struct, frozen=True, omit_defaults=True):
    """The Close Combat that is being fought."""

    at: Location
    ambusher: str | None = None
    assaults: tuple[Assault, ...] = ()  # declared, and not yet resolved
    withdrawals: dict[str, Location] = {}  # by unit
    slipping: tuple[str, ...] = ()  # those who may leave at once, while their owner is asked (A11.22, A11.41)

    def known_to(self, knower: Knower) -> "Combat":
        units, names = knower.units, knower.names_for
        assaults = tuple(Assault(one.side, names(one.units), names(one.targets)) for one in self.assaults)
        leaving = {knower.name_for(id): at for id, at in self.withdrawals.items() if id in units}
        slipping = tuple(id for id in self.slipping if id in units and units[id].side == knower.side)
        return Combat(self.at, self.ambusher, assaults, dict(sorted(leaving.items())), slipping)


class CloseCombat(Group, frozen=True):
    combat: Combat | None = None
    fought: Public[frozenset[Location]] = frozenset()

    def known_to(self, knower: Knower) -> "CloseCombat":
        return self.public_and(combat=self.combat and self.combat.known_to(knower))
