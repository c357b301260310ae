"""One connected page or program: its role, its language, its draft, and what it has been sent."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any, TypeVar

import msgspec

from webboard.board.hexes import Hex
from webboard.games.chat import LONGEST_REMARK
from webboard.games.game import BOTH, Game
from webboard.games.store import Remark
from webboard.render.aiming import thread
from webboard.render.ink import Parts
from webboard.render.plans import reach
from webboard.render.scene import around, scene
from webboard.render.terrain import BLOCK, OVERLAP, extent
from webboard.rules.events import SPECTATOR, Event
from webboard.rules.notation import read_order
from webboard.rules.orders import Fire
from webboard.rules.position import Position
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
from webboard.words.say import say
from webboard.words.speaker import Speaker

Emit = Callable[[str, Json], None]
_LOG_SHOWN = 200  # the entries in a whole update
_MOST_SHOWN = 2000  # after an absence, or at the end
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
        self._logged: list[Event] = []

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
        before = view.position if first else self.desk.position
        fresh = [] if first else self.game.logs[self.role][len(self._logged) :]
        if first and self._kept and self._kept[0] == seq:
            self._desk = Desk(view, self._kept[1])
        elif (hint := self.game.hint(self.role)) and isinstance(cue := hint.order and read_order(hint.order), Fire):
            self._desk = Desk(view, Draft.firing(cue))
        else:
            self._desk = Desk.after_a_change(view, self._desk.draft if self._desk else Draft())
        update = {"seq": seq, "mine": view.mine, **self._facts(), **self._markup(), **self._log(first)}
        # The camera keeps one of these in view.
        acting = action(view, before, fresh)
        update["action"] = [_centre(hex) for hex in sorted(acting)]
        if self.desk.aimed:  # and both ends of the shot on offer
            update["beside"] = [_centre(self.desk.selected[0].hex)]
        if first:
            update |= {"map": self._map(), "chat": self._chat(), "seated": self.role != SPECTATOR}
        self._emit("update", update)
        self._send_reach()

    def seat_changed(self) -> None:
        self._emit("screen", self._markup())

    def heard(self, remark: Remark) -> None:
        self._emit("chat", self._remark(remark))

    def pinged(self, role: str, hex: Hex) -> None:
        self._emit("ping", {"role": role, "hex": str(hex), "at": _centre(hex)})

    def click(self, what: str, value: str) -> None:
        try:
            # For a correction, a counter is selected whatever a click on it would mean in this phase.
            draft = Draft(tuple(value.split(","))) if what == "select" else click(self.desk, what, value)
            self._desk = Desk(self.desk.view, draft)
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
        now = facts(self.game, self.role, self.speak)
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
        old, events = self._logged, self.game.logs[self.role]
        self._logged, speak = events, Speaker(self._language, None if self.role == BOTH else self.role)
        # Undo and take-backs shorten it, and the end of the game rewrites it.
        if not first and events[: len(old)] == old:
            return {"log": {"whole": False, "entries": [panels.log_entry(one, speak) for one in events[len(old) :]]}}
        missed = self.game.missed(self.role) if first else 0
        return {"log": whole_log(events, missed, self.desk.position.over, speak)}

    def _chat(self) -> Json:
        remarks = [self._remark(remark) for remark in self.game.chat.so_far()]
        placeholder = self.speak("table.chat-limit", limit=LONGEST_REMARK)
        return {"remarks": remarks, "longest": LONGEST_REMARK, "placeholder": placeholder}

    def _remark(self, remark: Remark) -> Json:
        setting, own = self.game.scenario.setting, remark.role == self.role
        who = say("table.you") if own else say("table.player") if self.game.solo else setting.nation(remark.role)
        return remark._asdict() | {"who": self.speak(who), "own": own}

    def _map(self) -> Json:
        position = self.desk.position
        title = position.setting.title.in_language(self.speak.language)
        fighting = {flash.hex for flash in position.gunflashes}
        acting = action(self.desk.view, position, ()) or fighting or {unit.hex for unit in position.units.values()}
        return {
            "label": f"{title} · {self.speak(seated_as(self.role, position))}",
            "terrain": f"/terrain/{self.game.id}",
            "block": BLOCK,
            "overlap": OVERLAP,
            "extent": extent(position.board),
            "start": around(position, acting, margin=1),
        }


def facts(game: Game, role: str, speak: Speaker) -> Json:
    """What a program reads of the game, by `/api/view` or in updates."""
    view = game.views[role]
    return report(view, game.logs[role]) | {"proposal": speak(view.proposal) if view.proposal else None}


def whole_log(events: list[Event], missed: int, over: bool, speak: Speaker) -> Json:
    """The latest entries and all that were missed, without the phases in which nothing happened."""
    empty = (event.say.key == after.say.key == "event.phase" for event, after in pairwise(events))
    kept = [index for index, skipped in enumerate([*empty, False][: len(events)]) if not skipped]
    missed = min(_MOST_SHOWN, sum(index >= len(events) - missed for index in kept))
    shown = kept[-(_MOST_SHOWN if over else max(_LOG_SHOWN, missed)) :]
    found = {"whole": True, "entries": [panels.log_entry(events[index], speak) for index in shown]}
    return found | {"missed": missed, "away": speak("table.away")} if missed else found


def action(view: View, before: Position, fresh: Sequence[Event]) -> set[Hex]:
    """Where things are happening, have just happened, or are about to."""
    position = view.position
    if position.combat:
        return {position.combat.hex}
    options = {option for option in view.options if isinstance(option, Hex)}
    if options or position.movers:
        return options or {unit.hex for unit in position.movers}
    if len(position.salvos) > len(before.salvos):
        return {position.salvos[-1].target}
    news = (event for event in reversed(fresh) if not view.mine or event.say.key == "event.close-combat")
    for name in (event.say.params.get("hex") for event in news):
        with suppress(ValueError):
            if isinstance(name, str):
                return {Hex.parse(name)}
    areas = {unit.area for unit in view.ready if unit.id in position.reserve} - {""}
    middles = {hexes[len(hexes) // 2] for area in areas if (hexes := position.setting.areas[area].hexes)}
    return middles or {unit.hex for unit in view.ready if unit.id in position.units}


def _centre(hex: Hex) -> list[int]:
    return [round(value) for value in hex.centre]


def _changes(old: Mapping[str, _Value], new: Mapping[str, _Value]) -> dict[str, Any]:
    """What is new or different, and None for what has gone."""
    gone = dict.fromkeys(key for key in old if key not in new)
    return gone | {key: value for key, value in new.items() if key not in old or old[key] != value}
