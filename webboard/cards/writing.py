"""Writes a scenario as a file that stands alone, and that `reader` reads back the same."""

from collections.abc import Iterable

from msgspec.structs import asdict

from webboard.board.hexes import Hex, Location, corner_name, turned
from webboard.board.writer import map_table
from webboard.cards.reading.marks import BUTTONED_UP, needs_buttoning
from webboard.cards.reading.start import light_name
from webboard.cards.writing_own import Keys, keys_of, own_tables, text_of
from webboard.files.document import FORMAT
from webboard.files.layout import toml_text
from webboard.model.marks import Mark
from webboard.model.scenario import Fort, LooseWeapon, Placement, Scenario, Script, Side, Standing, Start, Victory


def write_scenario(scenario: Scenario) -> str:
    return toml_text(scenario_tables(scenario))


def scenario_tables(scenario: Scenario) -> Keys:
    """The file as plain data, with its map inline. A key at its default is left out."""
    setting, sky = scenario.setting, scenario.sky
    return keys_of(
        format=FORMAT,
        title=text_of(setting.title),
        briefing=text_of(setting.briefing),
        special_rules=list(map(text_of, setting.special_rules)),
        date=f"{setting.year}-{setting.month:02}",
        turns=setting.turns,
        nvr="roll" if scenario.nvr is None else scenario.nvr,
        cloud=sky.cloud if sky.cloud != "none" else None,
        moon=sky.moon if sky.moon != "none" else None,
        snow=setting.snow or None,
        **(_wrecks(scenario.start) if setting.whole else {}),
        map=map_table(setting.board) | keys_of(read_as={str(old): str(new) for old, new in setting.read_as}),
        **own_tables(setting.own),
        side=[_side(side, scenario.units) for side in setting.sides],
        area=[keys_of(id=id, name=text_of(area.name), hexes=_names(area.hexes)) for id, area in setting.areas.items()],
        unit=_counted(_unit(unit, setting.side(unit.side)) for unit in scenario.units),
        fortification=_counted(map(_fort, scenario.forts)),
        victory=setting.victory and _victory(setting.victory),
        start=None if setting.whole else _start(scenario.start),
    ) | ({"script": _script(scenario.script)} if scenario.script else {})


def _names(things: Iterable[object]) -> list[str]:
    return list(map(str, things))


def _name(thing: Hex | str | None) -> str | None:
    return None if thing is None else str(thing)


def _counted(tables: Iterable[Keys]) -> list[Keys]:
    """Those alike whose ids run a1, a2 ... become one table with a `count`."""
    runs: list[list[Keys]] = []
    for table in tables:
        first = runs[-1][0] if runs else {"id": ""}
        numbered = len(first["id"]) > 1 and first["id"].endswith("1")
        if numbered and table == first | {"id": f"{first['id'][:-1]}{len(runs[-1]) + 1}"}:
            runs[-1].append(table)
        else:
            runs.append([table])
    return [
        {"id": "", "count": len(rest) + 1} | first | {"id": first["id"][:-1]} if rest else first
        for first, *rest in runs
    ]


def _side(side: Side, units: Iterable[Placement]) -> Keys:
    observer = next((unit.id for unit in units if unit.observer and unit.side == side.id), None)
    return keys_of(
        id=side.id,
        nation=side.nation,
        role=side.role,
        elr=side.elr,
        san=side.san,
        ammunition_shortage=side.shortage or None,
        recon=side.recon or None,
        illuminating_rounds=side.rounds if observer else side.rounds or None,
        observer=observer,
        edge=side.edge,
        **{"class": _name(side.night_class)},
        **asdict(side.allowed),
        freedom_of_movement=side.free_to_move or None,
    )


def _unit(unit: Placement, side: Side) -> Keys:
    counter, facing = unit.counter, unit.facing
    return keys_of(
        id=unit.id,
        side=unit.side,
        type=str(counter.kind) if counter == side.roster.get(counter.kind) else counter.type,
        **_place(unit),
        facing=facing and corner_name(facing),
        turret=corner_name(turned(facing, unit.turret)) if facing and unit.turret else None,
        bypass=_name(unit.bypass),
        reverse=unit.reverse or None,
        carries=[one.type for one in unit.carries],
        captured=[one.type for one in unit.captured],
        malfunctioned=list(unit.malfunctioned),
        disabled=list(unit.disabled),
        **{"class": _name(unit.night_class)},
        marks=_marks(unit),
        cloak=unit.cloak,
    )


def _place(unit: Placement) -> Keys:
    if unit.aboard:
        return {"aboard": unit.aboard}
    if unit.enters:
        return {"enters": unit.area, "turn": unit.enters if unit.enters > 1 else None}
    return {"at": str(Location(unit.at, unit.floor)) if unit.at else None, "area": unit.area}


def _marks(unit: Placement) -> list[str]:
    """Less those that the reader adds by itself."""
    implied = {Mark.CLOAKED} if unit.cloak else {Mark.CE} if unit.aboard else set()
    listed = _names(mark for mark in unit.marks if mark not in implied)
    return [*listed, BUTTONED_UP] if needs_buttoning(unit.counter, unit.marks) else listed


def _fort(fort: Fort) -> Keys:
    return keys_of(
        id=fort.id,
        side=fort.side,
        type=fort.kind,
        at=_name(fort.hex),
        area=fort.area,
        squads=fort.capacity if fort.kind == "foxhole" and fort.capacity > 1 else None,
        values=f"{fort.capacity}+{fort.front}+{fort.rear}" if fort.kind == "pillbox" else None,
        facing=fort.facing and corner_name(fort.facing),
        hidden=None if fort.hidden else False,
    )


def _victory(victory: Victory) -> Keys:
    return keys_of(
        side=victory.side,
        reach=_names(victory.reach),
        control=_names(victory.control),
        need=victory.need if victory.need != len(victory.control) else None,
        exit=victory.exit,
        exit_points=victory.exit_points or None,
        casualty_points=victory.casualty_points or None,
        loss_limit=victory.loss_limit or None,
    )


def _wrecks(start: Start) -> Keys:
    return keys_of(wrecks=_names(start.wrecks), burning_wrecks=_names(start.burning_wrecks))


def _start(start: Start) -> Keys:
    return keys_of(
        turn=start.turn if start.turn > 1 else None,
        attacker=start.attacker,
        phase=str(start.phase),
        jitter=start.jitter or None,
        alarmed=start.alarmed,
        starshells=list(map(light_name, start.starshells)),
        illuminating_rounds=list(map(light_name, start.rounds)),
        lit_before=start.lit_before or None,
        gunflashes=_names(start.gunflashes),
        flashless=_names(start.flashless),
        **_wrecks(start),
        side=list(map(_standing, start.standings)),
        weapon=list(map(_loose_weapon, start.weapons)),
    )


def _standing(standing: Standing) -> Keys:
    return keys_of(
        id=standing.side,
        exited=standing.exited or None,
        lost=standing.lost or None,
        controls=_names(standing.controls),
        sniper=_name(standing.sniper),
        panzerfausts=standing.panzerfausts,
        majority=_name(standing.majority),
        engines=_names(standing.engines),
    )


def _loose_weapon(weapon: LooseWeapon) -> Keys:
    return keys_of(
        type=weapon.counter.type,
        side=weapon.side,
        at=str(Location(weapon.at, weapon.floor)),
        malfunctioned=weapon.malfunctioned or None,
    )


def _script(script: Script) -> Keys:
    cues = [{"order": cue.order, "prompt": text_of(cue.prompt)} for cue in script.cues]
    return keys_of(dice=list(script.dice), moral=text_of(script.moral), cue=cues)
