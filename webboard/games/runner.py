"""Plays a file of orders, which speaks for both sides."""

from webboard.board.hexes import Hex
from webboard.files import BadFile
from webboard.files.faults import Fault
from webboard.rules import engine, orders, steps
from webboard.rules.dice import Dice, OutOfDice
from webboard.rules.events import REFEREE, Event
from webboard.rules.knowledge import known_to
from webboard.rules.night.sight import look
from webboard.rules.notation import read_line
from webboard.rules.orders import Direction, Order
from webboard.rules.reasons import Refusal, Unreadable
from webboard.rules.scenario import Scenario
from webboard.view.report import Json, report
from webboard.view.view import view_of
from webboard.words.speaker import Speaker


class Runner:
    def __init__(self, scenario: Scenario, seed: int | None = None) -> None:
        opening = engine.begin(scenario)
        self.state = opening.state
        self.events = list(opening.events)
        self.dice = Dice(None if seed is None else str(seed).encode())
        self.refused: tuple[int, Refusal] | None = None
        self._answers: list[tuple[str | None, str]] = []  # each with the side that asked, if any
        self._speaking: str | None = None
        self._sides = {placement.id.casefold(): placement.side for placement in scenario.units}

    def play(self, text: str, name: str = "orders") -> None:
        """Stops at the first order that breaks a rule. Raises BadFile for what cannot be read or played out."""
        lines = text.split("\n")
        number = 0
        try:
            read = []
            for number, line in enumerate(lines, 1):  # noqa: B007 - a fault names the line
                read.append(read_line(line))
            for number, order in enumerate(read, 1):  # noqa: B007
                if order is not None:
                    self._play(order)
            number = len(text.rstrip("\n").split("\n"))
            self._let_it_run()
        except Unreadable as fault:
            raise BadFile(Fault(name, Speaker()(fault.say), line=number)) from None
        except OutOfDice:
            raise BadFile(Fault(name, Speaker()("unreadable.out-of-dice"), line=number)) from None
        except Refusal as refusal:
            self.refused = number, refusal

    def log(self, role: str) -> list[Event]:
        return [event for event in self.events if event.known_to(role)]

    def report(self, role: str = REFEREE, language: str = "en") -> Json:
        found = report(view_of(self.state, role), self.log(role))
        found["answers"] = [answer for side, answer in self._answers if side is None or role in (side, REFEREE)]
        found["refused"] = None
        if self.refused and role in (self._speaking, REFEREE):
            line, refusal = self.refused
            message = Speaker(language, self._speaking)(refusal.say)
            found["refused"] = {"line": line, "rule": refusal.rule, "message": message}
        return found | {"dice_left": len(self.dice.queued)} if role == REFEREE else found

    def _play(self, order: Order | Direction) -> None:
        position = self.state.position
        self._speaking = None
        match order:
            case orders.QueueDice(faces):
                self.dice.queued.extend(faces)
            case orders.AskSight(unit, hex):
                side = self._speaking = self._owner((unit,))
                known = known_to(position, side)
                self._answers.append((side, look(known, known.named(side, [unit])[0], known.on_map(hex)).seen))
            case orders.AskLos(origin, target):
                line = position.setting.sightlines.line(position.on_map(origin), position.on_map(target))
                self._answers.append((None, "blocked" if line.block else "clear"))
            case orders.AskTerrain(hex):
                self._answers.append((None, position.board.main_terrain(position.on_map(hex))))
            case orders.Wait(hex):
                self._speaking = position.defender
                self._wait_for(position.on_map(hex))
            case orders.Fire(units):
                self._pass_while(steps.Reconsider)  # in a file, an alarmed mover goes on
                self._give(self._owner(units), order)
            case orders.Move(units):
                side = self._owner(units)
                if side == position.attacker:
                    self._let_it_run()
                self._give(side, order)
            case orders.Choose():
                self._pass_while(steps.FireWindow, steps.Reconsider)
                self._give(position.attacker, order)
            case orders.Word("pass"):
                self._give(self.state.decider or position.attacker, order)
            case orders.Word("halt" | "end"):
                self._pass_while(steps.FireWindow)
                self._give(position.attacker, order)
            case orders.Word("next"):
                self._let_it_run()
                self._give(position.attacker, order)
            case _:
                raise Unreadable("unreadable.wire-only", word=order)

    def _give(self, side: str, order: Order) -> None:
        self._speaking = side
        outcome = engine.give(self.state, side, order, self.dice)
        self.state = outcome.state
        self.events += outcome.events

    def _owner(self, units: tuple[str, ...]) -> str:
        for unit in units:
            if unit.casefold() not in self._sides:
                raise Unreadable("unreadable.unit", id=unit[:30])
        return self._sides[units[0].casefold()]

    def _pass_while(self, *optional: type[steps.Decision]) -> None:
        while isinstance(self.state.decision, optional):
            self._pass()

    def _pass(self) -> None:
        speaking = self._speaking
        assert self.state.decider is not None
        self._give(self.state.decider, orders.PASS)
        self._speaking = speaking

    def _let_it_run(self) -> None:
        """Passes every window and optional decision. A compulsory choice is never passed."""
        self._pass_while(steps.FireWindow, steps.Reconsider)
        self._check_no_choice()

    def _check_no_choice(self) -> None:
        decision = self.state.decision
        if isinstance(decision, steps.ChooseJitterer | steps.ChooseWayRound):
            raise Unreadable("unreadable.unanswered", hexes=", ".join(map(str, decision.hexes)))

    def _wait_for(self, hex: Hex) -> None:
        while isinstance(decision := self.state.decision, steps.FireWindow | steps.Reconsider):
            movers = self.state.position.movers
            if isinstance(decision, steps.FireWindow) and movers and movers[0].hex == hex:
                return
            self._pass()
        self._check_no_choice()
        raise Refusal("A8.1", "refusal.never-came", hex=hex)
