from tests.table import play
from webboard.games.standing import Choice, Standing

UNITS = "a us 6-6-6 K2; g de 4-6-7 A9"
ROAD = {"road": ["K1 K2 K3 K4 K5 K6"]}


def test_letting_a_unit_pass_does_not_carry_over_to_a_move_of_a_later_turn():
    now = play(UNITS, "move a K3", map=ROAD).state.position
    later = play(UNITS, "move a K3; next; next; move a K4", map=ROAD).state.position
    standing = Standing().chosen(Choice.LET_PASS, now)
    assert standing.choice(now) is Choice.LET_PASS
    assert standing.choice(later) is Choice.ASK
