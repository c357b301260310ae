"""A draft lasts until its order is given, or can no longer be. Dice, a proposal or a look at the replay leave it be."""

from typing import NamedTuple

from webboard.view.draft import Draft
from webboard.view.draft_context import DraftContext
from webboard.view.memo import Memo
from webboard.view.view import Asked, View


class Unsent(NamedTuple):
    draft: Draft
    made_in: View | None = None  # not known for that of a page which has been away

    def stands_in(self, view: View) -> bool:
        """Whether it is still the same decision, in the same position."""
        old = self.made_in
        return old is not None and (old.asked, old.decision, old.position) == (view.asked, view.decision, view.position)

    def resumed(self, view: View, memo: Memo) -> DraftContext | None:
        """After a break in which the position may have changed. None if it has been overtaken."""
        context, units = DraftContext(view, self.draft, memo), self.draft.units
        if self.stands_in(view):
            return context
        if context.draft.units != units:
            return None
        if self.draft != Draft(units):
            return context if context.order else None
        # A window offers its own shot.
        ready = units and view.asked is not Asked.FIRE and all(unit in view.ready for unit in context.selected)
        return context if ready else None
