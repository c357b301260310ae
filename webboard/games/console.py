"""What the instructor does to a game, other than give orders: stepping, branching, and running its lesson."""

from msgspec.structs import replace

from webboard.games.game import Game
from webboard.games.heading import Mode, Teaching
from webboard.games.history import knowers
from webboard.games.lessons import stepping, taping
from webboard.games.lessons.lesson import Step
from webboard.games.lessons.playing import filled_caption
from webboard.games.recording import moved_to
from webboard.games.roles import BOTH, PROJECTOR, check_instructor, no_such_side
from webboard.games.store import Entry
from webboard.rules import engine
from webboard.rules.dice import Dice
from webboard.rules.events import REFEREE, SPECTATOR
from webboard.rules.reasons import Refusal
from webboard.rules.scenario import Text


def step(game: Game, role: str, forward: bool) -> None:
    """By a lesson's or a recording's steps, or else along the line. The projector only turns a lesson's pages."""
    lesson = game.heading.lesson
    check_instructor(BOTH if role == PROJECTOR and lesson else role)
    if lesson:
        game.commit(*(stepping.forward if forward else stepping.back)(game.heading, game.line))
        return
    end, teaching = game.heading.end, game.heading.teaching
    whole, here = game.line(end), len(game.history.records) - 1
    recording = game.heading.recording
    if recording:
        stops = [at for at, record in enumerate(whole.records) if record.number in recording.stops]
    else:
        stops = [*whole.moments(REFEREE), len(whole.records) - 1]
    there = min((at for at in stops if at > here), default=here) if forward else _before(stops, here)
    history = whole.up_to(there + 1)
    tip = None if history.head.number == end else end
    queued = () if game.heading.held else game.heading.queued  # those were rolled for the order that is dropped
    heading = replace(game.heading, head=history.head.number, tip=tip, held=None, queued=queued, scripted=False)
    if recording and there in stops:
        teaching = replace(recording, step=stops.index(there))
    game.commit(history, replace(heading, teaching=teaching))


def _before(stops: list[int], here: int) -> int:
    return max((at for at in stops if at < here), default=0)


def _known_to_both(one: str, other: str) -> str:
    narrower = {one, other} - {REFEREE}
    return SPECTATOR if len(narrower) > 1 else next(iter(narrower), REFEREE)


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
        if was and now and 0 < now.step <= was.step and not heading.held:
            self._rewrite(now, now.step, replace(was.steps[now.step - 1], orders=now.steps[-1].orders))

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
        game = self._game
        if knows and knows not in (roles := knowers(game.scenario.setting)):
            raise no_such_side(knows, roles)
        heading = taping.showing(knows, game.heading, game.history) if knows else game.heading
        classroom = replace(heading.classroom, language=language or heading.classroom.language)
        game.change(classroom=classroom, teaching=heading.teaching)

    def invite_students(self, shown: bool) -> None:
        self._game.change(classroom=replace(self._game.heading.classroom, invites=shown))

    def teach(self, mode: Mode) -> None:
        """From the step on show. Taking over starts a free game there, and recording replaces the later steps.

        The class is then shown no more than the step showed. A free game that is left is kept as a branch.
        """
        game = self._game
        heading, teaching = game.heading, game.heading.teaching
        if teaching and teaching.mode == "free" and heading.end not in teaching.stops:
            played = game.line(heading.end).records[len(game.line(teaching.stops[teaching.step]).records) :]
            heading = game.recorder._replace(heading=replace(heading, tip=heading.end), ahead=played).branched()
        if heading.lesson and mode in ("free", "record"):
            knows = _known_to_both(heading.knower(PROJECTOR), heading.classroom.knows)
            heading = replace(heading, classroom=replace(heading.classroom, knows=knows))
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

    def caption(self, caption: Text, number: int = 0) -> None:
        """Of that step, or of the one on show. A recording's newest step also keeps what the class is being shown."""
        game, teaching = self._game, self._game.heading.teaching
        if not (teaching and 0 < (number := number or teaching.step) <= len(teaching.steps)):
            raise Refusal("", "refusal.no-step")
        step = replace(teaching.steps[number - 1], caption=caption)
        if teaching.mode == "record" and number == teaching.step and game.heading.tip is None:
            eyes = next((id for id in game.spotlight.units if id in game.history.state.position.units), "")
            step = replace(step, knows=game.heading.classroom.knows, eyes=eyes, strays=eyes * game.spotlight.strays)
        self._rewrite(teaching, number, step)

    def _rewrite(self, teaching: Teaching, number: int, step: Step) -> None:
        """A caption is kept as it was typed, whatever is wrong with its figures."""
        caption, flaw = filled_caption(self._game.scenario, (*teaching.steps[: number - 1], step))
        slide = teaching.slides[number - 1]
        shown = replace(slide.step, caption=caption)
        if replace(teaching.steps[number - 1], caption=step.caption) != step:  # more than its caption is new
            shown = replace(shown, knows=step.knows, eyes=step.eyes, strays=step.strays)
        self._game.change(teaching=taping.with_step(teaching, number, step, replace(slide, step=shown, flaw=flaw)))
