"""The prompt of a correction or a take-back that waits for its answer."""

from webboard.view.draft_context import DraftContext
from webboard.web.panels.prompts.parts import Button, Prompt
from webboard.words.say import Say, say


def to_answer(context: DraftContext) -> Prompt | None:
    """No key accepts it, since it may come in the middle of other keys."""
    view, setting = context.view, context.position.setting
    if view.proposal is None or view.decider is None:
        return None
    kicker = say("event.proposes", nation=setting.nation(setting.enemy_of(view.decider)))
    title, rest = _in_parts(view.proposal)
    if view.mine:
        answers = Button(say("button.accept"), "accept", main=True), Button(say("button.decline"), "decline")
        return Prompt("light", kicker, title, rest or say("note.proposal"), answers)
    waiting = say("note.proposed", nation=setting.nation(view.decider))
    note = say("takeback.waiting", rest=rest, waiting=waiting) if rest else waiting
    return Prompt("wait", kicker, title, note, (Button(say("button.retract"), "decline"),) * bool(view.side))


def _in_parts(proposal: Say) -> tuple[Say, Say | None]:
    """A take-back has its order, and what goes with that."""
    match proposal:
        case Say("takeback.proposal", {"order": Say() as order, "rest": Say() as rest}):
            return order, rest
    return proposal, None
