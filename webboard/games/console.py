"""What the instructor does to a game, other than give orders: stepping, branching, and running its lesson."""

from contextlib import suppress

from msgspec.structs import replace

from webboard.files import BadFile
from webboard.games.game import Game
from webboard.games.heading import Mode
from webboard.games.history import knowers
from webboard.games.lessons import stepping
from webboard.games.lessons.lesson import Lesson
from webboard.games.lessons.playing import play_lesson
from webboard.games.recording import moved_to
from webboard.games.roles import BOTH, PROJECTOR, check_instructor, no_such_side
from webboard.games.store import Entry
from webboard.rules import engine
from webboard.rules.dice import Dice
from webboard.rules.events import REFEREE
from webboard.rules.reasons import Refusal
from webboard.rules.scenario import Text


def step(game: Game, role: str, forward: bool) -> None:
    """Through the lesson, or else along the game's line. The projector's link may only turn a lesson's pages."""
    lesson = game.heading.lesson
    check_instructor(BOTH if role == PROJECTOR and lesson else role)
    if lesson:
        game.commit(*(stepping.forward if forward else stepping.back)(game.heading, game.line))
        return
    end = game.heading.end
    whole, here = game.line(end), len(game.history.records) - 1
    stops = [*whole.moments(REFEREE), len(whole.records) - 1]
    there = min((at for at in stops if at > here), default=here) if forward else _before(stops, here)
    history = whole.up_to(there + 1)
    tip = None if history.head.number == end else end
    queued = () if game.heading.held else game.heading.queued  # those were rolled for the order that is dropped
    heading = replace(game.heading, head=history.head.number, tip=tip, held=None, queued=queued, scripted=False)
    game.commit(history, heading)


def _before(stops: list[int], here: int) -> int:
    return max((at for at in stops if at < here), default=0)


def last_roll(game: Game) -> Entry | None:
    """The latest order that drew dice, if it can be played again."""
    rolled = next((record for record in reversed(game.history.records) if record.dice), None)
    return rolled if rolled and rolled.by in ("player", "deputy") else None


class Console:
    def __init__(self, game: Game, role: str) -> None:
        check_instructor(role)
        self._game = game

    def what_if(self, dice: tuple[int, ...]) -> None:
        """Plays the last roll's order again with these, and keeps the line that is left. Spare dice are dropped."""
        game, rolled = self._game, last_roll(self._game)
        if rolled is None or game.heading.lesson:
            raise Refusal("", "refusal.no-roll")
        assert rolled.side and rolled.by
        tip = game.heading.end
        records, fork = game.line(tip).records, game.history.records.index(rolled)
        recorder = game.recorder._replace(
            history=game.history.up_to(fork),
            heading=replace(game.heading, head=rolled.parent, tip=tip, queued=dice, scripted=False),
            ahead=records[fork:],
        )
        history, heading = recorder.again(rolled.side, rolled.order, rolled.by)
        was = game.heading.recording
        game.commit(history, heading if heading.held else replace(heading, queued=()))
        now = game.heading.recording
        if was and now and now.step and now.step == was.step and not heading.held:
            with suppress(Refusal):  # its figures may not fit the new roll
                self.caption(was.steps[was.step - 1].caption)

    def go_to_branch(self, tip: int) -> None:
        """The line that is left takes its place in the list."""
        game = self._game
        if game.heading.lesson or all(branch.tip != tip for branch in game.heading.branches):
            raise Refusal("", "refusal.stale")
        end = game.heading.end
        leaving, history = game.line(end), game.line(tip)
        shared = sum(one.number == other.number for one, other in zip(leaving.records, history.records, strict=False))
        heading = replace(game.heading, tip=end, branches=tuple(one for one in game.heading.branches if one.tip != tip))
        left = game.recorder._replace(history=leaving.up_to(shared), heading=heading, ahead=leaving.records[shared:])
        game.commit(history, moved_to(history, replace(left.branched(), queued=())))

    def use_real_dice(self, real: bool) -> None:
        self._game.change(real_dice=real, scripted=False, held=None, queued=())

    def clear_the_dice(self) -> None:
        """An order that waited for more is dropped."""
        self._game.change(held=None, queued=())

    def see_everything(self, all_seeing: bool) -> None:
        self._game.change(all_seeing=all_seeing)

    def project(self, language: str | None, knows: str | None) -> None:
        game, classroom = self._game, self._game.heading.classroom
        if knows and knows not in (roles := knowers(game.scenario.setting)):
            raise no_such_side(knows, roles)
        changed = replace(classroom, language=language or classroom.language, knows=knows or classroom.knows)
        game.change(classroom=changed)

    def invite_students(self, shown: bool) -> None:
        self._game.change(classroom=replace(self._game.heading.classroom, invites=shown))

    def teach(self, mode: Mode) -> None:
        """From the step on show. Taking over starts a free game there, and recording replaces the later steps.

        A free game that is left for the lesson is kept as a branch.
        """
        game = self._game
        heading, teaching = game.heading, game.heading.teaching
        if teaching and teaching.mode == "free" and heading.end not in teaching.stops:
            played = game.line(heading.end).records[len(game.line(teaching.stops[teaching.step]).records) :]
            heading = game.recorder._replace(heading=replace(heading, tip=heading.end), ahead=played).branched()
        game.commit(*stepping.go_to(teaching.step if teaching else 0, heading, game.line, mode))

    def answer(self, option: int) -> None:
        self._game.commit(*stepping.answered(option, self._game.heading, self._game.line))

    def add_a_step(self) -> None:
        """With no orders, for a caption alone."""
        game = self._game
        if not game.heading.recording:
            raise Refusal("", "refusal.not-recording")
        state, dice = game.history.state, Dice(count=game.heading.dice_drawn, queued=game.heading.queued)
        game.commit(*game.recorder.recorded(state.position.attacker, None, "lesson", engine.Outcome(state, ()), dice))

    def caption(self, caption: Text) -> None:
        """Of the step on show. While recording, the step also keeps what the class is being shown."""
        game, teaching = self._game, self._game.heading.teaching
        if not (teaching and teaching.step and teaching.mode != "free"):
            raise Refusal("", "refusal.no-step")
        steps = list(teaching.steps)
        step = replace(steps[teaching.step - 1], caption=caption)
        if teaching.mode == "record":
            eyes = next((id for id in game.spotlight.units if id in game.history.state.position.units), "")
            step = replace(step, knows=game.heading.classroom.knows, eyes=eyes, strays=eyes * game.spotlight.strays)
        steps[teaching.step - 1] = step
        try:
            _, played = play_lesson(Lesson(game.scenario, tuple(steps)))
        except BadFile as error:
            raise Refusal("", "refusal.caption", cause=error) from None
        game.change(teaching=replace(teaching, steps=tuple(steps), slides=tuple(one.slide for one in played)))
