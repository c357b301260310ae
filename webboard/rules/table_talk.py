"""What either player may do at any time, outside the rules."""

from webboard.rules import victory
from webboard.rules.orders import Talk
from webboard.rules.play import Play
from webboard.rules.reasons import Refusal
from webboard.words.say import say


def hear(play: Play, side: str, talk: Talk) -> None:
    if talk.verb != "resign":
        raise Refusal("", "refusal.in-phase")
    setting = play.position.setting
    victory.end_game(play, setting.enemy_of(side), say("why.resigned", nation=setting.nation(side)))
