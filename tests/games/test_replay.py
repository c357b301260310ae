from tests.refusals import refuses
from webboard.games.replay import look_back
from webboard.web.screens.hotseat import HotSeat


def played(sit, hidden_in="J7"):
    sitting = sit(["a us 6-6-6 B1", "g de 4-6-7 J1", f"h de 4-6-7 {hidden_in} hidden"])
    sitting.play("us", "move a B2 B3")
    return sitting


def moments(sitting, role, knower=None):
    last = look_back(sitting.game, role, None, knower, None).last
    return [look_back(sitting.game, role, at, knower, None) for at in range(last + 1)]


def test_a_game_is_stepped_through_as_it_was_played(sit):
    assert [str(then.view.position.units["a"].hex) for then in moments(played(sit), "us")] == ["B1", "B2", "B3"]


def test_while_it_runs_a_role_sees_only_what_it_knew(sit):
    def sent(sitting):
        for at in range(4):
            sitting.screens["us"][0].replay(at, None, False)
        return str(sitting.sent["us"]).replace(sitting.game.id, "")

    one, other = played(sit), played(sit, "J6")
    assert sent(one) == sent(other)
    for role, knower in (("us", "de"), ("us", "referee"), ("spectator", "us")):
        with refuses("lens"):
            look_back(one.game, role, 0, knower, None)


def test_once_it_is_over_any_view_can_be_shown(sit):
    sitting = played(sit)
    sitting.give("de", "resign")
    first = {knower: set(moments(sitting, "spectator", knower)[0].view.position.units) for knower in ("us", "referee")}
    assert first == {"us": {"a", "de:1"}, "referee": {"a", "g", "h"}}


def test_a_replay_stays_where_it_is_while_the_game_goes_on(sit):
    sitting = played(sit)
    watcher = sitting.screens["spectator"][0]
    watcher.replay(1, None, False)
    sitting.play("us", "move a B4")
    assert 'data-at="1" data-last="3"' in sitting.shown("spectator", "panel/prompt")
    watcher.replay(None, None, True)
    assert str(watcher.context.position.units["us:1"].hex) == "B4"


def test_two_at_one_screen_get_a_curtain_with_no_secret_behind_it(sit):
    sitting = sit(["a us 6-6-6 B1 concealed", "h de 2-4-7 C4 hidden"])
    sitting.switch("de", stops_for_hidden=True)
    sent = []
    screen = HotSeat(sitting.game, "en", lambda *message: sent.append(message))
    sitting.game.listen(screen)
    screen.click("curtain", "de")
    assert "curtain" in str(sent) and "6-6-6" not in str(sent) and screen.role == "spectator"
    screen.click("curtain", "us")
    assert "6-6-6" in str(sent)
    sitting.play("us", "move a B2 B3")
    assert (sitting.asked, screen.role) == ("de", "spectator")
    assert "2-4-7" not in str([data["parts"].get("counters/h") for _, data in sent])
    screen.click("curtain", "de")
    assert screen.context.aimed


def test_a_player_in_a_replay_is_told_what_waits_for_him(sit):
    sitting = sit(["a us 6-6-6 B1", "g de 4-6-7 J7"])
    for role in ("us", "de", "spectator"):
        sitting.screens[role][0].replay(0, None, live=False)
    assert "waits for you" in sitting.shown("us", "panel/prompt")
    assert "waits for you" not in sitting.shown("de", "panel/prompt")
    sitting.give("us", "propose nvr 4")
    assert "A proposal waits for your answer" in sitting.shown("de", "panel/prompt")
    assert "NVR" in sitting.shown("de", "panel/prompt")
    assert not any("waits for you" in sitting.shown(role, "panel/prompt") for role in ("us", "spectator"))
    sitting.give("us", "decline")
    assert "proposal" not in sitting.shown("de", "panel/prompt")
