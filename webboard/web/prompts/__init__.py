"""The one prompt: who must do what, and its buttons."""

from msgspec.structs import replace

from webboard.games.game import Game
from webboard.games.roles import BOTH, WATCHERS
from webboard.games.script import Hint
from webboard.games.standing import Standing
from webboard.rules.phases import Phase
from webboard.rules.position import Position
from webboard.view.desk import Desk
from webboard.view.draft import Draft
from webboard.view.view import FIRE_PHASES, Asked
from webboard.web.prompts import firing, interruptions, moving, phases, proposals, tasks
from webboard.web.prompts.parts import Button, Prompt, ending, unwarned
from webboard.words.say import Say, say

_NO_STRAYING = (Asked.ROUT, Asked.ADVANCE, Asked.DECLARE, Asked.SLIP_AWAY)


def prompt(desk: Desk, hint: Hint | None, standing: Standing) -> Prompt:
    """The set-up is warned of whatever the seat has chosen, since it comes only once."""
    found, warns = _prompt(desk, hint), standing.warns
    if firing.may_call_a_hold(desk.view) or (standing.calls_a_hold and desk.view.asked is Asked.FIRE):
        return firing.with_a_hold(found, desk.view, standing.calls_a_hold)
    if desk.view.asked is Asked.SETUP:
        return found
    if desk.draft.ending and desk.view.mine:
        return found._replace(warns=warns)
    return found if warns else found._replace(buttons=tuple(map(unwarned, found.buttons)))


def _prompt(desk: Desk, hint: Hint | None) -> Prompt:
    asked = desk.view.asked
    if proposal := proposals.to_answer(desk):
        return proposal
    if not desk.view.mine:
        return _over(desk.position) if asked is Asked.OVER else _waiting(desk)
    if desk.draft.ending:
        return ending(desk)
    if desk.draft.task and asked is not Asked.DECLARE:
        return tasks.to_confirm(desk)
    if desk.draft.mode and desk.draft.mode != "place" and asked is not Asked.SETUP:
        return tasks.to_pick(desk)
    if asked is Asked.FIRE:
        return firing.in_a_window(desk)
    if asked in FIRE_PHASES or desk.draft.shot:
        return firing.in_a_phase(desk)
    if asked in (Asked.MOVE, Asked.RECONSIDER):
        return moving.to_move(desk, hint)
    return phases.PROMPTS.get(asked, interruptions.to_decide)(desk)


def looking_on(desk: Desk) -> Prompt:
    """Whatever secrets are on show, nothing is this viewer's to do."""
    return _prompt(Desk(replace(desk.view, side=None), Draft()), None)


def tools(desk: Desk, strays: bool) -> list[Button]:
    """What else the selected units could be told, and where they might stray to."""
    found = [*moving.tools(desk), *firing.tools(desk)]
    if not desk.draft.path:
        found += tasks.tools(desk, only_lights=bool(desk.aimed) and desk.view.asked in FIRE_PHASES)
    if desk.off_map or desk.aimed or desk.position.phase is Phase.SETUP or desk.view.asked in _NO_STRAYING:
        return found
    return [*found, Button(say("button.strays"), click=("strays", ""), pressed=strays)]


def seated_as(game: Game, role: str) -> Say:
    if role in WATCHERS:
        return say("bar.hotseat" if game.heading.hotseat else "bar.watching")
    if role == BOTH:
        return say("lesson.kicker" if game.heading.lesson else "bar.both")
    return say("bar.you-play", nation=game.scenario.setting.nation(role))


def _over(position: Position) -> Prompt:
    winner = position.winner
    title = say("event.won", nation=position.setting.nation(winner)) if winner else say("event.over")
    return Prompt("over", say("prompt.over"), title, position.verdict)


def _waiting(desk: Desk) -> Prompt:
    """It reads the same whether or not the other side is really being asked."""
    position, view = desk.position, desk.view
    kicker = say("prompt.waiting" if view.side else "prompt.watching")
    if position.phase is not Phase.MOVEMENT:
        nation = position.setting.nation(view.decider or position.attacker)
        passing = view.decider == view.side
        title = (
            say("prompt.nothing-to-do")
            if passing
            else say("prompt.they-decide", nation=nation, phase=say(f"phase.{position.phase}"))
        )
        note = (
            say("note.they-set-up") if position.setting_up else say("note.look-round" if view.side else "note.watching")
        )
        return Prompt("wait", kicker, title, note)
    if view.side == position.attacker:
        title = say("prompt.they-may-fire", nation=position.setting.nation(position.defender))
        return Prompt("wait", kicker, title, say("note.they-may-fire"))
    title = say("prompt.they-move", nation=position.setting.nation(position.attacker))
    return Prompt("wait", kicker, title, say("note.you-will-be-asked" if view.side else "note.watching"))
