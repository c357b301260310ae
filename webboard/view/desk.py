"""The order that a player is putting together, and all that follows from it. It reads only the role's view."""

from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from webboard.board.hexes import Hex
from webboard.rules.fire.chances import aim, choices
from webboard.rules.fire.panzerfaust import Rocket
from webboard.rules.fire.shot import Shot
from webboard.rules.movement.outlay import Outlay
from webboard.rules.movement.plan import Plan, as_order, lay
from webboard.rules.movement.reach import Route, next_outlays, routes
from webboard.rules.night.sight import hexes_seen, sees
from webboard.rules.orders import PANZERFAUST, Fire, Leg, Move
from webboard.rules.reasons import Refusal
from webboard.rules.units import Gear, Unit, ids
from webboard.view.view import Asked, View


class Draft(Struct, frozen=True, omit_defaults=True):
    units: tuple[str, ...] = ()  # selected: to move, to fire, or just to see what they see
    path: tuple[Leg, ...] = ()
    double_time: tuple[str, ...] = ()
    assault: bool = False
    weapon: str | None = None
    instead: str = ""  # the move meant, if the click that selected these was to send the last selection to them
    ending: bool = False  # the phase, once that is confirmed


class Desk:
    def __init__(self, view: View, draft: Draft) -> None:
        self.view = view
        self.position = view.position
        self.selected: tuple[Unit, ...] = view.position.present(draft.units)
        self.draft = replace(draft, units=ids(self.selected))
        self.refusal: Refusal | None = None  # why the draft is no order
        self.plan: Plan | None = None
        self.aimed: Shot | Rocket | None = None
        try:
            self._work_out()
        except Refusal as refusal:
            self.refusal = refusal

    @classmethod
    def after_a_change(cls, view: View, draft: Draft) -> "Desk":
        """The path is gone, and the selection follows the action."""
        position = view.position
        if view.shots:
            at_armour = position.movers[0].is_afv
            shot = max(
                view.shots, key=lambda shot: (at_armour and shot.weapon == PANZERFAUST, shot.units == draft.units)
            )
            return cls(view, Draft(shot.units, weapon=shot.weapon))
        if view.side == position.attacker:
            going = position.movers or position.present(position.move.waiting if position.move else ())
            return cls(view, Draft(ids(unit for unit in going if unit.at == going[0].at)))
        return cls(view, Draft(draft.units if position.move else ()))

    @property
    def commands(self) -> bool:
        """Whether the selected units are the viewer's own."""
        return bool(self.selected) and self.selected[0].side == self.view.side

    @property
    def move(self) -> Move:
        draft = self.draft
        return Move(draft.units, draft.path, tuple(id for id in draft.double_time if id in draft.units), draft.assault)

    @property
    def fire(self) -> Fire:
        return Fire(self.draft.units, self.position.movers[0].hex, self.draft.weapon)

    @property
    def order(self) -> Move | Fire | None:
        """What the main button sends."""
        if self.refusal:
            return None
        return self.fire if self.aimed else self.move if self.plan and self.draft.path else None

    @cached_property
    def routes(self) -> dict[Hex, Route]:
        if self.plan is None:
            return {}
        end = self.plan.end
        return {hex: route for hex, route in routes(self.plan).items() if hex != end.hex or end.bypass}

    @cached_property
    def next_outlays(self) -> list[Outlay]:
        return next_outlays(self.plan) if self.plan else []

    @cached_property
    def weapons(self) -> list[Fire]:
        """The ways in which the selected units could fire."""
        firing = self.view.asked is Asked.FIRE and self.commands and self.position.movers
        return list(choices(self.position, self.selected)) if firing else []

    @cached_property
    def eyes(self) -> list[Unit]:
        """Whose sight shades the map: the selected unit's, or the whole side's. A watcher has both sides'."""
        if self.selected:
            return [self.plan.party.units[0] if self.plan else self.selected[0]]
        units = self.position.units.values()
        return [unit for unit in units if self.view.side in (None, unit.side)]

    @cached_property
    def seen(self) -> frozenset[Hex]:
        viewpoints = {(unit.ends[0], unit.buttoned_up): unit for unit in self.eyes}
        position, eyes = self.position, viewpoints.values()
        # A vehicle under way shows from beyond NVR (E1.14).
        rolling = (unit for unit in position.units.values() if unit.gear is not Gear.STOPPED)
        vehicles = {unit.hex for unit in rolling if any(sees(position, viewer, unit) for viewer in eyes)}
        return frozenset(vehicles).union(*(hexes_seen(position, viewer) for viewer in eyes))

    def _work_out(self) -> None:
        if not self.commands:
            return
        if self.view.asked is Asked.FIRE and self.position.movers:
            self.aimed = aim(self.position, self.fire)
        elif self.view.asked in (Asked.MOVE, Asked.RECONSIDER):
            if self.view.asked is Asked.RECONSIDER and not set(self.selected) <= set(self.view.movable):
                raise Refusal("A4.2", "refusal.in-move")
            self.plan = lay(self.position, self.move)
            if self.draft.path:
                as_order(self.plan)
