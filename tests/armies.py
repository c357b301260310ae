"""A shipped nation's counters, found as a scenario finds them."""

from webboard.cards.army import Army
from webboard.cards.catalogue import WARS_END
from webboard.model.counters import DUMMY
from webboard.model.scenario import Own


def counter(nation, text, date=WARS_END):
    return Army(nation, date, Own()).counter(text)


def counters(nation):
    return [DUMMY, *Army(nation, WARS_END, Own()).counters()]
