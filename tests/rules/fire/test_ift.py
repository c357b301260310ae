import pytest

from webboard.rules.fire import ift

# Each column of the table, read downwards from a Final DR of 0 to its last effect.
COLUMNS = {
    1: "1KIA K/1 1MC 1MC NMC PTC",
    2: "2KIA 1KIA K/1 1MC 1MC NMC PTC",
    4: "2KIA 1KIA K/2 2MC 1MC 1MC NMC PTC",
    6: "3KIA 2KIA 1KIA K/2 2MC 1MC 1MC NMC PTC",
    8: "3KIA 2KIA 1KIA K/2 2MC 2MC 1MC 1MC NMC PTC",
    12: "3KIA 2KIA 1KIA K/3 3MC 2MC 2MC 1MC 1MC NMC PTC",
    16: "4KIA 3KIA 2KIA 1KIA K/3 3MC 2MC 2MC 1MC 1MC NMC PTC",
    20: "4KIA 3KIA 2KIA 1KIA K/4 4MC 3MC 2MC 2MC 1MC 1MC NMC PTC",
    24: "5KIA 4KIA 3KIA 2KIA 1KIA K/4 4MC 3MC 2MC 2MC 1MC 1MC NMC PTC",
    30: "6KIA 5KIA 4KIA 3KIA 2KIA 1KIA K/4 4MC 3MC 2MC 2MC 1MC 1MC NMC PTC",
    36: "7KIA 6KIA 5KIA 4KIA 3KIA 2KIA 1KIA K/4 4MC 3MC 2MC 2MC 1MC 1MC NMC PTC",
}


@pytest.mark.parametrize("column", COLUMNS)
def test_every_cell(column):
    assert [ift.result(column, final) for final in range(16)] == (COLUMNS[column].split() + ["none"] * 16)[:16]


def test_rolls_beyond_the_table_take_its_last_row():
    assert (ift.result(1, -3), ift.result(36, 18)) == ("1KIA", "PTC")


def test_no_lower_roll_or_higher_column_is_kinder():
    grid = [[ift.severity(ift.result(column, final)) for final in range(16)] for column in COLUMNS]
    assert all(column == sorted(column) for column in grid)
    assert all(list(row) == sorted(row, reverse=True) for row in zip(*grid, strict=True))


@pytest.mark.parametrize(("fp", "column"), [(0.5, 0), (1, 1), (3.5, 2), (10.5, 8), (35, 30), (50, 36)])
def test_fp_drops_to_a_column(fp, column):
    assert ift.column_for(fp) == column


def test_residual_of_each_column():
    assert [ift.residual(column, 0) for column in COLUMNS] == [0, 1, 2, 2, 4, 6, 8, 8, 12, 12, 12]
    assert ift.residual(36, 1) == 12


@pytest.mark.parametrize(("column", "kills"), list(zip(COLUMNS, range(3, 14), strict=True)))
def test_vehicle_line(column, kills):
    finals = kills // 2, kills // 2 + 1, kills, kills + 1
    assert [ift.result_on_a_truck(column, final) for final in finals] == ["burns", "wrecked", "immobilised", "none"]
