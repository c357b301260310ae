"""A scenario's own nations and counters as the tables of a file, with every value spelt out."""

from typing import Any

from webboard.cards.reading.designs import OWN_TABLES
from webboard.cards.reading.nations import FLAGS, MODIFIERS
from webboard.model.counters import Armour, Chassis, Counter, Kind, Launcher, MachineGun
from webboard.model.scenario import Design, Nation, Own, Text

Keys = dict[str, Any]


def keys_of(**values: object) -> Keys:
    """Named as in a file, less those that say nothing."""
    return {key.replace("_", "-"): value for key, value in values.items() if value not in (None, "", [], {})}


def text_of(text: Text) -> Keys | str:
    return keys_of(en=text.en, es=text.es) if text.es else text.en


def own_tables(own: Own) -> dict[str, list[Keys]]:
    tables: dict[str, list[Keys]] = {name: [] for name in OWN_TABLES} | {"nation": list(map(_nation, own.nations))}
    for design in own.designs:
        name, values = _design(design)
        tables[name].append(keys_of(type=design.type, nation=design.nation) | values)
    return tables


def _nation(nation: Nation) -> Keys:
    traits = {field: getattr(nation.traits, field) for field in (*FLAGS, *MODIFIERS)}
    return keys_of(id=nation.id, name=text_of(nation.name), like=nation.like, crew=nation.crew, **traits)


def _design(design: Design) -> tuple[str, Keys]:
    counter, weapon = design.counter, design.weapon
    if design.manual:
        points = (counter and counter.points) or None
        return "manual", keys_of(name=text_of(design.name), portage=weapon and weapon.portage, points=points)
    if isinstance(weapon, MachineGun | Launcher):
        return "weapon", _weapon(weapon)
    assert counter is not None
    if counter.chassis:
        return "vehicle", _vehicle(counter.chassis)
    if counter.kind is Kind.LEADER:
        return "leader", keys_of(worse=counter.worse, better=counter.better)
    if counter.kind is Kind.CREW:
        return "squad", keys_of(crew=True, broken=counter.broken_morale)
    return "squad", _squad(counter, design.half_broken)


def _squad(squad: Counter, half_broken: int) -> Keys:
    return keys_of(
        quality=squad.quality,
        broken=squad.broken_morale,
        half=squad.half,
        half_broken=half_broken,
        smoke=squad.smoke or None,
        assault_fire=squad.assault_fire or None,
        spraying_fire=squad.sprays or None,
        underlined=squad.underlined or None,
        worse=squad.worse,
        better=squad.better,
    )


def _weapon(one: MachineGun | Launcher) -> Keys:
    reach = keys_of(to_hit=[*one.to_hit], to_kill=one.to_kill) if isinstance(one, Launcher) else {"range": one.range}
    return keys_of(fp=one.fp, **reach, rof=one.rof, breakdown=one.breakdown, repair=one.repair, portage=one.portage)


def _vehicle(chassis: Chassis) -> Keys:
    gun, mgs = chassis.gun, [one for one in chassis.weapons if isinstance(one, MachineGun)]
    return keys_of(
        name=chassis.name,
        mp=chassis.mp,
        drive=str(chassis.drive),
        front=_armour(chassis.front),
        side=_armour(chassis.side),
        turret=chassis.turret,
        size=chassis.size or None,
        **(keys_of(gun=gun.type, rof=gun.rof, breakdown=gun.breakdown, he=gun.fp, to_kill=gun.to_kill) if gun else {}),
        **{mg.type.lower(): mg.fp for mg in mgs},
        aamg_rof=max((mg.rof for mg in mgs), default=0) or None,
        aamg_forward=any(mg.forward_only for mg in mgs) or None,
        open_top=chassis.open_top or None,
        unreliable=chassis.unreliable or None,
        burns_easily=chassis.burns_easily or None,
        survival=chassis.survival,
        capacity=chassis.capacity or None,
        points=chassis.points,
    )


def _armour(armour: Armour | None) -> str | None:
    return f"{armour.hull}/{armour.turret}" if armour else None
