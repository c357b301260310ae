"""What the other side is told must not depend on what it cannot see."""

from tests.table import play


def told(role, table):
    return [(event.say, event.detail, event.dice) for event in table.log(role)]


def test_a_hidden_unit_pinned_by_its_own_panzerfaust_check_stays_unheard_of():
    units = "t us M4 K5 ce facing=3/4", "g de 4-6-7 K7 hidden"
    move = "dice 1 2; move t start K6; wait K6; "
    pinned = play(units, move + "dice 6; fire g K6 with panzerfaust")
    assert "pinned" in pinned.marks("g")
    assert told("us", pinned) == told("us", play(units, move))


def test_a_pin_on_a_question_mark_is_told_once_however_many_are_under_it():
    hill = {"woods": ["K6"], "level-1": ["K6"]}
    one = play("a us 6-6-6 K5 concealed", "dice 1 2; move a K6", map=hill)
    three = play([f"{id} us 6-6-6 K5 concealed" for id in "abc"], "dice 1 2; move a,b,c K6", map=hill)
    assert all("pinned" in three.marks(id) for id in "abc")
    assert told("de", three) == told("de", one)


def test_an_enemy_revealed_by_its_own_fire_frees_a_no_move_unit_that_sees_it():
    units = "a us 6-6-6 K5", "b us 6-6-6 L7 no-move", "g de 4-6-7 K8 concealed"
    table = play(units, "dice 1 2; move a K6; wait K6; dice 5 6; fire g K6; move b L6")
    assert table.at("b") == "L6"
