"""No Move and Freedom of Movement (E1.21)."""

from webboard.rules.events import Event
from webboard.rules.marks import Mark
from webboard.rules.night.sight import known_enemies
from webboard.rules.play import Play
from webboard.words.say import say


def free_watchers(play: Play) -> None:
    """A No Move unit that sees a Known enemy gains Freedom of Movement for good (E1.21)."""
    for unit in list(play.position.units.values()):
        if Mark.NO_MOVE in unit.marks and known_enemies(play.position, [unit]):
            play.put(unit.unmarked(Mark.NO_MOVE))
            play.tell_owner(unit, Event(say("event.freedom", unit=unit.name, hex=unit.hex), "E1.21"))
