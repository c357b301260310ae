"""From each released format to the next. A game is changed as plain JSON, alike in the database and in a saved file.

Nothing here may use today's structs, which will have moved on.
"""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

Json = dict[str, Any]


class Migration(NamedTuple):
    tables: tuple[str, ...]  # SQL
    game: Callable[[Json], None]  # given its "scenario", "metadata" and "records"


def migrate(game: Json, format: int) -> None:
    for number in range(format, FORMAT):
        MIGRATIONS[number].game(game)


_GROUPS_OF_2 = {
    "night": "nvr sky jitter alarmed engines first_light starshells rounds lit gunflashes",
    "ground": "forts dropped wrecks grenades",
    "movement": "move traces",
    "fire": "residual lanes shots tweak snipers",
    "close_combat": "combat fought",
    "victory": "scores control beliefs over winner verdict",
}
_NAMES_IN_2 = {field: f"{group}.{field}" for group, fields in _GROUPS_OF_2.items() for field in fields.split()}


def _from_1(game: Json) -> None:
    """The position's fields go into groups, a hex and its floor become a Location, and weapons have kinds."""
    _weapons_from_1(game["scenario"], [record["patch"]["position"] for record in game["records"]])
    _rename(game, "heading", "metadata")
    start = game["scenario"].get("start", {})
    start["gunflashes"] = [*([hex, 0] for hex in start.get("gunflashes", ())), *start.pop("flashes_upstairs", ())]
    for given in (*game["records"], game["metadata"].get("held") or {}):
        if given.get("by") == "deputy":
            given["by"] = "autopass"
    fought: dict[int | None, Json] = {None: {}}  # a patch may hold just one of the two fields that become one
    for record in game["records"]:
        position = record["patch"]["position"]
        changed = {key: position.pop(key) for key in ("fought", "fought_upstairs") if key in position}
        both = fought[record["number"]] = fought[record["parent"]] | changed
        if changed:
            position["fought"] = [*([hex, 0] for hex in both.get("fought", ())), *both.get("fought_upstairs", ())]
        _rename(position, "salvos", "shots")
        _rename(position.get("move") or {}, "volleys", "shots")
        for shot in position.get("shots", ()):
            _rename(shot, "target", "hex")
        if combat := position.get("combat"):
            floors = combat.pop("refuges", {})
            combat["withdrawals"] = {id: [hex, floors.get(id, 0)] for id, hex in combat.get("withdrawals", {}).items()}
        for placed in filter(None, _placed_in_1(position, record["patch"]["stack"])):
            hex, floor = placed.pop("hex", None), placed.pop("floor", 0)
            placed["at"] = hex and [hex, floor]
        record["patch"]["position"] = {_NAMES_IN_2.get(name, name): value for name, value in position.items()}


def _placed_in_1(position: Json, stack: list[Json]) -> Iterator[Json | None]:
    yield from (*position.get("shots", ()), *position.get("dropped", ()), *position.get("snipers", {}).values())
    yield position.get("combat")
    yield from (step for step in stack if step["type"] in ("ask-to-hunt", "begin-combat"))
    for kind in ("units", "reserve", "fallen"):
        yield from (unit.get("acquired") for unit in position.get(kind, {}).values() if unit)


def _weapons_from_1(scenario: Json, positions: list[Json]) -> None:
    placed, setting = scenario["units"], scenario["setting"]
    designs = setting.get("own", {}).get("designs", ())
    tables = (position.get(kind, {}) for position in positions for kind in ("units", "reserve", "fallen"))
    units = [unit for table in tables for unit in table.values() if unit]
    held = [weapon for unit in units for weapon in unit.get("weapons", ())]
    held += scenario.get("start", {}).get("weapons", ())
    for position in positions:
        held += [one["weapon"] for one in position.get("dropped", ())]
        for lane in position.get("lanes", ()):
            _rename(lane, "gun", "mg")
    weapons = [weapon for unit in placed for key in ("carries", "captured") for weapon in unit.get(key, ())]
    for holders, key in ((held, "counter"), (designs, "weapon")):
        weapons += [holder.setdefault(key, holder.pop("gun")) for holder in holders if "gun" in holder]
    counters = [one.get("counter", {}) for one in (*placed, *designs, *units)]
    for counter in (*counters, *(one for side in setting["sides"] for one in side.get("roster", {}).values())):
        if chassis := counter.get("chassis"):
            weapons += chassis.setdefault("weapons", chassis.pop("guns", []))
    for weapon in weapons:  # a key that its kind no longer has is passed over in reading
        weapon["kind"] = {None: "mg", "rocket": "launcher", "cannon": "gun", "manual": "manual"}[weapon.get("kind")]


def _rename(table: Json, old: str, new: str) -> None:
    if old in table:
        table[new] = table.pop(old)


MIGRATIONS = {  # by the format that each reads
    1: Migration(
        ("ALTER TABLE headings RENAME TO metadata", "ALTER TABLE metadata RENAME heading TO metadata"), _from_1
    ),
}
FORMAT = max(MIGRATIONS) + 1
