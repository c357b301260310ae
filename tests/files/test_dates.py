import pytest

from webboard.files.dates import year_and_month


@pytest.mark.parametrize(
    "text",
    [
        "1944-10",
        "1944/10",
        "10/1944",
        "October 1944",
        "oct 1944",
        "Oct. '44",
        "octubre de 1944",
        "12 de octubre de 1944",
        "Thursday, October 12th, 1944",
        "1944-10-12",
        "1944-10-12T22:30:00Z",
        "19441012",
        "25/10/1944",
        "10/25/1944",
        "10.10.1944",
    ],
)
def test_the_usual_spellings_give_the_year_and_month(text):
    assert year_and_month(text) == (1944, 10)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("10/12/1944", 'ambiguous; did you mean "1944-10" or "1944-12"'),
        ("1944", "not a date"),
        ("October", "not a date"),
        ("June July 1944", "not a date"),
        ("Octobre 1944", "did you mean"),
        ("1944-13", "not in the calendar"),
        ("1944-02-30", "not in the calendar"),
        ("1935-12", "1936 to 1953"),
        ("1954-01", "1936 to 1953"),
    ],
)
def test_a_doubtful_date_is_refused(text, cause):
    with pytest.raises(ValueError, match=cause):
        year_and_month(text)
