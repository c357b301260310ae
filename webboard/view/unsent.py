"""A draft lasts until its order is given, or can no longer be. Dice, a proposal or a look at the replay leave it be."""

from typing import NamedTuple

from webboard.view.desk import Desk
from webboard.view.draft import Draft
from webboard.view.memo import Memo
from webboard.view.view import Asked, View


class Unsent(NamedTuple):
    draft: Draft
    made_in: View | None = None  # not known for that of a page which has been away

    def stands_in(self, view: View) -> bool:
        """Whether it is still the same decision, in the same position."""
        old = self.made_in
        return old is not None and (old.asked, old.decision, old.position) == (view.asked, view.decision, view.position)

    def resumed(self, view: View, memo: Memo) -> Desk | None:
        """After a break in which the position may have changed. None if it has been overtaken."""
        desk, units = Desk(view, self.draft, memo), self.draft.units
        if self.stands_in(view):
            return desk
        if desk.draft.units != units:
            return None
        if self.draft != Draft(units):
            return desk if desk.order else None
        # A window offers its own shot.
        ready = units and view.asked is not Asked.FIRE and all(unit in view.ready for unit in desk.selected)
        return desk if ready else None
