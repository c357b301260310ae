"""Reads a scenario's [[nation]] tables."""

from collections.abc import Sequence

from webboard.cards import catalogue
from webboard.cards.reading.infantry import read_values
from webboard.cards.reading.names import Names
from webboard.cards.reading.sheet import MAX_OWN, Sheet
from webboard.cards.reading.values import read_title
from webboard.files.document import Table, Value
from webboard.files.faults import advice, nearest, quoted
from webboard.model.counters import CREW
from webboard.model.nations import SHIPPED, Traits, shipped_traits
from webboard.model.scenario import Nation, Text

FLAGS = ("deploys", "panzerfausts", "red_to_hit")
MODIFIERS = ("heat_of_battle", "recon", "digging", "leader_creation")
_KEYS = ("id", "name", "like", "crew", *(field.replace("_", "-") for field in (*FLAGS, *MODIFIERS)))


def read_nations(top: Table, date: catalogue.Date) -> tuple[Nation, ...]:
    names, nations = Names[Nation]("a nation"), []
    for table in top["nation"].tables(_KEYS, MAX_OWN):
        sheet, ids = Sheet(table), names.read(table, '"british"')
        like = table["like"].choice(SHIPPED, "a shipped nation") or ""
        crew = read_values(table["crew"]) or catalogue.roster(like)[CREW].type
        name, traits = read_title(table["name"]), _read_traits(sheet, shipped_traits(like, date[0]))
        if ids and ids[0].casefold() in SHIPPED:
            table["id"].fault(f'this nation is shipped; give yours another id, and like = "{ids[0].casefold()}"')
        elif ids:
            name = Text(ids[0][0].upper() + ids[0][1:]) if name == Text() else name
            nations.append(Nation(ids[0], name, crew, like, traits))
    return tuple(nations)


def read_nation_id(value: Value, own: Sequence[Nation]) -> str | None:
    text = value.text()
    if text is None:
        return None
    known = {id.casefold(): id for id in (*SHIPPED, *(nation.id for nation in own))}
    if text.casefold() not in known:
        remedy = "" if nearest(text, known) else ", or define it in a [[nation]] table"
        value.fault(f"{quoted(text)} is not a nation{advice(text, known.values())}{remedy}")
    return known.get(text.casefold())


def _read_traits(sheet: Sheet, usual: Traits) -> Traits:
    deploys, panzerfausts, red = (sheet.flag(field.replace("_", "-"), getattr(usual, field)) for field in FLAGS)
    modifiers = (sheet.number(field.replace("_", "-"), -4, 4, getattr(usual, field)) for field in MODIFIERS)
    return Traits(deploys, panzerfausts, red, usual.lax, *modifiers)
