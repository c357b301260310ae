"""The prompt of a correction or a take-back that waits for its answer."""

from webboard.view.desk import Desk
from webboard.web.prompts.parts import Button, Prompt
from webboard.words.say import say


def to_answer(desk: Desk) -> Prompt | None:
    """No key accepts it, since it may come in the middle of other keys."""
    view, setting = desk.view, desk.position.setting
    if view.proposal is None or view.decider is None:
        return None
    kicker = say("event.proposes", nation=setting.nation(setting.enemy_of(view.decider)))
    if view.mine:
        note = say("note.takeback" if view.proposal.key == "fix.takeback" else "note.proposal")
        answers = Button(say("button.accept"), "accept", main=True), Button(say("button.decline"), "decline")
        return Prompt("light", kicker, view.proposal, note, answers)
    waiting = say("note.proposed", nation=setting.nation(view.decider))
    return Prompt("wait", kicker, view.proposal, waiting, (Button(say("button.retract"), "decline"),) * bool(view.side))
