"""A shipped nation's counters, found as a scenario finds them."""

from webboard.rules.army import Army
from webboard.rules.catalogue import WARS_END
from webboard.rules.counters import DUMMY
from webboard.rules.scenario import Own


def counter(nation, text, date=WARS_END):
    return Army(nation, date, Own()).counter(text)


def counters(nation):
    return [DUMMY, *Army(nation, WARS_END, Own()).counters()]
