"""One connected page or program: its role, its language, its draft, and what it has been sent."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import msgspec

from webboard.board.hexes import Hex
from webboard.games.game import BOTH, Game
from webboard.games.store import Remark
from webboard.render.aiming import thread
from webboard.render.ink import Parts
from webboard.render.plans import reach
from webboard.render.scene import around, scene
from webboard.render.terrain import BLOCK, OVERLAP, extent
from webboard.rules.reasons import Refusal
from webboard.view.clicks import click
from webboard.view.desk import Desk
from webboard.view.draft import Draft
from webboard.view.pointing import point_at
from webboard.view.report import Json, report
from webboard.view.view import View
from webboard.web import panels
from webboard.web.prompts import seated_as
from webboard.web.table import table_panels
from webboard.words.speaker import Speaker

Emit = Callable[[str, Json], None]
_LOG_SHOWN = 200  # the entries in a whole update
_Value = TypeVar("_Value")


class Screen:
    def __init__(self, game: Game, role: str, language: str, emit: Emit, kept: tuple[int, Draft] | None = None) -> None:
        """`kept` is the seq and draft of a page that is connecting again."""
        self.game = game
        self.role = role
        self._language = language
        self._emit = emit
        self._kept = kept
        self._desk: Desk | None = None
        self._parts: Parts = {}
        self._reach: Parts = {}
        self._report: Json = {}
        self._logged = 0

    @property
    def speak(self) -> Speaker:
        return Speaker(self._language, self.game.views[self.role].side)

    @property
    def desk(self) -> Desk:
        assert self._desk is not None
        return self._desk

    def game_changed(self) -> None:
        view, seq = self.game.views[self.role], self.game.seq(self.role)
        first = self._desk is None
        if first and self._kept and self._kept[0] == seq:
            self._desk = Desk(view, self._kept[1])
        else:
            self._desk = Desk.after_a_change(view, self._desk.draft if self._desk else Draft())
        update = {"seq": seq, "mine": view.mine, **self._facts(), **self._markup(), **self._log(first)}
        # The camera keeps one of these in view.
        acting = _action(view)
        update["action"] = [[round(value) for value in hex.centre] for hex in sorted(acting)]
        self._emit("update", update | {"map": self._map()} if first else update)
        self._send_reach()

    def seat_changed(self) -> None:
        self._emit("screen", self._markup())

    def heard(self, remark: Remark) -> None:
        self._emit("chat", remark._asdict())

    def pinged(self, role: str, hex: Hex) -> None:
        self._emit("ping", {"role": role, "hex": str(hex)})

    def click(self, what: str, value: str) -> None:
        try:
            self._desk = Desk(self.desk.view, click(self.desk, what, value))
        except Refusal as refusal:
            self.refuse(refusal)
        else:
            self._emit("screen", self._markup())
            self._send_reach()

    def refuse(self, refusal: Refusal) -> None:
        self._emit("screen", self._markup(refusal))

    def point(self, hex: Hex) -> Json:
        if hex not in self.desk.position.board:
            return {}
        pointing = point_at(self.desk, hex)
        found = {"tip": panels.tip(hex, pointing, self.desk, self.speak)}
        laying_a_path = pointing.route or self.desk.draft.path
        if self.desk.selected and pointing.viewer and pointing.sight and not laying_a_path:
            found["thread"] = thread(self.desk.position.board, pointing.viewer, pointing.sight).tostring()
        return found

    def _send_reach(self) -> None:
        """It follows the rest, which need not wait for it."""
        old, self._reach = self._reach, reach(self.desk)
        if changed := _changes(old, self._reach):
            self._emit("screen", {"parts": changed})

    def _facts(self) -> Json:
        """The keys of `/api/view` that have changed; of the units, only those that have."""
        now = report(self.desk.view, self.game.logs[self.role])
        changed = _changes(self._report, now)
        if "units" in changed:
            changed["units"] = _changes(self._report.get("units", {}), now["units"])
        self._report = now
        return changed

    def _markup(self, refusal: Refusal | None = None) -> Json:
        speak = self.speak
        parts = scene(self.desk, speak) | panels.panels(self.game, self.role, self.desk, speak, refusal)
        parts |= table_panels(self.game, self.role, self.desk, speak)
        changed, self._parts = _changes(self._parts, parts), parts
        return {"parts": changed, "draft": msgspec.to_builtins(self.desk.draft)}

    def _log(self, first: bool) -> Json:
        events = self.game.logs[self.role]
        whole = first or len(events) < self._logged  # an order was undone
        new = events[-_LOG_SHOWN:] if whole else events[self._logged :]
        self._logged = len(events)
        speak = Speaker(self._language, None if self.role == BOTH else self.role)
        return {"log": {"whole": whole, "entries": [panels.log_entry(event, speak) for event in new]}}

    def _map(self) -> Json:
        position = self.desk.position
        title = position.setting.title.in_language(self.speak.language)
        action = _action(self.desk.view) or {unit.hex for unit in position.units.values()}
        return {
            "label": f"{title} · {self.speak(seated_as(self.role, position))}",
            "terrain": f"/terrain/{self.game.id}",
            "block": BLOCK,
            "overlap": OVERLAP,
            "extent": extent(position.board),
            "start": around(position, action, margin=1),
        }


def _action(view: View) -> set[Hex]:
    """Where things are happening, or are about to."""
    position = view.position
    if position.combat:
        return {position.combat.hex}
    units = position.movers or view.ready
    areas = {unit.area for unit in units if unit.id in position.reserve} - {""}
    middles = {hexes[len(hexes) // 2] for area in areas if (hexes := position.setting.areas[area].hexes)}
    options = {option for option in view.options if isinstance(option, Hex)}
    return options or middles or {unit.hex for unit in units if unit.id in position.units}


def _changes(old: Mapping[str, _Value], new: Mapping[str, _Value]) -> dict[str, Any]:
    """What is new or different, and None for what has gone."""
    gone = dict.fromkeys(key for key in old if key not in new)
    return gone | {key: value for key, value in new.items() if key not in old or old[key] != value}
